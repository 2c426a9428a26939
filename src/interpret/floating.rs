//! A book's diagrams, which the printer puts where there is room, and which may show a side line.

use super::ownership::Placement;
use super::trial::{Subject, Trial};
use crate::board::boxed_ranks;
use crate::games::core::{SearchBudget, State};
use crate::read::page::moves_in;
use crate::record::Position;
use crate::referee::{compare_diagrams, distance};
use crate::repair::MAX_SLIPPED_CELLS;

/// How many turns before the diagram a note's line may branch off.
const TURNS_BACK: usize = 4;
/// How many of the moves on each side of the diagram are tried.
const MAX_QUOTED: usize = 48;
/// A diagram further below the last move than so many bytes is not said to show it.
const REACH_BELOW: usize = 200;
/// The bytes of text on each side of a diagram that count as the note beside it.
const NOTE_REACH: usize = 1_000;

/// The moves that a note quotes, in a book's notation or else word by word.
fn quoted(note: &str, is_book: bool) -> Vec<String> {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    if is_book {
        return moves_in(note).map(|(at, found)| plain(&note[at..at + found.length])).collect();
    }
    let words = note.split(|c: char| c.is_whitespace() || ".,;()".contains(c));
    let is_move = |word: &&str| {
        word.contains("O-O")
            || word.len() > 1
                && word.contains(char::is_numeric)
                && word.starts_with(char::is_alphabetic)
    };
    words.filter(is_move).map(plain).collect()
}

/// Whether some run of these moves leads from a state to the position that is drawn.
fn leads_to(start: &State, moves: &[String], drawn: &Position) -> bool {
    let mut budget = SearchBudget::searching(50_000);
    let mut states: Vec<State> = Vec::new();
    moves.iter().any(|text| {
        let readings = states.iter().chain([start]).flat_map(|it| it.play(text, &mut budget));
        states = readings.flatten().map(|reading| reading.state).take(32).collect();
        states.iter().any(|state| distance(state, drawn) == 0)
    })
}

/// Whether a note beside a diagram quotes moves that lead to it from about this turn.
fn is_quoted(subject: &Subject, trial: &Trial, at: usize, turn: usize) -> bool {
    let (nearby, text) = (trial.diagrams[at].0, &subject.page.text);
    let top = text.floor_char_boundary(nearby.start.saturating_sub(NOTE_REACH));
    let foot = text.floor_char_boundary(nearby.end + NOTE_REACH);
    let is_book = moves_in(&text[top..foot]).any(|(_, found)| found.is_old);
    let mut moves = quoted(&text[top..nearby.start], is_book);
    moves.drain(..moves.len().saturating_sub(MAX_QUOTED));
    moves.extend(quoted(&text[nearby.end..foot], is_book).into_iter().take(MAX_QUOTED));
    let mut forks =
        (turn.saturating_sub(TURNS_BACK)..=turn).filter_map(|it| trial.replay.after(it));
    forks.any(|fork| leads_to(fork, &moves, &trial.record.diagrams[at].position))
}

/// Moves each of a book's diagrams to the turn that it shows. One that shows none is dropped if it
/// stands away from the moves. Next to them it is left uncompared, unless it looks like a misprint.
pub(super) fn place_diagrams(subject: &Subject, trial: &mut Trial) {
    let mut is_changed = false;
    for at in (0..trial.diagrams.len()).rev() {
        let (nearby, diagram) = (trial.diagrams[at].0, &trial.record.diagrams[at]);
        let floats = subject.draft.book.is_some() || boxed_ranks(&diagram.text).is_some();
        let Some(turn) = diagram.after_turn.filter(|_| floats) else { continue };
        let reached = trial.replay.after(turn).filter(|_| !diagram.unread);
        let distance = reached.map(|it| distance(it, &diagram.position));
        let is_by_moves = match nearby.placement {
            Placement::Between | Placement::Beside => true,
            Placement::Below => nearby.start < subject.draft.span.end + REACH_BELOW,
            Placement::Above => false,
        };
        let shown =
            (distance != Some(0) && !diagram.unread).then(|| trial.turn_shown(at)).flatten();
        let is_slip = |cells| cells <= MAX_SLIPPED_CELLS && !is_quoted(subject, trial, at, turn);
        if distance == Some(0) || shown.is_none() && is_by_moves && distance.is_none_or(is_slip) {
            continue;
        }
        is_changed = true;
        if shown.is_some() || is_by_moves {
            trial.move_diagram(at, shown, "may be a note's");
        } else {
            trial.diagrams.remove(at);
            trial.record.diagrams.remove(at);
        }
    }
    if is_changed {
        trial.replay.verdict.diagrams = compare_diagrams(&trial.record, &trial.replay);
    }
}
