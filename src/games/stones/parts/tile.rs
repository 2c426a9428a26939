//! Tiles of three hexagons: an enemy stone, and two own stones around a compass point from it.

use super::{State, refuse, rule};
use crate::board::{Board, Cell, FirstRow, Step};
use crate::games::core::Checked;
use crate::games::stones::violation::Violation;

pub(crate) const COMPASS: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];
/// Clockwise from the upper left, as drawn. Each compass point lies between a step and the next.
const STEPS: [Step; 6] = [(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)];

pub(crate) fn compass(name: &str) -> Option<u8> {
    COMPASS.iter().position(|point| point.eq_ignore_ascii_case(name)).map(|at| at as u8)
}

fn around(board: &Board, cell: Cell, compass: usize) -> Option<[Cell; 2]> {
    let down = if board.first_row() == FirstRow::Top { 1 } else { -1 };
    let [a, b] =
        [compass, (compass + 1) % 6].map(|at| board.step(cell, (STEPS[at].0, down * STEPS[at].1)));
    Some([a?, b?])
}

/// Lays a tile, and gives the cells of its own stones.
pub(crate) fn lay(
    board: &Board,
    state: &mut State,
    at: Cell,
    compass: u8,
) -> Checked<[Cell; 2], Violation> {
    let Some(own) = around(board, at, compass.into()) else {
        return refuse(rule::NO_SUCH_CELL, "the tile on {0} does not fit on the board", &[at]);
    };
    let tile = [(at, state.enemy()), (own[0], state.own()), (own[1], state.own())];
    for (cell, _) in tile.iter().filter(|(cell, letter)| !state.has(*cell, *letter)) {
        state.stones.check_vacant(*cell)?;
    }
    let is_vacant = |cell: &Cell| state.stones.is_vacant(*cell);
    let is_hemmed_in = |cell: Cell| {
        is_vacant(&cell)
            && !(0..6).filter_map(|way| around(board, cell, way)).any(|it| it.iter().all(is_vacant))
    };
    if let Some((covered, _)) = tile.iter().find(|(cell, _)| !is_vacant(cell))
        && !tile.iter().any(|(cell, _)| is_hemmed_in(*cell))
    {
        let why = "the tile lies on {0}, but fills no cell that a tile on empty cells could not";
        return refuse(rule::OVERLAP, why, &[*covered]);
    }
    for (cell, letter) in tile {
        if state.stones.is_vacant(cell) {
            state.set(cell, Some(letter));
        }
    }
    Ok(own)
}
