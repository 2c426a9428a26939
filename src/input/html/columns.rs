//! Cells that each hold one column of a record, with a `<br>` after every move, set side by side.
//!
//! Other cells of several lines stay one above the other, where each is read by itself.

use std::ops::Range;

use super::width;
use crate::input::InputError;
use crate::input::text::{Edit, Encoder, Line, Map, Text, lines};

/// A longer line is prose, and a longer cell is no column of moves.
const LONGEST_LINE: usize = 96;
const LONGEST_CELL: usize = 1 << 16;
const MOST_COLUMNS: usize = 4;

/// A cell of several lines, in the laid-out text.
pub(super) struct TallCell {
    pub text: Range<usize>,
    /// Whether the cell on its left has several lines too.
    pub has_neighbour: bool,
}

pub(super) fn set_side_by_side<'a>(text: Text<'a>, cells: &[TallCell]) -> Text<'a> {
    if !cells.iter().any(|cell| cell.has_neighbour) {
        return text;
    }
    let headings: Vec<usize> = text.styles.headings.iter().map(|(at, _)| *at).collect();
    text.rewrite(|bytes, writer| {
        let mut moved = Vec::new();
        let mut rest = cells;
        while !rest.is_empty() {
            let columns = columns_of_record(rest, bytes, &headings);
            let group;
            (group, rest) = rest.split_at(columns.len().max(1));
            if let [first, .., last] = group {
                writer.keep_to(first.text.start);
                let (start, budget) = (writer.output().len(), writer.budget);
                let rows = interleave(&columns, |at, from| {
                    budget.push(&mut moved, Moved { at: start + at, from })
                });
                writer.put(last.text.end, &rows);
                budget.push(
                    &mut moved,
                    Moved { at: start + rows.len(), from: last.text.end..usize::MAX },
                );
            }
        }
        SideBySide { moved }
    })
}

/// The lines of the first cell if they are numbered, and of the cells after it that go with them.
fn columns_of_record<'a>(
    cells: &[TallCell],
    text: &'a [u8],
    headings: &[usize],
) -> Vec<Vec<Line<'a>>> {
    let mut columns: Vec<Vec<Line>> = Vec::new();
    for TallCell { text: range, has_neighbour } in cells.iter().take(MOST_COLUMNS) {
        let heading = headings.get(headings.partition_point(|heading| *heading < range.start));
        if range.len() > LONGEST_CELL || heading.is_some_and(|heading| range.contains(heading)) {
            break;
        }
        let in_text = |line: Line<'a>| Line { start: range.start + line.start, ..line };
        let column: Vec<_> = lines(&text[range.clone()]).map(in_text).collect();
        let is_mostly = |is: fn(&[u8]) -> bool| {
            column.iter().filter(|line| is(line.bytes)).count() * 2 > column.len()
        };
        let belongs = match columns.first() {
            None => is_mostly(|line| {
                matches!(after_number(line), Some([] | [b'.' | b')' | b':' | b' ', ..]))
            }),
            Some(first) => {
                let is_numbered =
                    is_mostly(|line| matches!(after_number(line), Some([b'.' | b')', ..])));
                *has_neighbour && !is_numbered && first.len().abs_diff(column.len()) <= 2
            }
        };
        if !belongs || column.iter().any(|line| line.bytes.len() > LONGEST_LINE) {
            break;
        }
        columns.push(column);
    }
    columns
}

fn after_number(line: &[u8]) -> Option<&[u8]> {
    let line = str::from_utf8(line).ok()?.trim_start();
    let rest = line.trim_start_matches(|next: char| next.is_ascii_digit());
    (rest.len() < line.len()).then_some(rest.as_bytes())
}

/// The columns as rows. `note` learns where each line goes, and where it was.
fn interleave(columns: &[Vec<Line>], mut note: impl FnMut(usize, Range<usize>)) -> Vec<u8> {
    let widest =
        |column: &Vec<Line>| column.iter().map(|line| width(line.bytes)).max().unwrap_or(0);
    let widths: Vec<_> = columns.iter().map(widest).collect();
    let mut rows = Vec::new();
    for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        rows.extend((row > 0).then_some(b'\n'));
        let mut gap = 0;
        for (column, widest) in columns.iter().zip(&widths) {
            if let Some(line) = column.get(row) {
                rows.resize(rows.len() + std::mem::take(&mut gap), b' ');
                note(rows.len(), line.start..line.end());
                rows.extend(line.bytes);
            }
            gap += widest + 2 - column.get(row).map_or(0, |line| width(line.bytes));
        }
    }
    rows
}

/// A stretch of text that now begins `at` an offset.
#[derive(Debug)]
struct Moved {
    at: usize,
    from: Range<usize>,
}

/// The only layer that reorders text. A `Map` cannot express that, so this keeps its own list.
#[derive(Debug)]
struct SideBySide {
    moved: Vec<Moved>,
}

impl SideBySide {
    fn stretch_at(&self, offset: usize) -> &Moved {
        let index = self.moved.partition_point(|moved| moved.at <= offset).checked_sub(1);
        index.map_or(&Moved { at: 0, from: 0..usize::MAX }, |index| &self.moved[index])
    }
}

impl Encoder for SideBySide {
    fn is_verbatim(&self) -> bool {
        self.moved.is_empty()
    }

    fn input_of(&self, offset: usize, _: &Map) -> usize {
        let Moved { at, from } = self.stretch_at(offset);
        from.start + (offset - at).min(from.len())
    }

    fn lower(&self, mut edits: Vec<Edit>, map: &Map) -> Result<Vec<Edit>, InputError> {
        for edit in &mut edits {
            let Range { start, end } = edit.range;
            let stretch = self.stretch_at(start);
            let is_in_cell = stretch.from.end != usize::MAX;
            if stretch.at != self.stretch_at(end.max(start + 1) - 1).at
                || is_in_cell && edit.bytes.contains(&b'\n')
            {
                return Err("the change reaches across the cells of a table".into());
            }
            let end = stretch.from.start + (end - stretch.at).min(stretch.from.len());
            edit.range = self.input_of(start, map)..end;
            if edit.range.end == stretch.from.end {
                edit.after = '\n';
            }
        }
        edits.sort_by_key(|edit| edit.range.start);
        Ok(edits)
    }
}
