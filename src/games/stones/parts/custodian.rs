//! The capture of a run of enemy stones between two own ones.

use super::State;
use crate::board::{Board, Cell};
use crate::games::stones::options::Custodian;

pub(crate) fn capture(
    board: &Board,
    state: &mut State,
    cell: Cell,
    kind: Custodian,
    run: Option<[usize; 2]>,
) {
    let [least, most] = run.unwrap_or([1, usize::MAX]);
    for &step in board.line_steps() {
        let length = board.ray(cell, step).take_while(|at| state.has(*at, state.enemy())).count();
        let is_closed =
            board.ray(cell, step).nth(length).is_some_and(|end| state.has(end, state.own()));
        if is_closed && (least..=most).contains(&length) {
            for taken in board.ray(cell, step).take(length) {
                state.set(taken, (kind == Custodian::Flip).then_some(state.own()));
            }
            state.turn.has_captured = true;
        }
    }
}
