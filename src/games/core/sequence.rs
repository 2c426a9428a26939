//! How many moves each turn has: `1 2*`, `(1 2 1)*`, `(1 2 2)+2`, `1 2 3 ...`.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, space0, u16};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

/// Some lengths, then a cycle of lengths that may grow each time round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sequence {
    opening: Vec<u16>,
    cycle: Vec<u16>,
    growth: u16,
}

impl Default for Sequence {
    fn default() -> Self {
        Self { opening: Vec::new(), cycle: vec![1], growth: 0 }
    }
}

impl Sequence {
    /// The length of a turn, counted from 0.
    pub fn length(&self, turn: usize) -> usize {
        match turn.checked_sub(self.opening.len()) {
            None => self.opening[turn].into(),
            Some(turn) => {
                let rounds = turn / self.cycle.len();
                usize::from(self.cycle[turn % self.cycle.len()]) + rounds * usize::from(self.growth)
            }
        }
    }

    /// Whether every turn is one move.
    pub fn is_single(&self) -> bool {
        !self.grows() && self.opening.iter().chain(&self.cycle).all(|length| *length == 1)
    }

    pub fn grows(&self) -> bool {
        self.growth > 0
    }

    /// The shortest cycle that, growing evenly, goes on as the lengths began.
    fn continuing(lengths: &[u16]) -> Option<Self> {
        (1..=lengths.len() / 2).find_map(|period| {
            let growth = lengths[period].checked_sub(lengths[0])?;
            let mut pairs = lengths.iter().zip(&lengths[period..]);
            pairs.all(|(a, b)| b.checked_sub(*a) == Some(growth)).then(|| Self {
                opening: Vec::new(),
                cycle: lengths[..period].to_vec(),
                growth,
            })
        })
    }
}

fn length(input: &str) -> IResult<&str, u16> {
    delimited(space0, u16, (space0, opt(char(',')), space0)).parse(input)
}

fn growth(input: &str) -> IResult<&str, u16> {
    let plus = preceded(char('+'), opt(u16)).map(|step| step.unwrap_or(1));
    alt((value(0, char('*')), plus)).parse(input)
}

fn sequence(input: &str) -> IResult<&str, Option<Sequence>> {
    let bracketed = (many0(length), delimited(char('('), many1(length), char(')')), growth)
        .map(|(opening, cycle, growth)| Some(Sequence { opening, cycle, growth }));
    let last_repeats = (many1(length), growth).map(|(mut opening, growth)| {
        let cycle = vec![opening.pop()?];
        Some(Sequence { opening, cycle, growth })
    });
    let dotted = (many1(length), tag("...")).map(|(lengths, _)| Sequence::continuing(&lengths));
    all_consuming(alt((bracketed, last_repeats, dotted))).parse(input)
}

impl FromStr for Sequence {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match sequence(text.trim()) {
            Ok((_, Some(found))) if found.opening.contains(&0) || found.cycle.contains(&0) => {
                Err("a turn cannot have 0 moves".to_owned())
            }
            Ok((_, Some(found))) => Ok(found),
            Ok((_, None)) => {
                Err(format!("`{text}` does not show its pattern twice before the dots"))
            }
            Err(_) => Err(format!(
                "`{text}` is no sequence: write it like `1 2*`, `(1 2 1)*`, `1 2 3 ...` or `(1 2 2)+2`"
            )),
        }
    }
}
