//! Adds entries to errata files, for `errata` and `repair --accept`.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::cli::CliError;
use crate::cli::exit::say;
use crate::cli::output::cannot_write;
use crate::cli::pipeline::{InputFile, nearest_errata, within_repository};
use crate::errata::{Entry, FILE_NAME, Fingerprint, with_entries};
use crate::input::{read_bytes, shown};
use crate::interpret::Judged;
use crate::write::advice::edits_in_words;
use crate::write::disk::{Lock, Replacement, folder_of, links_from};

/// How many turns name a record for people, and how many characters of them at most.
const TURNS_QUOTED: usize = 4;
const LONGEST_QUOTED: usize = 80;

/// An entry that names a record, and says nothing of it yet.
pub(in crate::cli) fn entry_for(judged: &Judged, fingerprint: Fingerprint) -> Entry {
    let (record, source) = (&judged.record, judged.record.found_at());
    let turns = record.turns.iter().map(|turn| turn.written());
    let opening: Vec<&str> =
        turns.chain(record.rows.iter().map(|row| &*row.text)).take(TURNS_QUOTED).collect();
    let game = record.game.as_ref().map(|game| format!("{game}: ")).unwrap_or_default();
    Entry {
        line: Some(source.lines[0]),
        title: source.title.clone().or(source.post.clone()),
        record: format!("{game}{:.LONGEST_QUOTED$} ...", opening.join(", ")),
        fingerprint: fingerprint.to_string(),
        ..Entry::default()
    }
}

/// The errata that govern a folder, or else new ones in the folder that the user named.
fn errata_path(folder: &Path, named: &[PathBuf]) -> PathBuf {
    // Errata above the root of a repository would not count inside it.
    let is_above = |named: &&PathBuf| within_repository(folder).any(|above| above == *named);
    let named = named.iter().find(is_above);
    nearest_errata(folder).unwrap_or_else(|| named.map_or(folder, PathBuf::as_path).join(FILE_NAME))
}

/// Adds entries for records of files on disk. `named` has the paths of the command line.
pub(in crate::cli) fn add(
    entries: Vec<(&InputFile, Entry)>,
    named: &[PathBuf],
) -> Result<(), CliError> {
    let folders = named.iter().filter(|path| path.is_dir());
    let named: Vec<PathBuf> = folders.filter_map(|path| path.canonicalize().ok()).collect();
    let (mut by_folder, mut by_errata) = (HashMap::new(), BTreeMap::<PathBuf, Vec<Entry>>::new());
    for (file, entry) in entries {
        let Some(file) = &file.options.path else { continue };
        let folder = folder_of(file);
        let errata = by_folder.entry(folder).or_insert_with(|| errata_path(folder, &named));
        let below = file.strip_prefix(errata.with_file_name("")).unwrap_or(file);
        let path = below.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
        by_errata.entry(errata.clone()).or_default().push(Entry { path, ..entry });
    }
    by_errata.iter().try_for_each(|(path, entries)| write(path, entries))
}

/// The file is read only now, under a lock, since another run may have added to it.
fn write(path: &Path, entries: &[Entry]) -> Result<(), CliError> {
    let (name, target) = (shown(path), links_from(path).last().unwrap_or_default());
    let lock = Lock::on(folder_of(&target)).map_err(|error| cannot_write(&name, &error))?;
    let old = if path.exists() { read_bytes(path) } else { Ok(Vec::new()) };
    let new = with_entries(&name, &old.map_err(|why| Error::input(&name, why))?, entries)?;
    let replace = |mut replacement: Replacement| {
        replacement.file.write_all(&new)?;
        replacement.commit()
    };
    Replacement::of(path).and_then(replace).map_err(|error| cannot_write(&name, &error))?;
    drop(lock);
    for entry in entries {
        let what = match &entry.game {
            Some(game) => format!("the game {game}"),
            None if entry.ignore => "a find that is no record".to_owned(),
            None if entry.known => "a known fault".to_owned(),
            None => edits_in_words(&entry.edits),
        };
        say("accepted", format_args!("{}: {what}, in {name}", entry.path));
    }
    Ok(())
}
