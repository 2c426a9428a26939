//! How much work a turn deserves.

use super::Refusal;

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchBudget {
    /// Whether refusals are put into words and marks are checked. A search that tries thousands
    /// of turns, most of them illegal, needs only the states.
    pub explain: bool,
    /// Whether a reading comes with its actions.
    pub with_actions: bool,
    /// Whether the turn stands in a variation, where a null move is fine.
    pub in_variation: bool,
    /// Whether it is the chance events after the last turn, which end no turn.
    pub in_epilogue: bool,
    steps_left: u64,
}

impl SearchBudget {
    pub fn searching(steps: u64) -> Self {
        Self { steps_left: steps, ..Self::default() }
    }

    pub fn judging(steps: u64) -> Self {
        Self { explain: true, ..Self::searching(steps) }
    }

    pub fn explaining(steps: u64) -> Self {
        Self { with_actions: true, ..Self::judging(steps) }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    /// Pays for work. A step is about one move tried on one position.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Refusal> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { Err(Refusal::exhausted()) } else { Ok(()) }
    }
}
