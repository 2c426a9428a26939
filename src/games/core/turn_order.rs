//! Whose turn it is and how many moves it has, with or without a chicken opening.

use super::{Refusal, Sequence, counted};
use crate::record::Seat;
use crate::record::rule;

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

    pub fn may_declare(&self, counter: TurnCounter) -> bool {
        self.in_opening(counter) && counter.moves == 0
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

    /// Counts a move, or refuses it as one too many. `noun` is what the game calls one.
    pub fn count_move(&self, counter: &mut TurnCounter, noun: &str) -> Result<(), Refusal> {
        if self.left(*counter) == 0 {
            let due = counted(self.length(*counter), noun);
            return Err(Refusal::illegal(
                rule::TOO_MANY_MOVES,
                format!("this turn has only {due}"),
            ));
        }
        counter.count_move();
        Ok(())
    }

    /// Says how short the turn is, if moves are still due.
    pub fn shortfall(&self, counter: TurnCounter, noun: &str) -> Option<String> {
        (self.left(counter) > 0).then(|| {
            let due = counted(self.length(counter), noun);
            format!("this turn needs {due}, but has {}", counter.moves)
        })
    }
}

/// Whether a turn's text declares: `BLOCK`, `I Block!`, `J takes`, `B takes black.`
pub(crate) fn is_declaration(text: &str) -> bool {
    let is = |word: &str, wanted: &[&str]| {
        let word = word.trim_end_matches(['!', '?', '.', ',']);
        wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted))
    };
    let name = |word: &str| {
        word.chars().all(|c| c.is_alphabetic() || ".!?,".contains(c))
            && word.starts_with(char::is_alphabetic)
            && !is(word, &["block"])
    };
    let mut words = text.split_whitespace();
    match [words.next(), words.next(), words.next(), words.next()] {
        [Some(verb), None, ..] => is(verb, &["block"]),
        [Some(who), Some(verb), None, _] => {
            name(who) && is(verb, &["takes", "take", "block", "blocks"])
        }
        [Some(who), Some(verb), Some(side), None] => {
            name(who)
                && is(verb, &["takes", "take"])
                && is(side, &["x", "o", "black", "white", "blocker"])
        }
        _ => false,
    }
}
