//! Drops (`231`, `f2`), steps (`231:2`, `f2>h2`), and the initials in a diagram.

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::rules::Played;
use super::{Election, State};
use crate::board::{Shape, read_glyphs};
use crate::games::core::{Glyph, Refusal, Sheet, cell_name, whole_word, words_of};
use crate::record::Record;

/// The mark of a step that changes a name's last digit, the one before, and the one before that.
const DIGIT_MARKS: &str = ".:-";

/// Where a written step leads.
enum Target<'a> {
    Cell(&'a str),
    /// To the cell with a new digit at this index.
    Digit(usize, char),
}

/// Whether a word has the look of a step on any board.
pub(super) fn is_step(word: &str) -> bool {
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
                Some(Target::Digit(self.digits()?.checked_sub(1 + DIGIT_MARKS.find(mark)?)?, new))
            });
        alt((cell, digit)).parse(input)
    }

    /// Plays a drop or a step. A placeholder plays nothing.
    pub(super) fn play_word(
        &self,
        state: &mut State,
        word: &str,
        explain: bool,
    ) -> Result<Option<Played>, Refusal> {
        let grammar = (|input| self.name(input), opt(|input| self.target(input)));
        match whole_word(grammar, word) {
            Some((at, None)) => self.drop_stone(state, at, explain).map(Some),
            Some((from, Some(Target::Cell(to)))) => self.step(state, from, to, explain).map(Some),
            Some((from, Some(Target::Digit(index, new)))) => {
                let digit = |(at, old)| if at == index { new } else { old };
                let to: String = from.char_indices().map(digit).collect();
                self.step(state, from, &to, explain).map(Some)
            }
            None if matches!(word, "-" | "--") => Ok(None),
            None => Err(Refusal::not_a_move(word, self.expected(), explain)),
        }
    }

    fn expected(&self) -> &'static str {
        match (self.digits(), self.options.step) {
            (Some(3), true) => "a cell such as `231`, or a step such as `231:2`",
            (Some(3), false) => "a cell such as `231`",
            (Some(_), _) => "a cell, with one digit for each size of triangle",
            (None, true) => "a cell such as `e1`, or a step such as `e1>g1`",
            (None, false) => "a cell such as `e1`",
        }
    }

    pub(super) fn write_step(&self, from: &str, to: &str) -> String {
        let mut digits = DIGIT_MARKS.chars().zip(from.chars().rev().zip(to.chars().rev()));
        match digits.find(|(_, (old, new))| old != new).filter(|_| self.digits().is_some()) {
            Some((mark, (_, new))) => format!("{from}{mark}{new}"),
            None => format!("{from}>{to}"),
        }
    }

    /// The players of a record with no heading whose diagram is drawn in two initials: the first
    /// is the one whose letter stands on more of the cells where the first player dropped.
    pub(super) fn players_drawn(&self, sheet: &Sheet, record: &Record) -> Option<Vec<String>> {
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
