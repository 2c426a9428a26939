//! Progressive chess strings: `g54:f3:g2:h1Q:f1+`, `N,,:h1`, `K...f5`, `d6,7,8Q`.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, one_of, u16};
use nom::combinator::{opt, peek, value};
use nom::multi::many_m_n;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::lexer::{DASHES, Lexer, TAKES};
use super::marks::{Marks, marks};
use crate::games::chess::rules::{Capture, Change, MovePattern, Place};

/// Unwritten moves, which neither capture nor promote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    /// One move for each comma.
    Commas(usize),
    Any,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub gap: Gap,
    /// The move, but for the piece that makes it.
    pub pattern: MovePattern,
    pub has_dash: bool,
    pub marks: Marks,
    pub part: Range<usize>,
}

/// The moves of one piece. Its first step may turn out to be its origin.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub piece: Option<char>,
    pub steps: Vec<Step>,
    /// The number of moves in all, if it is written.
    pub count: Option<usize>,
    /// Whether only a comma separates it from the word before, which it may then continue.
    pub may_join: bool,
    pub start: usize,
}

impl Route {
    /// Whether it can be a word of its own: a pawn's opens with its file.
    pub fn stands_alone(&self) -> bool {
        let first = &self.steps[0];
        let opens_with_file =
            first.pattern.to.names_file() && first.pattern.capture == Capture::Unsaid;
        self.piece.is_some()
            || first.pattern.is_whole()
            || (opens_with_file && first.gap == Gap::None)
    }
}

fn take(input: &str) -> IResult<&str, char> {
    one_of(TAKES).or(char(';')).parse(input)
}

/// `after_piece` makes a single comma a gap, as it is anyway before a capture.
fn gap(after_piece: bool, input: &str) -> IResult<&str, Gap> {
    let least = if after_piece { 1 } else { 2 };
    let commas =
        take_while_m_n(least, usize::MAX, |c| c == ',').map(|run: &str| Gap::Commas(run.len()));
    let dots = take_while_m_n(2, usize::MAX, |c| c == '.').or(take_while1(|c| c == '…'));
    let before_take = value(Gap::Commas(1), terminated(char(','), peek(take)));
    opt(alt((commas, before_take, value(Gap::Any, dots))))
        .map(|gap| gap.unwrap_or(Gap::None))
        .parse(input)
}

/// Reads a text, and gives places as offsets in it.
#[derive(Clone, Copy)]
struct RouteParser<'a> {
    lexer: Lexer<'a>,
    length: usize,
}

impl RouteParser<'_> {
    fn step(self, after_piece: bool, input: &str) -> IResult<&str, Step> {
        let lexer = self.lexer;
        let going = |capture, to| MovePattern { capture, to, ..MovePattern::default() };
        let target = alt((
            preceded(take, |i| lexer.place(i)).map(|to| (going(Capture::Required, to), false)),
            preceded(take, |i| lexer.piece(i))
                .map(|kind| (going(Capture::Of(kind), Place::default()), false)),
            (opt(one_of(DASHES)), |i| lexer.place(i))
                .map(|(dash, to)| (going(Capture::Unsaid, to), dash.is_some())),
        ));
        let (rest, (gap, (mut pattern, has_dash), promotion, marks)) =
            (|i| gap(after_piece, i), target, opt(|i| lexer.promotion(i)), marks).parse(input)?;
        if let Some((letter, placed)) = promotion {
            (pattern.change, pattern.placed) = (Some(Change::Promotion(letter)), placed);
        }
        let part = self.length - input.len()..self.length - rest.len();
        Ok((rest, Step { gap, pattern, has_dash, marks, part }))
    }

    /// A word, of which no more than `most` steps are read.
    fn route(self, most: usize, input: &str) -> IResult<&str, Route> {
        let start = self.length - input.len();
        let route = |piece, steps, count| Route { piece, steps, count, may_join: false, start };
        let drop = |i| self.lexer.drop(i).and_then(|(rest, it)| self.lexer.naming(it, rest));
        if let Ok((rest, (pattern, marks))) =
            (drop.or(|i| self.lexer.castling(i)), marks).parse(input)
        {
            let part = start..self.length - rest.len();
            let step = Step { gap: Gap::None, pattern, has_dash: false, marks, part };
            return Ok((rest, route(None, vec![step], None)));
        }
        let (input, piece) = opt(|i| self.lexer.piece(i)).parse(input)?;
        let (input, first) = self.step(piece.is_some(), input)?;
        let (input, mut steps) = many_m_n(0, most, |i| self.step(false, i)).parse(input)?;
        steps.insert(0, first);
        let (input, count) = opt((delimited(char('['), u16, char(']')), marks)).parse(input)?;
        if let (Some((_, marks)), Some(last)) = (count, steps.last_mut())
            && !marks.claims_nothing()
        {
            last.marks = marks;
        }
        Ok((input, route(piece, steps, count.map(|(count, _)| count.into()))))
    }
}

fn separator(input: &str) -> IResult<&str, &str> {
    take_while(|c: char| c.is_whitespace() || matches!(c, ',' | '/' | ';')).parse(input)
}

/// The words of a text from an offset on, or the bytes of the first that cannot be read. Reading
/// stops where the words are sure to hold more than `moves` moves.
pub(super) fn routes(
    lexer: Lexer,
    text: &str,
    start: usize,
    moves: usize,
) -> Result<Vec<Route>, Range<usize>> {
    let parser = RouteParser { lexer, length: text.len() };
    // A word has at most one place that is no move.
    let mut steps_left = 2 * moves + 4;
    let (mut routes, mut rest, mut separated_by) = (Vec::new(), text[start..].trim_start(), "");
    while !rest.is_empty() && steps_left > 0 {
        let at = text.len() - rest.len();
        let word = || at..at + rest.find(char::is_whitespace).unwrap_or(rest.len());
        let (after, mut route) = parser.route(steps_left, rest).map_err(|_| word())?;
        let first = &route.steps[0].pattern;
        route.may_join = separated_by == "," && route.piece.is_none() && !first.is_whole();
        steps_left = steps_left.saturating_sub(route.steps.len());
        let (next, between) = separator(after).map_err(|_| word())?;
        let is_separated = next.is_empty() || !matches!(between, "" | ";") || steps_left == 0;
        let ends_in_gap = between.contains(",,") && steps_left > 0;
        if !is_separated || ends_in_gap || !(route.may_join || route.stands_alone()) {
            return Err(word());
        }
        routes.push(route);
        (rest, separated_by) = (next, between);
    }
    Ok(routes)
}
