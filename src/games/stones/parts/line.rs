//! Straight, unbroken rows of one colour.

use super::{Grid, State};
use crate::board::Cell;

/// The length of each row through a stone.
pub(crate) fn lengths_through(
    grid: &Grid,
    state: &State,
    cell: Cell,
) -> impl Iterator<Item = usize> {
    let is_alike = move |at: &Cell| state.stones.on(*at) == state.stones.on(cell);
    let run = move |way| grid.board.ray(cell, way).take_while(is_alike);
    grid.axes().iter().map(move |&(dx, dy)| {
        let (ahead, end) = run((dx, dy)).fold((0, cell), |(count, _), at| (count + 1, at));
        // On a board that wraps round, a ring must not be counted from both ends.
        let is_ring = grid.board.step(end, (dx, dy)) == Some(cell);
        1 + ahead + if is_ring { 0 } else { run((-dx, -dy)).count() }
    })
}

/// The length of each whole row of two or more stones.
pub(crate) fn rows(grid: &Grid, state: &State, letter: char) -> Vec<usize> {
    let stones = grid.stones_of(state, letter);
    let mut lengths: Vec<usize> =
        stones.flat_map(|cell| lengths_through(grid, state, cell)).filter(|it| *it > 1).collect();
    lengths.sort_unstable();
    // A row has been seen once for each of its stones.
    lengths.chunk_by(usize::eq).flat_map(|same| &same[..same.len() / same[0]]).copied().collect()
}

pub(crate) fn fours(grid: &Grid, state: &State, letter: char) -> usize {
    rows(grid, state, letter).into_iter().filter(|length| *length == 4).count()
}
