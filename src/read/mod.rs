//! Text to records: page layout, PGN, JSON, and which game it is.

mod draft;
pub(crate) mod pgn;
