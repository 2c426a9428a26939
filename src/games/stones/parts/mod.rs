//! The parts that games are built from. Each knows the board and the stones, and no game.

// Moves.
pub(super) mod apart;
pub(super) mod links;
pub(super) mod neutral;
pub(super) mod pair;
pub(super) mod slide;
pub(super) mod swap;
pub(super) mod tile;

// Captures.
pub(super) mod custodian;
pub(super) mod fill;
pub(super) mod repetition;
pub(super) mod surround;

// Goals.
pub(super) mod connect;
pub(super) mod line;
pub(super) mod loops;
pub(super) mod score;
pub(super) mod shapes;

use super::grid::Grid;
use super::rule_ids as rule;
use super::state::State;
use super::violation::{Legality, refuse};
use crate::board::{Board, Step, Tiling};

/// The square of a step's straight length, in the width of a column.
fn squared_length(board: &Board, (dx, dy): Step) -> i32 {
    // Rows of hexagons are √3 half-cells apart.
    let row_weight = if board.tiling() == Tiling::Hexagons { 3 } else { 1 };
    dx.pow(2) + row_weight * dy.pow(2)
}
