//! A record of any game as PGN in the export format.
//!
//! Only legal moves stand as moves, so that other programs can load the output. What follows a
//! fault is kept in a comment.

mod clean;
pub(crate) mod date;
mod export;
mod lines;
mod tags;

pub(crate) use clean::{clean_game, clean_parts};

use crate::games::Game;
use crate::games::core::{Closing, Layout};
use crate::read::pgn::{CHESS, SETUP_TAG, fault_note, marker_of, named};
use crate::record::{Claim, Fault, GameSource, Record, Seat, Status, Winner};
use crate::referee::Replay;
use export::Export;

/// Writes what stands before a game's moves, given its tags and its result marker.
type Head<'a> = &'a mut dyn FnMut(&mut Vec<u8>, Vec<(&str, &str)>, &str);

/// A game's PGN in parts, for a table that has a cell for each.
#[derive(Default)]
pub(crate) struct Parts {
    pub tags: Vec<(String, String)>,
    /// Without the marker.
    pub moves: String,
    pub marker: String,
}

impl Parts {
    fn of(write: impl FnOnce(Head) -> Vec<u8>) -> Self {
        let mut parts = Self::default();
        let text = write(&mut |_, tags, marker| {
            let tags = tags::in_order(&tags).into_iter();
            parts.tags = tags.map(|(name, value)| (name.into(), value.into())).collect();
            parts.marker = marker.to_owned();
        });
        let text = String::from_utf8_lossy(&text);
        let moves = text.trim_end().strip_suffix(&parts.marker).unwrap_or(&text).trim_end();
        Self { moves: moves.to_owned(), ..parts }
    }
}

/// `record` is normalized, and `replay` is its replay.
pub(crate) fn record(record: &Record, game: Option<&Game>, replay: &Replay) -> Vec<u8> {
    write(record, game, replay, &mut tags::write, &record.claims)
}

/// Closing words such as `resigns` give the marker, and no comment.
pub(crate) fn parts(record: &Record, game: Option<&Game>, replay: &Replay) -> Parts {
    Parts::of(|head| write(record, game, replay, head, &[]))
}

/// Those of the `claims` that are no marker become comments.
fn write(
    record: &Record,
    game: Option<&Game>,
    replay: &Replay,
    head: Head,
    claims: &[Claim],
) -> Vec<u8> {
    let record = super::notation::respelled(record, replay);
    let start = replay.before(0).and_then(|start| start.fen());
    // Other games' results, such as scores, have no form in the standard.
    let is_chess = start.is_some() || game.is_some_and(|game| game.id() == CHESS);
    let marker = marker(&record, replay, is_chess);
    let setup = record.setup.as_ref().map(|setup| setup.replace('\n', "\\n"));
    let mut tags = tags(&record, game, setup.as_deref());
    if let Some(result) = stated_result(&record).filter(|it| is_chess && *it != marker) {
        tags::set(&mut tags, "Result", marker);
        if marker_of(result).is_none() {
            tags::set(&mut tags, "OriginalResult", result);
        }
    }
    if let Some(fen) = start.as_ref().filter(|_| record.tags.get("FEN").is_some_and(lacks_fields)) {
        tags::set(&mut tags, "FEN", fen);
    }
    let mut out = Vec::new();
    head(&mut out, tags, marker);
    let mut export = Export::new(&mut out);
    record.comments.iter().for_each(|comment| export.comment(comment));
    let layout =
        game.map_or_else(|| Layout::in_columns(&record, 1), |game| game.engine().lay_out(&record));
    let rest = lines::main_line(&record, &layout, game.map(|_| replay), &mut export);
    if let Some(note) = note_on_fault(&record, replay, &rest) {
        export.comment(&note);
    }
    let words =
        claims.iter().filter(|claim| marker_of(&claim.text).is_none() && claim.text != marker);
    words.for_each(|claim| export.comment(&claim.text));
    export.finish(marker);
    out
}

fn tags<'a>(
    record: &'a Record,
    game: Option<&'a Game>,
    setup: Option<&'a str>,
) -> Vec<(&'a str, &'a str)> {
    let says_nothing = |name: &str| name == "Result" && stated_result(record).is_none();
    let mut tags: Vec<_> = record.tags.iter().filter(|(name, _)| !says_nothing(name)).collect();
    if let Some(setup) = setup.filter(|_| record.tags.get(SETUP_TAG).is_none()) {
        tags.push((SETUP_TAG, setup));
    }
    let variant = record.tags.get("Variant");
    match game {
        // Other programs know `King of the Hill`, but not our other names for it. No tag names the
        // empty id, so the title always replaces the tag.
        Some(game) if !game.is_inferred() && game.family() == CHESS => {
            name_game(&mut tags, "", game.title());
        }
        Some(_) if variant.is_some() && record.game_source == Some(GameSource::Tag) => {}
        Some(game) => name_game(&mut tags, game.id(), game.title()),
        None => {}
    }
    tags
}

fn stated_result(record: &Record) -> Option<&str> {
    record.tags.get("Result").filter(|value| !matches!(value.trim(), "" | "?"))
}

/// Whether a FEN stops before its two counters.
fn lacks_fields(fen: &str) -> bool {
    fen.split_whitespace().skip(4).filter(|field| field.parse::<u32>().is_ok()).count() < 2
}

/// Makes the Variant tag name the game. Chess needs none.
fn name_game<'a>(tags: &mut Vec<(&'a str, &'a str)>, id: &str, title: &'a str) {
    match tags.iter_mut().find(|(name, _)| *name == "Variant") {
        Some((_, value)) if named(Some(value), None).unwrap_or(CHESS) == id => {}
        Some((_, value)) => *value = title,
        None if id == CHESS => {}
        None => tags.push(("Variant", title)),
    }
}

/// The result as the tag or the marker gives it, or else as closing words do.
fn marker<'a>(record: &'a Record, replay: &Replay, is_chess: bool) -> &'a str {
    let claims = || record.claims.iter().map(|claim| &*claim.text);
    let tag = record.tags.get("Result");
    let score = claims().find(|claim| {
        !is_chess && Some(*claim) == tag && matches!(Closing::parse(claim), Some(Closing::Score(_)))
    });
    let named_first = replay.last().map_or(Seat::First, |last| last.seat_named_first());
    let is_stated = !record.claims.is_empty() || is_chess && stated_result(record).is_some();
    let by_words = match replay.verdict.winner.filter(|_| is_stated) {
        None => "*",
        Some(Winner::Draw) => "1/2-1/2",
        Some(winner) if winner == named_first.into() => "1-0",
        Some(_) => "0-1",
    };
    // As in `1-0 (time)`.
    let leading =
        tag.and_then(|tag| tag.split_once(" (")).map(|(marker, _)| marker).filter(|_| is_chess);
    tag.into_iter().chain(claims()).chain(leading).find_map(marker_of).or(score).unwrap_or(by_words)
}

/// The comment that reports a fault and keeps the text from there on.
fn note_on_fault(record: &Record, replay: &Replay, rest: &str) -> Option<String> {
    let verdict = &replay.verdict;
    let stop = || verdict.warnings.iter().rfind(|warning| warning.turn == replay.legal_turns() + 1);
    let unjudged = Fault { message: "the rest is not judged".to_owned(), ..Fault::default() };
    let fault = match verdict.status {
        Status::Incomplete => stop().unwrap_or(&unjudged),
        _ => verdict.fault.as_ref().or(record.broken.as_ref())?,
    };
    let rest = [rest, record.remainder.as_deref().unwrap_or_default()].join(" ");
    // Without some text after it, the note on a gap would pass for anyone's comment.
    let rest =
        if verdict.status == Status::Incomplete && rest.trim().is_empty() { "none" } else { &rest };
    Some(export::quoted(&fault_note::write(verdict.status, fault, rest)))
}
