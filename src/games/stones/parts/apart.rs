//! Limits that keep the stones of one turn apart.

use super::{Grid, Legality, State, refuse, rule};
use crate::board::{Board, Cell, Tiling};
use crate::games::stones::options::Apart;

/// Refuses a drop that shares a line or a quadrant with an earlier one of this turn.
#[inline]
pub(crate) fn check_drop(
    apart: Option<Apart>,
    board: &Board,
    state: &State,
    cell: Cell,
) -> Legality {
    for &earlier in &state.placed {
        let ((x, y), (other_x, other_y)) = (board.xy(cell), board.xy(earlier));
        let (across, down) = ((x - other_x).abs(), (y - other_y).abs());
        let is_in_column = across == 0 && board.tiling() == Tiling::Squares;
        let quadrant = |x: i32, y: i32| (2 * x / board.width(), 2 * y / board.height());
        match apart {
            Some(Apart::Lines) if is_in_column || down == 0 || across == down => {
                return refuse(rule::SAME_LINE, "{0} and {1} are in one line", &[earlier, cell]);
            }
            Some(Apart::Quadrants) if quadrant(x, y) == quadrant(other_x, other_y) => {
                let why = "{0} and {1} are in the same quarter of the board";
                return refuse(rule::SAME_QUADRANT, why, &[earlier, cell]);
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn check_step(apart: Option<Apart>, state: &State, from: Cell) -> Legality {
    if apart == Some(Apart::Pieces) && state.placed.contains(&from) {
        return refuse(
            rule::SAME_PIECE,
            "the stone on {0} has moved in this turn already",
            &[from],
        );
    }
    Ok(())
}

/// Refuses a finished turn with two of its stones in one group.
#[inline]
pub(crate) fn check_groups(apart: Option<Apart>, grid: &Grid, state: &State) -> Legality {
    if apart != Some(Apart::Groups) || state.placed.len() < 2 {
        return Ok(());
    }
    let stones = || state.placed.iter().copied().filter(|cell| state.has(*cell, state.own()));
    for group in grid.groups(state, stones()) {
        let mut members = stones().filter(|cell| group.contains(cell));
        if let (Some(first), Some(second)) = (members.next(), members.next()) {
            let why = "{0} and {1} are in one group when the turn ends";
            return refuse(rule::SAME_GROUP, why, &[first, second]);
        }
    }
    Ok(())
}

pub(crate) fn check_isolated(grid: &Grid, state: &State, cell: Cell) -> Legality {
    match grid.touching(cell).iter().find(|near| !state.stones.is_vacant(**near)) {
        Some(near) => {
            let why = "{0} touches {1}, but the stones of the opening must stand alone";
            refuse(rule::NOT_ISOLATED, why, &[cell, *near])
        }
        None => Ok(()),
    }
}
