//! Whether a table of a book is judged. Many start from a picture, or from a position told in words.

use super::choice::Choice;
use super::evidence::Evidence;
use super::trial::Subject;
use crate::read::draft::{Opening, StartKind};
use crate::record::rule;

/// So many legal turns show that a table begins at the usual start, whatever stands above it.
const TURNS_THAT_PROVE: usize = 8;
/// So many do where nothing says otherwise.
const TURNS_THAT_SUGGEST: usize = 4;
/// One correction can mend a shorter table by chance, even from a wrong start.
const TURNS_BEYOND_CHANCE: usize = 12;

/// The choice, unless the table fails from a start that may not be its own.
pub(super) fn if_start_is_known(subject: &Subject, opening: Opening, choice: Choice) -> Choice {
    let draft = &subject.draft;
    let is_open = draft.record.tags.get("FEN").is_none() && draft.refusal.is_none();
    let Some(game) = choice.game.as_ref().filter(|_| is_open) else { return choice };
    let trial = subject.trial(game);
    let (legal, has_fen) = (trial.replay.legal_turns(), trial.record.tags.get("FEN").is_some());
    let is_drawn = has_fen && (trial.start.is_some() || draft.starts.kind != StartKind::Odds);
    let is_mended = || {
        trial.record.turns.len() >= TURNS_BEYOND_CHANCE
            && Evidence::of(subject, game).support().is_some()
    };
    let is_known = match opening {
        _ if !has_fen && draft.sheet.rows.first().is_some_and(|row| row.resumes) => false,
        Opening::InDoubt if !has_fen && !trial.replay.verdict.status.is_faulty() => {
            legal >= TURNS_THAT_PROVE || Evidence::of(subject, game).matches_diagram
        }
        _ if !trial.replay.verdict.status.is_faulty() => true,
        _ if is_drawn => is_mended(),
        Opening::Announced => true,
        Opening::Unsaid => legal >= TURNS_THAT_SUGGEST || is_mended(),
        Opening::InDoubt => legal >= TURNS_THAT_PROVE || is_mended(),
    };
    if is_known {
        return choice;
    }
    let (why, candidates) = match is_drawn {
        true => {
            ("they fail from the diagram, which may not be their start", vec![game.id().to_owned()])
        }
        false => (
            "they do not begin at the usual start, and no diagram or FEN gives another",
            Vec::new(),
        ),
    };
    let warning = Some((rule::UNKNOWN_START, format!("the moves are not judged: {why}")));
    Choice { warning, ..Choice::unsupported(candidates) }
}
