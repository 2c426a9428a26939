//! Runs of moves that belong to no record, and must not pass in silence.

use super::ScannedPage;
use super::block::RawRow;
use super::lexeme::{Kind, Lexeme};
use super::row::LONG_RUN;
use super::vocabulary::{Class, Vocabulary, bare};
use crate::record::Span;

/// Only so many runs of a page are named.
const MAX_UNREAD: usize = 20;

/// The first word of the first long run that a notation parses.
pub(super) fn among<'r, 'a>(
    words: impl Iterator<Item = &'r Lexeme<'a>>,
    vocabulary: &Vocabulary,
) -> Option<&'r Lexeme<'a>> {
    let words: Vec<&Lexeme> = words.filter(|word| word.class != Class::Neutral).collect();
    let is_move =
        |word: &&&Lexeme| !word.token.is_digits() && vocabulary.parses(bare(word.token.text));
    let mut runs = words.split(|word| word.class != Class::Move);
    let run = runs.find(|run| {
        run.len() >= LONG_RUN && run.iter().filter(is_move).nth(LONG_RUN - 2).is_some()
    });
    run.map(|run| run[0])
}

pub(super) fn in_rows<'r, 'a>(
    rows: &'r [RawRow<'a>],
    vocabulary: &Vocabulary,
) -> Option<&'r Lexeme<'a>> {
    among(rows.iter().flat_map(RawRow::words), vocabulary)
        .or_else(|| in_remarks(rows.iter().flat_map(RawRow::all), vocabulary))
}

/// The first remark that holds a game from its first move on.
pub(super) fn in_remarks<'r, 'a>(
    mut lexemes: impl Iterator<Item = &'r Lexeme<'a>>,
    vocabulary: &Vocabulary,
) -> Option<&'r Lexeme<'a>> {
    let holds_game = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || "(){}[]|.,'\"".contains(c));
        let mut words = words.filter(|word| *word == "1" || word.contains(char::is_alphabetic));
        // How many moves have followed the last `1`.
        let mut moves = None;
        words.any(|word| {
            let more = || moves.filter(|_| vocabulary.parses(bare(word))).map(|count| count + 1);
            moves = if word == "1" { moves.or(Some(0)) } else { more() };
            moves == Some(LONG_RUN)
        })
    };
    lexemes.find(|lexeme| lexeme.kind == Kind::Remark && holds_game(lexeme.token.text))
}

impl ScannedPage {
    pub(super) fn note_unread(&mut self, first: Option<&Lexeme>) {
        let length =
            |first: &Lexeme| first.token.text.split_whitespace().next().map_or(0, str::len);
        let span = first.map(|first| first.token.start..first.token.start + length(first));
        self.note_unread_at(span);
    }

    pub(super) fn note_unread_at(&mut self, span: Option<Span>) {
        let is_new = |span: &_| self.unread.len() < MAX_UNREAD && !self.unread.contains(span);
        self.unread.extend(span.filter(is_new));
    }
}
