//! A record's boards: the one that steps through its turns, and those beside its diagrams.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use maud::{Markup, Render, html};

use super::Case;
use crate::record::{DiagramStatus, DiagramVerdict, Difference, DifferenceKind};
use crate::write::svg::{Easel, Scene, Symbol, definition, placed};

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
                @for (id, drawing) in &self.grounds { g id=(id) { (drawing) } }
                @for symbol in &self.symbols { (definition(*symbol)) }
            } }
        }
    }
}

pub(super) struct Boards {
    easel: Easel,
    /// The id of the empty board.
    ground: String,
    pub stock: Stock,
}

impl Boards {
    pub fn new(easel: Easel) -> Self {
        let (drawing, mut hasher) = (easel.ground(), DefaultHasher::new());
        drawing.0.hash(&mut hasher);
        let ground = format!("ground{:x}", hasher.finish());
        let stock = Stock { grounds: [(ground.clone(), drawing)].into(), symbols: BTreeSet::new() };
        Self { easel, ground, stock }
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

    /// The sprites that come or go at each step, as `id x y,id x y;...`. The first step sets up
    /// the board, and the turn at fault adds its legal moves and its marks.
    fn changes(&mut self, case: &Case) -> String {
        let replay = &case.judged.replay;
        let played = replay.steps().iter().chain(&replay.epilogue).map(|step| &step.state);
        let (mut shown, mut steps) = (Scene::new(), Vec::new());
        let mut note = |changed: Scene| {
            self.stock.symbols.extend(changed.iter().map(|sprite| sprite.symbol));
            let words = changed
                .iter()
                .map(|sprite| format!("{} {} {}", sprite.symbol, sprite.at.0, sprite.at.1));
            steps.push(words.collect::<Vec<_>>().join(","));
        };
        for scene in replay.start.iter().chain(played).map(|state| self.easel.scene_of(state)) {
            note(&shown ^ &scene);
            shown = scene;
        }
        if let Some(fault) =
            replay.verdict.fault.as_ref().filter(|_| case.turn_at_fault().is_some())
        {
            let before = replay.before_fault().map(|state| &shown ^ &self.easel.scene_of(state));
            note(&before.unwrap_or_default() | &self.easel.marks(&fault.cells));
        }
        steps.join(";")
    }

    /// The script fills it in.
    pub fn stepping(&mut self, case: &Case) -> Markup {
        let changes = self.changes(case);
        self.board("The board", html! { g data-changes=(changes) {} })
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

    pub fn beside_diagram(&mut self, case: &Case, diagram: &DiagramVerdict) -> Markup {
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
                    (self.figure(&format!("{caption} after turn {turn}"), reached, &marked))
                    (self.figure("As published", self.easel.scene(&diagram.published), &marked))
                }
                @if !marked.is_empty() { ul.differences { @for found in &diagram.differences { (self.difference(found)) } } }
                @if let Some(turn) = diagram.matches_turn { p { "It shows the position after turn " (turn) "." } }
            }
        }
    }
}
