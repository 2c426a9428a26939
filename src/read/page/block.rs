//! Neighbouring lines of moves, put into rows in the order of play.

use super::lexeme::{Kind, Lexeme};
use super::line::gap;
use super::word_class::{Class, classify_all, moves_in};
use crate::games::core::Closing;

/// How many numbers may be missing between the foot of one column and the head of the next.
const MAX_COLUMN_GAP: u32 = 5;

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
        let is_dots = |first: &Lexeme| {
            first.token.text.starts_with("...") || first.token.text.starts_with('…')
        };
        matches!(self.number.map(|number| number.kind), Some(Kind::Number { resumes: true, .. }))
            || self.lexemes.first().is_some_and(is_dots)
    }
}

/// How many words of some lexemes are moves, and how many prose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub moves: usize,
    pub prose: usize,
    pub first: Option<Class>,
}

impl Tally {
    /// Prose that stands well apart, behind the moves of its line, is a remark and not counted.
    pub fn of(lexemes: &[Lexeme]) -> Self {
        let words: Vec<&Lexeme> =
            lexemes.iter().filter(|lexeme| lexeme.kind == Kind::Word).collect();
        let classes = classify_all(words.iter().map(|word| word.token.text));
        let mut tally = Self { first: classes.first().copied(), ..Self::default() };
        for (index, class) in classes.into_iter().enumerate() {
            let is_aside = || {
                tally.prose == 0
                    && (tally.moves > 0 || index > 1)
                    && gap(&words[index - 1].token, &words[index].token) >= 3
            };
            match class {
                Class::Move => tally.moves += moves_in(words[index].token.text),
                Class::Prose if is_aside() => break,
                Class::Prose => tally.prose += 1,
                Class::Neutral => {}
            }
        }
        tally
    }

    pub fn is_moves(self) -> bool {
        self.moves > 0 && self.moves >= self.prose
    }
}

/// Whether the lexemes are a few short words, as the moves of a game in an odd notation would be:
/// `dd pp`, `3 5`, `a> b^`. Names and results, which make tables, are not.
pub(super) fn is_terse(lexemes: &[Lexeme]) -> bool {
    let words = || lexemes.iter().take(7).map(|lexeme| lexeme.token.text);
    let is_figure = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_short = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_name = letters > 1 && word.starts_with(char::is_uppercase);
        let is_result =
            matches!(Closing::parse(word), Some(Closing::NamedFirstWins(_) | Closing::Draw));
        word.len() <= 12 && !is_result && (has_digit || letters <= 3 && !is_name)
    };
    let figures = words().filter(|word| is_figure(word)).count();
    (2..=6).contains(&lexemes.len())
        && words().all(is_short)
        && (figures == 0
            || lexemes.len() <= 4 && !words().any(|word| word.starts_with(char::is_uppercase)))
}

/// Whether rows from the first on are terse, and so a record though few words look like moves.
pub(super) fn is_odd_notation(rows: &[RawRow]) -> bool {
    let is_marked = |row: &RawRow| row.number.is_some_and(|number| !number.token.is_digits());
    rows.len() >= 3
        && rows[..3].iter().zip(1..).all(|(row, number)| {
            is_marked(row) && row.value() == Some(number) && is_terse(&row.lexemes)
        })
}

/// Whether most words, or most rows, are moves.
pub(super) fn is_moves(rows: &[RawRow]) -> bool {
    let tallies: Vec<Tally> = rows.iter().map(|row| Tally::of(&row.lexemes)).collect();
    let sum = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
    let (good, bad) =
        (sum(|tally| tally.is_moves().into()), sum(|tally| (tally.prose > tally.moves).into()));
    sum(|tally| tally.prose) == 0
        || is_odd_notation(rows)
        || good > 2 * bad && tallies.len() > 2
        || sum(|tally| tally.moves) > sum(|tally| tally.prose)
}

/// Makes numbers of the bare figures inside lines that head a further column, or that go on in
/// running text whose numbers are all bare. Any other figure is a move, or part of one.
fn promote_bare_numbers(lines: &mut [Vec<Lexeme>]) {
    let firsts = || lines.iter().filter_map(|line| line.first()?.number());
    let (highest, height) = (firsts().max().unwrap_or(0), firsts().count() as u32);
    for line in lines {
        let is_bare_style =
            line.first().is_some_and(|first| first.number().is_some() && first.token.is_digits());
        let mut previous = None;
        for index in 0..line.len() {
            if let (Some(value), Some(before)) = (line[index].bare_number(), previous) {
                let heads_column = value > highest
                    && (before + height..=before + height + MAX_COLUMN_GAP).contains(&value)
                    && gap(&line[index - 1].token, &line[index].token) >= 2;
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

/// Whether the numbers run down columns, not along lines.
fn is_in_columns(lines: &[Vec<RawRow>]) -> bool {
    let numbers: Vec<Vec<u32>> =
        lines.iter().map(|line| line.iter().filter_map(RawRow::value).collect()).collect();
    let (mut down, mut along) = (0, 0);
    for pair in numbers.windows(2) {
        if let ([first, .., last], [next, ..]) = (&pair[0][..], &pair[1][..]) {
            let is_twin = first == last && numbers[0].starts_with(&[1, 1]);
            *(if next < last || is_twin { &mut down } else { &mut along }) += 1;
        }
    }
    down > 0 && down >= along
}

/// The rows of each column, from the left.
fn by_column<'a>(lines: Vec<Vec<RawRow<'a>>>) -> Vec<RawRow<'a>> {
    let x_of = |row: &RawRow| row.all().next().map_or(0, |first| first.token.x);
    let fullest = lines.iter().rev().max_by_key(|line| line.len());
    let edges: Vec<usize> = fullest.into_iter().flatten().map(x_of).collect();
    let mut columns: Vec<Vec<RawRow>> = vec![Vec::new(); edges.len()];
    for line in lines {
        let (count, mut free) = (line.len(), 0);
        for (index, row) in line.into_iter().enumerate() {
            let last_possible = edges.len() - (count - index);
            let nearest = (free..=last_possible)
                .min_by_key(|column| edges[*column].abs_diff(x_of(&row)))
                .unwrap_or(free);
            columns[nearest].push(row);
            free = nearest + 1;
        }
    }
    columns.concat()
}

/// The rows of some lines in the order of play. A line with no number goes on from the row before.
pub(super) fn rows<'a>(mut lines: Vec<Vec<Lexeme<'a>>>) -> Vec<RawRow<'a>> {
    promote_bare_numbers(&mut lines);
    let lines: Vec<Vec<RawRow>> = lines.into_iter().map(rows_of).collect();
    let ordered = if is_in_columns(&lines) { by_column(lines) } else { lines.concat() };
    let mut rows: Vec<RawRow> = Vec::new();
    for mut row in ordered {
        match rows.last_mut() {
            Some(last) if row.number.is_none() => last.lexemes.append(&mut row.lexemes),
            _ => rows.push(row),
        }
    }
    rows
}

/// The rows of each record, left first, where a bar parts two under the same numbers.
pub(super) fn split_at_bars<'a>(rows: Vec<RawRow<'a>>) -> Vec<Vec<RawRow<'a>>> {
    let sides = |row: &RawRow<'a>| -> Vec<Vec<Lexeme<'a>>> {
        row.lexemes.split(|lexeme| lexeme.kind == Kind::Bar).map(<[_]>::to_vec).collect()
    };
    let moves_by_side =
        |row: &RawRow<'a>| sides(row).iter().map(|side| Tally::of(side).moves).collect::<Vec<_>>();
    // With one move on each side, the bar only parts the two players.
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
