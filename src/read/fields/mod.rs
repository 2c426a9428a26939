//! Games that other programs keep in fields: a table's cells, a server's JSON, an engine's input.
//! Each is rewritten as a page of PGN that maps back to its file.

pub(crate) mod fens;
mod json;
mod moves;
mod table;
mod uci;

pub(crate) use json::json_games;
pub(crate) use table::{Table, own as own_table};
pub(crate) use uci::Session;

use super::pgn::{CHESS, CHESS960, marker_of, named};
use crate::games::{Catalogue, title_key};
use crate::input::{Page, Part, sniff};
use crate::record::Span;

/// A longer value is no tag.
const MAX_TAG_BYTES: usize = 255;
const MAX_TAGS: usize = 64;

/// PGN's tags, and the keys of the fields that mean them. An earlier key wins.
const TAGS: [(&str, &str); 12] = [
    ("Variant", "variant rules gametype gamename game"),
    (
        "FEN",
        "initialfen startfen startingfen initialsetup initialposition startposition fen epd position",
    ),
    ("Event", "event"),
    ("Site", "site"),
    ("Date", "date"),
    ("Round", "round"),
    ("White", "white whiteplayer whitename whiteid"),
    ("Black", "black blackplayer blackname blackid"),
    ("Result", "result"),
    ("WhiteElo", "whiteelo whiterating"),
    ("BlackElo", "blackelo blackrating"),
    ("ECO", "eco"),
];

/// What separates the moves of a list that is written into one field.
const LIST_MARKS: [char; 7] = [',', ';', '|', '[', ']', '\'', '"'];

/// One game's fields.
#[derive(Default)]
struct Fields {
    /// Where its row or object begins.
    start: usize,
    /// Each other field's name and value.
    others: Vec<(String, String)>,
    moves: Vec<Part>,
    /// Whether each move has a field of its own.
    is_list: bool,
}

/// Whether a value in a column such as `game` is a game's name, and not a number or a caption.
fn names_a_game(value: &str, catalogue: &Catalogue) -> bool {
    catalogue.named(value).is_some() || title_key(value).ends_with(CHESS)
}

/// The tags that fields give.
fn tags(fields: &[(String, String)], catalogue: &Catalogue) -> Vec<(String, String)> {
    let keyed = fields.iter().map(|(name, value)| (title_key(name), name, value.trim()));
    let mut left: Vec<_> =
        keyed.filter(|(_, _, value)| !matches!(*value, "" | "startpos")).take(MAX_TAGS).collect();
    let mut tags: Vec<(String, String)> = Vec::new();
    for (tag, keys) in TAGS {
        let fits = |key: &str, value: &str| match tag {
            "Variant" => key == "variant" || names_a_game(value, catalogue),
            "FEN" => key.ends_with("fen") || value.contains('/'),
            _ => true,
        };
        let find =
            |wanted| left.iter().position(|(key, _, value)| key == wanted && fits(key, value));
        if let Some(at) = keys.split(' ').find_map(find) {
            tags.push((tag.to_owned(), left.remove(at).2.to_owned()));
        }
    }
    // A `fen` that is left over is the last position, since another field gave the set-up.
    for (_, name, value) in left.into_iter().filter(|(key, ..)| !key.is_empty() && key != "fen") {
        let name = name.trim().replace(|c: char| !c.is_alphanumeric(), "_");
        if value.len() <= MAX_TAG_BYTES
            && name.len() < 64
            && tags.iter().all(|(known, _)| *known != name)
        {
            tags.push((name, value.to_owned()));
        }
    }
    tags
}

fn value<'a>(tags: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| &**value)
}

pub(crate) fn tag_line(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

fn added(at: usize, text: impl Into<String>) -> Part {
    (at..at, Some(text.into()))
}

/// A span as parts, with the stretches replaced that `find` gives: the next one of a text, and
/// what it stands for.
fn replacing(
    text: &str,
    mut span: Span,
    find: impl Fn(&str) -> Option<(Span, String)>,
) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some((found, new)) = find(&text[span.clone()]) {
        let found = span.start + found.start..span.start + found.end;
        parts.extend([(span.start..found.start, None), (found.clone(), Some(new))]);
        span.start = found.end;
    }
    parts.push((span, None));
    parts
}

fn text_of(text: &str, parts: &[Part]) -> String {
    parts.iter().map(|(span, new)| new.as_deref().unwrap_or(&text[span.clone()])).collect()
}

impl Fields {
    fn into_pgn(mut self, page: &Page, catalogue: &Catalogue) -> Page {
        let (mut tags, text) = (tags(&self.others, catalogue), text_of(&page.text, &self.moves));
        let has_tags = sniff::opens_with_tag(text.as_bytes());
        let is_chess =
            named(value(&tags, "Variant"), None).is_none_or(|it| [CHESS, CHESS960].contains(&it));
        if has_tags {
            let is_stated = |name: &str| {
                ["Variant", "FEN", "Result"].contains(&name) || text.contains(&format!("[{name} "))
            };
            tags.retain(|(name, _)| !is_stated(name));
        } else if text.trim_start().starts_with('[')
            || is_chess && !text.contains('{') && text.contains(LIST_MARKS)
        {
            self.split_list(&page.text);
        }
        // Without any tag, a faulty first move would make the rest prose.
        if tags.is_empty() && !has_tags {
            tags.push(("Event".to_owned(), "?".to_owned()));
        }
        let line = |(name, value): &(String, String)| tag_line(name, value);
        let mut parts = vec![added(self.start, tags.iter().map(line).collect::<String>())];
        let end = self.moves.last().map_or(self.start, |(span, _)| span.end);
        parts.append(&mut self.moves);
        let result = value(&tags, "Result").and_then(|it| marker_of(&it.replace(' ', "")));
        parts.extend((!has_tags).then(|| added(end, format!("\n{}", result.unwrap_or("*")))));
        page.excerpt(&parts, self.is_list)
    }

    /// Makes spaces of the brackets, quotes and commas of a list such as `['e4', 'e5']`.
    fn split_list(&mut self, text: &str) {
        let mark = |text: &str| text.find(LIST_MARKS).map(|at| (at..at + 1, " ".to_owned()));
        let split = |(span, new): Part| match new {
            Some(new) => vec![(span, Some(new.replace(LIST_MARKS, " ")))],
            None => replacing(text, span, mark),
        };
        (self.moves, self.is_list) = (self.moves.drain(..).flat_map(split).collect(), true);
    }
}
