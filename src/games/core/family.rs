//! The one trait that a family of games implements. Replay, comparison, repair, drawing, random
//! play and the catalogue are written once, over it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{Diagnostic, Refusal, RuleFileError, Settings, Sheet};
use crate::board::{AsciiBoard, Board, read_glyphs};
use crate::record::rule;
use crate::record::{Action, Ending, Position, Record, Seat, Winner};

/// A mechanism with its notation. A value of the type is one game: the family with its settings.
pub(crate) trait Family: Sized + Send + Sync + 'static {
    /// The value of `family` in a rule file.
    const NAME: &'static str;
    /// The rule file's `[options]`.
    type Options: DeserializeOwned + JsonSchema;
    /// A position with all that the rules need to know, between turns or within one. Readings of
    /// a record that lead to equal states are merged.
    type State: Clone + PartialEq + Send + Sync + 'static;

    /// Makes a game of a rule file, or says which key is impossible.
    fn build(settings: &Settings, options: Self::Options) -> Result<Self, RuleFileError>;

    // The rules.

    /// The state before turn 1. The record may have a say, through its `setup`, its tags, or
    /// turns that tell who starts where. It may have actions and no text, or no turns at all.
    fn start(&self, record: &Record) -> Result<Self::State, Refusal>;

    fn board(&self, state: &Self::State) -> Arc<Board>;

    /// Whose turn it is.
    fn seat(&self, state: &Self::State) -> Seat;

    /// The lower-case colour or role of each seat, where it is settled.
    fn sides(&self, state: &Self::State) -> [Option<&'static str>; 2];

    /// The seat that `1-0` names as the winner.
    fn seat_named_first(&self, _state: &Self::State) -> Seat {
        Seat::First
    }

    /// The legal single actions at this point of a turn, each complete enough for `apply`.
    fn actions(&self, state: &Self::State) -> Vec<Action>;

    /// Plays one action, which has the fields that its kind needs, and returns it in full. The
    /// caller checks the given fields against that, and drops the state after a refusal.
    fn apply(&self, state: &mut Self::State, action: &Action) -> Result<Action, Refusal>;

    /// Ends the turn, or refuses because more is due.
    fn finish(&self, state: &mut Self::State) -> Result<(), Refusal>;

    /// How the game has ended, if it has, were the record to stop here.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Whether no turn may follow. It is asked before each turn, so a family may answer `false`
    /// for an end that is dear to see, if every turn is then refused anyway.
    fn is_over(&self, state: &Self::State) -> bool {
        self.outcome(state).is_some_and(|outcome| outcome.binding)
    }

    fn position(&self, state: &Self::State) -> Position;

    /// The position in Forsyth-Edwards notation, for games that have one.
    fn fen(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// Checks a written score such as `35-29` against the last state.
    fn check_score(&self, _state: &Self::State, _written: [i64; 2]) -> Option<Diagnostic> {
        None
    }

    // The notation.

    /// Cuts the rows of a page or PGN game into `record.turns`. The record has its tags, and its
    /// players if the columns have heads. This may also set `setup`, `players`, `epilogue` and
    /// `warnings`. A word that looks like a move is never dropped: `play` will refuse it.
    fn split_turns(&self, sheet: &Sheet, record: &mut Record);

    /// Plays a whole written turn, and gives each way to read it, the preferred one first.
    fn play(
        &self,
        state: &Self::State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<Self::State>>, Refusal>;

    /// Writes a legal turn so that `play` reads it in one way only. `state` is the one before it,
    /// and `actions` are as `apply` returned them.
    fn write(&self, state: &Self::State, actions: &[Action]) -> String;

    /// Puts the turns of a record, which all have text, into rows that `cut` reads back.
    fn lay_out(&self, record: &Record) -> Layout {
        Layout::in_columns(record, 2)
    }

    /// Whether a turn with several readings earns a warning even if later turns settle it.
    fn warns_of_settled_ambiguity(&self) -> bool {
        true
    }

    fn numbering(&self) -> Numbering {
        Numbering::Rows
    }

    /// Whether only the width of a gap, or its column, tells two turns of a row apart.
    fn reads_gaps(&self) -> bool {
        false
    }

    /// How dear a turn is to play, in moves of chess. It keeps the time of a repair alike from one
    /// family to the next.
    fn steps_per_turn(&self) -> u64 {
        1
    }

    // The diagram.

    /// Whether a record's first diagram is its start. Its lines then become the record's `setup`.
    fn starts_from_diagram(&self) -> bool {
        false
    }

    /// What a diagram's glyph stands for. That may depend on the record's `players`.
    fn letter(&self, glyph: char, record: &Record) -> Glyph;

    /// The glyph that draws a piece's letter; the reverse of `letter`.
    fn glyph(&self, letter: char, _record: &Record) -> char {
        letter
    }

    /// Reads the lines of a diagram, with rulers and labels, or says why they are none of this
    /// game. The remarks are warnings.
    fn read_diagram(
        &self,
        board: &Board,
        lines: &[String],
        record: &Record,
    ) -> Result<(Position, Vec<Diagnostic>), String> {
        let (mut pieces, mut warnings) = (Vec::new(), Vec::new());
        for (cell, glyph) in read_glyphs(board, lines)? {
            let name = board.name(cell);
            match self.letter(glyph, record) {
                Glyph::Empty => {}
                Glyph::Piece(letter) => pieces.push((name, letter)),
                Glyph::Slip(letter) => {
                    let meant = self.glyph(letter, record);
                    let message = format!("the diagram's `{glyph}` on {name} is read as `{meant}`");
                    warnings.push(Diagnostic::new(rule::DIAGRAM_GLYPH, message));
                    pieces.push((name, letter));
                }
                Glyph::Unknown => {
                    return Err(format!("`{glyph}` on {name} is no piece of this game"));
                }
            }
        }
        Ok((Position::of(pieces), warnings))
    }

    /// Draws a diagram that `read_diagram` and `cut` read back.
    fn draw(&self, board: &Board, position: &Position, record: &Record) -> Vec<String> {
        let glyph = &|letter| self.glyph(letter, record);
        AsciiBoard { board, position, glyph }.diagram()
    }
}

/// One way to read a written turn.
#[derive(Clone, Debug)]
pub(crate) struct Reading<S> {
    /// The state once the turn is finished.
    pub state: S,
    /// The actions in full. They may be left empty unless [`SearchBudget::explain`] is set.
    pub actions: Vec<Action>,
    /// Warnings, such as an untrue mark. They may be left out unless [`SearchBudget::explain`] is set.
    pub warnings: Vec<Diagnostic>,
}

impl<S> Reading<S> {
    pub fn new(state: S, actions: Vec<Action>) -> Self {
        Self { state, actions, warnings: Vec::new() }
    }
}

/// How much work a turn deserves.
#[derive(Clone, Debug)]
pub(crate) struct SearchBudget {
    /// When false, only the states matter: a search is trying thousands of turns, most of them
    /// illegal, and [`Refusal::unexplained`] will do.
    pub explain: bool,
    /// Whether the turn stands in a variation, where a null move is fine.
    pub in_variation: bool,
    steps_left: u64,
}

impl SearchBudget {
    pub fn explaining(steps: u64) -> Self {
        Self { explain: true, in_variation: false, steps_left: steps }
    }

    pub fn searching(steps: u64) -> Self {
        Self { explain: false, ..Self::explaining(steps) }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    /// Pays for work. A step is about one move tried on one position.
    pub fn spend(&mut self, steps: u64) -> Result<(), Refusal> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { Err(Refusal::exhausted()) } else { Ok(()) }
    }
}

/// The end of a game by its own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// What a game's move numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// They count rows. The reader warns of a skip, which may be a slip or a gap.
    Rows,
    /// They count rows, and a skip means missing turns unless the play goes on legally.
    Strict,
    /// They count something else, and `cut` gives a `move-number` warning for each wrong one.
    Own,
}

/// The meaning of a character in a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyph {
    Empty,
    /// The piece with this letter.
    Piece(char),
    /// Plainly a slip for the piece with this letter.
    Slip(char),
    Unknown,
}

/// A record's moves, ready to be printed in columns that stand at least three spaces apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// What stands above each column, if anything.
    pub heads: Vec<String>,
    pub rows: Vec<LayoutRow>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutRow {
    pub number: usize,
    /// Each column's text, and the index of the last turn that ends in it, if one does. That
    /// turn's notes and diagram are printed there.
    pub columns: Vec<(String, Option<usize>)>,
}

impl Layout {
    /// The same count of turns in each row, numbered from 1 under the players' names.
    pub fn in_columns(record: &Record, per_row: usize) -> Self {
        let texts = record.turns.iter().map(|turn| turn.written().to_owned());
        let cells: Vec<_> = texts.zip((0..).map(Some)).collect();
        let row =
            |(columns, number): (&[_], usize)| LayoutRow { number, columns: columns.to_vec() };
        Self {
            heads: record.players.clone(),
            rows: cells.chunks(per_row).zip(1..).map(row).collect(),
        }
    }
}
