//! A line of a page as tokens with their columns.

use crate::record::Span;

const TAB_STOP: usize = 8;
/// Characters that may open every line of a paragraph without being part of it.
const GUTTERS: [char; 6] = ['|', '>', ':', '!', ';', '│'];

/// A run of characters between spaces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the page's text.
    pub start: usize,
    /// Its column as laid out.
    pub x: usize,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn end_x(&self) -> usize {
        self.x + self.text.chars().count()
    }

    /// The token cut in two at a byte.
    pub fn split_at(&self, at: usize) -> (Self, Self) {
        let head = Self { text: &self.text[..at], ..*self };
        (head, Self { text: &self.text[at..], start: head.end(), x: head.end_x() })
    }

    /// Its digits, if it has no more than a dash or a comma after them.
    pub fn figure(&self) -> Option<&'a str> {
        let digits = self.text.strip_suffix(['-', ',']).unwrap_or(self.text);
        digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
    }

    pub fn is_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// The spaces between two tokens of one line.
pub(super) fn gap(left: &Token, right: &Token) -> usize {
    right.x.saturating_sub(left.end_x())
}

/// The stretch of the page from the first token to the last.
pub(super) fn extent(tokens: &[Token]) -> Span {
    tokens.first().map_or(0, |first| first.start)..tokens.last().map_or(0, Token::end)
}

/// Some authors pad with underscores, where a blog would collapse spaces.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '_'
}

/// The tokens of a line that begins at `start`, less the gutter if the paragraph has one.
pub(super) fn tokens(line: &str, start: usize, mut gutter: Option<char>) -> Vec<Token<'_>> {
    let (mut tokens, mut x): (Vec<Token>, _) = (Vec::new(), 0);
    let mut open: Option<(usize, usize)> = None;
    for (offset, c) in line.char_indices().chain([(line.len(), ' ')]) {
        let is_gutter = Some(c) == gutter && tokens.is_empty() && open.is_none();
        // Only quote marks nest: a second bar is a diagram's frame.
        gutter.take_if(|mark| is_gutter && *mark != '>');
        if !is_space(c) && !is_gutter {
            open.get_or_insert((offset, x));
        } else if let Some((from, x)) = open.take() {
            tokens.push(Token { text: &line[from..offset], start: start + from, x });
        }
        // A tab after a word always leaves a wide gap, however near the next stop is.
        let least = tokens.last().map_or(0, |last| last.end_x() + 2);
        x = if c == '\t' { (x.max(least) / TAB_STOP + 1) * TAB_STOP } else { x + 1 };
    }
    tokens
}

/// The character that opens every line of the paragraph with which the text begins.
pub(super) fn gutter_of(text: &str) -> Option<char> {
    let mut firsts = text.split('\n').map_while(|line| line.trim_start().chars().next());
    let first = firsts.next().filter(|first| GUTTERS.contains(first))?;
    let mut others = firsts.peekable();
    let is_plain = others.peek().is_some() || matches!(first, '>' | '|');
    (is_plain && others.all(|other| other == first)).then_some(first)
}

/// Whether the tokens are only a rule across the page, such as `-----` or `* * *`.
pub(super) fn is_rule(tokens: &[Token]) -> bool {
    let chars = || tokens.iter().flat_map(|token| token.text.chars());
    let is_stroke = |c: char| matches!(c, '-' | '=' | '*' | '~' | '—' | '─' | '═');
    let is_long = tokens.iter().any(|token| token.text.chars().count() >= 3);
    chars().all(is_stroke) && (is_long || chars().all(|c| c == '*') && tokens.len() == 3)
        // These separate the rows of a table in wiki markup.
        || tokens.first().is_some_and(|first| matches!(first.text, "{|" | "|-" | "|}"))
            && tokens[1..].iter().all(|token| token.text.contains(['=', '"']))
}

/// The tokens as text, each in its column, counted from `left`.
pub(super) fn laid_out(tokens: &[Token], left: usize) -> String {
    let (mut text, mut x) = (String::new(), left);
    for token in tokens {
        text.extend(std::iter::repeat_n(' ', token.x.saturating_sub(x)));
        text.push_str(token.text);
        x = token.end_x();
    }
    text
}
