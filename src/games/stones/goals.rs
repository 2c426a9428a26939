//! How a game ends: which parts are asked, and in what order.

use std::cmp::Ordering;

use super::StoneGame;
use super::options::{Fewer, Score};
use super::parts::{line, loops, score, shapes};
use super::state::State;
use crate::board::Cell;
use crate::games::core::{Outcome, STONES, counted};
use crate::record::Winner;

impl StoneGame {
    /// The colour that has reached its goal by this turn; the mover's if both have.
    #[inline]
    pub(super) fn goal_reached(&self, state: &State) -> Option<usize> {
        if !self.has_goal {
            return None;
        }
        let has_goal = |colour: &usize| self.blocker() != Some(*colour);
        let mut colours = [state.colour, 1 - state.colour].into_iter().filter(has_goal);
        // Usually only the changed cells can have made a goal. But taking a stone off may leave a
        // loop hollow or shorten an overline, and a set-up or an opening has not been tested yet.
        let is_all_new = state.counter.is_declaring()
            || state.counter.turns() == 0
                && state.vacancies + state.changed.len() < self.cell_count
            || state.turn.has_captured
            || state.changed.iter().any(|cell| state.stones.is_vacant(*cell));
        let all: Vec<Cell> = if is_all_new { self.board().cells().collect() } else { Vec::new() };
        let cells = if is_all_new { &all } else { &state.changed };
        colours.find(|colour| self.is_reached(state, *colour, cells))
    }

    /// Whether a colour has reached a goal by a stone on one of these cells.
    pub(super) fn is_reached(&self, state: &State, colour: usize, cells: &[Cell]) -> bool {
        let (options, grid, letter) = (&self.options, &self.grid, STONES[colour]);
        let stones = || cells.iter().copied().filter(|cell| state.has(*cell, letter));
        let wins = |group: Vec<Cell>| {
            self.connections.is_made(colour, &group)
                || options.loops.is_some_and(|kind| loops::is_closed(kind, grid, state, &group))
        };
        let needs_groups = !options.connect.is_empty() || options.loops.is_some();
        stones().next().is_some()
            && (stones().any(|cell| self.is_in_line(state, cell))
                || needs_groups && grid.groups(state, stones()).any(wins)
                || options.fours.is_some_and(|count| line::fours(grid, state, letter) >= count)
                || options.shapes && shapes::count(grid, state, letter) == shapes::total(grid))
    }

    pub(super) fn is_in_line(&self, state: &State, cell: Cell) -> bool {
        self.options.line.is_some_and(|length| {
            let overlines = state.rule_set.overlines[usize::from(state.has(cell, STONES[1]))];
            line::lengths_through(&self.grid, state, cell)
                .any(|found| found == length || overlines && found > length)
        })
    }

    pub(super) fn blocker(&self) -> Option<usize> {
        self.options.blocker.map(|side| side as usize)
    }

    /// The colour whose score is ahead.
    pub(super) fn leader(&self, state: &State) -> Option<usize> {
        let [x, o] = STONES.map(|letter| match self.options.score {
            Some(kind) => score::sizes(kind, &self.grid, state, letter),
            None => vec![shapes::count(&self.grid, state, letter)],
        });
        match x.cmp(&o) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }

    /// Whether a full board or two passes have ended the game.
    #[inline]
    pub(super) fn is_played_out(&self, state: &State) -> bool {
        self.is_full(state) || self.options.fewer == Fewer::Pass && state.passes == 2
    }

    fn is_full(&self, state: &State) -> bool {
        state.vacancies == 0
            && self.ends_when_full
            && !self.in_opening(state)
            && state.stones.count(super::state::NEUTRAL) == 0
    }

    /// How a game that is over has ended, in words that follow its result.
    pub(super) fn cause_of_end(&self, state: &State) -> String {
        let Some(colour) = state.winner else {
            let cause = match self.is_played_out(state) {
                true if self.is_full(state) => "on a full board",
                true => "after two passes",
                false => "by leaving the other side no move",
            };
            return cause.to_owned();
        };
        let (options, grid, letter) = (&self.options, &self.grid, STONES[colour]);
        let stones = || self.board().cells().filter(|cell| state.has(*cell, letter));
        let groups = || grid.groups(state, stones());
        match (options.line, options.loops, options.fours) {
            (Some(length), ..) if stones().any(|cell| self.is_in_line(state, cell)) => {
                format!("with {length} in a row")
            }
            _ if groups().any(|group| self.connections.is_made(colour, &group)) => {
                "by joining the sides".to_owned()
            }
            (_, Some(kind), _) if groups().any(|it| loops::is_closed(kind, grid, state, &it)) => {
                "by closing a loop".to_owned()
            }
            (.., Some(count)) if line::fours(grid, state, letter) >= count => {
                format!("with {} of four", counted(count, "row"))
            }
            _ => "by making every shape".to_owned(),
        }
    }

    pub(super) fn result(&self, state: &State) -> Option<Outcome> {
        let options = &self.options;
        let is_between_turns = state.changed.is_empty() && !self.in_opening(state);
        let colour = if state.winner.is_some() {
            state.winner
        } else if options.stuck_loses && is_between_turns && !self.can_move(state) {
            Some(1 - state.colour)
        } else if !self.is_played_out(state) || options.score == Some(Score::Agreed) {
            return None;
        } else if options.blocker.is_some() && self.is_full(state) {
            self.blocker()
        } else if options.score.is_some() || options.shapes {
            self.leader(state)
        } else {
            // A game of rows is drawn. Any other has no result.
            options.line.map(|_| None)?
        };
        let winner = match colour {
            Some(colour) => self.seat_of(state, colour)?.into(),
            None => Winner::Draw,
        };
        Some(Outcome::by_rule(winner))
    }
}
