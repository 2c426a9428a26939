//! No piece moves twice in a series.

use super::{Attempt, Cell, Chess, Limit, Made, Move, Refusal, State, rule};

#[derive(Debug)]
pub(super) struct MovesOnce;

impl Limit for MovesOnce {
    fn note(&self, _: &Chess, _: &State, mv: &Move, made: &Made, after: &mut State) {
        // Castling moves two pieces.
        for cell in [mv.landing(), made.actor] {
            if after.at(cell).is_some()
                && let Err(at) = after.memory().moved.binary_search(&cell)
            {
                after.memory_mut().moved.insert(at, cell);
            }
        }
    }

    /// A king or rook that has moved cannot castle anyway.
    fn forbids(&self, Attempt { before, mv, .. }: &Attempt) -> bool {
        mv.from().is_some_and(|from: Cell| before.memory().moved.contains(&from))
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let why = format!("no piece moves twice in a series, and {} has moved", attempt.piece());
        attempt.rules.refuse(rule::MOVED_TWICE, why, &[attempt.mv.start()])
    }

    fn ends_series(&self) -> bool {
        true
    }
}
