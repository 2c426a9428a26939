//! The characters and cell names that the author of a record may have meant to write.

use std::collections::BTreeSet;

use crate::board::{Shape, column_letter};
use crate::games::core::State;

/// Marks that say nothing about which move was made.
const IDLE_MARKS: &str = "!?+# ";

#[derive(Default)]
pub(super) struct Alphabet {
    pub all: Vec<char>,
    pub cells: Vec<String>,
}

impl Alphabet {
    /// The board's coordinates, the pieces' letters, and whatever else the record uses.
    pub fn of(start: &State, texts: &[String]) -> Self {
        let board = start.board();
        let mut all: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).collect();
        all.retain(|c| !IDLE_MARKS.contains(*c));
        let cells: Vec<String> = board.cells().map(|cell| board.name(cell)).collect();
        all.extend(cells.iter().flat_map(|name| name.chars()));
        // Stones and pawns are drawn with these letters, but never written with them.
        let is_letter = |letter: &char| !"xoyp".contains(letter.to_ascii_lowercase());
        let pieces: String = start.position().cells.into_values().collect();
        all.extend(pieces.chars().filter(is_letter).map(|letter| letter.to_ascii_uppercase()));
        // There is one more line between walls than there are cells.
        let lines =
            0..board.width().max(board.height()) + i32::from(board.shape() == Shape::Walled);
        let has_capital_columns = board.shape() == Shape::Walled
            || !texts.iter().any(|text| text.contains(char::is_lowercase));
        if has_capital_columns && board.shape() != Shape::Sierpinski {
            all.extend(
                lines.map(column_letter).flat_map(|letter| [letter, letter.to_ascii_uppercase()]),
            );
        }
        if board.shape() == Shape::Walled {
            all.extend("NESW1234".chars());
        }
        // Small letters come first, since a file distinguishes two pieces before a rank does.
        let (letters, others): (Vec<char>, Vec<char>) =
            all.into_iter().take(128).partition(|c| c.is_lowercase());
        Self { all: [letters, others].concat(), cells }
    }
}

/// Whether one character is easily written for the other.
pub(super) fn are_alike(a: char, b: char) -> bool {
    let class = |c: char| (c.is_lowercase(), c.is_uppercase(), c.is_ascii_digit());
    class(a) == class(b) || a.eq_ignore_ascii_case(&b)
}
