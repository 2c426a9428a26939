//! Where each leap leads from each cell, worked out once so that riding is a look-up.

use crate::board::{Board, Cell, Step};

/// One leap's row in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::chess) struct Link(usize);

#[derive(Debug, Default)]
pub(super) struct Links {
    steps: Vec<Step>,
    targets: Vec<Option<Cell>>,
}

impl Links {
    /// The link of a leap, which is added if it is new.
    pub fn add(&mut self, board: &Board, step: Step) -> Link {
        let row = self.steps.iter().position(|known| *known == step).unwrap_or_else(|| {
            let start = self.targets.len();
            self.targets.resize(start + board.slots(), None);
            for cell in board.cells() {
                self.targets[start + cell.index()] = board.step(cell, step);
            }
            self.steps.push(step);
            self.steps.len() - 1
        });
        Link(row * board.slots())
    }

    #[inline]
    pub fn follow(&self, link: Link, from: Cell) -> Option<Cell> {
        self.targets[link.0 + from.index()]
    }
}
