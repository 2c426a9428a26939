//! Stones and arrows that travel along a ray.

use super::{Legality, State, refuse, rule};
use crate::board::{Board, Cell};
use crate::games::stones::violation::check_stone;

/// The empty cells that can be reached over empty cells.
pub(crate) fn reach(board: &Board, state: &State, from: Cell) -> impl Iterator<Item = Cell> {
    let along = move |step| board.ray(from, step).take_while(|cell| state.stones.is_vacant(*cell));
    board.line_steps().iter().copied().flat_map(along)
}

pub(crate) fn check_path(board: &Board, state: &State, from: Cell, to: Cell) -> Legality {
    if reach(board, state, from).any(|cell| cell == to) {
        return Ok(());
    }
    let leads_there = |step: &&_| board.ray(from, **step).any(|cell| cell == to);
    let Some(step) = board.line_steps().iter().find(leads_there) else {
        return refuse(rule::BAD_MOVE, "{0} to {1} is no straight line", &[from, to]);
    };
    let obstacle = board.ray(from, *step).find(|cell| !state.stones.is_vacant(*cell)).unwrap_or(to);
    if obstacle == to {
        return state.stones.check_vacant(to);
    }
    refuse(rule::BLOCKED, "{0} is in the way to {1}", &[obstacle, to])
}

/// Moves an own stone by one step, or by any number if it `slides`.
pub(crate) fn shift(
    board: &Board,
    state: &mut State,
    from: Cell,
    to: Cell,
    slides: bool,
) -> Legality {
    check_stone(state, from, state.own())?;
    if slides {
        check_path(board, state, from, to)?;
    } else if board.around(from).all(|near| near != to) {
        return refuse(rule::BAD_MOVE, "{0} to {1} is not one step", &[from, to]);
    }
    state.stones.check_vacant(to)?;
    state.set(from, None);
    state.set(to, Some(state.own()));
    state.placed.retain(|cell| *cell != from);
    state.placed.push(to);
    Ok(())
}
