//! The pieces of grammar that all chess notations share: cells, letters, castling, promotion.

use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{map_opt, not, opt};
use nom::error::{Error, ErrorKind};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Spelling, alphabets, marks};
use crate::board::column_index;
use crate::games::chess::rules::{Chess, Place, Wing};

pub(super) const DASHES: &str = "-–—−";

/// What the letters and digits of one record mean.
#[derive(Clone, Copy)]
pub(in crate::games::chess) struct Lexer<'a> {
    pub(super) rules: &'a Chess,
    pub spelling: Spelling,
    /// A cell of the usual board is well formed on a smaller one too.
    files: i32,
    ranks: u8,
}

impl<'a> Lexer<'a> {
    pub fn new(rules: &'a Chess, spelling: Spelling) -> Self {
        let (files, ranks) = (rules.board.width().max(8), rules.board.height().max(8) as u8);
        Self { rules, spelling, files, ranks }
    }

    fn file_of(self, letter: char) -> Option<u8> {
        column_index(letter).filter(|file| *file < self.files).map(|file| file as u8)
    }

    pub fn file(self, input: &str) -> IResult<&str, Place> {
        let place = |letter| Some(Place { file: Some(self.file_of(letter)?), rank: None });
        map_opt(anychar, place).parse(input)
    }

    /// Two digits make one rank only where the board has it, so that `g54` is g5, then g4.
    pub fn rank(self, input: &str) -> IResult<&str, Place> {
        let (number, length) = match *input.as_bytes() {
            [a @ b'1'..=b'6', b @ b'0'..=b'9', ..]
                if (a - b'0') * 10 + (b - b'0') <= self.ranks =>
            {
                ((a - b'0') * 10 + (b - b'0'), 2)
            }
            [a @ b'1'..=b'9', ..] if a - b'0' <= self.ranks => (a - b'0', 1),
            _ => return Err(nom::Err::Error(Error::new(input, ErrorKind::Digit))),
        };
        Ok((&input[length..], Place { file: None, rank: Some(number - 1) }))
    }

    pub fn cell(self, input: &str) -> IResult<&str, Place> {
        let (input, file) = self.file(input)?;
        self.rank(input).map(|(rest, rank)| (rest, Place { file: file.file, ..rank }))
    }

    /// A cell, a file or a rank.
    pub fn place(self, input: &str) -> IResult<&str, Place> {
        alt((|i| self.cell(i), |i| self.file(i), |i| self.rank(i))).parse(input)
    }

    /// The English capital of a piece's capital letter or figurine.
    fn capital(self, letter: char) -> Option<char> {
        match letter {
            'A'..='Z' if self.spelling.alphabet != 0 => {
                alphabets::english(self.spelling.alphabet, letter)
            }
            'K' | 'Q' | 'R' | 'B' | 'N' | 'P' => Some(letter),
            'A'..='Z' => self.rules.army.kind(letter).map(|_| letter),
            _ => Some(super::diagram::figurine(letter)?.to_ascii_uppercase()),
        }
    }

    /// A piece's letter. It may be in lower case, unless that is a file.
    pub fn piece(self, input: &str) -> IResult<&str, char> {
        let meaning = |letter: char| match letter.is_ascii_lowercase() {
            true if letter == 'x' || self.file_of(letter).is_some() => None,
            _ => self.capital(letter.to_ascii_uppercase()),
        };
        // Some keyboards put a variation selector behind a figurine.
        (map_opt(anychar, meaning), opt(one_of("\u{fe0e}\u{fe0f}")))
            .map(|(letter, _)| letter)
            .parse(input)
    }

    /// A piece's letter, where it cannot be a file.
    pub fn piece_in_any_case(self, input: &str) -> IResult<&str, char> {
        let meaning = |letter: char| {
            // Engines write `e7e8q` in every language.
            let english =
                matches!(letter, 'q' | 'r' | 'b' | 'n').then(|| letter.to_ascii_uppercase());
            self.capital(letter.to_ascii_uppercase()).or(english)
        };
        preceded(not(marks::en_passant), map_opt(anychar, meaning)).parse(input)
    }

    /// `Q`, `=Q` or `(Q)`, and the cell after an `@`, if the game has such a thing.
    pub fn promotion(self, input: &str) -> IResult<&str, (char, Place)> {
        let letter = |i| self.piece_in_any_case(i);
        let piece =
            alt((preceded(char('='), letter), delimited(char('('), letter, char(')')), |i| {
                self.piece(i)
            }));
        (piece, |i| self.placing(i)).parse(input)
    }

    pub fn placing(self, input: &str) -> IResult<&str, Place> {
        opt(preceded(char('@'), |i| self.cell(i))).map(Option::unwrap_or_default).parse(input)
    }
}

pub(super) fn castling(input: &str) -> IResult<&str, Wing> {
    let more = || (one_of(DASHES), one_of("O0o"));
    let wing =
        |(_, _, third): (_, _, Option<_>)| if third.is_some() { Wing::Long } else { Wing::Short };
    (one_of("O0o"), more(), opt(more())).map(wing).parse(input)
}
