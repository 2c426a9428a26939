//! Paths to the files at and below them.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use walkdir::WalkDir;

use crate::errata::{is_glob, matching};
use crate::input::{InputError, describe};
use crate::write::disk::WORKING_PREFIX;

const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

/// A path to read.
pub(super) struct Listed {
    /// `-` is standard input.
    pub path: PathBuf,
    /// Whether the user named it, or a walk found it.
    pub is_named: bool,
    /// Why the walk could not follow it, if it could not.
    pub failure: Option<InputError>,
}

/// The files at and below the paths, folders in sorted order. Each is listed once.
pub(super) fn walk(paths: &[PathBuf], exclude: &GlobSet) -> Vec<Listed> {
    // No shell on Windows expands a glob. One that matches nothing is reported as it stands.
    let expanded = |path: &PathBuf| {
        let found = is_glob(path).then(|| matching(path).ok()).flatten();
        found.filter(|found| !found.is_empty()).unwrap_or_else(|| vec![path.clone()])
    };
    let paths: &Vec<PathBuf> = &paths.iter().flat_map(expanded).collect();
    let identify = |path: &PathBuf| Some(identity(path, &fs::metadata(path).ok()?));
    let named = paths.iter().filter_map(identify).collect();
    let mut walk = Walk { exclude, named, seen: HashSet::new(), found: Vec::new() };
    for path in paths {
        if path == Path::new("-") {
            walk.found.push(Listed { path: path.clone(), is_named: true, failure: None });
        } else if !walk.is_excluded(path, path) {
            walk.add_named(path);
        }
    }
    walk.found
}

struct Walk<'a> {
    exclude: &'a GlobSet,
    /// The files and folders that have been reached.
    seen: HashSet<Identity>,
    /// The files that the user named. A folder may bring one in first.
    named: HashSet<Identity>,
    found: Vec<Listed>,
}

impl Walk<'_> {
    fn add_named(&mut self, path: &Path) {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.add_folder(path),
            Ok(metadata) => self.add_file(path, &metadata),
            Err(error) => self.fail(path, &error),
        }
    }

    /// Links wait until the rest is done, so that a file is listed under its own name if it can be.
    fn add_folder(&mut self, root: &Path) {
        let first = self.found.len();
        let mut links = VecDeque::new();
        self.descend(root, root, &mut links);
        while let Some(link) = links.pop_front() {
            match fs::metadata(&link) {
                Ok(target) if target.is_file() => self.add_file(&link, &target),
                Ok(target) if target.is_dir() && !leads_upwards(&link) => {
                    self.descend(&link, root, &mut links);
                }
                Ok(_) => {}
                Err(error) => self.fail(&link, &error),
            }
        }
        self.found[first..].sort_by(|a, b| a.path.cmp(&b.path));
    }

    fn descend(&mut self, folder: &Path, root: &Path, links: &mut VecDeque<PathBuf>) {
        let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let failure =
                        Some(error.io_error().map_or_else(|| error.to_string(), describe));
                    let path = error.path().unwrap_or(folder).to_owned();
                    self.found.push(Listed { path, is_named: false, failure });
                    continue;
                }
            };
            let (path, kind, is_top) = (entry.path(), entry.file_type(), entry.depth() == 0);
            let is_wanted = is_top
                || !VERSION_CONTROL.iter().any(|name| entry.file_name() == *name)
                    && !entry.file_name().as_encoded_bytes().starts_with(WORKING_PREFIX.as_bytes())
                    && !self.is_excluded(path, path.strip_prefix(root).unwrap_or(path));
            if is_top || kind.is_dir() {
                let is_new = |metadata| self.seen.insert(identity(path, &metadata));
                if !is_wanted || !fs::metadata(path).map_or(true, is_new) {
                    entries.skip_current_dir();
                }
            } else if is_wanted && kind.is_symlink() {
                links.push_back(entry.into_path());
            } else if is_wanted && kind.is_file() {
                match fs::metadata(path) {
                    Ok(metadata) => self.add_file(path, &metadata),
                    Err(error) => self.fail(path, &error),
                }
            }
        }
    }

    fn add_file(&mut self, path: &Path, metadata: &Metadata) {
        if self.seen.insert(identity(path, metadata)) {
            let is_named = self.named.contains(&identity(path, metadata));
            self.found.push(Listed { path: path.to_owned(), is_named, failure: None });
        }
    }

    fn fail(&mut self, path: &Path, error: &io::Error) {
        let why = match fs::read_link(path) {
            Ok(target) => format!("it links to {}: {}", target.display(), describe(error)),
            Err(_) => describe(error),
        };
        self.found.push(Listed { path: path.to_owned(), is_named: false, failure: Some(why) });
    }

    /// Whether `--exclude` matches the path itself. The walk has tested the folders above it.
    fn is_excluded(&self, path: &Path, below_root: &Path) -> bool {
        let name = path.file_name().map_or(path, Path::new);
        let forms = [path, path.strip_prefix(".").unwrap_or(path), below_root, name];
        // `old/` names a folder.
        let matches = |form: &&Path| {
            self.exclude.is_match(form) || self.exclude.is_match(form.join("")) && path.is_dir()
        };
        !self.exclude.is_empty() && forms.iter().any(matches)
    }
}

/// Whether a link is to a folder that holds it, which is a loop.
fn leads_upwards(link: &Path) -> bool {
    let home = link.parent().and_then(|parent| parent.canonicalize().ok());
    home.zip(link.canonicalize().ok()).is_some_and(|(home, target)| home.starts_with(target))
}

#[cfg(unix)]
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(_: &Path, metadata: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
type Identity = PathBuf;

#[cfg(not(unix))]
fn identity(path: &Path, _: &Metadata) -> Identity {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
