//! From where a piece could come to a cell on an empty board of up to 64 cells. That spares the search
//! the pieces that cannot matter, and for plain pieces and pawns often the search itself.

use super::army::{Gait, PieceType, Stride};
use super::links::Link;
use super::pieces::{Colour, Kind, Kinds, Piece};
use super::{Chess, Move, Place, Special, State};
use crate::board::Cell;
use crate::processor::indices;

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
    /// By colour and cell, the cells from which a piece may go to it if it is empty.
    walks: Box<[[BySort; 64]; 2]>,
    /// Likewise those from which a piece may take on it.
    attacks: Box<[[BySort; 64]; 2]>,
    /// By colour, the cells on each of the army's approaches to a cell.
    approaches: [Vec<Table>; 2],
    /// By target and origin, the cells that every approach passes between them.
    between: Vec<Table>,
    /// Whether all attacks from one cell on another pass the same cells, and any piece there stops them.
    has_single_ways: bool,
    /// Whether every piece that is aimed at a cell, with a free way, attacks it.
    tells_attacks: bool,
    /// The kinds of which the tables tell the moves exactly, and which walk as they take.
    plain: Kinds,
    /// By colour, the pawn's one step ahead, if the tables tell its other moves exactly.
    pawn_step: Option<[Link; 2]>,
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

/// The one stride that takes nothing, if all are single steps and the others only take.
fn only_walk(strides: &[Stride]) -> Option<Link> {
    let mut walks = strides.iter().filter(|it| it.moves);
    let are_steps = strides.iter().all(|it| it.range == 1 && it.moves != it.captures);
    walks.next().filter(|_| are_steps && walks.next().is_none()).map(|it| it.link)
}

/// The cells of a side's pieces that a table has aimed at a cell.
#[inline(always)]
fn aimed_at(table: &[[BySort; 64]; 2], state: &State, colour: Colour, to: Cell) -> u64 {
    let origins = &table[colour.index()][to.index() % 64];
    let aimed = origins.iter().zip(&state.sorts).fold(0, |set, (from, on)| set | from & on);
    aimed & state.sides[colour.index()]
}

impl Sights {
    fn new(rules: &Chess) -> Option<Self> {
        let Chess { board, army, .. } = rules;
        (board.slots() <= 64).then_some(())?;
        let line = |from: Cell, link: Link, range: u16| {
            let next = move |cell: &Cell| army.links.follow(link, *cell).filter(|it| *it != from);
            std::iter::successors(next(&from), next).take(range.into())
        };
        let kinds = army.kinds_where(|_| true);
        let origins = |counts: fn(&Stride) -> bool, is_walk: bool| {
            let mut origins = Box::new([[[0; SORTS]; 64]; 2]);
            for piece in kinds.iter().flat_map(|kind| Colour::BOTH.map(|it| Piece::new(it, kind))) {
                let (table, sort) = (&mut origins[piece.colour().index()], sort_of(piece.kind()));
                if army.of(piece).facing.is_some() || army.with_gaits.contains(piece.kind()) {
                    table.iter_mut().for_each(|sets| sets[sort] = u64::MAX);
                    continue;
                }
                for stride in army.strides(piece).iter().filter(|it| counts(it)) {
                    let range = stride.range.saturating_add((stride.pawn && is_walk).into());
                    for from in board.cells() {
                        line(from, stride.link, range)
                            .for_each(|to| table[to.index()][sort] |= bit(from));
                    }
                }
            }
            origins
        };
        let (walks, attacks) = (origins(|it| it.moves, true), origins(|it| it.captures, false));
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
        let tells_attacks = has_single_ways && kinds.iter().count() <= SORTS && !army.has_facings();
        let are_exact =
            tells_attacks && !rules.is_armed() && !rules.options.en_passant_by_any_piece;
        let is_plain = |it: &Stride| it.gait == Gait::Plain && it.moves && it.captures && !it.pawn;
        let plain =
            army.kinds_where(|own: &PieceType| are_exact && own.strides[0].iter().all(is_plain));
        let pawn_step = army.pawn.filter(|_| are_exact).and_then(|pawn| {
            let [white, black] = army.piece_type(pawn).strides.each_ref().map(|it| only_walk(it));
            Some([white?, black?])
        });
        Some(Self {
            walks,
            attacks,
            approaches,
            between,
            has_single_ways,
            tells_attacks,
            plain,
            pawn_step,
        })
    }

    /// Whether no piece stands on the cells that every way between two passes.
    #[inline]
    fn is_open(&self, state: &State, from: usize, to: Cell) -> bool {
        self.between[to.index()][from % 64] & (state.sides[0] | state.sides[1]) == 0
    }
}

impl Chess {
    #[inline(always)]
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
        let aimed = |table| aimed_at(table, state, state.mover, to);
        (aimed(&sights.walks) | aimed(&sights.attacks)) & of_kinds
    }

    /// Whether a piece can go from one cell to another, if the tables alone tell.
    #[inline(always)]
    pub(super) fn can_go(&self, state: &State, piece: Piece, from: Cell, to: Cell) -> Option<bool> {
        let sights = self.sights()?;
        (sights.plain.contains(piece.kind()) && state.hazards.bar_nothing()).then(|| {
            let origins = &sights.walks[piece.colour().index()][to.index() % 64];
            origins[sort_of(piece.kind())] & bit(from) != 0
                && sights.is_open(state, from.index(), to)
                && !state.holds(to, piece.colour())
        })
    }

    /// The move of the mover's one piece of a kind that can go from a place to a cell, if the tables
    /// alone tell. They do not for a capture en passant.
    #[inline(always)]
    pub(super) fn sole_move(
        &self,
        state: &State,
        kind: Kind,
        from: Place,
        to: Cell,
    ) -> Option<Move> {
        let (sights, colour, sort) = (self.sights()?, state.mover, sort_of(kind));
        (state.hazards.bar_nothing() && !state.holds(to, colour)).then_some(())?;
        let (is_plain, takes) = (sights.plain.contains(kind), state.at(to).is_some());
        let table = if takes { &sights.attacks } else { &sights.walks };
        let own = state.sorts[sort] & state.sides[colour.index()];
        let mut origins = table[colour.index()][to.index() % 64][sort] & own;
        if !from.is_anywhere() || !origins.is_power_of_two() {
            let fits = |at: &usize| {
                self.lies_in(self.slots[*at], from) && (!is_plain || sights.is_open(state, *at, to))
            };
            origins = indices(origins).filter(fits).map(|at| 1 << at).sum();
        }
        let from =
            self.slots[origins.is_power_of_two().then(|| origins.trailing_zeros())? as usize];
        let mv = Move { as_pawn: !is_plain, ..Move::new(state.at(from)?, from, to, Special::None) };
        if is_plain {
            return sights.is_open(state, from.index(), to).then_some(mv);
        }
        let step = sights.pawn_step.filter(|_| Some(kind) == self.army.pawn)?[colour.index()];
        match self.army.links.follow(step, from) {
            _ if takes => Some(mv),
            _ if self.passed_pawn(state, to, colour).is_some() => None,
            Some(skipped) if skipped != to => {
                let is_free = state.at(skipped).is_none() && self.may_double_step(from, mv.piece);
                is_free.then_some(Move { special: Special::DoubleStep { skipped }, ..mv })
            }
            _ => Some(mv),
        }
    }

    /// The one suspect, if there is no other and it surely attacks.
    #[inline(always)]
    pub(super) fn sure_attacker(&self, state: &State, suspects: u64) -> Option<Cell> {
        let is_sure = self.sights()?.tells_attacks && state.hazards.bar_nothing();
        (is_sure && suspects.is_power_of_two())
            .then(|| self.slots[suspects.trailing_zeros() as usize])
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
        let aimed = indices(aimed_at(&sights.attacks, state, by, target));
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
