//! Stones that flip the runs they enclose: Othello, Reversi and 1-11 Reversi.
//!
//! A turn has as many *slots* as the sequence says, and each is filled by a stone or a pass. Slots
//! in which nobody can place a stone are no turn of a record: they go with the next stone.

mod notation;
mod rule_ids;
mod rules;
mod start;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::rule_ids as rule;
use super::core::{
    Diagnostic, Family, FamilyEntry, Glyph, Initials, Layout, Outcome, Reading, Refusal,
    RefusalKind, RuleFileError, STONES, SearchBudget, Settings, Sheet, Stones, TurnCounter,
    TurnOrder, is_declaration, play_declaration, play_words, words_of, write_declaration,
};
use crate::board::{Board, Cell};
use crate::record::{Action, ActionKind, Position, Record, Seat, Winner};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Reversi>(rule_files!["othello", "reversi", "1-11-reversi"])
        .with_rules(rule_ids::TABLE)];

const SIDES: [&str; 2] = ["black", "white"];

/// The options of the `reversi` family.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "ReversiOptions")]
struct Options {
    /// How the centre cells get their stones.
    centre: Centre,
    /// Whether a stone is legal only where it flips another.
    must_flip: bool,
    /// Whose stones a player places in a turn of several.
    colours: Colours,
}

impl Default for Options {
    fn default() -> Self {
        Self { centre: Centre::Crossed, must_flip: true, colours: Colours::Own }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "ReversiCentre")]
enum Centre {
    /// They start with stones of alternate colours, unless there is a `[setup]`.
    Crossed,
    /// The first stones must go on them, and flip nothing.
    Played,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "ReversiColours")]
enum Colours {
    /// The player's own.
    Own,
    /// The player's own and the opponent's by turns, the own first.
    Alternating,
}

struct Reversi {
    board: Arc<Board>,
    order: TurnOrder,
    options: Options,
    start: Stones,
    /// The cells that must be filled before any other.
    first_cells: Vec<Cell>,
}

#[derive(Clone, PartialEq)]
struct State {
    stones: Stones,
    /// It counts slots as moves, and also counts turns that were passed whole.
    counter: TurnCounter,
    /// Whether this turn has a stone yet.
    placed: bool,
    /// Where the record stops, if it may do so within a turn.
    stop: Option<Stop>,
    initials: Initials,
}

/// The end of a record whose rows are slots, which need not be the end of a turn.
#[derive(Clone, Copy, PartialEq)]
struct Stop {
    /// The turns before the last one.
    turns: usize,
    /// The slots that the last one writes.
    slots: usize,
}

impl Reversi {
    fn counts(state: &State) -> [i64; 2] {
        STONES.map(|letter| state.stones.count(letter) as i64)
    }
}

impl Family for Reversi {
    const NAME: &'static str = "reversi";
    type Options = Options;
    type State = State;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Self::set_up(settings, options)
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let last = record.turns.last().filter(|_| self.options.colours == Colours::Alternating);
        let stop = last.map(|last| Stop {
            turns: record.turns.len() - 1,
            slots: last.actions.as_ref().map_or_else(|| words_of(last.written()).count(), Vec::len),
        });
        Ok(State { stop, initials: Initials::of(record), ..self.first_state() })
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    /// The turn belongs to the player who has its first stone.
    fn seat(&self, state: &State) -> Seat {
        let mut next = state.clone();
        if !state.placed {
            self.pass_while_forced(&mut next);
        }
        next.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        self.order.sides(state.counter, SIDES)
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        let mut next = state.clone();
        let mut actions = Vec::new();
        if self.pass_while_forced(&mut next) {
            actions.push(Action::of(ActionKind::Pass));
        }
        if self.order.left(next.counter) > 0 {
            let cells = self.legal_cells(&next.stones, self.colour(next.counter));
            actions.extend(cells.map(|cell| Action::dropping(self.board.name(cell))));
        }
        actions.extend(self.order.may_declare(state.counter).then(|| Action::declaring(SIDES[0])));
        actions
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        match action.kind {
            ActionKind::Drop => Ok(self.place(state, action.target(), true)?.unwrap_or_default()),
            ActionKind::Pass => self.pass(state, true).map(|()| Action::of(ActionKind::Pass)),
            ActionKind::Declare => {
                self.order.declare_for(&mut state.counter, action, &["black", "x"])
            }
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        if !state.placed && !state.counter.is_declaring() {
            return Err(Refusal::short("this turn has no stone"));
        }
        self.pass_while_forced(state);
        let stops =
            state.stop.is_some_and(|stop| stop.turns == 0 && state.counter.moves() >= stop.slots);
        if self.order.left(state.counter) > 0 && !stops && !self.has_ended(state) {
            let why = self.order.shortfall(state.counter, "slot");
            return Err(Refusal::short(why.unwrap_or_default()));
        }
        state.counter.next_turn();
        state.placed = false;
        state.stop =
            state.stop.and_then(|stop| Some(Stop { turns: stop.turns.checked_sub(1)?, ..stop }));
        Ok(())
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        if !self.has_ended(state) {
            return None;
        }
        let [black, white] = Self::counts(state);
        if black == white {
            return Some(Outcome::by_rule(Winner::Draw));
        }
        self.order.seat_of_colour(state.counter, usize::from(white > black)).map(Outcome::by_rule)
    }

    /// The end is dear to see, and any stone or pass after it is refused as `game-over`.
    fn is_over(&self, _: &State) -> bool {
        false
    }

    fn position(&self, state: &State) -> Position {
        Position { score: Some(Self::counts(state)), ..state.stones.position(&self.board) }
    }

    /// Archives give a game that was cut short the score of its best continuation, so only that of
    /// a finished game can be wrong.
    fn check_score(&self, state: &State, written: [i64; 2]) -> Option<Diagnostic> {
        let counts @ [black, white] = Self::counts(state);
        let empty = state.stones.vacancies(&self.board).count() as i64;
        let awarded = match black.cmp(&white) {
            std::cmp::Ordering::Greater => [black + empty, white],
            std::cmp::Ordering::Less => [black, white + empty],
            std::cmp::Ordering::Equal => [black + empty / 2, white + empty / 2],
        };
        if written == counts || written == awarded || !self.has_ended(state) {
            return None;
        }
        let mut why = format!(
            "the score is written as {}-{}, but the stones count {black}-{white}",
            written[0], written[1]
        );
        if awarded != counts {
            why += &format!(", or {}-{} with the empty cells", awarded[0], awarded[1]);
        }
        Some(Diagnostic::new(rule::FALSE_SCORE, why))
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        self.cut_slots(sheet, record);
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
            self.play_word(state, word, explain).map_err(|refusal| {
                // Turns of both colours straddle rows, and are cited by the line where they begin.
                let straddles = self.options.colours == Colours::Alternating;
                let is_whole = straddles && refusal.kind == RefusalKind::Illegal;
                if is_whole { refusal.at(0..text.len()) } else { refusal }
            })
        })
    }

    fn write(&self, state: &State, actions: &[Action]) -> String {
        let word = |action: &Action| match action.kind {
            ActionKind::Declare => {
                write_declaration(state.initials, state.counter.seat(), SIDES[0])
            }
            ActionKind::Pass => "pass".to_owned(),
            _ => action.target().to_owned(),
        };
        actions.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    fn lay_out(&self, record: &Record) -> Layout {
        match self.has_runs_of_one_colour() {
            true => Layout::in_columns(record, 2),
            false => notation::two_slots_to_a_row(record),
        }
    }

    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        Glyph::of_stone_or_owner(glyph, record, &self.order)
    }
}
