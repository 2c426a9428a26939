//! Stones that flip the runs they enclose: Othello, Reversi and 1-11 Reversi.
//!
//! A turn has as many *slots* as the sequence says, and each is filled by a stone or a pass. Slots
//! in which nobody can place a stone are no turn of a record: they go with the next stone.

mod notation;
mod rule_ids;
mod rules;
mod start;
mod stated;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::rule_ids as rule;
use self::rules::{Move, Violation};
use super::core::{
    Checked, Declaration, Diagnostic, Diagrams, FamilyEntry, Glyph, Illegal, Notations, Outcome,
    Refusal, RuleFileError, Rules, SIDES, STONES, Settings, Stones, TurnCounter, TurnOrder,
    colour_of, words_of,
};
use crate::board::{Board, Cell};
use crate::record::{Action, ActionKind, Position, Record, Seat, Winner};

pub(super) const FAMILIES: &[FamilyEntry] = &[FamilyEntry::of::<Reversi>(rule_files![
    "othello",
    "reversi",
    "mirrored-reversi",
    "1-11-reversi"
])
.with_rules(rule_ids::TABLE)];

/// The options of the `reversi` family.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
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
    /// The colour of turn 1: 0 for Black, or 1 for White where a record says so.
    first_colour: usize,
    settings: Settings,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    stones: Stones,
    /// It counts slots as moves, and also counts turns that were passed whole.
    counter: TurnCounter,
    /// Whether this turn has a stone yet.
    placed: bool,
    /// Where the record stops, if it may do so within a turn.
    stop: Option<RecordEnd>,
    /// Whether set-up has just come, after which either colour may play.
    is_open_to_both: bool,
    /// Whether this turn has set up stones.
    is_edited: bool,
    /// Whether the last step was the first to do so in a turn after turn 1, which earns a warning.
    is_newly_edited: bool,
}

/// The end of a record whose rows are slots, which need not be the end of a turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RecordEnd {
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

impl Rules for Reversi {
    const NAME: &'static str = "reversi";
    type Options = Options;
    type State = State;
    type Move = Move;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Self::set_up(settings, options)
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Slots]
    }

    fn for_record(&self, record: &Record) -> Result<Option<Self>, Refusal> {
        self.as_stated(record)
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let last = record.turns.last().filter(|_| self.options.colours == Colours::Alternating);
        let stop = last.map(|last| RecordEnd {
            turns: record.turns.len() - 1,
            slots: last.actions.as_ref().map_or_else(|| words_of(last.written()).count(), Vec::len),
        });
        Ok(State { stop, stones: self.stones_at_start(record)?, ..self.first_state() })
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
        self.order.sides(state.counter, [SIDES[self.first_colour], SIDES[1 - self.first_colour]])
    }

    fn seat_named_first(&self, _: &State) -> Seat {
        [Seat::First, Seat::Second][self.first_colour]
    }

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        let mut next = state.clone();
        let pass = self.pass_while_forced(&mut next).then_some(None);
        let cells = self.legal_cells(&next.stones, self.colour(next.counter));
        let stones = cells.filter(|_| self.order.left(next.counter) > 0).map(Some);
        pass.into_iter().chain(stones).map(|slot| Move::Slot(slot, None)).collect()
    }

    fn apply(&self, state: &mut State, mv: &Move) -> Checked<(), Violation> {
        self.order.check_room(state.counter, "slot")?;
        let (slot, colour) = match *mv {
            Move::Slot(slot, colour) => (slot, colour),
            Move::Setup(cell, colour) => {
                Self::edit(state, cell, colour);
                return Ok(());
            }
        };
        if let Some(colour) = colour {
            self.take_turn(state, slot, colour)?;
        }
        (state.is_open_to_both, state.is_edited, state.is_newly_edited) = (false, false, false);
        match slot {
            Some(cell) => self.place(state, cell),
            None => Ok(self.pass(state)?),
        }
    }

    fn warning(&self, state: &State) -> Option<Diagnostic> {
        let why = "stones are set up in the middle of the game, which is no move";
        state.is_newly_edited.then(|| Diagnostic::new(rule::SETUP_IN_PLAY, why))
    }

    fn explain(&self, state: &State, violation: Violation) -> Refusal {
        self.why_not(state, violation)
    }

    fn why_over(&self, state: &State) -> Option<Refusal> {
        let [black, white] = Self::counts(state);
        let why = format!("the game is over at {black}-{white}: neither colour has a legal cell");
        self.has_ended(state).then(|| Refusal::illegal(rule::GAME_OVER, why))
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        let colour = action.piece.as_deref().and_then(colour_of).filter(|_| state.is_open_to_both);
        match action.kind {
            ActionKind::Drop => Ok(Move::Slot(Some(self.board.given(&action.at)?), colour)),
            ActionKind::Pass => Ok(Move::Slot(None, colour)),
            ActionKind::Setup if self.names_colours() => self.edit_of(action),
            kind => Err(Illegal::WrongAction(kind)),
        }
    }

    fn action_of(&self, before: &State, mv: &Move, after: &State) -> Action {
        let slot = match *mv {
            Move::Slot(slot, _) => slot,
            Move::Setup(cell, colour) => return Action::setup(&self.board, cell, colour),
        };
        let Some((cell, letter)) = slot.and_then(|cell| Some((cell, after.stones.on(cell)?)))
        else {
            return Action::of(ActionKind::Pass);
        };
        let flips = self
            .board
            .cells()
            .filter(|at| *at != cell && before.stones.on(*at) != after.stones.on(*at));
        Action {
            flips: Action::list(flips.map(|at| self.board.name(at))),
            ..Action::stone(&self.board, cell, letter)
        }
    }

    fn declaration(&self) -> Declaration {
        Declaration { sides: &["black", "x"], names_players: true }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        self.order.declare(&mut state.counter)
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        if !state.placed && !state.counter.is_declaring() {
            return Err(Violation::NoStone.into());
        }
        self.pass_while_forced(state);
        let stops =
            state.stop.is_some_and(|stop| stop.turns == 0 && state.counter.moves() >= stop.slots);
        if self.order.left(state.counter) > 0 && !stops && !self.has_ended(state) {
            return self.order.check_complete(state.counter, "slot", true);
        }
        state.counter.next_turn();
        state.placed = false;
        state.stop = state
            .stop
            .and_then(|stop| Some(RecordEnd { turns: stop.turns.checked_sub(1)?, ..stop }));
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
        let colour = usize::from(white > black) ^ self.first_colour;
        self.order.seat_of_colour(state.counter, colour).map(Outcome::by_rule)
    }

    /// The end is costly to detect, and any stone or pass after it is refused as `game-over`.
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
}

impl Diagrams for Reversi {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        Glyph::of_stone_or_owner(glyph, record, &self.order)
    }
}
