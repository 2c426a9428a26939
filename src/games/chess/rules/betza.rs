//! Betza notation for leapers, riders and hoppers: `N`, `NN`, `R4`, `fmWfcF`, `mRcpR`, `nN`.

use nom::bytes::complete::take_while;
use nom::character::complete::{char, satisfy, u16};
use nom::combinator::{all_consuming, opt};
use nom::multi::many1;
use nom::{IResult, Parser};

use super::army::{Gait, Stride};
use crate::board::Step;

struct Term<'a> {
    modifiers: &'a str,
    atom: char,
    range: Option<u16>,
}

fn term(input: &str) -> IResult<&str, Term<'_>> {
    let modifiers = take_while(|c: char| c.is_ascii_lowercase());
    let (input, (modifiers, atom)) =
        (modifiers, satisfy(|c| c.is_ascii_uppercase())).parse(input)?;
    let (input, range) = opt(char(atom).map(|_| 0).or(u16)).parse(input)?;
    let range = range.map(|range| if range == 0 { Stride::FAR } else { range });
    Ok((input, Term { modifiers, atom, range }))
}

/// The leaps of an atom, and how often each is repeated.
fn atom(letter: char) -> Option<(&'static [Step], u16)> {
    Some(match letter {
        'W' => (&[(0, 1)], 1),
        'F' => (&[(1, 1)], 1),
        'D' => (&[(0, 2)], 1),
        'N' => (&[(1, 2)], 1),
        'A' => (&[(2, 2)], 1),
        'H' => (&[(0, 3)], 1),
        'C' | 'L' => (&[(1, 3)], 1),
        'Z' | 'J' => (&[(2, 3)], 1),
        'G' => (&[(3, 3)], 1),
        'K' => (&[(0, 1), (1, 1)], 1),
        'R' => (&[(0, 1)], Stride::FAR),
        'B' => (&[(1, 1)], Stride::FAR),
        'Q' => (&[(0, 1), (1, 1)], Stride::FAR),
        _ => return None,
    })
}

fn points((dx, dy): Step, direction: u8) -> bool {
    match direction {
        b'f' => dy > 0,
        b'b' => dy < 0,
        b'l' => dx < 0,
        b'r' => dx > 0,
        b'v' => dy != 0,
        _ => dx != 0,
    }
}

/// Whether direction letters admit a leap. A letter alone goes by the leap's longer leg; `fh` is
/// every forward leap; and in a pair such as `fl` or `fs` the second letter names the longer leg.
fn admits(mut directions: &[u8], leap: Step) -> bool {
    let upright = |direction: u8| b"fbv".contains(&direction);
    let mainly = |direction: u8| {
        let (across, along) = (leap.0.abs(), leap.1.abs());
        points(leap, direction) && (across == along || upright(direction) == (along > across))
    };
    let slanting = leap.0 != 0 && leap.1 != 0;
    let mut admitted = directions.is_empty();
    while let [first, rest @ ..] = directions {
        let (fits, used) = match rest.first() {
            Some(b'h') => (points(leap, *first), 2),
            Some(second) if slanting && upright(*first) != upright(*second) => {
                (points(leap, *first) && mainly(*second), 2)
            }
            Some(second) if second == first => (mainly(*first), 2),
            _ => (mainly(*first), 1),
        };
        admitted |= fits;
        directions = &directions[used..];
    }
    admitted
}

fn gait(modifiers: &str, range: u16) -> Result<Gait, &'static str> {
    let letters: Vec<char> = modifiers.chars().filter(|c| "pgn".contains(*c)).collect();
    match (&letters[..], range) {
        ([], _) => Ok(Gait::Plain),
        (['n'], 1) => Ok(Gait::Lame),
        (['n'], _) => Err("only a single leap can be lame, as in `nN`"),
        ([_], 1) => Err("only a rider can hop, as in `pR` or `gQ`"),
        (['p'], _) => Ok(Gait::Hopper),
        (['g'], _) => Ok(Gait::Grasshopper),
        _ => Err("a move has at most one of the Betza modifiers `p`, `g` and `n`"),
    }
}

/// White's strides for a piece, or what is wrong with its text.
pub(super) fn parse(text: &str) -> Result<Vec<Stride>, String> {
    let (_, terms) = all_consuming(many1(term)).parse(text.trim()).map_err(|_| {
        format!("`{text}` is no Betza notation: write it like `BN`, `NN`, `R4` or `fmWfcF`")
    })?;
    let mut strides = Vec::new();
    for Term { modifiers, atom: letter, range } in terms {
        let (leaps, usual_range) = atom(letter).ok_or_else(|| {
            format!("`{letter}` is no Betza atom: expected one of W F D N A H C Z G K Q R B")
        })?;
        let directions: Vec<u8> = modifiers.bytes().filter(|c| !b"mcpgn".contains(c)).collect();
        let stray = |(at, c): &(usize, &u8)| match c {
            b'h' => *at == 0 || directions[at - 1] == b'h',
            _ => !b"fblrvs".contains(c),
        };
        if let Some((_, c)) = directions.iter().enumerate().find(stray) {
            return Err(format!(
                "the Betza modifier `{}` is not supported here: use `m c p g n` and the directions \
                 `f b l r v s`, which `h` may follow",
                char::from(*c)
            ));
        }
        let range = range.unwrap_or(usual_range);
        let gait = gait(modifiers, range)?;
        let (moves, captures) = (modifiers.contains('m'), modifiers.contains('c'));
        let turned =
            |&(a, b): &Step| [(a, b), (b, a)].map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]);
        for step in leaps.iter().flat_map(turned).flatten() {
            let stride = Stride {
                moves: moves || !captures,
                captures: captures || !moves,
                gait,
                ..Stride::new(step, range)
            };
            if admits(&directions, step) && !strides.contains(&stride) {
                strides.push(stride);
            }
        }
    }
    if strides.len() > 256 {
        return Err("a piece can have at most 256 different leaps and rides".to_owned());
    }
    Ok(strides)
}
