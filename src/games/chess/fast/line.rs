//! A main line that is known to be legal, and its positions as FEN.

use super::attacks::{RANK_1, squares};
use super::board::{Bitboards, Move, Role, Special, Square};
use crate::processor::Scalar;

pub(crate) struct LegalLine {
    pub start: Bitboards,
    /// The start's count of quiet moves, and its move number.
    pub counts: [u32; 2],
    pub moves: Vec<Move>,
}

impl LegalLine {
    /// The start, and the position after each move.
    pub fn boards(&self) -> impl Iterator<Item = Bitboards> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |board| {
            let mut next = board.clone();
            next.apply(*moves.next()?, Scalar);
            Some(next)
        })
    }

    /// The FEN of each of those.
    pub fn fens(&self) -> impl Iterator<Item = String> {
        let ([mut quiet, mut number], mut moves) = (self.counts, self.moves.iter());
        self.boards().map(move |board| {
            let (mut fen, mut digits) = (board.epd(), itoa::Buffer::new());
            for count in [quiet, number] {
                fen.extend([" ", digits.format(count)]);
            }
            let resets = moves.next().is_some_and(|it| it.is_irreversible());
            quiet = if resets { 0 } else { quiet + 1 };
            number += u32::from(board.black_to_move());
            fen
        })
    }

    /// Whether the pieces ever stand as they do on another board.
    pub fn reaches(&self, wanted: &Bitboards) -> bool {
        let count = wanted.occupied().count_ones();
        let mut boards = self.boards().take_while(|board| board.occupied().count_ones() >= count);
        boards.any(|board| {
            board.occupied() == wanted.occupied() && board.pieces().eq(wanted.pieces())
        })
    }

    /// Where the rook stands that castles in this move, if it is a castling. It has never moved.
    pub fn castling_rook(&self, step: Move) -> Option<Square> {
        let Special::Castling { long } = step.special else { return None };
        let rooks = self.start.castling_rooks & RANK_1 << (8 * step.from.rank()) & !step.from.bit();
        squares(rooks).find(|rook| (rook.file() < step.from.file()) == long)
    }
}

impl Bitboards {
    /// The first four fields of the FEN, as the general engine writes them.
    pub fn epd(&self) -> String {
        let (mut letters, mut text) = ([0; 64], String::with_capacity(96));
        self.pieces().for_each(|(square, letter)| letters[square.index()] = letter);
        for (rank, end) in letters.chunks(8).rev().zip("/////// ".chars()) {
            for run in rank.chunk_by(|a, b| a | b == 0) {
                text.push(char::from(if run[0] == 0 { b'0' + run.len() as u8 } else { run[0] }));
            }
            text.push(end);
        }
        text.push_str(if self.black_to_move() { "b " } else { "w " });
        let mut waiting = self.clone();
        waiting.hand_over();
        let sides = if self.black_to_move() { [&waiting, self] } else { [self, &waiting] };
        text.extend(sides.iter().flat_map(|side| [false, true].map(|it| side.right(it))).flatten());
        text.push_str(if text.ends_with(' ') { "- " } else { " " });
        let is_open = |_: &Square| self.any_move(|step| step.special == Special::EnPassant);
        match squares(self.skipped()).find(is_open) {
            Some(square) => text.extend(square.name().map(char::from)),
            None => text.push('-'),
        }
        text
    }

    /// The letter of the mover's right to castle on a wing: the rook's file, if one stands beyond it.
    fn right(&self, long: bool) -> Option<char> {
        let rook = squares(self.castler(long)).next()?;
        let mut rooks = squares(self.all(Role::Rook) & self.ours & self.home_rank());
        let outermost = if long { rooks.next() } else { rooks.last() };
        let letter =
            if outermost == Some(rook) { b"kq"[usize::from(long)] } else { rook.name()[0] };
        Some(char::from(if self.black_to_move() { letter } else { letter.to_ascii_uppercase() }))
    }
}
