//! Quoted-printable, base64 and format=flowed: what mail does to text on its way.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use memchr::memmem;

use crate::input::InputError;
use crate::input::text::{Edit, Encoder, Line, Map, Text, Verbatim, is_blank, line_end_of, lines};

/// The longest line that either encoding allows.
const LINE_LIMIT: usize = 76;

pub(super) fn quoted_printable(text: Text<'_>) -> Text<'_> {
    text.rewrite(|bytes, writer| {
        let mut lengths = Map::default();
        for line in lines(bytes) {
            lengths.push(1, line.next - line.start, 1, writer.budget);
            for at in memchr::memchr_iter(b'=', line.bytes) {
                let (start, rest) = (line.start + at, &line.bytes[at + 1..]);
                let digit = |index: usize| char::from(*rest.get(index)?).to_digit(16);
                if let Some((high, low)) = digit(0).zip(digit(1)) {
                    writer.replace(start..start + 3, &[(high << 4 | low) as u8]);
                } else if is_blank(rest) {
                    writer.replace(start..line.next, b"");
                }
            }
        }
        QuotedPrintable { lengths, line_end: line_end_of(bytes) }
    })
}

#[derive(Debug)]
struct QuotedPrintable {
    /// Encoded bytes to their lines.
    lengths: Map,
    line_end: &'static str,
}

impl QuotedPrintable {
    /// With `is_wrapped`, the text stands on lines of its own between soft breaks.
    fn encode(&self, edit: &Edit, is_wrapped: bool) -> Vec<u8> {
        let soft_break = format!("={}", self.line_end);
        let edge = if is_wrapped { soft_break.as_str() } else { "" };
        let (mut encoded, mut column) = (edge.to_owned(), 0);
        for (at, byte) in edit.bytes.iter().enumerate() {
            let next = edit.bytes.get(at + 1).map_or(edit.after, |next| char::from(*next));
            let spelt = match byte {
                b'\r' | b'\n' | b'!'..=b'<' | b'>'..=b'~' => char::from(*byte).to_string(),
                b' ' if !matches!(next, '\r' | '\n') => " ".to_owned(),
                _ => format!("={byte:02X}"),
            };
            if matches!(byte, b'\r' | b'\n') {
                column = 0;
            } else if column + spelt.len() >= LINE_LIMIT {
                encoded += &soft_break;
                column = spelt.len();
            } else {
                column += spelt.len();
            }
            encoded += &spelt;
        }
        (encoded + edge).into_bytes()
    }
}

impl Encoder for QuotedPrintable {
    fn lower(&self, edits: Vec<Edit>, map: &Map) -> Result<Vec<Edit>, InputError> {
        let mut edits = map.lower(edits)?;
        let (mut current, mut length) = (None, 0);
        for edit in &mut edits {
            let line = self.lengths.output_of(edit.range.start);
            if current.replace(line) != Some(line) {
                length = self.lengths.unit(line).map_or(0, |line| line.len());
                length = length.saturating_sub(self.line_end.len());
            }
            let bytes = self.encode(edit, false);
            length = (length + bytes.len()).saturating_sub(edit.range.len());
            let overflows = length > LINE_LIMIT && bytes.len() > edit.range.len();
            edit.bytes = if overflows { self.encode(edit, true) } else { bytes };
        }
        Ok(edits)
    }
}

/// Decodes group by group, so that each keeps its place. Stray bytes are passed over.
pub(crate) fn base64(text: Text<'_>) -> Text<'_> {
    text.rewrite(|bytes, writer| {
        let end = base64_end(bytes);
        let (mut bits, mut count) = (0u32, 0);
        for (at, byte) in bytes[..end].iter().chain(b"=").enumerate() {
            if let Some(sextet) = sextet(*byte) {
                if count == 0 {
                    writer.skip_to(at);
                }
                (bits, count) = (bits << 6 | u32::from(sextet), count + 1);
            }
            if count == 4 || count > 0 && *byte == b'=' {
                let group = (bits << (6 * (4 - count))).to_be_bytes();
                writer.put(end.min(at + 1), &group[1..count]);
                (bits, count) = (0, 0);
            }
        }
        writer.skip_to(bytes.len());
        let start = end - bytes[..end].trim_ascii_start().len();
        let first = lines(&bytes[start..end]).next().filter(|line| line.next > line.end());
        let is_kept = writer.budget.take(writer.output().len());
        Base64 {
            decoded: if is_kept { writer.output().to_vec() } else { Vec::new() },
            range: start..end,
            width: first.map_or(LINE_LIMIT.max(end - start), |line| {
                line.bytes.trim_ascii_end().len().max(4)
            }),
            line_end: line_end_of(bytes),
        }
    })
}

/// Where the data ends: mailing lists add their footers after it.
fn base64_end(bytes: &[u8]) -> usize {
    let is_footer = |line: &Line| line.bytes.starts_with(b"--") || line.bytes.starts_with(b"__");
    let end = lines(bytes).find(is_footer).map_or(bytes.len(), |line| line.start);
    bytes[..end].trim_ascii_end().len()
}

fn sextet(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' => Some(62),
        b'/' => Some(63),
        _ => None,
    }
}

#[derive(Debug)]
struct Base64 {
    decoded: Vec<u8>,
    range: std::ops::Range<usize>,
    width: usize,
    line_end: &'static str,
}

impl Encoder for Base64 {
    /// One byte more or less changes every group after it, so the part is encoded anew.
    fn lower(&self, edits: Vec<Edit>, _: &Map) -> Result<Vec<Edit>, InputError> {
        let Some(first) = edits.first() else { return Ok(edits) };
        let (mut edited, mut kept) = (Vec::new(), 0);
        for edit in &edits {
            edited.extend(&self.decoded[kept..edit.range.start]);
            edited.extend(&edit.bytes);
            kept = edit.range.end;
        }
        edited.extend(&self.decoded[kept..]);
        let encoded = STANDARD.encode(edited);
        let rows: Vec<_> = encoded.as_bytes().chunks(self.width).collect();
        let bytes = rows.join(self.line_end.as_bytes());
        Ok(vec![Edit { range: self.range.clone(), bytes, ..*first }])
    }
}

/// Drops the `>` that a mailbox puts before a line that begins with `From `.
pub(super) fn unescape_from(text: Text<'_>) -> Text<'_> {
    text.rewrite(|bytes, writer| {
        for at in memmem::find_iter(bytes, b">From ") {
            if matches!(bytes[..at].iter().rfind(|byte| **byte != b'>'), None | Some(b'\n' | b'\r'))
            {
                writer.replace(at..at + 1, b"");
            }
        }
        Verbatim
    })
}

/// Joins each line that ends in a space to the next, and drops the space stuffed before a line.
pub(super) fn unflow(text: Text<'_>, deletes_space: bool) -> Text<'_> {
    text.rewrite(|bytes, writer| {
        let mut flowing: Option<(usize, usize)> = None;
        for line in lines(bytes) {
            let depth = line.bytes.iter().take_while(|byte| **byte == b'>').count();
            let start = depth + usize::from(line.bytes.get(depth) == Some(&b' '));
            let content = &line.bytes[start..];
            let is_signature = content == b"-- ";
            match flowing {
                Some((end, above)) if above == depth && !is_signature && !content.is_empty() => {
                    writer.replace(end - usize::from(deletes_space)..line.start + start, b"");
                }
                // In a quoted line the space is dropped later, with the quote marks.
                _ if depth == 0 && start > 0 => writer.replace(line.start..line.start + 1, b""),
                _ => {}
            }
            flowing = (content.ends_with(b" ") && !is_signature).then_some((line.end(), depth));
        }
        Flowed
    })
}

#[derive(Debug)]
struct Flowed;

impl Encoder for Flowed {
    fn spell(&self, edit: &mut Edit) -> Result<(), InputError> {
        let text = edit.text();
        let mut rows: Vec<_> = text.split('\n').collect();
        // A space before a line end would join the lines.
        let ended = rows.len() - usize::from(edit.after != '\n');
        rows[..ended].iter_mut().for_each(|row| *row = row.trim_end_matches(' '));
        edit.bytes = rows.join("\n").replace("\n ", "\n  ").into_bytes();
        Ok(())
    }
}
