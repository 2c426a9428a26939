//! The grammar that turns made of cell names share: a cell, its marks, and the words of a turn.

use std::ops::Range;

use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{char, satisfy};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::board::column_index;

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
