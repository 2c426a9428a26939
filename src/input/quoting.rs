//! The `>` marks of quoted mail and Markdown, and the signatures of mail.

use super::InputError;
use super::markdown::Fence;
use super::text::{Edit, Encoder, Line, Regions, Text, Writer, is_blank, lines};

/// Drops the quote marks and signatures of a mail.
pub(super) fn unquote_mail(text: Text<'_>) -> Text<'_> {
    text.rewrite(|bytes, writer| unquote(bytes, writer, true))
}

/// Drops the quote marks of a text that may or may not be a pasted mail or Markdown.
pub(super) fn unquote_pasted(text: Text<'_>) -> Text<'_> {
    if !has_quotation(text.bytes()) {
        return text;
    }
    text.rewrite(|bytes, writer| unquote(bytes, writer, false))
}

/// Whether `>` opens three lines in a row, or a paragraph. Any other may be a piece in a diagram.
fn has_quotation(text: &[u8]) -> bool {
    if memchr::memchr(b'>', text).is_none() {
        return false;
    }
    let (mut run, mut is_introduced) = (0, true);
    for line in lines(text).map(|line| line.bytes).chain([&b""[..]]) {
        if line.starts_with(b">") {
            run += 1;
        } else if run >= 3 || run > 0 && is_introduced && is_blank(line) {
            return true;
        } else {
            run = 0;
            is_introduced =
                is_blank(line) || line.trim_ascii_end().ends_with(b":") || line.starts_with(b"# ");
        }
    }
    false
}

/// The quote marks that open a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Marks {
    depth: usize,
    /// In bytes, up to the last `>`.
    length: usize,
}

impl Marks {
    fn of(line: &[u8]) -> Self {
        let mut marks = Self::default();
        loop {
            marks.length += match line[marks.length..] {
                [b'>', ..] => 1,
                [b' ', b'>', ..] => 2,
                // Requoting format=flowed text leaves two spaces.
                [b' ', b' ', b'>', b' ', ..] if marks.depth > 0 => 3,
                _ => return marks,
            };
            marks.depth += 1;
        }
    }
}

fn unquote(bytes: &[u8], writer: &mut Writer, is_mail: bool) -> Quoted {
    let mut depths = Regions::default();
    let mut rest = lines(bytes).peekable();
    let mut previous_end = None;
    let mut fence: Option<Fence> = None;
    while let Some(&first) = rest.peek() {
        // What an unquoted fence holds is not quoted, however it looks.
        let marks_of = |line: &Line, fence: Option<Fence>| match fence {
            Some(_) => Marks::default(),
            None => Marks::of(line.bytes),
        };
        let marks = marks_of(&first, fence);
        let margin = if marks.depth > 0 { margin(rest.clone(), marks) } else { 0 };
        depths.set(first.start, marks.depth.min(64), writer.budget);
        let mut is_signature = false;
        while let Some(line) = rest.next_if(|line| marks_of(line, fence) == marks) {
            let start = (line.start + marks.length + margin).min(line.end());
            let content = &bytes[start..line.end()];
            is_signature =
                is_mail && (content == b"-- " || is_signature && !opens_message(content));
            let start = if is_signature { line.end() } else { start };
            // The marks go with the line end before them, so that a patch drops both or neither.
            match previous_end {
                _ if start == line.start => {}
                Some(end) => writer.replace(end..start, b"\n"),
                None => writer.skip_to(start),
            }
            previous_end = Some(line.end());
            fence = match fence {
                Some(open) => Some(open).filter(|open| !open.is_closed_by(content)),
                None => Fence::opened_by(content, true).filter(|_| !is_mail && marks.depth == 0),
            };
        }
    }
    Quoted { depths }
}

/// How many spaces to drop with the quote marks: one only if every line has it, so that `> 9.`
/// stays in line with `>10.`.
fn margin<'a>(lines: impl Iterator<Item = Line<'a>>, marks: Marks) -> usize {
    let mut block = lines.take_while(|line| Marks::of(line.bytes) == marks);
    usize::from(block.all(|line| matches!(line.bytes.get(marks.length), None | Some(b' '))))
}

/// Whether a line is one like `-----Original Message-----`, below which the signature is over.
fn opens_message(line: &[u8]) -> bool {
    let is_header = line.starts_with(b"From: ");
    is_header || line.starts_with(b"---") && line.iter().any(u8::is_ascii_alphabetic)
}

/// New lines are quoted as deeply as the line that they break.
#[derive(Debug)]
struct Quoted {
    depths: Regions<usize>,
}

impl Encoder for Quoted {
    fn is_verbatim(&self) -> bool {
        self.depths.is_empty()
    }

    fn spell(&self, edit: &mut Edit) -> Result<(), InputError> {
        let line_end = format!("\n{}", "> ".repeat(self.depths.at(edit.range.start)));
        edit.bytes = edit.text().replace('\n', &line_end).into_bytes();
        Ok(())
    }
}
