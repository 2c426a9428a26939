//! Reading and searching text many bytes at a time.

use crate::processor::{Processor, WINDOW};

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

/// As [`Processor::search`] from `at` on, where the text's end counts as a line break.
#[inline(always)]
pub(super) fn find_in_line(
    cpu: impl Processor,
    text: &[u8],
    mut at: usize,
    wanted: [u8; 2],
) -> usize {
    while let Some(window) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let found = cpu.search(window, wanted);
        at += found;
        if found < WINDOW {
            return at;
        }
    }
    skip(text, at, |byte| byte > b'\r' && !wanted.contains(&byte))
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
