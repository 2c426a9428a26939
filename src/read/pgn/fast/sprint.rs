//! The innermost loop: numbers, common moves and comments with one space after each. It stops
//! before anything else.

use std::hint::{black_box, cold_path};

use super::super::header::Ply;
use super::moves::{Line, MOST_MOVES};
use crate::games::chess::fast::{Bitboards, QuietRun};
use crate::processor::{Processor, WINDOW, for_each_processor, repeated};

/// A ply's number, as `12. ` or `12... `.
#[derive(Clone, Copy)]
struct Number {
    word: u64,
    bits: u8,
    length: u8,
}

/// A later ply is given a wrong number, but its game is too long to pass anyway.
const PLIES: usize = (2 * MOST_MOVES).next_power_of_two();

static NUMBERS: [Number; PLIES] = {
    let (mut numbers, mut ply) = ([Number { word: 0, bits: 0, length: 0 }; PLIES], 0);
    while ply < 2 * MOST_MOVES {
        let (mut word, mut length) = if ply % 2 == 0 { (0x202e, 2) } else { (0x202e_2e2e, 4) };
        let mut rest = ply as u64 / 2;
        while rest > 0 {
            (word, length) = (word << 8 | (b'0' as u64 + rest % 10), length + 1);
            rest /= 10;
        }
        numbers[ply] = Number { word, bits: 8 * length, length };
        ply += 1;
    }
    numbers
};

struct Sprint<'a> {
    rest: &'a [u8],
    ply: Ply,
    board: &'a mut Bitboards,
    run: &'a mut QuietRun,
    comment_length: usize,
    is_clean: bool,
}

for_each_processor! {
    /// Plays on from `at`, and says where it stops. It gives none if the game is not clean.
    pub(super) fn sprint(text: &[u8], at: usize, line: &mut Line, run: &mut QuietRun) -> Option<usize> =
        |cpu| sprint_on(cpu, text, at, line, run);
}

#[inline(always)]
fn sprint_on(
    cpu: impl Processor,
    text: &[u8],
    at: usize,
    line: &mut Line,
    run: &mut QuietRun,
) -> Option<usize> {
    // With a copy of the code for each side, nothing is looked up by colour.
    let mut skips_white = line.board.black_to_move();
    let (rest, ply, board) = (text.get(at..)?, line.ply, &mut line.board);
    let mut sprint = Sprint { rest, ply, board, run, comment_length: 0, is_clean: true };
    while (std::mem::take(&mut skips_white) || sprint.ply(cpu, false).is_some())
        && sprint.ply(cpu, true).is_some()
    {}
    line.ply = sprint.ply;
    sprint.is_clean.then_some(text.len() - sprint.rest.len())
}

#[inline(always)]
fn word_in(window: &[u8; 64], at: usize) -> u64 {
    window[at & 31..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// How many bits of a word come before a space or a byte that is in no move, or 0 if all do.
#[inline(always)]
fn bits_before_space(word: u64) -> u32 {
    (word.wrapping_sub(repeated(b'!')) & repeated(0x80)).trailing_zeros() & 56
}

impl Sprint<'_> {
    /// Passes a move with its number and its comment.
    #[inline(always)]
    fn ply(&mut self, cpu: impl Processor, is_black: bool) -> Option<()> {
        let window: &[u8; 64] = self.rest.first_chunk()?;
        let (mut word, mut at) = (word_in(window, 0), 0);
        if word as u8 <= b'9' {
            let due = &NUMBERS[self.ply as usize % PLIES];
            let matched = |bits: u8| (word ^ due.word) & !(u64::MAX << (bits & 63)) == 0;
            at = usize::from(due.length & 7);
            if !matched(due.bits) {
                cold_path();
                at = matched(due.bits - 8).then_some(at.wrapping_sub(1) & 7)?;
            }
            word = word_in(window, at);
        }
        // Going by the written mark lets the scan run ahead of the board.
        let bits = bits_before_space(word);
        at += bits as usize / 8;
        let is_marked = window[at.wrapping_sub(1) & 63] == b'+';
        if window[at] != b' ' {
            cold_path();
            (window[at] == b'\n').then_some(())?;
        }
        self.board.assume_mover(is_black);
        let quietness =
            self.board.shift(word, bits.wrapping_sub(8 * u32::from(is_marked)), cpu)?.quietness;
        (self.ply, at) = (self.ply + 1, at + 1);
        if self.board.in_check() != is_marked || !self.run.note(quietness, self.board) {
            self.is_clean = false;
            return None;
        }
        // A comment that keeps a fault opens with a letter.
        if window[at] == b'{' && matches!(window[at + 1], b' ' | b'[') {
            let inside: &[u8; WINDOW] = window[at + 2..].first_chunk()?;
            // Most are as long as the last, and going by that lets the scan run ahead of the search.
            let length = cpu.search(inside, [b'}', b'{']);
            if length != black_box(self.comment_length) {
                cold_path();
                self.comment_length = black_box(length);
            }
            let end = at + 2 + self.comment_length.min(WINDOW);
            if window[end..end + 2] == *b"} " {
                self.rest = &self.rest[end + 2..];
                return Some(());
            }
            cold_path();
        }
        self.rest = &self.rest[at..];
        Some(())
    }
}
