//! Neighbouring lines of moves, put into rows in the order of play.

use std::collections::HashSet;

use super::lexeme::{Kind, Lexeme};
use super::line::gap;
use super::vocabulary::{Class, cells_in};
use crate::games::core::WIDE_GAP;

/// How many numbers may be missing between the foot of one column and the head of the next.
const MAX_COLUMN_GAP: u32 = 5;
/// More rows on a line are running text.
const MAX_COLUMNS: usize = 16;

/// A number and what stands behind it.
#[derive(Clone, Debug, Default)]
pub(super) struct RawRow<'a> {
    pub number: Option<Lexeme<'a>>,
    pub lexemes: Vec<Lexeme<'a>>,
}

impl<'a> RawRow<'a> {
    pub fn value(&self) -> Option<u32> {
        self.number?.number()
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Lexeme<'a>> {
        self.number.iter().chain(&self.lexemes)
    }

    /// Whether dots, on the number or after it, say that the row goes on from an earlier one.
    pub fn resumes(&self) -> bool {
        matches!(self.number.map(|number| number.kind), Some(Kind::Number { resumes: true, .. }))
            || self.lexemes.first().is_some_and(Lexeme::is_dots)
    }

    /// Whether it is one cell with no number, and nothing else.
    pub fn is_lone_word(&self) -> bool {
        self.number.is_none()
            && matches!(&self.lexemes[..], [word] if word.is_word() && cells_in(word.token.text) == 1)
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &Lexeme<'a>> {
        self.lexemes.iter().filter(|lexeme| lexeme.is_word())
    }
}

/// How many words of each class some lexemes have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub moves: usize,
    pub terse: usize,
    pub prose: usize,
    pub first: Option<Class>,
}

impl Tally {
    /// A note that is set off from the moves before it is not counted, nor what follows in its row.
    pub fn of(lexemes: &[Lexeme]) -> Self {
        let mut tally = Self::default();
        for row in lexemes.split(|lexeme| lexeme.number().is_some()) {
            for word in row[..note_in(row).unwrap_or(row.len())].iter().filter(|it| it.is_word()) {
                tally.first.get_or_insert(word.class);
                match word.class {
                    Class::Move if word.token.text.contains('/') => tally.moves += 1,
                    Class::Move => tally.moves += cells_in(word.token.text).max(1),
                    Class::Terse => tally.terse += 1,
                    Class::Prose => tally.prose += 1,
                    Class::Neutral => {}
                }
            }
        }
        tally
    }

    pub fn of_rows(rows: &[RawRow]) -> Self {
        rows.iter().map(|row| Self::of(&row.lexemes)).fold(Self::default(), |sum, row| Self {
            moves: sum.moves + row.moves,
            terse: sum.terse + row.terse,
            prose: sum.prose + row.prose,
            first: sum.first.or(row.first),
        })
    }

    pub fn is_moves(self) -> bool {
        self.moves > 0 && self.moves >= self.prose
    }
}

/// Where a note begins that a wide gap or a new sentence sets off from a row's moves.
pub(super) fn note_in(row: &[Lexeme]) -> Option<usize> {
    let prose = row.iter().position(|lexeme| lexeme.is(Class::Prose))?;
    // `A calm reply` and `White ignores it` begin with a word that is no prose by itself.
    let is_lead = |at: &usize| {
        row[*at].is_word()
            && row[*at].class != Class::Move
            && row[*at].token.text.starts_with(char::is_alphabetic)
            && row[*at].touches(&row[at + 1])
    };
    let start = (0..prose).rev().take_while(is_lead).last().unwrap_or(prose);
    let before = row[..start].last()?;
    let has_move = row[..start].iter().any(|lexeme| lexeme.is(Class::Move));
    let is_apart = gap(&before.token, &row[start].token) >= WIDE_GAP || !before.is_word();
    let is_sentence =
        row[start].token.text.starts_with(char::is_uppercase) && start + 1 < row.len();
    (has_move && (is_apart || is_sentence) || start > 1 && is_apart).then_some(start)
}

/// The column of a note that ends a line of one row, well apart from its moves.
pub(super) fn hanging_note(line: &[Lexeme]) -> Option<usize> {
    let moves = &line[..note_in(line)?];
    let start = moves.iter().rposition(|lexeme| lexeme.is(Class::Move))? + 1;
    let is_one_row = moves.iter().skip(1).all(|lexeme| lexeme.number().is_none());
    is_one_row.then_some(line[start].token.x)
}

/// Whether rows are moves and not sentences: most of their words, or most of the rows, are.
pub(super) fn is_moves(rows: &[RawRow]) -> bool {
    let (sum, each) = (Tally::of_rows(rows), || rows.iter().map(|row| Tally::of(&row.lexemes)));
    let good = each().filter(|row| row.is_moves() || row.terse > 0 && row.prose == 0).count();
    let bad = each().filter(|row| row.prose > row.moves).count();
    sum.prose == 0 || sum.moves > sum.prose || good > 2 * bad && rows.len() > 2
}

/// Makes a row's number of a bare figure in mid-line, if it opens a further column or is the next
/// number in running text whose numbers have no dots. Any other figure is a move, or part of one.
fn promote_bare_numbers(lines: &mut [Vec<Lexeme>]) {
    let firsts = || lines.iter().filter_map(|line| line.first()?.number());
    let (highest, height) = (firsts().max().unwrap_or(0), firsts().count() as u32);
    let figures = lines
        .iter()
        .flatten()
        .filter_map(|it| Some((it.number().or(it.bare_number())?, it.token.x)));
    let figures: HashSet<(u32, usize)> = figures.collect();
    let is_in_column = |value: u32, x: usize| {
        let near = x.saturating_sub(2)..=x + 2;
        value == highest + 1
            || near
                .into_iter()
                .any(|x| figures.contains(&(value - 1, x)) || figures.contains(&(value + 1, x)))
    };
    for line in lines {
        let is_bare_style = line.first().is_some_and(|first| match first.kind {
            Kind::Number { resumes, .. } => resumes || first.token.figure().is_some(),
            _ => false,
        });
        let mut previous = None;
        for index in 0..line.len() {
            if let (Some(value), Some(before)) = (line[index].bare_number(), previous) {
                let heads_column = value > highest
                    && (before + height..=before + height + MAX_COLUMN_GAP).contains(&value)
                    && gap(&line[index - 1].token, &line[index].token) >= 2
                    && is_in_column(value, line[index].token.x);
                if heads_column || is_bare_style && value == before + 1 {
                    line[index].kind = Kind::Number { value, resumes: false };
                }
            }
            previous = line[index].number().or(previous);
        }
    }
}

fn rows_of<'a>(line: Vec<Lexeme<'a>>) -> Vec<RawRow<'a>> {
    let mut rows: Vec<RawRow> = Vec::new();
    for lexeme in line {
        match (lexeme.number(), rows.last_mut()) {
            (Some(_), _) => rows.push(RawRow { number: Some(lexeme), lexemes: Vec::new() }),
            (None, Some(row)) => row.lexemes.push(lexeme),
            (None, None) => rows.push(RawRow { number: None, lexemes: vec![lexeme] }),
        }
    }
    rows
}

/// The places of the rows, as line and index, down each column from the left.
fn by_column(lines: &[Vec<RawRow>]) -> Vec<(usize, usize)> {
    let x_of = |row: &RawRow| row.all().next().map_or(0, |first| first.token.x);
    let fullest = lines.iter().rev().max_by_key(|line| line.len());
    let edges: Vec<usize> = fullest.into_iter().flatten().map(x_of).collect();
    let mut columns: Vec<Vec<(usize, usize)>> = vec![Vec::new(); edges.len()];
    for (at, line) in lines.iter().enumerate() {
        let mut free = 0;
        for (index, row) in line.iter().enumerate() {
            let last_possible = edges.len() - (line.len() - index);
            let follows = |column: &usize| {
                let above =
                    columns[*column].last().and_then(|(at, index)| lines[*at][*index].value());
                above.is_some_and(|above| row.value() == Some(above + 1))
            };
            let nearest = (free..=last_possible)
                .min_by_key(|column| (!follows(column), edges[*column].abs_diff(x_of(row))))
                .unwrap_or(free);
            columns[nearest].push((at, index));
            free = nearest + 1;
        }
    }
    columns.concat()
}

/// The rows down the columns if more numbers follow on that way, and else along the lines.
fn in_order(mut lines: Vec<Vec<RawRow>>) -> Vec<RawRow> {
    fn steps<'a>(rows: impl Iterator<Item = &'a RawRow<'a>>) -> usize {
        let numbers: Vec<u32> = rows.filter_map(RawRow::value).collect();
        numbers.windows(2).filter(|pair| pair[1] == pair[0] + 1).count()
    }
    let widest = lines.iter().map(Vec::len).max().unwrap_or(0);
    let places = if (2..=MAX_COLUMNS).contains(&widest) { by_column(&lines) } else { Vec::new() };
    let down = steps(places.iter().map(|(line, index)| &lines[*line][*index]));
    let pairs: usize = lines.iter().map(|line| line.len().saturating_sub(1)).sum();
    let is_running = 2 * lines.iter().map(|line| steps(line.iter())).sum::<usize>() > pairs;
    if !is_running && down > steps(lines.iter().flatten()) {
        places.iter().map(|(line, index)| std::mem::take(&mut lines[*line][*index])).collect()
    } else {
        lines.into_iter().flatten().collect()
    }
}

/// Drops the second number of each line where Black's column of a game of chess repeats White's.
fn drop_repeated_numbers(lines: &mut [Vec<Lexeme>]) {
    let repeats = |line: &[Lexeme]| {
        line.len() == 4 && line[0].number().is_some() && line[0].kind == line[2].kind
    };
    let is_piece_move = |it: &Lexeme| {
        matches!(it.token.text.as_bytes(), [b'N' | b'B' | b'Q', b'a'..=b'h' | b'x', ..])
    };
    let (last, above) =
        lines.split_last().map_or((0, &[][..]), |(last, above)| (last.len(), above));
    if !above.is_empty()
        && last <= 4
        && above.iter().skip(1).all(|line| repeats(line))
        && lines.iter().filter(|line| repeats(line)).count() > 1
        && lines.iter().flatten().any(is_piece_move)
    {
        lines.iter_mut().filter(|line| repeats(line)).for_each(|line| _ = line.remove(2));
    }
}

/// The rows of some lines in the order of play. A line with no number goes on from the row before.
pub(super) fn rows<'a>(mut lines: Vec<Vec<Lexeme<'a>>>) -> Vec<RawRow<'a>> {
    promote_bare_numbers(&mut lines);
    drop_repeated_numbers(&mut lines);
    let mut rows: Vec<RawRow> = Vec::new();
    for mut row in in_order(lines.into_iter().map(rows_of).collect()) {
        match rows.last_mut() {
            Some(last) if row.number.is_none() => last.lexemes.append(&mut row.lexemes),
            _ => rows.push(row),
        }
    }
    rows
}

/// The rows of each record, left first, where a bar separates two under the same numbers.
pub(super) fn split_at_bars<'a>(rows: Vec<RawRow<'a>>) -> Vec<Vec<RawRow<'a>>> {
    let sides = |row: &RawRow<'a>| -> Vec<Vec<Lexeme<'a>>> {
        row.lexemes.split(|lexeme| lexeme.kind == Kind::Bar).map(<[_]>::to_vec).collect()
    };
    let moves_by_side =
        |row: &RawRow<'a>| sides(row).iter().map(|side| Tally::of(side).moves).collect::<Vec<_>>();
    // With one move on each side, the bar only separates the two players.
    let is_double = |row: &RawRow<'a>| {
        let moves = moves_by_side(row);
        moves.iter().filter(|count| **count > 0).count() > 1 && moves.iter().any(|count| *count > 1)
    };
    let has_bar = |row: &&RawRow| row.lexemes.iter().any(|lexeme| lexeme.kind == Kind::Bar);
    if !rows.iter().take(4).filter(has_bar).any(is_double) {
        return vec![rows];
    }
    let mut records: Vec<Vec<RawRow>> = Vec::new();
    for row in &rows {
        for (index, lexemes) in sides(row).into_iter().enumerate().take(8) {
            records.resize_with(records.len().max(index + 1), Vec::new);
            records[index]
                .extend((!lexemes.is_empty()).then_some(RawRow { number: row.number, lexemes }));
        }
    }
    records.retain(|rows| !rows.is_empty());
    records
}
