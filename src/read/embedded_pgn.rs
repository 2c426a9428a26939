//! Where PGN begins and ends inside a page or a mail.

use crate::input::sniff;
use crate::record::Span;

/// Whether a line opens with a tag pair.
pub(super) fn opens_with_tag(line: &str) -> bool {
    sniff::opens_with_tag(line.as_bytes()) && line.contains(']')
}

/// Whether a paragraph that opens with this line is still PGN, and not the text after it.
fn is_move_text(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_label = word.bytes().all(|byte| byte.is_ascii_digit())
        && line.split_whitespace().skip(1).all(|glyph| glyph.len() == 1);
    word.starts_with(['{', '(', ';', '%', '$'])
        || word == "*"
        || word.starts_with("O-O")
        || word.contains(|c: char| c.is_ascii_digit()) && !is_label
}

/// The stretch from the first tag of a text to where its PGN ends.
pub(crate) fn first_in(text: &str) -> Option<Span> {
    let above = text.split_inclusive('\n').take_while(|line| !opens_with_tag(line));
    let start = Some(above.map(str::len).sum()).filter(|start| *start < text.len())?;
    Some(start..end_of(text, start))
}

/// The offset at which the PGN ends that begins with a tag at `start`.
pub(super) fn end_of(text: &str, start: usize) -> usize {
    let (mut end, mut offset) = (start, start);
    let (mut in_comment, mut is_over, mut follows_blank) = (false, false, false);
    for line in text[start..].split_inclusive('\n') {
        offset += line.len();
        let trimmed = line.trim();
        if trimmed.is_empty() {
            follows_blank = true;
            continue;
        }
        let is_tag = opens_with_tag(trimmed);
        if !is_tag && !in_comment && (is_over || follows_blank && !is_move_text(trimmed)) {
            break;
        }
        if let Some(brace) = trimmed.rfind(['{', '}']).filter(|_| !is_tag) {
            in_comment = trimmed[brace..].starts_with('{');
        }
        in_comment &= !(is_tag && follows_blank);
        is_over = !in_comment && sniff::PGN_RESULTS.iter().any(|result| trimmed.ends_with(result));
        (end, follows_blank) = (offset, false);
    }
    end
}
