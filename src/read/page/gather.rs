//! Gathers lines of moves into blocks, and blocks into records.

use super::block::{self, RawRow};
use super::heading::Text;
use super::lexeme::Lexeme;
use super::line::Token;
use super::outline::Outline;
use super::row_test::{self, Expectation, is_closing};
use super::run::{Break, Run};
use super::{Names, PageRecord, ScannedPage, tidy};
use crate::input::Page;
use crate::read::draft::Draft;
use crate::record::{MAX_RECORD_BYTES, Record, Span};

/// A block is put in order once it has this many lines; no page has columns so tall.
const MAX_BLOCK_LINES: usize = 4096;

/// Lines of moves that are not yet in order.
#[derive(Default)]
struct Block<'a> {
    lines: Vec<Vec<Lexeme<'a>>>,
    heads: Vec<Token<'a>>,
    /// The number that opens its last numbered line, and the last number of all.
    numbers: Option<(u32, u32)>,
    /// Whether a sentence runs into it.
    is_mid_sentence: bool,
    /// Whether a sentence goes on from it.
    runs_into_prose: bool,
    /// Whether a blank line follows, after which its columns may yet go on.
    is_paused: bool,
}

impl Block<'_> {
    /// Whether a second column begins at a number that the first has yet to reach.
    fn has_open_columns(&self) -> bool {
        let second = |line: &Vec<Lexeme>| line.iter().filter_map(Lexeme::number).nth(1);
        let head = self.lines.iter().take(3).find_map(second);
        head.zip(self.numbers).is_some_and(|(head, (opening, _))| head > opening + 1)
    }

    /// Whether rows begin within its last line, as they do in running text.
    fn is_running(&self) -> bool {
        self.lines.last().into_iter().flatten().skip(1).any(|lexeme| lexeme.number().is_some())
    }
}

pub(super) struct Gatherer<'a> {
    page: &'a Page,
    pub found: ScannedPage,
    pub outline: Outline<'a>,
    /// The last record, or the last few that share their numbers.
    runs: Vec<Run<'a>>,
    block: Block<'a>,
}

impl<'a> Gatherer<'a> {
    pub fn new(page: &'a Page, names: &dyn Names) -> Self {
        let outline = Outline::new(page.title.as_deref(), names);
        let found =
            ScannedPage { is_bare: outline.context.title.is_none(), ..ScannedPage::default() };
        Self { page, found, outline, runs: Vec::new(), block: Block::default() }
    }

    pub fn expectation(&self, is_mid_sentence: bool) -> Expectation {
        let numbers = self.block.numbers;
        let last = numbers.map(|(_, last)| last).or_else(|| self.runs.last()?.last_number());
        Expectation {
            opening: numbers.map(|(first, _)| first).or(last).unwrap_or(0),
            last,
            is_open: !self.block.lines.is_empty() && !self.block.is_paused,
            is_running: self.block.is_running(),
            may_close: self.outline.between < Break::Title || self.block.is_paused,
            is_mid_sentence,
        }
    }

    pub fn has_block(&self) -> bool {
        !self.block.lines.is_empty()
    }

    pub fn text(&mut self, text: Text, span: Span) {
        self.found.is_bare = false;
        self.outline.read(text, span.start, self.runs.first_mut());
    }

    pub fn blank(&mut self) {
        self.block.is_paused = true;
        if !self.block.has_open_columns() {
            self.end_block();
        }
    }

    pub fn sentence_goes_on(&mut self) {
        self.block.runs_into_prose = !self.block.lines.is_empty() && !self.block.is_paused;
    }

    /// Ends the block unless this line is part of it, and says whether the line opens a new one.
    pub fn make_way_for(&mut self, line: &[Lexeme]) -> bool {
        let numbers = line.first().and_then(Lexeme::number).zip(self.block.numbers);
        let restarts = numbers.is_some_and(|(next, (opening, last))| {
            next <= opening.min(1) && next < last.max(opening)
        });
        let in_move_slot = numbers.is_some_and(|(next, (opening, _))| next == opening + 1);
        let repeats = self.block.lines.last().is_some_and(|last| row_test::replays(last, line));
        if restarts
            || repeats
            || self.block.is_paused && !in_move_slot
            || self.block.lines.len() >= MAX_BLOCK_LINES
        {
            self.end_block();
        }
        self.block.lines.is_empty()
    }

    pub fn open_block(&mut self, heads: Vec<Token<'a>>, is_mid_sentence: bool) {
        self.block = Block { heads, is_mid_sentence, ..Block::default() };
    }

    pub fn add_line(&mut self, line: Vec<Lexeme<'a>>) {
        if let Some(last) = line.iter().rev().find_map(Lexeme::number) {
            self.block.numbers = Some((line[0].number().unwrap_or(last), last));
        }
        self.block.is_paused = false;
        self.block.lines.push(line);
    }

    pub fn end_block(&mut self) {
        let mut block = std::mem::take(&mut self.block);
        let lines = std::mem::take(&mut block.lines);
        // One line with a sentence on both sides of it is that sentence's.
        let is_quoted = lines.len() == 1
            && block.is_mid_sentence
            && block.runs_into_prose
            && self.runs.first().is_some_and(|run| run.context.section == self.section());
        let mut rows = block::rows(lines);
        if is_quoted || !block::is_moves(&rows) {
            self.text(Text::Prose, 0..0);
        } else if !rows.is_empty() {
            // Numbers that start again begin another record, also at the head of a column.
            let restarts = |at: &usize| {
                matches!((rows[at - 1].value(), rows[*at].value()), (Some(2..), Some(..=1)))
            };
            let starts: Vec<usize> = (1..rows.len()).filter(restarts).collect();
            let mut parts: Vec<_> = starts.iter().rev().map(|at| rows.split_off(*at)).collect();
            parts.push(rows);
            for rows in parts.into_iter().rev() {
                self.add_rows(rows, &block.heads, block.is_mid_sentence);
            }
        }
        if block.is_paused {
            self.outline.interrupt(Break::Space);
        }
    }

    fn section(&self) -> usize {
        self.outline.context.section
    }

    fn add_rows(&mut self, rows: Vec<RawRow<'a>>, heads: &[Token<'a>], is_mid_sentence: bool) {
        let between = self.outline.between;
        let only_closes = rows.iter().all(|row| row.number.is_none() && is_closing(&row.lexemes));
        let goes_on = self.runs.first().is_some_and(|run| {
            only_closes && between < Break::Heading
                || run.goes_on_with(&rows, between, is_mid_sentence)
        });
        let is_aside = is_mid_sentence && rows[0].value().is_some_and(|number| number > 1);
        let sides = block::split_at_bars(rows);
        if goes_on {
            self.take_back_heading();
            for (run, rows) in self.runs.iter_mut().zip(sides) {
                run.extend(rows);
            }
        } else {
            let mut heads = heads.split(|token| token.text == "|");
            let template = Run { context: self.outline.context.clone(), ..Run::default() }
                .after(&self.outline.next);
            let runs: Vec<Run> = sides
                .into_iter()
                .map(|rows| template.with(rows, heads.next().unwrap_or_default()))
                .collect();
            // A side line in the notes must not cut the record off from its next rows.
            if is_aside
                || only_closes
                || !self.runs.is_empty() && !runs.iter().any(Run::may_grow_into_a_record)
            {
                return self.outline.interrupt(Break::Prose);
            }
            self.end_runs(false);
            (self.runs, self.outline.next) = (runs, Run::default());
        }
        self.outline.between = Break::None;
    }

    /// A line that looked like a heading is none if the record goes on after it.
    fn take_back_heading(&mut self) {
        let Some(run) = self.runs.first() else { return };
        let section = run.context.section;
        let drawings = self.found.drawings.iter_mut().rev();
        for drawing in drawings.take_while(|drawing| drawing.section > section) {
            drawing.section = section;
        }
        (self.outline.context, self.outline.next) = (run.context.clone(), Run::default());
    }

    fn end_runs(&mut self, is_page_end: bool) {
        let is_alone = is_page_end && self.found.is_bare;
        for run in std::mem::take(&mut self.runs).into_iter().filter(|run| run.is_record(is_alone))
        {
            let draft = tidy::draft(&run, &|offset| self.page.place(offset).line);
            self.found.records.push(PageRecord { draft, context: run.context });
        }
    }

    pub fn add_pgn(&mut self, drafts: Vec<Draft>) {
        self.end_block();
        self.end_runs(false);
        let finding = |draft| PageRecord { draft, context: self.outline.context.clone() };
        self.found.records.extend(drafts.into_iter().map(finding));
        (self.outline.next, self.outline.between) = (Run::default(), Break::Title);
        self.found.is_bare = false;
    }

    pub fn refuse_long_line(&mut self, span: Span) {
        self.end_block();
        if self.runs.pop().is_some() {
            let limit = if span.len() > MAX_RECORD_BYTES {
                crate::read::too_many_bytes()
            } else {
                crate::read::too_many_turns()
            };
            let draft =
                Draft { record: Record::unknown(), span, refusal: Some(limit), ..Draft::default() };
            let context = self.outline.context.clone();
            self.found.records.push(PageRecord { draft, context });
        }
    }

    pub fn finish(mut self) -> ScannedPage {
        self.end_runs(true);
        self.found
    }
}
