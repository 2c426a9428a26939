//! Finds the run of swaps that a turn's carets stand for, as records leave most of it out.

use super::Diaballex;
use super::rules::State;
use super::violation::Violation;
use crate::board::Cell;
use crate::games::core::{Refusal, SearchBudget};

/// A search for the cells that the king visits. Swaps never change which cells a side holds, so
/// it needs no board but the first.
struct RunFinder<'a> {
    game: &'a Diaballex,
    state: &'a State,
    budget: &'a mut SearchBudget,
    /// From the king's own cell on.
    path: Vec<Cell>,
}

impl RunFinder<'_> {
    /// Whether exactly so many more swaps can visit the named cells in order and end on the last.
    fn extend(&mut self, named: &[Cell], swaps: usize) -> Result<bool, Refusal> {
        if named.is_empty() || swaps < named.len() {
            return Ok(named.is_empty() && swaps == 0);
        }
        let (game, state) = (self.game, self.state);
        for next in game.in_sight(state, self.path[self.path.len() - 1]) {
            self.budget.spend(1)?;
            let rest = named.strip_prefix(&[next]).unwrap_or(named);
            if self.path.contains(&next) || rest.contains(&next) {
                continue;
            }
            self.path.push(next);
            if self.extend(rest, swaps - 1)? {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}

impl Diaballex {
    /// The soldiers that some run of swaps reaches.
    fn partners(&self, state: &State) -> Vec<Cell> {
        let (mut reached, mut next) = (vec![state.king()], 0);
        while let Some(&cell) = reached.get(next) {
            for seen in self.in_sight(state, cell) {
                if !reached.contains(&seen) {
                    reached.push(seen);
                }
            }
            next += 1;
        }
        reached.swap_remove(0);
        reached
    }

    /// The cells of a run through the named ones: of the written length if there is such a run,
    /// and else the shortest.
    pub(super) fn run_of_swaps(
        &self,
        state: &State,
        named: &[Cell],
        written: usize,
        budget: &mut SearchBudget,
    ) -> Result<Option<Vec<Cell>>, Refusal> {
        let partners = self.partners(state);
        if !named.iter().all(|cell| partners.contains(cell)) {
            return Ok(None);
        }
        let mut search = RunFinder { game: self, state, budget, path: vec![state.king()] };
        let longest = partners.len().min(MAX_RUN);
        let others = (named.len()..=longest).filter(|length| *length != written);
        for length in Some(written).filter(|length| *length <= longest).into_iter().chain(others) {
            if search.extend(named, length)? {
                return Ok(Some(search.path.split_off(1)));
            }
        }
        if longest < partners.len() { Err(Refusal::exhausted()) } else { Ok(None) }
    }

    /// With no run at all, the direct one fails too, and says most.
    pub(super) fn why_no_run(&self, state: &State, named: &[Cell]) -> Violation {
        let mut state = state.clone();
        let swap =
            |partner: &Cell| self.check_swap(&state, *partner).map(|()| state.swap(*partner));
        match named.iter().try_for_each(swap) {
            Err(Violation::OutOfSight { king, partner, screen, .. }) => {
                Violation::OutOfSight { king, partner, screen, has_no_detour: true }
            }
            direct => direct.err().unwrap_or(Violation::WithoutKing(state.king())),
        }
    }
}

/// The search recurses once for each swap.
const MAX_RUN: usize = 256;
