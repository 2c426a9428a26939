//! No move may bring back an earlier position.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Attempt, Chess, Limit, Made, Move, Refusal, State, rule};

#[derive(Debug)]
pub(super) struct NoRepetition;

/// A hash of the pieces and of the side to move.
fn key(rules: &Chess, state: &State) -> u64 {
    let position = (&state.grid, state.memory().hands, rules.next_to_move(state));
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}

impl Limit for NoRepetition {
    fn note(&self, rules: &Chess, before: &State, _: &Move, made: &Made, after: &mut State) {
        let pieces_return = rules.options.drops || rules.options.leaves.is_some();
        let seen = &mut after.memory_mut().seen;
        if made.captures() && !pieces_return {
            seen.clear();
        } else {
            seen.push(key(rules, before));
        }
    }

    fn forbids(&self, Attempt { rules, after, .. }: &Attempt) -> bool {
        after.memory().seen.contains(&key(rules, after))
    }

    fn explain(&self, attempt: &Attempt) -> Refusal {
        let Attempt { rules, mv, .. } = attempt;
        let (piece, to) = (attempt.piece(), rules.board.name(mv.to));
        let why = format!("{piece} cannot go to {to}: that brings back an earlier position");
        rules.refuse(rule::REPETITION, why, &[mv.start(), mv.to])
    }
}
