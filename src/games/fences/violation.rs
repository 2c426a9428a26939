//! The ways to break the rules, and their wording.

use super::compass::{Direction, Side};
use super::rules::{Power, Wall};
use super::{PowerTiming, rule_ids as rule};
use crate::board::Board;
use crate::board::walls::{Point, Unit};
use crate::games::core::{Refusal, counted};
use crate::record::Rule;

/// A broken rule. It costs nothing until it is put into words.
#[derive(Clone, Copy, Debug)]
pub(super) enum Violation {
    RaceOver,
    StepAfterPlacement,
    Walled(Point, Direction),
    Edge(Point, Direction),
    NoFloor(Point),
    NoLanding(Point),
    NoBend { way: Direction, bend: Direction, jumps: bool },
    NoPlacement,
    SecondPlacement,
    WallLength(usize),
    LWall,
    Outside,
    OnFrame(Unit),
    Overlap(Unit),
    Hole(Unit),
    Crossing(Point, [Unit; 2]),
    LastRoute(Point, Wall),
    NoPower(Power, u8),
    Mistimed(Power, PowerTiming),
    HoleLength(Power, usize),
    NothingToBlast(Unit),
}

impl Violation {
    pub fn explain(self, board: &Board, mover: Side) -> Refusal {
        Refusal::illegal(self.rule(), self.message(board, mover)).marking(self.marks())
    }

    fn rule(self) -> Rule {
        match self {
            Self::RaceOver => rule::GAME_OVER,
            Self::StepAfterPlacement | Self::Mistimed(..) => rule::OUT_OF_ORDER,
            Self::Walled(..) | Self::NoLanding(_) => rule::BLOCKED,
            Self::Edge(..) | Self::NoFloor(_) | Self::Outside => rule::OFF_BOARD,
            Self::NoBend { .. } => rule::UNREACHABLE,
            Self::NoPlacement | Self::SecondPlacement => rule::ONE_PLACEMENT,
            Self::WallLength(_) | Self::LWall => rule::WALL_SHAPE,
            Self::OnFrame(_) => rule::ON_FRAME,
            Self::Overlap(_) | Self::Hole(_) => rule::OCCUPIED,
            Self::Crossing(..) => rule::WALL_CROSSING,
            Self::LastRoute(..) => rule::LAST_ROUTE,
            Self::NoPower(..) => rule::NO_POWER,
            Self::HoleLength(..) => rule::HOLE_LENGTH,
            Self::NothingToBlast(_) => rule::NOTHING_TO_BLAST,
        }
    }

    fn message(self, board: &Board, mover: Side) -> String {
        let (own, enemy, goal) = (mover.name(), mover.other().name(), mover.goal().name());
        let step =
            |from, way: Direction| format!("the {own} pawn cannot step {} from {from}", way.name());
        match self {
            Self::RaceOver => {
                "the race is over: nothing may follow the step over the goal edge".into()
            }
            Self::StepAfterPlacement => "no step may follow the turn's wall or power".into(),
            Self::Walled(from, way) => {
                format!("{}: a wall stands on {}", step(from, way), way.side_of(from))
            }
            Self::Edge(from, way) => {
                format!("{}: it may leave the board only to the {goal}", step(from, way))
            }
            Self::NoFloor(cell) => {
                format!("the {own} pawn cannot enter {cell}: it is a hole in the board")
            }
            Self::NoLanding(over) => format!(
                "the {own} pawn cannot jump the pawn on {over}: it is shut off behind and on both sides"
            ),
            Self::NoBend { way, bend, jumps } => no_bend(way, bend, jumps),
            Self::NoPlacement => {
                "this turn places nothing: a wall is due while a legal one is left".into()
            }
            Self::SecondPlacement => "a second placement: a turn has one wall or one power".into(),
            Self::WallLength(units) => {
                format!("this wall is {} long: a wall has two", counted(units, "unit"))
            }
            Self::LWall => "this wall is an L: this game has only straight walls".into(),
            Self::Outside => {
                let corner = Point { x: board.width(), y: board.height() };
                format!("this reaches beyond the board: the points run from Aa to {corner}")
            }
            Self::OnFrame(unit) => {
                format!("{unit} is part of the frame: nothing is built or blasted there")
            }
            Self::Overlap(unit) => format!("a wall already stands on {unit}"),
            Self::Hole(unit) => format!("{unit} is a hole: it stays open for good"),
            Self::Crossing(middle, [a, b]) => format!(
                "two straight walls cannot cross: the one on {a} and {b} also has its middle at {middle}"
            ),
            Self::LastRoute(pawn, _) => format!(
                "this wall shuts in the {enemy} pawn on {pawn}: it takes away its last route to the {own} edge"
            ),
            Self::NoPower(power, 0) => format!("this game has no {}s", power.name()),
            Self::NoPower(power, supply) => {
                format!("{own} has no {} left: each player has {supply}", power.name())
            }
            Self::Mistimed(power, timing) => {
                let when = if timing == PowerTiming::BeforeSteps { "before" } else { "after" };
                format!("the {} must come {when} the steps", power.name())
            }
            Self::HoleLength(power, units) => format!(
                "this {} covers {}: it makes a hole of one",
                power.name(),
                counted(units, "unit")
            ),
            Self::NothingToBlast(unit) => {
                format!("the grenade has nothing to blast: no wall stands on {unit}")
            }
        }
    }

    fn marks(self) -> Vec<String> {
        match self {
            Self::Walled(from, way) => vec![from.to_string(), way.side_of(from).to_string()],
            Self::Edge(cell, _) | Self::NoFloor(cell) | Self::NoLanding(cell) => {
                vec![cell.to_string()]
            }
            Self::OnFrame(unit)
            | Self::Overlap(unit)
            | Self::Hole(unit)
            | Self::NothingToBlast(unit) => {
                vec![unit.to_string()]
            }
            Self::Crossing(_, [a, b]) => vec![a.to_string(), b.to_string()],
            Self::LastRoute(pawn, wall) => {
                let [a, b] = wall.units();
                vec![pawn.to_string(), a.to_string(), b.to_string()]
            }
            _ => Vec::new(),
        }
    }
}

fn no_bend(way: Direction, bend: Direction, jumps: bool) -> String {
    let why = match (jumps, way.flanks().contains(&bend)) {
        (false, _) => "there is no pawn to jump",
        (true, true) => "the way straight on is open",
        (true, false) => "a jump bends only to either side",
    };
    format!("the step {} cannot bend {}: {why}", way.name(), bend.name())
}
