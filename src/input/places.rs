//! The places of many offsets that lie near each other.

use memchr::{memchr, memrchr};

use super::Page;
use crate::record::{Place, Span};

/// How far to either side of an offset its line is measured.
const REACH: usize = 1024;

impl Page {
    /// Gives what [`Page::place`] does, but counts columns where a stream's line is plain ASCII.
    pub fn places(&self) -> impl FnMut(usize) -> Place {
        let (mut stretch, mut first): (Span, Option<Place>) = Default::default();
        move |offset| {
            if self.is_only_decoded && offset < self.text.len() && !stretch.contains(&offset) {
                stretch = self.line_around(offset);
                first = self.first_if_even(&stretch);
            }
            match first.filter(|_| stretch.contains(&offset)) {
                Some(first) => Place { column: first.column + offset - stretch.start, ..first },
                None => self.place(offset),
            }
        }
    }

    fn line_around(&self, offset: usize) -> Span {
        let (from, to) = (offset.saturating_sub(REACH), self.text.len().min(offset + REACH));
        let (before, after) = self.text.as_bytes()[from..to].split_at(offset - from);
        memrchr(b'\n', before).map_or(from, |at| from + at + 1)
            ..memchr(b'\n', after).map_or(to, |at| offset + at)
    }

    /// The place where a stretch begins, if each of its bytes is one column of the file. Decoding
    /// only ever drops characters, so it is enough to check the last.
    fn first_if_even(&self, stretch: &Span) -> Option<Place> {
        let bytes = &self.text.as_bytes()[stretch.clone()];
        let first = (!bytes.is_empty() && bytes.is_ascii()).then(|| self.place(stretch.start))?;
        let last = Place { column: first.column + bytes.len() - 1, ..first };
        (self.place(stretch.end - 1) == last).then_some(first)
    }
}
