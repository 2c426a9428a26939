//! Setting text in lines: white space collapses, and blocks ask for line ends.

use std::ops::Range;

use super::references::{escape, reference};
use super::{Flow, width};
use crate::input::InputError;
use crate::input::decode::is_invisible;
use crate::input::text::{Edit, Encoder, Regions, Writer};

/// Spaces and line ends that markup asks for are "owed", and only written ("paid") once some text
/// follows. So none is doubled, and none ends a line or the page.
pub(super) struct Typesetter<'w, 'a> {
    source: &'a [u8],
    pub writer: &'w mut Writer<'a>,
    /// Characters on the line so far.
    column: usize,
    /// How many line ends the output ends in. The top of the page needs none.
    line_ends: usize,
    owed_line_ends: usize,
    owed_space: Option<Range<usize>>,
    owed_column: Option<usize>,
    pub owed_number: Option<i64>,
    /// The level of a heading that has begun, and has no text yet.
    pub owed_heading: Option<u8>,
    /// Whether a tag has just ended the line, so that a typed line end adds nothing.
    follows_tag: bool,
    contexts: Regions<Context>,
}

/// How new text must be written at some place of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Context {
    flow: Flow,
    is_literal: bool,
}

impl<'w, 'a> Typesetter<'w, 'a> {
    pub fn new(source: &'a [u8], writer: &'w mut Writer<'a>) -> Self {
        Self {
            source,
            writer,
            column: 0,
            line_ends: 2,
            owed_line_ends: 0,
            owed_space: None,
            owed_column: None,
            owed_number: None,
            owed_heading: None,
            follows_tag: false,
            contexts: Regions::default(),
        }
    }

    /// Asks for a new line, or with 2 for a blank line as well.
    pub fn end_block(&mut self, line_ends: usize) {
        self.owed_line_ends = self.owed_line_ends.max(line_ends);
        (self.owed_space, self.owed_column, self.follows_tag) = (None, None, true);
    }

    /// Asks for the next text to stand at a column, or at least apart from what is before it.
    pub fn move_to(&mut self, column: usize) {
        (self.owed_space, self.owed_column) = (None, Some(column));
    }

    /// Asks for a space before the next text, unless it opens a line.
    pub fn set_apart(&mut self) {
        if self.owed_space.is_none() && self.owed_column.is_none() {
            self.owed_column = Some(0);
        }
    }

    /// The text just before the next, if nothing is to come between them.
    pub fn touching(&self) -> &[u8] {
        let is_apart =
            self.owed_space.is_some() || self.owed_column.is_some() || self.owed_line_ends > 0;
        if is_apart { b"" } else { self.writer.output() }
    }

    pub fn break_tag(&mut self, span: Range<usize>) {
        self.break_line(span);
        self.follows_tag = true;
    }

    fn break_line(&mut self, span: Range<usize>) {
        self.pay_line_ends();
        self.writer.skip_to(span.start);
        self.writer.put(span.end, b"\n");
        (self.column, self.owed_space, self.owed_column) = (0, None, None);
        self.line_ends += 1;
    }

    pub fn text(&mut self, range: Range<usize>, flow: Flow, is_literal: bool) {
        self.contexts.set(range.start, Context { flow, is_literal }, self.writer.budget);
        let mut at = range.start;
        while at < range.end {
            let rest = &self.source[at..range.end];
            let length = if let Some(reference) = reference(rest).filter(|_| !is_literal) {
                self.characters(at..at + reference.length, &reference.text, flow);
                reference.length
            } else if rest[0].is_ascii_whitespace() {
                self.white_space(at..at + 1, rest[0], flow);
                1
            } else {
                let is_plain = |byte: &&u8| **byte != b'&' && !byte.is_ascii_whitespace();
                let length = 1 + rest[1..].iter().take_while(is_plain).count();
                self.begin_text(at, width(&rest[..length]));
                self.writer.keep_to(at + length);
                length
            };
            at += length;
        }
    }

    /// Sets a text that an attribute gives, in the place of its tag.
    pub fn stand_in(&mut self, tag: Range<usize>, text: &str) {
        self.characters(tag, text, Flow::Collapsed);
    }

    fn characters(&mut self, span: Range<usize>, text: &str, flow: Flow) {
        match text.as_bytes() {
            [byte] if byte.is_ascii_whitespace() => self.white_space(span, *byte, flow),
            _ if text.chars().all(|next| is_invisible(next, ' ')) => {}
            bytes => {
                self.begin_text(span.start, width(bytes));
                self.writer.put(span.end, bytes);
            }
        }
    }

    fn white_space(&mut self, span: Range<usize>, byte: u8, flow: Flow) {
        match (byte, flow) {
            (b'\r', _) => {}
            (b'\n', Flow::Typed) if self.follows_tag => self.follows_tag = self.owed_line_ends > 0,
            (b'\n', Flow::Typed | Flow::Lines | Flow::Preserved) => self.break_line(span),
            (_, Flow::Typed) if self.owed_line_ends > 0 || self.owed_column.is_some() => {}
            (_, Flow::Typed | Flow::Preserved) => {
                self.begin_text(span.start, 1);
                self.writer.put(span.end, &[byte]);
            }
            _ if self.column == 0 || self.owed_line_ends > 0 || self.owed_column.is_some() => {}
            _ => match &mut self.owed_space {
                Some(space) if space.end == span.start => space.end = span.end,
                Some(_) => {}
                None => self.owed_space = Some(span),
            },
        }
    }

    /// Pays what is owed before text of some width at an offset of the source.
    fn begin_text(&mut self, at: usize, width: usize) {
        self.pay_line_ends();
        if let Some(level) = self.owed_heading.take().filter(|_| self.column == 0) {
            self.writer.begin_heading(level);
        }
        if let Some(space) = self.owed_space.take() {
            self.writer.skip_to(space.start);
            self.writer.put(space.end, b" ");
            self.column += 1;
        }
        if let Some(column) = self.owed_column.take() {
            let gap = column.saturating_sub(self.column).max(usize::from(self.column > 0));
            (0..gap).for_each(|_| self.writer.insert(b" "));
            self.column += gap;
        }
        self.writer.skip_to(at);
        if let Some(number) = self.owed_number.take() {
            let marker = format!("{number}. ");
            self.writer.insert(marker.as_bytes());
            self.column += marker.len();
        }
        (self.column, self.line_ends, self.follows_tag) = (self.column + width, 0, false);
    }

    pub fn pay_line_ends(&mut self) {
        while self.line_ends < self.owed_line_ends {
            self.writer.insert(b"\n");
            (self.column, self.line_ends) = (0, self.line_ends + 1);
        }
        self.owed_line_ends = 0;
    }

    pub fn finish(mut self, break_tag: &'static str) -> Markup {
        self.owed_line_ends = 1;
        self.pay_line_ends();
        self.writer.skip_to(self.source.len());
        Markup { contexts: self.contexts, break_tag }
    }
}

/// Writes new text so that a browser shows it as it is.
#[derive(Debug)]
pub(super) struct Markup {
    contexts: Regions<Context>,
    break_tag: &'static str,
}

impl Encoder for Markup {
    fn spell(&self, edit: &mut Edit) -> Result<(), InputError> {
        let Context { flow, is_literal } = self.contexts.at(edit.range.start);
        if is_literal {
            return Ok(());
        }
        let text = escape(&edit.text());
        let collapses = matches!(flow, Flow::Collapsed | Flow::Lines);
        let (mut spelt, mut previous) = (String::new(), edit.before);
        for (at, next) in text.char_indices() {
            let is_doubled =
                matches!(previous, ' ' | '\n') || at + 1 == text.len() && edit.after == ' ';
            match next {
                '\n' if flow == Flow::Collapsed => spelt.push_str(self.break_tag),
                ' ' if collapses && is_doubled => spelt.push_str("&#160;"),
                '\u{A0}' => spelt.push_str("&#160;"),
                _ => spelt.push(next),
            }
            previous = next;
        }
        // XML knows no `&nbsp;`.
        if self.break_tag == "<br>" {
            spelt = spelt.replace("&#160;", "&nbsp;");
        }
        (edit.bytes, edit.in_markup) = (spelt.into_bytes(), true);
        Ok(())
    }
}
