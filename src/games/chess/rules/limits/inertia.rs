//! The piece that a player moved last must go on in the same direction, if it can.

use super::{Attempt, Cell, Chess, Limit, Made, Move, Refusal, State, rule};
use crate::board::Step;
use crate::games::chess::rules::memory::Momentum;

#[derive(Debug)]
pub(super) struct Inertia;

/// The shortest step along a move's line. Castling and drops have none.
fn direction(rules: &Chess, mv: &Move) -> Option<Step> {
    let (dx, dy) = rules.offset(mv.from().filter(|_| !mv.is_castling())?, mv.to);
    let length = (1..=dx.abs().max(dy.abs())).rfind(|n| dx % n == 0 && dy % n == 0)?;
    Some((dx / length, dy / length))
}

fn goes_on(rules: &Chess, state: &State, mv: &Move) -> bool {
    state.memory().momentum[mv.piece.colour().index()].is_some_and(|momentum| {
        mv.from() == Some(momentum.cell)
            && direction(rules, mv) == Some(momentum.direction)
            && mv.victim(state).is_some() == momentum.captured
    })
}

/// A move that the player is bound to make, or one like it.
fn due(attempt: &Attempt) -> Option<Move> {
    let Attempt { rules, before, .. } = attempt;
    attempt.find_move(before, &|other| goes_on(rules, before, other))
}

impl Limit for Inertia {
    fn note(&self, rules: &Chess, _: &State, mv: &Move, made: &Made, after: &mut State) {
        let (cell, captured) = (mv.landing(), made.victim.is_some());
        let direction = direction(rules, mv).filter(|_| after.at(cell).is_some());
        after.memory_mut().momentum[mv.piece.colour().index()] =
            direction.map(|direction| Momentum { cell, direction, captured });
    }

    fn forbids(&self, attempt: &Attempt) -> bool {
        !goes_on(attempt.rules, attempt.before, attempt.mv) && due(attempt).is_some()
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let Attempt { rules, before, .. } = attempt;
        let due = due(attempt).unwrap_or(*attempt.mv);
        let (piece, to) = (rules.describe_mover(before, &due), rules.board.name(due.to));
        let how = if due.victim(before).is_some() { "and capture on" } else { "towards" };
        let why = format!("{piece} moved last, so it must go on {how} {to}");
        rules.refuse(rule::INERTIA, why, &[due.start(), due.to])
    }

    /// A player who is bound attacks only with the moves that he is bound to.
    fn allows_attack(&self, rules: &Chess, state: &State, from: Cell, target: Cell) -> bool {
        let momentum = state.at(from).and_then(|it| state.memory().momentum[it.colour().index()]);
        let Some((cell, piece)) = momentum.and_then(|it| Some((it.cell, state.at(it.cell)?)))
        else {
            return true;
        };
        let (mut is_bound, mut attacks) = (false, false);
        rules.travels(state, cell, piece, |mv| {
            if goes_on(rules, state, &mv) {
                is_bound = true;
                attacks |= (cell, mv.to) == (from, target);
            }
        });
        !is_bound || attacks
    }
}
