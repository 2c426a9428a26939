//! Plays one turn, from its actions or its text.

use super::Step;
use crate::games::core::{Diagnostic, Reading, Refusal, RefusalKind, SearchBudget, State};
use crate::record::rule;
use crate::record::{Action, Fault, Turn};

/// The longest text that a fault quotes, in characters.
const MAX_QUOTED: usize = 200;

/// Each way to read a turn in a state.
pub(crate) fn play_turn(
    state: &State,
    turn: &Turn,
    budget: &mut SearchBudget,
) -> Result<Vec<Reading<State>>, Refusal> {
    if state.is_over() {
        return Err(Refusal::game_over());
    }
    budget.spend(1)?;
    if turn.seat.is_some_and(|seat| seat != state.seat()) {
        let message =
            format!("this is the {} player's turn, but `seat` says otherwise", state.seat().name());
        return Err(Refusal::illegal(rule::WRONG_SEAT, message));
    }
    let readings = match (&turn.actions, &turn.text) {
        (Some(actions), _) => apply_all(state, actions)
            .and_then(|(state, actions)| Ok(vec![Reading::new(state.finish()?, actions)])),
        (None, Some(text)) => state.play(text, budget),
        (None, None) => Err(Refusal::unreadable("the turn has neither `text` nor `actions`")),
    };
    readings.map_err(|mut refusal| {
        if refusal.kind == RefusalKind::Unreadable && turn.written() == "pass" {
            refusal = Refusal::illegal(rule::PASS, "the player must move: this game has no pass");
        }
        let is_late = budget.explain
            && refusal.diagnostic.rule != rule::GAME_OVER
            && matches!(refusal.kind, RefusalKind::Illegal | RefusalKind::Short)
            && state.outcome().is_some_and(|outcome| outcome.binding);
        if is_late { Refusal::game_over() } else { refusal }
    })
}

/// Plays the chance events after the last turn, which end no turn.
pub(super) fn play_epilogue(
    state: &State,
    turn: &Turn,
    budget: &mut SearchBudget,
) -> Result<Step, Refusal> {
    if state.outcome().is_some_and(|outcome| outcome.binding) {
        return Err(Refusal::game_over());
    }
    if let Some(actions) = &turn.actions {
        if let Some(action) =
            actions.iter().find(|action| action.kind != crate::record::ActionKind::Chance)
        {
            return Err(Refusal::wrong_action(action));
        }
        return apply_all(state, actions).map(|(state, actions)| Step { state, actions });
    }
    let reading = state.play(turn.written(), budget)?.into_iter().next();
    reading
        .map(|Reading { state, actions, .. }| Step { state, actions })
        .ok_or_else(Refusal::exhausted)
}

fn apply_all(state: &State, actions: &[Action]) -> Result<(State, Vec<Action>), Refusal> {
    let (mut state, mut resolved) = (state.clone(), Vec::new());
    for action in actions {
        if let Some(field) = action.missing_field() {
            return Err(Refusal::unreadable(format!(
                "a `{}` action needs `{field}`",
                action.kind.name()
            )));
        }
        let (next, played) = state.apply(action)?;
        if let Some(untruth) = action.untrue_of(&played) {
            return Err(Refusal::illegal(rule::FALSE_DETAIL, untruth));
        }
        state = next;
        resolved.push(played);
    }
    Ok((state, resolved))
}

/// A remark on a turn, at its place in the source.
pub(crate) fn fault_in(turn: &Turn, number: usize, diagnostic: Diagnostic) -> Fault {
    let text = turn.written();
    let part = diagnostic.part.filter(|part| !part.is_empty() && text.get(part.clone()).is_some());
    let part = part.unwrap_or(0..text.len());
    let (place, span) = turn.locate(&part);
    Fault {
        turn: number,
        number: turn.number(),
        line: place.line,
        column: place.column,
        text: text[part].chars().take(MAX_QUOTED).collect(),
        rule: diagnostic.rule.id().to_owned(),
        message: diagnostic.message,
        cells: diagnostic.cells,
        span,
    }
}
