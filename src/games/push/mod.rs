//! Stones whose groups push a neutral ball: Oshiqi, Iqishiqi and Weituweiqi.

mod compass;
mod diagram;
mod notation;
mod rule_ids;
mod rules;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::compass::Compass;
use self::rules::{Shove, Violation};
use super::core::{
    Checked, Declaration, Diagrams, FamilyEntry, Glyph, Illegal, Notations, Outcome, Refusal,
    RuleFileError, Rules, Settings, Stones, TurnCounter, TurnOrder,
};
use crate::board::{AsciiBoard, Board, Cell, Shape, Wrap};
use crate::record::{Action, ActionKind, Position, Record, Seat};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Push>(rule_files!["iqishiqi", "weituweiqi", "oshiqi"])
        .with_rules(rule_ids::TABLE)];

const BALL: char = 'o';

/// The options of the `push` family.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "PushOptions")]
struct Options {
    /// Whose the stones are.
    stones: Ownership,
    /// What the players are after.
    goal: Goal,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "PushStones")]
enum Ownership {
    /// Both players drop `x`, and any stones make a group.
    #[default]
    Shared,
    /// One drops `x` and the other `y`, and only the mover's stones make a group.
    Own,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "PushGoal")]
enum Goal {
    /// Each player wants the ball on an own edge, or the opponent without a drop.
    #[default]
    OwnEdge,
    /// The Escaper wants the ball on any edge, and the Blocker wants it stuck.
    Escape,
}

struct Push {
    board: Arc<Board>,
    compass: Compass,
    order: TurnOrder,
    options: Options,
    start: Stones,
    ball: Cell,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// The ball is among them.
    stones: Stones,
    ball: Cell,
    counter: TurnCounter,
    /// The end, once the ball is on an edge or a player has run out of drops within a turn.
    ended: Option<Outcome>,
    /// Whether the first player has the second side of [`Push::side_names`].
    swapped: bool,
}

impl Push {
    /// The side for which a chicken opening is played comes first.
    fn side_names(&self) -> [&'static str; 2] {
        match (self.options.goal, self.board.shape()) {
            (Goal::Escape, _) => ["blocker", "escaper"],
            (Goal::OwnEdge, Shape::Hexagon) => ["north", "south"],
            (Goal::OwnEdge, _) => ["white", "black"],
        }
    }

    /// Whether a record may say which seat is North.
    fn has_choice_of_edges(&self) -> bool {
        self.side_names()[0] == "north" && !self.order.chicken
    }

    /// The cell on which the ball starts.
    fn ball_of(board: &Board, pieces: &[(Cell, char)]) -> Result<Cell, RuleFileError> {
        let balls: Vec<_> = pieces.iter().filter(|(_, letter)| *letter == BALL).collect();
        let has_middle = board.width() % 2 == 1 && board.height() % 2 == 1;
        let middle = board.cell(board.width() / 2, board.height() / 2).filter(|_| has_middle);
        match (&balls[..], middle) {
            ([(cell, _)], _) => Ok(*cell),
            ([], Some(middle)) if pieces.iter().all(|(cell, _)| *cell != middle) => Ok(middle),
            ([], _) => {
                let why =
                    "there is no free middle cell for the ball: give it one as `o` in `[setup]`";
                Err(RuleFileError::new("setup", why).or("board"))
            }
            _ => Err(RuleFileError::new("setup.o", "there is only one ball")),
        }
    }
}

impl Rules for Push {
    const NAME: &'static str = "push";
    type Options = Options;
    type State = State;
    type Move = Shove;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Hexagon, Shape::Square])?;
        let board = Arc::clone(&settings.board);
        if board.wrap() == Wrap::Both
            || (board.wrap() != Wrap::None && options.goal != Goal::Escape)
        {
            let why = "wrapping round takes away the edges that a player must reach";
            return Err(RuleFileError::new("board.wrap", why).or("options.goal"));
        }
        let letters = if options.stones == Ownership::Own { "oxy" } else { "ox" };
        let pieces = settings.pieces(letters)?.unwrap_or_default();
        let (ball, compass) = (Self::ball_of(&board, &pieces)?, Compass::of(&board));
        if compass.edge(&board, ball).is_some() {
            let why = format!("the ball starts on {}, which is on an edge", board.name(ball));
            return Err(RuleFileError::new("setup.o", why).or("board"));
        }
        let start = Stones::new(&board, pieces.into_iter().chain([(ball, BALL)]));
        Ok(Self { board, compass, order: settings.order.clone(), options, start, ball })
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Drops]
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let swapped = match self.options.goal {
            // The Escaper moves first, as after a declaration.
            Goal::Escape => !self.order.chicken,
            Goal::OwnEdge => self.has_choice_of_edges() && diagram::north(record)? == Seat::Second,
        };
        let (stones, counter) = (self.start.clone(), TurnCounter::default());
        Ok(State { stones, ball: self.ball, counter, ended: None, swapped })
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        let mut names = self.side_names();
        names.rotate_left(state.swapped.into());
        self.order.sides(state.counter, names)
    }

    fn legal_moves(&self, state: &State) -> Vec<Shove> {
        let is_open = state.ended.is_none() && self.order.left(state.counter) > 0;
        let cells = state.stones.vacancies(&self.board).filter(|_| is_open);
        cells.flat_map(|cell| self.pushes(state, cell)).collect()
    }

    /// Finding where a drop sends the ball has checked it already.
    fn apply(&self, state: &mut State, push: &Shove) -> Checked<(), Violation> {
        self.make(state, *push);
        Ok(())
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        if self.order.left(state.counter) > 0 && state.ended.is_none() {
            state.ended = self.stalemate(state);
        }
        self.order.finish(&mut state.counter, || state.ended.is_some())
    }

    fn explain(&self, state: &State, Violation { at, direction }: Violation) -> Refusal {
        self.why_not(state, at, direction.as_deref())
    }

    fn why_over(&self, state: &State) -> Option<Refusal> {
        let ball = self.board.name(state.ball);
        let why = match self.compass.edge(&self.board, state.ball) {
            Some(_) => format!("the game is over: the ball is on the edge at {ball}"),
            None if state.ended.is_none() && self.stalemate(state).is_none() => return None,
            None => format!("the game is over by stalemate: no drop can push the ball on {ball}"),
        };
        Some(Refusal::illegal(rule_ids::GAME_OVER, why).marking([ball]))
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Shove, Violation> {
        if action.kind != ActionKind::Drop {
            return Err(Illegal::WrongAction(action.kind));
        }
        let (at, mut pushes) = (self.board.given(&action.at)?, Vec::new());
        self.meanings(state, at, action.direction.as_deref(), &mut pushes)?;
        if pushes.len() == 1 {
            Ok(pushes[0])
        } else {
            Err(Violation { at, direction: None }.into())
        }
    }

    fn action_of(&self, before: &State, push: &Shove, _: &State) -> Action {
        let stone = Action::stone(&self.board, push.at, self.stone(before));
        Action { direction: Some(push.way.name.to_owned()), ..stone }
    }

    fn declaration(&self) -> Declaration {
        let sides: &[&str] = match self.side_names()[0] {
            "blocker" => &["blocker", "x"],
            "north" => &["north", "x"],
            _ => &["white", "x"],
        };
        Declaration { sides, names_players: true }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        self.order.declare(&mut state.counter)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.ended.or_else(|| self.stalemate(state))
    }

    /// A stalemate is costly to detect, and every drop is then refused anyway.
    fn is_over(&self, state: &State) -> bool {
        state.ended.is_some()
    }

    fn position(&self, state: &State) -> Position {
        state.stones.position(&self.board)
    }
}

impl Diagrams for Push {
    fn letter(&self, glyph: char, _: &Record) -> Glyph {
        match glyph.to_ascii_lowercase() {
            'y' if self.options.stones == Ownership::Own => Glyph::Piece('y'),
            _ => Glyph::of_stone(glyph),
        }
    }

    fn draw(&self, board: &Board, position: &Position, record: &Record) -> Vec<String> {
        let lines = AsciiBoard { board, position, glyph: &|letter| letter }.diagram();
        if self.has_choice_of_edges() { diagram::with_owners(board, lines, record) } else { lines }
    }
}
