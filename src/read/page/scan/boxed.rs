//! A boxed chessboard with its frame and its caption, as a book sets it between rows.

use super::Scanner;
use crate::board::{boxed_ranks, is_boxed_rank, is_ruler};
use crate::read::page::book::caption_number;
use crate::read::page::run::Break;
use crate::read::page::vocabulary::is_one_of;

/// Eight ranks, each with a frame and a blank line, and a ruler.
const MAX_LINES: usize = 36;
/// So many lines above or below a board may hold its caption.
const CAPTION_REACH: usize = 5;

fn is_frame(line: &str) -> bool {
    line.contains("----") || line.contains("-+-") || line.contains("___") || line.contains("-|-")
}

fn names_side(line: &str) -> bool {
    is_one_of(&["white", "black"], line.trim().trim_end_matches('.'))
}

impl<'a> Scanner<'a> {
    fn lines_from(&self, start: usize) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let lines = self.page.text.get(start..).unwrap_or_default().split_inclusive('\n');
        lines.scan(start, |at, line| Some((std::mem::replace(at, *at + line.len()), line)))
    }

    /// Takes the board that begins here, if one does, and returns where the next line begins.
    pub(super) fn boxed_diagram(&mut self, start: usize, first: &str) -> Option<usize> {
        let is_part = |line: &str| is_boxed_rank(line) || is_frame(line) || is_ruler(line.trim());
        (first.contains('|') || first.trim_start().starts_with(['+', '-'])).then_some(())?;
        let (mut lines, mut ranks) = (Vec::new(), 0);
        for (at, line) in self.lines_from(start).take(MAX_LINES) {
            if !is_part(line) && (ranks >= 8 || ranks == 0 || !line.trim().is_empty()) {
                break;
            }
            ranks += usize::from(is_boxed_rank(line));
            lines.push((at, line));
        }
        let texts: Vec<&str> = lines.iter().map(|(_, line)| *line).collect();
        let ranks = boxed_ranks(&texts).filter(|_| ranks > 4)?;
        self.end_layout();
        let tokens: Vec<_> = lines.iter().map(|(at, _)| self.peek(*at)).collect();
        tokens.iter().for_each(|line| self.label(line, "diagram", || "it has boxes".to_owned()));
        let (number, next) = self.caption(start, start + texts.concat().len());
        self.add_diagram(&tokens);
        self.gatherer.outline.next.follows_diagram = true;
        self.gatherer.outline.interrupt(Break::Space);
        self.book.note_board(number, start, &ranks);
        (self.captioned_until, self.is_paragraph_start) = (next, true);
        Some(next)
    }

    /// The number in a board's caption, and where the text goes on below the board.
    fn caption(&self, start: usize, mut next: usize) -> (Option<u32>, usize) {
        let above = self.page.text.get(self.captioned_until..start).unwrap_or_default();
        let above = above.lines().rev().take(CAPTION_REACH).find_map(caption_number);
        for (at, line) in self.lines_from(next).take(CAPTION_REACH) {
            match caption_number(line) {
                Some(number) if above.is_none() => return (Some(number), at + line.len()),
                _ if names_side(line) => next = at + line.len(),
                _ if line.trim().is_empty() => {}
                _ => break,
            }
        }
        (above, next)
    }
}
