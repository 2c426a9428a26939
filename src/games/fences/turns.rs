//! Whole turns, from text and from actions, over the one set of rules.

use super::Fences;
use super::maze::{inner_units, is_inner};
use super::notation::{self, Part};
use super::rule_ids as rule;
use super::rules::{Landing, Power, State, Stride, Wall};
use super::violation::Violation;
use crate::board::walls::Unit;
use crate::games::core::{Reading, Refusal, STONES, SearchBudget};
use crate::record::{Action, ActionKind};

/// What a move's `to` says of the step over the goal edge.
const OFF_THE_BOARD: &str = "off";

fn landing_name(landing: Landing) -> String {
    landing.map_or_else(|| OFF_THE_BOARD.to_owned(), |cell| cell.to_string())
}

fn step_action(state: &State, landing: Landing) -> Action {
    let from = landing_name(state.pawns[state.mover() as usize]);
    let piece = Some(STONES[state.colour].to_string());
    Action { piece, ..Action::moving(from, landing_name(landing)) }
}

fn wall_action(wall: Wall) -> Action {
    let edges = Action::list(wall.units().map(|unit| unit.to_string()));
    Action { edges, ..Action::of(ActionKind::Wall) }
}

fn power_action(power: Power, unit: Unit) -> Action {
    let (edges, weapon) = (Some(vec![unit.to_string()]), Some(power.name().to_owned()));
    Action { edges, weapon, ..Action::of(ActionKind::Blast) }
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

/// An action in the terms of the rules.
enum Deed {
    Step(Stride, Landing),
    Wall(Wall),
    Power(Power, Unit),
}

impl Fences {
    pub(super) fn explain(&self, state: &State, violation: Violation) -> Refusal {
        violation.explain(&self.board, state.mover())
    }

    pub(super) fn legal_actions(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::from_iter(self.declaration(state));
        for (_, landing) in self.steps(state) {
            let action = step_action(state, landing);
            if !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions.extend(self.legal_walls(state).map(wall_action));
        for power in Power::BOTH.into_iter().filter(|power| self.supply(*power) > 0) {
            // A power that opens the turn must leave a step to take.
            let usable = |unit: &Unit| {
                let mut after = state.clone();
                self.use_power(&mut after, power, *unit).is_ok()
                    && (after.counter.moves() > 0 || !self.steps(&after).is_empty())
            };
            actions.extend(
                inner_units(&self.board).filter(usable).map(|unit| power_action(power, unit)),
            );
        }
        actions
    }

    fn deed_of(&self, state: &State, action: &Action) -> Result<Deed, Refusal> {
        match (action.kind, &units_of(action)?[..]) {
            (ActionKind::Move, _) => self.step_of(state, action),
            (ActionKind::Wall, &[a, b]) => Wall::joining(a, b).map(Deed::Wall).ok_or_else(|| {
                Refusal::illegal(
                    rule::WALL_SHAPE,
                    format!("{a} and {b} are no wall: its two units meet at a point"),
                )
            }),
            (ActionKind::Wall, units) => {
                Err(self.explain(state, Violation::WallLength(units.len())))
            }
            (ActionKind::Blast, units) => {
                let named = Power::BOTH
                    .into_iter()
                    .find(|power| action.weapon.as_deref() == Some(power.name()));
                let stands = |unit: &Unit| is_inner(&self.board, *unit) && state.walls.has(*unit);
                let is_archway = self.supply(Power::Archway) > 0 && !units.iter().any(stands);
                match (named.unwrap_or(Power::BOTH[usize::from(is_archway)]), units) {
                    (power, &[unit]) => Ok(Deed::Power(power, unit)),
                    (power, _) => {
                        Err(self.explain(state, Violation::HoleLength(power, units.len())))
                    }
                }
            }
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    fn step_of(&self, state: &State, action: &Action) -> Result<Deed, Refusal> {
        let [own, enemy] = state.racers().map_err(|violation| self.explain(state, violation))?;
        let (from, to) =
            (action.from.clone().unwrap_or_default(), action.to.clone().unwrap_or_default());
        let mover = state.mover();
        if from != own.to_string() {
            let rule = if from == enemy.to_string() { rule::ENEMY_PIECE } else { rule::EMPTY_CELL };
            let why = format!("the {} pawn is not on {from}: it stands on {own}", mover.name());
            return Err(Refusal::illegal(rule, why).marking([own.to_string()]));
        }
        let found = self.steps(state).into_iter().find(|(_, landing)| landing_name(*landing) == to);
        if let Some((stride, landing)) = found {
            return Ok(Deed::Step(stride, landing));
        }
        if to != OFF_THE_BOARD && self.board.parse(&to).is_none() {
            return Err(Refusal::no_cell(&self.board, &to));
        }
        let towards =
            super::Direction::ALL.into_iter().find(|way| way.beyond(own).to_string() == to);
        Err(match towards.map(|way| self.landings(state, Stride { way, bend: None })) {
            Some(Err(violation)) => self.explain(state, violation),
            _ => {
                let why =
                    format!("no step or jump takes the {} pawn from {own} to {to}", mover.name());
                Refusal::illegal(rule::UNREACHABLE, why).marking([own.to_string(), to])
            }
        })
    }

    fn carry_out(&self, state: &mut State, deed: &Deed) -> Result<Action, Violation> {
        match *deed {
            Deed::Step(_, landing) => {
                let action = step_action(state, landing);
                state.land(landing);
                Ok(action)
            }
            Deed::Wall(wall) => self.build_wall(state, wall).map(|()| wall_action(wall)),
            Deed::Power(power, unit) => {
                self.use_power(state, power, unit).map(|()| power_action(power, unit))
            }
        }
    }

    pub(super) fn apply_action(
        &self,
        state: &mut State,
        action: &Action,
    ) -> Result<Action, Refusal> {
        if action.kind == ActionKind::Declare {
            return self.declare(state, action);
        }
        let deed = self.deed_of(state, action)?;
        self.carry_out(state, &deed).map_err(|violation| self.explain(state, violation))
    }

    pub(super) fn write_turn(&self, state: &State, actions: &[Action]) -> String {
        let (mut state, mut steps) = (state.clone(), String::new());
        let (mut before, mut after) = (None, None);
        for action in actions {
            let Ok(deed) = self.deed_of(&state, action) else { break };
            let placement = if steps.is_empty() { &mut before } else { &mut after };
            match deed {
                Deed::Step(stride, _) => steps.push_str(&notation::write_stride(stride)),
                Deed::Wall(wall) => *placement = Some(notation::write_wall(wall)),
                Deed::Power(power, unit) => *placement = Some(notation::write_power(power, unit)),
            }
            if self.carry_out(&mut state, &deed).is_err() {
                break;
            }
        }
        if state.winner().is_none() && self.order.left(state.counter) > 0 {
            steps.insert(0, '-');
        }
        [before, Some(steps), after].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn play_text(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        let (parts, explain) = (notation::parse(text, budget.explain)?, budget.explain);
        let refuse = |violation| Refusal::worded(explain, || self.explain(state, violation));
        let mut readings = vec![Reading::new(state.clone(), Vec::new())];
        for (part, place) in parts {
            let refuse = |violation| refuse(violation).at(place.clone());
            budget.spend(1)?;
            match part {
                Part::Steps(strides) => {
                    for stride in strides {
                        budget.spend(readings.len() as u64)?;
                        self.take_step(&mut readings, stride, explain).map_err(refuse)?;
                    }
                }
                Part::Wall(wall) => keep_legal(&mut readings, |reading| {
                    self.build_wall(&mut reading.state, wall?)?;
                    reading.actions.extend(wall.ok().filter(|_| explain).map(wall_action));
                    Ok(())
                })
                .map_err(refuse)?,
                Part::Power(power, unit) => keep_legal(&mut readings, |reading| {
                    let unit = unit?;
                    self.use_power(&mut reading.state, power, unit)?;
                    reading.actions.extend(explain.then(|| power_action(power, unit)));
                    Ok(())
                })
                .map_err(refuse)?,
            }
        }
        keep_legal(&mut readings, |reading| self.end_turn(&mut reading.state)).map_err(refuse)?;
        Ok(readings)
    }

    /// Takes a step in each reading. A jump that may bend either way makes two of one.
    fn take_step(
        &self,
        readings: &mut Vec<Reading<State>>,
        stride: Stride,
        explain: bool,
    ) -> Result<(), Violation> {
        let land = |reading: &mut Reading<State>, landing| {
            reading.actions.extend(explain.then(|| step_action(&reading.state, landing)));
            reading.state.land(landing);
        };
        let mut forks = Vec::new();
        keep_legal(readings, |reading| {
            let mut landings = self.landings(&reading.state, stride)?;
            let preferred = landings.next().flatten();
            if let Some(other) = landings.next() {
                let mut fork = reading.clone();
                land(&mut fork, other);
                forks.push(fork);
            }
            land(reading, preferred);
            Ok(())
        })?;
        for fork in forks {
            if readings.iter().all(|reading| reading.state != fork.state) {
                readings.push(fork);
            }
        }
        Ok(())
    }
}

/// Plays on in each reading and drops those that break a rule. If all do, the first says which.
fn keep_legal(
    readings: &mut Vec<Reading<State>>,
    mut play: impl FnMut(&mut Reading<State>) -> Result<(), Violation>,
) -> Result<(), Violation> {
    let mut first_breach = None;
    readings.retain_mut(|reading| {
        play(reading).map_err(|violation| *first_breach.get_or_insert(violation)).is_ok()
    });
    first_breach.filter(|_| readings.is_empty()).map_or(Ok(()), Err)
}
