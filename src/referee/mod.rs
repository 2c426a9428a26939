//! Record to verdict: replay the turns, compare the diagrams, and say who won.

mod claims;
pub(crate) mod comparison;
mod copies;
mod diagrams;
mod epilogue;
mod replay;
mod setup_tag;
mod variations;

pub(crate) use copies::{Copies, Likeness};
pub(crate) use diagrams::{compare_diagrams, differences, distance};
pub(crate) use replay::{Replay, Step};
pub(crate) use variations::{side_line, warnings as variation_warnings};

use std::sync::atomic::{AtomicUsize, Ordering};

use self::epilogue::play_epilogue;
use crate::games::core::{Diagnostic, RefusalKind, SearchBudget, State};
use crate::games::{Game, all_rules};
use crate::record::{
    ActionKind, Ending, FORMAT, Fault, Gap, Position, Record, Sides, Status, Turn, Verdict, rule,
};

/// The steps that the search for readings gets for a record, and for each of its turns.
const STEPS_PER_RECORD: u64 = 4_000_000;
const STEPS_PER_TURN: u64 = 200;
/// The longest text that a fault quotes, in characters.
const MAX_QUOTED: usize = 200;

/// How many replays this process has made, for `--count-replays`.
pub(crate) static REPLAYS: AtomicUsize = AtomicUsize::new(0);

/// Referees a record. With no game it is `unsupported`.
pub(crate) fn replay(game: Option<&Game>, record: &Record) -> Replay {
    let mut replay = Replay::new(unjudged(game, record));
    let Some(game) = game else {
        return replay;
    };
    REPLAYS.fetch_add(1, Ordering::Relaxed);
    let refusal = match game.start(record) {
        Ok(start) => {
            judge(record, start, &mut replay);
            setup_tag::refusal(record, &replay.verdict)
        }
        Err(refusal) => Some(refusal),
    };
    if let Some(refusal) = refusal {
        replay = Replay::new(unjudged(Some(game), record));
        // The reader may know where the set-up is written.
        let placed = record.broken.clone().filter(|fault| fault.is(rule::BAD_SETUP));
        let fault = placed.unwrap_or_else(|| fault_of_record(record, refusal.diagnostic));
        stop(&mut replay.verdict, Status::Unreadable, Fault { turn: 1, ..fault });
    } else {
        let warning = setup_tag::warning(record).map(|it| fault_of_record(record, it));
        replay.verdict.warnings.extend(warning);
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

/// A diagnostic on a turn, at its place in the source.
fn fault_in(turn: &Turn, number: usize, diagnostic: Diagnostic) -> Fault {
    let text = turn.written();
    let part = diagnostic.part.filter(|part| !part.is_empty() && text.get(part.clone()).is_some());
    let part = part.unwrap_or(0..text.len());
    let (place, span) = turn.locate(&part);
    Fault {
        turn: number,
        number: turn.number(),
        line: place.line,
        column: place.column,
        text: text[part].chars().take(MAX_QUOTED).collect(),
        rule: diagnostic.rule.id().to_owned(),
        message: diagnostic.message,
        cells: diagnostic.cells,
        span,
    }
}

/// A diagnostic on no turn in particular, shown at the record's first line.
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

/// What the replay of a record may spend.
pub(crate) fn budget_of(record: &Record) -> SearchBudget {
    SearchBudget::judging(STEPS_PER_RECORD + STEPS_PER_TURN * record.turns.len() as u64)
}

fn judge(record: &Record, start: State, replay: &mut Replay) {
    let mut budget = budget_of(record);
    let gap = record.gaps.iter().min_by_key(|gap| gap.after_turn);
    let reachable = gap.map_or(usize::MAX, |gap| gap.after_turn).min(record.turns.len());
    let prefer =
        |turns: usize, position: &dyn Fn() -> Position| distance_at(record, turns, position);
    let mut line = start.replay(&record.turns[..reachable], &prefer, &mut budget);
    let warning = |(index, warning)| fault_in(&record.turns[index], index + 1, warning);
    replay.verdict.warnings.extend(line.warnings.drain(..).map(warning));
    let (next, refusal) =
        (line.legal_turns + 1, line.fault.as_ref().map(|(refusal, _)| refusal.clone()));
    let draw = line.draw;
    replay.follow(start, line);
    if let Some(refusal) = refusal {
        let is_last = next == record.turns.len() && record.broken.is_none();
        let status = status_of(refusal.kind, is_last);
        stop(
            &mut replay.verdict,
            status,
            fault_in(&record.turns[next - 1], next, refusal.diagnostic),
        );
    } else if let Some(gap) = gap {
        stop(&mut replay.verdict, Status::Incomplete, gap_warning(record, gap, reachable));
    } else if let Some(broken) = &record.broken {
        stop(&mut replay.verdict, status_at_break(broken), Fault { turn: next, ..broken.clone() });
    } else if let (Some(turn), Some(state)) = (&record.epilogue, replay.last()) {
        match play_epilogue(state, turn, &budget) {
            Ok(step) => {
                if step.actions.iter().any(|it| it.kind == ActionKind::Setup && it.at.is_some())
                    && next > 1
                {
                    let why = "stones are set up after the last turn, which is no move";
                    replay.verdict.warnings.push(fault_in(
                        turn,
                        next - 1,
                        Diagnostic::new(rule::SETUP_IN_PLAY, why),
                    ));
                }
                replay.epilogue = Some(step);
            }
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
            claims::settle(record, &last, draw, &mut replay.verdict);
        }
    }
}

/// The warning at a gap that follows so many legal turns.
fn gap_warning(record: &Record, gap: &Gap, played: usize) -> Fault {
    let message = match record.tags.get("HA").filter(|_| played + gap.missing == 0) {
        Some(stones) => {
            format!("the {stones} stones of the handicap are not placed, so no turn is judged")
        }
        None => format!("turns are missing after turn {played}, so the rest is not judged"),
    };
    let diagnostic = Diagnostic::new(rule::GAP, message);
    if let Some(turn) = record.turns.get(played) {
        return fault_in(turn, played + 1, diagnostic);
    }
    let general = fault_of_record(record, diagnostic);
    Fault { turn: played + 1, line: gap.line.unwrap_or(general.line), ..general }
}

/// How far a position that is reached after so many turns is from the diagram of that turn.
fn distance_at(record: &Record, turns: usize, position: &dyn Fn() -> Position) -> usize {
    let mut shown = record.diagrams.iter().filter(|diagram| !diagram.unread);
    let diagram = shown.rfind(|diagram| diagram.after_turn.unwrap_or(record.turns.len()) == turns);
    diagram.map_or(0, |diagram| differences(&position(), &diagram.position).len())
}

/// The status of a record whose text breaks off. That is mostly a fault of syntax, but the PGN that
/// we export also breaks off at a gap or an illegal move, and names the rule.
fn status_at_break(broken: &Fault) -> Status {
    if broken.is(rule::GAP) {
        Status::Incomplete
    } else if !broken.is_of_syntax() && all_rules().any(|rule| broken.is(rule)) {
        Status::Illegal
    } else {
        Status::Unreadable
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
