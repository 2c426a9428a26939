//! Whether a table of a book is judged. Many start from a picture, or from a position told in words.

use super::choice::Choice;
use super::evidence::Evidence;
use super::trial::Subject;
use crate::read::draft::{BookTable, Opening, StartKind};
use crate::record::rule;

/// So many legal turns show that a table begins at the usual start, whatever stands above it.
const TURNS_THAT_PROVE: usize = 8;
/// So many do where nothing says otherwise.
const TURNS_THAT_SUGGEST: usize = 4;
/// A correction proves the start only in a table of so many turns: it may mend a shorter one by chance.
const TURNS_BEYOND_CHANCE: usize = 12;

/// The choice as it is, or no game if the table may fail only because we took the wrong start, or
/// took the rows of a side line for the game.
pub(super) fn unless_in_doubt(subject: &Subject, table: &BookTable, choice: Choice) -> Choice {
    let draft = &subject.draft;
    let Some(game) = choice.game.as_ref().filter(|_| draft.refusal.is_none()) else {
        return choice;
    };
    let trial = subject.trial(game);
    let (legal, is_faulty) = (trial.replay.legal_turns(), trial.replay.verdict.status.is_faulty());
    let has_fen = trial.record.tags.get("FEN").is_some();
    let is_drawn = has_fen && (trial.start.is_some() || draft.starts.kind != StartKind::Odds);
    let is_tested = trial.record.turns.len() >= TURNS_BEYOND_CHANCE.max(legal + TURNS_THAT_SUGGEST);
    let is_mended = || is_tested && trial.after_one_slip().is_some();
    let is_known = match table.opening {
        _ if draft.record.tags.get("FEN").is_some() => true,
        _ if !has_fen && draft.sheet.rows.first().is_some_and(|row| row.resumes) => false,
        Opening::InDoubt if !has_fen && !is_faulty => {
            legal >= TURNS_THAT_PROVE || Evidence::of(subject, game).matches_diagram
        }
        _ if !is_faulty => true,
        _ if is_drawn => is_mended(),
        Opening::Announced => true,
        Opening::Unsaid => legal >= TURNS_THAT_SUGGEST || is_mended(),
        Opening::InDoubt => legal >= TURNS_THAT_PROVE || is_mended(),
    };
    let follows_fork = |fork: &usize| (*fork..fork + TURNS_THAT_PROVE).contains(&legal);
    let (why, is_likely) = match is_known {
        true if is_faulty && table.forks.iter().any(follows_fork) && !is_mended() => {
            ("they fail in rows that may carry on a side line, and not the game", true)
        }
        true => return choice,
        false if is_drawn => ("they fail from the diagram, which may not be their start", true),
        false => ("their start is in doubt, and no diagram or FEN settles it", false),
    };
    let warning = Some((rule::UNKNOWN_START, format!("the moves are not judged: {why}")));
    let candidates = is_likely.then(|| game.id().to_owned()).into_iter().collect();
    Choice { warning, ..Choice::unsupported(candidates).under("Examples with an unknown start") }
}
