//! Nodes that are already spelled, and how they are set out in lines.

use crate::read::sgf::{escaped, respelled};
use crate::record::Property;

const MOVES_PER_LINE: usize = 10;
/// A reader may take a line that opens with one of these for the next game.
const OF_A_ROOT: [&str; 4] = ["GM", "FF", "PB", "PW"];

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Default)]
pub(super) struct Node {
    text: String,
    has_move: bool,
    looks_like_root: bool,
    children: Vec<usize>,
}

impl Node {
    /// Adds a property whose values are spelled already.
    pub fn put<V: AsRef<str>>(&mut self, name: &str, values: impl IntoIterator<Item = V>) {
        self.has_move |= matches!(name, "B" | "W");
        self.looks_like_root |= OF_A_ROOT.contains(&name);
        self.text.push_str(name);
        values.into_iter().for_each(|value| self.text.extend(["[", value.as_ref(), "]"]));
    }

    pub fn put_text(&mut self, name: &str, text: &str) {
        self.put(name, [escaped(text)]);
    }

    /// Adds a property of the record. One from JSON may have any name and any values.
    pub fn put_kept(&mut self, Property { name, values }: &Property) {
        let values = values.iter().map(|value| respelled(&value.replace('\r', "")));
        if values.len() > 0 {
            self.put(&property_name(name, |name| !matches!(name, "B" | "W")), values);
        }
    }
}

/// A name in capitals. It gets an `X` before it unless it `is_free`.
pub(super) fn property_name(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let name = name.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let is_valid = name.starts_with(char::is_alphabetic) && is_free(&name);
    if is_valid { name } else { format!("X{name}") }
}

enum Visit {
    Node(usize),
    Open(usize),
    Close,
}

impl Tree {
    /// Adds a node, as the root or as the last child of another.
    pub fn add(&mut self, parent: Option<usize>) -> usize {
        let index = self.nodes.len();
        parent.inspect(|parent| self.nodes[*parent].children.push(index));
        self.nodes.push(Node::default());
        index
    }

    pub fn node(&mut self, index: usize) -> &mut Node {
        &mut self.nodes[index]
    }

    pub fn text(&self) -> String {
        let (mut text, mut moves) = (String::from("("), 0);
        let mut waiting = vec![Visit::Close, Visit::Node(0)];
        while let Some(visit) = waiting.pop() {
            match visit {
                Visit::Open(index) => {
                    text.push_str(if self.nodes[index].looks_like_root { "\n (" } else { "\n(" });
                    waiting.extend([Visit::Close, Visit::Node(index)]);
                    moves = 0;
                }
                Visit::Close => text.push(')'),
                Visit::Node(index) => {
                    let node = &self.nodes[index];
                    if moves == MOVES_PER_LINE {
                        text.push('\n');
                        moves = 0;
                    }
                    text.extend([";", &node.text]);
                    // The root has a line to itself.
                    moves = if index == 0 {
                        MOVES_PER_LINE
                    } else {
                        moves + usize::from(node.has_move)
                    };
                    match node.children[..] {
                        [only] => waiting.push(Visit::Node(only)),
                        _ => waiting.extend(node.children.iter().rev().copied().map(Visit::Open)),
                    }
                }
            }
        }
        text + "\n"
    }
}
