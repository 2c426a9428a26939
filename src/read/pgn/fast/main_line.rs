//! What choosing among records asks of a clean game: its bytes, its main line, fewer notes.

use super::{CHESS960, CleanGame, Item, Played, Scan};
use crate::games::chess::fast::{Bitboards, LegalLine};
use crate::read::Chunk;
use crate::record::Strip;

impl Scan {
    /// The bytes that it has passed.
    pub fn bytes<'a>(&self, chunk: &'a Chunk) -> &'a [u8] {
        &chunk.bytes[self.from..self.summary.as_ref().map_or(self.from, |it| it.result.end)]
    }
}

impl CleanGame<'_> {
    fn kept(&self, strip: Strip) -> impl Iterator<Item = &Item> {
        let mut depth = 0;
        self.items.iter().filter(move |item| {
            depth += usize::from(matches!(item, Item::Open));
            let is_aside = depth > 0;
            depth -= usize::from(matches!(item, Item::Close));
            !(is_aside && strip.variations
                || matches!(item, Item::Comment(_)) && strip.comments
                || matches!(item, Item::Mark(_)) && strip.marks)
        })
    }

    pub(super) fn main_moves(&self) -> impl Iterator<Item = &Played> {
        self.kept(Strip { variations: true, ..Strip::default() }).filter_map(|item| match item {
            Item::Move(played) => Some(played),
            _ => None,
        })
    }

    /// Hands over the game without some of its notes.
    pub fn stripped<T>(&self, strip: Strip, make: impl FnOnce(&CleanGame) -> T) -> T {
        if strip == Strip::default() {
            return make(self);
        }
        let items: Vec<Item> = self.kept(strip).cloned().collect();
        make(&CleanGame { items: &items, ..*self })
    }

    /// The main line in the export format.
    pub fn standard_moves(&self) -> Vec<String> {
        let moves = self.main_moves().map(|played| {
            let san = played.san.bytes().into_iter().take(played.san.len());
            san.chain(played.mark).map(char::from).collect()
        });
        moves.collect()
    }

    pub fn legal_line(&self) -> Option<LegalLine> {
        let (start, counts) = match self.tags().find(|(name, _)| *name == "FEN") {
            None => (Bitboards::START, [0, 1]),
            Some((_, fen)) => {
                let count = |field| fen.split(' ').nth(field)?.parse().ok();
                (Bitboards::from_fen(fen, self.summary.game == CHESS960)?, [count(4)?, count(5)?])
            }
        };
        let mut moves = Vec::with_capacity(self.summary.turn_count);
        moves.extend(self.main_moves().map(|played| played.step));
        Some(LegalLine { start, counts, moves })
    }
}
