//! A tree as it is written: nodes, properties and values, up to the first break in its syntax.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use crate::input::sgf::{Leads, Lexer, Token};
use crate::record::{Fault, Span, limits, rule};

/// The longest stray text that a fault quotes, in bytes.
const MAX_QUOTED: usize = 24;
/// The most brackets, nodes, values and points of set-up in a tree. Each may take a single
/// byte of the file, but takes hundreds in memory.
pub(super) const MAX_PARTS: usize = 500_000;

pub(crate) struct Tree<'a> {
    pub text: &'a str,
    pub span: Span,
    /// In written order, so a node's first child comes right after it.
    pub(super) nodes: Vec<Node>,
    pub(super) properties: Vec<Written<'a>>,
    values: Vec<Span>,
    pub(super) broken: Option<Fault>,
    pub warnings: Vec<Fault>,
    /// The count towards [`MAX_PARTS`].
    parts: Cell<usize>,
}

#[derive(Default)]
pub(super) struct Node {
    pub properties: Range<usize>,
    pub next_sibling: Option<usize>,
    last_child: Option<usize>,
}

/// A property.
pub(super) struct Written<'a> {
    /// Without the lower-case letters that old files have in it.
    pub name: Cow<'a, str>,
    /// From the name to the last `]`.
    pub span: Span,
    values: Range<usize>,
}

/// What may come next, beside brackets.
#[derive(PartialEq)]
enum Expected {
    /// After `(`. A missing `;` is supplied.
    Node,
    Property,
    Value,
    /// After a `)`.
    Nothing,
}

impl<'a> Tree<'a> {
    /// Parses the tree that begins at `start`.
    pub fn parse(text: &'a str, start: usize) -> Self {
        let (nodes, properties, values, warnings, parts) = Default::default();
        let mut tree = Self {
            text,
            span: start..start,
            nodes,
            properties,
            values,
            broken: None,
            warnings,
            parts,
        };
        let mut lexer = Lexer::new(text.as_bytes(), start, Leads::None);
        tree.broken = tree.grow(&mut lexer);
        tree.nodes.resize_with(tree.nodes.len().max(1), Node::default);
        lexer.by_ref().for_each(drop);
        tree.span.end = start + text[start..lexer.at].trim_end().len();
        if lexer.depth > 0 && tree.broken.is_none() {
            let last = text.floor_char_boundary(tree.span.end - 1)..tree.span.end;
            tree.broken = Some(syntax(text, last, "the game is never closed: a `)` is missing"));
        }
        tree.warnings.extend(lexer.bare_bracket.map(|at| {
            let message = "this `]` has no backslash before it, but is read as part of the text";
            Fault::at(at..at + 1, "", rule::SGF_SYNTAX, message)
        }));
        tree
    }

    /// Takes tokens up to the first break, and gives that.
    fn grow(&mut self, lexer: &mut Lexer) -> Option<Fault> {
        // The node under which each open tree hangs.
        let (mut parents, mut last, mut expected) = (Vec::new(), None, Expected::Node);
        while let Some(token) = lexer.next() {
            if !self
                .has_room(usize::from(matches!(token, Token::Open | Token::Node | Token::Value(_))))
            {
                break;
            }
            let is_in_line = expected != Expected::Nothing;
            match token {
                Token::Open => {
                    parents.push(last);
                    expected = Expected::Node;
                }
                Token::Close => (last, expected) = (parents.pop().flatten(), Expected::Nothing),
                Token::Node if is_in_line => {
                    (last, expected) = (Some(self.add_node(last)), Expected::Property);
                }
                Token::Name(name) if is_in_line => {
                    if expected == Expected::Node {
                        last = Some(self.add_node(last));
                    }
                    self.add_property(name);
                    expected = Expected::Value;
                }
                Token::Value(value) if expected == Expected::Value => self.add_value(value),
                Token::Unclosed(at) => {
                    let why = "this value is never closed: a `]` is missing";
                    return Some(syntax(self.text, at..at + 1, why));
                }
                Token::Value(value) => return Some(stray(self.text, value.start - 1..lexer.at)),
                Token::Name(span) | Token::Stray(span) => return Some(stray(self.text, span)),
                Token::Node => return Some(stray(self.text, lexer.at - 1..lexer.at)),
            }
        }
        None
    }

    /// Counts so many parts more, and says whether all are within the limit.
    pub(super) fn has_room(&self, parts: usize) -> bool {
        self.parts.set(self.parts.get().saturating_add(parts));
        self.parts.get() <= MAX_PARTS
    }

    pub(super) fn check_room(&self) -> Result<(), String> {
        let refusal = || limits::too_many(MAX_PARTS, "nodes, values, `(` and points of set-up");
        self.has_room(0).then_some(()).ok_or_else(refusal)
    }

    fn add_node(&mut self, parent: Option<usize>) -> usize {
        let (index, first) = (self.nodes.len(), self.properties.len());
        if let Some(sibling) = parent.and_then(|it| self.nodes[it].last_child.replace(index)) {
            self.nodes[sibling].next_sibling = Some(index);
        }
        self.nodes.push(Node { properties: first..first, ..Node::default() });
        index
    }

    fn add_property(&mut self, span: Span) {
        let mut name = Cow::Borrowed(&self.text[span.clone()]);
        if name.contains(char::is_lowercase) {
            name.to_mut().retain(|letter| !letter.is_lowercase());
        }
        let first = self.values.len();
        self.properties.push(Written { name, span, values: first..first });
    }

    /// A property joins its node only now, so one whose value is never closed belongs to none.
    fn add_value(&mut self, value: Span) {
        let count = self.properties.len();
        if let (Some(node), Some(property)) = (self.nodes.last_mut(), self.properties.last_mut()) {
            node.properties.end = count;
            (property.span.end, property.values.end) = (value.end + 1, self.values.len() + 1);
        }
        self.values.push(value);
    }

    /// A node, its first child, and so on.
    pub(super) fn line(&self, first: usize) -> impl Iterator<Item = &Node> {
        let length = self.nodes[first..].iter().position(|node| node.last_child.is_none());
        self.nodes[first..].iter().take(length.map_or(0, |length| length + 1))
    }

    /// The properties of the main line.
    pub(super) fn main_line(&self) -> &[Written<'a>] {
        &self.properties[..self.line(0).last().map_or(0, |node| node.properties.end)]
    }

    /// The values with their escapes.
    pub(super) fn values(
        &self,
        property: &Written,
    ) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        let text = self.text;
        self.values[property.values.clone()].iter().map(move |span| &text[span.clone()])
    }

    pub(super) fn value(&self, property: &Written) -> &'a str {
        self.values(property).next().unwrap_or_default()
    }

    pub(super) fn first_named(&self, name: &str) -> Option<&Written<'a>> {
        self.main_line().iter().find(|property| property.name == name)
    }

    /// The first value of this name in the main line, as it is written but for spaces round it.
    pub(super) fn tag(&self, name: &str) -> Option<&'a str> {
        self.first_named(name).map(|property| self.value(property).trim())
    }

    /// The main line's moves and set-up, which are the same under any game.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        let is_play = |it: &&Written| matches!(&*it.name, "B" | "W" | "AB" | "AW" | "AE");
        self.main_line().iter().filter(is_play).map(|it| &self.text[it.span.clone()])
    }
}

fn syntax(text: &str, span: Span, message: &str) -> Fault {
    Fault::at(span.clone(), &text[span], rule::SYNTAX, message)
}

fn stray(text: &str, span: Span) -> Fault {
    let span = span.start..text.floor_char_boundary(span.end.min(span.start + MAX_QUOTED));
    let message = format!("`{}` is stray text: it is no part of a property", &text[span.clone()]);
    syntax(text, span, &message)
}
