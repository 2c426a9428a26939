//! Gives a record the size and lettering of the board that its diagram shows.

use std::collections::BTreeSet;

use super::dollars;
use crate::board::{Names, Shape, column_letter};
use crate::games::core::{Diagrams, Sheet};
use crate::games::stones::StoneGame;
use crate::games::stones::notation::names_in;
use crate::games::stones::options::Play;
use crate::games::stones::start::{LETTERS, SIZE};
use crate::record::{Position, Record};

/// Of a diagram's stones, this many tenths must be on cells that the moves name, or it is the
/// diagram of another record.
const TENTHS_NAMED: usize = 3;

impl StoneGame {
    /// Tags the record with the board of the diagram that fits its moves best, if any fits.
    pub(super) fn tag_board_drawn(&self, sheet: &Sheet, record: &mut Record) {
        let is_sized = ["SZ", SIZE, "BoardSize"].iter().any(|tag| record.tags.get(tag).is_some());
        if self.spec.shape.is_open() || record.tags.get(LETTERS).is_some() {
            return;
        }
        let named: BTreeSet<String> =
            sheet.words().flat_map(|word| names_in(self, &word.text)).collect();
        let tagged = sheet.figures.iter().filter_map(|figure| {
            let mut tagged = record.clone();
            let tags = match dollars::is_dollars(&figure.lines) {
                true => Vec::from_iter(
                    dollars::size(&figure.lines)
                        .filter(|it| (*it, *it) != self.usual_size())
                        .map(|it| (SIZE, it.to_string())),
                ),
                false => self.tags_of(&figure.lines)?,
            };
            for (name, value) in tags.into_iter().filter(|(name, _)| !is_sized || *name != SIZE) {
                tagged.tags.insert(name, value);
            }
            Some((
                self.fit_of(&figure.lines, &tagged, &named).filter(|fit| *fit >= TENTHS_NAMED)?,
                tagged,
            ))
        });
        if let Some((_, best)) = tagged.max_by_key(|(fit, _)| *fit) {
            *record = best;
        }
    }

    /// The tags for the board that a drawing shows, where that is not the game's own.
    fn tags_of(&self, lines: &[String]) -> Option<Vec<(&'static str, String)>> {
        let mut drawing = self.drawing(lines);
        let (columns, rows) = match self.spec.shape {
            Shape::Triangle => (drawing.rows.len(), drawing.rows.len()),
            Shape::Hexagon => (drawing.rows.len().div_ceil(2), drawing.rows.len().div_ceil(2)),
            _ => (drawing.even_rows(), drawing.rows.len()),
        };
        let size = if columns == rows { rows.to_string() } else { format!("{columns}x{rows}") };
        let mut tags =
            Vec::from_iter(((columns, rows) != self.usual_size()).then_some((SIZE, size)));
        match (drawing.ruler.map(|ruler| (ruler.names, ruler.first)), self.spec.names) {
            (Some((Names::NoI, 0)), Names::Plain) if self.spec.shape == Shape::Square => {
                tags.push((LETTERS, "no-i".to_owned()))
            }
            (Some((Names::Plain, 0)), Names::NoI) if columns > 8 => {
                tags.push((LETTERS, "plain".to_owned()))
            }
            // Here such a drawing is a part of the board.
            (Some((_, 1..)), _) if self.options.fixed_colours => return None,
            (Some((Names::Plain, first @ 1..)), Names::Plain) => {
                tags.push((LETTERS, column_letter(first).into()))
            }
            _ => {}
        }
        (columns.min(rows) > 2).then_some(tags)
    }

    /// How many tenths of a drawing's stones the moves name, on the board of these tags. None if it
    /// is no drawing of that board.
    fn fit_of(&self, lines: &[String], tagged: &Record, named: &BTreeSet<String>) -> Option<usize> {
        let resized = self.on_board_of(tagged).ok()?;
        let game = resized.as_ref().unwrap_or(self);
        let (position, _) = game.read_diagram(game.board(), lines, tagged).ok()?;
        let cells: BTreeSet<_> = named.iter().filter_map(|name| game.board().parse(name)).collect();
        // If more moves lie outside the drawing than slips explain, it shows part of a larger board.
        let is_part = match self.options.fixed_colours {
            true => cells.len() + 1 < named.len(),
            false => {
                let usual = named.iter().filter(|name| self.board().parse(name).is_some());
                cells.len() + 1 + named.len() / 8 < usual.count()
            }
        };
        let turned = game.turned_over(game.board(), &position);
        let hits = |position: &Position| {
            position
                .cells
                .keys()
                .filter(|name| game.board().parse(name).is_some_and(|it| cells.contains(&it)))
                .count()
        };
        let hits = hits(&position).max(turned.as_ref().map_or(0, hits));
        let hits = hits * if self.options.play == Play::Tile { 3 } else { 1 };
        (!is_part && position.window.is_none())
            .then(|| (10 * hits).checked_div(position.cells.len()).unwrap_or(TENTHS_NAMED))
    }
}
