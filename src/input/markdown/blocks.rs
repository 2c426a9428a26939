//! Lines that are Markdown's own: fences, headings, underlines and the rules of tables.
//!
//! Diagrams are drawn with the same characters, so each test asks for more than Markdown does.

use std::ops::Range;

use crate::input::text::is_blank;

/// A line of three or more backticks or tildes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    mark: u8,
    length: usize,
}

impl Fence {
    /// A long row of tildes below text (`is_below_text`) is an underline.
    pub fn opened_by(line: &[u8], is_below_text: bool) -> Option<Self> {
        let line = line.trim_ascii();
        let mark = *line.first().filter(|mark| matches!(mark, b'`' | b'~'))?;
        let length = run_length(line, mark);
        let info = &line[length..];
        let is_rule = mark == b'~' && info.is_empty() && length > if is_below_text { 3 } else { 6 };
        let is_info = info
            .trim_ascii()
            .first()
            .is_none_or(|first| first.is_ascii_alphabetic() || *first == b'{');
        (length >= 3 && is_info && !info.contains(&mark) && !is_rule)
            .then_some(Self { mark, length })
    }

    pub fn is_closed_by(self, line: &[u8]) -> bool {
        let line = line.trim_ascii();
        line.len() >= self.length && run_length(line, self.mark) == line.len()
    }
}

/// Tells indented code from the lines of a list, which are indented too.
#[derive(Default)]
pub(super) struct Indents {
    /// Where the text of the last item begins; 0 outside a list.
    item: usize,
    is_in_code: bool,
}

impl Indents {
    /// Takes each line in turn.
    pub fn is_code(&mut self, line: &[u8], follows_blank: bool) -> bool {
        let words = line.trim_ascii_start();
        if words.is_empty() {
            return false;
        }
        let gap = &line[..line.len() - words.len()];
        let indent =
            gap.iter().fold(0, |at, byte| if *byte == b'\t' { at / 4 * 4 + 4 } else { at + 1 });
        self.is_in_code = indent >= self.item + 4 && (follows_blank || self.is_in_code);
        let digits = words.iter().take_while(|byte| byte.is_ascii_digit()).count();
        match (digits, &words[digits..]) {
            _ if self.is_in_code => {}
            (0, [b'-' | b'+' | b'*', b' ' | b'\t', ..])
            | (1.., [b'.' | b')', b' ' | b'\t', ..]) => {
                self.item = indent + digits + 2;
            }
            _ if follows_blank && indent < self.item => self.item = indent,
            _ => {}
        }
        self.is_in_code
    }
}

fn run_length(text: &[u8], mark: u8) -> usize {
    text.iter().take_while(|byte| **byte == mark).count()
}

/// Where a line such as `## Othello` or a wiki's `== Othello ==` has its words, and its level.
pub(super) fn marked_heading(line: &[u8]) -> Option<(Range<usize>, u8)> {
    let indent = run_length(line, b' ');
    let mark = *line.get(indent).filter(|mark| matches!(mark, b'#' | b'='))?;
    let level = run_length(&line[indent..], mark);
    let rest = line[indent + level..].trim_ascii_end();
    if mark == b'=' && !rest.ends_with(&line[indent..indent + level]) {
        return None;
    }
    if indent > 3 || !(1..=6).contains(&level) || !matches!(rest.first(), Some(b' ' | b'\t')) {
        return None;
    }
    let unclosed =
        &rest[..rest.len() - rest.iter().rev().take_while(|byte| **byte == mark).count()];
    let words = if unclosed.ends_with(b" ") { unclosed } else { rest }.trim_ascii();
    let start = indent + level + rest.len() - rest.trim_ascii_start().len();
    let has_wall = words
        .split(|byte| *byte == b' ')
        .any(|word| word.iter().all(|byte| matches!(byte, b'#' | b'.')) && !word.is_empty());
    (reads_as_name(words) && !has_wall).then_some((start..start + words.len(), level as u8))
}

/// Whether `line` is a heading by the row of `=` or `-` that is `below` it.
pub(super) fn is_underlined(line: &[u8], below: &[u8], mark: u8) -> bool {
    let (line, below) = (line.trim_ascii(), below.trim_ascii());
    if below.len() < 3 || run_length(below, mark) < below.len() || !reads_as_name(line) {
        return false;
    }
    let is_move = |word: &[u8]| {
        word.windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit())
    };
    let is_numbered =
        matches!(line.iter().find(|byte| !byte.is_ascii_digit()), Some(b'.' | b')' | b':'));
    let first = line.split(|byte| *byte == b' ').next().unwrap_or_default();
    !is_numbered
        && !is_move(first)
        && !line.contains(&b'|')
        && !matches!(line.last(), Some(b'.' | b':'))
}

/// Whether a text has a real word, and is not set in columns.
fn reads_as_name(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte >= 0xC3 && *byte != 0xE2;
    let mut words = text.split(|byte| !is_letter(byte) && !matches!(byte, 0x80..=0xBF));
    let is_word =
        |word: &[u8]| word.iter().filter(|byte| is_letter(byte)).count() >= 3 || word == b"Go";
    let has_columns = text.contains(&b'\t') || text.windows(2).any(|pair| pair == b"  ");
    text.len() < 400 && words.any(is_word) && !has_columns
}

/// Whether a line is one like `|---|:-:|`.
pub(super) fn is_table_rule(line: &[u8]) -> bool {
    let is_rule = !is_blank(line) && line.iter().all(|byte| b"|-: \t".contains(byte));
    is_rule
        && line.contains(&b'|')
        && line.split(|byte| *byte == b'|').filter(|cell| cell.contains(&b'-')).count() >= 2
}
