//! Where the columns of a table begin.

use super::references::reference;
use super::style::Role;
use super::tokens::{Tag, Token, Tokens};

/// A wider cell is prose, and does not widen its column.
const WIDEST_CELL: usize = 48;
const MOST_COLUMNS: usize = 160;

/// A table's columns, and how far its current row has got.
#[derive(Default)]
pub(super) struct Table {
    widths: Vec<usize>,
    column: usize,
}

impl Table {
    /// Measures the cells from the start of a table to its end, or to a table within it.
    pub fn measure(mut tokens: Tokens, source: &[u8]) -> Self {
        let mut table = Self::default();
        while let Some(tag) = tokens.next_tag() {
            match Role::of(&tag) {
                Some(Role::Table) => break,
                Some(Role::Row) => table.begin_row(),
                Some(Role::Cell) if !tag.is_end && table.column < MOST_COLUMNS => {
                    let width = line_width(tokens.clone(), source);
                    let width = width.filter(|width| *width <= WIDEST_CELL && span_of(&tag) == 1);
                    table.widths.resize(table.widths.len().max(table.column + 1), 1);
                    table.widths[table.column] = table.widths[table.column].max(width.unwrap_or(0));
                    table.column += span_of(&tag);
                }
                _ => {}
            }
        }
        table.begin_row();
        table
    }

    pub fn begin_row(&mut self) {
        self.column = 0;
    }

    /// Where on its line the next cell begins. Cells of one character are a board's squares, and
    /// stand as close as in a typed diagram.
    pub fn begin_cell(&mut self, cell: &Tag) -> usize {
        let before = self.widths.iter().take(self.column);
        self.column += span_of(cell);
        before.map(|width| width + if *width > 1 { 2 } else { 1 }).sum()
    }
}

fn span_of(cell: &Tag) -> usize {
    super::number(cell, "colspan").map_or(1, |span| span.clamp(1, 1000) as usize)
}

/// The width of the cell that `tokens` are at the start of, unless it takes lines of its own.
pub(super) fn line_width(tokens: Tokens, source: &[u8]) -> Option<usize> {
    let (mut width, mut is_spaced, mut is_broken) = (0, false, false);
    for token in tokens {
        match token {
            Token::Tag(tag) => match Role::of(&tag).unwrap_or(Role::Inline) {
                Role::Table if tag.is_end => break,
                Role::Cell | Role::Row => break,
                Role::Table | Role::Preformatted | Role::Heading | Role::List => return None,
                _ if tag.attribute("style").is_some_and(keeps_lines) => return None,
                role => is_broken |= role.ends_line() && width > 0,
            },
            Token::Text(range) => {
                let mut rest = &source[range];
                while let Some(byte) = rest.first() {
                    if byte.is_ascii_whitespace() {
                        is_spaced = width > 0;
                    } else if is_broken {
                        return None;
                    } else {
                        width +=
                            super::width(&rest[..1]) + usize::from(std::mem::take(&mut is_spaced));
                    }
                    rest = &rest[reference(rest).map_or(1, |reference| reference.length)..];
                }
            }
            Token::Literal(_) => {}
        }
    }
    Some(width)
}

fn keeps_lines(style: &[u8]) -> bool {
    super::style::Style::parse(style).flow.is_some_and(|flow| flow != super::Flow::Collapsed)
}
