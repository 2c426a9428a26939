//! Check, mate and the other ways in which a game ends.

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
}

impl Chess {
    /// The cells of one side's pieces that attack a cell.
    #[inline]
    pub(super) fn attackers<'a>(
        &'a self,
        state: &'a State,
        target: Cell,
        by: Colour,
    ) -> impl Iterator<Item = Cell> + 'a {
        let approaches = if self.is_barred(state, target) { &[] } else { self.army.approaches(by) };
        approaches.iter().filter_map(move |line| self.attacker_along(state, target, by, line))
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
    pub(super) fn checker(&self, state: &State, colour: Colour) -> Option<Cell> {
        self.attackers(state, state.kings[colour.index()]?, colour.other()).next()
    }

    pub fn has_check(&self) -> bool {
        self.options.goal == Goal::Checkmate
    }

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
        if state.kings[colour.other().index()] == Some(mv.to) {
            return Err(Violation::TakesKing);
        }
        match next.kings[colour.index()].zip(self.checker(next, colour)) {
            Some((king, by)) => Err(Violation::ExposesKing { king, by }),
            None => Ok(()),
        }
    }

    /// Ends the game if a side has lost what it must keep, or a king has arrived.
    pub(super) fn judge_goal(&self, state: &mut State) {
        let has_lost = |colour: Colour| {
            let beaten = match self.options.goal {
                Goal::CaptureAll => self.pieces_of(state, colour).next().is_none(),
                _ => self.has_king[colour.index()] && state.kings[colour.index()].is_none(),
            };
            let enemy_king = state.kings[colour.other().index()];
            beaten || enemy_king.is_some_and(|king| self.winning_cells.contains(&king))
        };
        state.end = match Colour::BOTH.map(has_lost) {
            [false, false] => return,
            [true, true] => Some(End::Drawn),
            [true, false] => Some(End::Won(Colour::Black)),
            [false, true] => Some(End::Won(Colour::White)),
        };
        if self.order.in_opening(state.counter) {
            state.white = state.counter.seat().other();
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
    pub fn threat(&self, after: &State, defender: Colour) -> Threat {
        let Some(king) = after.kings[defender.index()] else {
            return Threat::None;
        };
        // Only a thaw can give check once the move is made.
        if after.hazards.frozen.is_none() && self.checker(after, defender).is_none() {
            return Threat::None;
        }
        let mut next = after.clone();
        if self.moves_left(after) == 0 && self.finish(&mut next).is_err() {
            return Threat::Check;
        }
        let is_mate = || self.outcome(&next).is_some_and(|end| end.ending == Ending::Checkmate);
        match self.attackers(&next, king, defender.other()).count() {
            0 => Threat::None,
            _ if next.mover == defender && is_mate() => Threat::Mate,
            1 => Threat::Check,
            _ => Threat::DoubleCheck,
        }
    }
}
