//! Positions for the terminal.

use std::sync::Arc;

use serde_json::Value;

use super::plain;
use crate::board::{AsciiBoard, Board};
use crate::games::Game;
use crate::interpret::Judged;
use crate::record::{Difference, Position, Record};

/// Draws the positions of one record.
pub(crate) struct Painter<'a> {
    pub game: &'a Game,
    pub record: &'a Record,
    pub board: Arc<Board>,
}

impl<'a> Painter<'a> {
    /// None if there is no game or no start.
    pub fn of(judged: &'a Judged) -> Option<Self> {
        let state = judged.replay.start.as_ref()?;
        Some(Self { game: judged.game.as_deref()?, record: &judged.record, board: state.board() })
    }

    /// The position with the named cells and units in brackets, and what else it has below.
    pub fn lines(&self, position: &Position, marks: &[String]) -> Vec<String> {
        let glyph = &|letter| plain::picture(self.game.engine().glyph(letter, self.record));
        let mut lines = match marks {
            [] => self.game.engine().draw(&self.board, position, self.record),
            _ => AsciiBoard { board: &self.board, position, glyph }.marked(marks),
        };
        lines.extend(extras(position));
        lines.iter().map(|line| plain::line(line).into_owned()).collect()
    }

    /// Two positions beside each other under their heads, with the differences marked and listed.
    pub fn comparison(
        &self,
        heads: [&str; 2],
        positions: [&Position; 2],
        differences: &[Difference],
    ) -> Vec<String> {
        let marks: Vec<String> =
            differences.iter().map(|difference| difference.at.clone()).collect();
        let [left, right] = [0, 1].map(|side| {
            let mut lines = self.lines(positions[side], &marks);
            lines.insert(0, heads[side].to_owned());
            lines
        });
        let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 5;
        let cell = |lines: &[String], index: usize| lines.get(index).cloned().unwrap_or_default();
        let joined = |index| {
            format!("{:width$}{}", cell(&left, index), cell(&right, index)).trim_end().to_owned()
        };
        let mut lines: Vec<String> = (0..left.len().max(right.len())).map(joined).collect();
        let shown = |what: &Option<String>| match what.as_ref().map(|what| (what, what.parse())) {
            None => "nothing".to_owned(),
            Some((_, Ok(letter))) => format!("`{}`", self.game.engine().glyph(letter, self.record)),
            Some((what, Err(_))) => format!("a {what}"),
        };
        let listed = differences.iter().map(|Difference { at, reached, published, .. }| {
            let ([ours, theirs], reached, published) = (heads, shown(reached), shown(published));
            plain::line(&format!("{at}: {ours} {reached}, {theirs} {published}")).into_owned()
        });
        lines.extend(listed);
        lines
    }
}

/// What a position has besides its pieces and walls.
fn extras(position: &Position) -> Vec<String> {
    let Position { facing, score, frozen, volcano, hand, extra, .. } = position;
    let facing: Vec<_> =
        facing.iter().flatten().map(|(cell, way)| format!("{cell} {way}")).collect();
    let facing = facing.chunks(8).map(|some| format!("facing: {}", some.join(", ")));
    let score = score.map(|[first, second]| format!("score: {first} to {second}"));
    let frozen = frozen.iter().map(|cell| format!("frozen: the file and the rank of {cell}"));
    let volcano = volcano.iter().map(|it| format!("volcano: on {}, {}", it.at, it.state));
    let hands = ["White", "Black"].into_iter().zip(position.hands()).filter(|_| hand.is_some());
    let hands = hands.map(|(side, held)| {
        let counted = |(letter, count): &(&str, u32)| match count {
            1 => (*letter).to_owned(),
            _ => format!("{count}{letter}"),
        };
        let held: Vec<String> = held.iter().map(counted).collect();
        format!("{side}'s hand: {}", if held.is_empty() { "empty".into() } else { held.join(" ") })
    });
    let extra = extra.iter().map(|(name, value)| format!("{name}: {}", in_words(value)));
    facing.chain(score).chain(frozen).chain(volcano).chain(hands).chain(extra).collect()
}

fn in_words(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(in_words).collect(),
        Value::Object(map) => {
            map.iter().map(|(key, it)| format!("{key} {}", in_words(it))).collect()
        }
        _ => return value.to_string(),
    };
    parts.join(", ")
}
