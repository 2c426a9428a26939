//! A record's positions beside its diagrams, beside another diagram, or beside another transcript.

use serde::Serialize;

use super::{Replay, differences};
use crate::record::{DiagramStatus, Difference, Position, Record, Status};

/// One position of a record, and what it is held against.
#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    pub status: DiagramStatus,
    pub after_turn: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches_turn: Option<usize>,
    /// The first turn at which two transcripts differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts_at_turn: Option<usize>,
    /// What each transcript has at that turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parting: Option<[Option<String>; 2]>,
    /// If that turn is not reached, the last position that is.
    pub reached: Position,
    pub published: Position,
    pub differences: Vec<Difference>,
}

/// Each diagram of the verdict.
pub(crate) fn with_diagrams(replay: &Replay) -> Vec<Comparison> {
    let compare = |diagram: &crate::record::DiagramVerdict| Comparison {
        status: diagram.status,
        after_turn: diagram.after_turn,
        matches_turn: diagram.matches_turn,
        parts_at_turn: None,
        parting: None,
        reached: replay
            .after(diagram.after_turn)
            .or(replay.last())
            .map(|state| state.position())
            .unwrap_or_default(),
        published: diagram.published.clone(),
        differences: diagram.differences.clone(),
    };
    replay.verdict.diagrams.iter().map(compare).collect()
}

/// The last positions of two transcripts, and the first turn that differs. Spelling is no difference.
pub(crate) fn with_transcript(ours: (&Record, &Replay), theirs: (&Record, &Replay)) -> Comparison {
    let sides = [ours, theirs];
    let is_same = |index: usize| match sides.map(|(_, replay)| replay.steps().get(index)) {
        [Some(a), Some(b)] => a.actions == b.actions || a.state.equals(&*b.state),
        [None, None] => {
            let [a, b] = sides
                .map(|(record, _)| record.turns.get(index).map(|turn| (&turn.text, &turn.actions)));
            a == b
        }
        _ => false,
    };
    let parts_at = (0..ours.0.turns.len().max(theirs.0.turns.len())).find(|index| !is_same(*index));
    let text_at = |index: usize| {
        sides.map(|(record, replay)| {
            let written = || Some(replay.before(index)?.write(&replay.steps().get(index)?.actions));
            record.turns.get(index).map(|turn| {
                turn.text.clone().or_else(written).unwrap_or_else(|| "actions".to_owned())
            })
        })
    };
    let [reached, published] =
        sides.map(|(_, replay)| replay.verdict.position.clone().unwrap_or_default());
    let differences = differences(&reached, &published);
    let status = match parts_at.is_none() && differences.is_empty() {
        false => DiagramStatus::Mismatch,
        true if sides.iter().all(|(_, replay)| replay.verdict.status == Status::Legal) => {
            DiagramStatus::Match
        }
        true => DiagramStatus::Unreached,
    };
    let (after_turn, parts_at_turn) = (ours.1.legal_turns(), parts_at.map(|index| index + 1));
    Comparison {
        status,
        after_turn,
        matches_turn: None,
        parts_at_turn,
        parting: parts_at.map(text_at),
        reached,
        published,
        differences,
    }
}
