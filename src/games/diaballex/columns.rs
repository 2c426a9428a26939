//! Splits each row into its two turns, which no count of words can do.

use super::Diaballex;
use super::notation::Part;
use crate::games::core::{Sheet, WIDE_GAP, Word, is_declaration};
use crate::record::{Record, Seat, Turn};

/// The word after the widest gap, if that is wide.
fn after_widest_gap(words: &[Word]) -> Option<usize> {
    let gap_before = |index: &usize| words[index - 1].gap_to(&words[*index]).unwrap_or(0);
    (1..words.len()).rev().max_by_key(gap_before).filter(|index| gap_before(index) >= WIDE_GAP)
}

/// Who holds each cell, going by the moves as written, legal or not. Swaps change nothing in it.
struct Holders<'a> {
    game: &'a Diaballex,
    seats: Vec<Option<Seat>>,
}

impl<'a> Holders<'a> {
    fn at_start(game: &'a Diaballex, first_camp: usize) -> Self {
        let mut seats = vec![None; game.board.slots()];
        for (index, camp) in game.camps.iter().enumerate() {
            for cell in camp.cells() {
                seats[cell.index()] =
                    Some(if index == first_camp { Seat::First } else { Seat::Second });
            }
        }
        Self { game, seats }
    }

    fn slot(&self, name: &str) -> Option<usize> {
        self.game.board.parse(name).map(|cell| cell.index())
    }

    fn follow(&mut self, word: &Word) -> Option<()> {
        let route = Part::parse(&word.text)?.route;
        let (from, to) = (self.slot(route.first()?)?, self.slot(route.last()?)?);
        self.seats[to] = self.seats[from].take();
        Some(())
    }

    /// The first word that is plainly the second player's.
    fn second_players(&self, words: &[Word]) -> Option<usize> {
        let first_cell =
            |index: usize| Part::parse(&words[index].text).map(|part| part.first_cell());
        let holder = |name| self.seats[self.slot(name)?];
        (1..words.len()).find(|&index| match (first_cell(index - 1), first_cell(index)) {
            (Some(None), _) | (_, Some(None)) => true,
            (_, cell) => cell.flatten().and_then(holder) == Some(Seat::Second),
        })
    }
}

impl Diaballex {
    /// The second player's turns begin in one column. Where a page has lost its spacing, they
    /// begin with that player's first piece.
    pub(super) fn split_rows(&self, sheet: &Sheet, record: &mut Record) {
        let sheet = sheet.split_at_commas().moves_only(record, |word| Part::parse(word).is_some());
        let rows: Vec<&[Word]> =
            sheet.rows.iter().map(|row| &row.words[..]).filter(|words| !words.is_empty()).collect();
        let first_camp =
            self.first_camp(sheet.words().map(|word| Part::parse(&word.text)?.first_cell()));
        let (mut holders, mut column) = (Holders::at_start(self, first_camp), None);
        let mut has_gaps = false;
        for (number, words) in (1..).zip(&rows) {
            let in_column =
                words.iter().position(|word| Some(word.x) == column).filter(|index| *index > 0);
            let by_layout = in_column.or_else(|| after_widest_gap(words));
            // PGN keeps a wide gap between turns, but no columns.
            column = by_layout.map(|index| words[index].x).or(column).filter(|_| !sheet.is_pgn());
            let stops_short =
                words.iter().all(|word| column.map_or(number == 1, |column| word.x < column));
            has_gaps |= by_layout.is_some() && sheet.is_pgn();
            let is_half_row = number == rows.len() && (stops_short || has_gaps);
            let declaration = words.iter().position(|word| is_declaration(&word.text));
            let split = by_layout
                .or(declaration.map(|index| index.max(1)))
                .or_else(|| holders.second_players(words).filter(|_| !is_half_row));
            let (first, second) = words.split_at(split.unwrap_or(words.len()));
            record.turns.extend(
                [first, second].into_iter().filter(|turn| !turn.is_empty()).map(Turn::from_words),
            );
            for word in *words {
                holders.follow(word);
            }
        }
    }
}
