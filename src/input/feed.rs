//! Atom and RSS, with the exports of Blogger and WordPress: a page for each post and comment.

use std::ops::Range;

use memchr::memmem;

use super::charset::Charset;
use super::decode::decode;
use super::document::{Document, tidy_title};
use super::html::{self, Flow, Tag, Token, Tokens};
use super::text::{Edit, Encoder, Regions, Text, is_blank};
use super::{InputError, address, markdown};

const CDATA_OPEN: &[u8] = b"<![CDATA[";
const CDATA_CLOSE: &[u8] = b"]]>";

pub(super) fn is_feed(text: &[u8]) -> bool {
    let root = Tokens::xml(text).first_tag();
    root.is_some_and(|root| matches!(local_name(&root), b"feed" | b"rss" | b"rdf:RDF" | b"entry"))
}

fn local_name<'a>(tag: &Tag<'a>) -> &'a [u8] {
    tag.name.strip_prefix(b"atom:").unwrap_or(tag.name)
}

pub(super) fn read(feed: &Text, document: &mut Document) -> Result<(), InputError> {
    let mut tokens = Tokens::xml(feed.bytes());
    while let Some(tag) = tokens.next_tag() {
        if !tag.is_end && !tag.is_empty && matches!(local_name(&tag), b"entry" | b"item") {
            Entry::parse(&tag, &mut tokens, feed).add_to(document, feed)?;
        }
    }
    Ok(())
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
    /// A template, a setting, an old revision or the like.
    is_machinery: bool,
    is_wordpress: bool,
}

impl<'a> Entry<'a> {
    /// Reads up to the end of the element that `open` begins, or of a feed that is cut off.
    fn parse(open: &Tag, tokens: &mut Tokens<'a>, feed: &Text) -> Self {
        let mut entry = Self::default();
        while let Some(tag) = tokens.next_tag().filter(|tag| !tag.is_end || tag.name != open.name) {
            let name = local_name(&tag);
            entry.is_wordpress |= name.starts_with(b"wp:");
            if name == b"category" {
                let term = tag.attribute("term").unwrap_or_default();
                entry.is_machinery |=
                    term.ends_with(b"kind#template") || term.ends_with(b"kind#settings");
            }
            if name == b"link" {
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
            match name {
                b"title" => entry.title = entry.title.or(field()),
                b"content" | b"content:encoded" => entry.content = entry.content.or(field()),
                b"summary" | b"description" => entry.summary = entry.summary.or(field()),
                b"link" if tag.attribute("href").is_none() => {
                    let text = field().map(|field| without_cdata(&feed.bytes()[field.content]));
                    entry.url = entry.url.or(text.and_then(address::web_address));
                }
                b"wp:comment_content" => {
                    field()
                        .into_iter()
                        .for_each(|field| feed.budget.push(&mut entry.comments, field));
                }
                b"wp:post_type" => {
                    let kind = field().map(|field| without_cdata(&feed.bytes()[field.content]));
                    entry.is_machinery |=
                        matches!(kind, Some(b"revision" | b"nav_menu_item" | b"custom_css"));
                }
                // It has the title of another feed.
                b"source" => drop(field()),
                _ => {}
            }
        }
        entry
    }

    fn add_to(self, document: &mut Document, feed: &Text) -> Result<(), InputError> {
        if self.is_machinery {
            return Ok(());
        }
        let title = self.title.and_then(|title| title.as_title(feed));
        let first = document.pages.len();
        for field in self.content.or(self.summary).into_iter().chain(self.comments) {
            let mut text = field.lay_out(feed, self.is_wordpress);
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
        Token::Tag(tag) if tag.is_end && tag.name == open.name => Some(tag.span.start),
        _ => None,
    });
    open.span.end..end.unwrap_or(tokens.offset())
}

fn without_cdata(content: &[u8]) -> &[u8] {
    let inside = content.trim_ascii().strip_prefix(CDATA_OPEN);
    inside.and_then(|inside| inside.strip_suffix(CDATA_CLOSE)).unwrap_or(content)
}

impl Field<'_> {
    fn as_title(&self, feed: &Text) -> Option<String> {
        let text = self.unescaped(feed);
        let mut text = if self.is_text() { text } else { html::lay_out(text, Flow::Collapsed) };
        let title = text.finish().0;
        feed.budget.give_back(title.len());
        tidy_title(&title)
    }

    fn is_text(&self) -> bool {
        matches!(self.tag.attribute("type"), Some(b"text" | b"text/plain"))
    }

    /// XHTML stands in the feed as it is; all else is escaped once.
    fn unescaped<'t>(&self, feed: &'t Text) -> Text<'t> {
        let text = feed.slice(self.content.clone());
        if Tokens::xml(text.bytes()).next_tag().is_some() {
            return text;
        }
        decode(unescape(text), Charset::UNDECLARED)
    }

    fn lay_out<'t>(&self, feed: &'t Text, is_wordpress: bool) -> Text<'t> {
        let text = self.unescaped(feed);
        // Atom's default is text, but feeds do not keep to it.
        let is_untyped = self.tag.attribute("type").is_none()
            && matches!(local_name(&self.tag), b"content" | b"summary");
        if self.is_text() || is_untyped && html::flow_of(text.bytes()).is_none() {
            return markdown::lay_out(text);
        }
        // WordPress stores line ends as typed, and makes the tags when it shows a post.
        let is_typed = is_wordpress || !html::has_line_tags(text.bytes());
        html::lay_out(text, if is_typed { Flow::Typed } else { Flow::Collapsed })
    }
}

/// Resolves character references and opens CDATA sections.
fn unescape(text: Text<'_>) -> Text<'_> {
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
