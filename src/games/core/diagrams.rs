//! How a game's positions are drawn in characters.

use super::{Diagnostic, Sheet};
use crate::board::{AsciiBoard, Board, Cell, read_glyphs};
use crate::record::{Diagram, Position, Record, rule};

/// Most games only need to say what each glyph stands for.
pub(crate) trait Diagrams {
    /// Whether a record's first diagram is its start. Its lines then become the record's `setup`.
    fn starts_from_diagram(&self) -> bool {
        false
    }

    /// What a diagram's glyph stands for. That may depend on the record's `players`.
    fn letter(&self, glyph: char, record: &Record) -> Glyph;

    /// The glyph that draws a piece's letter; the reverse of `letter`.
    fn glyph(&self, letter: char, _record: &Record) -> char {
        letter
    }

    /// Reads the lines of a diagram, with rulers and labels, or says why they are none of this
    /// game.
    fn read_diagram(
        &self,
        board: &Board,
        lines: &[String],
        record: &Record,
    ) -> Result<(Position, Vec<Diagnostic>), String> {
        let letter = |glyph| self.letter(glyph, record);
        position_of(board, read_glyphs(board, lines)?, &letter, &|letter| {
            self.glyph(letter, record)
        })
    }

    /// The turn that a diagram says it shows.
    fn turn_shown(&self, _lines: &[String]) -> Option<usize> {
        None
    }

    /// What else a diagram may mean, where authors draw the game in several ways.
    fn other_readings(&self, _board: &Board, _diagram: &Diagram) -> Vec<Position> {
        Vec::new()
    }

    /// Whether a record's tags and diagrams may give it a board of its own.
    fn has_boards_by_record(&self) -> bool {
        false
    }

    /// Tags a record with the board that its diagrams show, where that is not the game's own.
    fn note_board(&self, _sheet: &Sheet, _record: &mut Record) {}

    /// For each colour, a bit for each side of the board that it may win by joining.
    fn sides_to_join(&self) -> [u8; 2] {
        [0; 2]
    }

    /// Draws a diagram that `read_diagram` and `split_turns` read back.
    fn draw(&self, board: &Board, position: &Position, record: &Record) -> Vec<String> {
        let glyph = &|letter| self.glyph(letter, record);
        AsciiBoard { board, position, glyph }.diagram()
    }
}

/// The position that the glyphs on some cells show, and what is odd about them.
pub(crate) fn position_of(
    board: &Board,
    glyphs: Vec<(Cell, char)>,
    letter_of: &dyn Fn(char) -> Glyph,
    glyph_of: &dyn Fn(char) -> char,
) -> Result<(Position, Vec<Diagnostic>), String> {
    let (mut pieces, mut warnings) = (Vec::new(), Vec::new());
    let shown = || glyphs.iter().map(|(cell, _)| board.name(*cell)).collect();
    let window = (glyphs.len() < board.cells().count()).then(shown);
    for (cell, glyph) in glyphs {
        let name = board.name(cell);
        match letter_of(glyph) {
            Glyph::Empty => {}
            Glyph::Piece(letter) => pieces.push((name, letter)),
            Glyph::Slip(letter) => {
                let meant = glyph_of(letter);
                let message = format!("the diagram's `{glyph}` on {name} is read as `{meant}`");
                warnings.push(Diagnostic::new(rule::DIAGRAM_GLYPH, message));
                pieces.push((name, letter));
            }
            Glyph::Unknown => return Err(format!("`{glyph}` on {name} is no piece of this game")),
        }
    }
    Ok((Position { window, ..Position::of(pieces) }, warnings))
}

/// The meaning of a character in a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyph {
    Empty,
    /// The piece with this letter.
    Piece(char),
    /// Plainly a slip for the piece with this letter.
    Slip(char),
    Unknown,
}
