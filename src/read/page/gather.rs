//! Gathers lines of moves into blocks, and blocks into records.

use std::collections::BTreeSet;

use super::block::{self, RawRow, Tally};
use super::evidence::{EVIDENCE, Score};
use super::heading::Text;
use super::lexeme::Lexeme;
use super::line::Token;
use super::main_line::Setting;
use super::outline::Outline;
use super::passage::{self, Lead};
use super::row::{Expectation, LONG_RUN, is_closing};
use super::run::{Break, Preamble, Run};
use super::vocabulary::{Class, Vocabulary};
use super::{ScannedPage, lists, tidy, unread};
use crate::input::Page;
use crate::read::draft::Draft;
use crate::read::passed_limit;
use crate::record::{Fault, Record, Span, rule};

/// A block is put in order once it has this many lines; no page has columns so tall.
const MAX_BLOCK_LINES: usize = 4096;
/// A line of a list of moves has no more words that are none.
const MAX_WORDS_BESIDE_MOVES: usize = 4;

/// Lines of moves that are not yet in order.
#[derive(Default)]
struct Block<'a> {
    lines: Vec<Vec<Lexeme<'a>>>,
    heads: Vec<Token<'a>>,
    /// The number that opens its last numbered line, and the last number of all.
    numbers: Option<(u32, u32)>,
    seen: BTreeSet<u32>,
    /// Whether a sentence runs into it.
    is_mid_sentence: bool,
    /// Whether a sentence goes on from it.
    runs_into_prose: bool,
    /// Whether a blank line follows, after which its columns may yet go on.
    is_paused: bool,
    /// Whether it has no numbers, and is another game than the list above it.
    is_new_list: bool,
}

impl Block<'_> {
    /// Whether a further column begins at a number that an earlier one has yet to reach.
    fn has_open_columns(&self) -> bool {
        let range = self.seen.first().zip(self.seen.last());
        range.is_some_and(|(low, high)| (high - low) as usize >= self.seen.len())
    }

    fn awaits(&self, number: u32) -> bool {
        number.checked_sub(1).is_some_and(|before| self.seen.contains(&before))
            && !self.seen.contains(&number)
    }

    /// Whether rows begin within its last line, as they do in running text.
    fn is_running(&self) -> bool {
        self.lines.last().into_iter().flatten().skip(1).any(|lexeme| lexeme.number().is_some())
    }
}

pub(super) struct Gatherer<'a> {
    page: &'a Page,
    pub vocabulary: Vocabulary<'a>,
    pub found: ScannedPage,
    pub outline: Outline,
    /// The last record, or the last few that share their numbers.
    runs: Vec<Run<'a>>,
    block: Block<'a>,
    /// The moves of the last lines, if each is no row but has little else.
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

    /// Calls `read` with what the lines above lead one to expect.
    pub fn expecting<T>(&self, is_mid_sentence: bool, read: impl FnOnce(Expectation) -> T) -> T {
        let numbers = self.block.numbers;
        let may_close = self.outline.between < Break::Title || self.block.is_paused;
        let above = self.runs.last().and_then(Run::last_number);
        let last = numbers.map(|(_, last)| last).or(above);
        let is_due = |number| {
            self.block.awaits(number)
                || numbers.is_none() && may_close && above.is_some_and(|last| number == last + 1)
        };
        read(Expectation {
            opening: numbers.map(|(first, _)| first).or(last).unwrap_or(0),
            last,
            is_due: &is_due,
            above: self.block.lines.last().map_or(&[], Vec::as_slice),
            is_open: self.has_block() && !self.block.is_paused,
            is_running: self.block.is_running(),
            may_close,
            is_mid_sentence,
        })
    }

    pub fn has_block(&self) -> bool {
        !self.block.lines.is_empty()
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

    /// Takes note of a line that is no row, in case it is one of a list in a layout that we lack.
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

    pub fn blank(&mut self) {
        self.block.is_paused = true;
        if !self.block.has_open_columns() {
            self.end_block();
        }
    }

    pub fn sentence_goes_on(&mut self) {
        self.block.runs_into_prose = self.has_block() && !self.block.is_paused;
    }

    /// Adds a line of moves. `heads` is asked if the line opens a block.
    pub fn add_line(
        &mut self,
        line: Vec<Lexeme<'a>>,
        is_mid_sentence: bool,
        heads: impl FnOnce() -> Vec<Token<'a>>,
    ) {
        self.strays.clear();
        self.found.count_words(line.len());
        let number = line.first().and_then(Lexeme::number);
        // A column on the right may begin above the first one.
        let is_left_of_block =
            self.block.lines.first().is_some_and(|top| {
                top[0].number() > Some(1) && line[0].token.x + 8 < top[0].token.x
            });
        let restarts = number.zip(self.block.numbers).is_some_and(|(next, (opening, last))| {
            next <= opening.min(1) && next < last.max(opening) && !is_left_of_block
        });
        let is_new_list =
            self.block.seen.is_empty() && line.iter().all(|it| it.number().is_none()) && {
                let above = self.runs.first().filter(|run| {
                    run.first_number().is_none() && self.outline.between <= Break::Space
                });
                let above =
                    self.block.lines.last().or_else(|| Some(&above?.rows().last()?.lexemes));
                above.is_some_and(|above| {
                    lists::begins_another(above, &line, !self.has_block(), &self.vocabulary)
                })
            };
        // A line that ends a sentence is no part of the rows below it.
        let is_prose =
            |line: &Vec<Lexeme>| line.iter().filter(|it| it.is(Class::Prose)).nth(2).is_some();
        let follows_sentence =
            self.block.is_mid_sentence && matches!(&self.block.lines[..], [only] if is_prose(only));
        if restarts
            || follows_sentence
            || is_new_list
            || self.block.is_paused && !number.is_some_and(|next| self.block.awaits(next))
            || self.block.lines.len() >= MAX_BLOCK_LINES
        {
            self.end_block();
        }
        if !self.has_block() {
            self.block = Block { heads: heads(), is_mid_sentence, is_new_list, ..Block::default() };
        }
        if let Some(last) = line.iter().rev().find_map(Lexeme::number) {
            self.block.numbers = Some((number.unwrap_or(last), last));
            self.block.seen.extend(line.iter().filter_map(Lexeme::number).take(MAX_BLOCK_LINES));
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
            && self.follows_record();
        let mut rows = block::rows(lines);
        // A code such as `B90` above the first row is no move.
        if matches!(&rows[..], [code, first, ..] if code.is_lone_word() && first.value() == Some(1))
        {
            rows.remove(0);
        }
        let opening = rows.first().filter(|row| {
            row.number.is_some() && row.words().next().is_some_and(|word| word.class == Class::Move)
        });
        // Each move of an annotated game may have a paragraph of its own.
        let is_annotated = opening.is_some_and(|row| match self.runs.first() {
            Some(run) if self.follows_record() => {
                run.goes_on_with(&rows, self.outline.between, block.is_mid_sentence)
            }
            _ => row.value() == Some(1),
        });
        if is_quoted || !is_annotated && !block::is_moves(&rows) {
            self.label(&rows, "prose", || "these rows are sentences, or part of one".to_owned());
            self.set_aside(rows);
            self.text(Text::Prose, 0..0);
        } else if !rows.is_empty() {
            // Numbers that start again begin another record, also at the head of a column.
            let restarts = |at: &usize| {
                let is_quoted = rows[at - 1].lexemes.last().zip(rows[*at].number).is_some_and(
                    |(word, number)| {
                        word.is(Class::Prose)
                            && word.touches(&number)
                            && !word.token.text.ends_with(['.', ':'])
                    },
                );
                matches!((rows[at - 1].value(), rows[*at].value()), (Some(2..), Some(..=1)))
                    && !is_quoted
            };
            let starts: Vec<usize> = (1..rows.len()).filter(restarts).collect();
            let mut parts: Vec<_> = starts.iter().rev().map(|at| rows.split_off(*at)).collect();
            parts.push(rows);
            for rows in parts.into_iter().rev() {
                self.add_rows(rows, &block);
            }
        }
        if block.is_paused {
            self.outline.interrupt(Break::Space);
        }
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

    fn add_rows(&mut self, rows: Vec<RawRow<'a>>, block: &Block<'a>) {
        let between = self.outline.between;
        let only_closes = rows.iter().all(|row| row.number.is_none() && is_closing(&row.lexemes));
        let goes_on = !block.is_new_list
            && self.runs.first().is_some_and(|run| {
                only_closes && between < Break::Heading
                    || run.goes_on_with(&rows, between, block.is_mid_sentence)
            });
        let last = self.runs.first().filter(|_| self.follows_record()).and_then(Run::last_number);
        let is_side_line = rows[0].value().is_some_and(|first| {
            // `1. d4 is the other way` begins no game.
            (first > 1
                || last.is_some_and(|last| last <= 2)
                    && rows.len() <= 3
                    && rows.iter().any(passage::runs_on))
                && (block.is_mid_sentence || last.is_some_and(|last| first <= last + 1))
                && !self.outline.next.has_position
                && self.outline.next.tags.is_empty()
        });
        if goes_on {
            self.take_back_heading();
            let is_introduced =
                block.is_mid_sentence || self.text_before(&rows).trim_end().ends_with(':');
            let lead = if is_introduced { Lead::Words } else { Lead::Stop };
            let setting = if between >= Break::Prose {
                Setting::BelowProse(lead)
            } else {
                Setting::BelowRows
            };
            for (run, rows) in self.runs.iter_mut().zip(block::split_at_bars(rows)) {
                run.extend(rows, setting);
            }
        } else if is_side_line || only_closes {
            self.label(&rows, "side line", || {
                "it begins in mid-game, and does not carry the record on".to_owned()
            });
            if is_side_line {
                self.set_aside(rows);
            }
            return self.outline.interrupt(Break::Prose);
        } else {
            let mut heads = block.heads.split(|token| token.text == "|");
            let begin = |rows| {
                let (context, preamble) = (self.outline.context.clone(), self.outline.next.clone());
                let heads = heads.next().unwrap_or_default().to_vec();
                let mut run = Run { heads, preamble, context, ..Run::default() };
                run.extend(rows, Setting::BelowRows);
                run
            };
            let mut runs: Vec<Run> = block::split_at_bars(rows).into_iter().map(begin).collect();
            let may_grow = |run: &Run| {
                run.first_number().is_some_and(|number| number <= 1)
                    || EVIDENCE.record.accepts(&run.score(&self.vocabulary, false, false))
            };
            // What is no record must not cut the one above off from its next rows.
            if self.runs.first().is_some_and(|run| run.first_number().is_some())
                && !runs.iter().any(may_grow)
            {
                if let Some(run) = runs.pop() {
                    let score = run.score(&self.vocabulary, false, false);
                    self.label(run.rows(), "no record", || score.to_string());
                    if !is_drawing_or_table(&score) {
                        self.set_aside(run.line.rows);
                    }
                }
                return self.outline.interrupt(Break::Prose);
            }
            self.end_runs(false);
            (self.runs, self.outline.next) = (runs, Preamble::default());
        }
        self.outline.between = Break::None;
    }

    /// A line that looked like a heading is none if the record goes on after it.
    fn take_back_heading(&mut self) {
        let Some(run) = self.runs.first() else { return };
        self.outline.context = run.context.clone();
        self.vocabulary.game = run.context.game.clone();
        self.take_back_heading_to(run.context.section);
    }

    /// Goes back into the section of a record that goes on.
    pub fn take_back_heading_to(&mut self, section: usize) {
        let drawings = self.found.drawings.iter_mut().rev();
        for drawing in drawings.take_while(|drawing| drawing.section > section) {
            drawing.section = section;
        }
        (self.outline.context.section, self.outline.next) = (section, Preamble::default());
    }

    /// Whether a book's table may stand at an offset: no other rows are open, and no title
    /// near it names a game that lacks such a notation.
    pub fn may_hold_table(&self, offset: usize) -> bool {
        let (context, flagged) = (&self.outline.context, self.vocabulary.lexicon.named_game());
        let is_named = flagged.is_some() || context.title_near(offset, &self.page.text).is_some();
        let game = context.game.as_ref().filter(|_| is_named);
        (!self.has_block() || self.block.is_paused) && game.is_none_or(|it| it.parses("P to K4"))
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

    fn end_runs(&mut self, is_page_end: bool) {
        let is_alone = is_page_end && self.found.is_bare;
        for mut run in std::mem::take(&mut self.runs) {
            let past_the_end = run.line.finish().filter(|_| !run.is_closed());
            let game = std::mem::replace(&mut self.vocabulary.game, run.context.game.clone());
            let score = run.score(&self.vocabulary, is_alone, is_page_end);
            let is_record = EVIDENCE.record.accepts(&score);
            self.label(run.rows(), if is_record { "record" } else { "no record" }, || {
                score.to_string()
            });
            if is_record {
                let line_of = |offset| self.page.place(offset).line;
                let draft = tidy::draft(&mut run, &self.vocabulary, &line_of);
                self.found.add(draft, run.context);
                self.found.note_unread(past_the_end.as_ref());
            } else if !is_drawing_or_table(&score) {
                self.found.note_unread(unread::in_rows(run.rows(), &self.vocabulary));
            }
            self.vocabulary.game = game;
        }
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

fn is_drawing_or_table(score: &Score) -> bool {
    ["cells-in-order", "among-strokes", "mostly-figures"].iter().any(|feature| score.has(feature))
}
