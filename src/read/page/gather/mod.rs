//! Gathers lines of moves into blocks, and blocks into records.

mod blocks;
mod runs;

use self::blocks::Block;
use super::block::{self, RawRow, Tally};
use super::heading::Text;
use super::lexeme::Lexeme;
use super::main_line::Setting;
use super::outline::Outline;
use super::row::LONG_RUN;
use super::run::{Break, Preamble, Run};
use super::vocabulary::{Class, Vocabulary};
use super::{ScannedPage, passage, unread};
use crate::input::Page;
use crate::read::draft::Draft;
use crate::read::passed_limit;
use crate::record::{Fault, Record, Span, rule};

/// A line of a list of moves has no more words that are none.
const MAX_WORDS_BESIDE_MOVES: usize = 4;

pub(super) struct Gatherer<'a> {
    page: &'a Page,
    pub vocabulary: Vocabulary<'a>,
    pub found: ScannedPage,
    pub outline: Outline,
    /// The record that is being gathered, or several side by side under the same numbers.
    runs: Vec<Run<'a>>,
    block: Block<'a>,
    /// The moves of the last few lines that were no rows, but held little except moves.
    strays: Vec<Lexeme<'a>>,
}

impl<'a> Gatherer<'a> {
    pub fn new(page: &'a Page, mut vocabulary: Vocabulary<'a>, mut found: ScannedPage) -> Self {
        let outline = Outline::new(page.title.as_deref(), vocabulary.lexicon);
        found.is_bare = outline.context.headings().next().is_none();
        vocabulary.game = outline.context.game.clone();
        Self {
            page,
            vocabulary,
            found,
            outline,
            runs: Vec::new(),
            block: Block::default(),
            strays: Vec::new(),
        }
    }

    /// Whether a record stands above, with no heading between.
    pub fn follows_record(&self) -> bool {
        self.runs.first().is_some_and(|run| run.context.section == self.outline.context.section)
    }

    pub fn text(&mut self, text: Text, span: Span) {
        self.found.is_bare = false;
        self.outline.read(text, span.start, self.runs.first_mut(), self.vocabulary.lexicon);
        self.vocabulary.game = self.outline.context.game.clone();
    }

    /// Keeps prose for the record above, which may go on below it.
    pub fn keep_prose(&mut self, span: Span) {
        let Some(run) = self.runs.first_mut().filter(|run| !run.is_too_long) else { return };
        let goes_on = |last: &&mut Span| {
            let gap = self.page.text.get(last.end..span.start).unwrap_or_default();
            gap.trim_start().is_empty() && gap.matches('\n').count() <= 1
        };
        match run.prose.last_mut().filter(goes_on) {
            Some(last) => *last = last.start.min(span.start)..last.end.max(span.end),
            None => run.prose.push(span),
        }
    }

    /// Notes a line that is no row. Several with moves may be a layout that we cannot read, and
    /// then earn `unread-moves`.
    pub fn pass_over(&mut self, line: &[Lexeme<'a>]) {
        self.found.note_unread(unread::in_remarks(line.iter(), &self.vocabulary));
        let moves: Vec<Lexeme> = line.iter().filter(|it| it.is(Class::Move)).copied().collect();
        if moves.is_empty() || line.len() > moves.len() + MAX_WORDS_BESIDE_MOVES {
            self.strays.clear();
        } else if self.strays.len() < 2 * LONG_RUN {
            self.strays.extend(moves);
            let is_list = self.strays.chunk_by(|a, b| a.line == b.line).count() >= 4;
            let first = unread::among(self.strays.iter(), &self.vocabulary);
            self.found.note_unread(first.filter(|_| is_list));
        }
    }

    /// Keeps the moves that a line of prose quotes, in case the record above needs them.
    pub fn overhear(&mut self, lexemes: Vec<Lexeme<'a>>) {
        if lexemes.iter().any(|lexeme| lexeme.is(Class::Move)) {
            let mut rows = block::rows(vec![lexemes]);
            let is_moves = |row: &RawRow| {
                row.words()
                    .find(|word| !word.is_dots())
                    .is_some_and(|word| word.class == Class::Move)
            };
            if rows.iter().any(|row| row.number.is_some() && is_moves(row)) {
                rows.retain(|row| row.number.is_some() && is_moves(row));
            }
            self.set_aside(rows);
        }
    }

    /// Takes rows that are no record, and do not carry one on as they stand.
    fn set_aside(&mut self, rows: Vec<RawRow<'a>>) {
        let tokens = || rows.iter().flat_map(RawRow::all).map(|lexeme| lexeme.token);
        let (start, end) = (tokens().map(|it| it.start).min(), tokens().map(|it| it.end()).max());
        start.zip(end).into_iter().for_each(|(start, end)| self.keep_prose(start..end));
        let is_live = self.outline.between < Break::Title;
        let is_note =
            rows.first().and_then(RawRow::value).is_some() || Tally::of_rows(&rows).prose == 0;
        let lead = passage::lead_in(self.text_before(&rows));
        let run = self.runs.first_mut().filter(|run| is_live && run.last_number().is_some());
        let is_whole_game = rows.first().and_then(RawRow::value).is_none_or(|first| first <= 1);
        if run.is_none() || is_whole_game {
            self.found.note_unread(unread::in_rows(&rows, &self.vocabulary));
        }
        if let Some(run) = run.filter(|_| is_note) {
            run.extend(rows, Setting::InProse(lead));
        }
    }

    fn text_before(&self, rows: &[RawRow]) -> &'a str {
        let first = rows.first().and_then(|row| row.all().next());
        &self.page.text[..first.map_or(0, |first| first.token.start)]
    }

    fn label(&mut self, rows: &[RawRow], label: &'static str, why: impl FnOnce() -> String) {
        let ends = rows.first().and_then(|row| row.all().next().zip(row.all().last()));
        if let Some((first, last)) = ends {
            self.found.label(
                first.token.start..last.token.end().max(first.token.end()),
                label,
                why,
            );
        }
    }

    /// Whether a book's table may stand at an offset: no other rows are open, and no title
    /// near it names a game that lacks such a notation.
    pub fn may_hold_table(&self, offset: usize) -> bool {
        let (context, flagged) = (&self.outline.context, self.vocabulary.lexicon.named_game());
        let is_named = flagged.is_some() || context.title_near(offset, &self.page.text).is_some();
        let game = context.game.as_ref().filter(|_| is_named);
        (!self.has_block() || self.block.is_paused) && game.is_none_or(|it| it.parses("P takes P"))
    }

    /// Whether rows in another notation have come since the last table.
    pub fn has_run(&self) -> bool {
        !self.runs.is_empty()
    }

    /// Ends the record above, and gives what has been read for the table that begins.
    pub fn begin_table(&mut self) -> Preamble {
        self.end_runs(false);
        std::mem::take(&mut self.outline.next)
    }

    pub fn add_pgn(&mut self, mut drafts: impl Iterator<Item = Draft>) {
        self.end_block();
        self.end_runs(false);
        while self.found.excess().is_none()
            && let Some(draft) = drafts.next()
        {
            self.found.add(draft, self.outline.context.clone());
        }
        (self.outline.next, self.outline.between) = (Preamble::default(), Break::Title);
        self.found.is_bare = false;
    }

    pub fn refuse_long_line(&mut self, span: Span) {
        self.end_block();
        if self.runs.pop().is_some() {
            let refusal = passed_limit(&span, true);
            let draft = Draft { record: Record::unknown(), span, refusal, ..Draft::default() };
            self.found.add(draft, self.outline.context.clone());
        }
    }

    /// All that was found. Moves that belong to no record are a warning of the last record that
    /// begins above them, or else of the first.
    pub fn finish(mut self, has_tables: bool) -> ScannedPage {
        self.end_runs(true);
        let ScannedPage { records, unread, .. } = &mut self.found;
        // A table stays open while others come and go.
        if has_tables {
            records.sort_by_key(|record| record.draft.span.start);
        }
        unread.sort_by_key(|span| span.start);

        if !records.is_empty() {
            for span in std::mem::take(unread) {
                let above = records.partition_point(|record| record.draft.span.start <= span.start);
                let word = &self.page.text[span.clone()];
                let warning =
                    Fault::at(span, word, rule::UNREAD_MOVES, super::UNREAD_MOVES.to_owned());
                records[above.saturating_sub(1)].draft.record.warnings.push(warning);
            }
        }
        self.found
    }
}
