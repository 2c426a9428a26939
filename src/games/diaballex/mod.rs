//! Diaballex: soldiers move as in Halma, and carry their king across by swapping places with it.

mod camps;
mod columns;
mod notation;
mod rule_ids;
mod rules;
mod swaps;
mod violation;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::camps::Camp;
use self::rules::{Move, State};
use self::violation::Violation;
use super::core::{
    Checked, Declaration, Diagrams, FamilyEntry, Glyph, Illegal, Notations, Outcome, Refusal,
    RuleFileError, Rules, STONES, Settings, Stones, TurnCounter, TurnOrder,
};
use crate::board::{Board, Cell, Shape, Wrap};
use crate::record::{Action, ActionKind, Position, Record, Seat};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Diaballex>(rule_files!["diaballex"]).with_rules(rule_ids::TABLE)];

/// The first player's king and soldier, then the second's.
const LETTERS: [char; 4] = ['X', 'x', 'O', 'o'];

/// The options of Diaballex. Its `sequence` gives the most Halma moves of each turn.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "DiaballexOptions")]
struct Options {
    /// Whether one soldier may make several of a turn's moves.
    soldier_moves_twice: bool,
}

struct Diaballex {
    board: Arc<Board>,
    order: TurnOrder,
    soldier_moves_twice: bool,
    camps: [Camp; 2],
}

impl Diaballex {
    fn camp_of(&self, state: &State, colour: usize) -> &Camp {
        &self.camps[state.first_camp ^ colour]
    }

    fn cells(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Checked<Vec<Cell>, Violation> {
        names.into_iter().map(|name| self.board.named(name.as_ref())).collect()
    }
}

/// The glyphs for [`LETTERS`]. A head such as `Bx` begins with its king's and ends with its soldiers'.
fn glyphs(record: &Record) -> [char; 4] {
    let of_head = |seat: usize| {
        let mut letters = record.players.get(seat)?.chars().filter(char::is_ascii_alphabetic);
        let king = letters.next()?;
        let soldier = letters.next_back().filter(|soldier| *soldier != king);
        Some(soldier.map_or([king.to_ascii_uppercase(), king.to_ascii_lowercase()], |soldier| {
            [king, soldier]
        }))
    };
    match [0, 1].map(of_head) {
        [Some([a, b]), Some([c, d])] if ![a, b].contains(&c) && ![a, b].contains(&d) => {
            [a, b, c, d]
        }
        _ => LETTERS,
    }
}

impl Rules for Diaballex {
    const NAME: &'static str = "diaballex";
    type Options = Options;
    type State = State;
    type Move = Move;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Hexagon, Shape::Square])?;
        if matches!(settings.board.wrap(), Wrap::Rows | Wrap::Both) {
            let why = "the rows cannot wrap: each king would start beside its goal";
            return Err(RuleFileError::new("board.wrap", why));
        }
        Ok(Self {
            board: Arc::clone(&settings.board),
            order: settings.order.clone(),
            soldier_moves_twice: options.soldier_moves_twice,
            camps: camps::camps(settings)?,
        })
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Routes]
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let first_camp = self.first_camp_of(record)?;
        let camps = [0, 1].map(|seat| &self.camps[first_camp ^ seat]);
        let pieces = camps.into_iter().zip(STONES).flat_map(|(camp, soldier)| {
            camp.cells().map(move |cell| {
                (cell, if cell == camp.king { soldier.to_ascii_uppercase() } else { soldier })
            })
        });
        Ok(State {
            counter: TurnCounter::default(),
            colour: 0,
            first_camp,
            pieces: Stones::new(&self.board, pieces),
            kings: camps.map(|camp| camp.king),
            winner: None,
            moved: Vec::new(),
            trail: Vec::new(),
            passed: false,
        })
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        self.order.sides(state.counter, [0, 1].map(|colour| self.camp_of(state, colour).name))
    }

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        let mut moves = Vec::new();
        for cell in self.board.cells().filter(|cell| state.require_soldier(*cell).is_ok()) {
            moves.extend(self.targets(state, cell).into_iter().map(|to| Move::Soldier(cell, to)));
            moves.extend(self.check_swap(state, cell).ok().map(|()| Move::Swap(cell)));
        }
        moves.extend(state.is_untouched().then_some(Move::Pass));
        if state.winner.is_some() { Vec::new() } else { moves }
    }

    fn apply(&self, state: &mut State, mv: &Move) -> Checked<(), Violation> {
        match *mv {
            Move::Soldier(from, to) => self.move_soldier(state, from, to)?,
            Move::Swap(partner) => self.check_swap(state, partner).map(|()| state.swap(partner))?,
            Move::Pass if state.is_untouched() => state.passed = true,
            Move::Pass => return Err(Violation::Pass.into()),
        }
        Ok(())
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        self.end_turn(state);
        Ok(())
    }

    fn explain(&self, _: &State, violation: Violation) -> Refusal {
        violation.explain(&self.board)
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        let board = &self.board;
        match action.kind {
            ActionKind::Move => {
                Ok(Move::Soldier(board.given(&action.from)?, board.given(&action.to)?))
            }
            ActionKind::Swap => match self.cells(action.cells.iter().flatten())?[..] {
                [king, partner] | [partner, king] if king == state.king() => {
                    Ok(Move::Swap(partner))
                }
                _ => Err(Violation::WithoutKing(state.king()).into()),
            },
            ActionKind::Pass => Ok(Move::Pass),
            kind => Err(Illegal::WrongAction(kind)),
        }
    }

    fn action_of(&self, before: &State, mv: &Move, _: &State) -> Action {
        match *mv {
            Move::Soldier(from, to) => Action::step(&self.board, from, to, before.soldier()),
            Move::Swap(partner) => {
                let cells = [before.king(), partner].map(|cell| self.board.name(cell));
                Action { cells: Some(cells.into()), ..Action::of(ActionKind::Swap) }
            }
            Move::Pass => Action::of(ActionKind::Pass),
        }
    }

    fn declaration(&self) -> Declaration {
        Declaration { sides: &["x"], names_players: false }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        if !state.is_untouched() {
            return Err(Refusal::late_declaration());
        }
        state.passed = true;
        self.order.declare(&mut state.counter)
    }

    fn how_ended(&self, _: &State, result: &str) -> String {
        format!("{result} by bringing the king to its goal")
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.winner.map(Outcome::by_rule)
    }

    fn position(&self, state: &State) -> Position {
        state.pieces.position(&self.board)
    }
}

impl Diagrams for Diaballex {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        let headed = glyphs(record);
        // Plain `x` and `o` do for glyphs that the heads leave free.
        let plain =
            if headed[1] == 'o' || headed[3] == 'x' { ['O', 'o', 'X', 'x'] } else { LETTERS };
        let piece =
            [headed, plain].iter().find_map(|glyphs| glyphs.iter().position(|own| *own == glyph));
        match piece {
            Some(index) => Glyph::Piece(LETTERS[index]),
            None if Glyph::of_stone(glyph) == Glyph::Empty => Glyph::Empty,
            None => Glyph::Unknown,
        }
    }

    fn glyph(&self, letter: char, record: &Record) -> char {
        LETTERS.iter().position(|own| *own == letter).map_or(letter, |index| glyphs(record)[index])
    }
}
