//! Detects a table of games, and which of its columns hold the moves.

use super::rows::{Row, rows};
use super::{Run, Table, number, own};
use crate::games::{Catalogue, Game, title_key};
use crate::read::fields::moves::{holds_moves, is_name_of_moves, opens_a_game, words};
use crate::read::fields::{names_a_game, tags, value};

/// The header stands in one of so many rows.
const MAX_ROWS_ABOVE: usize = 12;
/// So many rows show what a column holds.
const SAMPLE: usize = 24;
/// So many legal moves show that a column holds games, whatever its name.
const MOVES_TO_PROVE: usize = 4;

/// Heads of columns, as `title_key` gives them and without digits.
const SIDES: &str = "white black whitemove blackmove whitesmove blacksmove whitesan blacksan";
const NUMBERED_MOVES: &str =
    "move ply turn m w b white black whitemove blackmove movewhite moveblack moveply";
const GAME_IDS: &str = "game gameid gameno gamenumber id match matchid";

fn is_among(keys: &str, name: &str) -> bool {
    let key = title_key(name).replace(|c: char| c.is_ascii_digit(), "");
    keys.split(' ').any(|known| known == key)
}

/// A header, and the first rows below it.
struct Sample<'a> {
    names: &'a [String],
    body: Vec<Vec<String>>,
    catalogue: &'a Catalogue,
    named: Option<&'a Game>,
    has_position: bool,
}

impl Table {
    /// The table with which a text begins, if it holds games.
    pub fn of(text: &str, catalogue: &Catalogue) -> Option<Self> {
        let table = b",\t;".iter().find_map(|delimiter| {
            let rows: Vec<Row> = rows(text.as_bytes(), *delimiter).collect();
            let names = rows.first()?.values(text);
            if names.iter().eq(own::heads()) {
                return Some(Self {
                    delimiter: *delimiter,
                    rows_above: 1,
                    names,
                    ..Self::default()
                });
            }
            let table =
                |above, by_name| Self::below(text, &rows, above, by_name, *delimiter, catalogue);
            // With no name to go by, the header is the row above the first game, if there is one.
            let opens =
                |row: &Row| row.values(text).iter().any(|it| opens_a_game(it, 1, catalogue));
            let first_game = || {
                rows.iter().take(MAX_ROWS_ABOVE).position(|row| row.cells.len() > 1 && opens(row))
            };
            (1..MAX_ROWS_ABOVE)
                .find_map(|above| table(above, true))
                .or_else(|| table(first_game()?, false))
        })?;
        let top = &text[..table.top_length(text.as_bytes()).unwrap_or(0)];
        Some(Self { top: top.into(), ..table })
    }

    /// The table whose games begin after so many rows. `by_name` says that the header must name
    /// the columns of moves. Otherwise they are found by playing them.
    fn below(
        text: &str,
        rows: &[Row],
        rows_above: usize,
        by_name: bool,
        delimiter: u8,
        catalogue: &Catalogue,
    ) -> Option<Self> {
        let (above, body) = rows.split_at_checked(rows_above)?;
        let body = || body.iter().filter(|row| !row.is_blank(text.as_bytes()));
        let width = above.last().filter(|_| by_name).or(body().next())?.cells.len();
        // One column is a table only if its cells need quotes.
        (width > 1 || text[body().next()?.start..].starts_with('"')).then_some(())?;
        let regular = body().filter(|row| row.cells.len() == width).count();
        (regular > 0 && 4 * (body().count() - regular) <= regular + 2).then_some(())?;
        let mut above: Vec<Vec<String>> = above.iter().map(|row| row.values(text)).collect();
        let names =
            above.pop_if(|names| names.len() == width).unwrap_or(vec![String::new(); width]);
        // A sentence has a space after each comma, and a page may have other games further up.
        let is_tight = || {
            body()
                .take(SAMPLE)
                .all(|row| row.cells.iter().all(|cell| !text[cell.clone()].starts_with(' ')))
        };
        let has_moves = |row: &Vec<String>| {
            let text = row.join(" ");
            words(&text).count() > 1 && holds_moves(&text, None, catalogue)
        };
        if !(by_name || is_tight() && above.len() < 3) || above.iter().any(has_moves) {
            return None;
        }

        let title = above.iter().flatten().rfind(|cell| names_a_game(cell, catalogue)).cloned();
        let body: Vec<Vec<String>> = body().take(SAMPLE).map(|row| row.values(text)).collect();
        let fields: Vec<_> = names.iter().cloned().zip(body[0].iter().cloned()).collect();
        let tags = tags(&fields, catalogue);
        let named = value(&tags, "Variant").or(title.as_deref()).and_then(|it| catalogue.named(it));
        let has_position = value(&tags, "FEN").is_some();
        let sample =
            Sample { names: &names, body, catalogue, named: named.map(|it| &**it), has_position };
        let (moves, run) = if by_name { sample.by_name() } else { sample.by_play() }?;
        let beside = if by_name || run.is_none() { Vec::new() } else { sample.beside(&moves) };
        // Without numbers, only further games show that it is a table.
        (by_name || run.is_none_or(|run| run.number.is_some()) || !beside.is_empty())
            .then_some(())?;
        // Numbered rows of two moves, with tabs between them, are a page.
        let is_page =
            delimiter == b'\t' && run.is_some() && moves.len() == 2 && (width <= 3 || !by_name);
        let top = Default::default();
        (!is_page).then_some(Self { delimiter, rows_above, top, names, title, moves, beside, run })
    }
}

/// The columns of moves, and what ends a game if it takes several rows.
type Layout = (Vec<usize>, Option<Run>);

impl Sample<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.body
            .iter()
            .filter_map(move |row| row.get(column))
            .map(|it| &**it)
            .filter(|it| !it.is_empty())
    }

    /// Whether at least half of a column's cells pass a test.
    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.cells(column).filter(|cell| test(cell)).count()
            >= self.cells(column).count().max(1)
    }

    fn columns(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        let holds =
            |column: &usize| self.mostly(*column, |it| holds_moves(it, self.named, self.catalogue));
        (0..self.names.len())
            .filter(|column| is_wanted(&self.names[*column]))
            .filter(holds)
            .collect()
    }

    fn longest(&self, columns: Vec<usize>) -> Option<usize> {
        columns
            .into_iter()
            .rev()
            .max_by_key(|column| self.cells(*column).map(str::len).sum::<usize>())
    }

    /// A column that counts moves or rows from the first: 1, 2, 3 or 1, 1, 2, 2.
    fn numbers(&self) -> Option<usize> {
        let counts = |column: &usize| {
            let numbers = self.cells(*column).take(3).filter_map(|it| number(it.as_bytes()));
            let numbers: Vec<_> = numbers.collect();
            // The third row may begin another game.
            let rising = numbers.chunk_by(|a, b| a <= b).next().unwrap_or_default();
            rising.first() < rising.last() && (rising[0] <= 1 || self.has_position)
        };
        (0..self.names.len()).filter(|it| !is_among(GAME_IDS, &self.names[*it])).find(counts)
    }

    fn text_down(&self, columns: &[usize]) -> String {
        let moves = self.body.iter().flat_map(|row| columns.iter().filter_map(|it| row.get(*it)));
        moves.map(|cell| format!("{cell} ")).collect()
    }

    /// The layout of a game that runs down these columns, if it does.
    fn down(&self, columns: Vec<usize>, to_prove: usize) -> Option<Layout> {
        let text = self.text_down(&columns);
        let is_id = |column: &usize| {
            let mut cells = self.body.iter().filter_map(|row| row.get(*column));
            is_among(GAME_IDS, &self.names[*column])
                && cells.next().zip(cells.next()).is_some_and(|(a, b)| a == b || b.is_empty())
        };
        let run = Run { number: self.numbers(), game: (0..self.names.len()).find(is_id) };
        let is_game = self.named.is_some() || opens_a_game(&text, to_prove, self.catalogue);
        is_game.then_some((columns, Some(run)))
    }

    fn by_name(&self) -> Option<Layout> {
        let is_numbered = |name: &str| {
            name.contains(|c: char| c.is_ascii_digit()) && is_among(NUMBERED_MOVES, name)
        };
        let column = self.longest(self.columns(|name| is_name_of_moves(name, self.has_position)));
        let is_single =
            |column: usize| self.cells(column).all(|it| it.len() <= 8 && !it.contains(' '));
        if let Some(column) = column.filter(|column| !is_single(*column)) {
            return Some((vec![column], None));
        }
        // Heads such as `m1,m2` begin at 0 or 1. `m21,m22` are cells of a board.
        let is_first = |name: &String| {
            matches!(name.replace(|c: char| !c.is_ascii_digit(), "").parse(), Ok(0..=1u8))
        };
        let first = self.names.iter().find(|name| is_numbered(name));
        if first.is_some_and(is_first) && self.columns(is_numbered).len() > 1 {
            return Some((
                (0..self.names.len()).filter(|it| is_numbered(&self.names[*it])).collect(),
                None,
            ));
        }
        let sides = self.columns(|name| is_among(SIDES, name));
        if sides.len() == 2 {
            return self.down(sides, 1);
        }
        // A column of single moves is one game if they play as one. Otherwise each row is a game.
        let column = column?;
        let stands_alone = title_key(&self.names[column]).contains("moves")
            || self.has_position
                && self.body[0][..column.min(self.body[0].len())].iter().any(|it| it.contains('/'));
        let is_ordered =
            self.numbers().is_some() || self.names.iter().any(|it| is_among(GAME_IDS, it));
        let down = self.down(vec![column], if is_ordered { 2 } else { MOVES_TO_PROVE });
        down.or(stands_alone.then(|| (vec![column], None)))
    }

    fn by_play(&self) -> Option<Layout> {
        let opens = |column: &usize| {
            self.mostly(*column, |it| opens_a_game(it, MOVES_TO_PROVE, self.catalogue))
        };
        let filled = self.body[0].iter().filter(|cell| !cell.is_empty()).count();
        let is_table =
            filled > 1 && (self.body.len() > 1 || self.names.iter().all(|it| !it.is_empty()));
        if let Some(column) = self.longest((0..self.names.len()).filter(opens).collect()) {
            return is_table.then_some((vec![column], None));
        }
        let (first, moves) = (self.numbers().map_or(0, |it| it + 1), self.columns(|_| true));
        let count = (first..first + 2).take_while(|column| moves.contains(column)).count();
        (1..=count)
            .rev()
            .find_map(|count| self.down((first..first + count).collect(), MOVES_TO_PROVE))
    }

    /// The columns of further games, to the right of those of the first.
    fn beside(&self, first: &[usize]) -> Vec<Vec<usize>> {
        let mut columns = self.columns(|_| true);
        columns.retain(|column| Some(column) > first.last());
        let games: Vec<Vec<usize>> = columns.chunks(first.len()).map(<[_]>::to_vec).collect();
        // A column of moves may also be an engine's advice.
        let is_game = |columns: &Vec<usize>| {
            self.mostly(columns[0] - 1, |it| number(it.as_bytes()).is_some())
                || opens_a_game(&self.text_down(columns), MOVES_TO_PROVE, self.catalogue)
        };
        if games.iter().any(is_game) { games } else { Vec::new() }
    }
}
