//! One tag pair, by the standard or as people mistype it.

use memchr::memchr3;

use super::words::find_in_line;
use crate::input::sniff::TYPESET_QUOTES;
use crate::processor::{Processor, WINDOW, for_each_processor};
use crate::read::line_end;
use crate::record::Span;

/// How far a name, or a tag without quotes, is followed before it is taken for other text.
const REACH: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tag {
    pub name: Span,
    pub value: Span,
    pub form: Form,
    /// Just after the tag.
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Backslashes in the value are escapes.
    Standard,
    /// The value stands as written, with bare quotes or backslashes.
    Verbatim,
    /// `[Round 3]`. Only its surroundings distinguish it from a remark in brackets.
    Unquoted,
}

impl Tag {
    /// The tag whose `[` is at `open`.
    pub fn at(text: &[u8], open: usize) -> Option<Self> {
        plain(text, open).or_else(|| quoted(text, open)).or_else(|| unquoted(text, open))
    }

    pub fn value(&self, text: &str) -> String {
        let written = &text[self.value.clone()];
        match self.form {
            Form::Standard if written.contains('\\') => {
                let mut chars = written.chars();
                let unescaped =
                    || chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) });
                std::iter::from_fn(unescaped).collect()
            }
            Form::Unquoted => {
                let is_quote = |c| TYPESET_QUOTES.contains(&c) || "'\"".contains(c);
                written.trim().trim_matches(is_quote).to_owned()
            }
            _ => written.to_owned(),
        }
    }
}

/// Whether the line that goes on from `at` is all tags.
pub(super) fn is_tag_line(text: &[u8], at: usize) -> bool {
    text.get(at) == Some(&b'[')
        && quoted(text, at).is_some()
        && text[at..line_end(text, at)].trim_ascii_end().ends_with(b"]")
}

fn skip(text: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let near = &text[from..text.len().min(from + REACH)];
    from + near.iter().position(|byte| !wanted(*byte)).unwrap_or(near.len())
}

fn skip_spaces(text: &[u8], from: usize) -> usize {
    skip(text, from, |byte| byte.is_ascii_whitespace())
}

for_each_processor! {
    /// `[Name "value"]` at a line's end, with no escape, and not at the text's very end.
    pub(super) fn plain(text: &[u8], open: usize) -> Option<Tag> = |cpu| plain_on(cpu, text, open);
}

#[inline(always)]
fn plain_on(cpu: impl Processor, text: &[u8], open: usize) -> Option<Tag> {
    let head: &[u8; WINDOW] = text[open + 1..].first_chunk()?;
    // With no branch, the compiler tests all the bytes at once.
    let mut letters = [0; WINDOW];
    for at in 0..WINDOW {
        letters[at] = u8::from((head[at] | 32).wrapping_sub(b'a') < 26);
    }
    let name = open + 1..open + 1 + cpu.places(&letters, 0).trailing_zeros() as usize;
    (!name.is_empty() && text[name.end..].starts_with(b" \"")).then_some(())?;
    let value = name.end + 2..find_in_line(cpu, text, name.end + 2, [b'"', b'\\']);
    let ends_line = matches!(text[value.end..], [b'"', b']', b'\n' | b'\r', ..]);
    ends_line.then_some(Tag { name, end: value.end + 2, value, form: Form::Standard })
}

fn quoted(text: &[u8], open: usize) -> Option<Tag> {
    let start = skip_spaces(text, open + 1);
    let name = start..skip(text, start, |byte| !b"\"[]{}\n\r".contains(&byte));
    let quote = skip_spaces(text, name.end);
    if name.is_empty() || text[start] == b'%' || text.get(quote) != Some(&b'"') {
        return None;
    }
    let name = start..start + text[name].trim_ascii_end().len();
    let (form, (close, end)) = match standard_close(text, quote + 1) {
        Some(ends) => (Form::Standard, ends),
        None => (Form::Verbatim, verbatim_close(text, quote + 1)),
    };
    Some(Tag { name, value: quote + 1..close, form, end })
}

/// Where a well-formed value and its tag end.
fn standard_close(text: &[u8], start: usize) -> Option<(usize, usize)> {
    let mut close = start;
    loop {
        match text[close..] {
            [b'"', ..] => break,
            [b'\\', b'"' | b'\\', ..] => close += 2,
            [] | [b'\\' | b'\n' | b'\r', ..] => return None,
            _ => close += 1,
        }
    }
    let bracket = skip_spaces(text, close + 1);
    let rest = text[bracket..].strip_prefix(b"]")?;
    // In `[Event "The ["Big"] Open"]` the value goes on.
    let beside = &rest[..memchr3(b'[', b'\n', b'\r', rest).unwrap_or(rest.len())];
    (!beside.trim_ascii_end().ends_with(b"\"]"))
        .then_some((close, skip(text, bracket, |byte| byte == b']')))
}

/// Where an ill-formed value and its tag end: at the line's last quote, unless another tag or the
/// moves plainly begin before that.
fn verbatim_close(text: &[u8], start: usize) -> (usize, usize) {
    let skip_blanks = |from| skip(text, from, |byte| matches!(byte, b' ' | b'\t'));
    let (mut last, mut from) = (None, start);
    while let Some(found) = memchr3(b'"', b'\n', b'\r', &text[from..]) {
        let quote = from + found;
        if text[quote] != b'"' {
            break;
        }
        if let Some(open) = tag_opened_by(text, from, quote) {
            return last.unwrap_or((open, open));
        }
        from = quote + 1;
        let bracket = skip_blanks(from);
        if text.get(bracket) != Some(&b']') {
            last = Some((quote, from));
            continue;
        }
        last = Some((quote, bracket + 1));
        if let [b'[', b'A'..=b'Z', ..] | [b'1', b'.', ..] = text[skip_blanks(bracket + 1)..] {
            break;
        }
    }
    last.unwrap_or_else(|| {
        let end = start + text[start..line_end(text, start)].trim_ascii_end().len();
        (if text[start..end].ends_with(b"]") { end - 1 } else { end }, end)
    })
}

/// The `[`, no earlier than `from`, of a well-formed tag that ends its line and has this first quote.
/// So it goes on where a file that was cut off is joined to the next.
fn tag_opened_by(text: &[u8], from: usize, quote: usize) -> Option<usize> {
    let name = text[from..quote].strip_suffix(b" ")?;
    let open = from + name.iter().rposition(|byte| !byte.is_ascii_alphabetic())?;
    let is_tag = text[open] == b'[' && text[open + 1].is_ascii_uppercase();
    let (_, end) = is_tag.then(|| standard_close(text, quote + 1))??;
    matches!(text[end..], [] | [b'\n' | b'\r', ..]).then_some(open)
}

fn unquoted(text: &[u8], open: usize) -> Option<Tag> {
    let name = open + 1..skip(text, open + 1, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let close = skip(text, name.end, |byte| !b"[]\n\r".contains(&byte));
    let fits = text.get(name.start)?.is_ascii_uppercase() && text.get(close) == Some(&b']');
    fits.then(|| Tag { value: name.end..close, name, form: Form::Unquoted, end: close + 1 })
}
