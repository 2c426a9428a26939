//! Paths to the files at and below them.

use std::collections::{HashMap, VecDeque};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use walkdir::WalkDir;

use super::{InputError, describe};

const VERSION_CONTROL: [&str; 3] = [".git", ".hg", ".svn"];

/// One thing to read.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// `-` is standard input.
    pub path: PathBuf,
    /// Whether the user named it, or a walk found it.
    pub named: bool,
}

type Found = Result<Entry, (PathBuf, InputError)>;

/// The files at and below the paths, folders in sorted order. Each is listed once.
pub(crate) fn walk(paths: &[PathBuf], exclude: &GlobSet) -> Vec<Found> {
    let mut walk = Walk { exclude, seen: HashMap::new(), found: Vec::new() };
    for path in paths {
        if path == Path::new("-") {
            walk.found.push(Ok(Entry { path: path.clone(), named: true }));
        } else if !walk.is_excluded(path, path) {
            walk.add_named(path);
        }
    }
    let Walk { seen, mut found, .. } = walk;
    // A file that a folder brought in first still counts as named.
    let named: std::collections::HashSet<_> =
        seen.into_values().filter(|entry| entry.named).map(|entry| entry.path).collect();
    found.iter_mut().flatten().for_each(|entry| entry.named |= named.contains(&entry.path));
    found
}

struct Walk<'a> {
    exclude: &'a GlobSet,
    /// Each file and folder, under the path by which it was first reached.
    seen: HashMap<Identity, Entry>,
    found: Vec<Found>,
}

impl Walk<'_> {
    fn add_named(&mut self, path: &Path) {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.add_folder(path),
            Ok(metadata) => self.add_file(path, &metadata, true),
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
                Ok(target) if target.is_file() => self.add_file(&link, &target, false),
                Ok(target) if target.is_dir() && !leads_upwards(&link) => {
                    self.descend(&link, root, &mut links);
                }
                Ok(_) => {}
                Err(error) => self.fail(&link, &error),
            }
        }
        self.found[first..].sort_by(|a, b| path_of(a).cmp(path_of(b)));
    }

    fn descend(&mut self, folder: &Path, root: &Path, links: &mut VecDeque<PathBuf>) {
        let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let trouble = error.io_error().map_or_else(|| error.to_string(), describe);
                    self.found.push(Err((error.path().unwrap_or(folder).to_owned(), trouble)));
                    continue;
                }
            };
            let (path, kind, is_top) = (entry.path(), entry.file_type(), entry.depth() == 0);
            let is_wanted = is_top
                || !VERSION_CONTROL.iter().any(|name| entry.file_name() == *name)
                    && !self.is_excluded(path, path.strip_prefix(root).unwrap_or(path));
            if is_top || kind.is_dir() {
                let is_new = |metadata| self.is_new(path, &metadata, false);
                if !is_wanted || !fs::metadata(path).map_or(true, is_new) {
                    entries.skip_current_dir();
                }
            } else if is_wanted && kind.is_symlink() {
                links.push_back(entry.into_path());
            } else if is_wanted && kind.is_file() {
                match fs::metadata(path) {
                    Ok(metadata) => self.add_file(path, &metadata, false),
                    Err(error) => self.fail(path, &error),
                }
            }
        }
    }

    fn add_file(&mut self, path: &Path, metadata: &Metadata, named: bool) {
        if self.is_new(path, metadata, named) {
            self.found.push(Ok(Entry { path: path.to_owned(), named }));
        }
    }

    fn is_new(&mut self, path: &Path, metadata: &Metadata, named: bool) -> bool {
        let count = self.seen.len();
        let entry = || Entry { path: path.to_owned(), named };
        self.seen.entry(identity(path, metadata)).or_insert_with(entry).named |= named;
        self.seen.len() > count
    }

    fn fail(&mut self, path: &Path, error: &io::Error) {
        let trouble = match fs::read_link(path) {
            Ok(target) => format!("it links to {}: {}", target.display(), describe(error)),
            Err(_) => describe(error),
        };
        self.found.push(Err((path.to_owned(), trouble)));
    }

    /// The folders above `path` have been asked already.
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

fn path_of(found: &Found) -> &Path {
    match found {
        Ok(Entry { path, .. }) | Err((path, _)) => path,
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
