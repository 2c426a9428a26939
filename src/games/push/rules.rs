//! Which drops push the ball, and how the game ends.

use super::compass::{Direction, Edge};
use super::{BALL, Goal, Ownership, Push, State, rule_ids as rule};
use crate::board::Cell;
use crate::games::core::{Checked, Outcome, Refusal, counted, listed};
use crate::record::{Rule, Seat};

/// A legal drop, and where it sends the ball.
#[derive(Clone, Copy, Hash)]
pub(super) struct Shove {
    pub at: Cell,
    pub way: Direction,
    to: Cell,
}

/// A drop on an empty cell that has no push, or none as written, or several to choose from.
pub(super) struct Violation {
    pub at: Cell,
    pub direction: Option<Box<str>>,
}

impl Push {
    pub(super) fn stone(&self, state: &State) -> char {
        match self.options.stones {
            Ownership::Shared => 'x',
            Ownership::Own => ['x', 'y'][self.order.colour(state.counter)],
        }
    }

    fn group(&self, state: &State, at: Cell) -> Vec<Cell> {
        state.stones.group(&self.board, at, self.stone(state))
    }

    /// The first stone behind the ball, were one dropped `at` a cell.
    fn pusher(&self, state: &State, at: Cell, way: Direction) -> Option<Cell> {
        let mut behind = self.board.ray(state.ball, way.reversed());
        behind.find(|cell| *cell == at || !state.stones.is_vacant(*cell))
    }

    /// The empty cells ahead of the ball, were a stone dropped `at` a cell.
    fn room(&self, state: &State, at: Cell, way: Direction) -> impl Iterator<Item = Cell> {
        let ahead = self.board.ray(state.ball, way.step);
        ahead.take_while(move |cell| *cell != at && state.stones.is_vacant(*cell))
    }

    /// The open directions of a drop on an empty cell.
    pub(super) fn pushes(&self, state: &State, at: Cell) -> impl Iterator<Item = Shove> {
        let group = self.group(state, at);
        self.compass.0.iter().filter_map(move |&way| {
            self.pusher(state, at, way).filter(|pusher| group.contains(pusher))?;
            Some(Shove { at, way, to: self.room(state, at, way).nth(group.len() - 1)? })
        })
    }

    /// Adds the pushes that a drop may mean; there is at least one.
    pub(super) fn meanings(
        &self,
        state: &State,
        at: Cell,
        direction: Option<&str>,
        pushes: &mut Vec<Shove>,
    ) -> Checked<(), Violation> {
        self.order.check_room(state.counter, "stone")?;
        state.stones.check_vacant(at)?;
        pushes.extend(
            self.pushes(state, at)
                .filter(|push| state.ended.is_none() && push.way.is_meant_by(direction)),
        );
        match pushes.is_empty() {
            true => Err(Violation { at, direction: direction.map(Box::from) }.into()),
            false => Ok(()),
        }
    }

    pub(super) fn make(&self, state: &mut State, push: Shove) {
        state.stones.put(push.at, self.stone(state));
        state.stones.lift(state.ball);
        state.stones.put(push.to, BALL);
        state.ball = push.to;
        state.counter.count_move();
        let edge = self.compass.edge(&self.board, push.to);
        state.ended = edge.map(|edge| Outcome::by_rule(self.winner_at(state, edge)));
    }

    /// The seat that has one of [`Push::side_names`]; nobody has in a chicken opening.
    fn seat_of_side(&self, state: &State, side: usize) -> Option<Seat> {
        self.order.seat_of_colour(state.counter, side ^ usize::from(state.swapped))
    }

    fn winner_at(&self, state: &State, edge: Edge) -> Seat {
        let mover = state.counter.seat();
        let winner = match (self.options.goal, edge) {
            (Goal::Escape, _) => self.seat_of_side(state, 1),
            (Goal::OwnEdge, Edge::Of(side)) => self.seat_of_side(state, side),
            (Goal::OwnEdge, Edge::Corner) => self.seat_of_side(state, 0).map(|_| mover),
        };
        winner.unwrap_or(mover.other())
    }

    /// The end of the game, if a drop is due and none is legal.
    pub(super) fn stalemate(&self, state: &State) -> Option<Outcome> {
        let mut cells = state.stones.vacancies(&self.board);
        if self.order.left(state.counter) == 0
            || cells.any(|cell| self.pushes(state, cell).next().is_some())
        {
            return None;
        }
        let stuck = state.counter.seat();
        Some(match (self.seat_of_side(state, 0), self.options.goal) {
            // The player to move has won, and may still say so by declaring.
            (None, _) => Outcome { binding: false, ..Outcome::by_rule(stuck) },
            (Some(blocker), Goal::Escape) => Outcome::by_rule(blocker),
            (Some(_), Goal::OwnEdge) => Outcome::by_rule(stuck.other()),
        })
    }

    fn names(pushes: &[Shove]) -> String {
        listed(&pushes.iter().map(|push| push.way.name).collect::<Vec<_>>(), "or")
    }

    /// Why a drop on an empty cell does not push as written.
    pub(super) fn why_not(&self, state: &State, at: Cell, direction: Option<&str>) -> Refusal {
        let (name, ball) = (self.board.name(at), self.board.name(state.ball));
        let open: Vec<Shove> = self.pushes(state, at).collect();
        if open.iter().filter(|push| push.way.is_meant_by(direction)).count() > 1 {
            let why = format!(
                "the drop on {name} needs its `direction`: it can push {}",
                Self::names(&open)
            );
            return Refusal::illegal(rule::WRONG_DIRECTION, why).marking([name]);
        }
        let group = self.group(state, at);
        let (rule, cause, culprit) = match direction.filter(|_| !open.is_empty()) {
            Some(written) => {
                let cause = format!("it can go {}, but not {written}", Self::names(&open));
                (rule::WRONG_DIRECTION, cause, None)
            }
            None => self.obstacle(state, at, &group).unwrap_or_else(|| {
                let who = if group.len() == 1 { "it is not" } else { "no stone of its group is" };
                (rule::NOT_IN_LINE, format!("{who} in line with the ball"), None)
            }),
        };
        let why = format!("a stone on {name} cannot push the ball on {ball}: {cause}");
        let culprit = culprit.map(|cell| self.board.name(cell));
        Refusal::illegal(rule, why).marking([name, ball]).marking(culprit)
    }

    /// What stops a group that is in line with the ball: the rule, the cause and the stone to blame.
    fn obstacle(
        &self,
        state: &State,
        at: Cell,
        group: &[Cell],
    ) -> Option<(Rule, String, Option<Cell>)> {
        let (board, ways) = (&self.board, self.compass.0.iter().copied());
        let sees =
            |way: &Direction| self.pusher(state, at, *way).is_some_and(|p| group.contains(&p));
        let journey = |way: Direction| {
            let (size, cells) = (group.len(), counted(group.len(), "cell"));
            format!("a group of {size} sends it {cells} {}", way.name)
        };
        for way in ways.clone().filter(sees) {
            if let Some(stone) =
                board.ray(state.ball, way.step).nth(self.room(state, at, way).count())
            {
                let cause = format!("{}, and {} is in the way", journey(way), board.name(stone));
                return Some((rule::BLOCKED, cause, Some(stone)));
            }
        }
        if let Some(way) = ways.clone().find(sees) {
            let room = self.room(state, at, way).count();
            let cause = format!("{}, and the board has room for {room}", journey(way));
            return Some((rule::PUSH_OFF_BOARD, cause, None));
        }
        let in_line =
            |way: &Direction| board.ray(state.ball, way.reversed()).any(|c| group.contains(&c));
        let screen = self.pusher(state, at, ways.clone().find(in_line)?)?;
        let cause = format!("its group is hidden behind {}", board.name(screen));
        Some((rule::SIGHT_BLOCKED, cause, Some(screen)))
    }
}
