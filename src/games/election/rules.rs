//! Drops and steps.

use super::rule_ids as rule;
use super::{Election, State};
use crate::board::{Board, Cell, Shape};
use crate::games::core::{Refusal, STONES};
use crate::record::Action;
use crate::record::Rule;

/// A stone that was dropped, or that stepped `from` a cell.
pub(super) struct Played {
    letter: char,
    from: Option<Cell>,
    to: Cell,
}

impl Played {
    pub fn action(&self, board: &Board) -> Action {
        match self.from {
            None => Action::stone(board, self.to, self.letter),
            Some(from) => Action {
                piece: Some(self.letter.to_string()),
                ..Action::moving(board.name(from), board.name(self.to))
            },
        }
    }
}

impl Election {
    fn own_letter(&self, state: &State) -> char {
        STONES[self.order.colour(state.counter)]
    }

    pub(super) fn drop_stone(
        &self,
        state: &mut State,
        name: &str,
        explain: bool,
    ) -> Result<Played, Refusal> {
        self.order.count_move(&mut state.counter, "stone")?;
        let (to, letter) =
            (state.stones.vacancy(&self.board, name, explain)?, self.own_letter(state));
        state.stones.put(to, letter);
        Ok(Played { letter, from: None, to })
    }

    /// The rule and the reason, if no step may be made now.
    fn bar_to_stepping(&self, state: &State) -> Option<(Rule, &'static str)> {
        if !self.options.step {
            Some((rule::WRONG_ACTION, "stones never move in this game"))
        } else if state.counter.is_declaring() {
            Some((rule::DECLARATION, "a declaration is a whole turn"))
        } else if self.order.left(state.counter) > 0 {
            Some((rule::DROP_FIRST, "a stone must be dropped before any step"))
        } else {
            state.stepped.then_some((rule::TOO_MANY_MOVES, "a turn has only one step"))
        }
    }

    fn are_neighbours(&self, from: Cell, to: Cell) -> bool {
        let board = &self.board;
        if board.shape() != Shape::Sierpinski {
            return board.side_steps().iter().any(|way| board.step(from, *way) == Some(to));
        }
        let (from, to) = (board.name(from), board.name(to));
        from.bytes().zip(to.bytes()).filter(|(a, b)| a != b).count() == 1
    }

    pub(super) fn steps(&self, state: &State) -> Vec<(Cell, Cell)> {
        if self.bar_to_stepping(state).is_some() {
            return Vec::new();
        }
        let (board, own) = (&self.board, Some(self.own_letter(state)));
        let stones = board.cells().filter(|cell| state.stones.on(*cell) == own);
        let pairs = stones.flat_map(|from| state.stones.vacancies(board).map(move |to| (from, to)));
        pairs.filter(|(from, to)| self.are_neighbours(*from, *to)).collect()
    }

    pub(super) fn step(
        &self,
        state: &mut State,
        from_name: &str,
        to_name: &str,
        explain: bool,
    ) -> Result<Played, Refusal> {
        if let Some((rule, why)) = self.bar_to_stepping(state) {
            return Err(Refusal::worded(explain, || Refusal::illegal(rule, why)));
        }
        let board = &self.board;
        let cell = |name| {
            board
                .parse(name)
                .ok_or_else(|| Refusal::worded(explain, || Refusal::no_cell(board, name)))
        };
        let (from, to, letter) = (cell(from_name)?, cell(to_name)?, self.own_letter(state));
        let (rule, why) = match state.stones.on(from) {
            None => (rule::EMPTY_CELL, "there is no stone to move"),
            Some(other) if other != letter => (rule::ENEMY_PIECE, "the stone is the opponent's"),
            _ if from == to => (rule::UNREACHABLE, "a step must lead to another cell"),
            _ if !self.are_neighbours(from, to) => (rule::UNREACHABLE, "it is more than one step"),
            _ if !state.stones.is_vacant(to) => (rule::OCCUPIED, "that cell is occupied"),
            _ => {
                state.stones.lift(from);
                state.stones.put(to, letter);
                state.stepped = true;
                return Ok(Played { letter, from: Some(from), to });
            }
        };
        Err(Refusal::worded(explain, || {
            let (from, to) = (board.name(from), board.name(to));
            Refusal::illegal(rule, format!("no step from {from} to {to}: {why}"))
                .marking([from, to])
        }))
    }
}
