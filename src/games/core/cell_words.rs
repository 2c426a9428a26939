//! The grammar that turns made of cell names share: a cell, its marks, and the words of a turn.

use std::ops::Range;

use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{char, satisfy};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::Word;
use crate::board::column_index;

/// More moves than the largest board can see. What a word has beyond them is left in one piece.
const MAX_MOVES_IN_A_WORD: usize = 10_000;
/// What may stand before each of several moves that are run together.
const SIGNS: [char; 2] = ['-', '+'];

/// The grammar of one move in a run, such as a cell. It gives the text after the move.
pub(crate) type Item = fn(&str) -> Option<&str>;

/// The bytes of each move of a word that runs several together: `f5d6`, `f5-d6`, `+f5-d6`. A
/// garbled stretch is a part of its own, so that the fault is shown there. There are none if the
/// word begins with no move.
fn run_parts(text: &str, item: Item) -> Vec<Range<usize>> {
    let end_of = |at: usize| Some(text.len() - marks(item(&text[at..])?).ok()?.0.len());
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < text.len() && parts.len() < MAX_MOVES_IN_A_WORD {
        let mut later = (at + 1..text.len()).filter(|next| text.is_char_boundary(*next));
        let end = match end_of(at) {
            Some(end) => end,
            None if text[at..].starts_with(SIGNS) && at + 1 < text.len() => {
                at += 1;
                continue;
            }
            None if parts.is_empty() => return parts,
            None => later.find(|next| cell_name(&text[*next..]).is_ok()).unwrap_or(text.len()),
        };
        parts.push(at..end);
        at = end;
    }
    parts.extend((at < text.len()).then_some(at..text.len()));
    parts
}

/// Whether a word is one move, or several run together.
pub(crate) fn is_run(word: &str, item: Item) -> bool {
    let is_move = |part: &Range<usize>| item(&word[part.clone()]).is_some();
    let parts = run_parts(word, item);
    !parts.is_empty() && parts.iter().all(is_move)
}

impl Word {
    /// The moves of a word that runs several together. One garbled move is left whole.
    pub fn split_run(&self, item: Item) -> Vec<Self> {
        let parts = run_parts(&self.text, item);
        let is_garbled =
            matches!(&parts[..], [_, rest] if item(&self.text[rest.clone()]).is_none());
        match self.in_move_slot && !parts.is_empty() && !is_garbled {
            true => parts.into_iter().map(|part| self.slice(part)).collect(),
            false => vec![self.clone()],
        }
    }
}

/// A column's letter and a row's number, on the board or off it: `e4`, `K11`.
pub(crate) fn cell_name(input: &str) -> IResult<&str, &str> {
    let column = satisfy(|letter| column_index(letter).is_some());
    recognize((column, take_while_m_n(1, 2, |c: char| c.is_ascii_digit()))).parse(input)
}

/// What may follow a move and means nothing: `!`, `?!`, a full stop.
pub(crate) fn marks(input: &str) -> IResult<&str, &str> {
    recognize((take_while(|c| matches!(c, '!' | '?')), opt(char('.')))).parse(input)
}

/// What a grammar makes of a whole word with its marks.
pub(crate) fn whole_word<'a, T>(
    grammar: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    word: &'a str,
) -> Option<T> {
    all_consuming(terminated(grammar, marks)).parse(word).ok().map(|(_, parsed)| parsed)
}

/// The words of a turn's text, each with its bytes.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let pieces = text.split_inclusive(char::is_whitespace).scan(0, |start, piece| {
        let (at, word) = (*start, piece.trim_end());
        *start += piece.len();
        Some((at..at + word.len(), word))
    });
    pieces.filter(|(_, word)| !word.is_empty())
}

pub(crate) fn word_parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    words_of(text).map(|(part, _)| part)
}
