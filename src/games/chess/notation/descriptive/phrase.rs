//! What a move of a chess book says, before it meets a position.

use crate::games::chess::rules::{Colour, Place, Wing};

/// A set of files, with a bit for each from `a`.
pub(super) type Files = u8;

pub(super) const ALL_FILES: Files = 0xFF;

/// The half of the board that `K` or `Q` names.
pub(super) fn wing(letter: char) -> Option<Files> {
    match letter {
        'Q' => Some(0x0F),
        'K' => Some(0xF0),
        _ => None,
    }
}

/// The files on which the pieces with this letter begin.
pub(super) fn home_files(letter: char) -> Files {
    "RNBQKBNR".chars().zip(0..).filter(|(it, _)| *it == letter).map(|(_, file)| 1 << file).sum()
}

/// A kind of man, with a pawn's file or a piece's wing if one is named.
#[derive(Clone, Copy, Debug)]
pub(super) struct Man {
    pub letter: char,
    pub files: Files,
    /// Whether it is said to share its file with another pawn.
    pub is_doubled: bool,
}

/// A cell, or as much as is said of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub files: Files,
    /// From 0.
    pub rank: Option<u8>,
    /// Whether the rank counts from White's side, and not from the mover's.
    pub is_algebraic: bool,
}

impl Spot {
    pub const ANYWHERE: Self = Self { files: ALL_FILES, rank: None, is_algebraic: false };

    pub fn seen_by(self, colour: Colour) -> Place {
        let is_turned = colour == Colour::Black && !self.is_algebraic;
        let rank = self.rank.map(|rank| Place::on_rank(if is_turned { 7 - rank } else { rank }));
        match (rank.unwrap_or_default(), self.files) {
            (place, ALL_FILES) => place,
            (place, files) => Place { files: files.into(), ..place },
        }
    }
}

/// What the man does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Act {
    Goes(Spot),
    /// The spot is the victim's, or with no victim named the one that the man goes to.
    Takes(Option<Man>, Spot),
    /// So many cells forward.
    Steps(u8),
    Promotes,
    Checks(Spot),
    Mates(Spot),
    Castles(Option<Wing>),
}

/// What follows the move proper.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub check: bool,
    pub mate: bool,
    pub en_passant: bool,
    pub promotion: Option<char>,
}

impl Marks {
    pub fn and(self, other: Self) -> Self {
        Self {
            check: self.check || other.check,
            mate: self.mate || other.mate,
            en_passant: self.en_passant || other.en_passant,
            promotion: self.promotion.or(other.promotion),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::games::chess) struct Phrase {
    pub(super) man: Man,
    pub(super) from: Spot,
    pub(super) act: Act,
    pub(super) marks: Marks,
}
