//! Compares what was drawn with what was reached.

use std::collections::{BTreeMap, BTreeSet};

use super::Replay;
use crate::games::core::State;
use crate::record::{
    Diagram, DiagramStatus, DiagramVerdict, Difference, DifferenceKind, Position, Record, Status,
};

/// How far from its own turn a diagram's position is looked for.
const NEARBY_TURNS: usize = 300;
/// Only so many of a record's diagrams are looked for at other turns if they do not match.
const DIAGRAMS_SOUGHT: usize = 200;

/// Where two positions differ: cells, then units of wall, each in the order of their names.
pub(crate) fn differences(reached: &Position, published: &Position) -> Vec<Difference> {
    fn compare<K: Ord + AsRef<str>, V: AsRef<str>>(
        kind: DifferenceKind,
        [reached, published]: [&BTreeMap<K, V>; 2],
    ) -> impl Iterator<Item = Difference> {
        let differs = |at: &&K| reached.get(at).map(V::as_ref) != published.get(at).map(V::as_ref);
        let places: BTreeSet<&K> = reached.keys().chain(published.keys()).filter(differs).collect();
        places.into_iter().map(move |at| Difference {
            kind,
            at: at.as_ref().to_owned(),
            reached: reached.get(at).map(|what| what.as_ref().to_owned()),
            published: published.get(at).map(|what| what.as_ref().to_owned()),
        })
    }
    fn units(position: &Position) -> BTreeMap<&str, &str> {
        let walls = position.walls.iter().flatten().map(|unit| (&**unit, "wall"));
        walls.chain(position.holes.iter().flatten().map(|unit| (&**unit, "hole"))).collect()
    }
    let mut found: Vec<_> =
        compare(DifferenceKind::Cell, [&reached.cells, &published.cells]).collect();
    if let Some(window) = &published.window {
        found.retain(|difference| window.contains(&difference.at));
    }
    if published.walls.is_some() || published.holes.is_some() {
        found.extend(compare(DifferenceKind::Wall, [&units(reached), &units(published)]));
    }
    found
}

/// In how many places a state differs from a drawing.
pub(crate) fn distance(state: &State, drawn: &Position) -> usize {
    differences(&state.position(), drawn).len()
}

pub(crate) fn compare_diagrams(record: &Record, replay: &Replay) -> Vec<DiagramVerdict> {
    record
        .diagrams
        .iter()
        .filter(|diagram| !diagram.unread)
        .zip(0..)
        .map(|(diagram, index)| judge_one(diagram, index < DIAGRAMS_SOUGHT, record, replay))
        .collect()
}

fn judge_one(
    diagram: &Diagram,
    is_sought: bool,
    record: &Record,
    replay: &Replay,
) -> DiagramVerdict {
    let after_turn = diagram.after_turn.unwrap_or(record.turns.len());
    let is_cut_off = after_turn >= record.turns.len() && replay.verdict.status != Status::Legal;
    let against = |turn| Some(differences(&replay.after(turn)?.position(), &diagram.position));
    let found = against(after_turn).filter(|_| !is_cut_off);
    let status = match &found {
        None => DiagramStatus::Unreached,
        Some(found) if found.is_empty() => DiagramStatus::Match,
        Some(_) => DiagramStatus::Mismatch,
    };
    let matches_turn = (1..=NEARBY_TURNS)
        .take_while(|_| is_sought && status == DiagramStatus::Mismatch)
        .flat_map(|distance| [after_turn.checked_sub(distance), after_turn.checked_add(distance)])
        .flatten()
        .find(|turn| against(*turn).is_some_and(|found| found.is_empty()));
    DiagramVerdict {
        status,
        after_turn,
        matches_turn,
        lines: diagram.lines,
        published: diagram.position.clone(),
        differences: found.unwrap_or_default(),
    }
}
