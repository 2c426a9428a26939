//! The start that a record states for itself: a FEN line or a diagram above its moves, or the size
//! of its board.

use std::sync::Arc;

use super::ownership::Nearby;
use super::trial::{Subject, Trial};
use crate::board::{Board, Placing, Shape, fen_in};
use crate::games::core::DiagramText;
use crate::games::{Catalogue, Game};
use crate::read::draft::{StartKind, Starts};
use crate::read::pgn;
use crate::record::{Diagram, Position, Record, Status};
use crate::referee::distance;

/// The last drawing that stands above the moves or beside them.
pub(super) fn leading<'a>(subject: &'a Subject) -> Option<(Nearby, &'a DiagramText)> {
    let figures = subject.nearby.iter().copied().zip(&subject.draft.sheet.figures);
    { figures }.rfind(|(nearby, _)| nearby.placement.leads())
}

pub(super) fn fen_above<'a>(subject: &'a Subject) -> Option<&'a str> {
    fen_in(&leading(subject)?.1.lines)
}

/// Whether a diagram is too far from the start for the record's moves to lead to it.
pub(super) fn is_out_of_reach(Trial { record, replay, .. }: &Trial, diagram: &Diagram) -> bool {
    let moves: usize = record.turns.iter().map(|turn| turn.written().len() / 2).sum();
    let start = replay.before(0).filter(|_| !diagram.unread);
    start.is_some_and(|start| distance(start, &diagram.position) > 2 * moves + 8)
}

/// The trial from the position above the moves, if that fits them better than the usual start.
pub(super) fn from_stated_start(subject: &Subject, usual: &Trial) -> Option<Trial> {
    let (game, verdict) = (usual.game.as_ref()?, &usual.replay.verdict);
    if verdict.status == Status::Legal && !verdict.has_mismatch()
        || usual.record.tags.get("FEN").is_some()
    {
        return None;
    }
    let (nearby, figure) = leading(subject)?;
    let at = usual.diagrams.iter().position(|(other, _)| *other == nearby)?;
    let (diagram, line) = (&usual.record.diagrams[at], fen_in(&figure.lines));
    let stated = match line {
        Some(line) => line.to_owned(),
        None => placement(
            &usual.replay.before(0).filter(|_| !diagram.unread)?.board(),
            &diagram.position,
        ),
    };
    // A position of the game as it is usually played is a picture of that game.
    if !diagram.unread && usual.turn_shown(at).is_some() {
        return None;
    }
    let best = furthest(subject, game, Some((nearby, figure)), completed(&stated, subject))?;
    let (legal, usually) = (best.replay.legal_turns(), usual.replay.legal_turns());
    let is_apart =
        is_out_of_reach(usual, diagram) || usually == 0 && verdict.status != Status::Illegal;
    // A drawing may show any moment, and does not say whose move it is.
    (best.is_valid() || legal > usually + 2 || is_apart && (line.is_some() || legal > usually))
        .then_some(best)
}

/// The trial from odds that are given in words, or from a diagram elsewhere on the page, if that
/// gets further than the trial so far. A start that the text names need only get as far.
pub(super) fn from_named_start(subject: &Subject, so_far: &Trial) -> Option<Trial> {
    let Starts { boards, kind } = &subject.draft.starts;
    let game = so_far.game.as_ref().filter(|game| !boards.is_empty() && game.id() == pgn::CHESS)?;
    let may_be_wrong = match kind {
        _ if !so_far.is_legal() => true,
        StartKind::Earlier => false,
        StartKind::Referred => so_far.start.is_some(),
        StartKind::Odds => so_far.start.is_none(),
    };
    (may_be_wrong && subject.draft.record.tags.get("FEN").is_none()).then_some(())?;
    let are_odds = *kind == StartKind::Odds;
    let fens = boards.iter().flat_map(|board| {
        let placing = Placing::of_ranks(board.split('/').map(str::chars));
        let sides = completed(&placing.to_string(), subject);
        sides.into_iter().take(if are_odds { 1 } else { 2 })
    });
    let best = furthest(subject, game, None, fens.collect())?;
    let (legal, before) = (best.replay.legal_turns(), so_far.replay.legal_turns());
    let is_better = if are_odds { legal >= before } else { best.is_legal() || legal > before + 2 };
    is_better.then_some(best)
}

/// Of the trials from some FENs, the first that gets furthest.
fn furthest(
    subject: &Subject,
    game: &Arc<Game>,
    drawn: Option<(Nearby, &DiagramText)>,
    fens: Vec<String>,
) -> Option<Trial> {
    let tried = fens.into_iter().filter_map(|fen| {
        let mut record = Record::unknown();
        record.tags.insert("FEN", fen);
        Some(Trial::starting(subject, Some(game), drawn, Some(game.start(&record).ok()?.fen()?)))
    });
    tried.min_by_key(|trial| std::cmp::Reverse(trial.replay.legal_turns()))
}

/// The first field of a position's FEN.
fn placement(board: &Board, position: &Position) -> String {
    let letter = |cell| position.letter_on(&board.name(cell)).unwrap_or('.');
    let ranks = board.drawn_rows().into_iter().map(|rank| rank.into_iter().map(letter));
    Placing::of_ranks(ranks).to_string()
}

/// The FENs that a placement, an EPD line or a FEN may stand for. The rules drop the castling
/// rights that a position cannot have.
fn completed(stated: &str, subject: &Subject) -> Vec<String> {
    let fields: Vec<&str> = stated.split([' ', ';', '"']).filter(|it| !it.is_empty()).collect();
    let first = subject.draft.sheet.rows.iter().find(|row| !row.words.is_empty());
    let black_starts = first.is_some_and(|row| row.resumes || row.words[0].is_placeholder());
    let (sides, rest): (&[&str], &[&str]) = match &fields[1..] {
        [side @ ("w" | "b"), rest @ ..] => (std::slice::from_ref(side), rest),
        _ if black_starts => (&["b"], &[]),
        _ => (&["w", "b"], &[]),
    };
    let [rights, passed] =
        [(0, "KQkq"), (1, "-")].map(|(at, usual)| *rest.get(at).unwrap_or(&usual));
    let count = |at: usize| rest.get(at)?.parse::<u32>().ok();
    let (clock, number) =
        (count(2).unwrap_or(0), first.and_then(|row| row.number).or(count(3)).unwrap_or(1));
    sides
        .iter()
        .map(|side| format!("{} {side} {rights} {passed} {clock} {number}", fields[0]))
        .collect()
}

/// Notes in the subject which game it is said to be, and returns that game on the square board of
/// its `Size` tag. The game stays as it is if it reads the tag itself, or cannot be played there.
pub(super) fn sized(catalogue: &Catalogue, game: &Arc<Game>, subject: &Subject) -> Arc<Game> {
    subject.named.get_or_init(|| Arc::clone(game));
    if game.engine().has_boards_by_record() {
        return Arc::clone(game);
    }
    let (tags, id) = (&subject.draft.record.tags, game.id());
    let resized = || {
        let size = tags.get("Size").or(tags.get("BoardSize"))?;
        let mut sides = size.split(['x', 'X', '×']).map(|side| side.trim().parse::<i32>().ok());
        let side = sides.next()?.filter(|first| sides.all(|other| other == Some(*first)))?;
        let start = game.start(&Record::unknown()).ok().filter(|start| start.fen().is_none())?;
        (start.board().shape() == Shape::Square && start.board().width() != side).then_some(())?;
        let rules = serde_json::json!({
            "id": format!("{id}-{side}"), "titles": [game.title()], "extends": id, "board": { "size": side },
        });
        catalogue.game_for(&Record { rules: Some(rules), ..Record::unknown() }).ok()?
    };
    resized().unwrap_or_else(|| Arc::clone(game))
}
