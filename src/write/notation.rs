//! A record's turns spelled anew: in its game's standard notation, or in another of the game's.

use crate::games::core::{SearchBudget, State};
use crate::record::{Action, Record, Turn};
use crate::referee::Replay;

/// The steps that replaying one turn of a variation may take.
const STEPS_PER_TURN: u64 = 10_000;

/// The `!` and `?` at the end of a turn's text.
pub(super) fn attached_marks(turn: &Turn) -> &str {
    let text = turn.written();
    &text[text.trim_end_matches(['!', '?']).len()..]
}

/// Replaces a turn's text, and keeps its attached marks among its notes.
fn respell(turn: &mut Turn, text: Option<String>) {
    let marks = attached_marks(turn).to_owned();
    turn.notes.marks.extend((!marks.is_empty()).then_some(marks));
    turn.text = text;
}

/// The record with each legal turn of its main line in the standard notation.
pub(crate) fn respelled(record: &Record, replay: &Replay) -> Record {
    let mut tidy = record.clone();
    for (index, (turn, step)) in tidy.turns.iter_mut().zip(replay.steps()).enumerate() {
        respell(turn, replay.before(index).map(|before| before.write(&step.actions)));
    }
    for turn in tidy.turns.iter_mut().filter(|turn| turn.text.is_none()) {
        // An illegal turn that has only actions cannot be spelled. `?0` is a fault in every game.
        turn.text = Some("?0".to_owned());
        let actions = serde_json::to_string(&turn.actions).unwrap_or_default();
        turn.notes.comments.push(actions.replace(['{', '}', '"'], ""));
    }
    tidy
}

/// The record with its variations in the notation of this name. None unless the game has such a
/// notation, and all the turns are legal.
pub(crate) fn respelled_in(name: &str, record: &Record, replay: &Replay) -> Option<Record> {
    (replay.legal_turns() == record.turns.len()).then_some(())?;
    let actions: Vec<&[Action]> = replay.steps().iter().map(|step| &step.actions[..]).collect();
    let texts = replay.before(0)?.write_in(name, &actions)?;
    let mut record = record.clone();
    // A stack, not recursion: variations nest as deep as the input likes.
    let mut waiting = Vec::new();
    for (index, (turn, text)) in record.turns.iter_mut().zip(texts).enumerate() {
        respell(turn, Some(text));
        waiting.push((replay.before(index)?.clone(), &mut turn.notes.variations));
    }
    while let Some((fork, variations)) = waiting.pop() {
        for line in variations {
            let played = replay_variation(&line.turns, &fork);
            for (turn, (before, actions)) in line.turns.iter_mut().zip(played) {
                if let Some(text) = before.write_in(name, &[&actions]).and_then(|mut it| it.pop()) {
                    respell(turn, Some(text));
                }
                waiting.push((before, &mut turn.notes.variations));
            }
        }
    }
    Some(record)
}

/// For each legal turn of a variation, the state before it and its actions.
pub(super) fn replay_variation(turns: &[Turn], start: &State) -> Vec<(State, Vec<Action>)> {
    let mut state = start.clone();
    let play = |turn: &Turn| {
        let mut budget = SearchBudget::explaining(STEPS_PER_TURN);
        budget.in_variation = true;
        let reading = state.play_turn(turn, &mut budget).ok()?.into_iter().next()?;
        Some((std::mem::replace(&mut state, reading.state), reading.actions))
    };
    turns.iter().map_while(play).collect()
}
