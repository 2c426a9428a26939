//! The last stage: how many moves a turn has, and whose pieces move next.

use super::pieces::Colour;
use super::series::SeriesRule;
use super::state::{End, TurnEnd};
use super::{Chess, Misfit, State, Violation};
use crate::games::chess::options::{Feat, Order};
use crate::games::chess::rule_ids as rule;
use crate::games::core::{Checked, Illegal, Refusal};

#[inline(never)]
fn is_prime(number: u32) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

impl Chess {
    /// The colour that has the first move under a move number.
    #[inline(always)]
    pub fn opener(&self, number: u32) -> Colour {
        if self.options.order == Order::Prime && is_prime(number) {
            Colour::Black
        } else {
            Colour::White
        }
    }

    /// Whether a player may make several moves in a row.
    pub fn has_series(&self) -> bool {
        !self.single_moves || self.options.order == Order::BothColours
    }

    /// What the sequence says of a turn, counted from the record's start or the declaration.
    #[inline(always)]
    pub fn listed_length(&self, start: &State, turn: usize) -> usize {
        if self.single_moves {
            1
        } else {
            self.order.sequence.length(turn + start.earlier_turns as usize)
        }
    }

    /// The colour that moves next, also where a turn is full and not yet finished.
    pub(super) fn next_to_move(&self, state: &State) -> Colour {
        let is_full = self.has_begun_turn(state) && self.moves_left(state) == 0;
        if is_full { state.mover.other() } else { state.mover }
    }

    /// The move number under which a side next begins to move.
    pub(super) fn number_of_next_move(&self, state: &State, colour: Colour) -> u32 {
        let is_later = match colour == state.mover {
            true => self.has_begun_turn(state),
            false => state.mover != self.opener(state.number),
        };
        state.number + u32::from(is_later)
    }

    /// Whether the colour to move has moved already.
    fn has_begun_turn(&self, state: &State) -> bool {
        self.options.order == Order::Alternate && state.counter.moves() > 0
    }

    /// The most moves that this turn can have.
    #[inline(always)]
    pub fn turn_length(&self, state: &State) -> usize {
        if self.options.dice.is_some() || self.options.order == Order::Prime {
            return 2;
        }
        let listed = match self.order.chicken {
            true => self.order.length(state.counter),
            false => self.listed_length(state, state.counter.turns()),
        };
        let is_series = !self.order.in_opening(state.counter) && !state.counter.is_declaring();
        listed + if is_series { state.added_moves as usize } else { 0 }
    }

    /// The most moves that this turn can still have.
    #[inline(always)]
    pub fn moves_left(&self, state: &State) -> usize {
        if state.cut_short.is_some() || state.end.is_some() {
            return 0;
        }
        self.turn_length(state).saturating_sub(state.counter.moves())
    }

    /// Whether a move may be made now.
    #[inline(always)]
    pub fn ready(&self, state: &State) -> Result<(), Violation> {
        match (state.end, state.cut_short) {
            (Some(End::BrokenOff), _) => Err(Violation::BrokenOff),
            (Some(_), _) => Err(Violation::GameOver),
            (None, Some(stop)) => Err(Violation::TurnStopped(stop)),
            _ if self.moves_left(state) == 0 => Err(Violation::TurnFull),
            _ if self.chance_due(state).is_some() => Err(Violation::ChanceDue),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn count_move(&self, next: &mut State) {
        let colour = next.mover;
        next.counter.count_move();
        if self.options.order != Order::Alternate {
            self.hand_over(next);
        }
        if self.options.order == Order::Prime && next.mover != colour {
            next.cut_short = Some(TurnEnd::OtherColour);
        }
    }

    /// Gives the move to the colour that has it next, under the next number if this one is done.
    #[inline(always)]
    pub fn hand_over(&self, state: &mut State) {
        if state.mover == self.opener(state.number) {
            state.mover = state.mover.other();
        } else {
            state.number += 1;
            state.mover = self.opener(state.number);
            state.hazards.frozen = None;
        }
    }

    /// Plays a turn with no move, which only a roll can force.
    pub fn pass(&self, state: &mut State) -> Result<(), Refusal> {
        self.ready(state).map_err(|violation| self.explain_turn(state, violation))?;
        let why = match state.roll {
            None => format!("{} must move: this game has no pass", state.mover),
            Some(_) if state.counter.moves() > 0 => "a pass is a whole turn".to_owned(),
            Some(roll) if self.can_move(state) => {
                format!("{} may not pass: the roll of {roll} allows a move", state.mover)
            }
            Some(_) => {
                self.skip_turn(state);
                return Ok(());
            }
        };
        Err(Refusal::illegal(rule::PASS, why))
    }

    /// Makes this turn one with no move, whatever the rules say: a null move.
    pub fn skip_turn(&self, state: &mut State) {
        state.double_steps.clear();
        state.cut_short = Some(TurnEnd::Pass);
        state.quiet_moves.0 = state.quiet_moves.0.saturating_add(1);
        if self.options.order != Order::Alternate {
            self.hand_over(state);
        }
    }

    pub fn finish(&self, state: &mut State) -> Checked<(), Misfit> {
        if self.moves_left(state) > 0 {
            self.finish_early(state)?;
        }
        let keeps_colour = self.order.in_opening(state.counter) || state.end == Some(End::Stuck);
        if state.counter.is_declaring() {
            state.mover = Colour::White;
        } else if self.options.order == Order::Alternate && !keeps_colour {
            self.hand_over(state);
        }
        self.series.iter().for_each(|rule| rule.end_turn(state));
        if let Some(memory) = &mut state.memory {
            memory.end_turn();
        }
        state.counter.next_turn();
        self.prepare_sights(state);
        (state.cut_short, state.roll, state.turn_has_captured) = (None, None, false);
        state.hazards.let_a_turn_pass();
        Ok(())
    }

    /// Accepts a turn that could have had more moves, or refuses it.
    #[inline(never)]
    fn finish_early(&self, state: &mut State) -> Checked<(), Misfit> {
        let made = state.counter.moves();
        if made == 0 {
            let empty = Refusal::illegal(rule::TOO_FEW_MOVES, "this turn has no move");
            return Err(Illegal::worded(empty));
        }
        if let Some(roll) = state.roll {
            return roll.may_stop().map_err(Illegal::worded);
        }
        if self.series.contains(&SeriesRule::MayStop) {
            return Ok(());
        }
        if !self.can_move(state) {
            let only_ends = self.limits.iter().any(|limit| limit.ends_series());
            state.end = (!only_ends).then_some(End::Stuck);
        } else if self.options.order == Order::Prime {
            state.end = Some(End::BrokenOff);
        } else {
            // Where one move can be a whole turn, a short one is no sign of a record cut off.
            let may_be_cut_off = !self.series.contains(&SeriesRule::WholeTurn(Feat::Capture));
            let due = self.turn_length(state);
            return Err(Illegal::TooFewMoves { due, made, noun: "move", may_be_cut_off });
        }
        Ok(())
    }
}
