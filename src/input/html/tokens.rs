//! Tags and the text between them, as ranges of the source.
//!
//! Nothing is copied or decoded here: a page may be 256 MiB, and every byte must keep its place.

use std::ops::Range;

use memchr::memmem;

use super::style::Role;

/// In typed text, a `<` that is not closed within this many bytes is no tag.
const LONGEST_TYPED_TAG: usize = 1 << 11;

/// A start tag or an end tag.
#[derive(Clone, Debug)]
pub(crate) struct Tag<'a> {
    pub name: &'a [u8],
    attributes: &'a [u8],
    pub span: Range<usize>,
    pub is_end: bool,
    /// Whether it ends in `/>`.
    pub is_empty: bool,
}

impl<'a> Tag<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// The value as written, without its quotes.
    pub fn attribute(&self, name: &str) -> Option<&'a [u8]> {
        let mut rest = self.attributes;
        std::iter::from_fn(|| next_attribute(&mut rest))
            .find(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes()))
            .map(|(_, value)| value)
    }
}

/// Takes a name and its value from `rest`, unless the tag ends first.
fn next_attribute<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    take_while(rest, |byte| byte.is_ascii_whitespace() || byte == b'/');
    if matches!(rest.first(), None | Some(b'>')) {
        return None;
    }
    let name = take_while(rest, |byte| !ends_name(byte) && byte != b'=');
    let Some(value) = rest.trim_ascii_start().strip_prefix(b"=") else { return Some((name, b"")) };
    *rest = value.trim_ascii_start();
    let [quote @ (b'"' | b'\''), quoted @ ..] = *rest else {
        return Some((name, take_while(rest, |byte| !byte.is_ascii_whitespace() && byte != b'>')));
    };
    let end = memchr::memchr(*quote, quoted).unwrap_or(quoted.len());
    *rest = quoted.get(end + 1..).unwrap_or_default();
    Some((name, &quoted[..end]))
}

fn take_while<'a>(rest: &mut &'a [u8], holds: impl Fn(u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|byte| holds(**byte)).count());
    taken
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>')
}

/// Whether what follows a `<` is a comment, or a tag that ends on its line.
fn is_plainly_markup(after: &[u8]) -> bool {
    let near = &after[..after.len().min(LONGEST_TYPED_TAG)];
    let end = memchr::memchr3(b'<', b'>', b'\n', near).filter(|end| near[*end] == b'>');
    let is_tag = |inside: &[u8]| {
        let mut rest = inside.strip_prefix(b"/").unwrap_or(inside);
        let name = take_while(&mut rest, |byte| !ends_name(byte));
        let is_word = |part: &[u8]| {
            part.first().is_some_and(u8::is_ascii_alphabetic)
                && part.iter().all(u8::is_ascii_alphanumeric)
        };
        // A name that we do not know shows as markup by an end tag, a prefix or a quoted value.
        let is_marked = inside.starts_with(b"/") || name.contains(&b':') || rest.contains(&b'"');
        let is_name = Role::named(name).is_some()
            || is_marked && name.split(|byte| *byte == b':').all(is_word);
        is_name && rest.iter().filter(|byte| **byte == b'"').count().is_multiple_of(2)
    };
    after.starts_with(b"!--") || end.is_some_and(|end| is_tag(&near[..end]))
}

#[derive(Clone, Debug)]
pub(crate) enum Token<'a> {
    Tag(Tag<'a>),
    /// Text with character references.
    Text(Range<usize>),
    /// Text in which `&` and `<` stand for themselves.
    Literal(Range<usize>),
}

/// Comments, declarations and processing instructions are passed over.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    source: &'a [u8],
    at: usize,
    is_xml: bool,
    /// Whether a `<` is text unless it plainly begins one of HTML's tags.
    is_typed: bool,
    /// The element just opened, if tags within it are text.
    raw_element: Option<&'static str>,
}

impl<'a> Tokens<'a> {
    pub fn html(source: &'a [u8]) -> Self {
        Self { source, at: 0, is_xml: false, is_typed: false, raw_element: None }
    }

    pub fn xml(source: &'a [u8]) -> Self {
        Self { is_xml: true, ..Self::html(source) }
    }

    /// For text that no browser has judged, where `a<b` and `<ab@example.org>` are no tags.
    pub fn typed(source: &'a [u8]) -> Self {
        Self { is_typed: true, ..Self::html(source) }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn next_tag(&mut self) -> Option<Tag<'a>> {
        self.find_map(|token| if let Token::Tag(tag) = token { Some(tag) } else { None })
    }

    /// The first tag, unless text comes before it.
    pub fn first_tag(mut self) -> Option<Tag<'a>> {
        loop {
            self.at = self.source.len() - self.source[self.at..].trim_ascii_start().len();
            match self.source[self.at..] {
                [b'<', b'!' | b'?', ..] => self.pass_comment(),
                [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] => return self.tag(false),
                _ => return None,
            }
        }
    }

    /// Goes past the next `end`, or to the end of the source, and says where `end` began.
    fn pass(&mut self, end: &[u8]) -> usize {
        let found = memmem::find(&self.source[self.at..], end).map(|found| self.at + found);
        self.at = found.map_or(self.source.len(), |found| found + end.len());
        found.unwrap_or(self.at)
    }

    fn pass_comment(&mut self) {
        let is_comment = self.source[self.at..].starts_with(b"<!--");
        self.at += 2;
        self.pass(if is_comment { b"-->" } else { b">" });
    }

    /// `None` if the source ends within the tag.
    fn tag(&mut self, is_end: bool) -> Option<Tag<'a>> {
        let start = self.at;
        let mut rest = &self.source[start + 1 + usize::from(is_end)..];
        let name = take_while(&mut rest, |byte| !ends_name(byte));
        let attributes = rest;
        while next_attribute(&mut rest).is_some() {}
        let attributes = &attributes[..attributes.len() - rest.len()];
        self.at = self.source.len() - rest.len().saturating_sub(1);
        let is_empty = attributes.ends_with(b"/");
        let tag = Tag { name, attributes, span: start..self.at, is_end, is_empty };
        if !self.is_xml && !is_end && !is_empty && name.len() > 2 {
            let raw = ["script", "style", "title", "textarea", "xmp", "plaintext"];
            self.raw_element = raw.into_iter().find(|name| tag.is(name));
        }
        (!rest.is_empty()).then_some(tag)
    }

    fn text(&mut self) -> Token<'a> {
        let (start, after) = (self.at, &self.source[self.at + 1..]);
        self.at += 1 + memchr::memchr(b'<', after).unwrap_or(after.len());
        Token::Text(start..self.at)
    }

    fn raw_text(&mut self, element: &str) -> Token<'a> {
        let (start, rest) = (self.at, &self.source[self.at..]);
        let is_named = |at: usize, name: &str| {
            rest.get(at..at + name.len())
                .is_some_and(|found| found.eq_ignore_ascii_case(name.as_bytes()))
        };
        // A title left open would swallow the page.
        let end = memchr::memchr_iter(b'<', rest).find(|at| {
            is_named(at + 1, "/") && is_named(at + 2, element)
                || element == "title" && (is_named(*at, "</head") || is_named(*at, "<body"))
        });
        self.at += end.unwrap_or(rest.len());
        match element {
            "title" | "textarea" => Token::Text(start..self.at),
            _ => Token::Literal(start..self.at),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(element) = self.raw_element.take() {
            return Some(self.raw_text(element));
        }
        loop {
            let (start, rest) = (self.at, &self.source[self.at..]);
            match rest {
                [] => return None,
                [b'<', after @ ..] if self.is_typed && !is_plainly_markup(after) => {
                    return Some(self.text());
                }
                [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] => return self.tag(false).map(Token::Tag),
                [b'<', b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => {
                    return self.tag(true).map(Token::Tag);
                }
                [b'<', b'!', b'[', b'C', b'D', b'A', b'T', b'A', b'[', ..] => {
                    self.at += 9;
                    return Some(Token::Literal(start + 9..self.pass(b"]]>")));
                }
                [b'<', b'!' | b'?', ..] => self.pass_comment(),
                _ => return Some(self.text()),
            }
        }
    }
}
