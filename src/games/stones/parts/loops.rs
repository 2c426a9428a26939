//! The goal of closing a loop: round a cell, or round a board that wraps.

use super::{Grid, State};
use crate::board::Cell;
use crate::games::stones::options::Loop;

pub(crate) fn is_closed(kind: Loop, grid: &Grid, state: &State, group: &[Cell]) -> bool {
    match kind {
        Loop::Around => goes_around(grid, state, group[0]),
        // No smaller group has an inside.
        _ if group.len() < 4 => false,
        _ => cuts_off(grid, state, group, kind == Loop::Any),
    }
}

/// Whether two paths to one stone add up to different steps, as they do round a torus.
fn goes_around(grid: &Grid, state: &State, first: Cell) -> bool {
    let mut offsets = vec![None; grid.board.slots()];
    offsets[first.index()] = Some((0, 0));
    let mut open = vec![(first, (0, 0))];
    while let Some((cell, (x, y))) = open.pop() {
        for ((dx, dy), next) in grid.joined(state, cell) {
            let offset = (x + dx, y + dy);
            match offsets[next.index()].replace(offset) {
                None => open.push((next, offset)),
                Some(known) if known != offset => return true,
                Some(_) => {}
            }
        }
    }
    false
}

/// Whether the group cuts a cell off from the edge. A cell with an own stone counts only if
/// `any_cell` is set.
fn cuts_off(grid: &Grid, state: &State, group: &[Cell], any_cell: bool) -> bool {
    let board = &grid.board;
    let beside = |cell: Cell| board.side_steps().iter().map(move |step| board.step(cell, *step));
    let is_on_edge = |cell: &Cell| beside(*cell).any(|near| near.is_none());
    let mut is_wall = vec![false; board.slots()];
    group.iter().for_each(|cell| is_wall[cell.index()] = true);
    let mut is_outside = vec![false; board.slots()];
    let mut open: Vec<Cell> = board.cells().filter(is_on_edge).collect();
    while let Some(cell) = open.pop() {
        if !is_wall[cell.index()] && !std::mem::replace(&mut is_outside[cell.index()], true) {
            open.extend(beside(cell).flatten());
        }
    }
    let is_inside = |cell: &Cell| {
        !is_outside[cell.index()]
            && beside(*cell).all(|near| near.is_some_and(|it| !is_outside[it.index()]))
    };
    let own = state.stones.on(group[0]);
    board.cells().filter(is_inside).any(|cell| any_cell || state.stones.on(cell) != own)
}
