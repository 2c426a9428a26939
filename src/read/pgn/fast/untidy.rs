//! The second try at a game: in any alphabet and spelling, and with warnings about its marks.

use super::super::header::Ply;
use super::super::words::byte_at;
use super::moves::{Hand, Item, Line, Played, ends_move};
use crate::games::chess::fast::{Bitboards, Letters, Miss, QuietRun};
use crate::games::core::Diagnostic;
use crate::record::Span;

/// A warning about a move.
#[derive(Clone)]
pub(super) struct Warning {
    /// The turn of the main line, from 1, that the move is or that its variation replaces.
    pub turn: usize,
    /// The number of the move's row, and whether it is the second there.
    pub row: Option<(Ply, bool)>,
    pub span: Span,
    pub diagnostic: Diagnostic,
}

/// Whether a second try would be in vain: the moves so far have letters of English alone, and the
/// rest begins with a move in English that no spelling makes legal.
pub(super) fn is_faulty(played: &[u8], rest: &[u8], line: &Line) -> bool {
    matches!(rest, [b'a'..=b'h' | b'B' | b'K' | b'N' | b'Q' | b'R', ..])
        && memchr::memchr2(b'N', b'Q', played).is_some()
        && line.board.clone().play_loosely(rest, &mut Letters::new(0)).is_err()
}

pub(super) struct Untidy<'a> {
    letters: &'a mut Letters,
    warnings: &'a mut Vec<Warning>,
    /// Whether the number that waits for its move has several dots.
    resumes: Option<bool>,
    row: Option<Ply>,
    /// The place of the last move in its row, from 0.
    column: usize,
    turns: usize,
    pub is_respelled: bool,
    /// Whether a move of the main line is surely illegal.
    pub is_refuted: bool,
}

impl<'a> Untidy<'a> {
    pub fn new(letters: &'a mut Letters, warnings: &'a mut Vec<Warning>) -> Self {
        warnings.clear();
        Self {
            letters,
            warnings,
            resumes: None,
            row: None,
            column: 0,
            turns: 0,
            is_respelled: false,
            is_refuted: false,
        }
    }

    /// Puts a move of the main line into its row, as the general reader does.
    fn count(&mut self, ply: Ply) {
        (self.turns, self.column) = (self.turns + 1, self.column + 1);
        // `5. e4 {note} 5... e5` is one row.
        let number = Some(ply / 2);
        if let Some(resumes) = self.resumes.filter(|resumes| !resumes || self.row != number) {
            (self.row, self.column) = (number, resumes.into());
        }
    }
}

impl Hand for Untidy<'_> {
    fn note_number(&mut self, written: Option<&[u8]>) {
        self.resumes = written.map(|number| number.trim_ascii_end().ends_with(b".."));
    }

    #[inline]
    fn play<const ITEMS: bool, const HISTORY: bool>(
        &mut self,
        text: &[u8],
        at: usize,
        line: &mut Line,
        before: &mut Bitboards,
        run: Option<&mut QuietRun>,
        items: &mut Vec<Item>,
    ) -> Option<usize> {
        let is_main = run.is_some();
        before.clone_from(&line.board);
        self.letters.is_aside = !is_main;
        let played = line.board.play_loosely(&text[at..], self.letters);
        self.is_refuted = is_main && matches!(played, Err(Miss::Illegal));
        let loose = played.ok()?;
        if run.is_some_and(|run| !run.add(loose.step, &line.board)) {
            return None;
        }
        if is_main {
            self.count(line.ply);
        }
        (self.resumes, line.ply) = (None, line.ply + 1);
        self.is_respelled |= loose.is_respelled;
        let written = match text[at + loose.length..] {
            [b'+', b'+', ..] => "++",
            [b'+', ..] => "+",
            [b'#', ..] => "#",
            _ => "",
        };
        let span = at..at + loose.length + written.len();
        let mark = line.board.mark();
        let mates = mark == "#";
        if mates {
            line.mated_at = line.ply;
        }
        if written != mark || !loose.takes_as_marked() {
            self.is_respelled = true;
            let row = self.row.filter(|_| is_main && self.column < 2).zip(Some(self.column == 1));
            let found = loose.warnings([before, &line.board], written, mates).into_iter().flatten();
            let warning =
                |diagnostic| Warning { turn: self.turns, row, span: span.clone(), diagnostic };
            self.warnings.extend(found.map(warning));
        }
        let end = span.end;
        if ITEMS {
            let (step, ply) = (loose.step, line.ply - 1);
            let san = before.write(step);
            items.push(Item::Move(Played { step, ply, span, san, mark: mark.bytes().next() }));
        }
        match byte_at(text, end) {
            b' ' => Some(end + 1),
            next => ends_move(next).then_some(end),
        }
    }
}
