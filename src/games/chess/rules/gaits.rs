//! Hoppers and lame leapers, whose moves depend on more than the first piece in their way.

use super::army::{Gait, Stride};
use super::{Chess, State};
use crate::board::Cell;
use crate::games::chess::rule_ids as rule;
use crate::record::Rule;

impl Chess {
    /// The cells on which a stride can end. Only the last may hold a piece.
    pub(super) fn reach(&self, state: &State, from: Cell, stride: &Stride) -> Vec<Cell> {
        let ride = |start, range| self.ride(state, start, stride.link, range);
        match stride.gait {
            Gait::Lame if self.blocked_leg(state, from, stride).is_some() => Vec::new(),
            Gait::Plain | Gait::Lame => ride(from, stride.range).collect(),
            Gait::Hopper | Gait::Grasshopper => {
                let screen = ride(from, stride.range).zip(1..).last();
                let Some((screen, passed)) = screen.filter(|(cell, _)| state.at(*cell).is_some())
                else {
                    return Vec::new();
                };
                let most = if stride.gait == Gait::Hopper { u16::MAX } else { 1 };
                let beyond = ride(screen, most.min(stride.range - passed));
                beyond.take_while(|cell| *cell != from).collect()
            }
        }
    }

    /// The first cell that stops a lame leap. Its way is straight at first, and then diagonal.
    fn blocked_leg(&self, state: &State, from: Cell, stride: &Stride) -> Option<Cell> {
        let (dx, dy) = stride.step;
        let length = dx.abs().max(dy.abs());
        let part = |leg: i32, steps: i32| leg.signum() * (leg.abs() - (length - steps)).max(0);
        let mut way = (1..length)
            .filter_map(|steps| self.board.step_or_hole(from, (part(dx, steps), part(dy, steps))));
        way.find(|cell| state.at(*cell).is_some() || self.is_shut(state, *cell))
    }

    /// Whether the piece on a cell attacks another cell by a stride that is not plain.
    pub(super) fn attacks_by_gait(&self, state: &State, from: Cell, target: Cell) -> bool {
        let strides = state.at(from).map_or(&[][..], |piece| self.army.strides(piece));
        let mut odd = strides.iter().filter(|stride| stride.captures && stride.gait != Gait::Plain);
        !self.is_barred(state, from) && odd.any(|it| self.reach(state, from, it).contains(&target))
    }

    /// What stops a stride that is not plain, given the cells between its ends.
    pub(super) fn what_stops_gait(
        &self,
        state: &State,
        from: Cell,
        stride: &Stride,
        between: &[Cell],
    ) -> Option<(Rule, String, Cell)> {
        let screens: Vec<Cell> =
            between.iter().copied().filter(|it| state.at(*it).is_some()).collect();
        let cause = match (stride.gait, &screens[..]) {
            (Gait::Plain, _) => return None,
            (Gait::Lame, _) => {
                return Some(self.in_the_way(state, self.blocked_leg(state, from, stride)?));
            }
            (_, []) => "it has no piece to hop over".to_owned(),
            (Gait::Grasshopper, [screen]) if between.last() != Some(screen) => {
                format!("it must land just behind {}", self.describe(state, *screen))
            }
            (_, [_]) => return None,
            _ => format!("it hops over one piece, and {} stand between", screens.len()),
        };
        Some((rule::NO_SCREEN, cause, screens.last().copied().unwrap_or(from)))
    }
}
