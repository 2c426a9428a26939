//! The words of a stone game: cells, alone or joined, and a few others.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt, recognize, value};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Offset, Parser};

use crate::board::{Names, column_index};
use crate::games::core::is_dot_or_dash;
use crate::games::stones::StoneGame;
use crate::games::stones::options::{Links, Play};
use crate::games::stones::parts::tile;

/// More cells than any turn has.
const MAX_CELLS: usize = 10_000;

/// A cell as it is written, on the board or off it.
#[derive(Clone)]
pub(crate) struct Name<'a> {
    pub column: &'a str,
    pub row: &'a str,
    /// Its bytes in the word.
    pub part: Range<usize>,
}

#[derive(Clone)]
pub(crate) enum Written<'a> {
    /// One cell, perhaps behind its colour: `e5`, `o:e5`.
    Cell(Name<'a>, Option<u8>),
    /// Several: `e2f3`, `n4-d4/e3`, `e468`. What they mean depends on the game.
    Cells(Vec<Name<'a>>),
    /// `f4*ne`, or with the cell in the word before.
    Tile(Option<Name<'a>>, u8),
    Pass(Option<u8>),
    /// Dashes or dots, for a move that is not made.
    Blank,
    SwapPieces,
    SwapSides,
    /// `x+e5`; `e+e5`, which clears the cell; and `x+`, which changes none.
    Setup(Option<Name<'a>>, Option<u8>),
}

/// Stars, captures, fills and the `(f)` of a forced move, which are not checked.
fn marks(input: &str) -> IResult<&str, &str> {
    let signs = take_while(|c| matches!(c, '!' | '?' | ':' | '+' | '-'));
    recognize((signs, opt(tag_no_case("(f)")), opt(char('.')))).parse(input)
}

fn digits(most: usize) -> impl Fn(&str) -> IResult<&str, &str> {
    move |input| take_while_m_n(1, most, |c: char| c.is_ascii_digit()).parse(input)
}

fn signed(input: &str) -> IResult<&str, &str> {
    recognize((opt(char('-')), digits(2))).parse(input)
}

fn colour(input: &str) -> IResult<&str, u8> {
    alt((value(0, char('x')), value(1, char('o')))).parse(input)
}

fn is_blank(word: &str) -> bool {
    word.chars().all(is_dot_or_dash) && word.len() > 1
}

/// Each character of a text.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()])
}

impl StoneGame {
    /// Whether one word may list several drops.
    fn has_series(&self) -> bool {
        self.options.play == Play::Drop && !self.is_single && !self.options.fixed_colours
    }

    /// The cell with which `input` begins. `word` is the whole word.
    fn cell<'a>(&self, word: &'a str, input: &'a str) -> IResult<&'a str, Name<'a>> {
        let board = self.board();
        let letters = if board.names() == Names::NoI && board.width() > 25 { 2 } else { 1 };
        let column = take_while_m_n(1, letters, |c| column_index(c).is_some());
        let (rest, (column, row)) = match board.names() {
            Names::Pairs => separated_pair(signed, char(','), signed).parse(input)?,
            _ => (column, digits(2)).parse(input)?,
        };
        Ok((rest, Name { column, row, part: word.offset(input)..word.offset(rest) }))
    }

    /// On a board of one-digit rows, `e468` is three cells of a column and `acg5` three of a row.
    fn shorthand<'a>(&self, word: &'a str, input: &'a str) -> Option<(&'a str, Vec<Name<'a>>)> {
        let board = self.board();
        (self.has_series() && board.height() <= 9 && !board.shape().is_open()).then_some(())?;
        let letters = take_while_m_n(1, 9, |c: char| c.is_ascii_lowercase());
        let (rest, (columns, rows)) = (letters, digits(9)).parse(input).ok()?;
        let rises = |text: &str| text.as_bytes().is_sorted_by(|a, b| a < b);
        let is_short = (columns.len() == 1) != (rows.len() == 1) && rises(columns) && rises(rows);
        let part = word.offset(input)..word.offset(rest);
        let names = pieces(columns).flat_map(|column| pieces(rows).map(move |row| (column, row)));
        is_short.then(|| {
            (rest, names.map(|(column, row)| Name { column, row, part: part.clone() }).collect())
        })
    }

    fn cells<'a>(&self, word: &'a str) -> Option<Vec<Name<'a>>> {
        let (mut names, mut rest) = (Vec::new(), word);
        while !rest.is_empty() && names.len() < MAX_CELLS {
            if let Some((after, several)) = self.shorthand(word, rest) {
                names.extend(several);
                rest = after;
            } else {
                let (after, name) = self.cell(word, rest).ok()?;
                names.push(name);
                rest = after;
            }
            let is_arrow_due = self.options.play == Play::Shoot && names.len() == 2;
            rest = match rest
                .strip_prefix('x')
                .filter(|it| is_arrow_due && it.starts_with(char::is_alphabetic))
            {
                Some(arrow) => arrow,
                None => terminated(marks, opt(one_of(",/"))).parse(rest).ok()?.0,
            };
        }
        let fits = match self.options.play {
            Play::Shoot => names.len() == 3 && word.contains(['/', 'x']),
            Play::Sesqui | Play::Neutral => names.len() <= 3,
            Play::Tile => false,
            _ => !names.is_empty() && !word.contains('/'),
        };
        (rest.is_empty() && fits).then_some(names)
    }

    /// The words that name a colour or a swap.
    fn special<'a>(&self, word: &'a str) -> Option<Written<'a>> {
        let cell = |input| self.cell(word, input);
        let pass = || tag_no_case("pass");
        let coloured = (terminated(colour, char(':')), alt((cell.map(Some), value(None, pass()))))
            .map(|(colour, name)| {
                name.map_or(Written::Pass(Some(colour)), |it| Written::Cell(it, Some(colour)))
            });
        let setup =
            separated_pair(alt((colour.map(Some), value(None, char('e')))), char('+'), opt(cell))
                .map(|(colour, name)| Written::Setup(name, colour));
        let swap = preceded(
            tag_no_case("swap"),
            alt((
                value(Written::SwapSides, tag_no_case("-sides")),
                value(Written::SwapPieces, opt(tag_no_case("-pieces"))),
            )),
        );
        let any = alt((value(Written::Pass(None), pass()), swap, coloured, setup));
        let (_, written) = all_consuming(terminated(any, marks)).parse(word).ok()?;
        let is_known = match written {
            Written::Pass(None) => true,
            Written::SwapPieces | Written::SwapSides => self.options.swap,
            _ => self.names_colours(),
        };
        is_known.then_some(written)
    }

    fn tile<'a>(&self, word: &'a str) -> Option<Written<'a>> {
        let cell = terminated(|input| self.cell(word, input), opt(one_of("*,-")));
        let point = take_while_m_n(1, 2, |c: char| c.is_ascii_alphabetic()).map_opt(tile::compass);
        let (_, (name, compass)) =
            all_consuming(terminated((opt(cell), point), marks)).parse(word).ok()?;
        (self.options.play == Play::Tile).then_some(Written::Tile(name, compass))
    }

    pub(super) fn parse_word<'a>(&self, word: &'a str) -> Option<Written<'a>> {
        let lone = all_consuming(terminated(|input| self.cell(word, input), marks)).parse(word);
        match lone {
            Ok((_, name)) if name.row.len() == 1 || self.shorthand(word, word).is_none() => {
                (self.options.play != Play::Shoot).then_some(Written::Cell(name, None))
            }
            _ if is_blank(word) => Some(Written::Blank),
            _ => self
                .special(word)
                .or_else(|| self.tile(word))
                .or_else(|| self.cells(word).map(Written::Cells)),
        }
    }

    /// Whether two cells in one word are one move, and not two.
    pub(super) fn joins_cells(&self) -> bool {
        self.options.links == Links::Move
            || matches!(self.options.play, Play::Sesqui | Play::Neutral | Play::Shoot)
    }
}

impl<'a> Written<'a> {
    pub fn names(&self) -> &[Name<'a>] {
        match self {
            Self::Cell(name, _) | Self::Tile(Some(name), _) | Self::Setup(Some(name), _) => {
                std::slice::from_ref(name)
            }
            Self::Cells(names) => names,
            _ => &[],
        }
    }
}
