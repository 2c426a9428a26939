//! The constituencies of a board, and who holds them.

use std::collections::BTreeMap;

use crate::board::{Board, Cell, Shape};
use crate::games::core::Stones;

/// A cell, or something that is held by whoever holds most of its members.
pub(super) enum Group {
    Cell(Cell),
    Of(Vec<Group>),
}

impl Group {
    /// Nested triangles on a Sierpinski board; on any other, directions made of parallel lines.
    pub fn top(board: &Board) -> Self {
        if board.shape() == Shape::Sierpinski {
            let mut named: Vec<_> = board.cells().map(|cell| (board.name(cell), cell)).collect();
            named.sort();
            return Self::triangle(&named, 0);
        }
        let direction = |&(dx, dy): &(i32, i32)| {
            let mut lines: BTreeMap<i32, Vec<Self>> = BTreeMap::new();
            for cell in board.cells() {
                let (x, y) = (board.xy(cell).0, board.depth(cell));
                lines.entry(x * dy - y * dx).or_default().push(Self::Cell(cell));
            }
            Self::Of(lines.into_values().map(Self::Of).collect())
        };
        let steps = board.line_steps();
        Self::Of(steps[..steps.len() / 2].iter().map(direction).collect())
    }

    /// The triangle of sorted cells whose names agree in their first `shared` digits.
    fn triangle(cells: &[(String, Cell)], shared: usize) -> Self {
        match cells {
            [(_, cell)] => Self::Cell(*cell),
            _ => {
                let parts = cells.chunk_by(|(a, _), (b, _)| a.get(..=shared) == b.get(..=shared));
                Self::Of(parts.map(|part| Self::triangle(part, shared + 1)).collect())
            }
        }
    }

    /// Members that nobody holds yet count against a majority.
    pub fn is_held(&self, stones: &Stones, letter: char) -> bool {
        match self {
            Self::Cell(cell) => stones.on(*cell) == Some(letter),
            Self::Of(members) => {
                let mut held = members.iter().filter(|member| member.is_held(stones, letter));
                held.nth(members.len() / 2).is_some()
            }
        }
    }
}
