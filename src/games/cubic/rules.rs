//! Dragging, falling and vanishing.

use std::sync::Arc;

use super::notation::Target;
use super::rule_ids as rule;
use super::{Cubic, State};
use crate::board::{Board, Cell, FirstRow};
use crate::games::core::Refusal;
use crate::record::Action;

/// Why a dragged block takes no further step.
enum Stop {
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
                let mut beside = board.side_steps().iter().filter_map(|way| board.step(cell, *way));
                if beside.any(|at| blocks.on(at) == Some(letter)) {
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
    ) -> Result<(Cell, bool), Stop> {
        let to = state.board.step(from, (way, 0)).ok_or(Stop::Wall)?;
        if !state.blocks.is_vacant(to) {
            return Err(Stop::Block(to));
        }
        let letter = state.blocks.lift(from).ok_or(Stop::Gone)?;
        state.blocks.put(to, letter);
        Ok((to, self.settle(state, Some(to), vanished)))
    }

    /// Every legal drag, of any length.
    pub(super) fn drags(&self, state: &State) -> Vec<(Cell, Cell)> {
        let mut drags = Vec::new();
        let blocks = state.board.cells().filter(|cell| !state.blocks.is_vacant(*cell));
        for (from, way) in blocks.flat_map(|from| [(from, -1), (from, 1)]) {
            let (mut state, mut at, mut held) = (state.clone(), from, true);
            while held && let Ok(next) = self.step(&mut state, at, way, &mut Vec::new()) {
                (at, held) = next;
                drags.push((from, at));
            }
        }
        drags
    }

    /// Plays a drag. Only an explained one has its action.
    pub(super) fn drag(
        &self,
        state: &mut State,
        name: &str,
        target: Target,
        explain: bool,
    ) -> Result<Option<Action>, Refusal> {
        if std::mem::replace(&mut state.dragged, true) {
            return Err(Refusal::illegal(rule::TOO_MANY_MOVES, "a turn is one drag"));
        }
        let board = Arc::clone(&state.board);
        let block = board.parse(name).and_then(|cell| Some((cell, state.blocks.on(cell)?)));
        let (from, letter) =
            block.ok_or_else(|| Refusal::worded(explain, || no_block(&board, name)))?;
        let files = files_to(&board, from, target, explain)?;
        let (mut at, mut held, mut vanished) = (from, true, Vec::new());
        for _ in 0..files.abs() {
            let step = match held {
                true => self.step(state, at, files.signum(), &mut vanished),
                false => Err(Stop::Gone),
            };
            (at, held) =
                step.map_err(|stop| Refusal::worded(explain, || stopped(&board, from, at, &stop)))?;
        }
        vanished.sort_unstable();
        vanished.dedup();
        Ok(explain.then(|| Action {
            piece: Some(letter.to_string()),
            captures: Action::list(vanished.iter().map(|cell| board.name(*cell))),
            ..Action::moving(board.name(from), board.name(at))
        }))
    }
}

/// How far to the right a drag goes; never 0.
fn files_to(board: &Board, from: Cell, target: Target, explain: bool) -> Result<i32, Refusal> {
    let name = match target {
        Target::Beside(files) => return Ok(files),
        Target::Cell(name) => name,
    };
    let (x, y) = board.xy(from);
    match board.coordinates_of(name) {
        Some((file, rank)) if rank == y && file != x => Ok(file - x),
        _ => Err(Refusal::worded(explain, || {
            let from = board.name(from);
            let why =
                format!("the block on {from} cannot go to {name}: a drag goes along its rank");
            Refusal::illegal(rule::UNREACHABLE, why).marking([from])
        })),
    }
}

fn no_block(board: &Board, name: &str) -> Refusal {
    let Some(cell) = board.parse_cell_or_hole(name) else {
        return Refusal::no_cell(board, name);
    };
    let (name, what) = (board.name(cell), if board.is_hole(cell) { "a wall" } else { "empty" });
    Refusal::illegal(rule::EMPTY_CELL, format!("there is no block to drag: {name} is {what}"))
        .marking([name])
}

fn stopped(board: &Board, from: Cell, at: Cell, stop: &Stop) -> Refusal {
    let (rule, cause, culprit) = match *stop {
        Stop::Wall => (rule::BLOCKED, format!("it meets a wall beside {}", board.name(at)), at),
        Stop::Block(cell) => {
            (rule::OCCUPIED, format!("a block on {} is in the way", board.name(cell)), cell)
        }
        Stop::Gone => {
            (rule::DRAG_BROKEN, format!("it falls or vanishes at {}", board.name(at)), at)
        }
    };
    let from = board.name(from);
    let why = format!("the block on {from} cannot be dragged so far: {cause}");
    Refusal::illegal(rule, why).marking([from, board.name(culprit)])
}
