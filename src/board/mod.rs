//! Geometry that every family shares: cell names, steps, and coordinates to draw.

mod boxed;
mod fen;
mod glyphs;
mod naming;
mod placing;
mod sides;
mod sketch;
mod spec;
pub(crate) mod walls;

pub(crate) use boxed::{boxed_ranks, is_boxed_rank};
pub(crate) use fen::fen_in;
pub(crate) use glyphs::{is_other_shape, is_ruler, may_be_turned, read_glyphs};
pub(crate) use naming::{Names, column_index, column_letter};
pub(crate) use placing::Placing;
pub(crate) use sketch::AsciiBoard;
pub(crate) use spec::{BoardSpec, FirstRow, MAX_SIDE, Shape, Tiling, Wrap};

/// A cell of one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    /// A number below [`Board::slots`], to index a board's contents.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A step, in columns and in row numbers: `(0, 1)` leads from `a1` to `a2`. A hexagon's columns
/// are half a cell wide, so there a step along a row is `(2, 0)`.
pub(crate) type Step = (i32, i32);

pub(crate) const ORTHOGONAL: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub(crate) const ALL_EIGHT: [Step; 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const HEXAGONAL: [Step; 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

/// What a pair of coordinates is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Open,
    Hole,
    Outside,
}

/// The cells of a game and how they join. Coordinates count from 0: `x` is the column, and `y` the
/// row's number less one, wherever row 1 is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    shape: Shape,
    width: i32,
    height: i32,
    first_row: FirstRow,
    wrap: Wrap,
    names: Names,
    /// What the names add to the coordinates.
    origin: (i32, i32),
    /// The rows in the order in which they touch, if that is not by number.
    row_order: Option<Vec<i32>>,
    slots: Vec<Slot>,
    /// Column and row of each slot, since dividing is slow.
    coordinates: Vec<(u8, u8)>,
}

impl Board {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn tiling(&self) -> Tiling {
        self.shape.tiling()
    }

    pub fn names(&self) -> Names {
        self.names
    }

    /// The number of columns; among hexagons, of half-width ones.
    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn first_row(&self) -> FirstRow {
        self.first_row
    }

    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The length of a list that [`Cell::index`] can index.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// How many names the board's columns and rows can spell, whether or not each is a cell.
    /// With slanted names only the cells count.
    pub fn name_count(&self) -> usize {
        if self.names == Names::Slanted { self.cells().count() } else { self.slots() }
    }

    /// Every cell that can hold a piece.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.slots_of(Slot::Open)
    }

    /// The cells that are cut out of the shape.
    pub fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        self.slots_of(Slot::Hole)
    }

    fn slots_of(&self, kind: Slot) -> impl Iterator<Item = Cell> + '_ {
        let numbered = self.slots.iter().zip(0..);
        numbered.filter_map(move |(slot, index)| (*slot == kind).then_some(Cell(index)))
    }

    pub fn is_hole(&self, cell: Cell) -> bool {
        self.slots[cell.index()] == Slot::Hole
    }

    /// Cuts a cell out of the board.
    pub fn cut_out(&mut self, cell: Cell) {
        self.slots[cell.index()] = Slot::Hole;
    }

    /// The cell at these coordinates, unless it is a hole.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> Option<Cell> {
        self.cell_or_hole(x, y).filter(|cell| !self.is_hole(*cell))
    }

    #[inline]
    pub fn cell_or_hole(&self, x: i32, y: i32) -> Option<Cell> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let cell = inside.then(|| Cell((y * self.width + x) as u16))?;
        (self.slots[cell.index()] != Slot::Outside).then_some(cell)
    }

    #[inline]
    pub fn xy(&self, cell: Cell) -> (i32, i32) {
        let (x, y) = self.coordinates[cell.index()];
        (x.into(), y.into())
    }

    /// How many steps of `(0, 1)` the cell is from the board's first edge. It is `y` unless the
    /// rows touch in an order of their own.
    #[inline]
    pub fn depth(&self, cell: Cell) -> i32 {
        let (_, y) = self.xy(cell);
        match &self.row_order {
            None => y,
            Some(order) => order.iter().position(|row| *row == y).unwrap_or(0) as i32,
        }
    }

    /// The cell one step away. A hole stops a step as the edge does, but a longer step leaps it.
    #[inline]
    pub fn step(&self, from: Cell, step: Step) -> Option<Cell> {
        self.step_or_hole(from, step).filter(|cell| !self.is_hole(*cell))
    }

    #[inline]
    pub fn step_or_hole(&self, from: Cell, (dx, dy): Step) -> Option<Cell> {
        let (mut x, mut depth) = (self.xy(from).0 + dx, self.depth(from) + dy);
        if matches!(self.wrap, Wrap::Columns | Wrap::Both) {
            x = x.rem_euclid(self.width);
        }
        if matches!(self.wrap, Wrap::Rows | Wrap::Both) {
            depth = depth.rem_euclid(self.height);
        }
        let y = match &self.row_order {
            None => depth,
            Some(order) => *order.get(usize::try_from(depth).ok()?)?,
        };
        self.cell_or_hole(x, y)
    }

    /// The cells met by repeating a step, up to an edge or hole, or until the line comes round.
    pub fn ray(&self, from: Cell, step: Step) -> impl Iterator<Item = Cell> + '_ {
        std::iter::successors(self.step(from, step), move |cell| self.step(*cell, step))
            .take_while(move |cell| *cell != from)
    }

    /// The steps to cells that share a side. The first half are one of each opposite pair.
    pub fn side_steps(&self) -> &'static [Step] {
        match self.tiling() {
            Tiling::Squares | Tiling::Walled => &ORTHOGONAL,
            Tiling::Hexagons => &HEXAGONAL,
            Tiling::Sierpinski => &[],
        }
    }

    /// The steps along which cells are in line, with a square board's diagonals. The first half
    /// are one of each opposite pair.
    pub fn line_steps(&self) -> &'static [Step] {
        match self.tiling() {
            Tiling::Squares => &ALL_EIGHT,
            _ => self.side_steps(),
        }
    }

    /// The cells that share a side with one.
    #[inline]
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.side_steps().iter().filter_map(move |step| self.step(cell, *step))
    }

    /// The cells that are one step from one, with a square board's diagonals.
    #[inline]
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.line_steps().iter().filter_map(move |step| self.step(cell, *step))
    }

    /// The row on which a cell is drawn, from the top.
    pub fn drawn_row(&self, cell: Cell) -> i32 {
        self.drawn_y(self.xy(cell).1)
    }

    /// Turns `y` into the row drawn, and back.
    pub fn drawn_y(&self, y: i32) -> i32 {
        match self.first_row {
            FirstRow::Top => y,
            FirstRow::Bottom => self.height - 1 - y,
        }
    }

    /// The cells and holes of each row as drawn: top to bottom, left to right.
    pub fn drawn_rows(&self) -> Vec<Vec<Cell>> {
        let row = |drawn| {
            let y = self.drawn_y(drawn);
            (0..self.width).filter_map(|x| self.cell_or_hole(x, y)).collect()
        };
        (0..self.height).map(row).collect()
    }
}
