//! Scores that are lists of sizes, compared from the largest down.

use super::{Grid, State, line};
use crate::board::Cell;
use crate::games::stones::options::Score;

pub(crate) fn sizes(kind: Score, grid: &Grid, state: &State, letter: char) -> Vec<usize> {
    let groups = || grid.groups(state, grid.stones_of(state, letter));
    let is_snake = |group: &Vec<Cell>| {
        group.iter().all(|cell| (1..=2).contains(&grid.joined(state, *cell).count()))
    };
    let mut sizes = match kind {
        Score::Group => groups().map(|group| group.len()).collect(),
        Score::Snake => groups().filter(is_snake).map(|group| group.len()).collect(),
        Score::Line => line::rows(grid, state, letter),
        Score::Agreed => Vec::new(),
    };
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes
}
