//! The common format: a [`Record`] of what was written, and the [`Verdict`] on it.

/// Declares an enum whose variants have one lower-case word each, in JSON and in print.
macro_rules! worded {
    ($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$each])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

mod action;
pub(crate) mod difference;
pub(crate) mod limits;
mod position;
pub(crate) mod rule;
mod source;
mod strip;
mod tag_names;
mod turn;
mod verdict;
mod walk;

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use action::{Action, ActionKind, ChanceValue};
pub(crate) use limits::{MAX_RECORD_BYTES, MAX_TURNS, MAX_VARIATION_DEPTH};
pub use position::{Diagram, Position, Volcano};
pub(crate) use rule::Rule;
pub use source::Source;
pub(crate) use source::{Fragment, Fragments, Place, Span, offset_in};
pub(crate) use strip::Strip;
pub(crate) use tag_names::SGF_NAMES;
pub(crate) use turn::row_number;
pub use turn::{Notes, Property, Seat, Turn, Variation};
pub(crate) use verdict::is_citable;
pub use verdict::{
    DiagramStatus, DiagramVerdict, Difference, DifferenceKind, Ending, ErrataState, Fault,
    GameSource, Likely, Sides, Status, Verdict, Winner,
};
pub(crate) use walk::{Visit, walk};

/// The format that this release writes.
pub(crate) const FORMAT: &str = "scoresheet/1";

/// Refuses a `format` that this release cannot read, by name.
pub(crate) fn check_format(format: &str) -> Result<(), String> {
    let version = format.strip_prefix("scoresheet/").map(str::parse::<u64>);
    match version {
        Some(Ok(1)) => Ok(()),
        Some(Ok(2..)) => {
            Err(format!("format `{format}` is newer than this release, which reads `{FORMAT}`"))
        }
        _ => Err(format!("unknown format `{format}`: expected `{FORMAT}`")),
    }
}

/// One game as someone wrote it down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend(
    "required" = ["format", "game"],
    "anyOf" = [{"required": ["turns"]}, {"required": ["rows"]}]
))]
#[non_exhaustive]
pub struct Record {
    /// The version of this format: `scoresheet/1`.
    #[schemars(extend("const" = FORMAT))]
    pub format: String,
    /// The game's id, or null if the game is unknown.
    pub game: Option<String>,
    /// How the game was chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_source: Option<GameSource>,
    /// Known games that an unknown one might be.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
    /// The keys of the rule file, for a game that is not built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<serde_json::Value>,
    /// Where the record was published.
    #[serde(default, skip_serializing_if = "Source::is_unknown")]
    pub source: Source,
    /// The tags of PGN and SGF, and `Name: value` lines above the moves.
    #[serde(default)]
    pub tags: Tags,
    /// The heads of the move columns: the players' names or initials, in seat order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<String>,
    /// A start that the game leaves to the record, in the game's own terms. Chess games use the
    /// `FEN` tag instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<String>,
    /// Comments before the first turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// From SGF, the root and the other nodes before the first turn, less the tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Vec<Property>>,
    /// The turns, in the order played.
    #[serde(default)]
    #[schemars(length(max = MAX_TURNS))]
    pub turns: Vec<Turn>,
    /// For an unknown game, the rows as written, in place of `turns`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<WrittenRow>,
    /// Chance events or set-up after the last turn. They take effect, but are no turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub epilogue: Option<Turn>,
    /// Where the author left turns out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// Resignations, results and scores, as written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Claim>,
    /// The author's diagrams, in written order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagrams: Vec<Diagram>,
    /// Where the text stops making sense, after the last of `turns`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub broken: Option<Fault>,
    /// The text from that break to the record's end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remainder: Option<String>,
    /// The whole tree, for SGF that is unreadable or of an unknown game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sgf: Option<String>,
    /// What was odd about the text, before any rule was applied.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Fault>,
    /// The file that this copy was read from, when that is JSON with a `source` of its own.
    #[serde(skip)]
    pub(crate) stored_at: Option<Source>,
}

impl Record {
    /// An empty record of the game with this id.
    pub fn new(game: &str) -> Self {
        Self { game: Some(game.to_owned()), ..Self::unknown() }
    }

    /// An empty record whose game is not known.
    pub(crate) fn unknown() -> Self {
        Self { format: FORMAT.to_owned(), ..Self::default() }
    }

    /// The file in which a user will find this record.
    pub(crate) fn found_at(&self) -> &Source {
        self.stored_at.as_ref().unwrap_or(&self.source)
    }
}

/// Names and values, in written order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Tags(
    // Each trial of a record and each verdict has a copy, so they are shared.
    #[serde(serialize_with = "serialize_shared", deserialize_with = "deserialize_shared")]
    Arc<TagMap>,
);

type TagMap = IndexMap<String, String, foldhash::fast::RandomState>;

fn serialize_shared<S: serde::Serializer>(tags: &TagMap, serializer: S) -> Result<S::Ok, S::Error> {
    tags.serialize(serializer)
}

fn deserialize_shared<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Arc<TagMap>, D::Error> {
    TagMap::deserialize(from).map(Arc::new)
}

impl Tags {
    pub(crate) fn with_capacity(count: usize) -> Self {
        Self(Arc::new(TagMap::with_capacity_and_hasher(count, Default::default())))
    }

    /// The value of the tag with exactly this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Sets a tag, in its old place if it had one.
    pub fn insert(&mut self, name: impl Into<String>, value: impl Into<String>) {
        Arc::make_mut(&mut self.0).insert(name.into(), value.into());
    }

    pub(crate) fn remove(&mut self, name: &str) {
        Arc::make_mut(&mut self.0).shift_remove(name);
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A row of a game that is not known, kept as it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WrittenRow {
    /// The row's number, if it has one.
    pub number: Option<u32>,
    /// The words after the number.
    pub text: String,
    /// The row's line in the source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What was noted beside the words.
    #[serde(flatten)]
    pub notes: Notes,
}

/// Turns that the author left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gap {
    /// How many written turns come before the gap.
    pub after_turn: usize,
    /// How many turns are missing, going by the move numbers.
    #[serde(default)]
    pub missing: usize,
    /// The line of the first move after the gap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

/// Closing words: `resigns`, `White wins`, `1-0`, `35-29`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Claim {
    /// The words as written.
    pub text: String,
    /// Their line in the source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Their column in the source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(skip)]
    pub(crate) span: Option<Span>,
}

impl Claim {
    /// A claim in these words, such as `1-0` or `resigns`.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
