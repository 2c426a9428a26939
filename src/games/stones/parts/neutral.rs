//! Neutral stones: two become the mover's, and one of the mover's becomes neutral.

use super::{Grid, Legality, State, refuse, rule};
use crate::board::Cell;
use crate::games::stones::state::{NEUTRAL, Phase};
use crate::games::stones::violation::check_stone;

/// Whether the board has room for a drop and a neutral, or the stones for an exchange. If not, a
/// lone drop or a lone neutral is a whole move.
pub(crate) fn has_full_move(grid: &Grid, state: &State) -> bool {
    state.vacancies >= 2
        || state.stones.count(NEUTRAL) >= 2 && grid.stones_of(state, state.own()).next().is_some()
}

pub(crate) fn flip(grid: &Grid, state: &mut State, cell: Cell) -> Legality {
    if state.turn.phase == Phase::Flipped(2) {
        check_stone(state, cell, state.own())?;
        if state.placed.contains(&cell) {
            let why = "the stone on {0} was not the mover's before this turn";
            return refuse(rule::WRONG_STONE, why, &[cell]);
        }
        state.set(cell, Some(NEUTRAL));
        state.turn.phase = Phase::Start;
        return Ok(());
    }
    check_stone(state, cell, NEUTRAL)?;
    state.turn.phase = match state.turn.phase {
        Phase::Flipped(_) => Phase::Flipped(2),
        _ if state.vacancies == 0 && !has_full_move(grid, state) => Phase::Start,
        _ => Phase::Flipped(1),
    };
    state.set(cell, Some(state.own()));
    state.placed.push(cell);
    Ok(())
}
