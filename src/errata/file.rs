//! The keys of an errata file, and the mistakes that can be made in them.

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::games::core::RuleFileError;
use crate::games::{RulesError, check_stated_format};
use crate::record::FORMAT;

/// A change to one turn's text. An empty `from` puts new turns before that turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Edit {
    /// The turn as the published record counts it, from 1.
    pub turn: usize,
    /// Whole words of that turn.
    pub from: String,
    /// What should stand in their place.
    pub to: String,
}

/// What is known about one record.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = limit_combinations)]
pub(crate) struct Entry {
    /// Where the record stood when the entry was made, from the folder of this file.
    #[serde(default)]
    pub path: String,
    /// For people: the line on which it stood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// For people: its title, or that of its post.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// For people: its game and first moves.
    #[serde(default)]
    pub record: String,
    /// Finds the record by its moves and set-up, wherever it stands.
    pub fingerprint: String,
    /// The record's game, whatever its title or tags say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// Set for a find that is no record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore: bool,
    /// The accepted correction.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
    /// Set for a fault that is known to have no correction.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known: bool,
    /// For people: why, and on whose word.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// Adds to the schema the combinations of keys that [`Entry::mistake`] allows.
fn limit_combinations(schema: &mut schemars::Schema) {
    let set = |key: &str| json!({"required": [key], "properties": {key: {"const": true}}});
    let edits = json!({"required": ["edits"], "properties": {"edits": {"minItems": 1}}});
    let about_a_record = json!({"anyOf": [edits, set("known"), {"required": ["game"]}]});
    schema.insert("oneOf".to_owned(), json!([about_a_record, set("ignore")]));
    schema.insert("not".to_owned(), json!({"allOf": [edits, set("known")]}));
}

impl Entry {
    /// Whether it is about a fault, and not only about what the record is.
    pub fn has_fault(&self) -> bool {
        self.known || !self.edits.is_empty()
    }

    /// Whether it gives its record a game, or sets it aside.
    pub fn overrides(&self) -> bool {
        self.ignore || self.game.is_some()
    }

    fn mistake(&self) -> Option<&'static str> {
        match (self.has_fault(), self.game.is_some(), self.ignore) {
            (false, false, false) => {
                Some("an entry needs `edits`, `known = true`, `game` or `ignore = true`")
            }
            (true, _, true) | (_, true, true) => {
                Some("`ignore = true` goes with no `game`, `edits` or `known`")
            }
            _ => (self.known && !self.edits.is_empty())
                .then_some("an entry needs either `edits` or `known = true`"),
        }
    }
}

/// What a keeper knows about the records in and below the folder of this file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ErrataFile {
    /// The version of this format, `scoresheet/1` if left out.
    #[serde(rename = "format")]
    #[schemars(extend("enum" = [FORMAT, 1]))]
    _format: Value,
    /// Rule files to load, or folders or globs of them, from the folder of this file.
    pub(super) rules: Vec<PathBuf>,
    /// The game that each title means.
    pub(super) titles: IndexMap<String, String>,
    /// The game of the records in each file, folder or glob. The first that fits counts.
    pub(super) paths: IndexMap<String, String>,
    pub(super) records: Vec<Entry>,
}

impl ErrataFile {
    /// `name` is what messages call the file.
    pub fn parse(name: &str, text: &str) -> Result<Self, RulesError> {
        let keys: Value =
            toml::from_str(text).map_err(|error| RulesError::syntax(name, text, &error))?;
        let read = || {
            check_stated_format(&keys)?;
            let file: Self = RuleFileError::deserialize(&keys, "")?;
            let mistaken = file
                .records
                .iter()
                .enumerate()
                .find_map(|(at, entry)| Some((at, entry.mistake()?)));
            mistaken.map_or(Ok(file), |(at, why)| {
                Err(RuleFileError::new(format!("records[{at}]"), why))
            })
        };
        read().map_err(|mistake| RulesError::of(name, text, &mistake))
    }
}
