//! Walks down a page line by line, and sorts each into a record, a drawing or the text around.

mod boxed;
mod drawn;
mod text;

use std::cell::Cell;

use super::book::Book;
use super::diagram::DiagramBuilder;
use super::evidence::EVIDENCE;
use super::footnotes::{self, Footnote};
use super::gather::Gatherer;
use super::heading::Text;
use super::lexeme::{Kind, Lexeme, lex, number_in};
use super::line::{self, Token, extent};
use super::run::Break;
use super::vocabulary::{Class, Vocabulary, cells_in, is_pronounceable, letter_runs};
use super::{Label, Lexicon, ScannedPage, block, drawing, odds, row, tags};
use crate::input::Page;
use crate::read::{embedded_pgn, pgn};

/// Only so much of a line is cut into tokens. A longer one is prose, or past a record's limits.
const MAX_LINE: usize = 4 << 20;

/// Finds the records and drawings of a page.
pub(crate) fn scan(page: &Page, lexicon: &dyn Lexicon) -> ScannedPage {
    scan_into(ScannedPage::default(), page, lexicon)
}

/// What each line of a page is taken for, and each run of rows, in written order.
pub(crate) fn explain(page: &Page, lexicon: &dyn Lexicon) -> Vec<Label> {
    let found = ScannedPage { labels: Some(Vec::new()), ..ScannedPage::default() };
    let mut labels = scan_into(found, page, lexicon).labels.unwrap_or_default();
    labels.sort_by_key(|label| label.span.start);
    labels
}

fn scan_into(found: ScannedPage, page: &Page, lexicon: &dyn Lexicon) -> ScannedPage {
    let mut scanner = Scanner::new(page, Gatherer::new(page, Vocabulary::new(lexicon), found));
    let (mut start, mut index) = (0, 0);
    while start < page.text.len() {
        if let Some(limit) = scanner.gatherer.found.excess() {
            return ScannedPage::refusing(start, &limit);
        }
        start = scanner.line(start, index);
        index += 1;
        start += surplus_blank_lines(page.text.get(start..).unwrap_or_default());
    }
    scanner.gatherer.end_block();
    scanner.end_drawing();
    let has_tables = scanner.book.finish(&mut scanner.gatherer);
    let mut found = scanner.gatherer.finish(has_tables);
    scanner.book.lend_boards(&mut found.records);
    odds::note(&mut found.records, &page.text);
    footnotes::attach(&scanner.footnotes, &mut found.records, &page.text);
    let last = found.records.last().map_or(0, |last| last.draft.span.start);
    found.excess().map_or(found, |limit| ScannedPage::refusing(last, &limit))
}

/// How many of the empty lines that begin a text can be skipped: more than three change nothing.
fn surplus_blank_lines(text: &str) -> usize {
    text.bytes().take_while(|byte| *byte == b'\n').count().saturating_sub(3)
}

struct Scanner<'a> {
    page: &'a Page,
    lexicon: &'a dyn Lexicon,
    gatherer: Gatherer<'a>,
    book: Book<'a>,
    footnotes: Vec<Footnote>,
    /// Where the last boxed diagram ends, with its caption.
    captioned_until: usize,
    builder: DiagramBuilder<'a>,
    /// A line that heads the columns if rows follow it, and the blank lines since.
    heads: Option<(Vec<Token<'a>>, usize)>,
    /// Where the last note in brackets ends, which may be on a later line.
    noted_until: usize,
    /// The column of the note beside the last row, which further lines may hang from.
    note_column: Option<usize>,
    gutter: Option<char>,
    is_paragraph_start: bool,
    is_mid_sentence: bool,
    /// The width of the line above, if it may be a board's row without spaces.
    packed_above: Option<usize>,
    /// The last answer of `look_for_diagram`.
    drawn_below: Cell<(usize, Option<usize>)>,
}

impl<'a> Scanner<'a> {
    fn new(page: &'a Page, gatherer: Gatherer<'a>) -> Self {
        Self {
            page,
            lexicon: gatherer.vocabulary.lexicon,
            gatherer,
            book: Book::new(page),
            footnotes: Vec::new(),
            captioned_until: 0,
            builder: DiagramBuilder::default(),
            heads: None,
            noted_until: 0,
            note_column: None,
            gutter: None,
            is_paragraph_start: true,
            is_mid_sentence: false,
            packed_above: None,
            drawn_below: Cell::default(),
        }
    }

    fn text_of_line(&self, start: usize) -> &'a str {
        let rest = self.page.text.get(start..).unwrap_or_default();
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    /// The tokens at the start of a line further down.
    fn peek(&self, start: usize) -> Vec<Token<'a>> {
        let rest = self.page.text.get(start..).unwrap_or_default();
        let near = &rest[..rest.floor_char_boundary(200)];
        line::tokens(near.split('\n').next().unwrap_or(near), start, self.gutter)
    }

    fn label(&mut self, tokens: &[Token], name: &'static str, why: impl FnOnce() -> String) {
        self.gatherer.found.label(extent(tokens), name, why);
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
        if self.noted_until <= start
            && text.trim_start().starts_with("$$")
            && let count @ 1.. = drawing::dollar_lines(&self.page.text[start..])
        {
            return self.dollar_diagram(start, count);
        }
        if self.noted_until <= start && text.len() <= MAX_LINE {
            if let Some(next) = self.boxed_diagram(start, text).or_else(|| self.footnote(start)) {
                return next;
            }
            if let Some(next) = self.book.line(start, text, index, &mut self.gatherer) {
                self.end_layout();
                return next;
            }
        }
        let tokens = line::tokens(&text[..text.floor_char_boundary(MAX_LINE)], start, self.gutter);
        let note_column = self.note_column.take();
        if self.noted_until > start {
            let vocabulary = &self.gatherer.vocabulary;
            let lexemes = lex(self.page, vocabulary, &tokens, index, &mut self.noted_until);
            self.label(&tokens, "row", || "a note in brackets goes on".to_owned());
            self.add_moves(lexemes);
        } else if tokens.is_empty() || line::is_rule(&tokens) {
            self.blank(tokens.is_empty() && !text.contains('_'));
        } else if note_column.is_some_and(|column| self.hangs_from(column, &tokens)) {
            self.label(&tokens, "note", || "it hangs from the note above".to_owned());
            let note = |token| Lexeme {
                kind: Kind::Note,
                class: Class::Prose,
                is_bold: false,
                token,
                line: index,
            };
            self.add_moves(tokens.into_iter().map(note).collect());
            self.note_column = note_column;
        } else if row::is_crosstable(&tokens) {
            self.label(&tokens, "prose", || "a row of a crosstable".to_owned());
            self.end_layout();
            self.gatherer.text(Text::Prose, extent(&tokens));
        } else if let Some(position) =
            drawing::fen_in(&tokens).filter(|_| !self.is_fen_tag(text, next))
        {
            self.label(&tokens, "diagram", || "a position in FEN".to_owned());
            self.end_layout();
            self.add_diagram(&[position.to_vec()]);
            self.gatherer.outline.next.has_position = true;
            self.gatherer.outline.interrupt(Break::Space);
        } else {
            let is_packed = self.is_packed(&tokens, text, next);
            let (drawn, written) = match drawing::split(&tokens, is_packed, self.builder.columns())
            {
                ([], written) => self.split_at_margin(written, next),
                ([left, ..], [right, ..]) if self.are_labels(left, right) => {
                    tokens.split_at(tokens.partition_point(|it| it.start <= right.start))
                }
                split => split,
            };
            if !drawn.is_empty() {
                self.label(drawn, "diagram", String::new);
                self.builder.add(drawn);
            }
            let is_row = !written.is_empty()
                && !line::is_rule(written)
                && self.written(written, index, !drawn.is_empty(), next);
            let passes_diagram =
                is_row && self.builder.has_lines() && self.margin(written, next).is_some();
            if drawn.is_empty() && !passes_diagram {
                self.end_drawing();
            }
            if is_row && text.len() > MAX_LINE {
                self.gatherer.refuse_long_line(start..next - 1);
            }
        }
        next
    }

    fn end_layout(&mut self) {
        self.gatherer.end_block();
        self.end_drawing();
        (self.heads, self.is_mid_sentence) = (None, false);
    }

    /// Whether a line goes on with the note that begins at a column of the line above.
    fn hangs_from(&self, column: usize, tokens: &[Token]) -> bool {
        let number = number_in(tokens[0].text).map(|(value, ..)| value);
        let is_due = |due: row::Expectation| number.is_some_and(due.is_due) && tokens.len() < 4;
        let is_move = cells_in(tokens[0].text) > 0
            && tokens.get(1).is_none_or(|next| line::gap(&tokens[0], next) > 1);
        let has_word =
            tokens.iter().any(|token| token.text.len() > 1 && is_pronounceable(token.text));
        tokens[0].x.abs_diff(column) <= 2
            && has_word
            && !is_move
            && !self.gatherer.expecting(false, is_due)
    }

    fn blank(&mut self, is_empty: bool) {
        self.gatherer.blank();
        (self.is_mid_sentence, self.packed_above) = (false, None);
        if let Some((_, blanks)) = &mut self.heads {
            *blanks += usize::from(is_empty);
        }
        if !self.builder.goes_on_after_blank() {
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
        let lexemes = lex(self.page, &self.gatherer.vocabulary, tokens, index, &mut noted_until);
        let text = &self.page.text[extent(tokens)];
        // A known title may look like moves: `1-11 Reversi`, `Connect6`.
        let has_word = || letter_runs(text).any(|run| run.len() > 2);
        let is_short = text.len() < 200 && lexemes.len() <= 8;
        let is_title =
            !is_beside && is_short && has_word() && self.lexicon.game_titled(text).is_some();
        let mut moves = lexemes.clone();
        let score =
            self.gatherer.expecting(self.is_mid_sentence, |due| row::score(&mut moves, due));
        // `White: e4` is a move.
        let is_move = lexemes.get(1).is_some_and(|value| {
            value.number().is_some()
                || value.is(Class::Move) && !value.token.text.starts_with(char::is_numeric)
        });
        let is_tag = tags::opening_name(text)
            .is_some_and(|name| !(is_move && matches!(name, "White" | "Black" | "Opening")));
        if EVIDENCE.row.accepts(&score) && !is_title && !is_tag {
            self.label(tokens, "row", || score.to_string());
            self.noted_until = noted_until;
            self.is_mid_sentence &= moves.len() == lexemes.len();
            self.note_column = block::hanging_note(&moves);
            self.add_moves(moves);
            return true;
        }
        if !is_beside && text.starts_with(char::is_lowercase) {
            self.gatherer.sentence_goes_on();
        }
        // What stands beside a diagram does not end the columns next to it.
        if is_beside {
            self.gatherer.blank()
        } else {
            self.gatherer.end_block()
        }
        self.gatherer.found.is_bare = false;
        self.gatherer.pass_over(&lexemes);
        let is_underlined = self.is_underlined(tokens, next);
        if !is_title
            && row::is_heads(tokens, is_beside)
            && (is_beside || !is_underlined || !text.ends_with(')'))
        {
            self.label(tokens, "heads", || "a few names, well apart".to_owned());
            self.heads = Some((tokens.to_vec(), 0));
            self.gatherer.outline.interrupt(Break::Space);
        } else if is_beside {
            self.label(tokens, "prose", || "beside a diagram".to_owned());
            (self.heads, self.is_mid_sentence) = (None, false);
            if !self.gatherer.has_block() {
                self.gatherer.text(Text::Prose, extent(tokens));
            }
        } else {
            self.heads = None;
            self.end_drawing();
            self.text(tokens, lexemes, is_underlined, next);
        }
        false
    }

    fn add_moves(&mut self, lexemes: Vec<Lexeme<'a>>) {
        let Some(first) = lexemes.first().map(|first| first.token) else { return };
        let heads = || match self.heads.take().filter(|(_, blanks)| *blanks <= 1) {
            Some((heads, _)) => heads,
            None => self.builder.take_heads(first.x, first.start),
        };
        self.gatherer.add_line(lexemes, std::mem::take(&mut self.is_mid_sentence), heads);
    }

    /// Hands the PGN that begins here to its own reader, and returns where it ends.
    fn pgn(&mut self, start: usize) -> usize {
        self.blank(true);
        self.end_drawing();
        let end = embedded_pgn::end_of(&self.page.text, start);
        self.gatherer.found.label(start..start + self.text_of_line(start).len(), "pgn", || {
            "a tag pair opens it".to_owned()
        });
        self.gatherer.add_pgn(pgn::each_draft(self.page, start..end));
        self.is_paragraph_start = true;
        end
    }

    /// Takes the footnote that begins here, if one does, and returns where the next line begins.
    fn footnote(&mut self, start: usize) -> Option<usize> {
        let footnote = footnotes::opening(&self.page.text, start)?;
        let span = footnote.span.clone();
        self.end_layout();
        self.gatherer.found.label(span.clone(), "footnote", String::new);
        self.gatherer.text(Text::Prose, span.clone());
        self.footnotes.push(footnote);
        self.is_paragraph_start = true;
        Some(span.end + self.text_of_line(span.end).len() + 1)
    }
}
