//! Chance events or set-up after a line's last turn. They take effect, but are no turn.

use super::Step;
use crate::games::core::{Refusal, SearchBudget, State, words_of};
use crate::record::{Action, ActionKind, Turn};

pub(super) fn play_epilogue(
    state: &State,
    turn: &Turn,
    budget: &SearchBudget,
) -> Result<Step, Refusal> {
    if let Some(setup) = closing_setup(turn) {
        let mut step = Step { state: state.clone(), actions: Vec::new() };
        for action in setup {
            let why = || Refusal::bad_setup("this game has no such set-up");
            let (state, action) = step.state.apply(&action).ok_or_else(why)?;
            step.state = state;
            step.actions.push(action);
        }
        return Ok(step);
    }
    if state.outcome().is_some_and(|outcome| outcome.binding) {
        return Err(state.game_over());
    }
    if let Some(action) =
        turn.actions.iter().flatten().find(|action| action.kind != ActionKind::Chance)
    {
        return Err(Refusal::wrong_action(action.kind));
    }
    let mut budget = SearchBudget::explaining(budget.steps_left());
    budget.in_epilogue = true;
    let reading = state.play_turn(turn, &mut budget)?.swap_remove(0);
    Ok(Step { state: reading.state, actions: reading.actions })
}

/// The actions of an epilogue that has nothing but set-up, which may follow even a game's end.
fn closing_setup(turn: &Turn) -> Option<Vec<Action>> {
    let of_text = || words_of(turn.written()).map(|(_, word)| Action::setting_up(word)).collect();
    let actions: Vec<Action> = turn.actions.clone().or_else(of_text)?;
    let is_setup = actions.iter().all(|action| action.kind == ActionKind::Setup);
    (is_setup && (turn.has_no_move() || !actions.is_empty())).then_some(actions)
}
