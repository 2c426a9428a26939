//! Records in the common format that stand in a page: in a fence, a `<pre>` or a mail.

use memchr::{memchr, memmem};

use super::chunks::MAX_DEPTH;
use super::nesting::Nesting;
use crate::record::{Span, limits};

const FORMAT: &[u8] = b"\"scoresheet/";

/// The objects that state our format, each with the reason why it cannot be parsed, if it has one.
pub(crate) fn embedded(text: &[u8]) -> Vec<(Span, Option<String>)> {
    let (mut found, mut at) = (Vec::new(), 0);
    let Some(last) = memmem::rfind(text, FORMAT) else { return found };
    while let Some(start) = text.get(at..last).and_then(|rest| memchr(b'{', rest)).map(|it| at + it)
    {
        at = start + 1;
        if text[at..].trim_ascii_start().starts_with(b"\"") {
            let (length, nesting) = object(&text[start..]);
            at = start + length;
            if memmem::find(&text[start..at], FORMAT).is_some() {
                found.push((start..at, (nesting.deepest > MAX_DEPTH).then(limits::too_deep)));
            }
        }
    }
    found
}

/// The length of the object that begins a text. One that is cut off ends where prose goes on.
fn object(text: &[u8]) -> (usize, Nesting) {
    let (mut nesting, mut breaks) = (Nesting::default(), 0);
    for (at, byte) in text.iter().enumerate() {
        let is_prose = breaks > 1 && !byte.is_ascii_whitespace() && !b"\"{}[],".contains(byte);
        if is_prose || nesting.in_string && *byte == b'\n' {
            return (text[..at].trim_ascii_end().len(), nesting);
        }
        breaks = if byte.is_ascii_whitespace() { breaks + usize::from(*byte == b'\n') } else { 0 };
        nesting.step(*byte);
        if nesting.depth == 0 {
            return (at + 1, nesting);
        }
    }
    (text.len(), nesting)
}
