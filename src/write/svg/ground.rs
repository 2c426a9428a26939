//! The empty board: its rim, cells and labels.

use maud::{Markup, html};

use super::look::{LABEL, RIM};
use super::plan::{CELL, HEXAGON_RADIUS, MARGIN, Plan, Spot, TRIANGLE};
use super::{goban, sides};
use crate::board::walls::Point;
use crate::board::{Cell, FirstRow, Names, Tiling};
use crate::games::Look;

/// One path round each of these cells.
fn outlines(plan: &Plan, cells: impl Iterator<Item = Cell>) -> String {
    let (half, radius, (base, height)) = (CELL / 2, HEXAGON_RADIUS, TRIANGLE);
    let outline = |cell| {
        let (x, y) = plan.centre(cell);
        match plan.board.tiling() {
            Tiling::Squares | Tiling::Walled => {
                format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - half, y - half)
            }
            Tiling::Hexagons => {
                format!("M{x} {}l{half} 11v24l-{half} 11-{half}-11v-24z", y - radius)
            }
            Tiling::Sierpinski => {
                format!("M{x} {}l{base} {height}h-{}z", y - height * 2 / 3, 2 * base)
            }
        }
    };
    cells.map(outline).collect()
}

fn labels(plan: &Plan) -> Vec<(Spot, String)> {
    let (board, (width, height)) = (plan.board, plan.extent());
    let (near, below) = (MARGIN / 2, MARGIN + height + MARGIN / 2);
    let mut labels = Vec::new();
    match board.tiling() {
        Tiling::Sierpinski => {
            labels.extend(board.cells().map(|cell| (plan.centre(cell), board.name(cell))))
        }
        Tiling::Walled => {
            for point in (0..=board.width().max(board.height())).map(|n| Point { x: n, y: n }) {
                let ((x, y), name) = (plan.point(point), point.to_string());
                let columns = [near, below].map(|y| ((x, y), name[..1].to_owned()));
                let rows = [near, MARGIN + width + near].map(|x| ((x, y), name[1..].to_owned()));
                labels.extend(columns.into_iter().filter(|_| point.x <= board.width()));
                labels.extend(rows.into_iter().filter(|_| point.y <= board.height()));
            }
        }
        Tiling::Squares | Tiling::Hexagons => {
            let is_below = board.first_row() == FirstRow::Bottom && board.names() != Names::Slanted;
            let lines = if is_below { [below, near] } else { [near, below] };
            for (ruler, y) in board.rulers().into_iter().zip(lines) {
                labels.extend(ruler.into_iter().map(|(x, label)| ((plan.column(x), y), label)));
            }
            for first in board.drawn_rows().iter().filter_map(|row| row.first()) {
                let (x, y) = plan.centre(*first);
                labels.push((
                    (x - CELL / 2 - near, y),
                    board.row_number(board.xy(*first).1).to_string(),
                ));
            }
        }
    }
    labels
}

pub(super) fn draw(plan: &Plan, look: Look, sides_to_join: [u8; 2]) -> Markup {
    let (board, (width, height), (fill, line)) = (plan.board, plan.size(), look.colours());
    let is_dark =
        |cell: &Cell| (board.xy(*cell).0 + board.drawn_row(*cell) + board.height()) % 2 == 1;
    let chequered = look == Look::Chess && board.tiling() == Tiling::Squares;
    let on_cells = board.tiling() == Tiling::Sierpinski;
    // A large board is shown smaller, so its labels grow as far as the rim lets them.
    let size = if on_cells { 12 } else { (width / 40).clamp(12, 18) };
    html! {
        rect.rim width=(width) height=(height) rx="8" fill=(RIM) {}
        (sides::draw(plan, sides_to_join))
        @if plan.has_hands {
            // Pieces of both colours show on a tray, whatever the rim's colour.
            rect x=(MARGIN) y=(2 * MARGIN + plan.extent().1) width=(plan.extent().0) height=(2 * CELL) rx="6" fill=(fill) stroke=(line) {}
        }
        @if chequered {
            // The squares cover all of this but the board's outline.
            path d=(outlines(plan, board.cells())) fill=(line) stroke=(line) stroke-width="3" stroke-linejoin="round" {}
            path d=(outlines(plan, board.cells().filter(|cell| !is_dark(cell)))) fill=(fill) {}
            path d=(outlines(plan, board.cells().filter(is_dark))) fill="#b58a62" {}
        } @else if look == Look::Go && board.tiling() == Tiling::Squares {
            path d=(outlines(plan, board.cells())) fill=(fill) stroke=(fill) {}
            (goban::draw(plan, line))
        } @else {
            path d=(outlines(plan, board.cells())) fill=(fill) stroke=(line) stroke-linejoin="round" {}
        }
        @if look == Look::Blocks {
            path d=(outlines(plan, board.holes())) fill="#59626e" stroke="#434a54" {}
        }
        @if board.tiling() == Tiling::Hexagons {
            // With the dark rim showing through, a hole would pass for a black stone.
            path d=(outlines(plan, board.holes())) fill="#b9b4a9" stroke=(line) {}
        }
        @if board.tiling() == Tiling::Walled {
            rect x=(MARGIN) y=(MARGIN) width=(plan.extent().0) height=(plan.extent().1) fill="none" stroke=(line) stroke-width="3" {}
        }
        g.label[!on_cells] fill=(if on_cells { "#5e441e" } else { LABEL }) font-size=(size) {
            @for ((x, y), label) in labels(plan) {
                text x=(x) y=(y + size / 3) { (label) }
            }
        }
    }
}
