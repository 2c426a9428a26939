//! Makes a game of a rule file, and refuses parts that mean nothing together.

use std::sync::Arc;

use super::StoneGame;
use super::grid::Grid;
use super::options::{
    Apart, Connection, Fewer, Links, Loop, Options, Play, Score, Superko, Tolerance, Touch,
};
use super::parts::connect::Connections;
use crate::board::{Board, BoardSpec, Shape, Tiling, Wrap};
use crate::games::core::{RuleFileError, Settings, Stones, TurnOrder};

const SHAPES: [Shape; 6] =
    [Shape::Square, Shape::Hexagon, Shape::Triangle, Shape::Rhombus, Shape::Open, Shape::OpenHex];

impl StoneGame {
    pub(super) fn of_rule_file(
        settings: &Settings,
        options: Options,
    ) -> Result<Self, RuleFileError> {
        settings.require_shape(&SHAPES)?;
        if let Some((key, need)) = unmet_need(settings, &options) {
            let why = format!("`{key}` needs {need}");
            let key = if key == "setup" { key.to_owned() } else { format!("options.{key}") };
            return Err(RuleFileError::new(key, why).or("options").or("board"));
        }
        let pieces = settings.pieces("xo?#")?;
        let board = Arc::clone(&settings.board);
        let game = Self {
            has_setup: pieces.is_some(),
            start: Stones::new(&board, pieces.unwrap_or_default()),
            ..Self::on(board, &settings.spec, &settings.order, options)
        };
        game.check_playable()?;
        Ok(game)
    }

    /// The game on an empty board.
    pub(super) fn on(
        board: Arc<Board>,
        spec: &BoardSpec,
        order: &TurnOrder,
        options: Options,
    ) -> Self {
        let has_one_step = options.play == Play::Drop && !options.dagger && !options.catch_up;
        Self {
            is_single: has_one_step && order.sequence.is_single() && !order.chicken,
            has_goal: options.line.or(options.fours).is_some()
                || !options.connect.is_empty()
                || options.loops.is_some()
                || options.shapes,
            ends_when_full: options.links != Links::Move
                && options.fewer != Fewer::Free
                && !board.shape().is_open(),
            has_setup: false,
            has_own_board: false,
            gaps_part_turns: false,
            cell_count: board.cells().count(),
            connections: Connections::new(&board, &options.connect),
            start: Stones::new(&board, []),
            grid: Grid::new(board, options.touch),
            spec: spec.clone(),
            order: order.clone(),
            options,
        }
    }

    /// Refuses a game that nobody can win, or that is won before it starts.
    fn check_playable(&self) -> Result<(), RuleFileError> {
        let board = self.board();
        if let Some(line) = self.options.line {
            let reach =
                |cell| self.grid.axes().iter().map(move |way| 1 + board.ray(cell, *way).count());
            // Most lines fit at the first cell, which spares the others.
            if line == 0 || !board.cells().flat_map(reach).any(|length| length >= line) {
                let longest = board.cells().flat_map(reach).max().unwrap_or(1);
                let why =
                    format!("`line` is {line}, but must be 1 to {longest}, the board's longest");
                return Err(RuleFileError::new("options.line", why).or("board"));
            }
        }
        if self.has_setup && self.goal_reached(&self.first_state()).is_some() {
            let goal = if self.options.line.is_some() { "row" } else { "group" };
            let why = format!("the set-up has a winning {goal} already");
            return Err(RuleFileError::new("setup", why).or("options"));
        }
        Ok(())
    }
}

/// The first key that is set without what it needs.
fn unmet_need(settings: &Settings, options: &Options) -> Option<(&'static str, &'static str)> {
    let (board, order) = (&settings.board, &settings.order);
    let (shape, play) = (board.shape(), options.play);
    let (has_squares, is_flat) = (board.tiling() == Tiling::Squares, board.wrap() == Wrap::None);
    let has_edges = is_flat && !shape.is_open();
    let has_four_sides = is_flat && matches!(shape, Shape::Square | Shape::Rhombus);
    let is_strip = shape.is_open() && settings.spec.rows.is_some();
    let connects = |kind| options.connect.contains(&kind);
    let is_scored = options.score.is_some_and(|score| score != Score::Agreed);
    let is_run = options.run.is_some_and(|[least, most]| (1..=most).contains(&least));
    let (squares, edges, drops) =
        ("square cells", "a board with edges all round", "`play = \"drop\"`");
    #[rustfmt::skip]
    let needs = [
        ("setup", settings.setup.is_some(), !shape.is_open(), "a bounded board"),
        ("play", play == Play::Tile, !has_squares, "hexagonal cells for `tile`"),
        ("play", play == Play::Shoot, settings.setup.is_some(), "a `[setup]` for `shoot`"),
        ("play", play == Play::Nearest, is_flat, "a board that does not wrap for `nearest`"),
        ("must-drop", options.must_drop, play == Play::Sesqui, "`play = \"sesqui\"`"),
        ("links", options.links != Links::None, has_squares, squares),
        ("links", options.links != Links::None, options.touch == Touch::Sides, "`touch = \"sides\"`"),
        ("links", options.links != Links::None, play == Play::Drop, drops),
        ("links", options.links != Links::None, !options.surround, "a game without `surround`"),
        ("catch-up", options.catch_up, is_scored, "a `score` that the rules count"),
        ("dagger", options.dagger, play == Play::Drop, drops),
        ("dagger", options.dagger, !options.catch_up, "a game without `catch-up`"),
        ("opening-stones", options.opening_stones.is_some(), order.chicken, "`chicken = true`"),
        ("opening-stones", options.opening_stones == Some(0), false, "to be 1 or more"),
        ("opening-isolated", options.opening_isolated, order.chicken, "`chicken = true`"),
        ("apart", options.apart == Some(Apart::Lines), is_flat, "a board that does not wrap for `lines`"),
        ("apart", options.apart == Some(Apart::Quadrants), shape == Shape::Square, "a square board for `quadrants`"),
        ("apart", options.apart == Some(Apart::Pieces), matches!(play, Play::Sesqui | Play::Shoot), "stones that move for `pieces`"),
        ("swap", options.swap, matches!(shape, Shape::Square | Shape::Rhombus | Shape::Triangle | Shape::Hexagon), "a bounded board"),
        ("swap", options.swap, !order.chicken, "a game without a chicken opening"),
        ("white-starts", options.white_starts, !order.chicken, "a game without a chicken opening"),
        ("touch", options.touch == Touch::Corners, has_squares, squares),
        ("suicide-to-win", options.suicide_to_win, options.surround && options.line.is_some(), "`surround` and a `line`"),
        ("suicide", options.suicide != Tolerance::Illegal, options.surround, "`surround`"),
        ("superko", options.superko != Superko::None, options.surround, "`surround`"),
        ("run", options.run.is_some(), options.custodian.is_some(), "`custodian`"),
        ("run", options.run.is_some(), is_run, "a least of 1 or more, then a most no smaller"),
        ("fill", options.fill, shape == Shape::Square, "a square board"),
        ("overlines", options.overlines.is_some(), options.line.is_some(), "a `line`"),
        ("fours", options.fours == Some(0), false, "to be 1 or more"),
        ("connect", connects(Connection::Down) || connects(Connection::Across), has_four_sides || is_strip, "a square, a rhombus or a strip for `down` and `across`"),
        ("connect", connects(Connection::Opposite), (has_edges || is_strip) && shape != Shape::Triangle, "opposite sides for `opposite`"),
        ("connect", connects(Connection::Y), has_edges, edges),
        ("loop", options.loops == Some(Loop::Around), !is_flat, "a board that wraps for `around`"),
        ("loop", matches!(options.loops, Some(Loop::Hollow | Loop::Any)), board.wrap() != Wrap::Both, "a board with an edge"),
        ("shapes", options.shapes, options.touch == Touch::Sides && options.links == Links::None, "groups that touch by sides alone"),
        ("score", options.score.is_some(), options.blocker.is_none(), "a game without a `blocker`"),
        ("stuck-loses", options.stuck_loses, matches!(options.fewer, Fewer::Never | Fewer::Short), "a game without passes"),
        ("out-of-turn", options.out_of_turn != Tolerance::Illegal, options.fixed_colours, "`fixed-colours`"),
    ];
    needs
        .into_iter()
        .find(|(_, is_set, is_met, _)| *is_set && !is_met)
        .map(|(key, .., need)| (key, need))
}
