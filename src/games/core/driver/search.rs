//! Follows every reading of one turn at once, and remembers the failure that got furthest.

use std::collections::HashSet;
use std::hash::Hash;
use std::mem::take;
use std::ops::Range;

use crate::games::core::{
    Checked, Diagnostic, Illegal, Notation, Refusal, RefusalKind, Rules, SearchBudget,
};

/// The most states that one turn's search makes, which bounds its memory.
const MAX_STATES: usize = 400_000;

/// Whether any reading is left.
pub(crate) type Played<R> = Result<(), Failure<<R as Rules>::Violation>>;

/// One change of a state: a move, a declaration, or the end of the turn.
#[derive(Clone, Hash)]
pub(super) enum Step<M> {
    Move(M),
    Declare,
    Finish,
}

impl<M> Step<M> {
    pub fn apply<R: Rules<Move = M>>(
        &self,
        rules: &R,
        state: &mut R::State,
    ) -> Checked<(), R::Violation> {
        match self {
            Self::Move(mv) => rules.apply(state, mv),
            Self::Declare => rules.declare(state).map_err(Illegal::worded),
            Self::Finish => rules.finish(state),
        }
    }
}

/// One reading of the turn so far.
#[derive(Clone)]
pub(crate) struct Branch<S> {
    pub state: S,
    /// How far-fetched the reading is. Of two that reach one state, the lower is kept.
    pub penalty: usize,
    /// Its latest entry in the log.
    pub(super) trail: Option<usize>,
}

/// Why no reading is left. It is put into words only if someone asks.
pub(crate) struct Failure<V> {
    pub(super) cause: Cause<V>,
    /// The bytes of the turn's text that are at fault.
    pub part: Option<Range<usize>>,
    /// The entry of the log after which it happened.
    pub(super) trail: Option<usize>,
}

pub(super) enum Cause<V> {
    Illegal(Illegal<V>),
    /// A word does not parse, and this was expected.
    Syntax(&'static str),
}

impl<V> Failure<V> {
    pub fn syntax(part: Range<usize>, expected: &'static str) -> Self {
        Self { cause: Cause::Syntax(expected), part: Some(part), trail: None }
    }

    pub fn kind(&self) -> RefusalKind {
        match &self.cause {
            Cause::Syntax(_) => RefusalKind::Unreadable,
            Cause::Illegal(Illegal::Worded(refusal)) => refusal.kind,
            Cause::Illegal(_) => RefusalKind::Illegal,
        }
    }
}

impl<V> From<Refusal> for Failure<V> {
    fn from(refusal: Refusal) -> Self {
        Self { cause: Cause::Illegal(Illegal::worded(refusal)), part: None, trail: None }
    }
}

/// How far a reading got: the byte at which it failed, and how many of that move's checks it passed.
type Progress = (usize, u8);

/// The readings of one turn. Its lists are used again from turn to turn, so a turn with one reading
/// allocates nothing.
pub(crate) struct Search<'a, R: Rules> {
    pub rules: &'a R,
    pub budget: &'a mut SearchBudget,
    /// The readings that are alive, the preferred one first.
    pub branches: Vec<Branch<R::State>>,
    /// The bytes of the turn's text that are being played, to which faults and warnings point.
    pub part: Option<Range<usize>>,
    /// What the branches did, each step with the entry before it.
    log: Vec<(Option<usize>, Step<R::Move>)>,
    /// Each with the entry of the log that earned it, in ascending order.
    warnings: Vec<(Option<usize>, Diagnostic)>,
    failure: Option<(Progress, Failure<R::Violation>)>,
    states_made: usize,
    spare_branches: Vec<Branch<R::State>>,
    spare_moves: Vec<R::Move>,
}

impl<'a, R: Rules> Search<'a, R> {
    pub fn new(rules: &'a R, budget: &'a mut SearchBudget) -> Self {
        Self {
            rules,
            budget,
            branches: Vec::new(),
            part: None,
            log: Vec::new(),
            warnings: Vec::new(),
            failure: None,
            states_made: 0,
            spare_branches: Vec::new(),
            spare_moves: Vec::new(),
        }
    }

    /// Starts a turn.
    pub fn begin(&mut self, state: R::State) {
        self.log.clear();
        self.warnings.clear();
        self.branches.clear();
        self.branches.push(Branch { state, penalty: 0, trail: None });
        (self.part, self.failure, self.states_made) = (None, None, 0);
    }

    /// Parses and plays these parts of a turn's text, one after another.
    pub fn play_words<N: Notation<R>>(
        &mut self,
        notation: &N,
        text: &str,
        parts: impl Iterator<Item = Range<usize>>,
    ) -> Played<R> {
        for part in parts {
            let Some(written) = notation.parse(self.rules, &text[part.clone()]) else {
                return Err(Failure::syntax(part, notation.conventions(self.rules).expected));
            };
            self.part = Some(part);
            notation.resolve(self, &written)?;
        }
        Ok(())
    }

    /// Parses all words of a turn, for notations in which they depend on each other.
    #[expect(clippy::type_complexity, reason = "it is only a list of words with their places")]
    pub fn parse_words<'t, N: Notation<R>>(
        &self,
        notation: &N,
        text: &'t str,
        parts: impl Iterator<Item = Range<usize>>,
    ) -> Result<Vec<(Range<usize>, N::Written<'t>)>, Failure<R::Violation>> {
        let parse = |part: Range<usize>| match notation.parse(self.rules, &text[part.clone()]) {
            Some(written) => Ok((part, written)),
            None => Err(Failure::syntax(part, notation.conventions(self.rules).expected)),
        };
        parts.map(parse).collect()
    }

    /// Plays one move in each reading.
    pub fn play(
        &mut self,
        mut resolve: impl FnMut(&R::State) -> Checked<R::Move, R::Violation>,
    ) -> Played<R> {
        self.branch(|state, moves| resolve(state).map(|mv| moves.push(mv)))
    }

    /// Follows each move that `resolve` lists in each reading, the preferred one first.
    pub fn branch(
        &mut self,
        mut resolve: impl FnMut(&R::State, &mut Vec<R::Move>) -> Checked<(), R::Violation>,
    ) -> Played<R> {
        let mut moves = take(&mut self.spare_moves);
        self.each(&mut |search, branch, next| {
            if let Err(illegal) = resolve(&branch.state, &mut moves) {
                search.fail(&branch, 0, illegal);
            }
            search.spend(moves.len(), 1)?;
            // The last move takes the state itself, so a lone one copies nothing.
            for (fork, mv) in std::iter::repeat_n(branch, moves.len()).zip(moves.drain(..)) {
                next.extend(search.step(fork, Step::Move(mv)));
            }
            Ok(())
        })?;
        self.spare_moves = moves;
        Ok(())
    }

    /// Ends the turn in each reading that can end here.
    pub fn finish(&mut self) -> Played<R> {
        self.part = None;
        self.step_each(&Step::Finish)
    }

    pub(super) fn step_each(&mut self, step: &Step<R::Move>) -> Played<R> {
        self.each(&mut |search, branch, next| {
            next.extend(search.step(branch, step.clone()));
            Ok(())
        })
    }

    fn step(
        &mut self,
        mut branch: Branch<R::State>,
        step: Step<R::Move>,
    ) -> Option<Branch<R::State>> {
        if let Err(illegal) = step.apply(self.rules, &mut branch.state) {
            self.fail(&branch, 0, illegal);
            return None;
        }
        let is_judged = self.budget.explain && matches!(step, Step::Move(_));
        branch.trail = self.note(branch.trail, step);
        if is_judged {
            self.warn(&branch, self.rules.warning(&branch.state));
        }
        Some(branch)
    }

    fn note(&mut self, before: Option<usize>, step: Step<R::Move>) -> Option<usize> {
        self.log.push((before, step));
        Some(self.log.len() - 1)
    }

    // What follows is for notations that search on their own.

    /// Replaces each reading by those that `go_on` adds to the list.
    #[expect(clippy::type_complexity, reason = "a name for the callback would only hide it")]
    pub fn each(
        &mut self,
        go_on: &mut dyn FnMut(&mut Self, Branch<R::State>, &mut Vec<Branch<R::State>>) -> Played<R>,
    ) -> Played<R> {
        let (mut before, mut after) = (take(&mut self.branches), take(&mut self.spare_branches));
        for branch in before.drain(..) {
            go_on(self, branch, &mut after)?;
        }
        self.spare_branches = before;
        self.keep(after)
    }

    /// Makes these the readings, or gives the best failure if there are none.
    pub fn keep(&mut self, mut branches: Vec<Branch<R::State>>) -> Played<R> {
        merge(&mut branches, |_| ());
        self.branches = branches;
        match self.failure.take() {
            _ if !self.branches.is_empty() => Ok(()),
            Some((_, failure)) => Err(failure),
            None => Err(Refusal::unexplained().into()),
        }
    }

    /// The reading that goes on from another by a legal move, which leads to `state`.
    pub fn fork(
        &mut self,
        from: &Branch<R::State>,
        mv: R::Move,
        state: R::State,
    ) -> Branch<R::State> {
        Branch { state, penalty: from.penalty, trail: self.note(from.trail, Step::Move(mv)) }
    }

    pub fn last_move(&self, branch: &Branch<R::State>) -> Option<&R::Move> {
        match &self.log[branch.trail?].1 {
            Step::Move(mv) => Some(mv),
            _ => None,
        }
    }

    /// Pays for one try that has made so many states, each worth `weight` steps.
    pub fn spend(&mut self, states: usize, weight: usize) -> Played<R> {
        self.states_made += states * weight;
        if self.states_made > MAX_STATES {
            return Err(Refusal::exhausted().into());
        }
        Ok(self.budget.spend((states.max(1) * weight) as u64)?)
    }

    /// Notes why a reading fails, unless another got as far. A higher `stage` is further.
    pub fn fail(&mut self, branch: &Branch<R::State>, stage: u8, illegal: Illegal<R::Violation>) {
        let progress = (self.part.as_ref().map_or(0, |part| part.start), stage);
        if self.failure.as_ref().is_none_or(|(best, _)| progress > *best) {
            self.failure = Some((progress, self.failure_of(branch, illegal)));
        }
    }

    /// The failure of the preferred reading, which ends the search at once.
    pub fn stop(&self, illegal: Illegal<R::Violation>) -> Failure<R::Violation> {
        self.failure_of(&self.branches[0], illegal)
    }

    pub fn failure_of(
        &self,
        branch: &Branch<R::State>,
        illegal: Illegal<R::Violation>,
    ) -> Failure<R::Violation> {
        Failure { cause: Cause::Illegal(illegal), part: self.part.clone(), trail: branch.trail }
    }

    /// Adds a warning to a reading's latest move.
    pub fn warn(&mut self, branch: &Branch<R::State>, warning: Option<Diagnostic>) {
        if let Some(warning) = warning {
            let at = self.warnings.partition_point(|(entry, _)| *entry <= branch.trail);
            self.warnings
                .insert(at, (branch.trail, Diagnostic { part: self.part.clone(), ..warning }));
        }
    }

    pub fn warn_all(&mut self, warning: Diagnostic) {
        let branches = take(&mut self.branches);
        branches.iter().for_each(|branch| self.warn(branch, Some(warning.clone())));
        self.branches = branches;
    }

    /// Appends the steps and the warnings that lead to an entry of the log.
    pub(super) fn retrace(
        &self,
        trail: Option<usize>,
        steps: &mut Vec<Step<R::Move>>,
        warnings: &mut Vec<Diagnostic>,
    ) {
        let (known_steps, known_warnings) = (steps.len(), warnings.len());
        for at in std::iter::successors(trail, |at| self.log[*at].0) {
            steps.push(self.log[at].1.clone());
            let earlier =
                &self.warnings[..self.warnings.partition_point(|(entry, _)| *entry <= Some(at))];
            let own = earlier.iter().rev().take_while(|(entry, _)| *entry == Some(at));
            warnings.extend(own.map(|(_, warning)| warning.clone()));
        }
        steps[known_steps..].reverse();
        warnings[known_warnings..].reverse();
    }
}

/// Drops each branch that has the state and the `key` of a better or an earlier one.
pub(crate) fn merge<S: Eq + Hash, K: Eq + Hash>(
    branches: &mut Vec<Branch<S>>,
    key: impl Fn(&Branch<S>) -> K,
) {
    if branches.len() < 2 {
        return;
    }
    branches.sort_by_key(|branch| branch.penalty);
    let mut seen = HashSet::with_capacity(branches.len());
    let fresh: Vec<bool> =
        branches.iter().map(|branch| seen.insert((&branch.state, key(branch)))).collect();
    let mut fresh = fresh.into_iter();
    branches.retain(|_| fresh.next().unwrap_or(true));
}
