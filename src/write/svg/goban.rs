//! The lines and star points of a board whose stones stand on crossings.

use maud::{Markup, html};

use super::plan::{CELL, Plan};
use crate::board::{Board, Cell, Wrap};

/// The corners' points and the centre; from 15 lines on, the sides' too.
fn is_star(board: &Board, cell: Cell) -> bool {
    let (x, y) = board.xy(cell);
    let least = board.width().min(board.height());
    let inset = if least >= 12 { 3 } else { 2 };
    let is_outer = |at: i32, lines: i32| at == inset || at == lines - 1 - inset;
    let is_middle = |at: i32, lines: i32| 2 * at + 1 == lines;
    let places = [(x, board.width()), (y, board.height())];
    let count = |is: &dyn Fn(i32, i32) -> bool| places.iter().filter(|it| is(it.0, it.1)).count();
    match (count(&is_outer), count(&is_middle)) {
        _ if board.wrap() != Wrap::None || board.shape().is_open() => false,
        (_, 2) => least >= 5,
        (2, _) => least >= 8,
        (1, 1) => least >= 15,
        _ => false,
    }
}

pub(super) fn draw(plan: &Plan, colour: &str) -> Markup {
    let board = plan.board;
    // Each point draws half of the way to each neighbour, which also serves holes and wrapping.
    let cross = |cell: Cell| {
        let (x, y) = plan.centre(cell);
        let down = plan.down();
        let reach = |step| if board.step(cell, step).is_some() { CELL / 2 } else { 0 };
        let [left, right, above, below] = [(-1, 0), (1, 0), (0, -down), (0, down)].map(reach);
        format!("M{} {y}h{}M{x} {}v{}", x - left, left + right, y - above, above + below)
    };
    let stars = board.cells().filter(|cell| is_star(board, *cell)).map(|cell| plan.centre(cell));
    html! {
        path d=(board.cells().map(cross).collect::<String>()) stroke=(colour) stroke-linecap="square" {}
        @for (x, y) in stars {
            circle cx=(x) cy=(y) r="4" fill=(colour) {}
        }
    }
}
