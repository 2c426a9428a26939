//! A verdict with its line of play, whose states and actions are worked out when asked for.

use std::sync::{Arc, OnceLock};

use crate::games::core::{Line, State};
use crate::record::{Action, Record, Verdict};

#[derive(Clone)]
pub(crate) struct Replay {
    pub verdict: Verdict,
    /// The state before turn 1; none if the game is unknown or the set-up is at fault.
    pub start: Option<State>,
    /// The chance events after the last turn, if they are legal.
    pub epilogue: Option<Step>,
    line: Option<Arc<Line>>,
    states: OnceLock<Vec<State>>,
    steps: OnceLock<Vec<Step>>,
}

/// A legal turn as it was played.
#[derive(Clone)]
pub(crate) struct Step {
    /// The state after it.
    pub state: State,
    pub actions: Vec<Action>,
}

impl Replay {
    pub(super) fn new(verdict: Verdict) -> Self {
        let (states, steps) = Default::default();
        Self { verdict, start: None, epilogue: None, line: None, states, steps }
    }

    pub(super) fn follow(&mut self, start: State, line: Line) {
        (self.start, self.line) = (Some(start), Some(Arc::new(line)));
    }

    /// How many turns were played before the fault or the end.
    pub fn legal_turns(&self) -> usize {
        self.line.as_ref().map_or(0, |line| line.legal_turns)
    }

    fn states(&self) -> &[State] {
        self.states
            .get_or_init(|| self.line.iter().flat_map(|line| line.history.states()).collect())
    }

    pub fn hashes(&self) -> Vec<u64> {
        self.line.iter().flat_map(|line| line.history.hashes()).collect()
    }

    /// The actions of each legal turn, at less cost than the steps.
    pub fn actions(&self) -> Vec<Vec<Action>> {
        self.line.as_ref().map(|line| line.history.actions()).unwrap_or_default()
    }

    /// The state and the actions of each legal turn.
    pub fn steps(&self) -> &[Step] {
        self.steps.get_or_init(|| {
            let step = |(state, actions)| Step { state, actions };
            self.states().iter().cloned().zip(self.actions()).map(step).collect()
        })
    }

    /// The state after this many turns, if they are legal. The last has the epilogue in it.
    pub fn after(&self, turns: usize) -> Option<&State> {
        match &self.epilogue {
            Some(epilogue) if turns == self.legal_turns() => Some(&epilogue.state),
            _ => self.before(turns),
        }
    }

    /// The state in which the turn with this index, from 0, is played.
    pub fn before(&self, index: usize) -> Option<&State> {
        let line = self.line.as_ref().filter(|line| index <= line.legal_turns)?;
        match index {
            0 => self.start.as_ref(),
            _ if index == line.legal_turns => Some(&line.last),
            _ => self.states().get(index - 1),
        }
    }

    pub fn last(&self) -> Option<&State> {
        self.after(self.legal_turns())
    }

    /// The state just before the move at which the replay stopped, which may be within a turn.
    pub fn before_fault(&self) -> Option<&State> {
        self.line.as_ref()?.fault.as_ref().map(|(_, state)| state)
    }

    /// The record with the seat and the full actions of each legal turn, and text for each turn
    /// that had none. After the fault, a turn that has text keeps only that.
    pub fn normalized(&self, record: &Record) -> Record {
        let mut normal = record.clone();
        for (index, turn) in normal.turns.iter_mut().enumerate() {
            match (self.steps().get(index), self.before(index)) {
                (Some(step), Some(before)) => {
                    turn.seat = Some(before.seat());
                    turn.text.get_or_insert_with(|| before.write(&step.actions));
                    turn.actions = Some(step.actions.clone());
                }
                // What the faulty turn gives is the evidence against it.
                _ if index == self.legal_turns() || turn.text.is_none() => {}
                _ => (turn.seat, turn.actions) = (None, None),
            }
        }
        if let (Some(turn), Some(step)) = (&mut normal.epilogue, &self.epilogue) {
            let before = self.before(self.legal_turns());
            turn.text = turn.text.take().or_else(|| before.map(|state| state.write(&step.actions)));
            turn.actions = Some(step.actions.clone());
        }
        normal
    }
}
