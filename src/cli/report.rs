//! `report`: writes a static site.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use super::args::Inputs;
use super::choose::Choice;
use super::exit::say;
use super::pipeline::{InputFile, Pipeline, resolved};
use super::{CliError, Exit};
use crate::games::core::counted;
use crate::repair::Depth;
use crate::stream::Entry;
use crate::write::site::{self, INDEX, Site};
use crate::write::view::{Article, Case};

const EXAMPLES: &str = "\
Examples:
  scoresheet report archive/ -o site
  scoresheet report games.pgn.zst --status illegal,unreadable -o site

Then open site/index.html in a browser. A later run into the same folder replaces only what
`report` wrote there.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write the site into, which is made if need be
    #[arg(short, long = "output", value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    choice: Choice,
}

/// What the search for a correction may spend on a game of a long stream.
const STEPS_IN_BULK: u64 = 200_000;

fn article(entry: &Entry, file: &InputFile) -> Article {
    let judged = entry.judged();
    let depth = if file.is_compared() { Depth::Full } else { Depth::Quick(STEPS_IN_BULK) };
    let is_open = judged.replay.verdict.is_wrong() && judged.errata.is_none();
    let repairs = is_open.then(|| judged.repairs(depth));
    site::article(&Case { judged, repairs: repairs.as_ref() })
}

/// The site's errors name their file already.
fn said(error: io::Error) -> CliError {
    CliError::msg(error.to_string())
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let mut pipeline = Pipeline::new(&args.inputs)?.choosing(&args.choice);
    let mut site = Site::open(&args.output).map_err(said)?;
    pipeline.leave_out_prose();
    // `report * -o .` names the files that it is about to replace.
    let earlier: HashSet<PathBuf> =
        site.earlier_files().filter_map(|path| resolved(&path)).collect();
    pipeline.skip(|file| file.options.path.as_ref().is_some_and(|path| earlier.contains(path)));
    let (tally, copies) = pipeline.run_comparing(
        |_| false,
        article,
        |article, _, _| site.add(article).map_err(said),
    )?;
    tally.left_out().for_each(|count| say("note", count));
    let chosen = tally.records - tally.unmatched - tally.duplicates;
    if tally.has_failed() && !earlier.is_empty() {
        let why = "since the new site would not be whole";
        say("note", format_args!("{} is left as it was, {why}", args.output.display()));
    } else if chosen > 0 {
        site.finish(&copies).map_err(said)?;
        let (records, index) = (counted(chosen, "record"), args.output.join(INDEX));
        say("note", format_args!("wrote a site of {records}: open {}", index.display()));
    } else if tally.records > 0 {
        say(
            "warning",
            format_args!("no record is chosen, so {} is not written", args.output.display()),
        );
    }
    Ok(Exit::of(false, tally.has_failed()))
}
