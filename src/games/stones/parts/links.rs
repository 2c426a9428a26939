//! Links between stones that are diagonal neighbours. Two links never cross.

use super::{Legality, State, refuse, rule};
use crate::board::{Board, Cell, Step};
use crate::games::stones::violation::check_stone;

/// For the one at index `way`, `way ^ 2` is its opposite and `way ^ 1` its mirror image.
const DIAGONALS: [Step; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A link holds while both its stones do, and a cell forgets its links when its stone changes.
fn is_linked(board: &Board, state: &State, cell: Cell, way: usize) -> bool {
    let has = |cell: Cell, way: usize| state.links[cell.index()] & 1 << way != 0;
    has(cell, way) && board.step(cell, DIAGONALS[way]).is_some_and(|end| has(end, way ^ 2))
}

pub(crate) fn steps_from(board: &Board, state: &State, cell: Cell) -> impl Iterator<Item = Step> {
    let ways = 0..if state.links.is_empty() { 0 } else { DIAGONALS.len() };
    ways.filter(move |way| is_linked(board, state, cell, *way)).map(|way| DIAGONALS[way])
}

/// The names of the two ends of each link.
pub(crate) fn all(board: &Board, state: &State) -> Vec<[String; 2]> {
    let from = |cell: Cell| {
        let downwards = steps_from(board, state, cell).filter(|step| step.1 > 0);
        downwards.filter_map(move |step| Some([cell, board.step(cell, step)?]))
    };
    board.cells().flat_map(from).map(|ends| ends.map(|cell| board.name(cell))).collect()
}

/// Whether either diagonal of the square is linked.
fn is_taken(board: &Board, state: &State, cell: Cell, way: usize) -> bool {
    let beside = board.step(cell, (DIAGONALS[way].0, 0));
    is_linked(board, state, cell, way)
        || beside.is_some_and(|it| is_linked(board, state, it, way ^ 1))
}

fn join(state: &mut State, from: Cell, to: Cell, way: usize) {
    state.links[from.index()] |= 1 << way;
    state.links[to.index()] |= 1 << (way ^ 2);
}

pub(crate) fn link(board: &Board, state: &mut State, from: Cell, to: Cell) -> Legality {
    check_stone(state, from, state.own())?;
    check_stone(state, to, state.own())?;
    let Some(way) = DIAGONALS.iter().position(|step| board.step(from, *step) == Some(to)) else {
        return refuse(rule::BAD_LINK, "{0} and {1} are not diagonal neighbours", &[from, to]);
    };
    if is_taken(board, state, from, way) {
        return refuse(
            rule::LINK_TAKEN,
            "the square between {0} and {1} has a link already",
            &[from, to],
        );
    }
    join(state, from, to, way);
    state.changed.push(from);
    Ok(())
}

/// Joins a stone to each own diagonal neighbour, where the square is free.
pub(crate) fn link_all(board: &Board, state: &mut State, cell: Cell) {
    for (way, step) in DIAGONALS.into_iter().enumerate() {
        if let Some(end) = board.step(cell, step).filter(|end| state.has(*end, state.own()))
            && !is_taken(board, state, cell, way)
        {
            join(state, cell, end, way);
        }
    }
}
