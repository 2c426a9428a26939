//! Reads which glyph a diagram has on each cell. What a glyph means is the family's matter.

use super::{Board, Cell, FirstRow, Shape, column_index};

/// A glyph, and the column of its line in which it stands.
type Placed = (usize, char);

/// Whether a line is the letters of neighbouring columns in order, as in `a b c d` or `xyzAB`.
pub(crate) fn is_ruler(line: &str) -> bool {
    let mut columns = line.chars().filter(|c| !matches!(c, ' ' | '|')).map(column_index);
    let Some(Some(first)) = columns.next() else {
        return false;
    };
    let mut count = 0;
    let in_order = columns.all(|column| {
        count += 1;
        column == Some(first + count)
    });
    in_order && count >= 2
}

/// Where each cell has a box of its own, as in `| k |   |`, an empty one may have no glyph.
fn with_empty_boxes_dotted(line: &str) -> String {
    let parts: Vec<&str> = line.split(['|', '│']).collect();
    let [before, boxes @ .., after] = &parts[..] else { return line.to_owned() };
    if boxes.len() < 3 || boxes.iter().any(|inside| inside.chars().count() != 3) {
        return line.to_owned();
    }
    let dotted =
        |inside: &&str| if matches!(*inside, "   " | ":::") { " . " } else { inside }.to_owned();
    format!("{before}|{}|{after}", boxes.iter().map(dotted).collect::<Vec<_>>().join("|"))
}

/// The glyphs of one line without its frame, and the row number that labels it.
fn row_of(line: &str, shape: Shape) -> (Vec<Placed>, Option<i32>) {
    let decoration = |c: char| matches!(c, ' ' | '|' | '_' | '\\' | '/' | '[' | ']' | '─'..='╿');
    let line = &*with_empty_boxes_dotted(line);
    let mut glyphs: Vec<Placed> =
        line.chars().enumerate().filter(|(_, c)| !decoration(*c)).collect();
    let is_corner = |c: char| matches!(c, '.' | '`') && line.contains("----");
    let framing = glyphs.iter().all(|(_, c)| "-=+',".contains(*c) || is_corner(*c));
    if framing && ["--", "==", "'"].iter().any(|stroke| line.contains(stroke)) {
        return (Vec::new(), None);
    }
    let mut label = None;
    for _ in 0..2 * usize::from(shape != Shape::Sierpinski) {
        glyphs.reverse();
        let ends = glyphs.iter().rev().take(2);
        let mut digits: Vec<Placed> =
            ends.take_while(|(_, c)| c.is_ascii_digit()).copied().collect();
        if matches!(digits[..], [(a, _), (b, _)] if a.abs_diff(b) > 1) {
            digits.pop();
        }
        digits.sort_unstable();
        // A lone zero is no row's number, but a pawn drawn with the wrong key.
        if let Ok(number @ 1..) = String::from_iter(digits.iter().map(|(_, c)| c)).parse() {
            label = Some(number);
            glyphs.truncate(glyphs.len() - digits.len());
        }
    }
    (glyphs, label)
}

/// Drops letters that stand off from the ends of a row, as the initials of an edge's owner do.
fn trim_margins(glyphs: &mut Vec<Placed>, wanted: usize) {
    if glyphs.len() > wanted
        && matches!(glyphs[..], [(a, c), (b, _), ..] if c.is_alphabetic() && b - a > 2)
    {
        glyphs.remove(0);
    }
    if glyphs.len() > wanted
        && matches!(glyphs[..], [.., (a, _), (b, c)] if c.is_alphabetic() && b - a > 2)
    {
        glyphs.pop();
    }
}

/// The rows of glyphs, without rulers, frames and the lone initials of players.
fn rows_of(board: &Board, lines: &[String]) -> Vec<(Vec<Placed>, Option<i32>)> {
    let mut rows: Vec<_> =
        lines.iter().filter(|line| !is_ruler(line)).map(|line| row_of(line, board.shape)).collect();
    rows.retain(|(glyphs, _)| !glyphs.is_empty());
    if rows.len() > board.height as usize {
        rows.retain(|(glyphs, _)| !matches!(glyphs[..], [(_, c)] if c.is_uppercase()));
    }
    rows
}

/// Whether the lines are a drawing of some other board, and not a ragged one of this.
pub(crate) fn is_other_shape(board: &Board, lines: &[String]) -> bool {
    if board.shape == Shape::Walled {
        return lines.len() > 3 && lines.len().abs_diff(2 * board.height as usize + 3) > 4;
    }
    let (rows, wanted) = (rows_of(board, lines), board.drawn_rows());
    let misfits = rows.iter().zip(&wanted).filter(|((glyphs, _), cells)| {
        glyphs.len() != cells.len()
            && glyphs.len() != cells.iter().filter(|cell| !board.is_hole(**cell)).count()
    });
    rows.len() > 3
        && (rows.len().abs_diff(wanted.len()) > 1 || misfits.count() * 3 > rows.len() * 2)
}

/// The glyph on each cell of the board, or why these lines are not a drawing of it.
pub(crate) fn read_glyphs(board: &Board, lines: &[String]) -> Result<Vec<(Cell, char)>, String> {
    let (rows, mut wanted) = (rows_of(board, lines), board.drawn_rows());
    if rows.len() != wanted.len() {
        return Err(format!("it has {} rows, and the board has {}", rows.len(), wanted.len()));
    }
    let labels: Vec<i32> = rows.iter().filter_map(|(_, label)| *label).collect();
    let falling = labels.iter().copied().eq((1..=board.height).rev());
    if falling && board.first_row == FirstRow::Top {
        wanted.reverse();
    }
    let mut read = Vec::new();
    for (number, ((mut glyphs, _), mut cells)) in (1..).zip(rows.into_iter().zip(wanted)) {
        if glyphs.len() != cells.len() {
            cells.retain(|cell| !board.is_hole(*cell));
            trim_margins(&mut glyphs, cells.len());
        }
        if glyphs.len() != cells.len() {
            let (drawn, due) = (glyphs.len(), cells.len());
            return Err(format!("its row {number} from the top has {drawn} cells, not {due}"));
        }
        let pairs = cells.into_iter().zip(glyphs.into_iter().map(|(_, glyph)| glyph));
        read.extend(pairs.filter(|(cell, _)| !board.is_hole(*cell)));
    }
    Ok(read)
}
