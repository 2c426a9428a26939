//! `errata`: gives one record its game, or sets it aside.

mod entries;

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ArgGroup;

pub(super) use entries::{add, entry_for};

use super::args::{Inputs, game_named};
use super::exit::say_of;
use super::pipeline::{InputFile, Pipeline};
use super::{CliError, Exit};
use crate::errata::Entry;
use crate::interpret::Judged;

const EXAMPLES: &str = "\
Examples:
  scoresheet errata archive/blog.xml --record 12 --game progressive-chess
  scoresheet errata archive/rules.html --record 2 --ignore --note 'a table of scores'

The entry goes into the nearest scoresheet.toml, or a new one beside the file.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("what").required(true))]
pub(super) struct Args {
    /// The file that holds the record
    path: PathBuf,
    /// Which record, counted from 1, if the file has several
    #[arg(long, value_name = "N")]
    record: Option<std::num::NonZeroUsize>,
    /// Judge the record as this game from now on
    #[arg(long, value_name = "ID", group = "what")]
    game: Option<String>,
    /// Set the find aside, since it is no record
    #[arg(long, group = "what")]
    ignore: bool,
    /// A note for the entry
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    note: String,
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    if args.path.exists() && !args.path.is_file() || args.path == Path::new("-") {
        bail!("{}: name a file on disk, since an entry is for one record", args.path.display());
    }
    let inputs =
        Inputs { paths: vec![args.path.clone()], record: args.record, ..Inputs::default() };
    let pipeline = Pipeline::new(&inputs)?;
    let Some((judged, file)) = only_record(&pipeline)? else { return Ok(Exit::Error) };
    let games = &judged.origin.catalogue;
    let game = args.game.as_ref().map(|id| game_named(games, id));
    let game = game.transpose()?.map(|game| game.id().to_owned());
    let named = entry_for(judged.as_published(), judged.origin.fingerprint);
    add(
        vec![(file, Entry { game, ignore: args.ignore, note: args.note.clone(), ..named })],
        &inputs.paths,
    )?;
    if !args.ignore
        && let Some((judged, _)) = only_record(&Pipeline::new(&inputs)?)?
    {
        let verdict = &judged.replay.verdict;
        let outcome = verdict.fault_in_words().unwrap_or(format!("it is {}", verdict.status));
        say_of(&judged, "note", format_args!("as that game, {outcome}"));
    }
    Ok(Exit::Fine)
}

/// None if there is no record, which the pipeline has then said.
fn only_record<'a>(pipeline: &'a Pipeline) -> Result<Option<(Judged, &'a InputFile)>, CliError> {
    let mut found = None;
    let judge = |entry: crate::Entry, file| (entry.into_judged(), file);
    pipeline.run(judge, |one| match found.replace(one) {
        None => Ok(()),
        Some((_, file)) => bail!(file.error("it has several records: choose one with --record N")),
    })?;
    Ok(found)
}
