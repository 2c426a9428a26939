//! The small words of descriptive notation: names of men, ranks and marks.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value, verify};
use nom::error::{Error, ErrorKind};
use nom::multi::{fold_many_m_n, fold_many0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::phrase::Marks;

pub(super) type Parsed<'t, T> = IResult<&'t str, T>;

/// Longer names come first. Those in words may be in either case.
#[rustfmt::skip]
const NAMES: [(&str, char); 15] = [
    ("knight", 'N'), ("bishop", 'B'), ("queen", 'Q'), ("king", 'K'), ("rook", 'R'), ("pawn", 'P'),
    ("Kt", 'N'), ("KT", 'N'), ("K", 'K'), ("Q", 'Q'), ("R", 'R'), ("B", 'B'), ("N", 'N'), ("S", 'N'),
    ("P", 'P'),
];
const ORDINALS: &[&str] =
    &["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
const KINDS_OF_CHECK: &[&str] =
    &["discovered", "discovering", "disc", "dis", "double", "doub", "dble", "dbl", "giving"];

pub(super) fn no_match<T>(input: &str) -> Parsed<'_, T> {
    Err(nom::Err::Error(Error::new(input, ErrorKind::Verify)))
}

/// A text without the gap that opens it, if that is at most so wide or is one end of a line.
pub(super) fn after_gap(input: &str, widest: usize) -> &str {
    match input.as_bytes() {
        [b'!'..=b'~', ..] => return input,
        [b' ', b'!'..=b'~', ..] => return &input[1..],
        _ => {}
    }
    let rest = input.trim_start();
    let gap = &input[..input.len() - rest.len()];
    let is_narrow = match gap.matches('\n').count() {
        0 => gap.chars().count() <= widest && !gap.contains('\t'),
        breaks => breaks == 1,
    };
    if is_narrow { rest } else { input }
}

/// A parser after such a gap.
pub(super) fn spaced<'t, T>(
    widest: usize,
    mut parser: impl Parser<&'t str, Output = T, Error = Error<&'t str>>,
) -> impl FnMut(&'t str) -> Parsed<'t, T> {
    move |input| parser.parse(after_gap(input, widest))
}

fn after_word<'t>(input: &'t str, word: &str) -> Option<&'t str> {
    input.get(..word.len()).filter(|it| it.eq_ignore_ascii_case(word)).map(|it| &input[it.len()..])
}

fn stop(input: &str) -> Parsed<'_, ()> {
    value((), opt((char('.'), not(char('.'))))).parse(input)
}

/// One of some whole words, with its index. It may have a space before it and a stop after it.
pub(super) fn word<'t>(words: &'static [&str]) -> impl FnMut(&'t str) -> Parsed<'t, usize> {
    spaced(1, move |input: &'t str| {
        let whole = |word| after_word(input, word).filter(|it| !it.starts_with(char::is_lowercase));
        match words.iter().zip(0..).find_map(|(word, index)| Some((whole(word)?, index))) {
            Some((rest, index)) => stop(rest).map(|(rest, ())| (rest, index)),
            None => no_match(input),
        }
    })
}

/// The English letter of `Kt`, `K's`, `Q.` or `Bishop`.
pub(super) fn name(input: &str) -> Parsed<'_, char> {
    let input = after_gap(input, 1);
    let after = |name: &str| match name.len() {
        ..=2 => input.strip_prefix(name),
        _ => after_word(input, name),
    };
    let Some((rest, letter)) = NAMES.iter().find_map(|(name, it)| Some((after(name)?, *it))) else {
        return no_match(input);
    };
    let apostrophe = recognize((one_of("'’"), one_of("sS")));
    let genitive = alt((apostrophe, terminated(tag("s"), not(char('q'))), tag(" s ")));
    value(letter, (stop, opt(genitive), stop)).parse(rest)
}

/// A rank from 0: `4`, `4th.`, `3d square`, `fourth`, or `sq` for the first.
pub(super) fn rank(input: &str) -> Parsed<'_, u8> {
    let digit = terminated(one_of("12345678"), not(satisfy(|next| next.is_ascii_digit())));
    let ending = alt((tag("th"), tag("st"), tag("nd"), tag("rd"), tag("d")));
    let ending = terminated(ending, not(satisfy(char::is_lowercase)));
    let figure = (spaced(1, digit), opt(ending), stop).map(|(digit, ..)| digit as u8 - b'1');
    let number = figure.or(word(ORDINALS).map(|index| index as u8));
    let square = || word(&["square", "sq"]);
    terminated(number, opt(square())).or(value(0, square())).parse(input)
}

fn promotion(input: &str) -> Parsed<'_, char> {
    let becomes = (word(&["becomes", "becoming", "making", "claims"]), opt(word(&["a"])));
    let lead = alt((value((), spaced(1, one_of("=/"))), value((), becomes)));
    alt((preceded(lead, new_piece), value('Q', word(&["queens", "queening", "queen"]))))
        .parse(input)
}

fn new_piece(input: &str) -> Parsed<'_, char> {
    preceded(opt(word(&["2d", "2nd", "second"])), verify(name, |it| "QRBN".contains(*it)))
        .parse(input)
}

fn mark(input: &str) -> Parsed<'_, Marks> {
    let none = Marks::default();
    let kinds = || fold_many_m_n(0, 2, word(KINDS_OF_CHECK), || (), |(), _| ());
    // `mate in two` is a remark.
    let mate = terminated(word(&["checkmate", "checkmating", "mate", "mates"]), not(word(&["in"])));
    let mate = alt((value((), (kinds(), mate)), value((), char('#'))));
    let check = (kinds(), word(&["checking", "checks", "check", "ch"]));
    let check = alt((value((), check), value((), one_of("+†"))));
    let en_passant = word(&["e.p", "e. p", "ep", "en passant", "en pass", "en pas", "in passing"]);
    alt((
        value(Marks { mate: true, ..none }, mate),
        value(Marks { check: true, ..none }, check),
        value(Marks { en_passant: true, ..none }, en_passant),
        promotion.map(|letter| Marks { promotion: Some(letter), ..none }),
        value(none, take_while_m_n(1, 4, |sign| matches!(sign, '!' | '?'))),
    ))
    .parse(input)
}

/// All the marks after a move, bare or in brackets, with or without commas.
pub(super) fn marks(input: &str) -> Parsed<'_, Marks> {
    let promoted = new_piece.map(|letter| Marks { promotion: Some(letter), ..Marks::default() });
    let inner = preceded(opt(char(',')), spaced(1, mark.or(promoted)));
    let inner = fold_many_m_n(1, 4, inner, Marks::default, Marks::and);
    let enclosed = delimited(one_of("(_\""), inner, (spaced(1, one_of(")_\"")), stop));
    let one = preceded(opt(char(',')), spaced(2, enclosed.or(mark)));
    fold_many0(one, Marks::default, Marks::and).parse(input)
}
