//! The goal of having every shape of four stones as a group.

use std::collections::BTreeSet;

use super::{Grid, State, squared_length};
use crate::board::{Cell, Step, Tiling};

pub(crate) fn total(grid: &Grid) -> usize {
    if grid.board.tiling() == Tiling::Hexagons { 7 } else { 5 }
}

/// How many different shapes a colour has.
pub(crate) fn count(grid: &Grid, state: &State, letter: char) -> usize {
    let fours = grid.groups(state, grid.stones_of(state, letter)).filter(|group| group.len() == 4);
    fours.map(|group| distances(grid, state, group[0])).collect::<BTreeSet<_>>().len()
}

/// The distances between a group's stones, which tell these shapes apart however they lie.
fn distances(grid: &Grid, state: &State, first: Cell) -> Vec<i32> {
    // Walking the group keeps it in one piece on a board that wraps.
    let mut stones: Vec<(Cell, Step)> = vec![(first, (0, 0))];
    let mut done = 0;
    while let Some(&(cell, (x, y))) = stones.get(done) {
        for ((dx, dy), next) in grid.joined(state, cell) {
            if stones.iter().all(|(known, _)| *known != next) {
                stones.push((next, (x + dx, y + dy)));
            }
        }
        done += 1;
    }
    let mut distances = Vec::new();
    for (_, (x, y)) in &stones {
        let steps = stones.iter().map(|(_, to)| (x - to.0, y - to.1));
        distances.extend(steps.map(|step| squared_length(&grid.board, step)));
    }
    distances.sort_unstable();
    distances
}
