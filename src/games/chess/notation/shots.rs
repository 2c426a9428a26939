//! The notation of chess with weapons: `Ng4:h3`, `Qh4:::`, `Rd5:(g)de6e5`, `Ne2g3f5`.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{cond, eof, opt, peek, success, value, verify};
use nom::multi::many_m_n;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::Grammar;
use super::letters::piece_named;
use super::lexer::{DASHES, Lexer};
use crate::board::MAX_SIDE;
use crate::games::chess::options::{Aftermath, Firing, Weapon};
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Change, Chess, Misfit, MovePattern, PieceFilter, Place, State};
use crate::games::core::{Branch, Diagnostic, Played, Search, listed};

/// More moves than any one word can hold.
const MAX_ROUTE: usize = 1 << 17;

/// A word: successive moves of one piece, and what is said of the last one's weapon.
pub(super) struct Word {
    moves: Vec<MovePattern>,
    shot: Option<Shot>,
    has_small_letter: bool,
}

struct Shot {
    colons: usize,
    /// Whether even one colon says how many victims there are.
    is_counted: bool,
    weapon: Option<Weapon>,
    victims: Vec<Place>,
}

/// Files that share a rank: `de6`.
fn group<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, Vec<Place>> {
    let cells =
        |(files, rank): (Vec<Place>, Place)| files.iter().map(|file| file.and(rank)).collect();
    (many_m_n(1, MAX_SIDE, |i| lexer.file(i)), |i| lexer.rank(i)).map(cells).parse(input)
}

/// The mark of a capture, in the forms that the game needs: with `(g)` or `(mg)` where weapons
/// alternate, and with a colon for each victim where firing is optional or harms the piece.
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
    let signs = input.len() - input.trim_start_matches(['*', ':']).len();
    if options.notation.weapon_signs && signs > 0 && !input[signs..].starts_with('(') {
        let (sign, weapon) = match input.starts_with('*') {
            true => ('*', Weapon::Grenade),
            false => (':', Weapon::MachineGun),
        };
        let (rest, run) = take_while1(|c| c == sign).parse(input)?;
        let (colons, weapon) = (run.len(), Some(weapon));
        return Ok((rest, Shot { colons, is_counted: true, weapon, victims: Vec::new() }));
    }
    let (input, (colons, weapon)) = (colons, cond(tagged, tag)).parse(input)?;
    let (input, groups) =
        many_m_n(0, if colons == 1 { 256 } else { 0 }, |i| group(lexer, i)).parse(input)?;
    let is_counted = options.firing == Firing::Optional;
    Ok((input, Shot { colons, is_counted, weapon, victims: groups.concat() }))
}

fn route<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, Vec<MovePattern>> {
    let (cell, file) = (|i| lexer.cell(i), |i| lexer.file(i));
    let bishop = value('B', terminated(char('b'), peek(file)));
    let (input, piece) = opt(alt((|i| lexer.piece(i), bishop))).parse(input)?;
    // Where a word is a route its first cell is a move, unless a dash follows.
    let has_routes = lexer.rules.options.notation.routes;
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
    moves[0].filter = piece_named(piece);
    moves[0].from = from;
    for at in 1..moves.len() {
        moves[at].from = moves[at - 1].to;
    }
    Ok((input, moves))
}

#[derive(Clone, Copy)]
pub(super) struct Shots;

impl Grammar for Shots {
    type Written = Word;

    fn name(self, rules: &Chess) -> &'static str {
        match rules.options.firing {
            _ if rules.options.notation.weapon_signs => "shots with signs",
            Firing::Alternating => "shots with weapons",
            Firing::Automatic if rules.options.aftermath == Aftermath::Unchanged => "shots",
            _ => "counted shots",
        }
    }

    fn expected(self, rules: &Chess) -> &'static str {
        match rules.options.firing {
            _ if rules.options.notation.weapon_signs => "one like `Nf3`, `d5*` or `Ng5::`",
            Firing::Alternating => "one like `Nf3`, `Nf6:(mg)e4` or `g6:(g)g5`",
            _ => "one like `Nf3`, `b5:` or `Nd5:de6`",
        }
    }

    fn parse(self, lexer: Lexer, word: &str) -> Option<Word> {
        let moves = (|i| lexer.castling(i)).map(|pattern| vec![pattern]).or(|i| route(lexer, i));
        let idle = || take_while(|c| matches!(c, '!' | '?' | '+' | '#' | ' '));
        let (_, (moves, shot, _, _)) =
            (moves, opt(|i| shot(lexer, i)), idle(), eof).parse(word).ok()?;
        let has_small_letter = word.starts_with(char::is_lowercase)
            && matches!(moves[0].filter, PieceFilter::Letter(_));
        Some(Word { moves, shot, has_small_letter })
    }

    fn resolve(self, search: &mut Search<Chess>, word: &Word) -> Played<Chess> {
        for (index, pattern) in word.moves.iter().enumerate() {
            let shot = word.shot.as_ref().filter(|_| index + 1 == word.moves.len());
            let named = shot.and_then(|shot| shot.weapon);
            let choice = search.rules.options.weapons.iter().copied().map(Some);
            let is_open = shot.is_some() && named.is_none();
            let weapons = choice.filter(|_| is_open).chain((!is_open).then_some(named));
            search.each(&mut |search, before, found| {
                for weapon in weapons.clone() {
                    let mut fired = Vec::new();
                    search.advance(&before, &MovePattern { weapon, ..*pattern }, &mut fired)?;
                    found.extend(
                        fired
                            .into_iter()
                            .filter(|after| hits_as_written(search, shot, &before, after)),
                    );
                }
                Ok(())
            })?;
        }
        if word.has_small_letter && search.budget.explain {
            search.warn_all(Diagnostic::new(
                rule::LOWER_CASE,
                "a piece's letter is written in lower case",
            ));
        }
        Ok(())
    }
}

/// Whether a move has taken what its mark says.
fn hits_as_written(
    search: &mut Search<Chess>,
    shot: Option<&Shot>,
    before: &Branch<State>,
    after: &Branch<State>,
) -> bool {
    let rules = search.rules;
    if shot.is_none() && !search.budget.explain {
        return true;
    }
    let Some(mv) = search.last_piece_move(after) else { return true };
    // Every capture resets the count of quiet moves, so most moves need no second look.
    let hit = if after.state.may_have_captured() {
        rules.captures(&before.state, &mv)
    } else {
        Vec::new()
    };
    let Some(Shot { colons, is_counted, victims, .. }) = shot else {
        let unmarked = |names: Vec<String>| {
            let why = format!("the move captures on {}, but has no mark", listed(&names, "and"));
            Diagnostic::new(rule::MISSING_MARK, why)
        };
        search.warn(after, rules.names(&hit).map(unmarked));
        return true;
    };
    let is_true = match victims.len() {
        0 if *colons > 1 || *is_counted => *colons == hit.len(),
        0 => true,
        count => count == hit.len() && hit.iter().all(|cell| victims.contains(&rules.place(*cell))),
    };
    if !is_true {
        search.fail(
            before,
            1,
            Misfit::Victims { mv, hit, named: victims.clone(), count: *colons }.into(),
        );
    }
    is_true
}
