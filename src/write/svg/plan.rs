//! Where everything on a board is drawn.

use crate::board::walls::{Point, Unit};
use crate::board::{Board, Cell, Tiling};

/// The width of a square or hexagonal cell. Pieces are drawn to fit it.
pub(super) const CELL: i32 = 40;
/// The rim that holds the labels.
pub(super) const MARGIN: i32 = 24;
/// The strip below the board that holds a score.
const FOOTER: i32 = 22;
/// From the centre of a hexagon to a corner, and to the centres of the next row.
pub(super) const HEXAGON_RADIUS: i32 = 23;
const HEXAGON_ROW: i32 = 35;
/// Half the base of a triangle, and its height.
pub(super) const TRIANGLE: (i32, i32) = (32, 56);

/// A place in the picture, from its top left corner.
pub(crate) type Spot = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub board: &'a Board,
    pub scored: bool,
    /// Whether a row for each side's hand stands below the board.
    pub has_hands: bool,
}

impl Plan<'_> {
    /// The width and height of the board without its rim.
    pub fn extent(&self) -> Spot {
        let (columns, rows) = (self.board.width(), self.board.height());
        match self.board.tiling() {
            Tiling::Squares | Tiling::Walled => (columns * CELL, rows * CELL),
            Tiling::Hexagons => {
                ((columns + 1) * CELL / 2, (rows - 1) * HEXAGON_ROW + 2 * HEXAGON_RADIUS)
            }
            Tiling::Sierpinski => ((columns + 1) * TRIANGLE.0, rows * TRIANGLE.1),
        }
    }

    pub fn size(&self) -> Spot {
        let (width, height) = self.extent();
        let hands = if self.has_hands { 2 * CELL + MARGIN / 2 } else { 0 };
        (width + 2 * MARGIN, height + 2 * MARGIN + hands + if self.scored { FOOTER } else { 0 })
    }

    /// The place of one of the kinds of piece in a hand. Many kinds stand closer.
    pub fn in_hand(&self, row: usize, index: usize, kinds: usize) -> Spot {
        let (width, height) = self.extent();
        let across =
            (index as i32 * CELL).min(index as i32 * (width - CELL) / (kinds as i32 - 1).max(1));
        (MARGIN + CELL / 2 + across, 2 * MARGIN + height + row as i32 * CELL + CELL / 2)
    }

    /// The middle of the cells in a column.
    pub fn column(&self, x: i32) -> i32 {
        MARGIN
            + match self.board.tiling() {
                Tiling::Squares | Tiling::Walled => x * CELL + CELL / 2,
                Tiling::Hexagons => (x + 1) * CELL / 2,
                Tiling::Sierpinski => (x + 1) * TRIANGLE.0,
            }
    }

    pub fn centre(&self, cell: Cell) -> Spot {
        let row = self.board.drawn_row(cell);
        let down = match self.board.tiling() {
            Tiling::Squares | Tiling::Walled => row * CELL + CELL / 2,
            Tiling::Hexagons => row * HEXAGON_ROW + HEXAGON_RADIUS,
            Tiling::Sierpinski => row * TRIANGLE.1 + TRIANGLE.1 * 2 / 3,
        };
        (self.column(self.board.xy(cell).0), MARGIN + down)
    }

    /// The step in row numbers that leads down the picture.
    pub fn down(&self) -> i32 {
        self.board.drawn_y(1) - self.board.drawn_y(0)
    }

    pub fn point(&self, point: Point) -> Spot {
        (MARGIN + point.x * CELL, MARGIN + point.y * CELL)
    }

    /// The centre of a cell or hole, if the board has one of this name.
    pub fn cell_named(&self, name: &str) -> Option<Spot> {
        self.board.parse_cell_or_hole(name).map(|cell| self.centre(cell))
    }

    /// The middle of a unit of wall, and whether it is horizontal.
    pub fn unit_named(&self, name: &str) -> Option<(Spot, bool)> {
        let on_board =
            |unit: &Unit| unit.end().x <= self.board.width() && unit.end().y <= self.board.height();
        let unit = Unit::parse(name).filter(on_board)?;
        let (start, end) = (self.point(unit.start), self.point(unit.end()));
        Some((((start.0 + end.0) / 2, (start.1 + end.1) / 2), unit.horizontal))
    }

    pub fn footer(&self) -> Spot {
        let (width, height) = self.size();
        (width / 2, height - FOOTER * 2 / 3)
    }
}
