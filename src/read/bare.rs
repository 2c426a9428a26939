//! Whether a page of nothing but moves is PGN without tags.

use super::page::{ScannedPage, has_move_shape};
use super::{Draft, pgn};
use crate::games::core::Word;
use crate::input::{Page, sniff};
use crate::record::{Turn, Variation};

/// The page read as PGN, unless it has more than moves, or a layout that only a page can have.
pub(crate) fn bare_pgn(page: &Page, scanned: &ScannedPage) -> Option<Vec<Draft>> {
    let records = || scanned.records.iter().map(|record| &record.draft);
    let starts = records().flat_map(|draft| draft.sheet.words()).map(|word| word.span.start);
    if scanned.records.is_empty() {
        return short_game(page);
    }
    if !scanned.is_bare || scanned.is_packed() || !starts.is_sorted() {
        return None;
    }
    let has_page_marks = |draft: &Draft| {
        let mut marks = draft.sheet.words().flat_map(|word| &word.notes.marks);
        marks.any(|mark| mark.starts_with(['*', '(']))
            || draft.record.claims.iter().any(|claim| claim.text.contains(char::is_alphabetic))
    };
    let (games, count) = (pgn::drafts(page, 0..page.text.len()), scanned.records.len());
    // Where the two disagree on the moves, the page has notes or labels that PGN has no form for.
    let is_move = |word: &&Word| word.text.contains(char::is_alphanumeric);
    let on_page = || {
        records().flat_map(|draft| draft.sheet.words()).filter(is_move).map(|word| word.span.start)
    };
    // PGN's extra words before the page's first move are ignored, unless that move is in row 1.
    let opens = records().next()?.sheet.rows.first().is_some_and(|row| row.number == Some(1));
    let first = on_page().next().filter(|_| !opens);
    let in_pgn = games
        .iter()
        .flat_map(|game| game.sheet.words())
        .filter(is_move)
        .skip_while(|word| Some(word.span.start) < first);
    let agree = in_pgn
        .map(|word| Some(word.span.start).filter(|_| !word.text.ends_with(['.', ','])))
        .eq(on_page().map(Some));
    let is_whole = agree
        && !is_misread(scanned, &games)
        && games.len() >= count
        && games.iter().all(|game| game.record.broken.is_none());
    (is_whole && (games.len() == count && count > 1 || !records().any(has_page_marks)))
        .then_some(games)
}

/// Whether PGN has taken a page's habit for its own syntax: `e4;e5` for a move and a comment,
/// `(0:03)` for a variation, or a bullet for part of the move above it.
fn is_misread(scanned: &ScannedPage, games: &[Draft]) -> bool {
    let mut on_page = scanned.records.iter().flat_map(|record| record.draft.sheet.words());
    let is_move = |turn: &Turn| has_move_shape(turn.written()) || turn.written().starts_with("O-O");
    let has_no_move = |line: &Variation| !line.turns.iter().any(is_move);
    on_page.any(|word| word.text.trim_end_matches(';').contains(';'))
        || games
            .iter()
            .flat_map(|game| game.sheet.words())
            .any(|word| word.text.ends_with(" -") || word.notes.variations.iter().any(has_no_move))
}

/// A game too short for the page reader, which only its result marker shows to be one: `g3 *`.
fn short_game(page: &Page) -> Option<Vec<Draft>> {
    let text = page.text.trim_end();
    text.split_whitespace().next_back().filter(|last| sniff::is_pgn_result(last.as_bytes()))?;
    let (games, whole) = (
        Vec::from_iter(pgn::each_draft(page, 0..text.len()).take(2)),
        text.len() - text.trim_start().len()..text.len(),
    );
    matches!(&games[..], [game] if game.span == whole && game.record.broken.is_none())
        .then_some(games)
}
