//! A board as a rule file describes it.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Board, Names, Slot, naming};

/// The most columns or rows that a board may have.
pub(crate) const MAX_SIDE: usize = 64;

/// The kind of grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// A rectangle of squares, named `a1`.
    #[default]
    Square,
    /// A hexagon of hexagons, named by half-width column and row.
    Hexagon,
    /// Triangles of three triangles, named `231`.
    Sierpinski,
    /// Squares with walls between them, named by the lines at their north-west corner: `Fk`.
    Walled,
    /// A triangle of hexagons with its apex on top.
    Triangle,
    /// Rows of hexagons, each half a cell to the right of the one above.
    Rhombus,
    /// Squares without end; with `rows`, a strip.
    Open,
    /// Hexagons without end; with `rows`, a strip.
    OpenHex,
}

/// The kind of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tiling {
    Squares,
    Hexagons,
    Sierpinski,
    Walled,
}

impl Shape {
    pub fn tiling(self) -> Tiling {
        match self {
            Self::Square | Self::Open => Tiling::Squares,
            Self::Hexagon | Self::Triangle | Self::Rhombus | Self::OpenHex => Tiling::Hexagons,
            Self::Sierpinski => Tiling::Sierpinski,
            Self::Walled => Tiling::Walled,
        }
    }

    /// Whether a board of this shape is only a window on an endless one.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open | Self::OpenHex)
    }
}

/// Where row 1 is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FirstRow {
    #[default]
    Top,
    Bottom,
}

/// Which edges join their opposites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Wrap {
    #[default]
    None,
    /// The last column touches the first.
    Columns,
    /// The last row touches the first.
    Rows,
    Both,
}

/// The `[board]` table.
#[derive(Clone, Debug, Default, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(transform = limit_sides)]
pub(crate) struct BoardSpec {
    pub shape: Shape,
    /// Cells along one side; for a Sierpinski board, the digits in a cell's name.
    pub size: Option<usize>,
    /// Columns of a rectangle or rhombus, in place of `size`.
    pub columns: Option<usize>,
    /// Rows of a rectangle, rhombus or strip, in place of `size`.
    pub rows: Option<usize>,
    /// Cells that do not exist.
    pub holes: Vec<String>,
    pub first_row: FirstRow,
    pub wrap: Wrap,
    /// The row numbers in the order in which the rows touch, if not 1, 2, 3, ...
    pub row_order: Vec<usize>,
    pub names: Names,
    /// The place in the alphabet of the leftmost column's letter, from 0.
    #[serde(skip)]
    pub first_column: i32,
}

/// The columns and rows that an open board shows before any stone is played.
const WINDOW: (i32, i32) = (19, 15);

/// The key of `[board]` that is wrong, and why.
pub(crate) type Flaw = (&'static str, String);

impl BoardSpec {
    /// A rectangle of squares with row 1 at the bottom, as in chess.
    pub fn rectangle(columns: usize, rows: usize) -> Self {
        Self {
            columns: Some(columns),
            rows: Some(rows),
            first_row: FirstRow::Bottom,
            ..Self::default()
        }
    }

    pub fn build(&self) -> Result<Board, Flaw> {
        let (width, height) = self.extent()?;
        let origin = match (self.names, self.rows) {
            (Names::Pairs, None) if self.shape.is_open() => (-WINDOW.0 / 2, -WINDOW.1 / 2 - 1),
            _ => (self.first_column, 0),
        };
        self.lay_out((width, height), origin, 0)
    }

    /// The part of an open board between these coordinates. Among hexagons, `anchor` is a cell.
    pub fn window(
        &self,
        columns: RangeInclusive<i32>,
        rows: RangeInclusive<i32>,
        anchor: (i32, i32),
    ) -> Result<Board, Flaw> {
        let rows = self.rows.map_or(rows, |count| 0..=count as i32 - 1);
        let origin = (*columns.start(), *rows.start());
        let parity = (anchor.0 - origin.0 + anchor.1 - origin.1).rem_euclid(2);
        self.lay_out((columns.count(), rows.count()), origin, parity)
    }

    fn lay_out(
        &self,
        (width, height): (usize, usize),
        origin: (i32, i32),
        parity: i32,
    ) -> Result<Board, Flaw> {
        self.names.check_fits(self.shape).map_err(|why| ("names", why.to_owned()))?;
        if self.shape != Shape::Square && self.wrap != Wrap::None {
            return Err(("wrap", "only a square board can wrap round".into()));
        }
        let coordinates: Vec<(u8, u8)> =
            (0..height).flat_map(|y| (0..width).map(move |x| (x as u8, y as u8))).collect();
        let size = (width as i32, height as i32);
        let slot = |&(x, y): &(u8, u8)| match self.holds(x.into(), y.into(), size, parity) {
            true => Slot::Open,
            false => Slot::Outside,
        };
        let mut board = Board {
            shape: self.shape,
            width: width as i32,
            height: height as i32,
            first_row: match self.shape {
                Shape::Sierpinski | Shape::Walled => FirstRow::Top,
                _ => self.first_row,
            },
            names: self.names,
            origin,
            wrap: self.wrap,
            row_order: self.row_order(height)?,
            slots: coordinates.iter().map(slot).collect(),
            coordinates,
        };
        for name in &self.holes {
            let cell = board.parse_cell_or_hole(name);
            board.cut_out(cell.ok_or_else(|| ("holes", board.why_no_cell(name)))?);
        }
        if board.cells().next().is_none() {
            return Err(("holes", "every cell is a hole".into()));
        }
        Ok(board)
    }

    fn extent(&self) -> Result<(usize, usize), Flaw> {
        let side = |key: &'static str, own: Option<usize>, most: usize| {
            let key = if own.is_some() { key } else { "size" };
            match own.or(self.size) {
                None => Err(("size", "the board needs a `size`".to_owned())),
                Some(length) if (1..=most).contains(&length) => Ok(length),
                Some(length) => Err((
                    key,
                    format!(
                        "`{key}` is {length}, but must be 1 to {most}: \
                         the limit of a board is {MAX_SIDE} by {MAX_SIDE} named columns and rows"
                    ),
                )),
            }
        };
        let rectangle =
            |most| Ok((side("columns", self.columns, most)?, side("rows", self.rows, most)?));
        match self.shape {
            Shape::Square => rectangle(MAX_SIDE),
            // Lines are lettered, and there is one more line than cells.
            Shape::Walled => rectangle(25),
            Shape::Hexagon => {
                let most = if self.names == Names::Slanted { 13 } else { MAX_SIDE.div_ceil(4) };
                side("size", None, most).map(|n| (4 * n - 3, 2 * n - 1))
            }
            Shape::Sierpinski => side("size", None, 5).map(|n| ((2 << n) - 1, 1 << n)),
            Shape::Triangle => side("size", None, 26).map(|n| (2 * n - 1, n)),
            Shape::Rhombus => {
                let (columns, rows) = rectangle(if self.names == Names::Plain { 22 } else { 26 })?;
                Ok((2 * columns + rows - 2, rows))
            }
            Shape::Open | Shape::OpenHex if !self.holes.is_empty() => {
                Err(("holes", "an open board cannot have holes".to_owned()))
            }
            Shape::Open | Shape::OpenHex => {
                let rows = self.rows.or(Some(WINDOW.1 as usize));
                Ok((WINDOW.0 as usize, side("rows", rows, MAX_SIDE)?))
            }
        }
    }

    /// Whether the shape has a cell at these coordinates.
    fn holds(&self, x: i32, y: i32, (width, height): (i32, i32), parity: i32) -> bool {
        let drawn = if self.first_row == FirstRow::Top { y } else { height - 1 - y };
        let is_within = |first: i32, last: i32| (first..=last).contains(&x) && (x - first) % 2 == 0;
        match self.shape {
            Shape::Square | Shape::Walled | Shape::Open => true,
            Shape::OpenHex => (x + y) % 2 == parity,
            Shape::Triangle => is_within(height - 1 - drawn, height - 1 + drawn),
            Shape::Rhombus => is_within(drawn, drawn + width - height),
            Shape::Hexagon => {
                let (across, down) = ((x - (height - 1)).abs(), (y - height / 2).abs());
                (across + down) % 2 == 0 && across + down < height
            }
            Shape::Sierpinski => naming::sierpinski_digits(x, y, height).is_some(),
        }
    }

    fn row_order(&self, height: usize) -> Result<Option<Vec<i32>>, Flaw> {
        if self.row_order.is_empty() {
            return Ok(None);
        }
        let mut sorted = self.row_order.clone();
        sorted.sort_unstable();
        if self.shape != Shape::Square || !sorted.into_iter().eq(1..=height) {
            let why = format!("`row-order` must name each of a square board's {height} rows once");
            return Err(("row-order", why));
        }
        Ok(Some(self.row_order.iter().map(|row| *row as i32 - 1).collect()))
    }
}

/// Adds to the schema the longest side that [`BoardSpec::extent`] allows for each shape.
fn limit_sides(schema: &mut schemars::Schema) {
    use serde_json::json;
    let sides = |most: usize| {
        let side = json!({"minimum": 1, "maximum": most});
        json!({"properties": {"size": side, "columns": side, "rows": side}})
    };
    let of_shape = |(shape, most)| json!({"if": {"properties": {"shape": {"const": shape}}, "required": ["shape"]}, "then": sides(most)});
    let shapes =
        [("hexagon", 16), ("sierpinski", 5), ("walled", 25), ("triangle", 26), ("rhombus", 26)];
    schema.insert(
        "allOf".to_owned(),
        std::iter::once(sides(MAX_SIDE)).chain(shapes.map(of_shape)).collect(),
    );
}
