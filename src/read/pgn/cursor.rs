//! Follows the line and column, from 0, of ascending offsets.

use encoding_rs::Encoding;
use memchr::{memchr, memchr_iter, memrchr};

/// How far a line is searched for its end.
const REACH: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Cursor {
    offset: usize,
    line: usize,
    x: usize,
    /// Up to this offset, each byte is one more column.
    even_until: usize,
}

impl Cursor {
    #[inline]
    pub fn advance(&mut self, text: &str, offset: usize) -> (usize, usize) {
        if offset > self.even_until {
            self.count_to(text.as_bytes(), offset);
        }
        (self.line, self.x + offset - self.offset)
    }

    fn count_to(&mut self, text: &[u8], offset: usize) {
        let mut passed = &text[self.offset..offset];
        if let Some(last_break) = memrchr(b'\n', passed) {
            (self.line, self.x) = (self.line + memchr_iter(b'\n', passed).count(), 0);
            passed = &passed[last_break + 1..];
        }
        self.x += match passed.is_ascii() {
            true => passed.len(),
            false => passed.iter().filter(|byte| **byte & 0xc0 != 0x80).count(),
        };
        let ahead = &text[offset..text.len().min(offset + REACH)];
        let ahead = &ahead[..Encoding::ascii_valid_up_to(ahead)];
        self.offset = offset;
        self.even_until = offset + memchr(b'\n', ahead).unwrap_or(ahead.len());
    }
}
