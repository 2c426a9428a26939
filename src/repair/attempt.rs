//! A list of turns, replayed as far as it goes, and the quick replay of a change to it.

use std::borrow::Cow;
use std::ops::Range;

use super::Slip;
use crate::games::Game;
use crate::games::core::{MAX_READINGS, RefusalKind, SearchBudget, State};
use crate::record::{Position, Record, Turn};
use crate::referee::differences;

/// The most steps that one turn of one candidate may take.
const STEPS_PER_TURN: u64 = 20_000;
/// What it costs to compare a position with a diagram, in steps.
const STEPS_PER_DIAGRAM: u64 = 30;
/// `words_left` for a turn that is wrong from its first word, or as a whole.
const ALL_WORDS: usize = usize::MAX;

/// How far a list of turns is from being valid. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// The turns from the fault on.
    pub turns_left: usize,
    /// The words of the faulty turn from its fault on.
    pub words_left: usize,
    /// The places where the diagrams that are reached differ.
    pub differences: usize,
}

impl Distance {
    pub fn is_zero(self) -> bool {
        self.turns_left == 0 && self.differences == 0
    }
}

/// Puts `texts` in place of the turns from `at` up to `until`.
pub(super) struct Change<'a> {
    pub at: usize,
    pub until: usize,
    pub texts: &'a [Cow<'a, str>],
    pub slip: Slip,
    pub characters: usize,
    /// If `texts` only regroup the later moves into turns: the one new text of turn `at` on the page.
    pub as_written: Option<&'a str>,
}

impl<'a> Change<'a> {
    pub fn new(
        turns: Range<usize>,
        texts: &'a [Cow<'a, str>],
        slip: Slip,
        characters: usize,
    ) -> Self {
        Self { at: turns.start, until: turns.end, texts, slip, characters, as_written: None }
    }
}

/// The record's turns with some slips undone.
#[derive(Clone)]
pub(super) struct Draft {
    pub texts: Vec<String>,
    /// The turn after which each diagram stands.
    pub diagram_turns: Vec<usize>,
    pub slips: Vec<Slip>,
    pub characters: usize,
    pub distance: Distance,
}

impl Draft {
    /// The turns as written. [`Player::attempt`] works out the distance.
    pub fn new(texts: Vec<String>, diagram_turns: Vec<usize>) -> Self {
        let distance = Distance { turns_left: texts.len(), words_left: ALL_WORDS, differences: 0 };
        Self { texts, diagram_turns, slips: Vec::new(), characters: 0, distance }
    }

    /// The turn after which each diagram stands once a change is made.
    fn shifted(&self, change: &Change) -> impl Iterator<Item = usize> {
        let is_behind = |turn: usize| turn > change.at || turn == self.texts.len();
        let shift = move |turn: usize| {
            if is_behind(turn) {
                (turn + change.texts.len()).saturating_sub(change.until - change.at)
            } else {
                turn
            }
        };
        self.diagram_turns.iter().copied().map(shift)
    }

    pub fn with(&self, change: &Change, distance: Distance) -> Self {
        let mut texts = self.texts.clone();
        let new = change.texts.iter().map(|text| text.to_string());
        match change.as_written {
            Some(written) => written.clone_into(&mut texts[change.at]),
            None => drop(texts.splice(change.at..change.until, new)),
        }
        let (slips, characters) =
            ([&self.slips[..], &[change.slip]].concat(), self.characters + change.characters);
        Self { texts, diagram_turns: self.shifted(change).collect(), slips, characters, distance }
    }
}

/// A draft with the states before each of its turns, up to the faulty one.
pub(super) struct Attempt {
    pub draft: Draft,
    pub states: Vec<Vec<State>>,
    /// The differences from each diagram, where it is reached.
    misses: Vec<usize>,
}

impl Attempt {
    pub fn is_faulty(&self, turn: usize) -> bool {
        turn + 1 == self.states.len()
    }
}

/// Replays turns against a budget.
pub(super) struct Player<'a> {
    game: &'a Game,
    record: &'a Record,
    start: State,
    diagrams: Vec<&'a Position>,
    pub steps_left: u64,
    /// A turn, and where each state tried after it has led. Many spellings give the same state.
    tried: (usize, Vec<(State, Distance)>),
}

impl<'a> Player<'a> {
    pub fn new(
        game: &'a Game,
        record: &'a Record,
        start: State,
        diagrams: Vec<&'a Position>,
    ) -> Self {
        Self { game, record, start, diagrams, steps_left: u64::MAX, tried: (0, Vec::new()) }
    }

    pub fn spend(&mut self, steps: u64) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// The states after a turn; none if it is illegal.
    pub fn advance(&mut self, states: &[State], text: &str) -> Vec<State> {
        let (mut budget, mut next) = (SearchBudget::searching(STEPS_PER_TURN), Vec::new());
        for state in states.iter().filter(|state| !state.is_over()) {
            for reading in state.play(text, &mut budget).unwrap_or_default() {
                let may_compare =
                    next.len() < MAX_READINGS && budget.spend(next.len() as u64 / 8).is_ok();
                if may_compare && !next.iter().any(|known: &State| known.equals(&*reading.state)) {
                    next.push(reading.state);
                }
            }
        }
        let steps = states.len() as u64 + STEPS_PER_TURN - budget.steps_left();
        self.spend(steps * self.game.engine().steps_per_turn());
        next
    }

    /// How many words of a faulty turn of several moves stand from its fault on.
    fn words_left(&mut self, states: &[State], text: &str) -> usize {
        let Some(state) = states.first().filter(|_| text.contains(' ')) else { return ALL_WORDS };
        let mut budget = SearchBudget::judging(STEPS_PER_TURN);
        let refusal = state
            .play(text, &mut budget)
            .err()
            .filter(|refusal| refusal.kind == RefusalKind::Illegal);
        self.spend(10 + STEPS_PER_TURN - budget.steps_left());
        let rest = refusal.and_then(|refusal| text.get(refusal.diagnostic.part?.start..));
        rest.filter(|rest| rest.len() < text.len())
            .map_or(ALL_WORDS, |rest| rest.split_whitespace().count())
    }

    /// In how many places a diagram differs from the nearest of these states.
    fn miss(&mut self, diagram: usize, states: &[State], is_last: bool) -> usize {
        let epilogue = self.record.epilogue.as_ref().filter(|it| is_last && it.nodes.is_empty());
        let epilogue = epilogue.map(|turn| self.advance(states, turn.written()));
        let states = epilogue.as_deref().unwrap_or(states);
        self.spend(STEPS_PER_DIAGRAM * states.len() as u64);
        let misses = |state: &State| differences(&state.position(), self.diagrams[diagram]).len();
        states.iter().map(misses).min().unwrap_or(1)
    }

    /// The start that another first turn gives, if it seats the players otherwise.
    fn other_start(&mut self, first: Option<&str>) -> Option<State> {
        let first = first.filter(|first| {
            self.record.turns.first().is_some_and(|turn| turn.written() != *first)
        })?;
        let second = self.record.turns.get(1).map(Turn::written);
        let turns = [first].into_iter().chain(second).map(Turn::from_text).collect();
        let (players, setup) = (self.record.players.clone(), self.record.setup.clone());
        let record =
            Record { players, setup, turns, tags: self.record.tags.clone(), ..Record::unknown() };
        self.spend(10);
        let start = self.game.start(&record).ok()?;
        (!start.equals(&*self.start) && start.position() != self.start.position()).then_some(start)
    }

    pub fn attempt(&mut self, mut draft: Draft) -> Attempt {
        let start = self.other_start(draft.texts.first().map(String::as_str));
        let mut states = vec![vec![start.unwrap_or_else(|| self.start.clone())]];
        let mut words_left = ALL_WORDS;
        for text in &draft.texts {
            let before = &states[states.len() - 1];
            match self.advance(before, text) {
                next if next.is_empty() => {
                    words_left = self.words_left(before, text);
                    break;
                }
                next => states.push(next),
            }
        }
        let count = draft.texts.len();
        let miss = |(diagram, turn): (usize, &usize)| {
            states.get(*turn).map_or(0, |states| self.miss(diagram, states, *turn == count))
        };
        let misses: Vec<usize> = draft.diagram_turns.iter().enumerate().map(miss).collect();
        draft.distance = Distance {
            turns_left: count + 1 - states.len(),
            words_left,
            differences: misses.iter().sum(),
        };
        self.tried.1.clear();
        Attempt { draft, states, misses }
    }

    /// How far an attempt gets with a change, if that is further than without.
    pub fn try_change(&mut self, attempt: &Attempt, change: &Change) -> Option<Distance> {
        let (draft, old) = (&attempt.draft, attempt.draft.distance);
        let is_one_turn = change.texts.len() == 1 && change.until == change.at + 1;
        let count = draft.texts.len() + change.texts.len() - (change.until - change.at);
        let later = draft.texts[change.until..].iter().map(String::as_str);
        let texts = change.texts.iter().map(|text| &**text).chain(later);
        let start = self.other_start(texts.clone().next().filter(|_| change.at == 0));
        // The diagram's glyphs then mean other seats too, which only reading it again can check.
        let is_reseated = start.is_some();
        let mut states = match start {
            Some(start) => Cow::Owned(vec![start]),
            None => Cow::Borrowed(&attempt.states.get(change.at)?[..]),
        };
        let earlier =
            draft.shifted(change).zip(&attempt.misses).filter(|(turn, _)| *turn <= change.at);
        let mut distance = Distance {
            turns_left: 0,
            words_left: ALL_WORDS,
            differences: earlier.map(|(_, miss)| miss).sum(),
        };
        let mut first_state = None;
        for (text, index) in texts.zip(change.at..) {
            let next = self.advance(&states, text);
            if next.is_empty() {
                distance.turns_left = count - index;
                if distance.turns_left <= old.turns_left && index < change.at + change.texts.len()
                    || distance.turns_left < old.turns_left
                {
                    distance.words_left = self.words_left(&states, text);
                }
                break;
            }
            if let ([state], true) = (&next[..], is_one_turn && index == change.at) {
                if matches!(attempt.states.get(index + 1).map(Vec::as_slice), Some([same]) if same.equals(&**state))
                {
                    return None;
                }
                if let Some(known) = self.recall(index, state) {
                    return Some(known).filter(|known| *known < old);
                }
                first_state = Some(state.clone());
            }
            let diagrams = draft.shifted(change).enumerate().filter(|_| !is_reseated);
            for (diagram, _) in diagrams.filter(|(_, turn)| *turn == index + 1) {
                distance.differences += self.miss(diagram, &next, index + 1 == count);
            }
            states = Cow::Owned(next);
        }
        self.tried.1.extend(first_state.map(|state| (state, distance)));
        Some(distance).filter(|distance| *distance < old)
    }

    /// The distance of an earlier change at this turn that led to the same state.
    fn recall(&mut self, index: usize, state: &State) -> Option<Distance> {
        if std::mem::replace(&mut self.tried.0, index) != index {
            self.tried.1.clear();
        }
        let mut recent = self.tried.1.iter().rev().take(64);
        recent.find(|(known, _)| known.equals(&**state)).map(|(_, distance)| *distance)
    }
}
