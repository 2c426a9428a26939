//! What a tree says before its first turn: the tags, the board's size, set-up and handicap.

use indexmap::IndexMap;

use super::Kind;
use super::grid::Grid;
use super::node::{Node, to_play};
use super::step::{Colour, Step, setup_colour};
use super::tree::{Tree, Written};
use super::value::{respelled, simple_text};
use crate::input::sgf::TAGS;
use crate::record::{Fault, Property, Record, Tags, rule};

/// The properties that are about one node, even the root. Any other there is a tag.
const OF_A_NODE: [&str; 42] = [
    "AB", "AE", "AR", "AW", "B", "BL", "BM", "C", "CR", "DD", "DM", "DO", "FG", "GB", "GW", "HO",
    "IT", "KO", "L", "LB", "LN", "M", "MA", "MN", "N", "OB", "OW", "PL", "PM", "SL", "SQ", "TB",
    "TE", "TR", "TW", "UC", "V", "VW", "W", "WL", "IP", "XG",
];

/// Whether a tag of this name can stand in the root and be read as a tag again.
pub(crate) fn is_tag_name(name: &str) -> bool {
    name == "PL" || !OF_A_NODE.contains(&name)
}

impl Tree<'_> {
    /// Sets the tags, and says of each property of the main line whether a tag now holds all of it.
    pub fn read_tags(&self, tags: &mut Tags) -> Vec<bool> {
        let (in_root, before_play) = (self.nodes[0].properties.end, self.before_play());
        let read = |(property, at): (&Written, usize)| {
            let (name, value) = (&*property.name, self.value(property));
            if matches!(name, "B" | "W") || tags.get(name).is_some() {
                return false;
            } else if name == "PL" {
                let colour = to_play(value).filter(|_| at < before_play);
                return colour.map(|colour| tags.insert(name, colour.name())).is_some();
            }
            let is_whole = self.values(property).len() == 1 && !respelled(value).contains("\\:");
            let is_simple = is_whole && !value.contains(['\n', '\t']);
            if !(TAGS.contains(&name) || at < in_root && is_simple && is_tag_name(name)) {
                return false;
            }
            tags.insert(name, simple_text(if name == "SZ" { value.trim() } else { value }));
            is_whole || name != "AP" && self.values(property).len() == 1
        };
        self.main_line().iter().zip(0..).map(read).collect()
    }

    /// How many properties there are up to the first fork, or the end of the first move's node.
    fn before_play(&self) -> usize {
        let mut count = 0;
        for node in self.line(0).take_while(|node| node.next_sibling.is_none()) {
            count = node.properties.end;
            let properties = &self.properties[node.properties.clone()];
            if properties.iter().any(|it| Colour::named(&it.name).is_some()) {
                break;
            }
        }
        count
    }

    pub(super) fn fault_of_size(&self, kind: Kind) -> Option<Fault> {
        let property = self.first_named("SZ")?;
        let (size, most) = (self.value(property).trim(), kind.longest_side());
        if kind.has_size(size) {
            return None;
        }
        let size: String = size.chars().take(24).collect();
        let why =
            format!("`{size}` is no size of this board: expected 1 to {most}, or `columns:rows`");
        Some(Fault::at(property.span.clone(), &size, rule::BAD_SETUP, why))
    }

    /// GGF's `BO`, unless set-up in SGF's own terms takes its place.
    fn drawn_board(&self, kind: Kind) -> Option<&Written<'_>> {
        let is_alone = self.first_named("AB").or(self.first_named("AW")).is_none();
        self.first_named("BO").filter(|_| kind == Kind::Othello && is_alone)
    }

    /// Makes tags of the size and of the side to move in `BO`.
    pub(super) fn read_drawn_tags(&self, kind: Kind, tags: &mut Tags) {
        let Some(drawn) = self.drawn_board(kind).map(|it| self.value(it).trim()) else { return };
        let size = drawn.split_whitespace().next().filter(|size| *size != "8");
        let mover = drawn.ends_with(['O', 'o']).then_some("W");
        for (name, value) in [("SZ", size), ("PL", mover)] {
            if let Some(value) = value.filter(|_| tags.get(name).is_none()) {
                tags.insert(name, value);
            }
        }
    }

    /// The stones of `BO`.
    pub(super) fn drawn_stones(&self, grid: &Grid) -> Result<Vec<Step>, Box<Fault>> {
        let Some(property) = self.drawn_board(grid.kind) else { return Ok(Vec::new()) };
        let glyphs: String = self.value(property).split_whitespace().skip(1).collect();
        let (columns, rows) = grid.size();
        if glyphs.len() != columns * rows + 1 || glyphs.contains(|c| !"-*Oo".contains(c)) {
            let why = format!(
                "`BO` needs the size, {rows} rows of `-`, `*` and `O`, and the side to move"
            );
            return Err(Fault::at(property.span.clone(), "BO", rule::BAD_SETUP, why).into());
        }
        let stone = |(index, glyph): (usize, u8)| {
            let colour = if glyph == b'*' { Colour::Black } else { Colour::White };
            let cell = grid.at(index % columns, index / columns).filter(|_| glyph != b'-')?;
            Some(Step::Put(Some(colour), grid.board.name(cell)))
        };
        Ok(glyphs.bytes().enumerate().filter_map(stone).collect())
    }
}

/// The number of handicap stones, if it is two or more.
pub(crate) fn handicap(kind: Kind, tags: &Tags) -> Option<usize> {
    tags.get("HA")?.trim().parse().ok().filter(|stones| *stones >= 2 && kind == Kind::Go)
}

/// The colour to which turn 1 is due.
pub(crate) fn first_due(kind: Kind, tags: &Tags) -> Colour {
    let usual = if handicap(kind, tags).is_some() { Colour::White } else { Colour::Black };
    tags.get("PL").and_then(Colour::named).unwrap_or(usual)
}

/// Makes set-up of the first moves, if they are just the handicap's count of Black stones.
pub(super) fn place_handicap(nodes: &mut [Node], grid: &Grid, stones: usize) {
    let is_black = |node: &Node| node.play().is_none_or(|(colour, _)| colour == Colour::Black);
    let length = nodes.iter().take_while(|node| is_black(node)).count();
    let mut cells = Vec::new();
    for (step, _) in nodes[..length].iter().flat_map(|node| &node.steps) {
        // A stone that is at fault stays a move, for the referee to name.
        match step {
            Step::Play(_, name) if grid.letters(name).is_none() || cells.contains(&name) => return,
            Step::Play(_, name) | Step::Put(_, name) => cells.push(name),
            Step::ToPlay(_) => {}
        }
    }
    if nodes[..length].iter().filter(|node| node.play().is_some()).count() != stones {
        return;
    }
    for node in &mut nodes[..length] {
        let Some(name) = node.play().map(|(_, name)| name.to_owned()) else { continue };
        node.properties.insert(0, Property::new("AB", vec![grid.point(&name)]));
        node.steps[0].0 = Step::Put(Some(Colour::Black), name);
    }
}

/// What set-up leaves on the board, as a record's `setup` says it: `x d4 q16, o k10`.
pub(crate) fn setup_text<'s>(steps: impl Iterator<Item = &'s Step>) -> Option<String> {
    let mut stones = IndexMap::new();
    for step in steps {
        if let Step::Put(colour, cell) = step {
            stones.insert(&**cell, *colour);
        }
    }
    let group = |colour: Colour| {
        let own = stones.iter().filter(|(_, stone)| **stone == Some(colour));
        let cells: Vec<&str> = own.map(|(cell, _)| *cell).collect();
        (!cells.is_empty()).then(|| format!("{} {}", colour.stone(), cells.join(" ")))
    };
    let groups: Vec<String> =
        [Colour::Black, Colour::White].into_iter().filter_map(group).collect();
    (!groups.is_empty()).then(|| groups.join(", "))
}

/// The set-up that kept nodes hold.
pub(crate) fn setup_of_nodes(nodes: &[Vec<Property>], grid: &Grid) -> Option<String> {
    let mut steps = Vec::new();
    for property in nodes.iter().flatten() {
        let Some(colour) = setup_colour(&property.name) else { continue };
        let cells = property.values.iter().filter_map(|value| grid.cells(value)).flatten();
        steps.extend(cells.map(|cell| Step::Put(colour, grid.board.name(cell))));
    }
    setup_text(steps.iter())
}

/// Moves the nodes before the first move or fork into the record. Their set-up is gathered into
/// one position, unless a later node both sets up stones and has a comment or a mark.
pub(super) fn take_opening(
    nodes: &mut Vec<Node>,
    drawn: &[Step],
    record: &mut Record,
    is_handicap: bool,
) {
    let length = nodes.iter().take_while(|it| it.play().is_none() && it.sibling.is_none()).count();
    let mut opening: Vec<Node> = nodes.drain(..length).collect();
    let steps = opening.iter().flat_map(|node| &node.steps).map(|(step, _)| step);
    record.setup = setup_text(drawn.iter().chain(steps));
    let is_setup = |it: &Property| setup_colour(&it.name).is_some() && it.values != [""];
    let says_more = |it: &Property| !is_setup(it) && it.name != "AP";
    let is_shown = |node: &Node| !node.steps.is_empty() && node.properties.iter().any(says_more);
    let is_stepwise = !is_handicap && opening.iter().skip(1).any(is_shown);
    for (index, mut node) in opening.drain(..).enumerate() {
        if !is_stepwise {
            node.is_thinned |= node.properties.iter().any(is_setup);
            node.properties.retain(|property| !is_setup(property));
            node.steps.clear();
        }
        // A `PL` after moves that proved to be the handicap comes before turn 1, so it is a tag.
        let is_to_play = |it: &Property| it.name == "PL" && to_play(&it.values.concat()).is_some();
        let at = node.properties.iter().position(is_to_play);
        if let Some(at) = at.filter(|_| record.tags.get("PL").is_none()) {
            record.tags.insert("PL", node.properties.remove(at).values.concat());
            node.is_thinned = true;
        }
        record.comments.append(&mut node.comments);
        if index == 0 || !node.is_spent() {
            record.nodes.push(node.properties);
        }
    }
    if matches!(&record.nodes[..], [root] if root.len() == record.comments.len() && root.len() <= 1)
    {
        record.nodes.clear();
    }
}
