//! A page made of parts of another, such as the cells of a table's row.

use super::text::{Edit, Encoder, Map, MemoryBudget, Text};
use super::{InputError, Page};
use crate::record::Span;

/// A span of a page, with the text that stands for it unless it is kept. An empty span adds text.
pub(crate) type Part = (Span, Option<String>);

impl Page {
    /// A page made of ascending parts of this one. Its places and patches still refer to the file.
    /// `is_list` says that each word is a field of its own, so that no patch may add or drop one.
    pub fn excerpt(&self, parts: &[Part], is_list: bool) -> Self {
        let start = parts.first().map_or(0, |(span, _)| span.start);
        let end = parts.last().map_or(0, |(span, _)| span.end);
        let budget = MemoryBudget::unlimited();
        let text =
            Text::of_layer(&self.text.as_bytes()[start..end], self.trail.shifted(start), &budget);
        let text = text.rewrite(|_, writer| {
            let mut markup = Vec::new();
            for (span, new) in parts {
                writer.skip_to(span.start - start);
                let Some(new) = new else {
                    writer.keep_to(span.end - start);
                    continue;
                };
                let at = writer.output().len();
                markup.extend((is_list || span.is_empty()).then_some(at..at + new.len()));
                writer.put(span.end - start, new.as_bytes());
            }
            InField { markup, is_list }
        });
        Self { is_chunk: self.is_chunk, ..Self::new(text, self.line_index.clone()) }
    }
}

/// Refuses the edits that would break the table or list around the text.
#[derive(Debug)]
struct InField {
    /// The stretches of output that stand for the file's syntax, or were added.
    markup: Vec<Span>,
    is_list: bool,
}

impl Encoder for InField {
    fn lower(&self, edits: Vec<Edit>, map: &Map) -> Result<Vec<Edit>, InputError> {
        let breaks_out = |Edit { range, bytes, before, after, .. }: &Edit| {
            let is_emptied = bytes.is_empty() && before.is_whitespace() && after.is_whitespace();
            bytes.iter().any(|byte| b"\"\\,;\t\n".contains(byte))
                || self.markup.iter().any(|it| it.start < range.end && range.start < it.end)
                || self.is_list && (is_emptied || bytes.contains(&b' '))
        };
        if edits.iter().any(breaks_out) {
            return Err("the correction would change the cells or quotes around the moves, so make it by hand".into());
        }
        map.lower(edits)
    }
}
