//! SGF's points, and the cells that they are on one board.

use std::sync::Arc;

use super::Kind;
use crate::board::{Board, Cell, column_index, column_letter};

pub(crate) struct Grid {
    pub kind: Kind,
    pub board: Arc<Board>,
    /// From the top left, as points count.
    rows: Vec<Vec<Cell>>,
}

/// The length of the cell's name with which a text begins: `q16`, `AB3`.
fn name_length(text: &str) -> Option<usize> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
    ((1..=2).contains(&letters) && (1..=2).contains(&digits)).then_some(letters + digits)
}

pub(crate) fn is_name(text: &str) -> bool {
    name_length(text) == Some(text.len())
}

pub(crate) fn is_letter_pair(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// The names of cells that are run together: `i9k9`.
pub(super) fn split_names(mut text: &str) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    while !text.is_empty() {
        let name;
        (name, text) = text.split_at(name_length(text)?);
        names.push(name);
    }
    Some(names)
}

impl Grid {
    pub fn new(kind: Kind, board: Arc<Board>) -> Self {
        Self { kind, rows: board.drawn_rows(), board }
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, Vec::len), self.rows.len())
    }

    #[inline]
    pub(super) fn at(&self, column: usize, row: usize) -> Option<Cell> {
        self.rows.get(row)?.get(column).copied()
    }

    fn coordinates(&self, cell: Cell) -> Option<(usize, usize)> {
        let row = usize::try_from(self.board.drawn_row(cell)).ok()?;
        Some((self.rows.get(row)?.iter().position(|other| *other == cell)?, row))
    }

    /// The cell of two letters or of a name, if the board has it.
    pub(super) fn cell(&self, point: &str) -> Option<Cell> {
        if !is_letter_pair(point) {
            return is_name(point).then(|| self.board.parse(&point.to_ascii_lowercase()))?;
        }
        let index = |byte: u8| {
            let letter = if self.kind == Kind::Go { byte } else { byte.to_ascii_lowercase() };
            column_index(char::from(letter)).map(|index| index as usize)
        };
        self.at(index(point.as_bytes()[0])?, index(point.as_bytes()[1])?)
    }

    /// The cells of a point, or of a rectangle such as `aa:cb`.
    pub fn cells(&self, value: &str) -> Option<Vec<Cell>> {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let corner = |point: &str| self.coordinates(self.cell(point.trim())?);
        let (from, to) = (corner(from)?, corner(to)?);
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let row = |row| between(from.0, to.0).map(move |column| self.at(column, row));
        between(from.1, to.1).flat_map(row).collect()
    }

    pub fn is_pass(&self, value: &str) -> bool {
        let (columns, rows) = self.size();
        match value {
            "" => true,
            "tt" => self.kind != Kind::Hex && columns.max(rows) <= 19,
            "PA" | "Pa" | "pa" | "--" => self.kind == Kind::Othello && columns < 16,
            _ => value.eq_ignore_ascii_case("pass"),
        }
    }

    /// The two letters of a cell's name.
    pub fn letters(&self, name: &str) -> Option<String> {
        let (column, row) = self.coordinates(is_name(name).then(|| self.cell(name))??)?;
        Some([column, row].map(|index| column_letter(index as i32)).iter().collect())
    }

    /// The point as it is written in this game. One that is off the board stays as it is.
    pub fn point(&self, name: &str) -> String {
        let letters =
            self.letters(name).filter(|_| !matches!(self.kind, Kind::Hex | Kind::Othello));
        letters.unwrap_or_else(|| name.to_owned())
    }
}
