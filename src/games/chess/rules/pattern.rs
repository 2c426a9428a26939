//! What a written move or an action asks for, and the moves on the board that fit it.

use super::army::PieceType;
use super::castling::Wing;
use super::pieces::Piece;
use super::{Chess, Move, State};
use crate::board::{Cell, column_letter};
use crate::games::chess::options::Weapon;

/// A cell, a file, a rank, or anywhere. Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) struct Place {
    pub file: Option<u8>,
    pub rank: Option<u8>,
}

impl Place {
    pub fn xy(self) -> Option<(i32, i32)> {
        Some((self.file?.into(), self.rank?.into()))
    }

    pub fn is_cell(self) -> bool {
        self.xy().is_some()
    }

    pub fn is_anywhere(self) -> bool {
        self == Self::default()
    }

    /// As a move spells it: `e4`, `e`, `4` or nothing.
    pub fn text(self) -> String {
        let file = self.file.map(|file| column_letter(file.into()).to_string());
        file.into_iter().chain(self.rank.map(|rank| (u32::from(rank) + 1).to_string())).collect()
    }

    /// As a message names it.
    pub fn phrase(self) -> String {
        match (self.file, self.rank) {
            (Some(_), None) => format!("the {}-file", self.text()),
            (None, Some(_)) => format!("rank {}", self.text()),
            _ => self.text(),
        }
    }
}

/// Which piece is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) enum PieceFilter {
    #[default]
    Any,
    /// Any piece that moves as a pawn.
    Pawn,
    Letter(char),
}

impl PieceFilter {
    #[inline]
    fn fits(self, piece_type: &PieceType) -> bool {
        match self {
            Self::Any => true,
            Self::Pawn => piece_type.has_pawn_moves,
            Self::Letter(letter) => piece_type.letter == letter,
        }
    }
}

/// What is said of a capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) enum Capture {
    #[default]
    Unsaid,
    /// It is marked, but the mark may be untrue.
    Marked,
    Required,
    /// It must take a piece with this letter.
    Of(char),
    Forbidden,
}

/// What the piece is to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) enum Change {
    Promotion(char),
    Facing(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) struct MovePattern {
    pub filter: PieceFilter,
    pub from: Place,
    pub to: Place,
    pub castle: Option<Wing>,
    pub capture: Capture,
    pub change: Option<Change>,
    pub placed: Place,
    pub weapon: Option<Weapon>,
}

impl MovePattern {
    pub fn castling(wing: Wing) -> Self {
        Self { castle: Some(wing), ..Self::default() }
    }
}

impl Chess {
    pub fn place(&self, cell: Cell) -> Place {
        let (x, y) = self.board.xy(cell);
        Place { file: Some(x as u8), rank: Some(y as u8) }
    }

    pub fn cell_at(&self, place: Place) -> Option<Cell> {
        place.xy().and_then(|(x, y)| self.board.cell(x, y))
    }

    #[inline]
    pub fn lies_in(&self, cell: Cell, place: Place) -> bool {
        let own = self.place(cell);
        place.file.or(own.file) == own.file && place.rank.or(own.rank) == own.rank
    }

    #[inline]
    pub fn is_of_kind(&self, piece: Piece, filter: PieceFilter) -> bool {
        filter.fits(self.army.of(piece))
    }

    /// The mover's pieces that a move may mean.
    #[inline]
    pub fn pieces_matching<'a>(
        &'a self,
        state: &'a State,
        pattern: &'a MovePattern,
    ) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        let kinds = self.army.kinds_where(|piece_type| pattern.filter.fits(piece_type));
        self.pieces_of_kinds(state, state.mover, kinds)
            .filter(|(cell, _)| self.lies_in(*cell, pattern.from))
    }

    /// The wing on which a move castles, by saying so or by naming the king's two cells.
    pub(super) fn castling_meant(&self, state: &State, pattern: &MovePattern) -> Option<Wing> {
        if pattern.castle.is_some() || !pattern.from.is_cell() {
            return pattern.castle;
        }
        let side = state.mover.index();
        let (king, to) = (state.kings[side]?, self.cell_at(pattern.to)?);
        let ((x, y), (to_x, to_y)) = (self.board.xy(king), self.board.xy(to));
        let is_king =
            self.lies_in(king, pattern.from) && self.is_of_kind(state.at(king)?, pattern.filter);
        let leads_there = |wing: &Wing| {
            // In a route, the king's own cell is known without being written.
            let onto_rook = (self.options.shuffled || !self.options.routes)
                && state.castling_rooks[side][*wing as usize] == Some(to);
            let at_home =
                self.own_rank(state.mover, king) == 1 || state.castling_rooks[side] != [None; 2];
            let jumps = to_x == self.castling_files[*wing as usize] && x.abs_diff(to_x) != 1;
            onto_rook || (at_home && jumps && to_y == y)
        };
        let wing = Wing::BOTH.into_iter().find(leads_there).filter(|_| is_king)?;
        let mut walks_there = false;
        self.travels(state, king, state.at(king)?, |mv| walks_there |= mv.to == to);
        (!walks_there).then_some(wing)
    }

    /// Each move that goes where the pattern says, with the choices that are asked for, legal or not.
    #[inline]
    pub fn moves_matching(
        &self,
        state: &State,
        pattern: &MovePattern,
        mut visit: impl FnMut(Move),
    ) {
        let mut offer = |mv: Move| {
            if let Some(mv) = self.with_choices(mv, pattern) {
                visit(mv);
            }
        };
        if let Some(wing) = self.castling_meant(state, pattern) {
            return self.castle(state, wing).into_iter().for_each(offer);
        }
        let target = self.cell_at(pattern.to);
        for (from, piece) in self.pieces_matching(state, pattern) {
            self.travels_towards(state, from, piece, target, |mv| {
                let as_asked = mv.as_pawn || pattern.filter != PieceFilter::Pawn;
                if self.lies_in(mv.to, pattern.to)
                    && as_asked
                    && self.takes_as(state, &mv, pattern.capture)
                {
                    offer(mv);
                }
            });
        }
    }

    fn takes_as(&self, state: &State, mv: &Move, capture: Capture) -> bool {
        let victim = mv.victim(state);
        match capture {
            Capture::Required => victim.is_some(),
            Capture::Of(letter) => victim.is_some_and(|piece| self.army.of(piece).letter == letter),
            Capture::Forbidden => victim.is_none(),
            // Only the mark distinguishes a capture en passant from the same piece's move to that cell.
            Capture::Marked | Capture::Unsaid if self.may_take_or_pass(state, mv) => {
                mv.is_en_passant() == (capture == Capture::Marked)
            }
            Capture::Marked | Capture::Unsaid => true,
        }
    }

    fn may_take_or_pass(&self, state: &State, mv: &Move) -> bool {
        let mut count = 0;
        if self.passed_pawn(state, mv.to, state.mover).is_some() {
            self.travels(state, mv.from, mv.piece, |other| count += usize::from(other.to == mv.to));
        }
        count > 1
    }

    /// None if the choice does not exist: a facing for a piece that has none, or a stray cell.
    fn with_choices(&self, mv: Move, pattern: &MovePattern) -> Option<Move> {
        let becomes = match pattern.change {
            None => None,
            Some(Change::Promotion(letter)) => Some(self.army.kind(letter)?),
            Some(Change::Facing(facing)) => Some(self.army.facing(mv.piece.kind(), facing)?),
        };
        let placed = match pattern.placed.is_anywhere() {
            true => None,
            false => Some(self.cell_at(pattern.placed)?),
        };
        let stays =
            |cell: &Cell| *cell == mv.to && becomes.is_some() && self.options.promotion_anywhere;
        Some(Move {
            becomes,
            placed: placed.filter(|cell| !stays(cell)),
            weapon: pattern.weapon,
            ..mv
        })
    }

    /// Each legal move that fits, with the state after it.
    #[inline]
    pub fn fits(&self, state: &State, pattern: &MovePattern, mut visit: impl FnMut(Move, State)) {
        if self.ready(state).is_ok() {
            self.moves_matching(state, pattern, |mv| {
                if let Ok(next) = self.attempt(state, &mv) {
                    visit(mv, next);
                }
            });
        }
    }
}
