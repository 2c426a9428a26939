//! A record as it stood in its input.

use std::sync::Arc;

use super::{Batch, Context, Entry};
use crate::games::core::Syntax;
use crate::input::text::{lines, without_mark};
use crate::interpret::{Judged, Verbatim};
use crate::read::Chunk;

/// The bytes without the blank lines around them, and ended by so many of their own line breaks.
fn ended(bytes: &[u8], breaks: usize) -> Vec<u8> {
    let bytes = without_mark(bytes);
    let end: &[u8] = if memchr::memmem::find(bytes, b"\r\n").is_some() { b"\r\n" } else { b"\n" };
    let indent = bytes.len() - bytes.trim_ascii_start().len();
    let start = memchr::memrchr2(b'\n', b'\r', &bytes[..indent]).map_or(0, |last| last + 1);
    let length = bytes.trim_ascii_end().len().max(start);
    // In a table, a tab at the end is an empty cell.
    let length =
        memchr::memchr2(b'\n', b'\r', &bytes[length..]).map_or(bytes.len(), |at| length + at);
    [&bytes[start..length], &end.repeat(breaks)].concat()
}

/// A game of PGN or SGF, or a record on a page, with a blank line after it.
pub(super) fn paragraph(bytes: &[u8]) -> Verbatim {
    Verbatim { header: None, bytes: ended(bytes.trim_ascii_end(), 2) }
}

/// Rows of a table, a command or an object of JSON.
pub(super) fn rows(bytes: &[u8], header: Option<&Arc<str>>) -> Verbatim {
    Verbatim { header: header.cloned(), bytes: ended(bytes, 1) }
}

/// A record with no bytes of its own, such as one on a web page: its text as it was laid out,
/// under the title that names its game.
pub(super) fn laid_out(judged: &Judged) -> Verbatim {
    let Judged { record, origin, .. } = judged.as_published();
    let (text, span) = (&origin.page.text, &origin.span);
    // The first line keeps its indent, so that columns stay in line, but no text to its left.
    let before = text.get(..span.start).and_then(|it| it.rsplit('\n').next()).unwrap_or_default();
    let own = text.get(span.clone()).unwrap_or_default();
    let indent = if before.trim().is_empty() { before } else { "" };
    let title = record.source.title.as_ref().filter(|_| origin.syntax == Syntax::Page);
    let title = title.filter(|title| !own.lines().take(3).any(|line| line.contains(*title)));
    let title = title.map(|title| format!("{title}\n\n")).unwrap_or_default();
    paragraph([&title, indent, own].concat().as_bytes())
}

impl Context {
    /// Gives the record of a batch its bytes, if they are wanted and it is the only one in them.
    pub fn noting(&self, batch: Batch, verbatim: impl FnOnce() -> Verbatim) -> Batch {
        if !self.options.keeps_verbatim {
            return batch;
        }
        let mut read: Vec<_> = batch.collect();
        if let [entry] = &mut read.iter_mut().flatten().collect::<Vec<_>>()[..] {
            entry.set_verbatim(verbatim());
        }
        Batch::new(read.into_iter())
    }

    /// Gives each record of a batch the lines of the chunk on which it stands.
    pub fn noting_lines(&self, batch: Batch, chunk: &Chunk, header: Option<String>) -> Batch {
        if !self.options.keeps_verbatim {
            return batch;
        }
        let header = header.map(Arc::from);
        let starts = lines(&chunk.bytes).map(|line| line.start);
        let starts: Vec<usize> = starts.chain([chunk.bytes.len()]).collect();
        let start =
            |line: usize| starts[line.saturating_sub(chunk.first.line).min(starts.len() - 1)];
        let note = |mut entry: Entry| {
            let [first, last] = entry.verdict().source.lines;
            entry.set_verbatim(rows(
                &chunk.bytes[start(first)..start(last.max(first) + 1)],
                header.as_ref(),
            ));
            entry
        };
        Batch::new(batch.map(|entry| entry.map(note)).collect::<Vec<_>>().into_iter())
    }
}
