//! Cuts a stream between games, before it is decoded.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memchr2, memrchr_iter, memrchr2};

use super::lexer::{Kind, Lexer};
use super::split::extents;
use super::tag::{Form, Tag, is_tag_line};
use crate::input::Reader;
use crate::input::sniff::is_pgn_result;
use crate::read::Chunk;
use crate::record::{MAX_RECORD_BYTES, Place, limits};

/// The usual size of a chunk, which stays in a core's cache.
const CHUNK_BYTES: usize = 128 << 10;
/// A game that begins this near the end of what is read may yet turn out to be something else.
const MARGIN: usize = 4 << 10;

/// Cuts a stream between games, into chunks that can be read apart from each other. If the stream
/// fails, the whole games before that come first.
pub(crate) fn chunks(reader: Reader) -> impl Iterator<Item = io::Result<Chunk>> + Send {
    let first = Place { line: 1, column: 1 };
    Cutter { reader, buffer: Vec::new(), first, raw_offset: 0, ended: false, failure: None }
}

struct Cutter<'a> {
    reader: Reader<'a>,
    buffer: Vec<u8>,
    /// Where the buffer begins.
    first: Place,
    raw_offset: usize,
    ended: bool,
    failure: Option<io::Error>,
}

impl Iterator for Cutter<'_> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        const MOST: usize = MAX_RECORD_BYTES + 2 * MARGIN;
        let mut wanted = CHUNK_BYTES;
        loop {
            self.fill(wanted);
            if self.ended && self.failure.is_none() {
                return (!self.buffer.is_empty()).then(|| Ok(self.take(self.buffer.len())));
            }
            let margin = if self.ended { 0 } else { MARGIN };
            if let Some(cut) = plain_cut(&self.buffer).or_else(|| careful_cut(&self.buffer, margin))
            {
                return Some(Ok(self.take(cut)));
            }
            if self.failure.is_some() && ends_in_marker(&self.buffer) {
                return Some(Ok(self.take(self.buffer.len())));
            }
            if let Some(failure) = self.failure.take() {
                self.buffer.clear();
                return Some(Err(failure));
            }
            if wanted == MOST {
                return Some(Ok(self.skip_game()));
            }
            wanted = if wanted * 2 < MAX_RECORD_BYTES { wanted * 2 } else { MOST };
        }
    }
}

impl Cutter<'_> {
    fn fill(&mut self, wanted: usize) {
        let missing = wanted.saturating_sub(self.buffer.len());
        if self.ended || missing == 0 {
            return;
        }
        self.buffer.reserve_exact(missing);
        let read = self.reader.by_ref().take(missing as u64).read_to_end(&mut self.buffer);
        self.ended = !matches!(read, Ok(count) if count == missing);
        self.failure = read.err();
    }

    fn take(&mut self, length: usize) -> Chunk {
        let mut rest = Vec::with_capacity(CHUNK_BYTES);
        rest.extend_from_slice(&self.buffer[length..]);
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        bytes.truncate(length);
        let (first, raw_offset) = (self.first, self.raw_offset);
        (self.first, self.raw_offset) = (place_after(first, &bytes), raw_offset + length);
        Chunk { bytes, first, raw_offset, refusal: None }
    }

    /// Drops the game that fills the buffer, up to the next tag section.
    fn skip_game(&mut self) -> Chunk {
        let chunk = Chunk { refusal: Some(limits::too_long()), ..self.take(0) };
        loop {
            let mut length = self.buffer.len().saturating_sub(2 * MARGIN);
            length -= usize::from(self.buffer[..length].ends_with(b"\r"));
            self.take(length);
            self.fill(CHUNK_BYTES);
            let next =
                memchr_iter(b'[', &self.buffer).find(|&at| opens_tag_section(&self.buffer, at));
            if next.is_some() || self.ended {
                self.take(next.unwrap_or(self.buffer.len()));
                return chunk;
            }
        }
    }
}

/// The place that follows these bytes.
pub(crate) fn place_after(first: Place, bytes: &[u8]) -> Place {
    let Some(last_break) = memrchr2(b'\n', b'\r', bytes) else {
        return Place { column: first.column + width(bytes), ..first };
    };
    let mut breaks = memchr_iter(b'\n', bytes).count();
    if memchr(b'\r', bytes).is_some() {
        breaks += memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n')).count();
    }
    Place { line: first.line + breaks, column: 1 + width(&bytes[last_break + 1..]) }
}

fn width(line: &[u8]) -> usize {
    str::from_utf8(line)
        .map_or(line.len(), |line| line.trim_start_matches('\u{feff}').chars().count())
}

fn ends_in_result(text: &[u8]) -> bool {
    text.rsplit(u8::is_ascii_whitespace).next().is_some_and(is_pgn_result)
}

/// Whether the last game of a text is whole.
fn ends_in_marker(text: &[u8]) -> bool {
    // A bare `1/2` may be cut off.
    ends_in_result(text.trim_ascii_end())
        && Lexer::new(text, 0).last().is_some_and(|token| matches!(token.kind, Kind::Result(_)))
}

fn has_blank_line(gap: &[u8]) -> bool {
    place_after(Place::default(), gap).line > 1
}

fn opens_tag_section(text: &[u8], at: usize) -> bool {
    let before = text[..at].trim_ascii_end();
    Tag::at(text, at).is_some_and(|tag| tag.form == Form::Standard)
        && (has_blank_line(&text[before.len()..at]) || ends_in_result(before))
}

/// The last tag line that follows a result and a blank line. That ends a game whatever came
/// before, even an open comment, so nothing before need be read.
fn plain_cut(text: &[u8]) -> Option<usize> {
    let whole_lines = &text[..memrchr2(b'\n', b'\r', text)?];
    memrchr_iter(b'[', whole_lines).find(|&at| {
        let before = text[..at].trim_ascii_end();
        if !has_blank_line(&text[before.len()..at]) || !ends_in_result(before) {
            return false;
        }
        let line = &before[memrchr2(b'\n', b'\r', before).map_or(0, |found| found + 1)..];
        let is_move_text = memchr2(b';', b'"', line).is_none() && !line.starts_with(b"%");
        is_move_text && is_tag_line(text, at)
    })
}

/// The start of the last game that is sure to be one, found by reading from the top.
fn careful_cut(text: &[u8], margin: usize) -> Option<usize> {
    let sure = extents(text, 0).skip(1).filter(|extent| {
        let is_open_comment = text[extent.game.start] == b'{';
        extent.game.start + margin < text.len() && !is_open_comment
    });
    sure.last().map(|extent| extent.whole.start)
}
