//! Games in which stones are put on a board: Go, Hex, Gomoku and their many kin. A game is a board,
//! a turn sequence and a few of the `parts`.

mod actions;
mod build;
mod candidates;
mod diagram;
mod goals;
mod grid;
mod notation;
mod options;
mod parts;
mod rule_ids;
mod start;
mod state;
mod turn;
mod violation;

use std::sync::Arc;

pub(crate) use self::state::{Move, State};

use self::grid::Grid;
use self::options::{Fewer, Links, Options, Play, Side};
use self::parts::connect::Connections;
use self::violation::{Legality, Violation};
use super::core::{
    Checked, Declaration, Diagnostic, FamilyEntry, Notations, Outcome, Refusal, RuleFileError,
    Rules, SIDES, Settings, Stones, TurnOrder,
};
use crate::board::{Board, BoardSpec, Cell};
use crate::record::{Action, Position, Record, Seat};

pub(super) const FAMILIES: &[FamilyEntry] = &[
    FamilyEntry {
        name: "gomoku",
        has_any_names: true,
        build: |settings, options| {
            Ok(Arc::new(gomoku(settings, RuleFileError::deserialize(options, "options")?)?))
        },
        ..FamilyEntry::of::<StoneGame>(rule_files!["gomoku", "connect6", "chicken-gomoku"])
    },
    FamilyEntry {
        has_any_names: true,
        ..FamilyEntry::of::<StoneGame>(rule_files![
            "go",
            "hex",
            "y",
            "amazons",
            "double-y",
            "slow-y",
            "lovely-y",
            "sesquy",
            "y-moku",
            "neuy",
            "triangular-y",
            "nex",
            "double-hex",
            "chicken-hex",
            "tri-hex",
            "three-two-hex",
            "chicken-hexy",
            "cross",
            "slopro-lisbon",
            "quad-lisbon",
            "loopy",
            "cut-and-thrust",
            "quax",
            "torax",
            "quikquax",
            "quadrex",
            "gonnect",
            "hex-gonnect",
            "neugonnect",
            "sesqui-go",
            "slow-progressive-go",
            "go-6-moku",
            "dagger-go-6-moku",
            "hex-moku-go",
            "six-moku",
            "six-in-a-row",
            "restricted-connect5",
            "progressive-gomoku",
            "super-pente",
            "pentello",
            "hex-gomoku",
            "scoring-hex-moku",
            "lovely-hex-gomoku",
            "in-love-gomoku",
            "in-love-4-moku",
            "neumoku",
            "sesqui-5-moku",
            "hex-motu",
            "sauce",
            "feedback-morro",
            "squirm",
            "restricted-squirm",
            "coy-lips",
            "toils",
            "amazons-134",
            "amazons-134-13"
        ])
    }
    .with_rules(rule_ids::TABLE),
];

/// The family `gomoku` is this one with other defaults: exactly five win, and after a chicken
/// opening White only defends.
fn gomoku(settings: &Settings, options: Options) -> Result<StoneGame, RuleFileError> {
    let options = Options {
        line: options.line.or(Some(5)),
        overlines: options.overlines.or(Some(false)),
        blocker: options.blocker.or(settings.order.chicken.then_some(Side::O)),
        fixed_colours: true,
        ..options
    };
    Ok(StoneGame { gaps_part_turns: true, ..StoneGame::of_rule_file(settings, options)? })
}

pub(crate) struct StoneGame {
    grid: Grid,
    spec: BoardSpec,
    order: TurnOrder,
    options: Options,
    start: Stones,
    connections: Connections,
    cell_count: usize,
    /// Whether every turn is at most one drop.
    is_single: bool,
    has_goal: bool,
    ends_when_full: bool,
    /// Whether the rule file has a `[setup]`.
    has_setup: bool,
    /// Whether a record has chosen the board.
    has_own_board: bool,
    /// Whether a wide gap in a row ends a turn even where the count of its stones says otherwise.
    gaps_part_turns: bool,
}

impl StoneGame {
    fn board(&self) -> &Arc<Board> {
        &self.grid.board
    }

    fn has_links(&self) -> bool {
        self.options.links != Links::None
    }

    fn has_passes(&self) -> bool {
        matches!(self.options.fewer, Fewer::Pass | Fewer::Free)
    }

    fn may_stop_short(&self) -> bool {
        self.options.fewer != Fewer::Never
    }

    /// Whether a move may name its colour, and stones may be set up.
    fn names_colours(&self) -> bool {
        self.options.fixed_colours && self.options.play == Play::Drop && !self.order.chicken
    }

    /// Who has a colour; nobody has during a chicken opening.
    fn seat_of(&self, state: &State, colour: usize) -> Option<Seat> {
        let is_swapped = usize::from(state.are_sides_swapped);
        self.order.seat_of_colour(state.counter, colour ^ state.first_colour ^ is_swapped)
    }
}

impl Rules for StoneGame {
    const NAME: &'static str = "stones";
    type Options = Options;
    type State = State;
    type Move = Move;
    type Violation = Violation;

    fn build(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        Self::of_rule_file(settings, options)
    }

    fn notations(&self) -> Notations<Self> {
        &[&notation::Cells]
    }

    fn for_record(&self, record: &Record) -> Result<Option<Self>, Refusal> {
        self.on_board_of(record)
    }

    fn start(&self, record: &Record) -> Result<State, Refusal> {
        self.start_of(record)
    }

    fn legal_moves(&self, state: &State) -> Vec<Move> {
        let mut moves = if self.is_over(state) { Vec::new() } else { self.candidates(state) };
        // Most drops are legal if one is, which spares a copy of the state for each.
        let mut are_legal = None;
        moves.retain(|mv| {
            let is_legal = || self.make(&mut state.clone(), *mv).is_ok();
            if self.is_plain_drop(state, *mv) {
                *are_legal.get_or_insert_with(is_legal)
            } else {
                is_legal()
            }
        });
        moves
    }

    #[inline]
    fn apply(&self, state: &mut State, mv: &Move) -> Legality {
        self.make(state, *mv)
    }

    #[inline]
    fn finish(&self, state: &mut State) -> Legality {
        self.end_turn(state)
    }

    #[inline]
    fn warning(&self, state: &State) -> Option<Diagnostic> {
        state.turn.oddity.map(|oddity| self.warning_of(state, oddity))
    }

    #[inline]
    fn plain_move(&self, cell: Option<Cell>) -> Option<Move> {
        Some(cell.map_or(Move::Pass { colour: None }, |at| Move::Drop { at, colour: None }))
    }

    fn explain(&self, state: &State, violation: Violation) -> Refusal {
        self.refusal(state, violation)
    }

    fn move_of(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        self.read_action(state, action)
    }

    fn action_of(&self, before: &State, mv: &Move, after: &State) -> Action {
        self.write_action(before, *mv, after)
    }

    fn declaration(&self) -> Declaration {
        let sides: &[&str] = match self.options.blocker {
            Some(Side::X) => &["blocker", "x", "black"],
            _ => &["black", "x"],
        };
        Declaration { sides, names_players: true }
    }

    fn declare(&self, state: &mut State) -> Result<(), Refusal> {
        if !self.options.swap {
            return self.order.declare(&mut state.counter);
        }
        match parts::swap::sides(self.board(), state) {
            Err(super::core::Illegal::Own(violation)) => Err(self.refusal(state, violation)),
            _ => Ok(()),
        }
    }

    fn how_ended(&self, state: &State, result: &str) -> String {
        format!("{result} {}", self.cause_of_end(state))
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.result(state)
    }

    /// It is costly to find that a player is stuck, and every move is then refused anyway.
    #[inline]
    fn is_over(&self, state: &State) -> bool {
        state.winner.is_some() || state.changed.is_empty() && self.is_played_out(state)
    }

    fn steps_per_turn(&self) -> u64 {
        if self.is_single { 1 } else { 3 }
    }

    fn board(&self, _: &State) -> Arc<Board> {
        Arc::clone(self.board())
    }

    fn position(&self, state: &State) -> Position {
        let links = self.has_links().then(|| parts::links::all(self.board(), state));
        Position { links, ..state.stones.position(self.board()) }
    }

    fn bare_stones<'a>(&self, state: &'a State) -> Option<&'a Stones> {
        (!self.has_links()).then_some(&state.stones)
    }

    fn seat(&self, state: &State) -> Seat {
        self.seat_of(state, state.colour).unwrap_or(state.counter.seat())
    }

    fn sides(&self, state: &State) -> [Option<&'static str>; 2] {
        [Seat::First, Seat::Second].map(|seat| {
            (0..2).find(|colour| self.seat_of(state, *colour) == Some(seat)).map(|at| SIDES[at])
        })
    }

    /// After a declaration White has the left column, and a result goes by column. Where moves
    /// name their colours, it is the player who began with Black.
    fn seat_named_first(&self, state: &State) -> Seat {
        match state.counter.declarer() {
            Some(declarer) => declarer.other(),
            None if self.names_colours() && state.first_colour == 1 => Seat::Second,
            None => Seat::First,
        }
    }
}
