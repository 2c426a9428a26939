//! Cubic: a puzzle of blocks that are dragged sideways, fall, and vanish when they match.

mod level;
mod notation;
mod rule_ids;
mod rules;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::rules::{Drag, Violation};
use super::core::{
    Checked, Diagrams, FamilyEntry, Glyph, Illegal, Notations, Outcome, Refusal, RuleFileError,
    Rules, Settings, Stones,
};
use crate::board::Board;
use crate::record::{Action, ActionKind, Position, Record, Seat};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Cubic>(rule_files!["cubic"]).with_rules(rule_ids::TABLE)];

/// The options of the `cubic` family.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "CubicOptions")]
struct Options {
    /// How many blocks of one colour must touch to vanish.
    group: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { group: 2 }
    }
}

struct Cubic {
    /// The level's board if the rule file has a `[setup]`, and else the most that a level may be.
    board: Arc<Board>,
    /// The blocks of the `[setup]`.
    blocks: Option<Stones>,
    options: Options,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// Its holes are the walls.
    board: Arc<Board>,
    blocks: Stones,
    /// Whether this turn has had its drag.
    dragged: bool,
}

impl State {
    fn is_solved(&self) -> bool {
        self.board.cells().all(|cell| self.blocks.is_vacant(cell))
    }
}

impl Rules for Cubic {
    const NAME: &'static str = "cubic";
    const IS_PUZZLE: bool = true;
    type Options = Options;
    type State = State;
    type Move = Drag;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Self::set_up(settings, options)
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Drags]
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let (board, blocks) = match (&self.blocks, &record.setup) {
            (Some(blocks), _) => (Arc::clone(&self.board), blocks.clone()),
            (None, Some(diagram)) => self.read_level(diagram).map_err(Refusal::bad_setup)?,
            (None, None) => {
                return Err(Refusal::bad_setup("the record needs a diagram of its level"));
            }
        };
        let mut state = State { board, blocks, dragged: false };
        self.settle(&mut state, None, &mut Vec::new());
        Ok(state)
    }

    fn board(&self, state: &State) -> Arc<Board> {
        Arc::clone(&state.board)
    }

    fn seat(&self, _: &State) -> Seat {
        Seat::First
    }

    fn sides(&self, _: &State) -> [Option<&'static str>; 2] {
        [None; 2]
    }

    fn legal_moves(&self, state: &State) -> Vec<Drag> {
        if state.dragged { Vec::new() } else { self.drags(state) }
    }

    fn apply(&self, state: &mut State, drag: &Drag) -> Checked<(), Violation> {
        Ok(self.drag(state, *drag, &mut Vec::new()).map(drop)?)
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        Ok(std::mem::take(&mut state.dragged).then_some(()).ok_or(Violation::NoDrag)?)
    }

    fn explain(&self, state: &State, violation: Violation) -> Refusal {
        violation.explain(&state.board)
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Drag, Violation> {
        match (action.kind, &action.from, &action.to) {
            (ActionKind::Move, Some(from), Some(to)) => {
                Drag::named(state, from, notation::Target::Cell(to))
            }
            _ => Err(Illegal::WrongAction(action.kind)),
        }
    }

    fn action_of(&self, before: &State, drag: &Drag, _: &State) -> Action {
        let (board, mut vanished) = (&before.board, Vec::new());
        let to = self.drag(&mut before.clone(), *drag, &mut vanished).unwrap_or(drag.from);
        vanished.sort_unstable();
        vanished.dedup();
        Action {
            captures: Action::list(vanished.iter().map(|cell| board.name(*cell))),
            ..Action::step(board, drag.from, to, before.blocks.on(drag.from).unwrap_or('?'))
        }
    }

    fn how_ended(&self, _: &State, _: &str) -> String {
        "the puzzle is solved".to_owned()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.is_solved().then(|| Outcome::by_rule(Seat::First))
    }

    fn position(&self, state: &State) -> Position {
        state.blocks.position(&state.board)
    }
}

impl Diagrams for Cubic {
    fn starts_from_diagram(&self) -> bool {
        self.blocks.is_none()
    }

    fn letter(&self, glyph: char, _: &Record) -> Glyph {
        level::block(glyph)
    }
}
