//! Extends the readings of a turn by the moves that fit a pattern.

use crate::games::chess::rules::{AnyMove, Chess, Misfit, Move, MovePattern, State};
use crate::games::core::{Branch, Failure, Search};

impl Search<'_, Chess> {
    /// Adds a reading for each legal move that fits, and says how many there are.
    pub(super) fn extend(
        &mut self,
        from: &Branch<State>,
        pattern: &MovePattern,
        found: &mut Vec<Branch<State>>,
    ) -> Result<usize, Failure<Misfit>> {
        let (rules, known) = (self.rules, found.len());
        rules.fits(&from.state, pattern, |mv, next| {
            found.push(self.fork(from, AnyMove::Piece(mv), next))
        });
        // A state on a large board costs as much to copy as several moves do to try.
        let (count, weight) = (found.len() - known, 1 + rules.board.slots() / 128);
        self.spend(count, weight).map(|()| count)
    }

    /// The same, noting the failure if no move fits.
    pub(super) fn advance(
        &mut self,
        from: &Branch<State>,
        pattern: &MovePattern,
        found: &mut Vec<Branch<State>>,
    ) -> Result<usize, Failure<Misfit>> {
        let count = self.extend(from, pattern, found)?;
        if count == 0 {
            self.fail(from, 0, Misfit::NoMove(*pattern).into());
        }
        Ok(count)
    }

    pub(super) fn last_piece_move(&self, branch: &Branch<State>) -> Option<Move> {
        match self.last_move(branch)? {
            AnyMove::Piece(mv) => Some(*mv),
            _ => None,
        }
    }
}
