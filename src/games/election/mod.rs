//! Elections: stones hold cells, majorities of cells hold groups, and majorities of groups win.

mod groups;
mod notation;
mod rule_ids;
mod rules;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::groups::Group;
use super::core::{
    Family, FamilyEntry, Glyph, Initials, Outcome, Reading, Refusal, RuleFileError, STONES,
    SearchBudget, Settings, Sheet, Stones, TurnCounter, TurnOrder, group_by_count, is_declaration,
    play_declaration, play_words, write_declaration,
};
use crate::board::{Board, Shape, Wrap};
use crate::record::{Action, ActionKind, Position, Record, Seat, Winner};

pub(super) const FAMILIES: &[FamilyEntry] = &[FamilyEntry::of::<Election>(rule_files![
    "sierpinski-election",
    "sierpinski-coalitions",
    "hex-election",
    "large-hex-election",
])
.with_rules(rule_ids::TABLE)];

/// The options of the `election` family.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "ElectionOptions")]
struct Options {
    /// Whether a player may move one own stone after the turn's drops: on a Sierpinski board to a
    /// cell whose name differs in one digit, elsewhere to a neighbouring cell.
    step: bool,
}

struct Election {
    board: Arc<Board>,
    order: TurnOrder,
    options: Options,
    start: Stones,
    /// Whoever holds this has won.
    top: Group,
}

#[derive(Clone, PartialEq)]
struct State {
    stones: Stones,
    counter: TurnCounter,
    /// Whether this turn has had its step.
    stepped: bool,
    /// The colour that held the top group when the last turn ended.
    elected: Option<usize>,
    initials: Initials,
}

impl Election {
    /// After a chicken opening a stone's colour does not follow from a seat, so it is drawn as is.
    fn drawn_initials(&self, record: &Record) -> Initials {
        if self.order.chicken { Initials::default() } else { Initials::of(record) }
    }
}

impl Family for Election {
    const NAME: &'static str = "election";
    type Options = Options;
    type State = State;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Sierpinski, Shape::Hexagon, Shape::Square])?;
        let board = Arc::clone(&settings.board);
        if board.wrap() != Wrap::None {
            let why = "an election counts straight lines, so its board cannot wrap round";
            return Err(RuleFileError::new("board.wrap", why));
        }
        let start = Stones::new(&board, settings.pieces("xo")?.unwrap_or_default());
        let top = Group::top(&board);
        if let Some(letter) = STONES.into_iter().find(|letter| top.is_held(&start, *letter)) {
            return Err(RuleFileError::new(
                "setup",
                format!("`{letter}` has won in the set-up already"),
            ));
        }
        Ok(Self { board, order: settings.order.clone(), options, start, top })
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let (stones, initials) = (self.start.clone(), Initials::of(record));
        Ok(State {
            stones,
            counter: TurnCounter::default(),
            stepped: false,
            elected: None,
            initials,
        })
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        if self.order.chicken { self.order.sides(state.counter, ["x", "o"]) } else { [None; 2] }
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        let name = |cell| self.board.name(cell);
        if self.is_over(state) {
            return Vec::new();
        }
        if self.order.left(state.counter) == 0 {
            let steps = self.steps(state).into_iter();
            return steps.map(|(from, to)| Action::moving(name(from), name(to))).collect();
        }
        let drops = state.stones.vacancies(&self.board).map(name).map(Action::dropping);
        drops.chain(self.order.may_declare(state.counter).then(|| Action::declaring("x"))).collect()
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        let played = match (action.kind, &action.from, &action.to) {
            (ActionKind::Drop, ..) => self.drop_stone(state, action.target(), true)?,
            (ActionKind::Move, Some(from), Some(to)) => self.step(state, from, to, true)?,
            (ActionKind::Declare, ..) => {
                return self.order.declare_for(&mut state.counter, action, &["x", "black"]);
            }
            _ => return Err(Refusal::wrong_action(action)),
        };
        Ok(played.action(&self.board))
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        let colour = self.order.colour(state.counter);
        state.elected = self.top.is_held(&state.stones, STONES[colour]).then_some(colour);
        state.stepped = false;
        let decided = || state.elected.is_some() || state.stones.is_full(&self.board);
        self.order.finish(&mut state.counter, "stone", decided)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        if state.counter.moves() > 0 || self.order.in_opening(state.counter) {
            return None;
        }
        match state.elected {
            Some(colour) => self.order.seat_of_colour(state.counter, colour).map(Outcome::by_rule),
            None => state.stones.is_full(&self.board).then(|| Outcome::by_rule(Winner::Draw)),
        }
    }

    fn position(&self, state: &State) -> Position {
        state.stones.position(&self.board)
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        let moves = sheet.split_at_commas().moves_only(record, |_| false);
        let is_step = self.options.step.then_some(notation::is_step as fn(&str) -> bool);
        record.turns = group_by_count(&moves, &self.order, is_step);
        if record.players.is_empty() && !self.order.chicken {
            record.players = self.players_drawn(sheet, record).unwrap_or_default();
        }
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
            let played = self.play_word(state, word, explain)?;
            Ok(played.filter(|_| explain).map(|played| played.action(&self.board)))
        })
    }

    fn write(&self, state: &State, actions: &[Action]) -> String {
        let word = |action: &Action| match (action.kind, &action.from, &action.to) {
            (ActionKind::Declare, ..) => {
                write_declaration(state.initials, state.counter.seat(), "x")
            }
            (_, Some(from), Some(to)) => self.write_step(from, to),
            _ => action.target().to_owned(),
        };
        actions.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    fn reads_gaps(&self) -> bool {
        true
    }

    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        self.drawn_initials(record).letter(glyph)
    }

    fn glyph(&self, letter: char, record: &Record) -> char {
        self.drawn_initials(record).glyph(letter)
    }
}
