//! The chess family: the general engine behind the interface that all games share.

use std::sync::Arc;

use super::notation;
use super::options::Numbers;
use super::options::Options;
use super::rules::{Rules, State, fen_size};
use crate::board::Board;
use crate::games::core::{
    Family, Glyph, Initials, Layout, Numbering, Outcome, Reading, Refusal, RuleFileError,
    SearchBudget, Settings, Sheet, is_declaration, listed, play_declaration,
};
use crate::record::{Action, Position, Record, Seat};

pub(super) struct Chess(Rules);

impl Chess {
    fn rules<'a>(&'a self, state: &'a State) -> &'a Rules {
        state.resized.0.as_deref().unwrap_or(&self.0)
    }

    /// Runs a step that changes the state, under that state's rules.
    fn change<T>(&self, state: &mut State, step: impl FnOnce(&Rules, &mut State) -> T) -> T {
        let resized = state.resized.0.clone();
        step(resized.as_deref().unwrap_or(&self.0), state)
    }

    /// The rules on the board of a FEN, where the game lets that choose.
    fn resized_for(&self, fen: Option<&str>) -> Result<Option<Arc<Rules>>, Refusal> {
        let sides = &self.0.options.fen_sides;
        let Some(size) = fen.filter(|_| !sides.is_empty()).and_then(fen_size) else {
            return Ok(None);
        };
        let is_allowed = |length: &usize| sides.iter().any(|side| usize::from(*side) == *length);
        let rules = [size.0, size.1].iter().all(is_allowed).then(|| self.0.resized(size)).flatten();
        rules.map(|rules| Some(Arc::new(rules))).ok_or_else(|| {
            let sides = listed(&sides.iter().map(u8::to_string).collect::<Vec<_>>(), "or");
            let (files, ranks) = size;
            Refusal::bad_setup(format!(
                "the FEN tag's board is {files} by {ranks}, but each side must be {sides}"
            ))
        })
    }
}

impl Family for Chess {
    const NAME: &'static str = "chess";
    type Options = Options;
    type State = State;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Rules::new(settings, options).map(Self)
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let fen = record.tags.get("FEN");
        let resized = self.resized_for(fen)?;
        let rules = resized.as_deref().unwrap_or(&self.0);
        let mut state = rules.start(fen)?;
        state.spelling.0 = notation::spelling_of(rules, &state, record);
        state.resized.0 = resized;
        Ok(state)
    }

    fn board(&self, state: &State) -> Arc<Board> {
        Arc::clone(&self.rules(state).board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        if self.0.order.in_opening(state.counter) { [None; 2] } else { state.sides() }
    }

    fn seat_named_first(&self, state: &State) -> Seat {
        state.white
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        self.rules(state).actions(state)
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        self.change(state, |rules, state| rules.apply(state, action))
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        self.change(state, Rules::finish)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.rules(state).outcome(state)
    }

    fn is_over(&self, state: &State) -> bool {
        state.has_ended()
    }

    fn position(&self, state: &State) -> Position {
        self.rules(state).position(state)
    }

    fn fen(&self, state: &State) -> Option<String> {
        Some(self.rules(state).fen(state))
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        notation::cut(&self.0, sheet, record);
    }

    fn play(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        if self.0.order.chicken && is_declaration(text) {
            return play_declaration(self, state, text, Initials::default());
        }
        notation::play(self.rules(state), state, text, budget)
    }

    fn write(&self, state: &State, actions: &[Action]) -> String {
        notation::write(self.rules(state), state, actions)
    }

    fn lay_out(&self, record: &Record) -> Layout {
        notation::lay_out(&self.0, record)
    }

    /// A route with gaps has many readings as a matter of course.
    fn warns_of_settled_ambiguity(&self) -> bool {
        !self.0.options.routes || !self.0.options.weapons.is_empty()
    }

    fn numbering(&self) -> Numbering {
        notation::numbering(&self.0)
    }

    fn steps_per_turn(&self) -> u64 {
        if self.0.options.numbers == Numbers::Lengths { 3 } else { 1 }
    }

    fn letter(&self, glyph: char, _record: &Record) -> Glyph {
        notation::letter_of(&self.0, glyph)
    }

    fn glyph(&self, letter: char, _record: &Record) -> char {
        let is_round =
            letter == 'P' && self.0.options.round_pawns && self.0.army.kind('O').is_none();
        if is_round { 'O' } else { letter }
    }
}
