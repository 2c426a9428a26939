//! The games of chess books, mostly in descriptive notation or old algebraic. Each game or example
//! is a "table" of numbered rows. A move there may be several words, so rows are found before any
//! line is cut into words. Only rows are the game: no move that a note quotes ever joins it.

mod above;
mod follow;
mod printed;
mod rows;
mod table;
mod text;

pub(crate) use text::{as_comment, is_transcribed, moves_in};
pub(super) use text::{caption_number, closing_bracket, names_a_game, occasion};

use self::above::{Above, Board, HEADING_REACH};
use self::follow::{Aside, Target};
use self::printed::{Printed, PrintedRow};
use self::rows::indent;
use self::table::Table;
use super::gather::Gatherer;
use super::heading::Text;
use super::{drawing, line};
use crate::input::Page;
use crate::record::Span;

#[derive(Default)]
pub(super) struct Book<'a> {
    text: &'a str,
    /// Whether the page has a numbered move that only such a book would write.
    has_old_moves: bool,
    /// Whether it has a transcribed book's marks, and so may have tables in today's notation.
    is_transcribed: bool,
    /// The tables that may yet go on, with the one that did so last at the end.
    open: Vec<Table>,
    aside: Option<Aside>,
    /// Where the rows of the line above went, if it had any.
    block: Option<Target>,
    is_in_aside: bool,
    /// The rows of further columns, with their lines, until the first column reaches them.
    columns: Vec<Vec<(PrintedRow, usize)>>,
    above: Above,
    /// Where the last title of a game begins.
    title: Option<usize>,
    /// Whether prose is a note on the last move, as it is until a heading.
    takes_notes: bool,
    /// The column of White's moves.
    white_column: Option<usize>,
    /// Where the paragraph ends, and whether it quotes a book's moves.
    paragraph: (usize, bool),
    /// The end of the last run of moves that proved to be a quotation, and need not be read again.
    quoted_until: usize,
    /// The indent and the length of the line above, if that is prose.
    prose_above: Option<(usize, usize)>,
    boards: Vec<Board>,
    /// The number of the diagram that the text has referred to last.
    reference: Option<u32>,
    /// Where each table begins, with the number of the diagram that it refers to.
    references: Vec<(usize, Option<u32>)>,
}

impl<'a> Book<'a> {
    pub fn new(page: &'a Page) -> Self {
        let text = &*page.text;
        let has_old_moves = text::numbered_moves(text).any(|(.., found)| found.is_telling);
        let is_transcribed = page.is_from_book || is_transcribed(text);
        Self { text, has_old_moves, is_transcribed, ..Self::default() }
    }

    /// Takes the line at an offset if it is a book's row or note, and returns where to go on.
    pub fn line(
        &mut self,
        start: usize,
        line: &str,
        index: usize,
        to: &mut Gatherer,
    ) -> Option<usize> {
        if !self.has_old_moves && !self.is_transcribed || !to.may_hold_table(start) {
            return None;
        }
        let end = start + line.len();
        if line.trim().is_empty() {
            (self.block, self.prose_above, self.is_in_aside) = (None, None, false);
            return None;
        }
        let title = to.outline.context.title_near(start, self.text).and_then(|title| title.start);
        if title > self.title {
            self.title = title;
            self.end_tables();
        }
        let is_first = start >= self.paragraph.0;
        if is_first {
            let length =
                self.text[start..].split_inclusive('\n').take_while(|it| !it.trim().is_empty());
            let end = start + length.map(str::len).sum::<usize>();
            self.paragraph =
                (end, !self.is_left_to_page(start..end, to) && self.is_books(start..end));
        }
        if let Some(end) = self.rows(start..end, index, to) {
            return Some(end + self.text[end..].find('\n').unwrap_or(self.text.len() - end) + 1);
        }
        let has_rows = self.block.take().is_some();
        if drawing::split(&line::tokens(line, start, None), false, 0..0).0.len() > 3 {
            self.above.has_position = true;
            return None;
        }
        let is_heading = self.read_above(start, line, is_first);
        if !is_heading {
            self.note(start + line.len() - line.trim_start().len()..end);
        }
        self.prose_above = (!is_heading && !has_rows).then_some((indent(line), line.trim().len()));
        // A title or a tag above the rows is for the page to read.
        let may_be_title = !has_rows
            && (text::players(line).is_none() || !self.may_lead_to_table(end))
            && caption_number(line).is_none();
        if may_be_title
            && (!self.paragraph.1
                || line.starts_with("FEN")
                || !line.contains(|c: char| c.is_ascii_digit()))
        {
            return None;
        }
        to.found.label(start..end, "note", || "it stands among a book's moves".to_owned());
        to.end_block();
        to.text(Text::Prose, start..end);
        to.keep_prose(start..end);
        Some(end + 1)
    }

    fn note(&mut self, span: Span) {
        if let Some(table) = self.open.last_mut().filter(|_| self.takes_notes) {
            table.lengthen_note(span, self.text);
        }
    }

    /// Makes records of the tables that are still open, and says whether the page has had any.
    pub fn finish(&mut self, to: &mut Gatherer) -> bool {
        self.end_columns(to);
        self.end_aside(to);
        self.close_tables(0, to);
        !self.references.is_empty()
    }

    /// Whether the ordinary page reader should have a paragraph: its first move is in today's
    /// notation, and it stands right below a game's title or continues that reader's record.
    fn is_left_to_page(&self, paragraph: Span, to: &Gatherer) -> bool {
        let first = text::numbered_moves(&self.text[paragraph]).next();
        first.is_some_and(|(_, number, found)| {
            let goes_on = number > 1 && to.has_run() && self.open.iter().all(|it| it.is_over);
            !found.is_old
                && (goes_on || to.outline.next.follows_title && to.outline.context.title.is_some())
        })
    }

    /// Whether the next moves below an offset may be a table's, and so not the page's to read.
    fn may_lead_to_table(&self, offset: usize) -> bool {
        let near = &self.text[offset..self.text.floor_char_boundary(offset + HEADING_REACH)];
        text::numbered_moves(near).next().map_or(self.has_old_moves, |(at, _, found)| {
            let start = near[..at].rfind('\n').map_or(0, |above| above + 1);
            let end = near[at..].find("\n\n").map_or(near.len(), |length| at + length);
            found.is_old || self.is_books(offset + start..offset + end)
        })
    }

    /// Whether a paragraph has a book's moves. Running text in today's notation is left to the page,
    /// unless it is a note on a table.
    fn is_books(&self, paragraph: Span) -> bool {
        let text = &self.text[paragraph.clone()];
        let is_pawn_move = |word: &&str| {
            matches!(
                word.as_bytes(),
                [.., b'.', b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8']
            )
        };
        let words: Vec<&str> = text.split_whitespace().take(40).collect();
        let is_modern_game =
            words.windows(2).any(|pair| pair[0].starts_with("1.") && pair.iter().any(is_pawn_move));
        let is_row = |line: &str| {
            Printed::of(line, 0..line.len(), false)
                .is_some_and(|it| it.is_spread && it.slots().all(|slot| slot.is_old.is_some()))
        };
        let is_modern_table =
            || text.lines().take(4).any(is_row) && moves_in(text).next().is_some();
        let is_note = || {
            self.open.last().is_some_and(|it| !it.is_over)
                && text::numbered_moves(text).next().is_some()
        };
        !is_modern_game && self.has_old_moves && moves_in(text).any(|(_, found)| found.is_old)
            || self.is_transcribed && (is_modern_table() || !is_modern_game && is_note())
    }
}
