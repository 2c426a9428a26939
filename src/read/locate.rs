//! Gives everything that has a span its line and column in the user's file.

use crate::input::Page;
use crate::record::{Record, Span, Turn};

/// `original` turns an offset of the text that was read into one of the page, for a record that
/// was read from a corrected copy.
pub(super) fn locate(record: &mut Record, page: &Page, original: &dyn Fn(usize) -> usize) {
    let place = |span: &mut Span| {
        *span = original(span.start)..original(span.end);
        page.place(span.start)
    };
    let mut turns: Vec<&mut Turn> = record.turns.iter_mut().chain(&mut record.epilogue).collect();
    while let Some(turn) = turns.pop() {
        for fragment in &mut turn.fragments {
            fragment.place = place(&mut fragment.span);
        }
        if let Some(first) = turn.fragments.first() {
            (turn.line, turn.column) = (Some(first.place.line), Some(first.place.column));
        }
        turns.extend(turn.notes.variations.iter_mut().flat_map(|line| &mut line.turns));
    }
    for claim in &mut record.claims {
        if let Some(at) = claim.span.as_mut().map(place) {
            (claim.line, claim.column) = (Some(at.line), Some(at.column));
        }
    }
    let mut starts: Vec<(usize, usize)> = Vec::new();
    if !record.warnings.is_empty() {
        starts.extend(
            record
                .turns
                .iter()
                .zip(1..)
                .filter_map(|(turn, number)| Some((turn.fragments.first()?.span.start, number))),
        );
        starts.sort_unstable();
    }
    for fault in record.warnings.iter_mut().chain(&mut record.broken) {
        let Some(span) = &mut fault.span else { continue };
        let at = place(span);
        (fault.line, fault.column) = (at.line, at.column);
        if let (0, false, Ok(index)) = (
            fault.turn,
            fault.text.is_empty(),
            starts.binary_search_by_key(&span.start, |(start, _)| *start),
        ) {
            fault.turn = starts[index].1;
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
