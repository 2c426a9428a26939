//! Moves in the common format.

use super::maze::is_inner;
use super::rules::{Landing, Move, Power, State, Stride, Wall};
use super::violation::Violation;
use super::{Fences, rule_ids as rule};
use crate::board::walls::Unit;
use crate::games::core::{Checked, Illegal, Refusal, STONES};
use crate::record::{Action, ActionKind};

/// What a move's `to` says of the step over the goal edge.
const OFF_THE_BOARD: &str = "off";

fn landing_name(landing: Landing) -> String {
    landing.map_or_else(|| OFF_THE_BOARD.to_owned(), |cell| cell.to_string())
}

pub(super) fn action_of(state: &State, mv: Move) -> Action {
    match mv {
        Move::Step(landing) => {
            let from = landing_name(state.pawns[state.mover() as usize]);
            let piece = Some(STONES[state.colour].to_string());
            Action { piece, ..Action::moving(from, landing_name(landing)) }
        }
        Move::Wall(wall) => {
            let edges = Action::list(wall.units().map(|unit| unit.to_string()));
            Action { edges, ..Action::of(ActionKind::Wall) }
        }
        Move::Power(power, unit) => {
            let (edges, weapon) = (Some(vec![unit.to_string()]), Some(power.name().to_owned()));
            Action { edges, weapon, ..Action::of(ActionKind::Blast) }
        }
    }
}

fn units_of(action: &Action) -> Result<Vec<Unit>, Refusal> {
    let parse = |name: &String| {
        let why = || {
            format!(
                "there is no unit {name}: a unit joins two neighbouring points, as `Ed-Fd` does"
            )
        };
        Unit::parse(name).ok_or_else(|| Refusal::illegal(rule::NO_SUCH_CELL, why()))
    };
    action.edges.iter().flatten().map(parse).collect()
}

impl Fences {
    pub(super) fn stated_move(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        match (action.kind, &units_of(action).map_err(Illegal::worded)?[..]) {
            (ActionKind::Move, _) => self.step_of(state, action),
            (ActionKind::Wall, &[a, b]) => Wall::joining(a, b).map(Move::Wall).ok_or_else(|| {
                let why = format!("{a} and {b} are no wall: its two units meet at a point");
                Illegal::worded(Refusal::illegal(rule::WALL_SHAPE, why))
            }),
            (ActionKind::Wall, units) => Err(Violation::WallLength(units.len()).into()),
            (ActionKind::Blast, units) => {
                let named = Power::BOTH
                    .into_iter()
                    .find(|power| action.weapon.as_deref() == Some(power.name()));
                let stands = |unit: &Unit| is_inner(&self.board, *unit) && state.walls.has(*unit);
                let is_archway = self.supply(Power::Archway) > 0 && !units.iter().any(stands);
                match (named.unwrap_or(Power::BOTH[usize::from(is_archway)]), units) {
                    (power, &[unit]) => Ok(Move::Power(power, unit)),
                    (power, _) => Err(Violation::HoleLength(power, units.len()).into()),
                }
            }
            _ => Err(Illegal::WrongAction(action.kind)),
        }
    }

    fn step_of(&self, state: &State, action: &Action) -> Checked<Move, Violation> {
        let [own, enemy] = state.racers()?;
        let (from, to) =
            (action.from.clone().unwrap_or_default(), action.to.clone().unwrap_or_default());
        let mover = state.mover();
        if from != own.to_string() {
            let rule = if from == enemy.to_string() { rule::ENEMY_PIECE } else { rule::EMPTY_CELL };
            let why = format!("the {} pawn is not on {from}: it stands on {own}", mover.name());
            return Err(Illegal::worded(Refusal::illegal(rule, why).marking([own.to_string()])));
        }
        let found = self.steps(state).into_iter().find(|(_, landing)| landing_name(*landing) == to);
        if let Some((_, landing)) = found {
            return Ok(Move::Step(landing));
        }
        if to != OFF_THE_BOARD && self.board.parse(&to).is_none() {
            return Err(Illegal::NoCell(to.into()));
        }
        let towards =
            super::Direction::ALL.into_iter().find(|way| way.beyond(own).to_string() == to);
        Err(match towards.map(|way| self.landings(state, Stride { way, bend: None })) {
            Some(Err(illegal)) => illegal,
            _ => {
                let why =
                    format!("no step or jump takes the {} pawn from {own} to {to}", mover.name());
                Illegal::worded(
                    Refusal::illegal(rule::UNREACHABLE, why).marking([own.to_string(), to]),
                )
            }
        })
    }
}
