//! The main line and its variations, with their numbers and notes.

use super::export::{Export, aside};
use crate::games::core::{Layout, State};
use crate::read::pgn::Ply;
use crate::record::{Notes, Record, Variation};
use crate::referee::Replay;
use crate::write::notation::replay_variation;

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
    write_columns(record, layout, played, replay, export);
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
        write_columns(record, layout, rest, None, export);
        epilogue(export);
    })
}

fn write_columns(
    record: &Record,
    layout: &Layout,
    columns: &[Column],
    replay: Option<&Replay>,
    export: &mut Export,
) {
    let mut next_turn = None;
    // Where turns of several words share a row, only a wide gap may separate them.
    let is_wordy = |column: &Column| column.text.contains(' ') && !column.text.contains('{');
    let needs_gaps = (layout.needs_gaps || columns.iter().any(is_wordy))
        && columns.iter().any(|column| column.index > 0);
    for column in columns {
        if needs_gaps && column.opens_row {
            export.new_line();
        }
        export.words(column.text, |export| {
            let is_cramped = layout.needs_gaps && !export.has_room_after_gap(column.text.len());
            if column.opens_row || ((export.interrupted || is_cramped) && column.index > 0) {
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

/// What is still to be written. It waits on a stack, since variations nest too deep to recurse.
enum Task<'a> {
    /// The notes on a turn at this ply. Without the state before it, variations are not replayed.
    Notes(&'a Notes, Option<State>, Ply),
    Variation(&'a Variation, Option<State>, Ply),
    Move(String, Ply),
    Comment(String),
    Close,
}

fn notes(notes: &Notes, before: Option<&State>, ply: Ply, export: &mut Export) {
    let before = before.filter(|_| !notes.variations.is_empty()).cloned();
    perform(vec![Task::Notes(notes, before, ply)], export);
}

fn perform(mut tasks: Vec<Task>, export: &mut Export) {
    tasks.reverse();
    while let Some(task) = tasks.pop() {
        match task {
            Task::Notes(notes, before, ply) => {
                notes.marks.iter().for_each(|mark| export.mark(mark));
                notes.comments.iter().for_each(|comment| export.comment(comment));
                for line in notes.variations.iter().rev() {
                    tasks.extend(line.closing_comments.iter().rev().cloned().map(Task::Comment));
                    tasks.push(Task::Variation(line, before.clone(), ply));
                }
            }
            Task::Variation(line, before, ply) => {
                tasks.extend(open(line, before, ply, export).into_iter().rev())
            }
            Task::Move(text, ply) => export.words(&text, |export| export.number_for(ply)),
            Task::Comment(text) => export.comment(&text),
            Task::Close => export.close(),
        }
    }
}

/// Begins a variation, and returns the rest of it. What is illegal becomes a comment.
fn open<'a>(
    line: &'a Variation,
    before: Option<State>,
    first_ply: Ply,
    export: &mut Export,
) -> Vec<Task<'a>> {
    let comment = |head: &str, tasks| {
        Task::Comment(format!("{head}: {}", aside(|export| perform(tasks, export))))
    };
    let played = before.map(|before| replay_variation(&line.turns, &before));
    let legal = played.as_ref().map_or(line.turns.len(), Vec::len);
    let mut rest: Vec<Task> = line.comments.iter().cloned().map(Task::Comment).collect();
    if line.turns.is_empty() {
        return rest;
    }
    if legal == 0 {
        return vec![comment("illegal variation", vec![Task::Variation(line, None, first_ply)])];
    }
    let (mut played, mut illegal) = (played.into_iter().flatten(), Vec::new());
    for (index, turn) in line.turns.iter().enumerate() {
        let ((before, actions), ply) = (played.next().unzip(), first_ply + index as Ply);
        let text = before.as_ref().zip(actions).map(|(before, actions)| before.write(&actions));
        let text = text.filter(|it| !it.is_empty()).unwrap_or_else(|| turn.written().to_owned());
        let tasks = if index < legal { &mut rest } else { &mut illegal };
        tasks.extend([Task::Move(text, ply), Task::Notes(&turn.notes, before, ply)]);
    }
    rest.extend((!illegal.is_empty()).then(|| comment("illegal from here", illegal)));
    rest.push(Task::Close);
    export.open();
    rest
}
