//! The slips that authors make in writing, each as the changes that would undo it.

use std::borrow::Cow;

use serde::Serialize;

use super::alphabet::{Alphabet, are_alike};
use super::attempt::Change;

/// How many words apart two swapped moves may stand.
const MAX_SWAP_DISTANCE: usize = 24;
/// Longer turns are no slips of the pen.
const MAX_TURN_BYTES: usize = 400;

/// A kind of slip, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Slip {
    WrongCharacter,
    MissingCharacter,
    StrayCharacter,
    /// A letter for a digit, or the like.
    #[serde(rename = "wrong-character")]
    UnlikeCharacter,
    SwappedCharacters,
    SwappedMoves,
    SwappedColumns,
    DoubledMove,
    WrongCell,
    WrongMove,
    MissingMove,
    MissingPair,
    Diagram,
}

/// Takes each change in turn, and says whether more are wanted.
pub(super) type Sink<'s> = &'s mut dyn FnMut(Change) -> bool;

pub(super) fn rewrite(sink: Sink, at: usize, old: &str, new: &str, slip: Slip) -> bool {
    let characters = if slip < Slip::SwappedCharacters { 1 } else { strsim::levenshtein(old, new) };
    let is_tidy = new.split(' ').all(|word| !word.is_empty());
    new == old || !is_tidy || sink(Change::new(at..at + 1, &[Cow::Borrowed(new)], slip, characters))
}

/// One character wrong, missing or stray. In the faulty turn any may stand for any other.
pub(super) fn one_character(
    sink: Sink,
    at: usize,
    text: &str,
    alphabet: &Alphabet,
    is_faulty: bool,
) -> bool {
    let mut new = String::new();
    let mut offer = |start: usize, end: usize, put: Option<char>, slip| {
        new.clear();
        new.push_str(&text[..start]);
        new.extend(put);
        new.push_str(&text[end..]);
        rewrite(sink, at, text, &new, slip)
    };
    // The name of a command such as `{[%roll 1 5]}` is left alone.
    let is_in_note = |start: usize| {
        text[..start].rfind(['{', '}']).is_some_and(|brace| {
            text[brace..].starts_with("{[%") && !text[brace..start].contains(' ')
        })
    };
    let places = text.char_indices().map(|(start, c)| (start, Some(c))).chain([(text.len(), None)]);
    places.filter(|(start, _)| text.len() <= MAX_TURN_BYTES && !is_in_note(*start)).all(
        |(start, old)| {
            let end = start + old.map_or(0, char::len_utf8);
            let mut others =
                alphabet.all.iter().copied().chain(
                    old.filter(char::is_ascii_alphabetic).map(|c| char::from(c as u8 ^ 0x20)),
                );
            let slip = |new: char| match old.filter(|old| *old != ' ') {
                Some(old) if are_alike(old, new) => Some(Slip::WrongCharacter),
                Some(_) if is_faulty => Some(Slip::UnlikeCharacter),
                _ => None,
            };
            others.all(|new| slip(new).is_none_or(|slip| offer(start, end, Some(new), slip)))
                && alphabet
                    .all
                    .iter()
                    .chain(is_faulty.then_some(&' '))
                    .all(|new| offer(start, start, Some(*new), Slip::MissingCharacter))
                && (old.is_none() || offer(start, end, None, Slip::StrayCharacter))
        },
    )
}

/// Two neighbouring characters swapped, or another cell named in place of one.
pub(super) fn one_name(sink: Sink, at: usize, text: &str, alphabet: &Alphabet) -> bool {
    if text.len() > MAX_TURN_BYTES {
        return true;
    }
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    chars.windows(2).all(|pair| {
        let [(start, first), (second_start, second)] = [pair[0], pair[1]];
        let swapped = format!(
            "{}{second}{first}{}",
            &text[..start],
            &text[second_start + second.len_utf8()..]
        );
        let end = second_start
            + text[second_start..].bytes().take(2).take_while(u8::is_ascii_digit).count();
        let names_cell = first.is_alphabetic() && second.is_ascii_digit();
        let mut renamed = alphabet.cells.iter().filter(|_| names_cell).map(|cell| {
            let cell = if first.is_uppercase() { cell.to_uppercase() } else { cell.clone() };
            format!("{}{cell}{}", &text[..start], &text[end..])
        });
        (first == ' '
            || second == ' '
            || rewrite(sink, at, text, &swapped, Slip::SwappedCharacters))
            && renamed.all(|new| {
                strsim::levenshtein(text, &new) < 2
                    || rewrite(sink, at, text, &new, Slip::WrongCell)
            })
    })
}

fn borrowed(texts: &[String]) -> Vec<Cow<'_, str>> {
    texts.iter().map(|text| Cow::Borrowed(&**text)).collect()
}

fn swapped(sink: Sink, texts: &[String], at: usize, new: &[Cow<str>], slip: Slip) -> bool {
    let characters = texts[at..]
        .iter()
        .zip(new)
        .filter(|(old, new)| old != new)
        .map(|(old, new)| strsim::levenshtein(old, new))
        .sum();
    characters == 0 || sink(Change::new(at..at + new.len(), new, slip, characters))
}

/// The turn, or one of its words, swapped with a later one; or the two columns from here on.
pub(super) fn swaps(sink: Sink, at: usize, texts: &[String]) -> bool {
    let near = &texts[at..texts.len().min(at + MAX_SWAP_DISTANCE)];
    let whole_turns = (1..near.len()).all(|other| {
        let mut new = borrowed(&near[..=other]);
        new.swap(0, other);
        swapped(sink, texts, at, &new, Slip::SwappedMoves)
    });
    let words: Vec<(usize, usize, &str)> = near
        .iter()
        .enumerate()
        .flat_map(|(turn, text)| {
            text.split(' ').enumerate().map(move |(index, word)| (turn, index, word))
        })
        .collect();
    let is_one_word = |turn: usize| !near[turn].contains(' ');
    let mut pairs =
        words.iter().enumerate().take_while(|(_, (turn, ..))| *turn == 0).flat_map(|(first, a)| {
            words[first + 1..]
                .iter()
                .take(MAX_SWAP_DISTANCE)
                .filter(|b| !(is_one_word(0) && is_one_word(b.0)))
                .map(move |b| (*a, *b))
        });
    let single_words = whole_turns
        && pairs.all(|(a, b)| {
            let mut new = borrowed(&near[..=b.0]);
            for ((turn, index, _), (.., word)) in [(a, b), (b, a)] {
                let mut words: Vec<&str> = new[turn].split(' ').collect();
                words[index] = word;
                new[turn] = Cow::Owned(words.join(" "));
            }
            swapped(sink, texts, at, &new, Slip::SwappedMoves)
        });
    let rows = (texts.len() - at) / 2;
    single_words
        && (2..=rows).filter(|count| *count <= 4 || *count == rows).all(|count| {
            let mut new = borrowed(&texts[at..at + 2 * count]);
            new.chunks_mut(2).for_each(|row| row.swap(0, 1));
            swapped(sink, texts, at, &new, Slip::SwappedColumns)
        })
}

/// A move, a turn or a pair of turns written twice.
pub(super) fn doubles(sink: Sink, at: usize, texts: &[String]) -> bool {
    // A stone that is out of turn has its colour before it: `x:q16`.
    let is_same = |(this, earlier): (&String, &String)| {
        let colour = this.strip_suffix(&**earlier);
        colour.is_some_and(|colour| matches!(colour, "" | "x:" | "o:"))
    };
    let repeats = |count: usize, back: usize| {
        let are_same = |these: &[String]| these.iter().zip(&texts[at - back..]).all(is_same);
        at >= back && texts.get(at..at + count).is_some_and(are_same)
    };
    // One turn or two that repeat those just before, or a player's own last turn.
    let turns = [(1, 1), (1, 2), (2, 2)]
        .into_iter()
        .filter(|(count, back)| repeats(*count, *back))
        .all(|(count, _)| {
            let characters = texts[at..at + count].iter().map(|text| text.chars().count()).sum();
            sink(Change::new(at..at + count, &[], Slip::DoubledMove, characters))
        });
    let words: Vec<&str> = texts[at].split(' ').collect();
    turns
        && (1..words.len()).filter(|index| words[*index] == words[index - 1]).all(|index| {
            let shorter = [&words[..index], &words[index + 1..]].concat().join(" ");
            rewrite(sink, at, &texts[at], &shorter, Slip::DoubledMove)
        })
}
