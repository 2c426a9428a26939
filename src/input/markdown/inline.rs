//! The marks within a paragraph of Markdown: code ticks, emphasis, links, escapes and tags.
//!
//! pulldown-cmark finds them. We only decide which were meant, as diagrams are drawn with the same
//! characters.

use std::collections::HashSet;
use std::ops::Range;

use memchr::{memchr_iter, memmem};
use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::links::{is_address, label_key};
use crate::input::html;
use crate::input::text::{Writer, is_blank};

/// The parser builds a tree, so a longer paragraph is given to it in parts.
const LONGEST: usize = 1 << 15;

/// Put before a paragraph, so that the parser takes nothing in it for a block.
const LEAD: &str = "x ";

#[derive(Clone, Copy)]
pub(super) struct Inline<'a> {
    /// Whether the text is known to be Markdown. If not, only unmistakable marks are dropped.
    pub is_sure: bool,
    /// Whether `|` separates cells.
    pub is_table: bool,
    /// The labels that the text defines for its links.
    pub labels: &'a HashSet<String>,
}

/// What becomes of a range of a paragraph.
struct Cut {
    range: Range<usize>,
    new: String,
    is_bold: Option<bool>,
}

/// A paragraph, and the cuts found in it so far.
struct Cuts<'a> {
    inline: Inline<'a>,
    text: &'a str,
    cuts: Vec<Cut>,
    /// Whether it draws with slants, as a board of hexagons does.
    has_slants: bool,
}

impl Inline<'_> {
    /// Drops the marks from a range of `text`, which has no blank line.
    pub fn strip(self, text: &[u8], mut range: Range<usize>, writer: &mut Writer) {
        while !range.is_empty() && !writer.budget.is_spent() {
            let rest = &text[range.clone()];
            let near = &rest[..rest.len().min(LONGEST)];
            let gap = || memchr::memrchr(b'\n', near).or_else(|| memchr::memrchr(b' ', near));
            let length =
                (near.len() < rest.len()).then(gap).flatten().map_or(near.len(), |at| at + 1);
            if let Ok(part) = str::from_utf8(&rest[..length]) {
                self.strip_part(part, range.start, writer);
            }
            range.start += length;
        }
    }

    fn strip_part(self, text: &str, start: usize, writer: &mut Writer) {
        let has_marks = match self.is_sure {
            true => text.contains(['*', '_', '`', '~', '[', '<', '&', '\\']),
            false => ["**", "`", "~~", "<!--"].iter().any(|mark| text.contains(mark)),
        };
        let has_slants = has_marks && ["_/", "/ ", "\\ "].iter().any(|slant| text.contains(slant));
        let mut found = Cuts { inline: self, text, cuts: Vec::new(), has_slants };
        if has_marks {
            found.parse();
        }
        found.add_own();
        // A cut within another, as in struck text, is gone with it.
        found.cuts.sort_by_key(|cut| (cut.range.start, std::cmp::Reverse(cut.range.end)));
        let mut done = 0;
        for Cut { range, new, is_bold } in found.cuts {
            if range.start >= done {
                done = range.end;
                writer.replace(start + range.start..start + range.end, new.as_bytes());
                is_bold.into_iter().for_each(|is_bold| writer.set_bold(is_bold));
            }
        }
    }
}

impl Cuts<'_> {
    fn cut(&mut self, range: Range<usize>, new: &str) {
        self.cuts.push(Cut { range, new: new.to_owned(), is_bold: None });
    }

    /// Drops as many bytes from either end of a span.
    fn unwrap(&mut self, span: &Range<usize>, width: usize, is_bold: bool) {
        for (range, is_on) in
            [(span.start..span.start + width, true), (span.end - width..span.end, false)]
        {
            self.cuts.push(Cut { range, new: String::new(), is_bold: is_bold.then_some(is_on) });
        }
    }

    fn parse(&mut self) {
        // The lines are joined so that marks pair up across rows, which would else be list items.
        let line = [LEAD, &self.text.replace('\n', " ")].concat();
        let labels = self.inline.labels;
        let resolve = |link: BrokenLink| {
            let is_known =
                link.reference.starts_with('^') || labels.contains(&label_key(&link.reference));
            is_known.then_some((CowStr::Borrowed(""), CowStr::Borrowed("")))
        };
        let parser = Parser::new_with_broken_link_callback(
            &line,
            Options::ENABLE_STRIKETHROUGH,
            Some(resolve),
        );
        // Where the last event ended, and whether the open link is one.
        let (mut last_end, mut is_linked) = (0, false);
        for (event, span) in parser.into_offset_iter() {
            let span = span.start.saturating_sub(LEAD.len())..span.end.saturating_sub(LEAD.len());
            let Some(written) = self.text.get(span.clone()) else { continue };
            let is_start = matches!(event, Event::Start(_));
            match event {
                Event::Start(Tag::Emphasis) if self.is_emphasis(&span) => {
                    self.unwrap(&span, 1, false)
                }
                Event::Start(Tag::Strong) if self.is_strong(written) => self.unwrap(&span, 2, true),
                Event::Start(Tag::Strikethrough)
                    if written.starts_with("~~") && has_words(written) =>
                {
                    self.cut(span.clone(), "")
                }
                Event::Code(_) if self.inline.is_sure || has_words(written) => {
                    let ticks = written.len() - written.trim_start_matches('`').len();
                    self.unwrap(&span, ticks.min(written.len() / 2), false)
                }
                Event::InlineHtml(_) if written.starts_with("<!--") => self.comment(span.clone()),
                _ if !self.inline.is_sure => {}
                Event::InlineHtml(_) => self.tag(span.start),
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    is_linked = self.open_link(&span, link_type, &dest_url);
                }
                Event::End(TagEnd::Link) if std::mem::take(&mut is_linked) => {
                    // The range of `[words][]` stops short of the empty label.
                    let label = if self.text[span.end..].starts_with("[]") { 2 } else { 0 };
                    self.cut(last_end.min(span.end)..span.end + label, "")
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let alt = written[2..].split(']').next().unwrap_or_default();
                    let after = &self.text.as_bytes()[span.end..];
                    let piece = html::picture(alt, dest_url.as_bytes(), after);
                    self.cut(span.clone(), &piece.unwrap_or_default())
                }
                Event::Text(shown)
                    if written.starts_with('&')
                        && written.ends_with(';')
                        && shown.len() < written.len() =>
                {
                    self.cut(span.clone(), &shown)
                }
                Event::Text(_)
                    if span.start > last_end && self.text[..span.start].ends_with('\\') =>
                {
                    let is_drawn = self.has_slants && written.starts_with(['_', '/', '\\', '|']);
                    if !is_drawn {
                        self.cut(span.start - 1..span.start, "");
                    }
                }
                _ => {}
            }
            last_end = match is_start {
                true => span.start + usize::from(written.starts_with('[')),
                false => span.end,
            };
        }
    }

    /// `*o*` is stones in a diagram, and `a1*b2 c3*d4` two captures.
    fn is_emphasis(&self, span: &Range<usize>) -> bool {
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let inside = &self.text[span.start + 1..span.end - 1];
        let is_apart =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        let is_around_strong = inside.starts_with("**") && self.is_strong(inside);
        is_around_strong
            || self.inline.is_sure && is_apart && inside.len() > 1 && self.is_meant(inside)
    }

    fn is_strong(&self, written: &str) -> bool {
        (self.inline.is_sure || written.starts_with('*'))
            && self.is_meant(written.trim_matches(['*', '_']))
    }

    /// Whether marks around this text are meant as Markdown, and are no part of a diagram.
    fn is_meant(&self, inside: &str) -> bool {
        let opens = inside.trim_start_matches("...").starts_with(|c: char| {
            c.is_alphanumeric() || !c.is_ascii() || "`*_[({!?~<".contains(c)
        });
        has_words(inside) && !inside.contains("___")
            || self.inline.is_sure && opens && !inside.contains('\n')
    }

    /// Drops the start of a link, and says whether its end must go too.
    fn open_link(&mut self, span: &Range<usize>, kind: LinkType, target: &str) -> bool {
        let (before, written) = (&self.text[..span.start], &self.text[span.clone()]);
        let Some(words) = written.strip_prefix('[') else { return false };
        let words =
            words.trim_start_matches(['[', '\\']).split([']', '\\']).next().unwrap_or_default();
        let touches = before.ends_with(|c: char| !c.is_whitespace() && c != '(');
        let is_number = !words.is_empty() && words.bytes().all(|byte| byte.is_ascii_digit());
        if words.starts_with('^') || is_number && touches {
            // A footnote keeps its own mark, so that its moves open no line.
            if touches || !self.text[span.end..].starts_with(':') {
                self.cut(span.clone(), "");
            }
            return false;
        }
        // In `[x](o)` both are stones, and in `[!](2.d4)` and `C[Good](;W[dd])` a variation follows.
        let is_link = kind != LinkType::Inline
            || !target.starts_with(';') && (has_words(words) || is_address(target));
        if is_link {
            self.cut(span.start..span.start + 1, "");
        }
        is_link
    }

    /// A comment on a line of its own takes the line along.
    fn comment(&mut self, span: Range<usize>) {
        let is_alone = (span.start == 0 || self.text[..span.start].ends_with('\n'))
            && self.text[span.end..].starts_with('\n');
        self.cut(span.start..span.end + usize::from(is_alone), "");
    }

    fn tag(&mut self, at: usize) {
        let Some((end, shown)) = html::shown_in_text(self.text.as_bytes(), at) else { return };
        let is_at_edge = self.text[..at].ends_with('\n') || self.text[end..].starts_with('\n');
        match &*shown {
            "\n" if is_at_edge => self.cut(at..end, ""),
            "\n" if self.inline.is_table => self.cut(at..end, " "),
            shown => self.cut(at..end, shown),
        }
    }

    /// Adds the cuts that the parser does not find: cells, a line's final `\`, and a wiki's bold.
    fn add_own(&mut self) {
        let (text, Inline { is_sure, is_table, .. }) = (self.text.as_bytes(), self.inline);
        if is_table {
            memchr_iter(b'|', text).for_each(|at| self.cut(at..at + 1, " "));
        }
        for at in memchr_iter(b'\\', text).filter(|_| is_sure) {
            let follows_word = |last: &u8| {
                !b" _\\/|\n".contains(last) && (!self.has_slants || last.is_ascii_alphanumeric())
            };
            if matches!(text.get(at + 1), None | Some(b'\n'))
                && text[..at].last().is_some_and(follows_word)
            {
                self.cut(at..at + 1, "");
            }
        }
        let mut marks = memmem::find_iter(text, b"'''").peekable();
        while let Some((open, close)) = marks.next().zip(marks.peek().copied()) {
            let inside = &self.text[open + 3..close];
            if has_words(inside) && !inside.contains('\n') && !is_blank(&inside.as_bytes()[..1]) {
                self.unwrap(&(open..close + 3), 3, true);
                marks.next();
            }
        }
    }
}

/// Whether a text has a move or a name, which a row of stones has not.
fn has_words(text: &str) -> bool {
    let text = text.as_bytes();
    let is_move = |pair: &[u8]| {
        pair[0].is_ascii_alphanumeric() && (pair[1].is_ascii_digit() || pair[1] == b'-')
    };
    let is_name =
        |word: &[u8]| word[0].is_ascii_uppercase() && word[1..].iter().all(u8::is_ascii_lowercase);
    text.windows(2).any(is_move) || text.windows(3).any(is_name)
}
