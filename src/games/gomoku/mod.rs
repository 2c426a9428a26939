//! Stones in a row: Gomoku, Connect6 and Chicken Gomoku.

mod rules;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::core::{
    Family, FamilyEntry, Glyph, Initials, Layout, Outcome, Reading, Refusal, RuleFileError,
    SearchBudget, Settings, Sheet, Stones, TurnCounter, TurnOrder, cell_name, group_by_count,
    is_declaration, play_declaration, play_words, whole_word, write_declaration,
};
use crate::board::{Board, Shape};
use crate::record::{Action, ActionKind, Position, Record, Seat, Winner};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Gomoku>(rule_files!["gomoku", "connect6", "chicken-gomoku"])];

const SIDES: [&str; 2] = ["black", "white"];

/// The options of the `gomoku` family.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "GomokuOptions")]
struct Options {
    /// How many stones in a row win.
    line: usize,
    /// Whether a longer row wins too.
    overlines: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { line: 5, overlines: false }
    }
}

struct Gomoku {
    board: Arc<Board>,
    order: TurnOrder,
    options: Options,
    start: Stones,
}

#[derive(Clone, PartialEq)]
struct State {
    stones: Stones,
    counter: TurnCounter,
    /// The colour that has a winning row.
    lined: Option<usize>,
    initials: Initials,
}

impl Family for Gomoku {
    const NAME: &'static str = "gomoku";
    type Options = Options;
    type State = State;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Square, Shape::Hexagon])?;
        let start = Stones::new(&settings.board, settings.pieces("xo")?.unwrap_or_default());
        let (board, order) = (Arc::clone(&settings.board), settings.order.clone());
        let game = Self { board, order, options, start };
        game.check_playable()?;
        Ok(game)
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let (stones, initials) = (self.start.clone(), Initials::of(record));
        Ok(State { stones, counter: TurnCounter::default(), lined: None, initials })
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        self.order.sides(state.counter, SIDES)
    }

    /// After a declaration White has the left column, and a result goes by column.
    fn seat_named_first(&self, state: &State) -> Seat {
        state.counter.declarer().map_or(Seat::First, Seat::other)
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        if self.is_over(state) || self.order.left(state.counter) == 0 {
            return Vec::new();
        }
        let drops = state.stones.vacancies(&self.board);
        let declaration = self.order.declaration(state.counter, SIDES[0]);
        drops.map(|cell| Action::dropping(self.board.name(cell))).chain(declaration).collect()
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        match action.kind {
            ActionKind::Drop => {
                let (cell, letter) = self.drop_stone(state, action.target(), true)?;
                Ok(Action::stone(&self.board, cell, letter))
            }
            ActionKind::Declare => {
                self.order.declare_for(&mut state.counter, action, &["black", "x"])
            }
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        let decided = || state.lined.is_some() || state.stones.is_full(&self.board);
        self.order.finish(&mut state.counter, "stone", decided)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let black = self.order.seat_of_colour(state.counter, 0)?;
        let winner = match state.lined {
            Some(colour) => self.order.seat_of_colour(state.counter, colour)?.into(),
            None if !state.stones.is_full(&self.board) => return None,
            None if self.order.chicken => black.other().into(),
            None => Winner::Draw,
        };
        Some(Outcome::by_rule(winner))
    }

    /// The turn that makes a row may still be completed.
    fn is_over(&self, state: &State) -> bool {
        state.counter.moves() == 0 && self.outcome(state).is_some()
    }

    fn position(&self, state: &State) -> Position {
        state.stones.position(&self.board)
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas().moves_only(record, |_| false);
        record.turns = group_by_count(&sheet, &self.order, None);
    }

    fn play(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        if is_declaration(text) {
            return play_declaration(self, state, text, state.initials);
        }
        play_words(self, state, text, budget, |state, word, explain| {
            let name = whole_word(cell_name, word)
                .ok_or_else(|| Refusal::not_a_move(word, "a cell such as `e5`", explain))?;
            let (cell, letter) = self.drop_stone(state, name, explain)?;
            Ok(explain.then(|| Action::stone(&self.board, cell, letter)))
        })
    }

    fn write(&self, state: &State, actions: &[Action]) -> String {
        let word = |action: &Action| match action.kind {
            ActionKind::Declare => {
                write_declaration(state.initials, state.counter.seat(), SIDES[0])
            }
            _ => action.target().to_owned(),
        };
        actions.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    fn lay_out(&self, record: &Record) -> Layout {
        if self.order.chicken { Layout::by_colour(record) } else { Layout::in_columns(record, 2) }
    }

    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        Glyph::of_stone_or_owner(glyph, record, &self.order)
    }
}
