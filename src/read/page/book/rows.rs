//! Whether a line that reads as moves is a row of a table, running text, or only part of a note.

use super::follow::{Setting, Target};
use super::printed::{Printed, number};
use super::table::Ply;
use super::{Book, text};
use crate::games::core::{Closing, closing_at};
use crate::read::page::gather::Gatherer;
use crate::read::page::heading::Text;
use crate::read::page::row::LONG_RUN;
use crate::record::Span;

/// A move so many columns right of White's is Black's.
const COLUMN: usize = 9;
/// A line of no more characters does not run on into the next.
const SHORT_LINE: usize = 40;
/// On a page of fewer bytes, a game may stand inside a sentence.
const SHORT_PAGE: usize = 20_000;

pub(super) fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}

impl Book<'_> {
    /// Takes the rows that begin on a line, and returns where they end.
    pub(super) fn rows(&mut self, line: Span, index: usize, to: &mut Gatherer) -> Option<usize> {
        let text = &self.text[line.clone()];
        let (printed, is_running) = if let Some(at) = text.find("/*") {
            let rest = &self.text[line.start + at..self.paragraph.0];
            let end = line.start + at + rest.find("*/").unwrap_or(rest.len());
            (Printed::of(self.text, line.start + at..end, false)?, false)
        } else {
            match self.wrapped(&line).or_else(|| Printed::of(self.text, line.clone(), false)) {
                Some(printed) if self.block.is_some() || !self.runs_on(&printed, &line) => {
                    (Some(printed).filter(|it| self.is_row(it, text, to))?, false)
                }
                _ => (self.running(&line, to)?, true),
            }
        };
        let end = printed.end;
        self.add(printed, line, index, is_running, to).then_some(end)
    }

    /// A row with the indented line below it, if a move goes on there.
    fn wrapped(&self, line: &Span) -> Option<Printed> {
        let below = self.text.get(line.end + 1..self.paragraph.0)?.lines().next()?;
        (indent(below) > indent(&self.text[line.clone()]) && number(below.trim()).is_none())
            .then_some(())?;
        let printed = Printed::of(self.text, line.start..line.end + 1 + below.len(), false)?;
        let is_wrapped =
            printed.slots().any(|it| it.is_old.is_some() && it.span.contains(&line.end));
        (is_wrapped && !printed.is_running()).then_some(printed)
    }

    /// Whether a line begins running text. A single indented row that a table awaits does not.
    fn runs_on(&self, printed: &Printed, line: &Span) -> bool {
        let text = &self.text[line.clone()];
        let is_due = |ply| self.open.last().is_some_and(|it| !it.is_running && it.awaits(ply));
        if let [row] = &printed.rows[..]
            && indent(text) > 2
            && row.ply().is_some_and(is_due)
        {
            return false;
        }
        let is_table_running = self.open.last().is_some_and(|it| it.is_running && !it.is_over);
        printed.is_running()
            || !printed.is_spread
                && (is_table_running || text.trim_end().ends_with([',', ';', '-']))
    }

    /// Whether a line that reads as a row is one, and no part of a note.
    fn is_row(&self, printed: &Printed, line: &str, to: &Gatherer) -> bool {
        let Some(first) = printed.rows.first() else {
            return !printed.leading.is_empty() && line.trim_start().starts_with(char::is_numeric);
        };
        let is_in_block = self.block.is_some();
        // The rows of an indented table do not stand at the margin.
        let is_in_line = indent(line) > 0
            || self.open.last().is_none_or(|it| it.is_over || it.indent <= 2)
            || first.number == Some(1)
            || is_in_block;
        let is_set_off = is_in_line
            && match self.prose_above {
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
            || first.number != Some(1) && !self.open.is_empty() && !to.has_run();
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
        (self.paragraph.1 && line.start >= self.quoted_until).then_some(())?;
        let opens = self.prose_above.is_none_or(|(_, length)| length <= SHORT_LINE);
        if let Some(printed) = from(line.start).filter(|_| opens) {
            let (ply, is_whole) =
                (printed.rows[0].ply().unwrap_or(Ply::MAX), printed.sentence.is_none());
            let is_due = self.open.iter().any(|table| table.is_running && table.awaits(ply));
            let is_in_table = self.open.last().is_some_and(|it| !it.is_over && !it.is_running);
            let is_plain = !is_in_table && (is_whole || self.text.len() < SHORT_PAGE);
            let least = if is_plain { 2 } else { LONG_RUN };
            if is_due && (is_whole || length(&printed) > 3) || ply <= 3 && length(&printed) >= least
            {
                return Some(printed);
            }
            self.quoted_until = printed.end;
        }
        // On a short page a sentence may lead into a whole game. In a book it only quotes a line.
        let mut numbered = text::numbered_moves(&self.text[line.clone()]);
        let (at, ..) = numbered.find(|(_, number, _)| *number == 1)?;
        let printed = from(line.start + at).filter(|it| length(it) >= LONG_RUN)?;
        if self.text.len() < SHORT_PAGE && self.open.iter().all(|it| it.is_running || it.is_over) {
            return Some(printed);
        }
        self.quoted_until = printed.end;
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
        let is_wordy = (printed.sentence.is_some() || printed.is_running() && self.block.is_none())
            && !printed.is_spread
            && !is_running
            && !text[span.clone()].contains("/*");
        let setting = Setting {
            line: index,
            indent: indent(&text[line.clone()]),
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
}
