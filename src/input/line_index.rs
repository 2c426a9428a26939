//! Offsets of a file to its lines and columns, without keeping the file.

use memchr::{memchr_iter, memrchr};

use super::charset::{Charset, Piece};
use super::text::{Map, MemoryBudget};
use crate::record::Place;

/// Lines of ASCII are counted sooner than mapped, in up to so many bytes: a game of a stream.
const MOST_COUNTED: usize = 4 << 10;

#[derive(Debug, Default)]
pub(super) struct LineIndex {
    /// Bytes to characters.
    characters: Map,
    /// Bytes to lines.
    lines: Map,
    /// In place of the maps, a text that is counted anew for each place.
    plain: Option<Box<[u8]>>,
    first: Place,
    /// Where the measured bytes begin in the file.
    pub offset: usize,
}

impl LineIndex {
    /// Measures bytes that begin at `first` and at `offset` in their file.
    pub fn new(
        bytes: &[u8],
        charset: Charset,
        first: Place,
        offset: usize,
        budget: &MemoryBudget,
    ) -> Self {
        let is_plain = || bytes.is_ascii() && memrchr(b'\r', bytes).is_none();
        if charset == Charset::UNDECLARED && bytes.len() <= MOST_COUNTED && is_plain() {
            return Self { plain: Some(bytes.into()), first, offset, ..Self::default() };
        }
        let (mut characters, mut lines) = (Map::default(), Map::default());
        let is_marked = offset == 0 && bytes.starts_with(charset.mark());
        let mut at = if is_marked { charset.mark().len() } else { 0 };
        characters.push(1, at, 0, budget);
        let mut line_start = 0;
        let mut end_line =
            |end: usize| lines.push(1, end - std::mem::replace(&mut line_start, end), 1, budget);
        charset.read(&bytes[at..], &mut |piece| match piece {
            Piece::Utf8(text) => {
                if text.is_ascii() {
                    characters.push(text.len(), 1, 1, budget);
                } else {
                    text.chars().for_each(|next| characters.push(1, next.len_utf8(), 1, budget));
                }
                memchr::memchr_iter(b'\n', text.as_bytes()).for_each(|end| end_line(at + end + 1));
                at += text.len();
            }
            Piece::Char(next, length) => {
                characters.push(1, length, 1, budget);
                at += length;
                if next == '\n' {
                    end_line(at);
                }
            }
            Piece::Legacy(_) => {}
        });
        // The end of the file has a place too.
        end_line(bytes.len() + 1);
        Self { characters, lines, plain: None, first, offset }
    }

    /// The place of an offset of the measured bytes.
    pub fn place(&self, offset: usize) -> Place {
        let (line, column) = match &self.plain {
            Some(bytes) => {
                let before = &bytes[..offset.min(bytes.len())];
                let line_start = memrchr(b'\n', before).map_or(0, |at| at + 1);
                (memchr_iter(b'\n', before).count(), before.len() - line_start)
            }
            None => {
                let line = self.lines.output_of(offset);
                let line_start = self.characters.output_of(self.lines.input_of(line));
                (line, self.characters.output_of(offset).saturating_sub(line_start))
            }
        };
        Place {
            line: self.first.line + line,
            column: column + if line == 0 { self.first.column } else { 1 },
        }
    }
}
