//! A board's contents where a piece is no more than its letter.

use super::{Checked, Glyph, Illegal};
use crate::board::{Board, Cell};
use crate::record::{Action, Position};

/// The letters of the two colours: the one that begins, or is declared for, and the other.
pub(crate) const STONES: [char; 2] = ['x', 'o'];
/// Their names, in games that are played in black and white.
pub(crate) const SIDES: [&str; 2] = ["black", "white"];

/// The colour of a stone's letter, as an index of [`STONES`].
pub(crate) fn colour_of(letter: &str) -> Option<usize> {
    STONES.iter().position(|stone| letter.parse() == Ok(*stone))
}

/// The ASCII letter on each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stones(Box<[u8]>);

impl Stones {
    pub fn new(board: &Board, pieces: impl IntoIterator<Item = (Cell, char)>) -> Self {
        let mut stones = Self(vec![0; board.slots()].into());
        for (cell, letter) in pieces {
            stones.put(cell, letter);
        }
        stones
    }

    #[inline]
    pub fn on(&self, cell: Cell) -> Option<char> {
        Some(self.0[cell.index()]).filter(|letter| *letter != 0).map(char::from)
    }

    #[inline]
    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.on(cell).is_none()
    }

    #[inline]
    pub fn put(&mut self, cell: Cell, letter: char) {
        self.0[cell.index()] = letter as u8;
    }

    pub fn lift(&mut self, cell: Cell) -> Option<char> {
        let letter = self.on(cell);
        self.0[cell.index()] = 0;
        letter
    }

    pub fn count(&self, letter: char) -> usize {
        self.0.iter().filter(|other| char::from(**other) == letter).count()
    }

    pub fn vacancies<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Cell> + 'a {
        board.cells().filter(|cell| self.is_vacant(*cell))
    }

    pub fn is_full(&self, board: &Board) -> bool {
        self.vacancies(board).next().is_none()
    }

    /// Refuses a cell that has a stone.
    pub fn check_vacant<V>(&self, cell: Cell) -> Checked<(), V> {
        self.on(cell).map_or(Ok(()), |letter| Err(Illegal::Occupied(cell, letter)))
    }

    /// The cell, and all that are joined to it side by side through stones of this letter. The
    /// cell itself may be empty.
    pub fn group(&self, board: &Board, cell: Cell, letter: char) -> Vec<Cell> {
        let (mut group, mut left) = (vec![cell], self.clone());
        left.lift(cell);
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            for neighbour in board.beside(member) {
                if left.on(neighbour) == Some(letter) {
                    left.lift(neighbour);
                    group.push(neighbour);
                }
            }
            next += 1;
        }
        group
    }

    pub fn position(&self, board: &Board) -> Position {
        Position::of(board.cells().filter_map(|cell| Some((board.name(cell), self.on(cell)?))))
    }
}

impl Action {
    /// The drop of a stone, in full.
    pub(crate) fn stone(board: &Board, cell: Cell, letter: char) -> Self {
        Self { piece: Some(letter.to_string()), ..Self::dropping(board.name(cell)) }
    }

    /// The move of a piece that takes nothing, in full.
    pub(crate) fn step(board: &Board, from: Cell, to: Cell, letter: char) -> Self {
        Self { piece: Some(letter.to_string()), ..Self::moving(board.name(from), board.name(to)) }
    }
}

impl Glyph {
    /// A glyph of a diagram with stones of two colours.
    pub fn of_stone(glyph: char) -> Self {
        match glyph {
            'x' | 'X' | '*' | '●' => Self::Piece(STONES[0]),
            'o' | 'O' | '○' => Self::Piece(STONES[1]),
            '0' => Self::Slip(STONES[1]),
            '.' | '-' | '+' | ',' | ':' | '·' => Self::Empty,
            _ => Self::Unknown,
        }
    }
}
