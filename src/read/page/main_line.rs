//! The rows of a game among its notes. Moves that a note quotes join the game only if its numbers
//! would skip without them.

use super::block::{RawRow, Tally};
use super::lexeme::{Kind, Lexeme};
use super::row::is_closing;
use super::vocabulary::Class;

/// Only so many side lines are remembered between two rows of the game.
const MAX_ASIDES: usize = 64;
const MAX_EMPTY_ROWS: usize = 256;
/// So many words of a row show what it is.
const SAMPLE: usize = 16;
/// So many moves that would carry a game on are too many to pass over in silence.
const NOTABLE_MOVES: usize = 4;

/// A place in a game: a row's number, and whether it is the second player's half.
type Ply = (u32, bool);

/// Where some rows stand on the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    BelowRows,
    BelowProse,
    /// Inside a paragraph that is no part of the record.
    InProse,
}

/// Rows that follow each other with no prose between them, and were quoted.
struct Aside<'a> {
    rows: Vec<RawRow<'a>>,
    /// Whether it stands on a line of the record, and so is a comment if it is no part of the game.
    is_comment: bool,
}

#[derive(Default)]
pub(super) struct MainLine<'a> {
    pub rows: Vec<RawRow<'a>>,
    asides: Vec<Aside<'a>>,
    /// The first of the last rows, if a sentence goes on from them: `4. Bxc6 is also played`.
    tentative: Option<usize>,
}

fn moves_of(row: &RawRow) -> usize {
    let words = row.words().take(SAMPLE).take_while(|word| word.class != Class::Prose);
    words.filter(|word| word.class == Class::Move).count()
}

fn prose_of<'r, 'a>(row: &'r RawRow<'a>) -> impl Iterator<Item = &'r Lexeme<'a>> {
    row.words().filter(|word| word.class == Class::Prose)
}

fn start_of(rows: &[RawRow]) -> Option<Ply> {
    rows.first().and_then(|row| Some((row.value()?, row.resumes())))
}

/// The last row with any words. Those after it label a diagram, or await further moves.
pub(super) fn last_filled<'r, 'a>(rows: &'r [RawRow<'a>]) -> Option<&'r RawRow<'a>> {
    rows.iter().rev().take(MAX_EMPTY_ROWS).find(|row| !row.lexemes.is_empty())
}

fn end_of(rows: &[RawRow]) -> Option<Ply> {
    let last = last_filled(rows)?;
    Some((last.value()?, last.resumes() || moves_of(last) > 1))
}

fn after((number, is_second): Ply) -> Ply {
    (number + u32::from(is_second), !is_second)
}

fn first_move<'r, 'a>(rows: &'r [RawRow<'a>]) -> Option<&'r Lexeme<'a>> {
    rows.iter().flat_map(RawRow::words).take(SAMPLE).find(|word| word.class == Class::Move)
}

/// Whether a row's words run on, as a sentence, into the next row. One odd word before the next
/// number is more likely a garbled move.
fn runs_into(row: &RawRow, next: &RawRow) -> bool {
    let pair = row.lexemes.last().zip(next.number.as_ref());
    let follows_on = !next.resumes() && next.value() == row.value().map(|number| number + 1);
    pair.is_some_and(|(word, number)| {
        word.is_word() && word.class != Class::Move && !ends_sentence(row) && word.touches(number)
    }) && prose_of(row).nth(usize::from(follows_on)).is_some()
}

fn ends_sentence(row: &RawRow) -> bool {
    row.lexemes.last().is_some_and(|last| {
        last.token.text.ends_with('.')
            || last.class == Class::Prose && last.token.text.ends_with(['!', '?'])
    })
}

impl<'a> MainLine<'a> {
    /// Whether the game is set in bold, to tell it from its notes.
    fn is_bold(&self) -> bool {
        first_move(&self.rows[..self.rows.len().min(2)]).is_some_and(|first| first.is_bold)
    }

    /// Whether each number stands for one move of each player, so that none can come twice.
    fn is_in_pairs(&self) -> bool {
        let last = &self.rows[self.rows.len().saturating_sub(4)..];
        let repeats = |pair: &[RawRow]| pair[0].value() == pair[1].value() && !pair[1].resumes();
        last.iter().all(|row| moves_of(row) <= 2)
            && !last.windows(2).any(repeats)
            && (last.len() == 1 || last.iter().any(|row| row.resumes() || moves_of(row) == 2))
    }

    /// The side lines that lead on from the last row, in order, but not as far as `limit`; and
    /// the place that they reach.
    fn leading_on(&self, limit: Ply) -> Option<(Vec<usize>, Ply)> {
        let (mut due, mut path) = (after(end_of(&self.rows)?), Vec::new());
        while let Some(index) = self
            .asides
            .iter()
            .rposition(|aside| {
                // Where the record's own lines go on for long, a move is missing before them.
                let skips = |start| {
                    aside.is_comment && aside.rows.len() > 1 && due.1 && start == after(due)
                };
                let fits =
                    start_of(&aside.rows).map_or(due.1, |start| start == due || skips(start));
                fits && (due..limit).contains(&end_of(&aside.rows).unwrap_or(due))
            })
            .filter(|index| path.last().is_none_or(|last| index > last))
        {
            due = after(end_of(&self.asides[index].rows).unwrap_or(due));
            path.push(index);
        }
        Some((path, due))
    }

    /// The side lines that fill the gap between the last row and these, if any do.
    fn bridge_to(&self, rows: &[RawRow]) -> Option<Vec<usize>> {
        let start = start_of(rows).filter(|_| !self.asides.is_empty() && self.is_in_pairs())?;
        self.leading_on(start)
            .filter(|(path, due)| *due == start && !path.is_empty())
            .map(|(path, _)| path)
    }

    pub fn is_bridged_to(&self, rows: &[RawRow]) -> bool {
        self.bridge_to(rows).is_some()
    }

    /// Makes rows of some side lines, and comments of those others that stand in the record.
    fn adopt(&mut self, chosen: &[usize]) {
        for (index, aside) in std::mem::take(&mut self.asides).into_iter().enumerate() {
            if chosen.contains(&index) {
                self.push(aside.rows);
            } else if let Some(last) = self.rows.last_mut().filter(|_| aside.is_comment) {
                let note = |lexeme: &Lexeme<'a>| match lexeme.kind {
                    Kind::Remark => *lexeme,
                    _ => Lexeme { kind: Kind::Note, ..*lexeme },
                };
                last.lexemes.extend(aside.rows.iter().flat_map(RawRow::all).map(note));
            }
        }
    }

    fn set_aside(&mut self, rows: Vec<RawRow<'a>>, is_comment: bool) {
        if self.asides.len() == MAX_ASIDES {
            let path = self.leading_on((u32::MAX, true)).map(|(path, _)| path).unwrap_or_default();
            self.adopt(if is_comment { &path } else { &[] });
        }
        self.asides.push(Aside { rows, is_comment });
    }

    fn push(&mut self, rows: Vec<RawRow<'a>>) {
        for mut row in rows {
            let before = self.rows.last().and_then(RawRow::value);
            // `B1.` after `W1.` is the second half of a row.
            if let Some(number) = &mut row.number
                && let Kind::Number { value, resumes } = &mut number.kind
            {
                *resumes |=
                    Some(*value) == before && number.token.text.starts_with(char::is_alphabetic);
            }
            match self.rows.last_mut() {
                Some(last) if row.number.is_none() => last.lexemes.append(&mut row.lexemes),
                _ => self.rows.push(row),
            }
        }
    }

    pub fn extend(&mut self, rows: Vec<RawRow<'a>>, setting: Setting) {
        let (mut chain, mut rows) = (Vec::new(), rows.into_iter().peekable());
        let (mut follows_note, mut is_quoted) = (setting != Setting::BelowRows, false);
        while let Some(row) = rows.next() {
            let next = rows.peek();
            let is_bold = |row| first_move(std::slice::from_ref(row)).map(|first| first.is_bold);
            let ends_chain = next.is_none_or(|next| {
                prose_of(&row).next().is_some()
                    || is_quoted && ends_sentence(&row)
                    || is_bold(&row) != is_bold(next)
            });
            let shares_line = next.and_then(|next| next.number).zip(row.lexemes.last());
            let shares_line = shares_line.is_some_and(|(number, last)| number.line == last.line);
            let quotes_next = next.is_some_and(|next| runs_into(&row, next));
            chain.push(row);
            if ends_chain {
                self.add(std::mem::take(&mut chain), setting, follows_note, is_quoted);
                (follows_note, is_quoted) = (shares_line, quotes_next);
            }
        }
    }

    fn add(
        &mut self,
        chain: Vec<RawRow<'a>>,
        setting: Setting,
        follows_note: bool,
        is_quoted: bool,
    ) {
        let (start, end) = (start_of(&chain), end_of(&self.rows));
        let follows_on = start.zip(end).is_some_and(|(start, end)| start.0 == end.0 + 1);
        let is_quoted =
            setting == Setting::InProse || is_quoted && (self.is_in_pairs() || !follows_on);
        let prose: Vec<&Lexeme> = chain.last().into_iter().flat_map(prose_of).take(3).collect();
        let is_bold = self.is_bold() && first_move(&chain).is_some_and(|first| first.is_bold);
        let is_plain = self.is_bold() && !is_bold;
        let is_subject =
            prose.first().is_some_and(|word| word.token.text.starts_with(char::is_lowercase))
                && (prose.len() > 2 || chain.last().is_some_and(ends_sentence));
        let is_tentative = is_plain || is_subject && !is_bold;
        let restates =
            start.zip(end).is_some_and(|(start, end)| start <= end) && self.is_in_pairs();
        let replaced = self.tentative.filter(|at| {
            restates && !is_tentative && !is_quoted && start_of(&self.rows[*at..]) == start
        });
        if let Some(at) = replaced {
            let rows = self.rows.split_off(at);
            self.set_aside(rows, true);
        } else if !self.rows.is_empty()
            && (is_quoted && !is_bold
                || restates && (follows_note || is_tentative)
                || is_plain && follows_note && !prose.is_empty())
        {
            return self.set_aside(chain, setting != Setting::InProse);
        }
        let bridge = self.bridge_to(&chain).unwrap_or_default();
        self.adopt(&bridge);
        self.tentative =
            Some(self.rows.len()).filter(|at| *at > 0 && is_tentative && start.is_some());
        self.push(chain);
    }

    /// Settles the side lines after the last row. Those that carry the game on are part of it if
    /// they end in a result, or stand in its lines and in no sentence. Of any others that go on
    /// for long, the first word is returned.
    pub fn finish(&mut self, is_closed: bool) -> Option<Lexeme<'a>> {
        let path =
            self.leading_on((u32::MAX, true)).filter(|_| !is_closed && !self.asides.is_empty());
        let path = path.map(|(path, _)| path).unwrap_or_default();
        let asides = || path.iter().map(|index| &self.asides[*index]);
        let last = asides()
            .next_back()
            .and_then(|aside| aside.rows.last())
            .and_then(|row| row.lexemes.last());
        let is_game = last.is_some_and(|last| {
            let is_result = is_closing(&[*last]) && last.token.text.contains(['-', '–']);
            is_result
                || !last.token.text.ends_with('.')
                    && !self.is_bold()
                    && asides().all(|aside| aside.is_comment)
        });
        let is_past = |aside: &&Aside| {
            !is_closed
                && !is_game
                && start_of(&aside.rows).is_none_or(|start| Some(start) > end_of(&self.rows))
        };
        let past = || self.asides.iter().filter(is_past);
        let moves: usize = past().map(|aside| Tally::of_rows(&aside.rows).moves).sum();
        let unread = past().find_map(|aside| first_move(&aside.rows)).copied();
        self.adopt(if is_game { &path } else { &[] });
        unread.filter(|_| moves >= NOTABLE_MOVES)
    }
}
