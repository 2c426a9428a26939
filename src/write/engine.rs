//! A legal game of chess as an engine takes it: one command of UCI, or a FEN for each position.

use crate::games::chess::fast::{Bitboards, LegalLine, Special};
use crate::games::core::State;
use crate::interpret::Judged;
use crate::read::pgn::{CHESS, CHESS960};
use crate::record::{Action, ActionKind, Record};
use crate::referee::Step;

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

/// `fen` is none for the usual start.
fn command(fen: Option<String>, moves: &str) -> String {
    let start = fen.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
    format!("position {start}{}{moves}\n", if moves.is_empty() { "" } else { " moves" })
}

pub(crate) fn uci(Judged { game, replay, .. }: &Judged) -> String {
    let (Some(game), Some(start)) = (game, &replay.start) else { return String::new() };
    let (is_shuffled, mut moves) = (game.id() == CHESS960, String::new());
    for (index, actions) in replay.actions().iter().enumerate() {
        for Action { from, to, at, piece, promotion, castle, .. } in actions {
            let rook = castle.as_ref().filter(|_| is_shuffled).and_then(|wing| {
                castling_rook(replay.before(index)?, from.as_ref()?, wing == "long")
            });
            moves.push(' ');
            match piece.as_ref().zip(at.as_ref()) {
                Some((piece, at)) => moves.extend([&piece.to_uppercase(), "@", at]),
                None => moves.extend([from, &rook.or(to.clone())].into_iter().flatten().cloned()),
            }
            moves.extend(promotion.as_ref().map(|letter| letter.to_lowercase()));
        }
    }
    let usual = game.start(&Record::new(game.id())).ok().and_then(|usual| usual.fen());
    command(start.fen().filter(|fen| is_shuffled || Some(fen) != usual.as_ref()), &moves)
}

/// In Chess960 the king takes its own rook, which is the first piece that it meets on that wing.
fn castling_rook(before: &State, king: &str, is_long: bool) -> Option<String> {
    let (board, position) = (before.board(), before.position());
    let wing = board.ray(board.parse(king)?, (if is_long { -1 } else { 1 }, 0));
    wing.map(|cell| board.name(cell)).find(|name| name != king && position.cells.contains_key(name))
}

pub(crate) fn clean_uci(game: &str, line: &LegalLine) -> String {
    let (is_shuffled, mut moves) = (game == CHESS960, String::with_capacity(6 * line.moves.len()));
    for step in &line.moves {
        let to = line.castling_rook(*step).filter(|_| is_shuffled).unwrap_or(step.to);
        moves.push(' ');
        moves.extend([step.from.name(), to.name()].as_flattened().iter().map(|it| char::from(*it)));
        if let Special::Promotion(role) = step.special {
            moves.push(role.letter(true).into());
        }
    }
    let is_usual =
        !is_shuffled && line.counts == [0, 1] && line.start.epd() == Bitboards::START.epd();
    command(line.fens().next().filter(|_| !is_usual), &moves)
}

pub(crate) fn fens(Judged { replay, .. }: &Judged) -> String {
    let states = replay.start.iter().chain(replay.steps().iter().map(|Step { state, .. }| state));
    fen_lines(states.filter_map(|state| state.fen()))
}

pub(crate) fn fen_lines(fens: impl Iterator<Item = String>) -> String {
    fens.fold(String::new(), |text, fen| text + &fen + "\n") + "\n"
}
