//! Drops (`231`, `f2`), steps (`231:2`, `f2>h2`), and the initials in a diagram.

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::rules::Move;
use super::{Election, State};
use crate::board::{MAX_SIDE, Shape, read_glyphs};
use crate::games::core::{
    Conventions, Glyph, Notation, Played, Search, Sheet, cell_name, group_by_count, whole_word,
    words_of,
};
use crate::record::Record;

/// The mark of a step that changes a name's last digit, the one before, and the one before that.
const DIGIT_MARKS: &str = ".:-";
const MAX_DIGITS: usize = MAX_SIDE.ilog2() as usize;

/// Where a written step leads.
pub(super) enum Target<'a> {
    Cell(&'a str),
    /// To the cell with a new digit at this index.
    Digit(usize, u8),
}

/// Whether a word has the look of a step on any board.
fn is_step(word: &str) -> bool {
    word.trim_matches(['.', ':', '-']).contains(['.', ':', '-', '>'])
}

impl Election {
    /// The length of a cell's name, on a Sierpinski board.
    fn digits(&self) -> Option<usize> {
        (self.board.shape() == Shape::Sierpinski).then(|| self.board.height().ilog2() as usize)
    }

    fn name<'a>(&self, input: &'a str) -> IResult<&'a str, &'a str> {
        match self.digits() {
            Some(count) => take_while_m_n(count, count, |c: char| c.is_ascii_digit())(input),
            None => cell_name(input),
        }
    }

    fn target<'a>(&self, input: &'a str) -> IResult<&'a str, Target<'a>> {
        let cell = preceded(char('>'), |input| self.name(input)).map(Target::Cell);
        let digit =
            (one_of(DIGIT_MARKS), satisfy(|c| c.is_ascii_digit())).map_opt(|(mark, new)| {
                Some(Target::Digit(
                    self.digits()?.checked_sub(1 + DIGIT_MARKS.find(mark)?)?,
                    new as u8,
                ))
            });
        alt((cell, digit)).parse(input)
    }

    /// The players of a record with no heading whose diagram is drawn in two initials: the first
    /// is the one whose letter stands on more of the cells where the first player dropped.
    fn players_drawn(&self, sheet: &Sheet, record: &Record) -> Option<Vec<String>> {
        let glyphs = read_glyphs(&self.board, &sheet.figures.last()?.lines).ok()?;
        let mut letters: Vec<char> = glyphs.iter().map(|(_, glyph)| *glyph).collect();
        letters.retain(char::is_ascii_lowercase);
        letters.sort_unstable();
        letters.dedup();
        let unknown = letters.iter().any(|letter| Glyph::of_stone(*letter) == Glyph::Unknown);
        if letters.len() != 2 || !unknown {
            return None;
        }
        let turns = record.turns.iter().step_by(2).take(glyphs.len());
        let words = turns.flat_map(|turn| words_of(turn.written())).take(glyphs.len());
        let dropped: Vec<_> = words.filter_map(|(_, word)| self.board.parse(word)).collect();
        let agreement =
            |letter| dropped.iter().filter(|cell| glyphs.contains(&(**cell, letter))).count();
        letters.sort_by_cached_key(|letter| std::cmp::Reverse(agreement(*letter)));
        Some(letters.iter().map(|letter| letter.to_ascii_uppercase().to_string()).collect())
    }
}

#[derive(Clone)]
pub(super) struct Names;

impl Notation<Election> for Names {
    /// A cell, and where its stone steps. A placeholder has neither.
    type Written<'a> = Option<(&'a str, Option<Target<'a>>)>;

    fn conventions(&self, game: &Election) -> Conventions {
        let name = if game.digits().is_some() { "digits" } else { "cells and steps" };
        let expected = match (game.digits(), game.options.step) {
            (Some(3), true) => "a cell such as `231`, or a step such as `231:2`",
            (Some(3), false) => "a cell such as `231`",
            (Some(_), _) => "a cell, with one digit for each size of triangle",
            (None, true) => "a cell such as `e1`, or a step such as `e1>g1`",
            (None, false) => "a cell such as `e1`",
        };
        Conventions { reads_gaps: true, ..Conventions::new(name, expected) }
    }

    fn parse<'a>(&self, game: &Election, word: &'a str) -> Option<Self::Written<'a>> {
        let grammar = (|input| game.name(input), opt(|input| game.target(input)));
        whole_word(grammar, word).map(Some).or(matches!(word, "-" | "--").then_some(None))
    }

    fn resolve(
        &self,
        search: &mut Search<Election>,
        written: &Self::Written<'_>,
    ) -> Played<Election> {
        let (Some((name, target)), board) = (written, &search.rules.board) else { return Ok(()) };
        search.play(|_| {
            let cell = board.named(name)?;
            let to = match *target {
                None => return Ok(Move { from: None, to: cell }),
                Some(Target::Cell(to)) => board.named(to)?,
                Some(Target::Digit(index, new)) => {
                    let digits = &mut [0; MAX_DIGITS][..name.len()];
                    digits.copy_from_slice(name.as_bytes());
                    digits[index] = new;
                    board.named(str::from_utf8(digits).unwrap_or_default())?
                }
            };
            Ok(Move { from: Some(cell), to })
        })
    }

    fn write(&self, game: &Election, _: &State, mv: &Move, _: &State) -> String {
        let to = game.board.name(mv.to);
        let Some(from) = mv.from.map(|from| game.board.name(from)) else { return to };
        let mut digits = DIGIT_MARKS.chars().zip(from.chars().rev().zip(to.chars().rev()));
        match digits.find(|(_, (old, new))| old != new).filter(|_| game.digits().is_some()) {
            Some((mark, (_, new))) => format!("{from}{mark}{new}"),
            None => format!("{from}>{to}"),
        }
    }

    fn split_turns(&self, game: &Election, sheet: &Sheet, record: &mut Record) {
        let moves = sheet
            .split_at_commas()
            .moves_only(record, |word| self.parse(game, word).flatten().is_some());
        let is_step = game.options.step.then_some(is_step as fn(&str) -> bool);
        record.turns = group_by_count(&moves, &game.order, is_step);
        if record.players.is_empty() && !game.order.chicken {
            record.players = game.players_drawn(sheet, record).unwrap_or_default();
        }
    }
}
