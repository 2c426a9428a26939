//! Which lines of moves make one block, whose rows are put in order together.

use std::collections::BTreeSet;

use super::Gatherer;
use crate::read::page::block::{self, RawRow};
use crate::read::page::heading::Text;
use crate::read::page::lexeme::Lexeme;
use crate::read::page::line::Token;
use crate::read::page::lists;
use crate::read::page::row::Expectation;
use crate::read::page::run::{Break, Run};
use crate::read::page::vocabulary::Class;

/// A block is put in order once it has this many lines; no page has columns so tall.
const MAX_BLOCK_LINES: usize = 4096;

/// Lines of moves that are not yet in order.
#[derive(Default)]
pub(super) struct Block<'a> {
    lines: Vec<Vec<Lexeme<'a>>>,
    pub heads: Vec<Token<'a>>,
    /// The number that opens its last numbered line, and the last number of all.
    numbers: Option<(u32, u32)>,
    seen: BTreeSet<u32>,
    /// Whether a sentence runs into it.
    pub is_mid_sentence: bool,
    /// Whether a sentence goes on from it.
    runs_into_prose: bool,
    /// Whether a blank line follows, after which its columns may yet go on.
    pub is_paused: bool,
    /// Whether it has no numbers, and is another game than the list above it.
    pub is_new_list: bool,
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

impl<'a> Gatherer<'a> {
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
        // A single line in the middle of a sentence only quotes its moves.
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
            for rows in split_at_restarts(rows) {
                self.add_rows(rows, &block);
            }
        }
        if block.is_paused {
            self.outline.interrupt(Break::Space);
        }
    }
}

/// Numbers that start again begin another record, also at the head of a column.
fn split_at_restarts(mut rows: Vec<RawRow>) -> impl Iterator<Item = Vec<RawRow>> {
    let restarts = |at: &usize| {
        let (before, row) = (&rows[at - 1], &rows[*at]);
        let is_quoted = before.lexemes.last().zip(row.number).is_some_and(|(word, number)| {
            word.is(Class::Prose) && word.touches(&number) && !word.token.text.ends_with(['.', ':'])
        });
        matches!((before.value(), row.value()), (Some(2..), Some(..=1))) && !is_quoted
    };
    let starts: Vec<usize> = (1..rows.len()).filter(restarts).collect();
    let mut parts: Vec<_> = starts.iter().rev().map(|at| rows.split_off(*at)).collect();
    parts.push(rows);
    parts.into_iter().rev()
}
