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
}
