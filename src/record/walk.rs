//! Going through variations without recursion, since they nest deeper than a small stack allows.

use super::{Notes, Turn, Variation};

/// A step of the walk. A turn's own variations come right after it.
#[derive(Clone, Copy)]
pub(crate) enum Visit<'a> {
    Open(&'a Variation),
    Turn(&'a Turn),
    Close(&'a Variation),
}

/// Everything in these variations, in written order.
pub(crate) fn walk(variations: &[Variation]) -> impl Iterator<Item = Visit<'_>> {
    let mut waiting: Vec<Visit> = variations.iter().rev().map(Visit::Open).collect();
    std::iter::from_fn(move || {
        let visit = waiting.pop()?;
        match visit {
            Visit::Open(line) => {
                waiting.push(Visit::Close(line));
                waiting.extend(line.turns.iter().rev().map(Visit::Turn));
            }
            Visit::Turn(turn) => {
                waiting.extend(turn.notes.variations.iter().rev().map(Visit::Open))
            }
            Visit::Close(_) => {}
        }
        Some(visit)
    })
}

impl Clone for Variation {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        let mut waiting = vec![(self, &mut copy)];
        while let Some((line, copy)) = waiting.pop() {
            copy.comments = line.comments.clone();
            copy.closing_comments = line.closing_comments.clone();
            copy.at_node = line.at_node;
            copy.turns = line.turns.iter().map(with_blank_variations).collect();
            for (turn, copy) in line.turns.iter().zip(&mut copy.turns) {
                waiting.extend(turn.notes.variations.iter().zip(&mut copy.notes.variations));
            }
        }
        copy
    }
}

fn with_blank_variations(turn: &Turn) -> Turn {
    let Notes { marks, comments, variations } = &turn.notes;
    let variations = variations.iter().map(|_| Variation::default()).collect();
    let notes = Notes { marks: marks.clone(), comments: comments.clone(), variations };
    let (text, actions, fragments) =
        (turn.text.clone(), turn.actions.clone(), turn.fragments.clone());
    Turn { text, actions, fragments, notes, nodes: turn.nodes.clone(), ..*turn }
}
