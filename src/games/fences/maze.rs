//! Walls and holes as bit sets, and the routes that they leave.

use super::compass::{Direction, Side};
use crate::board::Board;
use crate::board::walls::{Point, Unit};

/// A bit for each point of the largest board. Only points on the board may be asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Points([u32; 26]);

impl Points {
    /// The cells of a board, each by its north-west point.
    pub fn cells_of(board: &Board) -> Self {
        let mut cells = Self::default();
        for (x, y) in board.cells().map(|cell| board.xy(cell)) {
            cells.set(Point { x, y }, true);
        }
        cells
    }

    pub fn has(&self, point: Point) -> bool {
        self.0[point.y as usize] >> point.x & 1 == 1
    }

    pub fn set(&mut self, point: Point, present: bool) {
        let row = &mut self.0[point.y as usize];
        *row = *row & !(1 << point.x) | u32::from(present) << point.x;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Units {
    horizontal: Points,
    vertical: Points,
}

impl Units {
    pub fn has(&self, unit: Unit) -> bool {
        if unit.horizontal { &self.horizontal } else { &self.vertical }.has(unit.start)
    }

    pub fn set(&mut self, unit: Unit, present: bool) {
        if unit.horizontal { &mut self.horizontal } else { &mut self.vertical }
            .set(unit.start, present);
    }

    /// Whether these walls let a pawn walk over `floor` to its goal edge.
    pub fn leave_route(&self, floor: &Points, height: usize, pawn: Point, side: Side) -> bool {
        let goal_row = if side.goal() == Direction::North { 0 } else { height - 1 };
        let mut reached = Points::default();
        reached.set(pawn, true);
        loop {
            let before = reached;
            for y in (0..height).chain((0..height).rev()) {
                let above = if y == 0 { 0 } else { reached.0[y - 1] & !self.horizontal.0[y] };
                let below = reached.0[y + 1] & !self.horizontal.0[y + 1];
                let entered = (reached.0[y] | above | below) & floor.0[y];
                reached.0[y] = spread(entered, self.vertical.0[y], floor.0[y]);
                if reached.0[goal_row] != 0 {
                    return true;
                }
            }
            if reached == before {
                return false;
            }
        }
    }
}

/// The cells of one row that can be walked to from `cells`. `walls` stand west of their cells.
fn spread(mut cells: u32, walls: u32, floor: u32) -> u32 {
    loop {
        let wider = cells | (cells << 1 & !walls | (cells & !walls) >> 1) & floor;
        if wider == cells {
            return cells;
        }
        cells = wider;
    }
}

/// Every unit of a board that is not part of its frame.
pub(super) fn inner_units(board: &Board) -> impl Iterator<Item = Unit> {
    let both = |start| [true, false].map(|horizontal| Unit { start, horizontal });
    points(board).flat_map(both).filter(|unit| is_inner(board, *unit))
}

/// Every point of a board but those of its south and east edges.
pub(super) fn points(board: &Board) -> impl Iterator<Item = Point> + use<> {
    let width = board.width();
    (0..board.height()).flat_map(move |y| (0..width).map(move |x| Point { x, y }))
}

pub(super) fn is_on_board(board: &Board, unit: Unit) -> bool {
    let end = unit.end();
    unit.start.x >= 0 && unit.start.y >= 0 && end.x <= board.width() && end.y <= board.height()
}

pub(super) fn is_inner(board: &Board, unit: Unit) -> bool {
    let (line, last) = match unit.horizontal {
        true => (unit.start.y, board.height()),
        false => (unit.start.x, board.width()),
    };
    is_on_board(board, unit) && 0 < line && line < last
}
