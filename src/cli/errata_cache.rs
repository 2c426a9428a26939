//! Finds and loads the errata that govern each file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::CliError;
use super::args::load_rules;
use crate::errata::{Errata, ErrataFile, FILE_NAME};
use crate::games::{Catalogue, RulesError};

/// An errata file on disk.
pub(super) struct LoadedErrata {
    pub path: PathBuf,
    pub errata: Errata,
}

impl LoadedErrata {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// A file's path with its folder resolved. A link to a file is governed where the link stands.
pub(super) fn resolved(file: &Path) -> Option<PathBuf> {
    let folder =
        file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    (file != Path::new("-")).then_some(folder.canonicalize().ok()?.join(file.file_name()?))
}

/// A path for messages: from the working folder, if it lies below that.
pub(super) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Whether a folder is the root of a repository.
pub(super) fn is_root(folder: &Path) -> bool {
    [".git", ".hg", ".jj"].iter().any(|root| folder.join(root).exists())
}

/// The nearest errata at or above a folder, up to the root of its repository.
pub(super) fn nearest(folder: &Path) -> Option<PathBuf> {
    for folder in folder.ancestors() {
        if folder.join(FILE_NAME).is_file() {
            return Some(folder.join(FILE_NAME));
        }
        if is_root(folder) {
            break;
        }
    }
    None
}

#[derive(Default)]
pub(super) struct ErrataCache {
    by_folder: HashMap<PathBuf, Option<Arc<LoadedErrata>>>,
    pub all: Vec<Arc<LoadedErrata>>,
}

impl ErrataCache {
    /// The errata for a resolved path.
    pub fn errata_for(
        &mut self,
        file: &Path,
        catalogue: &Catalogue,
    ) -> Result<Option<Arc<LoadedErrata>>, CliError> {
        let Some(folder) = file.parent() else { return Ok(None) };
        if let Some(known) = self.by_folder.get(folder) {
            return Ok(known.clone());
        }
        let kept = nearest(folder).map(|path| self.load(path, catalogue)).transpose()?;
        self.by_folder.insert(folder.to_owned(), kept.clone());
        Ok(kept)
    }

    fn load(
        &mut self,
        path: PathBuf,
        catalogue: &Catalogue,
    ) -> Result<Arc<LoadedErrata>, CliError> {
        if let Some(known) = self.all.iter().find(|known| known.path == path) {
            return Ok(Arc::clone(known));
        }
        let name = shown(&path);
        let text = crate::input::read_text(&path).map_err(|why| format!("{name}: {why}"))?;
        let (file, mut catalogue) = (ErrataFile::parse(&name, &text)?, catalogue.clone());
        let rule_files: Vec<PathBuf> = file
            .rules
            .iter()
            .map(|rules| shown(&path.with_file_name("").join(rules)).into())
            .collect();
        load_rules(&mut catalogue, &rule_files)?;
        let errata = Errata::new(file, catalogue)
            .map_err(|mistake| RulesError::of(&name, &text, &mistake))?;
        self.all.push(Arc::new(LoadedErrata { path, errata }));
        Ok(Arc::clone(&self.all[self.all.len() - 1]))
    }
}
