//! The list of a record's turns, with what the author noted on them.

use maud::{Markup, html};

use super::Case;
use crate::record::{Notes, Turn};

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
fn note_words(notes: &Notes, words: &mut Vec<String>) {
    let said = |comments: &[String]| {
        comments
            .iter()
            .map(|comment| without_commands(comment))
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
    };
    words.extend(notes.marks.iter().cloned().chain(said(&notes.comments)));
    for variation in &notes.variations {
        words.push("(".to_owned());
        words.extend(said(&variation.comments));
        for turn in &variation.turns {
            words.push(turn.written().to_owned());
            note_words(&turn.notes, words);
        }
        words.push(")".to_owned());
        words.extend(said(&variation.closing_comments));
    }
}

fn notes(notes: &Notes) -> Markup {
    let mut words = Vec::new();
    note_words(notes, &mut words);
    html! { @if !words.is_empty() { " " i { (words.join(" ").replace("( ", "(").replace(" )", ")")) } } }
}

/// The turn as written, or else as its game would write it.
fn text_of(case: &Case, index: usize, turn: &Turn) -> String {
    let played = case.replay.steps.get(index).or(case.replay.epilogue.as_ref());
    let written = || Some(case.replay.before(index)?.write(&played?.actions));
    let in_json = || serde_json::to_string(&turn.actions).unwrap_or_default();
    turn.text.clone().or_else(written).unwrap_or_else(in_json)
}

/// Each turn that the board can show is a button: the legal ones, and the one at fault.
pub(super) fn list(case: &Case) -> Markup {
    let (record, replay) = (&case.found.record, case.replay);
    let faulty = case.turn_at_fault();
    let missing_before = |index| {
        record
            .gaps
            .iter()
            .filter(|gap| gap.after_turn <= index)
            .fold(0usize, |sum, gap| sum.saturating_add(gap.missing))
    };
    html! {
        ol.moves aria-label="Turns" {
            @for (index, turn) in record.turns.iter().chain(&record.epilogue).enumerate() {
                @let (text, after_gap) = (text_of(case, index, turn), record.gaps.iter().any(|gap| gap.after_turn == index));
                @if after_gap { li.gap { "turns are missing here" } }
                li value=[after_gap.then(|| missing_before(index).saturating_add(index + 1))] {
                    @if faulty == Some(index) {
                        button.faulty { (text) }
                    } @else if index < replay.steps.len() + usize::from(replay.epilogue.is_some()) {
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
            @for row in &case.found.record.rows { li value=[row.number] { code { (row.text) } (notes(&row.notes)) } }
        }
    }
}
