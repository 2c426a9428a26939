//! A position with all that the rules need to know, between turns or within one.

use std::hash::{Hash, Hasher};

use super::chance::Hazards;
use super::dice::Roll;
use super::memory::Memory;
use super::pieces::{Colour, Piece};
use super::sights::{BySort, bit, sort_of};
use crate::board::Cell;
use crate::games::chess::options::{Feat, Weapon};
use crate::games::core::TurnCounter;
use crate::record::Seat;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::games::chess) struct State {
    pub(super) grid: Box<[Option<Piece>]>,
    /// By colour, the cells of the pieces among the first 64.
    pub(super) sides: [u64; 2],
    /// The same by sort of piece.
    pub(super) sorts: BySort,
    pub(super) kings: [Option<Cell>; 2],
    /// By colour and wing, the rook that may still castle.
    pub(super) castling_rooks: [[Option<Cell>; 2]; 2],
    pub(super) double_steps: Vec<DoubleStep>,
    /// The colour that moves next.
    pub mover: Colour,
    /// The seat that owns White.
    pub white: Seat,
    pub counter: TurnCounter,
    /// The turns that a FEN's move number puts before the record's first.
    pub(super) earlier_turns: u32,
    /// The move number.
    pub number: u32,
    /// What has cut this turn short.
    pub(super) cut_short: Option<TurnEnd>,
    pub(super) end: Option<End>,
    /// The moves that captures have added to each turn.
    pub(super) added_moves: u32,
    /// These two are noted only where a rule asks.
    pub(super) turn_has_captured: bool,
    pub(super) is_in_capturing_run: bool,
    /// Noted only where weapons alternate.
    pub(super) last_weapon: [Option<Weapon>; 2],
    pub(super) roll: Option<Roll>,
    pub(super) hazards: Hazards,
    pub(super) memory: Option<Box<Memory>>,
    /// FEN's count of moves since a capture or a pawn's move.
    pub(super) quiet_moves: IgnoredInEq<u32>,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        let (grid, double_steps) = (self.grid.clone(), self.double_steps.clone());
        Self { grid, double_steps, memory: self.memory.clone(), ..*self }
    }

    /// Uses its own lists again.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        match self.grid.len() == source.grid.len() {
            true => self.grid.copy_from_slice(&source.grid),
            false => self.grid = source.grid.clone(),
        }
        self.double_steps.clear();
        source.double_steps.iter().for_each(|step| self.double_steps.push(*step));
        match (&mut self.memory, &source.memory) {
            (Some(own), Some(other)) => own.copy(other),
            (own, other) => *own = other.clone(),
        }
        macro_rules! copy {
            ($($field:ident)*) => {
                Self { grid: _, double_steps: _, memory: _, $($field: self.$field),* } = *source
            };
        }
        copy!(sides sorts kings castling_rooks mover white counter earlier_turns number cut_short end
            added_moves turn_has_captured is_in_capturing_run last_weapon roll hazards quiet_moves);
    }
}

/// A pawn that may be taken en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct DoubleStep {
    pub skipped: Cell,
    pub pawn: Cell,
}

/// Why a turn has no more moves, whatever its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) enum TurnEnd {
    /// A move of a kind that ends a turn.
    After(Feat),
    /// A move of a kind that is a whole turn.
    Whole(Feat),
    Pass,
    /// The order of play gives the next move to the other colour.
    OtherColour,
}

/// An end that is known without looking for moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum End {
    Won(Colour),
    Drawn,
    /// The mover ran out of moves in mid-turn.
    Stuck,
    /// The record stopped halfway through a double turn, so nothing may follow.
    BrokenOff,
}

/// A value that is kept, but makes no two positions differ.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct IgnoredInEq<T>(pub T);

impl<T> PartialEq for IgnoredInEq<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for IgnoredInEq<T> {}

impl<T> Hash for IgnoredInEq<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl State {
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.grid[cell.index()]
    }

    #[inline]
    pub fn holds(&self, cell: Cell, colour: Colour) -> bool {
        self.at(cell).is_some_and(|piece| piece.colour() == colour)
    }

    #[inline]
    pub fn put(&mut self, cell: Cell, piece: Piece) {
        self.replace(cell, Some(piece));
    }

    /// Changes what is on a cell and nothing else, and gives what was there.
    #[inline]
    pub(super) fn replace(&mut self, cell: Cell, piece: Option<Piece>) -> Option<Piece> {
        let bit = if cell.index() < 64 { bit(cell) } else { 0 };
        let old = std::mem::replace(&mut self.grid[cell.index()], piece);
        for piece in [old, piece] {
            let Some(piece) = piece else { continue };
            self.sides[piece.colour().index()] ^= bit;
            self.sorts[sort_of(piece.kind())] ^= bit;
        }
        old
    }

    /// Takes a piece off its cell, and with it the rights that it had there.
    #[inline(always)]
    pub fn lift(&mut self, cell: Cell) -> Option<Piece> {
        let piece = self.replace(cell, None)?;
        let side = piece.colour().index();
        let was_king = self.kings[side].take_if(|king| *king == cell).is_some();
        for rook in &mut self.castling_rooks[side] {
            rook.take_if(|rook| was_king || *rook == cell);
        }
        self.double_steps.retain(|step| step.pawn != cell);
        if let Some(memory) = &mut self.memory {
            memory.forget(cell);
        }
        Some(piece)
    }

    /// Puts a piece that is no king on an empty cell, by no move of its own.
    pub fn shift(&mut self, from: Cell, to: Cell) {
        if let Some(memory) = &mut self.memory {
            memory.follow(from, to);
        }
        let piece = self.lift(from);
        self.replace(to, piece);
    }

    /// Whether the last move was a capture or a pawn's.
    pub fn may_have_captured(&self) -> bool {
        self.quiet_moves.0 == 0
    }

    pub fn seat_of(&self, colour: Colour) -> Seat {
        if colour == Colour::White { self.white } else { self.white.other() }
    }

    /// The colour of each seat.
    pub fn sides(&self) -> [Option<&'static str>; 2] {
        let mut sides = Colour::BOTH.map(|colour| Some(colour.name()));
        sides.rotate_left(self.white.index());
        sides
    }

    /// Whether the game has ended in a way that needs no search for moves.
    pub fn has_ended(&self) -> bool {
        self.end.is_some_and(|end| end != End::BrokenOff)
    }
}
