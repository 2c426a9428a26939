//! From where a piece could come to a cell on an empty board. It only spares the search for moves
//! and attacks the pieces that cannot matter, and only on boards of up to 64 cells.

use super::army::{Gait, PieceType, Stride};
use super::links::Link;
use super::pieces::{Colour, Kind, Kinds, Piece};
use super::{Chess, State};
use crate::board::Cell;

/// Most games that a run meets are only tried for a turn or two, and would not repay the tables.
const TURNS_WITHOUT: usize = 8;

/// Each kind of piece is a sort of its own. In an army with more kinds, some share one.
const SORTS: usize = 8;

/// For each sort, a set of cells.
pub(super) type BySort = [u64; SORTS];

/// For each cell, a set of cells.
type Table = [u64; 64];

#[derive(Debug)]
pub(super) struct Sights {
    /// By colour and cell, the cells that a move to it may start from.
    origins: Box<[[BySort; 64]; 2]>,
    /// By colour, the cells on each of the army's approaches to a cell.
    approaches: [Vec<Table>; 2],
    /// By target and origin, the cells that every approach passes between them.
    between: Vec<Table>,
    /// Whether all attacks from one cell on another pass the same cells, and any piece there stops them.
    has_single_ways: bool,
    /// The kinds of which the tables tell the moves exactly.
    plain: Kinds,
}

/// The cell as a set. On a larger board the sets mean nothing.
#[inline]
pub(super) fn bit(cell: Cell) -> u64 {
    1 << (cell.index() % 64)
}

#[inline]
pub(super) fn sort_of(kind: Kind) -> usize {
    kind.index() % SORTS
}

/// The members of a set, from the lowest.
#[inline]
fn indices(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

impl Sights {
    fn new(rules: &Chess) -> Option<Self> {
        let Chess { board, army, .. } = rules;
        (board.slots() <= 64).then_some(())?;
        let line = |from: Cell, link: Link, range: u16| {
            let next = move |cell: &Cell| army.links.follow(link, *cell).filter(|it| *it != from);
            std::iter::successors(next(&from), next).take(range.into())
        };
        let (kinds, mut origins) = (army.kinds_where(|_| true), Box::new([[[0; SORTS]; 64]; 2]));
        for piece in kinds.iter().flat_map(|kind| Colour::BOTH.map(|it| Piece::new(it, kind))) {
            let (table, sort) = (&mut origins[piece.colour().index()], sort_of(piece.kind()));
            if army.of(piece).facing.is_some() || army.with_gaits.contains(piece.kind()) {
                table.iter_mut().for_each(|sets| sets[sort] = u64::MAX);
                continue;
            }
            for stride in army.strides(piece) {
                let range = stride.range.saturating_add((stride.pawn && stride.moves).into());
                for from in board.cells() {
                    line(from, stride.link, range)
                        .for_each(|to| table[to.index()][sort] |= bit(from));
                }
            }
        }
        let mut between = vec![[u64::MAX; 64]; board.slots()];
        let mut has_single_ways = army.with_gaits.is_empty();
        let approaches = Colour::BOTH.map(|colour| {
            let mut tables = vec![[0; 64]; army.approaches(colour).len()];
            for (table, approach) in tables.iter_mut().zip(army.approaches(colour)) {
                for to in board.cells() {
                    for from in line(to, approach.back, approach.farthest) {
                        let (known, way) =
                            (&mut between[to.index()][from.index()], &mut table[to.index()]);
                        has_single_ways &= *known == u64::MAX || known == way;
                        *known &= *way;
                        *way |= bit(from);
                    }
                }
            }
            tables
        });
        let are_exact = has_single_ways
            && kinds.iter().count() <= SORTS
            && !rules.is_armed()
            && !rules.options.en_passant_by_any_piece;
        let is_plain = |it: &Stride| it.gait == Gait::Plain && it.moves && it.captures && !it.pawn;
        let plain = army.kinds_where(|own: &PieceType| {
            are_exact && own.facing.is_none() && own.strides[0].iter().all(is_plain)
        });
        Some(Self { origins, approaches, between, has_single_ways, plain })
    }

    /// The cells of a side's pieces that would come to a cell on an empty board, and perhaps more.
    #[inline]
    fn aimed_at(&self, state: &State, colour: Colour, to: Cell) -> u64 {
        let origins = &self.origins[colour.index()][to.index() % 64];
        let aimed = origins.iter().zip(&state.sorts).fold(0, |set, (from, on)| set | from & on);
        aimed & state.sides[colour.index()]
    }

    /// Whether no piece stands on the cells that every way between two passes.
    #[inline]
    fn is_open(&self, state: &State, from: usize, to: Cell) -> bool {
        self.between[to.index()][from % 64] & (state.sides[0] | state.sides[1]) == 0
    }
}

impl Chess {
    #[inline]
    fn sights(&self) -> Option<&Sights> {
        self.sights.get()?.as_ref()
    }

    /// Builds the tables once some play has gone on for long enough.
    #[inline]
    pub(super) fn prepare_sights(&self, state: &State) {
        if state.counter.turns() == TURNS_WITHOUT {
            self.sights.get_or_init(|| Sights::new(self));
        }
    }

    /// The cells of the mover's pieces of some kinds that might come to a cell, and perhaps more.
    #[inline]
    pub(super) fn origins(&self, state: &State, kinds: Kinds, to: Option<Cell>) -> u64 {
        let Some((sights, to)) = self.sights().zip(to) else { return u64::MAX };
        let of_kinds = kinds.only().map_or(u64::MAX, |kind| state.sorts[sort_of(kind)]);
        sights.aimed_at(state, state.mover, to) & of_kinds
    }

    /// Whether a piece can go from one cell to another, if the tables alone tell.
    #[inline(always)]
    pub(super) fn can_go(&self, state: &State, piece: Piece, from: Cell, to: Cell) -> Option<bool> {
        let sights = self.sights()?;
        (sights.plain.contains(piece.kind()) && state.hazards.bar_nothing()).then(|| {
            let origins = &sights.origins[piece.colour().index()][to.index() % 64];
            origins[sort_of(piece.kind())] & bit(from) != 0
                && sights.is_open(state, from.index(), to)
                && !state.holds(to, piece.colour())
        })
    }

    /// The cells on which a piece would stop an attack, if the tables know them all.
    pub(super) fn shields(
        &self,
        target: Cell,
        attacker: Cell,
    ) -> Option<impl Iterator<Item = Cell>> {
        let sights = self.sights().filter(|sights| sights.has_single_ways)?;
        Some(indices(sights.between[target.index()][attacker.index()]).map(|at| self.slots[at]))
    }

    /// The cells of a side's pieces that might attack a cell. Mostly there is none.
    #[inline(always)]
    pub(super) fn suspects(&self, state: &State, target: Cell, by: Colour) -> u64 {
        let Some(sights) = self.sights() else { return u64::MAX };
        let aimed = indices(sights.aimed_at(state, by, target));
        aimed.fold(0, |set, from| set | u64::from(sights.is_open(state, from, target)) << from)
    }

    /// The indices of the army's approaches to a cell on which a suspect stands.
    #[inline]
    pub(super) fn manned_approaches(
        &self,
        suspects: u64,
        target: Cell,
        by: Colour,
    ) -> impl Iterator<Item = usize> {
        let tables = self.sights().map(|sights| &sights.approaches[by.index()]);
        (0..self.army.approaches(by).len()).filter(move |index| {
            tables.is_none_or(|it| it[*index][target.index() % 64] & suspects != 0)
        })
    }
}
