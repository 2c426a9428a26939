//! `scoresheet.toml`: what a keeper knows about the records in and below its folder.

#[cfg(feature = "cli")]
mod accept;
mod file;
mod fingerprint;
mod rule_files;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexMap;

#[cfg(feature = "cli")]
pub(crate) use accept::with_entries;
pub use file::Edit;
pub(crate) use file::{Entry, ErrataFile};
pub(crate) use fingerprint::{Fingerprint, hash};
#[cfg(feature = "cli")]
pub(crate) use rule_files::{is_glob, matching};

use crate::error::Error;
use crate::games::core::RuleFileError;
use crate::games::{Catalogue, Game, RulesError, title_key};
use crate::input::{read_text, shown};

pub(crate) const FILE_NAME: &str = "scoresheet.toml";

/// A `scoresheet.toml`, ready for use: accepted corrections, and the games of titles and paths.
pub struct Errata {
    pub(crate) folder: PathBuf,
    /// The games of the run, and those of the errata's rule files.
    pub(crate) catalogue: Catalogue,
    titles: HashMap<String, Arc<Game>>,
    paths: Vec<(GlobMatcher, Arc<Game>)>,
    /// By fingerprint, with whether a record of this run has matched.
    entries: IndexMap<String, (Entry, AtomicBool)>,
    /// The hash of the moves of each record that an entry gives a game or sets aside.
    overridden: HashSet<u64>,
    pub(crate) rule_files: Vec<PathBuf>,
}

impl Errata {
    /// Reads an errata file. Its games are those of the catalogue, and of its own rule files.
    ///
    /// # Errors
    /// If it, or a rule file that it names, cannot be read or has a mistake.
    pub fn open(path: impl AsRef<Path>, catalogue: &Catalogue) -> Result<Self, Error> {
        let text =
            read_text(path.as_ref()).map_err(|why| Error::input(shown(path.as_ref()), why))?;
        Self::parse(path, &text, catalogue)
    }

    /// Likewise from the file's text. Only the rule files that it names are read from disk.
    ///
    /// # Errors
    /// As for [`Errata::open`].
    pub fn parse(path: impl AsRef<Path>, text: &str, catalogue: &Catalogue) -> Result<Self, Error> {
        let (name, folder) = (shown(path.as_ref()), path.as_ref().with_file_name(""));
        let (file, mut catalogue) = (ErrataFile::parse(&name, text)?, catalogue.clone());
        let rules = file.rules.iter().map(|rules| shown(&folder.join(rules)).into());
        let rule_files = catalogue.load_rules(&rules.collect::<Vec<_>>())?;
        let errata =
            Self::new(file, folder, catalogue).map_err(|why| RulesError::of(&name, text, &why))?;
        Ok(Self { rule_files, ..errata })
    }

    fn new(file: ErrataFile, folder: PathBuf, catalogue: Catalogue) -> Result<Self, RuleFileError> {
        let game = |table: &str, key: &str, id: &str| {
            catalogue.named(id).cloned().ok_or_else(|| {
                RuleFileError::new(format!("{table}.{key}"), catalogue.why_unknown(id))
            })
        };
        let titles = file
            .titles
            .iter()
            .map(|(title, id)| Ok((title_key(title), game("titles", title, id)?)));
        let paths = file.paths.iter().map(|(glob, id)| {
            let pattern = glob.trim_start_matches("./").trim_end_matches('/');
            let matcher =
                GlobBuilder::new(pattern).literal_separator(pattern.contains('/')).build();
            let matcher = matcher
                .map_err(|error| RuleFileError::new(format!("paths.{glob}"), error.to_string()))?;
            Ok((matcher.compile_matcher(), game("paths", glob, id)?))
        });
        let mut overridden = HashSet::new();
        for (index, entry) in file.records.iter().enumerate() {
            if let Some(id) = &entry.game {
                game(&format!("records[{index}]"), "game", id)?;
            }
            let moves = entry.fingerprint.split('-').next().filter(|_| entry.overrides());
            overridden.extend(moves.and_then(|moves| u64::from_str_radix(moves, 16).ok()));
        }
        let entries = file
            .records
            .into_iter()
            .map(|entry| (entry.fingerprint.clone(), (entry, AtomicBool::new(false))));
        Ok(Self {
            titles: titles.collect::<Result<_, RuleFileError>>()?,
            paths: paths.collect::<Result<_, RuleFileError>>()?,
            entries: entries.collect(),
            overridden,
            rule_files: Vec::new(),
            folder,
            catalogue,
        })
    }

    pub(crate) fn game_for_title(&self, title: &str) -> Option<&Arc<Game>> {
        self.titles.get(&title_key(title))
    }

    pub(crate) fn game_for_path(&self, path: &Path) -> Option<&Arc<Game>> {
        let path = path.strip_prefix(&self.folder).ok()?;
        self.paths
            .iter()
            .find(|(glob, _)| path.ancestors().any(|path| glob.is_match(path)))
            .map(|(_, game)| game)
    }

    /// A record's entry, which now counts as used. Release 0.1.0 hashed the moves alone and wrote
    /// no `line`: such an entry fits any set-up.
    pub(crate) fn entry_for(&self, fingerprint: Fingerprint) -> Option<&Entry> {
        let get = |it: Fingerprint| self.entries.get(&it.to_string());
        let older = || {
            get(Fingerprint { setup: None, ..fingerprint })
                .filter(|(entry, _)| entry.line.is_none())
        };
        let (entry, is_used) = get(fingerprint).or_else(older)?;
        is_used.store(true, Ordering::Relaxed);
        Some(entry)
    }

    pub(crate) fn has_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    pub(crate) fn game_for_record(&self, fingerprint: Fingerprint) -> Option<&Arc<Game>> {
        self.catalogue.named(self.entry_for(fingerprint)?.game.as_ref()?)
    }

    pub(crate) fn overrides_any(&self) -> bool {
        !self.overridden.is_empty()
    }

    /// Whether an entry gives a game to a record of these moves, or sets one aside.
    pub(crate) fn overrides<'a>(&self, moves: impl Iterator<Item = &'a str>) -> bool {
        self.overridden.contains(&hash(moves))
    }

    /// The entries that no record has matched so far.
    pub(crate) fn unused(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .values()
            .filter(|(_, is_used)| !is_used.load(Ordering::Relaxed))
            .map(|(entry, _)| entry)
    }
}
