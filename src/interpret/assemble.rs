//! Makes a draft into a record of one game.

use std::borrow::Cow;

use super::numbering::{self, Skip};
use crate::games::Game;
use crate::games::core::{DiagramText, Row, Syntax, Word, column_heads};
use crate::read::{Draft, pgn};
use crate::record::{Diagram, Fault, Notes, Record, Turn, WrittenRow, rule};

/// The record of a draft, without its diagrams, lines and columns, and where it skips move numbers.
/// With no game it keeps its rows.
pub(super) fn assemble(draft: &Draft, game: Option<&Game>) -> (Record, Vec<Skip>) {
    let mut record = Record { players: column_heads(&draft.sheet.heads), ..draft.record.clone() };
    let Some(game) = game else {
        if record.rows.is_empty() {
            record.rows = draft.sheet.rows.iter().flat_map(written_rows).collect();
        } else {
            // The rows hold the comments already.
            record.comments.clear();
        }
        return (record, Vec::new());
    };
    (record.game, record.rules, record.rows) =
        (Some(game.id().to_owned()), game.carried_rules(), Vec::new());
    let mut sheet = Cow::Borrowed(&draft.sheet);
    if sheet.rows.iter().any(|row| row.words.is_empty()) {
        sheet.to_mut().rows.retain(|row| !row.words.is_empty());
    }
    if sheet.syntax == Syntax::Pgn && ![pgn::CHESS, pgn::CHESS960].contains(&game.id()) {
        // With no tag to name the game, the reader has checked the numbers as chess has them.
        record.warnings.retain(|warning| !warning.is(rule::MOVE_NUMBER));
    }
    game.engine().split_turns(&sheet, &mut record);
    note_rows(&sheet.rows, &mut record.turns);
    if record.turns.is_empty() && record.epilogue.is_none() && record.broken.is_none() {
        record.broken = sheet.words().find(|word| !word.is_placeholder()).map(|word| {
            let message = format!("`{}` is no move of this game, and none follows", word.text);
            Fault::at(word.span.clone(), &word.text, rule::SYNTAX, message)
        });
    }
    let skips =
        (sheet.syntax == Syntax::Page).then(|| numbering::check(&draft.sheet, game, &mut record));
    (record, skips.unwrap_or_default())
}

/// Notes the number of each turn that is the first or second to begin in a numbered row.
fn note_rows(rows: &[Row], turns: &mut [Turn]) {
    /// No turn has more words, so a search for the next one's start may stop there.
    const REACH: usize = 1_000;
    let mut all = Vec::with_capacity(turns.len());
    for row in rows {
        row.words.iter().for_each(|word| all.push((row, word)));
    }
    let mut words = &all[..];
    let mut last: Option<(&Row, usize)> = None;
    for turn in turns {
        let Some(start) = turn.start() else { continue };
        let holds = |(_, word): &(&Row, &Word)| word.span.contains(&start);
        let Some(skipped) = words[..words.len().min(REACH)].iter().position(holds) else {
            continue;
        };
        words = &words[skipped..];
        let (row, _) = words[0];
        let earlier = last.filter(|(above, _)| std::ptr::eq(*above, row));
        let column = earlier.map_or(usize::from(row.resumes), |(_, column)| column + 1);
        turn.row = row.number.filter(|_| column < 2).map(|number| (number, column == 1));
        last = Some((row, column));
    }
}

/// The row, broken after each word that has notes, so that they stay with their move.
fn written_rows(row: &Row) -> impl Iterator<Item = WrittenRow> {
    let mut number = row.number;
    row.words.split_inclusive(|word| word.notes != Notes::default()).map(move |words| {
        let Word { text, notes, .. } = Word::join(words);
        WrittenRow { number: number.take(), text, notes, ..WrittenRow::default() }
    })
}

/// How many of a record's turns begin before an offset of the page.
pub(super) fn turns_before(record: &Record, offset: usize) -> usize {
    record.turns.iter().filter_map(Turn::start).filter(|start| *start < offset).count()
}

/// A drawing read as a diagram of the record's game, with its warnings.
pub(super) fn read_diagram(
    DiagramText { lines, spans }: &DiagramText,
    game: Option<&Game>,
    record: &Record,
) -> (Diagram, Vec<Fault>) {
    let unread =
        Diagram { text: lines.clone(), spans: spans.clone(), unread: true, ..Diagram::default() };
    let warning =
        |rule, message| Fault::at(spans.first().cloned().unwrap_or_default(), "", rule, message);
    let read = |game: &Game| {
        Some(game.engine().read_diagram(&game.start(record).ok()?.board(), lines, record))
    };
    match game.and_then(read) {
        Some(Ok((position, oddities))) => (
            Diagram {
                position,
                after_turn: game.and_then(|game| game.engine().turn_shown(lines)),
                unread: false,
                ..unread
            },
            oddities.into_iter().map(|it| warning(it.rule, it.message)).collect(),
        ),
        Some(Err(why)) => (
            unread,
            vec![warning(rule::RAGGED_DIAGRAM, format!("the diagram is not compared: {why}"))],
        ),
        None => (unread, Vec::new()),
    }
}
