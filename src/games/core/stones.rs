//! A board's contents where a piece is no more than its letter.

use super::{Checked, Glyph, Illegal, Refusal};
use crate::board::{Board, Cell};
use crate::record::{Action, ActionKind, Position};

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

/// `19`, `7x9` or `13:5` as columns and rows.
pub(crate) fn size_in(text: &str) -> Option<(usize, usize)> {
    let (columns, rows) = text.split_once([':', 'x', 'X', '×']).unwrap_or((text, text));
    Some((columns.trim().parse().ok()?, rows.trim().parse().ok()?))
}

/// The columns and rows of an `SZ` tag, which must be a size with sides of at `most` so many cells.
pub(crate) fn stated_size(text: &str, most: usize) -> Result<(usize, usize), Refusal> {
    let fits = |side: usize| (1..=most).contains(&side);
    let why = || Refusal::bad_setup(format!("`{text}` is no size: a side has 1 to {most} cells"));
    size_in(text).filter(|(columns, rows)| fits(*columns) && fits(*rows)).ok_or_else(why)
}

/// The stones of a record's set-up, such as `x d4 q16, o k10`.
pub(crate) fn stones_of_setup(board: &Board, setup: &str) -> Result<Vec<(Cell, char)>, Refusal> {
    let (mut stones, mut colour) = (Vec::new(), None);
    for word in setup.split_whitespace().map(|word| word.trim_end_matches([',', ';'])) {
        if let Some(letter) = word.parse().ok().filter(|letter| STONES.contains(letter)) {
            colour = Some(letter);
            continue;
        }
        let off_board =
            || Refusal::bad_setup(format!("in the set-up, {}", board.why_no_cell(word)));
        let no_colour = || Refusal::bad_setup("a set-up looks like `x d4 q16, o k10`");
        stones.push((board.parse(word).ok_or_else(off_board)?, colour.ok_or_else(no_colour)?));
    }
    Ok(stones)
}

impl Action {
    /// The drop of a stone, in full.
    pub(crate) fn stone(board: &Board, cell: Cell, letter: char) -> Self {
        Self { piece: Some(letter.to_string()), ..Self::dropping(board.name(cell)) }
    }

    /// The set-up of a stone of a colour on a cell. With no colour it clears the cell.
    pub(crate) fn setup(board: &Board, cell: Option<Cell>, colour: Option<usize>) -> Self {
        let (at, piece) = (cell.map(|it| board.name(it)), colour.map(|it| STONES[it].into()));
        Self { at, piece, ..Self::of(ActionKind::Setup) }
    }

    /// The word of a set-up, which [`Action::setting_up`] reads.
    pub(crate) fn setup_word(&self) -> String {
        format!("{}+{}", self.piece.as_deref().unwrap_or("e"), self.at.as_deref().unwrap_or(""))
    }

    /// The set-up of a word: `x+e5`, `e+e5` to clear the cell, or `o+` to say who plays.
    pub(crate) fn setting_up(word: &str) -> Option<Self> {
        let (piece, cell) =
            word.split_once('+').filter(|(piece, _)| ["x", "o", "e"].contains(piece))?;
        let given = |text: &str, is_given: bool| is_given.then(|| text.to_owned());
        Some(Self {
            at: given(cell, !cell.is_empty()),
            piece: given(piece, piece != "e"),
            ..Self::of(ActionKind::Setup)
        })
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
