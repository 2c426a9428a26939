//! Reads the diagrams of stone games. One may show only a window of the board, or have the colours
//! either way round.

mod board;
mod dollars;
mod rows;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use self::rows::Drawing;
use super::StoneGame;
use super::options::Play;
use super::state::{ARROW, NEUTRAL};
use crate::board::{Board, Cell, FirstRow, Names, Shape, Tiling, read_glyphs};
use crate::games::core::{Diagnostic, Diagrams, Glyph, STONES, Sheet, colour_of, position_of};
use crate::record::{Diagram, Position, Record};

type Read = Result<(Position, Vec<Diagnostic>), String>;

impl StoneGame {
    fn drawing(&self, lines: &[String]) -> Drawing {
        Drawing::of(lines, &|glyph| self.meaning(glyph) != Glyph::Unknown)
    }

    fn meaning(&self, glyph: char) -> Glyph {
        match glyph {
            '?' if self.options.play == Play::Neutral || self.has_setup => Glyph::Piece(NEUTRAL),
            '#' if self.has_setup => Glyph::Piece(ARROW),
            _ if self.options.fixed_colours => Glyph::of_stone(glyph),
            // The vertical and the horizontal player.
            'v' | 'V' if self.spec.shape == Shape::Rhombus => Glyph::Piece(STONES[0]),
            'h' | 'H' if self.spec.shape == Shape::Rhombus => Glyph::Piece(STONES[1]),
            '!' | '0'..='9' => Glyph::Empty,
            _ => Glyph::of_stone(glyph),
        }
    }

    /// Reads a drawing of the whole of a bounded board, or of a part that its labels place.
    fn read_bounded(&self, board: &Board, lines: &[String], record: &Record) -> Read {
        let (mut drawing, mut wanted) = (self.drawing(lines), board.drawn_rows());
        let mut width = board.width();
        if matches!(board.shape(), Shape::Square | Shape::Rhombus) {
            width = drawing.even_rows() as i32;
        }
        let labels: Vec<i32> = drawing.rows.iter().filter_map(|row| row.label).collect();
        if self.options.fixed_colours
            && board.shape() == Shape::Square
            && labels.len() == drawing.rows.len()
        {
            let first = drawing.ruler.map_or(0, |ruler| ruler.first);
            let row = |label: &i32| {
                (first..first + width).map(|x| board.cell_or_hole(x, label - 1)).collect()
            };
            let is_run =
                labels.len() > 1 && labels.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
            let is_placed = width == board.width()
                || drawing.ruler.is_some()
                    && (first > 0 || !labels.contains(&1) || width != labels.len() as i32);
            wanted = labels
                .iter()
                .map(row)
                .collect::<Option<_>>()
                .filter(|_| is_run && is_placed)
                .unwrap_or(wanted);
        }
        if drawing.rows.len() != wanted.len() {
            return Err(format!(
                "it has {} rows, and the board has {}",
                drawing.rows.len(),
                wanted.len()
            ));
        }
        let mut glyphs = Vec::new();
        for (index, cells) in wanted.into_iter().enumerate() {
            let row = drawing.fit(index, cells.len())?.iter().map(|(_, glyph)| *glyph);
            glyphs.extend(cells.into_iter().zip(row).filter(|(cell, _)| !board.is_hole(*cell)));
        }
        self.position_drawn(board, glyphs, record)
    }

    fn position_drawn(&self, board: &Board, glyphs: Vec<(Cell, char)>, record: &Record) -> Read {
        position_of(board, glyphs, &|glyph| self.letter(glyph, record), &|letter| letter)
    }

    /// Reads a window on an open board. Where it has no ruler or no label, it lies where most of
    /// its stones are on cells that the record names.
    fn read_window(&self, lines: &[String], record: &Record) -> Read {
        let mut drawing = self.drawing(lines);
        let width = drawing.even_rows();
        let is_hex = self.board().tiling() == Tiling::Hexagons;
        let left = drawing.rows.iter().map(|row| row.glyphs[0].0).min().ok_or("it has no rows")?;
        let down = if self.spec.first_row == FirstRow::Top { 1 } else { -1 };
        let mut stones = Vec::new();
        for index in 0..drawing.rows.len() {
            // Among hexagons, every other row may be one cell shorter.
            let due = if is_hex { drawing.rows[index].glyphs.len() } else { width };
            let glyphs = drawing.fit(index, due)?;
            let (indent, pitch) = if is_hex { ((glyphs[0].0 - left) as i32, 2) } else { (0, 1) };
            for (&(_, glyph), place) in glyphs.iter().zip(0..) {
                match self.letter(glyph, record) {
                    Glyph::Empty => {}
                    Glyph::Piece(letter) | Glyph::Slip(letter) => {
                        stones.push((indent + pitch * place, down * index as i32, letter))
                    }
                    Glyph::Unknown => return Err(format!("`{glyph}` is no piece of this game")),
                }
            }
        }
        let column = drawing.ruler.map(|ruler| ruler.first);
        let is_strip = self.spec.rows == Some(drawing.rows.len());
        let row = drawing.rows[0].label.or(is_strip.then_some(if down == 1 {
            1
        } else {
            drawing.rows.len() as i32
        }));
        let (x, y) = match column.zip(row) {
            Some(corner) => corner,
            None => best_corner(&stones, &self.places_named(record), column, row),
        };
        let named =
            stones.iter().map(|(dx, dy, letter)| (self.spec.names.name(x + dx, y + dy), *letter));
        Ok((Position::of(named), Vec::new()))
    }

    /// The position upside down. Five-in-a-row programs put row 1 at the bottom.
    fn turned_over(&self, board: &Board, position: &Position) -> Option<Position> {
        (self.gaps_part_turns && board.shape() == Shape::Square && position.window.is_none())
            .then_some(())?;
        let opposite = |(name, letter): (&String, &String)| {
            let (x, y) = board.coordinates_of(name)?;
            Some((board.name(board.cell(x, board.height() - 1 - y)?), letter.clone()))
        };
        Some(Position {
            cells: position.cells.iter().map(opposite).collect::<Option<_>>()?,
            ..position.clone()
        })
    }
}

/// The column and row of a window's first glyph that put most of its stones on named places.
fn best_corner(
    stones: &[(i32, i32, char)],
    places: &[(i32, i32)],
    column: Option<i32>,
    row: Option<i32>,
) -> (i32, i32) {
    /// So many stones place any window.
    const SAMPLE: usize = 200;
    let places: BTreeSet<_> = places.iter().take(5 * SAMPLE).collect();
    let mut votes = BTreeMap::new();
    for (dx, dy, _) in stones.iter().take(SAMPLE) {
        for corner in places.iter().map(|(x, y)| (x - dx, y - dy)) {
            if column.is_none_or(|x| x == corner.0) && row.is_none_or(|y| y == corner.1) {
                *votes.entry(corner).or_insert(0) += 1;
            }
        }
    }
    let best = votes.into_iter().min_by_key(|(_, count)| Reverse(*count));
    best.map_or((column.unwrap_or(0), row.unwrap_or(1)), |(corner, _)| corner)
}

impl Diagrams for StoneGame {
    fn letter(&self, glyph: char, record: &Record) -> Glyph {
        match self.meaning(glyph) {
            Glyph::Unknown => Glyph::of_stone_or_owner(glyph, record, &self.order),
            known => known,
        }
    }

    fn read_diagram(&self, board: &Board, lines: &[String], record: &Record) -> Read {
        if dollars::is_dollars(lines) && board.shape() == Shape::Square {
            let resized = self.on_board_of(record).ok().flatten();
            return Ok((dollars::read(resized.as_ref().unwrap_or(self), lines)?, Vec::new()));
        }
        if board.shape().is_open() {
            return self.read_window(lines, record);
        }
        // The common reader knows frames, holes, and boards that are seen from the other side.
        let common = || self.position_drawn(board, read_glyphs(board, lines)?, record);
        let own = || self.read_bounded(board, lines, record);
        match self.options.fixed_colours && board.names() == Names::Plain {
            true => common().or_else(|why| own().or(Err(why))),
            false => own().or_else(|why| common().or(Err(why))),
        }
    }

    fn turn_shown(&self, lines: &[String]) -> Option<usize> {
        dollars::is_dollars(lines).then(|| dollars::turn_shown(lines))?
    }

    fn other_readings(&self, board: &Board, diagram: &Diagram) -> Vec<Position> {
        if self.options.fixed_colours {
            let has_labels = dollars::is_dollars(&diagram.text)
                || self.drawing(&diagram.text).rows.iter().any(|row| row.label.is_some());
            return Vec::from_iter(
                self.turned_over(board, &diagram.position).filter(|_| !has_labels),
            );
        }
        let mut swapped = diagram.position.clone();
        for letter in swapped.cells.values_mut() {
            if let Some(colour) = colour_of(letter) {
                *letter = STONES[1 - colour].into();
            }
        }
        vec![swapped]
    }

    fn sides_to_join(&self) -> [u8; 2] {
        let has_goal = |colour| self.blocker() != Some(colour);
        [0, 1].map(|colour| if has_goal(colour) { self.connections.sides(colour) } else { 0 })
    }

    fn has_boards_by_record(&self) -> bool {
        self.is_resizable()
    }

    fn note_board(&self, sheet: &Sheet, record: &mut Record) {
        self.tag_board_drawn(sheet, record);
    }
}
