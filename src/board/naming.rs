//! The names of cells.

use schemars::JsonSchema;
use serde::Deserialize;

use super::walls::Point;
use super::{Board, Cell, Shape, Tiling};

/// How columns are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Names {
    /// A letter for each column. Among hexagons a column is half a cell wide.
    #[default]
    Plain,
    /// Among hexagons, a letter for each line that runs along the board's upper left side.
    Slanted,
    /// Letters without `i`, as in Go. After `z` come `aa` and `ab`.
    NoI,
    /// A column's number and a row's, with a comma between: `-1,3`.
    Pairs,
}

const WITHOUT_I: &[u8; 25] = b"abcdefghjklmnopqrstuvwxyz";

impl Names {
    pub(super) fn check_fits(self, shape: Shape) -> Result<(), &'static str> {
        match (self, shape) {
            (Self::Plain, _)
            | (Self::Slanted, Shape::Hexagon | Shape::Triangle | Shape::Rhombus)
            | (Self::NoI, Shape::Square)
            | (Self::Pairs, Shape::Square | Shape::Open) => Ok(()),
            (Self::Slanted, _) => Err("`slanted` names need a hexagon, triangle or rhombus"),
            (Self::NoI, _) => Err("`no-i` names need a `square` board"),
            (Self::Pairs, _) => Err("`pairs` need a `square` or `open` board"),
        }
    }

    /// The name of the column with this index.
    fn column(self, index: i32) -> String {
        match self {
            Self::Plain | Self::Slanted => column_letter(index).into(),
            Self::NoI => {
                let letter = |index: i32| char::from(WITHOUT_I[index.rem_euclid(25) as usize]);
                (index >= 25)
                    .then(|| letter(index / 25 - 1))
                    .into_iter()
                    .chain([letter(index)])
                    .collect()
            }
            Self::Pairs => index.to_string(),
        }
    }

    /// The reverse of `column`.
    fn index(self, column: &str, in_any_case: bool) -> Option<i32> {
        let place = |letter: &u8| {
            let letter = letter.to_ascii_lowercase();
            WITHOUT_I.iter().position(|known| *known == letter).map(|at| at as i32)
        };
        match (self, column.as_bytes()) {
            (Self::NoI, [letter]) => place(letter),
            (Self::NoI, [first, second]) => Some(25 * (place(first)? + 1) + place(second)?),
            (Self::NoI, _) | (_, [b'+', ..]) => None,
            (Self::Pairs, _) => column.parse::<i8>().ok().map(i32::from),
            (Self::Plain | Self::Slanted, _) => {
                let letter: char = column.parse().ok()?;
                column_index(if in_any_case { letter.to_ascii_lowercase() } else { letter })
            }
        }
    }

    /// The column and the row that a name is made of.
    pub fn split(self, name: &str) -> Option<(&str, &str)> {
        match self {
            Self::Pairs => name.split_once(','),
            _ => name.find(|c: char| !c.is_alphabetic()).map(|at| name.split_at(at)),
        }
    }

    pub fn join(self, column: &str, row: &str) -> String {
        [column, if self == Self::Pairs { "," } else { "" }, row].concat()
    }

    /// The name for a column's index and a row's number.
    pub fn name(self, index: i32, row: i32) -> String {
        // The usual name of two characters is made in one step, for speed.
        if let (Self::Plain, 0..26, 0..10) = (self, index, row) {
            return String::from_utf8(vec![b'a' + index as u8, b'0' + row as u8])
                .unwrap_or_default();
        }
        self.join(&self.column(index), itoa::Buffer::new().format(row))
    }

    /// The column's index and the row's number that an open board reads in a name.
    pub fn read(self, column: &str, row: &str) -> Option<(i32, i32)> {
        Some((self.index(column, false)?, self.row(row)?))
    }

    fn row(self, row: &str) -> Option<i32> {
        match self {
            _ if row.starts_with('+') => None,
            Self::Pairs => row.parse::<i8>().ok().map(i32::from),
            _ => row.parse::<u8>().ok().map(i32::from),
        }
    }
}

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
    /// The column labels for above the board and for below it, each with its `x`.
    pub fn rulers(&self) -> [Vec<(i32, String)>; 2] {
        if self.names != Names::Slanted {
            return [(0..self.width).map(|x| (x, self.column_name(x, 0))).collect(), Vec::new()];
        }
        // A slanted column's letter stands where the column would go on.
        let along = |row: i32, shift: i32| {
            let y = self.drawn_y(row);
            let columns = (0..self.width).filter(|x| self.cell_or_hole(*x, y).is_some());
            columns.map(|x| (x + shift, self.column_name(x, y))).collect()
        };
        match self.shape {
            Shape::Rhombus => [along(0, -1), Vec::new()],
            Shape::Triangle => [Vec::new(), along(self.height - 1, -1)],
            _ => [along(0, 1), along(self.height - 1, -1)],
        }
    }

    pub fn name(&self, cell: Cell) -> String {
        let (x, y) = self.xy(cell);
        match self.tiling() {
            Tiling::Squares | Tiling::Hexagons => {
                self.names.name(self.column_of(x, y), self.row_number(y))
            }
            Tiling::Sierpinski => sierpinski_digits(x, y, self.height).unwrap_or_default(),
            Tiling::Walled => Point { x, y }.to_string(),
        }
    }

    /// The letter or number with which a cell's name begins.
    pub fn column_name(&self, x: i32, y: i32) -> String {
        self.names.column(self.column_of(x, y))
    }

    pub fn row_number(&self, y: i32) -> i32 {
        y + 1 + self.origin.1
    }

    fn column_of(&self, x: i32, y: i32) -> i32 {
        match self.names {
            Names::Slanted => (x - self.slant(y)) / 2,
            _ => x + self.origin.0,
        }
    }

    /// With slanted names, the `x` at which a row has its cell `a`, or would have it.
    fn slant(&self, y: i32) -> i32 {
        match self.shape {
            Shape::Rhombus => self.drawn_y(y),
            Shape::Triangle => self.height - 1 - self.drawn_y(y),
            _ => self.height / 2 - self.drawn_y(y),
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
        match self.tiling() {
            Tiling::Squares | Tiling::Hexagons => {
                let (column, row) = self.names.split(name)?;
                self.coordinates_in(column, row)
            }
            Tiling::Sierpinski => self.sierpinski_coordinates(name),
            Tiling::Walled => Point::parse(name).map(|point| (point.x, point.y)),
        }
    }

    /// The same for a name in its two parts.
    pub fn coordinates_in(&self, column: &str, row: &str) -> Option<(i32, i32)> {
        let is_slanted = self.names == Names::Slanted;
        let has_no_capitals =
            is_slanted || !self.shape.is_open() && self.origin.0 + self.width <= 26;
        let index = self.names.index(column, has_no_capitals)?;
        let y = self.names.row(row)? - 1 - self.origin.1;
        Some((if is_slanted { 2 * index + self.slant(y) } else { index - self.origin.0 }, y))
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
        let detail = match (self.tiling(), row) {
            (Tiling::Sierpinski, _) => {
                Some(format!("a name is {} digits from 1 to 3", self.height.ilog2()))
            }
            (Tiling::Hexagons, Some(y)) => {
                let cells =
                    if self.names == Names::Slanted { "the cells" } else { "every second letter" };
                span((0..self.width).filter_map(|x| self.cell_or_hole(x, y)).collect())
                    .map(|(a, z)| format!("row {} has {cells} from {a} to {z}", self.row_number(y)))
            }
            (Tiling::Hexagons, None) => {
                let (first, last) = (self.row_number(0), self.row_number(self.height - 1));
                Some(format!("the rows run from {first} to {last}"))
            }
            _ if self.names == Names::NoI && name.starts_with(['i', 'I']) => {
                Some("the columns skip the letter i".to_owned())
            }
            _ => {
                span(self.cells().collect()).map(|(a, z)| format!("the board runs from {a} to {z}"))
            }
        };
        format!("there is no cell {name}: {}", detail.unwrap_or_default())
    }
}
