//! The rows of a drawing as authors type them, whatever the board: glyphs, with any ruler and
//! labels. Indents slip and spaces go missing, so a row is little more than its glyphs in order.

use crate::board::{Names, column_index};

/// A glyph, and the column of its line in which it stands.
pub(super) type Placed = (usize, char);

pub(super) struct DrawnRow {
    pub glyphs: Vec<Placed>,
    /// The first number on its line.
    pub label: Option<i32>,
    /// The number at its end, which may be a cell after all.
    spare: Vec<Placed>,
}

/// The index of a ruler's first column, and how the columns are named.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub first: i32,
    pub names: Names,
}

pub(super) struct Drawing {
    pub rows: Vec<DrawnRow>,
    pub ruler: Option<Ruler>,
    /// The usual distance between the cells of a row.
    pitch: usize,
}

/// The most frequent value; of equals, the largest.
fn mode(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|same| same.len()).map(|same| same[0])
}

/// A ruler of numbers: `-2-1 0 1 2`.
fn numbered_ruler(line: &str) -> Option<Ruler> {
    let spaced = line.replace('-', " -");
    let numbers: Vec<i32> =
        spaced.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let is_run =
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    is_run.then(|| Ruler { first: numbers[0], names: Names::Pairs })
}

fn ruler(line: &str) -> Option<Ruler> {
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
    let letters: Vec<char> = words.concat().chars().take(25).collect();
    let is_upper = letters.first() == Some(&'A')
        && letters.len() < 26
        && letters.iter().all(char::is_ascii_uppercase);
    let steps = |index: &dyn Fn(char) -> Option<i32>| {
        let columns: Vec<i32> =
            letters.iter().map(|letter| index(*letter)).collect::<Option<_>>()?;
        let is_run = columns.len() > 2 && columns.windows(2).all(|pair| pair[1] == pair[0] + 1);
        is_run.then(|| columns[0])
    };
    let plain =
        steps(&|letter| column_index(if is_upper { letter.to_ascii_lowercase() } else { letter }));
    let without_i =
        || steps(&|letter| Names::NoI.read(letter.encode_utf8(&mut [0; 4]), "1").map(|it| it.0));
    match plain {
        _ if line.contains('.') => None,
        Some(first) => Some(Ruler { first, names: Names::Plain }),
        None => without_i()
            .map(|first| Ruler { first, names: Names::NoI })
            .or_else(|| numbered_ruler(line)),
    }
}

/// The runs of characters between spaces and bars, each with its column.
fn tokens(line: &str) -> Vec<Vec<Placed>> {
    let is_part = |(_, c): &Placed| {
        !c.is_whitespace()
            && !matches!(c, '|' | '_' | '/' | '\\' | '[' | ']' | '(' | ')' | '─'..='╿')
    };
    let chars: Vec<Placed> = line.chars().enumerate().filter(is_part).collect();
    chars.chunk_by(|a, b| a.0 + 1 == b.0).map(<[_]>::to_vec).collect()
}

fn number(token: &[Placed]) -> Option<i32> {
    let text: String = token.iter().map(|(_, c)| c).collect();
    text.trim_end_matches(['.', ':']).parse::<i8>().ok().map(i32::from)
}

fn row_of(line: &str, is_glyph: &dyn Fn(char) -> bool) -> DrawnRow {
    let mut tokens = tokens(line);
    let mut row = DrawnRow { glyphs: Vec::new(), label: None, spare: Vec::new() };
    // A label ends the row: what follows it is a note, or the mark of a side.
    let stands_off =
        |at: usize| tokens.get(at + 1).is_none_or(|next| next[0].0 > tokens[at][0].0 + 2);
    let right = (1..tokens.len()).find(|at| number(&tokens[*at]).is_some() && stands_off(*at));
    if let Some(at) = right {
        (row.label, row.spare) = (number(&tokens[at]), tokens[at].clone());
        tokens.truncate(at);
    }
    if let Some(label) = tokens.first().and_then(|first| number(first)) {
        row.label = Some(label);
        tokens.remove(0);
    }
    let is_stroke =
        |token: &Vec<Placed>| token.len() > 2 && token.iter().all(|(_, c)| "-=+".contains(*c));
    tokens.retain(|token| !is_stroke(token));
    row.glyphs = tokens.concat();
    // A letter at either end that is no stone belongs to a ruler, or names a player.
    while row.glyphs.first().is_some_and(|(_, c)| c.is_alphabetic() && !is_glyph(*c)) {
        row.glyphs.remove(0);
    }
    row
}

impl Drawing {
    pub fn of(lines: &[String], is_glyph: &dyn Fn(char) -> bool) -> Self {
        let rulers: Vec<Option<Ruler>> = lines.iter().map(|line| ruler(line)).collect();
        let drawn = lines.iter().zip(&rulers).filter(|(_, ruler)| ruler.is_none());
        let mut rows: Vec<DrawnRow> = drawn.map(|(line, _)| row_of(line, is_glyph)).collect();
        rows.retain(|row| !row.glyphs.is_empty());
        let gaps =
            rows.iter().flat_map(|row| row.glyphs.windows(2).map(|pair| pair[1].0 - pair[0].0));
        Self { pitch: mode(gaps).unwrap_or(2), rows, ruler: rulers.into_iter().flatten().next() }
    }

    /// For boards whose rows are all alike: drops the lines that only mark a side, and gives the
    /// length of a row.
    pub fn even_rows(&mut self) -> usize {
        let longest_run = |row: &DrawnRow| {
            row.glyphs.chunk_by(|a, b| b.0 - a.0 <= self.pitch).map(<[_]>::len).max().unwrap_or(0)
        };
        let length = mode(self.rows.iter().map(longest_run)).unwrap_or(0);
        let is_mark = |row: &DrawnRow| {
            row.glyphs.iter().all(|(_, c)| c.is_alphabetic()) && 2 * row.glyphs.len() < length
        };
        self.rows.retain(|row| !is_mark(row));
        length
    }

    /// A row's glyphs, which must be as many as are `due`. Marks beside the board are dropped to get
    /// there, and a digit that was taken for a label may be the last cell.
    pub fn fit(&mut self, index: usize, due: usize) -> Result<&[Placed], String> {
        let DrawnRow { glyphs, spare, .. } = &mut self.rows[index];
        let is_apart = |pair: &[Placed]| pair[1].0 - pair[0].0 > self.pitch;
        let is_mark = |marks: &[Placed]| marks.iter().all(|(_, c)| c.is_alphabetic() || *c == ':');
        let extra = glyphs.len().saturating_sub(due);
        let before = (1..=extra).rfind(|at| {
            is_apart(&glyphs[at - 1..]) && is_mark(&glyphs[..*at]) || *at == 1 && glyphs[0].1 == ':'
        });
        glyphs.drain(..before.unwrap_or(0));
        if glyphs.len() > due && due > 0 && is_apart(&glyphs[due - 1..]) && is_mark(&glyphs[due..])
        {
            glyphs.truncate(due);
        }
        if glyphs.len() + 1 == due
            && matches!((&glyphs[..], &spare[..]), ([.., last], [digit]) if digit.0 - last.0 == self.pitch)
        {
            glyphs.append(spare);
        }
        match glyphs.len() {
            drawn if drawn == due => Ok(glyphs),
            drawn => {
                Err(format!("its row {} from the top has {drawn} cells, not {due}", index + 1))
            }
        }
    }
}
