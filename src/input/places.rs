//! The places of many offsets, most of which ascend.

use encoding_rs::Encoding;
use memchr::memchr;

use super::Page;
use crate::record::{Place, Span};

/// How far from an offset its line is measured.
const REACH: usize = 1024;

impl Page {
    /// Gives what [`Page::place`] does, but counts columns where a stream's line is plain ASCII.
    pub fn places(&self) -> impl FnMut(usize) -> Place {
        let (mut stretch, mut first): (Span, Option<Place>) = Default::default();
        move |offset| {
            if !stretch.contains(&offset) {
                stretch = self.ascii_from(offset);
                first = self.first_if_even(&stretch);
            }
            match first {
                Some(first) => Place { column: first.column + offset - stretch.start, ..first },
                None => self.place(offset),
            }
        }
    }

    /// The ASCII that follows an offset on its line.
    fn ascii_from(&self, offset: usize) -> Span {
        let rest = self.text.as_bytes().get(offset..).filter(|_| self.is_only_decoded);
        let near = rest.map_or(&[][..], |rest| &rest[..rest.len().min(REACH)]);
        let line = &near[..memchr(b'\n', near).unwrap_or(near.len())];
        offset..offset + Encoding::ascii_valid_up_to(line)
    }

    /// The place where a stretch begins, if each of its bytes is one column of the file. Decoding
    /// only ever drops characters, so it is enough to check the last.
    fn first_if_even(&self, stretch: &Span) -> Option<Place> {
        let first = (!stretch.is_empty()).then(|| self.place(stretch.start))?;
        let last = Place { column: first.column + stretch.len() - 1, ..first };
        (self.place(stretch.end - 1) == last).then_some(first)
    }
}
