//! A game in one word: `1.e4e52.Nf3Nc6` and `1e4e52Nf3Nc6`, whose spaces were lost in copying, or
//! `e4|e5|Nf3|Nc6`.

use super::lexeme::Kind;
use super::line::Token;
use super::row::LONG_RUN;
use super::vocabulary::{Vocabulary, cells_in};
use crate::games::Game;
use crate::games::core::Closing;

/// The most bytes of a row's two moves.
const MAX_ROW: usize = 24;
/// So many rows must parse before a word is taken for a game.
const MIN_ROWS: u32 = 3;

/// The numbers, moves and result of the word, if it is a game in some notation.
pub(super) fn split<'a>(
    word: Token<'a>,
    vocabulary: &Vocabulary,
) -> Option<Vec<(Kind, Token<'a>)>> {
    let text = word.text;
    if let Some(moves) = ['|', ';'].into_iter().find_map(|mark| split_at_marks(word, mark)) {
        return Some(moves);
    }
    let may_be = text.len() >= 12 && text.starts_with('1') && text.is_ascii() && text.contains('2');
    may_be.then(|| vocabulary.games().find_map(|game| split_as(word, game)))?
}

fn split_at_marks(mut rest: Token, mark: char) -> Option<Vec<(Kind, Token)>> {
    let cells = rest.text.split(mark).take(LONG_RUN).filter(|part| cells_in(part) > 0);
    (cells.count() >= LONG_RUN - 1).then_some(())?;
    let mut moves = Vec::new();
    while !rest.text.is_empty() {
        let (word, after) = rest.split_at(rest.text.find(mark).unwrap_or(rest.text.len()));
        moves.extend((!word.text.is_empty()).then_some((Kind::Word, word)));
        rest = after.split_at(after.text.len().min(1)).1;
    }
    Some(moves)
}

fn split_as<'a>(mut rest: Token<'a>, game: &Game) -> Option<Vec<(Kind, Token<'a>)>> {
    let dot = if rest.text.starts_with("1.") { "." } else { "" };
    let (mut parts, mut parsed) = (Vec::new(), 0);
    for value in 1.. {
        let Some(row) = rest.text.strip_prefix(&format!("{value}{dot}")) else { break };
        let next = format!("{}{dot}", value + 1);
        let is_end = |text: &str| {
            text.is_empty() || text == "*" || text.len() < 8 && Closing::parse(text).is_some()
        };
        let ends = || {
            (2..=row.len().min(MAX_ROW))
                .filter(|end| row[*end..].starts_with(&next) || is_end(&row[*end..]))
        };
        let is_move = |start: usize, end: usize| game.parses(&row[start..end]);
        let cut = |end: usize, count: usize| {
            (2..end - 1)
                .find(|cut| {
                    usize::from(is_move(0, *cut)) + usize::from(is_move(*cut, end)) >= count
                })
                .map(|cut| (cut, end))
        };
        let whole = ends().find_map(|end| cut(end, 2)).or_else(|| {
            ends().find(|end| is_end(&row[*end..]) && is_move(0, *end)).map(|end| (end, end))
        });
        parsed += u32::from(whole.is_some());
        if parsed + 1 < value.min(MIN_ROWS + 1) {
            return None;
        }
        // A slip stays in its own move, so that the fault is reported there.
        let (cut, end) =
            whole.or_else(|| ends().find_map(|end| cut(end, 1))).unwrap_or((row.len(), row.len()));
        let number = (Kind::Number { value, resumes: false }, rest.text.len() - row.len());
        for (kind, length) in [number, (Kind::Word, cut), (Kind::Word, end - cut)] {
            let (part, after) = rest.split_at(length);
            parts.extend((length > 0).then_some((kind, part)));
            rest = after;
        }
    }
    parts.extend((!rest.text.is_empty() && rest.text != "*").then_some((Kind::Word, rest)));
    (parsed >= MIN_ROWS).then_some(parts)
}
