//! Marches, captures, sidesteps and the race to the far row.

use super::Phalanxes;
use super::violation::Violation;
use crate::board::{Cell, Step};
use crate::games::core::{STONES, Stones, TurnCounter};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub counter: TurnCounter,
    /// Whose pieces move now: 0 for `x`, 1 for `o`.
    pub colour: usize,
    pub stones: Stones,
}

impl State {
    pub fn own(&self) -> char {
        STONES[self.colour]
    }
}

/// An unbroken line of the mover's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Phalanx {
    pub ends: [Cell; 2],
    /// From the first end towards the second. None for a single stone.
    pub lie: Option<Step>,
    pub size: usize,
}

/// A legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Advance {
    pub phalanx: Phalanx,
    pub heading: Step,
    pub distance: usize,
    /// The first enemy stone that is taken, and how many are.
    pub capture: Option<(Cell, usize)>,
}

/// An advance, and the stone of the phalanx by which it is named.
pub(super) type Move = (Advance, Cell);

impl Advance {
    pub fn captured(&self) -> usize {
        self.capture.map_or(0, |(_, count)| count)
    }

    /// The end that goes ahead; in a sidestep, the second.
    pub fn leader(&self) -> Cell {
        let backwards = (-self.heading.0, -self.heading.1);
        self.phalanx.ends[usize::from(self.phalanx.lie != Some(backwards))]
    }
}

fn is_diagonal((dx, dy): Step) -> bool {
    dx != 0 && dy != 0
}

impl Phalanxes {
    /// The direction and the number of steps from one cell to another in line with it.
    fn bearing(&self, from: Cell, to: Cell) -> Option<(Step, usize)> {
        let board = &self.board;
        let (dx, dy) = (board.xy(to).0 - board.xy(from).0, board.depth(to) - board.depth(from));
        board.line_steps().iter().find_map(|&(x, y)| {
            let count = if y == 0 { dx / x } else { dy / y };
            (count > 0 && (x * count, y * count) == (dx, dy)).then_some(((x, y), count as usize))
        })
    }

    /// So many cells in a line, the first included.
    fn run(&self, first: Cell, way: Step, count: usize) -> impl Iterator<Item = Cell> {
        std::iter::once(first).chain(self.board.ray(first, way)).take(count)
    }

    pub(super) fn members(&self, phalanx: Phalanx) -> impl Iterator<Item = Cell> {
        self.run(phalanx.ends[0], phalanx.lie.unwrap_or_default(), phalanx.size)
    }

    pub(super) fn victims(&self, advance: &Advance) -> impl Iterator<Item = Cell> {
        advance
            .capture
            .into_iter()
            .flat_map(|(first, count)| self.run(first, advance.heading, count))
    }

    /// Where a stone of the phalanx ends up.
    pub(super) fn landing(&self, advance: &Advance, stone: Cell) -> Cell {
        self.board.ray(stone, advance.heading).take(advance.distance).last().unwrap_or(stone)
    }

    pub(super) fn phalanx(&self, state: &State, ends: [Cell; 2]) -> Result<Phalanx, Violation> {
        let phalanx = match self.bearing(ends[0], ends[1]) {
            Some((lie, steps)) => Phalanx { ends, lie: Some(lie), size: steps + 1 },
            None if ends[0] == ends[1] => Phalanx { ends, lie: None, size: 1 },
            None => return Err(Violation::NoLine(ends)),
        };
        let mut last = ends[0];
        for cell in self.members(phalanx) {
            match state.stones.on(cell) {
                None => return Err(Violation::Empty(cell)),
                Some(stone) if stone != state.own() => return Err(Violation::Enemy(cell)),
                Some(_) => last = cell,
            }
        }
        if last == ends[1] { Ok(phalanx) } else { Err(Violation::NoLine(ends)) }
    }

    /// The move that takes one stone of a phalanx to a target, and the others with it.
    pub(super) fn advance(
        &self,
        state: &State,
        phalanx: Phalanx,
        stone: Cell,
        target: Cell,
    ) -> Result<Advance, Violation> {
        let (heading, distance) =
            self.bearing(stone, target).ok_or(Violation::NoWay(stone, target))?;
        self.check(state, Advance { phalanx, heading, distance, capture: None })
    }

    fn check(&self, state: &State, advance: Advance) -> Result<Advance, Violation> {
        let (dx, dy) = advance.heading;
        match advance.phalanx.lie {
            Some(lie) if lie != (dx, dy) && lie != (-dx, -dy) => self.sidestep(state, advance, lie),
            _ => self.march(state, advance),
        }
    }

    fn march(&self, state: &State, advance: Advance) -> Result<Advance, Violation> {
        let Advance { phalanx, heading, distance, .. } = advance;
        if distance > phalanx.size {
            return Err(Violation::TooFar { size: phalanx.size, distance });
        }
        let mut head = advance.leader();
        for gone in 1..=distance {
            head = self.board.step(head, heading).ok_or(Violation::OffBoard(advance.leader()))?;
            match state.stones.on(head) {
                Some(stone) if stone == state.own() || gone < distance => {
                    return Err(Violation::InTheWay { cell: head, own: stone == state.own() });
                }
                _ => {}
            }
        }
        let Some(enemy) = state.stones.on(head) else {
            return Ok(advance);
        };
        let behind = self.board.ray(head, heading);
        let run = 1 + behind.take_while(|cell| state.stones.on(*cell) == Some(enemy)).count();
        if run >= phalanx.size {
            return Err(Violation::TooStrong { cell: head, run, size: phalanx.size });
        }
        Ok(Advance { capture: Some((head, run)), ..advance })
    }

    fn sidestep(&self, state: &State, advance: Advance, lie: Step) -> Result<Advance, Violation> {
        let ends = advance.phalanx.ends;
        if !self.sidesteps {
            return Err(Violation::Sideways(ends));
        }
        if advance.distance > 1 {
            return Err(Violation::WideSidestep(ends, advance.distance));
        }
        if self.has_diagonals() && is_diagonal(lie) && is_diagonal(advance.heading) {
            return Err(Violation::DiagonalSidestep(ends));
        }
        for stone in self.members(advance.phalanx) {
            let landing =
                self.board.step(stone, advance.heading).ok_or(Violation::OffBoard(stone))?;
            if !state.stones.is_vacant(landing) {
                return Err(Violation::SidestepBlocked(stone, landing));
            }
        }
        Ok(advance)
    }

    fn has_diagonals(&self) -> bool {
        self.board.line_steps().len() > self.board.side_steps().len()
    }

    pub(super) fn carry_out(&self, state: &mut State, advance: &Advance) {
        let own = state.own();
        for cell in self.victims(advance).chain(self.members(advance.phalanx)) {
            state.stones.lift(cell);
        }
        for stone in self.members(advance.phalanx) {
            state.stones.put(self.landing(advance, stone), own);
        }
    }

    /// The mover's phalanxes that begin on a cell, so that each is met once over the board.
    fn phalanxes_from(&self, state: &State, first: Cell) -> impl Iterator<Item = Phalanx> {
        let steps = self.board.line_steps();
        let longer = steps[..steps.len() / 2].iter().flat_map(move |&lie| {
            let line = self
                .board
                .ray(first, lie)
                .take_while(|cell| state.stones.on(*cell) == Some(state.own()));
            line.zip(2..).map(move |(last, size)| Phalanx {
                ends: [first, last],
                lie: Some(lie),
                size,
            })
        });
        std::iter::once(Phalanx { ends: [first; 2], lie: None, size: 1 }).chain(longer)
    }

    pub(super) fn advances(&self, state: &State) -> impl Iterator<Item = Advance> {
        let stones = self.board.cells().filter(|cell| state.stones.on(*cell) == Some(state.own()));
        stones.flat_map(|first| self.phalanxes_from(state, first)).flat_map(move |phalanx| {
            self.board.line_steps().iter().flat_map(move |&heading| {
                let try_going = move |distance| {
                    self.check(state, Advance { phalanx, heading, distance, capture: None }).ok()
                };
                (1..=phalanx.size).map_while(try_going)
            })
        })
    }

    /// How many stones a colour has on its far row.
    pub(super) fn arrived(&self, state: &State, colour: usize) -> usize {
        let (row, stone) = (&self.far_rows[colour], Some(STONES[colour]));
        row.iter().filter(|cell| state.stones.on(**cell) == stone).count()
    }

    /// The colour that has won, which is asked only between turns.
    pub(super) fn winner(&self, state: &State) -> Option<usize> {
        let mover = state.colour;
        if self.arrived(state, mover) > self.arrived(state, 1 - mover) {
            return Some(mover);
        }
        // A lone step is the cheap proof that a move is left.
        let can_step = |cell: Cell| {
            state.stones.on(cell) == Some(state.own())
                && self.board.around(cell).any(|next| state.stones.is_vacant(next))
        };
        let can_move = self.board.cells().any(can_step) || self.advances(state).next().is_some();
        (!can_move).then_some(1 - mover)
    }
}
