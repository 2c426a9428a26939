//! Rules against moves that are otherwise legal. Each limit finds its own words.

mod giving_check;
mod inertia;
mod legal_at_start;
mod mate;
mod moves_once;
mod must_capture;
mod repetition;

use std::fmt::Debug;

use super::making::Made;
use super::{Chess, Move, State};
use crate::board::Cell;
use crate::games::chess::options::{Legality, MateRule, Options};
use crate::games::chess::rule_ids as rule;
use crate::games::core::Refusal;

pub(super) type Limits = [Box<dyn Limit>];

pub(super) trait Limit: Debug + Send + Sync {
    fn forbids(&self, attempt: &Attempt) -> bool;

    fn explain(&self, attempt: &Attempt) -> Refusal;

    /// Writes into `after` what it must remember of a move.
    fn note(&self, _rules: &Chess, _before: &State, _mv: &Move, _made: &Made, _after: &mut State) {}

    /// Whether it would let a piece capture on a cell at its owner's next move.
    fn allows_attack(&self, _rules: &Chess, _state: &State, _from: Cell, _target: Cell) -> bool {
        true
    }

    /// Whether a series that has run out of moves only ends, and is no stalemate.
    fn ends_series(&self) -> bool {
        false
    }
}

/// A move that has passed every other stage.
pub(super) struct Attempt<'a> {
    pub rules: &'a Chess,
    pub before: &'a State,
    pub mv: &'a Move,
    pub after: &'a State,
    /// The limits before this one. When it asks about other moves only these count, so that no
    /// question leads back to itself.
    pub earlier: &'a Limits,
}

impl Attempt<'_> {
    /// A move of the kind wanted that is legal in a state, but for this limit and later ones.
    fn find_move(&self, state: &State, wanted: &dyn Fn(&Move) -> bool) -> Option<Move> {
        self.rules.find_move(self.earlier, state, wanted, &mut |_, _| true)
    }

    /// `the knight on c6`.
    fn piece(&self) -> String {
        self.rules.describe_mover(self.before, self.mv)
    }
}

/// A game's limits. Those that compel a move come last, since they compel only legal ones.
pub(super) fn of(options: &Options) -> Vec<Box<dyn Limit>> {
    let all: [(bool, Box<dyn Limit>); 7] = [
        (options.giving_check == Legality::Illegal, Box::new(giving_check::NoCheck)),
        (options.repetition == Legality::Illegal, Box::new(repetition::NoRepetition)),
        (options.piece_moves_once, Box::new(moves_once::MovesOnce)),
        (options.moves_legal_at_start, Box::new(legal_at_start::LegalAtStart)),
        (options.mate != MateRule::Any, Box::new(options.mate)),
        (options.inertia, Box::new(inertia::Inertia)),
        (options.must_capture, Box::new(must_capture::MustCapture)),
    ];
    all.into_iter().filter(|(is_set, _)| *is_set).map(|(_, limit)| limit).collect()
}

impl Chess {
    pub(super) fn explain_limit(&self, before: &State, mv: &Move, index: usize) -> Option<Refusal> {
        let earlier = &self.limits[..index];
        let after = &self.attempt_under(earlier, before, mv).ok()?;
        Some(self.limits[index].explain(&Attempt { rules: self, before, mv, after, earlier }))
    }
}
