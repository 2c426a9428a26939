//! `--position`: whether a main line reaches a placing of the pieces.

use crate::board::Placing;
use crate::games::chess::fast::Bitboards;
use crate::interpret::Judged;
use crate::stream::{Entry, MainLine};

#[derive(Clone)]
pub(super) struct Wanted {
    placing: Placing,
    /// None if no game of orthodox chess can reach it.
    orthodox: Option<Bitboards>,
}

impl Wanted {
    pub fn parse(fen: &str) -> Result<Self, String> {
        let placing = Placing::parse(fen)?;
        Ok(Self { orthodox: Bitboards::placed(&placing.to_string()), placing })
    }

    pub fn is_reached_in(&self, entry: &Entry) -> bool {
        match entry.main_line() {
            MainLine::Chess(_, line) => self.orthodox.as_ref().is_some_and(|it| line.reaches(it)),
            MainLine::Go(line) => {
                self.placing.on(&line.start.board()).is_some_and(|it| line.reaches(&it))
            }
            MainLine::Judged(judged) => self.is_among_states(judged),
        }
    }

    fn is_among_states(&self, Judged { replay, .. }: &Judged) -> bool {
        let Some(board) = replay.start.as_ref().map(|start| start.board()) else { return false };
        let Some(cells) = self.placing.on(&board) else { return false };
        let pieces = cells.into_iter().filter_map(|(cell, it)| Some((board.name(cell), it?)));
        let pieces: Vec<(String, char)> = pieces.collect();
        (0..=replay.legal_turns()).filter_map(|turns| replay.after(turns)).any(|state| {
            let position = state.position();
            position.cells.len() == pieces.len()
                && pieces.iter().all(|(cell, letter)| position.letter_on(cell) == Some(*letter))
        })
    }
}
