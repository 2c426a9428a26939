//! Colours, and pieces packed into a byte.

use std::fmt;
use std::num::NonZeroU8;

use schemars::JsonSchema;
use serde::Deserialize;

/// A side in chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::games::chess) enum Colour {
    #[default]
    White,
    Black,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn name(self) -> &'static str {
        ["white", "black"][self.index()]
    }

    pub fn of_letter(letter: char) -> Self {
        Self::BOTH[usize::from(letter.is_ascii_lowercase())]
    }

    /// A capital letter in this side's case.
    pub fn cased(self, letter: char) -> char {
        if self == Self::White { letter } else { letter.to_ascii_lowercase() }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["White", "Black"][self.index()])
    }
}

/// A place in the army's list of breeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) struct Kind(pub u8);

impl Kind {
    /// How many kinds fit into a [`Piece`].
    pub const LIMIT: usize = 32;

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) struct Piece(NonZeroU8);

impl Piece {
    const BLACK: u8 = 32;
    const MOVED: u8 = 64;
    const PRESENT: NonZeroU8 = NonZeroU8::new(128).unwrap();

    pub fn new(colour: Colour, kind: Kind) -> Self {
        Self(Self::PRESENT | (kind.0 + Self::BLACK * colour as u8))
    }

    pub fn kind(self) -> Kind {
        Kind(self.0.get() % Self::BLACK)
    }

    pub fn colour(self) -> Colour {
        Colour::BOTH[usize::from(self.0.get() & Self::BLACK != 0)]
    }

    /// 1 if a cell's piece has this colour and one of the kinds whose bits are set, else 0. It has no
    /// branch, since whole boards are scanned with it.
    #[inline(always)]
    pub fn is_among(piece: Option<Self>, colour: Colour, kinds: u32) -> u64 {
        let (code, set) =
            (piece.map_or(0, |piece| piece.0.get()), u64::from(kinds) << (32 * colour.index()));
        (set >> (code % Self::MOVED)) & u64::from(code / Self::PRESENT.get())
    }

    /// Noted only in games where moving costs a pawn its double step.
    pub fn has_moved(self) -> bool {
        self.0.get() & Self::MOVED != 0
    }

    pub fn moved(self) -> Self {
        Self(self.0 | Self::MOVED)
    }
}
