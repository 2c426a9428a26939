//! Follows every reading of a turn at once, and remembers the failure that got furthest.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::words::is_null_move;
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{Move, MovePattern, Rules, State};
use crate::games::core::{Diagnostic, Reading, Refusal, SearchBudget};
use crate::record::{Action, ActionKind};

/// The most states that one turn's search makes, which bounds its memory.
const MAX_STATES: usize = 400_000;

/// One reading of a turn so far.
#[derive(Clone)]
pub(super) struct Line<'s> {
    pub state: Cow<'s, State>,
    pub last: Option<Move>,
    /// How many commas it takes for joints of a route.
    pub joints: usize,
    /// Its latest entry in the search's log.
    trail: Option<usize>,
}

impl<'s> Line<'s> {
    pub fn at(state: &'s State) -> Self {
        Self { state: Cow::Borrowed(state), last: None, joints: 0, trail: None }
    }
}

enum Entry {
    Move(Move),
    Pass,
    Warning(Diagnostic),
}

/// How far a reading got: the byte at which it failed, and how much of the move there was sound.
type Progress = (usize, u8);

pub(super) struct Search<'a> {
    pub rules: &'a Rules,
    pub budget: &'a mut SearchBudget,
    /// What the lines did, each entry with the one before it. Kept only to explain.
    log: Vec<(Option<usize>, Entry)>,
    failure: Option<(Progress, Refusal)>,
    states_made: usize,
}

/// Drops lines that reach the state of an earlier one, with the same piece in hand if that matters.
pub(super) fn merge(lines: &mut Vec<Line>, in_mid_route: bool) {
    if lines.len() < 2 {
        return;
    }
    lines.sort_by_key(|line| line.joints);
    let mut seen = HashSet::with_capacity(lines.len());
    let in_hand = |line: &Line| line.last.filter(|_| in_mid_route).map(|mv| mv.landing());
    let fresh: Vec<bool> =
        lines.iter().map(|line| seen.insert((&*line.state, in_hand(line)))).collect();
    let mut fresh = fresh.into_iter();
    lines.retain(|_| fresh.next().unwrap_or(true));
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, budget: &'a mut SearchBudget) -> Self {
        Self { rules, budget, log: Vec::new(), failure: None, states_made: 0 }
    }

    fn record(&mut self, before: Option<usize>, entry: Entry) -> Option<usize> {
        self.budget.explain.then(|| {
            self.log.push((before, entry));
            self.log.len() - 1
        })
    }

    pub fn warn(&mut self, line: &mut Line, diagnostic: Option<Diagnostic>, part: &Range<usize>) {
        if let Some(diagnostic) = diagnostic {
            line.trail = self.record(line.trail, Entry::Warning(diagnostic.at(part.clone())));
        }
    }

    /// Notes why a reading fails, unless another got as far. A higher `stage` is further.
    pub fn fail(&mut self, part: &Range<usize>, stage: u8, why: impl FnOnce() -> Refusal) {
        let progress = (part.start, stage);
        if self.budget.explain && self.failure.as_ref().is_none_or(|(best, _)| progress > *best) {
            self.failure = Some((progress, why().at(part.clone())));
        }
    }

    /// The lines, unless none is left.
    pub fn survivors<'s>(&mut self, lines: Vec<Line<'s>>) -> Result<Vec<Line<'s>>, Refusal> {
        if lines.is_empty() {
            return Err(self
                .failure
                .take()
                .map_or_else(Refusal::unexplained, |(_, refusal)| refusal));
        }
        Ok(lines)
    }

    /// Adds a line for each legal move that fits, and says how many there are.
    pub fn extend<'s>(
        &mut self,
        line: &Line<'s>,
        pattern: &MovePattern,
        found: &mut Vec<Line<'s>>,
    ) -> Result<usize, Refusal> {
        let (rules, known) = (self.rules, found.len());
        rules.fits(&line.state, pattern, |mv, next| {
            let trail = self.record(line.trail, Entry::Move(mv));
            found.push(Line {
                state: Cow::Owned(next),
                last: Some(mv),
                joints: line.joints,
                trail,
            });
        });
        let count = found.len() - known;
        // A state on a large board costs as much to copy as several moves do to try.
        let weight = 1 + rules.board.slots() / 128;
        self.states_made += count * weight;
        if self.states_made > MAX_STATES {
            return Err(Refusal::exhausted());
        }
        self.budget.spend((count.max(1) * weight) as u64).map(|()| count)
    }

    /// The same, noting why if no move fits.
    pub fn advance<'s>(
        &mut self,
        line: &Line<'s>,
        pattern: &MovePattern,
        part: &Range<usize>,
        found: &mut Vec<Line<'s>>,
    ) -> Result<usize, Refusal> {
        let (rules, count) = (self.rules, self.extend(line, pattern, found)?);
        if count == 0 {
            self.fail(part, 0, || rules.why_not(&line.state, pattern));
        }
        Ok(count)
    }

    pub fn pass<'s>(
        &mut self,
        lines: &[Line<'s>],
        word: &str,
        part: &Range<usize>,
    ) -> Vec<Line<'s>> {
        let mut passed = lines.to_vec();
        passed.retain_mut(|line| {
            let state = line.state.to_mut();
            if self.budget.in_variation && is_null_move(word) {
                self.rules.skip_turn(state);
            } else if let Err(refusal) = self.rules.pass(state) {
                self.fail(part, 0, || refusal);
                return false;
            }
            line.trail = self.record(line.trail, Entry::Pass);
            true
        });
        passed
    }

    /// Ends the turn in each line that can end there.
    pub fn finish<'s>(&mut self, mut lines: Vec<Line<'s>>) -> Vec<Line<'s>> {
        let end: Progress = (usize::MAX, 0);
        lines.retain_mut(|line| {
            let Err(refusal) = self.rules.finish(line.state.to_mut()) else {
                return true;
            };
            if self.failure.as_ref().is_none_or(|(progress, _)| *progress < end) {
                self.failure = Some((end, refusal));
            }
            false
        });
        merge(&mut lines, false);
        lines
    }

    /// The finished lines as readings of the turn that began in `start`, after its `events`.
    pub fn readings(
        &self,
        start: &State,
        lines: Vec<Line>,
        events: &[Action],
    ) -> Result<Vec<Reading<State>>, Refusal> {
        if lines.len() > 1 && !self.rules.options.later_turns_settle {
            let why = format!("the turn is ambiguous: it can be read in {} ways", lines.len());
            return Err(Refusal::illegal(rule::AMBIGUOUS, why));
        }
        let reading = |line: Line| {
            let mut reading = Reading::new(line.state.into_owned(), events.to_vec());
            if line.trail.is_some() {
                self.retell(start, line.trail, &mut reading);
            }
            reading
        };
        Ok(lines.into_iter().map(reading).collect())
    }

    fn retell(&self, start: &State, trail: Option<usize>, reading: &mut Reading<State>) {
        let entries: Vec<usize> = std::iter::successors(trail, |at| self.log[*at].0).collect();
        let mut state = Cow::Borrowed(start);
        for at in entries.into_iter().rev() {
            match &self.log[at].1 {
                Entry::Pass => reading.actions.push(Action::of(ActionKind::Pass)),
                Entry::Warning(diagnostic) => reading.warnings.push(diagnostic.clone()),
                Entry::Move(mv) => {
                    if let Ok(next) = self.rules.attempt(&state, mv) {
                        reading.actions.push(self.rules.action_of(&state, mv, &next));
                        state = Cow::Owned(next);
                    }
                }
            }
        }
    }
}
