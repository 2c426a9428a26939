//! Takes notes out of a record. None of them changes the game.

use std::mem::take;

use super::{Notes, Property, Record, Turn};

/// SGF's comment, and its name of a node.
const COMMENTS: [&str; 2] = ["C", "N"];
/// SGF's judgements of a move or a position, and what it draws on the board.
const MARKS: [&str; 21] = [
    "BM", "DO", "IT", "TE", "DM", "GB", "GW", "HO", "UC", "V", "AR", "CR", "DD", "L", "LB", "LN",
    "M", "MA", "SL", "SQ", "TR",
];

/// The kinds of note to leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Strip {
    pub comments: bool,
    pub variations: bool,
    pub marks: bool,
}

impl Strip {
    pub fn apply(self, record: &mut Record) {
        if self == Self::default() {
            return;
        }
        self.thin_comments(&mut record.comments);
        self.thin_nodes(&mut record.nodes);
        // The first node is the root.
        let mut is_root = true;
        record.nodes.retain(|node| take(&mut is_root) || !node.is_empty());

        record.epilogue.take_if(|last| self.empties(last));
        let mut waiting: Vec<&mut Notes> = record.rows.iter_mut().map(|it| &mut it.notes).collect();
        let turns = record.turns.iter_mut().chain(&mut record.epilogue);
        waiting.extend(turns.map(|turn| self.thin_turn(turn)));
        while let Some(Notes { marks, comments, variations }) = waiting.pop() {
            marks.retain(|_| !self.marks);
            // A comment after a variation's bracket is about the line around it.
            for mut line in variations.extract_if(.., |_| self.variations) {
                comments.append(&mut line.closing_comments);
            }
            self.thin_comments(comments);
            for line in variations {
                let is_long = line.turns.len() > 1;
                line.turns.pop_if(|last| is_long && self.empties(last));
                self.thin_comments(&mut line.comments);
                self.thin_comments(&mut line.closing_comments);
                waiting.extend(line.turns.iter_mut().map(|turn| self.thin_turn(turn)));
            }
        }
    }

    fn takes(self, Property { name, .. }: &Property) -> bool {
        self.comments && COMMENTS.contains(&&**name) || self.marks && MARKS.contains(&&**name)
    }

    /// Whether a turn is only the nodes that end a line of SGF, and nothing would be left in them.
    fn empties(self, turn: &Turn) -> bool {
        turn.has_no_move()
            && turn.notes.variations.is_empty()
            && turn.nodes.iter().flatten().all(|property| self.takes(property))
            && turn.nodes.iter().any(|node| !node.is_empty())
    }

    fn thin_comments(self, comments: &mut Vec<String>) {
        comments.retain(|_| !self.comments);
    }

    fn thin_nodes(self, nodes: &mut [Vec<Property>]) {
        nodes.iter_mut().for_each(|node| node.retain(|property| !self.takes(property)));
    }

    /// Gives the turn's notes, which are yet to be thinned.
    fn thin_turn(self, turn: &mut Turn) -> &mut Notes {
        if let Some(text) = turn.text.as_mut().filter(|_| self.marks) {
            let bare = text.trim_end_matches(['!', '?']).len();
            text.truncate(if bare > 0 { bare } else { text.len() });
        }
        self.thin_nodes(&mut turn.nodes);
        // A variation's `at_node` counts the nodes before its fork, so those stay even if empty.
        let forks = turn.notes.variations.iter().filter(|_| !self.variations);
        let fixed = forks.map(|line| line.at_node.saturating_add(1)).max().unwrap_or(0);
        if !turn.has_no_move() {
            let mut indices = 0..;
            turn.nodes.retain(|node| indices.next() < Some(fixed) || !node.is_empty());
        }
        &mut turn.notes
    }
}
