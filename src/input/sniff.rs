//! Detects binary files, PGN and JSON by how they begin.

use super::charset::Charset;
use super::decode::decode_text;
use super::text::lines;

/// How much of a file is enough to detect text.
pub(super) const PREFIX: usize = 1 << 13;

/// How far down the first tag of a long PGN file may stand.
const LONGEST_PREAMBLE: usize = 1 << 16;

/// The markers that end a game of PGN, in their standard spelling.
pub(crate) const PGN_RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Formats whose first bytes can pass for text, or that are common in archives.
const SIGNATURES: [&[u8]; 10] = [
    b"%PDF-",
    b"%!PS-Adobe",
    b"\x89PNG",
    b"\xFF\xD8\xFF",
    b"GIF87a",
    b"GIF89a",
    b"II*\0",
    b"MM\0*",
    b"\x7FELF",
    b"\xD0\xCF\x11\xE0",
];

/// Zip, xz, 7z and RAR, which may hold records.
const ARCHIVES: [&[u8]; 5] =
    [b"PK\x03\x04", b"PK\x05\x06", b"\xFD7zXZ", b"7z\xBC\xAF", b"Rar!\x1A"];

/// The start of a text, in UTF-8 if it was in UTF-16.
pub(crate) struct Head<'a> {
    pub text: &'a [u8],
    /// Whether the text has no more to it.
    pub is_whole: bool,
    /// Whether this is as much as will be read ahead.
    pub is_long: bool,
}

impl Head<'_> {
    pub fn is_pgn(&self) -> bool {
        is_tagged_pgn(self.text)
            || is_run_of_games(self.text, self.is_whole)
            || self.is_long && is_pgn_below_preamble(self.text) && self.is_plain()
    }

    /// Whether it opens with an object of JSON that goes on after the first `}`, where a comment of
    /// PGN would end.
    pub fn has_json_past_first_brace(&self) -> bool {
        let text = skip_space(self.text);
        let mut values =
            serde_json::Deserializer::from_slice(text).into_iter::<serde::de::IgnoredAny>();
        match text.starts_with(b"{").then(|| values.next()).flatten() {
            Some(Ok(_)) => memchr::memchr(b'}', text) < Some(values.byte_offset() - 1),
            Some(Err(error)) => error.is_eof() && !self.is_whole,
            None => false,
        }
    }

    /// Whether no more of the text will be read ahead.
    pub fn is_final(&self) -> bool {
        self.is_whole || self.is_long
    }

    /// Whether it may be a table, whose cells can hold markup.
    pub fn may_be_table(&self) -> bool {
        super::document::opens_plainly(self.text) || self.is_plain()
    }

    /// Whether it is a whole text in Markdown.
    pub fn is_markdown(&self) -> bool {
        self.is_whole
            && str::from_utf8(self.text).is_ok()
            && super::markdown::is_markdown(self.text)
    }

    /// Whether it is neither mail, a feed nor HTML.
    pub fn is_plain(&self) -> bool {
        super::document::is_plain(self.text)
    }
}

pub(super) fn is_archive(head: &[u8]) -> bool {
    let is_tar = head.get(257..263).is_some_and(|magic| magic == b"ustar\0")
        || head.get(257..265).is_some_and(|magic| magic == b"ustar  \0");
    is_tar || ARCHIVES.iter().any(|signature| head.starts_with(signature))
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(PREFIX)];
    if is_archive(head) || SIGNATURES.iter().any(|signature| head.starts_with(signature)) {
        return true;
    }
    match Charset::of(head, None) {
        Charset::Utf16(_) => has_many_controls(decode_text(head).as_bytes()),
        _ => has_many_controls(head) && !is_tagged_pgn(head),
    }
}

/// One byte in nine of packed data is a control character; text has a stray one at most.
fn has_many_controls(head: &[u8]) -> bool {
    let is_padding = |byte: &&u8| matches!(**byte, 0 | 0x1A);
    let padding = head.iter().rev().take_while(is_padding).count();
    let text = &head[..head.len() - padding];
    let is_control = |byte: &&u8| **byte < b' ' && !matches!(**byte, b'\t'..=b'\r' | 0x1B);
    let controls = text.iter().filter(is_control).count();
    let is_all_padding = text.len() < 16 && padding > text.len() && head.contains(&0);
    is_all_padding || controls > 3 && controls * 25 > text.len() || controls * 4 > text.len()
}

/// Passes white space, byte order marks and zero-width spaces.
fn skip_space(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii_start() {
            [0xEF, 0xBB, 0xBF, rest @ ..] | [0xE2, 0x80, 0x8B, rest @ ..] => rest,
            [0xC2, 0xA0, rest @ ..] => rest,
            rest => return rest,
        };
    }
}

/// Whether the first thing in a text, but for PGN's comments, is a tag pair.
fn is_tagged_pgn(mut text: &[u8]) -> bool {
    loop {
        text = skip_space(text);
        let end = match text.first() {
            Some(b'%' | b';') => memchr::memchr2(b'\n', b'\r', text),
            Some(b'{') => memchr::memchr(b'}', text),
            _ => return opens_with_tag(text),
        };
        let Some(end) = end else { return false };
        text = &text[end + 1..];
    }
}

/// Whether a text is several games without tags, each from its move 1 to its result.
fn is_run_of_games(text: &[u8], is_whole: bool) -> bool {
    let opens_game = |word: &[u8]| word.starts_with(b"1.") && !word.starts_with(b"1..");
    let words = skip_space(text).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let (mut games, mut is_over) = (0, true);
    for word in words {
        if is_over && !opens_game(word) {
            return false;
        }
        games += usize::from(is_over);
        is_over = is_pgn_result(word);
    }
    if is_whole { games > 1 && is_over } else { games > 2 }
}

pub(crate) fn is_pgn_result(word: &[u8]) -> bool {
    PGN_RESULTS.iter().any(|result| result.as_bytes() == word)
}

/// The quotes that a blog or a word processor makes of those of a tag.
pub(crate) const TYPESET_QUOTES: [char; 6] = ['“', '”', '„', '″', '«', '»'];

/// Whether a text opens with a tag's bracket, name and quote, and not with a link of Markdown.
pub(crate) fn opens_with_tag(text: &[u8]) -> bool {
    let Some(inside) = skip_space(text).strip_prefix(b"[").map(skip_space) else { return false };
    let is_name = |byte: &&u8| !byte.is_ascii_whitespace() && !b"\"[],\\".contains(byte);
    let name = inside.iter().take(256).take_while(is_name).count();
    let value = skip_space(&inside[name..]);
    let value = &value[..value.len().min(256)];
    let is_typeset = || {
        inside[0].is_ascii_uppercase() && String::from_utf8_lossy(value).starts_with(TYPESET_QUOTES)
    };
    let is_link = || {
        let after = memchr::memchr2(b']', b'\n', value).map(|at| &value[at..]).unwrap_or_default();
        let is_label = |rest: &[u8]| rest.iter().find(|byte| b"] \"".contains(byte)) == Some(&b']');
        let is_closed =
            value[..value.len() - after.len()].iter().filter(|it| **it == b'"').count() % 2 == 0;
        is_closed && (after.starts_with(b"](") || after.strip_prefix(b"][").is_some_and(is_label))
    };
    inside.first().is_some_and(u8::is_ascii_alphabetic)
        && (value.starts_with(b"\"") || is_typeset())
        && !is_link()
}

/// Whether the start of a long text has tags early on and in every stretch after.
fn is_pgn_below_preamble(head: &[u8]) -> bool {
    let has_tag = |stretch| lines(stretch).any(|line| opens_with_tag(line.bytes));
    let is_fenced = lines(head).any(|line| line.bytes.starts_with(b"```"));
    let mut stretches = head.chunks_exact(4 * LONGEST_PREAMBLE);
    has_tag(&head[..head.len().min(LONGEST_PREAMBLE)]) && stretches.all(has_tag) && !is_fenced
}

/// `is_whole` says that the text has no more to it, so that a lone bracket is cut-off JSON.
pub(crate) fn opens_as_json(text: &[u8], is_whole: bool) -> bool {
    let Some((first, rest)) = skip_space(text).split_first() else { return false };
    match (first, skip_space(rest)) {
        (b'{', [b'"', ..]) | (b'[', [b'{', ..]) => true,
        (b'{' | b'[', []) => is_whole,
        // Not the empty comment before some moves, nor the box of a to-do list.
        (b'{', [b'}', rest @ ..]) | (b'[', [b']', rest @ ..]) => {
            matches!(skip_space(rest), [] | [b'{' | b'[', ..])
        }
        _ => false,
    }
}
