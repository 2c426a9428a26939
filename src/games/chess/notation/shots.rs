//! The notation of chess with weapons: `Ng4:h3`, `Qh4:::`, `Rd5:(g)de6e5`, `Ne2g3f5`.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{cond, eof, opt, peek, success, value, verify};
use nom::multi::many_m_n;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::lexer::{DASHES, Lexer, castling};
use super::search::{Line, Search, merge};
use crate::board::{Cell, MAX_SIDE};
use crate::games::chess::options::{Aftermath, Firing, Weapon};
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Change, MovePattern, PieceFilter, Place, Rules};
use crate::games::core::{Diagnostic, Refusal, counted, listed};

/// More moves than any one word can hold.
const MAX_ROUTE: usize = 1 << 17;

/// A word: successive moves of one piece, and what is said of the last one's weapon.
struct Word {
    moves: Vec<MovePattern>,
    shot: Option<Shot>,
}

struct Shot {
    colons: usize,
    weapon: Option<Weapon>,
    victims: Vec<Place>,
}

/// Files that share a rank: `de6`.
fn group<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, Vec<Place>> {
    let cells = |(files, rank): (Vec<Place>, Place)| {
        files.iter().map(|file| Place { file: file.file, ..rank }).collect()
    };
    (many_m_n(1, MAX_SIDE, |i| lexer.file(i)), |i| lexer.rank(i)).map(cells).parse(input)
}

/// Each game has only the marks that it needs: a tag where weapons alternate, and a count of
/// colons where the player has a choice or pays a price.
fn shot<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, Shot> {
    let options = &lexer.rules.options;
    let tagged = options.firing == Firing::Alternating;
    let counts = !tagged
        && (options.firing == Firing::Optional || options.aftermath != Aftermath::Unchanged);
    let colons = verify(take_while1(|c| c == ':').map(str::len), |colons| *colons == 1 || counts);
    let tag = alt((
        value(Weapon::MachineGun, tag_no_case("(mg)")),
        value(Weapon::Grenade, tag_no_case("(g)")),
    ));
    let (input, (colons, weapon)) = (colons, cond(tagged, tag)).parse(input)?;
    let (input, groups) =
        many_m_n(0, if colons == 1 { 256 } else { 0 }, |i| group(lexer, i)).parse(input)?;
    Ok((input, Shot { colons, weapon, victims: groups.concat() }))
}

fn route<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, Vec<MovePattern>> {
    let (cell, file) = (|i| lexer.cell(i), |i| lexer.file(i));
    let bishop = value('B', terminated(char('b'), peek(file)));
    let (input, piece) = opt(alt((|i| lexer.piece(i), bishop))).parse(input)?;
    // Where a word is a route its first cell is a move, unless a dash follows.
    let has_routes = lexer.rules.options.routes;
    let line = verify(alt((file, |i| lexer.rank(i))), |_| piece.is_some());
    let origin = alt((
        terminated(cell, one_of(DASHES)),
        verify(terminated(cell, peek(cell)), |_| !has_routes),
        terminated(line, peek(cell)),
        success(Place::default()),
    ));
    let arrival = (cell, opt(|i| lexer.promotion(i))).map(|(to, promotion)| MovePattern {
        to,
        change: promotion.map(|(letter, _)| Change::Promotion(letter)),
        ..MovePattern::default()
    });
    let most = if has_routes { MAX_ROUTE } else { 1 };
    let (input, (from, mut moves)) = (origin, many_m_n(1, most, arrival)).parse(input)?;
    moves[0].filter =
        piece.filter(|letter| *letter != 'P').map_or(PieceFilter::Pawn, PieceFilter::Letter);
    moves[0].from = from;
    for at in 1..moves.len() {
        moves[at].from = moves[at - 1].to;
    }
    Ok((input, moves))
}

fn parse(lexer: Lexer, word: &str) -> Option<Word> {
    let moves = castling.map(|wing| vec![MovePattern::castling(wing)]).or(|i| route(lexer, i));
    let idle = || take_while(|c| matches!(c, '!' | '?' | '+' | '#' | ' '));
    let (_, (moves, shot, _, _)) =
        (moves, opt(|i| shot(lexer, i)), idle(), eof).parse(word).ok()?;
    Some(Word { moves, shot })
}

pub(super) fn is_move(lexer: Lexer, word: &str) -> bool {
    parse(lexer, word).is_some()
}

/// Plays one word in each line.
pub(super) fn play<'s>(
    search: &mut Search,
    lexer: Lexer,
    lines: &[Line<'s>],
    text: &str,
    part: &Range<usize>,
) -> Result<Vec<Line<'s>>, Refusal> {
    let options = &lexer.rules.options;
    let Some(word) = parse(lexer, text) else {
        let expected = match options.firing {
            Firing::Alternating => "one like `Nf3`, `Nf6:(mg)e4` or `g6:(g)g5`",
            _ => "one like `Nf3`, `b5:` or `Nd5:de6`",
        };
        return Err(Refusal::not_a_move(text, expected, search.budget.explain).at(part.clone()));
    };
    let mut found = Vec::new();
    for (index, pattern) in word.moves.iter().enumerate() {
        let shot = word.shot.as_ref().filter(|_| index + 1 == word.moves.len());
        let weapons: Vec<Option<Weapon>> = match shot {
            Some(Shot { weapon: None, .. }) => options.weapons.iter().copied().map(Some).collect(),
            _ => vec![shot.and_then(|shot| shot.weapon)],
        };
        let mut next = Vec::new();
        for line in if index == 0 { lines } else { &found[..] } {
            for weapon in &weapons {
                let mut fired = Vec::new();
                search.advance(
                    line,
                    &MovePattern { weapon: *weapon, ..*pattern },
                    part,
                    &mut fired,
                )?;
                fired.retain_mut(|after| hits_as_written(search, shot, line, after, part));
                next.append(&mut fired);
            }
        }
        merge(&mut next, true);
        found = search.survivors(next)?;
    }
    if search.budget.explain
        && text.starts_with(char::is_lowercase)
        && matches!(word.moves[0].filter, PieceFilter::Letter(_))
    {
        for line in &mut found {
            search.warn(
                line,
                Some(Diagnostic::new(
                    rule::LOWER_CASE,
                    "a piece's letter is written in lower case",
                )),
                part,
            );
        }
    }
    Ok(found)
}

/// Whether a move has taken what its mark says.
fn hits_as_written(
    search: &mut Search,
    shot: Option<&Shot>,
    before: &Line,
    after: &mut Line,
    part: &Range<usize>,
) -> bool {
    let rules = search.rules;
    if shot.is_none() && !search.budget.explain {
        return true;
    }
    let hit = rules.captures(&before.state, &after.state);
    let names = || listed(&rules.names(&hit).unwrap_or_default(), "and");
    let Some(shot) = shot else {
        let unmarked = || {
            Diagnostic::new(
                rule::MISSING_MARK,
                format!("the move captures on {}, but has no mark", names()),
            )
        };
        search.warn(after, (!hit.is_empty()).then(unmarked), part);
        return true;
    };
    let Some(written) = untrue_claim(rules, shot, &hit) else {
        return true;
    };
    let weapon = after.last.and_then(|mv| mv.weapon).unwrap_or_default().name();
    let why = || {
        let place = after.last.map(|mv| rules.board.name(mv.to)).unwrap_or_default();
        let message = format!(
            "the mark claims {}, but from {place} the {weapon} hits {}",
            written(),
            names()
        );
        rules.refuse(rule::WRONG_VICTIMS, message, &hit)
    };
    search.fail(part, 1, why);
    false
}

/// The mark's claim in words, if it is not what was hit.
fn untrue_claim<'a>(
    rules: &Rules,
    shot: &'a Shot,
    hit: &[Cell],
) -> Option<impl Fn() -> String + 'a> {
    let is_true = if shot.victims.is_empty() {
        let counts = shot.colons > 1 || rules.options.firing == Firing::Optional;
        !counts || shot.colons == hit.len()
    } else {
        shot.victims.len() == hit.len()
            && hit.iter().all(|cell| shot.victims.contains(&rules.place(*cell)))
    };
    (!is_true).then_some(|| match shot.victims.is_empty() {
        true => counted(shot.colons, "victim"),
        false => listed(&shot.victims.iter().map(|place| place.text()).collect::<Vec<_>>(), "and"),
    })
}
