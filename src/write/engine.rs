//! A legal game of chess as an engine takes it: one command of UCI, or a FEN for each position.

use std::mem::replace;

use crate::games::chess::fast::{Bitboards, LegalLine, Special};
use crate::games::core::State;
use crate::interpret::Judged;
use crate::read::pgn::{CHESS, CHESS960};
use crate::record::{Action, ActionKind, Record};

/// Why a record cannot be written, whether or not it is legal.
pub(crate) fn refusal(Judged { game, replay, .. }: &Judged) -> Option<String> {
    const NEED: &str = "UCI and FEN have only chess games of one plain move a turn";
    let Some(game) = game else {
        return Some(format!("the record is of an unknown game, and {NEED}"));
    };
    let is_plain = |actions: &Vec<Action>| match &actions[..] {
        [Action { kind, at, cells: None, weapon: None, direction: None, .. }] => {
            *kind == if at.is_some() { ActionKind::Drop } else { ActionKind::Move }
        }
        _ => false,
    };
    let fits = replay.start.as_ref().is_none_or(|start| start.fen().is_some())
        && !game.has_series()
        && replay.epilogue.is_none()
        && replay.actions().iter().all(is_plain);
    (!fits).then(|| format!("the record is {}, and {NEED}", game.title()))
}

/// Whether what is written would be taken for another game.
pub(crate) fn is_variant(judged: &Judged) -> bool {
    !matches!(judged.record.game.as_deref(), Some(CHESS | CHESS960))
}

/// The legal moves of a game that [`refusal`] passes.
pub(crate) enum EngineLine<'a> {
    /// With the game's id.
    Clean(&'static str, LegalLine),
    Judged(&'a Judged),
}

impl EngineLine<'_> {
    /// Lends each move in UCI.
    pub fn each_move(&self, take: impl FnMut(&str)) {
        match self {
            Self::Clean(game, line) => clean_moves(line, *game == CHESS960, take),
            Self::Judged(judged) => moves(judged, take),
        }
    }

    /// The start, and the position after each move.
    pub fn fens(&self) -> Vec<String> {
        match self {
            Self::Clean(_, line) => line.fens().collect(),
            Self::Judged(Judged { replay, .. }) => {
                (0..=replay.legal_turns()).filter_map(|turn| replay.before(turn)?.fen()).collect()
            }
        }
    }

    /// The line that sets an engine up.
    pub fn command(&self) -> String {
        let start = self.unusual_start().map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
        let (mut command, mut ahead) = (format!("position {start}"), " moves ");
        self.each_move(|word| command.extend([replace(&mut ahead, " "), word]));
        command + "\n"
    }

    fn unusual_start(&self) -> Option<String> {
        match self {
            Self::Clean(game, line) => {
                let is_usual = line.counts == [0, 1] && line.start.epd() == Bitboards::START.epd();
                (*game == CHESS960 || !is_usual).then(|| line.fens().next())?
            }
            Self::Judged(Judged { game, replay, .. }) => {
                let (game, fen) = (game.as_ref()?, replay.start.as_ref()?.fen()?);
                let usual = game.start(&Record::new(game.id())).ok().and_then(|usual| usual.fen());
                (game.id() == CHESS960 || usual.as_ref() != Some(&fen)).then_some(fen)
            }
        }
    }
}

fn moves(Judged { game, replay, .. }: &Judged, mut take: impl FnMut(&str)) {
    let is_shuffled = game.as_ref().is_some_and(|game| game.id() == CHESS960);
    for (index, actions) in replay.actions().iter().enumerate() {
        for Action { from, to, at, piece, promotion, castle, .. } in actions {
            let rook = castle.as_ref().filter(|_| is_shuffled).and_then(|wing| {
                castling_rook(replay.before(index)?, from.as_ref()?, wing == "long")
            });
            let mut word = match piece.as_ref().zip(at.as_ref()) {
                Some((piece, at)) => format!("{}@{at}", piece.to_uppercase()),
                None => from.iter().chain(rook.as_ref().or(to.as_ref())).cloned().collect(),
            };
            word.extend(promotion.as_ref().map(|letter| letter.to_lowercase()));
            take(&word);
        }
    }
}

/// In Chess960 the king takes its own rook, which is the first piece that it meets on that wing.
fn castling_rook(before: &State, king: &str, is_long: bool) -> Option<String> {
    let (board, position) = (before.board(), before.position());
    let wing = board.ray(board.parse(king)?, (if is_long { -1 } else { 1 }, 0));
    wing.map(|cell| board.name(cell)).find(|name| position.cells.contains_key(name))
}

fn clean_moves(line: &LegalLine, is_shuffled: bool, mut take: impl FnMut(&str)) {
    let mut word = String::new();
    for step in &line.moves {
        let to = line.castling_rook(*step).filter(|_| is_shuffled).unwrap_or(step.to);
        word.clear();
        word.extend([step.from.name(), to.name()].as_flattened().iter().map(|it| char::from(*it)));
        if let Special::Promotion(role) = step.special {
            word.push(role.letter(true).into());
        }
        take(&word);
    }
}
