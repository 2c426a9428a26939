//! Turns in which a roll of two dice says which pieces may move.

use std::fmt;

use super::{Chess, Move, State, Violation};
use crate::board::{Cell, column_letter};
use crate::games::chess::options::Dice;
use crate::games::chess::rule_ids as rule;
use crate::games::core::Refusal;

/// The piece that each face names, from 1.
const FACES: [char; 6] = ['P', 'N', 'B', 'R', 'Q', 'K'];

/// This turn's roll, and how far it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Roll {
    faces: [u8; 2],
    /// Whether some order of moves plays both dice, so that both must be played.
    both_due: bool,
    second: Second,
}

/// What the turn's first move leaves for a second one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Second {
    /// There is no first move yet.
    Open,
    Nothing,
    /// A move by a piece with this letter.
    Piece(char),
    /// A move by the piece that has come to `again`, or from the rolled file.
    Lines {
        again: Option<Cell>,
        file: bool,
    },
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.faces[0], self.faces[1])
    }
}

impl Roll {
    /// Whether the turn may end after one move.
    pub fn may_stop(self) -> Result<(), Refusal> {
        if self.owes_a_move() {
            let why = format!("the roll of {self} can be played with both dice, so it must be");
            return Err(Refusal::illegal(rule::UNUSED_DIE, why));
        }
        Ok(())
    }

    fn owes_a_move(self) -> bool {
        self.both_due && self.second != Second::Nothing
    }

    fn letters(self) -> [char; 2] {
        self.faces.map(|face| FACES[usize::from(face - 1) % FACES.len()])
    }
}

impl Chess {
    /// The highest face of each die.
    pub(super) fn dice_faces(&self) -> [i32; 2] {
        match self.options.dice {
            Some(Dice::Lines) => [self.board.height(), self.board.width()],
            _ => [6, 6],
        }
    }

    pub(super) fn roll(&self, state: &mut State, faces: [u8; 2]) {
        let roll = Roll { faces, both_due: false, second: Second::Open };
        state.roll = Some(roll);
        if self.options.dice == Some(Dice::Pieces) && faces[0] != faces[1] {
            let both_due = self.any_move(state, |_, next| !next.has_ended() && self.can_move(next));
            state.roll = Some(Roll { both_due, ..roll });
        }
    }

    /// Whether a first move leaves a die that must be played and cannot be.
    pub(super) fn strands_a_die(&self, next: &State) -> bool {
        next.roll.is_some_and(Roll::owes_a_move) && !next.has_ended() && !self.can_move(next)
    }

    /// Uses up what the roll allows for a move, before the move is made.
    pub(super) fn spend_dice(&self, next: &mut State, mv: &Move) -> Result<(), Violation> {
        let Some(roll) = next.roll else {
            return Ok(());
        };
        let second = match self.options.dice {
            Some(Dice::Lines) => self.spend_lines(roll, mv).ok_or(Violation::NotRolled)?,
            _ => self.spend_pieces(next, roll, mv)?,
        };
        next.roll = Some(Roll { second, ..roll });
        Ok(())
    }

    fn spend_pieces(&self, state: &State, roll: Roll, mv: &Move) -> Result<Second, Violation> {
        let (letter, [a, b]) = (self.army.of(mv.piece).letter, roll.letters());
        let takes_king = state.kings[mv.piece.colour().other().index()] == Some(mv.to);
        match roll.second {
            Second::Open if mv.is_castling() && matches!(roll.faces, [4, 6] | [6, 4]) => {
                Ok(Second::Nothing)
            }
            _ if mv.is_castling() => Err(Violation::NotRolled),
            Second::Open if a == b && takes_king && letter != 'P' => {
                Err(Violation::FreeMoveTakesKing)
            }
            Second::Open if a == b && [a, letter] != ['P'; 2] => Ok(Second::Nothing),
            Second::Open if letter == a => Ok(Second::Piece(b)),
            Second::Open if letter == b => Ok(Second::Piece(a)),
            Second::Piece(due) if due == letter => Ok(Second::Nothing),
            _ => Err(Violation::NotRolled),
        }
    }

    fn spend_lines(&self, roll: Roll, mv: &Move) -> Option<Second> {
        let ((x, y), [rank, file]) = (self.board.xy(mv.start()), roll.faces.map(i32::from));
        let (on_rank, on_file) = (y + 1 == rank, x + 1 == file);
        match roll.second {
            Second::Open if on_rank || on_file => Some(Second::Lines {
                again: (on_rank && on_file).then_some(mv.landing()),
                file: on_rank && rank == file,
            }),
            Second::Lines { again, file } if again == Some(mv.start()) || (file && on_file) => {
                Some(Second::Nothing)
            }
            _ => None,
        }
    }

    /// In words, what the roll still allows.
    pub(super) fn roll_allows(&self, roll: Roll) -> String {
        let piece = |letter| self.name_of(letter);
        let ([a, b], file) = (roll.letters(), column_letter(i32::from(roll.faces[1]) - 1));
        let allowed = match roll.second {
            Second::Open if self.options.dice == Some(Dice::Lines) => {
                format!("a move from rank {} or from the {file}-file", roll.faces[0])
            }
            Second::Open if a == b => "any one move but castling".to_owned(),
            Second::Open => format!("a {} move and a {} move", piece(a), piece(b)),
            Second::Piece(letter) => format!("only a {} move now", piece(letter)),
            Second::Lines { file: true, .. } => format!("a second move only from the {file}-file"),
            Second::Lines { again: Some(cell), .. } => {
                format!("a second move only by the piece on {}", self.board.name(cell))
            }
            _ => "no second move".to_owned(),
        };
        format!("the roll of {roll} allows {allowed}")
    }
}
