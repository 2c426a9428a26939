//! Keeps users' text from being taken for commands by a terminal.

use std::borrow::Cow;

pub(crate) use crate::record::limits::grouped;

/// Control characters, and those that reorder what a terminal shows.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// A character that shows where an unsafe one stood, and takes one column.
pub(crate) fn picture(c: char) -> char {
    match c {
        '\t' | '\u{a0}' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
        _ if is_unsafe(c) => '\u{fffd}',
        _ => c,
    }
}

/// The text as one harmless line.
pub(crate) fn line(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) { text.chars().map(picture).collect() } else { text.into() }
}

/// The text as harmless lines.
pub(crate) fn lines(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { picture(c) }).collect()
}
