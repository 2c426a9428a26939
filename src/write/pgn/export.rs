//! The export format's tokens and line filling. It knows no game.

use crate::read::pgn::{Ply, marker_of, nag, opens_with_bracketed_part};

const WIDTH: usize = 79;

/// One game on its way into a buffer.
pub(super) struct Export<'a> {
    out: &'a mut Vec<u8>,
    line_start: usize,
    /// The last space, at which the line can break.
    last_space: usize,
    /// Whether the next token follows with no space.
    touches: bool,
    /// Whether a note has come since the last move, so that Black's needs its number.
    pub interrupted: bool,
}

impl<'a> Export<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { line_start: out.len(), out, last_space: 0, touches: true, interrupted: true }
    }

    /// A turn's text, which may have commands in braces. `number` is called before its first move.
    pub fn words(&mut self, text: &str, number: impl FnOnce(&mut Self)) {
        let (mut rest, mut number) = (text.trim_start(), Some(number));
        while !rest.is_empty() {
            if let Some((command, after)) =
                rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
            {
                self.comment(command);
                rest = after.trim_start();
                continue;
            }
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            number.take().into_iter().for_each(|number| number(self));
            // The text of an unknown game is unchecked, and must not open a comment, tag or variation.
            let is_bracketed =
                word.contains('(') && word.matches('(').count() == word.matches(')').count();
            let is_markup = |c: char| {
                c.is_control() || "{}[];".contains(c) || (!is_bracketed && "()".contains(c))
            };
            match word.contains(is_markup)
                || word.starts_with('%')
                || word.starts_with('(') && !opens_with_bracketed_part(word.as_bytes())
                || marker_of(word).is_some()
            {
                true => self.comment(word),
                false => self.token(word.as_bytes()),
            }
            rest = after.trim_start();
        }
    }

    #[inline(always)]
    pub fn token(&mut self, text: &[u8]) {
        self.space();
        self.attach(text);
    }

    /// A token of the first `length` bytes of a word. Copying all eight avoids a call to `memcpy`.
    #[inline(always)]
    pub fn short_token(&mut self, word: [u8; 8], length: usize) {
        self.space();
        let end = self.out.len() + length;
        self.out.extend_from_slice(&word);
        self.out.truncate(end);
        self.wrap();
    }

    #[inline(always)]
    fn space(&mut self) {
        if !std::mem::take(&mut self.touches) {
            self.last_space = self.out.len();
            self.out.push(b' ');
        }
    }

    /// Adds to the last token.
    #[inline(always)]
    pub fn attach(&mut self, text: &[u8]) {
        self.out.extend_from_slice(text);
        self.wrap();
    }

    /// Moves the last token to a new line if it no longer fits.
    #[inline(always)]
    fn wrap(&mut self) {
        if self.out.len() - self.line_start > WIDTH && self.last_space > self.line_start {
            self.out[self.last_space] = b'\n';
            self.line_start = self.last_space + 1;
        }
    }

    #[inline]
    pub fn number(&mut self, number: u64, resumes: bool) {
        let (digit, dots) =
            (|place| b'0' + (number / place % 10) as u8, 1 + 2 * usize::from(resumes));
        match number {
            0..10 => self.short_token([digit(1), b'.', b'.', b'.', 0, 0, 0, 0], 1 + dots),
            10..100 => self.short_token([digit(10), digit(1), b'.', b'.', b'.', 0, 0, 0], 2 + dots),
            _ => {
                self.token(itoa::Buffer::new().format(number).as_bytes());
                self.attach(&b"..."[..dots]);
            }
        }
        self.interrupted = false;
    }

    /// The number that a move needs at this ply, if it needs one.
    #[inline]
    pub fn number_for(&mut self, ply: Ply) {
        let is_black = ply % 2 == 1;
        if !is_black || self.interrupted {
            self.number(ply / 2, is_black);
        }
    }

    /// A mark as its number, or as a comment if it has none.
    pub fn mark(&mut self, mark: &str) {
        match nag(mark) {
            Some(number) => {
                self.token(b"$");
                self.attach(itoa::Buffer::new().format(number).as_bytes());
                self.interrupted = true;
            }
            None => self.comment(mark),
        }
    }

    /// A comment as it stands between its braces. A server's clock, alone or after an evaluation,
    /// needs no cutting into words.
    #[inline(always)]
    pub fn raw_comment(&mut self, text: &str) {
        let bytes = text.as_bytes().trim_ascii();
        let (first, second) = match short_command(bytes).map(|end| bytes.split_at(end)) {
            Some((first, [])) => (first, None),
            Some((first, [b' ', rest @ ..])) if short_command(rest) == Some(rest.len()) => {
                (first, Some(rest))
            }
            _ => return self.comment(text.trim()),
        };
        self.interrupted = true;
        self.token(b"{");
        self.attach(first);
        second.inspect(|second| self.token(second));
        self.attach(b"}");
    }

    pub fn comment(&mut self, text: &str) {
        self.interrupted = true;
        // A comment after `;` could hold the brace, but other programs lose the moves after one.
        if text.contains('}') {
            return self.comment(&without_braces(text));
        }
        self.token(b"{");
        let (mut is_first, mut command_length) = (true, None);
        for word in words_of(text) {
            // A short command stays on one line, and a line that began with `%` would be skipped.
            if std::mem::take(&mut is_first) {
                self.attach(word.as_bytes());
            } else if word.starts_with('%')
                || command_length.is_some_and(|length| length + word.len() < WIDTH / 2)
            {
                self.attach(b" ");
                self.attach(word.as_bytes());
            } else {
                self.token(word.as_bytes());
            }
            let before = if word.starts_with("[%") { Some(0) } else { command_length };
            command_length =
                before.filter(|_| !word.contains(']')).map(|length| length + word.len() + 1);
        }
        self.attach(b"}");
    }

    pub fn new_line(&mut self) {
        if self.out.len() > self.line_start {
            self.out.push(b'\n');
            (self.line_start, self.touches) = (self.out.len(), true);
        }
    }

    /// Makes the next space three wide, unless the token of this length would not fit then.
    pub fn widen_before(&mut self, length: usize) {
        if self.has_room_after_gap(length) {
            self.out.extend_from_slice(b"  ");
        }
    }

    pub fn has_room_after_gap(&self, length: usize) -> bool {
        !self.touches && self.out.len() - self.line_start + 3 + length <= WIDTH
    }

    pub fn open(&mut self) {
        self.token(b"(");
        (self.touches, self.interrupted) = (true, true);
    }

    pub fn close(&mut self) {
        self.attach(b")");
        (self.touches, self.interrupted) = (false, true);
    }

    pub fn finish(mut self, marker: &str) {
        self.token(marker.as_bytes());
        self.out.extend_from_slice(b"\n\n");
        // The controls above ASCII, which a terminal would obey, become middle dots.
        let mut from = 0;
        while let Some(found) = memchr::memchr(0xc2, &self.out[from..]) {
            from += found + 1;
            if let Some(second @ 0x80..=0x9f) = self.out.get_mut(from) {
                *second = 0xb7;
            }
        }
    }
}

/// The length of the command that begins a text, if it stays on one line just as it is written.
#[inline(always)]
fn short_command(text: &[u8]) -> Option<usize> {
    static IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 128 {
            table[byte] = matches!(byte as u8, b'#'..=b'Z' | b'a'..=b'z');
            byte += 1;
        }
        table
    };
    let word_end = |from: usize| {
        Some(from + text.get(from..)?.iter().position(|byte| !IS_PLAIN[usize::from(*byte)])?)
    };
    let space = word_end(text.starts_with(b"[%").then_some(2)?).filter(|at| text[*at] == b' ')?;
    let close = word_end(space + 1).filter(|at| text[*at] == b']')?;
    (close + 1 < WIDTH / 2).then_some(close + 1)
}

/// The words of a comment. A quoted operand of a command is one word, whatever spaces it has.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let (mut previous, mut is_in_command, mut is_quoted) = (' ', false, false);
    let parts = move |c: char| {
        match (std::mem::replace(&mut previous, c), c) {
            (_, '"') if is_in_command => is_quoted = !is_quoted,
            ('[', '%') => is_in_command = true,
            (_, ']') if !is_quoted => is_in_command = false,
            _ => {}
        }
        c.is_ascii_control() || c == ' ' && !is_quoted
    };
    text.split(parts).map(|word| word.trim_matches(' ')).filter(|word| !word.is_empty())
}

/// Move text made fit to stand inside a comment.
pub(super) fn aside(write: impl FnOnce(&mut Export)) -> String {
    let mut text = Vec::new();
    write(&mut Export::new(&mut text));
    quoted(&String::from_utf8_lossy(&text))
}

/// The text on one line, fit to stand inside a comment. A command that might be a roll of the dice
/// gets a space, so that a reader does not play it.
pub(super) fn quoted(text: &str) -> String {
    let mut parts = text.split("[%");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_inert =
            ["clk", "emt", "eval", "cal", "csl"].iter().any(|name| part.starts_with(name));
        text.extend([if is_inert { "[%" } else { "[ %" }, part]);
    }
    without_braces(&text).split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Comments cannot nest, so braces inside one become angle brackets.
fn without_braces(text: &str) -> String {
    text.replace('{', "<").replace('}', ">")
}
