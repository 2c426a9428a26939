//! `repair --accept`: adds corrections to the errata. The published text is never changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Args, Searched};
use crate::Error;
use crate::cli::CliError;
use crate::cli::exit::{say, say_of};
use crate::cli::output::Output;
use crate::cli::pipeline::{nearest_errata, within_repository};
use crate::errata::{Entry, ErrataFile, FILE_NAME, fingerprint, with_entry};
use crate::input::shown;
use crate::write::diagnostic::edits_in_words;

/// How many turns name a record for people.
const TURNS_QUOTED: usize = 4;

/// The errata that govern a file, or else new ones in the folder that the user named.
fn errata_path(file: &Path, args: &Args) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    let named = args
        .inputs
        .paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .find(|path| folder.starts_with(path));
    // Errata above the root of a repository would not count inside it.
    let is_reachable = |named: &PathBuf| within_repository(folder).any(|above| above == named);
    nearest_errata(folder).unwrap_or_else(|| {
        named.filter(is_reachable).unwrap_or_else(|| folder.to_owned()).join(FILE_NAME)
    })
}

fn entry(searched: &Searched, args: &Args) -> Result<Option<Entry>, String> {
    if let Some(tied) = searched.unsettled(args) {
        let why = "so none is accepted: choose one with --pick N";
        return Err(format!(
            "{}: {tied} corrections fit equally well, {why}",
            searched.judged.place()
        ));
    }
    let (chosen, record) = (searched.chosen(args.pick)?, &searched.judged.record);
    if chosen.is_none() && !args.known {
        let note = "there is no correction to accept; --known lists the fault as known";
        say_of(&searched.judged, "note", note);
        return Ok(None);
    }
    let edits = chosen.map(|proposal| proposal.edits.clone()).unwrap_or_default();
    let opening: Vec<&str> =
        record.turns.iter().take(TURNS_QUOTED).map(|turn| turn.written()).collect();
    let own_note =
        (chosen.is_some() && edits.is_empty()).then(|| "the slip is in the diagram".to_owned());
    Ok(Some(Entry {
        fingerprint: fingerprint(record),
        path: String::new(),
        record: format!(
            "{}: {} ...",
            record.game.as_deref().unwrap_or_default(),
            opening.join(", ")
        ),
        known: edits.is_empty(),
        edits,
        note: args.note.clone().or(own_note).unwrap_or_default(),
    }))
}

fn add(path: &Path, entries: &[Entry]) -> Result<(), CliError> {
    let name = shown(path);
    let fail = |why| Error::input(&name, why);
    // Decoding would change the line ends.
    let text = std::fs::read_to_string(path).or_else(|_| crate::input::read_text(path));
    let mut text = if path.exists() { text.map_err(fail)? } else { String::new() };
    for entry in entries {
        text = with_entry(&text, entry).map_err(fail)?;
    }
    ErrataFile::parse(&name, &text).map_err(Error::from)?;
    Output::all(Some(path), [], text.as_bytes())?;
    for entry in entries {
        let what =
            if entry.known { "a known fault".to_owned() } else { edits_in_words(&entry.edits) };
        say("accepted", format_args!("{}: {what}, in {name}", entry.path));
    }
    Ok(())
}

/// Accepts what can be, and says whether that was all.
pub(super) fn all(args: &Args, searched: &[Searched]) -> Result<bool, CliError> {
    let (mut by_errata, mut is_all) = (BTreeMap::<PathBuf, Vec<Entry>>::new(), true);
    for searched in searched {
        let Some(file) = &searched.file.options.path else { continue };
        match entry(searched, args) {
            Ok(None) => {}
            Ok(Some(entry)) => {
                let errata = errata_path(file, args);
                let below = errata
                    .parent()
                    .and_then(|folder| file.strip_prefix(folder).ok())
                    .unwrap_or(file);
                let path =
                    below.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
                by_errata.entry(errata).or_default().push(Entry { path, ..entry });
            }
            Err(why) => {
                say("error", why);
                is_all = false;
            }
        }
    }
    by_errata.iter().try_for_each(|(path, entries)| add(path, entries))?;
    Ok(is_all)
}
