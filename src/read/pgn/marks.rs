//! Marks such as `!?` and `+=`, attached to a move or loose.

/// Each mark with its numeric annotation glyph.
#[rustfmt::skip]
const GLYPHS: [(&str, u8); 26] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3),
    ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("=", 10), ("∞", 13), ("+=", 14),
    ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16),
    ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("N", 146),
];

/// A word without the full stop that ends its sentence.
pub(super) fn without_stop(word: &str) -> &str {
    word.strip_suffix('.').filter(|rest| !rest.ends_with(['.', 'p', 'P'])).unwrap_or(word)
}

/// Splits a word into its move, which may be empty, and its marks in written order.
pub(super) fn split_marks(word: &str) -> (String, Vec<String>) {
    let (mut rest, mut marks, mut check) = (word, Vec::new(), "");
    loop {
        if let Some(mark) = last_mark(rest) {
            rest = &rest[..rest.len() - mark.len()];
            marks.push(mark.to_owned());
            continue;
        }
        // In `Qh5!+` the check belongs to the move.
        let unchecked = rest.trim_end_matches(['+', '#']);
        if !check.is_empty() || !unchecked.ends_with(['!', '?']) {
            break;
        }
        (rest, check) = rest.split_at(unchecked.len());
    }
    marks.reverse();
    ([rest, check].concat(), marks)
}

fn last_mark(word: &str) -> Option<&str> {
    if word.strip_suffix('N').is_some_and(|rest| rest.is_empty() || rest.ends_with(['!', '?'])) {
        return Some("N");
    }
    let before_digits = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if before_digits.len() < word.len() {
        return before_digits.strip_suffix('$').map(|rest| &word[rest.len()..]);
    }
    let endings = GLYPHS.iter().map(|(glyph, _)| *glyph).filter(|glyph| *glyph != "N");
    endings.filter(|glyph| word.ends_with(glyph)).max_by_key(|glyph| glyph.len())
}

/// The number that the standard gives a mark, as in `$5` for `!?`.
pub(crate) fn nag(mark: &str) -> Option<u8> {
    match mark.strip_prefix('$') {
        Some(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits.parse().ok(),
        _ => GLYPHS.iter().find(|(glyph, _)| *glyph == mark).map(|(_, number)| *number),
    }
}
