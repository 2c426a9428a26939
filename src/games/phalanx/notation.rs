//! Moves such as `g1.g2 - g4`, `i6.i11 - i2:2` and `E1,E3-E5`.

use std::ops::Range;

use nom::branch::alt;
use nom::character::complete::{char, multispace0, one_of, usize};
use nom::combinator::{consumed, opt};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Offset, Parser};

use crate::games::core::{
    Refusal, Sheet, TurnCounter, TurnOrder, Word, cell_name, is_declaration, marks,
};
use crate::record::{Record, Turn};

const ARROWS: [char; 4] = ['-', ':', '–', '—'];

#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenMove<'a> {
    pub ends: [&'a str; 2],
    /// Where one of the two ends lands.
    pub target: &'a str,
    /// If given, where the second end lands; `target` is then the first end's.
    pub second_target: Option<&'a str>,
    pub captured: Option<usize>,
}

fn written_move(input: &str) -> IResult<&str, WrittenMove<'_>> {
    let arrow = delimited(multispace0, one_of(&ARROWS[..]), multispace0);
    let in_full = (
        cell_name,
        opt(preceded(one_of(".,"), cell_name)),
        preceded(arrow, cell_name),
        opt(preceded(char('.'), cell_name)),
        opt(preceded(char(':'), usize)),
    )
        .map(|(first, second, target, second_target, captured)| WrittenMove {
            ends: [first, second.unwrap_or(first)],
            target,
            second_target,
            captured,
        });
    let lone = (cell_name, preceded(char('.'), cell_name)).map(|(stone, target)| WrittenMove {
        ends: [stone; 2],
        target,
        second_target: None,
        captured: None,
    });
    alt((in_full, lone)).parse(input)
}

/// The moves of a turn, each with its place in the text.
pub(super) fn parse(
    text: &str,
    explain: bool,
) -> Result<Vec<(WrittenMove<'_>, Range<usize>)>, Refusal> {
    let (mut moves, mut rest) = (Vec::new(), text.trim());
    loop {
        let start = text.offset(rest);
        match (consumed(written_move), marks).parse(rest) {
            Ok((after, ((words, parsed), _)))
                if after.chars().next().is_none_or(char::is_whitespace) =>
            {
                moves.push((parsed, start..start + words.len()));
                rest = after.trim_start();
            }
            _ => {
                let expected = "the ends of a phalanx and where one lands, as in `g1.g2 - g4`";
                return Err(
                    Refusal::not_a_move(rest, expected, explain).at(start..start + rest.len())
                );
            }
        }
        if rest.is_empty() {
            return Ok(moves);
        }
    }
}

fn is_arrow(word: &str) -> bool {
    word.strip_prefix(ARROWS) == Some("")
}

/// The words of each move in a row. An arrow binds its neighbours, however garbled they are.
fn moves_of(words: &[Word]) -> Vec<Vec<&Word>> {
    let mut moves: Vec<Vec<&Word>> = Vec::new();
    for word in words {
        let has_arrow = |so_far: &[&Word]| so_far.iter().any(|word| word.text.contains(ARROWS));
        let goes_on = |so_far: &[&Word]| match so_far.last() {
            Some(last) if last.text.ends_with(ARROWS) => true,
            _ => {
                word.text.starts_with(ARROWS)
                    && (!has_arrow(so_far) || word.text.len() > 1 && word.text.starts_with(':'))
            }
        };
        match moves.last_mut() {
            Some(so_far) if goes_on(so_far) => so_far.push(word),
            // A dash that continues no move stands for a missing one.
            _ if is_arrow(&word.text) => {}
            _ => moves.push(vec![word]),
        }
    }
    moves
}

pub(super) fn cut(sheet: &Sheet, order: &TurnOrder, record: &mut Record) {
    let without_comma = |word: &Word| word.slice(0..word.text.trim_end_matches([',', ';']).len());
    let sheet = sheet.with_words(|words| words.iter().map(without_comma).collect());
    let mut counter = TurnCounter::default();
    for row in &sheet.moves_only(record, is_arrow).rows {
        let moves = moves_of(&row.words);
        let mut left = &moves[..];
        while !left.is_empty() {
            let due = left.iter().take(order.length(counter));
            let moves = due.take_while(|words| !is_declaration(&words[0].text)).count();
            if moves == 0 {
                // One that is out of place changes no turn's length, and `play` refuses it.
                order.declare(&mut counter).ok();
            }
            let (turn, rest) = left.split_at(moves.max(1));
            record.turns.push(Turn::from_words(turn.iter().flatten().copied()));
            counter.next_turn();
            left = rest;
        }
    }
}
