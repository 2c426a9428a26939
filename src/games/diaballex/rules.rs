//! Halma moves, and the swaps that carry the king.

use super::Diaballex;
use super::violation::Violation;
use crate::board::{Cell, Step};
use crate::games::core::{STONES, Stones, TurnCounter};
use crate::record::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub counter: TurnCounter,
    /// Whose pieces move now: 0 for `x`, 1 for `o`.
    pub colour: usize,
    /// The index, among the game's camps, of the one that took turn 1.
    pub first_camp: usize,
    pub pieces: Stones,
    /// By colour.
    pub kings: [Cell; 2],
    pub winner: Option<Seat>,
    /// Where the soldiers stand that have moved in this turn.
    pub moved: Vec<Cell>,
    /// The cells that the king has left in this turn, on which its partners now stand.
    pub trail: Vec<Cell>,
    pub passed: bool,
}

#[derive(Clone, Copy, Hash)]
pub(super) enum Move {
    Soldier(Cell, Cell),
    /// Of the king with the soldier on this cell.
    Swap(Cell),
    Pass,
}

impl State {
    pub fn soldier(&self) -> char {
        STONES[self.colour]
    }

    pub fn king(&self) -> Cell {
        self.kings[self.colour]
    }

    pub fn is_enemy(&self, cell: Cell) -> bool {
        self.pieces.on(cell).is_some_and(|piece| piece.to_ascii_lowercase() != self.soldier())
    }

    pub fn is_untouched(&self) -> bool {
        self.counter.moves() == 0 && self.trail.is_empty() && !self.passed
    }

    pub fn require_soldier(&self, cell: Cell) -> Result<(), Violation> {
        match self.pieces.on(cell) {
            None => Err(Violation::Empty(cell)),
            Some(_) if self.is_enemy(cell) => Err(Violation::Enemy(cell)),
            Some(_) if cell == self.king() => Err(Violation::King(cell)),
            Some(_) => Ok(()),
        }
    }

    /// Swaps the king with a soldier, without any check.
    pub fn swap(&mut self, partner: Cell) {
        let (king, soldier) = (self.king(), self.soldier());
        self.pieces.put(king, soldier);
        self.pieces.put(partner, soldier.to_ascii_uppercase());
        self.kings[self.colour] = partner;
        self.trail.push(king);
    }
}

/// The other cells that can be reached from one, if `next` gives those that each leads to.
pub(super) fn reachable<I: Iterator<Item = Cell>>(
    start: Cell,
    next: impl Fn(Cell) -> I,
) -> Vec<Cell> {
    let (mut reached, mut done) = (vec![start], 0);
    while let Some(&cell) = reached.get(done) {
        for found in next(cell) {
            if !reached.contains(&found) {
                reached.push(found);
            }
        }
        done += 1;
    }
    reached.swap_remove(0);
    reached
}

impl Diaballex {
    /// Every cell that chains of jumps lead to from `start`, with the soldier of `origin` lifted.
    fn jump_landings(&self, state: &State, origin: Cell, start: Cell) -> Vec<Cell> {
        let is_free = |cell: Cell| cell == origin || state.pieces.is_vacant(cell);
        let jump = |cell: Cell, way: Step| {
            let over = self.board.step(cell, way).filter(|over| !is_free(*over))?;
            self.board.step(over, way).filter(|landing| is_free(*landing))
        };
        let ways = self.board.line_steps();
        reachable(start, |cell| ways.iter().filter_map(move |way| jump(cell, *way)))
    }

    /// How many legs of a route make its first move: all that are jumps, or else one.
    pub(super) fn legs_of_one_move(&self, state: &State, route: &[Cell]) -> usize {
        let is_jumped =
            |leg: &&[Cell]| self.jump_landings(state, route[0], leg[0]).contains(&leg[1]);
        let jumped =
            if route.len() > 2 { route.windows(2).take_while(is_jumped).count() } else { 0 };
        (1..=jumped).rfind(|legs| route[*legs] != route[0]).unwrap_or(1)
    }

    fn require_mobile(&self, state: &State, from: Cell) -> Result<(), Violation> {
        if state.passed || !state.trail.is_empty() {
            return Err(if state.passed { Violation::Pass } else { Violation::MoveAfterSwap });
        }
        state.require_soldier(from)?;
        if state.moved.contains(&from) && !self.soldier_moves_twice {
            return Err(Violation::MovedTwice(from));
        }
        match self.order.left(state.counter) {
            0 => Err(Violation::TooManyMoves(self.order.length(state.counter))),
            _ => Ok(()),
        }
    }

    /// Where a piece may go now.
    pub(super) fn targets(&self, state: &State, from: Cell) -> Vec<Cell> {
        if self.require_mobile(state, from).is_err() {
            return Vec::new();
        }
        let mut targets = self.jump_landings(state, from, from);
        targets.extend(self.board.around(from).filter(|cell| state.pieces.is_vacant(*cell)));
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    pub(super) fn move_soldier(
        &self,
        state: &mut State,
        from: Cell,
        to: Cell,
    ) -> Result<(), Violation> {
        self.require_mobile(state, from)?;
        if to != from && !state.pieces.is_vacant(to) {
            return Err(Violation::Occupied(to));
        }
        let is_step = to != from && self.board.around(from).any(|cell| cell == to);
        if !is_step && !self.jump_landings(state, from, from).contains(&to) {
            return Err(Violation::NoPath(from, to));
        }
        state.pieces.lift(from);
        state.pieces.put(to, state.soldier());
        state.moved.push(to);
        state.counter.count_move();
        Ok(())
    }

    /// The mover's pieces that are in line with a cell, with no enemy between.
    pub(super) fn in_sight(&self, state: &State, from: Cell) -> impl Iterator<Item = Cell> {
        let along =
            move |way: &Step| self.board.ray(from, *way).take_while(|cell| !state.is_enemy(*cell));
        self.board.line_steps().iter().flat_map(along).filter(|cell| !state.pieces.is_vacant(*cell))
    }

    pub(super) fn check_swap(&self, state: &State, partner: Cell) -> Result<(), Violation> {
        if state.passed {
            return Err(Violation::Pass);
        }
        state.require_soldier(partner).map_err(|_| Violation::NoPartner(partner))?;
        if state.trail.contains(&partner) {
            return Err(Violation::SwappedTwice(partner));
        }
        let king = state.king();
        if self.in_sight(state, king).any(|cell| cell == partner) {
            return Ok(());
        }
        let mut lines = self.board.line_steps().iter();
        let line = lines.find(|way| self.board.ray(king, **way).any(|cell| cell == partner));
        let screen =
            line.and_then(|way| self.board.ray(king, *way).find(|cell| state.is_enemy(*cell)));
        Err(Violation::OutOfSight { king, partner, screen, has_no_detour: false })
    }

    pub(super) fn end_turn(&self, state: &mut State) {
        if self.board.depth(state.king()) == self.camp_of(state, state.colour).goal {
            state.winner = self.order.seat_of_colour(state.counter, state.colour);
        }
        state.moved.clear();
        state.trail.clear();
        state.passed = false;
        state.counter.next_turn();
        state.colour = self.order.colour(state.counter);
    }
}
