//! The folder of a site, in which only our own files are ever replaced or removed.
//!
//! Each file ends in a seal: a checksum of its name and all that goes before. A file that someone
//! else wrote, edited, renamed or linked has none that fits, and no list of files can go stale.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::write::disk::{Lock, WORKING_PREFIX};

pub(crate) const INDEX: &str = "index.html";
pub(super) const STYLE: &str = "site.css";
pub(super) const SCRIPT: &str = "site.js";
const PAGES: &str = "records";
const SEAL: &str = "written by scoresheet report";

/// The name in the site of the page with this number.
pub(super) fn page_name(number: usize) -> String {
    format!("{PAGES}/{number}.html")
}

fn seal(name: &str, body: &[u8]) -> String {
    let mut sum = flate2::Crc::new();
    sum.update(name.as_bytes());
    sum.update(body);
    let words = format!("{SEAL}: {:08x}", sum.sum());
    if name.ends_with(".html") {
        format!("\n<!-- {words} -->\n")
    } else {
        format!("\n/* {words} */\n")
    }
}

fn has_seal(name: &str, mut bytes: Vec<u8>) -> bool {
    // A checkout or an upload may have turned each line end into CRLF.
    bytes.retain(|byte| *byte != b'\r');
    let (body, end) = bytes.split_at(bytes.len().saturating_sub(seal(name, &[]).len()));
    end == seal(name, body).as_bytes()
}

/// The name in a site of a page with this file name, if it is one that a page may have.
fn page_named(file: &OsStr) -> Option<String> {
    let number = Path::new(file).file_stem()?.to_str()?.parse().ok().filter(|it| *it > 0)?;
    Some(page_name(number)).filter(|name| Path::new(name).file_name() == Some(file))
}

/// Whether a file is of a site, as `report` wrote it.
pub(crate) fn is_sealed(path: &Path) -> bool {
    let Some(file) = path.file_name() else { return false };
    let name = [INDEX, STYLE, SCRIPT].into_iter().find(|name| file == *name).map(String::from);
    let name = name.or_else(|| page_named(file));
    name.is_some_and(|name| {
        ends_like_seal(path).unwrap_or(false)
            && fs::read(path).is_ok_and(|bytes| has_seal(&name, bytes))
    })
}

/// Spares reading all of a page that is someone else's.
fn ends_like_seal(path: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (fs::File::open(path)?, Vec::new());
    file.seek(SeekFrom::End(-64))?;
    file.read_to_end(&mut end)?;
    Ok(String::from_utf8_lossy(&end).contains(SEAL))
}

pub(super) fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn in_the_way(path: &Path) -> io::Error {
    let why =
        "`report` did not write this, or it was changed since: move it, or choose another folder";
    about(path)(io::Error::new(io::ErrorKind::AlreadyExists, why))
}

pub(super) struct Folder {
    pub root: PathBuf,
    /// The files of an earlier run.
    earlier: Vec<String>,
}

impl Folder {
    /// Looks at the folder, and refuses it if a name that a site may need is someone else's.
    pub fn inspect(root: &Path) -> io::Result<Self> {
        let mut names = [INDEX, STYLE, SCRIPT].map(String::from).to_vec();
        let pages = root.join(PAGES);
        match fs::symlink_metadata(&pages) {
            Ok(found) if found.is_dir() => {
                for entry in fs::read_dir(&pages).map_err(about(&pages))? {
                    names.extend(page_named(&entry.map_err(about(&pages))?.file_name()));
                }
            }
            Ok(_) => return Err(in_the_way(&pages)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(about(root)(error)),
        }
        let mut folder = Self { root: root.to_owned(), earlier: Vec::new() };
        for name in names {
            if folder.holds_ours(&name)? {
                folder.earlier.push(name);
            }
        }
        Ok(folder)
    }

    /// Whether the name is taken. It is an error if that is not by a file of ours.
    fn holds_ours(&self, name: &str) -> io::Result<bool> {
        let path = self.root.join(name);
        let bytes = match fs::symlink_metadata(&path) {
            Ok(found) if found.is_file() => fs::read(&path).map_err(about(&path))?,
            Ok(_) => Vec::new(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            Err(error) => return Err(about(&path)(error)),
        };
        if has_seal(name, bytes) { Ok(true) } else { Err(in_the_way(&path)) }
    }

    pub fn earlier_files(&self) -> impl Iterator<Item = PathBuf> {
        self.earlier.iter().map(|name| self.root.join(name))
    }

    /// Begins a new site, once any other run has finished with the folder.
    pub fn stage(&self) -> io::Result<Staged> {
        let root = self.root.clone();
        let lock =
            fs::create_dir_all(&root).and_then(|()| Lock::on(&root)).map_err(about(&root))?;
        let aside = root.join(format!("{WORKING_PREFIX}site"));
        // What a killed run has left.
        let _ = fs::remove_dir_all(&aside);
        fs::create_dir_all(aside.join(PAGES)).map_err(about(&aside))?;
        Ok(Staged { root, aside, names: Vec::new(), _lock: lock })
    }
}

/// A new site that is written beside the old, so that a full disk costs the old one nothing.
pub(super) struct Staged {
    root: PathBuf,
    aside: PathBuf,
    names: Vec<String>,
    _lock: Lock,
}

impl Staged {
    pub fn add(&mut self, name: &str, body: &str) -> io::Result<()> {
        let body = body.replace('\r', "");
        let sealed = [&*body, &seal(name, body.as_bytes())].concat();
        self.names.push(name.to_owned());
        fs::write(self.aside.join(name), sealed).map_err(about(&self.root.join(name)))
    }

    /// Moves the files into place in the order given, and removes what is left of the old site.
    pub fn commit(self) -> io::Result<()> {
        // The run may have been long, and somebody may have edited a page meanwhile.
        let mut stale: HashSet<String> = Folder::inspect(&self.root)?.earlier.into_iter().collect();
        let pages = self.root.join(PAGES);
        fs::create_dir_all(&pages).map_err(about(&pages))?;
        for name in &self.names {
            let path = self.root.join(name);
            fs::rename(self.aside.join(name), &path).map_err(about(&path))?;
            stale.remove(name);
        }
        let mut stale = stale.iter().map(|name| self.root.join(name));
        stale.try_for_each(|path| fs::remove_file(&path).map_err(about(&path)))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.aside);
    }
}
