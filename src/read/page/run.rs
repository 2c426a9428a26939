//! A record's rows while they are being gathered, when further rows carry it on, and whether it
//! is a record at all.

use super::Context;
use super::block::{RawRow, Tally};
use super::caption::Caption;
use super::evidence::{EVIDENCE, Score};
use super::heading::TitleKind;
use super::lexeme::Lexeme;
use super::line::Token;
use super::main_line::{MainLine, Setting};
use super::row::LONG_RUN;
use super::vocabulary::{Class, Vocabulary, bare, cells_in, is_pronounceable};
use crate::games::core::Closing;
use crate::record::Span;

/// So many rows, and so many words, show whether rows are a record.
const SAMPLE: usize = 64;

/// What has been read ahead of a record, and is its own.
#[derive(Clone, Default)]
pub(super) struct Preamble {
    pub tags: Vec<(String, String)>,
    /// Where the title or heading begins that leads straight into it.
    pub start: Option<usize>,
    /// Whether no other text stands between its title and it.
    pub follows_title: bool,
    /// Whether a line states a position that it may start from.
    pub has_position: bool,
    /// Whether no text stands between a diagram and it.
    pub follows_diagram: bool,
    /// Whether no other text stands between it and a line that is a title, or may be.
    pub follows_name: bool,
    pub caption: Caption,
}

/// Rows that belong together, and may prove to be a record.
#[derive(Default)]
pub(super) struct Run<'a> {
    pub line: MainLine<'a>,
    pub heads: Vec<Token<'a>>,
    pub preamble: Preamble,
    pub context: Context,
    /// Whether it has passed the limit of a record, and lost its further rows.
    pub is_too_long: bool,
    /// How many lexemes it has been given.
    pub lexemes: usize,
    /// The paragraphs of prose below its first row.
    pub prose: Vec<Span>,
}

/// What stands between a record's last row and the next rows of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    #[default]
    None,
    /// Blank lines and drawings.
    Space,
    Prose,
    /// A line that may be a heading.
    Heading,
    Title,
}

/// Whether the last words say that the game is over.
pub(super) fn closes<'a>(lexemes: impl DoubleEndedIterator<Item = &'a Lexeme<'a>>) -> bool {
    lexemes.rev().take(8).find(|lexeme| lexeme.is_word()).is_some_and(|last| {
        last.token.text.trim_end_matches('.').ends_with('#')
            || matches!(
                Closing::parse(last.token.text),
                Some(Closing::Resigns(_) | Closing::NamedFirstWins(_) | Closing::Draw)
            )
    })
}

impl<'a> Run<'a> {
    pub fn rows(&self) -> &[RawRow<'a>] {
        &self.line.rows
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.preamble.tags.iter().any(|(known, _)| known == name)
    }

    pub fn last_number(&self) -> Option<u32> {
        self.line.last_number()
    }

    pub fn first_number(&self) -> Option<u32> {
        self.rows().iter().find_map(RawRow::value)
    }

    pub fn extend(&mut self, mut rows: Vec<RawRow<'a>>, setting: Setting) {
        if !matches!(setting, Setting::InProse(_)) {
            self.lexemes += rows.iter().map(|row| 1 + row.lexemes.len()).sum::<usize>();
        }
        if !self.is_too_long {
            self.line.extend(rows, setting);
        } else if let Some((last, row)) = self.line.rows.last_mut().zip(rows.pop()) {
            *last = row;
        }
        self.is_too_long = self.lexemes > crate::record::limits::MAX_WORDS;
    }

    pub fn is_closed(&self) -> bool {
        let last = &self.rows()[self.rows().len().saturating_sub(8)..];
        closes(last.iter().flat_map(|row| &row.lexemes))
    }

    /// Whether these rows, which have numbers or follow some, carry the record on.
    pub fn goes_on_with(&self, rows: &[RawRow], between: Break, is_mid_sentence: bool) -> bool {
        let Some(first) = rows.first() else { return false };
        let is_clean = Tally::of_rows(rows).prose == 0;
        match (self.last_number(), first.value()) {
            _ if between == Break::Title => false,
            _ if between >= Break::Prose && self.is_closed() => false,
            _ if self.line.leads_to(rows) => true,
            (None, None) => between <= Break::Space && !self.is_closed(),
            // The opening of a chicken game stands before the first number.
            (None, Some(next)) => next <= 2 && between == Break::None,
            (Some(last), None) => match rows.get(1).and_then(RawRow::value) {
                Some(..=1) => false,
                Some(next) => between <= Break::Space || next == last + 1 && !is_mid_sentence,
                // A list may have a blank line after each move.
                None => {
                    between == Break::None
                        || between == Break::Space
                            && rows.len() == 1
                            && is_clean
                            && self.rows().last().is_some_and(|row| {
                                row.words().take(2).count() + first.words().count() <= 2
                            })
                }
            },
            (Some(last), Some(next)) if next == last => {
                // Numbers that count the moves of a series repeat, for the first time at 2.
                let is_repeat =
                    |pair: &[RawRow]| pair[0].value() == pair[1].value() && !pair[1].resumes();
                let repeats = self.rows().windows(2).rev().take(8).any(is_repeat)
                    || self.rows().len() == 2 && self.rows()[0].lexemes.len() == 1;
                let has_colour = first.number.is_some_and(|it| it.token.text.starts_with('B'));
                (first.resumes() || has_colour) && (is_clean || !is_mid_sentence)
                    || next > 1
                        && (between <= Break::Space || repeats && is_clean && !is_mid_sentence)
            }
            (Some(last), Some(next)) if next == last + 1 => {
                !is_mid_sentence || is_clean && (!shares_a_line(rows) || shares_a_line(self.rows()))
            }
            (Some(last), Some(next)) if next > last => {
                between <= Break::Space
                    || between == Break::Prose && !is_mid_sentence && rows.len() > 1
            }
            (Some(_), Some(next)) => next > 1 && between == Break::None,
        }
    }

    /// The evidence that the rows are a record. `is_alone` says that the page holds nothing
    /// else, and `is_last` that no other rows follow.
    pub fn score(&self, vocabulary: &Vocabulary, is_alone: bool, is_last: bool) -> Score {
        let filled = self.rows().iter().filter(|row| !row.lexemes.is_empty());
        let rows: Vec<&RawRow> = filled.take(SAMPLE).collect();
        let tally = Tally::of_rows(&self.rows()[..self.rows().len().min(SAMPLE)]);
        let words: Vec<&Lexeme> = rows.iter().flat_map(|row| row.words()).take(SAMPLE).collect();
        let count = |is: &dyn Fn(&Lexeme) -> bool| words.iter().filter(|word| is(word)).count();
        let moves: Vec<&str> =
            words.iter().filter(|word| word.is(Class::Move)).map(|word| word.token.text).collect();
        let numbers: Vec<u32> = rows.iter().filter_map(|row| row.value()).collect();
        let is_numbered = !numbers.is_empty();
        let is_bare = rows.iter().all(|row| row.number.is_none_or(|it| it.token.is_digits()));
        let has_setup = self.has_tag("FEN")
            || self.preamble.has_position
            || self.preamble.follows_diagram && self.context.game.is_some();
        let is_from_start = is_numbered
            && if rows[0].number.is_none() {
                !is_bare && numbers[0] <= 2
            } else {
                numbers[0] <= 1 || has_setup
            };
        let is_fragment = is_numbered && !is_from_start;

        let title = self.context.title.as_ref().map(|title| title.kind);
        let is_titled = self.context.game.is_some()
            && self.context.headings().next().is_none_or(|it| it.kind != TitleKind::Unsure);
        // `15x15` below a title is no game of one move.
        let is_own = |word: &str| {
            cells_in(word) > 1
                || self.context.game.as_ref().is_some_and(|game| game.parses(bare(word)))
        };
        let is_below_title = self.preamble.follows_title
            && if is_numbered {
                is_titled || title == Some(TitleKind::Unknown)
            } else {
                is_titled && moves.iter().any(|word| is_own(word))
            };
        let is_vouched = is_below_title
            || (is_titled || is_alone || has_setup) && (is_numbered || tally.moves >= 4);
        let is_terse = if is_numbered {
            let is_plain = is_vouched
                && !is_alone
                && tally.prose == 0
                && tally.terse + count(&|word| word.token.text.len() == 1) > 0;
            let is_regular = rows.len() >= 3 - usize::from(is_vouched)
                && rows
                    .iter()
                    .take(3)
                    .enumerate()
                    .all(|(at, row)| is_terse(row, at + 1 == rows.len()));
            !is_bare && is_from_start && (is_plain && !words.is_empty() || is_regular)
        } else {
            tally.terse >= LONG_RUN && tally.prose == 0
        };
        let is_step = |pair: &&[u32]| pair[1] >= pair[0] && (!is_bare || pair[1] - pair[0] <= 2);
        let steps = numbers.windows(2).filter(is_step).count();
        let parses = |word: &&&str| {
            word.split(',').any(|part| vocabulary.parses(bare(part))) || cells_in(word) > 2
        };
        let is_in_order = |cells: &[&str]| {
            cells.len() >= 4
                && 3 * cells.windows(2).filter(|pair| is_next_cell(pair[0], pair[1])).count()
                    >= 2 * cells.len() - 1
        };
        let sentences = rows.iter().filter(|row| Tally::of(&row.lexemes).prose > 0).count();
        let is_list = !is_titled && rows.len() <= 6 && 2 * sentences > rows.len();
        let is_stroke = |word: &Lexeme| {
            word.token.text.contains(['|', '\\'])
                || word.token.text.starts_with('/')
                || word.token.text == "."
        };
        let is_figure = |word: &Lexeme| {
            word.token.is_digits() && (word.is(Class::Neutral) || !is_numbered && !is_vouched)
        };
        EVIDENCE.record.score(&[
            ("from-the-start", is_from_start),
            ("a-move", tally.moves >= 1),
            ("three-moves", tally.moves >= 3),
            ("eight-moves", tally.moves >= LONG_RUN),
            ("terse-rows", is_terse && tally.moves < 3),
            ("vouched-for", is_vouched),
            ("right-below-title", is_below_title && !is_numbered),
            (
                "closed",
                !is_numbered
                    && (self.is_closed()
                        || count(&|word| {
                            Closing::parse(word.token.text).is_some()
                                && word.class == Class::Neutral
                        }) > 0),
            ),
            ("long-fragment", is_fragment && rows.len() >= 3),
            ("short-fragment", is_fragment && rows.len() < 3),
            ("bare-fragment", is_fragment && is_bare),
            ("lone-word", !is_last && matches!(rows[..], [row] if row.is_lone_word())),
            ("no-moves", tally.moves == 0 && !is_terse),
            (
                "in-no-notation",
                is_bare
                    && !is_vouched
                    && 2 * moves.iter().filter(parses).count() < moves.len()
                    && !(is_from_start && rows.len() >= 2),
            ),
            ("numbers-in-disorder", is_numbered && 2 * steps < numbers.len() - 1),
            (
                "mostly-prose",
                is_list && is_numbered || tally.prose > 4 * (tally.moves + tally.terse),
            ),
            ("mostly-figures", is_bare && count(&is_figure) > moves.len()),
            (
                "cells-in-order",
                is_bare && !is_below_title && is_in_order(&moves[..moves.len().min(12)]),
            ),
            ("among-strokes", is_bare && 3 * count(&is_stroke) > words.len()),
        ])
    }
}

/// Whether a row is a few short words, as the moves of a game in an odd notation would be:
/// `dd pp`, `3 5`, `a> b^`. Names and results, which make tables, are not.
fn is_terse(row: &RawRow, is_last: bool) -> bool {
    let words = || row.lexemes.iter().take(13).map(|lexeme| lexeme.token.text);
    let is_short = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_name = letters > 1 && word.starts_with(char::is_uppercase) && is_pronounceable(word);
        let is_result =
            matches!(Closing::parse(word), Some(Closing::NamedFirstWins(_) | Closing::Draw));
        word.len() <= 12 && !is_result && (has_digit || letters <= 4 && !is_name)
    };
    let has_figure = words().any(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let has_capital = words().any(|word| word.starts_with(char::is_uppercase));
    let is_phrase = row.words().filter(|word| word.class == Class::Prose).count() > 2;
    (2 - usize::from(is_last)..=12).contains(&row.lexemes.len())
        && (words().all(is_short) && !is_phrase || is_last && closes(row.lexemes.iter()))
        && !(has_figure && (has_capital || row.lexemes.len() > 4))
}

/// Whether two cells are neighbours as on a ruler or a map: `A4 B5`, `c1 c2`.
fn is_next_cell(cell: &str, next: &str) -> bool {
    let split = |cell: &str| Some((*cell.as_bytes().first()?, cell.get(1..)?.parse::<u8>().ok()?));
    split(cell).zip(split(next)).is_some_and(|((column, row), (next_column, next_row))| {
        column.wrapping_add(1) == next_column && row.abs_diff(next_row) <= 1
            || column == next_column && row.wrapping_add(1) == next_row
    })
}

/// Whether the rows begin as running text, and not one to a line.
fn shares_a_line(rows: &[RawRow]) -> bool {
    let line = |row: &RawRow| row.number.map(|number| number.line);
    rows.windows(2).take(4).any(|pair| line(&pair[0]) == line(&pair[1]))
}
