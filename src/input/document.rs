//! Detects mail, feeds, HTML and plain text, and lays each out as pages.

use std::sync::Arc;

use super::charset::{Charset, encoding_named};
use super::decode::{decode, with_plain_hyphens};
use super::line_index::LineIndex;
use super::text::{MemoryBudget, Text, lines};
use super::{InputError, Page, address, feed, html, mail, markdown, quoting, sgf};
use crate::record::Place;
use crate::record::limits::grouped;

/// More markup than this could take over ten seconds to use up the memory that a file may take.
const MAX_MARKUP: usize = 16_000_000;

/// Whether a text that begins with `head` is neither mail, a feed nor HTML.
pub(super) fn is_plain(head: &[u8]) -> bool {
    !mail::is_mail(head) && !feed::is_feed(head) && html::flow_of(head).is_none()
}

/// Whether a text is no mail and has no tag in its first line, whatever markup comes further down.
pub(super) fn opens_plainly(head: &[u8]) -> bool {
    let first = lines(head).find(|line| line.bytes.iter().any(u8::is_ascii_graphic));
    !mail::is_mail(head) && first.is_some_and(|line| !line.bytes.contains(&b'<'))
}

/// The charset of a file or a part of a mail. The mail's `label` overrides what the text declares.
pub(super) fn charset_of(bytes: &[u8], label: Option<&[u8]>) -> Charset {
    let own = || match bytes {
        _ if mail::is_mail(bytes) => None,
        _ if feed::is_feed(bytes) => html::charset_of_xml(bytes),
        _ => html::charset_of_page(bytes),
    };
    Charset::of(bytes, label.filter(|label| encoding_named(label).is_some()).or_else(own))
}

/// A whole file, or some posts or messages of a long one, laid out.
#[derive(Default)]
pub(crate) struct Document {
    /// One for each post or part of a mail that has any text; else just one.
    pub pages: Vec<Page>,
    pub unread: Vec<UnreadPart>,
    line_index: Arc<LineIndex>,
    /// How many mails and multiparts hold what is being read.
    pub(super) depth: usize,
    /// The bytes that packed attachments have come to.
    pub(super) unpacked: usize,
}

/// A part of a mail or a page that is not read.
pub(crate) struct UnreadPart {
    pub line: usize,
    pub why: String,
    /// Set if it is broken or plainly holds records. Otherwise it only earns a warning.
    pub is_error: bool,
}

impl Document {
    pub fn lay_out(raw: &[u8]) -> Result<Self, InputError> {
        let start = (Place { line: 1, column: 1 }, 0);
        let add = |file: Text, document: &mut Self| document.add_file(file, None, None);
        Self::of_piece(raw, charset_of(raw, None), start, add)
    }

    /// What `add` makes of bytes that begin at a place and an offset of their file.
    pub(super) fn of_piece(
        raw: &[u8],
        charset: Charset,
        (first, offset): (Place, usize),
        add: impl FnOnce(Text, &mut Self) -> Result<(), InputError>,
    ) -> Result<Self, InputError> {
        if raw.len() > MAX_MARKUP
            && raw.iter().filter(|byte| matches!(byte, b'<' | b'&' | b'*' | b'[')).count()
                > MAX_MARKUP
        {
            let limit = grouped(MAX_MARKUP);
            return Err(format!(
                "it passes the limit of {limit} signs of markup for a page; split the file"
            ));
        }
        let budget = MemoryBudget::beside(raw.len());
        let line_index = Arc::new(LineIndex::new(raw, charset, first, offset, &budget));
        let mut document = Self { line_index, ..Self::default() };
        add(Text::new(raw, &budget), &mut document)?;
        budget.check().map(|()| document)
    }

    /// Adds a file or an attachment, of whatever kind. `title` serves if it has none of its own.
    pub(super) fn add_file(
        &mut self,
        file: Text,
        label: Option<&[u8]>,
        title: Option<&str>,
    ) -> Result<(), InputError> {
        // Each part of a mail has a charset of its own.
        if mail::is_mail(file.bytes()) {
            return mail::read(&file, self);
        }
        if sgf::opens_with_game(file.bytes()) {
            return self.add_sgf(&file, title);
        }
        let charset = charset_of(file.bytes(), label);
        let text = decode(file, charset);

        if mail::is_mail(text.bytes()) {
            mail::read(&text, self)
        } else if feed::is_feed(text.bytes()) {
            feed::read(&text, feed::above_entries(text.bytes()), self)
        } else if let Some(flow) = html::flow_of(text.bytes()) {
            let (first, url) = (self.pages.len(), address::of_page(text.bytes()));
            let root = sgf::first_root(text.bytes()).map(|at| text.slice(at..at).file_offset());
            let shown = html::lay_out(text, flow);
            if let Some(root) = root.filter(|_| sgf::next_game(shown.bytes(), 0).is_none()) {
                let why = "SGF in a script or an attribute is not read: save it as a file";
                self.skip(root, why.to_owned(), false);
            }
            self.add(shown, title).map(|()| self.set_url(first, url))
        } else {
            self.add(markdown::lay_out(quoting::unquote_pasted(text)), title)
        }
    }

    /// Adds a page for each game of an attachment in SGF, since each has an encoding of its own.
    fn add_sgf(&mut self, file: &Text, title: Option<&str>) -> Result<(), InputError> {
        sgf::games(file.bytes()).try_for_each(|(span, encoding)| {
            self.add(decode(file.slice(span), Charset::Exact(encoding)), title)
        })
    }

    /// Gives an address to the pages from this one on.
    pub(super) fn set_url(&mut self, first: usize, url: Option<String>) {
        self.pages[first..].iter_mut().for_each(|page| page.url.clone_from(&url));
    }

    /// Notes that the part which begins at an offset of the file is not read.
    pub(super) fn skip(&mut self, offset: usize, why: String, is_error: bool) {
        self.unread.push(UnreadPart { line: self.line_index.place(offset).line, why, is_error });
    }

    /// Adds a page, unless it is blank. `title` serves if it has none of its own.
    pub(super) fn add(&mut self, text: Text, title: Option<&str>) -> Result<(), InputError> {
        let budget = text.budget;
        let mut page = Page::new(with_plain_hyphens(text), Arc::clone(&self.line_index));
        if !page.text.trim_start().is_empty() {
            page.title = page.title.or(title.map(str::to_owned));
            // The allocator's overhead adds up where there are millions of small pages.
            budget.take(page.title.as_ref().map_or(0, String::len) + 64);
            budget.push(&mut self.pages, page);
        }
        budget.check()
    }
}

/// Text as a title: on one line, and of a sane length.
pub(super) fn tidy_title(text: &str) -> Option<String> {
    const LONGEST: usize = 1000;
    let text = text.trim_start();
    let words: Vec<_> = text[..text.floor_char_boundary(LONGEST)].split_whitespace().collect();
    Some(words.join(" ")).filter(|title| !title.is_empty())
}
