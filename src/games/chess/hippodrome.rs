//! Hippodrome: a sliding puzzle in which the knights must cross a board with one empty cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::options::PieceSpec;
use super::rules::{Chess, Move, MovePattern, PieceFilter, Place, State};
use super::{notation, rule_ids as rule};
use crate::board::{Board, Cell};
use crate::games::core::{
    Checked, Conventions, Diagrams, Glyph, Illegal, Layout, Notation, Notations, Outcome, Played,
    Refusal, RuleFileError, Rules, Search, Settings, Sheet,
};
use crate::record::{Action, ActionKind, Position, Record, Seat};

/// The pieces of a Hippodrome puzzle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "HippodromeOptions")]
pub(super) struct Options {
    /// The letter of the pieces that fill the first rank and must reach the last.
    racer: char,
    /// A capital letter for each piece that may stand on the other cells, of which one stays empty.
    crowd: String,
    /// New and changed pieces, by capital letter.
    #[serde(default)]
    pieces: BTreeMap<String, PieceSpec>,
}

pub(super) struct Hippodrome {
    rules: Chess,
    racer: char,
    crowd: String,
}

impl Hippodrome {
    fn read_start(&self, drawing: &str) -> Result<State, String> {
        let lines: Vec<String> = drawing.lines().map(str::to_owned).collect();
        let (rules, mut state) = (&self.rules, self.rules.empty_state());
        let (position, _) = self.read_diagram(&rules.board, &lines, &Record::unknown())?;
        for (name, letter) in &position.cells {
            let piece = letter.chars().next().and_then(|letter| rules.army.piece(letter));
            if let Some((cell, piece)) = rules.board.parse(name).zip(piece) {
                state.put(cell, piece);
            }
        }
        self.check_start(&state).map(|()| state)
    }

    fn check_start(&self, state: &State) -> Result<(), String> {
        let (rules, mut unused) = (&self.rules, self.crowd.clone());
        if let Some(cell) = self.rank(0).find(|cell| !self.has_racer(state, *cell)) {
            let (name, racer) = (rules.board.name(cell), rules.name_of(self.racer));
            return Err(format!("{name} needs a {racer}, as the whole first rank does"));
        }
        for (cell, piece) in rules.pieces(state).filter(|(cell, _)| rules.board.depth(*cell) > 0) {
            let at = unused.find(rules.army.of(piece).letter);
            unused.remove(at.ok_or_else(|| {
                format!("{} is one too many of its kind", rules.describe(state, cell))
            })?);
        }
        match rules.board.cells().filter(|cell| state.at(*cell).is_none()).count() {
            1 => Ok(()),
            empty => Err(format!("it has {empty} empty cells, and needs exactly one")),
        }
    }

    fn rank(&self, depth: i32) -> impl Iterator<Item = Cell> {
        self.rules.board.cells().filter(move |cell| self.rules.board.depth(*cell) == depth)
    }

    fn has_racer(&self, state: &State, cell: Cell) -> bool {
        state
            .at(cell)
            .is_some_and(|piece| self.rules.is_of_kind(piece, PieceFilter::Letter(self.racer)))
    }

    /// The moves into the gap that fit, by pieces of either colour.
    fn slides(&self, state: &State, pattern: &MovePattern) -> Vec<Move> {
        let (rules, mut found) = (&self.rules, Vec::new());
        for (from, piece) in rules.pieces(state) {
            if rules.is_of_kind(piece, pattern.filter) && rules.lies_in(from, pattern.from) {
                let fits =
                    |mv: &Move| state.at(mv.to).is_none() && rules.lies_in(mv.to, pattern.to);
                rules.travels(state, from, piece, |mv| found.extend(Some(mv).filter(fits)));
            }
        }
        found
    }

    fn slide(&self, state: &State, pattern: MovePattern) -> Checked<Move, MovePattern> {
        self.rules.order.check_room(state.counter, "move")?;
        match self.slides(state, &pattern)[..] {
            [mv] => Ok(mv),
            _ => Err(pattern.into()),
        }
    }

    fn why_not(&self, state: &State, pattern: &MovePattern) -> Refusal {
        let rules = &self.rules;
        if let Some(refusal) = rules.no_such_cell(&[pattern.from, pattern.to]) {
            return refusal;
        }
        let (from, to, noun) =
            (rules.cell_at(pattern.from), rules.cell_at(pattern.to), rules.noun(pattern.filter));
        let cells: Vec<Cell> = from.into_iter().chain(to).collect();
        let (origin, taken) =
            (from.map(|cell| (cell, state.at(cell))), to.filter(|cell| state.at(*cell).is_some()));
        let (piece, [source, target]) =
            (|cell| rules.describe(state, cell), [pattern.from, pattern.to].map(Place::phrase));
        let (rule, why) = match (origin, taken) {
            (_, Some(to)) => {
                let why = "a piece can only move to the empty cell";
                (rule::OCCUPIED, format!("{why}, and {} is in the way", piece(to)))
            }
            (Some((_, None)), _) => (rule::EMPTY_CELL, format!("there is no piece on {source}")),
            (Some((cell, Some(there))), _) if !rules.is_of_kind(there, pattern.filter) => {
                (rule::NO_SUCH_PIECE, format!("{} is no {noun}", piece(cell)))
            }
            (Some((cell, _)), _) => {
                (rule::UNREACHABLE, format!("{} cannot reach {target}", piece(cell)))
            }
            (None, _) => {
                let on = if pattern.from.is_anywhere() { "" } else { " on " };
                (rule::UNREACHABLE, format!("no {noun}{on}{source} can reach {target}"))
            }
        };
        rules.refuse(rule, why, &cells)
    }
}

impl Rules for Hippodrome {
    const NAME: &'static str = "hippodrome";
    const IS_PUZZLE: bool = true;
    type Options = Options;
    type State = State;
    type Move = Move;
    /// What no move fits, or several do.
    type Violation = MovePattern;

    fn build(
        settings: &Settings,
        Options { racer, crowd, pieces }: Options,
    ) -> Result<Self, RuleFileError> {
        settings.forbid_chicken()?;
        if !settings.order.sequence.is_single() {
            let why = "a puzzle has one player, so each move is a turn";
            return Err(RuleFileError::new("sequence", why));
        }
        let rules = Chess::of_pieces(settings, &format!("{racer}{crowd}"), pieces);
        let game = Self {
            rules: rules.map_err(|error| error.or("options.crowd").or("options.racer"))?,
            racer,
            crowd,
        };
        if game.crowd.len() + game.rank(0).count() + 1 < game.rules.board.cells().count() {
            let why = "`crowd` has too few pieces to fill the board";
            return Err(RuleFileError::new("options.crowd", why).or("board"));
        }
        match game.rules.start(None) {
            Ok(start) => game
                .check_start(&start)
                .map_err(|why| RuleFileError::new("setup", why))
                .map(|()| game),
            Err(_) => Ok(game),
        }
    }

    fn notations(&self) -> Notations<Self> {
        &[&Slides]
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        match &record.setup {
            Some(drawing) => self
                .read_start(drawing)
                .map_err(|why| Refusal::bad_setup(format!("the start diagram is wrong: {why}"))),
            None => self.rules.start(None).map_err(|_| {
                Refusal::bad_setup("the puzzle needs a start diagram before its moves")
            }),
        }
    }

    fn board(&self, _state: &State) -> Arc<Board> {
        Arc::clone(&self.rules.board)
    }

    fn seat(&self, _state: &State) -> Seat {
        Seat::First
    }

    fn sides(&self, _state: &State) -> [Option<&'static str>; 2] {
        [Some("solver"), None]
    }

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        let is_open = state.counter.moves() == 0 && !self.is_over(state);
        if is_open { self.slides(state, &MovePattern::default()) } else { Vec::new() }
    }

    fn apply(&self, state: &mut State, mv: &Move) -> Checked<(), MovePattern> {
        state.counter.count_move();
        state.lift(mv.start());
        state.put(mv.to, mv.piece);
        Ok(())
    }

    fn finish(&self, state: &mut State) -> Checked<(), MovePattern> {
        self.rules
            .order
            .check_complete(state.counter, "move", true)
            .map(|()| state.counter.next_turn())
    }

    fn explain(&self, state: &State, pattern: MovePattern) -> Refusal {
        match &self.slides(state, &pattern)[..] {
            [] => self.why_not(state, &pattern),
            moves => self.rules.ambiguity(state, moves),
        }
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Move, MovePattern> {
        if action.kind != ActionKind::Move {
            return Err(Illegal::WrongAction(action.kind));
        }
        let place = |name| self.rules.board.given(name).map(|cell| self.rules.place(cell));
        self.slide(
            state,
            MovePattern {
                from: place(&action.from)?,
                to: place(&action.to)?,
                ..MovePattern::default()
            },
        )
    }

    fn action_of(&self, _: &State, mv: &Move, _: &State) -> Action {
        Action::step(&self.rules.board, mv.start(), mv.to, self.rules.army.letter(mv.piece))
    }

    fn how_ended(&self, _: &State, _: &str) -> String {
        "the puzzle is solved".to_owned()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let arrived =
            self.rank(self.rules.board.height() - 1).filter(|cell| self.has_racer(state, *cell));
        (arrived.count() >= self.rank(0).count()).then(|| Outcome::by_rule(Seat::First))
    }

    fn position(&self, state: &State) -> Position {
        self.rules.position(state)
    }
}

impl Diagrams for Hippodrome {
    fn starts_from_diagram(&self) -> bool {
        true
    }

    fn letter(&self, glyph: char, _record: &Record) -> Glyph {
        notation::letter_of(&self.rules, glyph)
    }
}

/// A piece and the empty cell, as in chess: `Nab3`.
#[derive(Clone)]
struct Slides;

impl Notation<Hippodrome> for Slides {
    type Written<'a> = MovePattern;

    fn conventions(&self, _: &Hippodrome) -> Conventions {
        Conventions::new("slides", "one like `Qa1`, `Nab3` or `a1-b3`")
    }

    fn parse(&self, game: &Hippodrome, word: &str) -> Option<MovePattern> {
        notation::plain_move(&game.rules, word).filter(|mv| mv.filter != PieceFilter::Pawn)
    }

    fn resolve(&self, search: &mut Search<Hippodrome>, mv: &MovePattern) -> Played<Hippodrome> {
        let game = search.rules;
        search.play(|state| game.slide(state, *mv))
    }

    fn write(&self, game: &Hippodrome, before: &State, mv: &Move, _: &State) -> String {
        let (letter, to) = (game.rules.army.of(mv.piece).letter, game.rules.place(mv.to));
        let pattern =
            MovePattern { filter: PieceFilter::Letter(letter), to, ..MovePattern::default() };
        let is_enough = |from| game.slides(before, &MovePattern { from, ..pattern }).len() == 1;
        let from = notation::origin_hint(game.rules.place(mv.start()), is_enough);
        format!("{letter}{}{}", from.text(), to.text())
    }

    fn split_turns(&self, game: &Hippodrome, sheet: &Sheet, record: &mut Record) {
        notation::split_turns(notation::San, &game.rules, sheet, record);
    }

    fn lay_out(&self, _: &Hippodrome, record: &Record) -> Layout {
        Layout::in_columns(record, 1)
    }
}
