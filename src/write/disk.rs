//! Files that are replaced in one step, and by one run at a time.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// How the name of each working file begins. One that a killed run has left is never read.
pub(crate) const WORKING_PREFIX: &str = ".scoresheet-";

/// The folder that holds a path.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path, and each that it links to in turn. The last need not exist.
pub(crate) fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MAX_LINKS: usize = 64;
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

/// The new content of a file. It has no name until it is whole, so a run that is cut off leaves
/// nothing behind.
pub(crate) struct Replacement {
    pub file: File,
    /// The path that it will take, which is no link.
    pub path: PathBuf,
}

impl Replacement {
    /// Fails if the file that is there may not be written.
    pub fn of(path: &Path) -> io::Result<Self> {
        let path = links_from(path).last().unwrap_or_default();
        // A rename needs no right to the file itself, so ask for that right first.
        match File::options().write(true).open(&path).and_then(|old| old.metadata()) {
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        Ok(Self { file: tempfile::tempfile_in(folder_of(&path))?, path })
    }

    /// Puts it in the file's place, with the file's permissions and, if we may, its owner.
    pub fn commit(mut self) -> io::Result<()> {
        let (named, old) = (self.named()?, fs::metadata(&self.path));
        if let Ok(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(named.as_file(), None, Some(old.gid()));
                let _ = fchown(named.as_file(), Some(old.uid()), None);
            }
            named.as_file().set_permissions(old.permissions())?;
        }
        named.as_file().sync_data()?;
        named.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }

    /// The content under a working name. Only Linux can give it one without a copy.
    fn named(&mut self) -> io::Result<NamedTempFile> {
        let (mut names, folder) = (tempfile::Builder::new(), folder_of(&self.path));
        names.prefix(WORKING_PREFIX);
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, linkat};
            use std::os::fd::AsRawFd;
            self.file.sync_data()?;
            let unnamed = format!("/proc/self/fd/{}", self.file.as_raw_fd());
            let link = |name: &Path| {
                linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?;
                self.file.try_clone()
            };
            if let Ok(linked) = names.make_in(folder, link) {
                return Ok(linked);
            }
        }
        let mut copy = names.make_in(folder, |name| File::create_new(name))?;
        self.file.rewind()?;
        io::copy(&mut self.file, copy.as_file_mut())?;
        Ok(copy)
    }
}

/// Keeps other runs from changing a folder's errata or site, until it is dropped.
pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for its turn.
    pub fn on(folder: &Path) -> io::Result<Self> {
        let path = folder.join(format!("{WORKING_PREFIX}lock"));
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.lock() {
                Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
                _ => {}
            }
            // The last holder removes the file as it leaves. A lock on a removed file is worthless.
            let held = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == held => return Ok(Self { path, _held: held }),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
