//! The numbers of a record's turns: the author's, or else the game's.

use std::fmt;

use crate::games::core::{Layout, Syntax};
use crate::interpret::Judged;
use crate::record::{Record, is_citable, row_number};

/// `4.` or `4...`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Number {
    pub row: u64,
    pub is_second: bool,
}

impl Number {
    fn after(self, turns: u64, is_paired: bool) -> Self {
        let (turns, per_row) =
            (turns.saturating_add(self.is_second.into()), if is_paired { 2 } else { 1 });
        Self { row: self.row.saturating_add(turns / per_row), is_second: turns % per_row == 1 }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&row_number(self.row, self.is_second))
    }
}

pub(crate) struct Numbers {
    /// A third turn in one row has none.
    written: Vec<Option<Number>>,
    /// Whether two turns share a number.
    pub is_paired: bool,
}

/// Each turn has the number of the column in which it begins.
fn laid_out(layout: &Layout, turns: usize) -> Vec<Option<Number>> {
    let mut numbers = Vec::with_capacity(turns);
    let mut next = 0;
    for row in &layout.rows {
        for (column, (text, ends)) in row.columns.iter().enumerate() {
            if numbers.len() <= next && (!text.is_empty() || ends.is_some()) {
                numbers.resize(next, None);
                let number = Number { row: row.number as u64, is_second: column == 1 };
                numbers.push((column < 2).then_some(number));
            }
            next = ends.map_or(next, |last| last + 1);
        }
    }
    numbers.resize(turns, None);
    numbers
}

impl Numbers {
    pub fn of(Judged { record, game, origin, .. }: &Judged) -> Self {
        let turns = &record.turns;
        let is_authors = 2 * turns.iter().filter(|turn| turn.row.is_some()).count() > turns.len();
        // In SGF, as on a printed board of Go, each turn has its own number.
        let game = game.as_deref().filter(|_| origin.syntax != Syntax::Sgf);
        let written: Vec<_> = if is_authors {
            let number = |(row, is_second): (u32, _)| Number { row: row.into(), is_second };
            turns.iter().map(|turn| turn.row.map(number)).collect()
        } else if let Some(game) = game {
            laid_out(&game.engine().lay_out(record), turns.len())
        } else {
            (1..=turns.len() as u64).map(|row| Some(Number { row, is_second: false })).collect()
        };
        let is_paired = written.iter().flatten().any(|number| number.is_second)
            || turns.len() < 2 && game.is_some_and(|game| !game.has_series());
        let mut numbers = Self { written, is_paired };
        if !is_authors {
            numbers.skip_gaps(record);
        }
        numbers
    }

    fn skip_gaps(&mut self, record: &Record) {
        let mut gaps: Vec<_> = record.gaps.iter().collect();
        gaps.sort_by_key(|gap| std::cmp::Reverse(gap.after_turn));
        let mut missing = 0u64;
        for (index, number) in self.written.iter_mut().enumerate() {
            while let Some(gap) = gaps.pop_if(|gap| gap.after_turn <= index) {
                missing = missing.saturating_add(gap.missing as u64);
            }
            *number = number.map(|number| number.after(missing, self.is_paired));
        }
    }

    /// That of the turn with this index, which in a side line may lie past the game's end.
    pub fn at(&self, index: usize) -> Option<Number> {
        if let Some(number) = self.written.get(index) {
            return *number;
        }
        let first = Some(Number { row: 1, is_second: false });
        let last = self.written.last().copied().unwrap_or(first)?;
        Some(last.after((index - self.written.len().saturating_sub(1)) as u64, self.is_paired))
    }

    /// The turn with this count from 1, in few words: `4... Nd4`, or `turn 8` if it has no number.
    pub fn cite(&self, record: &Record, turn: usize) -> String {
        let index = turn.wrapping_sub(1);
        let (Some(Some(number)), Some(written)) =
            (self.written.get(index), record.turns.get(index))
        else {
            return format!("turn {turn}");
        };
        let text = written.written();
        // A roll or an event in front of the moves is left out.
        match text.rsplit_once("]}").map_or(text, |(_, moves)| moves).trim() {
            moves if is_citable(moves) => format!("{number} {moves}"),
            _ if number.is_second => number.to_string(),
            _ if self.is_paired => format!("move {}", number.row),
            _ => format!("turn {turn}"),
        }
    }
}
