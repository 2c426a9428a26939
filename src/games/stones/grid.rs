//! A board with the cells that touch each other, and the groups that stones form on it.

use std::sync::Arc;

use super::options::Touch;
use super::parts::links;
use super::state::State;
use crate::board::{Board, Cell, Step};

pub(crate) struct Grid {
    pub board: Arc<Board>,
    steps: &'static [Step],
    /// The neighbours of each cell, and how many of the eight they are.
    neighbours: Vec<([Cell; 8], u8)>,
}

impl Grid {
    pub fn new(board: Arc<Board>, touch: Touch) -> Self {
        let steps = if touch == Touch::Corners { board.line_steps() } else { board.side_steps() };
        let mut neighbours = vec![([Cell::default(); 8], 0); board.slots()];
        for cell in board.cells() {
            let (cells, count) = &mut neighbours[cell.index()];
            // On a narrow board that wraps, a cell may be its own neighbour.
            for next in steps.iter().filter_map(|step| board.step(cell, *step)) {
                cells[usize::from(*count)] = next;
                *count += u8::from(next != cell);
            }
        }
        Self { board, steps, neighbours }
    }

    #[inline]
    pub fn touching(&self, cell: Cell) -> &[Cell] {
        let (cells, count) = &self.neighbours[cell.index()];
        &cells[..usize::from(*count)]
    }

    /// One of each opposite pair of rays.
    pub fn axes(&self) -> &'static [Step] {
        let rays = self.board.line_steps();
        &rays[..rays.len() / 2]
    }

    /// The stones that touch or links join to this one, each with the step to it.
    pub fn joined<'a>(
        &'a self,
        state: &'a State,
        cell: Cell,
    ) -> impl Iterator<Item = (Step, Cell)> + 'a {
        let steps = self.steps.iter().copied().chain(links::steps_from(&self.board, state, cell));
        let cells = steps.filter_map(move |step| Some((step, self.board.step(cell, step)?)));
        cells.filter(move |(_, next)| state.stones.on(*next) == state.stones.on(cell))
    }

    /// The group of the stone on a cell.
    pub fn group(&self, state: &State, cell: Cell) -> Vec<Cell> {
        self.groups(state, [cell]).next().unwrap_or_default()
    }

    /// The group of each of these stones, once.
    pub fn groups(
        &self,
        state: &State,
        stones: impl IntoIterator<Item = Cell>,
    ) -> impl Iterator<Item = Vec<Cell>> {
        let mut seen = vec![false; self.board.slots()];
        stones.into_iter().filter_map(move |first| {
            let mut is_new = |cell: &Cell| !std::mem::replace(&mut seen[cell.index()], true);
            let (mut group, mut done) = (vec![Some(first).filter(&mut is_new)?], 0);
            while let Some(&cell) = group.get(done) {
                let linked = links::steps_from(&self.board, state, cell)
                    .filter_map(|step| self.board.step(cell, step));
                let near = self.touching(cell).iter().copied().chain(linked);
                let alike = near.filter(|next| state.stones.on(*next) == state.stones.on(first));
                group.extend(alike.filter(&mut is_new));
                done += 1;
            }
            Some(group)
        })
    }

    pub fn stones_of(&self, state: &State, letter: char) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(move |cell| state.has(*cell, letter))
    }
}
