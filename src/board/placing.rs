//! Where the pieces stand, as the first field of a FEN says it, on a board of any size.

use std::fmt;

use super::{Board, Cell, MAX_SIDE};

const EMPTY: char = '.';
const HOLE: char = '*';

/// The ranks from the top, with a character for each cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placing(Vec<Vec<char>>);

impl Placing {
    /// Reads a FEN's pieces. Its other fields, pockets, `~` and facings are passed over.
    pub fn parse(fen: &str) -> Result<Self, String> {
        let field = fen.trim_start().split([' ', '\t', '[']).next().unwrap_or_default();
        let mut ranks = field.split('/').map(rank).collect::<Result<Vec<_>, _>>()?;
        let width = ranks[0].len();
        // Crazyhouse may have its pocket as a ninth rank.
        if (ranks.len(), width) == (9, 8) && !ranks[8].contains(&EMPTY) {
            ranks.pop();
        }
        if ranks.len() < 2 || width == 0 {
            return Err("expected a FEN, with `/` between its ranks".to_owned());
        }
        match field.split('/').zip(&ranks).find(|(_, rank)| rank.len() != width) {
            None => Ok(Self(ranks)),
            Some((text, rank)) => {
                Err(format!("the first rank has {width} cells, but `{text}` has {}", rank.len()))
            }
        }
    }

    /// The placing with these ranks, from the top. A cell is a piece's letter, or a dot if empty.
    pub fn of_ranks(ranks: impl Iterator<Item = impl Iterator<Item = char>>) -> Self {
        Self(ranks.map(Iterator::collect).collect())
    }

    /// Each cell with its piece's letter, unless the board has another size.
    pub fn on(&self, board: &Board) -> Option<Vec<(Cell, Option<char>)>> {
        let size = (board.width() as usize, board.height() as usize);
        (size == (self.0[0].len(), self.0.len())).then_some(())?;
        let mut cells = Vec::new();
        for (row, rank) in board.drawn_rows().into_iter().zip(&self.0) {
            let row: Vec<Cell> = row.into_iter().filter(|cell| !board.is_hole(*cell)).collect();
            let glyphs = || rank.iter().filter(|glyph| **glyph != HOLE);
            (row.len() == glyphs().count()).then_some(())?;
            cells.extend(row.into_iter().zip(glyphs().map(|it| (*it != EMPTY).then_some(*it))));
        }
        Some(cells)
    }
}

fn rank(mut text: &str) -> Result<Vec<char>, String> {
    let mut cells = Vec::new();
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '1'..='9' => {
                length = text.bytes().take_while(u8::is_ascii_digit).count();
                let run = text[..length].parse::<usize>().ok().filter(|run| *run <= MAX_SIDE);
                let run = run.ok_or_else(|| format!("no rank has {} cells", &text[..length]))?;
                cells.resize(cells.len() + run, EMPTY);
            }
            '(' => length = text.find(')').ok_or("a `(` is never closed")? + 1,
            '~' => {}
            _ if first == HOLE || first.is_ascii_alphabetic() => cells.push(first),
            _ => return Err(format!("`{first}` is no piece, and no count of empty cells")),
        }
        text = &text[length..];
    }
    Ok(cells)
}

impl fmt::Display for Placing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, rank) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "/" })?;
            for run in rank.chunk_by(|a, b| [*a, *b] == [EMPTY; 2]) {
                match run[0] {
                    EMPTY => write!(f, "{}", run.len()),
                    glyph => write!(f, "{glyph}"),
                }?;
            }
        }
        Ok(())
    }
}
