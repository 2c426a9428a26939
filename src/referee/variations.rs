//! Side lines. An illegal move in one is a warning, and ends only that line.

use super::{Replay, fault_in, play_turn};
use crate::games::core::{Effort, RefusalKind};
use crate::record::{Fault, Record};

pub(super) fn warnings(record: &Record, replay: &Replay, effort: &mut Effort) -> Vec<Fault> {
    effort.in_variation = true;
    let mut warnings = Vec::new();
    for (index, main) in
        record.turns.iter().enumerate().filter(|(_, turn)| !turn.notes.variations.is_empty())
    {
        let Some(before) = replay.before(index) else { break };
        // A stack, not recursion: variations nest as deep as the input likes.
        let mut waiting: Vec<_> =
            main.notes.variations.iter().map(|line| (before.clone(), line)).collect();
        while let Some((mut state, line)) = waiting.pop() {
            for turn in &line.turns {
                waiting.extend(turn.notes.variations.iter().map(|inner| (state.clone(), inner)));
                match play_turn(&state, turn, effort).map(|readings| readings.into_iter().next()) {
                    Ok(Some(reading)) => {
                        warnings.extend(
                            reading
                                .remarks
                                .into_iter()
                                .map(|remark| fault_in(turn, index + 1, remark)),
                        );
                        state = reading.state;
                    }
                    Ok(None) => break,
                    Err(mut refusal) => {
                        if refusal.kind != RefusalKind::Exhausted {
                            refusal.remark.rule = "illegal-variation";
                        }
                        refusal.remark.message.insert_str(0, "in a variation, ");
                        refusal.remark.cells.clear();
                        warnings.push(fault_in(turn, index + 1, refusal.remark));
                        break;
                    }
                }
            }
        }
    }
    warnings
}
