//! Dragging, falling and vanishing.

use super::notation::Target;
use super::{Cubic, State, rule_ids as rule};
use crate::board::{Board, Cell, FirstRow};
use crate::games::core::{Checked, Illegal, Refusal};

/// A block's move, by so many files to the right; never 0.
#[derive(Clone, Copy, Hash)]
pub(super) struct Drag {
    pub from: Cell,
    pub files: i32,
}

pub(super) enum Violation {
    NoDrag,
    SecondDrag,
    NoBlock(Cell),
    OffRank(Cell, Box<str>),
    Stopped { from: Cell, at: Cell, by: Obstacle },
}

/// Why a dragged block takes no further step.
pub(super) enum Obstacle {
    Wall,
    Block(Cell),
    /// It fell or vanished after its last step.
    Gone,
}

impl Cubic {
    /// Lets blocks fall and vanish until all are at rest, and says whether the `watched` block has
    /// stayed where it was.
    pub(super) fn settle(
        &self,
        state: &mut State,
        watched: Option<Cell>,
        vanished: &mut Vec<Cell>,
    ) -> bool {
        let State { board, blocks, .. } = state;
        let down = if board.first_row() == FirstRow::Bottom { -1 } else { 1 };
        let mut stayed = true;
        loop {
            for row in 0..board.height() {
                let y = if down < 0 { row } else { board.height() - 1 - row };
                for cell in (0..board.width()).filter_map(|x| board.cell(x, y)) {
                    let Some(letter) = blocks.on(cell) else { continue };
                    let below = board.ray(cell, (0, down)).take_while(|at| blocks.is_vacant(*at));
                    if let Some(floor) = below.last() {
                        blocks.lift(cell);
                        blocks.put(floor, letter);
                        stayed &= watched != Some(cell);
                    }
                }
            }
            // Groups share no block, so taking them one by one is taking them all at once.
            let before = vanished.len();
            for cell in board.cells() {
                let Some(letter) = blocks.on(cell) else { continue };
                if board.beside(cell).any(|at| blocks.on(at) == Some(letter)) {
                    let group = blocks.group(board, cell, letter);
                    for &member in group.iter().filter(|_| group.len() >= self.options.group) {
                        blocks.lift(member);
                        stayed &= watched != Some(member);
                        vanished.push(member);
                    }
                }
            }
            if vanished.len() == before {
                return stayed;
            }
        }
    }

    /// Moves a block one cell and settles the level. Gives its new cell, and whether it is still there.
    fn step(
        &self,
        state: &mut State,
        from: Cell,
        way: i32,
        vanished: &mut Vec<Cell>,
    ) -> Result<(Cell, bool), Obstacle> {
        let to = state.board.step(from, (way, 0)).ok_or(Obstacle::Wall)?;
        if !state.blocks.is_vacant(to) {
            return Err(Obstacle::Block(to));
        }
        let letter = state.blocks.lift(from).ok_or(Obstacle::Gone)?;
        state.blocks.put(to, letter);
        Ok((to, self.settle(state, Some(to), vanished)))
    }

    /// Every legal drag, of any length.
    pub(super) fn drags(&self, state: &State) -> Vec<Drag> {
        let mut drags = Vec::new();
        let blocks = state.board.cells().filter(|cell| !state.blocks.is_vacant(*cell));
        for (from, way) in blocks.flat_map(|from| [(from, -1), (from, 1)]) {
            let (mut state, mut at, mut held) = (state.clone(), from, true);
            let mut files = 0;
            while held && let Ok(next) = self.step(&mut state, at, way, &mut Vec::new()) {
                (at, held) = next;
                files += way;
                drags.push(Drag { from, files });
            }
        }
        drags
    }

    /// Plays a drag, and gives the cell on which it ends.
    pub(super) fn drag(
        &self,
        state: &mut State,
        Drag { from, files }: Drag,
        vanished: &mut Vec<Cell>,
    ) -> Result<Cell, Violation> {
        if std::mem::replace(&mut state.dragged, true) {
            return Err(Violation::SecondDrag);
        }
        let (mut at, mut held) = (from, true);
        for _ in 0..files.abs() {
            let step = match held {
                true => self.step(state, at, files.signum(), vanished),
                false => Err(Obstacle::Gone),
            };
            (at, held) = step.map_err(|by| Violation::Stopped { from, at, by })?;
        }
        Ok(at)
    }
}

impl Drag {
    pub fn named(state: &State, name: &str, target: Target) -> Checked<Self, Violation> {
        let board = &state.board;
        let from = board.parse_cell_or_hole(name).ok_or_else(|| Illegal::NoCell(name.into()))?;
        let (x, y) = board.xy(from);
        match target {
            _ if state.dragged => Err(Violation::SecondDrag.into()),
            _ if state.blocks.is_vacant(from) => Err(Violation::NoBlock(from).into()),
            Target::Beside(files) => Ok(Self { from, files }),
            Target::Cell(to) => match board.coordinates_of(to) {
                Some((file, rank)) if rank == y && file != x => Ok(Self { from, files: file - x }),
                _ => Err(Violation::OffRank(from, to.into()).into()),
            },
        }
    }
}

impl Violation {
    pub fn explain(self, board: &Board) -> Refusal {
        let name = |cell| board.name(cell);
        let (rule, why, cells) = match self {
            Self::NoDrag => (rule::TOO_FEW_MOVES, "this turn drags no block".into(), vec![]),
            Self::SecondDrag => (rule::TOO_MANY_MOVES, "a turn is one drag".into(), vec![]),
            Self::NoBlock(cell) => {
                let what = if board.is_hole(cell) { "a wall" } else { "empty" };
                let why = format!("there is no block to drag: {} is {what}", name(cell));
                (rule::EMPTY_CELL, why, vec![cell])
            }
            Self::OffRank(from, to) => {
                let why = format!("the block on {} cannot go to {to}", name(from));
                (rule::UNREACHABLE, why + ": a drag goes along its rank", vec![from])
            }
            Self::Stopped { from, at, by } => {
                let (rule, cause, culprit) = match by {
                    Obstacle::Wall => {
                        (rule::BLOCKED, format!("it meets a wall beside {}", name(at)), at)
                    }
                    Obstacle::Block(cell) => {
                        (rule::OCCUPIED, format!("a block on {} is in the way", name(cell)), cell)
                    }
                    Obstacle::Gone => {
                        (rule::DRAG_BROKEN, format!("it falls or vanishes at {}", name(at)), at)
                    }
                };
                let why = format!("the block on {} cannot be dragged so far: {cause}", name(from));
                (rule, why, vec![from, culprit])
            }
        };
        Refusal::illegal(rule, why).marking(cells.into_iter().map(name))
    }
}
