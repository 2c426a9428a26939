//! PGN as tokens. It works on bytes, so that a stream can be cut before it is decoded.

use memchr::memchr3;

use super::tag::{self, Tag, is_tag_line};
use crate::read::line_end;
use crate::record::Span;

/// A look-up has no branch to mispredict.
#[inline(always)]
pub(super) fn is_alphanumeric(byte: &u8) -> bool {
    static ANSWERS: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = (byte as u8).is_ascii_alphanumeric();
            byte += 1;
        }
        table
    };
    ANSWERS[usize::from(*byte)]
}

/// The length of the run of numbers and moves that begins a text, as far as it has no byte that
/// could make another kind of token.
fn plain_length(text: &[u8]) -> usize {
    // With no branch, the compiler tests a block's bytes all at once.
    let is_plain = |byte: &u8| {
        let is_sign = b" \n.+#=".iter().fold(false, |is_one, sign| is_one | (byte == sign));
        ((byte | 32).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | is_sign
    };
    let is_all_plain = |block: &&[u8; 16]| block.iter().fold(true, |all, it| all & is_plain(it));
    let whole = 16 * text.as_chunks().0.iter().take_while(is_all_plain).count();
    whole + text[whole..].iter().take_while(|byte| is_plain(byte)).count()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tag(Tag),
    /// The span is the comment's text.
    Comment(Span),
    /// From a `{` that is never closed to the next game.
    Unclosed,
    Open,
    Close,
    /// Digits, with any dots that touch them.
    Number {
        value: u32,
        dots: usize,
    },
    Dots(usize),
    /// The marker in standard spelling.
    Result(&'static str),
    /// Anything else: a move, a mark or rubbish.
    Word,
}

/// What separates a token from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    LineBreak,
    BlankLine,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub gap: Gap,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Whether brackets that touch a word may hold cells, as other games than chess have it.
    pub wide_words: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at, wide_words: false }
    }

    /// The next token that is no comment.
    pub fn peek_past_comments(&self) -> Option<Token> {
        self.clone().find(|token| !matches!(token.kind, Kind::Comment(_)))
    }

    /// Passes a run of plain words and numbers but for its last two, of which one may begin another
    /// kind of token. Returns where the run ends.
    pub fn skip_plain_words(&mut self) -> usize {
        let rest = &self.text[self.at..];
        let length = plain_length(rest);
        let last_gap = |end: usize| {
            let words = rest[..end].trim_ascii_end();
            words.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)
        };
        let end = self.at + length;
        self.at += last_gap(last_gap(length));
        end
    }

    fn skip_gap(&mut self) -> Gap {
        let (mut gap, mut line_is_empty) = (Gap::Space, false);
        loop {
            let rest = &self.text[self.at..];
            if let Some(length) = line_break(rest) {
                gap = gap.max(if line_is_empty { Gap::BlankLine } else { Gap::LineBreak });
                line_is_empty = true;
                self.at += length;
            } else if let Some(length) = space(rest) {
                self.at += length;
            } else if rest.starts_with(b"%") && self.is_in_first_column() {
                line_is_empty = false;
                self.at = line_end(self.text, self.at);
            } else {
                return gap;
            }
        }
    }

    fn is_in_first_column(&self) -> bool {
        let before = &self.text[..self.at];
        let before = before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before);
        matches!(before.last(), None | Some(b'\n' | b'\r'))
    }

    fn comment(&self) -> (Kind, usize) {
        let (text, start) = (self.text, self.at + 1);
        let mut from = start;
        let end = loop {
            let Some(found) = memchr3(b'}', b'\n', b'\r', &text[from..]) else { break text.len() };
            from += found;
            if text[from] == b'}' {
                return (Kind::Comment(start..from), from + 1);
            }
            let mut breaks = 0;
            while let Some(length) =
                line_break(&text[from..]).inspect(|_| breaks += 1).or_else(|| space(&text[from..]))
            {
                from += length;
            }
            if breaks > 1 && is_tag_line(text, from) {
                break from;
            }
        };
        (Kind::Unclosed, self.at + text[self.at..end].trim_ascii_end().len())
    }

    fn number(&self) -> Option<(Kind, usize)> {
        let rest = &self.text[self.at..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (dots, length) = dots(&rest[digits..]);
        let add =
            |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        // `233.1` is a step between cells that are named by digits.
        let is_step = self.wide_words
            && dots == 1
            && matches!(&rest[digits + length..], [b'1'..=b'9', after @ ..] if ends_word(after));
        (digits > 0 && !is_step && (dots > 0 || ends_word(&rest[digits..]))).then(|| {
            (
                Kind::Number { value: rest[..digits].iter().fold(0, add), dots },
                self.at + digits + length,
            )
        })
    }

    fn word_end(&self) -> usize {
        let mut end = self.at + 1;
        // A numeric glyph ends with its digits.
        if let [b'$', b'0'..=b'9', ..] = self.text[self.at..] {
            let digits = self.text[end..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if opens_move(&self.text[end + digits..]) {
                return end + digits;
            }
        }
        loop {
            let rest = &self.text[end..];
            if let Some(length) = self.bracketed_part(rest) {
                end += length;
            } else if ends_word(rest) || self.result_touches(end) || self.move_touches(end) {
                return end;
            } else {
                end += 1;
            }
        }
    }

    /// The length of the `(Q)` in `e8(Q)`, which is no variation.
    fn bracketed_part(&self, rest: &[u8]) -> Option<usize> {
        let inner = rest.strip_prefix(b"(")?;
        if inner.starts_with(b"e.p.)") {
            return Some(6);
        }
        let fits = |byte: &&u8| {
            byte.is_ascii_alphabetic()
                || !byte.is_ascii()
                || (self.wide_words && (byte.is_ascii_digit() || b",:+".contains(byte)))
        };
        let length =
            inner.iter().take(if self.wide_words { 64 } else { 3 }).take_while(fits).count();
        (length > 0 && inner.get(length) == Some(&b')')).then_some(length + 2)
    }

    /// Whether a result begins here with no space before it, as in `Qf7#1-0` and `e4*`.
    fn result_touches(&self, at: usize) -> bool {
        match &self.text[at..] {
            [b'*', rest @ ..] => ends_game(rest),
            rest => b"#+!?".contains(&self.text[at - 1]) && result(rest).is_some(),
        }
    }

    /// Whether a move of chess ends here because another touches it, as in `e4.e5` and `Nf3!Nc6`.
    fn move_touches(&self, at: usize) -> bool {
        let (word, rest) = (&self.text[self.at..at], &self.text[at..]);
        let is_whole = || {
            let length =
                word.iter().rposition(|byte| !b"!?+#".contains(byte)).map_or(0, |last| last + 1);
            word.len() < 16
                && word[0].is_ascii_alphabetic()
                && matches!(
                    word[..length],
                    [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'-', b'O'] | [.., b'=', _]
                )
        };
        match (word.last(), rest.first()) {
            _ if self.wide_words || word.len() > 16 => false,
            (_, Some(b'.')) => is_whole() && opens_move(&rest[dots(rest).1..]),
            (Some(b'!' | b'?'), _) => opens_move(rest) && is_whole(),
            _ => false,
        }
    }

    /// A token such as `12.` or `Nxf3+` with one space before it and a gap after it. Most are so.
    #[inline(always)]
    fn plain_token(&self) -> Option<Token> {
        let rest = self.text[self.at..].strip_prefix(b" ")?;
        let run =
            |text: &[u8], is_in: fn(&u8) -> bool| text.iter().take_while(|it| is_in(it)).count();
        let (kind, length) = match rest.first()? {
            b'A'..=b'Z' | b'a'..=b'z' => {
                let length = run(rest, is_alphanumeric);
                (Kind::Word, length + usize::from(matches!(rest.get(length), Some(b'+' | b'#'))))
            }
            _ => {
                let digits =
                    Some(run(rest, u8::is_ascii_digit)).filter(|it| (1..9).contains(it))?;
                let dots = Some(run(&rest[digits..], |byte| *byte == b'.')).filter(|it| *it > 0)?;
                let value =
                    rest[..digits].iter().fold(0, |sum, it| 10 * sum + u32::from(it - b'0'));
                (Kind::Number { value, dots }, digits + dots)
            }
        };
        let span = self.at + 1..self.at + 1 + length;
        matches!(rest.get(length)?, b' ' | b'\n').then_some(Token { kind, span, gap: Gap::Space })
    }

    /// Takes the next token if it is such a one.
    #[inline(always)]
    pub fn next_plain(&mut self) -> Option<Token> {
        self.plain_token().inspect(|token| self.at = token.span.end)
    }

    /// A plain tag on the next line.
    #[inline(always)]
    fn plain_tag(&self) -> Option<Token> {
        let tag = self.text[self.at..]
            .starts_with(b"\n[")
            .then(|| tag::plain(self.text, self.at + 1))??;
        Some(Token { span: self.at + 1..tag.end, kind: Kind::Tag(tag), gap: Gap::LineBreak })
    }

    #[inline(never)]
    fn any_token(&mut self) -> Option<Token> {
        if let Some(token) = self.plain_tag() {
            return Some(token);
        }
        let gap = self.skip_gap();
        let (kind, end) = self.kind_and_end()?;
        Some(Token { kind, span: self.at..end, gap })
    }

    fn kind_and_end(&self) -> Option<(Kind, usize)> {
        let (at, rest) = (self.at, &self.text[self.at..]);
        let word = || (Kind::Word, self.word_end());
        Some(match rest.first()? {
            b'{' => self.comment(),
            b';' => {
                let end = line_end(self.text, at);
                (Kind::Comment(at + 1..end), end)
            }
            b'(' if rest.starts_with(b"(e.p.)") => (Kind::Word, at + 6),
            b'(' if self.wide_words && opens_with_bracketed_part(rest) => {
                (Kind::Word, Self { at: at + self.bracketed_part(rest)? - 1, ..*self }.word_end())
            }
            b'(' => (Kind::Open, at + 1),
            b')' => (Kind::Close, at + 1),
            b'}' => (Kind::Word, at + 1),
            b'*' if ends_game(&rest[1..]) => (Kind::Result("*"), at + 1),
            b'[' => {
                Tag::at(self.text, at).map_or_else(word, |tag| (Kind::Tag(tag.clone()), tag.end))
            }
            _ => match (result(rest), dots(rest)) {
                (Some((marker, length)), _) => (Kind::Result(marker), at + length),
                (None, (count @ 1.., length)) => (Kind::Dots(count), at + length),
                _ => self.number().unwrap_or_else(word),
            },
        })
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        self.plain_token().or_else(|| self.any_token()).inspect(|token| self.at = token.span.end)
    }
}

/// Whether a text opens with a few capitals in brackets. With no cell and no number, they are a
/// part of a move, and no variation.
pub(crate) fn opens_with_bracketed_part(text: &[u8]) -> bool {
    let inner = text.strip_prefix(b"(").unwrap_or_default();
    let capitals = inner.iter().take(3).take_while(|byte| byte.is_ascii_uppercase()).count();
    capitals > 1 && inner.get(capitals) == Some(&b')')
}

/// Whether a move of chess or a move number may begin a text. `N`, `Q` and `e.p.` do not.
fn opens_move(text: &[u8]) -> bool {
    let word = &text[..text.iter().take(8).take_while(|byte| byte.is_ascii_alphanumeric()).count()];
    match word {
        [b'0'..=b'9', ..] => text.get(word.len()) == Some(&b'.'),
        _ => text.starts_with(b"O-O") || word.iter().any(u8::is_ascii_digit),
    }
}

/// Whether a `*` that this text follows is a result. Within a game it is someone's mark.
fn ends_game(rest: &[u8]) -> bool {
    let gap = &rest[..rest.len() - rest.trim_ascii_start().len()];
    if b"\n\r".iter().any(|end| memchr::memchr_iter(*end, gap).nth(1).is_some()) {
        return true;
    }
    let mut rest = &rest[gap.len()..];
    if let [b'{', comment @ ..] = rest {
        let near = &comment[..comment.len().min(256)];
        rest = memchr::memchr(b'}', near).map_or(rest, |end| comment[end + 1..].trim_ascii_start());
    }
    match rest {
        [b'1', b'.', next @ ..] => dots(next.trim_ascii_start()).0 == 0,
        _ => matches!(rest, [] | [b'[' | b';' | b')', ..]),
    }
}

fn line_break(text: &[u8]) -> Option<usize> {
    match text {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// The length of the space that begins the text: also DOS's end-of-file mark, no-break, typeset
/// and zero-width spaces, and a byte order mark.
fn space(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t' | 0x0b | 0x0c | 0x1a | 0xa0, ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => {
            Some(3)
        }
        _ => None,
    }
}

fn ends_word(rest: &[u8]) -> bool {
    match rest {
        [] | [b'\n' | b'\r' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$', ..] => true,
        // Within a word this byte is more likely the tail of a UTF-8 character.
        [0xa0, ..] => false,
        _ => space(rest).is_some(),
    }
}

/// How many dots begin the text, and their length in bytes.
fn dots(text: &[u8]) -> (usize, usize) {
    let (mut count, mut length) = (0, 0);
    loop {
        (count, length) = match text[length..] {
            [b'.', ..] => (count + 1, length + 1),
            [0xe2, 0x80, 0xa6, ..] => (count + 3, length + 3),
            _ => return (count, length),
        };
    }
}

/// The standard spelling of a text that is a result marker.
pub(crate) fn marker_of(text: &str) -> Option<&'static str> {
    result(text.as_bytes()).filter(|(_, length)| *length == text.len()).map(|(marker, _)| marker)
}

/// The result marker that begins the text, in standard spelling, and its length.
fn result(text: &[u8]) -> Option<(&'static str, usize)> {
    const HALVES: &[&[u8]] = &[b"1/2", "½".as_bytes(), b"\xbd", b"0.5"];
    const DASHES: &[&[u8]] = &[
        b"-",
        "–".as_bytes(),
        "—".as_bytes(),
        "−".as_bytes(),
        b"\x96",
        b"\x97",
        "‑".as_bytes(),
        "‐".as_bytes(),
        b":",
        b" - ",
        " – ".as_bytes(),
    ];
    const ZERO: &[&[u8]] = &[b"0"];
    const ONE: &[&[u8]] = &[b"1"];
    type Parts = &'static [&'static [&'static [u8]]];
    const SPELLINGS: [(&str, Parts); 5] = [
        ("*", &[&[b"*"]]),
        ("1-0", &[ONE, DASHES, ZERO]),
        ("0-1", &[ZERO, DASHES, ONE]),
        ("1/2-1/2", &[HALVES, DASHES, HALVES]),
        ("1/2-1/2", &[&[b"1/2", "½".as_bytes()]]),
    ];
    if !matches!(text.first()?, b'*' | b'0' | b'1' | 0xc2 | 0xbd) {
        return None;
    }
    SPELLINGS.iter().find_map(|(marker, parts)| {
        let rest = parts
            .iter()
            .try_fold(text, |rest, part| part.iter().find_map(|way| rest.strip_prefix(*way)))?;
        // A full stop may end the sentence.
        let rest = rest.strip_prefix(b".").unwrap_or(rest);
        ends_word(rest).then_some((*marker, text.len() - rest.len()))
    })
}
