//! Follows every reading of a record at once, and picks the line of play that survives.

use super::{differences, fault_in, play_turn};
use crate::games::Game;
use crate::games::core::{Diagnostic, Reading, Refusal, RefusalKind, SearchBudget, State};
use crate::record::rule;
use crate::record::{Action, Fault, Record, Turn};

/// The most positions that are kept alive at once.
const MAX_READINGS: usize = 1024;

/// A legal turn as it was played.
#[derive(Clone)]
pub(crate) struct Step {
    /// The state after it.
    pub state: State,
    pub actions: Vec<Action>,
}

pub(super) struct Played {
    pub steps: Vec<Step>,
    pub warnings: Vec<Fault>,
    /// Why the turn after the steps is not played, if there is one.
    pub refusal: Option<Refusal>,
}

/// One reading of one turn.
struct Node {
    /// Its index among the readings of the turn before.
    parent: usize,
    reading: Reading<State>,
}

/// The readings of one turn, the preferred one first.
struct Layer {
    nodes: Vec<Node>,
    /// The most readings that the turn had in any one position.
    widest: usize,
}

/// Adds a state unless an equal one is there, and says whether it did.
pub(crate) fn merge_state(
    states: &mut Vec<State>,
    state: &State,
    budget: &mut SearchBudget,
) -> Result<bool, Refusal> {
    if states.len() >= MAX_READINGS {
        return Err(Refusal::exhausted());
    }
    budget.spend(states.len() as u64 / 8)?;
    let is_new = !states.iter().any(|known| known.equals(&**state));
    if is_new {
        states.push(state.clone());
    }
    Ok(is_new)
}

/// Plays the first `count` turns.
pub(super) fn play(
    game: &Game,
    record: &Record,
    count: usize,
    start: &State,
    budget: &mut SearchBudget,
) -> Played {
    let (mut layers, mut refusal) = (Vec::new(), None);
    let mut states = vec![start.clone()];
    for (turn, number) in record.turns[..count].iter().zip(1..) {
        match advance(&states, turn, budget) {
            Ok(mut layer) => {
                prefer_diagrams(&mut layer, record, number);
                states = layer.nodes.iter().map(|node| node.reading.state.clone()).collect();
                layers.push(layer);
            }
            Err(refused) => {
                refusal = Some(refused);
                break;
            }
        }
    }
    let (steps, warnings) = trace(layers, record, game.engine().warns_of_settled_ambiguity());
    Played { steps, warnings, refusal }
}

fn advance(states: &[State], turn: &Turn, budget: &mut SearchBudget) -> Result<Layer, Refusal> {
    let (mut layer, mut reached) = (Layer { nodes: Vec::new(), widest: 1 }, Vec::new());
    let mut kindest: Option<Refusal> = None;
    for (parent, state) in states.iter().enumerate() {
        match play_turn(state, turn, budget) {
            Ok(readings) => {
                let mut distinct = Vec::new();
                for reading in readings {
                    merge_state(&mut distinct, &reading.state, budget)?;
                    if merge_state(&mut reached, &reading.state, budget)? {
                        layer.nodes.push(Node { parent, reading });
                    }
                }
                layer.widest = layer.widest.max(distinct.len());
            }
            Err(refusal) if refusal.kind == RefusalKind::Exhausted => return Err(refusal),
            Err(refusal) => {
                let is_short = |refusal: &Refusal| refusal.kind == RefusalKind::Short;
                if kindest.as_ref().is_none_or(|known| is_short(&refusal) && !is_short(known)) {
                    kindest = Some(refusal);
                }
            }
        }
    }
    match layer.nodes.is_empty() {
        true => Err(kindest.unwrap_or_else(Refusal::exhausted)),
        false => Ok(layer),
    }
}

/// Puts first the readings that lead to a diagram of this turn.
fn prefer_diagrams(layer: &mut Layer, record: &Record, number: usize) {
    if layer.nodes.len() < 2 {
        return;
    }
    let shown = record.diagrams.iter().filter(|diagram| !diagram.unread);
    for diagram in
        shown.filter(|diagram| diagram.after_turn.unwrap_or(record.turns.len()) == number)
    {
        layer.nodes.sort_by_cached_key(|node| {
            differences(&node.reading.state.position(), &diagram.position).len()
        });
    }
}

/// Walks back from the preferred last reading.
fn trace(layers: Vec<Layer>, record: &Record, warn_if_settled: bool) -> (Vec<Step>, Vec<Fault>) {
    let (mut steps, mut warnings) = (Vec::new(), Vec::new());
    // The ancestors of all readings that survive to the end; the first is the chosen one's.
    let mut alive: Vec<usize> = (0..layers.last().map_or(0, |layer| layer.nodes.len())).collect();
    for (index, mut layer) in layers.into_iter().enumerate().rev() {
        let mut parents: Vec<usize> = Vec::new();
        for parent in alive.iter().map(|node| layer.nodes[*node].parent) {
            if !parents.contains(&parent) {
                parents.push(parent);
            }
        }
        let is_open = parents.len() < alive.len();
        let Reading { state, actions, warnings: mut own } =
            layer.nodes.swap_remove(alive[0]).reading;
        if layer.widest > 1 && (is_open || warn_if_settled) {
            let fate =
                if is_open { "and no later turn tells which" } else { "but later turns settle it" };
            let message = format!("the turn can be read in {} ways, {fate}", layer.widest);
            own.push(Diagnostic::new(rule::AMBIGUOUS_TURN, message));
        }
        warnings.extend(
            own.into_iter()
                .rev()
                .map(|diagnostic| fault_in(&record.turns[index], index + 1, diagnostic)),
        );
        steps.push(Step { state, actions });
        alive = parents;
    }
    steps.reverse();
    warnings.reverse();
    (steps, warnings)
}
