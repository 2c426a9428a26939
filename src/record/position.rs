//! What stands on a board: as the referee reached it, or as the author drew it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Span;

/// The pieces on a board, and whatever else the game has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Position {
    /// The letter of the piece on each cell that has one.
    #[serde(default)]
    pub cells: BTreeMap<String, String>,
    /// Fence games: the standing units of wall, sorted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walls: Option<Vec<String>>,
    /// Fence games: the blasted units and archways, sorted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holes: Option<Vec<String>>,
    /// Stone games: the pairs of diagonal neighbours that are linked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub links: Option<Vec<[String; 2]>>,
    /// The points of the two sides, in the order in which a result is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[i64; 2]>,
    /// The way each piece points, where pieces have a direction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<BTreeMap<String, String>>,
    /// The cell whose file and rank are frozen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frozen: Option<String>,
    /// The volcano, once it is placed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volcano: Option<Volcano>,
    /// Games with drops: how many pieces of each letter are in hand, with no zeros.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hand: Option<BTreeMap<String, u32>>,
    /// Whatever else one game has, by name, such as the `checks` given in Three-check.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub extra: BTreeMap<String, serde_json::Value>,
    /// For a diagram of only a part of the board, the cells that it shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<Vec<String>>,
}

impl Position {
    /// A position of pieces alone.
    pub(crate) fn of(pieces: impl IntoIterator<Item = (String, char)>) -> Self {
        let entry = |(cell, letter): (String, char)| {
            (cell, String::from(&*letter.encode_utf8(&mut [0; 4])))
        };
        Self { cells: pieces.into_iter().map(entry).collect(), ..Self::default() }
    }

    /// The letters and counts in White's hand, and those in Black's.
    pub(crate) fn hands(&self) -> [Vec<(&str, u32)>; 2] {
        let held = self.hand.iter().flatten().map(|(letter, count)| (&**letter, *count));
        held.partition::<Vec<_>, _>(|(letter, _)| !letter.starts_with(char::is_lowercase)).into()
    }

    pub(crate) fn letter_on(&self, cell: &str) -> Option<char> {
        self.cells.get(cell)?.chars().next()
    }
}

/// The volcano of Volcano Chess.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Volcano {
    /// Its cell.
    pub at: String,
    /// `asleep`, `awake` or `erupted`.
    pub state: String,
}

/// What the author drew. It is unchecked data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagram {
    /// Its first and last line in the source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<[usize; 2]>,
    /// The turn after which it stands; the last one if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after_turn: Option<usize>,
    /// What it shows, in the letters of a position.
    #[serde(flatten)]
    pub position: Position,
    /// The drawing as it was published.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub text: Vec<String>,
    /// Set when the drawing could not be read as this game's board, so that only `text` counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unread: bool,
    /// Where the page has each line of `text`.
    #[serde(skip)]
    pub(crate) spans: Vec<Span>,
}
