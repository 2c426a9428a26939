//! A record's turns in rows and columns, for writing.

use super::{is_declaration, is_player_name};
use crate::record::Record;

/// A record's moves, ready to be printed in columns that stand at least three spaces apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// What stands above each column, if anything.
    pub heads: Vec<String>,
    pub rows: Vec<LayoutRow>,
    /// Whether even turns of one word need a wide gap between them, as two words may be one turn.
    pub needs_gaps: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutRow {
    pub number: usize,
    /// A turn's notes and diagram are printed after the column in which it ends.
    pub columns: Vec<Column>,
}

/// A column's text, and the index of the last turn that ends in it.
type Column = (String, Option<usize>);

fn columns_of(record: &Record) -> Vec<Column> {
    record.turns.iter().map(|turn| turn.written().to_owned()).zip((0..).map(Some)).collect()
}

impl Layout {
    /// These rows, numbered from 1.
    pub fn of<'a>(heads: &[String], rows: impl Iterator<Item = &'a [Column]>) -> Self {
        let row =
            |(columns, number): (&[_], usize)| LayoutRow { number, columns: columns.to_vec() };
        Self { heads: heads.to_vec(), rows: rows.zip(1..).map(row).collect(), needs_gaps: false }
    }

    /// The same count of turns in each row, under the players' names.
    pub fn in_columns(record: &Record, per_row: usize) -> Self {
        Self::of(&record.players, columns_of(record).chunks(per_row))
    }

    /// Two turns to a row, with a new row after the declaration, so that from there on each
    /// column is one colour. The first move is labelled with its player, as columns have no heads.
    pub fn by_colour(record: &Record) -> Self {
        let mut columns = columns_of(record);
        let declaration = columns.iter().position(|(text, _)| is_declaration(text));
        if let (Some(name), Some((text, _))) = (record.players.first(), columns.first_mut())
            && is_player_name(name)
        {
            *text = format!("{name}: {text}");
        }
        let (opening, rest) = columns.split_at(declaration.map_or(0, |index| index + 1));
        Self::of(&[], opening.chunks(2).chain(rest.chunks(2)))
    }
}
