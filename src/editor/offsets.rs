//! Lines and columns to the offsets that a browser counts: units of UTF-16.

use std::ops::Range;

use crate::record::Place;

pub(super) struct Offsets {
    /// For each line, the index of its first character; then one past the text's end.
    line_starts: Vec<usize>,
    /// The indices of the characters that take two units.
    wide: Vec<usize>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        // A byte order mark has no column.
        let mut line_starts = vec![usize::from(text.starts_with('\u{FEFF}'))];
        let mut wide = Vec::new();
        for (index, character) in text.chars().chain(['\n']).enumerate() {
            line_starts.extend((character == '\n').then_some(index + 1));
            wide.extend((character.len_utf16() == 2).then_some(index));
        }
        Self { line_starts, wide }
    }

    /// A place past the end of its line, or of the text, is at that end.
    pub fn of(&self, Place { line, column }: Place) -> usize {
        let line = line.clamp(1, self.line_starts.len() - 1);
        let index = self.line_starts[line - 1].saturating_add(column.saturating_sub(1));
        let index = index.min(self.line_starts[line] - 1);
        index + self.wide.partition_point(|wide| *wide < index)
    }

    /// Whole lines, without the last one's end.
    pub fn lines(&self, first: usize, last: usize) -> Range<usize> {
        self.of(Place { line: first, column: 1 })..self.of(Place { line: last, column: usize::MAX })
    }
}
