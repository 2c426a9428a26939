//! Groups the nodes of a line into turns, and hangs the other lines on them as variations.
//!
//! A turn has its moves, the set-up and forks that lead up to them, and the plain nodes that follow.

use std::iter::successors;

use super::Kind;
use super::grid::is_letter_pair;
use super::node::{Node, NodeReader, mark_late_move};
use super::step::{Colour, Order, PASS, Step};
use crate::record::{
    Action, Fault, Fragment, MAX_VARIATION_DEPTH, Property, Span, Turn, Variation, limits, rule,
};

/// A variation that is yet to be read.
pub(super) struct Fork {
    /// The tree's node with which it begins.
    node: usize,
    /// The steps of the turn before it parts.
    shared: Vec<(Step, Span)>,
    order: Order,
}

/// The turns of a line, and a fork for each of their variations.
#[derive(Default)]
pub(super) struct Line {
    pub turns: Vec<Turn>,
    pub forks: Vec<Fork>,
}

/// Whether a step completes a turn, as any move but Othello's pass does.
fn is_stone(kind: Kind, (step, _): &(Step, Span)) -> bool {
    matches!(step, Step::Play(_, word) if kind != Kind::Othello || word != PASS)
}

impl Line {
    /// The last turn has no move if the line ends in set-up or a fork.
    pub fn new(
        reader: &NodeReader,
        mut nodes: Vec<Node>,
        shared: Vec<(Step, Span)>,
        order: Order,
    ) -> Self {
        let kind = reader.grid.kind;
        mark_late_move(&mut nodes);
        keep_idle_passes(kind, &mut nodes);
        let next_movers = if kind == Kind::Connect6 { next_movers(&nodes) } else { Vec::new() };
        let mut line = Self { turns: Vec::with_capacity(nodes.len()), forks: Vec::new() };
        let mut draft = Draft { steps: shared, nodes: Vec::new(), order };
        for (index, node) in nodes.into_iter().enumerate() {
            let mover = match draft.steps.last().filter(|last| is_stone(kind, last)) {
                Some((Step::Play(colour, _), _)) => Some(*colour),
                _ => None,
            };
            let goes_on = mover.is_none() || next_movers.get(index) == Some(&mover);
            if !goes_on && (!node.steps.is_empty() || node.sibling.is_some()) {
                draft.finish(&mut line);
            }
            // Each variation repeats the steps of its turn that come before the fork.
            let siblings = successors(node.sibling, |at| reader.tree.nodes[*at].next_sibling);
            if !reader.tree.has_room(siblings.count() * draft.steps.len()) {
                break;
            }
            draft.add(node, &mut line);
        }
        if !draft.nodes.is_empty() {
            draft.finish(&mut line);
        }
        line
    }
}

/// For each node, the colour of the next step from it on, if that is a move.
fn next_movers(nodes: &[Node]) -> Vec<Option<Colour>> {
    let (mut movers, mut next) = (vec![None; nodes.len()], None);
    for (node, mover) in nodes.iter().zip(&mut movers).rev() {
        if !node.steps.is_empty() {
            next = node.play().filter(|_| node.steps.len() == 1).map(|(colour, _)| colour);
        }
        *mover = next;
    }
    movers
}

/// Othello's passes after the last stone belong to no turn, and stay only as properties.
fn keep_idle_passes(kind: Kind, nodes: &mut [Node]) {
    let has_no_stone = |node: &&mut Node| !node.steps.iter().any(|step| is_stone(kind, step));
    for node in nodes.iter_mut().rev().take_while(has_no_stone) {
        if let Some((colour, _)) = node.play() {
            node.properties.insert(0, Property::new(colour.name(), vec![String::new()]));
            node.steps.clear();
        }
    }
}

/// The turn that is being gathered.
struct Draft {
    steps: Vec<(Step, Span)>,
    nodes: Vec<Node>,
    /// As it stands before the turn.
    order: Order,
}

impl Draft {
    fn add(&mut self, mut node: Node, line: &mut Line) {
        if let Some(sibling) = node.sibling {
            line.forks.push(Fork { node: sibling, shared: self.steps.clone(), order: self.order });
        }
        let mover = node.play().map(|(colour, _)| colour);
        self.steps.append(&mut node.steps);
        self.nodes.push(Node { mover, ..node });
    }

    fn finish(&mut self, line: &mut Line) {
        let (mut turn, mut text) = (Turn::default(), String::new());
        for (step, span) in self.steps.drain(..) {
            text.extend((!text.is_empty()).then_some(' '));
            let offset = text.len();
            turn.fragments.push(Fragment { offset, span, is_opaque: true, ..Fragment::default() });
            self.order.write(&step, &mut text);
            // A point off the board has no name in the notation, so it is given as an action.
            if let Step::Play(_, point) = step
                && is_letter_pair(&point)
            {
                turn.actions = Some(vec![Action::dropping(point)]);
            }
        }
        self.order.end_turn();
        turn.text = Some(text);
        let is_plain = self.is_plain();
        for (index, mut node) in self.nodes.drain(..).enumerate() {
            turn.notes.comments.append(&mut node.comments);
            let variation = Variation { at_node: index, ..Variation::default() };
            turn.notes.variations.extend(node.sibling.map(|_| variation));
            if !is_plain {
                let mover = node.mover.map(|colour| Property::new(colour.name(), Vec::new()));
                turn.nodes.push(mover.into_iter().chain(node.properties).collect());
            }
        }
        line.turns.push(turn);
    }

    /// Whether the nodes are only moves and a last comment, which the writer can rebuild.
    fn is_plain(&self) -> bool {
        let Some((last, others)) = self.nodes.split_last() else { return true };
        others.iter().all(|node| node.mover.is_some() && node.properties.is_empty())
            && last.mover.is_some()
            && last.comments.len() <= 1
            && last.properties.len() == last.comments.len()
    }
}

/// Reads the variations of these turns, and theirs in turn. A stack, not recursion: they nest as
/// deep as the input likes. Gives the warnings, or the limit that is passed.
pub(super) fn read_variations(
    reader: &NodeReader,
    turns: &mut [Turn],
    forks: Vec<Fork>,
) -> Result<Vec<Fault>, String> {
    let (mut waiting, mut warnings) = (vec![(turns, forks, 0)], Vec::new());
    while let Some((turns, forks, depth)) = waiting.pop() {
        if depth >= MAX_VARIATION_DEPTH && !forks.is_empty() {
            return Err(limits::too_deep());
        }
        let mut forks = forks.into_iter();
        for turn in turns {
            // So far a fork has one blank variation, which stands for all its siblings.
            let mut inner = Vec::new();
            for (blank, fork) in std::mem::take(&mut turn.notes.variations).iter().zip(&mut forks) {
                for node in successors(Some(fork.node), |at| reader.tree.nodes[*at].next_sibling) {
                    reader.tree.check_room()?;
                    let (nodes, faults) = reader.line(node);
                    warnings.extend(faults.into_iter().map(|(_, fault)| in_variation(fault)));
                    let line = Line::new(reader, nodes, fork.shared.clone(), fork.order);
                    let variation = Variation {
                        turns: line.turns,
                        at_node: blank.at_node,
                        ..Variation::default()
                    };
                    turn.notes.variations.push(variation);
                    inner.push(line.forks);
                }
            }
            let lines = turn.notes.variations.iter_mut().zip(inner);
            waiting.extend(lines.map(|(line, forks)| (&mut line.turns[..], forks, depth + 1)));
        }
    }
    Ok(warnings)
}

fn in_variation(fault: Fault) -> Fault {
    let (rule, message) =
        (rule::ILLEGAL_VARIATION.id(), format!("in a variation, {}", fault.message));
    Fault { rule: rule.to_owned(), message, ..fault }
}
