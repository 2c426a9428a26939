//! Follows a book's games across its notes: which table each row belongs to.

use super::Book;
use super::printed::PrintedRow;
use super::table::{Ply, Table};
use crate::read::page::gather::Gatherer;
use crate::record::Span;

/// A game may go on after so many other tables that its notes hold.
const MAX_OPEN: usize = 3;
const MAX_COLUMNS: usize = 8;
/// Rows that skip no more moves than this are likely the game's, after one that was not read.
const NEAR: Ply = 4;
/// So many moves in rows that belong to nothing are too many to pass over in silence.
const NOTABLE_MOVES: usize = 4;

/// Rows that continue no table: a side line, or moves that we fail to place.
pub(super) struct Aside {
    /// Its only row so far, which may yet prove to be the game's under a wrong number.
    lone: Option<(PrintedRow, usize)>,
    due: Ply,
    /// For `unread-moves`, its first move and how many it has. None for a side line.
    stray: Option<(Span, usize)>,
}

/// Where the rows of a block go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Table,
    Aside,
}

/// How a row stands on the page.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    pub line: usize,
    pub indent: usize,
    /// Whether it stands in Black's column.
    pub is_on_the_right: bool,
    pub is_running: bool,
    /// Whether a sentence goes on from it, so that it may be a note.
    pub is_wordy: bool,
}

impl Book<'_> {
    /// Takes the rows of one line. Those of further columns wait until their numbers are due.
    pub(super) fn add_rows(&mut self, rows: Vec<PrintedRow>, setting: Setting, to: &mut Gatherer) {
        let mut column = 0;
        for (index, row) in rows.into_iter().enumerate() {
            let is_due = |ply| self.open.last().is_some_and(|table| table.awaits(ply));
            let follows = |waiting: &Vec<(PrintedRow, usize)>| {
                waiting.last().is_some_and(|(last, _)| last.number.map(|it| it + 1) == row.number)
            };
            match self.columns.iter().position(follows) {
                Some(at) if index > 0 || self.block.is_some() => {
                    self.columns[at].push((row, setting.line));
                    column = at + 1;
                }
                _ if index == 0
                    || column >= MAX_COLUMNS
                    || setting.is_running
                    || row.ply().is_some_and(is_due) && self.columns.is_empty() =>
                {
                    self.add_row(
                        row,
                        Setting {
                            is_on_the_right: setting.is_on_the_right && index == 0,
                            ..setting
                        },
                        to,
                    );
                }
                _ => {
                    self.columns.resize_with(self.columns.len().max(column + 1), Vec::new);
                    self.columns[column].push((row, setting.line));
                    column += 1;
                }
            }
        }
        while let Some((table, column)) = self.open.last_mut().zip(self.columns.first())
            && column[0].0.ply().is_some_and(|ply| table.awaits(ply))
        {
            self.columns.remove(0).into_iter().for_each(|(row, line)| table.push(row, line));
        }
    }

    /// Takes the columns that never came due as blocks of their own.
    pub(super) fn end_columns(&mut self, to: &mut Gatherer) {
        for column in std::mem::take(&mut self.columns) {
            self.block = None;
            for (row, line) in column {
                let setting = Setting { line, ..Setting::default() };
                self.add_row(row, setting, to);
            }
        }
    }

    fn add_row(&mut self, mut row: PrintedRow, setting: Setting, to: &mut Gatherer) {
        let last = match self.block {
            Some(Target::Aside) => self.aside.as_ref().map(|aside| aside.due),
            _ => self.open.last().map(Table::due),
        };
        let is_white_due = row.ply().is_some_and(|ply| last == Some(ply));
        row.resumes |= setting.is_on_the_right && row.slots.len() == 1 && !is_white_due;
        let Some(ply) = row.ply().or(last.filter(|due| due % 2 == u32::from(row.resumes))) else {
            return self.block = None;
        };
        if ply == 2 && !(self.block.is_some() && setting.is_wordy) {
            return self.open_table(row, setting, to);
        }
        let awaiting = self.open.iter().rposition(|table| table.awaits(ply));
        let target = match (self.block, awaiting) {
            (Some(Target::Aside), _) => Target::Aside,
            (Some(Target::Table), _) if !setting.is_wordy => Target::Table,
            (_, Some(at)) => {
                let table = self.open.remove(at);
                self.open.push(table);
                Target::Table
            }
            _ if self.resumes_all_the_same(ply) => Target::Table,
            _ if self.opens_example(ply) => return self.open_table(row, setting, to),
            _ => Target::Aside,
        };
        self.block = Some(target);
        match self.open.last_mut().filter(|_| target == Target::Table) {
            Some(table) => {
                if self.aside.as_ref().is_some_and(|aside| aside.due == ply) {
                    table.note_fork();
                }
                table.push(row, setting.line);
                table.doubted = setting.is_wordy.then_some(ply);
                self.goes_on(to);
            }
            None => self.set_aside(row, ply, setting.line, to),
        }
    }

    /// Whether a row that is not due still continues the game: the row before it was really a note,
    /// or Black's move is printed under the next number.
    fn resumes_all_the_same(&mut self, ply: Ply) -> bool {
        let Some(table) = self.open.last_mut().filter(|table| !table.is_over) else { return false };
        if table.doubted == Some(ply) {
            table.take_back();
            return true;
        }
        ply % 2 == 1 && ply == table.due() + 2 && self.aside.as_ref().is_none_or(|it| it.due != ply)
    }

    /// Whether rows that do not begin with White's first move start from a position of their own.
    fn opens_example(&self, ply: Ply) -> bool {
        let goes_back = self.open.last().is_some_and(|it| !it.is_over && ply < it.due());
        let goes_on = self.aside.as_ref().is_some_and(|aside| aside.due == ply);
        !goes_on && !self.above.is_side_line && (ply == 3 || !goes_back && self.above.has_position)
    }

    /// Takes a row that is not due. If it shows that a lone row before it was only misnumbered,
    /// both join the table.
    fn set_aside(&mut self, row: PrintedRow, ply: Ply, line: usize, to: &mut Gatherer) {
        let (due, count, first) = (row.after(ply), row.slots.len(), row.slots[0].span.clone());
        let lone = self.aside.as_mut().and_then(|aside| aside.lone.take());
        if let Some((table, (mut lone, its_line))) = self.open.last_mut().zip(lone)
            && !table.is_over
            && (table.due() % 2 == u32::from(lone.resumes)
                || lone.ply().is_some_and(|it| it + 1 == table.due()))
            && lone.after(table.due()) == ply
            && ply.is_multiple_of(2)
        {
            // Black's move may have lost its dots, or its column.
            lone.resumes = table.due() % 2 == 1;
            table.push(lone, its_line);
            table.push(row, line);
            self.block = Some(Target::Table);
            self.aside = None;
            return self.goes_on(to);
        }
        if let Some(aside) =
            self.aside.as_mut().filter(|it| it.due == ply || it.due + 1 >= ply && self.is_in_aside)
        {
            aside.due = due;
            aside.stray.iter_mut().for_each(|(_, moves)| *moves += count);
        } else {
            self.end_aside(to);
            let reached = self.open.last().map(|table| (table.due(), table.is_over));
            let moves = match reached {
                _ if self.above.is_side_line => None,
                Some((due, _)) if ply <= due => None,
                Some((due, false)) if ply <= due + NEAR => Some(NOTABLE_MOVES),
                _ => Some(count),
            };
            self.aside =
                Some(Aside { lone: Some((row, line)), due, stray: moves.map(|it| (first, it)) });
        }
        self.is_in_aside = true;
    }

    pub(super) fn end_aside(&mut self, to: &mut Gatherer) {
        let stray = self.aside.take().and_then(|aside| aside.stray);
        to.found.note_unread_at(stray.filter(|(_, moves)| *moves >= NOTABLE_MOVES).map(|it| it.0));
    }

    /// Called when a table takes a row. The text above that row then applies to no later table.
    fn goes_on(&mut self, to: &mut Gatherer) {
        self.end_aside(to);
        if let Some(table) = self.open.last() {
            to.take_back_heading_to(table.context.section);
        }
        self.above = Default::default();
        self.takes_notes = true;
    }

    fn open_table(&mut self, row: PrintedRow, setting: Setting, to: &mut Gatherer) {
        if self.block.is_some() {
            self.open.iter_mut().for_each(|table| table.is_over = true);
        }
        let mut table = self.begin(row.ply().unwrap_or(2), row.slots[0].span.start, to);
        self.end_columns(to);
        (table.is_running, table.indent) = (setting.is_running, setting.indent);
        table.push(row, setting.line);
        self.close_tables(MAX_OPEN - 1, to);
        self.open.push(table);
        self.block = Some(Target::Table);
        self.goes_on(to);
    }

    /// Makes records of all tables but the latest few.
    pub(super) fn close_tables(&mut self, kept: usize, to: &mut Gatherer) {
        for table in self.open.drain(..self.open.len().saturating_sub(kept)) {
            let heading = table.heading;
            to.found.note_unread_at(table.sequel(self.text));
            if let Some((draft, context)) = table.finish(self.text) {
                to.found.label(draft.span.clone(), "record", || "a table of a book".to_owned());
                to.found.add(draft, context);
                to.found.records.last_mut().into_iter().for_each(|it| it.heading = heading);
            }
        }
    }
}
