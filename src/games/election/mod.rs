//! Elections: stones hold cells, majorities of cells hold groups, and majorities of groups win.

mod groups;
mod notation;
mod rule_ids;
mod rules;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::groups::Group;
use self::rules::{Move, Violation};
use super::core::{
    Checked, Declaration, Diagrams, FamilyEntry, Glyph, Illegal, Initials, Notations, Outcome,
    Refusal, RuleFileError, Rules, STONES, Settings, Stones, TurnCounter, TurnOrder,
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

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    stones: Stones,
    counter: TurnCounter,
    /// Whether this turn has had its step.
    stepped: bool,
    /// The colour that held the top group when the last turn ended.
    elected: Option<usize>,
}

impl Election {
    /// After a chicken opening a stone's colour does not follow from a seat, so it is drawn as is.
    fn drawn_initials(&self, record: &Record) -> Initials {
        if self.order.chicken { Initials::default() } else { Initials::of(record) }
    }
}

impl Rules for Election {
    const NAME: &'static str = "election";
    type Options = Options;
    type State = State;
    type Move = Move;
    type Violation = Violation;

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
            let why = format!("`{letter}` has won in the set-up already");
            return Err(RuleFileError::new("setup", why));
        }
        Ok(Self { board, order: settings.order.clone(), options, start, top })
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Names]
    }

    fn start(&self, _: &Record) -> Result<State, Refusal> {
        let (stones, counter) = (self.start.clone(), TurnCounter::default());
        Ok(State { stones, counter, stepped: false, elected: None })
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

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        let drops = state.stones.vacancies(&self.board).map(|to| Move { from: None, to });
        match self.order.left(state.counter) {
            _ if self.is_over(state) => Vec::new(),
            0 => self.steps(state),
            _ => drops.collect(),
        }
    }

    fn apply(&self, state: &mut State, mv: &Move) -> Checked<(), Violation> {
        match mv.from {
            Some(from) => self.lift(state, from, mv.to)?,
            None => self.order.count_move(&mut state.counter, "stone")?,
        }
        state.stones.check_vacant(mv.to)?;
        state.stones.put(mv.to, self.own_letter(state));
        Ok(())
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        let colour = self.order.colour(state.counter);
        state.elected = self.top.is_held(&state.stones, STONES[colour]).then_some(colour);
        state.stepped = false;
        let decided = || state.elected.is_some() || state.stones.is_full(&self.board);
        self.order.finish(&mut state.counter, decided)
    }

    fn explain(&self, _: &State, Violation { rule, why, step }: Violation) -> Refusal {
        match step.map(|cells| cells.map(|cell| self.board.name(cell))) {
            Some([from, to]) => {
                Refusal::illegal(rule, format!("no step from {from} to {to}: {why}"))
                    .marking([from, to])
            }
            None => Refusal::illegal(rule, why),
        }
    }

    fn move_of(&self, _: &State, action: &Action) -> Checked<Move, Violation> {
        let board = &self.board;
        match action.kind {
            ActionKind::Drop => Ok(Move { from: None, to: board.given(&action.at)? }),
            ActionKind::Move => {
                Ok(Move { from: Some(board.given(&action.from)?), to: board.given(&action.to)? })
            }
            kind => Err(Illegal::WrongAction(kind)),
        }
    }

    fn action_of(&self, before: &State, mv: &Move, _: &State) -> Action {
        let (board, letter) = (&self.board, self.own_letter(before));
        match mv.from {
            None => Action::stone(board, mv.to, letter),
            Some(from) => Action::step(board, from, mv.to, letter),
        }
    }

    fn declaration(&self) -> Declaration {
        Declaration { sides: &["x", "black"], names_players: true }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        self.order.declare(&mut state.counter)
    }

    fn how_ended(&self, state: &State, result: &str) -> String {
        let how =
            if state.elected.is_some() { "by holding the top group" } else { "on a full board" };
        format!("{result} {how}")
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
}

impl Diagrams for Election {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        self.drawn_initials(record).letter(glyph)
    }

    fn glyph(&self, letter: char, record: &Record) -> char {
        self.drawn_initials(record).glyph(letter)
    }
}
