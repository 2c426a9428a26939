//! Finds the errata that govern each file, and loads each once.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::InputFile;
use crate::cli::exit::say;
use crate::errata::{Errata, FILE_NAME};
use crate::input::shown;
use crate::write::disk::folder_of;
use crate::{Catalogue, Error};

/// A file's path with its folder resolved. A link to a file is governed where the link stands.
pub(in crate::cli) fn resolved(file: &Path) -> Option<PathBuf> {
    (file != Path::new("-")).then_some(folder_of(file).canonicalize().ok()?.join(file.file_name()?))
}

/// A folder and those above it, up to the root of its repository: where its errata may lie.
pub(in crate::cli) fn within_repository(folder: &Path) -> impl Iterator<Item = &Path> {
    let is_root =
        |folder: &Path| [".git", ".hg", ".jj"].iter().any(|root| folder.join(root).exists());
    std::iter::successors(Some(folder), move |folder| folder.parent().filter(|_| !is_root(folder)))
}

pub(in crate::cli) fn nearest_errata(folder: &Path) -> Option<PathBuf> {
    within_repository(folder).map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
}

#[derive(Default)]
pub(super) struct ErrataCache {
    by_folder: HashMap<PathBuf, Option<PathBuf>>,
    loaded: indexmap::IndexMap<PathBuf, Arc<Errata>>,
}

impl ErrataCache {
    /// The errata for a resolved path.
    pub fn governing(
        &mut self,
        file: &Path,
        games: &Catalogue,
    ) -> Result<Option<Arc<Errata>>, Error> {
        let folder = file.parent().unwrap_or(file);
        let nearest =
            self.by_folder.entry(folder.to_owned()).or_insert_with(|| nearest_errata(folder));
        let Some(path) = nearest else { return Ok(None) };
        if !self.loaded.contains_key(path) {
            self.loaded.insert(path.clone(), Arc::new(Errata::open(&path, games)?));
        }
        Ok(self.loaded.get(path).cloned())
    }

    /// Each errata file, and the rule files that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.loaded.iter().flat_map(|(path, errata)| errata.rule_files.iter().chain([path]))
    }

    /// Warns of each unmatched entry whose file was read, or is gone from a folder that was.
    pub fn warn_of_stale_entries(&self, named: &[PathBuf], files: &[InputFile]) -> usize {
        let folders = named.iter().filter(|path| path.is_dir());
        let folders: Vec<PathBuf> = folders.filter_map(|path| path.canonicalize().ok()).collect();
        let read: HashSet<&PathBuf> =
            files.iter().filter_map(|it| it.options.path.as_ref()).collect();
        let mut count = 0;
        for (errata_path, errata) in &self.loaded {
            let name = shown(errata_path);
            for entry in errata.unused() {
                let path = errata.folder.join(&entry.path);
                if read.contains(&path)
                    || !path.is_file() && folders.iter().any(|folder| path.starts_with(folder))
                {
                    let what = format!("{} ({}: {})", entry.fingerprint, entry.path, entry.record);
                    let why =
                        format!("the entry {what} no longer applies: no record has these moves");
                    say("warning[stale-errata]", format_args!("{name}: {why}"));
                    count += 1;
                }
            }
        }
        count
    }
}
