//! SGF and GGF. A tree names its game and separates its moves, so it gives turns, as JSON does.

mod diagrams;
pub(crate) mod fast;
mod go_line;
mod grid;
mod kind;
mod node;
mod start;
mod step;
mod tree;
mod turns;
mod value;

pub(crate) use diagrams::diagrams_in;
pub(crate) use go_line::GoLine;
pub(crate) use grid::{Grid, is_letter_pair, is_name};
pub(crate) use kind::Kind;
pub(crate) use node::{garbled, is_resignation};
pub(crate) use start::{first_due, is_tag_name, setup_of_nodes};
pub(crate) use step::{
    Colour, Order, PASS, RESIGN, SWAP_PIECES, SWAP_SIDES, Step, setup_colour, setup_name,
};
pub(crate) use tree::Tree;
pub(crate) use value::{escaped, respelled, simple_text};

use self::node::{Node, NodeReader};
use self::turns::Line;
use super::too_many_turns;
use crate::games::Game;
use crate::record::{Claim, Gap, MAX_TURNS, Record, WrittenRow};

/// A private property, for what GGF writes behind a move: `//0.01`.
const GGF_NOTE: &str = "XG";

impl Tree<'_> {
    /// The record, with spans but no lines or columns; or the limit that it passes.
    pub fn record(&self, game: Option<&Game>) -> Result<Record, String> {
        self.check_room()?;
        let mut record = Record { warnings: self.warnings.clone(), ..Record::unknown() };
        let is_tag = self.read_tags(&mut record.tags);
        let Some(game) = game else {
            let text = self.words().collect::<Vec<_>>().join(" ");
            record.rows = vec![WrittenRow { text, ..WrittenRow::default() }];
            return Ok(record);
        };
        (record.game, record.rules) = (Some(game.id().to_owned()), game.carried_rules());
        record.broken.clone_from(&self.broken);
        let kind = Kind::of(game).or(self.kind().ok()).unwrap_or(Kind::Go);
        self.read_drawn_tags(kind, &mut record.tags);
        match (self.fault_of_size(kind), game.start(&record)) {
            (Some(fault), _) => record.broken = Some(fault),
            // The referee will say why the game has no such board.
            (_, Err(_)) => {}
            (_, Ok(start)) => {
                let (grid, is_flipped) =
                    (&Grid::new(kind, start.board()), kind == Kind::Hex && self.is_little_golem());
                read_play(
                    &NodeReader { tree: self, grid, is_flipped, is_tag: &is_tag },
                    &mut record,
                )?;
            }
        }
        self.check_room()?;
        let rest = record.broken.as_ref().and_then(|fault| fault.span.as_ref());
        record.remainder = rest.map(|span| self.text[span.start..self.span.end].to_owned());
        Ok(record)
    }

    /// The tree as it is written, for a record that cannot be written from its turns. It has its
    /// opening `(;`, says that it is in UTF-8 if it names an encoding, and names the game
    /// that it was read as, if that is not its own.
    pub fn kept_text(&self, kind: Option<Kind>) -> String {
        let mut text = self.text[self.span.clone()].to_owned();
        if let Some(label) = self.first_named("CA").map(|it| &it.span) {
            text.replace_range(
                label.start - self.span.start..label.end - self.span.start,
                "CA[UTF-8]",
            );
        }
        let inside = text.strip_prefix('(').unwrap_or(&text);
        let (space, nodes) = inside.split_at(inside.len() - inside.trim_start().len());
        let game = kind
            .filter(|kind| self.kind() != Ok(*kind))
            .map(|kind| format!("GM[{}]", kind.number()));
        format!("({space};{}{}", game.unwrap_or_default(), nodes.strip_prefix(';').unwrap_or(nodes))
    }

    fn result(&self) -> Option<Claim> {
        let property = self.first_named("RE")?;
        let text = simple_text(self.value(property));
        Some(Claim { span: Some(property.span.clone()), ..Claim::new(text) })
    }
}

fn read_play(reader: &NodeReader, record: &mut Record) -> Result<(), String> {
    let (NodeReader { tree, grid, .. }, kind) = (reader, reader.grid.kind);
    let (mut nodes, mut faults) = reader.line(0);
    let drawn = tree.drawn_stones(grid).unwrap_or_else(|fault| {
        faults.insert(0, (0, *fault));
        Vec::new()
    });
    if let Some((count, fault)) = faults.into_iter().next() {
        nodes.truncate(count);
        record.broken = Some(fault);
    }
    record.claims.extend(nodes.iter().find_map(resignation).into_iter().chain(tree.result()));
    let handicap = start::handicap(kind, &record.tags);
    if let Some(stones) = handicap {
        start::place_handicap(&mut nodes, grid, stones);
    }
    node::mark_late_move(&mut nodes);
    start::take_opening(&mut nodes, &drawn, record, handicap.is_some());
    nodes.retain(|node| !node.is_spent());

    let due = first_due(kind, &record.tags);
    let first = nodes.iter().find_map(Node::play).map_or(due, |(colour, _)| colour);
    let is_bare = record.setup.is_none()
        && nodes.iter().find(|node| !node.steps.is_empty()).is_none_or(|it| it.play().is_some());
    if handicap.is_some() && first == Colour::White && is_bare && record.broken.is_none() {
        record.gaps.push(Gap::default());
    }
    let names =
        [first, first.other()].map(|colour| record.tags.get(&format!("P{}", colour.name())));
    if names.iter().flatten().any(|name| !name.is_empty()) {
        record.players = names.map(|name| name.unwrap_or_default().to_owned()).into();
    }

    let Line { mut turns, forks } = Line::new(reader, nodes, Vec::new(), Order::new(kind, due));
    if turns.len() > MAX_TURNS {
        return Err(too_many_turns());
    }
    record.warnings.extend(turns::read_variations(reader, &mut turns, forks)?);
    record.epilogue = turns.pop_if(|last| last.has_no_move());
    if record.broken.is_some() && kind == Kind::Connect6 {
        // The break may fall between the two stones of a turn.
        let is_half = turns.len() > 1 && turns[turns.len() - 1].fragments.len() == 1;
        turns.truncate(turns.len() - usize::from(is_half));
    }
    record.turns = turns;
    Ok(())
}

fn resignation(node: &Node) -> Option<Claim> {
    let (colour, span) = node.resignation.clone()?;
    let text = if colour == Colour::Black { "Black resigns" } else { "White resigns" };
    Some(Claim { span: Some(span), ..Claim::new(text) })
}
