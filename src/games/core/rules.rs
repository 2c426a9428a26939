//! The rules of a family of games, which know nothing of how moves are written.

use std::hash::Hash;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{
    Checked, Declaration, Diagnostic, Diagrams, Notations, Refusal, RuleFileError, Settings, Stones,
};
use crate::board::{Board, Cell};
use crate::record::{Action, ActionKind, Ending, Position, Record, Seat, Winner};

/// A value of the type is one game: the family with its settings.
pub(crate) trait Rules: Diagrams + Sized + Send + Sync + 'static {
    /// The value of `family` in a rule file.
    const NAME: &'static str;
    /// Whether its games are for one player, who solves them and beats nobody.
    const IS_PUZZLE: bool = false;
    /// The rule file's `[options]`.
    type Options: DeserializeOwned + JsonSchema;
    /// A position with all that the rules need to know, between turns or within one. Readings of
    /// a record that lead to equal states are merged.
    type State: Clone + Eq + Hash + Send + Sync;
    /// One step of a turn. A replay keeps these, and nothing else, for each turn.
    type Move: Clone + Hash + Send + Sync;
    /// A broken rule of this family. Searches meet millions, so it holds no text.
    type Violation;

    /// Makes a game of a rule file, or says which key is impossible.
    fn build(settings: &Settings, options: Self::Options) -> Result<Self, RuleFileError>;

    /// The ways in which the game is written, the standard one first.
    fn notations(&self) -> Notations<Self>;

    /// The rules for one record, if its tags change them, as a FEN may change the board's size.
    fn for_record(&self, _record: &Record) -> Result<Option<Self>, Refusal> {
        Ok(None)
    }

    /// The state before turn 1. It may depend on the record's `setup`, its tags, or turns that
    /// show who starts where. The record may have actions and no text, or no turns at all.
    fn start(&self, record: &Record) -> Result<Self::State, Refusal>;

    fn legal_moves(&self, state: &Self::State) -> Vec<Self::Move>;

    /// Checks and plays a move. After an error the state is dropped, so it may be half changed.
    fn apply(&self, state: &mut Self::State, mv: &Self::Move) -> Checked<(), Self::Violation>;

    /// Ends the turn, or refuses because more is due.
    fn finish(&self, state: &mut Self::State) -> Checked<(), Self::Violation>;

    /// What is odd about the legal move that has just led to this state.
    fn warning(&self, _state: &Self::State) -> Option<Diagnostic> {
        None
    }

    /// Puts a violation into words. `state` is the one before the move.
    fn explain(&self, state: &Self::State, violation: Self::Violation) -> Refusal;

    /// How the game has ended, for rules that refuse late moves one by one and not by `is_over`.
    fn why_over(&self, _state: &Self::State) -> Option<Refusal> {
        None
    }

    /// How a game that is over has ended. `result` is `black has won` or `it is drawn`.
    fn how_ended(&self, _state: &Self::State, result: &str) -> String {
        result.to_owned()
    }

    /// The move that an action states. It has the fields that its kind needs.
    fn move_of(&self, state: &Self::State, action: &Action)
    -> Checked<Self::Move, Self::Violation>;

    /// A move with every detail, from the states around it.
    fn action_of(&self, before: &Self::State, mv: &Self::Move, after: &Self::State) -> Action;

    fn declaration(&self) -> Declaration {
        Declaration::default()
    }

    /// Makes this turn the declaration that ends a chicken opening.
    fn declare(&self, _state: &mut Self::State) -> Result<(), Refusal> {
        Err(Refusal::wrong_action(ActionKind::Declare))
    }

    /// How the game has ended, if it has, were the record to stop here.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// The first draw that the rules declare in these moves, though they let play go on after it.
    fn automatic_draw(
        &self,
        _start: &Self::State,
        _moves: &[&Self::Move],
        _last: &Self::State,
    ) -> Option<AutomaticDraw> {
        None
    }

    /// Whether no turn may follow. It is asked before each turn, so a family may answer `false`
    /// where the end is costly to detect, if every move is then refused anyway.
    fn is_over(&self, state: &Self::State) -> bool {
        self.outcome(state).is_some_and(|outcome| outcome.binding)
    }

    fn board(&self, state: &Self::State) -> Arc<Board>;

    fn position(&self, state: &Self::State) -> Position;

    /// The stones, if they are all of the position. A board is drawn from them without naming each
    /// cell, which counts where there are hundreds.
    fn bare_stones<'a>(&self, _state: &'a Self::State) -> Option<&'a Stones> {
        None
    }

    /// Whose turn it is.
    fn seat(&self, state: &Self::State) -> Seat;

    /// The lower-case colour or role of each seat, where it is settled.
    fn sides(&self, state: &Self::State) -> [Option<&'static str>; 2];

    /// The seat that `1-0` names as the winner.
    fn seat_named_first(&self, _state: &Self::State) -> Seat {
        Seat::First
    }

    /// The position in Forsyth-Edwards notation, for games that have one.
    fn fen(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// Checks a written score such as `35-29` against the last state.
    fn check_score(&self, _state: &Self::State, _written: [i64; 2]) -> Option<Diagnostic> {
        None
    }

    /// The move that drops the mover's stone on a cell, or else passes, for the fast path of SGF.
    fn plain_move(&self, _cell: Option<Cell>) -> Option<Self::Move> {
        None
    }

    /// The cost of a turn in moves of chess, so that a repair takes about as long in every family.
    fn steps_per_turn(&self) -> u64 {
        1
    }
}

/// The end of a game by its own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outcome {
    pub winner: Winner,
    pub ending: Ending,
    /// False where the players may still play on.
    pub binding: bool,
}

impl Outcome {
    pub fn new(winner: impl Into<Winner>, ending: Ending) -> Self {
        Self { winner: winner.into(), ending, binding: true }
    }

    pub fn by_rule(winner: impl Into<Winner>) -> Self {
        Self::new(winner, Ending::Rule)
    }
}

/// A draw that needs no claim, and that players may overlook.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AutomaticDraw {
    pub after_turn: usize,
    /// `neither side can mate`.
    pub cause: &'static str,
}
