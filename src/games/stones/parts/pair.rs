//! Where the enemy stone may go that a player drops after their own.

use super::{Legality, State, refuse, rule, squared_length};
use crate::board::{Board, Cell};

const NOT_NEXT: &str = "the enemy stone on {0} is not next to {1}";

fn distance(board: &Board, from: Cell, to: Cell) -> i32 {
    let ((x, y), (to_x, to_y)) = (board.xy(from), board.xy(to));
    squared_length(board, (x - to_x, y - to_y))
}

/// If the board `goes_on`, there are more empty cells beyond its right and lower edges.
pub(crate) fn check_nearest(
    board: &Board,
    state: &State,
    own: Cell,
    cell: Cell,
    goes_on: bool,
) -> Legality {
    if board.beside(own).any(|near| near == cell) {
        return Ok(());
    }
    let leads_out = |step: &(i32, i32)| {
        board.step(own, *step).is_none() && step.1 >= 0 && board.xy(own).0 + step.0 >= 0
    };
    if goes_on && board.side_steps().iter().any(leads_out) {
        return refuse(rule::NOT_NEAREST, NOT_NEXT, &[cell, own]);
    }
    let reach = distance(board, own, cell);
    let is_nearer =
        |other: &Cell| state.stones.is_vacant(*other) && distance(board, own, *other) < reach;
    match board.beside(own).chain(board.cells()).find(is_nearer) {
        Some(nearer) => {
            let why = "{0} is not among the empty cells nearest to the own stone: {1} is nearer";
            refuse(rule::NOT_NEAREST, why, &[cell, nearer])
        }
        None => Ok(()),
    }
}

pub(crate) fn check_adjacent(board: &Board, own: Cell, cell: Cell) -> Legality {
    if board.around(own).any(|near| near == cell) {
        return Ok(());
    }
    refuse(rule::NOT_NEAREST, NOT_NEXT, &[cell, own])
}
