//! The capture of groups that have no liberty, as in Go.

use super::{Grid, Legality, State};
use crate::board::Cell;
use crate::games::stones::options::Tolerance;
use crate::games::stones::state::{NEUTRAL, Oddity};
use crate::games::stones::violation::Violation;

/// Stands in for the stones of a group while the group is searched.
const VISITED: char = '*';

#[inline]
fn is_liberty(state: &State, cell: Cell) -> bool {
    matches!(state.stones.on(cell), None | Some(NEUTRAL))
}

/// Whether the group of a stone has no liberty. If so, its cells are added to `state.changed`.
#[inline]
fn is_surrounded(grid: &Grid, state: &mut State, cell: Cell, letter: char) -> bool {
    !grid.touching(cell).iter().any(|near| is_liberty(state, *near))
        && search(grid, state, cell, letter)
}

/// Walks a group until it finds a liberty. `state.changed` is its queue, so it allocates nothing.
fn search(grid: &Grid, state: &mut State, cell: Cell, letter: char) -> bool {
    let first = state.changed.len();
    state.changed.push(cell);
    state.stones.put(cell, VISITED);
    let (mut next, mut is_free) = (first, false);
    while !is_free && next < state.changed.len() {
        for &near in grid.touching(state.changed[next]) {
            is_free |= is_liberty(state, near);
            if state.has(near, letter) {
                state.stones.put(near, VISITED);
                state.changed.push(near);
            }
        }
        next += 1;
    }
    for &stone in &state.changed[first..] {
        state.stones.put(stone, letter);
    }
    if is_free {
        state.changed.truncate(first);
    }
    !is_free
}

/// Takes off the stones that are listed from this place of `state.changed` on.
fn remove(state: &mut State, first: usize) {
    let end = state.changed.len();
    for at in first..end {
        state.set(state.changed[at], None);
    }
    state.changed.truncate(end);
    state.turn.has_captured = true;
}

/// Takes off the surrounded enemy groups that touch a stone. Then its own group needs a liberty,
/// unless it `is_spared`.
#[inline]
pub(crate) fn capture(
    grid: &Grid,
    state: &mut State,
    cell: Cell,
    is_spared: &dyn Fn(&State) -> bool,
) -> Legality {
    let (own, enemy) = (state.own(), state.enemy());
    for &near in grid.touching(cell) {
        let first = state.changed.len();
        if state.has(near, enemy) && is_surrounded(grid, state, near, enemy) {
            remove(state, first);
        }
    }
    let first = state.changed.len();
    if !is_surrounded(grid, state, cell, own) {
        return Ok(());
    }
    match state.rule_set.suicide {
        _ if is_spared(state) => state.changed.truncate(first),
        _ if state.changed.len() == first + 1 => return Err(Violation::Suicide(cell).into()),
        Tolerance::Illegal => return Err(Violation::Suicide(cell).into()),
        tolerance => {
            remove(state, first);
            if tolerance == Tolerance::Warned {
                state.turn.oddity = Some(Oddity::Suicide(cell));
            }
        }
    }
    Ok(())
}
