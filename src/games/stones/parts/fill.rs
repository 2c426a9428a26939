//! Fills each 2 by 2 square that has a diagonal of one colour, one enemy stone and one empty cell.

use super::State;
use crate::board::{Board, Cell};
use crate::games::core::STONES;

/// Whether an empty cell completes such a square for a colour.
fn is_wanted(board: &Board, state: &State, cell: Cell, colour: usize) -> bool {
    let has = |step, colour: usize| {
        board.step(cell, step).is_some_and(|it| state.has(it, STONES[colour]))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .any(|(dx, dy)| has((dx, 0), colour) && has((0, dy), colour) && has((dx, dy), 1 - colour))
}

/// All such cells fill at once, again and again. One that both colours want goes to the mover.
pub(crate) fn fill(board: &Board, state: &mut State) {
    let mut done = 0;
    while done < state.changed.len() {
        let around = |cell: &Cell| board.around(*cell).chain([*cell]);
        let wanted = |cell: Cell| {
            let mut colours = [state.colour, 1 - state.colour].into_iter();
            colours
                .find(|colour| is_wanted(board, state, cell, *colour))
                .map(|colour| (cell, colour))
        };
        let near = state.changed[done..].iter().flat_map(around);
        let mut fills: Vec<_> =
            near.filter(|cell| state.stones.is_vacant(*cell)).filter_map(wanted).collect();
        fills.sort_unstable();
        fills.dedup();
        done = state.changed.len();
        for (cell, colour) in fills {
            state.set(cell, Some(STONES[colour]));
        }
    }
}
