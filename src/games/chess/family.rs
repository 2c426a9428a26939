//! The general engine behind the interface that all games share.

use std::sync::Arc;

use super::notation;
use super::options::{Numbers, Options};
use super::rules::{AnyMove, Chess, Misfit, State, fen_size};
use crate::board::Board;
use crate::games::core::{
    AutomaticDraw, Checked, Declaration, Diagrams, Glyph, Illegal, Notations, Outcome, Refusal,
    RuleFileError, Rules, Settings, listed,
};
use crate::record::{Action, ActionKind, ChanceValue, Position, Record, Seat};

impl Rules for Chess {
    const NAME: &'static str = "chess";
    type Options = Options;
    type State = State;
    type Move = AnyMove;
    type Violation = Misfit;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Self::new(settings, options)
    }

    fn notations(&self) -> Notations<Self> {
        notation::notations(self)
    }

    /// The rules on the board of the record's FEN, where the game lets that choose.
    fn for_record(&self, record: &Record) -> Result<Option<Self>, Refusal> {
        let sides = &self.options.fen_sides;
        let Some(size) = record.tags.get("FEN").filter(|_| !sides.is_empty()).and_then(fen_size)
        else {
            return Ok(None);
        };
        let is_allowed = |length: &usize| sides.iter().any(|side| usize::from(*side) == *length);
        let rules = [size.0, size.1].iter().all(is_allowed).then(|| self.resized(size)).flatten();
        rules.map(Some).ok_or_else(|| {
            let sides = listed(&sides.iter().map(u8::to_string).collect::<Vec<_>>(), "or");
            let (files, ranks) = size;
            Refusal::bad_setup(format!(
                "the FEN tag's board is {files} by {ranks}, but each side must be {sides}"
            ))
        })
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        self.start(record.tags.get("FEN"))
    }

    fn legal_moves(&self, state: &State) -> Vec<AnyMove> {
        self.moves(state)
    }

    fn apply(&self, state: &mut State, mv: &AnyMove) -> Checked<(), Misfit> {
        self.make(state, mv).map_err(Illegal::worded)
    }

    fn finish(&self, state: &mut State) -> Checked<(), Misfit> {
        self.finish(state)
    }

    fn explain(&self, state: &State, misfit: Misfit) -> Refusal {
        self.explain_misfit(state, misfit)
    }

    fn why_over(&self, state: &State) -> Option<Refusal> {
        self.why_over(state)
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<AnyMove, Misfit> {
        match action.kind {
            ActionKind::Move => self.resolve(state, action).map(AnyMove::Piece),
            ActionKind::Drop if self.options.drops => {
                self.resolve(state, action).map(AnyMove::Piece)
            }
            ActionKind::Pass => Ok(AnyMove::Pass),
            ActionKind::Chance => {
                let values: Vec<String> =
                    action.values.iter().flatten().map(ChanceValue::spelled).collect();
                let words: Vec<&str> = values.iter().map(String::as_str).collect();
                let chance = self.chance_of(action.event.as_deref().unwrap_or_default(), &words);
                chance.map(AnyMove::Chance).map_err(Illegal::worded)
            }
            kind => Err(Illegal::WrongAction(kind)),
        }
    }

    fn action_of(&self, before: &State, mv: &AnyMove, after: &State) -> Action {
        match mv {
            AnyMove::Piece(mv) => self.piece_action(before, mv, after),
            AnyMove::Pass | AnyMove::Null => Action::of(ActionKind::Pass),
            AnyMove::Chance(chance) => {
                let (event, values) = self.command_of(chance);
                Action {
                    event: Some(event.to_owned()),
                    values: Some(values),
                    ..Action::of(ActionKind::Chance)
                }
            }
        }
    }

    fn declaration(&self) -> Declaration {
        Declaration {
            sides: if self.order.chicken { &["black"] } else { &[] },
            names_players: false,
        }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        state.white = state.counter.seat().other();
        self.order.declare(&mut state.counter)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.outcome(state)
    }

    fn automatic_draw(
        &self,
        start: &State,
        moves: &[&AnyMove],
        last: &State,
    ) -> Option<AutomaticDraw> {
        self.automatic_draw(start, moves, last)
    }

    fn is_over(&self, state: &State) -> bool {
        state.has_ended()
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn position(&self, state: &State) -> Position {
        self.position(state)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        if self.order.in_opening(state.counter) { [None; 2] } else { state.sides() }
    }

    fn seat_named_first(&self, state: &State) -> Seat {
        state.white
    }

    fn fen(&self, state: &State) -> Option<String> {
        Some(self.fen(state))
    }

    fn steps_per_turn(&self) -> u64 {
        if self.options.notation.numbers == Numbers::Lengths { 3 } else { 1 }
    }
}

impl Diagrams for Chess {
    fn letter(&self, glyph: char, _: &Record) -> Glyph {
        notation::letter_of(self, glyph)
    }

    fn glyph(&self, letter: char, _: &Record) -> char {
        let is_round =
            letter == 'P' && self.options.notation.round_pawns && self.army.kind('O').is_none();
        if is_round { 'O' } else { letter }
    }
}
