//! A line or a paragraph of a book as numbers, moves, misprints and remarks.

use super::text::closing_bracket;
use crate::games::chess::BookMove;
use crate::games::core::closing_at;
use crate::read::page::vocabulary::{is_one_of, letter_runs};
use crate::record::Span;

/// The words of three letters or more that moves are made of.
const NOTATION: [&str; 16] = [
    "takes", "take", "his", "her", "square", "check", "mate", "dis", "dbl", "castles", "king",
    "queen", "rook", "knight", "bishop", "pawn",
];
/// Remarks that a row may have without being a sentence.
const ASIDES: [&str; 8] = ["best", "good", "forced", "etc", "&c", "bad", "better", "weak"];
/// What opens a remark, or is a sign beside the moves.
const OPENERS: [char; 18] =
    ['(', '[', '{', '/', '*', '$', '!', '?', '†', '‡', ']', '+', '=', '±', '∓', '⩲', '⩱', '∞'];
/// A bracket that is not closed within so many bytes ends with its column.
const LONGEST_REMARK: usize = 1 << 14;
/// Text with more such brackets is no row.
const MAX_UNCLOSED: usize = 2;

/// What stands in a move's place.
#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    pub span: Span,
    /// Whether the move is in old notation. None for a misprint.
    pub is_old: Option<bool>,
    pub remarks: Vec<Span>,
}

/// A number and the moves behind it.
#[derive(Clone, Debug, Default)]
pub(super) struct PrintedRow {
    pub number: Option<u32>,
    /// Whether dots or a wide gap stand in White's place.
    pub resumes: bool,
    pub slots: Vec<Slot>,
    /// A word or two in Black's place, which are a misprint if the game goes on from there.
    pub doubtful: Option<Span>,
}

#[derive(Debug, Default)]
pub(super) struct Printed {
    pub rows: Vec<PrintedRow>,
    /// The remarks before the first move.
    pub leading: Vec<Span>,
    /// Whether wide gaps set its moves apart, as in a table.
    pub is_spread: bool,
    /// Whether commas or semicolons separate its moves, as in a sentence.
    has_separators: bool,
    unclosed: usize,
    /// The words with which it runs on after a move.
    pub sentence: Option<Span>,
    /// Where the reading stopped.
    pub end: usize,
}

fn is_wide(gap: &str) -> bool {
    !gap.contains('\n') && (gap.chars().count() > 1 || gap == "\t")
}

fn gap_of(text: &str) -> &str {
    &text[..text.len() - text.trim_start().len()]
}

/// The length of two dots or more, which may be spaced.
fn dots(text: &str) -> Option<usize> {
    let run = &text[..text.len() - text.trim_start_matches(['.', '…', ' ']).len()];
    let run = run.split("  ").next().unwrap_or(run).trim_end();
    let is_dash = ["--", "—"].iter().any(|it| text.split_whitespace().next() == Some(it));
    match run.matches('.').count() + 3 * run.matches('…').count() {
        2.. => Some(run.len()),
        _ => text.split_whitespace().next().filter(|_| is_dash).map(str::len),
    }
}

/// A row's number and its length with its mark: `7`, `7.`, `(7)`, `7)`.
pub(super) fn number(text: &str) -> Option<(u32, usize)> {
    let inner = text.strip_prefix('(').unwrap_or(text);
    let rest = inner.trim_start_matches(|c: char| c.is_ascii_digit());
    let value = inner[..inner.len() - rest.len()].parse().ok().filter(|it| *it < 100_000)?;
    let after = match rest.strip_prefix(')') {
        None if inner.len() < text.len() => return None,
        closed => closed.unwrap_or(rest),
    };
    let stops = after.len() - after.trim_start_matches('.').len();
    // Two stops are a slip for one. Three stand for White's move, and are left for `dots`.
    let after = if stops <= 2 { &after[stops..] } else { after };
    let after = after.strip_prefix([',', ':']).filter(|_| stops == 0).unwrap_or(after);
    let is_marked = after.len() < rest.len() || after.starts_with(['.', '…']);
    (is_marked || after.starts_with(char::is_whitespace))
        .then_some((value, text.len() - after.len()))
}

/// The length of a remark in brackets, or of a sign that is no move.
fn remark(text: &str) -> Option<usize> {
    if !text.starts_with(['(', '[', '{']) {
        let sign = text.split(char::is_whitespace).next().filter(|word| word.starts_with(OPENERS));
        return sign.map(str::len);
    }
    let end = closing_bracket(&text[..text.floor_char_boundary(LONGEST_REMARK)]);
    Some(end.map_or_else(|| cell_length(text.lines().next().unwrap_or(text), false), |end| end + 1))
}

/// Whether a run of letters is a word of the language, and none of a move.
fn is_plain_word(run: &str) -> bool {
    run.len() > 2
        && run.chars().skip(1).all(char::is_lowercase)
        && !is_one_of(&NOTATION, run)
        && run != "Kts"
}

/// Whether the text after a move shows that the move has ended there.
fn ends_move(before: &str, rest: &str, may_be_move: bool) -> bool {
    let (gap, next) = (gap_of(rest), rest.trim_start());
    let word = letter_runs(next).next().filter(|word| next.starts_with(word)).unwrap_or_default();
    let is_remark = match word.starts_with(char::is_lowercase) {
        true => {
            !is_one_of(&NOTATION, word) && !["to", "x", "s", "l", "d", "th", "sq"].contains(&word)
        }
        false => is_plain_word(word) && before.ends_with(['.', '!', '?', ')']),
    };
    next.is_empty()
        || is_wide(gap)
        || next.starts_with([',', ';', ':', '.', '…', '&'])
        || next.starts_with(OPENERS) && (!gap.is_empty() || !next.starts_with(['+', '=']))
        || !gap.is_empty()
            && (number(next).is_some()
                || is_remark
                || closing_at(&[next.split_whitespace().next().unwrap_or_default()]).is_some()
                || may_be_move && whole_move(next, false).is_some())
}

/// The longest move at the start of a text that does not run into something else.
fn whole_move(text: &str, has_reply: bool) -> Option<BookMove> {
    let mut within = text;
    loop {
        let found = BookMove::opening(within)?;
        let (written, rest) = text.split_at(found.length);
        if ends_move(written, rest, has_reply) {
            return Some(found);
        }
        within = &written[..written.rfind(char::is_whitespace)?];
    }
}

/// How far words reach: to a wide gap, or to a number with a move after it.
fn cell_length(text: &str, stops_at_commas: bool) -> usize {
    let ends = |(at, c): &(usize, char)| {
        let rest = &text[*at..];
        let next = || rest.trim_start();
        let is_row = || {
            number(next()).is_some_and(|(_, length)| {
                next()[..length].ends_with(['.', ')'])
                    && BookMove::opening(next()[length..].trim_start()).is_some()
            })
        };
        stops_at_commas && matches!(c, ',' | ';' | '[' | '{')
            || c.is_whitespace() && (is_wide(gap_of(rest)) || is_row())
    };
    text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)].trim_end().len()
}

/// The length of what is plainly meant for a move, though it is none: `R-KI`, `Q. K. to K's sq.`
fn misprint(text: &str) -> Option<usize> {
    let cell = &text[..cell_length(&text[..text.floor_char_boundary(80)], true)];
    let plain = letter_runs(cell).filter(|run| is_plain_word(run)).count();
    let is_joined =
        cell.contains(['-', 'x']) || letter_runs(cell).any(|it| it == "to" || it == "takes");
    let opens_with_man = letter_runs(cell).next().is_some_and(|it| !is_plain_word(it))
        && cell.starts_with(char::is_uppercase);
    let has_cell = cell.contains(|c: char| c.is_ascii_digit()) && letter_runs(cell).count() > 0;
    let is_move = match plain {
        0 => opens_with_man || has_cell,
        1 => opens_with_man && is_joined && BookMove::opening(cell).is_none(),
        _ => false,
    };
    let is_closing = letter_runs(cell).all(|it| is_one_of(&["mate", "check"], it));
    (is_move && !is_closing && cell.split_whitespace().count() <= 10).then_some(cell.len())
}

impl Printed {
    /// Reads a span of a text, if it begins as a row does. `is_paragraph` ends that at a sentence.
    pub fn of(text: &str, span: Span, is_paragraph: bool) -> Option<Self> {
        let (mut printed, mut at, mut is_due) = (Self::default(), span.start, true);
        let text = &text[..span.end];
        while at < span.end && !(is_paragraph && printed.sentence.is_some()) {
            let gap = gap_of(&text[at..]);
            at += gap.len();
            is_due |= is_wide(gap);
            at += printed.take(&text[at..], at, gap, &mut is_due)?;
        }
        printed.rows.retain(|row| !row.slots.is_empty());
        Some(Self { end: at, ..printed })
    }

    /// Takes what a text begins with, and gives its length. `is_due` says that a move may stand here.
    fn take(&mut self, rest: &str, at: usize, gap: &str, is_due: &mut bool) -> Option<usize> {
        let filled = self.rows.last().map_or(0, |row| row.slots.len() + usize::from(row.resumes));
        let has_move = self.rows.last().is_some_and(|row| !row.slots.is_empty());
        if rest.is_empty() {
            return Some(0);
        }
        if let Some((value, length)) = self.number(rest) {
            // Black's column may repeat the number, or miss it by one.
            let last = self.rows.last().and_then(|row| row.number).filter(|_| filled == 1);
            let is_reply = last.is_some_and(|last| {
                last == value
                    || is_wide(gap)
                        && self.rows.len() == 1
                        && is_last_move(&rest[length..])
                        && (value < last + 3 || value > last + 60)
            });
            if !is_reply {
                let gap = gap_of(&rest[length..]);
                let resumes = gap.chars().count() > 7 || gap.matches('\t').count() > 1;
                self.rows.push(PrintedRow { number: Some(value), resumes, ..Default::default() });
            }
            self.is_spread |= has_move && is_wide(gap);
            *is_due = true;
            return Some(length);
        }
        if let Some(length) = dots(rest) {
            if self.rows.is_empty() {
                self.rows.push(PrintedRow::default());
            }
            self.rows.last_mut()?.resumes |= !has_move;
            *is_due = !has_move;
            return Some(length);
        }
        if rest.starts_with([',', ';', '.', ':']) {
            *is_due |= !rest.starts_with('.');
            return Some(1);
        }
        let found = whole_move(rest, filled == 0).filter(|_| filled < 2);
        let slot = found.map(|it| (it.length, Some(it.is_old)));
        let may_be_misprint = filled < 2 && *is_due && !self.rows.is_empty();
        let slot = slot.or_else(|| {
            (may_be_misprint && !rest.starts_with(OPENERS))
                .then(|| Some((misprint(rest)?, None)))?
        });
        if let Some((length, is_old)) = slot {
            if self.rows.is_empty() {
                self.rows.push(PrintedRow::default());
            }
            self.is_spread |= filled == 1 && is_wide(gap);
            self.has_separators |= has_move && *is_due && !is_wide(gap) && !self.is_spread;
            let row = self.rows.last_mut()?;
            row.resumes &= has_move || filled == 0 || !is_first_of_two(rest, length);
            row.slots.push(Slot { span: at..at + length, is_old, remarks: Vec::new() });
            *is_due = false;
            return Some(length);
        }
        let length = remark(rest).or_else(|| self.words(rest, at, may_be_misprint))?;
        self.unclosed += usize::from(
            rest.starts_with(['(', '[', '{']) && !rest[..length].ends_with([')', ']', '}']),
        );
        (self.unclosed <= MAX_UNCLOSED).then_some(())?;
        let last = self.rows.iter_mut().flat_map(|row| &mut row.slots).next_back();
        last.map_or(&mut self.leading, |slot| &mut slot.remarks).push(at..at + length);
        Some(length)
    }

    /// The row's number with which a text begins, if more follows. Before the first row a label
    /// such as `A.` is skipped, and a lone `I.` or `l.` is a misprinted 1.
    fn number(&self, rest: &str) -> Option<(u32, usize)> {
        let is_label = |word: &str| {
            matches!(word.as_bytes(), [b'A'..=b'I' | b'V' | b'l', ..])
                && word.len() <= 4
                && !word.contains(['t', ' ', '-'])
        };
        let labelled = rest.split_once(". ").filter(|_| self.rows.is_empty());
        if let Some((label, after)) = labelled.filter(|(label, _)| is_label(label)) {
            let (after, skipped) = (after.trim_start(), rest.len() - after.trim_start().len());
            return match number(after) {
                Some((value, length)) => Some((value, skipped + length)),
                None => matches!(label, "I" | "l").then_some((1, 2)),
            };
        }
        let awaits_move = self.rows.last().is_some_and(|row| row.slots.is_empty() && !row.resumes);
        number(rest).filter(|(_, length)| !rest[*length..].trim().is_empty() && !awaits_move)
    }

    /// Takes plain words, and gives their length. None if they show that this is no row.
    fn words(&mut self, rest: &str, at: usize, is_in_slot: bool) -> Option<usize> {
        let length = cell_length(rest, false).max(rest.chars().next()?.len_utf8());
        let (cell, is_first, row) = (&rest[..length], self.rows.len() == 1, self.rows.last_mut()?);
        let words: Vec<&str> = cell.split_whitespace().take(5).collect();
        let is_aside =
            matches!(words[..], [word] if is_one_of(&ASIDES, word.trim_end_matches(['.', ','])));
        let closes = closing_at(&words).is_some_and(|(_, used)| used == words.len());
        let is_short = is_in_slot
            && !closes
            && !is_aside
            && words.len() <= 3
            && cell.starts_with(char::is_uppercase);
        match row.slots.len() {
            0 if is_short
                && !row.resumes
                && whole_move(rest[length..].trim_start(), false).is_some() =>
            {
                row.slots.push(Slot { span: at..at + length, ..Slot::default() });
                return Some(length);
            }
            0 if !closes && is_first => return None,
            1 if is_short => row.doubtful = Some(at..at + length),
            _ => {}
        }
        if !is_aside && !closes {
            self.sentence.get_or_insert(at..at + length);
        }
        Some(length)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.rows.iter().flat_map(|row| &row.slots)
    }

    /// Whether its moves are running text, and not set in columns.
    pub fn is_running(&self) -> bool {
        !self.is_spread && (self.has_separators || self.rows.len() > 1)
    }
}

/// Whether a text is one move, and has no other after it.
fn is_last_move(text: &str) -> bool {
    let text = text.trim_start();
    whole_move(text, true).is_some_and(|found| !is_first_of_two(text, found.length))
}

fn is_first_of_two(text: &str, length: usize) -> bool {
    whole_move(text[length..].trim_start(), false).is_some()
}
