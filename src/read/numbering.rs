//! Move numbers that skip or repeat: a slip in numbering, or turns left out.

use crate::games::Game;
use crate::games::core::{Numbering, Row, Sheet};
use crate::record::rule;
use crate::record::{Fault, Gap, Record, Status};
use crate::referee::replay;

/// A place where numbers are skipped and never made up for.
struct Skip {
    gap: Gap,
    /// How many numbers are missing.
    rows: usize,
    /// Whether the layout itself shows that something is left out.
    is_plain: bool,
    warning: Fault,
}

/// Adds the gaps and the warnings that the row numbers call for.
pub(super) fn check(sheet: &Sheet, game: &Game, record: &mut Record) {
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
        return;
    }
    let index_of = turn_indices(record);
    let mut skips = Vec::new();
    for (at, pair) in rows.windows(2).enumerate() {
        let [(before_index, before), (index, row)] = [pair[0], pair[1]];
        let (Some(last), Some(next)) = (numbers[at], numbers[at + 1]) else { continue };
        if next == last + 1 || next == last && (row.resumes || row.words[0].is_placeholder()) {
            continue;
        }
        let word = &row.words[0];
        let warning = Fault::at(
            word.span.clone(),
            &word.text,
            rule::MOVE_NUMBER,
            format!("move number {next} follows {last}"),
        );
        // After a mistyped number the next ones come back to where they should be.
        let recovers =
            numbers[at + 2..].iter().take(2).any(|later| later.is_some_and(|later| later <= next));
        let is_recovery =
            at > 0 && numbers[at - 1].is_some_and(|earlier| last <= earlier && next <= earlier + 2);
        if next <= last || recovers || is_recovery {
            record.warnings.push(warning);
            continue;
        }
        let after_turn = row
            .words
            .iter()
            .find_map(|word| index_of.get(&word.span.start).copied())
            .unwrap_or(record.turns.len());
        let opens_column = word.line < before.words[0].line;
        let is_dotted = sheet.rows[before_index + 1..index].iter().any(|between| between.resumes);
        let (rows, is_plain) = (
            next - last - 1,
            opens_column || is_dotted || numbering == Numbering::Strict && next > last + 2,
        );
        skips.push(Skip {
            gap: Gap { after_turn, missing: rows * per_row, line: None },
            rows,
            is_plain,
            warning,
        });
    }
    settle(skips, game, record);
}

/// The index of the turn that begins at each offset.
fn turn_indices(record: &Record) -> std::collections::HashMap<usize, usize> {
    let starts = record
        .turns
        .iter()
        .zip(0..)
        .filter_map(|(turn, index)| Some((turn.fragments.first()?.span.start, index)));
    starts.collect()
}

/// One skipped number is a slip in numbering. Several are too, if the play goes on from them.
fn settle(skips: Vec<Skip>, game: &Game, record: &mut Record) {
    if skips.is_empty() {
        return;
    }
    let verdict = replay(Some(game), record).verdict;
    let fault = verdict.fault.filter(|_| verdict.status == Status::Illegal).map(|fault| fault.turn);
    for skip in skips {
        let fails_later = fault.is_some_and(|turn| turn > skip.gap.after_turn);
        let is_strict = game.engine().numbering() == Numbering::Strict;
        if skip.is_plain || fails_later && (skip.rows > 1 || is_strict) {
            record.gaps.push(skip.gap);
        } else {
            record.warnings.push(skip.warning);
        }
    }
}
