//! Decoded text that knows where each character came from.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::InputError;
use super::charset::Charset;
use super::decode::decode;
use super::line_index::LineIndex;
use super::text::{Edit, MemoryBudget, Styles, Text, Trail};
use crate::record::{Place, Span};

/// A text as its reader sees it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    /// Lines end in `\n`. Tabs and no-break spaces are kept.
    pub text: String,
    /// The post's title, the page's `<title>`, or the mail's subject less `Re:`.
    pub title: Option<String>,
    /// Where it stands on the web, if it says.
    pub url: Option<String>,
    pub(super) styles: Styles,
    /// Whether it is a part of a stream, whose offsets count UTF-8 even in a file of UTF-16.
    pub is_chunk: bool,
    /// Whether decoding is all that lies between the file and the text.
    pub(super) is_only_decoded: bool,
    /// Whether it is cut from a book, and read as one even without a book's footnotes or pictures.
    pub is_from_book: bool,
    /// Whether it is a file that came with a mail.
    pub(super) is_attached: bool,
    pub(super) trail: Trail,
    pub(super) line_index: Arc<LineIndex>,
}

/// Bytes to put in place of a range of the unpacked file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    pub range: Range<usize>,
    pub bytes: Vec<u8>,
}

impl Page {
    pub(super) fn new(mut laid_out: Text, line_index: Arc<LineIndex>) -> Self {
        let (text, trail) = laid_out.finish();
        let (title, styles) = (laid_out.title.take(), std::mem::take(&mut laid_out.styles));
        Self {
            text,
            title,
            styles,
            url: None,
            is_chunk: false,
            is_from_book: false,
            is_only_decoded: false,
            is_attached: false,
            trail,
            line_index,
        }
    }

    /// A piece of a stream, which begins at `first` and at `raw_offset` bytes into it.
    pub fn from_lines(bytes: &[u8], first: Place, raw_offset: usize) -> Self {
        Self::of_piece(bytes, first, raw_offset, None)
    }

    /// The same, in one encoding throughout if that is known.
    pub fn of_piece(
        bytes: &[u8],
        first: Place,
        raw_offset: usize,
        encoding: Option<&'static Encoding>,
    ) -> Self {
        let (budget, charset) =
            (MemoryBudget::unlimited(), encoding.map_or(Charset::UNDECLARED, Charset::Exact));
        let line_index = LineIndex::new(bytes, charset, first, raw_offset, &budget);
        let text = decode(Text::new(bytes, &budget), charset);
        Self { is_chunk: true, is_only_decoded: true, ..Self::new(text, Arc::new(line_index)) }
    }

    /// The page with spaces in place of some ascending spans, so that all else keeps its offset.
    pub fn without<'s>(&self, spans: impl Iterator<Item = &'s Span>) -> Self {
        let mut page = self.clone();
        for span in spans {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            page.text.replace_range(
                span.clone(),
                &self.text[span.clone()].bytes().map(blank).collect::<String>(),
            );
        }
        page
    }

    /// The level, from 1, of the heading that markup makes the line at an offset.
    pub fn heading_level(&self, line_start: usize) -> Option<u8> {
        let headings = &self.styles.headings;
        headings
            .binary_search_by_key(&line_start, |(at, _)| *at)
            .ok()
            .map(|index| headings[index].1)
    }

    pub fn is_bold(&self, offset: usize) -> bool {
        self.styles.bold.partition_point(|edge| *edge <= offset) % 2 == 1
    }

    /// Where the raw file has the character at an offset of `text`.
    pub fn place(&self, offset: usize) -> Place {
        self.line_index.place(self.trail.file_offset(offset.min(self.text.len())))
    }

    /// The changes to the file that turn spans of `text` into other text and keep all else. The
    /// spans are ascending and do not overlap, and so are the patches. Give all of a page's edits
    /// at once: base64 is written anew as a whole.
    pub fn patches(&self, edits: &[(Span, String)]) -> Result<Vec<Patch>, InputError> {
        let mut narrow = Vec::new();
        let mut floor = 0;
        for (span, new) in edits {
            let old = self.text.get(span.clone()).filter(|_| span.start >= floor);
            let old = old.ok_or("the changes overlap, or lie outside the text")?;
            floor = span.end;
            let mut start = span.start;
            for (old, new) in pair_words(old, new) {
                narrow.extend(self.narrow_edit(start, old, new));
                start += old.len();
            }
        }
        let offset = self.line_index.offset;
        let patch = |Edit { range, bytes, .. }| Patch {
            range: offset + range.start..offset + range.end,
            bytes,
        };
        Ok(self.trail.file_edits(narrow)?.into_iter().map(patch).collect())
    }

    /// The edit that touches only the characters that differ, if any do.
    fn narrow_edit(&self, start: usize, old: &str, new: &str) -> Option<Edit> {
        let head = common_length(old.chars(), new.chars());
        let (old, new) = (&old[head..], &new[head..]);
        let tail = common_length(old.chars().rev(), new.chars().rev());
        let range = start + head..start + head + old.len() - tail;
        (old != new).then(|| Edit {
            bytes: new[..new.len() - tail].into(),
            before: self.text[..range.start].chars().next_back().unwrap_or('\n'),
            after: self.text[range.end..].chars().next().unwrap_or('\n'),
            in_markup: false,
            range,
        })
    }
}

pub(crate) fn common_length(
    old: impl Iterator<Item = char>,
    new: impl Iterator<Item = char>,
) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum()
}

/// Pairs word with word and gap with gap where both texts have as many, so that each word stays
/// in its own tags, table cell and quoted line.
fn pair_words<'a>(old: &'a str, new: &'a str) -> Vec<(&'a str, &'a str)> {
    let (old_parts, new_parts) = (words_and_gaps(old), words_and_gaps(new));
    if old_parts.len() == new_parts.len() {
        return old_parts.into_iter().zip(new_parts).collect();
    }
    vec![(old, new)]
}

/// A word, which may be empty, then a gap, and so on in turn.
fn words_and_gaps(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let is_gap = parts.len() % 2 == 1;
        let end = text.find(|next: char| next.is_whitespace() != is_gap).unwrap_or(text.len());
        parts.push(&text[..end]);
        text = &text[end..];
    }
    parts
}
