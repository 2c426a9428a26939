//! The one drawing of a board, for `show --format svg` and for the site. A position is a set of
//! sprites on an empty board, so a game can be stored as the sprites that each turn changes.

mod chessmen;
mod goban;
mod ground;
mod look;
mod plan;
mod sides;
mod symbol;

use std::collections::BTreeSet;
use std::sync::Arc;

use maud::{Markup, html};

use self::plan::Plan;
pub(crate) use self::plan::Spot;
use self::symbol::Shade;
pub(crate) use self::symbol::Symbol;
use crate::board::{Board, FirstRow, Tiling};
use crate::games::core::State;
use crate::games::{Game, Look};
use crate::record::Position;
use crate::write::plain;

const FONT: &str = "system-ui, sans-serif";
const FACINGS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const VOLCANO_STATES: [&str; 3] = ["asleep", "awake", "erupted"];

/// A symbol in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sprite {
    pub symbol: Symbol,
    pub at: Spot,
}

/// Sprites in the order in which they are painted.
pub(crate) type Scene = BTreeSet<Sprite>;

/// A game's board, ready for its positions to be drawn.
pub(crate) struct Easel {
    board: Arc<Board>,
    look: Look,
    scored: bool,
    /// For each colour, the sides that it tries to join.
    sides: [u8; 2],
    has_hands: bool,
}

impl Easel {
    pub fn new(game: &Game, state: &State) -> Self {
        let Position { score, hand, .. } = state.position();
        Self {
            board: state.board(),
            look: game.look(),
            scored: score.is_some(),
            has_hands: hand.is_some(),
            sides: game.engine().sides_to_join(),
        }
    }

    fn plan(&self) -> Plan<'_> {
        Plan { board: &self.board, scored: self.scored, has_hands: self.has_hands }
    }

    pub fn size(&self) -> Spot {
        self.plan().size()
    }

    /// The empty board.
    pub fn ground(&self) -> Markup {
        let ground = ground::draw(&self.plan(), self.look, self.sides);
        html! { g font-family=(FONT) text-anchor="middle" { (ground) } }
    }

    /// The middle and the name of each cell.
    pub fn cells(&self) -> Vec<(Spot, String)> {
        self.board.cells().map(|cell| (self.plan().centre(cell), self.board.name(cell))).collect()
    }

    /// The sprites of a state, which may have lost cells since the easel's.
    pub fn scene_of(&self, state: &State) -> Scene {
        if let Some(stones) = state.bare_stones() {
            let sprite = |cell| {
                let symbol = self.look.symbol(&self.board, stones.on(cell)?);
                Some(Sprite { symbol, at: self.plan().centre(cell) })
            };
            return self.board.cells().filter_map(sprite).collect();
        }
        let (mut scene, board) = (self.scene(&state.position()), state.board());
        let lost = board.holes().filter_map(|hole| self.board.parse(&board.name(hole)));
        scene.extend(lost.map(|cell| Sprite { symbol: Symbol::Pit, at: self.plan().centre(cell) }));
        scene
    }

    /// The sprites of a position. A diagram may name what is not on the board, which is left out.
    pub fn scene(&self, position: &Position) -> Scene {
        let plan = self.plan();
        let on_cell = |name: &str, symbol| Some(Sprite { symbol, at: plan.cell_named(name)? });
        let piece = |(name, letter): (&String, &String)| on_cell(name, self.piece(letter)?);
        let mut scene: Scene = position.cells.iter().filter_map(piece).collect();
        if self.board.tiling() == Tiling::Sierpinski {
            // The names stand on the cells, so a stone bears the one that it hides.
            let name = |(name, letter): (&String, &String)| match self.piece(letter)? {
                Symbol::Stone(shade) => on_cell(name, Symbol::Name(shade, name.parse().ok()?)),
                _ => None,
            };
            scene.extend(position.cells.iter().filter_map(name));
        }
        scene.extend(self.on_units(position.walls.iter().flatten(), Symbol::Wall));
        scene.extend(self.on_units(position.holes.iter().flatten(), Symbol::Gap));
        for [a, b] in position.links.iter().flatten() {
            for (from, to) in [(a, b), (b, a)] {
                let half = self.half_link(position, from, to);
                scene.extend(half.and_then(|symbol| on_cell(from, symbol)));
            }
        }
        for (name, way) in position.facing.iter().flatten() {
            scene.extend(self.facing(way).and_then(|symbol| on_cell(name, symbol)));
        }
        if let Some(volcano) = &position.volcano {
            let state =
                VOLCANO_STATES.iter().position(|state| *state == volcano.state).unwrap_or(0);
            scene.extend(on_cell(&volcano.at, Symbol::Volcano(state as u8)));
        }
        if let Some((x, y)) =
            position.frozen.as_ref().and_then(|name| self.board.coordinates_of(name))
        {
            let frozen = self
                .board
                .cells()
                .filter(|cell| self.board.xy(*cell).0 == x || self.board.xy(*cell).1 == y);
            scene
                .extend(frozen.map(|cell| Sprite { symbol: Symbol::Frost, at: plan.centre(cell) }));
        }
        for (row, held) in position.hands().iter().enumerate().filter(|_| self.has_hands) {
            for (index, (letter, count)) in held.iter().enumerate() {
                let at = plan.in_hand(row, index, held.len());
                let badge = (*count > 1).then_some(Symbol::Count(*count));
                let symbols = self.piece(letter).into_iter().chain(badge);
                scene.extend(symbols.map(|symbol| Sprite { symbol, at }));
            }
        }
        let score = position.score.filter(|_| self.scored);
        scene.extend(score.map(|score| Sprite { symbol: Symbol::Score(score), at: plan.footer() }));
        scene
    }

    pub fn piece(&self, letter: &str) -> Option<Symbol> {
        Some(self.look.symbol(&self.board, letter.chars().next()?))
    }

    /// Each stone draws its own half of a link, so that one may cross an edge that wraps.
    fn half_link(&self, position: &Position, from: &str, to: &str) -> Option<Symbol> {
        let shade = if position.letter_on(from)? == 'o' { Shade::Light } else { Shade::Dark };
        let (from, to) = (self.board.parse(from)?, self.board.parse(to)?);
        let down = self.plan().down();
        let steps = [(1, down), (-1, down), (-1, -down), (1, -down)];
        let way = steps.iter().position(|step| self.board.step(from, *step) == Some(to))?;
        Some(Symbol::Link(shade, way as u8))
    }

    /// North is towards the higher rows, wherever they are drawn.
    fn facing(&self, way: &str) -> Option<Symbol> {
        let eighths = FACINGS.iter().position(|name| *name == way)? as u8;
        Some(Symbol::Facing(match self.board.first_row() {
            FirstRow::Bottom => eighths,
            FirstRow::Top => (12 - eighths) % 8,
        }))
    }

    fn on_units<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
        symbol: fn(bool) -> Symbol,
    ) -> impl Iterator<Item = Sprite> {
        let units = names.filter_map(|name| self.plan().unit_named(name));
        units.map(move |(at, horizontal)| Sprite { symbol: symbol(horizontal), at })
    }

    /// Outlines round the named cells and units.
    pub fn marks(&self, names: &[String]) -> Scene {
        let cells = names.iter().filter_map(|name| self.plan().cell_named(name));
        let cells = cells.map(|at| Sprite { symbol: Symbol::MarkedCell, at });
        cells.chain(self.on_units(names.iter(), Symbol::MarkedUnit)).collect()
    }
}

/// What [`placed`] refers to, for a `defs` element.
pub(crate) fn definition(symbol: Symbol) -> Markup {
    html! { g id=(symbol) font-family=(FONT) text-anchor="middle" { (symbol.draw()) } }
}

pub(crate) fn placed(scene: &Scene) -> Markup {
    html! {
        @for Sprite { symbol, at: (x, y) } in scene {
            use href={ "#" (symbol) } x=(x) y=(y) {}
        }
    }
}

/// A state as an SVG file that needs nothing else.
pub(crate) fn picture(game: &Game, state: &State) -> String {
    let easel = Easel::new(game, state);
    let scene = easel.scene_of(state);
    let symbols: BTreeSet<Symbol> = scene.iter().map(|sprite| sprite.symbol).collect();
    let (width, height) = easel.size();
    let title = plain::line(game.title()).replace(['\u{fffe}', '\u{ffff}'], " ");
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img" {
            title { (title) }
            defs { @for symbol in symbols { (definition(symbol)) } }
            (easel.ground())
            (placed(&scene))
        }
    };
    picture.into_string() + "\n"
}
