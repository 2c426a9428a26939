//! The fence games: two pawns race across a board while both players build walls on it.

mod actions;
mod compass;
mod diagram;
mod maze;
mod notation;
mod rule_ids;
mod rules;
mod violation;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::compass::{Direction, Side};
use self::maze::{Points, Units, inner_units};
use self::notation::Part;
use self::rules::{Move, Power, State};
use self::violation::Violation;
use super::core::{
    Checked, Declaration, Diagnostic, Diagrams, FamilyEntry, Glyph, Notations, Outcome, Refusal,
    RuleFileError, Rules, STONES, Settings, TurnOrder, words_of,
};
use crate::board::walls::{Point, Unit};
use crate::board::{Board, Shape};
use crate::record::{Action, Position, Record, Seat};

pub(super) const FAMILIES: &[FamilyEntry] =
    &[FamilyEntry::of::<Fences>(rule_files!["cul-de-sac", "sas-fences", "sas-walls"])
        .with_rules(rule_ids::TABLE)];

/// The options of a fence game. Its `sequence` counts the steps of each turn.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "FenceOptions")]
struct Options {
    /// Whether a wall may be bent into an L.
    l_walls: bool,
    /// How often each player may blast a standing unit of wall.
    grenades: u8,
    /// How often each player may keep a free unit open for good.
    archways: u8,
    /// When in a turn a grenade or archway is played.
    powers: PowerTiming,
    /// Whether turn 1 may stop after any of its steps.
    short_first_turn: bool,
}

/// When in a turn a grenade or archway is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum PowerTiming {
    BeforeSteps,
    #[default]
    AfterSteps,
}

struct Fences {
    board: Arc<Board>,
    floor: Points,
    order: TurnOrder,
    options: Options,
    /// Where each side's pawn starts.
    starts: [Point; 2],
    /// The side that moves first unless the record says otherwise.
    usual_first: Side,
}

/// The cells on which `x` and `o` start.
fn starting_cells(settings: &Settings) -> Result<[Point; 2], RuleFileError> {
    let board = &settings.board;
    let Some(pieces) = settings.pieces("xo")? else {
        let middles = [board.height() - 1, 0].map(|y| Point { x: board.width() / 2, y });
        let usable =
            middles[0] != middles[1] && middles.iter().all(|p| board.cell(p.x, p.y).is_some());
        let why =
            "the pawns cannot start in the middle of the first and last rows: give a `[setup]`";
        return usable
            .then_some(middles)
            .ok_or_else(|| RuleFileError::new("board.holes", why).or("board"));
    };
    let start = |letter| {
        let (x, y) = board.xy(pieces.iter().find(|(_, piece)| *piece == letter)?.0);
        Some(Point { x, y })
    };
    match STONES.map(start) {
        [Some(x), Some(o)] if pieces.len() == 2 => Ok([x, o]),
        _ => Err(RuleFileError::new(
            "setup",
            "`x` and `o` need one cell each: a player has one pawn",
        )),
    }
}

/// The first player's side, if the columns are headed `S` and `N`.
fn side_by_heads(record: &Record) -> Option<Side> {
    let [first, second] = &record.players[..] else { return None };
    Side::named(first).filter(|side| Side::named(second) == Some(side.other()))
}

impl Fences {
    fn first_side(&self, record: &Record) -> Side {
        let stated =
            record.setup.as_deref().and_then(Side::named).or_else(|| side_by_heads(record));
        let by_actions = || {
            let actions = record.turns.first()?.actions.as_ref()?;
            let from = Point::parse(actions.iter().find_map(|action| action.from.as_deref())?)?;
            Side::BOTH.into_iter().find(|side| self.starts[*side as usize] == from)
        };
        stated.or_else(by_actions).unwrap_or_else(|| self.side_by_text(record))
    }

    /// A first step that would take the usual starter backwards off the board is the other side's.
    fn side_by_text(&self, record: &Record) -> Side {
        let mut words = record.turns.iter().take(1).flat_map(|turn| words_of(turn.written()));
        let first_step = words.find_map(|(_, word)| match notation::part(word)? {
            Part::Steps(strides) => Some(strides.first()?.way),
            _ => None,
        });
        let (usual, backwards) = (self.usual_first, self.usual_first.other().goal());
        let behind = backwards.side_of(self.starts[usual as usize]);
        let leaves = first_step == Some(backwards) && !maze::is_inner(&self.board, behind);
        if leaves { usual.other() } else { usual }
    }

    /// Whether the players' names can head the columns: turn 1 must then show the sides.
    fn names_will_do(&self, record: &Record) -> bool {
        let told = side_by_heads(record).unwrap_or_else(|| self.side_by_text(record));
        record.players.len() == 2 && told == self.first_side(record)
    }

    fn side_initials(&self, record: &Record) -> [char; 2] {
        let first = self.first_side(record);
        [first.initial(), first.other().initial()]
    }

    /// Each seat's pawn in a diagram is the first letter of its column's head.
    fn pawn_glyphs(&self, record: &Record) -> [char; 2] {
        let initial =
            |seat: usize| record.players.get(seat)?.chars().next().filter(|c| c.is_alphabetic());
        match [0, 1].map(initial) {
            [Some(a), Some(b)] if a != b && self.names_will_do(record) => [a, b],
            _ => self.side_initials(record),
        }
    }
}

impl Rules for Fences {
    const NAME: &'static str = "fences";
    type Options = Options;
    type State = State;
    type Move = Move;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Walled])?;
        let [x, o] = starting_cells(settings)?;
        let (starts, usual_first) =
            if x.y >= o.y { ([x, o], Side::South) } else { ([o, x], Side::North) };
        let (board, floor) = (Arc::clone(&settings.board), Points::cells_of(&settings.board));
        for (side, start) in Side::BOTH.into_iter().zip(starts) {
            if !Units::default().leave_route(&floor, board.height() as usize, start, side) {
                let why = format!("the holes leave the pawn on {start} no route to its goal edge");
                return Err(RuleFileError::new("board.holes", why).or("setup"));
            }
        }
        Ok(Self { board, floor, order: settings.order.clone(), options, starts, usual_first })
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Parts]
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        if record.setup.as_deref().is_some_and(|setup| Side::named(setup).is_none()) {
            let why = "`setup` names the side that moves first: `south` or `north`";
            return Err(Refusal::bad_setup(why));
        }
        Ok(State::new(self.first_side(record), self.starts))
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(&self.board)
    }

    fn seat(&self, state: &State) -> Seat {
        state.counter.seat()
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        self.order.sides(state.counter, [state.first, state.first.other()].map(Side::name))
    }

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        let mut moves = Vec::new();
        for (_, landing) in self.steps(state) {
            if !moves.contains(&Move::Step(landing)) {
                moves.push(Move::Step(landing));
            }
        }
        moves.extend(self.legal_walls(state).map(Move::Wall));
        for power in Power::BOTH.into_iter().filter(|power| self.supply(*power) > 0) {
            // A power that opens the turn must leave a step to take.
            let usable = |unit: &Unit| {
                let mut after = state.clone();
                self.use_power(&mut after, power, *unit).is_ok()
                    && (after.counter.moves() > 0 || !self.steps(&after).is_empty())
            };
            moves.extend(
                inner_units(&self.board).filter(usable).map(|unit| Move::Power(power, unit)),
            );
        }
        moves
    }

    fn apply(&self, state: &mut State, mv: &Move) -> Checked<(), Violation> {
        match *mv {
            Move::Step(landing) => state.land(landing),
            Move::Wall(wall) => self.build_wall(state, wall)?,
            Move::Power(power, unit) => self.use_power(state, power, unit)?,
        }
        Ok(())
    }

    fn finish(&self, state: &mut State) -> Checked<(), Violation> {
        self.end_turn(state)
    }

    fn explain(&self, state: &State, violation: Violation) -> Refusal {
        violation.explain(&self.board, state.mover())
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        self.stated_move(state, action)
    }

    fn action_of(&self, before: &State, mv: &Move, _: &State) -> Action {
        actions::action_of(before, *mv)
    }

    fn declaration(&self) -> Declaration {
        Declaration { sides: &["x"], names_players: false }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        self.order.declare(&mut state.counter)?;
        // It takes the place of the wall too.
        state.placed.replace(0).map_or(Ok(()), |_| Err(Refusal::late_declaration()))
    }

    fn how_ended(&self, _: &State, result: &str) -> String {
        format!("{result} by stepping over the goal edge")
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let colour = usize::from(state.winner()? != state.first);
        self.order.seat_of_colour(state.counter, colour).map(Outcome::by_rule)
    }

    fn position(&self, state: &State) -> Position {
        let pawns = [state.first, state.first.other()].map(|side| state.pawns[side as usize]);
        let named = |(pawn, letter): (Option<Point>, char)| Some((pawn?.to_string(), letter));
        let names = |units: &Units| {
            diagram::sorted_names(inner_units(&self.board).filter(|unit| units.has(*unit)))
        };
        Position {
            walls: names(&state.walls),
            holes: names(&state.holes),
            ..Position::of(pawns.into_iter().zip(STONES).filter_map(named))
        }
    }

    fn steps_per_turn(&self) -> u64 {
        // Each wall calls for a search of the maze.
        4
    }
}

impl Diagrams for Fences {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        let spellings = [self.pawn_glyphs(record), self.side_initials(record), STONES, ['X', 'O']];
        let seat =
            spellings.iter().find_map(|glyphs| glyphs.iter().position(|known| *known == glyph));
        seat.map_or(Glyph::Unknown, |seat| Glyph::Piece(STONES[seat]))
    }

    fn glyph(&self, letter: char, record: &Record) -> char {
        self.pawn_glyphs(record)[usize::from(letter != STONES[0])]
    }

    fn read_diagram(
        &self,
        board: &Board,
        lines: &[String],
        record: &Record,
    ) -> Result<(Position, Vec<Diagnostic>), String> {
        let letter = |glyph| match self.letter(glyph, record) {
            Glyph::Piece(letter) => Some(letter),
            _ => None,
        };
        Ok((diagram::read(board, lines, letter)?, Vec::new()))
    }
}
