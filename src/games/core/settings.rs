//! The keys of a rule file that mean the same in every family.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{RuleFileError, TurnOrder};
use crate::board::{Board, BoardSpec, Cell, Shape};

/// What a rule file sets, with all that it inherits.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub board: Arc<Board>,
    /// The `[board]` table, for families whose records may have a board of their own.
    pub spec: BoardSpec,
    pub order: TurnOrder,
    /// The `[setup]` table: cells by the letter of the piece that starts on them.
    pub setup: Option<BTreeMap<String, Vec<String>>>,
}

impl Settings {
    /// The pieces of `[setup]`, or none if it is not set. A cell may be a block, such as `a1-h2`.
    pub fn pieces(&self, letters: &str) -> Result<Option<Vec<(Cell, char)>>, RuleFileError> {
        let Some(setup) = &self.setup else {
            return Ok(None);
        };
        let mut pieces: Vec<(Cell, char)> = Vec::new();
        for (key, names) in setup {
            let error = |why: String| RuleFileError::new(format!("setup.{key}"), why).or("board");
            let Some(letter) = key.parse().ok().filter(|letter| letters.contains(*letter)) else {
                let known: Vec<String> = letters.chars().map(|c| format!("`{c}`")).collect();
                let known = super::listed(&known, "or");
                return Err(error(format!("`{key}` is no piece of this game: expected {known}")));
            };
            for name in names {
                for cell in self.block(name).map_err(error)? {
                    if pieces.iter().any(|(taken, _)| *taken == cell) {
                        let name = self.board.name(cell);
                        return Err(error(format!("two pieces start on {name}")));
                    }
                    pieces.push((cell, letter));
                }
            }
        }
        Ok(Some(pieces))
    }

    fn block(&self, name: &str) -> Result<Vec<Cell>, String> {
        let board = &self.board;
        let corner = |name| {
            board.parse(name).map(|cell| board.xy(cell)).ok_or_else(|| board.why_no_cell(name))
        };
        let (from, to) = name.split_once('-').unwrap_or((name, name));
        let (from, to) = (corner(from)?, corner(to)?);
        let between = |value: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&value);
        let inside = |cell: &Cell| {
            let (x, y) = board.xy(*cell);
            between(x, from.0, to.0) && between(y, from.1, to.1)
        };
        Ok(board.cells().filter(inside).collect())
    }

    /// Refuses a chicken opening, in a game that has no side to declare for.
    pub fn forbid_chicken(&self) -> Result<(), RuleFileError> {
        let why = "this game cannot have a chicken opening";
        if self.order.chicken { Err(RuleFileError::new("chicken", why)) } else { Ok(()) }
    }

    /// Refuses a board of any other shape.
    pub fn require_shape(&self, shapes: &[Shape]) -> Result<(), RuleFileError> {
        if shapes.contains(&self.board.shape()) {
            return Ok(());
        }
        let name = |shape: &Shape| format!("`{shape:?}`").to_lowercase().replace("nhex", "n-hex");
        let shapes = super::listed(&shapes.iter().map(name).collect::<Vec<_>>(), "or");
        Err(RuleFileError::new("board.shape", format!("this game needs a {shapes} board"))
            .or("board"))
    }
}
