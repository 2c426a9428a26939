//! Where the enemy stone may go that a player drops after their own.

use super::{State, Verdict, refuse, rule};
use crate::board::{Board, Cell, Tiling};

/// The square of the straight distance, in some unit.
fn distance(board: &Board, from: Cell, to: Cell) -> i32 {
    let ((x, y), (to_x, to_y)) = (board.xy(from), board.xy(to));
    // Rows of hexagons are √3 half-cells apart.
    let row_weight = if board.tiling() == Tiling::Hexagons { 3 } else { 1 };
    (x - to_x).pow(2) + row_weight * (y - to_y).pow(2)
}

/// A board that `goes_on` has empty cells to its right and below it.
pub(crate) fn check_nearest(
    board: &Board,
    state: &State,
    own: Cell,
    cell: Cell,
    goes_on: bool,
) -> Verdict {
    let neighbours = || board.side_steps().iter().filter_map(|step| board.step(own, *step));
    if neighbours().any(|near| near == cell) {
        return Ok(());
    }
    let leads_out = |step: &(i32, i32)| {
        board.step(own, *step).is_none() && step.1 >= 0 && board.xy(own).0 + step.0 >= 0
    };
    if goes_on && board.side_steps().iter().any(leads_out) {
        return refuse(
            rule::NOT_NEAREST,
            "the enemy stone on {0} is not next to {1}",
            &[cell, own],
        );
    }
    let reach = distance(board, own, cell);
    let is_nearer =
        |other: &Cell| state.stones.is_vacant(*other) && distance(board, own, *other) < reach;
    match neighbours().chain(board.cells()).find(is_nearer) {
        Some(nearer) => {
            let why = "{0} is not among the empty cells nearest to the own stone: {1} is nearer";
            refuse(rule::NOT_NEAREST, why, &[cell, nearer])
        }
        None => Ok(()),
    }
}

pub(crate) fn check_adjacent(board: &Board, own: Cell, cell: Cell) -> Verdict {
    if board.line_steps().iter().any(|step| board.step(own, *step) == Some(cell)) {
        return Ok(());
    }
    refuse(rule::NOT_NEAREST, "the enemy stone on {0} is not next to {1}", &[cell, own])
}
