//! What becomes of a block's rows: they carry the last record on, begin another, or are set aside.

use super::{Block, Gatherer};
use crate::read::page::block::{self, RawRow};
use crate::read::page::evidence::{EVIDENCE, Score};
use crate::read::page::main_line::Setting;
use crate::read::page::passage::{self, Lead};
use crate::read::page::row::is_closing;
use crate::read::page::run::{Break, Preamble, Run};
use crate::read::page::{tidy, unread};

impl<'a> Gatherer<'a> {
    pub(super) fn add_rows(&mut self, rows: Vec<RawRow<'a>>, block: &Block<'a>) {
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
            self.runs.first().into_iter().for_each(|last| self.outline.weigh_name(last));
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
            // Rows that are no record leave the one above open, since it may go on below them.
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

    pub(super) fn end_runs(&mut self, is_page_end: bool) {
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
}

fn is_drawing_or_table(score: &Score) -> bool {
    ["cells-in-order", "among-strokes", "mostly-figures"].iter().any(|feature| score.has(feature))
}
