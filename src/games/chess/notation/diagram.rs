//! The glyphs of a chess diagram.

use crate::games::chess::rules::Chess;
use crate::games::core::Glyph;

/// The FEN letter of a figurine.
fn figurine(glyph: char) -> Option<char> {
    "KQRBNPkqrbnp".chars().nth((glyph as usize).checked_sub('♔' as usize)?)
}

pub(in crate::games::chess) fn letter_of(rules: &Chess, glyph: char) -> Glyph {
    let letter = figurine(glyph).unwrap_or(glyph);
    let has_pawns = rules.army.pawn.is_some();
    match letter {
        _ if rules.army.piece(letter).is_some() => Glyph::Piece(letter),
        // A colon is a cell whose piece has just been captured.
        '.' | ':' | '·' | '-' => Glyph::Empty,
        'O' if has_pawns => Glyph::Piece('P'),
        '0' if has_pawns => Glyph::Slip('P'),
        _ => Glyph::Unknown,
    }
}
