//! Moves chance commands from the comments into the turns that they belong to.

use std::mem::take;

use super::commands::extract;
use crate::games::chess::rules::Chess;
use crate::games::core::Word;
use crate::record::{Notes, Turn, Variation};

/// Makes turns of their words, with each command at the front of the next move. The commands
/// after the last move are returned apart. `leading` are the comments before the first move.
pub(super) fn with_commands(
    rules: &Chess,
    turns: Vec<Vec<Word>>,
    leading: &mut Vec<String>,
) -> (Vec<Turn>, Option<Turn>) {
    let command_at = |offset: usize, text| Word { text, span: offset..offset, ..Word::default() };
    let (mut waiting, mut end) = (extract(rules, leading), 0);
    let mut turn_of = |moves: Vec<Word>| {
        let (mut words, mut notes) = (Vec::new(), Notes::default());
        for mut word in moves {
            words.extend(waiting.take().map(|text| command_at(word.span.start, text)));
            (waiting, end) = (extract(rules, &mut word.notes.comments), word.span.end);
            // Moved, since copying nested variations at every depth would take quadratic time.
            notes.append(take(&mut word.notes));
            words.push(word);
        }
        Turn { notes, ..Turn::from_words(&words) }
    };
    let turns = turns.into_iter().map(&mut turn_of).collect();
    (turns, waiting.map(|text| Turn::from_words([&command_at(end, text)])))
}

/// Mends variations, which a reader gives with a turn for each word: commas join words, and
/// commands go into the turns. A variation with no opening commands has those of the turn that it
/// replaces. `due` gives the length of a turn, by its index, where each has a number of its own.
pub(super) fn recut_variations(
    rules: &Chess,
    turns: &mut [Turn],
    due: impl Fn(usize) -> Option<usize>,
) {
    let mut waiting: Vec<(&mut Turn, usize)> = turns.iter_mut().zip(0..).collect();
    while let Some((Turn { text, notes, .. }, index)) = waiting.pop() {
        let opening = text.as_deref().and_then(|text| text.strip_prefix('{')?.split_once('}'));
        for variation in &mut notes.variations {
            recut(rules, variation, opening.map(|(commands, _)| commands), |nth| due(index + nth));
            waiting.extend(variation.turns.iter_mut().zip(index..));
        }
    }
}

fn recut(
    rules: &Chess,
    variation: &mut Variation,
    inherited: Option<&str>,
    due: impl Fn(usize) -> Option<usize>,
) {
    let is_numbered = variation.turns.iter().any(|turn| turn.row.is_some());
    let mut turns: Vec<Vec<Word>> = Vec::new();
    for Turn { text, notes, fragments, row, .. } in take(&mut variation.turns) {
        let span = fragments.first().map(|first| first.span.clone()).unwrap_or_default();
        let word = Word { text: text.unwrap_or_default(), span, notes, ..Word::default() };
        // With no commas, a series goes on until it is full, checks, or meets the next number.
        let may_count = is_numbered && row.is_none_or(|(_, resumes)| resumes);
        let room = turns.len().checked_sub(1).filter(|_| may_count).and_then(&due);
        let goes_on = |words: &&mut Vec<Word>| {
            let last = words.last().map_or("", |last| &last.text);
            let checks = rules.check_ends_turn() && last.contains(['+', '#']);
            let has_commas = words.iter().any(|word| word.text.ends_with(','));
            let is_short = room.is_some_and(|room| words.len() < room);
            last.ends_with(',') || is_short && !checks && !has_commas
        };
        match turns.last_mut().filter(goes_on) {
            Some(words) => words.push(word),
            None => turns.push(vec![word]),
        }
    }
    if extract(rules, &mut variation.comments.clone()).is_none() {
        variation.comments.extend(inherited.map(str::to_owned));
    }
    let (turns, trailing) = with_commands(rules, turns, &mut variation.comments);
    variation.turns = turns;
    if let Some((last, trailing)) = variation.turns.last_mut().zip(trailing) {
        last.notes.comments.push(trailing.written().trim_matches(['{', '}']).to_owned());
    }
}
