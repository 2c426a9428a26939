//! The file on which each man began, by which descriptive notation calls it.

use super::{Move, Special, State, Wing};
use crate::board::{Board, Cell};

impl State {
    /// None for a man that has not been seen to move.
    pub fn first_file(&self, cell: Cell) -> Option<u8> {
        self.memory().first_files.0.iter().find(|(at, _)| *at == cell).map(|(_, file)| *file)
    }

    /// Follows the men of the move that has led here.
    pub fn note_first_files(&mut self, board: &Board, before: &Self, mv: &Move) {
        let (from, rank) = board.xy(mv.start());
        let own = (mv.to, before.first_file(mv.start()).unwrap_or(from as u8));
        let rook = match mv.special {
            Special::Castle(Wing::Short) => board.cell(5, rank).map(|cell| (cell, 7)),
            Special::Castle(Wing::Long) => board.cell(3, rank).map(|cell| (cell, 0)),
            _ => None,
        };
        let files = &mut self.memory_mut().first_files.0;
        files.retain(|(at, _)| ![mv.start(), mv.to, mv.target()].contains(at));
        files.extend(rook.into_iter().chain([own]));
    }
}
