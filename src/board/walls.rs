//! The lines between the cells of a walled board.

use std::fmt;

/// Where two lines cross: a capital for the column line and a small letter for the row line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn parse(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [x @ b'A'..=b'Z', y @ b'a'..=b'z'] => {
                Some(Self { x: (x - b'A').into(), y: (y - b'a').into() })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |first: u8, index: i32| match u8::try_from(index) {
            Ok(index @ ..26) => char::from(first + index),
            _ => '?',
        };
        write!(f, "{}{}", letter(b'A', self.x), letter(b'a', self.y))
    }
}

/// One side of a cell, from its western or northern point: `Ed-Fd`, `Fi-Fj`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Unit {
    pub start: Point,
    pub horizontal: bool,
}

impl Unit {
    /// The unit between two neighbouring points, given in either order.
    pub fn between(a: Point, b: Point) -> Option<Self> {
        ((a.x - b.x).abs() + (a.y - b.y).abs() == 1)
            .then(|| Self { start: a.min(b), horizontal: a.y == b.y })
    }

    pub fn parse(name: &str) -> Option<Self> {
        let (a, b) = name.split_once('-')?;
        Self::between(Point::parse(a)?, Point::parse(b)?)
    }

    pub fn end(self) -> Point {
        Point {
            x: self.start.x + i32::from(self.horizontal),
            y: self.start.y + i32::from(!self.horizontal),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.start, self.end())
    }
}
