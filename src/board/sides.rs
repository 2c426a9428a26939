//! The sides of a board, for games that connect them.

use super::{Board, Cell, Shape};

impl Board {
    /// How many sides it has. They are numbered clockwise from the top, or from the upper right of
    /// a triangle.
    pub fn side_count(&self) -> u32 {
        match self.shape {
            Shape::Triangle => 3,
            Shape::Hexagon => 6,
            _ => 4,
        }
    }

    /// A bit for each side that a cell lies on. An open board has only a top and a bottom.
    pub fn sides_of(&self, cell: Cell) -> u8 {
        let (x, row, last) = (self.xy(cell).0, self.drawn_row(cell), self.height - 1);
        let (top, bottom, from_right) = (row == 0, row == last, self.width - 1 - x);
        let sides: &[bool] = match self.shape {
            Shape::Triangle => &[from_right == last - row, bottom, x == last - row],
            Shape::Rhombus => &[top, from_right == last - row, bottom, x == row],
            Shape::Hexagon => {
                let (upper, lower) = (last / 2 - row, row - last / 2);
                &[top, from_right == upper, from_right == lower, bottom, x == lower, x == upper]
            }
            Shape::Open | Shape::OpenHex => &[top, false, bottom],
            _ => &[top, from_right == 0, bottom, x == 0],
        };
        sides.iter().zip(0..).map(|(is_on, side)| u8::from(*is_on) << side).sum()
    }
}
