//! The folder of a site, in which only our own files are ever replaced or removed.
//!
//! Each file ends in a seal: a checksum of its name and all that goes before. A file that someone
//! else wrote, edited, renamed or linked has none that fits, and no list of files can go stale.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) const INDEX: &str = "index.html";
pub(super) const STYLE: &str = "site.css";
pub(super) const SCRIPT: &str = "site.js";
const PAGES: &str = "records";

/// The name in the site of the page with this number.
pub(super) fn page_name(number: usize) -> String {
    format!("{PAGES}/{number}.html")
}

fn seal(name: &str, body: &[u8]) -> String {
    let mut sum = flate2::Crc::new();
    sum.update(name.as_bytes());
    sum.update(body);
    let words = format!("written by scoresheet report: {:08x}", sum.sum());
    if name.ends_with(".html") {
        format!("\n<!-- {words} -->\n")
    } else {
        format!("\n/* {words} */\n")
    }
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn in_the_way(path: &Path) -> io::Error {
    let why =
        "`report` did not write this, or it was changed since: move it, or choose another folder";
    about(path)(io::Error::new(io::ErrorKind::AlreadyExists, why))
}

pub(super) struct Folder {
    root: PathBuf,
    /// The files of an earlier run that this one has not yet replaced.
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
                    let name =
                        format!("{PAGES}/{}", entry.map_err(about(&pages))?.file_name().display());
                    let number =
                        Path::new(&name).file_stem().and_then(|stem| stem.to_str()?.parse().ok());
                    names.extend(
                        number
                            .filter(|number| *number > 0)
                            .map(page_name)
                            .filter(|page| *page == name),
                    );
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
        let (body, end) = bytes.split_at(bytes.len().saturating_sub(seal(name, &[]).len()));
        if end == seal(name, body).as_bytes() { Ok(true) } else { Err(in_the_way(&path)) }
    }

    pub fn earlier_files(&self) -> impl Iterator<Item = PathBuf> {
        self.earlier.iter().map(|name| self.root.join(name))
    }

    /// Writes a file whole or not at all, so that a run that is cut off leaves none unsealed.
    pub fn write(&mut self, name: &str, body: &str) -> io::Result<()> {
        let path = self.root.join(name);
        let parent = path.parent().unwrap_or(&self.root);
        fs::create_dir_all(parent).map_err(about(parent))?;
        let replaces = self.holds_ours(name)?;
        let mut file = tempfile::Builder::new()
            .make_in(parent, |name| fs::File::create_new(name))
            .map_err(about(&path))?;
        file.write_all([body, &seal(name, body.as_bytes())].concat().as_bytes())
            .map_err(about(&path))?;
        let kept = if replaces { file.persist(&path) } else { file.persist_noclobber(&path) };
        kept.map_err(|failure| about(&path)(failure.error))?;
        self.earlier.retain(|earlier| earlier != name);
        Ok(())
    }

    /// Removes what is left of the earlier run.
    pub fn remove_stale(self) -> io::Result<()> {
        for name in self.earlier.iter().filter(|name| self.holds_ours(name).unwrap_or(false)) {
            let path = self.root.join(name);
            fs::remove_file(&path).map_err(about(&path))?;
        }
        Ok(())
    }
}
