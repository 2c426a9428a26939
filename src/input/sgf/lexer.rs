//! The tokens of one SGF tree, in bytes that need not be decoded yet.

use crate::input::text::UTF8_MARK;
use crate::record::Span;

/// So much of a node is searched for the properties that make it a game's first.
const LONGEST_ROOT: usize = 16 << 10;
/// No-break space, zero-width space and byte order mark, which pages and joined files bring in.
const WIDE_SPACES: [&[u8]; 3] = [b"\xC2\xA0", b"\xE2\x80\x8B", UTF8_MARK];

/// Which bytes begin a character whose second byte may look like `\` or `]`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leads {
    None,
    ShiftJis,
    /// GBK and Big5.
    High,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Open,
    Close,
    Node,
    /// A property's name. A value follows it.
    Name(Span),
    /// What stands between the brackets.
    Value(Span),
    /// The `[` of a value that never ends.
    Unclosed(usize),
    Stray(Span),
}

/// The tokens end at the tree's last `)`, at the text's end, or before a line that begins a game.
pub(crate) struct Lexer<'a> {
    text: &'a [u8],
    leads: Leads,
    /// The end of the last token.
    pub at: usize,
    /// Zero before the first token, and once the tree is closed.
    pub depth: usize,
    /// The first `]` that had no backslash, and was taken for text all the same.
    pub bare_bracket: Option<usize>,
    names_players: bool,
    is_done: bool,
}

impl<'a> Lexer<'a> {
    /// The tree begins at `start`, with its `(` or without.
    pub fn new(text: &'a [u8], start: usize, leads: Leads) -> Self {
        let depth = usize::from(text.get(start) != Some(&b'('));
        let (names_players, is_done) = (false, false);
        Self { text, leads, at: start, depth, bare_bracket: None, names_players, is_done }
    }

    fn width(&self, byte: u8) -> usize {
        match (self.leads, byte) {
            (Leads::ShiftJis, 0x81..=0x9F | 0xE0..=0xFC) | (Leads::High, 0x81..=0xFE) => 2,
            _ => 1,
        }
    }

    /// The offset after the character at `at`. A line end is never a second byte.
    fn after_char(&self, at: usize) -> usize {
        let has_second = self.text.get(at + 1).is_some_and(|second| *second >= b'0');
        at + if has_second { self.width(self.text[at]) } else { 1 }
    }

    fn is_next_game(&self, at: usize) -> bool {
        begins_game_line(self.text, at, self.names_players)
    }

    fn value(&mut self, bracket: usize) -> Token {
        let (text, mut at, mut open) = (self.text, bracket + 1, 0);
        while let Some(&byte) = text.get(at) {
            match byte {
                b']' if text.get(at + 1) == Some(&b']') || open > 0 && !ends_value(text, at) => {
                    self.bare_bracket.get_or_insert(at);
                    open -= usize::from(open > 0);
                }
                b']' => {
                    self.at = at + 1;
                    return Token::Value(bracket + 1..at);
                }
                b'[' => open += 1,
                b'(' if self.is_next_game(at) => break,
                b'\\' if at + 1 < text.len() => at = self.after_char(at + 1) - 1,
                0x80.. => at = self.after_char(at) - 1,
                _ => {}
            }
            at += 1;
        }
        (self.at, self.is_done) = (at, true);
        Token::Unclosed(bracket)
    }

    fn word(&mut self, start: usize) -> Token {
        if let Some((name, _)) = name_at(self.text, start) {
            self.names_players |= &self.text[name.clone()] == b"PB";
            self.at = name.end;
            return Token::Name(name);
        }
        let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b";()[".contains(byte);
        self.at = self.after_char(start);
        while self.text.get(self.at).is_some_and(|byte| !ends_word(byte)) {
            self.at = self.after_char(self.at);
        }
        Token::Stray(start..self.at)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let start = skip_space(self.text, self.at);
        let token = match self.text.get(start).filter(|_| !self.is_done)? {
            b';' => Token::Node,
            // Most of a file is moves, which take the two short ways here.
            b'B' | b'W' if self.text.get(start + 1) == Some(&b'[') => Token::Name(start..start + 1),
            b'[' => match self.text[start..] {
                [_, b'a'..=b'z', b'a'..=b'z', b']', next, ..] if next != b']' => {
                    self.at = start + 4;
                    return Some(Token::Value(start + 1..start + 3));
                }
                _ => return Some(self.value(start)),
            },
            b'(' if self.depth > 0 && self.is_next_game(start) => return None,
            b'(' => {
                self.depth += 1;
                Token::Open
            }
            b')' => {
                self.depth -= 1;
                self.is_done = self.depth == 0;
                Token::Close
            }
            _ => return Some(self.word(start)),
        };
        self.at = start + 1;
        Some(token)
    }
}

#[inline]
pub(crate) fn skip_space(text: &[u8], mut at: usize) -> usize {
    loop {
        match text.get(at) {
            Some(..=b' ') => at += 1,
            Some(0xC2 | 0xE2 | 0xEF) => {
                let wide = WIDE_SPACES.iter().find(|space| text[at..].starts_with(space));
                let Some(space) = wide else { return at };
                at += space.len();
            }
            _ => return at,
        }
    }
}

/// The name of a property that begins here, and the offset of its first `[`.
pub(super) fn name_at(text: &[u8], at: usize) -> Option<(Span, usize)> {
    let rest = text.get(at..).filter(|rest| rest.first().is_some_and(u8::is_ascii_alphabetic))?;
    let name = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()];
    let bracket = skip_space(text, at + name.len());
    let is_name = name.iter().any(u8::is_ascii_uppercase) && text.get(bracket) == Some(&b'[');
    is_name.then_some((at..at + name.len(), bracket))
}

/// Whether what follows a `]` could follow a value.
fn ends_value(text: &[u8], bracket: usize) -> bool {
    let next = skip_space(text, bracket + 1);
    text.get(next).is_none_or(|byte| b";()[".contains(byte)) || name_at(text, next).is_some()
}

pub(super) fn begins_line(text: &[u8], at: usize) -> bool {
    let before = text[..at].strip_suffix(UTF8_MARK).unwrap_or(&text[..at]);
    matches!(before.last(), None | Some(b'\n' | b'\r'))
}

/// Whether a `(` opens a line and a node that can only be a game's first: one with `GM` or `FF`,
/// or, in a game that `has_players` already, one that names both again.
pub(super) fn begins_game_line(text: &[u8], at: usize, has_players: bool) -> bool {
    if !begins_line(text, at) {
        return false;
    }
    let node = &text[at..text.len().min(at + LONGEST_ROOT)];
    let (mut at, mut players) = (skip_space(node, 1), 0);
    if node.get(at) != Some(&b';') {
        return false;
    }
    at = skip_space(node, at + 1);
    while let Some((name, bracket)) = name_at(node, at) {
        at = bracket;
        while node.get(at) == Some(&b'[') {
            let Some(length) = memchr::memchr(b']', &node[at..]) else { return false };
            let value = &node[at + 1..at + length];
            let is_word = !value.is_empty() && value.iter().all(u8::is_ascii_alphanumeric);
            match &node[name.clone()] {
                b"GM" | b"FF" if is_word => return true,
                // A game that is quoted in a comment has a backslash there.
                b"PB" | b"PW" if has_players && !value.ends_with(b"\\") => players += 1,
                _ => {}
            }
            at = skip_space(node, at + length + 1);
        }
    }
    players > 1
}
