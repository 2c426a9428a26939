//! Another program's JSON: moves or PGN in a field, or a list of moves.

use indexmap::IndexMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::moves::{holds_moves, is_name_of_moves, opens_a_game, words};
use super::{Fields, added, replacing, tags, text_of, value};
use crate::games::Catalogue;
use crate::input::{Page, Part, sniff};
use crate::record::offset_in;

/// Games are looked for within so many arrays and objects.
const MAX_DEPTH: usize = 8;
/// So many legal moves show that a field is a game, whatever its name.
const MOVES_TO_PROVE: usize = 6;

struct Search<'a> {
    text: &'a str,
    catalogue: &'a Catalogue,
    found: Vec<Fields>,
}

/// The games in a page that is one JSON value, or one list in a language with other quotes.
pub(crate) fn json_games(page: &Page, catalogue: &Catalogue) -> Vec<Page> {
    // How many records a file has must not depend on rule files.
    let built_in = Catalogue::built_in();
    let mut search = Search { text: &page.text, catalogue: &built_in, found: Vec::new() };
    match serde_json::from_str(&page.text) {
        Ok(value) => search.within(value, 0),
        Err(_) if is_list(&page.text) && holds_moves(&page.text, None, &built_in) => {
            let moves = vec![(0..page.text.trim_end().len(), None)];
            search.found.push(Fields { moves, ..Fields::default() });
        }
        Err(_) => {}
    }
    search.found.into_iter().map(|fields| fields.into_pgn(page, catalogue)).collect()
}

fn is_list(text: &str) -> bool {
    text.trim()
        .strip_prefix('[')
        .is_some_and(|rest| rest.ends_with(']') && !rest.contains(['[', '{']))
}

/// The next escape of a JSON string, and what it stands for.
fn escape(text: &str) -> Option<(std::ops::Range<usize>, String)> {
    let at = text.find('\\')?;
    let decoded = |length: usize| {
        let new: String =
            serde_json::from_str(&format!("\"{}\"", text.get(at..at + length)?)).ok()?;
        Some((at..at + length, new.replace('\r', " ")))
    };
    [2, 6, 12].into_iter().find_map(decoded).or(Some((at..at + 1, " ".to_owned())))
}

/// A value as a tag has it. A player or a variant may be an object with a name.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Array(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Object(fields) => {
            ["key", "username", "name", "user"].iter().find_map(|key| plain(fields.get(*key)?))
        }
        _ => Some(value.to_string()),
    }
}

impl Search<'_> {
    fn offset(&self, value: &RawValue) -> usize {
        offset_in(self.text, value.get())
    }

    fn string(&self, value: &RawValue) -> Option<Vec<Part>> {
        let (start, raw) = (self.offset(value), value.get());
        raw.starts_with('"').then(|| replacing(self.text, start + 1..start + raw.len() - 1, escape))
    }

    /// The text of a string, or of a list of moves, and a game that has only those moves.
    fn moves(&self, value: &RawValue) -> Option<(String, Fields)> {
        let is_list = value.get().starts_with('[');
        let mut moves = self.string(value).unwrap_or_default();
        if is_list {
            for item in serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()? {
                moves.push(added(self.offset(item), " "));
                moves.extend(
                    self.string(item)
                        .filter(|_| words(item.get()).count() <= 2 && item.get().len() < 24)?,
                );
            }
        } else if moves.is_empty() {
            return None;
        }
        let fields = Fields { start: self.offset(value), others: Vec::new(), moves, is_list };
        Some((text_of(self.text, &fields.moves), fields))
    }

    fn within(&mut self, value: &RawValue, depth: usize) {
        let is_game = |(text, _): &(String, Fields)| {
            opens_a_game(text, if depth == 0 { 1 } else { MOVES_TO_PROVE }, self.catalogue)
                || depth == 0
                    && words(text).count() > 2
                    && words(text).any(|it| it.starts_with(['N', 'B', 'Q']) && it.len() > 2)
                    && holds_moves(text, self.catalogue.get("chess"), self.catalogue)
        };
        if let Some((_, game)) = self.moves(value).filter(is_game) {
            return self.found.push(game);
        }
        let inner: Vec<&RawValue> = match serde_json::from_str(value.get()) {
            _ if depth == MAX_DEPTH => return,
            Ok(fields) => match self.game(&fields) {
                Some(game) => return self.found.push(Fields { start: self.offset(value), ..game }),
                None => fields.into_values().collect(),
            },
            Err(_) => serde_json::from_str(value.get()).unwrap_or_default(),
        };
        let known = self.found.len();
        inner.iter().for_each(|value| self.within(value, depth + 1));
        // In a list that has games, an item whose first moves are illegal is a game too.
        if self.found.len() > known && value.get().starts_with('[') {
            let starts: std::collections::HashSet<usize> =
                self.found[known..].iter().map(|it| it.start).collect();
            let items = inner.iter().filter_map(|item| self.moves(item));
            let is_missed = |(text, game): &(String, Fields)| {
                !starts.contains(&game.start) && holds_moves(text, None, self.catalogue)
            };
            let missed: Vec<Fields> = items.filter(is_missed).map(|(_, game)| game).collect();
            self.found.extend(missed);
            self.found[known..].sort_by_key(|game| game.start);
        }
    }

    /// The game of an object that has a field of moves. Of several, PGN with tags is preferred.
    fn game(&self, fields: &IndexMap<String, &RawValue>) -> Option<Fields> {
        fields.keys().find(|name| is_name_of_moves(name, true))?;
        let mut others = Vec::new();
        for (name, raw) in fields.iter().filter(|(name, _)| !is_name_of_moves(name, true)) {
            match serde_json::from_str(raw.get()).unwrap_or_default() {
                Value::Object(inner) if ["players", "headers", "tags"].contains(&&**name) => {
                    others.extend(
                        inner.iter().filter_map(|(name, it)| Some((name.clone(), plain(it)?))),
                    );
                }
                other => others.extend(plain(&other).map(|text| (name.clone(), text))),
            }
        }
        let tags = tags(&others, self.catalogue);
        let named = value(&tags, "Variant").and_then(|name| self.catalogue.named(name));
        let is_game = |(text, _): &(String, Fields)| match text.trim() {
            "" => value(&tags, "White").is_some(),
            text => holds_moves(text, named.map(|game| &**game), self.catalogue),
        };
        let candidates =
            fields.iter().filter(|(name, _)| is_name_of_moves(name, value(&tags, "FEN").is_some()));
        // An object with one move as its `san` or `uci` describes that move.
        let game = |(name, raw): (&String, &&RawValue)| {
            let is_plural = ["moves", "pgn"].iter().any(|it| name.to_lowercase().contains(it));
            self.moves(raw)
                .filter(|(text, _)| is_plural || text.trim().contains(' ') || text.len() > 8)
        };
        let games = candidates.filter_map(game).filter(is_game);
        let (_, game) =
            games.max_by_key(|(text, _)| (sniff::opens_with_tag(text.as_bytes()), text.len()))?;
        Some(Fields { others, ..game })
    }
}
