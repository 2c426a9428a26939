//! Reads a drawing of pawns, walls and holes.

use super::maze::{inner_units, points};
use crate::board::Board;
use crate::board::walls::{Point, Unit};
use crate::record::Position;

/// The lines of a drawing from the top of its frame to the bottom, cut off left of the frame.
struct Frame(Vec<Vec<char>>);

/// Where a line's frame begins: at its first glyph that is no label.
fn left_edge(line: &[char]) -> Option<usize> {
    line.iter().position(|c| !c.is_whitespace() && !c.is_alphanumeric())
}

fn is_top_or_bottom(line: &[char], width: usize) -> bool {
    let count = |glyphs: &str| line.iter().filter(|c| glyphs.contains(**c)).count();
    count("-=") >= width && count("|") == 0
}

impl Frame {
    fn find(board: &Board, lines: &[String]) -> Result<Self, String> {
        let (width, height) = (board.width() as usize, board.height() as usize);
        let lines: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
        let is_rim = |line: &Vec<char>| is_top_or_bottom(line, width);
        let top = (0..lines.len())
            .rfind(|top| is_rim(&lines[*top]) && lines.get(top + 2 * height).is_some_and(is_rim))
            .ok_or_else(|| format!("it has no frame round {height} rows of cells"))?;
        let framed = &lines[top..=top + 2 * height];
        // The top and bottom may lack their corners, so they are cut where their neighbours are.
        let rim = |line: usize, beside: usize| {
            framed[line].iter().skip(left_edge(&framed[beside]).unwrap_or(0)).copied().collect()
        };
        let mut rows = vec![rim(0, 1)];
        for (number, line) in (2..).zip(&framed[1..2 * height]) {
            let row = &line[left_edge(line).unwrap_or(line.len())..];
            let right_edge = row.iter().rposition(|c| !c.is_whitespace() && !c.is_alphanumeric());
            if right_edge.is_some_and(|edge| edge != 4 * width) {
                return Err(format!("line {number} of its frame is not {width} cells wide"));
            }
            rows.push(row.to_vec());
        }
        rows.push(rim(2 * height, 2 * height - 1));
        Ok(Self(rows))
    }

    /// The glyph so many lines below and columns right of a point.
    fn near(&self, point: Point, down: usize, right: usize) -> char {
        let line = self.0.get(2 * point.y as usize + down);
        line.and_then(|line| line.get(4 * point.x as usize + right)).copied().unwrap_or(' ')
    }

    fn on(&self, unit: Unit) -> char {
        if unit.horizontal { self.near(unit.start, 0, 2) } else { self.near(unit.start, 1, 0) }
    }

    fn markers(&self, unit: Unit) -> [char; 2] {
        [unit.start, unit.end()].map(|point| self.near(point, 0, 0))
    }

    fn holes(&self, board: &Board) -> Vec<Unit> {
        let is_marked = |unit: &Unit| {
            let ([start, end], arrows) =
                (self.markers(*unit), if unit.horizontal { ['>', '<'] } else { ['v', '^'] });
            let marked = [arrows[0], '#'].contains(&start) && [arrows[1], '#'].contains(&end);
            self.on(*unit) == '#' || (self.on(*unit) == ' ' && marked)
        };
        let mut holes: Vec<Unit> = inner_units(board).filter(is_marked).collect();
        // The blank between two holes also has a `#` at each end, but those belong to the holes.
        holes.sort_by_key(|unit| unit.horizontal);
        for unit in holes.clone() {
            let shared = |point| {
                holes
                    .iter()
                    .any(|other| *other != unit && [other.start, other.end()].contains(&point))
            };
            if self.on(unit) == ' '
                && self.markers(unit) == ['#', '#']
                && shared(unit.start)
                && shared(unit.end())
            {
                holes.retain(|other| *other != unit);
            }
        }
        holes
    }
}

/// The names of units, as a position lists them.
pub(super) fn sorted_names(units: impl IntoIterator<Item = Unit>) -> Option<Vec<String>> {
    let mut names: Vec<String> = units.into_iter().map(|unit| unit.to_string()).collect();
    names.sort();
    Some(names)
}

/// `letter` says which pawn a glyph stands for.
pub(super) fn read(
    board: &Board,
    lines: &[String],
    letter: impl Fn(char) -> Option<char>,
) -> Result<Position, String> {
    let frame = Frame::find(board, lines)?;
    let mut pawns = Vec::new();
    for cell in points(board).filter(|cell| board.cell(cell.x, cell.y).is_some()) {
        let mut glyphs = [2, 1, 3].into_iter().map(|right| frame.near(cell, 1, right));
        if let Some(glyph) = glyphs.find(|glyph| !matches!(glyph, ' ' | '.')) {
            let unknown = || format!("`{glyph}` on {cell} is neither player's pawn");
            pawns.push((cell.to_string(), letter(glyph).ok_or_else(unknown)?));
        }
    }
    let walls = inner_units(board).filter(|unit| matches!(frame.on(*unit), '-' | '=' | '|'));
    Ok(Position {
        walls: sorted_names(walls),
        holes: sorted_names(frame.holes(board)),
        ..Position::of(pawns)
    })
}
