//! Splits a line into what is drawn and what is written.

use super::lexeme::number_in;
use super::line::{Token, gap};
use super::vocabulary::is_pronounceable;
use crate::board::is_ruler;
use crate::record::Span;

/// More lines than any board takes.
pub(super) const MAX_LINES: usize = 160;
/// More tokens than any row of a board has.
const MAX_TOKENS: usize = 200;

fn is_stroke(c: char) -> bool {
    "-+|=,.'`;:<>#^\\/*".contains(c) || ('─'..='╿').contains(&c)
}

/// Whether a token can be part of a drawing: single glyphs, perhaps between strokes of a frame.
fn is_drawn(token: &Token) -> bool {
    let mut glyphs = token.text.split(|c: char| is_stroke(c) && c != '.' || matches!(c, '[' | ']'));
    let is_glyph = |glyph: &str| glyph.chars().count() <= 1 || glyph.chars().all(|c| c == '.');
    let has_number = token.text.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
    // `J:` and `O-O` are not drawn, though they are single letters and strokes.
    let is_framed = token.text.contains(['|', '[', '│'])
        || token.text.contains("--")
        || !token.text.contains(char::is_alphanumeric);
    let opens_note = token.text.starts_with("(*") || token.text == "{";
    !has_number
        && !opens_note
        && (token.text.chars().count() == 1 || is_framed && glyphs.all(is_glyph))
}

/// Whether a token can be part of a drawing among others: a digit, or glyphs that strokes link, as
/// in `j-j-j` and `A-`.
fn is_sketched(token: &Token) -> bool {
    let text = token.text;
    let is_linked = || {
        text.split(|c: char| !c.is_alphanumeric()).all(|glyph| glyph.len() <= 1)
            && !text.contains(|c: char| c.is_ascii_digit() || c == ':')
            && !text.starts_with("O-O")
            && !text
                .as_bytes()
                .windows(2)
                .any(|pair| pair[0].is_ascii_uppercase() && pair[1] == b'.')
    };
    let is_bar =
        text.len() > 3 && text.bytes().all(|byte| byte == text.as_bytes()[0]) && !token.is_digits();
    is_drawn(token) || text.len() == 1 || is_linked() || is_bar
}

fn is_label(token: &Token) -> bool {
    // A negative label needs a bar, as in `-3|`. Without one it is a score.
    let unsigned = token.text.strip_prefix('-').filter(|rest| rest.ends_with('|'));
    let digits = unsigned.unwrap_or(token.text).trim_matches('|');
    (1..=2).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn opens_row(token: &Token) -> bool {
    token.is_digits() || number_in(token.text).is_some()
}

/// Whether the tokens are too many glyphs to be anything but a drawing.
fn is_plainly_drawn(tokens: &[Token]) -> bool {
    let has_dot = tokens.iter().any(|token| token.text == ".");
    tokens.len() >= 4
        || tokens.len() == 3 && has_dot
        || tokens.iter().any(|token| token.text.matches(['|', '+']).count() > 3)
}

/// The width of a row written without spaces, such as `#A..B#`, with which the tokens begin.
pub(super) fn packed_row(tokens: &[Token]) -> Option<usize> {
    let tokens = &tokens[usize::from(tokens.first().is_some_and(is_label))..];
    let (row, rest) = tokens.split_first()?;
    let is_packed = row.text.chars().all(|c| c.is_ascii_alphabetic() || ".#*".contains(c));
    (is_packed && (2..=64).contains(&row.text.len()) && rest.first().is_none_or(opens_row))
        .then_some(row.text.len())
}

/// How many tokens at the start are a ruler of column letters.
pub(super) fn ruler_length(tokens: &[Token]) -> usize {
    // A stroke or two may stand around a ruler, which may run either way.
    let is_packed = |token: &Token| {
        let letters = token.text.trim_matches(|c: char| !c.is_alphabetic());
        let start = &letters[..letters.floor_char_boundary(6)];
        start.len() > 3 && is_ruler(start)
    };
    let gutter = usize::from(
        tokens
            .first()
            .is_some_and(|first| first.text.len() == 1 && first.text.starts_with(is_stroke)),
    );
    if tokens.get(gutter).is_some_and(is_packed) {
        return gutter + 1;
    }
    let letters =
        || tokens.iter().take(MAX_TOKENS).map_while(|token| token.text.parse::<char>().ok());
    let rising_without = |skipped: char| {
        let alphabet = ('a'..='z').filter(|letter| *letter != skipped);
        letters().zip(alphabet).take_while(|(letter, due)| letter == due).count()
    };
    // Go's columns skip `i`.
    let rising = rising_without(' ').max(rising_without('i'));
    let falling = letters().next().map_or(0, |last| {
        letters().zip(('a'..=last.min('z')).rev()).take_while(|(letter, due)| letter == due).count()
    });
    Some(rising.max(falling)).filter(|length| *length >= 3).unwrap_or(0)
}

/// How many tokens at the start of a line are drawn. `above` has the columns of a drawing that
/// reaches down to it.
fn drawn_prefix(tokens: &[Token], above: Span) -> usize {
    if let ruler @ 1.. = ruler_length(tokens) {
        return ruler;
    }
    // `A 2008 variant` opens a sentence.
    if matches!(tokens, [word, _, third, ..] if matches!(word.text, "A" | "I" | "a") && third.text.len() > 3 && is_pronounceable(third.text))
    {
        return 0;
    }
    let is_marked = |token: &Token| number_in(token.text).is_some();
    let is_glyph = |token: &Token| token.text.len() == 1 && is_drawn(token);
    // `8.` labels a diagram's row, and numbers no move, if cells follow it.
    let has_cells = tokens.get(1..5).is_some_and(|cells| cells.iter().all(is_glyph));
    let label = usize::from(is_label(&tokens[0]) || has_cells && is_marked(&tokens[0]));
    let run = |is: fn(&Token) -> bool| {
        label + tokens[label..].iter().take(MAX_TOKENS).take_while(|token| is(token)).count()
    };
    let (end, sketched) = (run(is_drawn), run(is_sketched));
    let is_whole = match &tokens[sketched..] {
        [] => true,
        [next, rest @ ..] => is_marked(next) || is_label(next) && rest.is_empty(),
    };
    // One digit at the end is a label or a row's number, which the caller knows how to take.
    if is_whole
        && sketched >= 4
        && (sketched > end + 1 || !tokens[sketched - 1].is_digits())
        && sketched > end
    {
        return sketched;
    }
    let glyphs = &tokens[label..end];
    // The tip of a triangle has few cells, but stands under its ruler, and apart from the moves.
    let is_tip =
        glyphs.iter().all(|it| is_glyph(it) && above.contains(&it.x) && !"-*".contains(it.text))
            && end > label
            && tokens.get(end).is_none_or(|next| gap(&tokens[end - 1], next) >= 4);
    if is_tip {
        return end;
    }
    let is_stray = label == 1
        && glyphs.len() < 3
        && !is_plainly_drawn(glyphs)
        && !(end == tokens.len() && glyphs.iter().any(|glyph| glyph.text == "."))
        && !tokens.get(end).is_some_and(is_marked);
    match tokens.get(end) {
        _ if glyphs.is_empty() || is_stray => 0,
        None => end,
        Some(next) if opens_row(next) => end,
        Some(_) => {
            // Other words follow, and a letter or two may be theirs.
            let wide = (label + 1..=end).rev().find(|at| gap(&tokens[at - 1], &tokens[*at]) >= 2);
            wide.filter(|at| is_plainly_drawn(&tokens[label..*at])).unwrap_or(0)
        }
    }
}

/// Where the drawn tokens at the end of a line of moves begin.
fn drawn_suffix(tokens: &[Token]) -> Option<usize> {
    let end = tokens.len() - usize::from(tokens.last().is_some_and(is_label));
    let is_part = |token: &&Token| is_drawn(token) || ruler_length(&[**token]) == 1;
    let glyphs = tokens[..end].iter().rev().take(MAX_TOKENS).take_while(is_part).count();
    let stands_off =
        |at: &usize| gap(&tokens[at - 1], &tokens[*at]) >= 2 || tokens[*at].text == "|";
    let mut start = (end - glyphs).max(1);
    if start > 1 && start < end && is_label(&tokens[start - 1]) && stands_off(&(start - 1)) {
        start -= 1;
    }
    // A dash or dots that stand for a move are followed by a gap of their own.
    let is_start = |at: &usize| {
        stands_off(at) && !(tokens[*at].text.len() > 1 && !is_label(&tokens[*at]) && *at + 1 < end)
    };
    let start = (start..end).find(is_start)?;
    let drawn = &tokens[start..end];
    (is_plainly_drawn(drawn) || ruler_length(drawn) > 0).then_some(start)
}

/// Where the drawn tokens begin that stand right of a margin, however few they are.
pub(super) fn drawn_past(tokens: &[Token], margin: usize) -> Option<usize> {
    let start = tokens.partition_point(|token| token.x < margin);
    let is_apart = start > 0 && gap(&tokens[start - 1], tokens.get(start)?) >= 2;
    (is_apart && tokens[start..].iter().all(is_drawn)).then_some(start)
}

/// The position with which a line ends, if it is in Forsyth-Edwards notation, less any label.
pub(super) fn fen_in<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let width = |rank: &str| {
        let gaps =
            rank.split(|c: char| !c.is_ascii_digit()).filter_map(|gap| gap.parse::<u8>().ok());
        rank.bytes().filter(u8::is_ascii_alphabetic).count() + gaps.map(usize::from).sum::<usize>()
    };
    let is_placement = |token: &Token| {
        // A pocket follows the board in brackets, or as one more rank.
        let board = token.text.split('[').next().unwrap_or_default();
        let mut widths: Vec<usize> = board.split('/').take(MAX_LINES).map(width).collect();
        widths.truncate(if widths.len() == 9 && widths[0] == 8 { 8 } else { MAX_LINES });
        let usual = widths.iter().filter(|width| **width == widths.len()).count();
        let is_spelled =
            board.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/~".contains(&byte));
        is_spelled
            && widths.len() >= 6
            && (2 * usual > widths.len()
                || widths.iter().all(|it| *it == widths[0]) && widths[0] > 5)
    };
    let start =
        tokens.iter().take(6).position(|token| token.text.contains('/') && is_placement(token))?;
    let has_moves = tokens.iter().any(|token| {
        token.text == "moves"
            || number_in(token.text).is_some_and(|(value, ..)| {
                value > 0 && token.end() < tokens[tokens.len() - 1].end()
            })
    });
    (!has_moves).then(|| &tokens[start..])
}

/// How many lines at the start of a text are a Go diagram, each line of which begins with `$$`.
pub(super) fn dollar_lines(text: &str) -> usize {
    let lines =
        || text.split('\n').take(MAX_LINES).map_while(|it| it.trim_start().strip_prefix("$$"));
    // A formula may stand between such signs too.
    let is_row = |line: &&str| line.matches(['.', 'X', 'O']).count() > 1 && !line.contains("$$");
    if lines().filter(is_row).count() > 1 { lines().count() } else { 0 }
}

/// A line's drawn tokens and its written ones. `is_packed` says that a row without spaces opens it.
pub(super) fn split<'t, 'a>(
    tokens: &'t [Token<'a>],
    is_packed: bool,
    above: Span,
) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    if tokens.is_empty() {
        return (&[], &[]);
    }
    let prefix = match drawn_prefix(tokens, above) {
        0 if is_packed => 1 + usize::from(is_label(&tokens[0])),
        prefix => prefix,
    };
    match (prefix, &tokens[prefix..]) {
        (0, _) => {
            drawn_suffix(tokens).map_or((&[], tokens), |start| (&tokens[start..], &tokens[..start]))
        }
        (_, [label]) if is_label(label) => (tokens, &[]),
        // The row's own label, and then the number of a move.
        (_, [label, number, ..])
            if is_label(label) && (is_label(number) || number_in(number.text).is_some()) =>
        {
            tokens.split_at(prefix + 1)
        }
        (_, written) => (&tokens[..prefix], written),
    }
}
