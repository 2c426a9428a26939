//! The directions of a board by their names, and the edges to which they lead.

use crate::board::{Board, Cell, FirstRow, Shape, Step};

/// A way for the ball to travel.
#[derive(Clone, Copy, Hash)]
pub(super) struct Direction {
    pub name: &'static str,
    pub step: Step,
}

impl Direction {
    pub fn reversed(self) -> Step {
        (-self.step.0, -self.step.1)
    }

    /// Whether a written direction can mean this one: on a hexagon `n` is `ne` or `nw`, and none
    /// is any.
    pub fn is_meant_by(self, written: Option<&str>) -> bool {
        let Some(written) = written else { return true };
        written.eq_ignore_ascii_case(self.name)
            || (self.name.len() == 2 && written.eq_ignore_ascii_case(&self.name[..1]))
    }
}

/// A cell on the rim of the board.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    /// On an edge of this side: 0 is North on a hexagon and White on a square.
    Of(usize),
    Corner,
}

/// Every direction, anticlockwise from east.
pub(super) struct Compass(pub Vec<Direction>);

impl Compass {
    pub fn of(board: &Board) -> Self {
        let up = if board.first_row() == FirstRow::Top { -1 } else { 1 };
        let ways: &[(&str, i32, i32)] = match board.shape() {
            Shape::Hexagon => &[
                ("e", 2, 0),
                ("ne", 1, 1),
                ("nw", -1, 1),
                ("w", -2, 0),
                ("sw", -1, -1),
                ("se", 1, -1),
            ],
            _ => &[("e", 1, 0), ("n", 0, 1), ("w", -1, 0), ("s", 0, -1)],
        };
        Self(ways.iter().map(|&(name, dx, dy)| Direction { name, step: (dx, dy * up) }).collect())
    }

    /// Detects an edge by the directions that lead off the board. A hole makes none.
    pub fn edge(&self, board: &Board, cell: Cell) -> Option<Edge> {
        let (mut off, mut count) = ([""; 6], 0);
        for way in self.0.iter().filter(|way| board.step_or_hole(cell, way.step).is_none()) {
            off[count] = way.name;
            count += 1;
        }
        match (board.shape(), &off[..count]) {
            (_, []) => None,
            (Shape::Hexagon, ["ne", "nw"] | ["w", "sw"] | ["e", "se"]) => Some(Edge::Of(0)),
            (Shape::Hexagon, [_, _]) => Some(Edge::Of(1)),
            (_, ["e" | "w"]) => Some(Edge::Of(0)),
            (_, [_]) => Some(Edge::Of(1)),
            _ => Some(Edge::Corner),
        }
    }
}
