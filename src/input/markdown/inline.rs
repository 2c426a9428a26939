//! The marks within a line of Markdown: code ticks, emphasis, links, escapes and tags.

use std::ops::Range;

use super::blocks::run_length;
use crate::input::html;
use crate::input::text::Writer;

/// How far a closing mark is looked for, which keeps the time linear.
const REACH: usize = 2000;

/// The tags of a forum's BBCode.
const FORUM_TAGS: [&str; 12] =
    ["b", "i", "u", "code", "pre", "quote", "color", "size", "font", "url", "center", "pgn"];

#[derive(Clone, Copy)]
pub(super) struct Inline {
    /// Whether the text is known to be Markdown. If not, only unmistakable marks are dropped.
    pub is_sure: bool,
    /// Whether it has BBCode, such as `[b]`.
    pub is_forum_post: bool,
    /// Whether `|` separates cells.
    pub is_table: bool,
}

impl Inline {
    /// Drops the marks from a range of `text`, which is on one line.
    pub fn strip(self, text: &[u8], range: Range<usize>, writer: &mut Writer) {
        let line = &text[range.clone()];
        let mut replace_in = |at: Range<usize>, new: &[u8], is_bold: Option<bool>| {
            writer.replace(range.start + at.start..range.start + at.end, new);
            is_bold.into_iter().for_each(|is_bold| writer.set_bold(is_bold));
        };
        let is_strong = |run: &Range<usize>| run.len() > 1 && b"*_'".contains(&line[run.start]);
        // The ends of the spans that are open, innermost last.
        let mut closers: Vec<Range<usize>> = Vec::new();
        let mut at = 0;
        while at < line.len() {
            if let Some(closer) = closers.pop_if(|closer| closer.start <= at) {
                at = closer.end.max(at);
                replace_in(closer.clone(), b"", is_strong(&closer).then_some(false));
                continue;
            }
            let end = closers.last().map_or(line.len(), |closer| closer.start).min(at + REACH);
            let (rest, before) = (&line[at..end], at.checked_sub(1).map(|before| line[before]));
            if let Some((length, is_bold)) = forum_tag(rest).filter(|_| self.is_forum_post) {
                replace_in(at..at + length, b"", is_bold);
                at += length;
                continue;
            }
            let mut length = 1;
            let mut replace = |at, new: &[u8]| replace_in(at, new, None);
            match rest[0] {
                mark @ (b'`' | b'*' | b'_' | b'\'') => {
                    length = run_length(rest, mark);
                    if let Some(close) = self.closing_run(rest, length, before) {
                        replace_in(
                            at..at + length,
                            b"",
                            is_strong(&(at..at + length)).then_some(true),
                        );
                        closers.push(at + close..at + close + length);
                        length = if mark == b'`' { close } else { length };
                    }
                }
                b'|' if self.is_table => replace(at..at + 1, b" "),
                _ if !self.is_sure => {}
                b'[' => {
                    if let Some(target) = link_target(rest) {
                        replace(at..at + 1, b"");
                        closers.push(at + target.start..at + target.end);
                    }
                }
                b'\\'
                    if at + 1 == line.len()
                        && before.is_some_and(|before| before.is_ascii_alphanumeric()) =>
                {
                    replace(at..at + 1, b"")
                }
                b'\\' if rest.get(1).is_some_and(|next| b".*#[]+-)".contains(next)) => {
                    replace(at..at + 1, b"");
                    length = 2;
                }
                b'<' => {
                    if let Some(tag) = html::known_tag_length(rest) {
                        length = tag;
                        replace(
                            at..at + tag,
                            if rest[1..].starts_with(b"br") { b" " } else { b"" },
                        );
                    }
                }
                b'&' => {
                    if let Some(found) =
                        html::reference(rest).filter(|found| rest[found.length - 1] == b';')
                    {
                        length = found.length;
                        replace(at..at + length, found.text.as_bytes());
                    }
                }
                _ => {}
            }
            at += length;
        }
        closers.into_iter().rev().for_each(|closer| {
            replace_in(closer.clone(), b"", is_strong(&closer).then_some(false))
        });
    }

    /// Where the run of marks begins that closes the one at the start of `text`.
    fn closing_run(self, text: &[u8], length: usize, before: Option<u8>) -> Option<usize> {
        let mark = text[0];
        let is_strong = mark == b'`' || mark == b'*' && length > 1 || mark == b'\'' && length == 3;
        let may_open =
            before.is_none_or(|before| b" \t([|*_.>".contains(&before) || before == 0xA0);
        let first = *text.get(length)?;
        let opens = first.is_ascii_alphanumeric()
            || text[length..].starts_with(b"...") && self.is_sure
            || self.is_sure && (b"`*_[".contains(&first) || first > 0x7F || mark == b'`');
        if length > 3 || !may_open || !opens || !is_strong && (!self.is_sure || mark == b'\'') {
            return None;
        }
        let close = length + memchr::memchr(mark, &text[length..])?;
        let inside = &text[length..close];
        let after = text.get(close + length);
        let may_close = after.is_none_or(|after| !after.is_ascii_alphanumeric())
            && (mark == b'`' || !inside.ends_with(b" "));
        // `*o*` and `**xo**` are stones in a diagram.
        let is_words = inside.windows(2).any(|pair| {
            pair[0].is_ascii_alphanumeric() && (pair[1].is_ascii_digit() || pair[1] == b'-')
        }) || inside.windows(3).any(|word| {
            word[0].is_ascii_uppercase() && word[1..].iter().all(u8::is_ascii_lowercase)
        });
        let is_meant = is_words || self.is_sure && (inside.len() > 1 || is_strong);
        (run_length(&text[close..], mark) == length && may_close && is_meant).then_some(close)
    }
}

/// The length of the BBCode tag with which a text begins, and whether it begins or ends bold text.
fn forum_tag(text: &[u8]) -> Option<(usize, Option<bool>)> {
    let inside = text.strip_prefix(b"[")?;
    let inside = &inside[..memchr::memchr(b']', &inside[..inside.len().min(200)])?];
    let name = inside.strip_prefix(b"/").unwrap_or(inside).split(|byte| *byte == b'=').next()?;
    let tag = FORUM_TAGS.iter().find(|tag| name.eq_ignore_ascii_case(tag.as_bytes()))?;
    Some((inside.len() + 2, (*tag == "b").then_some(inside[0] != b'/')))
}

/// Where `[words](target)` has all that follows its words.
fn link_target(text: &[u8]) -> Option<Range<usize>> {
    let close = memchr::memchr(b']', text)?;
    let target = text[close + 1..].strip_prefix(b"(")?;
    let length = memchr::memchr(b')', target)?;
    let is_address = target[..length].iter().any(|byte| b"/.#".contains(byte))
        && !target[..length].contains(&b' ');
    is_address.then_some(close..close + length + 3)
}
