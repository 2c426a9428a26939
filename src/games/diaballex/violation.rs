//! The ways to break the rules, and their wording.

use super::rule_ids as rule;
use crate::board::{Board, Cell};
use crate::games::core::{Refusal, counted};

/// A broken rule. It costs nothing until it is put into words.
#[derive(Clone, Copy, Debug)]
pub(super) enum Violation {
    Empty(Cell),
    Enemy(Cell),
    King(Cell),
    Occupied(Cell),
    NoPath(Cell, Cell),
    MovedTwice(Cell),
    TooManyMoves(usize),
    MoveAfterSwap,
    Pass,
    NoPartner(Cell),
    SwappedTwice(Cell),
    WithoutKing(Cell),
    OutOfSight { king: Cell, partner: Cell, screen: Option<Cell>, has_no_detour: bool },
}

impl Violation {
    pub fn explain(self, board: &Board) -> Refusal {
        let (rule, marks) = match self {
            Self::Empty(cell) => (rule::EMPTY_CELL, vec![cell]),
            Self::Enemy(cell) => (rule::ENEMY_PIECE, vec![cell]),
            Self::King(cell) => (rule::KING_MOVE, vec![cell]),
            Self::Occupied(cell) => (rule::OCCUPIED, vec![cell]),
            Self::NoPath(from, to) => (rule::UNREACHABLE, vec![from, to]),
            Self::MovedTwice(cell) => (rule::MOVED_TWICE, vec![cell]),
            Self::TooManyMoves(_) => (rule::TOO_MANY_MOVES, Vec::new()),
            Self::MoveAfterSwap => (rule::OUT_OF_ORDER, Vec::new()),
            Self::Pass => (rule::PASS, Vec::new()),
            Self::NoPartner(cell) | Self::SwappedTwice(cell) | Self::WithoutKing(cell) => {
                (rule::SWAP_PARTNER, vec![cell])
            }
            Self::OutOfSight { king, partner, screen: None, .. } => {
                (rule::SWAP_LINE, vec![king, partner])
            }
            Self::OutOfSight { king, partner, screen: Some(screen), .. } => {
                (rule::BLOCKED, vec![king, screen, partner])
            }
        };
        Refusal::illegal(rule, self.message(board))
            .marking(marks.into_iter().map(|cell| board.name(cell)))
    }

    fn message(self, board: &Board) -> String {
        let name = |cell| board.name(cell);
        match self {
            Self::Empty(cell) => format!("there is no soldier to move: {} is empty", name(cell)),
            Self::Enemy(cell) => format!("the piece on {} is the opponent's", name(cell)),
            Self::King(cell) => {
                format!("the king on {} cannot step or jump: it moves only by swaps", name(cell))
            }
            Self::Occupied(cell) => {
                format!("{} is occupied: a soldier lands on an empty cell", name(cell))
            }
            Self::NoPath(from, to) if from == to => {
                format!("the soldier on {} must end on another cell", name(from))
            }
            Self::NoPath(from, to) => format!(
                "the soldier on {} cannot reach {}: no step or chain of jumps leads there",
                name(from),
                name(to)
            ),
            Self::MovedTwice(cell) => format!(
                "the soldier on {} moves twice: the moves of a turn are by different soldiers",
                name(cell)
            ),
            Self::TooManyMoves(most) => {
                format!("this turn may have only {}", counted(most, "move"))
            }
            Self::MoveAfterSwap => "a move follows a swap: all swaps come last".into(),
            Self::Pass => "a pass is a whole turn".into(),
            Self::NoPartner(cell) => {
                format!("the king cannot swap to {}: none of its soldiers is there", name(cell))
            }
            Self::SwappedTwice(cell) => format!(
                "the king cannot swap back to {}: each swap of a turn is with another soldier",
                name(cell)
            ),
            Self::WithoutKing(king) => {
                format!("a swap has two cells, and one is the king's: it stands on {}", name(king))
            }
            Self::OutOfSight { king, partner, screen, has_no_detour } => {
                let why = match screen {
                    Some(screen) => {
                        format!("the enemy piece on {} stands between them", name(screen))
                    }
                    None => "they are not on one line".to_owned(),
                };
                let detour = ", and no swaps by way of other soldiers lead there";
                let why = why + if has_no_detour { detour } else { "" };
                format!(
                    "the king on {} cannot swap with the soldier on {}: {why}",
                    name(king),
                    name(partner)
                )
            }
        }
    }
}
