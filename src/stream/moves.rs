//! The legal turns of an entry as lists: in standard notation, in UCI, and as FENs.

use super::pgn::Clean;
use super::{Entry, MainLine};
use crate::write::engine::{self, EngineLine};

impl Entry {
    /// The turns before any fault or gap, in the game's standard notation.
    pub fn moves(&self) -> Vec<String> {
        self.as_clean().and_then(Clean::moves).unwrap_or_else(|| {
            let replay = &self.judged().replay;
            let turns = replay.actions().into_iter().enumerate();
            turns.filter_map(|(at, actions)| Some(replay.before(at)?.write(&actions))).collect()
        })
    }

    /// Those turns in UCI, if the game is chess of one plain move a turn and its set-up is sound.
    /// In Chess960 a king castles by taking its own rook.
    pub fn uci(&self) -> Option<Vec<String>> {
        let (line, mut moves) = (self.fits_engines().then(|| self.engine_line())?, Vec::new());
        line.each_move(|word| moves.push(word.to_owned()));
        Some(moves)
    }

    /// The FEN of the start and of the position after each of those turns, for the same games.
    pub fn fens(&self) -> Option<Vec<String>> {
        self.fits_engines().then(|| self.engine_line().fens())
    }

    fn fits_engines(&self) -> bool {
        self.engine_refusal().is_none()
            && self.doubtful().is_none_or(|it| it.replay.start.is_some())
    }

    /// Why UCI and FEN cannot hold the record's game, if they cannot.
    pub(crate) fn engine_refusal(&self) -> Option<String> {
        self.as_clean().map_or_else(|| engine::refusal(self.judged()), |_| None)
    }

    pub(crate) fn engine_line(&self) -> EngineLine<'_> {
        match self.main_line() {
            MainLine::Chess(game, line) => EngineLine::Clean(game, line),
            _ => EngineLine::Judged(self.judged()),
        }
    }
}
