//! What a written move or an action asks for, and the moves on the board that fit it.

use super::castling::Wing;
use super::pieces::{Kinds, Piece};
use super::{Chess, Move, Place, Placing, State};
use crate::board::Cell;
use crate::games::chess::options::Weapon;

/// Which piece is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) enum PieceFilter {
    #[default]
    Any,
    /// Any piece that moves as a pawn.
    Pawn,
    Letter(char),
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
    /// Whether the piece comes from the hand instead.
    pub is_drop: bool,
    pub to: Place,
    pub castle: Option<Wing>,
    pub capture: Capture,
    pub change: Option<Change>,
    pub placed: Placing,
    pub weapon: Option<Weapon>,
}

impl MovePattern {
    pub fn castling(wing: Wing) -> Self {
        Self { castle: Some(wing), ..Self::default() }
    }

    /// Whether it is castling or a drop, and so names no piece on the board.
    pub fn is_whole(&self) -> bool {
        self.castle.is_some() || self.is_drop
    }

    pub fn dropping(letter: char, to: Place) -> Self {
        Self { filter: PieceFilter::Letter(letter), is_drop: true, to, ..Self::default() }
    }
}

impl Chess {
    pub fn place(&self, cell: Cell) -> Place {
        Place::at(self.board.xy(cell))
    }

    #[inline(always)]
    pub fn cell_at(&self, place: Place) -> Option<Cell> {
        place.xy().and_then(|(x, y)| self.board.cell(x, y))
    }

    #[inline]
    pub fn lies_in(&self, cell: Cell, place: Place) -> bool {
        place.contains(self.board.xy(cell))
    }

    #[inline]
    pub fn is_of_kind(&self, piece: Piece, filter: PieceFilter) -> bool {
        self.kinds_fitting(filter).contains(piece.kind())
    }

    #[inline(always)]
    fn kinds_fitting(&self, filter: PieceFilter) -> Kinds {
        match filter {
            PieceFilter::Any => Kinds::ALL,
            PieceFilter::Pawn => self.army.with_pawn_moves,
            PieceFilter::Letter(letter) => self.army.kinds_lettered(letter),
        }
    }

    /// The mover's pieces that a move may mean.
    #[inline]
    pub fn pieces_matching<'a>(
        &'a self,
        state: &'a State,
        pattern: &'a MovePattern,
    ) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_of_kinds(state, state.mover, self.kinds_fitting(pattern.filter))
            .filter(|(cell, _)| self.lies_in(*cell, pattern.from))
    }

    /// The wing on which a move castles, by saying so or by naming the king's two cells.
    #[inline]
    pub(super) fn castling_meant(&self, state: &State, pattern: &MovePattern) -> Option<Wing> {
        pattern.castle.or_else(|| {
            pattern.from.is_cell().then(|| self.castling_between_cells(state, pattern))?
        })
    }

    fn castling_between_cells(&self, state: &State, pattern: &MovePattern) -> Option<Wing> {
        let side = state.mover.index();
        let (king, to) = (state.kings[side]?, self.cell_at(pattern.to)?);
        let ((x, y), (to_x, to_y)) = (self.board.xy(king), self.board.xy(to));
        let is_king =
            self.lies_in(king, pattern.from) && self.is_of_kind(state.at(king)?, pattern.filter);
        let leads_there = |wing: &Wing| {
            // In a route, the king's own cell is known without being written.
            let onto_rook = (self.options.shuffled || !self.options.notation.routes)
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
        if pattern.is_drop {
            let drop = self.dropped(state, pattern.filter).zip(target);
            return drop.into_iter().for_each(|(piece, to)| offer(self.dropping(piece, to)));
        }
        let near = self.movers_towards(state, self.kinds_fitting(pattern.filter), target);
        for (from, piece) in near.filter(|(cell, _)| self.lies_in(*cell, pattern.from)) {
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

    /// The piece that a drop names, if the game has it.
    pub(super) fn dropped(&self, state: &State, filter: PieceFilter) -> Option<Piece> {
        match filter {
            PieceFilter::Letter(letter) => self.army.piece(state.mover.cased(letter)),
            PieceFilter::Any | PieceFilter::Pawn => self.army.piece(state.mover.cased('P')),
        }
    }

    #[inline(always)]
    fn takes_as(&self, state: &State, mv: &Move, capture: Capture) -> bool {
        let victim = mv.victim(state);
        match capture {
            Capture::Required => victim.is_some(),
            Capture::Of(letter) => victim.is_some_and(|piece| self.army.of(piece).letter == letter),
            Capture::Forbidden => victim.is_none(),
            // Only the mark distinguishes a capture en passant from the same piece's move to that cell.
            Capture::Marked | Capture::Unsaid
                if self.passed_pawn(state, mv.to, state.mover).is_some()
                    && self.may_take_or_pass(state, mv) =>
            {
                mv.is_en_passant() == (capture == Capture::Marked)
            }
            Capture::Marked | Capture::Unsaid => true,
        }
    }

    fn may_take_or_pass(&self, state: &State, mv: &Move) -> bool {
        let mut count = 0;
        self.travels(state, mv.start(), mv.piece, |other| count += usize::from(other.to == mv.to));
        count > 1
    }

    /// None if the choice does not exist: a facing for a piece that has none, or a stray cell.
    #[inline(always)]
    fn with_choices(&self, mv: Move, pattern: &MovePattern) -> Option<Move> {
        let becomes = match pattern.change {
            None => None,
            Some(Change::Promotion(letter)) => Some(self.army.kind(letter)?),
            Some(Change::Facing(facing)) => Some(self.army.facing(mv.piece.kind(), facing)?),
        };
        let placed = match pattern.placed {
            None => None,
            Some((x, y)) => Some(self.board.cell(x.into(), y.into())?),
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

    /// A move is the same whether or not it names what its piece must become.
    #[inline(always)]
    fn without_idle_letter(&self, state: &State, mv: Move, next: &State) -> Move {
        if mv.becomes.is_none() || !self.effects_name_pieces() {
            return mv;
        }
        let bare = Move { becomes: None, ..mv };
        if self.attempt(state, &bare).is_ok_and(|other| other == *next) { bare } else { mv }
    }

    /// The move that fits, if it is legal and no other piece could try it. `next` is the state after it.
    #[inline(always)]
    pub fn lone_fit(&self, state: &State, pattern: &MovePattern, next: &mut State) -> Option<Move> {
        self.ready(state).ok()?;
        let mv = match self.evident_match(state, pattern) {
            Some(mv) => mv,
            None => self.only_match(state, *pattern)?,
        };
        self.attempt_into(state, &mv, next).ok()?;
        Some(self.without_idle_letter(state, mv, next))
    }

    #[inline(never)]
    fn only_match(&self, state: &State, pattern: MovePattern) -> Option<Move> {
        let (mut found, mut count) = (None, 0);
        self.moves_matching(state, &pattern, |mv| (found, count) = (Some(mv), count + 1));
        found.filter(|_| count == 1)
    }

    /// The same with no search, for a move such as `Nbd2` or `e4` that has no choice in it.
    #[inline(always)]
    fn evident_match(&self, state: &State, pattern: &MovePattern) -> Option<Move> {
        let MovePattern {
            filter,
            from,
            to,
            capture: capture @ (Capture::Unsaid | Capture::Marked | Capture::Forbidden),
            is_drop: false,
            castle: None,
            change: None,
            placed: None,
            weapon: None,
        } = *pattern
        else {
            return None;
        };
        let to = self
            .cell_at(to)
            .filter(|to| capture != Capture::Forbidden || state.at(*to).is_none())?;
        self.sole_move(state, self.kinds_fitting(filter).only()?, from, to)
    }

    /// Each legal move that fits, with the state after it.
    #[inline]
    pub fn fits(&self, state: &State, pattern: &MovePattern, mut visit: impl FnMut(Move, State)) {
        if self.ready(state).is_ok() {
            self.moves_matching(state, pattern, |mv| {
                if let Ok(next) = self.attempt(state, &mv) {
                    visit(self.without_idle_letter(state, mv, &next), next);
                }
            });
        }
    }
}
