//! A record's rows while they are being gathered, and when further rows carry it on.

use super::Context;
use super::block::{RawRow, Tally, is_odd_notation};
use super::heading::TitleKind;
use super::lexeme::Kind;
use super::line::Token;
use super::row_test::replays;
use crate::games::core::Closing;

/// Rows that belong together.
#[derive(Default)]
pub(super) struct Run<'a> {
    pub rows: Vec<RawRow<'a>>,
    pub heads: Vec<Token<'a>>,
    pub tags: Vec<(String, String)>,
    pub context: Context,
    /// Where the title or heading begins that leads straight into it.
    pub opening: Option<usize>,
    /// Whether no other text stands between its title and it.
    pub follows_title: bool,
    /// Whether it has passed the limit of a record, and lost its further rows.
    pub is_too_long: bool,
    /// How many lexemes it has been given.
    pub lexemes: usize,
}

/// More lexemes than a record of the most turns has.
const MAX_LEXEMES: usize = 6 * crate::record::MAX_TURNS;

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

impl<'a> Run<'a> {
    /// This run with what was read ahead of it.
    pub fn after(self, ahead: &Self) -> Self {
        Self {
            tags: ahead.tags.clone(),
            opening: ahead.opening,
            follows_title: ahead.follows_title,
            ..self
        }
    }

    /// A run like this one, with rows and heads.
    pub fn with(&self, rows: Vec<RawRow<'a>>, heads: &[Token<'a>]) -> Self {
        let mut run =
            Self { heads: heads.to_vec(), context: self.context.clone(), ..Self::default() }
                .after(self);
        run.extend(rows);
        run
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|(known, _)| known == name)
    }

    pub fn may_grow_into_a_record(&self) -> bool {
        self.first_number().is_some_and(|number| number <= 1) || self.is_record(false)
    }

    pub fn last_number(&self) -> Option<u32> {
        self.rows.iter().rev().filter(|row| !row.lexemes.is_empty()).find_map(RawRow::value)
    }

    fn first_number(&self) -> Option<u32> {
        self.rows.iter().find_map(RawRow::value)
    }

    pub fn extend(&mut self, rows: Vec<RawRow<'a>>) {
        for mut row in rows {
            self.lexemes += 1 + row.lexemes.len();
            self.is_too_long |= self.lexemes > MAX_LEXEMES;
            match self.rows.last_mut() {
                Some(last) if self.is_too_long => *last = row,
                Some(last) if row.number.is_none() => last.lexemes.append(&mut row.lexemes),
                _ => self.rows.push(row),
            }
        }
    }

    /// Whether its last words say that the game is over.
    fn is_closed(&self) -> bool {
        let lexemes = self.rows.iter().rev().take(8).flat_map(|row| row.lexemes.iter().rev());
        lexemes.take(8).find(|lexeme| lexeme.kind == Kind::Word).is_some_and(|last| {
            last.token.text.ends_with('#')
                || matches!(
                    Closing::parse(last.token.text),
                    Some(Closing::Resigns(_) | Closing::NamedFirstWins(_) | Closing::Draw)
                )
        })
    }

    /// Whether these rows carry the record on.
    pub fn goes_on_with(&self, rows: &[RawRow], between: Break, is_mid_sentence: bool) -> bool {
        let Some(first) = rows.first() else { return false };
        let is_clean = rows.iter().all(|row| Tally::of(&row.lexemes).prose == 0);
        match (self.last_number(), first.value()) {
            _ if between == Break::Title => false,
            _ if between >= Break::Prose && self.is_closed() => false,
            (None, None) => {
                let repeats =
                    self.rows.last().is_some_and(|last| replays(&last.lexemes, &first.lexemes));
                between <= Break::Space && !repeats && !self.is_closed()
            }
            // The opening of a chicken game stands before the first number.
            (None, Some(next)) => next <= 2 && between == Break::None,
            (Some(_), None) => match rows.get(1).and_then(RawRow::value) {
                Some(..=1) => false,
                next => between == Break::None || between == Break::Space && next.is_some(),
            },
            (Some(last), Some(next)) if next == last => {
                // Numbers that count the moves of a series repeat, for the first time at 2.
                let is_repeat = |pair: &[RawRow]| pair[0].value() == pair[1].value();
                let repeats = self.rows.windows(2).rev().take(8).any(is_repeat)
                    || self.rows.len() == 2 && self.rows[0].lexemes.len() == 1;
                first.resumes() && between != Break::Heading
                    || next > 1
                        && (between <= Break::Space || repeats && is_clean && !is_mid_sentence)
            }
            (Some(last), Some(next)) if next == last + 1 => {
                !is_mid_sentence || is_clean && (!shares_a_line(rows) || shares_a_line(&self.rows))
            }
            (Some(last), Some(next)) if next > last => {
                between <= Break::Space
                    || between == Break::Prose && !is_mid_sentence && rows.len() > 1
            }
            (Some(_), Some(next)) => next > 1 && between == Break::None,
        }
    }

    /// Whether there is enough here to be a record. A title vouches for a short one.
    pub fn is_record(&self, is_alone: bool) -> bool {
        let moves: usize = self.rows.iter().take(16).map(|row| Tally::of(&row.lexemes).moves).sum();
        let title = self.context.title.as_ref().map(|title| title.kind);
        let is_titled = self.context.doubt.is_none() && title == Some(TitleKind::Known)
            || title == Some(TitleKind::Qualified);
        let least = match self.first_number() {
            Some(_) if self.has_tag("FEN") => 1,
            Some(2..) if self.rows.len() < 3 && self.rows[0].number.is_some() => return false,
            Some(_) if is_titled || is_alone => 1,
            Some(_) if title == Some(TitleKind::Unknown) && self.follows_title => 1,
            Some(_) => 3,
            None if is_titled && self.follows_title => 1,
            None if is_titled || is_alone => 4,
            None => 8,
        };
        moves >= least || !is_titled && is_odd_notation(&self.rows)
    }
}

/// Whether the rows begin as running text, and not one to a line.
fn shares_a_line(rows: &[RawRow]) -> bool {
    let line = |row: &RawRow| row.number.map(|number| number.line);
    rows.windows(2).take(4).any(|pair| line(&pair[0]) == line(&pair[1]))
}
