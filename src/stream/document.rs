//! Pages, feeds and mail: laid out whole or, if long, in parts, and read a page at a time.

use std::iter;
use std::sync::Arc;

use super::cut::cut;
use super::format::{Chunks, RecordFormat};
use super::numbering::{is_numbered, numbered};
use super::{Batch, Context, Entry, Part};
use crate::error::{Error, ErrorKind};
use crate::input::{
    Document, InputError, PAGE_LIMIT, Page, Reader, Serial, UnreadPart, decode_text, sgf,
};
use crate::read::{Chunk, ReadError, json};
use crate::record::Fault;

/// So much of a longer text shows that it is a rule file or errata.
const SETTINGS_SAMPLE: usize = 64 << 10;

pub(super) fn batch(raw: Vec<u8>, context: Arc<Context>) -> Batch {
    // Laid out as Markdown, a file of settings may no longer be TOML.
    if is_settings(&decode_text(&raw[..raw.len().min(2 * SETTINGS_SAMPLE)])) {
        return Batch::new(iter::empty());
    }
    let read = move || entries_of_document(Document::lay_out(&raw), &context);
    let mut count = 0;
    Batch::new(iter::once_with(read).flatten().map(move |entry| numbered(entry, &mut count, || 0)))
}

/// A long feed or mailbox. It keeps the context, since a page's records cannot be counted without
/// judging them.
pub(super) struct LongDocument(pub Serial, pub Arc<Context>);

impl LongDocument {
    fn entries(&self, chunk: &Chunk) -> Batch {
        entries_of_document(self.0.lay_out(&chunk.bytes, chunk.first, chunk.raw_offset), &self.1)
    }
}

impl RecordFormat for LongDocument {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        let too_long = format!("a post or message passes the limit of {} MiB", PAGE_LIMIT >> 20);
        Box::new(cut(input, PAGE_LIMIT, too_long, move |bytes| self.0.last_start(bytes)))
    }

    fn read(&self, part: &Part, _: &Arc<Context>) -> Batch {
        self.entries(part.chunk())
    }

    fn count(&self, chunk: &Chunk) -> usize {
        self.entries(chunk).filter(is_numbered).count()
    }
}

fn entries_of_document(document: Result<Document, InputError>, context: &Arc<Context>) -> Batch {
    let Document { pages, unread, .. } = match document {
        Ok(document) => document,
        Err(why) => return Batch::failure(context.failure(why)),
    };
    let error = |UnreadPart { line, why, is_error }| {
        let kind = if is_error { ErrorKind::Input } else { ErrorKind::UnreadPart };
        Err(Error::at(kind, &context.options.name, line, &why))
    };
    let unread: Vec<_> = unread.into_iter().map(error).collect();
    let pages = pages.into_iter().filter(|page| !is_settings(&page.text));
    let context = Arc::clone(context);
    let read = move |page| entries_of(page, Arc::clone(&context), entries_of_any_text);
    Batch::new(pages.flat_map(read).chain(unread))
}

/// The records of a page's text, with those in JSON in their places among them.
fn entries_of(
    page: Page,
    context: Arc<Context>,
    read_text: fn(Page, Arc<Context>) -> Batch,
) -> Batch {
    let stored = json::embedded(page.text.as_bytes());
    if stored.is_empty() {
        return read_text(page, context);
    }
    let rest = page.without(stored.iter().map(|(span, _)| span));
    let (page, mut stored) = (Arc::new(page), stored.into_iter().peekable());
    let mut others = read_text(rest, Arc::clone(&context)).peekable();
    let entries = iter::from_fn(move || {
        let next = stored.peek().map(|(span, _)| page.place(span.start).line);
        let is_above = |entry: &Result<Entry, Error>| {
            let last =
                entry.as_ref().map_or_else(Error::line, |it| Some(it.verdict().source.lines[1]));
            next.is_none() || last < next
        };
        others.next_if(is_above).or_else(|| {
            let judged = match stored.next()? {
                (span, None) => context.interpreter().json_in(&page, span),
                (_, Some(why)) => Err(ReadError::at(next?, why)),
            };
            context.batch([judged]).next()
        })
    });
    // A verdict or a rule file in JSON states our format too.
    Batch::new(
        entries.filter(|it| !it.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotARecord)),
    )
}

fn entries_of_any_text(page: Page, context: Arc<Context>) -> Batch {
    match sgf::next_game(page.text.as_bytes(), 0) {
        Some(_) => entries_with_sgf(page, None, context),
        None => entries_of_text(page, context),
    }
}

/// The trees of a page in their places among its other records. `warning` is for the first.
pub(super) fn entries_with_sgf(page: Page, warning: Option<Fault>, context: Arc<Context>) -> Batch {
    let (trees, rest) = context.interpreter().trees(&Arc::new(page), warning);
    let trees = context.batch(trees);
    let Some(rest) = rest else { return trees };
    let (mut trees, mut others) =
        (trees.peekable(), entries_of(rest, context, entries_of_text).peekable());
    let line = |entry: &Result<Entry, Error>| {
        entry.as_ref().map_or_else(Error::line, |it| Some(it.verdict().source.lines[0]))
    };
    Batch::new(iter::from_fn(move || {
        let next = trees.peek().map(line);
        others.next_if(|other| next.is_none_or(|next| line(other) < next)).or_else(|| trees.next())
    }))
}

fn entries_of_text(page: Page, context: Arc<Context>) -> Batch {
    let mut open = context.interpreter().open(Arc::new(page));
    let next_part = move || Some(context.batch(context.interpreter().next_of(&mut open)?));
    Batch::new(iter::from_fn(next_part).flatten())
}

/// Whether a text is TOML. Errata and rule files lie among the records, and may quote moves.
fn is_settings(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(SETTINGS_SAMPLE)];
    let last_table = head.rfind("\n[[").filter(|_| head.len() < text.len());
    let text = last_table.map_or(text, |end| &text[..end]);
    text.len() < 16 * SETTINGS_SAMPLE
        && text.lines().take(200).any(|line| line.contains('=') && line.contains(['"', '\'']))
        && text.parse::<toml::Table>().is_ok_and(|keys| !keys.is_empty())
}
