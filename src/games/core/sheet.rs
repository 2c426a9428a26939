//! What a reader hands to a family: rows of words with their places, before any is a turn.

use std::ops::Range;

use super::{Closing, is_declaration};
use crate::record::{Diagram, Fragment, Fragments, Notes, Span, Turn};

/// One record as it stands on a page or in PGN.
///
/// Row numbers, closing words, running scores and bracketed remarks are taken out. Placeholders
/// (`..`, `--`, `-`), commas, and words such as `J:` or `OUCH!` are not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    /// The words of the line above the moves, such as `J's B's`, `S N S N` or `bill first`.
    pub heads: Vec<Word>,
    /// In the order of play.
    pub rows: Vec<Row>,
    /// The diagrams that belong to the record.
    pub figures: Vec<DiagramText>,
    pub syntax: Syntax,
}

/// The format in which a record is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Syntax {
    #[default]
    Page,
    /// Remarks need brackets here, so every word must be a move.
    Pgn,
    Json,
    Sgf,
}

/// The words behind one move number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// None for words before the first number, and in a record without numbers.
    pub number: Option<u32>,
    /// Whether the number is followed by dots, as in `5...` and `5. ...`.
    pub resumes: bool,
    pub words: Vec<Word>,
}

/// A run of characters between spaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    pub text: String,
    pub span: Span,
    /// The line and the column, from 0, where it is seen on the laid-out page.
    pub line: usize,
    pub x: usize,
    /// Whether it stands where the layout has a move, whatever it looks like.
    pub in_move_slot: bool,
    /// What stands after it in brackets, such as the comment `[%roll 1 5]`, and its marks. Comments
    /// before the first word are in the record's `comments`.
    pub notes: Notes,
}

/// The lines of a drawing, with its rulers and labels, and with their columns kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct DiagramText {
    pub lines: Vec<String>,
    /// Where the page has each line.
    pub spans: Vec<Span>,
}

impl From<&Diagram> for DiagramText {
    fn from(diagram: &Diagram) -> Self {
        Self { lines: diagram.text.clone(), spans: Vec::new() }
    }
}

impl Sheet {
    pub fn is_pgn(&self) -> bool {
        self.syntax == Syntax::Pgn
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.rows.iter().flat_map(|row| &row.words)
    }

    /// The sheet with each word cut after its commas, which are dropped.
    pub fn split_at_commas(&self) -> Self {
        self.with_words(|words| words.iter().flat_map(|word| word.split(&[','])).collect())
    }

    /// The sheet with the words of each declaration (`J takes black`) joined into one.
    pub fn join_declarations(&self) -> Self {
        self.with_words(|mut words| {
            let mut joined = Vec::new();
            while !words.is_empty() {
                let declares = |count: &usize| is_declaration(&Word::join(&words[..*count]).text);
                let count = (2..=words.len().min(4)).rev().find(declares).unwrap_or(1);
                joined.push(Word::join(&words[..count]));
                words = &words[count..];
            }
            joined
        })
    }

    /// The sheet without the words that are neither in the notation nor in a move's place. They
    /// become comments on the word before, or on the record if there is none.
    pub fn without_prose(
        &self,
        in_notation: impl Fn(&str) -> bool,
        leading: &mut Vec<String>,
    ) -> Self {
        let mut sheet = self.with_words(|_| Vec::new());
        let mut last_filled: Option<usize> = None;
        for (index, row) in self.rows.iter().enumerate() {
            for word in &row.words {
                // A game with no pass must still refuse one.
                let is_due = word.in_move_slot && !word.text.is_empty() || word.text == "pass";
                if is_due || in_notation(&word.text) {
                    sheet.rows[index].words.push(word.clone());
                    last_filled = Some(index);
                    continue;
                }
                let mut notes = word.notes.clone();
                if !word.is_placeholder() {
                    notes.comments.insert(0, word.text.clone());
                }
                match last_filled.and_then(|row| sheet.rows[row].words.last_mut()) {
                    Some(before) => before.notes.append(notes),
                    None => leading.extend(notes.comments),
                }
            }
        }
        sheet
    }

    /// The sheet with other words in each row.
    pub fn with_words(&self, change: impl Fn(&[Word]) -> Vec<Word>) -> Self {
        let changed = |row: &Row| Row { words: change(&row.words), ..*row };
        Self {
            heads: self.heads.clone(),
            rows: self.rows.iter().map(changed).collect(),
            figures: self.figures.clone(),
            syntax: self.syntax,
        }
    }
}

impl Word {
    /// A word of a format in which remarks need brackets, so that it stands in a move's place.
    pub fn due(text: String) -> Self {
        let word = Self { text, ..Self::default() };
        let is_label =
            word.text.ends_with(':') && !word.text.contains(|c: char| c.is_ascii_digit());
        let in_move_slot =
            !word.is_placeholder() && !is_label && Closing::parse(&word.text).is_none();
        Self { in_move_slot, ..word }
    }

    /// The word as the stretch of a turn's text that begins at an offset.
    fn fragment(&self, offset: usize) -> Fragment {
        Fragment { offset, span: self.span.clone(), ..Fragment::default() }
    }

    /// The column just after the word.
    pub fn end_x(&self) -> usize {
        self.x + self.text.chars().count()
    }

    /// The spaces between this word and the next; none if that is on another line.
    pub fn gap_to(&self, next: &Self) -> Option<usize> {
        (self.line == next.line).then(|| next.x.saturating_sub(self.end_x()))
    }

    /// Whether the word is only dots or dashes.
    pub fn is_placeholder(&self) -> bool {
        self.text.chars().all(is_dot_or_dash)
    }

    /// A part of the word, by bytes. The part that ends the word keeps its notes.
    pub fn slice(&self, part: Range<usize>) -> Self {
        let within = |offset: usize| (self.span.start + offset).min(self.span.end);
        let is_last = part.end == self.text.len();
        Self {
            text: self.text[part.clone()].to_owned(),
            span: within(part.start)..if is_last { self.span.end } else { within(part.end) },
            line: self.line,
            in_move_slot: self.in_move_slot,
            x: self.x + self.text[..part.start].chars().count(),
            notes: if is_last { self.notes.clone() } else { Notes::default() },
        }
    }

    /// The parts between separators. The last one keeps the notes.
    pub fn split(&self, separators: &[char]) -> Vec<Self> {
        let (mut parts, mut start, mut x) = (Vec::new(), 0, self.x);
        for piece in self.text.split_inclusive(separators) {
            let text = piece.trim_end_matches(separators);
            if !text.is_empty() {
                let begin = (self.span.start + start).min(self.span.end);
                let span = begin..(begin + text.len()).min(self.span.end);
                parts.push(Self {
                    text: text.to_owned(),
                    span,
                    line: self.line,
                    x,
                    in_move_slot: self.in_move_slot,
                    ..Self::default()
                });
            }
            start += piece.len();
            x += piece.chars().count();
        }
        if let Some(last) = parts.last_mut() {
            last.notes = self.notes.clone();
        }
        parts
    }

    /// Neighbouring words as one, with single spaces between them.
    pub fn join(words: &[Self]) -> Self {
        let mut joined = words.first().cloned().unwrap_or_default();
        for word in words.iter().skip(1) {
            joined.text.push(' ');
            joined.text.push_str(&word.text);
            joined.span.end = word.span.end.max(joined.span.end);
            joined.notes.append(word.notes.clone());
        }
        joined
    }
}

impl Turn {
    /// The turn that these words make, with single spaces between them, and with their notes.
    #[inline(always)]
    pub(crate) fn from_words<'a>(words: impl IntoIterator<Item = &'a Word>) -> Self {
        let mut words = words.into_iter();
        let Some(first) = words.next() else { return Self::from_text("") };
        let mut turn = Self {
            seat: None,
            text: Some(first.text.clone()),
            line: None,
            column: None,
            actions: None,
            notes: if first.notes.is_empty() { Notes::default() } else { first.notes.clone() },
            nodes: Vec::new(),
            fragments: Fragments::One(first.fragment(0)),
            row: None,
        };
        words.for_each(|word| turn.add_word(word));
        turn
    }

    fn add_word(&mut self, word: &Word) {
        let text = self.text.get_or_insert_default();
        if !text.is_empty() {
            text.push(' ');
        }
        self.fragments.push(word.fragment(text.len()));
        text.push_str(&word.text);
        self.notes.append(word.notes.clone());
    }
}

/// The players that two heads name, left to right: `J's B's` gives `J` and `B`. The pair may be
/// repeated over further columns.
pub(crate) fn column_heads(heads: &[Word]) -> Vec<String> {
    let name = |word: &Word| {
        let text = word.text.trim_end_matches(':');
        text.strip_suffix("'s").or_else(|| text.strip_suffix("’s")).unwrap_or(text).to_owned()
    };
    let names: Vec<String> = heads.iter().map(name).collect();
    let paired = names.len() >= 2 && names.chunks(2).all(|pair| pair == &names[..2]);
    let is_name = |name: &String| {
        name.starts_with(char::is_alphabetic)
            && !matches!(&*name.to_lowercase(), "first" | "starts")
    };
    if paired && names[..2].iter().all(is_name) { names[..2].to_vec() } else { Vec::new() }
}

/// What a placeholder is made of.
pub(crate) fn is_dot_or_dash(c: char) -> bool {
    matches!(c, '.' | '-' | '…' | '–' | '—')
}
