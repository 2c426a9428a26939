//! Each move of a turn must also be legal in the position in which the turn began.

use std::sync::Arc;

use super::{Attempt, Chess, Limit, Made, Move, Refusal, State, rule};

#[derive(Debug)]
pub(super) struct LegalAtStart;

impl Limit for LegalAtStart {
    fn note(&self, _: &Chess, before: &State, _: &Move, _: &Made, after: &mut State) {
        if before.counter.moves() == 0 {
            after.memory_mut().turn_start = Some(Arc::new(before.clone()));
        }
    }

    fn forbids(&self, attempt: &Attempt) -> bool {
        let Attempt { before, mv, .. } = attempt;
        before.memory().turn_start.as_ref().is_some_and(|start| {
            mv.victim(start) != mv.victim(before)
                || attempt.find_move(start, &|other| other == *mv).is_none()
        })
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let Attempt { rules, before, mv, .. } = attempt;
        let start = before.memory().turn_start.as_deref().unwrap_or(before);
        let cause = match rules.checker(start, start.mover).filter(|_| rules.has_check()) {
            _ if mv.from().is_some_and(|from| start.at(from) != Some(mv.piece)) => {
                "has only just come there".to_owned()
            }
            Some(by) => format!("does not parry the check from {}", rules.describe(start, by)),
            None => format!("could not go to {} then", rules.board.name(mv.to)),
        };
        let piece = attempt.piece();
        let why = format!("each move must be legal where its turn began: {piece} {cause}");
        rules.refuse(rule::ILLEGAL_AT_START, why, &[mv.start(), mv.to])
    }

    fn ends_series(&self) -> bool {
        true
    }
}
