//! Checks the side lines in brackets on a page of chess. They stay comments, and only those are
//! played that can mean nothing else: numbered moves that take the place of the move before.

use super::{Judged, locate};
use crate::games::Game;
use crate::games::core::{Syntax, Word};
use crate::read::page::number_in;
use crate::read::pgn::CHESS;
use crate::record::{Turn, Variation, offset_in, rule};
use crate::referee::{budget_of, variation_warnings};

/// A longer bracket is not looked into.
const LONGEST: usize = 1_000;

pub(super) fn check(Judged { record, game, origin, replay, .. }: &mut Judged) {
    let is_on_page = origin.syntax == Syntax::Page;
    let Some(game) = game.as_ref().filter(|game| is_on_page && game.id() == CHESS) else { return };
    let turns = record.turns.iter().enumerate().filter(|(_, it)| !it.notes.comments.is_empty());
    let found = turns.filter_map(|(at, turn)| Some((at, behind(turn, &origin.page.text, game)?)));
    let found: Vec<_> = found.collect();
    if found.is_empty() {
        return;
    }
    let mut varied = record.clone();
    for (index, turns) in found {
        varied.turns[index].notes.variations.push(Variation { turns, ..Variation::default() });
    }
    locate::locate(&mut varied, &origin.page, &|offset| offset);
    let faults = variation_warnings(&varied, replay, &mut budget_of(&varied));
    let warnings = &mut replay.verdict.warnings;
    warnings.extend(faults.into_iter().filter(|fault| fault.is(rule::ILLEGAL_VARIATION)));
    warnings.sort_by_key(|warning| (warning.line, warning.column));
}

/// The turns of the side line that stands right behind a turn.
fn behind(turn: &Turn, text: &str, game: &Game) -> Option<Vec<Turn>> {
    let end = turn.fragments.last()?.span.end;
    let near = text.get(end..text.floor_char_boundary(end + LONGEST))?;
    let bracket = near.trim_start_matches(['!', '?', '+', '#']).trim_start();
    let (inside, _) = bracket.strip_prefix('(')?.split_once(')')?;
    let (mut due, mut number, mut turns) = (turn.row?, None, Vec::new());
    for mut word in inside.split_whitespace() {
        if let Some((value, resumes, length)) = number_in(word) {
            (number, word) = (Some((value, resumes)), &word[length..]);
        }
        if let Some(rest) = word.strip_prefix("...").or(word.strip_prefix('…')) {
            (number, word) = (Some((number?.0, true)), rest);
        }
        if word.is_empty() {
            continue;
        }
        // Only Black's answer goes without a number.
        let is_due = number.take().map_or(due.1 && !turns.is_empty(), |number| number == due);
        let has_cell = word.contains(|c: char| c.is_ascii_digit()) || word.starts_with("O-O");
        (is_due && has_cell && game.parses(word)).then_some(())?;
        let start = offset_in(text, word);
        let word =
            Word { text: word.to_owned(), span: start..start + word.len(), ..Word::default() };
        turns.push(Turn { row: Some(due), ..Turn::from_words([&word]) });
        due = (due.0 + u32::from(due.1), !due.1);
    }
    (!turns.is_empty()).then_some(turns)
}
