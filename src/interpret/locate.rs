//! Gives everything that has a span its line and column in the user's file.

use super::numbering::turn_starts;
use crate::input::Page;
use crate::record::{Fault, Record, Span, Turn};

/// The first and last line of a span.
pub(super) fn lines_of(page: &Page, span: &Span) -> [usize; 2] {
    let last = span.start + page.text[span.clone()].trim_end().len().saturating_sub(1);
    [span.start, page.text.floor_char_boundary(last)].map(|offset| page.place(offset).line)
}

pub(super) fn located(fault: Fault, page: &Page) -> Fault {
    let place = page.place(fault.span.as_ref().map_or(0, |span| span.start));
    Fault { line: place.line, column: place.column, ..fault }
}

/// `original` turns an offset of the text that was read into one of the page, for a record that
/// was read from a corrected copy.
pub(super) fn locate(record: &mut Record, page: &Page, original: &impl Fn(usize) -> usize) {
    let mut places = page.places();
    let mut place = |span: &mut Span| {
        *span = original(span.start)..original(span.end);
        places(span.start)
    };
    // A stack, not recursion: variations nest as deep as the input likes.
    let mut lines: Vec<&mut [Turn]> = vec![record.epilogue.as_mut_slice(), &mut record.turns];
    while let Some(line) = lines.pop() {
        for turn in line {
            for fragment in turn.fragments.iter_mut() {
                fragment.place = place(&mut fragment.span);
            }
            if let Some(first) = turn.fragments.first() {
                (turn.line, turn.column) = (Some(first.place.line), Some(first.place.column));
            }
            for variation in &mut turn.notes.variations {
                lines.push(&mut variation.turns);
            }
        }
    }
    for claim in &mut record.claims {
        if let Some(at) = claim.span.as_mut().map(&mut place) {
            (claim.line, claim.column) = (Some(at.line), Some(at.column));
        }
    }
    let mut starts = None;
    for fault in record.warnings.iter_mut().chain(&mut record.broken) {
        let Some(span) = &mut fault.span else { continue };
        let at = place(span);
        (fault.line, fault.column) = (at.line, at.column);
        if fault.turn == 0 && !fault.text.is_empty() {
            let starts = starts.get_or_insert_with(|| turn_starts(&record.turns));
            fault.turn = starts.get(&span.start).map_or(0, |index| index + 1);
            fault.number = starts.get(&span.start).and_then(|index| record.turns[*index].number());
        }
    }
    for gap in &mut record.gaps {
        gap.line = record.turns.get(gap.after_turn).and_then(|turn| turn.line);
    }
    for diagram in record.diagrams.iter_mut().filter(|diagram| diagram.lines.is_none()) {
        let line = |span: Option<&Span>| span.map(|span| page.place(span.start).line);
        diagram.lines = line(diagram.spans.first()).zip(line(diagram.spans.last())).map(Into::into);
    }
}
