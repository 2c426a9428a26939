//! Dropping a stone, and finding a winning row.

use std::convert::Infallible;

use super::{Gomoku, State};
use crate::board::{Cell, Step};
use crate::games::core::{Checked, RuleFileError, STONES, Stones};

impl Gomoku {
    /// Refuses a game that nobody can win, or that is won before it starts.
    pub(super) fn check_playable(&self) -> Result<(), RuleFileError> {
        let board = &self.board;
        let reach = |cell| self.axes().iter().map(move |way| 1 + board.ray(cell, *way).count());
        let (line, longest) = (self.options.line, board.cells().flat_map(reach).max().unwrap_or(1));
        if !(1..=longest).contains(&line) {
            let why = format!("`line` is {line}, but must be 1 to {longest}, the board's longest");
            return Err(RuleFileError::new("options.line", why).or("board"));
        }
        if self.colours_that_win().any(|colour| self.has_row(&self.start, colour)) {
            return Err(
                RuleFileError::new("setup", "the set-up has a winning row already").or("options")
            );
        }
        Ok(())
    }

    pub(super) fn drop_stone(&self, state: &mut State, cell: Cell) -> Checked<(), Infallible> {
        self.order.count_move(&mut state.counter, "stone")?;
        state.stones.check_vacant(cell)?;
        let colour = self.order.colour(state.counter);
        state.stones.put(cell, STONES[colour]);
        // A row made in the opening, or earlier in this turn, may just have grown too long.
        let wins = match state.lined {
            Some(_) => self.has_row(&state.stones, colour),
            None => {
                self.colours_that_win().contains(&colour) && self.is_in_row(&state.stones, cell)
            }
        };
        state.lined = wins.then_some(colour);
        Ok(())
    }

    /// After a chicken opening White only defends.
    fn colours_that_win(&self) -> std::ops::Range<usize> {
        0..if self.order.chicken { 1 } else { 2 }
    }

    fn axes(&self) -> &'static [Step] {
        let steps = self.board.line_steps();
        &steps[..steps.len() / 2]
    }

    fn has_row(&self, stones: &Stones, colour: usize) -> bool {
        let mut own = self.board.cells().filter(|cell| stones.on(*cell) == Some(STONES[colour]));
        own.any(|cell| self.is_in_row(stones, cell))
    }

    fn is_in_row(&self, stones: &Stones, cell: Cell) -> bool {
        let run =
            |way| self.board.ray(cell, way).take_while(|at| stones.on(*at) == stones.on(cell));
        self.axes().iter().any(|&(dx, dy)| {
            let (ahead, end) = run((dx, dy)).fold((0, cell), |(count, _), at| (count + 1, at));
            // On a board that wraps round, a ring must not be counted from both ends.
            let is_ring = self.board.step(end, (dx, dy)) == Some(cell);
            let length = 1 + ahead + if is_ring { 0 } else { run((-dx, -dy)).count() };
            length == self.options.line || (self.options.overlines && length > self.options.line)
        })
    }
}
