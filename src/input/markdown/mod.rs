//! Markdown, detected by its content. Plain text passes through here too, and must come to no harm:
//! a line that may be a diagram or a row of moves stays as it is.
//!
//! So pulldown-cmark finds only the inline marks, and not the blocks: to CommonMark `# . . #` is a
//! heading, so is a row above a board's border, and numbered moves are a list.

mod blocks;
mod inline;
mod links;

use std::collections::HashSet;

pub(super) use blocks::Fence;
use blocks::{Indents, is_table_rule, is_underlined, marked_heading};
use inline::Inline;

use super::document::tidy_title;
use super::shortcodes;
use super::text::{Line, Text, Verbatim, Writer, is_blank, lines};

const MOST_LABELS: usize = 1 << 14;

/// Whether a text has a fence, a `#` heading or a table.
pub(super) fn is_markdown(text: &[u8]) -> bool {
    let mut above: &[u8] = b"";
    let mut rest = lines(text);
    while let Some(line) = rest.next() {
        let is_fence = Fence::opened_by(line.bytes, !is_blank(above)).is_some();
        if is_fence
            || !line.bytes.contains(&b'=') && marked_heading(line.bytes).is_some()
            || opens_table(line.bytes, above, &rest, false)
        {
            return true;
        }
        above = line.bytes;
    }
    false
}

/// Whether a text has an escape or a link that only Markdown has.
pub(super) fn has_own_marks(text: &[u8]) -> bool {
    lines(text).any(|Line { bytes, .. }| {
        let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        digits > 0 && bytes[digits..].starts_with(b"\\.") || links::has_link(bytes)
    })
}

pub(super) fn lay_out(text: Text<'_>) -> Text<'_> {
    let text = shortcodes::strip(text);
    let has_any = |[a, b, c]: [u8; 3]| memchr::memchr3(a, b, c, text.bytes()).is_some();
    let has = |marks: &str| memchr::memmem::find(text.bytes(), marks.as_bytes()).is_some();
    if !has_any(*b"#`~")
        && !has_any(*b"*|=")
        && !["'''", "](", "]:", "\\.", "<!--"].into_iter().any(has)
        && !text.bytes().starts_with(b"---")
    {
        return text;
    }
    text.rewrite(|bytes, writer| {
        let start = front_matter(bytes, writer);
        let is_sure = start > 0 || is_markdown(bytes) || has_own_marks(bytes);
        let definitions =
            lines(bytes).filter(|_| is_sure).filter_map(|it| links::definition(it.bytes));
        let labels: HashSet<_> = definitions.map(|(label, _)| label).take(MOST_LABELS).collect();
        strip(bytes, start, Inline { is_sure, is_table: false, labels: &labels }, writer);
        Verbatim
    })
}

/// Drops the `key: value` lines that open a post of a static site, and keeps the title.
/// Returns where the post begins.
fn front_matter(text: &[u8], writer: &mut Writer) -> usize {
    let mut head = lines(text).take(100);
    if head.next().is_none_or(|line| line.bytes != b"---") {
        return 0;
    }
    let Some(end) = head.clone().find(|line| line.bytes == b"---") else { return 0 };
    let mut fields = head.take_while(|line| line.start < end.start);
    let Some(title) = fields.find_map(|line| line.bytes.strip_prefix(b"title:")) else { return 0 };
    writer.title =
        tidy_title(str::from_utf8(title).unwrap_or_default().trim().trim_matches(['"', '\'']));
    writer.skip_to(end.next);
    end.next
}

fn strip(text: &[u8], start: usize, mut inline: Inline, writer: &mut Writer) {
    let is_sure = inline.is_sure;
    let (mut above, mut indents): (&[u8], _) = (b"", Indents::default());
    let last_comment_end = memchr::memmem::rfind(text, b"-->");
    // The lines whose marks are still to be dropped.
    let mut paragraph = 0..0;
    let mut rest = lines(text).skip_while(|line| line.start < start);
    // To Markdown, `B[aa](;W[bb])` would be a link.
    let mut trees = super::sgf::trees(text).peekable();
    while let Some(line) = rest.next() {
        let (bytes, whole) = (line.bytes, line.start..line.end());
        let above = std::mem::replace(&mut above, bytes);
        inline.is_table &= bytes.contains(&b'|');
        let is_code = indents.is_code(bytes, is_blank(above));
        let mut end_paragraph = |writer: &mut Writer| {
            Inline { is_table: false, ..inline }.strip(text, std::mem::take(&mut paragraph), writer)
        };
        while trees.next_if(|tree| tree.end <= line.start).is_some() {}
        if is_blank(bytes) || trees.peek().is_some_and(|tree| tree.start < line.end()) {
            end_paragraph(writer);
            continue;
        }
        let below = rest.clone().next().unwrap_or_default();
        // Plain text rules off its columns and sections with `-`.
        let is_underlined_by = |mark| is_blank(above) && is_underlined(bytes, below.bytes, mark);
        if let Some(fence) = Fence::opened_by(bytes, !is_blank(above)) {
            end_paragraph(writer);
            writer.replace(whole, b"");
            if let Some(close) = rest.find(|line| fence.is_closed_by(line.bytes)) {
                writer.replace(close.start..close.end(), b"");
            }
        } else if bytes.trim_ascii_start().starts_with(b"<!--")
            && !is_code
            && memchr::memmem::find(bytes, b"-->").is_none()
            && last_comment_end > Some(line.start)
        {
            // Unlike one within a paragraph, this comment may hold blank lines.
            end_paragraph(writer);
            let end_in = |line: &[u8]| memchr::memmem::find(line, b"-->").map(|at| at + 3);
            let Some((last, end)) = rest.find_map(|it| Some((it, end_in(it.bytes)?))) else {
                break;
            };
            let is_alone = is_blank(&last.bytes[end..]);
            writer.replace(line.start..if is_alone { last.next } else { last.start + end }, b"");
            paragraph = if is_alone { 0..0 } else { last.start + end..last.end() };
        } else if let Some((words, level)) = marked_heading(bytes) {
            end_paragraph(writer);
            writer.replace(line.start..line.start + words.start, b"");
            writer.begin_heading(level);
            inline.strip(text, line.start + words.start..line.start + words.end, writer);
            writer.replace(line.start + words.end..line.end(), b"");
        } else if is_underlined_by(b'=') || is_sure && is_underlined_by(b'-') {
            writer.keep_to(line.start);
            writer.begin_heading(if is_underlined_by(b'=') { 1 } else { 2 });
            Inline { is_sure: true, ..inline }.strip(text, whole, writer);
            if is_sure {
                writer.replace(below.start..below.end(), b"");
                rest.next();
            }
        } else if inline.is_table {
            inline.strip(text, whole, writer);
        } else if opens_table(bytes, above, &rest, is_sure) {
            end_paragraph(writer);
            inline.is_table = true;
            inline.strip(text, whole, writer);
            writer.replace(below.start..below.next, b"");
            rest.next();
        } else if is_sure
            && !is_code
            && links::definition(bytes).is_some_and(|(_, target)| !target.is_empty())
        {
            end_paragraph(writer);
            writer.replace(whole, b"");
        } else if is_code {
            end_paragraph(writer);
        } else {
            paragraph = if paragraph.is_empty() { whole } else { paragraph.start..whole.end };
        }
    }
    inline.strip(text, paragraph, writer);
}

/// A table has one rule, below its first row; a drawn board has a border or more rules.
fn opens_table<'a>(
    line: &[u8],
    above: &[u8],
    below: &(impl Iterator<Item = Line<'a>> + Clone),
    is_sure: bool,
) -> bool {
    let is_row = if is_sure { line.contains(&b'|') } else { line.starts_with(b"|") };
    if !is_row
        || is_table_rule(line)
        || above.contains(&b'|')
        || above.trim_ascii().ends_with(b"-+")
    {
        return false;
    }
    let mut rows = below.clone().map(|line| line.bytes).take_while(|line| line.contains(&b'|'));
    rows.next().is_some_and(is_table_rule) && !rows.any(is_table_rule)
}
