//! Character references: `&nbsp;`, `&#189;`, `&#xBD;`.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use html5gum::{Token, Tokenizer};

/// The longest name is `CounterClockwiseContourIntegral`.
const LONGEST_NAME: usize = 31;

/// Nearly all references on real pages, which are so resolved without html5gum's slower table.
const COMMON: [(&str, &str); 5] =
    [("&nbsp;", "\u{A0}"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&quot;", "\"")];

pub(crate) struct Reference {
    /// In the source.
    pub length: usize,
    /// One character, or for a few names two.
    pub text: Cow<'static, str>,
}

impl Reference {
    fn new(length: usize, text: impl Into<Cow<'static, str>>) -> Self {
        Self { length, text: text.into() }
    }
}

/// The reference that `source` begins with.
pub(crate) fn reference(source: &[u8]) -> Option<Reference> {
    match source {
        [b'&', b'#', b'x' | b'X', ..] => numeric(source, 3, 16),
        [b'&', b'#', ..] => numeric(source, 2, 10),
        [b'&', b'a'..=b'z' | b'A'..=b'Z', b'a'..=b'z' | b'A'..=b'Z', ..] => {
            let common = COMMON.iter().find(|(name, _)| source.starts_with(name.as_bytes()));
            common.map(|(name, text)| Reference::new(name.len(), *text)).or_else(|| named(source))
        }
        _ => None,
    }
}

fn with_semicolon(source: &[u8], length: usize) -> usize {
    length + usize::from(source.get(length) == Some(&b';'))
}

fn numeric(source: &[u8], start: usize, radix: u32) -> Option<Reference> {
    let digits = source[start..].iter().map_while(|byte| char::from(*byte).to_digit(radix));
    let (count, code) = digits.fold((0, 0u32), |(count, code), digit| {
        (count + 1, code.saturating_mul(radix).saturating_add(digit))
    });
    let character = match code {
        // Browsers take these for Windows-1252, as the pages' authors meant them.
        0x80..=0x9F => WINDOWS_1252.decode_without_bom_handling(&[code as u8]).0.chars().next(),
        _ => char::from_u32(code),
    };
    let character = character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
    (count > 0).then(|| Reference::new(with_semicolon(source, start + count), character))
}

fn named(source: &[u8]) -> Option<Reference> {
    let name =
        source[1..].iter().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_alphanumeric());
    let written = &source[..with_semicolon(source, 1 + name.count())];
    let decoded = Tokenizer::new(written).flatten().find_map(|token| match token {
        Token::String(text) => String::from_utf8(text.value.0).ok(),
        _ => None,
    })?;
    if decoded.as_bytes() == written {
        return None;
    }
    // Old names need no semicolon, so `&nbsp12` is a space and a number.
    let mut characters = decoded.chars();
    let first = characters.next()?;
    Some(match written.strip_suffix(characters.as_str().as_bytes()) {
        Some(name) => Reference::new(name.len(), first.to_string()),
        None => Reference::new(written.len(), decoded),
    })
}

/// A short text with its references resolved.
pub(crate) fn resolved(source: &[u8]) -> String {
    String::from_utf8_lossy(&resolve(&source[..source.len().min(1 << 13)], false)).into_owned()
}

/// In an address a reference `needs_semicolon`, so that `&copy=1` is none.
pub(crate) fn resolve(mut rest: &[u8], needs_semicolon: bool) -> Vec<u8> {
    let mut text = Vec::new();
    while let Some(byte) = rest.first() {
        let found = reference(rest).filter(|it| !needs_semicolon || rest[it.length - 1] == b';');
        text.extend(found.as_ref().map_or(&[*byte][..], |found| found.text.as_bytes()));
        rest = &rest[found.map_or(1, |found| found.length)..];
    }
    text
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
