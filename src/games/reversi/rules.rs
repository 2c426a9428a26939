//! Placing, flipping and passing.

use super::{Colours, Reversi, State, rule_ids as rule};
use crate::board::{Cell, Step};
use crate::games::core::{Checked, Refusal, SIDES, STONES, Stones, TurnCounter, listed};

/// The cell of a stone, or none for a pass.
pub(super) type Slot = Option<Cell>;

#[derive(Clone, Copy, Hash)]
pub(super) enum Move {
    /// With its colour, where the record names that.
    Slot(Slot, Option<usize>),
    /// A stone of a colour is put on a cell, or the cell is cleared. With no cell, nothing changes.
    Setup(Option<Cell>, Option<usize>),
}

pub(super) enum Violation {
    NoStone,
    /// The record names this colour, and the other is to play.
    OutOfTurn(usize),
    Pass,
    /// The cell is empty, but a stone of this colour may not go on it.
    Placement(Cell, usize),
}

impl Reversi {
    /// The colour of the next slot.
    pub(super) fn colour(&self, counter: TurnCounter) -> usize {
        let swaps = if self.options.colours == Colours::Alternating { counter.moves() } else { 0 };
        (self.first_colour + self.order.colour(counter) + swaps) % 2
    }

    /// Whether a player may place several stones of one colour running.
    pub(super) fn has_runs_of_one_colour(&self) -> bool {
        self.options.colours == Colours::Own && !self.order.sequence.is_single()
    }

    fn centre_is_open(&self, stones: &Stones) -> bool {
        self.first_cells.iter().any(|cell| stones.is_vacant(*cell))
    }

    /// How many enemy stones a stone on this cell would enclose in one direction.
    fn enclosed(&self, stones: &Stones, cell: Cell, way: Step, colour: usize) -> usize {
        for (run, at) in self.board.ray(cell, way).enumerate() {
            match stones.on(at) {
                None => break,
                Some(letter) if letter == STONES[colour] => return run,
                Some(_) => {}
            }
        }
        0
    }

    fn is_legal(&self, stones: &Stones, cell: Cell, colour: usize) -> bool {
        if !stones.is_vacant(cell) {
            return false;
        }
        if self.centre_is_open(stones) {
            return self.first_cells.contains(&cell);
        }
        let flips = |way: &Step| self.enclosed(stones, cell, *way, colour) > 0;
        !self.options.must_flip || self.board.line_steps().iter().any(flips)
    }

    pub(super) fn legal_cells<'a>(
        &'a self,
        stones: &'a Stones,
        colour: usize,
    ) -> impl Iterator<Item = Cell> + 'a {
        self.board.cells().filter(move |cell| self.is_legal(stones, *cell, colour))
    }

    pub(super) fn can_place(&self, stones: &Stones, colour: usize) -> bool {
        self.legal_cells(stones, colour).next().is_some()
    }

    /// A chicken opening cannot end the game, since somebody has yet to declare.
    pub(super) fn has_ended(&self, state: &State) -> bool {
        !self.order.in_opening(state.counter)
            && !(0..2).any(|colour| self.can_place(&state.stones, colour))
    }

    /// Fills a slot without a stone. A turn that is passed whole runs on into the next.
    pub(super) fn skip_slot(&self, state: &mut State) {
        state.counter.count_move();
        if !state.placed && self.order.left(state.counter) == 0 {
            state.counter.next_turn();
        }
    }

    /// Makes the passes that need not be written, up to the end of a turn that has a stone, and
    /// says whether there were any.
    pub(super) fn pass_while_forced(&self, state: &mut State) -> bool {
        if self.order.left(state.counter) == 0 || self.order.in_opening(state.counter) {
            return false;
        }
        let stuck = self.colour(state.counter);
        if self.can_place(&state.stones, stuck) || !self.can_place(&state.stones, 1 - stuck) {
            return false;
        }
        while self.order.left(state.counter) > 0 && self.colour(state.counter) == stuck {
            self.skip_slot(state);
        }
        true
    }

    pub(super) fn pass(&self, state: &mut State) -> Result<(), Violation> {
        let can_place = self.can_place(&state.stones, self.colour(state.counter));
        if can_place || self.order.in_opening(state.counter) || self.has_ended(state) {
            return Err(Violation::Pass);
        }
        self.skip_slot(state);
        Ok(())
    }

    /// Places a stone, after any passes that are forced.
    pub(super) fn place(&self, state: &mut State, cell: Cell) -> Checked<(), Violation> {
        state.stones.check_vacant(cell)?;
        let fits = |state: &State| self.is_legal(&state.stones, cell, self.colour(state.counter));
        if !fits(state) {
            let passed = self.pass_while_forced(state);
            self.order.check_room(state.counter, "slot")?;
            if !passed || !fits(state) {
                return Err(Violation::Placement(cell, self.colour(state.counter)).into());
            }
        }
        let (board, colour) = (&self.board, self.colour(state.counter));
        let ways = if self.centre_is_open(&state.stones) { &[] } else { board.line_steps() };
        // Rays cross on a board that wraps round, so all are measured before any stone flips.
        let mut runs = [0; 8];
        for (run, way) in runs.iter_mut().zip(ways) {
            *run = self.enclosed(&state.stones, cell, *way, colour);
        }
        for at in ways.iter().zip(runs).flat_map(|(way, run)| board.ray(cell, *way).take(run)) {
            state.stones.put(at, STONES[colour]);
        }
        state.stones.put(cell, STONES[colour]);
        state.counter.count_move();
        state.placed = true;
        Ok(())
    }

    pub(super) fn why_not(&self, state: &State, violation: Violation) -> Refusal {
        let open =
            |colour| self.legal_cells(&state.stones, colour).map(|cell| self.board.name(cell));
        let (cell, colour) = match violation {
            Violation::Placement(cell, colour) => (cell, colour),
            Violation::NoStone => return Refusal::short("this turn has no stone"),
            Violation::OutOfTurn(colour) => {
                let (named, due) = (SIDES[colour], SIDES[1 - colour]);
                let cause = match self.can_place(&state.stones, colour) {
                    true => format!("{due} can play, and must"),
                    false => format!("{named} has no legal cell"),
                };
                return Refusal::illegal(
                    rule::OUT_OF_TURN,
                    format!("it is not {named}'s turn: {cause}"),
                );
            }
            Violation::Pass => {
                let colour = self.colour(state.counter);
                let cells: Vec<String> = open(colour).take(4).collect();
                let why = match &cells[..] {
                    [] => {
                        "there is no pass in a chicken opening: a player who cannot play declares"
                            .to_owned()
                    }
                    _ => format!(
                        "{} may not pass: it can play {}",
                        SIDES[colour],
                        listed(&cells, "or")
                    ),
                };
                return Refusal::illegal(rule::PASS, why).marking(cells);
            }
        };
        let name = self.board.name(cell);
        if self.centre_is_open(&state.stones) {
            let open = listed(&open(colour).collect::<Vec<_>>(), "or");
            let why = format!("{name} is outside the centre: the first stones go on {open}");
            return Refusal::illegal(rule::CENTRE_FIRST, why).marking([name]);
        }
        let (own, enemy) = (SIDES[colour], SIDES[1 - colour]);
        let cause = match self.is_legal(&state.stones, cell, 1 - colour) {
            true => format!("a {enemy} one would, but {own} is to play"),
            false => format!("it encloses no run of {enemy} stones"),
        };
        let why = format!("a {own} stone on {name} flips nothing: {cause}");
        Refusal::illegal(rule::NO_FLIP, why).marking([name])
    }
}
