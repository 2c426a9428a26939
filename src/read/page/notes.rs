//! Which words of a record's rows are notes, and which stand in a move's place.

use std::collections::HashMap;

use super::block::{RawRow, Tally, note_in};
use super::evidence::EVIDENCE;
use super::lexeme::{Kind, Lexeme, is_measure};
use super::row::is_closing;
use super::vocabulary::{Class, Vocabulary, bare, is_pronounceable};
use crate::games::core::closing_at;

/// A letter that stands alone this often names a player or a colour.
const LABEL_COUNT: usize = 3;

/// What the other rows lead one to expect of a row.
#[derive(Clone, Copy)]
struct Quota {
    /// How many moves it should have, if nearly all rows have as many.
    moves: Option<usize>,
    /// Whether a row with a higher number follows, so that this one cannot lack a move.
    is_binding: bool,
}

/// Makes notes of the phrases in the rows, and moves of the words that stand in a move's place:
/// to pass over one would put the blame on the next move.
pub(super) fn separate(rows: &mut [RawRow], vocabulary: &Vocabulary) {
    drop_punctuation(rows);
    let usual = usual_moves(rows);
    let is_terse = Tally::of_rows(rows).moves == 0;
    let mut letters: HashMap<&str, usize> = HashMap::new();
    for word in rows.iter().flat_map(RawRow::words).filter(|word| word.token.text.len() == 1) {
        *letters.entry(word.token.text).or_default() += 1;
    }
    for index in 0..rows.len() {
        let (row, next) =
            (&rows[index], rows.get(index + 1).filter(|next| next.words().next().is_some()));
        let is_half = row.resumes() && (index == 0 || rows[index - 1].value() == row.value())
            || next.is_some_and(|next| next.resumes() && next.value() == row.value());
        let quota = Quota {
            moves: if is_half { usual.is_none_or(|usual| usual == 2).then_some(1) } else { usual },
            is_binding: next.is_some_and(|next| next.value() > row.value()),
        };
        let is_numbered = row.number.is_some();
        let lexemes = &mut rows[index].lexemes;
        let is_odd = |word: &Lexeme| {
            let text = word.token.text;
            word.is_word()
                && word.class != Class::Move
                && text.contains(char::is_alphanumeric)
                && !text.contains(':')
                && !EVIDENCE.words.between_moves.has(bare(text))
                && closing_at(&[text]).is_none()
                && (is_terse || letters.get(text).is_none_or(|count| *count < LABEL_COUNT))
        };
        let count = |is: &dyn Fn(&Lexeme) -> bool| lexemes.iter().filter(|it| is(it)).count();
        let (words, odd) = (count(&|it| it.is_word() && !it.is_dots()), count(&is_odd));
        let moves = count(&|it| it.is(Class::Move));
        let precedes_move = lexemes.last().is_some_and(|last| last.is(Class::Move));
        let fills_row = (quota.is_binding || precedes_move)
            && quota.moves == Some(words)
            && odd == 1
            && moves + 1 == words;
        if !fills_row && !is_terse {
            mark_phrases(lexemes, quota);
        }
        let moves = lexemes.iter().filter(|it| it.is(Class::Move)).count();
        let may_be_short = !is_numbered || moves < quota.moves.unwrap_or(2);
        for at in 0..lexemes.len() {
            let (word, text) = (lexemes[at], lexemes[at].token.text);
            let has_figure =
                word.class == Class::Neutral && text.contains(|c: char| c.is_ascii_digit());
            let is_name = || {
                closing_at(&[text, lexemes.get(at + 1).map_or("", |next| next.token.text)])
                    .is_some()
            };
            // A lone capital is a move's piece or player, and a longer word is likely prose.
            let may_be_slip = || {
                bare(text).len() == 2
                    || word.class == Class::Terse
                    || !is_pronounceable(text) && text.len() > 1
                    || text.len() == 1 && text.starts_with(char::is_lowercase)
            };
            // Where rows differ in length, any of them may lack its first move.
            let opens_row = usual.is_none() && at == 0 && text.starts_with(char::is_lowercase);
            let is_garbled =
                || (may_be_short || opens_row) && may_be_slip() && vocabulary.is_garbled(text);
            // The last row may be short, but half a move there is still a move. A lone `B` or `W`
            // may name the winner.
            let is_stump = || match text.as_bytes() {
                [b'B' | b'W'] if vocabulary.game.is_none() => false,
                [b'A'..=b'Z'] => vocabulary.parses(&format!("{text}e4")),
                [_] => true,
                _ => text.contains(|c: char| c.is_ascii_digit()),
            };
            let ends_row = is_numbered && odd == 1 && at + 1 == lexemes.len();
            if is_odd(&word)
                && !is_name()
                && (fills_row
                    || ends_row && quota.moves.is_some_and(|due| words <= due) && is_stump()
                    || has_figure
                    || is_terse && word.class != Class::Prose
                    || is_garbled())
            {
                lexemes[at].class = Class::Move;
            }
        }
    }
}

/// Takes off what the whole record shows to be no part of its moves: a semicolon that ends every
/// row, and `M3` for a mate in three among an engine's other evaluations.
fn drop_punctuation(rows: &mut [RawRow]) {
    let ends_in_semicolon = |row: &RawRow| {
        row.lexemes
            .last()
            .is_some_and(|last| last.is(Class::Move) && last.token.text.ends_with(';'))
    };
    let has_semicolons = rows.len() > 2 && rows.iter().rev().skip(1).all(ends_in_semicolon);
    let is_evaluation =
        |lexeme: &&Lexeme| is_measure(lexeme.token.text) && lexeme.token.text.contains('.');
    let has_evaluations =
        rows.iter().flat_map(|row| &row.lexemes).filter(is_evaluation).count() > 2;
    for row in rows {
        if has_semicolons
            && ends_in_semicolon(row)
            && let Some(last) = row.lexemes.last_mut()
        {
            last.token.text = &last.token.text[..last.token.text.len() - 1];
        }
        for word in row.lexemes.iter_mut().filter(|_| has_evaluations) {
            if word.token.text.strip_prefix('M').is_some_and(|moves| moves.parse::<u8>().is_ok()) {
                word.kind = Kind::Remark;
            }
        }
    }
}

/// The count of moves that nearly all whole rows have, if there is one.
fn usual_moves(rows: &[RawRow]) -> Option<usize> {
    let count = |row: &RawRow| {
        let words = row.words().take_while(|word| word.class != Class::Prose);
        words.filter(|word| matches!(word.class, Class::Move | Class::Terse)).count()
    };
    let is_in_doubt =
        |row: &RawRow| row.words().filter(|word| word.class == Class::Prose).count() == 1;
    let halves = rows.chunk_by(|row, next| next.resumes() && next.value() == row.value());
    let numbered =
        halves.filter(|halves| halves[0].number.is_some() && !halves[0].lexemes.is_empty());
    let mut counts: Vec<usize> = numbered
        .take(64)
        .filter(|halves| !halves.iter().any(is_in_doubt))
        .map(|halves| halves.iter().map(count).sum())
        .collect();
    // The last row may end anywhere.
    counts.truncate(counts.len().saturating_sub(1).max(1));
    counts.sort_unstable();
    let middle = *counts.get(counts.len() / 2)?;
    let is_usual = 3 * counts.iter().filter(|count| **count == middle).count() >= 2 * counts.len();
    (is_usual && middle > 0 && (middle > 1 || counts.len() > 2)).then_some(middle)
}

/// Makes notes of the phrases of a row. A move that a phrase names is part of it, unless the row
/// would be short without it, or it stands alone after the phrase's last stop, or a list goes on.
fn mark_phrases(row: &mut [Lexeme], quota: Quota) {
    let (set_off, last_move) = (note_in(row), row.iter().rposition(|it| it.is(Class::Move)));
    let (mut moves, mut is_over) = (0, false);
    for index in 0..row.len() {
        let (word, text) = (row[index], row[index].token.text);
        if !word.is_word() {
            continue;
        }
        let before = index.checked_sub(1).map(|before| row[before]);
        let is_in_note = |before: &Lexeme| before.kind == Kind::Note && !before.token.is_digits();
        let goes_on = before.is_some_and(|before| is_in_note(&before) && before.touches(&word));
        let next = row.get(index + 1).filter(|next| next.is_word() && word.touches(next));
        let is_wordy = |word: &Lexeme| {
            is_pronounceable(word.token.text)
                && (bare(word.token.text).len() > 3
                    || word.token.text.starts_with(char::is_lowercase))
        };
        let closing = || closing_at(&[text, next.map_or("", |next| next.token.text)]).is_some();
        let is_note = match word.class {
            Class::Move if goes_on && moves > 0 => {
                let follows_stop = before.is_some_and(|it| {
                    !it.token.text.ends_with(|c: char| c.is_alphanumeric() || c == ',')
                });
                let stands_alone =
                    follows_stop && next.is_none_or(|next| next.class != Class::Prose);
                let is_short = quota.moves.is_none_or(|due| moves < due);
                let is_needed =
                    quota.moves.is_some() && quota.is_binding && Some(index) == last_move;
                let opens_run = quota.moves.is_none()
                    && row[index..].iter().take(3).filter(|it| it.is(Class::Move)).count() == 3;
                !(is_short && (stands_alone || is_needed || opens_run))
            }
            Class::Move => false,
            Class::Neutral if closing() => false,
            _ if goes_on || is_over && !is_closing(&row[index..]) => true,
            Class::Prose => {
                Some(index) == set_off && next.is_some()
                    || next.is_some_and(|next| {
                        is_wordy(&word) && bare(text).len() > 3
                            || next.class == Class::Prose && (is_wordy(&word) || is_wordy(next))
                    })
            }
            _ => Some(index) == set_off,
        };
        moves += usize::from(word.class == Class::Move && !is_note);
        is_over |= last_move.is_none_or(|last| last < index)
            && word.class == Class::Neutral
            && text.contains(['-', '–'])
            && closing();
        if is_note {
            row[index].kind = Kind::Note;
        }
    }
}
