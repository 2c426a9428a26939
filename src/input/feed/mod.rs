//! Atom and RSS, with the exports of Blogger and WordPress: a page for each post and comment.
//!
//! The tokenizer is that of `html`, since feeds are often ill-formed. quick-xml takes a stray `<`
//! for a tag that runs on past any apostrophe, and so loses the posts after it. Nor does it expand
//! a doctype's entities or map unescaped text back to the file.

mod names;

use std::iter;
use std::ops::Range;

use memchr::memmem;
use names::Names;

use super::charset::Charset;
use super::decode::decode;
use super::document::{Document, tidy_title};
use super::html::{self, Flow, Tag, Token, Tokens};
use super::text::{Edit, Encoder, MemoryBudget, Regions, Text, is_blank};
use super::{InputError, address, mail, markdown, sniff};

const CDATA_OPEN: &[u8] = b"<![CDATA[";
const CDATA_CLOSE: &[u8] = b"]]>";

/// The kinds and states of WordPress's and Blogger's entries that no blog shows.
const UNPUBLISHED: [&str; 6] =
    ["revision", "nav_menu_item", "custom_css", "trash", "SOFT_TRASHED", "TRASHED"];

pub(super) fn is_feed(text: &[u8]) -> bool {
    let root = Tokens::xml(text).first_tag();
    root.is_some_and(|root| matches!(root.name, b"feed" | b"rss" | b"RDF" | b"entry"))
}

/// The text above the first entry, which declares the feed's namespaces and entities.
pub(super) fn above_entries(feed: &[u8]) -> &[u8] {
    let first = next_entry(&mut Tokens::xml(feed), &mut Names::default());
    &feed[..first.map_or(feed.len(), |open| open.span.start)]
}

/// Adds the pages of a feed, or of some entries of the one that begins with `top`.
pub(super) fn read(feed: &Text, top: &[u8], document: &mut Document) -> Result<(), InputError> {
    let (mut tokens, mut names) = (Tokens::xml(feed.bytes()), Names::declared_in(top));
    while let Some(open) = next_entry(&mut tokens, &mut names) {
        Entry::parse(&open, &mut tokens, &mut names, feed).add_to(document, feed, &names)?;
    }
    Ok(())
}

/// Where the last entry that `read` would find begins.
pub(super) fn last_entry(bytes: &[u8], top: &[u8]) -> Option<usize> {
    let (budget, mut last) = (MemoryBudget::beside(bytes.len()), None);
    let (mut tokens, mut names) = (Tokens::xml(bytes), Names::declared_in(top));
    while let Some(open) = next_entry(&mut tokens, &mut names) {
        last = Some(open.span.start);
        Entry::parse(&open, &mut tokens, &mut names, &Text::new(bytes, &budget));
    }
    last
}

fn next_entry<'a>(tokens: &mut Tokens<'a>, names: &mut Names<'a>) -> Option<Tag<'a>> {
    iter::from_fn(|| tokens.next_tag()).find(|tag| {
        matches!(names.of(tag), (b"", b"entry" | b"item")) && !tag.is_end && !tag.is_empty
    })
}

/// An element that holds text.
struct Field<'a> {
    tag: Tag<'a>,
    content: Range<usize>,
}

#[derive(Default)]
struct Entry<'a> {
    title: Option<Field<'a>>,
    content: Option<Field<'a>>,
    summary: Option<Field<'a>>,
    comments: Vec<Field<'a>>,
    url: Option<String>,
    /// A template, a setting, an old revision, or a post in the trash.
    is_unpublished: bool,
    is_wordpress: bool,
}

impl<'a> Entry<'a> {
    /// Reads up to the end of the element that `open` begins, or of a feed that is cut off.
    fn parse(open: &Tag, tokens: &mut Tokens<'a>, names: &mut Names<'a>, feed: &Text) -> Self {
        let mut entry = Self::default();
        // How many comments came before this one, and whether it is in the trash.
        let (mut earlier, mut is_trashed) = (0, false);
        while let Some(tag) = tokens.next_tag().filter(|tag| !tag.ends(open)) {
            let name = names.of(&tag);
            entry.is_wordpress |= name.0 == b"wp";
            if name == (b"wp", b"comment") {
                entry.comments.truncate(if is_trashed { earlier } else { usize::MAX });
                (earlier, is_trashed) = (entry.comments.len(), false);
            }
            if name == (b"", b"category") {
                let term = tag.attribute("term").unwrap_or_default();
                entry.is_unpublished |=
                    term.ends_with(b"kind#template") || term.ends_with(b"kind#settings");
            }
            if name == (b"", b"link") {
                entry.url = entry.url.or(address::linked(&tag, "alternate"));
            }
            if tag.is_end || tag.is_empty {
                continue;
            }
            let mut field = || {
                let content = content_of(&tag, tokens);
                let is_blank = is_blank(without_cdata(&feed.bytes()[content.clone()]));
                (!is_blank).then(|| Field { tag: tag.clone(), content })
            };
            let word = |field: Option<Field>| {
                field.map(|field| without_cdata(&feed.bytes()[field.content]).trim_ascii())
            };
            match name {
                (b"", b"title") => entry.title = entry.title.or(field()),
                (b"", b"content") | (b"content", b"encoded") => {
                    entry.content = entry.content.or(field())
                }
                (b"", b"summary" | b"description") => entry.summary = entry.summary.or(field()),
                (b"", b"link") if tag.attribute("href").is_none() => {
                    entry.url = entry.url.or(word(field()).and_then(address::web_address));
                }
                (b"wp", b"comment_approved") => {
                    is_trashed =
                        matches!(word(field()), Some(b"trash" | b"post-trashed" | b"spam"));
                }
                (b"wp", b"comment_content") => {
                    if let Some(comment) = field() {
                        feed.budget.push(&mut entry.comments, comment);
                    }
                }
                (b"wp", b"post_type" | b"status") | (b"blogger", b"status") => {
                    entry.is_unpublished |= word(field())
                        .is_some_and(|word| UNPUBLISHED.iter().any(|it| it.as_bytes() == word));
                }
                // Skipped whole, since the title inside it is another feed's.
                (b"", b"source") => drop(field()),
                _ => {}
            }
        }
        entry
    }

    fn add_to(self, document: &mut Document, feed: &Text, names: &Names) -> Result<(), InputError> {
        if self.is_unpublished {
            return Ok(());
        }
        let title = self.title.and_then(|title| title.as_title(feed, names));
        let first = document.pages.len();
        for field in self.content.or(self.summary).into_iter().chain(self.comments) {
            if let Some(file) = field.as_file(feed) {
                if sniff::is_binary(file.bytes()) {
                    let why = "the content of an entry is not read: it is not text".to_owned();
                    document.skip(feed.slice(field.content).file_offset(), why, false);
                } else {
                    document.add_file(file, None, title.as_deref())?;
                }
                continue;
            }
            let mut text = field.lay_out(feed, names, self.is_wordpress);
            text.title = title.clone().or(text.title.take());
            document.add(text, None)?;
            feed.budget.take(self.url.as_ref().map_or(0, String::len));
        }
        feed.budget.check()?;
        document.set_url(first, self.url);
        Ok(())
    }
}

/// Reads up to the end of the element that `open` begins.
fn content_of(open: &Tag, tokens: &mut Tokens) -> Range<usize> {
    let end = tokens.find_map(|token| match token {
        Token::Tag(tag) if tag.ends(open) => Some(tag.span.start),
        _ => None,
    });
    open.span.end..end.unwrap_or(tokens.offset())
}

fn without_cdata(content: &[u8]) -> &[u8] {
    let inside = content.trim_ascii().strip_prefix(CDATA_OPEN);
    inside.and_then(|inside| inside.strip_suffix(CDATA_CLOSE)).unwrap_or(content)
}

impl Field<'_> {
    fn as_title(&self, feed: &Text, names: &Names) -> Option<String> {
        let mut text = match self.unescaped(feed, names) {
            None => html::lay_out_xhtml(feed.slice(self.content.clone())),
            Some(text) if self.is_text() => text,
            Some(text) => html::lay_out(text, Flow::Collapsed),
        };
        let title = text.finish().0;
        feed.budget.give_back(title.len());
        tidy_title(&title)
    }

    fn is_text(&self) -> bool {
        self.tag
            .attribute("type")
            .is_some_and(|kind| !kind.ends_with(b"html") && !kind.ends_with(b"xml"))
    }

    /// Content of any type but text and markup is a file in base64.
    fn as_file<'t>(&self, feed: &'t Text) -> Option<Text<'t>> {
        let kind = self.tag.attribute("type").filter(|_| self.is_text())?;
        let content = feed.slice(self.content.clone());
        let is_encoded = |byte: &u8| {
            byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b"+/=".contains(byte)
        };
        let is_file = kind.contains(&b'/') && !kind.starts_with(b"text/");
        (is_file && without_cdata(content.bytes()).iter().all(is_encoded))
            .then(|| mail::base64(unescape(content, &Names::default())))
    }

    /// The content with its escaping undone. None for XHTML, which is not escaped.
    fn unescaped<'t>(&self, feed: &'t Text, names: &Names) -> Option<Text<'t>> {
        let text = feed.slice(self.content.clone());
        let is_escaped = Tokens::xml(text.bytes()).next_tag().is_none();
        is_escaped.then(|| decode(unescape(text, names), Charset::UNDECLARED))
    }

    fn lay_out<'t>(&self, feed: &'t Text, names: &Names, is_wordpress: bool) -> Text<'t> {
        let Some(text) = self.unescaped(feed, names) else {
            return html::lay_out_xhtml(feed.slice(self.content.clone()));
        };
        // Atom says that content with no type is text, but feeds put HTML there too.
        let is_untyped = self.tag.attribute("type").is_none()
            && matches!(self.tag.name, b"content" | b"summary");
        if self.is_text() || is_untyped && html::flow_of(text.bytes()).is_none() {
            return markdown::lay_out(text);
        }
        // WordPress stores line ends as typed, and makes the tags when it shows a post.
        let is_typed = is_wordpress || !html::has_line_tags(Tokens::html(text.bytes()));
        html::lay_out(text, if is_typed { Flow::Typed } else { Flow::Collapsed })
    }
}

/// Resolves character references and opens CDATA sections.
fn unescape<'t>(text: Text<'t>, names: &Names) -> Text<'t> {
    text.rewrite(|bytes, writer| {
        let mut cdata = Regions::default();
        let mut from = 0;
        while let Some(at) = memchr::memchr2(b'&', b'<', &bytes[from..]).map(|at| from + at) {
            from = at + 1;
            if bytes[at..].starts_with(CDATA_OPEN) {
                let start = at + CDATA_OPEN.len();
                let end = memmem::find(&bytes[start..], CDATA_CLOSE)
                    .map_or(bytes.len(), |end| start + end);
                from = bytes.len().min(end + CDATA_CLOSE.len());
                writer.replace(at..start, b"");
                writer.replace(end..from, b"");
                cdata.set(start, true, writer.budget);
                cdata.set(end + 1, false, writer.budget);
            } else if let Some((length, entity)) =
                names.entity(&bytes[at..]).filter(|_| bytes[at] == b'&')
            {
                from = at + length;
                writer.replace(at..from, entity.as_bytes());
            } else if let Some(reference) = html::reference(&bytes[at..]) {
                from = at + reference.length;
                writer.replace(at..from, reference.text.as_bytes());
            }
        }
        Escaped { cdata }
    })
}

#[derive(Debug)]
struct Escaped {
    cdata: Regions<bool>,
}

impl Encoder for Escaped {
    fn spell(&self, edit: &mut Edit) -> Result<(), InputError> {
        let text = if self.cdata.at(edit.range.start) {
            edit.text().replace("]]>", "]]]]><![CDATA[>")
        } else {
            edit.in_markup = true;
            html::escape(&edit.text())
        };
        edit.bytes = text.into_bytes();
        Ok(())
    }
}
