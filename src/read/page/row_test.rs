//! Whether one line is moves, or only looks a little like them.

use super::Names;
use super::block::{Tally, is_terse};
use super::lexeme::{Kind, Lexeme};
use super::line::{Token, gap};
use super::word_class::{Class, classify};
use crate::games::core::{closing_at, is_declaration};

/// How many cells a word has at least, if it is a whole game run together.
const TRANSCRIPT_CELLS: usize = 10;

/// What the lines above lead one to expect.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// The number that opens the last numbered line.
    pub opening: u32,
    /// The last number of all.
    pub last: Option<u32>,
    /// Whether the line above is moves.
    pub is_open: bool,
    /// Whether it is running text, which may break anywhere.
    pub is_running: bool,
    /// Whether there is a record that closing words could end.
    pub may_close: bool,
    pub is_mid_sentence: bool,
}

/// A known title may look like moves: `1-11 Reversi`, `Connect6`.
pub(super) fn is_title(text: &str, lexemes: &[Lexeme], names: &dyn Names) -> bool {
    let has_word = || text.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 2);
    text.len() < 200
        && lexemes.len() <= 8
        && (has_word() || Tally::of(lexemes).prose > 0)
        && names.is_title(text)
}

/// The lexemes of a line, if it is moves or closing words, less any words that introduce them.
pub(super) fn as_moves(mut lexemes: Vec<Lexeme>, due: Expectation) -> Option<Vec<Lexeme>> {
    let lead = lexemes.iter().take_while(|lexeme| lexeme.kind == Kind::Bar).count();
    lexemes.drain(..lead);
    let is_json = |lexeme: &Lexeme| lexeme.kind == Kind::Word && lexeme.token.text.contains("\":");
    if lexemes.iter().any(is_json) {
        return None;
    }
    let closes = is_closing(&lexemes);
    let first = lexemes.first_mut()?;
    let is_near = |value: &u32| {
        *value <= 1
            || [due.opening, due.last.unwrap_or(0)].iter().any(|known| value.abs_diff(*known) <= 9)
    };
    if let Some(value) = first.bare_number().filter(is_near).filter(|_| !closes) {
        first.kind = Kind::Number { value, resumes: false };
    }
    let (number, tally) = (first.number(), Tally::of(&lexemes));
    if let Some(number) = number {
        let in_move_slot =
            due.is_open && number == due.opening + 1 && (tally.is_moves() || tally.prose <= 2);
        let is_row = tally.first != Some(Class::Prose) || in_move_slot || is_terse(&lexemes[1..]);
        return is_row.then_some(lexemes);
    }
    let first_row = lexemes.iter().position(|lexeme| lexeme.number() == Some(1));
    match first_row.filter(|at| !due.is_open && Tally::of(&lexemes[..*at]).prose > 0) {
        Some(at) => introduces(&lexemes[..at], &lexemes[at..]).then(|| lexemes.split_off(at)),
        None => is_unnumbered_moves(&lexemes, tally, due).then_some(lexemes),
    }
}

/// Whether words such as `The game went:` lead into a whole game on their own line.
fn introduces(lead: &[Lexeme], rows: &[Lexeme]) -> bool {
    let rest = Tally::of(rows);
    let is_label = lead.last().is_some_and(|last| last.token.text.ends_with(':'));
    let names_players = lead.iter().any(|word| matches!(word.token.text, "-" | "vs" | "vs."));
    match rest.prose {
        0 => is_label || rest.moves >= if names_players { 4 } else { 8 },
        prose => rest.moves >= 12.max(4 * prose),
    }
}

fn is_unnumbered_moves(lexemes: &[Lexeme], tally: Tally, due: Expectation) -> bool {
    let next = lexemes.iter().find_map(Lexeme::number);
    let is_in_turn =
        next.is_none_or(|next| next <= 1 || due.last.is_some_and(|last| next.abs_diff(last) <= 1));
    // In running text a line may open with a move that only the one before shows to be one.
    let runs_on = || {
        due.is_running
            && due.last.is_some_and(|last| next == Some(last + 1))
            && tally.prose == 1
            && classify(lexemes[0].token.text, Some(Class::Move)) == Class::Move
    };
    is_in_turn
        && match due.is_open {
            _ if is_wordy_turn(lexemes) => due.is_open || !due.is_mid_sentence,
            true if tally.first == Some(Class::Prose) => runs_on(),
            true if due.is_running && tally.prose == 0 => true,
            true => tally.is_moves() || tally.first.is_none() || is_closing(lexemes),
            false if is_closing(lexemes) => due.may_close,
            false if tally.first.is_none() => lexemes[0].token.text.starts_with('{'),
            false => tally.prose == 0 && !due.is_mid_sentence && names_a_cell(lexemes),
        }
}

/// Whether a line is only closing words: `Black resigns`, `1-0 (35-29)`.
pub(super) fn is_closing(lexemes: &[Lexeme]) -> bool {
    let words: Vec<&str> = lexemes
        .iter()
        .filter(|lexeme| lexeme.kind == Kind::Word)
        .map(|word| word.token.text)
        .take(9)
        .collect();
    let mut rest = &words[..];
    while let Some((_, used)) = closing_at(rest) {
        rest = &rest[used..];
    }
    !words.is_empty() && rest.is_empty() || matches!(lexemes, [star] if star.token.text == "*")
}

/// Whether a line is only a turn that names no cell: `B takes black.`, `pass`.
fn is_wordy_turn(lexemes: &[Lexeme]) -> bool {
    let words: Vec<&str> = lexemes.iter().take(4).map(|lexeme| lexeme.token.text).collect();
    words == ["pass"] || is_declaration(&words.join(" "))
}

/// Without a number, letters alone are more likely players: `S N S N`, `H - S, 2004`.
fn names_a_cell(lexemes: &[Lexeme]) -> bool {
    let has_digit = |lexeme: &&Lexeme| lexeme.token.text.contains(|c: char| c.is_ascii_digit());
    lexemes.iter().filter(has_digit).any(|lexeme| Tally::of(&[*lexeme]).moves > 0)
}

/// The cells of a word such as `f5d6c3...`, if it is long enough to be a game by itself.
fn transcript(word: &Lexeme) -> Option<Vec<(u8, u8)>> {
    let text = word.token.text.as_bytes();
    let cell = |pair: &[u8]| match *pair {
        [column, row @ b'1'..=b'9'] if column.is_ascii_alphabetic() => {
            Some((column.to_ascii_lowercase(), row))
        }
        _ => None,
    };
    (2 * TRANSCRIPT_CELLS..=256)
        .contains(&text.len())
        .then(|| text.chunks(2).map(cell).collect())?
}

/// Whether two lines are transcripts that fill mostly the same cells, and so are two games.
pub(super) fn replays(above: &[Lexeme], below: &[Lexeme]) -> bool {
    let [Some(above), Some(below)] = [above, below].map(|line| line.first().and_then(transcript))
    else {
        return false;
    };
    2 * below.iter().filter(|cell| above.contains(cell)).count() > above.len().min(below.len())
}

/// Whether a line could head columns of moves: a few names, well apart.
pub(super) fn is_heads(tokens: &[Token], is_beside: bool) -> bool {
    let is_name = |token: &Token| !token.text.contains(|c: char| c.is_ascii_digit() || c == ':');
    let is_apart = tokens.len() > 1
        && tokens
            .windows(2)
            .all(|pair| gap(&pair[0], &pair[1]) >= 2 || pair.iter().any(|token| token.text == "|"));
    let names_opener = matches!(tokens, [name, last] if matches!(last.text, "first" | "starts") && name.text.len() > 1);
    let is_ruled = matches!(tokens, [only] if only.text.starts_with('='));
    tokens.len() <= 9
        && tokens.iter().all(is_name)
        && (is_apart || is_beside || names_opener || is_ruled)
}

/// Whether a line is a player's row of a crosstable: a name, then single results.
pub(super) fn is_crosstable(tokens: &[Token]) -> bool {
    let is_points = |token: &&Token| matches!(token.text, "0" | "1" | "½" | "1/2" | "0.5");
    let is_name =
        |token: &Token| token.text.len() > 1 && token.text.starts_with(char::is_uppercase);
    let Some(name) = tokens.iter().take(3).position(is_name) else { return false };
    let is_cell = |token: &Token| {
        token.text == "."
            || token.text.contains(char::is_alphabetic)
                && token.text.contains(|c: char| c.is_ascii_digit())
    };
    tokens[name..].iter().filter(is_points).count() >= 3 && !tokens.iter().any(is_cell)
}
