//! Set-ups in Forsyth-Edwards notation.

use super::attacks::{BACK_RANKS, FILE_A, RANK_1, squares};
use super::board::{Bitboards, Role, Square};
use crate::processor::Scalar;

impl Bitboards {
    /// The position of a FEN with all six fields and nothing odd about it. `shuffled` allows
    /// castling from any squares.
    pub fn from_fen(fen: &str, shuffled: bool) -> Option<Self> {
        let fields: Vec<&str> = fen.split(' ').collect();
        let [placement, side @ ("w" | "b"), rights, skipped, counter, number] = fields[..] else {
            return None;
        };
        let is_count =
            |text: &str| (1..5).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit());
        if !is_count(counter) || !is_count(number) || number.starts_with('0') || rights.is_empty() {
            return None;
        }
        let mut board = Self::placed(placement)?;
        if rights != "-" {
            rights.bytes().try_for_each(|right| board.grant(right, shuffled))?;
        }
        // The side that waits must not be in check.
        if side == "w" {
            board.hand_over();
        }
        if board.checkers() != 0 {
            return None;
        }
        board.hand_over();
        board.in_check = board.checkers() != 0;
        if skipped != "-" {
            board.last_move = board.double_step_over(skipped.as_bytes())?;
        }
        Some(board)
    }

    /// The pieces, with White to move.
    pub fn placed(placement: &str) -> Option<Self> {
        let mut board = Self::EMPTY;
        let mut rows = placement.split('/');
        for rank in (0..8).rev() {
            let (mut file, mut after_digit) = (0, false);
            for letter in rows.next()?.bytes() {
                let is_digit = matches!(letter, b'1'..=b'8');
                if file > 7 || (is_digit && after_digit) {
                    return None;
                }
                after_digit = is_digit;
                if is_digit {
                    file += usize::from(letter - b'0');
                    continue;
                }
                let square = Square::new(file, rank);
                board.put(Role::of_capital(letter.to_ascii_uppercase())?, square.bit(), Scalar);
                *(if letter.is_ascii_uppercase() { &mut board.ours } else { &mut board.theirs }) |=
                    square.bit();
                file += 1;
            }
            if file != 8 {
                return None;
            }
        }
        let kings = [board.ours, board.theirs].map(|side| side & board.all(Role::King));
        board.kings = kings.map(Square::first_of);
        let is_sound = kings.iter().all(|set| set.is_power_of_two())
            && board.all(Role::Pawn) & BACK_RANKS == 0;
        (is_sound && rows.next().is_none()).then_some(board)
    }

    /// Adds a castling right, with White to move.
    fn grant(&mut self, right: u8, shuffled: bool) -> Option<()> {
        let (side, rank, king) = if right.is_ascii_uppercase() {
            (self.ours, RANK_1, self.kings[0])
        } else {
            (self.theirs, RANK_1 << 56, self.kings[1])
        };
        let rooks = self.all(Role::Rook) & side & rank;
        let west = king.bit() - 1;
        let rook = match right.to_ascii_lowercase() {
            b'k' => squares(rooks & !west).last(),
            b'q' => squares(rooks & west).next(),
            file @ b'a'..=b'h' if shuffled => squares(rooks & FILE_A << (file - b'a')).next(),
            _ => None,
        }?;
        let wing = rank & if rook.bit() & west == 0 { !west ^ king.bit() } else { west };
        let is_usual = king.file() == 4 && matches!(rook.file(), 0 | 7);
        let is_sound =
            king.bit() & rank != 0 && self.castling_rooks & wing == 0 && (shuffled || is_usual);
        is_sound.then(|| self.castling_rooks |= king.bit() | rook.bit())
    }

    /// The two ends of a double step over a square, if the waiting side can just have made it.
    fn double_step_over(&self, name: &[u8]) -> Option<u64> {
        let &[file @ b'a'..=b'h', rank] = name else { return None };
        let ranks = if self.black_to_move { [1, 2, 3] } else { [6, 5, 4] };
        let [left, skipped, reached] =
            ranks.map(|rank| Square::new(usize::from(file - b'a'), rank));
        let is_sound = skipped.name()[1] == rank
            && (left.bit() | skipped.bit()) & self.occupied() == 0
            && reached.bit() & self.theirs & self.all(Role::Pawn) != 0;
        is_sound.then_some(left.bit() | reached.bit())
    }
}
