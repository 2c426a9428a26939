//! Scans move text and plays it in one pass.

use super::super::header::Ply;
use super::super::words::{byte_at, find_in_line, is_space, skip, word_at};
use super::sprint::sprint;
use crate::games::chess::fast::{Bitboards, Move, QuietRun, San};
use crate::processor::Scalar;
use crate::read::pgn::fault_note;
use crate::record::Span;

/// Longer games and deeper variations are left to the general reader, which knows the limits.
pub(super) const MOST_MOVES: usize = 1000;
const MOST_DEPTH: usize = 32;

/// One thing in the move text. Those that follow a move come as marks, comments, variations.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Move(Played),
    Mark(Span),
    /// The text between the braces.
    Comment(Span),
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub step: Move,
    pub ply: Ply,
    /// The move as written, with its check mark.
    pub span: Span,
    /// The move in the export format, without it.
    pub san: San,
    /// The `+` or `#` that it deserves.
    pub mark: Option<u8>,
}

/// A move number with its dot, as a word and its length.
static NUMBERS: [(u64, u8); MOST_MOVES] = {
    let (mut numbers, mut number) = ([(b'.' as u64, 1); MOST_MOVES], 0);
    while number < MOST_MOVES {
        let mut rest = number;
        while rest > 0 {
            let (word, length) = numbers[number];
            numbers[number] = ((word << 8) | (b'0' as u64 + rest as u64 % 10), length + 1);
            rest /= 10;
        }
        number += 1;
    }
    numbers
};

/// The main line or a variation, as far as it is played.
#[derive(Clone)]
pub(super) struct Line {
    pub board: Bitboards,
    pub ply: Ply,
    /// The ply after a move that is known to mate.
    pub mated_at: Ply,
    first_ply: Ply,
    /// The FEN's count of quiet moves.
    pub first_clock: u8,
}

impl Line {
    pub fn new(board: Bitboards, ply: Ply) -> Self {
        Self { board, ply, mated_at: 0, first_ply: ply, first_clock: 0 }
    }

    pub fn is_mated(&self) -> bool {
        self.mated_at == self.ply
    }

    fn has_moved(&self) -> bool {
        self.ply > self.first_ply
    }

    /// Whether a `+` on the last move is no more than check. Any other is proved by its reply.
    fn ends_truly(&self) -> bool {
        !self.board.in_check() || !self.has_moved() || self.is_mated() || self.board.has_move()
    }
}

pub(super) enum Stop {
    /// The result marker may stand here.
    At(usize),
    /// The position before each move was not kept.
    NeedsHistory,
    /// The same, where only this game needs it: its pieces are too few to mate.
    NeedsLastMove,
    /// What stands here is not played, and the line is as it was before.
    Stuck(usize),
    Unclean,
}

/// A way to write moves.
pub(super) trait Hand {
    /// Takes the number that waits for its move, or none where a variation opens or closes.
    fn note_number(&mut self, _written: Option<&[u8]>) {}

    /// Plays the move at `at` and returns where it ends. Only the main line has a `run`.
    fn play<const ITEMS: bool, const HISTORY: bool>(
        &mut self,
        text: &[u8],
        at: usize,
        line: &mut Line,
        before: &mut Bitboards,
        run: Option<&mut QuietRun>,
        items: &mut Vec<Item>,
    ) -> Option<usize>;
}

/// The standard's notation, with every mark true.
pub(super) struct Tidy;

/// Plays the moves from `at` on. With `ITEMS` it lists what it meets; with `HISTORY` it pays for
/// keeping the positions that variations start from.
pub(super) fn play<const ITEMS: bool, const HISTORY: bool>(
    hand: &mut impl Hand,
    text: &[u8],
    mut at: usize,
    line: &mut Line,
    run: &mut QuietRun,
    items: &mut Vec<Item>,
) -> Stop {
    let (mut before, mut outer) = (line.board.clone(), Vec::new());
    loop {
        if !ITEMS && !HISTORY && byte_at(text, at).is_ascii_alphanumeric() {
            let Some(next) = sprint(text, at, line, run) else { return Stop::Unclean };
            at = next;
        }
        let (word, ply) = (word_at(text, at), line.ply);
        let watched = (!HISTORY || outer.is_empty()).then_some(&mut *run);
        let next = match word as u8 {
            b'A'..=b'h' | 0x80.. => {
                hand.play::<ITEMS, HISTORY>(text, at, line, &mut before, watched, items)
            }
            b'1'..=b'9' => match number(text, at, word, line.ply) {
                None => break,
                next => next.inspect(|end| hand.note_number(text.get(at..*end))),
            },
            b'{' => comment(text, at)
                .inspect(|close| note::<ITEMS>(items, Item::Comment(at + 1..*close)))
                .map(|close| close + 1 + usize::from(byte_at(text, close + 1) == b' ')),
            b' ' | b'\n' | b'\r' | b'\t' => Some(at + 1),
            b'0' if word as u32 & 0xff_ffff == u32::from_le_bytes(*b"0-0\0") => {
                hand.play::<ITEMS, HISTORY>(text, at, line, &mut before, watched, items)
            }
            b'!' | b'?' | b'$' if line.has_moved() => mark::<ITEMS>(text, at, items),
            b'(' if !HISTORY => return Stop::NeedsHistory,
            b'(' if line.has_moved() && outer.len() < MOST_DEPTH && !is_glued(text, at) => {
                let side = Line::new(before.clone(), line.ply - 1);
                outer.push((std::mem::replace(line, side), before.clone()));
                hand.note_number(None);
                note::<ITEMS>(items, Item::Open);
                Some(at + 1)
            }
            b')' if HISTORY && line.has_moved() && line.ends_truly() => outer.pop().map(|left| {
                (*line, before) = left;
                hand.note_number(None);
                note::<ITEMS>(items, Item::Close);
                at + 1
            }),
            _ => break,
        };
        match next {
            Some(next) => at = next,
            None if line.ply == ply => return Stop::Stuck(at),
            None => return Stop::Unclean,
        }
    }
    let is_clean = outer.is_empty() && line.ends_truly() && line.ply < 2 * MOST_MOVES as Ply;
    match (is_clean && !line.board.may_be_walled(), line.board.lacks_material()) {
        (true, false) => Stop::At(at),
        (true, true) if !HISTORY => Stop::NeedsLastMove,
        (true, true) if !before.lacks_material() => Stop::At(at),
        _ => Stop::Unclean,
    }
}

#[inline(always)]
fn note<const ITEMS: bool>(items: &mut Vec<Item>, item: Item) {
    if ITEMS {
        items.push(item);
    }
}

/// Whether a `(` may be part of the word before it.
fn is_glued(text: &[u8], at: usize) -> bool {
    !is_space(text[at - 1]) && !matches!(text[at - 1], b')' | b'}')
}

/// Passes the number that is due, with its dots.
#[inline(always)]
fn number(text: &[u8], at: usize, word: u64, ply: Ply) -> Option<usize> {
    let (due, length) = *NUMBERS.get(usize::try_from(ply / 2).ok()?)?;
    let bits = 8 * u32::from(length & 7);
    if word & ((1 << bits) - 1) != due {
        return None;
    }
    let end = at + usize::from(length);
    Some(match (word >> bits).to_le_bytes() {
        [b' ', ..] => end + 1,
        [b'.', b'.', b' ', ..] => end + 3,
        _ => skip(text, end, |byte| byte == b'.'),
    })
}

impl Hand for Tidy {
    #[inline(always)]
    fn play<const ITEMS: bool, const HISTORY: bool>(
        &mut self,
        text: &[u8],
        at: usize,
        line: &mut Line,
        before: &mut Bitboards,
        run: Option<&mut QuietRun>,
        items: &mut Vec<Item>,
    ) -> Option<usize> {
        if HISTORY || ITEMS {
            before.clone_from(&line.board);
        }
        let word = word_at(text, at);
        let san = San::opening(word);
        let step = line.board.play(san)?;
        if run.is_some_and(|run| !run.add(step, &line.board)) {
            return None;
        }
        line.ply += 1;
        // Going by the written mark lets the scan run ahead of the board.
        let after = word >> (8 * san.len());
        let (checks, is_marked) = (line.board.in_check(), after as u8 == b'+');
        if ITEMS {
            let span = at..at + san.len() + usize::from(checks);
            let san = if san.may_be_spelt_otherwise(step) { before.write(step) } else { san };
            let mark = checks.then_some(after as u8);
            items.push(Item::Move(Played { step, ply: line.ply - 1, span, san, mark }));
        }
        let mut end = at + san.len() + usize::from(is_marked);
        if checks != is_marked {
            if after as u8 != b'#' || line.board.has_move() {
                return None;
            }
            (line.mated_at, end) = (line.ply, end + 1);
        } else if (after >> (8 * u32::from(is_marked))) as u8 == b' ' {
            return Some(end + 1);
        }
        ends_move(byte_at(text, end)).then_some(end)
    }
}

#[inline(always)]
pub(super) fn ends_move(byte: u8) -> bool {
    ends_word(byte) || matches!(byte, b'!' | b'?')
}

#[inline(always)]
fn ends_word(byte: u8) -> bool {
    is_space(byte) || matches!(byte, b')' | b'{' | b'$')
}

/// Passes `$14`, or one or two of `!` and `?`.
fn mark<const ITEMS: bool>(text: &[u8], at: usize, items: &mut Vec<Item>) -> Option<usize> {
    let (end, lengths) = match text[at] {
        b'$' => (skip(text, at + 1, |byte| byte.is_ascii_digit()), 2..=4),
        _ => (skip(text, at, |byte| matches!(byte, b'!' | b'?')), 1..=2),
    };
    let is_in_order = !ITEMS || matches!(items.last(), Some(Item::Move(_) | Item::Mark(_)));
    note::<ITEMS>(items, Item::Mark(at..end));
    (is_in_order && lengths.contains(&(end - at)) && ends_word(byte_at(text, end))).then_some(end)
}

/// The `}` of a comment that holds no `{`, no fault, and nothing like a tag after a blank line.
#[inline(always)]
fn comment(text: &[u8], mut at: usize) -> Option<usize> {
    if matches!(byte_at(text, at + 1), b'e' | b'i') && fault_note::may_open(&text[at + 1..]) {
        return None;
    }
    loop {
        at = find_in_line(Scalar, text, at + 1, [b'}', b'{']);
        match byte_at(text, at) {
            b'}' => return Some(at),
            b'\n' | b'\r' | b'\t' => at = end_of_gap(text, at)? - 1,
            _ => return None,
        }
    }
}

fn end_of_gap(text: &[u8], at: usize) -> Option<usize> {
    let end = skip(text, at, |byte| is_space(byte) || !byte.is_ascii());
    let is_one_break = matches!(text[at..end], [_] | [b'\r', b'\n']);
    (is_one_break || byte_at(text, end) != b'[').then_some(end)
}
