//! A player who can capture must, as in Antichess.

use super::{Attempt, Limit, Move, Refusal, rule};

#[derive(Debug)]
pub(super) struct MustCapture;

fn captures(Attempt { rules, before, .. }: &Attempt, mv: &Move) -> bool {
    mv.victim(before).is_some() || (rules.is_armed() && !rules.captures(before, mv).is_empty())
}

fn some_capture(attempt: &Attempt) -> Option<Move> {
    attempt.find_move(attempt.before, &|mv| captures(attempt, mv))
}

impl Limit for MustCapture {
    fn forbids(&self, attempt: &Attempt) -> bool {
        !captures(attempt, attempt.mv) && some_capture(attempt).is_some()
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let Attempt { rules, before, .. } = attempt;
        let due = some_capture(attempt).unwrap_or(*attempt.mv);
        let cell = match due.victim(before) {
            Some(_) => due.target(),
            None => rules.captures(before, &due).first().copied().unwrap_or(due.to),
        };
        let (piece, victim) = (rules.describe_mover(before, &due), rules.describe(before, cell));
        let how = if due.is_en_passant() { " en passant" } else { "" };
        let why = format!("{} must capture: {piece} can take {victim}{how}", before.mover);
        rules.refuse(rule::MUST_CAPTURE, why, &[due.start(), cell])
    }
}
