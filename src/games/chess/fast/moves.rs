//! The legal moves of a position. Replay needs them only to detect mate and stalemate.

use super::attacks::{self, BACK_RANKS, PATHS, PAWN_CAPTURES_FROM, RANK_1, REACH, squares};
use super::board::{Bitboards, Move, Role, Special, Square};
use crate::processor::{Processor, Scalar};

impl Bitboards {
    pub fn has_move(&self) -> bool {
        // As a rule some pawn that shares no line with its king can step ahead.
        let unpinned = self.ours & !REACH[Role::Queen as usize][self.king().index()];
        let ahead = self.ahead(self.all(Role::Pawn) & unpinned);
        (!self.in_check && ahead & !self.occupied() != 0) || self.any_move(|_| true)
    }

    /// Offers each legal move until one is wanted.
    pub(super) fn any_move(&self, mut wanted: impl FnMut(Move) -> bool) -> bool {
        let king = self.king();
        let checkers = self.checkers();
        let answers = match checkers {
            0 => !0,
            _ => PATHS[Square::first_of(checkers).index()][king.index()] | self.skipped(),
        };
        for role in Role::ALL.into_iter().rev() {
            let useful = if role == Role::King { !0 } else { answers };
            for from in squares(self.all(role) & self.ours) {
                for to in squares(self.targets(role, from) & useful) {
                    let step = self.step(role, from, to);
                    let promoting =
                        |role| wanted(Move { special: Special::Promotion(role), ..step });
                    let is_wanted = self.is_safe(step)
                        && match role == Role::Pawn && to.bit() & BACK_RANKS != 0 {
                            true => Role::ALL[1..5].iter().copied().any(promoting),
                            false => wanted(step),
                        };
                    if is_wanted {
                        return true;
                    }
                }
            }
        }
        [false, true].into_iter().filter_map(|long| self.castling(long, Scalar)).any(wanted)
    }

    /// The move between two squares, short of any promotion.
    pub(super) fn step(&self, role: Role, from: Square, to: Square) -> Move {
        let en_passant = role == Role::Pawn && to.bit() == self.skipped();
        let special = if en_passant { Special::EnPassant } else { Special::None };
        Move { role, from, to, captures: en_passant || self.theirs & to.bit() != 0, special }
    }

    /// Where a piece could go, were its king of no concern.
    fn targets(&self, role: Role, from: Square) -> u64 {
        let (occupied, reach) = (self.occupied(), REACH[role as usize][from.index()] & !self.ours);
        match role {
            Role::Knight | Role::King => reach,
            Role::Pawn => {
                let single = self.ahead(from.bit()) & !occupied;
                let double = self
                    .ahead(single & RANK_1 << if self.black_to_move { 40 } else { 16 })
                    & !occupied;
                let attacked =
                    REACH[PAWN_CAPTURES_FROM + usize::from(!self.black_to_move)][from.index()];
                single | double | attacked & (self.theirs | self.skipped())
            }
            _ => reach & (attacks::straight(from, occupied) | attacks::diagonal(from, occupied)),
        }
    }

    fn ahead(&self, pawns: u64) -> u64 {
        pawns.rotate_left(if self.black_to_move { 56 } else { 8 })
    }

    /// Castling on one wing, if it is legal. King and rook may stand anywhere, as in Chess960.
    #[inline(always)]
    pub(super) fn castling(&self, long: bool, cpu: impl Processor) -> Option<Move> {
        let (from, rook) = (self.king(), self.castler(long));
        if rook == 0 || self.in_check {
            return None;
        }
        let [to, rook_to] =
            (if long { [2, 3] } else { [6, 5] }).map(|file| Square::new(file, from.rank()));
        let stretch = |a: u64, b: u64| a.abs_diff(b) | a | b;
        let (path, others) = (stretch(from.bit(), to.bit()), self.occupied() ^ from.bit() ^ rook);
        if (path | stretch(rook, rook_to.bit())) & others != 0 {
            return None;
        }
        // A closure might not be inlined, and so be compiled for any processor.
        for passed in squares(path & !from.bit() | to.bit()) {
            (!self.attack(passed, others).exists(cpu)).then_some(())?;
        }
        Some(Move {
            role: Role::King,
            from,
            to,
            captures: false,
            special: Special::Castling { long },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts move sequences, and plays each move a second time from its notation.
    fn perft(board: &Bitboards, depth: u32) -> u64 {
        let mut count = 0;
        board.any_move(|step| {
            let (mut applied, mut played) = (board.clone(), board.clone());
            applied.apply(step, Scalar);
            let san = board.write(step);
            assert_eq!(played.play(san), Some(step), "{san:?} in {board:?}");
            assert_eq!(played, applied, "{san:?} in {board:?}");
            count += if depth == 1 { 1 } else { perft(&applied, depth - 1) };
            false
        });
        count
    }

    fn count(fen: &str, shuffled: bool, depth: u32) -> u64 {
        perft(&Bitboards::from_fen(fen, shuffled).expect(fen), depth)
    }

    #[test]
    fn the_standard_positions_have_their_known_move_counts() {
        assert_eq!(perft(&Bitboards::START, 4), 197_281);
        for (fen, depth, known) in [
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
            ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ] {
            assert_eq!(count(fen, false, depth), known, "{fen}");
        }
    }

    #[test]
    fn chess960_move_counts_agree_with_another_generator() {
        fn peer(board: &cozy_chess::Board, depth: u32) -> u64 {
            let mut count = 0;
            board.generate_moves(|steps| {
                for step in steps {
                    let mut next = board.clone();
                    next.play_unchecked(step);
                    count += if depth == 1 { 1 } else { peer(&next, depth - 1) };
                }
                false
            });
            count
        }
        for fen in [
            "1rk3r1/1p4p1/8/8/8/8/1P4P1/1RK3R1 w GBgb - 0 1",
            "r4kr1/8/8/8/8/8/8/R4KR1 w GAga - 0 1",
            "rk5r/1p6/8/8/8/8/8/qRK4R w HBha - 0 1",
            "2r3kr/8/8/8/8/8/8/3RKR2 b FDhc - 0 1",
        ] {
            let board = cozy_chess::Board::from_fen(fen, true).expect(fen);
            assert_eq!(count(fen, true, 3), peer(&board, 3), "{fen}");
        }
    }
}
