//! Watches for the draws that need no claim. Where one may have come, the general engine decides.

use super::board::{Bitboards, Move, Role};

const LIGHT_SQUARES: u64 = 0x55aa_55aa_55aa_55aa;

/// Whether a move adds to a [`QuietRun`], as a mask for its length: a branch would be unpredictable.
#[derive(Clone, Copy)]
pub(crate) struct Quietness(u8);

impl Quietness {
    pub(super) const fn of(is_irreversible: bool) -> Self {
        Self((is_irreversible as u8).wrapping_sub(1))
    }
}

/// The positions since the last capture or pawn's move. The same memory serves game after game.
pub(crate) struct QuietRun {
    length: u8,
    /// The occupied squares after each number of quiet moves.
    occupied: [u64; 256],
}

impl Default for QuietRun {
    fn default() -> Self {
        Self { length: 0, occupied: [0; 256] }
    }
}

impl QuietRun {
    /// `clock` is the FEN's count of quiet moves.
    pub fn begin(&mut self, board: &Bitboards, clock: u8) {
        self.occupied[..clock.into()].fill(0);
        self.occupied[usize::from(clock)] = board.occupied();
        self.length = clock;
    }

    /// Notes a move that has led to `board`, and says whether the game surely goes on.
    #[inline(always)]
    pub fn add(&mut self, step: Move, board: &Bitboards) -> bool {
        self.note(Quietness::of(step.is_irreversible()), board)
    }

    /// The same, for a move of which no more is known.
    #[inline(always)]
    pub fn note(&mut self, Quietness(mask): Quietness, board: &Bitboards) -> bool {
        self.length = self.length.wrapping_add(1) & mask;
        self.occupied[usize::from(self.length)] = board.occupied();
        // A position comes back after four moves at the soonest.
        self.length < 16 || self.is_harmless()
    }

    #[cold]
    fn is_harmless(&self) -> bool {
        let run = &self.occupied[..=self.length.into()];
        let visits = run.iter().rev().step_by(2).filter(|squares| Some(*squares) == run.last());
        self.length < 150 && visits.count() < 5
    }
}

impl Bitboards {
    /// The result if the side to move has no move.
    pub fn result(&self) -> &'static [u8] {
        match (self.in_check, self.black_to_move) {
            (false, _) => b"1/2-1/2",
            (true, true) => b"1-0",
            (true, false) => b"0-1",
        }
    }

    /// Whether a game that stops here may have this result marker.
    pub fn allows_result(&self, marker: &[u8], is_over: bool) -> bool {
        marker == b"*"
            || (!is_over || marker == self.result())
                && (!self.lacks_material() || marker == b"1/2-1/2")
    }

    /// Whether the pieces are too few for any mate.
    pub fn lacks_material(&self) -> bool {
        let (knights, bishops) = (self.all(Role::Knight), self.all(Role::Bishop));
        let shades = [LIGHT_SQUARES, !LIGHT_SQUARES].map(|shade| u32::from(bishops & shade != 0));
        self.occupied() == self.all(Role::King) | knights | bishops
            && knights.count_ones() + shades[0] + shades[1] <= 1
    }

    /// Whether only kings and pawns are left, and each pawn has another before it.
    pub fn may_be_walled(&self) -> bool {
        let pawns = self.all(Role::Pawn);
        let white = pawns & if self.black_to_move { self.theirs } else { self.ours };
        let ahead = white << 8 | (pawns ^ white) >> 8;
        // Three pairs of pawns are the fewest that can bar a king's way.
        self.occupied() == self.all(Role::King) | pawns
            && ahead & !pawns == 0
            && pawns.count_ones() >= 6
    }
}
