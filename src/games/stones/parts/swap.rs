//! The swap, with which the second player takes over the first stone.

use super::{Legality, State, refuse, rule};
use crate::board::{Board, Cell, Shape};

/// The lone stone's cell, and its mirror image. Only a board with two pairs of sides is mirrored.
pub(crate) fn cells(board: &Board, state: &State) -> Option<[Cell; 2]> {
    let mut stones = board.cells().filter(|cell| !state.stones.is_vacant(*cell));
    let stone = stones.next().filter(|_| stones.next().is_none())?;
    let (x, row) = (board.xy(stone).0, board.drawn_row(stone));
    let image = match board.shape() {
        Shape::Square => board.cell(row, board.drawn_y(x)),
        Shape::Rhombus => board.cell(2 * row + (x - row) / 2, board.drawn_y((x - row) / 2)),
        _ => Some(stone),
    };
    Some([stone, image?])
}

fn spend_turn(board: &Board, state: &mut State) -> Legality {
    if state.counter.turns() != 1 || state.counter.moves() > 0 || state.turn.is_spent {
        return refuse(rule::SWAP, "a swap can only be the whole of turn 2", &[]);
    }
    if state.vacancies + 1 != board.cells().count() {
        return refuse(rule::SWAP, "a swap needs exactly one stone on the board", &[]);
    }
    (state.turn.is_spent, state.is_open_to_both) = (true, false);
    Ok(())
}

/// Mirrors the stone, and gives it the swapper's colour.
pub(crate) fn pieces(board: &Board, state: &mut State) -> Legality {
    spend_turn(board, state)?;
    let Some([stone, image]) = cells(board, state) else {
        return refuse(rule::SWAP, "the stone's mirror image is off the board", &[]);
    };
    state.set(stone, None);
    state.set(image, Some(state.own()));
    Ok(())
}

/// Exchanges the players' colours, so that the same colour is still to move after this turn.
pub(crate) fn sides(board: &Board, state: &mut State) -> Legality {
    spend_turn(board, state)?;
    state.are_sides_swapped = true;
    state.colour ^= 1;
    Ok(())
}
