//! Odds given in words above a game of chess: `Remove White's Q. R.`, `at the odds of a Knight`.

use super::PageRecord;
use super::vocabulary::letter_runs;
use crate::games::chess::BookMove;
use crate::read::draft::{StartKind, Starts};
use crate::record::offset_in;

/// How far above the moves the words are looked for, in bytes.
const REACH: usize = 500;
const START: &str = "rnbqkbnr/pppppppp/......../......../......../......../PPPPPPPP/RNBQKBNR";

#[rustfmt::skip]
const MEN: [(&str, char); 18] = [
    ("k", 'K'), ("king", 'K'), ("q", 'Q'), ("queen", 'Q'), ("r", 'R'), ("rook", 'R'), ("b", 'B'),
    ("bishop", 'B'), ("kt", 'N'), ("n", 'N'), ("knight", 'N'), ("p", 'P'), ("pawn", 'P'),
    ("kings", 'K'), ("queens", 'Q'), ("rooks", 'R'), ("bishops", 'B'), ("knights", 'N'),
];
/// What may stand between the verb and the man.
const FILLERS: [&str; 9] = ["s", "the", "a", "his", "her", "of", "odds", "white", "black"];
/// What may follow the man, unless the sentence ends there.
const ENDS: [&str; 6] = ["from", "odds", "and", "to", "before", "off"];

/// The letters of the men that a word names: `queen`, or `qkt` for two.
fn letters(word: &str) -> Option<String> {
    let whole = MEN.iter().find(|(name, _)| *name == word).map(|(_, letter)| letter.to_string());
    whole.or_else(|| {
        let wing =
            word.get(..1).filter(|it| word.len() <= 4 && ["k", "q", "b", "r"].contains(it))?;
        Some(wing.to_uppercase() + &letters(&word[1..])?)
    })
}

/// The files of the man with this name, from the queen's side, which is usually the one given.
fn files(name: &str) -> Vec<usize> {
    let files = match name {
        // A pawn with no name is the king's bishop's.
        "P" => BookMove::files_of(&['K', 'B']),
        "K" => None,
        _ => BookMove::files_of(&Vec::from_iter(name.strip_suffix('P').unwrap_or(name).chars())),
    };
    (0..8).filter(|file| files.is_some_and(|files| files >> file & 1 == 1)).collect()
}

/// The usual start, less the pawn or the piece of a file.
fn without(is_white: bool, is_pawn: bool, file: usize) -> String {
    let rank = [[0, 1], [7, 6]][usize::from(is_white)][usize::from(is_pawn)];
    let mut cells = START.to_owned();
    cells.replace_range(9 * rank + file..=9 * rank + file, ".");
    cells
}

/// The starts that the words `rest` may mean, if they open with a verb of giving odds. They and the
/// words `before` them are slices of `text`.
fn given(before: &[&str], rest: &[&str], text: &str) -> Option<Vec<String>> {
    let is_side = |word: &&&str| matches!(**word, "white" | "black");
    let subject = before.iter().rev().take(3).find(is_side);
    match (rest[0], rest.get(1)) {
        ("remove" | "removing", _) | ("odds", Some(&"of")) => {}
        ("gives" | "giving" | "gave" | "without" | "concedes", _) if subject.is_some() => {}
        _ => return None,
    }
    let lead = rest[1..].iter().take_while(|word| FILLERS.contains(word)).count();
    let named = rest[1 + lead..].iter().take_while(|word| **word == "s" || letters(word).is_some());
    let name: String = named.clone().filter_map(|word| letters(word)).collect();
    let last = named.last()?;
    let after = &text[offset_in(text, last) + last.len()..];
    let next = after.trim_start_matches(' ').split(|c: char| !c.is_alphabetic()).next()?;
    (next.is_empty() || ENDS.contains(&next) && (next != "and" || name == "P")).then_some(())?;
    let is_pawn = name.ends_with('P');
    // With no side named, a piece is likelier White's, and a pawn Black's: "pawn and move".
    let sides = match rest[1..=lead].iter().find(is_side).or(subject) {
        Some(side) => vec![*side == "white"],
        None => vec![!is_pawn, is_pawn],
    };
    let files = files(&name);
    let starts = |side| files.iter().map(move |file| without(side, is_pawn, *file));
    Some(sides.into_iter().flat_map(starts).collect())
}

/// The starts that a text may give at odds, by its last mention first.
fn starts_in(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    if !["odds", "remov", "giv", "gave", "without", "concede"].iter().any(|it| text.contains(it)) {
        return Vec::new();
    }
    let words: Vec<&str> = letter_runs(&text).collect();
    let mentions = (0..words.len()).rev().filter_map(|at| given(&words[..at], &words[at..], &text));
    mentions.flatten().take(8).collect()
}

/// Notes the odds that stand above each record, and below the one before it.
pub(super) fn note(records: &mut [PageRecord], text: &str) {
    let mut floor = 0;
    for record in records {
        let span = record.draft.span.clone();
        let first = record.word_starts().min().unwrap_or(span.start);
        let top = text.ceil_char_boundary(floor.max(first.saturating_sub(REACH)).min(first));
        // What stands above a heading is said of something else.
        let own = Some(span.start).filter(|at| text[*at..first.max(*at)].contains('\n'));
        let top = record.heading.or(own).filter(|at| (top..first).contains(at)).unwrap_or(top);
        let boards = starts_in(text.get(top..first).unwrap_or_default());
        if !boards.is_empty() && !record.draft.sheet.is_pgn() {
            record.draft.starts = Starts { boards, kind: StartKind::Odds };
        }
        floor = span.end;
    }
}
