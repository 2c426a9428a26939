//! The list of a record's turns, with what the author noted on them.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Case;
use crate::record::{Notes, Record, Turn, Visit, walk};

/// Commands that a server writes after every move, and that nobody reads there.
const UNREAD_COMMANDS: [&str; 5] = ["[%clk ", "[%emt ", "[%eval ", "[%csl ", "[%cal "];

fn without_commands(comment: &str) -> String {
    let mut kept = String::new();
    for piece in comment.split_inclusive(']') {
        let command = UNREAD_COMMANDS.iter().find_map(|command| piece.find(command));
        kept.push_str(&piece[..command.filter(|_| piece.ends_with(']')).unwrap_or(piece.len())]);
    }
    kept.trim().to_owned()
}

/// Marks, comments and side lines as running words.
fn notes(notes: &Notes) -> Markup {
    let mut words: Vec<String> = Vec::new();
    let mut add = |word: &str, marks: &[String], comments: &[String]| {
        let said = comments.iter().map(|comment| without_commands(comment));
        let all = [word.to_owned()].into_iter().chain(marks.iter().cloned()).chain(said);
        words.extend(all.filter(|text| !text.is_empty()));
    };
    add("", &notes.marks, &notes.comments);
    walk(&notes.variations).for_each(|visit| match visit {
        Visit::Open(line) => add("(", &[], &line.comments),
        Visit::Turn(turn) => add(turn.written(), &turn.notes.marks, &turn.notes.comments),
        Visit::Close(line) => add(")", &[], &line.closing_comments),
    });
    html! { @if !words.is_empty() { " " i { (words.join(" ").replace("( ", "(").replace(" )", ")")) } } }
}

/// The turn as written, or else as its game would write it.
fn text_of(case: &Case, index: usize, turn: &Turn) -> String {
    let played = case.judged.replay.steps().get(index).or(case.judged.replay.epilogue.as_ref());
    let written = || Some(case.judged.replay.before(index)?.write(&played?.actions));
    let in_json = || serde_json::to_string(&turn.actions).unwrap_or_default();
    turn.text.clone().or_else(written).unwrap_or_else(in_json)
}

/// The number of each turn that follows a gap, by its index among those written.
fn resumptions(record: &Record) -> BTreeMap<usize, usize> {
    let mut gaps: Vec<_> = record.gaps.iter().map(|gap| (gap.after_turn, gap.missing)).collect();
    gaps.sort_unstable();
    let mut skipped = 0usize;
    let numbered = |(index, missing): (usize, usize)| {
        skipped = skipped.saturating_add(missing);
        (index, skipped.saturating_add(index).saturating_add(1))
    };
    gaps.into_iter().map(numbered).collect()
}

/// Each turn that the board can show is a button: the legal ones, and the one at fault.
pub(super) fn list(case: &Case) -> Markup {
    let (record, replay) = (&case.judged.record, &case.judged.replay);
    let faulty = case.turn_at_fault();
    let resumptions = resumptions(record);
    html! {
        ol.moves aria-label="Turns" {
            @for (index, turn) in record.turns.iter().chain(&record.epilogue).enumerate() {
                @let (text, number) = (text_of(case, index, turn), resumptions.get(&index));
                @if number.is_some() { li.gap { "turns are missing here" } }
                li value=[number] {
                    @if faulty == Some(index) {
                        button.faulty { (text) }
                    } @else if index < replay.legal_turns() + usize::from(replay.epilogue.is_some()) {
                        button { (text) }
                    } @else {
                        span { (text) }
                    }
                    (notes(&turn.notes))
                }
            }
            @if let Some(broken) = &record.broken {
                li { @if faulty == Some(record.turns.len()) { button.faulty { (broken.text) } } @else { span { (broken.text) } } }
            }
            @for claim in &record.claims { li.claim { (claim.text) } }
        }
    }
}

/// The rows of a game that is not known, as they stand.
pub(super) fn rows(case: &Case) -> Markup {
    html! {
        ol.rows {
            @for row in &case.judged.record.rows { li value=[row.number] { code { (row.text) } (notes(&row.notes)) } }
        }
    }
}
