//! Whose turn it is and how many moves it has, with or without a chicken opening.

use super::{Checked, Illegal, Refusal, Sequence};
use crate::record::{Seat, rule};

/// The rule file's `sequence` and `chicken`.
///
/// In a chicken opening the players take turns of one move for the same side, until one of them
/// spends a turn on declaring for it. The other player moves next, and the sequence starts there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TurnOrder {
    pub sequence: Sequence,
    pub chicken: bool,
}

/// How far a game is in its [`TurnOrder`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TurnCounter {
    turns: u32,
    moves: u32,
    /// The turn, from 0, that was the declaration.
    declared_on: Option<u32>,
}

impl TurnCounter {
    /// Turns finished.
    pub fn turns(self) -> usize {
        self.turns as usize
    }

    /// Moves made in this turn.
    pub fn moves(self) -> usize {
        self.moves as usize
    }

    pub fn seat(self) -> Seat {
        seat_of(self.turns)
    }

    pub fn declarer(self) -> Option<Seat> {
        self.declared_on.map(seat_of)
    }

    /// Whether this turn is the declaration.
    pub fn is_declaring(self) -> bool {
        self.declared_on == Some(self.turns)
    }

    pub fn count_move(&mut self) {
        self.moves += 1;
    }

    pub fn next_turn(&mut self) {
        self.turns += 1;
        self.moves = 0;
    }
}

fn seat_of(turn: u32) -> Seat {
    [Seat::First, Seat::Second][turn as usize % 2]
}

impl TurnOrder {
    /// Whether the chicken opening is still on.
    pub fn in_opening(&self, counter: TurnCounter) -> bool {
        self.chicken && counter.declared_on.is_none()
    }

    /// The moves that this turn has in all.
    pub fn length(&self, counter: TurnCounter) -> usize {
        match counter.declared_on {
            None if self.chicken => 1,
            None => self.sequence.length(counter.turns()),
            Some(_) if counter.is_declaring() => 0,
            Some(turn) => self.sequence.length((counter.turns - turn - 1) as usize),
        }
    }

    /// The moves still due in this turn.
    pub fn left(&self, counter: TurnCounter) -> usize {
        self.length(counter).saturating_sub(counter.moves())
    }

    /// Makes this turn the declaration.
    pub fn declare(&self, counter: &mut TurnCounter) -> Result<(), Refusal> {
        let why = match counter.declared_on {
            _ if !self.chicken => {
                "this game has no chicken opening, so nobody can declare".to_owned()
            }
            Some(turn) => format!("a side was already declared on turn {}", turn + 1),
            None if counter.moves > 0 => return Err(Refusal::late_declaration()),
            None => {
                counter.declared_on = Some(counter.turns);
                return Ok(());
            }
        };
        Err(Refusal::illegal(rule::DECLARATION, why))
    }

    /// Refuses a move that would be one too many. `noun` is what the game calls one.
    pub fn check_room<V>(&self, counter: TurnCounter, noun: &'static str) -> Checked<(), V> {
        match self.left(counter) {
            0 => Err(Illegal::TooManyMoves { due: self.length(counter), noun }),
            _ => Ok(()),
        }
    }

    pub fn count_move<V>(&self, counter: &mut TurnCounter, noun: &'static str) -> Checked<(), V> {
        self.check_room(*counter, noun).map(|()| counter.count_move())
    }

    /// Refuses a turn in which moves are still due. If it `may_be_cut_off`, a record that ends
    /// there is only incomplete.
    pub fn check_complete<V>(
        &self,
        counter: TurnCounter,
        noun: &'static str,
        may_be_cut_off: bool,
    ) -> Checked<(), V> {
        let (due, made) = (self.length(counter), counter.moves());
        if made < due {
            Err(Illegal::TooFewMoves { due, made, noun, may_be_cut_off })
        } else {
            Ok(())
        }
    }

    /// Ends a turn that has all its stones, or has at least one and has `decided` the game.
    pub fn finish<V>(
        &self,
        counter: &mut TurnCounter,
        decided: impl FnOnce() -> bool,
    ) -> Checked<(), V> {
        if self.left(*counter) > 0 && (counter.moves == 0 || !decided()) {
            self.check_complete(*counter, "stone", false)?;
        }
        counter.next_turn();
        Ok(())
    }
}
