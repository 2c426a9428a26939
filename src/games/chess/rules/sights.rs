//! From where a piece could come to a cell on an empty board. It only spares the search for moves
//! and attacks the pieces that cannot matter, and only on boards of up to 64 cells.

use super::army::{Army, Gait};
use super::links::Link;
use super::pieces::{Colour, Kind, Kinds, Piece};
use super::{Chess, State};
use crate::board::{Board, Cell};

/// Most games that a run meets are only tried for a turn or two, and would not repay the tables.
const TURNS_WITHOUT: usize = 8;

/// For each cell, a set of cells.
type Table = [u64; 64];

#[derive(Debug)]
pub(super) struct Sights {
    /// By colour and kind, the cells that a move to a cell may start from.
    origins: [Vec<Table>; 2],
    /// By colour, the cells on each of the army's approaches to a cell.
    approaches: [Vec<Table>; 2],
    /// By colour, those on any.
    any_approach: [Table; 2],
    /// By target and origin, the cells that every approach passes between them.
    between: Vec<Table>,
}

/// The cell as a set. On a larger board the sets mean nothing.
#[inline]
pub(super) fn bit(cell: Cell) -> u64 {
    1 << (cell.index() % 64)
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
    fn new(board: &Board, army: &Army) -> Option<Self> {
        (board.slots() <= 64).then_some(())?;
        let line = |from: Cell, link: Link, range: u16| {
            let next = move |cell: &Cell| army.links.follow(link, *cell).filter(|it| *it != from);
            std::iter::successors(next(&from), next).take(range.into())
        };
        let origins = |piece: Piece| {
            if army.of(piece).facing.is_some() || army.with_gaits.contains(piece.kind()) {
                return [u64::MAX; 64];
            }
            let mut table = [0; 64];
            for stride in army.strides(piece).iter().filter(|stride| stride.gait == Gait::Plain) {
                let range = stride.range.saturating_add((stride.pawn && stride.moves).into());
                for from in board.cells() {
                    line(from, stride.link, range).for_each(|to| table[to.index()] |= bit(from));
                }
            }
            table
        };
        let of_colour = |colour| {
            let kinds = army.kinds_where(|_| true).iter();
            kinds.map(|kind| origins(Piece::new(colour, kind))).collect()
        };
        let mut between = vec![[u64::MAX; 64]; board.slots()];
        let approaches = Colour::BOTH.map(|colour| {
            let mut tables = vec![[0; 64]; army.approaches(colour).len()];
            for (table, approach) in tables.iter_mut().zip(army.approaches(colour)) {
                for to in board.cells() {
                    for from in line(to, approach.back, approach.farthest) {
                        between[to.index()][from.index()] &= table[to.index()];
                        table[to.index()] |= bit(from);
                    }
                }
            }
            tables
        });
        let any_approach = approaches.each_ref().map(|tables| {
            std::array::from_fn(|cell| tables.iter().fold(0, |set, table| set | table[cell]))
        });
        Some(Self { origins: Colour::BOTH.map(of_colour), approaches, any_approach, between })
    }

    #[inline]
    fn origins(&self, colour: Colour, kind: Kind, to: Cell) -> u64 {
        self.origins[colour.index()][kind.index()][to.index() % 64]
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
            self.sights.get_or_init(|| Sights::new(&self.board, &self.army));
        }
    }

    /// The cells from which a side's piece of some kinds might come to a cell.
    #[inline]
    pub(super) fn origins(&self, colour: Colour, kinds: Kinds, to: Option<Cell>) -> u64 {
        let Some((sights, to)) = self.sights().zip(to) else { return u64::MAX };
        let kinds = indices(kinds.0.into()).map(|kind| Kind(kind as u8));
        kinds.fold(0, |set, kind| set | sights.origins(colour, kind, to))
    }

    /// Whether a piece on a cell might stand in the way of an attack.
    pub(super) fn may_shield(&self, cell: Cell, target: Cell, attacker: Cell) -> bool {
        let between = |sights: &Sights| sights.between[target.index()][attacker.index()];
        self.sights().is_some_and(|sights| between(sights) & bit(cell) != 0)
    }

    /// The indices of the army's approaches on which a side has a piece that might attack a cell.
    #[inline]
    pub(super) fn manned_approaches(
        &self,
        state: &State,
        target: Cell,
        by: Colour,
    ) -> impl Iterator<Item = usize> {
        let (at, mut suspects) = (target.index() % 64, u64::MAX);
        let sights = self.sights();
        if let Some(sights) = sights {
            let (occupied, between) = (state.sides[0] | state.sides[1], &sights.between[at]);
            let near = indices(state.sides[by.index()] & sights.any_approach[by.index()][at]);
            let seen = near
                .fold(0, |set, from| set | u64::from(between[from % 64] & occupied == 0) << from);
            suspects = indices(seen).fold(0, |set, from| {
                let reach = |piece: Piece| sights.origins(by, piece.kind(), target);
                set | state.grid[from].map_or(0, reach) & 1 << from
            });
        }
        let count = if suspects == 0 { 0 } else { self.army.approaches(by).len() };
        let tables = sights.map(|sights| &sights.approaches[by.index()]);
        (0..count).filter(move |index| tables.is_none_or(|it| it[*index][at] & suspects != 0))
    }
}
