//! Records as text, PGN, SGF, JSON, UCI, FEN and CSV; verdicts for the terminal, CSV, SARIF, SVG
//! and HTML.

pub(crate) mod advice;
pub(crate) mod alert;
pub(crate) mod board;
pub(crate) mod catalogue;
pub(crate) mod clean_json;
pub(crate) mod comparison;
pub(crate) mod engine;
pub(crate) mod json;
pub(crate) mod listing;
mod missing;
pub(crate) mod notation;
pub(crate) mod pgn;
pub(crate) mod plain;
pub(crate) mod sgf;
pub(crate) mod summary;
pub(crate) mod text;
pub(crate) mod text_page;

#[cfg(feature = "cli")]
pub(crate) mod csv;
#[cfg(feature = "cli")]
pub(crate) mod diagnostic;
#[cfg(feature = "cli")]
pub(crate) mod disk;
#[cfg(feature = "cli")]
pub(crate) mod folding;
#[cfg(feature = "cli")]
pub(crate) mod repair;
#[cfg(feature = "cli")]
pub(crate) mod sarif;
#[cfg(feature = "cli")]
pub(crate) mod site;
#[cfg(feature = "draw")]
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod table;
#[cfg(feature = "draw")]
pub(crate) mod view;

use crate::games::Game;
use crate::record::Record;
use crate::referee::Replay;

/// A way to write a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line of the common format, with the actions of each legal turn in full.
    Json,
    /// The game's own notation, with its title and diagrams.
    Text,
    /// Export-format PGN.
    Pgn,
    /// One tree of SGF. A game that SGF does not have gives no text.
    Sgf,
}

/// A record, normalized by its replay.
pub(crate) fn record(
    record: &Record,
    game: Option<&Game>,
    replay: &Replay,
    format: Format,
) -> Vec<u8> {
    let record = replay.normalized(record);
    match format {
        Format::Json => json::record(&record),
        Format::Text => text::record(&record, game, replay).into_bytes(),
        Format::Pgn => pgn::record(&record, game, replay),
        Format::Sgf => sgf::record(&record, game, replay).into_bytes(),
    }
}
