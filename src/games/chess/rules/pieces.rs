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
        if self == Self::White { Self::Black } else { Self::White }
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

/// A place in the army's list of piece types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) struct Kind(pub u8);

impl Kind {
    /// How many kinds fit into a [`Piece`].
    pub const LIMIT: usize = 32;

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of kinds, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) struct Kinds(pub u32);

impl Kinds {
    pub const ALL: Self = Self(u32::MAX);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.0 & 1 == 1
    }

    /// Its one member, if it has no more.
    pub fn only(self) -> Option<Kind> {
        self.0.is_power_of_two().then_some(Kind(self.0.trailing_zeros() as u8))
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        (0..Kind::LIMIT as u8).map(Kind).filter(move |kind| self.contains(*kind))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) struct Piece(NonZeroU8);

impl Piece {
    const BLACK: u8 = 32;
    const MARKED: u8 = 64;
    const PRESENT: NonZeroU8 = NonZeroU8::new(128).unwrap();

    pub fn new(colour: Colour, kind: Kind) -> Self {
        Self(Self::PRESENT | (kind.0 + Self::BLACK * colour as u8))
    }

    pub fn kind(self) -> Kind {
        Kind(self.0.get() % Self::BLACK)
    }

    pub fn colour(self) -> Colour {
        if self.0.get() & Self::BLACK == 0 { Colour::White } else { Colour::Black }
    }

    /// 1 if a cell's piece has this colour and one of these kinds, else 0. It has no
    /// branch, since whole boards are scanned with it.
    #[inline(always)]
    pub fn is_among(piece: Option<Self>, colour: Colour, kinds: Kinds) -> u64 {
        let (code, set) =
            (piece.map_or(0, |piece| piece.0.get()), u64::from(kinds.0) << (32 * colour.index()));
        (set >> (code % Self::MARKED)) & u64::from(code / Self::PRESENT.get())
    }

    /// The mark is for a pawn that has lost its double step by moving, and with drops for a piece
    /// that was a pawn.
    pub fn is_marked(self) -> bool {
        self.0.get() & Self::MARKED != 0
    }

    pub fn marked(self) -> Self {
        Self(self.0 | Self::MARKED)
    }
}
