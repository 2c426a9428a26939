//! Searching text eight bytes at a time. Each test marks the first byte that passes with its top
//! bit; later marks may be false.

const ONES: u64 = u64::MAX / 255;
const TOPS: u64 = ONES * 0x80;

/// The eight bytes from `at`, the first in the lowest place. Zeros follow the text's end.
#[inline(always)]
pub(super) fn word_at(text: &[u8], at: usize) -> u64 {
    // No chunk is that long, and the sum below then needs no check.
    let at = at as u32 as usize;
    match text.get(at..at + 8).and_then(|bytes| bytes.try_into().ok()) {
        Some(bytes) => u64::from_le_bytes(bytes),
        None => last_word(text, at),
    }
}

#[cold]
fn last_word(text: &[u8], at: usize) -> u64 {
    text.iter().skip(at).rev().fold(0, |word, byte| word << 8 | u64::from(*byte))
}

#[inline(always)]
pub(super) fn byte_at(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(0)
}

#[inline(always)]
pub(super) fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & TOPS
}

#[inline(always)]
pub(super) fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

/// Which byte is marked first; 8 if none is.
#[inline(always)]
pub(super) fn first(marks: u64) -> usize {
    marks.trailing_zeros() as usize / 8
}

/// The first byte from `at` on that is one of the two, or a line break or lower, as the end is.
#[inline(always)]
pub(super) fn find_in_line(text: &[u8], mut at: usize, [one, other]: [u8; 2]) -> usize {
    loop {
        let word = word_at(text, at);
        let marks = equal(word, one) | equal(word, other) | below(word, b'\r' + 1);
        if marks != 0 {
            return at + first(marks);
        }
        at += 8;
    }
}

#[inline(always)]
pub(super) fn skip(text: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while wanted(byte_at(text, at)) {
        at += 1;
    }
    at
}

#[inline(always)]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}
