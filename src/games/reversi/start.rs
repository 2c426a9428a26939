//! The centre of a board, and what stands there before turn 1.

use std::sync::Arc;

use super::{Centre, Options, Reversi, State};
use crate::board::{Board, Cell, Shape};
use crate::games::core::{RuleFileError, STONES, Settings, Stones, TurnCounter};

/// The centre cells in a ring, White's first: four on a square board, and on a hexagon the six
/// round the middle cell. One that is a hole or off the board is `None`.
fn centre(board: &Board) -> Vec<Option<Cell>> {
    let (x, y) = (board.width() / 2, board.height() / 2);
    let ring = match board.shape() {
        Shape::Hexagon => board.side_steps(),
        _ => &[(-1, -1), (0, -1), (0, 0), (-1, 0)],
    };
    ring.iter().map(|(dx, dy)| board.cell(x + dx, y + dy)).collect()
}

impl Reversi {
    pub(super) fn set_up(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Square, Shape::Hexagon])?;
        let board = Arc::clone(&settings.board);
        let centre = centre(&board);
        let pieces = match (settings.pieces("xo")?, options.centre) {
            (Some(pieces), _) => pieces,
            (None, Centre::Played) => Vec::new(),
            (None, Centre::Crossed) => {
                let stones = centre.iter().zip(STONES.into_iter().rev().cycle());
                let stones = stones.map(|(cell, letter)| Some(((*cell)?, letter)));
                stones.collect::<Option<_>>().ok_or_else(|| {
                    let why = "a centre cell is missing, so the start needs a `[setup]`";
                    RuleFileError::new("board.holes", why).or("board")
                })?
            }
        };
        let first_cells = match options.centre {
            Centre::Played => centre.into_iter().flatten().collect(),
            Centre::Crossed => Vec::new(),
        };
        let (start, order) = (Stones::new(&board, pieces), settings.order.clone());
        let settings = settings.clone();
        let game = Self { board, order, options, start, first_cells, first_colour: 0, settings };
        if !(0..2).any(|colour| game.can_place(&game.start, colour)) {
            let why = "neither colour has a legal cell at the start";
            return Err(RuleFileError::new("setup", why).or("board"));
        }
        Ok(game)
    }

    pub(super) fn first_state(&self) -> State {
        State {
            stones: self.start.clone(),
            counter: TurnCounter::default(),
            placed: false,
            stop: None,
            is_open_to_both: false,
            is_edited: false,
            is_newly_edited: false,
        }
    }
}
