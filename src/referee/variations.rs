//! Side lines. An illegal move in one is a warning, and ends only that line.

use std::cmp::Reverse;

use super::Replay;
use super::epilogue::play_epilogue;
use crate::games::core::{Diagnostic, RefusalKind, SearchBudget, State, words_of};
use crate::record::{Fault, Record, Turn, Variation, rule};

pub(crate) fn warnings(record: &Record, replay: &Replay, budget: &mut SearchBudget) -> Vec<Fault> {
    budget.in_variation = true;
    let mut warnings = Vec::new();
    for (index, main) in record
        .turns
        .iter()
        .chain(&record.epilogue)
        .enumerate()
        .filter(|(_, turn)| !turn.notes.variations.is_empty())
    {
        let Some(before) = replay.before(index) else { break };
        let forks = forks(before, main, budget);
        // A stack, not recursion: variations nest as deep as the input likes.
        let mut waiting: Vec<_> =
            main.notes.variations.iter().map(|line| (forks.clone(), line)).collect();
        while let Some((forks, line)) = waiting.pop() {
            let best = Trial::best(line, forks, index + 1, budget);
            for (state, turn) in best.befores.into_iter().zip(&line.turns) {
                let inner = turn.notes.variations.iter();
                waiting.extend(inner.map(|inner| (vec![state.clone()], inner)));
            }
            warnings.extend(best.warnings);
        }
    }
    warnings
}

/// A variation as [`warnings`] plays it: the state in which it begins and that after each legal
/// turn, and whether the next is refused. `main` is the turn that it replaces, in the main line.
pub(crate) fn side_line(
    line: &Variation,
    before: &State,
    main: Option<&Turn>,
    budget: &mut SearchBudget,
) -> (Vec<State>, bool) {
    budget.in_variation = true;
    let forks = main.map_or_else(|| vec![before.clone()], |main| forks(before, main, budget));
    let Trial { mut befores, last, warnings } = Trial::best(line, forks, 0, budget);
    let set_up = |last: State| match line.turns.last().filter(|turn| turn.has_no_move()) {
        Some(turn) => play_epilogue(&last, turn, budget).map_or(last, |step| step.state),
        None => last,
    };
    befores.extend(last.map(set_up));
    (befores, warnings.last().is_some_and(|warning| warning.is(rule::ILLEGAL_VARIATION)))
}

/// A side line's own numbers would be taken for those of the turn that is cited.
fn fault_in(turn: &Turn, cited: usize, diagnostic: Diagnostic) -> Fault {
    Fault { number: None, ..super::fault_in(turn, cited, diagnostic) }
}

/// The states from which a turn's variations may start. In a turn of several moves, a variation may
/// replace any of them.
fn forks(before: &State, turn: &Turn, budget: &mut SearchBudget) -> Vec<State> {
    let mut forks = vec![before.clone()];
    let mut words = words_of(turn.written()).peekable();
    while let Some((_, word)) = words.next().filter(|_| words.peek().is_some()) {
        let readings = forks[forks.len() - 1].play(word, budget).unwrap_or_default();
        match readings.into_iter().next() {
            Some(reading) if reading.state.seat() == before.seat() && !word.starts_with('{') => {
                forks.push(reading.state);
            }
            _ => break,
        }
    }
    forks
}

/// A variation played from one state, as far as it goes.
#[derive(Default)]
struct Trial {
    /// The state before each turn that was tried.
    befores: Vec<State>,
    /// The state at its end, if it is legal.
    last: Option<State>,
    warnings: Vec<Fault>,
}

impl Trial {
    /// The variation from whichever fork takes it furthest. `number` is the turn that its warnings cite.
    fn best(line: &Variation, forks: Vec<State>, number: usize, budget: &mut SearchBudget) -> Self {
        let trials = forks.into_iter().map(|fork| Self::of(line, fork, number, budget));
        let merit = |it: &Self| (it.last.is_some(), it.befores.len(), Reverse(it.warnings.len()));
        trials.max_by_key(merit).unwrap_or_default()
    }

    fn of(line: &Variation, mut state: State, number: usize, budget: &mut SearchBudget) -> Self {
        let mut trial = Self::default();
        for (index, turn) in line.turns.iter().enumerate() {
            trial.befores.push(state.clone());
            if index + 1 == line.turns.len() && turn.has_no_move() {
                break;
            }
            match state.play_turn(turn, budget).map(|readings| readings.into_iter().next()) {
                Ok(Some(reading)) => {
                    let warnings = reading.warnings.into_iter();
                    trial
                        .warnings
                        .extend(warnings.map(|diagnostic| fault_in(turn, number, diagnostic)));
                    state = reading.state;
                }
                Ok(None) => return trial,
                Err(mut refusal) => {
                    if refusal.kind != RefusalKind::Exhausted {
                        refusal.diagnostic.rule = rule::ILLEGAL_VARIATION;
                    }
                    refusal.diagnostic.message.insert_str(0, "in a variation, ");
                    refusal.diagnostic.cells.clear();
                    trial.warnings.push(fault_in(turn, number, refusal.diagnostic));
                    return trial;
                }
            }
        }
        Self { last: Some(state), ..trial }
    }
}
