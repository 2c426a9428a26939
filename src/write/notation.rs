//! A record in another of its game's notations than the standard one.

use super::text::respelled;
use crate::games::core::{SearchBudget, State};
use crate::record::{Action, Record, Turn};
use crate::referee::Replay;

/// What reading one turn of a side line may take.
const STEPS_PER_TURN: u64 = 1_000;

/// None unless the game has a notation of this name, and all the turns are legal.
pub(crate) fn respelled_in(name: &str, record: &Record, replay: &Replay) -> Option<Record> {
    (replay.legal_turns() == record.turns.len()).then_some(())?;
    let actions: Vec<&[Action]> = replay.steps().iter().map(|step| &step.actions[..]).collect();
    let texts = replay.before(0)?.write_in(name, &actions)?;
    let mut record = respelled(record, replay);
    // A stack, not recursion: variations nest as deep as the input likes.
    let mut waiting: Vec<(State, &mut [Turn])> = Vec::new();
    for ((turn, text), index) in record.turns.iter_mut().zip(texts).zip(0..) {
        turn.text = Some(text);
        let before = replay.before(index)?;
        waiting
            .extend(turn.notes.variations.iter_mut().map(|it| (before.clone(), &mut it.turns[..])));
    }
    while let Some((mut state, line)) = waiting.pop() {
        for turn in line {
            let readings = state.play_turn(turn, &mut SearchBudget::explaining(STEPS_PER_TURN));
            let Some(reading) = readings.into_iter().flatten().next() else { break };
            turn.text = state
                .write_in(name, &[&reading.actions])
                .and_then(|mut it| it.pop())
                .or(turn.text.take());
            waiting.extend(
                turn.notes.variations.iter_mut().map(|it| (state.clone(), &mut it.turns[..])),
            );
            state = reading.state;
        }
    }
    Some(record)
}
