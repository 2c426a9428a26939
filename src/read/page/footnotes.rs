//! `[Footnote A: ...]` is a comment on the move marked `[A]`, even if it holds rows of moves.

use super::PageRecord;
use super::book::{as_comment, closing_bracket};
use crate::record::Span;

const OPENING: &str = "[Footnote ";
/// A footnote that is not closed within so many bytes ends with its paragraph.
const LONGEST: usize = 16 << 10;
/// A footnote's mark is looked for in so many records above it, and so many of their rows.
const REACH: usize = 4;
const ROWS_SEARCHED: usize = 1_000;

pub(super) struct Footnote {
    pub span: Span,
    label: Span,
}

/// The footnote with which the line at an offset begins.
pub(super) fn opening(text: &str, start: usize) -> Option<Footnote> {
    let rest = Some(text[start..].trim_start_matches(' ')).filter(|it| it.starts_with(OPENING))?;
    let (at, near) = (text.len() - rest.len(), &rest[..rest.floor_char_boundary(LONGEST)]);
    let colon = near.find(':').filter(|colon| colon - OPENING.len() <= 8)?;
    let closing = closing_bracket(near.split("\n[Footnote ").next()?);
    let end = closing.or(near.find("\n\n")).unwrap_or(near.len()).max(colon + 1);
    Some(Footnote { span: start..at + end, label: at + OPENING.len()..at + colon })
}

/// Puts each footnote in the place of the nearest mark above that points to it.
pub(super) fn attach(footnotes: &[Footnote], records: &mut [PageRecord], text: &str) {
    for Footnote { span, label } in footnotes {
        let (name, note) = (&text[label.clone()], as_comment(&text[label.end + 1..span.end]));
        let mark = format!("[{name}]");
        let above = records.partition_point(|record| record.draft.span.start < span.start);
        let rows = records[above.saturating_sub(REACH)..above].iter_mut().rev();
        let rows = rows.flat_map(|record| record.unpack().sheet.rows.iter_mut().rev());
        let words = rows.take(ROWS_SEARCHED).flat_map(|row| row.words.iter_mut().rev());
        let mut all = words.filter(|word| word.span.start < span.start).map(|word| &mut word.notes);
        let marked = all.find(|notes| {
            notes.marks.contains(&mark)
                || notes.comments.iter().any(|it| it == name || it.contains(&mark))
        });
        if let Some(notes) = marked {
            notes.marks.retain(|it| *it != mark);
            notes.comments.retain(|it| it != name);
            notes.comments.push(note);
        }
    }
}
