//! Words such as `h1-f3`, `d1.d5^^`, `f5^` and `^j5h7`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, one_of};
use nom::combinator::verify;
use nom::multi::{many0_count, many1, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::games::core::{cell_name, whole_word};

/// One word of a turn. A pass has nothing in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Part<'a> {
    /// The cells that a soldier goes through: none, or two and more.
    pub route: Vec<&'a str>,
    /// The cells that the king is said to visit.
    pub visits: Vec<&'a str>,
    pub carets: usize,
}

impl<'a> Part<'a> {
    pub fn parse(word: &'a str) -> Option<Self> {
        let visits = preceded(char('^'), many1(cell_name)).map(|visits| Self {
            visits,
            carets: 1,
            ..Self::default()
        });
        whole_word(alt((tag_no_case("pass").map(|_| Self::default()), visits, route)), word)
    }

    pub fn first_cell(&self) -> Option<&'a str> {
        self.route.first().or(self.visits.first()).copied()
    }
}

fn route(input: &str) -> IResult<&str, Part<'_>> {
    let cells_and_carets = (separated_list1(one_of("-.–"), cell_name), many0_count(char('^')));
    let does_something = |(cells, carets): &(Vec<&str>, usize)| cells.len() > 1 || *carets > 0;
    let (rest, (mut route, carets)) = verify(cells_and_carets, does_something).parse(input)?;
    let visits = route.last().filter(|_| carets > 0).into_iter().copied().collect();
    if route.len() == 1 {
        route.clear();
    }
    Ok((rest, Part { route, visits, carets }))
}
