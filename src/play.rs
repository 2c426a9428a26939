//! A game in progress, for programs that make moves of their own.

use crate::error::{Error, ErrorKind};
use crate::games::Catalogue;
use crate::games::core::State;
use crate::record::{Action, Position, Record, Status};
use crate::referee::replay;

/// A position with its rules, between turns or within one. Playing gives a new value.
///
/// ```
/// # use scoresheet::{Catalogue, Record};
/// let start = Catalogue::built_in().play_on(&Record::new("othello"))?;
/// let moves = start.actions();
/// assert_eq!(moves.len(), 4);
/// assert_eq!(start.write(&moves[..1]), "d3");
/// let next = start.apply(&moves[0]).and_then(|play| play.finish()).unwrap();
/// assert_eq!(next.actions().len(), 3);
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Clone)]
pub struct Play(State);

impl Catalogue {
    /// The game as it stands after a record's last turn.
    ///
    /// # Errors
    /// If the record is not legal.
    pub fn play_on(&self, record: &Record) -> Result<Play, Error> {
        let replay = replay(self.game_of_record(record)?.as_deref(), record);
        let (status, last) = (replay.verdict.status, replay.last().cloned());
        let why = || Error::new(ErrorKind::Record, format!("the record is {status}"));
        last.filter(|_| status == Status::Legal).map(Play).ok_or_else(why)
    }
}

impl Play {
    /// The legal actions at this point of the turn, with every detail; none once the game is over.
    pub fn actions(&self) -> Vec<Action> {
        if self.0.is_over() { Vec::new() } else { self.0.actions(usize::MAX) }
    }

    /// The game after an action, if that is legal.
    pub fn apply(&self, action: &Action) -> Option<Self> {
        self.0.apply(action).filter(|_| !self.0.is_over()).map(|(state, _)| Self(state))
    }

    /// The game after the end of this turn, if it may end here.
    pub fn finish(&self) -> Option<Self> {
        self.0.finish().map(Self)
    }

    /// Whether the rules have ended the game.
    pub fn is_over(&self) -> bool {
        self.0.outcome().is_some_and(|outcome| outcome.binding)
    }

    /// What stands on the board.
    pub fn position(&self) -> Position {
        self.0.position()
    }

    /// The legal turn that begins here with these actions, in the game's standard notation.
    pub fn write(&self, actions: &[Action]) -> String {
        self.0.write(actions)
    }
}
