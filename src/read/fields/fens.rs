//! A game as the FEN of each of its positions, one to a line. A blank line ends it.

use super::{added, tag_line};
use crate::board::Placing;
use crate::games::core::State;
use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::input::text::{is_blank, lines, without_mark};
use crate::read::pgn::{CHESS, fault_note, named, ply_of};
use crate::record::{Action, Fault, MAX_TURNS, Record, Status, rule};

/// Whether a text is nothing but FENs whose move numbers mostly follow on, as those of a list of
/// puzzles or openings do not.
pub(crate) fn lists_games(text: &[u8]) -> bool {
    let (mut last, mut pairs, mut steps) = (None, 0, 0);
    for line in lines(without_mark(text)).take(1000) {
        let line = String::from_utf8_lossy(line.bytes);
        let ply = match line.split_whitespace().count() {
            0 => None,
            6.. if Placing::parse(&line).is_ok() => Some(ply_of(&line)),
            _ => return false,
        };
        pairs += usize::from(last.is_some() && ply.is_some());
        steps += usize::from(last.is_some_and(|last| Some(last + 1) == ply));
        last = ply;
    }
    3 * steps > 2 * pairs
}

/// The length of the game that begins a text, if it is sure to be whole.
pub(crate) fn game_length(text: &[u8]) -> Option<usize> {
    let mut rest = lines(text).skip_while(|line| is_blank(line.bytes));
    rest.find(|line| is_blank(line.bytes))?;
    rest.find(|line| !is_blank(line.bytes)).map(|line| line.start)
}

/// The game of a page, with the moves that lead from each position to the next.
pub(crate) fn game(page: &Page, game: Option<&Game>, catalogue: &Catalogue) -> Option<Page> {
    let spans = lines(page.text.as_bytes()).map(|line| line.start..line.end());
    let mut spans = spans.filter(|span| !page.text[span.clone()].trim().is_empty());
    let first = spans.next()?;
    let fen = page.text[first.clone()].trim();
    let game = game.or_else(|| catalogue.get(named(None, Some(fen)).unwrap_or(CHESS)))?;
    let mut record = Record::new(game.id());
    let is_usual = game.start(&record).is_ok_and(|usual| usual.fen().as_deref() == Some(fen));
    record.tags.insert("FEN", fen);
    let tag = if is_usual { tag_line("Event", "?") } else { tag_line("FEN", fen) };

    let (mut end, mut state) = (first.end, game.start(&record).ok());
    let mut parts = vec![(first, Some(tag))];
    // One turn more than a record may have is enough for the reader to refuse it.
    for (span, turn) in spans.zip(1..=MAX_TURNS + 1) {
        let Some(before) = state.take() else { break };
        let word = match step(&before, &page.text[span.clone()]) {
            Ok((after, action)) => {
                state = Some(after);
                before.write(&[action])
            }
            Err(fault) => {
                let (status, fault) = *fault;
                format!("{{{}}}", fault_note::write(status, &Fault { turn, ..fault }, ""))
            }
        };
        end = span.end;
        parts.extend([added(span.start, " "), (span, Some(word))]);
    }
    parts.push(added(end, " *"));
    Some(page.excerpt(&parts, true))
}

/// The move that leads to the pieces of a FEN.
fn step(before: &State, fen: &str) -> Result<(State, Action), Box<(Status, Fault)>> {
    let fault = |status, rule, why: &str| Box::new((status, Fault::at(0..0, "", rule, why)));
    let wanted = Placing::parse(fen)
        .map_err(|_| fault(Status::Unreadable, rule::SYNTAX, "this line is no FEN"))?;
    let (board, placing) = (before.board(), |state: &State| Placing::parse(&state.fen()?).ok());
    let old = placing(before).and_then(|it| it.on(&board)).unwrap_or_default();
    let cells = old.into_iter().zip(wanted.on(&board).unwrap_or_default());
    let changed: Vec<String> =
        cells.filter(|(old, new)| old != new).map(|((cell, _), _)| board.name(cell)).collect();
    let may_fit = |action: &&Action| {
        let cell = action.from.as_ref().or(action.at.as_ref());
        action.castle.is_some() || cell.is_some_and(|cell| changed.contains(cell))
    };
    let play = |action| {
        let (state, action) = before.apply(action)?;
        Some((state.finish().filter(|after| placing(after).as_ref() == Some(&wanted))?, action))
    };
    let found = before.actions(usize::MAX).iter().filter(may_fit).find_map(play);
    let why = "no legal move leads to this position";
    found.ok_or_else(|| fault(Status::Illegal, rule::UNREACHABLE, why))
}
