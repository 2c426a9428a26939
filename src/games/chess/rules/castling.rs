//! Castling, with king and rook on any files.

use super::pieces::Colour;
use super::{Chess, Move, Special, State, Violation};
use crate::board::Cell;
use crate::games::chess::options::Castlers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) enum Wing {
    Long,
    Short,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::Short, Self::Long];

    pub fn name(self) -> &'static str {
        ["long", "short"][self as usize]
    }
}

/// Why a king cannot castle, attacks apart.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hindrance {
    NotInGame,
    NoRight,
    /// A piece, a hole or a barrier at these coordinates.
    InTheWay(i32, i32),
}

impl Chess {
    pub(super) fn may_ever_castle(&self, colour: Colour) -> bool {
        match self.options.castling {
            Castlers::Both => true,
            Castlers::White => colour == Colour::White,
            Castlers::Black => colour == Colour::Black,
            Castlers::None => false,
        }
    }

    /// The mover's rooks on one side of the king in its rank, the outermost first.
    pub(super) fn rooks_beside(&self, state: &State, colour: Colour, wing: Wing) -> Vec<Cell> {
        let Some((x, y)) = state.kings[colour.index()].map(|king| self.board.xy(king)) else {
            return Vec::new();
        };
        let files: Vec<i32> = match wing {
            Wing::Long => (0..x).collect(),
            Wing::Short => (x + 1..self.board.width()).rev().collect(),
        };
        let is_rook = |cell: &Cell| {
            state.at(*cell).is_some_and(|piece| self.army.letter(piece) == colour.cased('R'))
        };
        files.into_iter().filter_map(|x| self.board.cell(x, y)).filter(is_rook).collect()
    }

    fn rook_file(&self, wing: Wing) -> i32 {
        self.castling_files[wing as usize] + if wing == Wing::Long { 1 } else { -1 }
    }

    pub(super) fn castle(&self, state: &State, wing: Wing) -> Result<Move, Hindrance> {
        if !self.may_ever_castle(state.mover) {
            return Err(Hindrance::NotInGame);
        }
        let side = state.mover.index();
        let (king, rook) = state.kings[side]
            .zip(state.castling_rooks[side][wing as usize])
            .ok_or(Hindrance::NoRight)?;
        let piece = state.at(king).ok_or(Hindrance::NoRight)?;
        let ((x, y), target) = (self.board.xy(king), self.castling_files[wing as usize]);
        let files = [x, target, self.board.xy(rook).0, self.rook_file(wing)];
        let (left, right) = files.iter().fold((x, x), |(a, b), file| (a.min(*file), b.max(*file)));
        let is_clear = |cell: Cell| {
            !self.is_barred(state, cell)
                && (state.at(cell).is_none() || [king, rook].contains(&cell))
        };
        if let Some(x) = (left..=right).find(|x| !self.board.cell(*x, y).is_some_and(is_clear)) {
            return Err(Hindrance::InTheWay(x, y));
        }
        let to = self.board.cell(target, y).ok_or(Hindrance::InTheWay(target, y))?;
        Ok(Move::new(piece, king, to, Special::Castle(wing)))
    }

    /// Where the rook goes, in the rank of a cell.
    pub(super) fn rook_landing(&self, in_rank: Cell, wing: Wing) -> Option<Cell> {
        self.board.cell(self.rook_file(wing), self.board.xy(in_rank).1)
    }

    /// Moves the rook, once the king is lifted.
    pub(super) fn move_castling_rook(&self, next: &mut State, rook: Cell, wing: Wing) {
        if let Some((piece, landing)) = next.lift(rook).zip(self.rook_landing(rook, wing)) {
            next.put(landing, piece);
        }
    }

    /// Refuses castling out of, through or into attack.
    pub(super) fn guard_castling(
        &self,
        state: &State,
        next: &State,
        mv: &Move,
    ) -> Result<(), Violation> {
        if !mv.is_castling() || self.options.castling_ignores_attacks {
            return Ok(());
        }
        let ((start, y), (end, _)) = (self.board.xy(mv.start()), self.board.xy(mv.to));
        let files = (0..=(end - start).abs()).map(|steps| start + steps * (end - start).signum());
        let guard =
            |state: &State, cell| match self.attacker(state, cell, mv.piece.colour().other()) {
                Some(by) => Err(Violation::CastlesInAttack { cell, by }),
                None => Ok(()),
            };
        // Some attacks depend on the king being there, and no longer where it was.
        let mut passing = state.clone();
        passing.replace(mv.start(), None);
        for cell in files.filter_map(|x| self.board.cell(x, y)) {
            let displaced = passing.replace(cell, Some(mv.piece));
            guard(&passing, cell)?;
            passing.replace(cell, displaced);
        }
        guard(next, mv.to)
    }
}
