//! `repair --accept`: adds corrections to the errata. The published text is never changed.

use super::{Args, Searched};
use crate::cli::exit::{say, say_of};
use crate::cli::{CliError, errata};
use crate::errata::{Entry, Fingerprint};

fn entry(searched: &Searched, args: &Args) -> Result<Option<Entry>, String> {
    let judged = &searched.judged;
    if let Some(tied) = searched.unsettled(args) {
        let why = "so none is accepted: choose one with --pick N";
        return Err(format!("{}: {tied} corrections fit equally well, {why}", judged.place()));
    }
    let chosen = searched.chosen(args.pick)?;
    if chosen.is_none() && !args.known {
        say_of(
            judged,
            "note",
            "there is no correction to accept; --known lists the fault as known",
        );
        return Ok(None);
    }
    let edits = chosen.map(|proposal| proposal.edits.clone()).unwrap_or_default();
    let own_note =
        (chosen.is_some() && edits.is_empty()).then(|| "the slip is in the diagram".to_owned());
    let note = args.note.clone().or(own_note).unwrap_or_default();
    let named = errata::entry_for(judged, Fingerprint::of(&judged.record));
    Ok(Some(Entry { known: edits.is_empty(), edits, note, ..named }))
}

/// Accepts what can be, and says whether that was all.
pub(super) fn all(args: &Args, searched: &[Searched]) -> Result<bool, CliError> {
    let (mut entries, mut is_all) = (Vec::new(), true);
    for searched in searched {
        let entry = entry(searched, args).inspect_err(|why| say("error", why));
        is_all &= entry.is_ok();
        entries.extend(entry.ok().flatten().map(|entry| (searched.file, entry)));
    }
    errata::add(entries, &args.inputs.paths)?;
    Ok(is_all)
}
