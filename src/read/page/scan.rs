//! Walks down a page line by line, and sorts each into a record, a drawing or the text around.

use std::sync::Arc;

use super::block::{self, RawRow, Tally};
use super::drawing::{self, Sketchpad};
use super::heading::{self, Standing, Text, Title, TitleKind};
use super::lexeme::{Kind, Lexeme, lex};
use super::line::{self, Token, extent, gap};
use super::run::{Break, Run};
use super::word_class::Class;
use super::{Context, Finding, Findings, Names, tidy};
use crate::games::core::{closing_at, is_declaration};
use crate::input::Page;
use crate::read::draft::Draft;
use crate::read::{embedded_pgn, pgn};
use crate::record::Record;

/// Only so much of a line is cut into tokens. A longer one is prose, or past a record's limits.
const MAX_LINE: usize = 4 << 20;
/// A block is put in order once it has this many lines; no page has columns so tall.
const MAX_BLOCK_LINES: usize = 4096;

/// Finds the records and drawings of a page.
pub(crate) fn scan(page: &Page, names: &dyn Names) -> Findings {
    let mut scanner = Scanner::new(page, names);
    let (mut start, mut index) = (0, 0);
    while start < page.text.len() {
        start = scanner.line(start, index);
        index += 1;
        start += surplus_blank_lines(page.text.get(start..).unwrap_or_default());
    }
    scanner.finish()
}

/// The bytes of the empty lines with which a text begins, less the few that make a difference.
fn surplus_blank_lines(text: &str) -> usize {
    text.bytes().take_while(|byte| *byte == b'\n').count().saturating_sub(3)
}

/// Lines of moves that are not yet in order.
#[derive(Default)]
struct Block<'a> {
    lines: Vec<Vec<Lexeme<'a>>>,
    heads: Vec<Token<'a>>,
    /// The number that opens its last numbered line, and the last number of all.
    numbers: Option<(u32, u32)>,
    /// Whether a sentence runs into it.
    is_mid_sentence: bool,
}

struct Scanner<'a> {
    page: &'a Page,
    names: &'a dyn Names,
    found: Findings,
    context: Context,
    /// What has been read since the last record, and will be the next one's.
    next: Run<'a>,
    /// The last record, or the last few that share their numbers.
    runs: Vec<Run<'a>>,
    between: Break,
    block: Block<'a>,
    sketchpad: Sketchpad<'a>,
    /// A line that heads the columns if rows follow it, and the blank lines since.
    heads: Option<(Vec<Token<'a>>, usize)>,
    noted_until: usize,
    gutter: Option<char>,
    is_paragraph_start: bool,
    is_mid_sentence: bool,
    packed_above: Option<usize>,
}

impl<'a> Scanner<'a> {
    fn new(page: &'a Page, names: &'a dyn Names) -> Self {
        let standing = Standing { is_marked: true, is_in_paragraph: false };
        let title = page.title.as_ref().and_then(|text| {
            match heading::classify(text.trim(), standing, names) {
                Text::Title(kind) => {
                    Some(Arc::new(Title { text: text.clone(), kind, start: None }))
                }
                _ => None,
            }
        });
        Self {
            page,
            names,
            found: Findings { is_bare: title.is_none(), ..Findings::default() },
            context: Context { title, ..Context::default() },
            next: Run { follows_title: true, ..Run::default() },
            runs: Vec::new(),
            between: Break::Title,
            block: Block::default(),
            sketchpad: Sketchpad::default(),
            heads: None,
            noted_until: 0,
            gutter: None,
            is_paragraph_start: true,
            is_mid_sentence: false,
            packed_above: None,
        }
    }

    fn text_of_line(&self, start: usize) -> &'a str {
        let rest = self.page.text.get(start..).unwrap_or_default();
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    /// Reads the line at an offset, and returns where the next one to read begins.
    fn line(&mut self, start: usize, index: usize) -> usize {
        let text = self.text_of_line(start);
        let next = start + text.len() + 1;
        let is_empty = text.trim().is_empty();
        if std::mem::replace(&mut self.is_paragraph_start, is_empty) && !is_empty {
            self.gutter = line::gutter_of(&self.page.text[start..]);
        }
        if self.noted_until <= start && embedded_pgn::opens_with_tag(text) {
            return self.pgn(start);
        }
        let tokens = line::tokens(&text[..text.floor_char_boundary(MAX_LINE)], start, self.gutter);
        if self.noted_until > start {
            let lexemes = lex(&self.page.text, &tokens, index, &mut self.noted_until);
            self.add_to_block(lexemes);
        } else if tokens.is_empty() || line::is_rule(&tokens) {
            self.blank(tokens.is_empty() && !text.contains('_'));
        } else {
            let is_packed = self.is_packed(&tokens, text, next);
            let (drawn, written) = drawing::part(&tokens, is_packed);
            if !drawn.is_empty() {
                self.sketchpad.add(drawn);
            }
            let is_row = !written.is_empty()
                && !line::is_rule(written)
                && self.written(written, index, !drawn.is_empty(), next);
            if drawn.is_empty() {
                self.end_drawing();
            }
            if is_row && text.len() > MAX_LINE {
                self.refuse_long_line(start..next - 1);
            }
        }
        next
    }

    /// Whether the line opens with a board's row that has no spaces, as the lines around it do.
    fn is_packed(&mut self, tokens: &[Token], text: &str, next: usize) -> bool {
        let width = drawing::packed_row(tokens).filter(|_| !self.names.is_title(text.trim()));
        let above = std::mem::replace(&mut self.packed_above, width);
        if width.is_some()
            && self.block.lines.is_empty()
            && is_level_row(text)
            && self.awaits_setup()
        {
            return true;
        }
        width.is_some_and(|width| {
            let below = self.text_of_line(next);
            let below = drawing::packed_row(&line::tokens(
                &below[..below.floor_char_boundary(200)],
                next,
                self.gutter,
            ));
            let slack = usize::from(text.contains('#') || text.contains("..")) * 2;
            [above, below].into_iter().flatten().any(|other| other.abs_diff(width) <= slack)
        })
    }

    /// Whether the last thing written is the title of a puzzle, whose start is drawn next.
    fn awaits_setup(&self) -> bool {
        let title = self.context.title.as_ref();
        self.next.follows_title
            && title.is_some_and(|title| self.names.starts_from_diagram(&title.text))
    }

    fn blank(&mut self, is_empty: bool) {
        self.end_block();
        self.between = self.between.max(Break::Space);
        (self.is_mid_sentence, self.packed_above) = (false, None);
        if let Some((_, blanks)) = &mut self.heads {
            *blanks += usize::from(is_empty);
        }
        if !self.sketchpad.goes_on_after_blank() {
            self.end_drawing();
        }
    }

    /// Sorts the written part of a line, and says whether it is moves.
    fn written(
        &mut self,
        tokens: &[Token<'a>],
        index: usize,
        is_beside: bool,
        next: usize,
    ) -> bool {
        let mut noted_until = self.noted_until;
        let lexemes = lex(&self.page.text, tokens, index, &mut noted_until);
        let text = &self.page.text[extent(tokens)];
        let is_title = !is_beside && text.len() < 200 && self.is_title(text, &lexemes);
        let is_tag = heading::opens_with_standard_tag(text);
        if let Some(lexemes) = self.as_moves(lexemes).filter(|_| !is_title && !is_tag) {
            self.noted_until = noted_until;
            self.add_to_block(lexemes);
            return true;
        }
        self.end_block();
        self.found.is_bare = false;
        if !is_title && is_heads(tokens, is_beside) {
            self.heads = Some((tokens.to_vec(), 0));
            self.between = self.between.max(Break::Space);
        } else {
            self.heads = None;
            self.text(tokens, is_beside, next);
        }
        false
    }

    /// A known title may look like moves: `1-11 Reversi`, `Connect6`.
    fn is_title(&self, text: &str, lexemes: &[Lexeme]) -> bool {
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 2);
        lexemes.len() <= 8
            && (has_word || Tally::of(lexemes).prose > 0)
            && self.names.is_title(text)
    }

    /// The lexemes of a line, if it is moves or closing words, less any words that introduce them.
    fn as_moves(&self, mut lexemes: Vec<Lexeme<'a>>) -> Option<Vec<Lexeme<'a>>> {
        let last =
            self.block.numbers.map(|(_, last)| last).or_else(|| self.runs.last()?.last_number());
        let opening = self.block.numbers.map(|(first, _)| first).or(last).unwrap_or(0);
        let lead = lexemes.iter().take_while(|lexeme| lexeme.kind == Kind::Bar).count();
        lexemes.drain(..lead);
        let first = lexemes.first_mut()?;
        let is_near = |value: &u32| {
            *value <= 1
                || [opening, last.unwrap_or(0)].iter().any(|known| value.abs_diff(*known) <= 9)
        };
        if let Some(value) = first.bare_number().filter(is_near) {
            first.kind = Kind::Number { value, resumes: false };
        }
        let (number, is_open) = (first.number(), !self.block.lines.is_empty());
        let tally = Tally::of(&lexemes);
        if let Some(number) = number {
            let is_due = is_open && number == opening + 1 && (tally.is_moves() || tally.prose <= 2);
            return (tally.first != Some(Class::Prose) || is_due).then_some(lexemes);
        }
        let is_label =
            |lexeme: &Lexeme| lexeme.kind == Kind::Word && lexeme.token.text.ends_with(':');
        let first_row = lexemes.iter().position(|lexeme| lexeme.number() == Some(1));
        if let Some(at) =
            first_row.filter(|at| !is_open && *at > 0 && Tally::of(&lexemes[..*at]).prose > 0)
        {
            // `The game went: 1. e4 ...`, with nothing but moves to the end of the line.
            let rest = Tally::of(&lexemes[at..]);
            return (rest.prose == 0 && (is_label(&lexemes[at - 1]) || rest.moves >= 8))
                .then(|| lexemes.split_off(at));
        }
        let is_in_turn = lexemes
            .iter()
            .filter_map(Lexeme::number)
            .next()
            .is_none_or(|next| next <= 1 || last.is_some_and(|last| next.abs_diff(last) <= 1));

        let is_moves = match is_open {
            _ if is_wordy_turn(&lexemes) => is_open || !self.is_mid_sentence,
            true => {
                tally.first != Some(Class::Prose)
                    && (tally.is_moves() || tally.first.is_none() || is_closing(&lexemes))
            }
            false if is_closing(&lexemes) => self.between < Break::Title,
            false if tally.first.is_none() => lexemes[0].token.text.starts_with('{'),
            false => tally.prose == 0 && !self.is_mid_sentence && names_a_cell(&lexemes),
        };
        (is_moves && is_in_turn).then_some(lexemes)
    }

    fn add_to_block(&mut self, lexemes: Vec<Lexeme<'a>>) {
        let Some(first) = lexemes.first().copied() else { return };
        let restarts = first
            .number()
            .zip(self.block.numbers)
            .is_some_and(|(next, (opening, _))| next <= 1 && next < opening);
        if restarts || self.block.lines.len() >= MAX_BLOCK_LINES {
            self.end_block();
        }
        if self.block.lines.is_empty() {
            let heads =
                self.heads.take().filter(|(_, blanks)| *blanks <= 1).map(|(heads, _)| heads);
            self.block.heads = heads
                .unwrap_or_else(|| self.sketchpad.take_heads(first.token.x, first.token.start));
            self.block.is_mid_sentence = std::mem::take(&mut self.is_mid_sentence);
        }
        if let Some(last) = lexemes.iter().rev().find_map(Lexeme::number) {
            self.block.numbers = Some((first.number().unwrap_or(last), last));
        }
        self.block.lines.push(lexemes);
    }

    fn end_block(&mut self) {
        if self.block.lines.is_empty() {
            return;
        }
        let Block { lines, heads, is_mid_sentence, .. } = std::mem::take(&mut self.block);
        let mut rows = block::rows(lines);
        if !block::is_moves(&rows) {
            (self.between, self.found.is_bare) = (self.between.max(Break::Prose), false);
            return;
        }
        // Numbers that start again begin another record, also at the head of a column.
        let restarts =
            |pair: &[RawRow]| matches!((pair[0].value(), pair[1].value()), (Some(2..), Some(..=1)));
        let starts: Vec<usize> = (1..rows.len()).filter(|at| restarts(&rows[at - 1..])).collect();
        let mut parts: Vec<Vec<RawRow>> =
            starts.iter().rev().map(|at| rows.split_off(*at)).collect();
        parts.push(rows);
        for rows in parts.into_iter().rev() {
            self.add_rows(rows, &heads, is_mid_sentence);
        }
    }

    fn add_rows(&mut self, rows: Vec<RawRow<'a>>, heads: &[Token<'a>], is_mid_sentence: bool) {
        let only_closes = rows.iter().all(|row| row.number.is_none() && is_closing(&row.lexemes));
        let goes_on = self.runs.first().is_some_and(|run| {
            only_closes && self.between < Break::Heading
                || run.goes_on_with(&rows, self.between, is_mid_sentence)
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
            let template =
                Run { context: self.context.clone(), ..Run::default() }.after(&self.next);
            let runs: Vec<Run> = sides
                .into_iter()
                .map(|rows| template.with(rows, heads.next().unwrap_or_default()))
                .collect();
            // A side line in the notes must not cut the record off from its next rows.
            if is_aside
                || only_closes
                || !self.runs.is_empty() && !runs.iter().any(Run::may_grow_into_a_record)
            {
                self.between = self.between.max(Break::Prose);
                return;
            }
            self.end_runs(false);
            (self.runs, self.next) = (runs, Run::default());
        }
        self.between = Break::None;
    }

    /// A line that looked like a heading is none if the record goes on after it.
    fn take_back_heading(&mut self) {
        let Some(run) = self.runs.first() else { return };
        let section = run.context.section;
        for drawing in
            self.found.drawings.iter_mut().rev().take_while(|drawing| drawing.section > section)
        {
            drawing.section = section;
        }
        (self.context, self.next) = (run.context.clone(), Run::default());
    }

    fn end_runs(&mut self, is_page_end: bool) {
        let is_alone = is_page_end && self.found.is_bare;
        for run in std::mem::take(&mut self.runs).into_iter().filter(|run| run.is_record(is_alone))
        {
            let draft = tidy::draft(&run, &|offset| self.page.place(offset).line);
            self.found.records.push(Finding { draft, context: run.context, is_pgn: false });
        }
    }

    fn end_drawing(&mut self) {
        let is_awaited = self.sketchpad.has_lines() && self.awaits_setup();
        if let Some(drawing) = self.sketchpad.finish(self.context.section, is_awaited) {
            self.found.drawings.push(drawing);
            self.found.is_bare = false;
        }
    }

    fn text(&mut self, tokens: &[Token<'a>], is_beside: bool, next: usize) {
        let span = extent(tokens);
        let text = &self.page.text[span.clone()];
        let line_start = self.page.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let standing = Standing {
            is_marked: self.page.headings.binary_search(&line_start).is_ok(),
            is_in_paragraph: self.is_mid_sentence
                || text.len() > 40 && self.text_of_line(next).starts_with(char::is_lowercase),
        };
        let kind =
            if is_beside { Text::Prose } else { heading::classify(text, standing, self.names) };
        self.is_mid_sentence = kind == Text::Prose
            && !is_beside
            && text.ends_with(|c: char| c.is_alphanumeric() || c == ',');
        match kind {
            Text::Prose => {
                self.between = self.between.max(Break::Prose);
                self.next.follows_title = false;
                self.next.tags.retain(|(name, _)| heading::is_standard_tag(name));
            }
            Text::Heading => self.open_section(Break::Heading, span.start),
            Text::Tags(tags) => self.tags(tags, span.start),
            Text::Title(kind) => {
                let title = Some(Arc::new(Title {
                    text: text.split_whitespace().collect::<Vec<_>>().join(" "),
                    kind,
                    start: Some(span.start),
                }));
                if kind == TitleKind::Unsure {
                    self.open_section(Break::Heading, span.start);
                    self.context.doubt = title;
                } else {
                    self.next = Run::default();
                    self.open_section(Break::Title, span.start);
                    (self.context.title, self.context.doubt, self.next.follows_title) =
                        (title, None, true);
                }
            }
        }
    }

    fn tags(&mut self, tags: Vec<(String, String)>, start: usize) {
        if tags.iter().any(|(name, _)| matches!(&**name, "White" | "Black" | "Players" | "Event")) {
            self.open_section(Break::Heading, start);
        }
        self.between = self.between.max(Break::Prose);
        let owner = self.runs.first_mut().filter(|run| {
            run.context.section == self.context.section
                && matches!(&tags[..], [(name, _)] if name == "Result")
                && !run.has_tag("Result")
        });
        let owner = owner.unwrap_or(&mut self.next);
        owner.tags.extend(tags);
        owner.tags.drain(..owner.tags.len().saturating_sub(64));
    }

    fn open_section(&mut self, strength: Break, start: usize) {
        self.end_drawing();
        self.context.section += 1;
        self.between = self.between.max(strength);
        self.next.opening.get_or_insert(start);
    }

    /// Hands the PGN that begins here to its own reader, and returns where it ends.
    fn pgn(&mut self, start: usize) -> usize {
        self.blank(true);
        self.end_drawing();
        self.end_runs(false);
        let end = embedded_pgn::end_of(&self.page.text, start);
        let finding = |draft| Finding { draft, context: self.context.clone(), is_pgn: true };
        self.found.records.extend(pgn::drafts(self.page, start..end).into_iter().map(finding));
        (self.next, self.between, self.found.is_bare, self.is_paragraph_start) =
            (Run::default(), Break::Title, false, true);
        end
    }

    fn refuse_long_line(&mut self, span: crate::record::Span) {
        self.end_block();
        if self.runs.pop().is_some() {
            let limit = if span.len() > crate::record::MAX_RECORD_BYTES {
                crate::read::too_many_bytes()
            } else {
                crate::read::too_many_turns()
            };
            let draft =
                Draft { record: Record::unknown(), span, refusal: Some(limit), ..Draft::default() };
            self.found.records.push(Finding {
                draft,
                context: self.context.clone(),
                is_pgn: false,
            });
        }
    }

    fn finish(mut self) -> Findings {
        self.end_block();
        self.end_drawing();
        self.end_runs(true);
        self.found
    }
}

/// Whether a line of one word is a row of a puzzle rather than a name.
fn is_level_row(text: &str) -> bool {
    !text.contains(char::is_lowercase)
}

/// Whether a line is only closing words: `Black resigns`, `1-0 (35-29)`.
fn is_closing(lexemes: &[Lexeme]) -> bool {
    let words: Vec<&str> = lexemes
        .iter()
        .filter(|lexeme| lexeme.kind == Kind::Word)
        .map(|word| word.token.text)
        .take(9)
        .collect();
    let mut rest = &words[..];
    while let Some((_, used)) = closing_at(rest) {
        rest = &rest[used..];
    }
    !words.is_empty() && rest.is_empty() || matches!(lexemes, [star] if star.token.text == "*")
}

/// Whether a line is only a turn that names no cell: `B takes black.`, `pass`.
fn is_wordy_turn(lexemes: &[Lexeme]) -> bool {
    let words: Vec<&str> = lexemes.iter().take(4).map(|lexeme| lexeme.token.text).collect();
    words == ["pass"] || is_declaration(&words.join(" "))
}

/// Without a number, letters alone are more likely players: `S N S N`, `H - S, 2004`.
fn names_a_cell(lexemes: &[Lexeme]) -> bool {
    let has_digit = |lexeme: &&Lexeme| lexeme.token.text.contains(|c: char| c.is_ascii_digit());
    lexemes.iter().filter(has_digit).any(|lexeme| Tally::of(&[*lexeme]).moves > 0)
}

/// Whether a line could head columns of moves: a few names, well apart.
fn is_heads(tokens: &[Token], is_beside: bool) -> bool {
    let is_name = |token: &Token| !token.text.contains(|c: char| c.is_ascii_digit() || c == ':');
    let is_apart = tokens.len() > 1
        && tokens
            .windows(2)
            .all(|pair| gap(&pair[0], &pair[1]) >= 2 || pair.iter().any(|token| token.text == "|"));
    let names_opener = matches!(tokens, [_, last] if matches!(last.text, "first" | "starts") && tokens[0].text.len() > 1);
    let is_ruled = matches!(tokens, [only] if only.text.starts_with('='));
    tokens.len() <= 9
        && tokens.iter().all(is_name)
        && (is_apart || is_beside || names_opener || is_ruled)
}
