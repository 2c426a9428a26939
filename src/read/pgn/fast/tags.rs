//! A section of well-formed tags.

use super::super::words::{byte_at, find_in_line, word_at};
use crate::processor::{Processor, for_each_processor};
use crate::record::Span;

/// A game with more is left to the general reader, as finding a repeat takes quadratic time here.
const MOST_TAGS: usize = 128;

/// The tags that bear on the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Result,
    Variant,
    Fen,
    SetUp,
    PlyCount,
    CurrentPosition,
    Other,
}

/// Where the values of a section's tags stand.
#[derive(Default)]
pub(super) struct Found<'a> {
    pub keyed: [Option<Span>; Key::Other as usize + 1],
    /// Each with its name, if they are wanted.
    pub all: Option<&'a mut Vec<(Span, Span)>>,
}

/// The text `[Name "`, ready to be compared.
#[derive(PartialEq, Eq)]
struct Opening {
    words: [u64; 4],
    masks: [u64; 4],
    length: usize,
    key: Key,
}

impl Opening {
    fn read(text: &[u8], at: usize) -> Option<Self> {
        let rest = &text[at + 1..];
        let letters = rest
            .iter()
            .take(29)
            .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
            .count();
        let (name, rest) = rest.split_at(letters);
        let key = match name {
            [] => return None,
            b"Result" => Key::Result,
            b"Variant" => Key::Variant,
            b"FEN" => Key::Fen,
            b"SetUp" => Key::SetUp,
            b"PlyCount" => Key::PlyCount,
            b"CurrentPosition" => Key::CurrentPosition,
            _ if name.eq_ignore_ascii_case(b"FEN") => return None,
            _ => Key::Other,
        };
        let length = letters + 3;
        let masks = [0, 8, 16, 24].map(|skipped| match length.saturating_sub(skipped) {
            8.. => !0,
            bytes => (1 << (8 * bytes)) - 1,
        });
        let words = [0, 1, 2, 3].map(|index| word_at(text, at + 8 * index) & masks[index]);
        rest.starts_with(b" \"").then_some(Self { words, masks, length, key })
    }

    #[inline(always)]
    fn stands_at(&self, text: &[u8], at: usize) -> bool {
        let Some(there) = text.get(at..at + 32) else { return false };
        let mut odd = 0;
        for (index, word) in there.as_chunks().0.iter().enumerate().take(4) {
            odd |= u64::from_le_bytes(*word) & self.masks[index] ^ self.words[index];
        }
        odd == 0
    }
}

/// Reads tag sections. The games of a file mostly have the same tags in the same order, and names
/// that stand as they did in the last game need no check.
#[derive(Default)]
pub(super) struct TagReader {
    last_game: Vec<Opening>,
}

for_each_processor! {
    /// Notes each tag, and returns where the section ends.
    pub(super) fn read(reader: &mut TagReader, text: &[u8], at: usize, found: &mut Found) -> Option<usize> =
        |cpu| reader.read(cpu, text, at, found);
}

impl TagReader {
    #[inline(always)]
    fn read(
        &mut self,
        cpu: impl Processor,
        text: &[u8],
        mut at: usize,
        found: &mut Found,
    ) -> Option<usize> {
        let mut index = 0;
        while byte_at(text, at) == b'[' {
            let opening = match self.last_game.get(index) {
                Some(opening) if opening.stands_at(text, at) => opening,
                _ => self.learn(index, text, at)?,
            };
            let value = at + opening.length;
            let close = find_in_line(cpu, text, value, [b'"', b'\\']);
            found.keyed[opening.key as usize] = Some(value..close);
            if let Some(all) = &mut found.all {
                all.push((at + 1..value - 2, value..close));
            }
            at = match word_at(text, close).to_le_bytes() {
                [b'"', b']', b'\n', ..] => close + 3,
                [b'"', b']', b'\r', b'\n', ..] => close + 4,
                [b'"', b']', b'\r', ..] => close + 3,
                _ => return None,
            };
            index += 1;
        }
        (index > 0 || text[at..].starts_with(b"1.")).then_some(at)
    }

    #[inline(never)]
    fn learn(&mut self, index: usize, text: &[u8], at: usize) -> Option<&Opening> {
        let opening = Opening::read(text, at)?;
        match self.last_game.iter().position(|known| known.words == opening.words) {
            Some(repeated) if repeated < index => return None,
            Some(later) => drop(self.last_game.drain(index..later)),
            None => self.last_game.insert(index, opening),
        }
        self.last_game.truncate(MOST_TAGS);
        self.last_game.get(index)
    }
}
