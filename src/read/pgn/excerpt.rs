//! One game of a chunk, cut out for the general reader.

use super::split::{Extent, extents, first_and_next};
use super::{Cursor, draft_of};
use crate::input::Page;
use crate::read::{Chunk, Draft};
use crate::record::{Place, Span};

pub(crate) struct Excerpt<'a> {
    pub bytes: &'a [u8],
    first: Place,
    raw_offset: usize,
    /// Where the game stands in the bytes, if they hold no more than that and spaces.
    game: Option<Span>,
}

impl<'a> Excerpt<'a> {
    /// The text from an offset and its place, up to the second game.
    pub(super) fn new(chunk: &'a Chunk, start: usize, first: Place) -> Self {
        let (extent, next) = first_and_next(&chunk.bytes, start);
        let bytes = &chunk.bytes[start..next.unwrap_or(chunk.bytes.len())];
        let game = extent.map(|it| it.game.start - start..it.game.end - start);
        let game = game.filter(|game| game.len() == bytes.trim_ascii().len());
        Self { bytes, first, raw_offset: chunk.raw_offset + start, game }
    }

    pub fn page(&self) -> Page {
        Page::from_lines(self.bytes, self.first, self.raw_offset)
    }

    /// The games of its page: nearly always one.
    pub fn drafts(&self, page: &Page) -> Vec<Draft> {
        let mut cursor = Cursor::default();
        self.extents(page).map(|extent| draft_of(&page.text, extent, &mut cursor)).collect()
    }

    pub fn count(&self) -> usize {
        self.extents(&self.page()).count()
    }

    /// The game is not sought again unless decoding has moved it.
    fn extents<'p>(&self, page: &'p Page) -> impl Iterator<Item = Extent> + use<'p> {
        let text = page.text.as_bytes();
        let known = self.game.clone().filter(|_| text == self.bytes);
        let sought = extents(text, if known.is_some() { text.len() } else { 0 });
        known.map(|game| Extent { whole: game.clone(), game }).into_iter().chain(sought)
    }
}
