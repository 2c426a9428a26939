//! The slips that only the rules can undo: a wrong move, and moves left out.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::Slip;
use super::attempt::Change;
use super::slips::{Sink, rewrite};
use crate::games::core::{SearchBudget, State};
use crate::record::Action;

/// The most actions in a turn that is made up, and the most turns made up for one position.
const MAX_ACTIONS: usize = 24;
const MAX_TURNS: usize = 1_500;
/// About the length of one move of a series.
const MAX_MOVE_CHARACTERS: usize = 7;

/// A turn that could be played.
pub(super) struct Alternative {
    pub text: String,
    pub state: State,
}

/// Plays on with as many of the actions as are legal, and then with any, until the turn can end.
fn complete(
    mut state: State,
    mut played: Vec<Action>,
    wanted: &[Action],
) -> Option<(State, Vec<Action>)> {
    for action in wanted {
        if let Some((next, action)) = state.apply(action) {
            (state, played) = (next, [played, vec![action]].concat());
        }
    }
    while played.len() < MAX_ACTIONS {
        if let Some(end) = state.finish() {
            return Some((end, played));
        }
        let (next, action) = state.apply(state.actions(1).first()?)?;
        state = next;
        played.push(action);
    }
    None
}

/// A legal turn that begins with as many of the words of an illegal one as it can. To find a word's
/// action, each legal action is tried: the word must mean it when put in its place in a whole turn.
fn nearest_turn(before: &State, written: &str) -> Vec<Action> {
    let words: Vec<&str> = written.split(' ').collect();
    let (mut state, mut played) = (before.clone(), Vec::new());
    while played.len() + 1 < words.len().min(MAX_ACTIONS) {
        let depth = played.len();
        let follow = |action: &Action| {
            let (next, action) = state.apply(action)?;
            let (_, turn) = complete(next.clone(), [&played[..], &[action]].concat(), &[])?;
            let spelled = before.write(&turn);
            let mixed: Vec<&str> =
                words[..=depth].iter().copied().chain(spelled.split(' ').skip(depth + 1)).collect();
            let readings =
                before.play(&mixed.join(" "), &mut SearchBudget::explaining(2_000)).ok()?;
            readings.first().filter(|reading| reading.actions.get(depth) == turn.get(depth))?;
            Some((next, turn[depth].clone()))
        };
        let Some((next, action)) = state.actions(MAX_TURNS / 10).iter().find_map(follow) else {
            break;
        };
        state = next;
        played.push(action);
    }
    complete(state, played, &[]).map(|(_, actions)| actions).unwrap_or_default()
}

/// Legal turns that differ in one action from the written one, or from the nearest legal one.
pub(super) fn alternatives(before: &State, written: &str) -> Vec<Alternative> {
    let model = match before.play(written, &mut SearchBudget::explaining(20_000)) {
        Ok(mut readings) => readings.swap_remove(0).actions,
        Err(_) => nearest_turn(before, written),
    };
    let (mut found, mut seen, mut state) = (Vec::new(), BTreeSet::new(), before.clone());
    for depth in 0..=model.len() {
        for action in &state.actions(MAX_TURNS.saturating_sub(found.len())) {
            let Some((next, action)) = state.apply(action) else { continue };
            let rest = model.get(depth + 1..).unwrap_or_default();
            let turn = complete(next, [&model[..depth], &[action]].concat(), rest).map(
                |(state, actions)| Alternative { text: before.write_as_recorded(&actions), state },
            );
            found.extend(turn.filter(|turn| seen.insert(turn.text.clone())));
        }
        match model.get(depth).and_then(|action| state.apply(action)) {
            Some((next, _)) => state = next,
            _ => break,
        }
    }
    found
}

/// Another move in place of the turn or of one of its words, or a word that the turn lacks.
pub(super) fn wrong_move(
    sink: Sink,
    at: usize,
    text: &str,
    others: &[Alternative],
    is_faulty: bool,
) -> bool {
    let words: Vec<&str> = text.split(' ').collect();
    let is_series = words.len() > 1 || others.iter().any(|other| other.text.contains(' '));
    let vocabulary: BTreeSet<&str> =
        others.iter().filter(|_| is_series).flat_map(|other| other.text.split(' ')).collect();
    // To put a whole new series in the place of the author's would be to invent a game.
    let is_one_move = |other: &&Alternative| {
        !is_series || strsim::levenshtein(text, &other.text) <= MAX_MOVE_CHARACTERS
    };
    let with = |index: usize, dropped: usize, word: &str| {
        [&words[..index], &[word], &words[index + dropped..]].concat().join(" ")
    };
    others
        .iter()
        .filter(is_one_move)
        .all(|other| rewrite(sink, at, text, &other.text, Slip::WrongMove))
        && vocabulary.iter().all(|word| {
            (0..words.len())
                .all(|index| rewrite(sink, at, text, &with(index, 1, word), Slip::WrongMove))
                && (0..=words.len()).all(|index| {
                    !is_faulty || rewrite(sink, at, text, &with(index, 0, word), Slip::MissingMove)
                })
        })
}

fn insert(sink: Sink, at: usize, texts: &[Cow<str>], slip: Slip) -> bool {
    let characters = texts.iter().map(|text| text.chars().count() + 1).sum::<usize>() - 1;
    sink(Change::new(at..at, texts, slip, characters))
}

/// A turn left out before this one.
pub(super) fn missing_move(sink: Sink, at: usize, others: &[Alternative]) -> bool {
    others.iter().all(|other| insert(sink, at, &[Cow::Borrowed(&other.text)], Slip::MissingMove))
}

/// A turn of each player left out before this one, the first of them being `first`.
pub(super) fn missing_pair(
    sink: Sink,
    at: usize,
    first: &Alternative,
    replies: &[Alternative],
) -> bool {
    let mut pairs = replies.iter().map(|reply| [first, reply].map(|turn| Cow::from(&turn.text)));
    pairs.all(|pair| insert(sink, at, &pair, Slip::MissingPair))
}
