//! The ways to break the rules, and their wording.

use super::rule_ids as rule;
use crate::board::{Board, Cell};
use crate::games::core::{Refusal, counted};

/// A broken rule. It costs nothing until it is put into words.
#[derive(Clone, Copy, Debug)]
pub(super) enum Violation {
    NoLine([Cell; 2]),
    Empty(Cell),
    Enemy(Cell),
    NoWay(Cell, Cell),
    Sideways([Cell; 2]),
    WideSidestep([Cell; 2], usize),
    DiagonalSidestep([Cell; 2]),
    TooFar { size: usize, distance: usize },
    OffBoard(Cell),
    InTheWay { cell: Cell, own: bool },
    SidestepBlocked(Cell, Cell),
    TooStrong { cell: Cell, run: usize, size: usize },
    FalseCount { written: usize, taken: usize },
    FalseLanding([Cell; 2]),
}

impl Violation {
    /// How near the move came to being legal. Of two readings, the nearer was more likely meant.
    pub fn nearness(self) -> u8 {
        match self {
            Self::NoLine(_) | Self::Empty(_) | Self::Enemy(_) | Self::NoWay(..) => 0,
            Self::WideSidestep(..) | Self::Sideways(_) | Self::TooFar { .. } => 1,
            Self::DiagonalSidestep(_) | Self::OffBoard(_) => 2,
            Self::InTheWay { .. } | Self::SidestepBlocked(..) => 3,
            Self::TooStrong { .. } => 4,
            Self::FalseCount { .. } | Self::FalseLanding(_) => 5,
        }
    }

    pub fn explain(self, board: &Board) -> Refusal {
        let (rule, marks) = match self {
            Self::NoLine(ends) => (rule::NO_PHALANX, ends.to_vec()),
            Self::Empty(cell) => (rule::EMPTY_CELL, vec![cell]),
            Self::Enemy(cell) => (rule::ENEMY_PIECE, vec![cell]),
            Self::NoWay(from, to) => (rule::UNREACHABLE, vec![from, to]),
            Self::FalseLanding(cells) => (rule::UNREACHABLE, cells.to_vec()),
            Self::Sideways(ends) | Self::WideSidestep(ends, _) | Self::DiagonalSidestep(ends) => {
                (rule::SIDESTEP, ends.to_vec())
            }
            Self::TooFar { .. } => (rule::TOO_FAR, Vec::new()),
            Self::OffBoard(cell) => (rule::OFF_BOARD, vec![cell]),
            Self::InTheWay { cell, .. } => (rule::BLOCKED, vec![cell]),
            Self::SidestepBlocked(_, landing) => (rule::OCCUPIED, vec![landing]),
            Self::TooStrong { cell, .. } => (rule::OUTNUMBERED, vec![cell]),
            Self::FalseCount { .. } => (rule::CAPTURE_COUNT, Vec::new()),
        };
        Refusal::illegal(rule, self.message(board))
            .marking(marks.into_iter().map(|cell| board.name(cell)))
    }

    fn message(self, board: &Board) -> String {
        let name = |cell| board.name(cell);
        let line = |[a, b]: [Cell; 2]| format!("the phalanx from {} to {}", name(a), name(b));
        match self {
            Self::NoLine([a, b]) => format!(
                "{} and {} are not the ends of a phalanx: no straight line of cells joins them",
                name(a),
                name(b)
            ),
            Self::Empty(cell) => {
                format!("{} is empty: what moves is an unbroken line of own stones", name(cell))
            }
            Self::Enemy(cell) => format!(
                "the stone on {} is the opponent's: what moves is an unbroken line of own stones",
                name(cell)
            ),
            Self::NoWay(from, to) => {
                format!("no straight move leads from {} to {}", name(from), name(to))
            }
            Self::FalseLanding([a, b]) => format!(
                "the ends of the phalanx cannot land on {} and {}: it keeps its shape",
                name(a),
                name(b)
            ),
            Self::Sideways(ends) => {
                format!("{} cannot leave its line: this game has no sidesteps", line(ends))
            }
            Self::WideSidestep(ends, distance) => {
                format!("{} would go {distance} cells sideways: a sidestep is one", line(ends))
            }
            Self::DiagonalSidestep(ends) => format!(
                "{} lies on a diagonal: it may sidestep only along a row or column",
                line(ends)
            ),
            Self::TooFar { size: 1, distance } => {
                format!("a single stone cannot go {distance} cells: it moves one")
            }
            Self::TooFar { size, distance } => format!(
                "a phalanx of {size} cannot march {distance} cells: it goes no farther than it is long"
            ),
            Self::OffBoard(cell) => format!("the stone on {} would leave the board", name(cell)),
            Self::InTheWay { cell, own: true } => {
                format!("the move is blocked: an own stone stands on {}", name(cell))
            }
            Self::InTheWay { cell, own: false } => {
                format!("the march is blocked: it cannot pass the enemy stone on {}", name(cell))
            }
            Self::SidestepBlocked(stone, landing) => format!(
                "the stone on {} cannot sidestep to {}: that cell is occupied, and a sidestep never captures",
                name(stone),
                name(landing)
            ),
            Self::TooStrong { cell, run, size } => format!(
                "{} cannot capture the line of {run} from {}: only a shorter line can be taken",
                counted(size, "stone"),
                name(cell)
            ),
            Self::FalseCount { written, taken } => {
                format!("the move takes {}, but {written} is written", counted(taken, "stone"))
            }
        }
    }
}
