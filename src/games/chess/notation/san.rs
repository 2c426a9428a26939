//! Standard algebraic notation, as people write it: `Nbd7`, `e7e8q`, `♘g1-f3`, `h:g3`, `Db3=NE`.

use std::ops::Range;

use nom::branch::alt;
use nom::character::complete::{alpha1, char, one_of};
use nom::combinator::{eof, map_opt, opt, success, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Readings;
use super::lexer::{DASHES, Lexer, castling};
use super::marks::{Marks, marks};
use super::search::{Line, Search};
use crate::games::chess::rules::{
    Capture, Change, FACINGS, Move, MovePattern, PieceFilter, Place, Rules, Spelling, State,
};
use crate::games::core::{Reading, Refusal};

/// A written move.
#[derive(Clone, Copy)]
struct San {
    pattern: MovePattern,
    marks: Marks,
    /// Whether it is two cells and nothing more, as engines write, so that no mark is missed.
    is_bare: bool,
}

fn facing(input: &str) -> IResult<&str, Change> {
    let named = |name: &str| FACINGS.iter().position(|known| known.eq_ignore_ascii_case(name));
    preceded(char('='), map_opt(alpha1, named)).map(Change::Facing).parse(input)
}

fn change<'t>(
    lexer: Lexer,
    piece: Option<char>,
    input: &'t str,
) -> IResult<&'t str, (Option<Change>, Place)> {
    if matches!(input, "" | "+") {
        return Ok((input, (None, Place::default())));
    }
    let army = &lexer.rules.army;
    if army.has_facings()
        && (army.pawn.is_none() || piece.is_some_and(|letter| letter != 'P'))
        && let Ok((rest, facing)) = facing(input)
    {
        return Ok((rest, (Some(facing), Place::default())));
    }
    let last_letter =
        (preceded(opt(char('/')), |i| lexer.piece_in_any_case(i)), |i| lexer.placing(i));
    let promotion = last_letter.or(|i| lexer.promotion(i));
    let promotion = promotion.map(|(letter, placed)| (Some(Change::Promotion(letter)), placed));
    promotion.or((success(None), |i| lexer.placing(i))).parse(input)
}

/// All that follows the piece and its origin, to the end of the word.
fn arrival<'t>(
    lexer: Lexer,
    piece: Option<char>,
    from: Place,
    input: &'t str,
) -> IResult<&'t str, San> {
    let joint = opt(alt((value(true, one_of("x:×")), value(false, one_of(DASHES)))));
    let jointless = (success(None), |i| lexer.cell(i));
    let (input, (joint, to)) = jointless.or((joint, |i| lexer.cell(i))).parse(input)?;
    let (input, ((change, placed), marks, _)) =
        (|i| change(lexer, piece, i), marks, eof).parse(input)?;
    let filter = match piece {
        None if from.is_cell() => PieceFilter::Any,
        None | Some('P') => PieceFilter::Pawn,
        Some(letter) => PieceFilter::Letter(letter),
    };
    let capture = match joint {
        Some(true) => Capture::Marked,
        _ if filter == PieceFilter::Pawn && from.is_anywhere() => Capture::Forbidden,
        _ => Capture::Unsaid,
    };
    let turns_in_place = matches!(change, Some(Change::Facing(_))) && from.is_anywhere();
    let from = if turns_in_place { to } else { from };
    let is_bare = filter == PieceFilter::Any && joint.is_none() && marks.claims_nothing();
    let pattern =
        MovePattern { filter, from, to, capture, change, placed, ..MovePattern::default() };
    Ok((input, San { pattern, marks, is_bare }))
}

/// All that follows the piece's letter.
fn travel(lexer: Lexer, piece: Option<char>, input: &str) -> Option<San> {
    let after = |origin: IResult<&str, Place>| {
        let (rest, from) =
            origin.ok().filter(|(_, from)| piece.is_some() || from.file.is_some())?;
        arrival(lexer, piece, from, rest).ok().map(|(_, san)| san)
    };
    let direct = arrival(lexer, piece, Place::default(), input).ok().map(|(_, san)| san);
    direct.or_else(|| after(lexer.place(input)))
}

fn parse(lexer: Lexer, word: &str) -> Option<San> {
    let with_piece =
        || lexer.piece(word).ok().and_then(|(rest, piece)| travel(lexer, Some(piece), rest));
    with_piece().or_else(|| travel(lexer, None, word)).or_else(|| {
        let (_, (wing, marks, _)) = (castling, marks, eof).parse(word).ok()?;
        Some(San { pattern: MovePattern::castling(wing), marks, is_bare: false })
    })
}

/// The word with a leading file taken for a piece, in a record that writes pieces in lower case.
fn parse_as_piece(lexer: Lexer, word: &str) -> Option<San> {
    let is_doubtful = lexer.spelling.lower_case && lexer.file(word).is_ok();
    let (rest, piece) = is_doubtful.then(|| lexer.piece_in_any_case(word).ok())??;
    travel(lexer, Some(piece), rest)
}

/// What a move in English letters asks for, for games with rules of their own.
pub(in crate::games::chess) fn plain_move(rules: &Rules, word: &str) -> Option<MovePattern> {
    let lexer = Lexer::new(rules, Spelling { lower_case: true, ..Spelling::default() });
    let as_written = parse(lexer, word);
    let names_piece = as_written.filter(|san| san.pattern.filter != PieceFilter::Pawn);
    let san = names_piece.or_else(|| parse_as_piece(lexer, word)).or(as_written)?;
    let MovePattern { castle, change, placed, .. } = san.pattern;
    (castle.is_none() && change.is_none() && placed.is_anywhere()).then_some(san.pattern)
}

pub(super) fn is_move(lexer: Lexer, word: &str) -> bool {
    parse(lexer, word).is_some()
}

/// Settles a turn of one word with no search and no explanation, if it has only one meaning.
/// Repair tries such turns by the thousand.
pub(super) fn play_alone(rules: &Rules, state: &State, text: &str) -> Option<Readings> {
    let spelling = state.spelling.0;
    if spelling.lower_case || spelling.rival.is_some() {
        return None;
    }
    let san = parse(Lexer::new(rules, spelling), text)?;
    let mut readings = Vec::new();
    rules.fits(state, &san.pattern, |_, next| readings.push(Reading::new(next, Vec::new())));
    match &mut readings[..] {
        [] => Some(Err(Refusal::unexplained())),
        [only] => Some(rules.finish(&mut only.state).map(|()| readings)),
        _ => None,
    }
}

/// Plays one word in each line.
pub(super) fn play<'s>(
    search: &mut Search,
    lexer: Lexer,
    lines: &[Line<'s>],
    word: &str,
    part: &Range<usize>,
) -> Result<Vec<Line<'s>>, Refusal> {
    let (rules, explain) = (lexer.rules, search.budget.explain);
    let meanings = [parse(lexer, word), parse_as_piece(lexer, word)];
    if meanings.iter().all(Option::is_none) {
        let example = if rules.army.has_facings() {
            "one like `Db3-b6`, `Db3=NE` or `Aa2xc6=NW`"
        } else {
            "one like `e4`, `Nbxd7+` or `O-O`"
        };
        return Err(Refusal::not_a_move(word, example, explain).at(part.clone()));
    }
    let mut found = Vec::with_capacity(1);
    for line in lines {
        let known = found.len();
        for san in meanings.iter().flatten() {
            let count = search.advance(line, &san.pattern, part, &mut found)?;
            if count > 1 && !rules.options.later_turns_settle {
                let moves =
                    || found[known..].iter().filter_map(|line| line.last).collect::<Vec<Move>>();
                return Err(Refusal::worded(explain, || rules.ambiguity(&line.state, &moves()))
                    .at(part.clone()));
            }
            if explain {
                found[known..].iter_mut().for_each(|after| judge(search, san, line, after, part));
            }
            if count > 0 {
                break;
            }
        }
    }
    Ok(found)
}

fn judge(search: &mut Search, san: &San, before: &Line, after: &mut Line, part: &Range<usize>) {
    let rules = search.rules;
    // Where pieces turn, `-` and `x` are interchangeable and the other marks are free.
    if let Some(mv) = after.last.filter(|_| !san.is_bare && !rules.army.has_facings()) {
        let takes = san.pattern.capture == Capture::Marked;
        search.warn(after, san.marks.judge_capture(rules, &before.state, &mv, takes), part);
        let diagnostic = san.marks.judge_check(rules, &mv, &after.state);
        search.warn(after, diagnostic, part);
    }
}
