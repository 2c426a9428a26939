//! Any family behind one object, so that the code over it is compiled once.

use std::any::Any;
use std::sync::Arc;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use super::{
    Diagnostic, Family, Layout, Numbering, Outcome, Reading, Refusal, RuleFileError, SearchBudget,
    Settings, Sheet,
};
use crate::board::Board;
use crate::record::{Action, Position, Record, Rule, Seat};

/// What a game does apart from any position. See [`Family`] for each method.
pub(crate) trait Engine: Send + Sync {
    fn start(self: Arc<Self>, record: &Record) -> Result<State, Refusal>;
    fn split_turns(&self, sheet: &Sheet, record: &mut Record);
    fn lay_out(&self, record: &Record) -> Layout;
    fn warns_of_settled_ambiguity(&self) -> bool;
    fn numbering(&self) -> Numbering;
    fn reads_gaps(&self) -> bool;
    fn steps_per_turn(&self) -> u64;
    fn starts_from_diagram(&self) -> bool;
    fn glyph(&self, letter: char, record: &Record) -> char;
    fn draw(&self, board: &Board, position: &Position, record: &Record) -> Vec<String>;
    fn read_diagram(
        &self,
        board: &Board,
        lines: &[String],
        record: &Record,
    ) -> Result<(Position, Vec<Diagnostic>), String>;
}

impl<F: Family> Engine for F {
    fn start(self: Arc<Self>, record: &Record) -> Result<State, Refusal> {
        let state = Family::start(&*self, record)?;
        Ok(Arc::new(Bound { game: self, state }))
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        Family::split_turns(self, sheet, record);
    }

    fn lay_out(&self, record: &Record) -> Layout {
        Family::lay_out(self, record)
    }

    fn warns_of_settled_ambiguity(&self) -> bool {
        Family::warns_of_settled_ambiguity(self)
    }

    fn numbering(&self) -> Numbering {
        Family::numbering(self)
    }

    fn reads_gaps(&self) -> bool {
        Family::reads_gaps(self)
    }

    fn steps_per_turn(&self) -> u64 {
        Family::steps_per_turn(self)
    }

    fn starts_from_diagram(&self) -> bool {
        Family::starts_from_diagram(self)
    }

    fn glyph(&self, letter: char, record: &Record) -> char {
        Family::glyph(self, letter, record)
    }

    fn draw(&self, board: &Board, position: &Position, record: &Record) -> Vec<String> {
        Family::draw(self, board, position, record)
    }

    fn read_diagram(
        &self,
        board: &Board,
        lines: &[String],
        record: &Record,
    ) -> Result<(Position, Vec<Diagnostic>), String> {
        Family::read_diagram(self, board, lines, record)
    }
}

/// A position of any game. It never changes: playing gives a new one.
pub(crate) type State = Arc<dyn AnyState>;

/// See [`Family`] for each method.
pub(crate) trait AnyState: Any + Send + Sync {
    fn equals(&self, other: &dyn AnyState) -> bool;
    fn board(&self) -> Arc<Board>;
    fn seat(&self) -> Seat;
    fn sides(&self) -> [Option<&'static str>; 2];
    fn seat_named_first(&self) -> Seat;
    fn outcome(&self) -> Option<Outcome>;
    fn is_over(&self) -> bool;
    fn position(&self) -> Position;
    fn fen(&self) -> Option<String>;
    fn check_score(&self, written: [i64; 2]) -> Option<Diagnostic>;
    fn actions(&self) -> Vec<Action>;
    fn apply(&self, action: &Action) -> Result<(State, Action), Refusal>;
    fn finish(&self) -> Result<State, Refusal>;
    fn play(&self, text: &str, budget: &mut SearchBudget) -> Result<Vec<Reading<State>>, Refusal>;
    fn write(&self, actions: &[Action]) -> String;
}

struct Bound<F: Family> {
    game: Arc<F>,
    state: F::State,
}

impl<F: Family> Bound<F> {
    fn with(&self, state: F::State) -> State {
        Arc::new(Self { game: Arc::clone(&self.game), state })
    }
}

impl<F: Family> AnyState for Bound<F> {
    fn equals(&self, other: &dyn AnyState) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.state == self.state)
    }

    fn board(&self) -> Arc<Board> {
        self.game.board(&self.state)
    }

    fn seat(&self) -> Seat {
        self.game.seat(&self.state)
    }

    fn sides(&self) -> [Option<&'static str>; 2] {
        self.game.sides(&self.state)
    }

    fn seat_named_first(&self) -> Seat {
        self.game.seat_named_first(&self.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(&self.state)
    }

    fn is_over(&self) -> bool {
        self.game.is_over(&self.state)
    }

    fn position(&self) -> Position {
        self.game.position(&self.state)
    }

    fn fen(&self) -> Option<String> {
        self.game.fen(&self.state)
    }

    fn check_score(&self, written: [i64; 2]) -> Option<Diagnostic> {
        self.game.check_score(&self.state, written)
    }

    fn actions(&self) -> Vec<Action> {
        self.game.actions(&self.state)
    }

    fn apply(&self, action: &Action) -> Result<(State, Action), Refusal> {
        let mut state = self.state.clone();
        let played = self.game.apply(&mut state, action)?;
        Ok((self.with(state), played))
    }

    fn finish(&self) -> Result<State, Refusal> {
        let mut state = self.state.clone();
        self.game.finish(&mut state)?;
        Ok(self.with(state))
    }

    fn play(&self, text: &str, budget: &mut SearchBudget) -> Result<Vec<Reading<State>>, Refusal> {
        let bind = |Reading { state, actions, warnings }| Reading {
            state: self.with(state),
            actions,
            warnings,
        };
        Ok(self.game.play(&self.state, text, budget)?.into_iter().map(bind).collect())
    }

    fn write(&self, actions: &[Action]) -> String {
        self.game.write(&self.state, actions)
    }
}

type Build = fn(&Settings, &Value) -> Result<Arc<dyn Engine>, RuleFileError>;

/// A family as the catalogue knows it.
pub(crate) struct FamilyEntry {
    pub name: &'static str,
    /// The rule files of its built-in games, by id.
    pub games: &'static [(&'static str, &'static str)],
    /// The rule ids that it adds to the common ones.
    pub rules: &'static [Rule],
    pub build: Build,
    pub options_schema: fn(&mut SchemaGenerator) -> Schema,
}

impl FamilyEntry {
    pub const fn of<F: Family>(games: &'static [(&'static str, &'static str)]) -> Self {
        Self {
            name: F::NAME,
            games,
            rules: &[],
            build: |settings, options| {
                let options = RuleFileError::deserialize(options, "options")?;
                Ok(Arc::new(F::build(settings, options)?))
            },
            options_schema: SchemaGenerator::subschema_for::<F::Options>,
        }
    }

    pub const fn with_rules(self, rules: &'static [Rule]) -> Self {
        Self { rules, ..self }
    }
}
