//! Move numbers that skip or repeat: a slip in numbering, or turns left out.

use std::collections::HashMap;

use crate::games::Game;
use crate::games::core::{Numbering, Row, Sheet};
use crate::record::rule;
use crate::record::{Fault, Gap, Record, Status, Turn};
use crate::referee::{self, Replay};

/// A place where numbers are skipped and never made up for. It is a warning until the replay shows
/// that turns are left out.
pub(super) struct Skip {
    gap: Gap,
    /// Whether the layout itself shows that something is left out.
    is_plain: bool,
    /// Whether a later fault would show it.
    is_suspect: bool,
    /// The index of its warning in the record.
    warning: usize,
}

/// Adds the gaps and the warnings that the row numbers call for.
pub(super) fn check(sheet: &Sheet, game: &Game, record: &mut Record) -> Vec<Skip> {
    let numbering = game.engine().numbering();
    let rows: Vec<(usize, &Row)> =
        sheet.rows.iter().enumerate().filter(|(_, row)| !row.words.is_empty()).collect();
    let numbers: Vec<Option<usize>> =
        rows.iter().map(|(_, row)| row.number.map(|number| number as usize)).collect();
    let per_row = (record.turns.len() as f64 / rows.len().max(1) as f64).round().max(1.0) as usize;
    if let Some(Some(first @ 2..)) = numbers.first()
        && record.tags.get("FEN").is_none()
        && !game.engine().starts_from_diagram()
        && !(numbering == Numbering::Own && *first == game.first_turn_length())
        && numbers.get(1).is_none_or(|second| *second >= Some(*first))
    {
        record.gaps.push(Gap { after_turn: 0, missing: (first - 1) * per_row, line: None });
    }
    if numbering == Numbering::Own {
        return Vec::new();
    }
    let index_of = turn_starts(&record.turns);
    let mut skips = Vec::new();
    for (at, pair) in rows.windows(2).enumerate() {
        let [(before_index, before), (index, row)] = [pair[0], pair[1]];
        let (Some(last), Some(next)) = (numbers[at], numbers[at + 1]) else { continue };
        if next == last + 1 || next == last && (row.resumes || row.words[0].is_placeholder()) {
            continue;
        }
        let word = &row.words[0];
        record.warnings.push(Fault::at(
            word.span.clone(),
            &word.text,
            rule::MOVE_NUMBER,
            format!("move number {next} follows {last}"),
        ));
        // After a mistyped number the next ones come back to where they should be.
        let recovers =
            numbers[at + 2..].iter().take(2).any(|later| later.is_some_and(|later| later <= next));
        let is_recovery =
            at > 0 && numbers[at - 1].is_some_and(|earlier| last <= earlier && next <= earlier + 2);
        if next <= last || recovers || is_recovery {
            continue;
        }
        let after_turn = row
            .words
            .iter()
            .find_map(|word| index_of.get(&word.span.start).copied())
            .unwrap_or(record.turns.len());
        let opens_column = word.line < before.words[0].line;
        let is_dotted = sheet.rows[before_index + 1..index].iter().any(|between| between.resumes);
        let (skipped, is_strict) = (next - last - 1, numbering == Numbering::Strict);
        skips.push(Skip {
            gap: Gap { after_turn, missing: skipped * per_row, line: None },
            is_plain: opens_column || is_dotted || is_strict && skipped > 1,
            is_suspect: is_strict || skipped > 1,
            warning: record.warnings.len() - 1,
        });
    }
    skips
}

/// The index of the turn that begins at each offset.
pub(super) fn turn_starts(turns: &[Turn]) -> HashMap<usize, usize> {
    turns.iter().zip(0..).filter_map(|(turn, index)| Some((turn.start()?, index))).collect()
}

/// Replays a record. One skipped number is a slip in numbering, and several are too if the play
/// goes on from them. Any other skip becomes a gap, and the record is replayed with that.
pub(super) fn replay(game: Option<&Game>, record: &mut Record, mut skips: Vec<Skip>) -> Replay {
    let replay = referee::replay(game, record);
    let fault = (replay.verdict.status == Status::Illegal).then(|| replay.legal_turns());
    skips.retain(|skip| skip.is_plain || skip.is_suspect && fault >= Some(skip.gap.after_turn));
    for (removed, skip) in skips.iter().enumerate() {
        record.warnings.remove(skip.warning - removed);
        let line = record.turns.get(skip.gap.after_turn).and_then(|turn| turn.line);
        record.gaps.push(Gap { line, ..skip.gap });
    }
    if skips.is_empty() { replay } else { referee::replay(game, record) }
}
