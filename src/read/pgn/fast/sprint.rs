//! The innermost loop: numbers, common moves and comments with one space after each. It stops
//! before anything else, and keeps the board in registers until then.

use super::super::header::Ply;
use super::super::words::{Search, WINDOW};
use super::moves::{Line, MOST_MOVES};
use crate::games::chess::fast::{Bitboards, QuietRun, San};

/// For each ply its number, as `12. ` or `12... `, and how many bits that is.
static NUMBERS: [[u64; 2]; 2 * MOST_MOVES] = {
    let (mut numbers, mut ply) = ([[0; 2]; 2 * MOST_MOVES], 0);
    while ply < numbers.len() {
        let (mut word, mut bits) = if ply % 2 == 0 { (0x202e, 16) } else { (0x202e_2e2e, 32) };
        let mut rest = ply as u64 / 2;
        while rest > 0 {
            (word, bits) = (word << 8 | (b'0' as u64 + rest % 10), bits + 8);
            rest /= 10;
        }
        numbers[ply] = [word, bits];
        ply += 1;
    }
    numbers
};

struct Sprint<'a> {
    text: &'a [u8],
    at: usize,
    ply: Ply,
    board: Bitboards,
    run: &'a mut QuietRun,
    is_clean: bool,
}

/// Plays on from `at`, and says where it stops. It gives none if the game is not clean.
#[inline(always)]
pub(super) fn sprint(
    search: impl Search,
    text: &[u8],
    at: usize,
    line: &mut Line,
    run: &mut QuietRun,
) -> Option<usize> {
    let (ply, board) = (line.ply, line.board.clone());
    let mut sprint = Sprint { text, at, ply, board, run, is_clean: true };
    // With a copy of the code for each side, nothing is looked up by colour.
    let mut skips_white = line.board.black_to_move();
    while (std::mem::take(&mut skips_white) || sprint.ply(search, false).is_some())
        && sprint.ply(search, true).is_some()
    {}
    (line.ply, line.board) = (sprint.ply, sprint.board);
    sprint.is_clean.then_some(sprint.at)
}

#[inline(always)]
fn word_in(window: &[u8; 64], at: usize) -> u64 {
    window[at & 31..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

impl Sprint<'_> {
    /// Passes a move with its number and its comment.
    #[inline(always)]
    fn ply(&mut self, search: impl Search, is_black: bool) -> Option<()> {
        let window: &[u8; 64] = self.text.get(self.at..)?.first_chunk()?;
        let (mut word, mut at) = (word_in(window, 0), 0);
        if word as u8 <= b'9' {
            let [due, bits] = *NUMBERS.get(self.ply as usize)?;
            let matched = |bits: u64| (word ^ due) & !(u64::MAX << (bits & 63)) == 0;
            at = (bits as usize / 8) & 7;
            if !matched(bits) {
                std::hint::cold_path();
                at = matched(bits - 8).then_some(at.wrapping_sub(1) & 7)?;
            }
            word = word_in(window, at);
        }
        let san = San::opening(word);
        at += san.len();
        // Going by the written mark lets the scan run ahead of the board.
        let is_marked = window[at] == b'+';
        at += usize::from(is_marked);
        matches!(window[at], b' ' | b'\n').then_some(())?;
        self.board.assume_mover(is_black);
        let step = self.board.play_common(san)?;
        (self.ply, at) = (self.ply + 1, at + 1);
        if self.board.in_check() != is_marked || !self.run.add(step, &self.board) {
            self.is_clean = false;
            return None;
        }
        // A comment that keeps a fault opens with a letter.
        if window[at] == b'{' && matches!(window[at + 1], b' ' | b'[') {
            let inside: &[u8; WINDOW] = window[at + 2..].first_chunk()?;
            let end = at + 2 + search(inside, [b'}', b'{']);
            if window[end] == b'}' && window[end + 1] == b' ' {
                at = end + 2;
            }
        }
        self.at += at;
        Some(())
    }
}
