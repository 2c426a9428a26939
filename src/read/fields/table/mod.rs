//! Games in CSV or TSV: one to a row, or one to many rows.

mod columns;
pub(crate) mod own;
mod rows;

use std::sync::Arc;

use self::rows::{Row, parts, rows};
use super::moves::{holds_moves, words};
use super::{Fields, added};
use crate::games::Catalogue;
use crate::input::Page;
use crate::read::ReadError;

/// What the top of a table says of its rows.
#[derive(Default)]
pub(crate) struct Table {
    delimiter: u8,
    /// How many rows stand above the first game.
    rows_above: usize,
    /// Those rows, as they are written.
    pub top: Arc<str>,
    /// The heads of the columns. They are empty if there is no header.
    names: Vec<String>,
    /// The game that a row above the header names.
    title: Option<String>,
    /// The columns of moves, in the order of play.
    moves: Vec<usize>,
    /// The same of each further game that runs down beside the first.
    beside: Vec<Vec<usize>>,
    /// None if each row is a game.
    run: Option<Run>,
}

/// The columns that show where a game of many rows ends.
#[derive(Clone, Copy)]
struct Run {
    number: Option<usize>,
    game: Option<usize>,
}

fn number(cell: &[u8]) -> Option<u32> {
    let cell = str::from_utf8(cell).ok()?;
    cell.strip_suffix(".0").unwrap_or(cell).trim_end_matches('.').parse().ok()
}

impl Table {
    /// The length of the title and header that begin a text, if it has them whole.
    pub fn top_length(&self, text: &[u8]) -> Option<usize> {
        self.rows_above
            .checked_sub(1)
            .map_or(Some(0), |last| rows(text, self.delimiter).nth(last)?.end)
    }

    /// The length of the game that begins a text, if it is sure to be whole.
    pub fn game_length(&self, text: &[u8]) -> Option<usize> {
        let mut rows = rows(text, self.delimiter);
        let Some(Run { number: numbers, game }) = self.run else { return rows.next()?.end };
        let (mut last_number, mut last_game) = (None, None);
        for row in rows.filter(|row| row.end.is_some() && !row.is_blank(text)) {
            let count = numbers.and_then(|column| number(row.cell(text, column)));
            let id = game.map(|column| row.cell(text, column)).filter(|id| !id.is_empty());
            if count.is_some() && count < last_number
                || id.zip(last_game).is_some_and(|(a, b)| a != b)
            {
                return Some(row.start);
            }
            (last_number, last_game) = (count.or(last_number), id.or(last_game));
        }
        None
    }

    /// The games of a page that holds one game's rows.
    pub fn games(&self, page: &Page, catalogue: &Catalogue) -> Result<Vec<Page>, ReadError> {
        if self.names.iter().eq(own::heads()) {
            return own::game(page, self.delimiter).map(Vec::from_iter);
        }
        let columns = [&self.moves].into_iter().chain(&self.beside);
        columns.filter_map(|moves| self.game(moves, page, catalogue).transpose()).collect()
    }

    /// The game in some columns, unless the rows are blank, a header or a footer.
    fn game(
        &self,
        moves: &[usize],
        page: &Page,
        catalogue: &Catalogue,
    ) -> Result<Option<Page>, ReadError> {
        let (text, mut fields) = (&*page.text, Fields::default());
        let rows =
            rows(text.as_bytes(), self.delimiter).filter(|row| !row.is_blank(text.as_bytes()));
        let rows: Vec<(Vec<String>, Row)> = rows
            .map(|row| (row.values(text), row))
            .filter(|(values, _)| *values != self.names)
            .collect();
        let Some((first, first_row)) = rows.first() else { return Ok(None) };
        for (values, row) in &rows {
            if self.is_ragged(values)
                && values.iter().any(|it| holds_moves(it, None, &Catalogue::built_in()))
            {
                let (cells, due) = (values.len(), self.names.len());
                let why = format!(
                    "this row has {cells} cells where the table has {due}: put a cell in quotes if it holds `{}`",
                    self.delimiter.escape_ascii()
                );
                return Err(ReadError::at(page.place(row.start).line, why));
            }
            // A number before White's and Black's moves is a move number.
            let count_in =
                |column: usize| Some((column, number(row.cell(text.as_bytes(), column))?));
            let shared = self.run.and_then(|run| run.number).filter(|it| *it < moves[0]);
            let own = moves[0].checked_sub(1).filter(|_| moves != self.moves).and_then(count_in);
            if row.start == first_row.start && own.is_some_and(|(_, count)| count > 1) {
                let why =
                    "this game goes on in further columns: put all its rows below one another";
                return Err(ReadError::at(page.place(row.start).line, why));
            }
            let is_filled = moves.iter().any(|it| values.get(*it).is_some_and(|it| !it.is_empty()));
            if let Some((column, count)) =
                own.or_else(|| count_in(shared?)).filter(|_| moves.len() == 2 && is_filled)
            {
                fields.moves.push((row.cells[column].clone(), Some(format!(" {count}."))));
            }
            for cell in moves.iter().filter_map(|column| row.cells.get(*column)) {
                fields.moves.push(added(cell.start, " "));
                fields.moves.extend(parts(text, cell));
            }
        }
        let has_moves = |values: &[String]| {
            moves.iter().filter_map(|it| values.get(*it)).any(|it| !it.is_empty())
        };
        let is_footer =
            2 * first.iter().filter(|it| !it.is_empty()).count() <= self.names.len().max(4);
        if is_footer && !rows.iter().any(|(values, _)| has_moves(values)) {
            return Ok(None);
        }
        // Of many rows, only what they all say is the game's.
        let is_shared = |column: usize| {
            rows.iter().all(|(values, _)| {
                values.get(column).is_none_or(|it| it.is_empty() || *it == first[column])
            })
        };
        let named = self.names.iter().cloned().zip(first.iter().cloned()).enumerate();
        let is_of_moves = |column: &usize| {
            self.moves.contains(column) || self.beside.iter().any(|it| it.contains(column))
        };
        let others = named.filter(|(column, _)| !is_of_moves(column) && is_shared(*column));
        fields.others = others.map(|(_, field)| field).collect();
        fields.others.extend(self.title.clone().map(|title| ("game".to_owned(), title)));
        (fields.start, fields.is_list) =
            (first_row.start, self.run.is_some() || self.moves.len() > 1);
        Ok(Some(fields.into_pgn(page, catalogue)))
    }

    /// Whether a row's moves may stand in other columns than they should.
    fn is_ragged(&self, values: &[String]) -> bool {
        let filled = values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1);
        filled > self.names.len()
            || values.len() <= self.moves[0] && values.iter().any(|it| words(it).count() > 1)
    }
}
