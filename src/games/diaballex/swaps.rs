//! Finds the run of swaps that a turn's carets stand for, as records leave most of it out.

use super::Diaballex;
use super::rules::{State, reachable};
use super::violation::Violation;
use crate::board::Cell;
use crate::games::core::{Refusal, SearchBudget};

/// The longest run that is looked for, since the search recurses once for each swap.
const MAX_RUN: usize = 256;

/// A search for the cells that the king visits. Swaps never change which cells a side holds, so
/// the state before them serves throughout.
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
    /// The cells of a run through the named ones: of the written length if there is such a run,
    /// and else the shortest.
    pub(super) fn run_of_swaps(
        &self,
        state: &State,
        named: &[Cell],
        written: usize,
        budget: &mut SearchBudget,
    ) -> Result<Option<Vec<Cell>>, Refusal> {
        let partners = reachable(state.king(), |cell| self.in_sight(state, cell));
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

    /// Explains why there is no run, by the fault in swapping straight to each named cell.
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
