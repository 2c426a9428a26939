//! Only some mates may be given.

use super::{Attempt, Chess, Limit, Made, Move, Refusal, State, rule};
use crate::games::chess::options::MateRule;
use crate::games::chess::rules::state::TurnEnd;

fn mates(attempt: &Attempt) -> bool {
    let (rules, defender) = (attempt.rules, attempt.mv.piece.colour().other());
    if attempt.after.has_ended() || rules.checker(attempt.after, defender).is_none() {
        return false;
    }
    let mut reply = State { cut_short: Some(TurnEnd::Pass), ..attempt.after.clone() };
    rules.finish(&mut reply).is_ok()
        && reply.mover == defender
        && attempt.find_move(&reply, &|_| true).is_none()
}

impl Limit for MateRule {
    fn note(&self, _: &Chess, _: &State, _: &Move, made: &Made, after: &mut State) {
        after.turn_has_captured |= made.captures() && *self == Self::QuietTurn;
    }

    fn forbids(&self, attempt: &Attempt) -> bool {
        let Attempt { rules, mv, after, .. } = attempt;
        let is_barred = match self {
            Self::Any => false,
            Self::QuietTurn => after.turn_has_captured,
            Self::BareKing => rules.pieces_of(after, mv.piece.colour().other()).nth(1).is_some(),
        };
        is_barred && mates(attempt)
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let cause = match self {
            Self::QuietTurn => "only a series with no capture may mate",
            _ => "only a bare king may be mated",
        };
        let Attempt { rules, mv, .. } = attempt;
        let why =
            format!("{} would mate from {}: {cause}", attempt.piece(), rules.board.name(mv.to));
        rules.refuse(rule::FORBIDDEN_MATE, why, &[mv.start(), mv.to])
    }
}
