//! The phalanx games: lines of stones march on the opponent's back row.

mod notation;
mod rule_ids;
mod rules;
mod turns;
mod violation;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::rule_ids as rule;
use self::rules::State;
use super::core::{
    Family, FamilyEntry, Glyph, Initials, Numbering, Outcome, Reading, Refusal, RuleFileError,
    STONES, SearchBudget, Settings, Sheet, Stones, TurnCounter, TurnOrder, is_declaration,
    plain_declaration, play_declaration,
};
use crate::board::{Board, Cell, Shape, Wrap};
use crate::record::{Action, Position, Record, Seat};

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

impl Family for Phalanxes {
    const NAME: &'static str = "phalanx";
    type Options = Options;
    type State = State;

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

    fn actions(&self, state: &State) -> Vec<Action> {
        if self.order.left(state.counter) == 0 || self.is_over(state) {
            return Vec::new();
        }
        let moves =
            self.advances(state).map(|advance| self.action(state, &advance, advance.leader()));
        moves.chain(self.order.declaration(state.counter, "x")).collect()
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        self.apply_action(state, action)
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        match self.order.shortfall(state.counter, "move") {
            Some(why) if state.counter.moves() == 0 => {
                return Err(Refusal::illegal(rule::TOO_FEW_MOVES, why));
            }
            Some(why) => return Err(Refusal::short(why)),
            None => state.counter.next_turn(),
        }
        state.colour = self.order.colour(state.counter);
        Ok(())
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let is_between_turns = state.counter.moves() == 0 && !state.counter.is_declaring();
        let colour = is_between_turns.then(|| self.winner(state))??;
        self.order.seat_of_colour(state.counter, colour).map(Outcome::by_rule)
    }

    fn position(&self, state: &State) -> Position {
        state.stones.position(&self.board)
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        notation::cut(sheet, &self.order, record);
    }

    fn play(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        if is_declaration(text) {
            return play_declaration(self, state, text, Initials::default());
        }
        self.play_text(state, text, budget)
    }

    fn write(&self, state: &State, actions: &[Action]) -> String {
        plain_declaration(actions).unwrap_or_else(|| self.write_turn(state, actions))
    }

    fn numbering(&self) -> Numbering {
        Numbering::Strict
    }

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
