//! Ko and superko. Positions are known by a hash of 64 bits.

use std::sync::Arc;

use super::{Legality, State, refuse, rule};
use crate::board::Cell;
use crate::games::stones::options::Superko;
use crate::games::stones::violation::Violation;

/// So many positions are kept in a plain list before they are sorted and shared.
const RECENT: usize = 32;

/// A position's key, and the number of turns after which it stood.
type Seen = (u64, usize);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct History {
    /// The positions before the opponent's last turn, and before this one.
    before: [u64; 2],
    /// For superko, every earlier position. Each sorted run is at most half as long as the one
    /// before, and copies of a state share them, so that a long game stays cheap.
    runs: Vec<Arc<[Seen]>>,
    recent: Vec<Seen>,
}

impl History {
    pub fn before_this_turn(&self) -> u64 {
        self.before[1]
    }

    fn insert(&mut self, seen: Seen) {
        self.recent.push(seen);
        if self.recent.len() == RECENT {
            let mut run = std::mem::take(&mut self.recent);
            while let Some(last) = self.runs.pop_if(|last| last.len() <= run.len()) {
                run.extend_from_slice(&last);
            }
            run.sort_unstable();
            self.runs.push(run.into());
        }
    }

    fn find(&self, key: u64) -> Option<usize> {
        let firsts =
            self.runs.iter().filter_map(|run| run.get(run.partition_point(|it| it.0 < key)));
        firsts.chain(&self.recent).find(|seen| seen.0 == key).map(|seen| seen.1)
    }
}

/// What a stone adds to the hash of a position: the last steps of SplitMix64.
#[inline]
pub(crate) fn hash_of(cell: Cell, letter: char) -> u64 {
    let mut bits = ((cell.index() as u64) << 8 | letter as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

fn key(state: &State, hash: u64, to_move: usize) -> u64 {
    hash ^ if state.rule_set.superko == Superko::Situational { to_move as u64 } else { 0 }
}

/// Forgets all earlier positions.
pub(crate) fn start_afresh(state: &mut State) {
    state.history = History { before: [state.hash; 2], ..History::default() };
}

/// Remembers the turn that ends now.
#[inline]
pub(crate) fn note_turn(state: &mut State) {
    let before = state.history.before[1];
    state.history.before = [before, state.hash];
    if state.rule_set.superko != Superko::None {
        state.history.insert((key(state, before, state.colour), state.counter.turns()));
    }
}

/// Refuses a turn that has changed the position into an earlier one.
#[inline]
pub(crate) fn check(state: &State) -> Legality {
    if state.hash == state.history.before[0] {
        return match state.changed[..] {
            [cell, taken] if state.turn.has_captured => Err(Violation::Ko(cell, taken).into()),
            _ => refuse(
                rule::KO,
                "the turn brings back the position before the opponent's last turn",
                &[],
            ),
        };
    }
    if state.rule_set.superko == Superko::None {
        return Ok(());
    }
    match state.history.find(key(state, state.hash, 1 - state.colour)) {
        Some(turns) => Err(Violation::Superko(turns).into()),
        None => Ok(()),
    }
}
