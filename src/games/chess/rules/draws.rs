//! The draws that need no claim in FIDE chess: a dead position, a fivefold repetition, 75 moves.
//!
//! Older games play on after them, so they refuse no move, and are sought once the game is played.

use super::{AnyMove, Chess, Colour, State};
use crate::board::Cell;
use crate::games::core::AutomaticDraw;

/// 75 moves by each side.
const MOST_QUIET_MOVES: u32 = 150;
const MOST_OCCURRENCES: usize = 5;
/// A position comes back after four moves at the soonest.
const FEWEST_REPEATING_MOVES: usize = 4 * (MOST_OCCURRENCES - 1);

impl Chess {
    pub fn automatic_draw(
        &self,
        start: &State,
        moves: &[&AnyMove],
        last: &State,
    ) -> Option<AutomaticDraw> {
        // A dead position stays dead, so the last one shows whether there was any.
        if !self.orthodox || !(self.is_dead(last) || may_be_drawn(start, moves)) {
            return None;
        }
        // The positions since the last capture or pawn's move.
        let (mut state, mut run) = (start.clone(), Vec::new());
        for turn in 0..=moves.len() {
            if state.quiet_moves.0 == 0 {
                run.clear();
            }
            run.push(state.clone());
            let cause = if self.is_dead(&state) {
                Some("neither side can mate")
            } else if self.is_fivefold(&state, &run) {
                Some("the position has appeared five times")
            } else {
                (state.quiet_moves.0 >= MOST_QUIET_MOVES)
                    .then_some("each side has made 75 moves with no capture or pawn move")
            };
            // A mate or stalemate takes precedence.
            if let Some(cause) = cause.filter(|_| self.can_move(&state)) {
                return Some(AutomaticDraw { after_turn: turn, cause });
            }
            self.make(&mut state, moves.get(turn)?).ok()?;
            self.finish(&mut state).ok()?;
        }
        None
    }

    fn is_fivefold(&self, state: &State, run: &[State]) -> bool {
        let key = |state: &State| self.fen(state).rsplitn(3, ' ').last().map(str::to_owned);
        let alike = run.iter().filter(|other| other.sides == state.sides);
        alike.clone().count() >= MOST_OCCURRENCES
            && alike.filter(|other| key(other) == key(state)).count() >= MOST_OCCURRENCES
    }

    /// Whether no moves can lead to a mate, for lack of material or behind a wall of pawns.
    fn is_dead(&self, state: &State) -> bool {
        let (mut knights, mut pawns, mut bishop_shades) = (0, 0, [false; 2]);
        for (cell, piece) in Colour::BOTH.into_iter().flat_map(|it| self.pieces_of(state, it)) {
            let (x, y) = self.board.xy(cell);
            match self.army.of(piece).letter {
                'K' => {}
                'P' => pawns += 1,
                'N' => knights += 1,
                'B' => bishop_shades[(x + y) as usize % 2] = true,
                _ => return false,
            }
        }
        let minors = knights + bishop_shades.iter().filter(|found| **found).count();
        match pawns {
            0 => minors <= 1,
            _ => minors == 0 && Colour::BOTH.iter().all(|colour| self.is_walled_in(state, *colour)),
        }
    }

    /// Whether a side's pawns are stuck for good, and its king can never take a pawn.
    fn is_walled_in(&self, state: &State, colour: Colour) -> bool {
        let is_pawn = |cell: Option<Cell>, colour: Colour| {
            cell.and_then(|cell| state.at(cell)) == self.army.piece(colour.cased('P'))
        };
        let forward = if colour == Colour::White { 1 } else { -1 };
        let enemy_pawn_at =
            |cell: Cell, dx: i32| is_pawn(self.board.step(cell, (dx, forward)), colour.other());
        let is_guarded = |cell: Cell| enemy_pawn_at(cell, -1) || enemy_pawn_at(cell, 1);
        let is_stuck = |cell: Cell| {
            let ahead = self.board.step(cell, (0, forward));
            let mut takes_en_passant = false;
            if let Some(pawn) = state.at(cell).filter(|_| state.mover == colour) {
                self.travels(state, cell, pawn, |mv| takes_en_passant |= mv.is_en_passant());
            }
            Colour::BOTH.iter().any(|owner| is_pawn(ahead, *owner))
                && !is_guarded(cell)
                && !takes_en_passant
        };
        if !self.board.cells().filter(|cell| is_pawn(Some(*cell), colour)).all(is_stuck) {
            return false;
        }
        let mut reached = Vec::from_iter(state.kings[colour.index()]);
        let mut explored = 0;
        while let Some(&from) = reached.get(explored) {
            for cell in self.around(state, from) {
                if !reached.contains(&cell) && !is_guarded(cell) && !is_pawn(Some(cell), colour) {
                    reached.push(cell);
                }
            }
            explored += 1;
        }
        !reached.iter().any(|cell| is_pawn(Some(*cell), colour.other()))
    }
}

/// Whether the moves alone leave room for a repetition or 75 moves. It spares most games a replay.
fn may_be_drawn(start: &State, moves: &[&AnyMove]) -> bool {
    let mut earlier = start.quiet_moves.0 as usize;
    moves.split(|mv| matches!(mv, AnyMove::Piece(mv) if mv.as_pawn)).any(|run| {
        std::mem::take(&mut earlier) + run.len() >= MOST_QUIET_MOVES as usize
            || run.len() >= FEWEST_REPEATING_MOVES && may_repeat(run)
    })
}

fn may_repeat(moves: &[&AnyMove]) -> bool {
    // After each move, the sum of the squared cell numbers that were reached, less those left.
    let mut sums = Vec::with_capacity(moves.len() + 1);
    sums.push(0_i64);
    moves.iter().any(|mv| {
        let AnyMove::Piece(mv) = mv else { return true };
        let square = |cell: Cell| (cell.index() as i64).pow(2);
        let sum = sums[sums.len() - 1] + square(mv.to) - square(mv.start());
        sums.push(sum);
        sums.len() > FEWEST_REPEATING_MOVES
            && sums.iter().filter(|other| **other == sum).count() >= MOST_OCCURRENCES
    })
}
