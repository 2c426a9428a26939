//! What some variants add to algebraic notation.

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, success, verify};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::letters::piece_named;
use super::lexer::{Lexer, TAKES};
use crate::games::chess::rules::{Capture, Change, MovePattern, Place};

/// A capture that names its victim or only a file: `R:B`, `Ba:Rc3`, `exd=Q`.
pub(super) fn short_capture<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, MovePattern> {
    let takes = verify(one_of(TAKES), |_| lexer.rules.options.notation.short_captures);
    let (piece, place) = (|i| lexer.piece(i), |i| lexer.place(i));
    let mover =
        alt(((piece.map(Some), opt(place)), (success(None), (|i| lexer.file(i)).map(Some))));
    let target = alt(((piece.map(Some), opt(place)), (success(None), place.map(Some))));
    let (rest, ((letter, from), _, (victim, to), promotion)) =
        (mover, takes, target, opt(|i| lexer.promotion(i))).parse(input)?;
    let pattern = MovePattern {
        filter: piece_named(letter),
        from: from.unwrap_or_default(),
        to: to.unwrap_or_default(),
        capture: victim.map_or(Capture::Required, Capture::Of),
        change: promotion.map(|(letter, _)| Change::Promotion(letter)),
        placed: promotion.and_then(|(_, placed)| placed),
        ..MovePattern::default()
    };
    Ok((rest, pattern))
}

/// `(c8=Q)`: where a field pushes a pawn, and what it becomes.
pub(super) fn pushed_pawn<'t>(lexer: Lexer, input: &'t str) -> IResult<&'t str, (Place, char)> {
    let inside = (|i| lexer.cell(i), preceded(opt(char('=')), |i| lexer.piece(i)));
    delimited(char('('), inside, char(')')).parse(input)
}
