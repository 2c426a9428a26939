//! `scoresheet.toml`: what a keeper knows about the records in and below its folder.

mod accept;
mod fingerprint;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use accept::with_entry;
pub(crate) use fingerprint::fingerprint;

use crate::games::core::RuleFileError;
use crate::games::{Catalogue, Game, RulesError, check_stated_format, title_key};
use crate::record::Record;

pub(crate) const FILE_NAME: &str = "scoresheet.toml";

/// A change to one turn's text. An empty `from` puts new turns before that turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edit {
    /// The turn as the published record counts it, from 1.
    pub turn: usize,
    /// Whole words of that turn.
    pub from: String,
    /// What should stand in their place.
    pub to: String,
}

/// What is known about one faulty record.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    /// Finds the record by its moves, wherever it stands.
    pub fingerprint: String,
    /// Where the record stood when the entry was made, from the folder of this file.
    #[serde(default)]
    pub path: String,
    /// For people: the record's title and first moves.
    #[serde(default)]
    pub record: String,
    /// The accepted correction.
    #[serde(default)]
    pub edits: Vec<Edit>,
    /// Set for a fault that is known to have no correction.
    #[serde(default)]
    pub known: bool,
    /// For people: why, and on whose word.
    #[serde(default)]
    pub note: String,
}

/// What a keeper knows about the records in and below the folder of this file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ErrataFile {
    /// The version of this format, `scoresheet/1` if left out.
    #[serde(rename = "format")]
    _format: Value,
    /// Rule files to load, from the folder of this file.
    pub rules: Vec<PathBuf>,
    /// The game that each title means.
    titles: IndexMap<String, String>,
    /// The game of the records in each file, folder or glob. The first that fits counts.
    paths: IndexMap<String, String>,
    records: Vec<Entry>,
}

impl ErrataFile {
    /// `name` is what messages call the file.
    pub fn parse(name: &str, text: &str) -> Result<Self, RulesError> {
        let keys: Value =
            toml::from_str(text).map_err(|error| RulesError::syntax(name, text, &error))?;
        let read = || {
            check_stated_format(&keys)?;
            let file: Self = RuleFileError::deserialize(&keys, "")?;
            match file.records.iter().position(|entry| entry.edits.is_empty() != entry.known) {
                Some(index) => Err(RuleFileError::new(
                    format!("records[{index}]"),
                    "an entry needs either `edits` or `known = true`",
                )),
                None => Ok(file),
            }
        };
        read().map_err(|mistake| RulesError::of(name, text, &mistake))
    }
}

/// An errata file, ready for use.
pub(crate) struct Errata {
    /// The games of the run, and those of the errata's rule files.
    pub catalogue: Catalogue,
    titles: HashMap<String, Arc<Game>>,
    paths: Vec<(GlobMatcher, Arc<Game>)>,
    /// By fingerprint, with whether a record of this run has matched.
    entries: IndexMap<String, (Entry, AtomicBool)>,
}

impl Errata {
    /// The catalogue already has the games of the file's `rules`.
    pub fn new(file: ErrataFile, catalogue: Catalogue) -> Result<Self, RuleFileError> {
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
        let entries = file
            .records
            .into_iter()
            .map(|entry| (entry.fingerprint.clone(), (entry, AtomicBool::new(false))));
        Ok(Self {
            titles: titles.collect::<Result<_, RuleFileError>>()?,
            paths: paths.collect::<Result<_, RuleFileError>>()?,
            entries: entries.collect(),
            catalogue,
        })
    }

    pub fn game_for_title(&self, title: &str) -> Option<&Arc<Game>> {
        self.titles.get(&title_key(title))
    }

    /// The game of a file, given from the errata's folder.
    pub fn game_for_path(&self, path: &Path) -> Option<&Arc<Game>> {
        self.paths
            .iter()
            .find(|(glob, _)| path.ancestors().any(|path| glob.is_match(path)))
            .map(|(_, game)| game)
    }

    pub fn entry_for(&self, record: &Record) -> Option<&Entry> {
        let (entry, is_used) =
            self.entries.get(&(!self.entries.is_empty()).then(|| fingerprint(record))?)?;
        is_used.store(true, Ordering::Relaxed);
        Some(entry)
    }

    /// The entries that no record has matched so far.
    pub fn unused(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .values()
            .filter(|(_, is_used)| !is_used.load(Ordering::Relaxed))
            .map(|(entry, _)| entry)
    }
}
