//! `repair --accept`: what goes into the errata for a record. The published text is never changed.

use super::{Args, Searched};
use crate::cli::exit::say;
use crate::cli::pipeline::InputFile;
use crate::cli::{CliError, errata};
use crate::errata::{Entry, Fingerprint};
use crate::repair::Proposal;

/// A larger correction may be another game altogether, unless the search has ruled out all smaller ones.
const MAX_UNPROVEN_CHARACTERS: usize = 6;

/// What becomes of a faulty record. It is small, since there may be thousands until the run ends.
pub(super) enum Decision<'a> {
    Accept(&'a InputFile, Entry),
    /// Nothing is added, and this note says why.
    Leave(String),
    /// Nothing is added, and this is an error.
    Refuse(String),
}

/// Why the first correction needs the user's word, if it does.
fn doubt(first: &Proposal, searched: &Searched) -> Option<String> {
    if !first.diagram.is_empty() {
        return Some("the diagram does not bear it out".to_owned());
    }
    let (count, ran_out) = (first.characters, searched.repairs.as_ref()?.budget_ran_out);
    (ran_out && count > MAX_UNPROVEN_CHARACTERS)
        .then(|| format!("it changes {count} characters and the search ran out of steps"))
}

pub(super) fn decide<'a>(searched: &Searched<'a>, args: &Args) -> Decision<'a> {
    let (judged, place) = (&searched.judged, searched.judged.place());
    if let Some(tied) = searched.unsettled(args).filter(|_| !args.known) {
        let why = "so none is accepted: choose one with --pick N, or list the fault with --known";
        return Decision::Refuse(format!("{place}: {tied} corrections fit equally well, {why}"));
    }
    let chosen = match searched.chosen(args.pick) {
        Err(why) => return Decision::Refuse(why),
        Ok(chosen) => chosen.filter(|_| searched.unsettled(args).is_none()),
    };
    let doubt = chosen.filter(|_| args.pick.is_none()).and_then(|first| doubt(first, searched));
    let chosen = chosen.filter(|_| doubt.is_none());
    if chosen.is_none() && !args.known {
        let why = doubt.map_or("there is no correction to accept".to_owned(), |doubt| {
            format!("the correction is not accepted, since {doubt}; --pick 1 accepts it")
        });
        return Decision::Leave(format!("{place}: {why}; --known lists the fault as known"));
    }
    let edits = chosen.map(|proposal| proposal.edits.clone()).unwrap_or_default();
    let own_note =
        (chosen.is_some() && edits.is_empty()).then(|| "the slip is in the diagram".to_owned());
    let note = args.note.clone().or(own_note).unwrap_or_default();
    let named = errata::entry_for(judged, Fingerprint::of(&judged.record));
    Decision::Accept(searched.file, Entry { known: edits.is_empty(), edits, note, ..named })
}

/// Accepts what can be, and says whether that was all.
pub(super) fn all(args: &Args, decisions: Vec<Decision>) -> Result<bool, CliError> {
    let (mut entries, mut is_all) = (Vec::new(), true);
    for decision in decisions {
        match decision {
            Decision::Accept(file, entry) => entries.push((file, entry)),
            Decision::Leave(why) => say("note", why),
            Decision::Refuse(why) => {
                say("error", why);
                is_all = false;
            }
        }
    }
    errata::add(entries, &args.inputs.paths)?;
    Ok(is_all)
}
