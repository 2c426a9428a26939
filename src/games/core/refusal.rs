//! Why a turn is not played, and what is odd about one that is.

use std::ops::Range;

use crate::record::limits::grouped;
use crate::record::{ActionKind, Rule, rule};

/// A rule, and what there is to say about it. As a warning it changes no verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    pub rule: Rule,
    /// Names the pieces and cells, in lower case and with no full stop. A colon may separate the
    /// finding from its cause: `no bishop can reach f4: the one on c8 runs on the light squares`.
    pub message: String,
    /// The bytes of the turn's text that it concerns; none means all.
    pub part: Option<Range<usize>>,
    /// The cells or units of wall to mark on the board.
    pub cells: Vec<String>,
}

impl Diagnostic {
    pub fn new(rule: Rule, message: impl Into<String>) -> Self {
        Self { rule, message: message.into(), part: None, cells: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RefusalKind {
    /// The turn is well formed and breaks a rule.
    Illegal,
    /// The text is not in the game's notation.
    Unreadable,
    /// The turn is legal as far as it goes. That is a fault unless the record ends there.
    Short,
    /// The search for readings ran out of steps, so nothing is known.
    Exhausted,
}

/// A turn that is not played.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Refusal {
    pub kind: RefusalKind,
    pub diagnostic: Diagnostic,
}

impl Refusal {
    fn new(kind: RefusalKind, rule: Rule, message: impl Into<String>) -> Self {
        Self { kind, diagnostic: Diagnostic::new(rule, message) }
    }

    pub fn illegal(rule: Rule, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Illegal, rule, message)
    }

    /// Text that the grammar does not know.
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Unreadable, rule::SYNTAX, message)
    }

    /// A set-up that is missing or impossible.
    pub fn bad_setup(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Unreadable, rule::BAD_SETUP, message)
    }

    pub fn short(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Short, rule::TOO_FEW_MOVES, message)
    }

    /// A refusal that costs nothing, for when no explanation is asked for.
    pub fn unexplained() -> Self {
        Self::illegal(rule::UNREACHABLE, String::new())
    }

    pub fn exhausted() -> Self {
        let message = "the turn can be read in too many ways: the search ran out of steps";
        Self::new(RefusalKind::Exhausted, rule::SEARCH_BUDGET, message)
    }

    const GAME_OVER: &str = "the game is already over";

    /// The driver adds how it ended, if this is a record's fault.
    pub fn game_over() -> Self {
        Self::illegal(rule::GAME_OVER, Self::GAME_OVER)
    }

    /// Whether it is [`Refusal::game_over`], with nothing added yet.
    pub fn is_bare_game_over(&self) -> bool {
        self.diagnostic.message == Self::GAME_OVER
    }

    /// An action of a kind that the game does not have, or not now.
    pub fn wrong_action(kind: ActionKind) -> Self {
        let why = format!("this game allows no `{}` action here", kind.name());
        Self::illegal(rule::WRONG_ACTION, why)
    }

    /// A word that the grammar does not know. `expected` describes one that it does.
    pub fn not_a_move(word: &str, expected: &str) -> Self {
        let shown: String = word.chars().take(24).collect();
        let more = if shown.len() < word.len() { "..." } else { "" };
        Self::unreadable(format!("`{shown}{more}` is no move of this game: expected {expected}"))
    }

    /// A name that [`crate::board::Board::parse`] does not know.
    pub fn no_cell(board: &crate::board::Board, name: &str) -> Self {
        Self::illegal(rule::NO_SUCH_CELL, board.why_no_cell(name))
    }

    /// Points at a part of the turn's text, unless a closer look has done so already.
    pub fn at(mut self, part: Range<usize>) -> Self {
        self.diagnostic.part.get_or_insert(part);
        self
    }

    pub fn marking(mut self, cells: impl IntoIterator<Item = String>) -> Self {
        self.diagnostic.cells.extend(cells);
        self
    }
}

/// `1 move`, `26,281 records`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed<T: AsRef<str>>(items: &[T], joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
