//! Boards drawn in characters.

use super::walls::{Point, Unit};
use super::{Board, Cell, Names, Shape, Tiling};
use crate::record::Position;

/// A position to draw.
pub(crate) struct AsciiBoard<'a> {
    pub board: &'a Board,
    pub position: &'a Position,
    /// The glyph for a piece's letter.
    pub glyph: &'a dyn Fn(char) -> char,
}

#[derive(Default)]
struct Canvas(Vec<Vec<char>>);

impl Canvas {
    fn put(&mut self, line: i32, column: i32, text: &str) {
        let (Ok(line), Ok(column)) = (usize::try_from(line), usize::try_from(column)) else {
            return;
        };
        self.0.resize(self.0.len().max(line + 1), Vec::new());
        let line = &mut self.0[line];
        for (index, glyph) in (column..).zip(text.chars()) {
            line.resize(line.len().max(index + 1), ' ');
            line[index] = glyph;
        }
    }

    fn lines(self) -> Vec<String> {
        let trimmed = |line: Vec<char>| String::from_iter(line).trim_end().to_owned();
        self.0.into_iter().map(trimmed).collect()
    }
}

impl AsciiBoard<'_> {
    /// The diagram as authors publish it, which the page reader reads back.
    pub fn diagram(&self) -> Vec<String> {
        match self.board.tiling() {
            Tiling::Walled => self.walled(&[]),
            Tiling::Squares => self.grid(2, 0, &[]),
            Tiling::Hexagons | Tiling::Sierpinski => self.grid(1, 0, &[]),
        }
    }

    /// The board with the named cells and units in brackets. With none it is the diagram.
    pub fn marked(&self, marks: &[String]) -> Vec<String> {
        match self.board.tiling() {
            _ if marks.is_empty() => self.diagram(),
            Tiling::Walled => self.walled(marks),
            Tiling::Squares => self.grid(3, 1, marks),
            Tiling::Hexagons | Tiling::Sierpinski => self.grid(2, 1, marks),
        }
    }

    fn glyph_on(&self, cell: Cell) -> Option<char> {
        self.position.letter_on(&self.board.name(cell)).map(self.glyph)
    }

    fn grid(&self, pitch: i32, margin: i32, marks: &[String]) -> Vec<String> {
        let (board, mut canvas) = (self.board, Canvas::default());
        let labelled = board.shape != Shape::Sierpinski;
        let [above, below] = if labelled { board.rulers() } else { Default::default() };
        // Labels of several characters end over their column, and push the columns apart.
        let overhang =
            above.iter().map(|(_, label)| label.chars().count() as i32 - 1).max().unwrap_or(0);
        let margin = margin + overhang + if board.names == Names::Slanted { pitch } else { 0 };
        let pitch = if overhang > 0 { pitch.max(overhang + 2) } else { pitch };
        let top = i32::from(!above.is_empty());
        for cell in board.cells().chain(board.holes()) {
            let (x, y) = board.xy(cell);
            let (line, column) = (board.drawn_row(cell) + top, margin + x * pitch);
            let glyph = match self.glyph_on(cell) {
                Some(glyph) => glyph,
                None if !board.is_hole(cell) => '.',
                None if board.shape == Shape::Square => '#',
                None => ' ',
            };
            match marks.contains(&board.name(cell)) {
                true => canvas.put(line, column - 1, &format!("[{glyph}]")),
                false => canvas.put(line, column, &glyph.to_string()),
            }
            if labelled {
                canvas.put(
                    line,
                    2 * margin + (board.width - 1) * pitch + 3,
                    &board.row_number(y).to_string(),
                );
            }
        }
        for (line, ruler) in [(0, above), (top + board.height, below)] {
            for (x, label) in ruler {
                canvas.put(line, margin + x * pitch + 1 - label.chars().count() as i32, &label);
            }
        }
        canvas.lines()
    }

    fn walled(&self, marks: &[String]) -> Vec<String> {
        let (width, height) = (self.board.width, self.board.height);
        let mut canvas = Canvas::default();
        let spot = |point: Point| (1 + 2 * point.y, 2 + 4 * point.x);
        let draw_unit = |canvas: &mut Canvas, unit: Unit, flat: &str, upright: &str| {
            let (line, column) = spot(unit.start);
            match unit.horizontal {
                true => canvas.put(line, column + 1, flat),
                false => canvas.put(line + 1, column - upright.len() as i32 / 2, upright),
            }
        };
        for start in (0..=height).flat_map(|y| (0..=width).map(move |x| Point { x, y })) {
            let ((line, column), name) = (spot(start), start.to_string());
            canvas.put(line, column, "+");
            for label_line in [0, 2 * height + 2] {
                canvas.put(label_line, column, &name[..1]);
            }
            for label_column in [0, 4 * width + 4] {
                canvas.put(line, label_column, &name[1..]);
            }
            if start.x < width && (start.y == 0 || start.y == height) {
                draw_unit(&mut canvas, Unit { start, horizontal: true }, "---", "");
            }
            if start.y < height && (start.x == 0 || start.x == width) {
                draw_unit(&mut canvas, Unit { start, horizontal: false }, "", "|");
            }
        }
        let units = |names: Option<&[String]>| -> Vec<Unit> {
            names.into_iter().flatten().filter_map(|name| Unit::parse(name)).collect()
        };
        let walls = units(self.position.walls.as_deref());
        for unit in &walls {
            draw_unit(&mut canvas, *unit, "---", "|");
        }
        for unit in units(self.position.holes.as_deref()) {
            // The unit has a glyph too, since markers alone are ambiguous where holes meet.
            draw_unit(&mut canvas, unit, " # ", "#");
            let markers = if unit.horizontal { [">", "<"] } else { ["v", "^"] };
            for (point, marker) in [unit.start, unit.end()].into_iter().zip(markers) {
                let (line, column) = spot(point);
                canvas.put(line, column, marker);
            }
        }
        for unit in units(Some(marks)) {
            match walls.contains(&unit) {
                true => draw_unit(&mut canvas, unit, "[-]", "[|]"),
                false => draw_unit(&mut canvas, unit, "[ ]", "[ ]"),
            }
        }
        for cell in self.board.cells().chain(self.board.holes()) {
            let (x, y) = self.board.xy(cell);
            let (line, column) = spot(Point { x, y });
            let glyph = self.glyph_on(cell).or(self.board.is_hole(cell).then_some('%'));
            if marks.contains(&self.board.name(cell)) {
                canvas.put(line + 1, column + 1, &format!("[{}]", glyph.unwrap_or(' ')));
            } else if let Some(glyph) = glyph {
                canvas.put(line + 1, column + 2, &glyph.to_string());
            }
        }
        canvas.lines()
    }
}
