//! Bytes to UTF-8 whose lines end in `\n`, less the characters that have no width.

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::InputError;
use super::charset::{Charset, Piece, in_utf16};
use super::text::{Edit, Encoder, MemoryBudget, Regions, Text, Verbatim, Writer, line_end_of};

/// DOS ends a text file with it.
const CTRL_Z: u8 = 0x1A;

/// The text of a file in any of the encodings and with any line ends.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    decode_as(bytes, Charset::of(bytes, None))
}

pub(super) fn decode_as(bytes: &[u8], charset: Charset) -> String {
    decode(Text::new(bytes, &MemoryBudget::unlimited()), charset).finish().0
}

pub(super) fn decode(text: Text<'_>, charset: Charset) -> Text<'_> {
    text.rewrite(|bytes, writer| {
        let end = end_of_text(bytes, charset);
        let mut encoded = Encoded { charset, line_end: None, legacy: Regions::default() };
        let is_exact = matches!(charset, Charset::Exact(_));
        let (mut at, mut previous, mut is_mixed) = (0, '\n', false);
        if matches!(charset, Charset::Lines(Some(_))) && is_ascii_or_invalid(bytes) {
            encoded.legacy.set(0, true, writer.budget);
        }
        charset.read(&bytes[..end], &mut |piece| match piece {
            Piece::Utf8(text) => {
                if !is_exact {
                    drop_invisible(text, at, writer);
                }
                at += text.len();
            }
            Piece::Char(next, length) => {
                if next == '\n' && encoded.line_end.is_none() {
                    encoded.line_end = Some(spelt_line_end(&bytes[at..at + length]));
                }
                let mut buffer = [0; 4];
                let shown = if !is_exact && is_invisible(next, previous) {
                    ""
                } else {
                    next.encode_utf8(&mut buffer)
                };
                writer.replace(at..at + length, shown.as_bytes());
                (at, previous) = (at + length, next);
            }
            Piece::Legacy(is_legacy) => {
                // The ASCII lines at the top count as being in the charset of the first other line.
                encoded.legacy.set(if is_mixed { at } else { 0 }, is_legacy, writer.budget);
                is_mixed = true;
            }
        });
        if end < bytes.len() {
            writer.replace(end..bytes.len(), b"");
        }
        encoded
    })
}

/// U+2010 and U+2011 are hyphens, which a page uses to keep a move on one line.
pub(super) fn with_plain_hyphens(text: Text<'_>) -> Text<'_> {
    text.rewrite(|bytes, writer| {
        for at in memchr::memmem::find_iter(bytes, b"\xE2\x80") {
            if matches!(bytes.get(at + 2), Some(0x90 | 0x91)) {
                writer.replace(at..at + 3, b"-");
            }
        }
        Verbatim
    })
}

fn is_ascii_or_invalid(bytes: &[u8]) -> bool {
    bytes.is_ascii() || str::from_utf8(bytes).is_err()
}

/// The line end that some bytes spell, in UTF-16 too.
fn spelt_line_end(spelt: &[u8]) -> &'static str {
    line_end_of(&spelt.iter().copied().filter(|byte| *byte != 0).collect::<Vec<_>>())
}

/// Where the text ends: at a Ctrl-Z with nothing but padding after it.
fn end_of_text(bytes: &[u8], charset: Charset) -> usize {
    let is_padding = |byte: &&u8| matches!(**byte, 0 | CTRL_Z) || byte.is_ascii_whitespace();
    let start = bytes.len() - bytes.iter().rev().take_while(is_padding).count();
    let spelt: &[u8] = match charset {
        Charset::Utf16(order) if order == UTF_16LE => &[CTRL_Z, 0],
        Charset::Utf16(_) => &[0, CTRL_Z],
        _ => &[CTRL_Z],
    };
    let mut units = (start.next_multiple_of(spelt.len())..bytes.len()).step_by(spelt.len());
    units.find(|at| bytes[*at..].starts_with(spelt)).unwrap_or(bytes.len())
}

/// Whether a character takes no space and means nothing to a reader.
pub(crate) fn is_invisible(character: char, previous: char) -> bool {
    match character {
        '\0' | '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' => true,
        // Joiners are part of the spelling of emoji and of Arabic and Indic names.
        '\u{200C}' | '\u{200D}' => {
            !matches!(previous, '\u{600}'..'\u{2000}' | '\u{FE0F}' | '\u{1F000}'..)
        }
        _ => false,
    }
}

fn drop_invisible(text: &str, start: usize, writer: &mut Writer) {
    if text.is_ascii() && memchr::memchr(0, text.as_bytes()).is_none() {
        return;
    }
    let mut previous = '\n';
    for (at, next) in text.char_indices() {
        if is_invisible(next, previous) {
            writer.replace(start + at..start + at + next.len_utf8(), b"");
        }
        previous = next;
    }
}

/// How a file spells characters and line ends.
#[derive(Debug)]
struct Encoded {
    charset: Charset,
    line_end: Option<&'static str>,
    legacy: Regions<bool>,
}

impl Encoder for Encoded {
    fn is_verbatim(&self) -> bool {
        !matches!(self.charset, Charset::Utf16(_))
            && self.line_end.is_none()
            && self.legacy.is_empty()
    }

    fn spell(&self, edit: &mut Edit) -> Result<(), InputError> {
        let text = edit.text().replace('\n', self.line_end.unwrap_or("\n"));
        edit.bytes = match self.charset {
            Charset::Utf16(order) => in_utf16(&text, order),
            Charset::Lines(declared) if self.legacy.at(edit.range.start) => {
                // What the charset lacks comes out as a character reference.
                let (bytes, charset, lacks) = declared.unwrap_or(WINDOWS_1252).encode(&text);
                if lacks && !edit.in_markup {
                    return Err(format!("`{text}` cannot be written in {}", charset.name()));
                }
                bytes.into_owned()
            }
            Charset::Lines(_) => text.into_bytes(),
            Charset::Exact(encoding) => encoding.encode(&text).0.into_owned(),
        };
        Ok(())
    }
}
