//! Drops and steps.

use super::{Election, State, rule_ids as rule};
use crate::board::{Cell, Shape};
use crate::games::core::STONES;
use crate::record::Rule;

/// A stone that is dropped, or that steps `from` a cell.
#[derive(Clone, Copy, Hash)]
pub(super) struct Move {
    pub from: Option<Cell>,
    pub to: Cell,
}

/// Why a step is refused, with its cells if they matter.
pub(super) struct Violation {
    pub rule: Rule,
    pub why: &'static str,
    pub step: Option<[Cell; 2]>,
}

impl Election {
    pub(super) fn own_letter(&self, state: &State) -> char {
        STONES[self.order.colour(state.counter)]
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
            return board.beside(from).any(|near| near == to);
        }
        // Each digit of a name is one bit of the row and one of the place within the row.
        let bits = |(x, y): (i32, i32)| (y, (x + y + 1 - board.height()) / 2);
        let (from, to) = (bits(board.xy(from)), bits(board.xy(to)));
        ((from.0 ^ to.0) | (from.1 ^ to.1)).count_ones() == 1
    }

    pub(super) fn steps(&self, state: &State) -> Vec<Move> {
        if self.bar_to_stepping(state).is_some() {
            return Vec::new();
        }
        let (board, own) = (&self.board, Some(self.own_letter(state)));
        let stones = board.cells().filter(|cell| state.stones.on(*cell) == own);
        let pairs = stones.flat_map(|from| state.stones.vacancies(board).map(move |to| (from, to)));
        let steps = pairs.filter(|(from, to)| self.are_neighbours(*from, *to));
        steps.map(|(from, to)| Move { from: Some(from), to }).collect()
    }

    /// Takes up the stone that makes a step.
    pub(super) fn lift(&self, state: &mut State, from: Cell, to: Cell) -> Result<(), Violation> {
        if let Some((rule, why)) = self.bar_to_stepping(state) {
            return Err(Violation { rule, why, step: None });
        }
        let letter = self.own_letter(state);
        let (rule, why) = match state.stones.on(from) {
            None => (rule::EMPTY_CELL, "there is no stone to move"),
            Some(other) if other != letter => (rule::ENEMY_PIECE, "the stone is the opponent's"),
            _ if from == to => (rule::UNREACHABLE, "a step must lead to another cell"),
            _ if !self.are_neighbours(from, to) => (rule::UNREACHABLE, "it is more than one step"),
            _ if !state.stones.is_vacant(to) => (rule::OCCUPIED, "that cell is occupied"),
            _ => {
                state.stones.lift(from);
                state.stepped = true;
                return Ok(());
            }
        };
        Err(Violation { rule, why, step: Some([from, to]) })
    }
}
