//! Runs of moves that belong to no record, and must not pass in silence.

use super::ScannedPage;
use super::block::RawRow;
use super::lexeme::Lexeme;
use super::row::LONG_RUN;
use super::vocabulary::{Class, Vocabulary, bare};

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
}

impl ScannedPage {
    pub(super) fn note_unread(&mut self, first: Option<&Lexeme>) {
        let span = first.map(|first| first.token.start..first.token.end());
        let is_new = |span: &_| self.unread.len() < MAX_UNREAD && !self.unread.contains(span);
        self.unread.extend(span.filter(is_new));
    }
}
