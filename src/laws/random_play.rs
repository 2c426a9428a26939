//! Plays any game at random.

use fastrand::Rng;

use crate::games::core::State;
use crate::games::{Catalogue, Game};
use crate::record::{Action, ActionKind, Diagram, Position, Record, Turn};

/// A record of actions alone, with a diagram of its last position.
pub(super) struct RandomGame {
    pub record: Record,
    pub position: Position,
}

fn random_turn(before: &State, rng: &mut Rng) -> Option<(State, Vec<Action>)> {
    let (mut state, mut played) = (before.clone(), Vec::new());
    while played.len() < 40 {
        let actions = state.actions();
        if let Some(end) = state
            .finish()
            .ok()
            .filter(|_| !played.is_empty() && (actions.is_empty() || rng.u8(..3) == 0))
        {
            return Some((end, played));
        }
        // These are drawn apart, or they would be lost among the moves, or swamp them.
        let is_rare = |action: &&Action| {
            matches!(action.kind, ActionKind::Declare | ActionKind::Chance | ActionKind::Blast)
        };
        let (rare, usual): (Vec<&Action>, Vec<&Action>) = actions.iter().partition(is_rare);
        let is_time = usual.is_empty() || !rare.is_empty() && rng.u8(..8) == 0;
        let action = rng.choice(if is_time { rare } else { usual })?;
        let (next, action) = state
            .apply(action)
            .unwrap_or_else(|refusal| panic!("{action:?} is offered, but {refusal:?}"));
        state = next;
        played.push(action);
    }
    None
}

/// The set-up of the game's example, or of the nearest game that it extends.
fn set_up(game: &Game, catalogue: &Catalogue) -> Record {
    let mut record = Record { rules: game.carried_rules(), ..Record::new(game.id()) };
    if game.start(&record).is_err() || game.id() == "chess960" {
        let example = catalogue.read("example", game.about().example.clone()).remove(0).unwrap();
        record.setup = example.setup;
        example.tags.get("FEN").into_iter().for_each(|fen| record.tags.insert("FEN", fen));
    }
    record
}

pub(super) fn play(game: &Game, catalogue: &Catalogue, seed: u64, most_turns: usize) -> RandomGame {
    let (mut rng, mut record) = (Rng::with_seed(seed), set_up(game, catalogue));
    let mut state = game.start(&record).unwrap();
    let most_turns = if game.sequence().is_some_and(|sequence| sequence.grows()) {
        most_turns.min(9)
    } else {
        most_turns
    };
    while record.turns.len() < most_turns && !state.outcome().is_some_and(|outcome| outcome.binding)
    {
        let Some((next, actions)) = (0..20).find_map(|_| random_turn(&state, &mut rng)) else {
            break;
        };
        record.turns.push(Turn { actions: Some(actions), ..Turn::default() });
        state = next;
    }
    let position = state.position();
    let drawn = Position {
        cells: position.cells.clone(),
        walls: position.walls.clone(),
        holes: position.holes.clone(),
        ..Position::default()
    };
    record.diagrams.push(Diagram { position: drawn, ..Diagram::default() });
    RandomGame { record, position }
}
