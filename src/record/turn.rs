//! A turn, and the notes that hang on it.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Fragments, Place, Span};

worded! {
    /// A player, by who took turn 1.
    #[derive(Default)]
    Seat {
        /// The player who took turn 1.
        #[default]
        First = "first",
        /// The other player.
        Second = "second",
    }
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

/// What a player does in one go. It needs `text`, `actions` or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Turn {
    /// Who took the turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// The turn in its game's notation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The line of the source on which the turn begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The column at which it begins, in characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The steps of the turn. Where they are given, they are replayed and `text` is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Action>>,
    /// What was noted after the turn.
    #[serde(flatten)]
    pub notes: Notes,
    /// From SGF, the turn's nodes, unless they hold only its moves and one comment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Vec<Property>>,
    /// Where each word of `text` stands; a turn may straddle lines.
    #[serde(skip)]
    pub(crate) fragments: Fragments,
    /// The number of its row, and whether it is the second turn there.
    #[serde(skip)]
    pub(crate) row: Option<(u32, bool)>,
}

impl Turn {
    /// A turn written in its game's notation.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    /// The text, or nothing for a turn of actions alone.
    pub(crate) fn written(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Whether it is only the nodes with which a line of SGF ends.
    pub(crate) fn has_no_move(&self) -> bool {
        !self.nodes.is_empty() && !self.nodes.iter().flatten().any(Property::stands_for_move)
    }

    /// The page's offset at which it begins, if it was read from one.
    pub(crate) fn start(&self) -> Option<usize> {
        self.fragments.first().map(|first| first.span.start)
    }

    /// As its author numbered it: `4.` or `4...`.
    pub(crate) fn number(&self) -> Option<String> {
        self.row.map(|(number, is_second)| row_number(number.into(), is_second))
    }

    /// The place and page span of a part of the text, cut off where its line ends.
    pub(crate) fn locate(&self, part: &Range<usize>) -> (Place, Option<Span>) {
        let before = |offset: usize| self.fragments.iter().rfind(|f| f.offset <= offset);
        let (first, skipped) = match before(part.start) {
            Some(first) if first.is_opaque => return (first.place, Some(first.span.clone())),
            Some(first) => (first, part.start - first.offset),
            None => return (self.place_of(part.start), None),
        };
        let start = (first.span.start + skipped).min(first.span.end);
        let end = self
            .fragments
            .iter()
            .filter(|f| f.offset < part.end && f.place.line == first.place.line)
            .filter(|f| f.span.start >= first.span.start)
            .map(|f| (f.span.start + part.end - f.offset).min(f.span.end))
            .max()
            .unwrap_or(first.span.end);
        let column = first.place.column + self.chars_in(first.offset..part.start);
        let line = first.place.line;
        (Place { line, column }, Some(start..end.max(start)))
    }

    fn place_of(&self, offset: usize) -> Place {
        Place {
            line: self.line.unwrap_or(1),
            column: self.column.unwrap_or(1).saturating_add(self.chars_in(0..offset)),
        }
    }

    fn chars_in(&self, part: Range<usize>) -> usize {
        self.written().get(part).map_or(0, |s| s.chars().count())
    }
}

/// `4.`, or `4...` for the second turn of that row.
pub(crate) fn row_number(number: u64, is_second: bool) -> String {
    format!("{number}{}", if is_second { "..." } else { "." })
}

/// A property of a node of SGF.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Property {
    /// Its name, in capitals.
    pub name: String,
    /// Its values, with SGF's escapes. With none, `B` or `W` stands for the turn's next move, and
    /// `C` for the next comment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
}

impl Property {
    pub(crate) fn new(name: &str, values: Vec<String>) -> Self {
        Self { name: name.to_owned(), values }
    }

    pub(crate) fn stands_for_move(&self) -> bool {
        matches!(&*self.name, "B" | "W") && self.values.is_empty()
    }
}

/// What an author adds to a move. None of it changes the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Notes {
    /// Marks such as `!?`, `$14` and `*`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    /// Comments, without their brackets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// Lines that could have been played instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Variation>,
}

impl Notes {
    pub(crate) fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.comments.is_empty() && self.variations.is_empty()
    }

    pub(crate) fn append(&mut self, mut other: Self) {
        self.marks.append(&mut other.marks);
        self.comments.append(&mut other.comments);
        self.variations.append(&mut other.variations);
    }
}

/// A side line that replaces the turn it hangs on.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Variation {
    /// Comments before its first turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// Its turns.
    pub turns: Vec<Turn>,
    /// Comments after its closing bracket.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub closing_comments: Vec<String>,
    /// From SGF, how many `nodes` of the replaced turn come before the fork. Their moves and set-up
    /// open the first of `turns`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub at_node: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
