//! A turn: which part plays each move, what follows it, and when the turn may end.

use super::actions::kind_of;
use super::options::{Fewer, Links, Play, Tolerance};
use super::parts::{
    apart, custodian, fill, links, neutral, pair, repetition, slide, surround, swap, tile,
};
use super::state::{ARROW, Move, NEUTRAL, Oddity, Phase, State, ThisTurn};
use super::violation::{Legality, Violation, refuse};
use super::{StoneGame, rule_ids as rule};
use crate::board::Cell;
use crate::games::core::{Illegal, Refusal, STONES};
use crate::record::ActionKind;

impl StoneGame {
    pub(super) fn in_opening(&self, state: &State) -> bool {
        self.order.in_opening(state.counter)
    }

    /// What a move is now. A chicken opening has only drops.
    pub(super) fn play(&self, state: &State) -> Play {
        if self.in_opening(state) { Play::Drop } else { self.options.play }
    }

    /// The moves that the sequence gives this turn.
    fn due(&self, state: &State) -> usize {
        if self.is_single { 1 } else { self.order.length(state.counter) }
    }

    /// The most moves that this turn may have.
    fn limit(&self, state: &State) -> usize {
        match self.in_opening(state) {
            true => self.options.opening_stones.unwrap_or(1),
            false => self.due(state) + usize::from(state.has_extra_move),
        }
    }

    fn noun(&self) -> &'static str {
        match self.options.play {
            Play::Drop | Play::Sesqui if self.options.links != Links::Move => "stone",
            _ => "move",
        }
    }

    fn check_room(&self, state: &State, made: usize, noun: &'static str) -> Legality {
        let due = self.limit(state);
        if state.turn.is_spent {
            refuse(rule::TOO_MANY_MOVES, "a pass or a swap is a whole turn", &[])
        } else if made >= due {
            Err(Illegal::TooManyMoves { due, noun })
        } else {
            Ok(())
        }
    }

    fn count_move(&self, state: &mut State) -> Legality {
        self.check_room(state, state.counter.moves(), self.noun())?;
        state.counter.count_move();
        Ok(())
    }

    pub(super) fn make(&self, state: &mut State, mv: Move) -> Legality {
        state.turn.oddity = None;
        let (grid, play) = (&self.grid, self.play(state));
        match (mv, state.turn.phase) {
            (Move::Drop { at, colour }, Phase::Start)
                if !matches!(play, Play::Shoot | Play::Tile) =>
            {
                self.take_turn(state, colour)?;
                self.drop_stone(state, at, play)
            }
            (Move::Drop { at, .. }, Phase::Placed(own)) => self.follow_up(state, own, at),
            (Move::Pass { colour }, Phase::Start) => self.pass(state, colour),
            (Move::Step { from, to }, Phase::Start)
                if matches!(play, Play::Sesqui | Play::Shoot) =>
            {
                self.step(state, from, to)
            }
            (Move::Flip(cell), Phase::Start | Phase::Flipped(_)) if play == Play::Neutral => {
                if state.turn.phase == Phase::Start {
                    self.count_move(state)?;
                }
                neutral::flip(grid, state, cell)?;
                if state.has(cell, NEUTRAL) { Ok(()) } else { self.arrive(state, cell) }
            }
            (Move::Link(a, b), Phase::Start)
                if self.options.links == Links::Move && !self.in_opening(state) =>
            {
                self.count_move(state)?;
                links::link(&grid.board, state, a, b)
            }
            (Move::Tile { at, compass }, Phase::Start) if play == Play::Tile => {
                self.count_move(state)?;
                let own = tile::lay(&grid.board, state, at, compass)?;
                own.into_iter().try_for_each(|cell| self.arrive(state, cell))
            }
            (Move::SwapPieces, _) if self.options.swap => swap::pieces(&grid.board, state),
            (Move::SwapSides, _) if self.options.swap => swap::sides(&grid.board, state),
            (Move::Setup { at, colour }, _) if self.names_colours() => {
                Self::set_up(state, at, colour)
            }
            (_, Phase::Placed(_) | Phase::Flipped(_)) => self.unfinished_move(state),
            (mv, _) => Err(Illegal::WrongAction(kind_of(mv))),
        }
    }

    /// Gives the turn to the colour that a move names, if the rules allow that.
    fn take_turn(&self, state: &mut State, colour: Option<u8>) -> Legality {
        let is_open = std::mem::take(&mut state.is_open_to_both);
        if colour.is_none_or(|colour| usize::from(colour) == state.colour) {
            return Ok(());
        }
        match self.options.out_of_turn {
            _ if is_open && state.counter.turns() == 0 => state.first_colour ^= 1,
            _ if is_open => {}
            _ if state.counter.moves() > 0 => return Err(Violation::OutOfTurn.into()),
            Tolerance::Illegal => return Err(Violation::OutOfTurn.into()),
            tolerance => {
                state.turn.oddity = (tolerance == Tolerance::Warned).then_some(Oddity::OutOfTurn);
                repetition::note_turn(state);
            }
        }
        state.colour ^= 1;
        Ok(())
    }

    fn drop_stone(&self, state: &mut State, cell: Cell, play: Play) -> Legality {
        self.count_move(state)?;
        state.stones.check_vacant(cell)?;
        if !self.in_opening(state) {
            apart::check_drop(self.options.apart, self.board(), state, cell)?;
        } else if self.options.opening_isolated {
            apart::check_isolated(&self.grid, state, cell)?;
        }
        let has_second_stone = match play {
            Play::Nearest | Play::Adjacent => true,
            Play::Neutral => neutral::has_full_move(&self.grid, state),
            _ => false,
        };
        if has_second_stone {
            state.turn.phase = Phase::Placed(cell);
        }
        let before = state.hash;
        state.set(cell, Some(state.own()));
        state.placed.push(cell);
        if self.options.links == Links::Automatic {
            links::link_all(self.board(), state, cell);
        }
        self.arrive(state, cell)?;
        if self.is_single { self.check_repetition(state, before) } else { Ok(()) }
    }

    /// Drops the enemy stone, neutral or arrow that ends a move.
    fn follow_up(&self, state: &mut State, own: Cell, cell: Cell) -> Legality {
        let letter = if self.options.play == Play::Shoot {
            slide::check_path(self.board(), state, own, cell)?;
            ARROW
        } else {
            state.stones.check_vacant(cell)?;
            match self.options.play {
                Play::Nearest => {
                    // A record's own window has room around all its stones.
                    let goes_on = self.spec.shape.is_open()
                        && self.spec.rows.is_none()
                        && !self.has_own_board;
                    pair::check_nearest(self.board(), state, own, cell, goes_on)?;
                }
                Play::Adjacent => pair::check_adjacent(self.board(), own, cell)?,
                _ => {}
            }
            if self.options.play == Play::Neutral { NEUTRAL } else { state.enemy() }
        };
        state.set(cell, Some(letter));
        state.turn.phase = Phase::Start;
        Ok(())
    }

    fn step(&self, state: &mut State, from: Cell, to: Cell) -> Legality {
        if self.options.play == Play::Shoot {
            self.count_move(state)?;
            state.turn.phase = Phase::Placed(to);
        } else {
            self.check_room(state, state.turn.steps, "step")?;
            state.turn.steps += 1;
        }
        apart::check_step(self.options.apart, state, from)?;
        slide::shift(self.board(), state, from, to, self.options.play == Play::Shoot)?;
        self.arrive(state, to)
    }

    fn pass(&self, state: &mut State, colour: Option<u8>) -> Legality {
        if !self.may_pass(state) {
            return Err(match self.options.fixed_colours {
                true => Illegal::WrongAction(ActionKind::Pass),
                false => Illegal::worded(Refusal::illegal(rule::PASS, "the player must move")),
            });
        }
        if state.counter.moves() + state.turn.steps > 0 || state.turn.is_spent {
            return refuse(rule::TOO_MANY_MOVES, "a pass is a whole turn", &[]);
        }
        self.take_turn(state, colour)?;
        state.turn.is_spent = true;
        Ok(())
    }

    pub(super) fn may_pass(&self, state: &State) -> bool {
        self.has_passes() && !self.in_opening(state)
    }

    fn set_up(state: &mut State, at: Option<Cell>, colour: Option<u8>) -> Legality {
        if state.counter.moves() > 0 || state.turn.is_spent {
            return refuse(rule::OUT_OF_ORDER, "set-up comes before the moves of a turn", &[]);
        }
        if let Some(cell) = at {
            state.set(cell, colour.map(|colour| STONES[usize::from(colour)]));
            if !std::mem::replace(&mut state.turn.has_setup, true) && state.counter.turns() > 0 {
                state.turn.oddity = Some(Oddity::SetupInPlay);
            }
            repetition::start_afresh(state);
        }
        state.is_open_to_both = true;
        Ok(())
    }

    /// Makes the captures of an own stone that has come to a cell.
    #[inline]
    fn arrive(&self, state: &mut State, cell: Cell) -> Legality {
        if let Some(kind) = self.options.custodian {
            custodian::capture(self.board(), state, cell, kind, self.options.run);
        }
        if self.options.surround {
            let is_spared =
                |state: &State| self.options.suicide_to_win && self.is_in_line(state, cell);
            surround::capture(&self.grid, state, cell, &is_spared)?;
        }
        if self.options.fill {
            fill::fill(self.board(), state);
        }
        Ok(())
    }

    fn check_repetition(&self, state: &State, before: u64) -> Legality {
        let has_changed = state.hash != before && self.options.surround;
        if has_changed { repetition::check(state) } else { Ok(()) }
    }

    fn unfinished_move(&self, state: &State) -> Legality {
        let why = match (state.turn.phase, self.options.play) {
            (Phase::Start, _) => return Ok(()),
            (Phase::Flipped(1), _) => "a second neutral stone must be turned",
            (Phase::Flipped(_), _) => "an own stone must be turned neutral",
            (_, Play::Neutral) => "a neutral stone must follow the drop",
            (_, Play::Shoot) => "an arrow must follow the move",
            _ => "an enemy stone must follow the drop",
        };
        refuse(rule::TOO_FEW_MOVES, why, &[])
    }

    /// Refuses a turn that stops early, unless it `is_decisive`.
    fn check_complete(&self, state: &State, is_decisive: bool) -> Legality {
        let steps = if self.options.must_drop { 0 } else { state.turn.steps };
        let (made, due) = (state.counter.moves().max(steps), self.due(state));
        // An exchange of neutrals may stop early only if both are turned, and that has won.
        let is_decisive = match state.turn.phase {
            Phase::Flipped(count) => count > 1 && state.winner.is_some(),
            _ => is_decisive,
        };
        if state.turn.is_spent || is_decisive && made + state.turn.steps > 0 {
            return Ok(());
        }
        self.unfinished_move(state)?;
        if made >= if self.options.fewer == Fewer::Never { due } else { due.min(1) } {
            Ok(())
        } else {
            Err(Illegal::TooFewMoves { due, made, noun: self.noun(), may_be_cut_off: false })
        }
    }

    pub(super) fn end_turn(&self, state: &mut State) -> Legality {
        let (options, in_opening) = (&self.options, self.in_opening(state));
        if !in_opening {
            apart::check_groups(options.apart, &self.grid, state)?;
            state.winner = self.goal_reached(state);
        }
        self.check_complete(state, state.winner.is_some() || state.vacancies == 0)?;
        if !self.is_single {
            self.check_repetition(state, state.history.before_this_turn())?;
        }
        if options.dagger && !in_opening && state.counter.moves() > self.due(state) {
            if state.turn.has_captured || state.winner.is_some() {
                return refuse(
                    rule::DAGGER,
                    "a turn with the dagger may neither capture nor win",
                    &[],
                );
            }
            state.dagger_holder ^= 1;
        }
        let is_pass = state.turn.is_spent && state.changed.is_empty() && self.may_pass(state);
        state.passes = if is_pass { (state.passes + 1).min(2) } else { 0 };
        if options.surround {
            repetition::note_turn(state);
        }
        if !in_opening {
            state.colour ^= 1;
        }
        state.counter.next_turn();
        state.turn = ThisTurn::default();
        state.placed.clear();
        state.changed.clear();
        state.has_extra_move = options.dagger && state.dagger_holder == state.colour
            || options.catch_up
                && state.counter.turns() >= 2
                && self.leader(state) == Some(1 - state.colour);
        Ok(())
    }
}
