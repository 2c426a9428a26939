//! Plays any game at random.

use fastrand::Rng;
use scoresheet::{Action, ActionKind, Catalogue, Diagram, Game, Play, Position, Record, Turn};

use super::about;

/// A record of actions alone, with a diagram of its last position.
pub(super) struct RandomGame {
    pub record: Record,
    pub position: Position,
}

fn random_turn(before: &Play, rng: &mut Rng) -> Option<(Play, Vec<Action>)> {
    let (mut state, mut played) = (before.clone(), Vec::new());
    while played.len() < 40 {
        let actions = state.actions();
        if let Some(end) = state
            .finish()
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
        state = state.apply(action).unwrap_or_else(|| panic!("{action:?} is offered, but refused"));
        played.push(action.clone());
    }
    None
}

/// The set-up of the game's example, if it needs one.
fn set_up(game: &Game, catalogue: &Catalogue) -> Record {
    let mut record = Record::new(game.id());
    if catalogue.play_on(&record).is_err() || game.id() == "chess960" {
        let example = catalogue.read("example", about(game.id(), "example")).remove(0).unwrap();
        record.setup = example.setup;
        example.tags.get("FEN").into_iter().for_each(|fen| record.tags.insert("FEN", fen));
    }
    record
}

pub(super) fn play(game: &Game, catalogue: &Catalogue, seed: u64, most_turns: usize) -> RandomGame {
    let (mut rng, mut record) = (Rng::with_seed(seed), set_up(game, catalogue));
    let mut state = catalogue.play_on(&record).unwrap();
    while record.turns.len() < most_turns && !state.is_over() {
        let Some((next, actions)) = (0..20).find_map(|_| random_turn(&state, &mut rng)) else {
            break;
        };
        // A growing series would soon take all the time.
        if actions.len() > 9 && record.turns.len() >= 9 {
            break;
        }
        let mut turn = Turn::default();
        turn.actions = Some(actions);
        record.turns.push(turn);
        state = next;
    }
    let (position, mut diagram) = (state.position(), Diagram::default());
    let drawn = &mut diagram.position;
    (drawn.cells, drawn.walls, drawn.holes) =
        (position.cells.clone(), position.walls.clone(), position.holes.clone());
    record.diagrams.push(diagram);
    RandomGame { record, position }
}
