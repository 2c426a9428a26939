//! Check, mate and stalemate.

use super::army::Approach;
use super::pieces::Colour;
use super::state::End;
use super::{Chess, Move, State, Violation};
use crate::board::Cell;
use crate::games::chess::options::{Goal, Stalemate};
use crate::games::core::Outcome;
use crate::record::{Ending, Winner};

/// What a move does to the enemy king, as the marks `+` and `#` claim it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) enum Threat {
    None,
    Check,
    DoubleCheck,
    Mate,
    /// The move ends the game by another of its goals.
    End,
}

impl Chess {
    /// The first of one side's pieces that attacks a cell and is `wanted`. An attack is a capture
    /// that the piece could make at its owner's next move.
    #[inline(always)]
    pub(super) fn find_attacker(
        &self,
        state: &State,
        target: Cell,
        by: Colour,
        wanted: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        match self.suspects(state, target, by) {
            0 if self.army.with_gaits.is_empty() => None,
            suspects => self.find_attacker_among(suspects, state, target, by, wanted),
        }
    }

    #[inline(never)]
    fn find_attacker_among(
        &self,
        suspects: u64,
        state: &State,
        target: Cell,
        by: Colour,
        mut wanted: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        if self.is_barred(state, target) {
            return None;
        }
        let mut counts = |from: &Cell| self.allows_attack(state, *from, target) && wanted(*from);
        if let Some(only) = self.sure_attacker(state, suspects) {
            return Some(only).filter(counts);
        }
        let plain = self
            .manned_approaches(suspects, target, by)
            .filter_map(|at| self.attacker_along(state, target, by, &self.army.approaches(by)[at]))
            .find(&mut counts);
        if plain.is_some() || self.army.with_gaits.is_empty() {
            return plain;
        }
        let others = self.pieces_of_kinds(state, by, self.army.with_gaits).map(|(cell, _)| cell);
        others.filter(|from| self.attacks_by_gait(state, *from, target)).find(counts)
    }

    fn allows_attack(&self, state: &State, from: Cell, target: Cell) -> bool {
        self.effects.iter().all(|effect| effect.allows_attack(self, state, from, target))
            && self.limits.iter().all(|limit| limit.allows_attack(self, state, from, target))
    }

    pub(super) fn attacker(&self, state: &State, target: Cell, by: Colour) -> Option<Cell> {
        self.find_attacker(state, target, by, |_| true)
    }

    #[inline(always)]
    fn attacker_along(
        &self,
        state: &State,
        target: Cell,
        by: Colour,
        approach: &Approach,
    ) -> Option<Cell> {
        let mut cell = target;
        for passed in 0..approach.farthest {
            cell = self.onward(state, target, cell, approach.back)?;
            if let Some(piece) = state.at(cell) {
                let reaches = passed < approach.ranges[piece.kind().index()];
                return (reaches & (piece.colour() == by)).then_some(cell);
            }
        }
        None
    }

    /// A piece that attacks this side's king.
    #[inline(always)]
    pub(super) fn checker(&self, state: &State, colour: Colour) -> Option<Cell> {
        self.attacker(state, state.kings[colour.index()]?, colour.other())
    }

    pub fn has_check(&self) -> bool {
        self.options.goal == Goal::Checkmate
    }

    #[inline(always)]
    pub(super) fn guard_king(
        &self,
        state: &State,
        next: &State,
        mv: &Move,
    ) -> Result<(), Violation> {
        let colour = mv.piece.colour();
        if !self.has_check() {
            return Ok(());
        }
        let enemy = colour.other().index();
        match (state.kings[enemy], next.kings[enemy]) {
            (Some(king), None) if king == mv.to => return Err(Violation::TakesKing),
            // An effect has removed the enemy king, which wins even in check.
            (Some(_), None) => return Ok(()),
            _ => {}
        }
        match next.kings[colour.index()].zip(self.checker(next, colour)) {
            Some((king, by)) => Err(Violation::ExposesKing { king, by }),
            None => Ok(()),
        }
    }

    /// How the game has ended, between turns.
    pub fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.end {
            Some(End::Won(colour)) => return Some(Outcome::by_rule(state.seat_of(colour))),
            Some(End::Drawn) => return Some(Outcome::by_rule(Winner::Draw)),
            Some(End::Stuck) => return Some(self.outcome_without_moves(state)),
            Some(End::BrokenOff) | None => {}
        }
        // A player can always roll, or declare.
        let has_other_choice = self.options.dice.is_some() || self.order.in_opening(state.counter);
        if has_other_choice || self.moves_left(state) == 0 {
            return None;
        }
        if !self.can_move(state) {
            return Some(self.outcome_without_moves(state));
        }
        let is_safe = |next: &State| self.checker(next, state.mover).is_none();
        let is_mated = self.options.checkmate_counts
            && !is_safe(state)
            && !self.any_move(state, |mv, next| !mv.is_castling() && is_safe(next));
        let mate = Outcome::new(state.seat_of(state.mover.other()), Ending::Checkmate);
        is_mated.then_some(Outcome { binding: false, ..mate })
    }

    fn outcome_without_moves(&self, state: &State) -> Outcome {
        let enemy = state.mover.other();
        if self.has_check() && self.checker(state, state.mover).is_some() {
            return Outcome::new(state.seat_of(enemy), Ending::Checkmate);
        }
        Outcome::by_rule(state.seat_of(match self.options.stalemate {
            _ if state.hazards.frozen.is_some() => enemy,
            Stalemate::Draw => return Outcome::new(Winner::Draw, Ending::Stalemate),
            Stalemate::Loss => enemy,
            Stalemate::Win => state.mover,
            Stalemate::WhiteWins => Colour::White,
            Stalemate::BlackWins => Colour::Black,
        }))
    }

    /// What the move just made has done to this side's king.
    #[inline(always)]
    pub fn threat(&self, after: &State, defender: Colour) -> Threat {
        if matches!(after.end, Some(End::Won(_) | End::Drawn)) {
            return Threat::End;
        }
        let Some(king) = after.kings[defender.index()] else {
            return Threat::None;
        };
        // Only a thaw can give check once the move is made.
        if after.hazards.frozen.is_none() && self.checker(after, defender).is_none() {
            return Threat::None;
        }
        self.threat_to(king, after, defender)
    }

    /// Whether that is a check and no more, given that the defender has a legal reply.
    #[inline]
    pub fn is_answered_check(&self, after: &State, defender: Colour) -> bool {
        let is_usual = self.limits.is_empty() && !self.options.checkmate_counts;
        is_usual && self.checker(after, defender).is_some()
    }

    #[inline(never)]
    fn threat_to(&self, king: Cell, after: &State, defender: Colour) -> Threat {
        let mut next = after.clone();
        if self.moves_left(after) == 0 && self.finish(&mut next).is_err() {
            return Threat::Check;
        }
        let is_mate = || self.outcome(&next).is_some_and(|end| end.ending == Ending::Checkmate);
        let Some(first) = self.attacker(&next, king, defender.other()) else {
            return Threat::None;
        };
        match self.find_attacker(&next, king, defender.other(), |cell| cell != first) {
            _ if next.mover == defender && is_mate() => Threat::Mate,
            None => Threat::Check,
            Some(_) => Threat::DoubleCheck,
        }
    }
}
