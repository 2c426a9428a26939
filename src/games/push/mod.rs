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
use super::core::{
    Family, FamilyEntry, Glyph, Initials, Layout, Outcome, Reading, Refusal, RuleFileError,
    SearchBudget, Settings, Sheet, Stones, TurnCounter, TurnOrder, group_by_count, is_declaration,
    play_declaration, write_declaration,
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

#[derive(Clone, PartialEq)]
struct State {
    /// The ball is among them.
    stones: Stones,
    ball: Cell,
    counter: TurnCounter,
    /// The end, once the ball is on an edge or a player has run out of drops within a turn.
    ended: Option<Outcome>,
    /// Whether the first colour has the second of [`Push::side_names`].
    swapped: bool,
    initials: Initials,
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

impl Family for Push {
    const NAME: &'static str = "push";
    type Options = Options;
    type State = State;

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

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        let swapped = match self.options.goal {
            // The Escaper moves first, as after a declaration.
            Goal::Escape => !self.order.chicken,
            Goal::OwnEdge => self.has_choice_of_edges() && diagram::north(record)? == Seat::Second,
        };
        let (stones, initials) = (self.start.clone(), Initials::of(record));
        Ok(State {
            stones,
            ball: self.ball,
            counter: TurnCounter::default(),
            ended: None,
            swapped,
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
        let mut names = self.side_names();
        names.rotate_left(state.swapped.into());
        self.order.sides(state.counter, names)
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        if state.ended.is_some() || self.order.left(state.counter) == 0 {
            return Vec::new();
        }
        let mut actions = Vec::new();
        for cell in state.stones.vacancies(&self.board) {
            actions.extend(self.pushes(state, cell).map(|push| self.action(state, push)));
        }
        let side = self.side_names()[0];
        actions.extend(self.order.may_declare(state.counter).then(|| Action::declaring(side)));
        actions
    }

    fn apply(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        match action.kind {
            ActionKind::Drop => self.apply_drop(state, action),
            ActionKind::Declare => {
                let before = state.clone();
                let declared = self.order.declare_for(
                    &mut state.counter,
                    action,
                    &[self.side_names()[0], "x"],
                );
                declared.map_err(|refusal| self.why_over(&before).unwrap_or(refusal))
            }
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    fn finish(&self, state: &mut State) -> Result<(), Refusal> {
        if self.order.left(state.counter) > 0 && state.ended.is_none() {
            state.ended = self.stalemate(state);
        }
        self.order.finish(&mut state.counter, "stone", || state.ended.is_some())
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.ended.or_else(|| self.stalemate(state))
    }

    /// A stalemate is dear to see, and every drop is then refused anyway.
    fn is_over(&self, state: &State) -> bool {
        state.ended.is_some()
    }

    fn position(&self, state: &State) -> Position {
        state.stones.position(&self.board)
    }

    fn split_turns(&self, sheet: &Sheet, record: &mut Record) {
        let moves = sheet.with_words(notation::drops_of).moves_only(record, |_| false);
        record.turns = group_by_count(&moves, &self.order, None);
        if self.has_choice_of_edges() {
            diagram::read_north(&self.board, sheet, record);
        }
    }

    fn play(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        match is_declaration(text) {
            true => play_declaration(self, state, text, state.initials),
            false => self.play_drops(state, text, budget),
        }
    }

    fn write(&self, state: &State, actions: &[Action]) -> String {
        match (actions, self.options.goal) {
            ([Action { kind: ActionKind::Declare, .. }], Goal::Escape) => "BLOCK".to_owned(),
            ([Action { kind: ActionKind::Declare, .. }], Goal::OwnEdge) => {
                write_declaration(state.initials, state.counter.seat(), "x")
            }
            _ => self.write_drops(state, actions),
        }
    }

    fn lay_out(&self, record: &Record) -> Layout {
        Layout { heads: diagram::heads(record), ..Layout::in_columns(record, 2) }
    }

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
