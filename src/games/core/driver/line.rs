//! Follows every reading of a record at once, and picks the line of play that survives.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::Arc;

use super::search::Step;
use super::{Driver, Search};
use crate::games::core::{
    AutomaticDraw, Diagnostic, Refusal, RefusalKind, Rules, SearchBudget, State,
};
use crate::record::{Action, Position, Turn, rule};

/// The most positions that are kept alive at once.
pub(crate) const MAX_READINGS: usize = 1024;
/// Where readings are ranked, only so many of the likeliest are.
const MAX_RANKED: usize = 64;
/// The doubt of a reading that misses a diagram which another reaches.
const MISSED_DIAGRAM: usize = 16;

/// A fault costs a second replay of about so many turns.
const TURNS_TO_A_CHECKPOINT: usize = 12;

/// Ranks a position that is reached after so many turns, by what the record shows of it. Lower is
/// better.
pub(crate) type Preference<'a> = &'a dyn Fn(usize, &dyn Fn() -> Position) -> usize;

/// The legal turns of a record, as they were played.
pub(crate) struct Line {
    pub legal_turns: usize,
    /// The state after them.
    pub last: State,
    /// Each with the index of its turn.
    pub warnings: Vec<(usize, Diagnostic)>,
    /// Why the next turn is not played, and the state just before its faulty move.
    pub fault: Option<(Refusal, State)>,
    /// Sought only in a main line that is judged.
    pub draw: Option<AutomaticDraw>,
    pub history: Box<dyn History>,
}

/// The moves of a line, from which the rest is worked out when it is asked for.
pub(crate) trait History: Send + Sync {
    /// The state after each turn.
    fn states(&self) -> Vec<State>;
    fn actions(&self) -> Vec<Vec<Action>>;
    /// A hash of each turn's moves, however they were written.
    fn hashes(&self) -> Vec<u64>;
}

/// One reading of one turn.
struct Node {
    /// The reading of the turn before.
    parent: Option<usize>,
    steps: Range<usize>,
    warnings: Range<usize>,
    /// The most readings that the turn had in any one position.
    widest: usize,
    /// The penalties up to here, in a notation that ranks its readings.
    doubt: usize,
}

/// Every reading of every turn so far.
struct Tree<R: Rules> {
    driver: Arc<Driver<R>>,
    start: R::State,
    nodes: Vec<Node>,
    steps: Vec<Step<R::Move>>,
    warnings: Vec<Diagnostic>,
    /// The readings of the last legal turn, the preferred one first.
    leaves: Vec<Option<usize>>,
    /// A reading from which all the leaves descend, and the state after it.
    checkpoint: Option<(usize, R::State)>,
    /// After so many turns the next one is made.
    checkpoint_due: usize,
    is_ranked: bool,
}

impl<R: Rules> Driver<R> {
    pub fn replay(
        self: &Arc<Self>,
        start: &R::State,
        turns: &[Turn],
        prefer: Preference,
        budget: &mut SearchBudget,
    ) -> Line {
        let mut tree = Tree {
            driver: Arc::clone(self),
            start: start.clone(),
            nodes: Vec::with_capacity(turns.len()),
            steps: Vec::with_capacity(2 * turns.len()),
            warnings: Vec::new(),
            leaves: vec![None],
            checkpoint: None,
            checkpoint_due: TURNS_TO_A_CHECKPOINT,
            is_ranked: self.notation.conventions(&self.rules).ranks_readings,
        };
        let mut search = Search::new(&*self.rules, budget);
        let (mut states, mut next) = (vec![start.clone()], Vec::new());
        let (mut legal_turns, mut fault, mut spares) = (0, None, [start.clone(), start.clone()]);
        loop {
            if let [state] = &mut states[..] {
                legal_turns = tree.grow_lone(turns, legal_turns, state, &mut spares, search.budget);
            }
            let Some(turn) = turns.get(legal_turns) else { break };
            fault = tree.grow(&mut search, turn, &mut states, &mut next).err();
            if fault.is_some() {
                break;
            }
            legal_turns += 1;
            if next.len() > 1 && tree.is_ranked {
                tree.rank(&mut next, |state| prefer(legal_turns, &|| self.rules.position(state)));
            } else if next.len() > 1 {
                next.sort_by_cached_key(|(_, state)| {
                    prefer(legal_turns, &|| self.rules.position(state))
                });
            }
            tree.leaves.clear();
            states.clear();
            for (leaf, state) in next.drain(..) {
                tree.leaves.push(Some(leaf));
                states.push(state);
            }
        }
        let last = states.into_iter().next().unwrap_or_else(|| tree.state_at(tree.leaves[0]));
        let is_judged = search.budget.explain && !search.budget.in_variation && fault.is_none();
        Line {
            legal_turns,
            draw: is_judged.then(|| tree.automatic_draw(&last)).flatten(),
            last: self.bind(last),
            warnings: tree.warnings(legal_turns),
            fault: fault.map(|(refusal, state)| (refusal, self.bind(state))),
            history: Box::new(tree),
        }
    }
}

impl<R: Rules> Tree<R> {
    /// Plays on after the only leaf, which is so many turns deep, for as long as the turns need no
    /// search. It gives the new depth.
    fn grow_lone(
        &mut self,
        turns: &[Turn],
        depth: usize,
        state: &mut R::State,
        spares: &mut [R::State; 2],
        budget: &mut SearchBudget,
    ) -> usize {
        // The three states change roles, so that none is moved.
        let [mut next, mut before] = spares.each_mut();
        let (mut now, mut played) = (&mut *state, depth);
        while let Some(turn) = turns.get(played)
            && let Some(mv) =
                self.driver.play_lone(turn, now, next, played + 1 < turns.len(), budget)
            && budget.spend(2).is_ok()
        {
            let (parent, steps) = (self.leaves[0].replace(self.nodes.len()), self.steps.len());
            self.steps.push(Step::Move(mv));
            self.steps.push(Step::Finish);
            let (steps, doubt) = (steps..steps + 2, self.doubt(parent));
            self.nodes.push(Node { parent, steps, warnings: 0..0, widest: 1, doubt });
            (before, now, next, played) = (now, next, before, played + 1);
        }
        // The last turn was taken to have an answer, which may yet prove illegal.
        if (depth + 1..turns.len()).contains(&played)
            && self.driver.play_lone(&turns[played - 1], before, next, false, budget).is_none()
        {
            self.leaves[0] = self.nodes.pop().and_then(|node| node.parent);
            played -= 1;
        }
        if let Some(spare) = ((played - depth) % 3).checked_sub(1) {
            std::mem::swap(state, &mut spares[spare]);
        }
        if played < turns.len() && (played > depth || played >= self.checkpoint_due) {
            // A state may grow with its game, so copies get rarer.
            self.checkpoint_due = played + TURNS_TO_A_CHECKPOINT.max(played / 8);
            self.checkpoint = self.leaves[0].map(|leaf| (leaf, state.clone()));
        }
        played
    }

    /// Plays a turn in the state of each leaf, and adds its readings to `next`.
    fn grow(
        &mut self,
        search: &mut Search<R>,
        turn: &Turn,
        states: &mut Vec<R::State>,
        next: &mut Vec<(usize, R::State)>,
    ) -> Result<(), (Refusal, R::State)> {
        let (first, mut widest) = (self.nodes.len(), 1);
        let mut fault: Option<(Refusal, R::State)> = None;
        for (index, parent) in self.leaves.iter().enumerate() {
            // A lone state is played on in place, and is made again if the turn fails.
            search.begin(if states.len() == 1 { states.remove(0) } else { states[index].clone() });
            let played = self.driver.play_turn(search, turn).and_then(|()| {
                let count = next.len() + search.branches.len();
                search.budget.spend((count * search.branches.len() / 8) as u64)?;
                if count > MAX_READINGS { Err(Refusal::exhausted().into()) } else { Ok(()) }
            });
            if let Err(failure) = played {
                if states.is_empty() {
                    states.push(self.state_at(*parent));
                }
                let found = self.driver.explain(search, &states[index], turn.written(), failure);
                // A turn that is only short in one reading may be where the record was cut off.
                let is_short = |(refusal, _): &(Refusal, _)| refusal.kind == RefusalKind::Short;
                if found.0.kind == RefusalKind::Exhausted {
                    return Err(found);
                } else if fault.as_ref().is_none_or(|known| is_short(&found) && !is_short(known)) {
                    fault = Some(found);
                }
                continue;
            }
            widest = widest.max(search.branches.len());
            let (mut branches, known) = (std::mem::take(&mut search.branches), next.len());
            for branch in branches.drain(..) {
                let doubt = if self.is_ranked { self.doubt(*parent) + branch.penalty } else { 0 };
                let is_rival = |(leaf, state): &(usize, _)| {
                    self.nodes[*leaf].doubt <= doubt && *state == branch.state
                };
                if !next[..known].iter().any(is_rival) {
                    let (steps, warnings) = (self.steps.len(), self.warnings.len());
                    search.retrace(branch.trail, &mut self.steps, &mut self.warnings);
                    let (steps, warnings) =
                        (steps..self.steps.len(), warnings..self.warnings.len());
                    next.push((self.nodes.len(), branch.state));
                    self.nodes.push(Node { parent: *parent, steps, warnings, widest, doubt });
                }
            }
            search.branches = branches;
        }
        self.nodes[first..].iter_mut().for_each(|node| node.widest = widest);
        fault.filter(|_| next.is_empty()).map_or(Ok(()), Err)
    }

    fn doubt(&self, leaf: Option<usize>) -> usize {
        leaf.map_or(0, |at| self.nodes[at].doubt)
    }

    /// Puts the likeliest readings first. `distance` is that from the turn's diagram, if it has one.
    fn rank(&mut self, next: &mut Vec<(usize, R::State)>, distance: impl Fn(&R::State) -> usize) {
        let misses: Vec<_> = next.iter().filter(|it| distance(&it.1) > 0).map(|it| it.0).collect();
        if misses.len() < next.len() {
            misses.into_iter().for_each(|leaf| self.nodes[leaf].doubt += MISSED_DIAGRAM);
        }
        next.sort_by_key(|(leaf, _)| self.nodes[*leaf].doubt);
        next.truncate(MAX_RANKED);
    }

    /// The steps of each turn up to a leaf.
    fn path(&self, leaf: Option<usize>) -> impl Iterator<Item = &[Step<R::Move>]> {
        self.path_after(None, leaf)
    }

    fn path_after(
        &self,
        done: Option<usize>,
        leaf: Option<usize>,
    ) -> impl Iterator<Item = &[Step<R::Move>]> {
        let ancestors = std::iter::successors(leaf, |at| self.nodes[*at].parent);
        let mut nodes = Vec::with_capacity(self.nodes.len().min(256));
        nodes.extend(ancestors.take_while(|at| Some(*at) != done));
        nodes.into_iter().rev().map(|at| &self.steps[self.nodes[at].steps.clone()])
    }

    fn state_at(&self, leaf: Option<usize>) -> R::State {
        let (done, state) = self.checkpoint.as_ref().map(|(at, state)| (*at, state)).unzip();
        let mut state = state.unwrap_or(&self.start).clone();
        self.path_after(done, leaf).for_each(|steps| self.driver.redo(&mut state, steps));
        state
    }

    /// Every legal game comes here, and [`Tree::path`] would cost it a second list.
    fn automatic_draw(&self, last: &R::State) -> Option<AutomaticDraw> {
        let mut moves = Vec::with_capacity(self.nodes.len());
        for node in std::iter::successors(self.leaves[0], |at| self.nodes[*at].parent) {
            for step in self.steps[self.nodes[node].steps.clone()].iter().rev() {
                if let Step::Move(mv) = step {
                    moves.push(mv);
                }
            }
        }
        moves.reverse();
        self.driver.rules.automatic_draw(&self.start, &moves, last)
    }

    /// The warnings on the way to the preferred leaf, which is so many turns deep.
    fn warnings(&self, turns: usize) -> Vec<(usize, Diagnostic)> {
        if self.warnings.is_empty() && self.nodes.iter().all(|node| node.widest == 1) {
            return Vec::new();
        }
        let is_elliptical = self.driver.notation.conventions(&self.driver.rules).is_elliptical;
        // The ancestors of all readings that survive to the end; the first is the chosen one's.
        let (mut alive, mut warnings) = (self.leaves.clone(), Vec::new());
        alive.retain(|leaf| self.doubt(*leaf) == self.doubt(self.leaves[0]));
        for index in (0..turns).rev() {
            let Some(node) = alive[0].map(|at| &self.nodes[at]) else { break };
            let count = alive.len();
            alive.iter_mut().for_each(|at| *at = at.and_then(|at| self.nodes[at].parent));
            if count > 1 {
                let mut seen = HashSet::new();
                alive.retain(|parent| seen.insert(*parent));
            }
            let is_open = alive.len() < count;
            if node.widest > 1 && (is_open || !is_elliptical) {
                let fate = if is_open {
                    "and no later turn tells which"
                } else {
                    "but later turns settle it"
                };
                let message = format!("the turn can be read in {} ways, {fate}", node.widest);
                warnings.push((index, Diagnostic::new(rule::AMBIGUOUS_TURN, message)));
            }
            let own = self.warnings[node.warnings.clone()].iter().rev();
            warnings.extend(own.map(|warning| (index, warning.clone())));
        }
        warnings.reverse();
        warnings
    }
}

impl<R: Rules> History for Tree<R> {
    fn states(&self) -> Vec<State> {
        let mut state = self.start.clone();
        let after = |steps| {
            self.driver.redo(&mut state, steps);
            self.driver.bind(state.clone())
        };
        self.path(self.leaves[0]).map(after).collect()
    }

    fn actions(&self) -> Vec<Vec<Action>> {
        let mut state = self.start.clone();
        self.path(self.leaves[0]).map(|steps| self.driver.actions_of(&mut state, steps)).collect()
    }

    fn hashes(&self) -> Vec<u64> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.path(self.leaves[0]).map(|steps| hasher.hash_one(steps)).collect()
    }
}
