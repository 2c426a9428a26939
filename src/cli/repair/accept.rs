//! `repair --accept`: adds corrections to the errata. The published text is never changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Args, Searched};
use crate::cli::CliError;
use crate::cli::exit::say;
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
    let tied = searched.repairs.as_ref().map_or(0, |repairs| repairs.tied);
    if tied > 1 && args.pick.is_none() {
        return Err(format!(
            "{}: {tied} corrections fit equally well, so none is accepted: choose one with --pick N",
            searched.place()
        ));
    }
    let (chosen, record) = (searched.chosen(args.pick)?, &searched.judged.record);
    if chosen.is_none() && !args.known {
        say(
            "note",
            format_args!(
                "{}: there is no correction to accept; --known lists the fault as known",
                searched.place()
            ),
        );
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
    let mut text = match std::fs::read(path) {
        Ok(bytes) => String::from_utf8(bytes)
            .or_else(|_| crate::input::read_text(path))
            .map_err(|why| format!("{name}: {why}"))?,
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
        Err(error) => return Err(format!("{name}: {error}").into()),
    };
    for entry in entries {
        text = with_entry(&text, entry).map_err(|why| format!("{name}: {why}"))?;
    }
    ErrataFile::parse(&name, &text).map_err(crate::Error::from)?;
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
    for (searched, file) in searched
        .iter()
        .filter_map(|searched| Some((searched, searched.file.options.path.as_ref()?)))
    {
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
