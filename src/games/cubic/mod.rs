//! Cubic: a puzzle of blocks that are dragged sideways, fall, and vanish when they match.

mod level;
mod notation;
mod rule_ids;
mod rules;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::rule_ids as rule;
use super::core::{
    Family, FamilyEntry, Glyph, Layout, Outcome, Reading, Refusal, RuleFileError, SearchBudget,
    Settings, Sheet, Stones, play_words,
};
use crate::board::Board;
use crate::record::{Action, ActionKind, Position, Record, Seat, Turn};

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

#[derive(Clone, PartialEq)]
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

impl Family for Cubic {
    const NAME: &'static str = "cubic";
    type Options = Options;
    type State = State;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Self::set_up(settings, options)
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

    fn actions(&self, state: &State) -> Vec<Action> {
        let name = |cell| state.board.name(cell);
        let drags = if state.dragged { Vec::new() } else { self.drags(state) };
        drags.into_iter().map(|(from, to)| Action::moving(name(from), name(to))).collect()
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        match (action.kind, &action.from, &action.to) {
            (ActionKind::Move, Some(from), Some(to)) => {
                Ok(self.drag(state, from, notation::Target::Cell(to), true)?.unwrap_or_default())
            }
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        match std::mem::take(&mut state.dragged) {
            true => Ok(()),
            false => Err(Refusal::illegal(rule::TOO_FEW_MOVES, "this turn drags no block")),
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.is_solved().then(|| Outcome::by_rule(Seat::First))
    }

    fn position(&self, state: &State) -> Position {
        state.blocks.position(&state.board)
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas().without_prose(|_| false, &mut record.comments);
        record.turns = sheet.words().map(|word| Turn::from_words([word])).collect();
    }

    fn play(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        play_words(self, state, text, budget, |state, word, explain| {
            let (from, to) = notation::drag(word).ok_or_else(|| {
                Refusal::not_a_move(word, "a drag such as `b4-d4` or `b4>`", explain)
            })?;
            self.drag(state, from, to, explain)
        })
    }

    fn write(&self, _: &State, actions: &[Action]) -> String {
        let drag =
            |action: &Action| Some(format!("{}-{}", action.from.as_ref()?, action.to.as_ref()?));
        actions.iter().filter_map(drag).collect()
    }

    fn lay_out(&self, record: &Record) -> Layout {
        Layout { heads: Vec::new(), ..Layout::in_columns(record, 1) }
    }

    fn starts_from_diagram(&self) -> bool {
        self.blocks.is_none()
    }

    fn letter(&self, glyph: char, _: &Record) -> Glyph {
        level::block(glyph)
    }
}

#[cfg(test)]
mod tests {
    use crate::games::Catalogue;
    use crate::games::core::State;
    use crate::record::{Action, Record};

    fn is_one_cell(drag: &&Action) -> bool {
        let file = |cell: &Option<String>| cell.as_ref().unwrap().as_bytes()[0];
        file(&drag.from).abs_diff(file(&drag.to)) == 1
    }

    fn sequences(state: &State, length: usize) -> usize {
        if length == 0 {
            return 1;
        }
        let after = |drag| state.apply(drag).unwrap().0.finish().unwrap();
        state
            .actions()
            .iter()
            .filter(is_one_cell)
            .map(|drag| sequences(&after(drag), length - 1))
            .sum()
    }

    #[test]
    fn one_cell_drags_have_the_known_move_counts() {
        let setup = Some("#.....#/#A...B#/#B...A#/##.#.##/#######".to_owned());
        let record = Record { setup, ..Record::new("cubic") };
        let start = Catalogue::built_in().get("cubic").unwrap().start(&record).unwrap();
        let counts: Vec<usize> = (1..=6).map(|length| sequences(&start, length)).collect();
        assert_eq!(counts, [4, 12, 32, 100, 296, 640]);
    }
}
