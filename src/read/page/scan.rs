//! Walks down a page line by line, and sorts each into a record, a drawing or the text around.

use super::drawing::{self, DiagramBuilder};
use super::gather::Gatherer;
use super::heading::{self, LineContext, Text};
use super::lexeme::{Lexeme, lex};
use super::line::{self, Token, extent};
use super::run::Break;
use super::{Names, ScannedPage, row_test, tags};
use crate::input::Page;
use crate::read::{embedded_pgn, pgn};

/// Only so much of a line is cut into tokens. A longer one is prose, or past a record's limits.
const MAX_LINE: usize = 4 << 20;

/// A page is judged as a whole, and each record of it takes some kilobytes until then.
const MAX_FINDINGS: usize = 50_000;

/// Finds the records and drawings of a page.
pub(crate) fn scan(page: &Page, names: &dyn Names) -> ScannedPage {
    let mut scanner = Scanner::new(page, names);
    let (mut start, mut index) = (0, 0);
    while start < page.text.len() {
        if scanner.gatherer.found.records.len().max(scanner.gatherer.found.drawings.len())
            > MAX_FINDINGS
        {
            return ScannedPage::refusing(
                start,
                "the page has more than 50,000 records or diagrams, which is the limit",
            );
        }
        start = scanner.line(start, index);
        index += 1;
        start += surplus_blank_lines(page.text.get(start..).unwrap_or_default());
    }
    scanner.gatherer.end_block();
    scanner.end_drawing();
    scanner.gatherer.finish()
}

/// The bytes of the empty lines with which a text begins, less the few that make a difference.
fn surplus_blank_lines(text: &str) -> usize {
    text.bytes().take_while(|byte| *byte == b'\n').count().saturating_sub(3)
}

struct Scanner<'a> {
    page: &'a Page,
    names: &'a dyn Names,
    gatherer: Gatherer<'a>,
    sketchpad: DiagramBuilder<'a>,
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
        Self {
            page,
            names,
            gatherer: Gatherer::new(page, names),
            sketchpad: DiagramBuilder::default(),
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
            self.add_moves(lexemes);
        } else if tokens.is_empty() || line::is_rule(&tokens) {
            self.blank(tokens.is_empty() && !text.contains('_'));
        } else if row_test::is_crosstable(&tokens) {
            self.gatherer.end_block();
            self.end_drawing();
            self.gatherer.text(Text::Prose, extent(&tokens));
            (self.heads, self.is_mid_sentence) = (None, false);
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
                self.gatherer.refuse_long_line(start..next - 1);
            }
        }
        next
    }

    /// Whether the line opens with a board's row that has no spaces, as the lines around it do.
    fn is_packed(&mut self, tokens: &[Token], text: &str, next: usize) -> bool {
        let width = drawing::packed_row(tokens).filter(|_| !self.names.is_title(text.trim()));
        let above = std::mem::replace(&mut self.packed_above, width);
        // A row of a puzzle has no lower case, as a name has.
        let is_level_row = || !self.gatherer.has_block() && !text.contains(char::is_lowercase);
        if width.is_some() && is_level_row() && self.awaits_setup() {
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
        let outline = &self.gatherer.outline;
        let title = outline.context.title.as_ref().filter(|_| outline.next.follows_title);
        title.is_some_and(|title| self.names.starts_from_diagram(&title.text))
    }

    fn blank(&mut self, is_empty: bool) {
        self.gatherer.blank();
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
        let is_title = !is_beside && row_test::is_title(text, &lexemes, self.names);
        let moves = row_test::as_moves(lexemes, self.gatherer.expectation(self.is_mid_sentence));
        if let Some(lexemes) = moves.filter(|_| !is_title && !tags::opens_with_standard(text)) {
            self.noted_until = noted_until;
            self.add_moves(lexemes);
            return true;
        }
        if !is_beside && text.starts_with(char::is_lowercase) {
            self.gatherer.sentence_goes_on();
        }
        self.gatherer.end_block();
        self.gatherer.found.is_bare = false;
        if !is_title && row_test::is_heads(tokens, is_beside) {
            self.heads = Some((tokens.to_vec(), 0));
            self.gatherer.outline.interrupt(Break::Space);
        } else {
            self.heads = None;
            self.text(tokens, is_beside, next);
        }
        false
    }

    fn add_moves(&mut self, lexemes: Vec<Lexeme<'a>>) {
        let Some(first) = lexemes.first().map(|first| first.token) else { return };
        if self.gatherer.make_way_for(&lexemes) {
            let heads = self.heads.take().filter(|(_, blanks)| *blanks <= 1);
            let heads = heads.map_or_else(
                || self.sketchpad.take_heads(first.x, first.start),
                |(heads, _)| heads,
            );
            self.gatherer.open_block(heads, std::mem::take(&mut self.is_mid_sentence));
        }
        self.gatherer.add_line(lexemes);
    }

    fn end_drawing(&mut self) {
        let is_awaited = self.sketchpad.has_lines() && self.awaits_setup();
        let section = self.gatherer.outline.context.section;
        if let Some(drawing) = self.sketchpad.finish(section, is_awaited) {
            self.gatherer.found.drawings.push(drawing);
            self.gatherer.found.is_bare = false;
        }
    }

    fn text(&mut self, tokens: &[Token<'a>], is_beside: bool, next: usize) {
        let span = extent(tokens);
        let text = &self.page.text[span.clone()];
        let line_start = self.page.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let standing = LineContext {
            is_marked: self.page.headings.binary_search(&line_start).is_ok(),
            is_in_paragraph: self.is_mid_sentence
                || text.len() > 40 && self.text_of_line(next).starts_with(char::is_lowercase),
        };
        let mut kind = Text::Prose;
        if !is_beside {
            kind = heading::classify(text, standing, self.names);
            self.end_drawing();
        }
        self.is_mid_sentence = kind == Text::Prose
            && !is_beside
            && text.ends_with(|c: char| c.is_alphanumeric() || c == ',');
        self.gatherer.text(kind, span);
    }

    /// Hands the PGN that begins here to its own reader, and returns where it ends.
    fn pgn(&mut self, start: usize) -> usize {
        self.blank(true);
        self.end_drawing();
        let end = embedded_pgn::end_of(&self.page.text, start);
        self.gatherer.add_pgn(pgn::drafts(self.page, start..end));
        self.is_paragraph_start = true;
        end
    }
}
