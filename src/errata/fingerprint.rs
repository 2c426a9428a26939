//! Names a record by its moves. Errata on disk hold these names, so the method must never change.

use std::fmt;

use crate::record::Record;

/// It does not depend on where the record stands, on how it is padded, or on how its words are cut
/// into turns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint {
    /// Of the moves, and then of the text that could not be read.
    pub moves: u64,
    /// None for the game's usual start.
    pub setup: Option<u64>,
}

/// The 64-bit FNV-1a hash of texts without any white space.
pub(crate) fn hash(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    hash_after(0xcbf2_9ce4_8422_2325, texts)
}

fn hash_after(earlier: u64, texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    texts.into_iter().fold(earlier, |hash, text| {
        let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let text = text.as_ref();
        let plain = |hash, byte: u8| byte.is_ascii_graphic().then(|| add(hash, byte));
        let spaced = || text.split_whitespace().flat_map(str::bytes).fold(hash, add);
        text.bytes().try_fold(hash, plain).unwrap_or_else(spaced)
    })
}

impl Fingerprint {
    pub fn of(record: &Record) -> Self {
        let turns = record.turns.iter().map(|turn| {
            let actions = || serde_json::to_string(&turn.actions).unwrap_or_default();
            turn.text.clone().unwrap_or_else(actions)
        });
        Self::of_words(turns.chain(record.rows.iter().map(|row| row.text.clone())), record)
    }

    /// That of a record whose moves are still these words, since it has no game yet.
    pub fn of_words<T: AsRef<str>>(words: impl Iterator<Item = T>, record: &Record) -> Self {
        let moves = hash_after(hash(words), &record.remainder);
        let setup = record.setup.as_deref().or(record.tags.get("FEN"));
        Self { moves, setup: setup.map(|setup| hash([setup])) }
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.moves)?;
        self.setup.map_or(Ok(()), |setup| write!(f, "-{setup:016x}"))
    }
}
