//! Edits of a record in SGF. They name cells, and the file has points.

use super::in_order;
use super::spans::part_of;
use crate::errata::Edit;
use crate::interpret::Judged;
use crate::read::sgf::{Colour, Grid, Kind, Order, PASS, Step, first_due, is_name};
use crate::record::{Span, Turn};
use crate::repair::Splice;

/// A move of the record, with the span of its property.
struct Move {
    colour: Colour,
    word: String,
    span: Span,
}

/// Writes moves in the style of a `model`, which is a move that the file has.
struct Editor<'a> {
    text: &'a str,
    grid: Grid,
}

pub(super) fn splices(judged: &Judged, edits: &[Edit]) -> Option<Vec<Splice>> {
    let (record, game) = (&judged.record, judged.game.as_deref()?);
    let kind = Kind::of(game).unwrap_or(Kind::Go);
    let grid = Grid::new(kind, judged.replay.start.as_ref()?.board());
    let editor = Editor { text: &judged.origin.page.text, grid };
    edits.iter().all(|edit| (1..=record.turns.len() + 1).contains(&edit.turn)).then_some(())?;
    // Colours follow from the turns before, as they were and as they are to be.
    let mut old_order = Order::new(kind, first_due(kind, &record.tags));
    let (mut new_order, mut splices, mut last) = (old_order, Vec::new(), None);
    for (turn, number) in record.turns.iter().map(Some).chain([None]).zip(1..) {
        let old = turn.map(|turn| moves_of(turn, &mut old_order)).unwrap_or_default();
        let mut text = turn.map_or("", Turn::written).to_owned();
        for edit in edits.iter().filter(|edit| edit.turn == number) {
            if edit.from.is_empty() {
                let new: Vec<_> =
                    edit.to.split("   ").flat_map(|it| plays(it, &mut new_order)).collect();
                splices.push(editor.insertion(old.first(), last.as_ref(), &new)?);
            } else {
                text.replace_range(part_of(&text, &edit.from)?, &edit.to);
            }
        }
        let (new, written) = (plays(&text, &mut new_order), turn.map_or("", Turn::written));
        if text != written {
            splices.extend(editor.changes(&old, &new)?);
        }
        last = old.into_iter().next_back().or(last);
    }
    in_order(splices)
}

fn moves_of(turn: &Turn, order: &mut Order) -> Vec<Move> {
    let steps = order.read(turn.written()).into_iter().zip(turn.fragments.iter());
    order.end_turn();
    let moves = steps.filter_map(|(step, fragment)| match step {
        Step::Play(colour, word) => Some(Move { colour, word, span: fragment.span.clone() }),
        _ => None,
    });
    moves.collect()
}

fn plays(text: &str, order: &mut Order) -> Vec<(Colour, String)> {
    let steps = order.read(text);
    if !steps.is_empty() {
        order.end_turn();
    }
    let moves = steps.into_iter().filter_map(|step| match step {
        Step::Play(colour, word) => Some((colour, word)),
        _ => None,
    });
    moves.collect()
}

impl Editor<'_> {
    /// A move's name, and its first value.
    fn parts(&self, model: &Move) -> Option<(&str, &str)> {
        let (name, values) = self.text.get(model.span.clone())?.split_once('[')?;
        Some((name, values.split(']').next()?))
    }

    /// A move's value, spelled as the model's is: with a name or with letters.
    fn value(&self, model: &Move, word: &str) -> Option<String> {
        let (_, written) = self.parts(model)?;
        let is_named =
            written.contains(|c: char| c.is_ascii_digit()) && !model.word.starts_with('[');
        let point = match self.grid.letters(word) {
            _ if word == PASS => String::new(),
            Some(_) if written.is_empty() || model.word.starts_with('[') => self.grid.point(word),
            Some(letters) if !is_named => letters,
            _ => word.to_owned(),
        };
        let is_in_capitals = written.starts_with(char::is_uppercase) && is_name(&point);
        Some(if is_in_capitals { point.to_uppercase() } else { point })
    }

    /// The name of a colour's moves. The model tells whether `W` is Black.
    fn name(&self, model: &Move, colour: Colour) -> Option<&str> {
        let (name, _) = self.parts(model)?;
        let other = if name.starts_with('B') { "W" } else { "B" };
        Some(if colour == model.colour { name } else { other })
    }

    fn nodes(&self, model: &Move, moves: &[(Colour, String)]) -> Option<String> {
        let node = |(colour, word): &(Colour, String)| {
            Some(format!("{}[{}]", self.name(model, *colour)?, self.value(model, word)?))
        };
        Some(moves.iter().map(node).collect::<Option<Vec<_>>>()?.join(";"))
    }

    fn insertion(
        &self,
        next: Option<&Move>,
        last: Option<&Move>,
        new: &[(Colour, String)],
    ) -> Option<Splice> {
        if let Some(next) = next {
            return Some((next.span.start..next.span.start, self.nodes(next, new)? + ";"));
        }
        let last = last?;
        Some((last.span.end..last.span.end, format!(";{}", self.nodes(last, new)?)))
    }

    /// Deals the new moves out to the old properties. The last takes what is left over.
    fn changes(&self, old: &[Move], mut new: &[(Colour, String)]) -> Option<Vec<Splice>> {
        let mut splices = Vec::new();
        let mut properties = old.chunk_by(|a, b| a.span == b.span).peekable();
        while let Some(moves) = properties.next() {
            let count =
                if properties.peek().is_some() { moves.len().min(new.len()) } else { new.len() };
            let (model, own) = (&moves[0], new.split_off(..count)?);
            let is_same =
                moves.iter().map(|it| (it.colour, &it.word)).eq(own.iter().map(|(a, b)| (*a, b)));
            if !is_same {
                splices.push(self.replacement(model, own)?);
            }
        }
        Some(splices)
    }

    fn replacement(&self, model: &Move, new: &[(Colour, String)]) -> Option<Splice> {
        let (span, (_, written)) = (model.span.clone(), self.parts(model)?);
        let Some((colour, _)) = new.first() else {
            let is_alone = self.text[..span.start].ends_with(';')
                && self.text[span.end..].trim_start().starts_with(';');
            return Some((span.start - usize::from(is_alone)..span.end, String::new()));
        };
        let values: Vec<String> =
            new.iter().map(|(_, word)| self.value(model, word)).collect::<Option<_>>()?;
        let is_run = self.grid.kind == Kind::Connect6 && values.iter().all(|value| is_name(value));
        if new.len() > 1 && !is_run {
            return Some((span, self.nodes(model, new)?));
        }
        let note = written.find('/').filter(|_| self.grid.kind == Kind::Othello);
        let note = note.map_or("", |at| &written[at..]);
        Some((span, format!("{}[{}{note}]", self.name(model, *colour)?, values.concat())))
    }
}
