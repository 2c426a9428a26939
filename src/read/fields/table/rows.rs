//! The rows and cells of CSV, with their places.

use crate::input::Part;
use crate::read::fields::{replacing, text_of};
use crate::record::Span;

pub(super) struct Row {
    pub start: usize,
    /// Without their quotes.
    pub cells: Vec<Span>,
    /// Just after the line break; none if the text ends first.
    pub end: Option<usize>,
}

pub(super) fn rows(text: &[u8], delimiter: u8) -> impl Iterator<Item = Row> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let row = row_at(text, next.filter(|at| *at < text.len())?, delimiter);
        next = row.end;
        Some(row)
    })
}

fn row_at(text: &[u8], start: usize, delimiter: u8) -> Row {
    let (mut cells, mut at) = (Vec::new(), start);
    loop {
        let open = at + text[at..].iter().take_while(|byte| **byte == b' ').count();
        let quoted =
            (text.get(open) == Some(&b'"')).then(|| open + 1..closing_quote(text, open + 1));
        let from = quoted.as_ref().map_or(at, |inner| inner.end);
        let end = memchr::memchr3(delimiter, b'\n', b'\r', &text[from..])
            .map_or(text.len(), |it| from + it);
        // Text after the closing quote belongs to the cell too.
        cells.push(quoted.filter(|_| text[from..end].trim_ascii().len() <= 1).unwrap_or(at..end));
        let end = match text[end..] {
            [] | [b'\r'] => None,
            [b'\r', b'\n', ..] => Some(end + 2),
            [b'\r' | b'\n', ..] => Some(end + 1),
            _ => {
                at = end + 1;
                continue;
            }
        };
        return Row { start, cells, end };
    }
}

fn closing_quote(text: &[u8], mut at: usize) -> usize {
    while let Some(found) = memchr::memchr(b'"', &text[at..]) {
        if text.get(at + found + 1) != Some(&b'"') {
            return at + found;
        }
        at += found + 2;
    }
    text.len()
}

/// A cell's text, in which two quotes stand for one.
pub(super) fn parts(text: &str, cell: &Span) -> Vec<Part> {
    replacing(text, cell.clone(), |rest| rest.find("\"\"").map(|at| (at..at + 2, "\"".to_owned())))
}

impl Row {
    pub fn values(&self, text: &str) -> Vec<String> {
        self.cells.iter().map(|cell| text_of(text, &parts(text, cell)).trim().to_owned()).collect()
    }

    pub fn cell<'t>(&self, text: &'t [u8], column: usize) -> &'t [u8] {
        self.cells.get(column).map_or(&[], |cell| text[cell.clone()].trim_ascii())
    }

    pub fn is_blank(&self, text: &[u8]) -> bool {
        (0..self.cells.len()).all(|column| self.cell(text, column).is_empty())
    }
}
