//! The same game in several places of an archive, and copies that differ.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use super::{Replay, fault_in};
use crate::games::core::Diagnostic;
use crate::record::rule;
use crate::record::{Record, Source, Turn};

/// Shorter games are too often the same by chance.
const MIN_TURNS: usize = 4;
/// Copies that differ share at least this many turns in a row at their start, middle or end.
const ANCHOR: usize = 3;
/// How many other games that share an anchor are compared with a record.
const MAX_RIVALS: usize = 24;
/// The first copy lists all the others; they list no more than this many, so output stays linear.
const MAX_LISTED: usize = 20;

/// Hashes of what a turn did and of what it says; either stands in where the other is unknown.
/// So neither spelling nor an earlier fault separates two copies.
type Key = [u64; 2];

fn keys(record: &Record, replay: &Replay) -> Vec<Key> {
    let played = replay.hashes();
    let hash = |text: &str| {
        let mut hasher = DefaultHasher::new();
        text.bytes().filter(|byte| !b" !?+#".contains(byte)).for_each(|byte| hasher.write_u8(byte));
        hasher.finish()
    };
    let key = |(index, turn): (usize, &Turn)| {
        let stated = || Some(hash(&serde_json::to_string(turn.actions.as_ref()?).ok()?));
        let (done, said) =
            (played.get(index).copied().or_else(stated), turn.text.as_deref().map(hash));
        [done.or(said).unwrap_or(0), said.or(done).unwrap_or(0)]
    };
    record.turns.iter().enumerate().map(key).collect()
}

fn is_same_turn(a: &Key, b: &Key) -> bool {
    a[0] == b[0] || a[1] == b[1]
}

/// Two games between other players are two games, however alike.
fn has_other_players(a: &Record, b: &Record) -> bool {
    ["White", "Black", "Date", "Round"]
        .iter()
        .any(|tag| a.tags.get(tag).zip(b.tags.get(tag)).is_some_and(|(a, b)| a != b))
}

/// Whether two lists of turns are one game: the same but for a few turns, and not just alike in
/// their opening.
fn is_same_game(a: &[Key], b: &[Key]) -> bool {
    let (short, long) = (a.len().min(b.len()), a.len().max(b.len()));
    let in_place = a.iter().zip(b).filter(|(a, b)| is_same_turn(a, b)).count();
    let head = a.iter().zip(b).take_while(|(a, b)| is_same_turn(a, b)).count();
    let tail = a
        .iter()
        .rev()
        .zip(b.iter().rev())
        .take(short - head)
        .take_while(|(a, b)| is_same_turn(a, b))
        .count();
    let differing = long - in_place.max(head + tail);
    differing == 0 || short >= 2 * ANCHOR && differing <= 1.max(long / 8).min(6)
}

/// Lists in each verdict the other places of its record, and warns where a copy differs.
pub(crate) fn mark_copies(judged: &mut [(&Record, &mut Replay)]) {
    let keys: Vec<_> = judged.iter().map(|(record, replay)| keys(record, replay)).collect();
    let mut anchors: HashMap<_, Vec<usize>> = HashMap::new();
    let mut groups: Vec<Vec<usize>> = vec![Vec::new(); judged.len()];
    for (index, turns) in keys.iter().enumerate().filter(|(_, turns)| turns.len() >= MIN_TURNS) {
        let record = judged[index].0;
        let starts = [
            0,
            (turns.len() / 2 / ANCHOR * ANCHOR).min(turns.len() - ANCHOR),
            turns.len() - ANCHOR,
        ];
        let anchor = |start: usize, kind: usize| {
            (
                &record.game,
                record.tags.get("FEN"),
                turns[start..start + ANCHOR].iter().map(|key| key[kind]).collect::<Vec<_>>(),
            )
        };
        let own: Vec<_> =
            starts.iter().rev().flat_map(|start| [anchor(*start, 0), anchor(*start, 1)]).collect();
        let rivals = own
            .iter()
            .filter_map(|anchor| anchors.get(anchor))
            .flat_map(|firsts| firsts.iter().rev().take(MAX_RIVALS));
        let is_copy_of = |first: &usize| {
            !has_other_players(record, judged[*first].0) && is_same_game(turns, &keys[*first])
        };
        let first = rivals.copied().find(is_copy_of).unwrap_or(index);
        groups[first].push(index);
        if first == index {
            own.into_iter().for_each(|anchor| anchors.entry(anchor).or_default().push(index));
        }
    }
    for group in groups.iter().filter(|group| group.len() > 1) {
        let sources: Vec<Source> =
            group.iter().map(|index| judged[*index].1.verdict.source.clone()).collect();
        for (at, index) in group.iter().enumerate() {
            let others = sources
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != at)
                .map(|(_, source)| source.clone());
            judged[*index].1.verdict.copies =
                others.take(if at == 0 { usize::MAX } else { MAX_LISTED }).collect();
            let (record, original) = (judged[*index].0, judged[group[0]].0);
            if let Some((turn, how)) =
                difference((record, &keys[*index]), (original, &keys[group[0]]))
            {
                let message = format!(
                    "this copy differs from the one at {}:{}: {how}",
                    sources[0].path, sources[0].lines[0]
                );
                let warning = fault_in(
                    &record.turns[turn],
                    turn + 1,
                    Diagnostic::new(rule::COPIES_DIFFER, message),
                );
                judged[*index].1.verdict.warnings.push(warning);
            }
        }
    }
}

/// The index of the turn at which a copy first differs from the original, and how.
fn difference(
    (copy, ours): (&Record, &[Key]),
    (original, theirs): (&Record, &[Key]),
) -> Option<(usize, String)> {
    let (last, same) =
        (ours.len() - 1, ours.iter().zip(theirs).take_while(|(a, b)| is_same_turn(a, b)).count());
    let drawn = |record: &Record| {
        record
            .diagrams
            .iter()
            .rfind(|diagram| !diagram.unread)
            .map(|diagram| (diagram.after_turn, diagram.position.clone()))
    };
    match original.turns.get(same) {
        Some(turn) if same <= last => Some((same, format!("that has `{}` here", turn.written()))),
        Some(_) => Some((last, "that goes on".to_owned())),
        None if same <= last => Some((same, "that stops before this turn".to_owned())),
        None => drawn(copy)
            .zip(drawn(original))
            .filter(|(a, b)| a.0 == b.0 && a.1 != b.1)
            .map(|_| (last, "that has another diagram".to_owned())),
    }
}
