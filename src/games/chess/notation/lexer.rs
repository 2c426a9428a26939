//! The pieces of grammar that all chess notations share: cells, letters, castling, promotion.

use std::cell::Cell;

use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{map_opt, not, opt, success, verify};
use nom::error::{Error, ErrorKind};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::letters::{Alphabets, latin, with_same_pieces};
use super::{Spelling, marks};
use crate::board::column_index;
use crate::games::chess::rules::{Change, Chess, MovePattern, Place, Placing, Wing};

pub(super) const DASHES: &str = "-–—−‐‑‒―";
/// The marks of capture. The last two are a Cyrillic and a Greek letter.
pub(super) const TAKES: &str = "x:×хχ";

/// The English letter of a figurine: Unicode's, or what text copied from a figurine font has.
pub(in crate::games::chess) fn figurine(glyph: char) -> Option<char> {
    let index = match glyph {
        '♔'..='♟' => (glyph as usize - '♔' as usize) % 6,
        '\u{e024}'..='\u{e029}' => glyph as usize - 0xe024,
        _ => "¢£¦¥¤§".chars().position(|it| it == glyph)?,
    };
    "KQRBNP".chars().nth(index)
}

/// What the letters and digits of one record mean.
#[derive(Clone, Copy)]
pub(in crate::games::chess) struct Lexer<'a> {
    pub(super) rules: &'a Chess,
    pub spelling: Spelling,
    /// A cell of the usual board is well formed on a smaller one too.
    files: i32,
    ranks: u8,
    /// If it is given, the alphabets in which every letter so far would have meant the same.
    alike: Option<&'a Cell<Alphabets>>,
}

impl<'a> Lexer<'a> {
    pub fn new(rules: &'a Chess, spelling: Spelling) -> Self {
        let (files, ranks) = (rules.board.width().max(8), rules.board.height().max(8) as u8);
        Self { rules, spelling, files, ranks, alike: None }
    }

    pub(super) fn narrowing(self, alike: &'a Cell<Alphabets>) -> Self {
        Self { alike: Some(alike), ..self }
    }

    fn narrow(self, same: impl FnOnce() -> Alphabets) {
        if let Some(alike) = self.alike {
            alike.set(alike.get() & same());
        }
    }

    fn file_of(self, letter: char) -> Option<u8> {
        let file = match letter {
            'A'..='Z' if self.spelling.capital_files => column_index(letter.to_ascii_lowercase()),
            _ if letter.is_ascii() || self.files > 26 => column_index(letter),
            _ => {
                self.narrow(|| self.spelling.letters().with_same_files());
                self.spelling.letters().file(letter).map(|file| file as i32)
            }
        };
        file.filter(|file| *file < self.files).map(|file| file as u8)
    }

    pub fn file(self, input: &str) -> IResult<&str, Place> {
        let place = |letter| self.file_of(letter).map(Place::on_file);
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
        Ok((&input[length..], Place::on_rank(number - 1)))
    }

    pub fn cell(self, input: &str) -> IResult<&str, Place> {
        let (input, file) = self.file(input)?;
        self.rank(input).map(|(rest, rank)| (rest, file.and(rank)))
    }

    /// A cell, a file or a rank.
    pub fn place(self, input: &str) -> IResult<&str, Place> {
        alt((|i| self.cell(i), |i| self.file(i), |i| self.rank(i))).parse(input)
    }

    /// The English letter of the piece whose capital letter or figurine begins a text.
    fn capital(self, input: &str) -> Option<(&str, char)> {
        let mut letters = input.chars();
        let letter = letters.next()?;
        let english = match latin(letter) {
            _ if !letter.is_ascii() && figurine(letter).is_some() => figurine(letter),
            _ if self.spelling.alphabet != 0 => {
                self.narrow(|| with_same_pieces(self.spelling.alphabet, letter));
                return self.spelling.letters().piece(input);
            }
            'K' if input.starts_with("Kt") && self.file_of('t').is_none() => {
                return Some((&input[2..], 'N'));
            }
            letter @ ('K' | 'Q' | 'R' | 'B' | 'N' | 'P') => Some(letter),
            letter @ 'A'..='Z' => self.rules.army.kind(letter).map(|_| letter),
            _ => None,
        };
        // Some keyboards put a variation selector behind a figurine.
        Some((letters.as_str().trim_start_matches(['\u{fe0e}', '\u{fe0f}']), english?))
    }

    /// A piece's letter. It may be in lower case, unless that is a file.
    pub fn piece(self, input: &str) -> IResult<&str, char> {
        let piece = match input.chars().next() {
            Some(letter @ 'a'..='z') if letter == 'x' || self.file_of(letter).is_some() => None,
            Some(letter @ 'a'..='z') => self.small(letter).map(|piece| (&input[1..], piece)),
            _ => self.capital(input),
        };
        piece.ok_or(nom::Err::Error(Error::new(input, ErrorKind::Char)))
    }

    fn small(self, letter: char) -> Option<char> {
        let mut buffer = [0; 4];
        let capital = letter.to_ascii_uppercase().encode_utf8(&mut buffer);
        self.capital(capital).map(|(_, piece)| piece)
    }

    /// A piece's letter, where it cannot be a file.
    pub fn piece_in_any_case(self, input: &str) -> IResult<&str, char> {
        let meaning = |letter: char| {
            // Engines write `e7e8q` in every language.
            let english =
                matches!(letter, 'q' | 'r' | 'b' | 'n').then(|| letter.to_ascii_uppercase());
            self.small(letter).or(english)
        };
        let piece = alt((|i| self.piece(i), map_opt(anychar, meaning)));
        preceded(not(marks::en_passant), piece).parse(input)
    }

    /// `Q`, `=Q`, `(Q)` or, where pieces change, `>Q` and `P>Q`; and the cell after an `@`,
    /// if the game has such a thing.
    pub fn promotion(self, input: &str) -> IResult<&str, (char, Placing)> {
        let letter = |i| self.piece_in_any_case(i);
        let changes = !self.rules.options.changes.is_empty();
        let arrow = verify((opt(|i| self.piece(i)), char('>')), |_| changes);
        let piece = alt((
            preceded(char('='), letter),
            delimited(char('('), letter, char(')')),
            preceded(arrow, letter),
            |i| self.piece(i),
        ));
        (piece, |i| self.placing(i)).parse(input)
    }

    /// `N@f3`, `P@e4` or `@e4`, in a game with drops.
    pub fn drop(self, input: &str) -> IResult<&str, MovePattern> {
        let has_drops = verify(success(()), |()| self.rules.options.drops);
        let (rest, ((), letter, _, to)) =
            (has_drops, opt(|i| self.piece_in_any_case(i)), char('@'), |i| self.cell(i))
                .parse(input)?;
        Ok((rest, MovePattern::dropping(letter.unwrap_or('P'), to)))
    }

    /// `O-O` or `O-O-O`, and the piece that an effect needs, as in `O-O(Q)`.
    pub fn castling(self, input: &str) -> IResult<&str, MovePattern> {
        let (rest, wing) = castling(input)?;
        self.naming(MovePattern::castling(wing), rest)
    }

    /// A pattern with the piece that is named next, in a game whose effects may ask for one.
    pub fn naming(self, pattern: MovePattern, input: &str) -> IResult<&str, MovePattern> {
        match self.rules.effects_name_pieces().then(|| self.promotion(input)) {
            Some(Ok((rest, (letter, placed)))) => Ok((
                rest,
                MovePattern { change: Some(Change::Promotion(letter)), placed, ..pattern },
            )),
            _ => Ok((input, pattern)),
        }
    }

    pub fn placing(self, input: &str) -> IResult<&str, Placing> {
        opt(preceded(char('@'), |i| self.cell(i))).map(|cell| cell?.as_placing()).parse(input)
    }
}

/// `O-O`, `0-0` or `o-o` with any dash, `OO` or `00`, and their long forms.
fn castling(input: &str) -> IResult<&str, Wing> {
    let ring = || satisfy(|c| matches!(latin(c), 'O' | '0'));
    let any_ring = || ring().or(one_of("oо"));
    let more = || preceded(one_of(DASHES), any_ring());
    let wing =
        |(_, _, third): (_, _, Option<_>)| if third.is_some() { Wing::Long } else { Wing::Short };
    (any_ring(), more(), opt(more())).or((ring(), ring(), opt(ring()))).map(wing).parse(input)
}
