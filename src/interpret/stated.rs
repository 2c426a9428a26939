//! What a record states about its own play, besides the moves: tags that count them or give the
//! last position, and which way up its diagrams are drawn.

use super::assemble::read_diagram;
use crate::board::may_be_turned;
use crate::games::Game;
use crate::games::core::DiagramText;
use crate::record::{Diagram, DiagramStatus, Fault, Position, Record, Span, rule};
use crate::referee::{Replay, compare_diagrams, differences};

/// A tag's value, and where the record's text has it.
fn tag<'a>(record: &'a Record, name: &str, text: &str, within: &Span) -> Option<(&'a str, Span)> {
    let (value, text) = (record.tags.get(name)?, text.get(within.clone())?);
    let found = text.rfind(name).and_then(|at| Some(at + text[at..].find(value)?));
    let start = within.start + found.unwrap_or(0);
    Some((value, start..start + found.map_or(0, |_| value.len())))
}

/// Warns of a PlyCount tag that is not the number of moves.
pub(super) fn check_ply_count(record: &mut Record, game: &Game, text: &str, within: &Span) {
    let Some((value, span)) = tag(record, "PlyCount", text, within) else { return };
    let count = record.turns.len();
    let is_counted = !game.has_series() && record.broken.is_none() && record.gaps.is_empty();
    if is_counted && value.trim().parse().is_ok_and(|stated: usize| stated != count) {
        let message = format!("the PlyCount tag says {value}, but the moves are {count}");
        record.warnings.push(Fault::at(span, "", rule::PLY_COUNT, message));
    }
}

/// The CurrentPosition tag, as a diagram of the last position.
pub(super) fn current_position(
    record: &Record,
    game: &Game,
    text: &str,
    within: &Span,
) -> Option<Diagram> {
    let (value, span) =
        tag(record, "CurrentPosition", text, within).filter(|(fen, _)| fen.contains('/'))?;
    let figure = DiagramText { lines: vec![value.to_owned()], spans: vec![span] };
    Some(Diagram {
        after_turn: Some(record.turns.len()),
        ..read_diagram(&figure, Some(game), record).0
    })
}

/// Turns round each diagram that has no ruler and is far nearer to its position that way up, as one
/// drawn from Black's side is. Of a game's own ways to read a diagram, the nearest is kept.
pub(super) fn orient_diagrams(game: Option<&Game>, record: &mut Record, replay: &mut Replay) {
    if replay.verdict.diagrams.iter().all(|diagram| diagram.status == DiagramStatus::Match) {
        return;
    }
    let mut is_changed = false;
    for diagram in record.diagrams.iter_mut().filter(|diagram| !diagram.unread) {
        let Some(state) = diagram.after_turn.and_then(|turn| replay.after(turn)).or(replay.last())
        else {
            return;
        };
        let (board, reached) = (state.board(), state.position());
        let others = game.map(|game| game.engine().other_readings(&board, diagram));
        for other in others.unwrap_or_default() {
            if differences(&reached, &other).len() < differences(&reached, &diagram.position).len()
            {
                (diagram.position, is_changed) = (other, true);
            }
        }
        if !may_be_turned(&board, &diagram.text) {
            continue;
        }
        let opposite = |name: &str| {
            let (x, y) = board.coordinates_of(name)?;
            Some(board.name(board.cell(board.width() - 1 - x, board.height() - 1 - y)?))
        };
        let cells =
            diagram.position.cells.iter().map(|(at, piece)| Some((opposite(at)?, piece.clone())));
        let Some(cells) = cells.collect() else { continue };
        let turned = Position { cells, ..diagram.position.clone() };
        if 3 * differences(&reached, &turned).len() < differences(&reached, &diagram.position).len()
        {
            (diagram.position, is_changed) = (turned, true);
        }
    }
    if is_changed {
        replay.verdict.diagrams = compare_diagrams(record, replay);
    }
}
