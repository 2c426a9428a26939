//! The goal of joining sides of the board with one group.

use crate::board::{Board, Cell};
use crate::games::stones::options::Connection;

const TOP_AND_BOTTOM: u8 = 0b0101;
const LEFT_AND_RIGHT: u8 = 0b1010;

/// Sets of sides, as [`Board::sides_of`] gives them.
pub(crate) struct Connections {
    of_cell: Vec<u8>,
    /// By colour, those that win.
    winning: [Vec<u8>; 2],
}

fn winning(board: &Board, kind: Connection, colour: usize) -> &'static [u8] {
    match (kind, board.side_count(), colour) {
        (Connection::Down, _, 0) | (Connection::Across, _, 1) => &[TOP_AND_BOTTOM],
        (Connection::Down | Connection::Across, ..) => &[LEFT_AND_RIGHT],
        (Connection::Opposite, 6, _) => &[0b001_001, 0b010_010, 0b100_100],
        (Connection::Opposite, ..) => &[TOP_AND_BOTTOM, LEFT_AND_RIGHT],
        (Connection::Y, 3, _) => &[0b111],
        (Connection::Y, 4, _) => &[0b0111, 0b1011, 0b1101, 0b1110],
        (Connection::Y, ..) => &[0b010_101, 0b101_010],
    }
}

impl Connections {
    pub fn new(board: &Board, kinds: &[Connection]) -> Self {
        let mut of_cell = Vec::new();
        if !kinds.is_empty() {
            of_cell.resize(board.slots(), 0);
            board.cells().for_each(|cell| of_cell[cell.index()] = board.sides_of(cell));
        }
        let sets =
            |colour| kinds.iter().flat_map(|kind| winning(board, *kind, colour)).copied().collect();
        Self { of_cell, winning: [sets(0), sets(1)] }
    }

    /// Every side that a colour may need.
    pub fn sides(&self, colour: usize) -> u8 {
        self.winning[colour].iter().fold(0, |all, sides| all | sides)
    }

    pub fn is_made(&self, colour: usize, group: &[Cell]) -> bool {
        let sides = group.iter().filter_map(|cell| self.of_cell.get(cell.index()));
        let touched = sides.fold(0, |all, sides| all | sides);
        self.winning[colour].iter().any(|sides| touched & sides == *sides)
    }
}
