//! The root, with the tags and the set-up, and the other nodes before the first turn.

use super::tree::{Node, property_name};
use super::turns::Writer;
use crate::read::sgf::{
    Colour, Grid, escaped, is_resignation, is_tag_name, setup_colour, setup_name, setup_of_nodes,
    simple_text,
};
use crate::record::{Ending, Property, Record, SGF_NAMES, Seat, Winner};
use crate::referee::Replay;

/// The tags that are written first, and anew.
const FIXED: [&str; 4] = ["GM", "FF", "CA", "SZ"];

/// A tag as a line of a page. SGF's short names are replaced or put in braces, since the page reader
/// would take them for titles. None for a tag about the file, and for the result, which is a claim.
pub(crate) fn tag_on_page(name: &str, value: &str) -> Option<String> {
    let is_own = name.len() <= 2 && !name.contains(char::is_lowercase);
    match (name, SGF_NAMES.iter().find(|(_, own)| *own == name)) {
        ("GM" | "FF" | "CA" | "RE", _) => None,
        ("SZ", _) => Some(format!("Size: {value}")),
        (_, Some((other, _))) => Some(format!("{other}: {value}")),
        _ if is_own => Some(format!("{{{name}: {}}}", value.replace('}', ")"))),
        _ => Some(format!("{name}: {value}")),
    }
}

/// Writes the nodes before turn 1, and gives the last.
pub(super) fn write(writer: &mut Writer, record: &Record, played: &Replay) -> usize {
    let (grid, index) = (writer.grid, writer.tree.add(None));
    let (root, mut nodes) = (writer.tree.node(index), record.nodes.clone());
    let (columns, rows) = grid.size();
    let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
    for (name, value) in FIXED.iter().zip([&grid.kind.number().to_string(), "4", "UTF-8", &size]) {
        root.put(name, [value]);
    }
    for (name, value) in tags(record, played) {
        // A tag's text does not show which of its colons were escaped. The property as read does.
        let is_its = |it: &Property| {
            it.name == name
                && matches!(&it.values[..], [one] if one.contains("\\:") && simple_text(one) == value)
        };
        let spelled =
            nodes.iter_mut().find_map(|node| Some(node.remove(node.iter().position(is_its)?)));
        match spelled {
            Some(property) => root.put_kept(&property),
            None => root.put_text(&name, &value.replace(['\n', '\t', '\r'], " ")),
        }
    }
    let is_stepwise = nodes.iter().flatten().any(is_setup);
    if !is_stepwise || setup_of_nodes(&nodes, grid) != record.setup {
        nodes.iter_mut().for_each(|node| node.retain(|property| !is_setup(property)));
        put_setup(root, record.setup.as_deref().unwrap_or_default(), grid);
    }
    let (mut last, mut comments) = (index, &record.comments[..]);
    for (at, node) in nodes.iter().enumerate() {
        if at > 0 {
            last = writer.tree.add(Some(last));
        }
        node.iter().for_each(|property| writer.put(last, property, &mut comments));
    }
    writer.put_comments(last, comments);
    last
}

fn is_setup(property: &Property) -> bool {
    setup_colour(&property.name).is_some() && property.values != [""]
}

fn put_setup(root: &mut Node, setup: &str, grid: &Grid) {
    for colour in [Colour::Black, Colour::White] {
        let mut points = Vec::new();
        for mut words in setup.split([',', ';', '\n']).map(str::split_whitespace) {
            if words.next().and_then(Colour::of_stone) == Some(colour) {
                points.extend(words.map(|name| escaped(&grid.point(name))));
            }
        }
        if !points.is_empty() {
            root.put(setup_name(Some(colour)), points);
        }
    }
}

/// The record's tags under SGF's names, with `PB`, `PW` and `RE` from its players and claims.
fn tags(record: &Record, played: &Replay) -> Vec<(String, String)> {
    let mut tags = Vec::new();
    for (name, value) in
        record.tags.iter().filter(|(name, _)| !matches!(*name, "Variant" | "Result" | "Size"))
    {
        let name = SGF_NAMES.iter().find(|(other, _)| *other == name).map_or(name, |(_, own)| own);
        tags.push((property_name(name, is_tag_name), value.to_owned()));
    }
    tags.retain(|(name, _)| !FIXED.contains(&&**name));
    let first = played.before(played.legal_turns().min(1)).and_then(|state| state.sides()[0]);
    let first = if first == Some("white") { Colour::White } else { Colour::Black };
    let players = [first, first.other()].into_iter().zip(&record.players);
    let players = players.map(|(colour, name)| (format!("P{}", colour.name()), name.clone()));
    let result = result(record, played, first).map(|result| ("RE".to_owned(), result));
    let has_players = tags.iter().any(|(name, _)| name == "PB" || name == "PW");
    let has_result = tags.iter().any(|(name, _)| name == "RE");
    tags.extend(players.filter(|_| !has_players).chain(result.filter(|_| !has_result)));
    tags
}

/// The result that a record claims in other words than SGF's.
fn result(record: &Record, played: &Replay, first: Colour) -> Option<String> {
    let nodes = record.turns.iter().chain(&record.epilogue).flat_map(|turn| &turn.nodes);
    let resigns = |it: &Property| {
        Colour::named(&it.name).is_some() && it.values.iter().any(|it| is_resignation(it))
    };
    let is_claimed = !record.claims.is_empty() || record.tags.get("Result").is_some();
    if !is_claimed || nodes.chain(&record.nodes).flatten().any(resigns) {
        return None;
    }
    let cause = if played.verdict.ending == Ending::Resignation { "R" } else { "" };
    Some(match played.verdict.winner? {
        Winner::Draw => "0".to_owned(),
        winner if winner == Seat::First.into() => format!("{}+{cause}", first.name()),
        _ => format!("{}+{cause}", first.other().name()),
    })
}
