//! What only some games must remember. A state has none until a part writes to it.

use std::sync::Arc;

use super::State;
use super::pieces::Kind;
use super::state::IgnoredInEq;
use crate::board::{Cell, Step};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Memory {
    /// By colour and kind, the pieces in hand.
    pub hands: [[u16; Kind::LIMIT]; 2],
    /// By colour, the checks given.
    pub checks: [u8; 2],
    /// By colour, how the piece moved that moved last.
    pub momentum: [Option<Momentum>; 2],
    /// A hash of each earlier position that could come back.
    pub seen: Vec<u64>,
    /// The cells of the pieces that have moved in this turn, sorted.
    pub moved: Vec<Cell>,
    /// The state in which this turn began, once it has a move.
    pub turn_start: Option<Arc<State>>,
    /// For the cell of each man that has moved, the file on which it began.
    pub first_files: IgnoredInEq<Vec<(Cell, u8)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Momentum {
    pub cell: Cell,
    pub direction: Step,
    pub captured: bool,
}

static EMPTY: Memory = Memory {
    hands: [[0; Kind::LIMIT]; 2],
    checks: [0; 2],
    momentum: [None; 2],
    seen: Vec::new(),
    moved: Vec::new(),
    turn_start: None,
    first_files: IgnoredInEq(Vec::new()),
};

impl Memory {
    /// Becomes a copy of another. Mostly no list has to be touched.
    #[inline]
    pub fn copy(&mut self, other: &Self) {
        let has_no_list = |it: &Self| {
            let Self { seen, moved, turn_start, first_files, hands: _, checks: _, momentum: _ } =
                it;
            seen.is_empty() && moved.is_empty() && turn_start.is_none() && first_files.0.is_empty()
        };
        match has_no_list(self) && has_no_list(other) {
            true => {
                Self { hands: self.hands, checks: self.checks, momentum: self.momentum, .. } =
                    *other
            }
            false => *self = other.clone(),
        }
    }

    /// Forgets a piece that has left the board or its cell.
    pub fn forget(&mut self, cell: Cell) {
        self.moved.retain(|moved| *moved != cell);
        for momentum in &mut self.momentum {
            momentum.take_if(|momentum| momentum.cell == cell);
        }
    }

    /// Follows a piece that an effect shifts.
    pub fn follow(&mut self, from: Cell, to: Cell) {
        let moving = self.momentum.iter_mut().flatten().map(|momentum| &mut momentum.cell);
        for cell in moving.chain(&mut self.moved).filter(|cell| **cell == from) {
            *cell = to;
        }
        self.moved.sort_unstable();
    }

    pub fn end_turn(&mut self) {
        self.moved.clear();
        self.turn_start = None;
    }
}

impl State {
    pub(super) fn memory(&self) -> &Memory {
        self.memory.as_deref().unwrap_or(&EMPTY)
    }

    pub(super) fn memory_mut(&mut self) -> &mut Memory {
        self.memory.get_or_insert_default()
    }
}
