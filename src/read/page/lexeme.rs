//! The part of a line that may be moves, as numbers, words, marks and remarks.

use super::evidence::EVIDENCE;
use super::joined;
use super::line::{Token, gap};
use super::vocabulary::{
    Class, Vocabulary, bare, cells_in, has_move_shape, is_one_of, is_pronounceable,
};
use crate::input::Page;
use crate::record::offset_in;

/// How far a note may run before it counts as unclosed, in bytes.
const MAX_NOTE: usize = 4096;
/// What may end a row's number, beside dots.
const NUMBER_MARKS: [char; 7] = [')', ':', 'º', '°', '．', '）', '、'];
/// Markup around numbered moves: a chat's bold and spoilers, and LaTeX's main line.
const WRAPPERS: [(&str, char); 4] =
    [("*", '*'), ("|", '|'), ("\\mainline{", '}'), ("\\hidemoves{", '}')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `12.`, `12)`, `12:`, or with `resumes` `12...`.
    Number {
        value: u32,
        resumes: bool,
    },
    Word,
    /// A star or a bracketed figure, which marks the move after it.
    Prefix,
    /// `!?` or `$14` on its own, which marks the move before it.
    Suffix,
    /// A note in brackets, which its text includes, or behind an arrow or a semicolon; or a date,
    /// a time or an evaluation.
    Remark,
    /// Plain words that their place shows to be a note, whatever moves they quote.
    Note,
    Bar,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme<'a> {
    pub kind: Kind,
    pub class: Class,
    pub is_bold: bool,
    pub token: Token<'a>,
    /// The index of its line.
    pub line: usize,
}

impl Lexeme<'_> {
    pub fn number(&self) -> Option<u32> {
        match self.kind {
            Kind::Number { value, .. } => Some(value),
            _ => None,
        }
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is(&self, class: Class) -> bool {
        self.is_word() && self.class == class
    }

    /// Whether it is three dots, which stand for the first player's move.
    pub fn is_dots(&self) -> bool {
        self.token.text.starts_with("...") || self.token.text.starts_with('…')
    }

    /// Whether the next lexeme follows on the same line, with no more than a space between.
    pub fn touches(&self, next: &Self) -> bool {
        self.line == next.line && gap(&self.token, &next.token) <= 1
    }

    /// The value of a word that is only a figure, and so may be a row's number.
    pub fn bare_number(&self) -> Option<u32> {
        let figure = self.token.figure().filter(|it| !matches!(*it, "00" | "000"))?;
        figure.parse().ok().filter(|_| self.is_word() && figure.len() <= 6)
    }

    /// A remark's words without its brackets.
    pub fn remark(&self) -> String {
        let text = self.token.text;
        let inner = [("(*", "*)"), ("(", ")"), ("{", "}"), ("[", "]"), (";", "")].iter().find_map(
            |(open, close)| {
                text.strip_prefix(open).map(|rest| rest.strip_suffix(close).unwrap_or(rest))
            },
        );
        inner.unwrap_or(text).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// The row number with which a token begins: its value, whether dots follow, and its length.
pub(crate) fn number_in(text: &str) -> Option<(u32, bool, usize)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let value: u32 = text[..digits].parse().ok().filter(|_| digits <= 6)?;
    // Markdown's source escapes the dot.
    let after = text[digits..].strip_prefix('\\').unwrap_or(&text[digits..]);
    // `1.-e4` and `1-e4` are Spanish habits.
    let is_move = |rest: &&str| {
        rest.starts_with(char::is_alphabetic) && has_move_shape(rest) || rest.starts_with("O-O")
    };
    let dashed = after.strip_prefix(".-").filter(|rest| rest.starts_with(char::is_alphabetic));
    let dashed = dashed.or_else(|| after.strip_prefix('-').filter(is_move));
    let rest = dashed
        .or_else(|| after.strip_prefix(NUMBER_MARKS))
        .unwrap_or_else(|| after.trim_start_matches(['.', '…']));
    let mark = &after[..after.len() - rest.len()];
    let resumes = mark.starts_with("..") || mark.contains('…');
    // `1:0`, `2.0` and `331.2` are no numbers, but `4.0-0` and `1.111` have one.
    let figures = rest.bytes().take_while(u8::is_ascii_digit).count();
    let castles =
        rest.strip_prefix('0').is_some_and(|it| it.starts_with(['-', '–', '—', '‑', '−']));
    let is_figure = figures > 0 && !castles && !(figures >= 3 && digits < 3);
    (!mark.is_empty() && !is_figure).then_some((value, resumes, text.len() - rest.len()))
}

/// A row number with the mover's colour, as in `W1.e4 B1.e5` or `1w. e4 1b. e5`.
fn coloured_number_in(text: &str) -> Option<(u32, bool, usize)> {
    let undotted = text.trim_end_matches('.');
    if let Some(Ok(value)) = undotted.strip_suffix(['w', 'b']).map(str::parse) {
        return Some((value, undotted.ends_with('b'), text.len()));
    }
    let (value, resumes, length) = number_in(text.strip_prefix(['W', 'B'])?)?;
    text[..=length].ends_with('.').then_some((value, resumes, length + 1))
}

/// The length of a label that is joined to a game's first number: `PGN:1.e4`, `moves=1.`.
fn label_in(text: &str) -> Option<usize> {
    let (name, rest) = text.split_once([':', '='])?;
    let is_name = name.len() > 2 && name.chars().all(char::is_alphabetic);
    let opens = matches!(number_in(rest.trim_start_matches(['"', '\''])), Some((1, ..)));
    (is_name && opens).then_some(name.len() + 1)
}

/// Whether a word is a date, a time or an engine's evaluation: `2006-03-14`, `0:04`, `3.2s`, `+0.3`, `#4`.
pub(super) fn is_measure(word: &str) -> bool {
    let word = word.trim_end_matches([',', ';']);
    let unsigned = word.trim_start_matches(['+', '-', '−']);
    let mate =
        word.strip_prefix('#').or(unsigned.strip_prefix(['M', '#']).filter(|_| unsigned != word));
    if mate.is_some_and(|moves| moves.parse::<i8>().is_ok()) {
        return true;
    }
    let figures = unsigned.trim_end_matches('s');
    let groups = || figures.split(['.', ':', '/', '-']);
    if !groups().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit())) {
        return false;
    }
    let lengths: Vec<usize> = groups().take(4).map(str::len).collect();
    figures.len() < unsigned.len()
        || match lengths[..] {
            [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4] => true,
            [1..=2, 1..=2, 2] => !figures.contains('-') && figures != "1/2-1/2",
            [1..=2, 1..=2] if figures.contains('.') => true,
            [1, 2] | [2, 2] => figures.starts_with('0') && figures.contains(':'),
            _ => false,
        }
}

/// Where a note opens in a token. Short brackets are part of a move: `(mg)`, `(Q)`, `(SE)`, `[3]`.
fn note_in(text: &str) -> Option<usize> {
    text.char_indices().map(|(at, _)| at).find(|at| {
        let rest = &text[*at..];
        let held = |close| {
            rest[1..]
                .split_once(close)
                .map(|(inner, _)| inner)
                .filter(|inner: &&str| inner.len() <= 2)
        };
        match rest.as_bytes()[0] {
            b'{' => true,
            b'(' if *at == 0 => !held(')').is_some_and(|inner| {
                !inner.is_empty() && inner.bytes().all(|b| b.is_ascii_uppercase())
            }),
            b'(' => {
                !text[..*at].ends_with([':', '-'])
                    && !held(')')
                        .is_some_and(|inner| inner.bytes().all(|b| b.is_ascii_alphabetic()))
            }
            b'[' | b';' => *at == 0,
            b'<' => rest.starts_with("<-"),
            _ => false,
        }
    })
}

/// The length of the note with which the text begins. One that is never closed ends with its line.
fn note_length(text: &str) -> usize {
    let line = text.find('\n').unwrap_or(text.len());
    let near = &text[..text.floor_char_boundary(MAX_NOTE.max(line))];
    let through = |close: &str| near.find(close).map(|at| at + close.len());
    let closed = match near.as_bytes() {
        [b'{', ..] => through("}").filter(|end| *end <= line || !near[line..*end].contains('{')),
        [b'[', ..] => through("]").filter(|end| *end <= line),
        [b'(', b'*', ..] if near.contains("*)") => through("*)"),
        [b'(', ..] => {
            let mut depth = 0;
            let paragraph = near.split("\n\n").next().unwrap_or(near);
            let closing = paragraph.char_indices().find(|(at, c)| {
                let is_smile =
                    || paragraph[..*at].ends_with(" :") || paragraph[..*at].ends_with(":-");
                let ends_number = || {
                    let before = paragraph[..*at].trim_end_matches(|c: char| c.is_ascii_digit());
                    before.len() < *at && before.trim_end_matches(' ').ends_with('\n')
                };
                let closes = *c == ')' && !is_smile() && !ends_number();
                depth += i32::from(*c == '(') - i32::from(closes);
                depth == 0
            });
            closing.map(|(at, _)| at + 1)
        }
        [b'<', ..] => {
            let words = near[..line].trim_start_matches(['<', '-', ' ']);
            Some(line - words.len() + phrase_length(words))
        }
        _ => None,
    };
    closed.unwrap_or(line)
}

/// The length of the note after `<--`: one word, or a phrase up to the next wide gap or number.
fn phrase_length(text: &str) -> usize {
    let mut words = text.split(char::is_whitespace);
    let first = words.next().unwrap_or_default();
    let mut more =
        words.take_while(|word| !word.is_empty() && number_in(word).is_none()).peekable();
    let last = match more.peek() {
        Some(second) if cells_in(second) == 0 => more.last().unwrap_or(first),
        _ => first,
    };
    offset_in(text, last) + last.len()
}

fn kind_of(word: &str) -> Kind {
    let is_glyph = word.strip_prefix('$').is_some_and(|code| code.parse::<u8>().is_ok());
    match word {
        "|" | "||" | "│" => Kind::Bar,
        "*" => Kind::Prefix,
        _ if is_glyph || word.chars().all(|c| matches!(c, '!' | '?')) => Kind::Suffix,
        _ if is_measure(word) => Kind::Remark,
        _ => Kind::Word,
    }
}

/// A word without the quotes that open it, before a number or around one move, and without the
/// markup around numbered moves. `closer` is what ends the markup that is open.
fn unquoted<'a>(mut token: Token<'a>, closer: &mut Option<char>) -> Token<'a> {
    for (open, close) in WRAPPERS {
        let inner = token.text.trim_start_matches(open);
        if inner.len() < token.text.len() && number_in(inner).is_some() {
            (token, *closer) = (token.split_at(token.text.len() - inner.len()).1, Some(close));
        }
    }
    let inner = token.text.trim_start_matches(['"', '\'', '“', '«']);
    let (marks, rest) = token.split_at(token.text.len() - inner.len());
    let token = if number_in(inner).is_some() { rest } else { token };
    let quoted = inner.trim_end_matches(',').strip_suffix(marks.text);
    let is_move = |it: &&str| cells_in(it) > 0 || it.starts_with("O-O");
    if let Some(quoted) = quoted.filter(|it| matches!(marks.text, "\"" | "'") && is_move(it)) {
        return rest.split_at(quoted.len()).0;
    }
    // Markup or a string of a program may have opened on a line above.
    let ends = ["}", "\";", "';"].iter().filter(|_| !token.text.contains('{'));
    let stray = ends.filter_map(|end| token.text.strip_suffix(end)).find(is_move);
    let closed = closer.take_if(|close| token.text.ends_with(*close));
    let inner = closed.map(|close| token.text.trim_end_matches(close)).or(stray);
    inner.map_or(token, |inner| token.split_at(inner.len()).0)
}

/// Makes one remark of each date in words: `14 Mar`, `March 14, 2006`.
fn join_dates<'a>(lexemes: &mut Vec<Lexeme<'a>>, text: &'a str) {
    let is_month = |it: &Lexeme| it.is_word() && EVIDENCE.words.months.has(bare(it.token.text));
    let is_figure = |it: &Lexeme| it.is_word() && bare(it.token.text).parse::<u16>().is_ok();
    let mut joined: Vec<Lexeme> = Vec::with_capacity(lexemes.len());
    let mut rest = &lexemes[..];
    while let [first, after @ ..] = rest {
        let is_date = after.first().is_some_and(|second| {
            is_figure(first) && is_month(second) || is_figure(second) && is_month(first)
        });
        let has_year = after.get(1).is_some_and(|it| is_figure(it) && it.token.text.len() > 3);
        let length = if is_date { 2 + usize::from(has_year) } else { 1 };
        let mut lexeme = *first;
        if is_date {
            lexeme.kind = Kind::Remark;
            lexeme.token.text = &text[first.token.start..rest[length - 1].token.end()];
        }
        joined.push(lexeme);
        rest = &rest[length..];
    }
    *lexemes = joined;
}

/// The lexemes of some tokens of a page. `noted_until` is where the last note ends, which may be
/// on a later line than it began.
pub(super) fn lex<'a>(
    page: &'a Page,
    vocabulary: &Vocabulary,
    tokens: &[Token<'a>],
    line: usize,
    noted_until: &mut usize,
) -> Vec<Lexeme<'a>> {
    let mut lexemes = Vec::new();
    let mut push = |kind, token: Token<'a>| {
        let is_bold = page.is_bold(token.start);
        lexemes.push(Lexeme { kind, class: Class::Neutral, is_bold, token, line });
    };
    let is_coloured = tokens.first().is_some_and(|first| coloured_number_in(first.text).is_some())
        // `1b 2c` may be cells.
        && tokens.get(1).is_none_or(|second| {
            second.text.starts_with(char::is_alphabetic) || second.text.starts_with("0-0")
        })
        && (tokens.len() > 1 || tokens[0].text.starts_with(char::is_alphabetic));
    let mut closer = None;
    for mut token in tokens.iter().copied() {
        if let Some(parts) =
            joined::split(token, vocabulary).filter(|_| *noted_until <= token.start)
        {
            parts.into_iter().for_each(|(kind, token)| push(kind, token));
            continue;
        }
        while !token.text.is_empty() && *noted_until < token.end() {
            token = token.split_at(noted_until.saturating_sub(token.start)).1;
            token = unquoted(token, &mut closer);
            if token.text.is_empty() {
                break;
            }
            let text = token.text;
            let undotted = text.strip_prefix("...").or_else(|| text.strip_prefix('…'));
            let (kind, length) = match (
                number_in(text).or_else(|| coloured_number_in(text).filter(|_| is_coloured)),
                note_in(text),
            ) {
                (Some((value, resumes, length)), _) => (Kind::Number { value, resumes }, length),
                (_, Some(0)) => {
                    *noted_until = token.start + note_length(&page.text[token.start..]);
                    let note = Token { text: &page.text[token.start..*noted_until], ..token };
                    let figure =
                        note.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
                    let is_figure = figure.is_some_and(|figure| figure.parse::<u32>().is_ok());
                    push(if is_figure { Kind::Prefix } else { Kind::Remark }, note);
                    continue;
                }
                _ if let Some(label) = label_in(text) => (Kind::Word, label),
                _ if text.starts_with('*') => {
                    (Kind::Prefix, text.bytes().take_while(|b| *b == b'*').count())
                }
                _ if undotted.is_some_and(|rest| rest.starts_with(char::is_alphabetic)) => {
                    (Kind::Word, text.len() - undotted.map_or(0, str::len))
                }
                (_, note) => {
                    let length = note.unwrap_or(text.len());
                    (kind_of(&text[..length]), length)
                }
            };
            let (head, rest) = token.split_at(length);
            push(kind, head);
            token = rest;
        }
    }
    join_dates(&mut lexemes, &page.text);
    classify(&mut lexemes, vocabulary);
    // Bold sets moves apart only where the prose is not bold too.
    if lexemes.iter().filter(|lexeme| lexeme.is_bold && lexeme.is(Class::Prose)).count() > 2 {
        lexemes.iter_mut().for_each(|lexeme| lexeme.is_bold = false);
    }
    lexemes
}

/// Gives each word its class, which may depend on its neighbours.
fn classify(lexemes: &mut [Lexeme], vocabulary: &Vocabulary) {
    for index in 0..lexemes.len() {
        let word = lexemes[index];
        if !word.is_word() {
            continue;
        }
        let before = index.checked_sub(1).map(|before| lexemes[before]).filter(Lexeme::is_word);
        let follows_prose = before.is_some_and(|it| it.class == Class::Prose && it.touches(&word));
        let class = vocabulary.classify(word.token.text, follows_prose);
        lexemes[index].class = class;
        let Some(before) = before else { continue };
        let (text, earlier) = (bare(word.token.text), before.token.text);
        let is_label =
            earlier.ends_with(':') && class == Class::Move && before.class != Class::Move;
        let is_subject = is_one_of(&["takes", "starts", "blocks"], text);
        // `bad move` and `Hi Bob` are phrases from their first word on.
        let opens_phrase = class == Class::Prose
            && before.touches(&word)
            && is_pronounceable(earlier)
            && before.class != Class::Neutral
            && (index < 2 || lexemes[index - 2].class != Class::Terse);
        if is_label && (index == 1 || !lexemes[index - 2].is(Class::Prose))
            || is_subject && before.class != Class::Move
        {
            lexemes[index - 1].class = Class::Neutral;
        } else if opens_phrase {
            lexemes[index - 1].class = Class::Prose;
        }
    }
}
