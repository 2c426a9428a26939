//! Tags and the text between them, as ranges of the source.
//!
//! Nothing is copied or decoded here: a page may be 256 MiB, and every byte must keep its place.
//! html5gum says where comments and raw text end. Tags are cut here, because its own come copied
//! and decoded, it cannot be cloned to look ahead, and typed text and XML need other rules.

use std::ops::Range;

use html5gum::State;
use memchr::memmem;

use super::extent;
use super::style::Role;

/// In typed text, a `<` that is not closed within this many bytes is no tag.
const LONGEST_TYPED_TAG: usize = 1 << 11;

/// The elements whose content has no tags.
const RAW: [(&str, State); 8] = [
    ("script", State::ScriptData),
    ("style", State::RawText),
    ("xmp", State::RawText),
    ("iframe", State::RawText),
    ("noembed", State::RawText),
    ("title", State::RcData),
    ("textarea", State::RcData),
    ("plaintext", State::PlainText),
];

/// A start tag or an end tag.
#[derive(Clone, Debug)]
pub(crate) struct Tag<'a> {
    /// Empty except in XML: in HTML a prefix stays part of the name.
    pub prefix: &'a [u8],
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
        let mut all = self.attributes();
        all.find(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes())).map(|(_, value)| value)
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> + use<'a> {
        let mut rest = self.attributes;
        std::iter::from_fn(move || next_attribute(&mut rest))
    }

    /// Whether it is the end tag of the element that `open` begins.
    pub fn ends(&self, open: &Tag) -> bool {
        self.is_end && (self.prefix, self.name) == (open.prefix, open.name)
    }

    /// Whether the next tag of its name is an end tag.
    pub fn is_closed(&self, source: &[u8]) -> bool {
        let rest = &source[self.span.end..];
        let named = |at: usize| {
            let after = rest[at + 1..].strip_prefix(b"/");
            let (name, next) =
                after.unwrap_or(&rest[at + 1..]).split_at_checked(self.name.len())?;
            let is_named = name.eq_ignore_ascii_case(self.name) && ends_name(*next.first()?);
            is_named.then_some(after.is_some())
        };
        memchr::memchr_iter(b'<', rest).find_map(named).unwrap_or(false)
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
    /// The content of the element just opened, if tags within it are text.
    raw_text: Option<Token<'a>>,
}

impl<'a> Tokens<'a> {
    pub fn html(source: &'a [u8]) -> Self {
        Self { source, at: 0, is_xml: false, is_typed: false, raw_text: None }
    }

    pub fn xml(source: &'a [u8]) -> Self {
        Self { is_xml: true, ..Self::html(source) }
    }

    /// For plain text with a few tags in it, where `a<b` and `<ab@example.org>` are no tags.
    pub fn typed(source: &'a [u8]) -> Self {
        Self { is_typed: true, ..Self::html(source) }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// Whether the last tag began an element of raw text.
    pub fn has_raw_text(&self) -> bool {
        self.raw_text.is_some()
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
                // The end of a doctype's subset, and an entity that stands for declarations in it.
                [b']', ..] if self.is_xml && self.at > 0 => drop(self.pass(b">")),
                [b'%', ..] if self.is_xml && self.at > 0 => drop(self.pass(b";")),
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
        let rest = &self.source[self.at..];
        if !self.is_xml {
            self.at += extent::of_comment(rest).max(2);
        } else if rest.starts_with(b"<!--") || rest.starts_with(b"<?") {
            self.at += 2;
            self.pass(if rest[1] == b'!' { b"-->" } else { b"?>" });
        } else {
            self.pass_declaration();
        }
    }

    /// Goes to the end of a declaration of XML, or into a doctype's subset of further ones.
    fn pass_declaration(&mut self) {
        while let Some(&byte) = self.source.get(self.at) {
            self.at += 1;
            match byte {
                b'"' | b'\'' => drop(self.pass(&[byte])),
                b'[' | b'>' => break,
                _ => {}
            }
        }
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
        let colon = memchr::memchr(b':', name).filter(|_| self.is_xml);
        let (prefix, name) = colon.map_or((&name[..0], name), |at| (&name[..at], &name[at + 1..]));
        let tag = Tag { prefix, name, attributes, span: start..self.at, is_end, is_empty };
        if !self.is_xml && !is_end && name.len() > 2 {
            self.raw_text = self.content_if_raw(&tag);
        }
        (!rest.is_empty()).then_some(tag)
    }

    fn text(&mut self) -> Token<'a> {
        let (start, after) = (self.at, &self.source[self.at + 1..]);
        self.at += 1 + memchr::memchr(b'<', after).unwrap_or(after.len());
        Token::Text(start..self.at)
    }

    fn content_if_raw(&self, tag: &Tag) -> Option<Token<'a>> {
        let (name, state) = RAW.into_iter().find(|(name, _)| tag.is(name))?;
        // A browser would show nothing after a frame that is left open, or after XHTML's `<script/>`.
        let needs_end = tag.is_empty || matches!(name, "iframe" | "noembed");
        if needs_end && !tag.is_closed(self.source) {
            return None;
        }
        let rest = &self.source[tag.span.start..];
        let is_at = |at: usize, end: &str| {
            rest.get(at..at + end.len()).is_some_and(|it| it.eq_ignore_ascii_case(end.as_bytes()))
        };
        // A title left open would swallow the page too.
        let ends_title =
            |at: &usize| ["</title", "</head", "<body"].iter().any(|end| is_at(*at, end));
        let length = match name {
            "title" => memchr::memchr_iter(b'<', rest).find(ends_title).unwrap_or(rest.len()),
            _ => extent::of_raw_element(rest, state),
        };
        let range = tag.span.end..tag.span.end.max(tag.span.start + length);
        Some(if matches!(name, "title" | "textarea") {
            Token::Text(range)
        } else {
            Token::Literal(range)
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(Token::Text(range) | Token::Literal(range)) = &self.raw_text {
            self.at = range.end;
            return self.raw_text.take();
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
                [b'<', b'!', b'[', b'C', b'D', b'A', b'T', b'A', b'[', ..]
                    if self.is_xml || self.source.starts_with(b"<?xml") =>
                {
                    self.at += 9;
                    return Some(Token::Literal(start + 9..self.pass(b"]]>")));
                }
                [b'<', b'!' | b'?', ..] => self.pass_comment(),
                [b'<', b'/', _, ..] if !self.is_xml => drop(self.pass(b">")),
                _ => return Some(self.text()),
            }
        }
    }
}
