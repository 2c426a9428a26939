//! Where a level comes from: a record's diagram, or a rule file's `[setup]`.

use std::sync::Arc;

use super::{Cubic, Options};
use crate::board::{Board, BoardSpec, Shape, Wrap, is_ruler};
use crate::games::core::{Glyph, RuleFileError, Settings, Stones, counted};

const COLOURS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WALL: char = '#';

/// What a glyph other than a wall is.
pub(super) fn block(glyph: char) -> Glyph {
    match glyph {
        '.' => Glyph::Empty,
        letter if letter.is_ascii_alphabetic() => Glyph::Piece(letter.to_ascii_uppercase()),
        _ => Glyph::Unknown,
    }
}

/// The glyphs of each row, without file letters and rank numbers. A row of blocks may spell `ABC`,
/// so only small letters make a ruler.
fn rows_of(diagram: &str) -> Vec<Vec<char>> {
    let lines = diagram.split(['\n', '/']).map(str::trim);
    let lines =
        lines.filter(|line| !(line.starts_with('a') && (is_ruler(line) || line.len() == 1)));
    let glyphs = |line: &str| -> Vec<char> {
        let line = line.trim_matches(|c: char| c.is_ascii_digit());
        line.chars().filter(|c| !c.is_whitespace() && *c != '|').collect()
    };
    lines.map(glyphs).filter(|row| !row.is_empty()).collect()
}

impl Cubic {
    pub(super) fn set_up(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Square])?;
        let board = Arc::clone(&settings.board);
        let blocks = settings.pieces(COLOURS)?.map(|pieces| Stones::new(&board, pieces));
        let in_order = board.cells().all(|cell| board.depth(cell) == board.xy(cell).1);
        let (key, why) = if settings.order.chicken {
            ("chicken", "a puzzle for one player has no chicken opening")
        } else if !settings.order.sequence.is_single() {
            ("sequence", "a puzzle for one player has no turns of several moves")
        } else if board.wrap() != Wrap::None {
            ("board.wrap", "a level is walled in, so it cannot wrap round")
        } else if !in_order {
            ("board.row-order", "blocks fall straight down, so the rows must be in order")
        } else if blocks.is_none() && board.holes().next().is_some() {
            ("board.holes", "without a `[setup]` the walls come from each record's diagram")
        } else if options.group < 2 {
            ("options.group", "`group` must be at least 2, or every block vanishes at once")
        } else {
            return Ok(Self { board, blocks, options });
        };
        Err(RuleFileError::new(key, why))
    }

    /// The board and blocks of a diagram, or why it is no level.
    pub(super) fn read_level(&self, diagram: &str) -> Result<(Arc<Board>, Stones), String> {
        let rows = rows_of(diagram);
        let width = rows.first().ok_or("the level's diagram has no rows")?.len();
        if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != width) {
            let cells = counted(row.len(), "cell");
            return Err(format!(
                "the level is ragged: its row {number} from the top has {cells}, the first {width}"
            ));
        }
        let (files, ranks) = (self.board.width() as usize, self.board.height() as usize);
        if width > files || rows.len() > ranks {
            return Err(format!("the limit of a level is {files} files by {ranks} ranks"));
        }
        let first_row = self.board.first_row();
        let spec = BoardSpec { first_row, ..BoardSpec::rectangle(width, rows.len()) };
        let mut board = spec.build().map_err(|(_, why)| why)?;
        let mut blocks = Stones::new(&board, []);
        for (cell, glyph) in board.drawn_rows().concat().into_iter().zip(rows.concat()) {
            match block(glyph) {
                Glyph::Empty => {}
                Glyph::Piece(letter) => blocks.put(cell, letter),
                _ if glyph == WALL => board.cut_out(cell),
                _ => {
                    let name = board.name(cell);
                    return Err(format!("`{glyph}` on {name} is not a wall, a block or `.`"));
                }
            }
        }
        Ok((Arc::new(board), blocks))
    }
}
