//! A record as a reader finds it, before its game is known.

use crate::games::core::Sheet;
use crate::record::{Record, Span};

/// What the page reader and the PGN reader both yield.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// All but the game, the source, the turns and the diagrams. Faults and claims have a span,
    /// but no line or column yet.
    pub record: Record,
    pub sheet: Sheet,
    /// The record's extent in the page's text.
    pub span: Span,
    /// The id or title of the game that the tags name.
    pub named: Option<String>,
    /// The limit that the record passes. If so, it is not read.
    pub refusal: Option<String>,
    /// Set if it is a table of a chess book.
    pub book: Option<BookTable>,
    pub starts: Starts,
    /// What the lines above its rows say of it, as tags.
    pub caption: Vec<(&'static str, String)>,
    pub prose: Vec<Paragraph>,
}

/// Prose between a record's rows.
#[derive(Clone, Debug)]
pub(crate) struct Paragraph {
    pub span: Span,
    /// How many of the record's written rows come before it.
    pub rows_above: usize,
    /// Whether a side line follows it, which is a comment already.
    pub leads_to_note: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct BookTable {
    pub opening: Opening,
    /// For each row that could as well continue a side line, how many turns come before it.
    pub forks: Vec<usize>,
}

/// Whether the text above a book's table says that it begins at the usual start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Opening {
    /// A heading calls it a game.
    Announced,
    Unsaid,
    /// There is a diagram, a picture or talk of a position.
    InDoubt,
}

/// The positions that a page refers to, any of which may be where a game of chess starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Starts {
    /// The ranks from the top, with a letter or a dot for each cell, and `/` between them.
    pub boards: Vec<String>,
    pub kind: StartKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum StartKind {
    /// The last diagram above, though other moves stand between.
    #[default]
    Earlier,
    /// A diagram that the text names by its number.
    Referred,
    /// The usual start less a man.
    Odds,
}
