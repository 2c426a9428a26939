//! Record to verdict: replay the turns, compare the diagrams, and say who won.

mod claims;
pub(crate) mod comparison;
mod copies;
mod diagrams;
mod line;
mod turn;
mod variations;

pub(crate) use copies::mark_copies;
pub(crate) use diagrams::{compare_diagrams, differences};
pub(crate) use line::{Step, merge_state};
pub(crate) use turn::{fault_in, play_turn};

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::games::Game;
use crate::games::core::{Diagnostic, RefusalKind, SearchBudget, State};
use crate::record::rule;
use crate::record::{Ending, FORMAT, Fault, Record, Sides, Status, Verdict};

/// The steps that the search for readings gets for a record, and for each of its turns.
const STEPS_PER_RECORD: u64 = 4_000_000;
const STEPS_PER_TURN: u64 = 200;

/// How many replays this process has made.
pub(crate) static REPLAYS: AtomicUsize = AtomicUsize::new(0);

/// A record's verdict, with the line of play that led to it.
#[derive(Clone)]
pub(crate) struct Replay {
    pub verdict: Verdict,
    /// The state before turn 1; none if the game is unknown or the set-up is at fault.
    pub start: Option<State>,
    /// One for each legal turn.
    steps: Vec<Step>,
    /// The chance events after the last turn, if they are legal.
    pub epilogue: Option<Step>,
}

impl Replay {
    /// How many turns were played before the fault or the end.
    pub fn legal_turns(&self) -> usize {
        self.steps.len()
    }

    /// The state and the actions of each legal turn.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The state after this many turns, if they are legal. The last has the epilogue in it.
    pub fn after(&self, turns: usize) -> Option<&State> {
        match &self.epilogue {
            Some(epilogue) if turns == self.steps.len() => Some(&epilogue.state),
            _ => self.before(turns),
        }
    }

    /// The state in which the turn with this index, from 0, is played.
    pub fn before(&self, index: usize) -> Option<&State> {
        match index.checked_sub(1) {
            None => self.start.as_ref(),
            Some(index) => self.steps.get(index).map(|step| &step.state),
        }
    }

    pub fn last(&self) -> Option<&State> {
        self.after(self.steps.len())
    }

    /// The record with the seat and the full actions of each legal turn, and text for each turn
    /// that had none. After the fault, a turn that has text keeps only that.
    pub fn normalized(&self, record: &Record) -> Record {
        let mut normal = record.clone();
        for (index, turn) in normal.turns.iter_mut().enumerate() {
            match (self.steps.get(index), self.before(index)) {
                (Some(step), Some(before)) => {
                    turn.seat = Some(before.seat());
                    turn.text.get_or_insert_with(|| before.write(&step.actions));
                    turn.actions = Some(step.actions.clone());
                }
                // What the faulty turn gives is the evidence against it.
                _ if index == self.steps.len() || turn.text.is_none() => {}
                _ => (turn.seat, turn.actions) = (None, None),
            }
        }
        if let (Some(turn), Some(step)) = (&mut normal.epilogue, &self.epilogue) {
            let before = self.before(self.steps.len());
            turn.text = turn.text.take().or_else(|| before.map(|state| state.write(&step.actions)));
            turn.actions = Some(step.actions.clone());
        }
        normal
    }
}

/// Referees a record. With no game it is `unsupported`.
pub(crate) fn replay(game: Option<&Game>, record: &Record) -> Replay {
    let mut replay =
        Replay { verdict: unjudged(game, record), start: None, steps: Vec::new(), epilogue: None };
    let Some(game) = game else {
        return replay;
    };
    REPLAYS.fetch_add(1, Ordering::Relaxed);
    match game.start(record) {
        Ok(start) => judge(game, record, start, &mut replay),
        Err(refusal) => {
            let fault = Fault { turn: 1, ..fault_of_record(record, refusal.diagnostic) };
            stop(&mut replay.verdict, Status::Unreadable, fault);
        }
    }
    replay.verdict.diagrams = compare_diagrams(record, &replay);
    replay.verdict.warnings.sort_by_key(|warning| (warning.line, warning.column));
    replay
}

fn unjudged(game: Option<&Game>, record: &Record) -> Verdict {
    Verdict {
        format: FORMAT.to_owned(),
        source: record.found_at().clone(),
        copies: Vec::new(),
        game: game.map(|game| game.id().to_owned()),
        game_source: game.and(record.game_source.or(Some(crate::record::GameSource::Tag))),
        candidates: record.candidates.clone(),
        likely: None,
        tags: record.tags.clone(),
        status: if game.is_some() { Status::Legal } else { Status::Unsupported },
        turn_count: game.map(|_| record.turns.len()),
        fault: None,
        warnings: record.warnings.clone(),
        position: None,
        diagrams: Vec::new(),
        sides: Sides::default(),
        winner: None,
        ending: Ending::Unfinished,
        errata: None,
    }
}

/// A remark on no turn in particular, shown at the record's first line.
fn fault_of_record(record: &Record, diagnostic: Diagnostic) -> Fault {
    Fault {
        line: record.found_at().lines[0].max(1),
        column: 1,
        rule: diagnostic.rule.id().to_owned(),
        message: diagnostic.message,
        ..Fault::default()
    }
}

fn stop(verdict: &mut Verdict, status: Status, fault: Fault) {
    verdict.status = status;
    if status == Status::Unreadable {
        verdict.turn_count = Some(fault.turn.saturating_sub(1));
    }
    match status {
        Status::Incomplete => verdict.warnings.push(fault),
        _ => verdict.fault = Some(fault),
    }
}

fn judge(game: &Game, record: &Record, start: State, replay: &mut Replay) {
    let mut budget =
        SearchBudget::explaining(STEPS_PER_RECORD + STEPS_PER_TURN * record.turns.len() as u64);
    let gap = record.gaps.iter().min_by_key(|gap| gap.after_turn);
    let reachable = gap.map_or(usize::MAX, |gap| gap.after_turn).min(record.turns.len());
    let played = line::play(game, record, reachable, &start, &mut budget);
    (replay.start, replay.steps) = (Some(start), played.steps);
    replay.verdict.warnings.extend(played.warnings);
    let next = replay.steps.len() + 1;
    if let Some(refusal) = played.refusal {
        let is_last = next == record.turns.len() && record.broken.is_none();
        let status = status_of(refusal.kind, is_last);
        stop(
            &mut replay.verdict,
            status,
            fault_in(&record.turns[next - 1], next, refusal.diagnostic),
        );
    } else if let Some(gap) = gap {
        let message =
            format!("turns are missing after turn {reachable}, so the rest is not judged");
        let mut warning = Fault {
            turn: next,
            ..fault_of_record(record, Diagnostic::new(rule::GAP, message.clone()))
        };
        match record.turns.get(reachable) {
            Some(turn) => warning = fault_in(turn, next, Diagnostic::new(rule::GAP, message)),
            None => warning.line = gap.line.unwrap_or(warning.line),
        }
        stop(&mut replay.verdict, Status::Incomplete, warning);
    } else if let Some(broken) = &record.broken {
        stop(&mut replay.verdict, Status::Unreadable, Fault { turn: next, ..broken.clone() });
    } else if let (Some(turn), Some(state)) = (&record.epilogue, replay.last()) {
        match turn::play_epilogue(state, turn, &mut budget) {
            Ok(step) => replay.epilogue = Some(step),
            Err(refusal) => {
                stop(
                    &mut replay.verdict,
                    status_of(refusal.kind, false),
                    fault_in(turn, next, refusal.diagnostic),
                );
            }
        }
    }
    let warnings = variations::warnings(record, replay, &mut budget);
    replay.verdict.warnings.extend(warnings);
    if let Some(last) = replay.last().cloned() {
        let [first, second] = last.sides().map(|side| side.map(str::to_owned));
        replay.verdict.sides = Sides { first, second };
        replay.verdict.position = Some(last.position());
        if replay.verdict.status == Status::Legal {
            claims::settle(record, &last, &mut replay.verdict);
        }
    }
}

fn status_of(refusal: RefusalKind, is_last_turn: bool) -> Status {
    match refusal {
        RefusalKind::Unreadable => Status::Unreadable,
        RefusalKind::Exhausted => Status::Incomplete,
        RefusalKind::Short if is_last_turn => Status::Incomplete,
        RefusalKind::Short | RefusalKind::Illegal => Status::Illegal,
    }
}
