//! The tables of chess books, in descriptive notation or old algebraic. A move there may be several
//! words and a sentence may be moves, so these lines are sorted before any is cut into words. Only
//! rows are the game: no move that a note quotes ever joins it.

mod above;
mod follow;
mod printed;
mod table;
mod text;

pub(crate) use text::moves_in;
pub(super) use text::{as_comment, caption_number};

use self::above::{Above, Board};
use self::follow::{Aside, Setting, Target};
use self::printed::{Printed, PrintedRow};
use self::table::Table;
use super::gather::Gatherer;
use super::heading::Text;
use super::row::LONG_RUN;
use super::{drawing, line};
use crate::games::core::{Closing, closing_at};
use crate::record::Span;

/// A move so many columns right of White's is Black's.
const COLUMN: usize = 9;
/// A line of no more characters does not run on into the next.
const SHORT_LINE: usize = 40;
/// On a page of fewer bytes, a game may stand inside a sentence.
const SHORT_PAGE: usize = 20_000;

#[derive(Default)]
pub(super) struct Book<'a> {
    text: &'a str,
    /// Whether the page has a numbered move that only such a book would write.
    is_book: bool,
    /// The tables that may yet go on, with the one that did so last at the end.
    open: Vec<Table>,
    aside: Option<Aside>,
    /// Where the rows of the line above went, if it had any.
    block: Option<Target>,
    is_in_aside: bool,
    /// The rows of further columns, with their lines, until the first column reaches them.
    columns: Vec<Vec<(PrintedRow, usize)>>,
    above: Above,
    /// Whether prose is a note on the last move, as it is until a heading.
    takes_notes: bool,
    /// The column of White's moves.
    white_column: Option<usize>,
    /// Where the paragraph ends, and whether it quotes a book's moves.
    paragraph: (usize, bool),
    /// The indent and the length of the line above, if that is prose.
    prose_above: Option<(usize, usize)>,
    boards: Vec<Board>,
    /// Where each table begins, with the number of the diagram that it refers to.
    references: Vec<(usize, Option<u32>)>,
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}

impl<'a> Book<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_book = text::numbered_moves(text).any(|(.., found)| found.is_telling);
        Self { text, is_book, ..Self::default() }
    }

    /// Takes the line at an offset if it is a book's row or note, and returns where to go on.
    pub fn line(
        &mut self,
        start: usize,
        line: &str,
        index: usize,
        to: &mut Gatherer,
    ) -> Option<usize> {
        if !self.is_book || !to.may_hold_table(start) {
            return None;
        }
        let end = start + line.len();
        if line.trim().is_empty() {
            (self.block, self.prose_above, self.is_in_aside) = (None, None, false);
            return None;
        }
        let is_first = start >= self.paragraph.0;
        if is_first {
            let length =
                self.text[start..].split_inclusive('\n').take_while(|it| !it.trim().is_empty());
            let end = start + length.map(str::len).sum::<usize>();
            self.paragraph = (end, is_books(&self.text[start..end]));
        }
        if let Some(end) = self.rows(start..end, index, to) {
            return Some(end + self.text[end..].find('\n').unwrap_or(self.text.len() - end) + 1);
        }
        let has_rows = self.block.take().is_some();
        if drawing::split(&line::tokens(line, start, None), false, 0..0).0.len() > 3 {
            self.above.has_position = true;
            return None;
        }
        let is_heading = self.read_above(start, line, is_first);
        if !is_heading {
            self.note(start + line.len() - line.trim_start().len()..end);
        }
        self.prose_above = (!is_heading && !has_rows).then_some((indent(line), line.trim().len()));
        // A title or a tag above the rows is for the page to read.
        let may_be_title =
            !has_rows && text::players(line).is_none() && caption_number(line).is_none();
        if may_be_title
            && (!self.paragraph.1
                || line.starts_with("FEN")
                || !line.contains(|c: char| c.is_ascii_digit()))
        {
            return None;
        }
        to.found.label(start..end, "note", || "it stands among a book's moves".to_owned());
        to.end_block();
        to.text(Text::Prose, start..end);
        Some(end + 1)
    }

    fn note(&mut self, span: Span) {
        if let Some(table) = self.open.last_mut().filter(|_| self.takes_notes) {
            table.lengthen_note(span, self.text);
        }
    }

    /// Takes the rows that begin on a line, and returns where they end.
    fn rows(&mut self, line: Span, index: usize, to: &mut Gatherer) -> Option<usize> {
        let text = &self.text[line.clone()];
        let (printed, is_running) = if let Some(at) = text.find("/*") {
            let rest = &self.text[line.start + at..self.paragraph.0];
            let end = line.start + at + rest.find("*/").unwrap_or(rest.len());
            (Printed::of(self.text, line.start + at..end, false)?, false)
        } else {
            match Printed::of(self.text, line.clone(), false) {
                Some(printed) if self.block.is_some() || !self.runs_on(&printed, &line) => {
                    (Some(printed).filter(|it| self.is_row(it, text))?, false)
                }
                _ => (self.running(&line, to)?, true),
            }
        };
        let end = printed.end;
        self.add(printed, line, index, is_running, to).then_some(end)
    }

    /// Whether a line begins running text.
    fn runs_on(&self, printed: &Printed, line: &Span) -> bool {
        let is_table_running = self.open.last().is_some_and(|it| it.is_running && !it.is_over);
        printed.is_running()
            || !printed.is_spread
                && (is_table_running
                    || self.text[line.clone()].trim_end().ends_with([',', ';', '-']))
    }

    /// Whether a line that reads as a row is one, and no part of a note.
    fn is_row(&self, printed: &Printed, line: &str) -> bool {
        let Some(first) = printed.rows.first() else {
            return !printed.leading.is_empty() && line.trim_start().starts_with(char::is_numeric);
        };
        let is_in_block = self.block.is_some();
        let is_set_off = match self.prose_above {
            Some((above, length)) => {
                indent(line) > above + 1 || length <= SHORT_LINE || first.number == Some(1)
            }
            None => true,
        };
        let is_due = first.ply().is_some_and(|ply| self.open.iter().any(|it| it.awaits(ply)));
        let is_readable = printed.slots().any(|slot| slot.is_old.is_some());
        let is_books = is_in_block
            || is_due
            || self.paragraph.1
            || first.number != Some(1) && !self.open.is_empty();
        let is_placed = first.number.is_some()
            || first.resumes
            || printed.is_spread
            || indent(line) >= 2 * COLUMN;
        let is_alone = printed.sentence.is_none() && is_readable
            || is_in_block
            || indent(line) > 2 && (is_readable || is_due);
        let is_stub = !is_readable
            && printed.sentence.is_none()
            && is_due
            && printed.slots().all(|it| it.span.len() < 20);
        is_books
            && is_placed
            && (printed.is_spread && (is_readable || is_due) || is_set_off && (is_alone || is_stub))
    }

    /// The rows of a paragraph that is a game, or carries on one that is written so.
    fn running(&mut self, line: &Span, to: &mut Gatherer) -> Option<Printed> {
        let end = self.paragraph.0;
        let from = |start: usize| {
            Printed::of(self.text, start..end, true).filter(|it| !it.rows.is_empty())
        };
        let length =
            |printed: &Printed| printed.slots().filter(|slot| slot.is_old.is_some()).count();
        self.paragraph.1.then_some(())?;
        let opens = self.prose_above.is_none_or(|(_, length)| length <= SHORT_LINE);
        if let Some(printed) = from(line.start).filter(|_| opens) {
            let (ply, is_whole) = (printed.rows[0].ply()?, printed.sentence.is_none());
            let is_due = self.open.iter().any(|table| table.is_running && table.awaits(ply));
            let is_in_table = self.open.last().is_some_and(|it| !it.is_over && !it.is_running);
            let least = if is_whole && !is_in_table { 2 } else { LONG_RUN };
            if is_due && (is_whole || length(&printed) > 3) || ply <= 3 && length(&printed) >= least
            {
                return Some(printed);
            }
        }
        // Words may lead into a whole game. In a book they lead into a line that is only quoted.
        let mut numbered = text::numbered_moves(&self.text[line.clone()]);
        let due = self.open.last().filter(|it| it.is_running && !it.is_over).map(|it| it.due() / 2);
        let (at, number, _) =
            numbered.find(|(_, number, _)| *number == 1 || Some(*number) > due && due.is_some())?;
        let printed = from(line.start + at)
            .filter(|it| length(it) >= if number == 1 { LONG_RUN } else { 2 })?;
        if number == 1
            && self.text.len() < SHORT_PAGE
            && self.open.iter().all(|it| it.is_running || it.is_over)
        {
            return Some(printed);
        }
        to.found.note_unread_at(printed.slots().next().map(|slot| slot.span.clone()));
        None
    }

    /// Gives the rows to their table, and says whether there were any.
    fn add(
        &mut self,
        printed: Printed,
        line: Span,
        index: usize,
        is_running: bool,
        to: &mut Gatherer,
    ) -> bool {
        let (text, span) = (self.text, line.start..printed.end);
        let first = printed.slots().next().map(|slot| slot.span.start);
        let x = first.and_then(|first| Some(text.get(line.start..first)?.chars().count()));
        let is_on_the_right =
            x.zip(self.white_column).is_some_and(|(x, white)| x >= white + COLUMN);
        if printed
            .rows
            .first()
            .is_some_and(|row| !row.resumes && (row.slots.len() > 1 || !is_on_the_right))
            && !is_running
        {
            self.white_column = x;
        }
        let resigns = |span: &Span| {
            let words: Vec<&str> = text[span.clone()].split_whitespace().take(3).collect();
            matches!(closing_at(&words), Some((Closing::Resigns(_), _)))
        };
        let is_resigned =
            printed.slots().flat_map(|it| &it.remarks).chain(&printed.leading).any(resigns);
        let is_wordy = printed.sentence.is_some() && !printed.is_spread && !is_running;
        let setting = Setting {
            line: index,
            is_on_the_right: is_on_the_right && !is_running,
            is_running,
            is_wordy,
        };
        to.end_block();
        to.found.count_words(2 * printed.rows.len());
        self.above.has_position |= to.outline.next.has_position
            || to.outline.next.tags.iter().any(|(name, _)| name == "FEN");
        printed.leading.into_iter().for_each(|span| self.note(span));
        let has_rows = !printed.rows.is_empty();
        self.add_rows(printed.rows, setting, to);
        match self.block {
            Some(Target::Aside) => self.note(span.clone()),
            None if has_rows => return false,
            _ => self.open.last_mut().into_iter().for_each(|table| table.is_over |= is_resigned),
        }
        let label = if self.block == Some(Target::Aside) { "side line" } else { "row" };
        to.found.label(span.clone(), label, || "it is numbered moves of a book".to_owned());
        to.text(Text::Prose, span.clone());
        self.prose_above = None;
        if is_running && span.end < self.paragraph.0 {
            self.note(
                span.end..span.end + text[span.end..].find('\n').unwrap_or(text.len() - span.end),
            );
            (self.block, self.prose_above) = (None, Some((0, usize::MAX)));
        }
        true
    }

    /// Makes records of the tables that are still open, and says whether the page has had any.
    pub fn finish(&mut self, to: &mut Gatherer) -> bool {
        self.end_columns(to);
        self.end_aside(to);
        self.close_tables(0, to);
        !self.references.is_empty()
    }
}

/// Whether a paragraph quotes a book's moves, and is no game in today's notation.
fn is_books(paragraph: &str) -> bool {
    let is_pawn_move = |word: &&str| {
        matches!(word.as_bytes(), [.., b'.', b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8'])
    };
    let words: Vec<&str> = paragraph.split_whitespace().take(40).collect();
    let is_modern =
        words.windows(2).any(|pair| pair[0].starts_with("1.") && pair.iter().any(is_pawn_move));
    !is_modern && moves_in(paragraph).any(|(_, found)| found.is_old)
}
