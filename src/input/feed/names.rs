//! What a feed declares: the prefixes of its namespaces, and its entities.

use std::collections::HashMap;

use memchr::memmem;

use crate::input::html::{Tag, Tokens, resolved};

/// The namespaces that we read, by the start of their address, with their usual prefixes.
const NAMESPACES: [(&str, &str); 6] = [
    ("http://www.w3.org/2005/Atom", ""),
    ("http://purl.org/atom/ns#", ""),
    ("http://purl.org/rss/1.0/modules/content", "content"),
    ("http://purl.org/rss/1.0/", ""),
    ("http://wordpress.org/export/", "wp"),
    ("http://schemas.google.com/blogger/", "blogger"),
];
const MOST_NAMES: usize = 1 << 10;
const LONGEST_ENTITY: usize = 1 << 8;

#[derive(Default)]
pub(super) struct Names<'a> {
    /// Feeds give a prefix one meaning throughout, so scopes are not followed.
    prefixes: HashMap<&'a [u8], &'static str>,
    entities: HashMap<&'a [u8], String>,
}

impl<'a> Names<'a> {
    /// Those that the top of a feed declares.
    pub fn declared_in(top: &'a [u8]) -> Self {
        let root = Tokens::xml(top).first_tag().map_or(top.len(), |root| root.span.start);
        let (mut names, mut tokens) = (Self::of_prolog(&top[..root]), Tokens::xml(top));
        while let Some(tag) = tokens.next_tag() {
            names.of(&tag);
        }
        names
    }

    /// With the entities of a doctype. One that refers to another or to a file is not followed.
    fn of_prolog(prolog: &'a [u8]) -> Self {
        let entity = |at: usize| {
            let rest = prolog[at + b"<!ENTITY".len()..].trim_ascii_start();
            let rest = &rest[..rest.len().min(LONGEST_ENTITY)];
            let (name, rest) = rest.split_at(rest.iter().position(u8::is_ascii_whitespace)?);
            let [quote @ (b'"' | b'\''), value @ ..] = rest.trim_ascii_start() else { return None };
            Some((name, resolved(&value[..memchr::memchr(*quote, value)?])))
        };
        let entities = memmem::find_iter(prolog, b"<!ENTITY").filter_map(entity).take(MOST_NAMES);
        Self { entities: entities.collect(), ..Self::default() }
    }

    /// The length and the text of the declared entity that a text refers to at its start.
    pub fn entity(&self, text: &[u8]) -> Option<(usize, &str)> {
        let end = text.iter().take(64).position(|byte| *byte == b';')?;
        Some((end + 1, self.entities.get(text.get(1..end)?)?))
    }

    /// A tag's name, after the usual prefix of its namespace, which is empty for Atom and RSS.
    /// Also learns the prefixes that the tag declares.
    pub fn of(&mut self, tag: &Tag<'a>) -> (&'a [u8], &'a [u8]) {
        for (name, address) in tag.attributes() {
            let Some(prefix) = name.strip_prefix(b"xmlns:") else { continue };
            let known = NAMESPACES.iter().find(|(start, _)| address.starts_with(start.as_bytes()));
            // WordPress's excerpts, and RSS's other modules, have an address below a known one.
            let is_other = address.ends_with(b"/excerpt/")
                || known.is_some_and(|(_, usual)| usual.is_empty())
                    && memmem::find(address, b"/modules/").is_some();
            if let Some((_, usual)) =
                known.filter(|_| !is_other && self.prefixes.len() < MOST_NAMES)
            {
                self.prefixes.insert(prefix, usual);
            }
        }
        let undeclared = if tag.prefix == b"atom" { b"" } else { tag.prefix };
        (self.prefixes.get(tag.prefix).map_or(undeclared, |usual| usual.as_bytes()), tag.name)
    }
}
