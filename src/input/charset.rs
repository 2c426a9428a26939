//! Which characters the bytes of a file stand for.

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use super::text::{UTF8_MARK, lines};

/// Windows's code pages by their numbers, which programs write in place of the web's labels.
pub(super) const CODE_PAGES: [(&str, &Encoding); 6] = [
    ("932", SHIFT_JIS),
    ("936", GBK),
    ("949", EUC_KR),
    ("950", BIG5),
    ("1252", WINDOWS_1252),
    ("65001", UTF_8),
];

/// A longer line is tested for UTF-8 in parts, lest one bad byte garble a one-line export.
const LONGEST_JUDGED: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Charset {
    Utf16(&'static Encoding),
    /// Line by line: UTF-8 where that is valid, and else the declared charset or Windows-1252.
    Lines(Option<&'static Encoding>),
    /// One encoding throughout, as a game of SGF has. Even the characters of no width are kept.
    Exact(&'static Encoding),
}

/// A part of a file.
pub(super) enum Piece<'a> {
    /// Bytes that stand for themselves, with no CR among them.
    Utf8(&'a str),
    /// A character, and how many bytes spell it. Any line end is `\n`.
    Char(char, usize),
    /// Whether the text from here on is in the legacy charset.
    Legacy(bool),
}

impl Charset {
    pub const UNDECLARED: Self = Self::Lines(None);

    /// The charset of a text that begins with `head`, and may have been labelled.
    pub fn of(head: &[u8], label: Option<&[u8]>) -> Self {
        let declared = label.and_then(encoding_named).filter(|_| !head.starts_with(UTF8_MARK));
        let legacy = declared.filter(|encoding| encoding.output_encoding() != UTF_8);
        utf16_order(head).map_or(Self::Lines(legacy), Self::Utf16)
    }

    /// Its byte order mark.
    pub fn mark(self) -> &'static [u8] {
        match self {
            Self::Utf16(order) if order == UTF_16LE => b"\xFF\xFE",
            Self::Utf16(_) => b"\xFE\xFF",
            Self::Lines(_) | Self::Exact(_) => UTF8_MARK,
        }
    }

    /// Visits all of `bytes` in order.
    pub fn read<'a>(self, bytes: &'a [u8], visit: &mut impl FnMut(Piece<'a>)) {
        match self {
            Self::Utf16(order) => read_utf16(bytes, order, visit),
            Self::Exact(encoding) => read_exact(bytes, encoding, visit),
            Self::Lines(declared) => match str::from_utf8(bytes) {
                Ok(text) if declared.is_none_or(|legacy| outweighs(text, legacy)) => {
                    read_utf8(text, visit)
                }
                _ => read_lines(bytes, declared.unwrap_or(WINDOWS_1252), visit),
            },
        }
    }
}

/// The encoding of a label: one of the web's standard, or a name that mail or Windows uses.
pub(super) fn encoding_named(label: &[u8]) -> Option<&'static Encoding> {
    let label = String::from_utf8_lossy(label).trim().to_ascii_lowercase();
    let page = ["cp-", "cp", "windows-", "win-", "win", "ms", "ibm"]
        .iter()
        .find_map(|start| label.strip_prefix(start));
    let alias = match page {
        Some(page) => format!("windows-{page}"),
        None => label.replace('_', "-").replace("latin-", "latin"),
    };
    let named = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    let numbered = CODE_PAGES.iter().find(|(number, _)| page == Some(number));
    named(&label).or(numbered.map(|(_, encoding)| *encoding)).or_else(|| named(&alias))
}

/// Whether text that is valid UTF-8 is meant so, though it is declared to be in another charset.
/// Pages are often saved anew under their old label; but a few letters may be valid by chance.
fn outweighs(text: &str, legacy: &'static Encoding) -> bool {
    let needed = match legacy {
        // Its bytes are all ASCII, so only its escape sequences reveal it.
        _ if legacy == ISO_2022_JP => return !text.contains('\x1B'),
        _ if legacy == WINDOWS_1252 || text.is_ascii() => return true,
        _ if legacy.is_single_byte() => 2,
        _ => 4,
    };
    text.bytes().filter(|byte| matches!(byte, 0x80..=0xBF)).nth(needed - 1).is_some()
}

/// The byte order of a text that is UTF-16. Without a byte order mark, most high bytes must be zero
/// or those of an alphabet such as Greek.
fn utf16_order(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let (units, _) = head[..head.len().min(1024)].as_chunks::<2>();
    let is_plain = |low: usize| {
        let is_text = |byte: u8| byte >= b' ' || byte.is_ascii_whitespace();
        let narrow = units.iter().filter(|unit| unit[1 - low] == 0);
        let (all, text) = (narrow.clone().count(), narrow.filter(|u| is_text(u[low])).count());
        // Latin, Greek, Cyrillic, Hebrew and Arabic.
        let wide = units.iter().filter(|unit| matches!(unit[1 - low], 1..=6)).count();
        text >= 2 && text * 20 > wide && (text + wide) * 2 > units.len() && (all - text) * 50 <= all
    };
    [UTF_16LE, UTF_16BE].into_iter().enumerate().find(|(low, _)| is_plain(*low)).map(|(_, e)| e)
}

pub(super) fn in_utf16(text: &str, order: &'static Encoding) -> Vec<u8> {
    let unit = if order == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    text.encode_utf16().flat_map(unit).collect()
}

fn read_utf8<'a>(mut text: &'a str, visit: &mut impl FnMut(Piece<'a>)) {
    while let Some(at) = memchr::memchr(b'\r', text.as_bytes()) {
        let length = if text[at..].starts_with("\r\n") { 2 } else { 1 };
        visit(Piece::Utf8(&text[..at]));
        visit(Piece::Char('\n', length));
        text = &text[at + length..];
    }
    visit(Piece::Utf8(text));
}

fn read_utf16<'a>(bytes: &[u8], order: &'static Encoding, visit: &mut impl FnMut(Piece<'a>)) {
    let (units, odd) = bytes.as_chunks::<2>();
    let unit = if order == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let mut chars = char::decode_utf16(units.iter().map(|pair| unit(*pair)))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .peekable();
    while let Some(next) = chars.next() {
        visit(match next {
            '\r' => Piece::Char('\n', if chars.next_if_eq(&'\n').is_some() { 4 } else { 2 }),
            _ => Piece::Char(next, 2 * next.len_utf16()),
        });
    }
    if !odd.is_empty() {
        visit(Piece::Char('\0', 1));
    }
}

fn read_exact<'a>(bytes: &'a [u8], encoding: &'static Encoding, visit: &mut impl FnMut(Piece<'a>)) {
    if encoding == UTF_8 {
        for chunk in bytes.utf8_chunks() {
            read_utf8(chunk.valid(), visit);
            if !chunk.invalid().is_empty() {
                visit(Piece::Char(char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
            }
        }
        return;
    }
    visit(Piece::Legacy(true));
    for line in lines(bytes) {
        read_legacy(line.bytes, encoding, visit);
        if line.next > line.end() {
            visit(Piece::Char('\n', line.next - line.end()));
        }
    }
}

fn read_lines<'a>(bytes: &'a [u8], legacy: &'static Encoding, visit: &mut impl FnMut(Piece<'a>)) {
    for line in lines(bytes) {
        let mut rest = line.bytes;
        // Joined files keep their marks, whatever the rest of the line is in.
        while let Some(after) = rest.strip_prefix(UTF8_MARK) {
            visit(Piece::Char('\u{FEFF}', UTF8_MARK.len()));
            rest = after;
        }
        while !rest.is_empty() {
            let space = rest.iter().skip(LONGEST_JUDGED).position(|byte| *byte == b' ');
            let part;
            (part, rest) = rest.split_at(space.map_or(rest.len(), |at| LONGEST_JUDGED + at));
            read_line(part, legacy, visit);
        }
        if line.next > line.end() {
            visit(Piece::Char('\n', line.next - line.end()));
        }
    }
}

fn read_line<'a>(line: &'a [u8], legacy: &'static Encoding, visit: &mut impl FnMut(Piece<'a>)) {
    match str::from_utf8(line) {
        Ok(text) if outweighs(text, legacy) => {
            if !text.is_ascii() {
                visit(Piece::Legacy(false));
            }
            visit(Piece::Utf8(text));
        }
        _ => {
            visit(Piece::Legacy(true));
            read_legacy(line, legacy, visit);
        }
    }
}

/// Feeds the decoder a byte at a time, to learn how many each character takes.
fn read_legacy<'a>(
    mut rest: &'a [u8],
    legacy: &'static Encoding,
    visit: &mut impl FnMut(Piece<'a>),
) {
    let mut decoder = legacy.new_decoder_without_bom_handling();
    let mut pending = 0;
    while let Some((byte, after)) = rest.split_first() {
        if pending == 0 && byte.is_ascii() && legacy != ISO_2022_JP {
            let ascii;
            (ascii, rest) = rest.split_at(Encoding::ascii_valid_up_to(rest));
            visit(Piece::Utf8(str::from_utf8(ascii).unwrap_or_default()));
            continue;
        }
        let mut buffer = [0; 16];
        let (_, _, written, _) = decoder.decode_to_utf8(&[*byte], &mut buffer, after.is_empty());
        pending += 1;
        for next in str::from_utf8(&buffer[..written]).unwrap_or_default().chars() {
            visit(Piece::Char(next, std::mem::take(&mut pending)));
        }
        rest = after;
    }
    if pending > 0 {
        visit(Piece::Char('\0', pending));
    }
}
