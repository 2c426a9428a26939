//! The words of a turn's text.

use std::ops::Range;

use super::marks::is_en_passant;
use super::spaced::continues_move;

pub(in crate::games::chess) fn is_pass(word: &str) -> bool {
    is_null_move(word)
        || (word.starts_with(['p', 'P'])
            && word.trim_end_matches(['!', '?', ',']).eq_ignore_ascii_case("pass"))
}

pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0")
}

/// Whether a word is only a mark of the move before it: `+`, `++`, `#`, `e.p.`.
#[inline]
pub(super) fn is_loose_mark(word: &str) -> bool {
    matches!(word.as_bytes(), [b'+' | b'#', ..] | [b'e' | b'E', b'.' | b'p' | b'P', ..])
        && is_only_mark(word)
}

fn is_only_mark(word: &str) -> bool {
    let bare = word.trim_end_matches(['+', '#', '!', '?', ',', '/', ';']);
    is_en_passant(bare) || (bare.is_empty() && word.starts_with(['+', '#']))
}

pub(super) fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

pub(super) fn is_one_word(text: &str) -> bool {
    text.bytes().all(|b| b.is_ascii_graphic() & (b != b',') & (b != b'{'))
}

/// The bytes of each word from an offset on. A word takes in its loose parts and marks, and a
/// comment in braces is one word.
pub(in crate::games::chess) fn words(
    text: &str,
    mut at: usize,
) -> impl Iterator<Item = Range<usize>> {
    let next = move |from: usize| {
        let start = from + text[from..].find(|c| !is_separator(c))?;
        let length = match text[start..].starts_with('{') {
            true => text[start..].find('}').map(|end| end + 1),
            false => text[start..].find(|c| is_separator(c) || c == '{'),
        };
        Some(start..length.map_or(text.len(), |length| start + length))
    };
    std::iter::from_fn(move || {
        if at == text.len() {
            return None;
        }
        // Most turns are one plain word.
        if at == 0 && is_one_word(text) {
            at = text.len();
            return Some(0..at);
        }
        let mut word = next(at)?;
        while let Some(part) = next(word.end) {
            let (before, more) = (&text[word.clone()], &text[part.clone()]);
            if !is_loose_mark(more) && !continues_move(before, more) {
                break;
            }
            word.end = part.end;
        }
        at = word.end;
        Some(word)
    })
}
