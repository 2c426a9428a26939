//! Bands along the sides of a board that the players try to join.

use maud::{Markup, html};

use super::look::{BLACK, WHITE};
use super::plan::{Plan, Spot};
use crate::board::{Cell, Step, Tiling};

/// For sides that are both players', so that neighbouring ones differ.
const SHARED: [&str; 3] = ["#c8503c", "#3f7fc4", "#4a9a5c"];

/// Clockwise, each corner of a cell with the step across the edge that begins there, as drawn.
const SQUARE: [(Spot, Step); 4] =
    [((-20, -20), (0, -1)), ((20, -20), (1, 0)), ((20, 20), (0, 1)), ((-20, 20), (-1, 0))];
const HEXAGON: [(Spot, Step); 6] = [
    ((0, -23), (1, -1)),
    ((20, -12), (2, 0)),
    ((20, 12), (1, 1)),
    ((0, 23), (-1, 1)),
    ((-20, 12), (-2, 0)),
    ((-20, -12), (-1, -1)),
];

/// The outer edges of the cells of each side, as paths.
fn edges(plan: &Plan) -> Vec<String> {
    let (board, sides) = (plan.board, 0..plan.board.side_count() as usize);
    let is_on = |cell: Cell, side: usize| board.sides_of(cell) & 1 << side != 0;
    let middle = |side: usize| {
        let mut spots = board.cells().filter(|it| is_on(*it, side)).map(|it| plan.centre(it));
        let first = spots.next().unwrap_or_default();
        let last = spots.last().unwrap_or(first);
        ((first.0 + last.0) / 2, (first.1 + last.1) / 2)
    };
    let middles: Vec<Spot> = sides.clone().map(middle).collect();
    let corners: &[_] = if board.tiling() == Tiling::Hexagons { &HEXAGON } else { &SQUARE };
    let down = plan.down();
    let mut paths = vec![String::new(); sides.len()];
    for cell in board.cells() {
        let (x, y) = plan.centre(cell);
        for (&(from, (dx, dy)), &(to, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            // An edge of a corner cell goes to the side that it leans towards.
            let lean = |side: &usize| {
                let (across, below) = (middles[*side].0 - x, middles[*side].1 - y);
                ((from.0 + to.0) * across + (from.1 + to.1) * below) * 100
                    / (across * across + below * below).isqrt().max(1)
            };
            let side = sides.clone().filter(|side| is_on(cell, *side)).max_by_key(lean);
            if let Some(side) = side.filter(|_| board.step(cell, (dx, dy * down)).is_none()) {
                paths[side] += &format!("M{} {}L{} {}", x + from.0, y + from.1, x + to.0, y + to.1);
            }
        }
    }
    paths
}

/// `wanted` has, for each colour, a bit for each of its sides. The cells cover half of each band.
pub(super) fn draw(plan: &Plan, wanted: [u8; 2]) -> Markup {
    if wanted == [0; 2] {
        return html! {};
    }
    let paths = edges(plan);
    let colour = |side: usize| match wanted.map(|sides| sides & 1 << side != 0) {
        [true, true] => Some(SHARED[side % if paths.len() == 3 { 3 } else { 2 }]),
        [true, false] => Some(BLACK),
        [false, true] => Some(WHITE),
        [false, false] => None,
    };
    let bands = || paths.iter().zip(0..).filter_map(|(path, side)| Some((path, colour(side)?)));
    html! {
        g stroke-linecap="round" {
            path d=(bands().map(|(path, _)| &**path).collect::<String>()) stroke=(BLACK) stroke-width="9" {}
            @for (path, colour) in bands() {
                path d=(path) stroke=(colour) stroke-width="7" {}
            }
        }
    }
}
