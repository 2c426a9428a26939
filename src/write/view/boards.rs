//! A record's boards: the one that steps through its turns, and those beside its diagrams.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use maud::{Markup, Render, html};

use super::Case;
use super::numbers::Numbers;
use crate::games::core::State;
use crate::record::{DiagramStatus, DiagramVerdict, Difference, DifferenceKind};
use crate::write::svg::{Easel, Scene, Spot, Sprite, Symbol, definition, placed};

/// What a record's boards refer to. A page holds each once, for all its records.
#[derive(Default)]
pub(crate) struct Stock {
    /// The drawings of the empty boards, by their ids.
    grounds: BTreeMap<String, Markup>,
    symbols: BTreeSet<Symbol>,
}

impl Stock {
    pub fn merge(&mut self, other: Self) {
        self.grounds.extend(other.grounds);
        self.symbols.extend(other.symbols);
    }
}

impl Render for Stock {
    fn render(&self) -> Markup {
        html! {
            svg.stock aria-hidden="true" { defs {
                @for drawing in self.grounds.values() { (drawing) }
                @for symbol in &self.symbols { (definition(*symbol)) }
            } }
        }
    }
}

pub(super) struct Boards {
    easel: Easel,
    /// The id of the empty board.
    ground: String,
    /// The index of the cell at each spot, in the list that the empty board has.
    cells: HashMap<Spot, usize>,
    /// The sprites that come or go at each step, as `id cell,id x y;...`. The first step sets up
    /// the board.
    changes: String,
    pub stock: Stock,
}

impl Boards {
    pub fn new(easel: Easel) -> Self {
        let (drawing, cells, mut hasher) = (easel.ground(), easel.cells(), DefaultHasher::new());
        let names: String = cells.iter().map(|((x, y), name)| format!("{x} {y} {name};")).collect();
        (&drawing.0, &names).hash(&mut hasher);
        let ground = format!("ground{:x}", hasher.finish());
        let drawing = html! { g id=(ground) data-cells=(names) { (drawing) } };
        let stock = Stock { grounds: [(ground.clone(), drawing)].into(), symbols: BTreeSet::new() };
        let cells = cells.into_iter().map(|(at, _)| at).zip(0..).collect();
        Self { easel, ground, cells, changes: String::new(), stock }
    }

    pub fn scene_of(&self, state: &State) -> Scene {
        self.easel.scene_of(state)
    }

    pub fn marks(&self, names: &[String]) -> Scene {
        self.easel.marks(names)
    }

    fn board(&self, label: &str, content: Markup) -> Markup {
        let (width, height) = self.easel.size();
        html! {
            svg.board viewBox={ "0 0 " (width) " " (height) } width=(width * 3 / 2) role="img" aria-label=(label) {
                use href={ "#" (self.ground) } {}
                (content)
            }
        }
    }

    pub fn step(&mut self, from: &Scene, to: &Scene) {
        for (index, Sprite { symbol, at }) in from.symmetric_difference(to).enumerate() {
            self.stock.symbols.insert(*symbol);
            self.changes.extend((index > 0).then_some(','));
            let _ = match self.cells.get(at) {
                Some(cell) => write!(self.changes, "{symbol} {cell}"),
                None => write!(self.changes, "{symbol} {} {}", at.0, at.1),
            };
        }
        self.changes.push(';');
    }

    /// The script fills it in.
    pub fn stepping(&self) -> Markup {
        self.board("The board", html! { g data-changes=(self.changes) {} })
    }

    fn figure(&mut self, caption: &str, mut scene: Scene, marked: &[String]) -> Markup {
        scene.extend(self.easel.marks(marked));
        self.stock.symbols.extend(scene.iter().map(|sprite| sprite.symbol));
        html! { figure { figcaption { (caption) } (self.board(caption, placed(&scene))) } }
    }

    fn difference(&self, Difference { kind, at, reached, published }: &Difference) -> Markup {
        let thing = |what: Option<&str>| {
            let piece = what
                .filter(|_| *kind == DifferenceKind::Cell)
                .and_then(|letter| self.easel.piece(letter));
            html! {
                @if let Some(piece) = piece {
                    svg.piece viewBox="-20 -20 40 40" aria-hidden="true" { use href={ "#" (piece) } {} }
                }
                @if let Some(what) = what { code { (what) } } @else { "nothing" }
            }
        };
        html! {
            li { b { (at) } ": the moves give " (thing(reached.as_deref())) ", the diagram has " (thing(published.as_deref())) }
        }
    }

    pub fn beside_diagram(
        &mut self,
        case: &Case,
        numbers: &Numbers,
        diagram: &DiagramVerdict,
    ) -> Markup {
        let when = |turn| match turn {
            0 => "at the start".to_owned(),
            _ => format!("after {}", numbers.cite(&case.judged.record, turn)),
        };
        let turn = diagram.after_turn.min(case.judged.replay.legal_turns());
        let reached = case
            .judged
            .replay
            .after(turn)
            .map(|state| self.easel.scene_of(state))
            .unwrap_or_default();
        let marked: Vec<String> =
            diagram.differences.iter().map(|found| found.at.clone()).collect();
        let (heading, caption) = match diagram.status {
            DiagramStatus::Match => ("The diagram matches", "Reached"),
            DiagramStatus::Mismatch => ("The diagram differs", "Reached"),
            DiagramStatus::Unreached => ("The diagram is not reached", "Last legal position,"),
        };
        html! {
            section.diagram {
                h2 { (heading) }
                div.pair {
                    (self.figure(&format!("{caption} {}", when(turn)), reached, &marked))
                    (self.figure("As published", self.easel.scene(&diagram.published), &marked))
                }
                @if !marked.is_empty() { ul.differences { @for found in &diagram.differences { (self.difference(found)) } } }
                @if let Some(turn) = diagram.matches_turn { p { "It shows the position " (when(turn)) "." } }
            }
        }
    }
}
