//! What the referee says of a record.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Position, Rule, Seat, Source, Span, Tags};

worded! {
    /// How a record's game was chosen.
    GameSource {
        /// The user named it.
        Flag = "flag",
        /// The errata name it.
        Errata = "errata",
        /// A tag or field of the record names it.
        Tag = "tag",
        /// The title above the record names it.
        Title = "title",
        /// From the notation, the numbering, the diagram and a trial replay.
        Inferred = "inferred",
    }
}

worded! {
    /// How a record fared.
    Status {
        /// Every turn keeps the rules.
        Legal = "legal",
        /// A turn breaks a rule.
        Illegal = "illegal",
        /// A turn, or the set-up, cannot be read.
        Unreadable = "unreadable",
        /// Legal up to turns that the author left out.
        Incomplete = "incomplete",
        /// The game is unknown.
        Unsupported = "unsupported",
    }
}

impl Status {
    /// Whether the record has a fault.
    pub(crate) fn is_faulty(self) -> bool {
        matches!(self, Self::Illegal | Self::Unreadable)
    }
}

worded! {
    /// Who won.
    Winner {
        /// The player who took turn 1.
        First = "first",
        /// The other player.
        Second = "second",
        /// Neither.
        Draw = "draw",
    }
}

impl From<Seat> for Winner {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::First => Self::First,
            Seat::Second => Self::Second,
        }
    }
}

worded! {
    /// What ended the game.
    Ending {
        /// A king is mated.
        Checkmate = "checkmate",
        /// A chess player has no move and is not in check.
        Stalemate = "stalemate",
        /// Another of the game's own ends.
        Rule = "rule",
        /// A player gave up.
        Resignation = "resignation",
        /// The players agreed to a draw.
        Agreement = "agreement",
        /// A result is written, with no cause.
        Claimed = "claimed",
        /// Nothing did, or a fault or gap comes first.
        Unfinished = "unfinished",
    }
}

worded! {
    /// What the errata say of a record.
    ErrataState {
        /// Its fault is known, and has no correction.
        Known = "known",
        /// It was judged with an accepted correction.
        Corrected = "corrected",
    }
}

worded! {
    /// Whether the moves lead to a diagram.
    DiagramStatus {
        /// They do.
        Match = "match",
        /// They lead to another position.
        Mismatch = "mismatch",
        /// A fault or gap comes first.
        Unreached = "unreached",
    }
}

worded! {
    /// What a difference concerns.
    DifferenceKind {
        /// The piece on a cell.
        Cell = "cell",
        /// A unit that is a wall, a hole or open.
        Wall = "wall",
    }
}

/// A broken rule or a warning, and where it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fault {
    /// The turn, from 1. A warning about no turn in particular has 0.
    pub turn: usize,
    /// The turn as its author numbered it, such as `4...`, if the text has a number for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// The line in the user's raw file, from 1.
    pub line: usize,
    /// The column there, from 1, in characters.
    pub column: usize,
    /// The words at fault.
    pub text: String,
    /// A stable id of the rule.
    pub rule: String,
    /// What is wrong, for people.
    pub message: String,
    /// The cells in question.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    #[serde(skip)]
    pub(crate) span: Option<Span>,
}

/// Whether a turn's text is short enough to stand behind its number in a sentence.
pub(crate) fn is_citable(text: &str) -> bool {
    (1..=24).contains(&text.len())
}

impl Fault {
    /// The turn as its author numbered it and as we count it: `4... Nd4 (turn 8)`, or `turn 8`.
    pub(crate) fn cited(&self) -> String {
        let Self { turn, text, .. } = self;
        match &self.number {
            Some(number) if is_citable(text) => {
                format!("{number} {text} (turn {turn})")
            }
            Some(number) => format!("{number} (turn {turn})"),
            None => format!("turn {turn}"),
        }
    }

    /// Words about the fault, behind its turn if it has one.
    pub(crate) fn at_turn(&self, words: &str) -> String {
        if self.turn == 0 { words.to_owned() } else { format!("{}: {words}", self.cited()) }
    }

    /// A fault at a span of the page; the reader works out its line and column.
    pub(crate) fn at(span: Span, text: &str, rule: Rule, message: impl Into<String>) -> Self {
        Self {
            text: text.to_owned(),
            rule: rule.id().to_owned(),
            message: message.into(),
            span: Some(span),
            ..Self::default()
        }
    }

    /// Whether it is about how a record is written, and not about its play.
    pub(crate) fn is_of_syntax(&self) -> bool {
        use super::rule::{BAD_SETUP, SYNTAX, UNCLOSED_COMMENT, UNCLOSED_VARIATION};
        [SYNTAX, BAD_SETUP, UNCLOSED_COMMENT, UNCLOSED_VARIATION].iter().any(|rule| self.is(*rule))
    }

    pub(crate) fn is(&self, rule: Rule) -> bool {
        self.rule == rule.id()
    }
}

/// One place where a position and a diagram differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// Whether `at` is a cell or a unit of wall.
    pub kind: DifferenceKind,
    /// The cell or unit.
    pub at: String,
    /// What the moves put there: a letter, `wall`, `hole`, or null for nothing.
    pub reached: Option<String>,
    /// What the diagram has there.
    pub published: Option<String>,
}

/// A diagram, compared with the position at its turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DiagramVerdict {
    /// Whether the two agree.
    pub status: DiagramStatus,
    /// The turn after which the layout puts the diagram.
    pub after_turn: usize,
    /// Another turn after which the position is the diagram's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matches_turn: Option<usize>,
    /// Its first and last line in the source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<[usize; 2]>,
    /// What the diagram shows.
    #[serde(flatten)]
    pub published: Position,
    /// Where it differs from the position reached.
    pub differences: Vec<Difference>,
}

/// The colour or role that each seat plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sides {
    /// The first player's; null while it is not settled.
    pub first: Option<String>,
    /// The second player's; null while it is not settled, and in a puzzle.
    pub second: Option<String>,
}

/// What an unsupported record's verdict would be in the game that it most likely is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Likely {
    /// The game's id, which `--game` takes.
    pub game: String,
    /// How the record would fare.
    pub status: Status,
    /// The first turn that would break a rule or could not be read.
    pub fault: Option<Fault>,
}

impl Likely {
    /// What the verdict would be, and the flag that asks for it.
    pub(crate) fn in_words(&self) -> String {
        let Self { game, status, fault } = self;
        match fault {
            Some(fault) => {
                format!("with --game {game}, {} is {status}: {}", fault.cited(), fault.message)
            }
            None => format!("with --game {game} it is {status}"),
        }
    }
}

/// The referee's finding on one record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// The version of this format: `scoresheet/1`.
    #[schemars(extend("const" = super::FORMAT))]
    pub format: String,
    /// Where the record stands.
    pub source: Source,
    /// The other places of this run that hold the same record.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<Source>,
    /// The game's id, or null if it is unknown.
    pub game: Option<String>,
    /// How the game was chosen.
    pub game_source: Option<GameSource>,
    /// Known games that an unknown one might be.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
    /// The verdict in the first of those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likely: Option<Likely>,
    /// The record's tags.
    pub tags: Tags,
    /// How the record fared.
    pub status: Status,
    /// Turns written; for an unreadable record those before the break; null if unsupported.
    pub turn_count: Option<usize>,
    /// The first turn that breaks a rule or cannot be read.
    pub fault: Option<Fault>,
    /// What is odd but changes no verdict.
    pub warnings: Vec<Fault>,
    /// The position after the last legal turn; null if there is no game or no set-up.
    pub position: Option<Position>,
    /// The diagrams, in written order.
    pub diagrams: Vec<DiagramVerdict>,
    /// What each seat plays.
    pub sides: Sides,
    /// By the rules' own end, else by a written resignation or result. Null after a fault.
    pub winner: Option<Winner>,
    /// What ended the game.
    pub ending: Ending,
    /// What the errata say of this record, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub errata: Option<ErrataState>,
}

impl Verdict {
    pub(crate) fn as_likely(&self) -> Option<Likely> {
        Some(Likely { game: self.game.clone()?, status: self.status, fault: self.fault.clone() })
    }

    /// Whether a diagram differs from the position at its turn.
    pub(crate) fn has_mismatch(&self) -> bool {
        self.diagrams.iter().any(|diagram| diagram.status == DiagramStatus::Mismatch)
    }

    /// `turn 4 is illegal: ...`, if there is a fault.
    pub(crate) fn fault_in_words(&self) -> Option<String> {
        self.fault
            .as_ref()
            .map(|fault| format!("{} is {}: {}", fault.cited(), self.status, fault.message))
    }

    /// Whether the record has a fault or misses a diagram.
    pub(crate) fn is_wrong(&self) -> bool {
        self.status.is_faulty() || self.has_mismatch()
    }
}
