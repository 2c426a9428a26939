//! The four directions, and the two sides that race along them.

use crate::board::Step;
use crate::board::walls::{Point, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    North,
    East,
    South,
    West,
}

use Direction::{East, North, South, West};

/// The arms of the Ls numbered 1 to 4: the quadrants, anticlockwise from the north-east.
pub(super) const QUADRANTS: [[Direction; 2]; 4] =
    [[North, East], [North, West], [South, West], [South, East]];
pub(super) const STRAIGHTS: [[Direction; 2]; 2] = [[West, East], [North, South]];

impl Direction {
    pub const ALL: [Self; 4] = [North, East, South, West];

    pub fn of(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase())
    }

    pub fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn step(self) -> Step {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub fn flanks(self) -> [Self; 2] {
        match self {
            North | South => [East, West],
            East | West => [North, South],
        }
    }

    pub fn beyond(self, point: Point) -> Point {
        let (dx, dy) = self.step();
        Point { x: point.x + dx, y: point.y + dy }
    }

    /// The unit that leaves a point in this direction.
    pub fn arm(self, point: Point) -> Unit {
        Unit { start: point.min(self.beyond(point)), horizontal: matches!(self, East | West) }
    }

    /// The side of a cell that faces this way. A cell goes by its north-west point.
    pub fn side_of(self, cell: Point) -> Unit {
        Unit { start: cell.max(self.beyond(cell)), horizontal: matches!(self, North | South) }
    }
}

/// A pawn, by the edge from which it sets out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    South,
    North,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::South, Self::North];

    /// The side that a column head or a record's `setup` names.
    pub fn named(word: &str) -> Option<Self> {
        let is = |name: &str| word.trim().eq_ignore_ascii_case(name);
        Self::BOTH.into_iter().find(|side| is(side.name()) || is(&side.name()[..1]))
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["south", "north"][self as usize]
    }

    pub fn initial(self) -> char {
        ['S', 'N'][self as usize]
    }

    /// The way over the edge that this pawn must cross.
    pub fn goal(self) -> Direction {
        [North, South][self as usize]
    }
}
