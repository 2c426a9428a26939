//! The first stage: where a piece can go, before any question of check or turn.

use super::army::{Gait, Stride};
use super::castling::Wing;
use super::links::Link;
use super::pieces::{Colour, Kind, Kinds, Piece};
use super::{Chess, State};
use crate::board::{Cell, Step, Wrap};
use crate::games::chess::options::Weapon;

/// A move on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) struct Move {
    pub origin: Origin,
    pub to: Cell,
    pub piece: Piece,
    /// Whether the piece moves as a pawn.
    pub as_pawn: bool,
    pub special: Special,
    /// What it is promoted to, or which way it turns; or what the player chooses for an effect.
    pub becomes: Option<Kind>,
    /// Where a promoted piece is put, if not on `to`.
    pub placed: Option<Cell>,
    /// The weapon that the player chooses to fire.
    pub weapon: Option<Weapon>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) enum Origin {
    Cell(Cell),
    Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::games::chess) enum Special {
    None,
    DoubleStep { skipped: Cell },
    EnPassant { victim: Cell },
    Castle(Wing),
}

impl Move {
    pub(super) fn new(piece: Piece, from: Cell, to: Cell, special: Special) -> Self {
        let origin = Origin::Cell(from);
        Self {
            origin,
            to,
            piece,
            as_pawn: false,
            special,
            becomes: None,
            placed: None,
            weapon: None,
        }
    }

    /// The cell that the piece leaves, unless it is dropped.
    pub fn from(&self) -> Option<Cell> {
        match self.origin {
            Origin::Cell(cell) => Some(cell),
            Origin::Hand => None,
        }
    }

    /// The piece's first cell: the one that it leaves, or is dropped on.
    pub fn start(&self) -> Cell {
        self.from().unwrap_or(self.to)
    }

    pub fn is_drop(&self) -> bool {
        self.origin == Origin::Hand
    }

    /// The cell on which it takes, if it does.
    pub fn target(&self) -> Cell {
        match self.special {
            Special::EnPassant { victim } => victim,
            _ => self.to,
        }
    }

    /// Where the piece stands afterwards.
    pub fn landing(&self) -> Cell {
        self.placed.unwrap_or(self.to)
    }

    pub fn is_castling(&self) -> bool {
        matches!(self.special, Special::Castle(_))
    }

    pub fn is_en_passant(&self) -> bool {
        matches!(self.special, Special::EnPassant { .. })
    }

    /// The piece that it takes by going there.
    #[inline(always)]
    pub fn victim(&self, state: &State) -> Option<Piece> {
        state.at(self.target()).filter(|piece| piece.colour() != self.piece.colour())
    }
}

impl Chess {
    pub(super) fn dropping(&self, piece: Piece, to: Cell) -> Move {
        let as_pawn = Some(piece.kind()) == self.army.pawn;
        Move { origin: Origin::Hand, as_pawn, ..Move::new(piece, to, to, Special::None) }
    }

    pub fn pieces<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.board.cells().filter_map(|cell| Some((cell, state.at(cell)?)))
    }

    pub fn pieces_of<'a>(
        &'a self,
        state: &'a State,
        colour: Colour,
    ) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_of_kinds(state, colour, Kinds::ALL)
    }

    /// The same, of some kinds.
    #[inline]
    pub(super) fn pieces_of_kinds<'a>(
        &'a self,
        state: &'a State,
        colour: Colour,
        kinds: Kinds,
    ) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_among(state, colour, kinds, u64::MAX)
    }

    /// The mover's pieces of some kinds, less some that cannot come to a cell.
    #[inline]
    pub(super) fn movers_towards<'a>(
        &'a self,
        state: &'a State,
        kinds: Kinds,
        to: Option<Cell>,
    ) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        self.pieces_among(state, state.mover, kinds, self.origins(state, kinds, to))
    }

    /// A side's pieces of some kinds, where only some of the first 64 cells count.
    #[inline]
    fn pieces_among<'a>(
        &'a self,
        state: &'a State,
        colour: Colour,
        kinds: Kinds,
        among: u64,
    ) -> impl Iterator<Item = (Cell, Piece)> + 'a {
        let (mut found, mut scanned) = (state.sides[colour.index()] & among, 64);
        let candidates = std::iter::from_fn(move || {
            while found == 0 {
                let cells = state.grid.get(scanned..).filter(|it| !it.is_empty())?.iter().take(64);
                found = cells
                    .rev()
                    .fold(0, |bits, piece| bits << 1 | Piece::is_among(*piece, colour, kinds));
                scanned += 64;
            }
            let cell = self.slots[scanned - 64 + found.trailing_zeros() as usize];
            found &= found - 1;
            Some((cell, state.at(cell)?))
        });
        candidates.filter(move |(_, piece)| kinds.contains(piece.kind()))
    }

    /// The next cell of a line that began at `start`, unless the line ends or has come round.
    #[inline(always)]
    pub(super) fn onward(
        &self,
        state: &State,
        start: Cell,
        cell: Cell,
        link: Link,
    ) -> Option<Cell> {
        let next = self.army.links.follow(link, cell);
        next.filter(|next| *next != start && !self.is_barred(state, *next))
    }

    /// The cells that a repeated leap meets, up to and with the first that holds a piece.
    #[inline]
    pub fn ride<'a>(
        &'a self,
        state: &'a State,
        from: Cell,
        link: Link,
        mut range: u16,
    ) -> impl Iterator<Item = Cell> + 'a {
        let mut cell = from;
        std::iter::from_fn(move || {
            range = range.checked_sub(1)?;
            cell = self.onward(state, from, cell, link)?;
            if state.at(cell).is_some() {
                range = 0;
            }
            Some(cell)
        })
    }

    /// The eight cells around one, less those that are missing or barred.
    pub(super) fn around<'a>(
        &'a self,
        state: &'a State,
        centre: Cell,
    ) -> impl Iterator<Item = Cell> + 'a {
        self.army.around.iter().filter_map(move |link| self.onward(state, centre, centre, *link))
    }

    /// The way from one cell to another, on a board that does not wrap.
    #[inline]
    pub(super) fn offset(&self, from: Cell, to: Cell) -> Step {
        let board = &self.board;
        (board.xy(to).0 - board.xy(from).0, board.depth(to) - board.depth(from))
    }

    /// The cells of the enemy pieces that the piece on a cell attacks.
    pub fn targets(&self, state: &State, from: Cell, piece: Piece) -> Vec<Cell> {
        let strides = self.army.strides(piece).iter().filter(|stride| stride.captures);
        let ends = strides.filter_map(|stride| match stride.gait {
            Gait::Plain => self.ride(state, from, stride.link, stride.range).last(),
            _ => self.reach(state, from, stride).pop(),
        });
        let mut cells: Vec<Cell> =
            ends.filter(|cell| state.holds(*cell, piece.colour().other())).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// A cell's rank as a side counts it, from 1 at its own edge.
    #[inline(always)]
    pub fn own_rank(&self, colour: Colour, cell: Cell) -> i32 {
        match colour {
            Colour::White => self.board.depth(cell) + 1,
            Colour::Black => self.board.height() - self.board.depth(cell),
        }
    }

    pub(super) fn is_last_rank(&self, colour: Colour, cell: Cell) -> bool {
        self.own_rank(colour, cell) == self.board.height()
    }

    pub(super) fn may_double_step(&self, from: Cell, piece: Piece) -> bool {
        let rank = self.own_rank(piece.colour(), from);
        !piece.is_marked() && self.double_step_ranks.iter().any(|own| i32::from(*own) == rank)
    }

    /// Each move that a piece can make, once, without castling or the player's further choices.
    pub fn travels(&self, state: &State, from: Cell, piece: Piece, visit: impl FnMut(Move)) {
        self.travels_towards(state, from, piece, None, visit);
    }

    /// The same, but moves that point elsewhere than at a target may be left out.
    #[inline]
    pub(super) fn travels_towards(
        &self,
        state: &State,
        from: Cell,
        piece: Piece,
        target: Option<Cell>,
        mut visit: impl FnMut(Move),
    ) {
        match target.and_then(|to| Some((to, self.can_go(state, piece, from, to)?))) {
            Some((to, true)) => visit(Move::new(piece, from, to, Special::None)),
            Some((_, false)) => {}
            None => self.follow_strides(state, from, piece, target, visit),
        }
    }

    #[inline]
    fn follow_strides(
        &self,
        state: &State,
        from: Cell,
        piece: Piece,
        target: Option<Cell>,
        mut visit: impl FnMut(Move),
    ) {
        if self.is_barred(state, from) {
            return;
        }
        let offset =
            target.filter(|_| self.board.wrap() == Wrap::None).map(|to| self.offset(from, to));
        let piece_type = self.army.of(piece);
        let may_repeat = piece_type.overlapping || self.board.wrap() != Wrap::None;
        let mut seen = Vec::new();
        let mut once = |mv: Move| {
            if may_repeat {
                let key = (mv.to, mv.is_en_passant());
                if seen.contains(&key) {
                    return;
                }
                seen.push(key);
            }
            visit(mv);
        };
        for stride in self.army.strides(piece) {
            if offset.is_none_or(|offset| stride.points_at(offset)) {
                self.follow(state, from, piece, stride, &mut once);
            }
        }
        if piece_type.facing.is_some() {
            once(Move::new(piece, from, from, Special::None));
        }
    }

    #[inline]
    fn follow(
        &self,
        state: &State,
        from: Cell,
        piece: Piece,
        stride: &Stride,
        visit: &mut impl FnMut(Move),
    ) {
        let mv = |to, special| Move { as_pawn: stride.pawn, ..Move::new(piece, from, to, special) };
        let captures = stride.captures && !self.is_armed();
        if stride.gait != Gait::Plain {
            let may_end = |to: &Cell| match state.at(*to) {
                Some(other) => captures && other.colour() != piece.colour(),
                None => stride.moves,
            };
            let ends = self.reach(state, from, stride).into_iter().filter(may_end);
            return ends.for_each(|to| visit(mv(to, Special::None)));
        }
        let doubles =
            stride.pawn && stride.moves && stride.range == 1 && self.may_double_step(from, piece);
        let mut skipped = None;
        for to in self.ride(state, from, stride.link, stride.range + u16::from(doubles)) {
            match (state.at(to), skipped) {
                (None, Some(skipped)) => visit(mv(to, Special::DoubleStep { skipped })),
                (Some(other), None) if captures && other.colour() != piece.colour() => {
                    visit(mv(to, Special::None));
                }
                (Some(_), _) => {}
                (None, None) => {
                    let may_take =
                        captures && (stride.pawn || self.options.en_passant_by_any_piece);
                    let victim = self.passed_pawn(state, to, piece.colour()).filter(|_| may_take);
                    if let Some(victim) = victim {
                        visit(mv(to, Special::EnPassant { victim }));
                    }
                    if stride.moves {
                        visit(mv(to, Special::None));
                    }
                }
            }
            skipped = doubles.then_some(to);
        }
    }

    /// The enemy pawn that can be taken by moving to the empty cell that it skipped.
    #[inline]
    pub(super) fn passed_pawn(&self, state: &State, skipped: Cell, taker: Colour) -> Option<Cell> {
        let steps = state.double_steps.iter().filter(|step| step.skipped == skipped);
        steps.map(|step| step.pawn).find(|pawn| state.holds(*pawn, taker.other()))
    }

    pub fn has_promotion(&self) -> bool {
        !self.promotions.is_empty()
    }

    #[inline]
    pub(super) fn promotes(&self, mv: &Move) -> bool {
        mv.as_pawn && self.has_promotion() && self.is_last_rank(mv.piece.colour(), mv.to)
    }
}
