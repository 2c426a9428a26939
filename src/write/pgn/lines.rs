//! The main line and its variations, with their numbers and notes.

use super::export::{Export, aside};
use crate::games::core::{Layout, SearchBudget, State};
use crate::read::pgn::Ply;
use crate::record::{Notes, Record, Turn, Variation};
use crate::referee::{Replay, play_turn};

/// The steps that replaying one turn of a variation may take.
const STEPS_PER_TURN: u64 = 10_000;

/// One column of a row.
struct Column<'a> {
    number: u64,
    index: usize,
    opens_row: bool,
    text: &'a str,
    /// The index of the turn that ends here.
    ends: Option<usize>,
}

/// Writes the legal turns, and returns the text of the others. With no replay, as for an unknown
/// game, all is written as it stands.
pub(super) fn main_line(
    record: &Record,
    layout: &Layout,
    replay: Option<&Replay>,
    export: &mut Export,
) -> String {
    let mut columns = Vec::new();
    for row in &layout.rows {
        let filled = row
            .columns
            .iter()
            .enumerate()
            .filter(|(_, (text, ends))| !text.is_empty() || ends.is_some());
        columns.extend(filled.enumerate().map(|(nth, (index, (text, ends)))| Column {
            number: row.number as u64,
            index,
            opens_row: nth == 0,
            text,
            ends: *ends,
        }));
    }
    let legal =
        replay.map(|replay| replay.legal_turns()).filter(|legal| *legal < record.turns.len());
    let legal_columns = legal.map_or(columns.len(), |legal| {
        columns
            .iter()
            .rposition(|column| column.ends.is_some_and(|turn| turn < legal))
            .map_or(0, |last| last + 1)
    });
    let (played, rest) = columns.split_at(legal_columns);
    write_columns(record, played, replay, export);
    for row in &record.rows {
        row.number.into_iter().for_each(|number| export.number(number.into(), false));
        export.words(&row.text, |_| {});
        notes(&row.notes, None, 2 * Ply::from(row.number.unwrap_or(1)), export);
    }
    let epilogue = |export: &mut Export| {
        if let Some(turn) = &record.epilogue {
            export.words(turn.written(), |_| {});
            notes(&turn.notes, None, 2, export);
        }
    };
    if replay.is_none_or(|replay| replay.epilogue.is_some()) {
        epilogue(export);
        return String::new();
    }
    aside(|export| {
        write_columns(record, rest, None, export);
        epilogue(export);
    })
}

fn write_columns(
    record: &Record,
    columns: &[Column],
    replay: Option<&Replay>,
    export: &mut Export,
) {
    let mut next_turn = None;
    // Where turns of several words share a row, only a wide gap may tell them apart.
    let is_wordy = |column: &Column| column.text.contains(' ') && !column.text.contains('{');
    let needs_gaps = columns.iter().any(is_wordy) && columns.iter().any(|column| column.index > 0);
    for column in columns {
        if needs_gaps && column.opens_row {
            export.new_line();
        }
        export.words(column.text, |export| {
            if column.opens_row || (export.interrupted && column.index > 0) {
                export.number(column.number, column.index > 0);
            } else if needs_gaps {
                export.widen_before(column.text.len());
            }
        });
        let Some(last) = column.ends else { continue };
        for index in next_turn.replace(last + 1).unwrap_or(last)..=last {
            let before = replay.and_then(|replay| replay.before(index));
            notes(
                &record.turns[index].notes,
                before,
                2 * column.number + Ply::from(column.index > 0),
                export,
            );
        }
    }
}

/// The notes on a turn at this ply. Without the state before it, variations are not replayed.
fn notes(notes: &Notes, before: Option<&State>, ply: Ply, export: &mut Export) {
    notes.marks.iter().for_each(|mark| export.mark(mark));
    notes.comments.iter().for_each(|comment| export.comment(comment));
    for line in &notes.variations {
        variation(line, before, ply, export);
        line.closing_comments.iter().for_each(|comment| export.comment(comment));
    }
}

/// The recursion is as deep as the variations, which every reader limits.
fn variation(line: &Variation, before: Option<&State>, first_ply: Ply, export: &mut Export) {
    let played = before.map(|before| replayed(&line.turns, before));
    let legal = played.as_ref().map_or(line.turns.len(), Vec::len);
    if line.turns.is_empty() {
        return line.comments.iter().for_each(|comment| export.comment(comment));
    }
    if legal == 0 {
        let text = aside(|export| variation(line, None, first_ply, export));
        return export.comment(&format!("illegal variation: {text}"));
    }
    let write = |export: &mut Export, index: usize| {
        let (turn, ply) = (&line.turns[index], first_ply + index as Ply);
        let played = played.as_ref().and_then(|played| played.get(index));
        export.words(played.map_or(turn.written(), |(_, text)| text), |export| {
            export.number_for(ply)
        });
        notes(&turn.notes, played.map(|(before, _)| before), ply, export);
    };
    export.open();
    line.comments.iter().for_each(|comment| export.comment(comment));
    (0..legal).for_each(|index| write(export, index));
    if legal < line.turns.len() {
        let text = aside(|export| (legal..line.turns.len()).for_each(|index| write(export, index)));
        export.comment(&format!("illegal from here: {text}"));
    }
    export.close();
}

/// The state before each legal turn of a variation, and the turn in its family's spelling.
fn replayed(turns: &[Turn], start: &State) -> Vec<(State, String)> {
    let mut state = start.clone();
    let play = |turn: &Turn| {
        let mut effort = SearchBudget::explaining(STEPS_PER_TURN);
        effort.in_variation = true;
        let reading = play_turn(&state, turn, &mut effort).ok()?.into_iter().next()?;
        let text = Some(state.write(&reading.actions)).filter(|text| !text.is_empty());
        Some((
            std::mem::replace(&mut state, reading.state),
            text.unwrap_or_else(|| turn.written().to_owned()),
        ))
    };
    turns.iter().map_while(play).collect()
}
