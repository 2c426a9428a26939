//! The nodes of one line of a tree, each with one move at most, and set-up in a node of its own.

use super::grid::{Grid, is_letter_pair, is_name, split_names};
use super::step::{Colour, PASS, RESIGN, SWAP_PIECES, SWAP_SIDES, Step, setup_colour};
use super::tree::{Tree, Written};
use super::value::{respelled, unescaped};
use super::{GGF_NOTE, Kind};
use crate::record::{Fault, Property, Span, rule};

/// A swap of sides or of pieces. The colour of the next move tells which.
const SWAP: &str = "swap";

#[derive(Default)]
pub(super) struct Node {
    /// One move, or set-up, each with the span of its property.
    pub steps: Vec<(Step, Span)>,
    /// Whose move it has, once its steps have gone to a turn.
    pub mover: Option<Colour>,
    /// In written order, but for the move. A `C` with no value stands for a comment.
    pub properties: Vec<Property>,
    pub comments: Vec<String>,
    /// The tree's next node that could stand in its place.
    pub sibling: Option<usize>,
    pub resignation: Option<(Colour, Span)>,
    /// Whether some of its properties have been moved to the record's tags or set-up.
    pub is_thinned: bool,
}

impl Node {
    pub fn play(&self) -> Option<(Colour, &str)> {
        match self.steps.last() {
            Some((Step::Play(colour, word), _)) => Some((*colour, word)),
            _ => None,
        }
    }

    /// Whether all that it had has been moved so.
    pub fn is_spent(&self) -> bool {
        self.is_thinned
            && self.steps.is_empty()
            && self.properties.is_empty()
            && self.sibling.is_none()
    }
}

/// Whether a move's value gives the game up.
pub(crate) fn is_resignation(value: &str) -> bool {
    ["resign", "forfeit"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

pub(super) struct NodeReader<'a> {
    pub tree: &'a Tree<'a>,
    pub grid: &'a Grid,
    /// Whether `W` is Black, as in Little Golem's Hex.
    pub is_flipped: bool,
    /// For each property of the main line, whether it has become a tag.
    pub is_tag: &'a [bool],
}

impl NodeReader<'_> {
    /// The line from a node of the tree on, and each set-up in it that is at fault, with the count
    /// of the nodes before it.
    pub fn line(&self, first: usize) -> (Vec<Node>, Vec<(usize, Fault)>) {
        let (mut nodes, mut faults) = (Vec::new(), Vec::new());
        for (written, index) in self.tree.line(first).zip(first..) {
            let (start, mut rest) = (nodes.len(), Node::default());
            let mut setup = Node::default();
            for at in written.properties.clone() {
                let property = &self.tree.properties[at];
                if self.is_tag.get(at) == Some(&true) {
                    rest.is_thinned = true;
                } else if let Some(colour) = Colour::named(&property.name) {
                    let colour = if self.is_flipped { colour.other() } else { colour };
                    self.add_moves(colour, property, &mut nodes);
                } else {
                    let is_setup = self.add_setup(property, &mut setup).unwrap_or_else(|fault| {
                        faults.push((start, *fault));
                        false
                    });
                    if !is_setup {
                        self.keep(property, &mut rest);
                    }
                }
            }
            // The root keeps its other properties. Those of any other node go with its last move.
            if index == 0 || !setup.steps.is_empty() || nodes.len() == start {
                nodes.insert(start, setup);
            }
            let owner = if index == 0 { 0 } else { nodes.len() - 1 };
            nodes[owner].properties.append(&mut rest.properties);
            (nodes[owner].comments, nodes[owner].is_thinned) = (rest.comments, rest.is_thinned);
            nodes[start].sibling = written.next_sibling.filter(|_| index != first);
        }
        name_swaps(&mut nodes);
        (nodes, faults)
    }

    fn keep(&self, property: &Written, node: &mut Node) {
        let mut values = self.tree.values(property);
        if property.name == "C" && values.len() == 1 {
            node.comments.extend(values.by_ref().map(unescaped));
        }
        node.properties.push(Property::new(&property.name, values.map(respelled).collect()));
    }

    /// Says whether the property is set-up.
    fn add_setup(&self, property: &Written, node: &mut Node) -> Result<bool, Box<Fault>> {
        let span = &property.span;
        if property.name == "PL" {
            let colour = to_play(self.tree.value(property));
            node.steps.extend(colour.map(|colour| (Step::ToPlay(colour), span.clone())));
            node.properties.extend(colour.map(|it| Property::new("PL", vec![it.name().into()])));
            return Ok(colour.is_some());
        }
        let Some(colour) = setup_colour(&property.name) else { return Ok(false) };
        let mut names = Vec::new();
        for value in self.tree.values(property).filter(|value| !value.trim().is_empty()) {
            if !self.tree.has_room(0) {
                break;
            }
            let cells = self.grid.cells(value).ok_or_else(|| {
                let value: String = value.chars().take(24).collect();
                let (columns, rows) = self.grid.size();
                let why = format!("`{value}` is no point of the {columns} by {rows} board");
                Fault::at(span.clone(), &value, rule::BAD_SETUP, why)
            })?;
            self.tree.has_room(cells.len() - 1);
            names.extend(cells.into_iter().map(|cell| self.grid.board.name(cell)));
        }
        let points: Vec<String> = names.iter().map(|name| self.grid.point(name)).collect();
        let is_setup = !points.is_empty();
        node.properties.extend(is_setup.then(|| Property::new(&property.name, points)));
        node.steps.extend(names.into_iter().map(|name| (Step::Put(colour, name), span.clone())));
        Ok(is_setup)
    }

    fn add_moves(&self, colour: Colour, property: &Written, nodes: &mut Vec<Node>) {
        let (values, span) = (self.tree.values(property), &property.span);
        let of_move = |word| Node {
            steps: vec![(Step::Play(colour, word), span.clone())],
            ..Node::default()
        };
        if let Some(stones) = self.several_stones(values.clone()) {
            return nodes.extend(stones.into_iter().map(of_move));
        }
        let value = self.tree.value(property).trim();
        if values.len() == 1 && is_resignation(value) {
            let properties = vec![Property::new(colour.name(), vec![value.to_owned()])];
            let resignation = Some((colour, span.clone()));
            return nodes.push(Node { properties, resignation, ..Node::default() });
        }
        // GGF has the move's value and time behind it.
        let note = value.find('/').filter(|_| self.grid.kind == Kind::Othello);
        let (value, note) = value.split_at(note.unwrap_or(value.len()));
        let word = self.word(value).filter(|_| values.len() == 1);
        // A garbled move keeps all its text, so it needs no note.
        let has_note = word.is_some() && !note.is_empty();
        let mut node = of_move(word.unwrap_or_else(|| garbled(values)));
        node.properties.extend(has_note.then(|| Property::new(GGF_NOTE, vec![respelled(note)])));
        nodes.push(node);
    }

    /// The stones of a Connect6 move that has more than one.
    fn several_stones<'v>(&self, values: impl Iterator<Item = &'v str>) -> Option<Vec<String>> {
        let mut words = Vec::new();
        for value in values.take_while(|_| self.grid.kind == Kind::Connect6).map(str::trim) {
            for point in split_names(value).unwrap_or_else(|| vec![value]) {
                words.push(self.word(point)?);
            }
        }
        (words.len() > 1).then_some(words)
    }

    fn word(&self, value: &str) -> Option<String> {
        if self.grid.is_pass(value) {
            return Some(PASS.to_owned());
        } else if let Some(cell) = self.grid.cell(value) {
            return Some(self.grid.board.name(cell));
        } else if is_letter_pair(value) {
            return Some(value.to_owned());
        }
        let word = value.to_ascii_lowercase();
        let is_swap =
            self.grid.kind == Kind::Hex && [SWAP, SWAP_PIECES, SWAP_SIDES].contains(&&*word);
        (is_swap || is_name(&word)).then_some(word)
    }
}

/// The colour that `PL` names.
pub(super) fn to_play(value: &str) -> Option<Colour> {
    match value.trim() {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

/// Values that are no move, as one word that no notation reads.
pub(crate) fn garbled<'v>(values: impl Iterator<Item = &'v str>) -> String {
    let is_special = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | '\\');
    values.map(|value| format!("[{}]", value.replace(is_special, "_"))).collect()
}

/// Renames each swap by what follows, since programs differ on the words: after a swap of sides
/// the same colour moves again.
fn name_swaps(nodes: &mut [Node]) {
    let mut next: Option<Colour> = None;
    for (step, _) in nodes.iter_mut().rev().flat_map(|node| &mut node.steps) {
        let Step::Play(colour, word) = step else { continue };
        if word.starts_with(SWAP) {
            let is_of_sides = next.map_or(word == SWAP_SIDES, |next| next == *colour);
            *word = if is_of_sides { SWAP_SIDES } else { SWAP_PIECES }.to_owned();
        }
        next = Some(*colour);
    }
}

/// Opens the first move after a resignation with the word that makes it a fault.
pub(super) fn mark_late_move(nodes: &mut [Node]) {
    let Some(at) = nodes.iter().position(|node| node.resignation.is_some()) else { return };
    let loser = nodes[at].resignation.as_ref().map(|(colour, _)| *colour);
    let late = nodes[at..].iter_mut().find(|node| node.play().is_some());
    let late = late.filter(|node| node.steps.len() == 1);
    if let (Some(loser), Some(late)) = (loser, late) {
        late.steps.insert(0, (Step::Play(loser, RESIGN.to_owned()), late.steps[0].1.clone()));
    }
}
