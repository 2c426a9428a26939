//! How a game's positions are drawn in characters.

use super::Diagnostic;
use crate::board::{AsciiBoard, Board, read_glyphs};
use crate::record::{Position, Record, rule};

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
        let (mut pieces, mut warnings) = (Vec::new(), Vec::new());
        let glyphs = read_glyphs(board, lines)?;
        let shown = || glyphs.iter().map(|(cell, _)| board.name(*cell)).collect();
        let window = (glyphs.len() < board.cells().count()).then(shown);
        for (cell, glyph) in glyphs {
            let name = board.name(cell);
            match self.letter(glyph, record) {
                Glyph::Empty => {}
                Glyph::Piece(letter) => pieces.push((name, letter)),
                Glyph::Slip(letter) => {
                    let meant = self.glyph(letter, record);
                    let message = format!("the diagram's `{glyph}` on {name} is read as `{meant}`");
                    warnings.push(Diagnostic::new(rule::DIAGRAM_GLYPH, message));
                    pieces.push((name, letter));
                }
                Glyph::Unknown => {
                    return Err(format!("`{glyph}` on {name} is no piece of this game"));
                }
            }
        }
        Ok((Position { window, ..Position::of(pieces) }, warnings))
    }

    /// Draws a diagram that `read_diagram` and `split_turns` read back.
    fn draw(&self, board: &Board, position: &Position, record: &Record) -> Vec<String> {
        let glyph = &|letter| self.glyph(letter, record);
        AsciiBoard { board, position, glyph }.diagram()
    }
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
