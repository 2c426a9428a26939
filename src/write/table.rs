//! Records for a spreadsheet, one row each: the tags and the moves of their PGN, in cells.

use super::pgn::Parts;
use super::{csv, plain};
use crate::read::fields::own_table::{TAG_COLUMNS, heads};
use crate::read::fields::tag_line;
use crate::read::pgn::{CHESS, CHESS960};
use crate::record::{SGF_NAMES, Verdict};

pub(crate) fn header() -> Vec<u8> {
    csv::row_of(heads())
}

/// `pgn` has no notes.
pub(crate) fn row(verdict: &Verdict, pgn: Parts) -> Vec<u8> {
    let Parts { mut tags, moves, marker } = pgn;
    let (source, game) = (&verdict.source, verdict.game.as_deref());
    let mut cells = vec![
        source.path.clone(),
        source.lines[0].to_string(),
        csv::shown(source.record),
        csv::shown(game),
        verdict.status.to_string(),
        csv::shown(verdict.winner),
        csv::shown(verdict.turn_count),
    ];
    tags.retain(|(name, _)| name != "Variant" || game.is_none());
    let of_sgf = tags.iter().find(|(name, _)| name == "RE").map(|(_, result)| result.clone());
    let mut take =
        |wanted: &str| Some(tags.remove(tags.iter().position(|(name, _)| name == wanted)?).1);
    for (_, tag) in TAG_COLUMNS {
        let other = SGF_NAMES.iter().find(|(name, _)| *name == tag);
        cells.push(match tag {
            "Result" => take(tag).or(of_sgf.clone()).unwrap_or_else(|| marker.clone()),
            _ => take(tag).or_else(|| take(other?.1)).unwrap_or_default(),
        });
    }
    let others = tags.iter().map(|(name, value)| tag_line(name, value).trim_end().to_owned());
    cells.push(others.collect::<Vec<_>>().join(" "));

    let moves = match game {
        Some(CHESS | CHESS960) => unnumbered(&moves),
        // Where wide gaps separate the turns, the ends of lines do too.
        _ if moves.contains("   ") => moves,
        _ => moves.replace('\n', " "),
    };
    csv::row_of(cells.iter().map(|cell| plain::line(cell)).chain([plain::lines(&moves).into()]))
}

/// Moves on one line without their numbers. A comment on a fault keeps its own.
fn unnumbered(moves: &str) -> String {
    let mut is_in_comment = false;
    let is_kept = |word: &&str| {
        is_in_comment |= word.starts_with('{');
        is_in_comment || !word.ends_with('.')
    };
    moves.split_ascii_whitespace().filter(is_kept).collect::<Vec<_>>().join(" ")
}
