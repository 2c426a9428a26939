//! A game that the fast path has passed, as a JSON record: the bytes that serializing its
//! normalized `Record` would give, without building one.

use super::json::push_value;
use crate::games::chess::fast::{Move, Special};
use crate::read::pgn::fast::{CleanGame, Item, Played};
use crate::record::{FORMAT, Place, Source};

pub(crate) fn record(game: &CleanGame, source: &Source) -> Vec<u8> {
    let mut out = Vec::with_capacity(2 * game.text.len() + 128 * game.summary.turn_count + 256);
    let mut writer = Writer { game, items: game.items, place: game.places(), out: &mut out };
    writer.head(source);
    writer.line(true);
    writer.tail();
    drop(writer);
    out
}

struct Writer<'a, P> {
    game: &'a CleanGame<'a>,
    /// Those not yet written.
    items: &'a [Item],
    place: P,
    out: &'a mut Vec<u8>,
}

impl<P: FnMut(usize) -> Place> Writer<'_, P> {
    fn raw(&mut self, json: &str) {
        self.out.extend_from_slice(json.as_bytes());
    }

    fn value(&mut self, key: &str, value: impl serde::Serialize) {
        self.raw(key);
        push_value(self.out, &value);
    }

    /// Closes a list or object whose members each ended in a comma.
    fn close(&mut self, bracket: &str) {
        self.out.pop_if(|last| *last == b',');
        self.raw(bracket);
    }

    fn head(&mut self, source: &Source) {
        self.value(r#"{"format":"#, FORMAT);
        self.value(r#","game":"#, self.game.summary.game);
        self.value(r#","game_source":"#, self.game.summary.game_source);
        self.value(r#","source":"#, source);
        self.raw(r#","tags":{"#);
        for (name, value) in self.game.tags() {
            self.value("", name);
            self.value(":", value);
            self.raw(",");
        }
        self.close("},");
    }

    fn tail(&mut self) {
        let result = &self.game.summary.result;
        if self.game.slice(result) != "*" {
            self.value(r#""claims":[{"text":"#, self.game.slice(result));
            self.place_of(result.start);
            self.raw("}],");
        }
        if let Some(diagram) = self.game.diagram() {
            self.value(r#""diagrams":"#, [diagram]);
        }
        self.close("}\n");
    }

    fn place_of(&mut self, offset: usize) {
        let Place { line, column } = (self.place)(offset);
        self.value(r#","line":"#, line);
        self.value(r#","column":"#, column);
    }

    /// The marks or comments that come next, if any do.
    fn notes(&mut self, key: &str, of_marks: bool) {
        let mut opening = Some(key);
        while let [first @ (Item::Mark(span) | Item::Comment(span)), rest @ ..] = self.items
            && matches!(first, Item::Mark(_)) == of_marks
        {
            self.items = rest;
            let (key, text) = (opening.take().unwrap_or(","), self.game.slice(span).trim());
            match text.contains('\r') {
                true => self.value(key, text.replace("\r\n", "\n").replace('\r', "\n")),
                false => self.value(key, text),
            }
        }
        if opening.is_none() {
            self.raw("],");
        }
    }

    /// The fast path passes only shallow variations, so this recursion is bounded.
    fn line(&mut self, is_main: bool) {
        self.notes(r#""comments":["#, false);
        self.raw(r#""turns":["#);
        while let [Item::Move(played), rest @ ..] = self.items {
            self.items = rest;
            self.turn(played, is_main);
            self.notes(r#""marks":["#, true);
            self.notes(r#""comments":["#, false);
            self.variations();
            self.close("},");
        }
        self.close("],");
    }

    fn variations(&mut self) {
        let mut opening = Some(r#""variations":[{"#);
        while let [Item::Open, rest @ ..] = self.items {
            self.items = rest;
            self.raw(opening.take().unwrap_or(",{"));
            self.line(false);
            self.items = &self.items[1..];
            self.notes(r#""closing_comments":["#, false);
            self.close("}");
        }
        if opening.is_none() {
            self.raw("]");
        }
    }

    fn turn(&mut self, played: &Played, is_main: bool) {
        let is_black = played.ply % 2 == 1;
        self.raw(match (is_main, is_black == self.game.summary.black_starts) {
            (false, _) => r#"{"text":""#,
            (true, true) => r#"{"seat":"first","text":""#,
            (true, false) => r#"{"seat":"second","text":""#,
        });
        self.raw(self.game.slice(&played.span));
        self.raw("\"");
        self.place_of(played.span.start);
        if is_main {
            self.action(played.step, is_black);
        }
        self.raw(",");
    }

    fn action(&mut self, step: Move, is_black: bool) {
        self.raw(r#","actions":[{"kind":"move""#);
        let mut field = |key: &str, value: &[u8], end: &str| {
            self.raw(key);
            self.out.extend_from_slice(value);
            self.raw(end);
        };
        field(r#","from":""#, &step.from.name(), "\"");
        field(r#","to":""#, &step.to.name(), "\"");
        field(r#","piece":""#, &[step.role.letter(is_black)], "\"");
        if step.captures {
            field(r#","captures":[""#, &step.victim().name(), "\"]");
        }
        match step.special {
            Special::Promotion(role) => field(r#","promotion":""#, &[role.letter(false)], "\""),
            Special::Castling { long } => {
                field(r#","castle":""#, if long { b"long" } else { b"short" }, "\"")
            }
            Special::None | Special::EnPassant => {}
        }
        self.raw("}]");
    }
}
