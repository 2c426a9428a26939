//! Turns as nodes. The moves and the set-up come from each turn's actions or text; its `nodes` only
//! say where they stand among the other properties.

use std::collections::VecDeque;

use super::tree::Tree;
use crate::read::sgf::{
    Colour, Grid, Kind, Order, PASS, RESIGN, SWAP_PIECES, SWAP_SIDES, Step, escaped, garbled,
    is_letter_pair, is_name, is_resignation, setup_colour, setup_name,
};
use crate::record::{Action, ActionKind, Property, Record, Turn, Variation};
use crate::write::notation::attached_marks;

const MARKS: [(&str, &str, &str); 6] = [
    ("!", "TE", "1"),
    ("!!", "TE", "2"),
    ("?", "BM", "1"),
    ("??", "BM", "2"),
    ("!?", "IT", ""),
    ("?!", "DO", ""),
];

pub(super) struct Writer<'a> {
    pub grid: &'a Grid,
    pub tree: Tree,
}

/// A variation that is yet to be written.
struct Fork<'r> {
    line: &'r Variation,
    parent: usize,
    /// How many steps of its first turn stand before the fork already.
    shared: usize,
    order: Order,
}

impl Writer<'_> {
    pub fn main_line(&mut self, record: &Record, mut last: usize, mut order: Order) {
        // Turns after a gap become a comment, or a reader would judge them as if they followed on.
        // The gap of a handicap without its stones needs none of that: the reader finds it again.
        let gaps = record.gaps.iter().filter(|gap| gap.missing > 0 || gap.after_turn > 0);
        let count = gaps.map(|gap| gap.after_turn).fold(record.turns.len(), usize::min);
        let (judged, rest) = record.turns.split_at(count);
        let mut forks = VecDeque::new();
        for turn in judged.iter().chain(record.epilogue.iter().filter(|_| rest.is_empty())) {
            last = self.turn(turn, last, 0, &mut order, &mut forks);
        }
        if !rest.is_empty() {
            let rest: Vec<&str> = rest.iter().map(Turn::written).collect();
            last = self.tree.add(Some(last));
            let comment = format!("Turns are missing here. Then: {}", rest.join(", "));
            self.tree.node(last).put_text("C", &comment);
        }
        while let Some(Fork { line, mut parent, mut shared, mut order }) = forks.pop_front() {
            if !line.comments.is_empty() {
                parent = self.tree.add(Some(parent));
                self.put_comments(parent, &line.comments);
            }
            for turn in &line.turns {
                parent =
                    self.turn(turn, parent, std::mem::take(&mut shared), &mut order, &mut forks);
            }
            if !line.closing_comments.is_empty() {
                parent = self.tree.add(Some(parent));
                self.put_comments(parent, &line.closing_comments);
            }
        }
    }

    /// Writes a turn below a node, less its first `shared` steps, and gives its last node.
    fn turn<'r>(
        &mut self,
        turn: &'r Turn,
        mut last: usize,
        shared: usize,
        order: &mut Order,
        forks: &mut VecDeque<Fork<'r>>,
    ) -> usize {
        let before = *order;
        let mut steps = steps_of(turn, order);
        let (count, mut comments) = (steps.len(), &turn.notes.comments[..]);
        steps.drain(..shared.min(count));
        // Each node's parent, and how many steps come before it.
        let mut places = Vec::new();
        for properties in &turn.nodes {
            places.push((last, count - steps.len()));
            let has_move = properties.iter().any(Property::stands_for_move);
            while has_move && steps.front().is_some_and(|step| !matches!(step, Step::Play(..))) {
                last = self.add_steps(last, &mut steps);
            }
            last = self.tree.add(Some(last));
            for property in properties {
                if !self.put_steps(last, property, &mut steps) {
                    self.put(last, property, &mut comments);
                }
            }
        }
        while !steps.is_empty() || places.is_empty() && !comments.is_empty() {
            places.push((last, count - steps.len()));
            last = self.add_steps(last, &mut steps);
        }
        let marks = turn.notes.marks.iter().map(String::as_str).chain([attached_marks(turn)]);
        marks.filter(|mark| !mark.is_empty()).for_each(|mark| self.put_mark(last, mark));
        self.put_comments(last, comments);
        for line in &turn.notes.variations {
            let (parent, shared) = places.get(line.at_node).copied().unwrap_or((last, count));
            forks.push_back(Fork { line, parent, shared, order: before });
        }
        last
    }

    /// Adds a node for the next move, or for the set-up up to it.
    fn add_steps(&mut self, parent: usize, steps: &mut VecDeque<Step>) -> usize {
        let node = self.tree.add(Some(parent));
        let is_move = matches!(steps.front(), Some(Step::Play(..)));
        while let Some(step) =
            steps.front().filter(|step| is_move || !matches!(step, Step::Play(..)))
        {
            self.put_run(node, name_of(step), usize::MAX, steps);
            if is_move {
                break;
            }
        }
        node
    }

    /// Writes the steps for which a property stands, and says whether it is of that kind.
    fn put_steps(&mut self, node: usize, property: &Property, steps: &mut VecDeque<Step>) -> bool {
        let Property { name, values } = property;
        if property.stands_for_move() {
            let next = steps.front().map(name_of);
            next.inspect(|name| self.put_run(node, name, 1, steps));
            return true;
        }
        let is_point = |value: &String| self.grid.cells(value).is_some();
        let is_setup = setup_colour(name).is_some() && values.iter().all(is_point)
            || name == "PL" && values.iter().all(|value| Colour::named(value).is_some());
        if is_setup {
            self.put_run(node, name, values.len(), steps);
        }
        is_setup
    }

    /// Writes the next steps that go into one property of this name, but no more than `most`.
    fn put_run(&mut self, node: usize, name: &str, most: usize, steps: &mut VecDeque<Step>) {
        let most = if setup_colour(name).is_some() { most } else { 1 };
        let count = steps.iter().take(most).take_while(|step| name_of(step) == name).count();
        let values: Vec<String> = steps.drain(..count).flat_map(|step| self.values(step)).collect();
        if count > 0 {
            self.tree.node(node).put(name, values);
        }
    }

    fn values(&self, step: Step) -> Vec<String> {
        let word = match step {
            Step::ToPlay(colour) => return vec![colour.name().to_owned()],
            Step::Put(_, cell) => return vec![escaped(&self.grid.point(&cell))],
            Step::Play(_, word) => word,
        };
        let bare = word.trim_end_matches(['!', '?', '.']);
        match &*bare.to_ascii_lowercase() {
            PASS => vec![String::new()],
            "pa" | "--" if self.grid.is_pass(bare) => vec![String::new()],
            swap @ (SWAP_PIECES | SWAP_SIDES | "swap") => vec![swap.to_owned()],
            name if is_name(name) => vec![self.grid.point(name)],
            _ if is_letter_pair(bare) => vec![bare.to_owned()],
            _ => {
                let inside = word.strip_prefix('[').and_then(|word| word.strip_suffix(']'));
                let harmless = garbled(inside.unwrap_or(&word).split("]["));
                harmless[1..harmless.len() - 1].split("][").map(str::to_owned).collect()
            }
        }
    }

    /// Writes a property that is no step. A `C` with no value takes the next comment.
    pub fn put(&mut self, node: usize, property: &Property, comments: &mut &[String]) {
        let (node, is_othello) = (self.tree.node(node), self.grid.kind == Kind::Othello);
        match (&*property.name, &property.values[..]) {
            ("C", []) => {
                comments.split_off_first().into_iter().for_each(|it| node.put_text("C", it))
            }
            (name @ ("B" | "W"), [idle])
                if is_resignation(idle) || is_othello && idle.is_empty() =>
            {
                node.put(name, [idle]);
            }
            _ => node.put_kept(property),
        }
    }

    pub fn put_comments(&mut self, node: usize, comments: &[String]) {
        if !comments.is_empty() {
            self.tree.node(node).put_text("C", &comments.join("\n\n"));
        }
    }

    fn put_mark(&mut self, node: usize, mark: &str) {
        let known = MARKS.iter().find(|(text, ..)| *text == mark);
        let (name, value) = known.map_or(("N", mark), |(_, name, value)| (name, value));
        self.tree.node(node).put_text(name, value);
    }
}

fn name_of(step: &Step) -> &'static str {
    match step {
        Step::Play(colour, _) => colour.name(),
        Step::Put(colour, _) => setup_name(*colour),
        Step::ToPlay(_) => "PL",
    }
}

fn steps_of(turn: &Turn, order: &mut Order) -> VecDeque<Step> {
    // The actions of a turn with a point off the board are incomplete, so its text is used.
    let is_off_board = |action: &Action| action.at.as_deref().is_some_and(is_letter_pair);
    let actions =
        turn.actions.as_ref().filter(|all| turn.text.is_none() || !all.iter().any(is_off_board));
    let mut steps: VecDeque<Step> = match actions {
        Some(actions) => actions.iter().map(|action| step_of(action, order)).collect(),
        None => order.read(turn.written()).into(),
    };
    order.end_turn();
    // The resignation has a node of its own.
    steps.retain(|step| !matches!(step, Step::Play(_, word) if word == RESIGN));
    steps
}

fn step_of(action: &Action, order: &mut Order) -> Step {
    let colour = action.piece.as_deref().and_then(Colour::of_stone);
    match (action.kind, &action.at) {
        (ActionKind::Setup, Some(cell)) => Step::Put(colour, cell.clone()),
        (ActionKind::Setup, None) => Step::ToPlay(colour.unwrap_or(order.due)),
        (ActionKind::Drop, Some(cell)) => order.play(colour, cell),
        (ActionKind::Pass, _) => order.play(colour, PASS),
        (ActionKind::Swap, _) => order.play(None, SWAP_PIECES),
        (ActionKind::Declare, _) => order.play(None, SWAP_SIDES),
        (kind, _) => order.play(None, kind.name()),
    }
}
