//! No move may give check, as in Racing Kings.

use super::{Attempt, Cell, Limit, Refusal, rule};

#[derive(Debug)]
pub(super) struct NoCheck;

fn checker(attempt: &Attempt) -> Option<Cell> {
    attempt.rules.checker(attempt.after, attempt.mv.piece.colour().other())
}

impl Limit for NoCheck {
    fn forbids(&self, attempt: &Attempt) -> bool {
        checker(attempt).is_some()
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let Attempt { rules, mv, after, .. } = attempt;
        let by = checker(attempt).unwrap_or(mv.to);
        let how = match by == mv.to {
            true => format!("would attack the king from {}", rules.board.name(by)),
            false => format!("would uncover {} against the king", rules.describe(after, by)),
        };
        let why = format!("no move may give check: {} {how}", attempt.piece());
        let king = after.kings[mv.piece.colour().other().index()].unwrap_or(by);
        rules.refuse(rule::GIVES_CHECK, why, &[mv.start(), by, king])
    }
}
