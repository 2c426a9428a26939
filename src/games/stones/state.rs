//! A position of a stone game, and the moves that change it.

use super::options::{Superko, Tolerance};
use super::parts::repetition::{History, hash_of};
use crate::board::Cell;
use crate::games::core::{STONES, Stones, TurnCounter};

pub(super) const NEUTRAL: char = '?';
pub(super) const ARROW: char = '#';

/// One step of a turn. A colour is 0 for `x` and 1 for `o`; none means the one that is due.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Move {
    /// Whatever stone is due: the mover's, or the enemy stone, neutral or arrow that follows it.
    Drop {
        at: Cell,
        colour: Option<u8>,
    },
    Pass {
        colour: Option<u8>,
    },
    Step {
        from: Cell,
        to: Cell,
    },
    /// Turns a neutral stone into the mover's, or the reverse.
    Flip(Cell),
    Link(Cell, Cell),
    /// `compass` counts sixths of a turn, clockwise from north.
    Tile {
        at: Cell,
        compass: u8,
    },
    SwapPieces,
    SwapSides,
    /// With no cell it only lets either colour follow.
    Setup {
        at: Option<Cell>,
        colour: Option<u8>,
    },
}

/// How far a move of several steps has come.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    #[default]
    Start,
    /// The mover's stone has come to this cell, and another stone or an arrow is due.
    Placed(Cell),
    /// So many neutral stones have been turned.
    Flipped(u8),
}

/// What is legal, but earns a warning.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Oddity {
    OutOfTurn,
    Suicide(Cell),
    SetupInPlay,
}

/// The rules that a record's tags may change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RuleSet {
    pub suicide: Tolerance,
    pub superko: Superko,
    /// By colour.
    pub overlines: [bool; 2],
}

/// What the turn in progress has done.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct ThisTurn {
    pub phase: Phase,
    /// The steps of `sesqui` play, which the counter leaves out.
    pub steps: usize,
    /// Whether a pass or a swap has taken the whole turn.
    pub is_spent: bool,
    pub has_captured: bool,
    pub has_setup: bool,
    /// Of the latest move.
    pub oddity: Option<Oddity>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(super) stones: Stones,
    /// For each cell, a bit for each of its diagonal links; empty in a game without links.
    pub(super) links: Vec<u8>,
    pub(super) vacancies: usize,
    /// Of the stones.
    pub(super) hash: u64,
    pub(super) history: History,
    pub(super) rule_set: RuleSet,
    pub(super) counter: TurnCounter,
    /// The colour that is played now.
    pub(super) colour: usize,
    /// The colour of turn 1.
    pub(super) first_colour: usize,
    pub(super) are_sides_swapped: bool,
    /// Whether either colour may move next.
    pub(super) is_open_to_both: bool,
    /// Whether the mover may make one move more than the sequence says.
    pub(super) has_extra_move: bool,
    pub(super) dagger_holder: usize,
    /// How many turns running were passes, up to two.
    pub(super) passes: u8,
    /// The colour that has reached its goal.
    pub(super) winner: Option<usize>,
    pub(super) turn: ThisTurn,
    /// Where the stones stand that the mover has dropped or moved in this turn.
    pub(super) placed: Vec<Cell>,
    /// Every cell that this turn has changed, in order.
    pub(super) changed: Vec<Cell>,
}

impl State {
    pub(super) fn own(&self) -> char {
        STONES[self.colour]
    }

    pub(super) fn enemy(&self) -> char {
        STONES[1 - self.colour]
    }

    #[inline]
    pub(super) fn has(&self, cell: Cell, letter: char) -> bool {
        self.stones.on(cell) == Some(letter)
    }

    /// Puts a stone on a cell, in place of any other, or clears the cell.
    #[inline]
    pub(super) fn set(&mut self, cell: Cell, letter: Option<char>) {
        match self.stones.lift(cell) {
            Some(old) => self.hash ^= hash_of(cell, old),
            None => self.vacancies -= 1,
        }
        match letter {
            Some(new) => {
                self.stones.put(cell, new);
                self.hash ^= hash_of(cell, new);
            }
            None => self.vacancies += 1,
        }
        if let Some(links) = self.links.get_mut(cell.index()) {
            *links = 0;
        }
        self.changed.push(cell);
    }
}
