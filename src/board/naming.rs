//! The names of cells.

use super::walls::Point;
use super::{Board, Cell, Shape};

/// The letter of a column: `a` to `z`, then `A` to `Z`, then Greek.
pub(crate) fn column_letter(x: i32) -> char {
    let code = match x {
        ..26 => 'a' as i32 + x,
        26..52 => 'A' as i32 + x - 26,
        _ => 'α' as i32 + x - 52,
    };
    char::from_u32(code as u32).unwrap_or('?')
}

pub(crate) fn column_index(letter: char) -> Option<i32> {
    match letter {
        'a'..='z' => Some(letter as i32 - 'a' as i32),
        'A'..='Z' => Some(letter as i32 - 'A' as i32 + 26),
        'α'..='μ' => Some(letter as i32 - 'α' as i32 + 52),
        _ => None,
    }
}

/// The name of the Sierpinski cell drawn at a place, if one is. Each digit, from the largest
/// triangle down, is 1 for the top, 2 for the left and 3 for the right.
pub(super) fn sierpinski_digits(x: i32, y: i32, height: i32) -> Option<String> {
    let (mut across, mut name) = (x - (height - 1), String::new());
    for reach in (0..height.ilog2()).rev().map(|level| 1 << level) {
        name.push(match (y & reach != 0, across < 0) {
            (false, _) => '1',
            (true, true) => '2',
            (true, false) => '3',
        });
        if y & reach != 0 {
            across += if across < 0 { reach } else { -reach };
        }
    }
    (across == 0).then_some(name)
}

impl Board {
    pub fn name(&self, cell: Cell) -> String {
        let (x, y) = self.xy(cell);
        match self.shape {
            Shape::Square | Shape::Hexagon => {
                let mut name = String::from(column_letter(x));
                name.push_str(itoa::Buffer::new().format(y + 1));
                name
            }
            Shape::Sierpinski => sierpinski_digits(x, y, self.height).unwrap_or_default(),
            Shape::Walled => Point { x, y }.to_string(),
        }
    }

    /// The cell of this name, unless it is a hole. A column may be in either case where the board
    /// has no capital columns.
    pub fn parse(&self, name: &str) -> Option<Cell> {
        self.parse_cell_or_hole(name).filter(|cell| !self.is_hole(*cell))
    }

    pub fn parse_cell_or_hole(&self, name: &str) -> Option<Cell> {
        let (x, y) = self.coordinates_of(name)?;
        self.cell_or_hole(x, y)
    }

    /// The coordinates that a name spells, on the board or off it.
    pub fn coordinates_of(&self, name: &str) -> Option<(i32, i32)> {
        match self.shape {
            Shape::Square | Shape::Hexagon => {
                let mut chars = name.chars();
                let (letter, digits) = (chars.next()?, chars.as_str());
                let letter = if self.width <= 26 { letter.to_ascii_lowercase() } else { letter };
                let row: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
                Some((column_index(letter)?, i32::from(row) - 1))
            }
            Shape::Sierpinski => self.sierpinski_coordinates(name),
            Shape::Walled => Point::parse(name).map(|point| (point.x, point.y)),
        }
    }

    fn sierpinski_coordinates(&self, name: &str) -> Option<(i32, i32)> {
        if name.len() != self.height.ilog2() as usize {
            return None;
        }
        let (mut x, mut y) = (self.height - 1, 0);
        for (level, digit) in name.bytes().rev().enumerate() {
            let (across, down) = match digit {
                b'1' => (0, 0),
                b'2' => (-1, 1),
                b'3' => (1, 1),
                _ => return None,
            };
            x += across << level;
            y += down << level;
        }
        Some((x, y))
    }

    /// Why [`Board::parse`] refuses a name, for people.
    pub fn why_no_cell(&self, name: &str) -> String {
        if self.parse_cell_or_hole(name).is_some() {
            return format!("{name} is a hole in the board");
        }
        let span = |cells: Vec<Cell>| Some((self.name(*cells.first()?), self.name(*cells.last()?)));
        let row =
            self.coordinates_of(name).map(|(_, y)| y).filter(|y| (0..self.height).contains(y));
        let detail = match (self.shape, row) {
            (Shape::Sierpinski, _) => {
                Some(format!("a name is {} digits from 1 to 3", self.height.ilog2()))
            }
            (Shape::Hexagon, Some(y)) => {
                span((0..self.width).filter_map(|x| self.cell_or_hole(x, y)).collect())
                    .map(|(a, z)| format!("row {} has every second letter from {a} to {z}", y + 1))
            }
            (Shape::Hexagon, None) => Some(format!("the rows run from 1 to {}", self.height)),
            _ => {
                span(self.cells().collect()).map(|(a, z)| format!("the board runs from {a} to {z}"))
            }
        };
        format!("there is no cell {name}: {}", detail.unwrap_or_default())
    }
}
