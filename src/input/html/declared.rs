//! The charset that a page or a feed says it is in.

use memchr::memmem;

use super::SAMPLE;
use super::tokens::{Tag, Tokens};
use crate::input::charset::encoding_named;

/// A `<meta>` counts anywhere in the head, and in the body only this near the top.
const NEAR: usize = 1 << 13;

/// The label in an XML declaration.
pub(crate) fn charset_of_xml(bytes: &[u8]) -> Option<&[u8]> {
    let declaration = bytes[..bytes.len().min(NEAR)].trim_ascii_start().strip_prefix(b"<?xml")?;
    value_after(declaration.split(|byte| *byte == b'>').next()?, b"encoding")
}

/// The first label of a `<meta>` that names a charset, or else that of an XML declaration.
pub(crate) fn charset_of_page(bytes: &[u8]) -> Option<&[u8]> {
    let (mut tokens, mut is_in_body) = (Tokens::html(&bytes[..bytes.len().min(SAMPLE)]), false);
    let is_near = |tag: &Tag| {
        is_in_body |= tag.is("body")
            || super::Role::of(tag).is_some_and(|it| it.ends_line() && !tag.is("html"));
        !is_in_body || tag.span.start < NEAR
    };
    let tags = std::iter::from_fn(|| tokens.next_tag()).take_while(is_near);
    let mut labels = tags.filter(|tag| tag.is("meta")).filter_map(|tag| label_of(&tag));
    labels.find(|label| encoding_named(label).is_some()).or_else(|| charset_of_xml(bytes))
}

fn label_of<'a>(meta: &Tag<'a>) -> Option<&'a [u8]> {
    let is_pragma = |content: &&[u8]| match meta.attribute("http-equiv") {
        Some(field) => field.eq_ignore_ascii_case(b"content-type"),
        None => content.starts_with(b"text/html"),
    };
    let own = meta.attribute("charset").and_then(first_word);
    own.or_else(|| value_after(meta.attribute("content").filter(is_pragma)?, b"charset"))
}

/// The first word after `key=`.
pub(crate) fn value_after<'a>(text: &'a [u8], key: &[u8]) -> Option<&'a [u8]> {
    let rest = &text[memmem::find(&text.to_ascii_lowercase(), key)? + key.len()..];
    first_word(rest.trim_ascii_start().strip_prefix(b"=")?)
}

fn first_word(value: &[u8]) -> Option<&[u8]> {
    value.split(|byte| b"\"' ;/>?".contains(byte)).find(|word| !word.is_empty())
}
