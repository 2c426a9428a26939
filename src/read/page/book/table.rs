//! A game or an example of a book, while its rows are being gathered.

use super::printed::{PrintedRow, Slot};
use super::text::{as_comment, closing_words, numbered_moves};
use crate::games::core::{Row, Word};
use crate::read::draft::Draft;
use crate::read::page::Context;
use crate::read::passed_limit;
use crate::record::{Claim, Gap, MAX_TURNS, Span, WrittenRow};

/// So many notes after the last move are kept as its comments.
const MAX_CLOSING_NOTES: usize = 24;

/// A place in a game: twice the row's number, and one more for Black's move.
pub(super) type Ply = u32;

impl PrintedRow {
    pub fn ply(&self) -> Option<Ply> {
        Some(2 * self.number? + u32::from(self.resumes))
    }

    /// The place after it, if it begins at this one.
    pub fn after(&self, ply: Ply) -> Ply {
        ply + self.slots.len() as u32
    }
}

pub(super) struct Table {
    /// It has its tags and its start, but as yet no rows.
    pub draft: Draft,
    pub context: Context,
    pub heading: Option<usize>,
    /// Each with the index of its line.
    rows: Vec<(PrintedRow, usize)>,
    /// The next ply: by its last printed number, and by counting its moves. A misprint parts them.
    due: [Ply; 2],
    /// Whether it is written as running text.
    pub is_running: bool,
    /// The indent of its first row.
    pub indent: usize,
    /// Whether a resignation or a heading has ended it.
    pub is_over: bool,
    /// Where its last row begins, if that may as well be the start of a note.
    pub doubted: Option<Ply>,
}

impl Table {
    pub fn new(draft: Draft, context: Context, heading: Option<usize>, first: Ply) -> Self {
        let (rows, is_running, indent, is_over, doubted) = Default::default();
        Self {
            draft,
            context,
            heading,
            rows,
            due: [first; 2],
            is_running,
            indent,
            is_over,
            doubted,
        }
    }

    pub fn due(&self) -> Ply {
        self.due[0]
    }

    pub fn awaits(&self, ply: Ply) -> bool {
        let has_doubtful = self.rows.last().is_some_and(|(row, _)| row.doubtful.is_some());
        !self.is_over && (self.due.contains(&ply) || has_doubtful && ply == self.due() + 1)
    }

    pub fn push(&mut self, mut row: PrintedRow, line: usize) {
        if let Some((last, _)) = self.rows.last_mut().filter(|_| !row.resumes)
            && let Some(span) = last.doubtful.take().filter(|_| last.slots.len() == 1)
        {
            last.slots[0].remarks.retain(|remark| *remark != span);
            last.slots.push(Slot { span, ..Slot::default() });
            self.due = self.due.map(|due| due + 1);
        }
        row.number.get_or_insert(self.due() / 2);
        self.due = [row.ply().unwrap_or(self.due()), self.due[1]].map(|due| row.after(due));
        self.doubted = None;
        self.rows.push((row, line));
    }

    /// Notes that the next row could as well continue a side line.
    pub fn note_fork(&mut self) {
        let turns = self.due[1]
            .saturating_sub(self.rows.first().and_then(|(row, _)| row.ply()).unwrap_or(0));
        self.draft.book.iter_mut().for_each(|table| table.forks.push(turns as usize));
    }

    /// Where the notes after its last row seem to carry it on: by a sentence in running text, or by
    /// a line in columns that was not read as a row.
    pub fn sequel(&self, text: &str) -> Option<Span> {
        let last = self.rows.last()?.0.slots.last()?;
        let start = last.remarks.first()?.start;
        let notes =
            text.get(start..last.remarks.iter().take(MAX_CLOSING_NOTES).next_back()?.end)?;
        let mut later = numbered_moves(notes).filter(|(_, number, _)| *number >= self.due() / 2);
        let (at, number, _) = later.next()?;
        let is_spread = notes[at..].lines().next()?.trim_end().contains("   ");
        let goes_on = match self.is_running {
            true => later.next().is_some(),
            false => is_spread && number == self.due() / 2 && !notes[..at].contains("\n\n"),
        };
        goes_on.then_some(start + at..start + at + 1)
    }

    /// Turns the last row into a note on the move before it.
    pub fn take_back(&mut self) {
        let (Some(ply), Some((row, _))) = (self.doubted.take(), self.rows.pop()) else { return };
        self.due = [ply, self.due[1] - row.slots.len() as u32];
        let spans = row.slots.iter().flat_map(|slot| slot.remarks.iter().chain([&slot.span]));
        let start = row.slots[0].span.start;
        self.note(start..spans.map(|span| span.end).max().unwrap_or(start));
    }

    /// Adds a note to the last move.
    pub fn note(&mut self, span: Span) {
        let last = self.rows.last_mut().and_then(|(row, _)| row.slots.last_mut());
        last.into_iter().for_each(|slot| slot.remarks.push(span.clone()));
    }

    /// Lengthens the last note, if only white space within a paragraph stands before this one.
    pub fn lengthen_note(&mut self, span: Span, text: &str) {
        let last =
            self.rows.last_mut().and_then(|(row, _)| row.slots.last_mut()?.remarks.last_mut());
        let is_next = |last: &&mut Span| {
            text.get(last.end..span.start)
                .is_some_and(|gap| gap.trim().is_empty() && gap.matches('\n').count() == 1)
        };
        match last.filter(is_next) {
            Some(last) => last.end = span.end,
            None => self.note(span),
        }
    }

    /// Whether it is a list of choices or an exercise, in which one side has all the moves.
    fn is_list(&self) -> bool {
        let is_unanswered = |pair: &&[(PrintedRow, usize)]| {
            pair[0].0.slots.len() == 1 && pair[0].0.resumes == pair[1].0.resumes
        };
        2 * self.rows.windows(2).filter(is_unanswered).count() >= self.rows.len()
    }

    /// The first place where a row of White's follows another, and Black's move is missing.
    fn gap(&self) -> Option<Gap> {
        let (mut ply, mut after_turn) = (u32::from(self.rows.first()?.0.resumes), 0);
        for pair in self.rows.windows(2) {
            let (row, next) = (&pair[0].0, &pair[1].0);
            (ply, after_turn) = (row.after(ply), after_turn + row.slots.len());
            if ply % 2 == 1 && !next.resumes && next.number > row.number {
                return Some(Gap { after_turn, missing: 1, line: None });
            }
        }
        None
    }

    /// Its draft, unless it is no game.
    pub fn finish(mut self, text: &str) -> Option<(Draft, Context)> {
        let slots = || self.rows.iter().flat_map(|(row, _)| &row.slots);
        // In columns the last move need not stand last.
        let span = slots().map(|it| it.span.start).min()?..slots().map(|it| it.span.end).max()?;
        let count = slots().count();
        let moves = slots().filter(|slot| slot.is_old.is_some()).count();
        (count > 1 && 2 * moves >= count && !self.is_list()).then_some(())?;
        self.draft.record.gaps.extend(self.gap());
        let last = self.rows.last_mut()?.0.slots.last_mut()?;
        last.remarks.truncate(MAX_CLOSING_NOTES);
        let mut remarks = last.remarks.iter().take(3).enumerate();
        let closing = remarks.find_map(|(at, span)| Some((at, closing_words(text, span)?)));
        let draft = &mut self.draft;
        draft.span = draft.span.start.min(span.start)..span.end;
        if let Some((at, (span, is_whole))) = closing {
            if is_whole {
                last.remarks.remove(at);
            }
            draft.span.end = draft.span.end.max(span.end);
            let claim = Claim::new(as_comment(&text[span.clone()]));
            draft.record.claims.push(Claim { span: Some(span), ..claim });
        }
        draft.refusal = passed_limit(&draft.span, count > MAX_TURNS);
        if draft.refusal.is_none() {
            draft.sheet.rows =
                self.rows.iter().map(|(row, line)| sheet_row(row, *line, text)).collect();
            draft.record.rows = draft.sheet.rows.iter().map(written_row).collect();
        }
        Some((self.draft, self.context))
    }
}

fn sheet_row(row: &PrintedRow, line: usize, text: &str) -> Row {
    let word = |slot: &Slot| {
        // Today's notation has no spaces before its marks, and none in brackets.
        let apart = [" !", " ?", " ("].map(|it| text[slot.span.clone()].find(it));
        let end = apart.into_iter().flatten().min().filter(|_| slot.is_old == Some(false));
        let span = slot.span.start..end.map_or(slot.span.end, |end| slot.span.start + end);
        let rest = span.end..slot.span.end;
        let text_of_move = text[span.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        let mut word =
            Word { text: text_of_move, span, line, in_move_slot: true, ..Word::default() };
        for remark in
            [&rest].into_iter().chain(&slot.remarks).map(|span| as_comment(&text[span.clone()]))
        {
            match remark.starts_with('$') || remark.chars().all(|c| matches!(c, '!' | '?')) {
                _ if remark.is_empty() => {}
                true => word.notes.marks.push(remark),
                false => word.notes.comments.push(remark),
            }
        }
        word
    };
    Row { number: row.number, resumes: row.resumes, words: row.slots.iter().map(word).collect() }
}

/// The row as it is kept if the record is not judged.
fn written_row(row: &Row) -> WrittenRow {
    let moves = row.words.iter().map(|word| &*word.text);
    let text = row.resumes.then_some("...").into_iter().chain(moves).collect::<Vec<_>>().join("  ");
    WrittenRow {
        number: row.number,
        text,
        notes: Word::join(&row.words).notes,
        ..WrittenRow::default()
    }
}
