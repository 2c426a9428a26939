//! Descriptive notation and old algebraic: `QKt-Q2`, `K's B. takes P. (ch.)`, `Ktb8-d7`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, success, value, verify};
use nom::multi::fold_many_m_n;
use nom::sequence::{delimited, preceded, terminated};

use super::phrase::{ALL_FILES, Act, Files, Man, Marks, Phrase, Spot, home_files, wing};
use super::words::{Parsed, marks, name, no_match, rank, spaced, word};
use crate::games::chess::notation::lexer::DASHES;
use crate::games::chess::rules::Wing;

/// The files that one or two names stand for: `K`, `B`, `Q Kt`.
pub(super) fn files_of(names: &[char]) -> Option<Files> {
    match *names {
        [only] => Some(home_files(only)),
        [side, piece] if wing(piece).is_none() => Some(wing(side)? & home_files(piece)),
        _ => None,
    }
    .filter(|files| *files != 0)
}

fn man_of(names: &[char]) -> Option<Man> {
    let (&letter, before) = names.split_last()?;
    let files = match (before, letter) {
        ([], _) => ALL_FILES,
        (_, 'P') => files_of(before)?,
        ([side], 'R' | 'N' | 'B') => wing(*side)?,
        _ => return None,
    };
    Some(Man { letter, files, is_doubled: false })
}

/// What `go_on` makes of the longest run of names that it takes, and of the text after that.
fn named<'t, T>(
    input: &'t str,
    go_on: impl Fn(&[char], &'t str) -> Option<(&'t str, T)>,
) -> Parsed<'t, T> {
    let (mut names, mut rests, mut count) = ([' '; 3], [input; 4], 0);
    while let Some((rest, letter)) = name(rests[count]).ok().filter(|_| count < names.len()) {
        (names[count], rests[count + 1]) = (letter, rest);
        count += 1;
    }
    let found = (1..=count).rev().find_map(|count| go_on(&names[..count], rests[count]));
    found.map_or_else(|| no_match(input), Ok)
}

fn files(input: &str) -> Parsed<'_, Files> {
    named(input, |names, rest| Some((rest, files_of(names)?)))
}

fn spot((files, rank): (Files, Option<u8>)) -> Spot {
    Spot { files, rank, is_algebraic: false }
}

/// A cell whose rank is written.
fn whole_cell(input: &str) -> Parsed<'_, Spot> {
    (files, rank.map(Some)).map(spot).parse(input)
}

/// A file, a rank or both, in algebraic letters.
fn algebraic(input: &str) -> Parsed<'_, Spot> {
    let file = one_of("abcdefgh").map(|letter| 1 << (letter as u8 - b'a'));
    let rank = || one_of("12345678").map(|digit| Some(digit as u8 - b'1'));
    let rank_after_file = terminated(spaced(1, rank()), not(satisfy(|it| it.is_ascii_digit())));
    let parts = (file, rank_after_file.or(success(None))).or((success(ALL_FILES), rank()));
    parts.map(|parts| Spot { is_algebraic: true, ..spot(parts) }).parse(input)
}

fn algebraic_cell(input: &str) -> Parsed<'_, Spot> {
    spaced(1, verify(algebraic, |it| it.files != ALL_FILES && it.rank.is_some())).parse(input)
}

/// Where a man goes. With no rank it is the first, and `his` is the man's own file or wing.
fn destination(man: Man, input: &str) -> Parsed<'_, Spot> {
    let side = wing(man.letter).unwrap_or(if man.letter == 'P' { ALL_FILES } else { man.files });
    let own = man.files & if man.letter == 'P' { ALL_FILES } else { home_files(man.letter) };
    let his = || (word(&["his", "her", "its"]), opt(word(&["own"])));
    let on_side = files.map(|files| if files & side == 0 { files } else { files & side });
    let ranked = || rank.or(success(0)).map(Some);
    let described = alt((
        (preceded(his(), on_side), ranked()),
        (preceded(opt(word(&["the"])), files), ranked()),
        (value(own, opt(his())), rank.map(Some)),
    ));
    algebraic_cell.or(described.map(spot)).parse(input)
}

/// `(B1)`, `(on R4)`, `(K)`, `/1`, `at K's 4th`.
fn origin(input: &str) -> Parsed<'_, Spot> {
    let part = || {
        let one_rank = (success(ALL_FILES), rank.map(Some));
        algebraic_cell.or((files, opt(rank)).or(one_rank).map(spot))
    };
    let on = || word(&["on", "at", "from"]);
    alt((
        delimited((spaced(1, char('(')), opt(on())), part(), spaced(1, char(')'))),
        preceded(char('/'), part()),
        preceded(on(), whole_cell),
    ))
    .parse(input)
}

fn dash(input: &str) -> Parsed<'_, ()> {
    spaced(2, fold_many_m_n(1, 2, one_of(DASHES), || (), |(), _| ())).parse(input)
}

fn takes(input: &str) -> Parsed<'_, ()> {
    spaced(2, value((), one_of("xX×")).or(value((), word(&["takes", "take", "tks"])))).parse(input)
}

fn target(input: &str) -> Parsed<'_, Act> {
    // In `B. takes Kt. 5. Q. takes B.` the figure numbers the reply.
    let is_numbered = |text: &str, rest: &str| {
        let cell = &text.as_bytes()[..text.len() - rest.len()];
        matches!((cell, rest.as_bytes()), ([.., b' ', b'1'..=b'8', b'.'], [b' ', b'A'..=b'Z', ..]))
    };
    if let Ok((rest, cell)) = algebraic_cell.or(whole_cell).parse(input)
        && !is_numbered(input, rest)
    {
        return Ok((rest, Act::Takes(None, cell)));
    }
    let victim = |input| named(input, |names, rest| Some((rest, man_of(names)?)));
    // `(Q)` is no file here, but what a pawn becomes.
    let place = verify(origin, |it| it.rank.is_some()).or(success(Spot::ANYWHERE));
    (opt(word(&["the"])), opt(word(&["doubled"])), victim, place)
        .map(|(_, doubled, victim, place)| {
            Act::Takes(Some(Man { is_doubled: doubled.is_some(), ..victim }), place)
        })
        .parse(input)
}

/// What names no cell, or only as an afterthought: `checks at Q's 7th`, `moves`, `two`.
fn vague(man: Man, input: &str) -> Parsed<'_, Act> {
    let at = || {
        preceded(word(&["at", "on"]), move |input| destination(man, input))
            .or(success(Spot::ANYWHERE))
    };
    let steps = terminated(word(&["one", "two"]), opt(word(&["squares", "square", "sq", "steps"])));
    let queens = delimited(opt(spaced(1, char('"'))), word(&["queens"]), opt(char('"')));
    let promotes = value((), queens).or(nom::combinator::peek(value((), word(&["becomes"]))));
    let of_pawn = steps.map(|index| Act::Steps(index as u8 + 1)).or(value(Act::Promotes, promotes));
    alt((
        preceded(word(&["checkmates", "mates"]), at()).map(Act::Mates),
        preceded(word(&["checks"]), at()).map(Act::Checks),
        value(Act::Goes(Spot::ANYWHERE), word(&["moves", "interposes", "covers", "anywhere"])),
        value(Act::Takes(None, Spot::ANYWHERE), word(&["takes", "retakes"])),
        verify(of_pawn, |_| man.letter == 'P'),
    ))
    .parse(input)
}

/// All that follows the man, but for the marks.
fn travel(man: Man, input: &str) -> Parsed<'_, (Spot, Act)> {
    let from = || origin.or(success(Spot::ANYWHERE));
    let to = || dash.or(value((), (opt(word(&["moves"])), word(&["to"]))));
    let goes = || spaced(2, move |input| destination(man, input)).map(Act::Goes);
    let joined = || preceded(to(), goes()).or(preceded(takes, spaced(2, target)));
    alt((
        (preceded(dash, algebraic_cell), verify(joined(), is_algebraic)),
        (from(), joined()),
        (algebraic, verify(joined().or(algebraic_cell.map(Act::Goes)), is_algebraic)),
        (preceded(dash, origin), goes()),
        (success(Spot::ANYWHERE), algebraic_cell.map(Act::Goes)),
        (from(), |input| vague(man, input)),
        (success(Spot::ANYWHERE), preceded(char(' '), whole_cell).map(Act::Goes)),
    ))
    .parse(input)
}

pub(super) fn is_algebraic(act: &Act) -> bool {
    matches!(act, Act::Goes(spot) | Act::Takes(_, spot) if spot.is_algebraic)
}

fn castling(input: &str) -> Parsed<'_, Option<Wing>> {
    let ring = || one_of("Oo0");
    let more = || (dash, spaced(1, ring()));
    let rings = (ring(), more(), opt(more())).map(|(.., third)| Some(third.is_some()));
    let side = || {
        let lead = (opt(word(&["on", "with", "to"])), opt(word(&["the", "his"])));
        let rook = opt(verify(name, |it| *it == 'R'));
        let by_name = verify(name, |it| wing(*it).is_some()).map(|it| it == 'Q');
        delimited(lead, by_name, (rook, opt((opt(char('-')), word(&["side"])))))
            .or(word(&["short", "long"]).map(|index| index == 1))
    };
    let enclosed = delimited(spaced(1, char('(')), side(), char(')'));
    let in_words = preceded(word(&["castles", "castle"]), opt(enclosed.or(side())));
    let wing = |is_long| if is_long { Wing::Long } else { Wing::Short };
    rings.or(in_words).map(|is_long| is_long.map(wing)).parse(input)
}

/// A pawn's move in today's notation, which is none of this one but may stand in a book's table.
pub(super) fn modern_pawn_move(input: &str) -> Parsed<'_, Marks> {
    let file = || one_of("abcdefgh");
    let cells = (opt((file(), one_of("x:×"))), file(), one_of("12345678"), opt(one_of("QRBN")));
    preceded(cells, marks).parse(input)
}

/// The longest move with which a text begins.
pub(super) fn phrase(input: &str) -> Parsed<'_, Phrase> {
    if !input.starts_with(['K', 'Q', 'R', 'B', 'N', 'S', 'P', 'C', 'O', 'o', '0']) {
        return no_match(input);
    }
    let king = Man { letter: 'K', files: ALL_FILES, is_doubled: false };
    let castles = castling.map(|wing| (king, (Spot::ANYWHERE, Act::Castles(wing))));
    let moves = |input| {
        named(input, |names, rest| {
            let man = man_of(names)?;
            travel(man, rest).ok().map(|(rest, travel)| (rest, (man, travel)))
        })
    };
    let (rest, (man, (from, act))) = castles.or(moves).parse(input)?;
    // `P-K8Q`
    let joined = terminated(one_of("QRBN"), not(satisfy(char::is_alphabetic)));
    let (rest, (promotion, marks)) =
        (opt(verify(joined, |_| man.letter == 'P')), marks).parse(rest)?;
    Ok((rest, Phrase { man, from, act, marks: marks.and(Marks { promotion, ..Marks::default() }) }))
}
