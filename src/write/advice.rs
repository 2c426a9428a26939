//! Corrections in a sentence, for the terminal and for a page alike.

use crate::errata::Edit;
use crate::games::core::listed;
use crate::interpret::Judged;
use crate::record::ErrataState;
use crate::repair::{Proposal, Repairs};

/// "`Bg4` for `Bf4` at turn 4", for each edit.
pub(crate) fn edits_in_words(edits: &[Edit]) -> String {
    let words = edits.iter().map(|Edit { turn, from, to }| match (&**from, &**to) {
        ("", _) => format!("`{}` before turn {turn}", to.replace("   ", " ")),
        (_, "") => format!("no `{from}` at turn {turn}"),
        _ => format!("`{to}` for `{from}` at turn {turn}"),
    });
    listed(&words.collect::<Vec<_>>(), "and")
}

/// What a correction achieves.
pub(crate) fn outcome(proposal: &Proposal, judged: &Judged) -> String {
    let has_diagram = judged.record.diagrams.iter().any(|diagram| !diagram.unread);
    let legal = if proposal.turn_count == 1 {
        "the turn is legal".to_owned()
    } else {
        format!("all {} turns are legal", proposal.turn_count)
    };
    match places_in_diagram(proposal) {
        Some(places) => format!("{legal}, but the diagram differs at {places}"),
        None if has_diagram => legal + " and the diagram matches",
        None => legal,
    }
}

/// Where a correction leaves the diagram wrong, if it does.
pub(crate) fn places_in_diagram(proposal: &Proposal) -> Option<String> {
    let places: Vec<&str> = proposal.diagram.iter().map(|difference| &*difference.at).collect();
    (!places.is_empty()).then(|| listed(&places, "and"))
}

/// The `help:` line for a fault, if there is a correction.
pub(crate) fn help(repairs: &Repairs, judged: &Judged) -> Option<String> {
    let first = repairs.first()?;
    let others = if repairs.tied > 1 { "; other corrections fit as well" } else { "" };
    Some(format!("with {} {}{others}", edits_in_words(&first.edits), outcome(first, judged)))
}

/// Says that a command works on the record as the errata correct it, if it does.
pub(crate) fn correction_note(judged: &Judged) -> Option<String> {
    let errata = judged.errata.as_ref().filter(|errata| errata.state == ErrataState::Corrected)?;
    let (place, edits) = (judged.place(), edits_in_words(&errata.edits));
    Some(format!("{place}: using the record as the errata correct it, with {edits}"))
}
