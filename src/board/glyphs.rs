//! Reads which glyph a diagram has on each cell. The game's family says what it means.

use super::fen::{fen_in, ranks_of};
use super::{Board, Cell, FirstRow, Shape, boxed_ranks, column_index};

/// A glyph, and the column of its line in which it stands.
type Placed = (usize, char);
/// The glyphs of a row, and the number that labels it.
type DrawnRow = (Vec<Placed>, Option<i32>);

/// The columns that a ruler names: neighbours in order, as in `a b c d` or `xyzAB`, or backwards.
fn ruler(line: &str) -> Option<Vec<i32>> {
    let letters = line.chars().filter(|c| !matches!(c, ' ' | '|'));
    let columns: Vec<i32> = letters.map(column_index).collect::<Option<_>>()?;
    let steps_by = |step| columns.windows(2).all(|pair| pair[1] - pair[0] == step);
    (columns.len() > 2 && steps_by(1) || columns.len() > 3 && columns[0] < 26 && steps_by(-1))
        .then_some(columns)
}

pub(crate) fn is_ruler(line: &str) -> bool {
    ruler(line).is_some()
}

/// Whether nothing in a drawing says from which side the board is seen.
pub(crate) fn may_be_turned(board: &Board, lines: &[String]) -> bool {
    board.shape == Shape::Square && fen_in(lines).is_none() && !lines.iter().any(|it| is_ruler(it))
}

/// Puts a dot into each empty box of a row such as `| k |   |`, so that every cell has a glyph.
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
fn row_of(line: &str, shape: Shape) -> DrawnRow {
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
    // A label may stand at either end: each round turns the row and looks at its last glyphs.
    let labelled_ends = if shape == Shape::Sierpinski { 0 } else { 2 };
    for _ in 0..labelled_ends {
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

/// Drops a letter that stands apart at either end of a row: it names the player who owns that edge.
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
fn rows_of(board: &Board, lines: &[String]) -> Vec<DrawnRow> {
    let ranks = fen_in(lines).map(|fen| ranks_of(fen, board.height as usize));
    let ranks = ranks.or_else(|| boxed_ranks(lines));
    let lines = ranks.as_deref().unwrap_or(lines);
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
    if read_glyphs(board, lines).is_ok() {
        return false;
    }
    let (rows, wanted) = (rows_of(board, lines), board.drawn_rows());
    let misfits = rows.iter().zip(&wanted).filter(|((glyphs, _), cells)| {
        glyphs.len() != cells.len()
            && glyphs.len() != cells.iter().filter(|cell| !board.is_hole(**cell)).count()
    });
    rows.len() > 3
        && (rows.len().abs_diff(wanted.len()) > 1 || misfits.count() * 3 > rows.len() * 2)
}

/// The glyph on each cell that a drawing shows, or why it is no drawing of this board.
pub(crate) fn read_glyphs(board: &Board, lines: &[String]) -> Result<Vec<(Cell, char)>, String> {
    let rows = rows_of(board, lines);
    let labels: Vec<i32> = rows.iter().filter_map(|(_, label)| *label).collect();
    let columns = lines.iter().find_map(|line| ruler(line));
    let in_window = || {
        let cells =
            window(board, columns.as_deref()?, &labels).filter(|it| it.len() == rows.len())?;
        on_cells(board, rows.clone(), cells).ok()
    };
    on_cells(board, rows.clone(), whole(board, columns.as_deref(), &labels))
        .or_else(|why| in_window().ok_or(why))
}

/// The cells of the whole board as they are drawn, going by the ruler and the rows' labels.
fn whole(board: &Board, columns: Option<&[i32]>, labels: &[i32]) -> Vec<Vec<Cell>> {
    let (mut rows, numbers) = (board.drawn_rows(), || 1..=board.height);
    let is_against = match board.first_row {
        FirstRow::Top => labels.iter().copied().eq(numbers().rev()),
        FirstRow::Bottom => labels.iter().copied().eq(numbers()),
    };
    // A chessboard with its rows reversed is seen from the other side, so its columns are reversed
    // too. Boards with row 1 at the top are drawn either way up without that.
    let is_seated = board.first_row == FirstRow::Bottom && board.shape == Shape::Square;
    let is_mirrored = columns.map_or(is_against && is_seated, |columns| columns[0] > columns[1]);
    if is_mirrored {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    if is_against && (is_mirrored || board.first_row == FirstRow::Top)
        || is_mirrored && labels.is_empty()
    {
        rows.reverse();
    }
    rows
}

/// The cells of the part of the board that a ruler and labels name. None for a square part that
/// begins at `a1`, which is more likely a smaller board.
fn window(board: &Board, columns: &[i32], labels: &[i32]) -> Option<Vec<Vec<Cell>>> {
    let is_run =
        [1, -1].iter().any(|step| labels.windows(2).all(|pair| pair[1] - pair[0] == *step));
    let is_inside =
        columns.iter().all(|x| *x < board.width) && labels.iter().all(|y| *y <= board.height);
    let is_smaller_board =
        columns.contains(&0) && labels.contains(&1) && columns.len() == labels.len();
    let row =
        |label: &i32| columns.iter().filter_map(|x| board.cell_or_hole(*x, label - 1)).collect();
    (is_run && is_inside && !is_smaller_board && labels.len() > 1)
        .then(|| labels.iter().map(row).collect())
}

fn on_cells(
    board: &Board,
    rows: Vec<DrawnRow>,
    wanted: Vec<Vec<Cell>>,
) -> Result<Vec<(Cell, char)>, String> {
    if rows.len() != wanted.len() {
        return Err(format!("it has {} rows, and the board has {}", rows.len(), wanted.len()));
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
