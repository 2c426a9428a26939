//! Stones in a row: Gomoku, Connect6 and Chicken Gomoku.

mod notation;
mod rules;

use std::convert::Infallible;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::core::{
    Checked, Declaration, Diagrams, FamilyEntry, Glyph, Illegal, Notations, Outcome, Refusal,
    RuleFileError, Rules, STONES, Settings, Stones, TurnCounter, TurnOrder,
};
use crate::board::{Board, Cell, Shape};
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

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    stones: Stones,
    counter: TurnCounter,
    /// The colour that has a winning row.
    lined: Option<usize>,
}

impl Rules for Gomoku {
    const NAME: &'static str = "gomoku";
    type Options = Options;
    type State = State;
    type Move = Cell;
    type Violation = Infallible;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Square, Shape::Hexagon])?;
        let start = Stones::new(&settings.board, settings.pieces("xo")?.unwrap_or_default());
        let (board, order) = (Arc::clone(&settings.board), settings.order.clone());
        let game = Self { board, order, options, start };
        game.check_playable()?;
        Ok(game)
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Cells]
    }

    fn start(&self, _: &Record) -> Result<State, Refusal> {
        Ok(State { stones: self.start.clone(), counter: TurnCounter::default(), lined: None })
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

    fn legal_moves(&self, state: &State) -> Vec<Cell> {
        let is_open = !self.is_over(state) && self.order.left(state.counter) > 0;
        state.stones.vacancies(&self.board).filter(|_| is_open).collect()
    }

    fn apply(&self, state: &mut State, cell: &Cell) -> Checked<(), Infallible> {
        self.drop_stone(state, *cell)
    }

    fn finish(&self, state: &mut State) -> Checked<(), Infallible> {
        let decided = || state.lined.is_some() || state.stones.is_full(&self.board);
        self.order.finish(&mut state.counter, decided)
    }

    fn explain(&self, _: &State, violation: Infallible) -> Refusal {
        match violation {}
    }

    fn move_of(&self, _: &State, action: &Action) -> Checked<Cell, Infallible> {
        match action.kind {
            ActionKind::Drop => self.board.given(&action.at),
            kind => Err(Illegal::WrongAction(kind)),
        }
    }

    fn action_of(&self, before: &State, cell: &Cell, _: &State) -> Action {
        Action::stone(&self.board, *cell, STONES[self.order.colour(before.counter)])
    }

    fn declaration(&self) -> Declaration {
        Declaration { sides: &["black", "x"], names_players: true }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        self.order.declare(&mut state.counter)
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
}

impl Diagrams for Gomoku {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        Glyph::of_stone_or_owner(glyph, record, &self.order)
    }
}
