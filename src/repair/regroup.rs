//! A move missing or doubled in a game whose turns are found by counting moves, so that every later
//! move falls into another turn.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::Slip;
use super::attempt::Change;
use super::rewrites::Alternative;
use super::slips::Sink;
use crate::games::core::Sequence;

/// The moves of a turn: its words, with a loose mark such as `+` kept on the word before.
fn moves_of(text: &str) -> Vec<&str> {
    let mut starts: Vec<usize> = text.match_indices(' ').map(|(at, _)| at + 1).collect();
    starts.retain(|start| !text[*start..].starts_with(['+', '#', '!', '?']));
    let ends = starts.iter().map(|start| start - 1).chain([text.len()]);
    let starts = [0].into_iter().chain(starts.iter().copied());
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}

/// Whether each turn but the last has as many words as the sequence gives it moves.
pub(super) fn is_counted(texts: &[String], sequence: &Sequence) -> bool {
    let mut full = texts.iter().enumerate().rev().skip(1);
    !sequence.is_single() && full.all(|(turn, text)| moves_of(text).len() == sequence.length(turn))
}

/// Offers the record with `moves` in place of one turn's, and all later moves counted anew.
fn offer(
    sink: Sink,
    at: usize,
    moves: &[&str],
    texts: &[String],
    sequence: &Sequence,
    slip: Slip,
) -> bool {
    let mut all =
        moves.iter().copied().chain(texts[at + 1..].iter().flat_map(|text| moves_of(text)));
    let turn =
        |turn: usize| Some(all.by_ref().take(sequence.length(turn)).collect::<Vec<_>>().join(" "));
    let regrouped: Vec<Cow<str>> =
        (at..).map_while(turn).take_while(|text| !text.is_empty()).map(Cow::Owned).collect();
    let written = moves.join(" ");
    let characters = written.chars().count().abs_diff(texts[at].chars().count());
    let change = Change::new(at..texts.len(), &regrouped, slip, characters);
    sink(Change { as_written: Some(&written), ..change })
}

pub(super) fn doubled_move(sink: Sink, at: usize, texts: &[String], sequence: &Sequence) -> bool {
    let moves = moves_of(&texts[at]);
    let earlier = at.checked_sub(1).and_then(|before| moves_of(&texts[before]).pop());
    // A mark may stand on only one of the two.
    let bare = |word: &'_ str| word.replace(['+', '#', '!', '?', ' '], "");
    let before = |index: usize| index.checked_sub(1).map(|index| moves[index]).or(earlier);
    (0..moves.len())
        .filter(|index| before(*index).is_some_and(|word| bare(word) == bare(moves[*index])))
        .all(|index| {
            let fewer = [&moves[..index], &moves[index + 1..]].concat();
            offer(sink, at, &fewer, texts, sequence, Slip::DoubledMove)
        })
}

/// `others` are legal turns, whose words say what could stand at each place of this one.
pub(super) fn missing_move(
    sink: Sink,
    at: usize,
    texts: &[String],
    sequence: &Sequence,
    others: &[Alternative],
) -> bool {
    let moves = moves_of(&texts[at]);
    let places = others.iter().flat_map(|other| other.text.split(' ').enumerate());
    let places: BTreeSet<(usize, &str)> =
        places.filter(|(index, _)| *index <= moves.len()).collect();
    places.into_iter().all(|(index, word)| {
        let more = [&moves[..index], &[word], &moves[index..]].concat();
        offer(sink, at, &more, texts, sequence, Slip::MissingMove)
    })
}
