//! Makes a draft into a record of one game.

use std::borrow::Cow;

use super::draft::Draft;
use super::{Syntax, numbering};
use crate::games::Game;
use crate::games::core::{DiagramText, Row, Word, column_heads};
use crate::record::rule;
use crate::record::{Diagram, Fault, Notes, Record, Span, WrittenRow};

#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub syntax: Syntax,
    /// The diagram that a puzzle starts from.
    pub start: Option<&'a DiagramText>,
}

/// The record of a draft, without its diagrams, lines and columns. With no game it keeps its rows.
pub(super) fn assemble(draft: &Draft, game: Option<&Game>, setting: Setting) -> Record {
    let mut record = Record { players: column_heads(&draft.sheet.heads), ..draft.record.clone() };
    let Some(game) = game else {
        if record.rows.is_empty() {
            record.rows = draft.sheet.rows.iter().flat_map(written_rows).collect();
        } else {
            // The rows hold the comments already.
            record.comments.clear();
        }
        return record;
    };
    (record.game, record.rules, record.rows) =
        (Some(game.id().to_owned()), game.carried_rules(), Vec::new());
    if game.engine().starts_from_diagram() {
        record.setup = setting.start.map(|figure| figure.lines.join("\n")).or(record.setup);
    }
    let mut sheet = Cow::Borrowed(&draft.sheet);
    if sheet.rows.iter().any(|row| row.words.is_empty()) {
        sheet.to_mut().rows.retain(|row| !row.words.is_empty());
    }
    if setting.syntax == Syntax::Pgn && !["chess", "chess960"].contains(&game.id()) {
        // With no tag to name the game, the reader has checked the numbers as chess has them.
        record.warnings.retain(|warning| !warning.is(rule::MOVE_NUMBER));
    }
    game.engine().split_turns(&sheet, &mut record);
    if setting.syntax == Syntax::Page {
        numbering::check(&draft.sheet, game, &mut record);
    }
    record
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
    let starts = record.turns.iter().filter_map(|turn| turn.fragments.first());
    starts.filter(|first| first.span.start < offset).count()
}

/// A figure read as a diagram of the record's game, with its warnings.
pub(super) fn diagram(
    figure: &DiagramText,
    game: Option<&Game>,
    record: &Record,
) -> (Diagram, Vec<Fault>) {
    let mut diagram = Diagram {
        text: figure.lines.clone(),
        spans: figure.spans.clone(),
        unread: true,
        ..Diagram::default()
    };
    let Some((game, start)) = game.and_then(|game| Some((game, game.start(record).ok()?))) else {
        return (diagram, Vec::new());
    };
    let first: Span = figure.spans.first().cloned().unwrap_or_default();
    let warnings = match game.engine().read_diagram(&start.board(), &figure.lines, record) {
        Ok((position, remarks)) => {
            (diagram.position, diagram.unread) = (position, false);
            remarks
                .into_iter()
                .map(|remark| Fault::at(first.clone(), "", remark.rule, remark.message))
                .collect()
        }
        Err(why) => vec![Fault::at(
            first,
            "",
            rule::RAGGED_DIAGRAM,
            format!("the diagram is not compared: {why}"),
        )],
    };
    (diagram, warnings)
}
