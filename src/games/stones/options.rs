//! The parts that a rule file can choose.

use schemars::JsonSchema;
use serde::Deserialize;

/// The options of the `stones` family.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "StonesOptions")]
pub(crate) struct Options {
    pub play: Play,
    /// Whether each turn of `sesqui` play needs its drop.
    pub must_drop: bool,
    pub links: Links,
    pub fewer: Fewer,
    /// Whether a player whose `score` is behind may make one more move, from turn 3 on.
    pub catch_up: bool,
    /// Whether one player, at first the second, may drop one more stone and so pass that right on.
    pub dagger: bool,
    /// The most stones in a turn of a chicken opening; 1 if left out.
    pub opening_stones: Option<usize>,
    /// Whether a stone of a chicken opening must touch no other.
    pub opening_isolated: bool,
    pub apart: Option<Apart>,
    /// Whether turn 2 may be a swap of pieces or of sides.
    pub swap: bool,
    /// Whether White, `o`, has turn 1.
    pub white_starts: bool,
    pub touch: Touch,

    /// Whether groups with no liberty are captured, as in Go.
    pub surround: bool,
    /// Whether a stone that completes the `line` needs no liberty.
    pub suicide_to_win: bool,
    /// What becomes of a move that takes the last liberty of its own group of several stones.
    pub suicide: Tolerance,
    pub superko: Superko,
    pub custodian: Option<Custodian>,
    /// The least and the most stones in a run that `custodian` takes; any number if left out.
    pub run: Option<[usize; 2]>,
    /// Whether a 2 by 2 square with a diagonal of one colour and one enemy stone fills up.
    pub fill: bool,

    /// How many stones in a row win.
    pub line: Option<usize>,
    /// Whether a longer row wins too; true if left out.
    pub overlines: Option<bool>,
    /// How many rows of exactly four win.
    pub fours: Option<usize>,
    /// The sides that a winning group may join.
    pub connect: Vec<Connection>,
    #[serde(rename = "loop")]
    pub loops: Option<Loop>,
    /// Whether it wins to have every shape of four stones as a group.
    pub shapes: bool,
    /// The side that has no goal, and wins when the board is full.
    pub blocker: Option<Side>,
    /// Whether a player with no legal move has lost.
    pub stuck_loses: bool,
    pub score: Option<Score>,

    /// Whether records follow the conventions of Go programs: `x` is Black in every diagram, a
    /// move may name its colour, and the tags `RU`, `HA` and `PL` count.
    pub fixed_colours: bool,
    /// What becomes of a move by the colour that has just moved.
    pub out_of_turn: Tolerance,
}

/// What one move is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Play {
    /// An own stone on an empty cell.
    #[default]
    Drop,
    /// A drop, then an enemy stone on one of the nearest empty cells.
    Nearest,
    /// A drop, then an enemy stone one step away.
    Adjacent,
    /// A drop and a neutral stone; or two neutrals turned own, and an own stone turned neutral.
    Neutral,
    /// A drop, a step, or both.
    Sesqui,
    /// A slide and an arrow, as in Amazons.
    Shoot,
    /// Three hexagons: one enemy stone and two own.
    Tile,
}

/// How diagonal neighbours are joined.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Links {
    #[default]
    None,
    /// By a move, in place of a drop.
    Move,
    /// By each drop, where the other diagonal is free.
    Automatic,
}

/// When a turn may have fewer moves than the sequence says.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fewer {
    /// Only if it reaches the goal or fills the board.
    #[default]
    Never,
    /// One move is enough.
    Short,
    /// None is enough, and two passes running end the game.
    Pass,
    /// None is enough, and passes end nothing.
    Free,
}

/// What the stones of one turn may not share.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Apart {
    /// A group, when the turn ends.
    Groups,
    /// A row, column or diagonal.
    Lines,
    /// A quarter of the board.
    Quadrants,
    /// No stone moves twice.
    Pieces,
}

/// Where squares touch.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Touch {
    #[default]
    Sides,
    Corners,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tolerance {
    #[default]
    Illegal,
    /// It is played, with a warning.
    Warned,
    Legal,
}

/// Which earlier positions may not come back.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Superko {
    #[default]
    None,
    /// Any.
    Positional,
    /// Any with the same colour to move.
    Situational,
}

/// What becomes of a run of enemy stones between two own ones.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Custodian {
    Remove,
    Flip,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Connection {
    /// Top and bottom for `x`, left and right for `o`.
    Down,
    /// The reverse.
    Across,
    /// Any two opposite sides.
    Opposite,
    /// Three sides; on a hexagon, alternate ones.
    Y,
}

/// The loop that wins.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Loop {
    /// Round a cell that is empty or the enemy's.
    Hollow,
    /// Round any cell.
    Any,
    /// Round a board that wraps.
    Around,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Side {
    X,
    O,
}

/// What is compared, largest first, at a full board or after two passes.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Score {
    Group,
    /// Whole rows of two or more.
    Line,
    /// Groups in which every stone touches one or two others.
    Snake,
    /// Nothing: the players agree on the result.
    Agreed,
}
