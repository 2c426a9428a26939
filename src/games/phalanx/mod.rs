//! The phalanx games: lines of stones march on the opponent's back row.

mod notation;
mod rule_ids;
mod rules;
mod violation;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::rules::{Move, State};
use self::violation::Violation;
use super::core::{
    Checked, Declaration, Diagrams, FamilyEntry, Glyph, Illegal, Notations, Outcome, Refusal,
    RuleFileError, Rules, STONES, Settings, Stones, TurnCounter, TurnOrder,
};
use crate::board::{Board, Cell, Shape, Wrap};
use crate::record::{Action, ActionKind, Position, Record, Seat};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Phalanxes>(rule_files!["epaminondas", "abanondas"])
        .with_rules(rule_ids::TABLE)];

/// The options of a phalanx game.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "PhalanxOptions")]
struct Options {
    /// Whether a phalanx may move one cell off its line.
    sidesteps: bool,
}

struct Phalanxes {
    board: Arc<Board>,
    order: TurnOrder,
    sidesteps: bool,
    start: Stones,
    /// The row that each colour heads for.
    far_rows: [Vec<Cell>; 2],
}

/// Two full rows for each player.
fn usual_setup(board: &Board) -> Result<Vec<(Cell, char)>, RuleFileError> {
    if board.height() < 5 {
        let why = "two rows of stones each need a board of five rows or more, or else a `[setup]`";
        return Err(RuleFileError::new("board.rows", why).or("board.size").or("board"));
    }
    let stone = |cell| match board.depth(cell) {
        ..2 => Some((cell, STONES[0])),
        depth => (depth >= board.height() - 2).then_some((cell, STONES[1])),
    };
    Ok(board.cells().filter_map(stone).collect())
}

/// The glyph of each seat's stones. Heads such as `ooo` and `xxx` give them, and those two are
/// assumed where there are none.
fn stone_glyphs(record: &Record) -> [char; 2] {
    let repeated = |seat: usize| {
        let head = record.players.get(seat)?.to_lowercase();
        let glyph = head.chars().next().filter(char::is_ascii_alphabetic)?;
        (head.chars().all(|c| c == glyph) && (head.len() > 1 || STONES.contains(&glyph)))
            .then_some(glyph)
    };
    match [0, 1].map(repeated) {
        [Some(first), Some(second)] if first != second => [first, second],
        _ => ['o', 'x'],
    }
}

impl Rules for Phalanxes {
    const NAME: &'static str = "phalanx";
    type Options = Options;
    type State = State;
    type Move = Move;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Square, Shape::Hexagon])?;
        let board = Arc::clone(&settings.board);
        if board.wrap() != Wrap::None {
            let why =
                "a phalanx is written by its two ends, which fix no line on a board that wraps";
            return Err(RuleFileError::new("board.wrap", why));
        }
        let pieces = settings.pieces("xo")?.map_or_else(|| usual_setup(&board), Ok)?;
        let start = Stones::new(&board, pieces);
        if let Some(missing) = STONES.into_iter().find(|stone| start.count(*stone) == 0) {
            return Err(RuleFileError::new("setup", format!("`{missing}` starts with no stone"))
                .or("board"));
        }
        let row = |depth| board.cells().filter(|cell| board.depth(*cell) == depth).collect();
        let far_rows = [board.height() - 1, 0].map(row);
        Ok(Self {
            board,
            order: settings.order.clone(),
            sidesteps: options.sidesteps,
            start,
            far_rows,
        })
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Ends]
    }

    fn start(&self, _: &Record) -> Result<State, Refusal> {
        Ok(State { counter: TurnCounter::default(), colour: 0, stones: self.start.clone() })
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        self.order.sides(state.counter, ["x", "o"])
    }

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        if self.order.left(state.counter) == 0 || self.is_over(state) {
            return Vec::new();
        }
        self.advances(state).map(|advance| (advance, advance.leader())).collect()
    }

    /// Finding how far a phalanx goes and what it takes has checked the move already.
    fn apply(&self, state: &mut State, (advance, _): &Move) -> Checked<(), Violation> {
        state.counter.count_move();
        self.carry_out(state, advance);
        Ok(())
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        self.order.check_complete(state.counter, "move", state.counter.moves() > 0)?;
        state.counter.next_turn();
        state.colour = self.order.colour(state.counter);
        Ok(())
    }

    fn explain(&self, _: &State, violation: Violation) -> Refusal {
        violation.explain(&self.board)
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        self.order.check_room(state.counter, "move")?;
        if action.kind != ActionKind::Move {
            return Err(Illegal::WrongAction(action.kind));
        }
        let (from, to) = (self.board.given(&action.from)?, self.board.given(&action.to)?);
        let mut stones = vec![from];
        for name in action.cells.iter().flatten() {
            stones.push(self.board.named(name)?);
        }
        stones.sort_by_key(|stone| (self.board.depth(*stone), self.board.xy(*stone).0));
        let phalanx = self.phalanx(state, [stones[0], stones[stones.len() - 1]])?;
        if !self.members(phalanx).any(|stone| stone == from) {
            return Err(Violation::NoLine([stones[0], from]).into());
        }
        Ok((self.advance(state, phalanx, from, to)?, from))
    }

    fn action_of(&self, before: &State, (advance, stone): &Move, _: &State) -> Action {
        let name = |cell| self.board.name(cell);
        Action {
            cells: Action::list(self.members(advance.phalanx).map(name)),
            captures: Action::list(self.victims(advance).map(name)),
            ..Action::step(&self.board, *stone, self.landing(advance, *stone), before.own())
        }
    }

    fn declaration(&self) -> Declaration {
        Declaration { sides: &["x"], names_players: false }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        self.order.declare(&mut state.counter)
    }

    fn how_ended(&self, state: &State, result: &str) -> String {
        match self.arrived(state, state.colour) > self.arrived(state, 1 - state.colour) {
            true => format!("{result} with more stones on the far row"),
            false => format!("{result}, since the other side cannot move"),
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let is_between_turns = state.counter.moves() == 0 && !state.counter.is_declaring();
        let colour = is_between_turns.then(|| self.winner(state))??;
        self.order.seat_of_colour(state.counter, colour).map(Outcome::by_rule)
    }

    fn position(&self, state: &State) -> Position {
        state.stones.position(&self.board)
    }
}

impl Diagrams for Phalanxes {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        let glyphs = stone_glyphs(record);
        let letter = |drawn: char| {
            Some(STONES[glyphs.iter().position(|own| drawn.eq_ignore_ascii_case(own))?])
        };
        match (letter(glyph), Glyph::of_stone(glyph)) {
            (Some(letter), _) => Glyph::Piece(letter),
            (None, Glyph::Piece(like)) => letter(like).map_or(Glyph::Unknown, Glyph::Piece),
            (None, Glyph::Slip(like)) => letter(like).map_or(Glyph::Unknown, Glyph::Slip),
            (None, other) => other,
        }
    }

    fn glyph(&self, letter: char, record: &Record) -> char {
        stone_glyphs(record)[usize::from(letter != STONES[0])]
    }
}
