//! `report`: writes a static site.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::args::Inputs;
use super::errata_cache::resolved;
use super::exit::say;
use super::pipeline::{InputFile, Pipeline, Task};
use super::{CliError, Exit};
use crate::interpret::Judged;
use crate::referee::mark_copies;
use crate::repair::{Depth, Repairs};
use crate::write::plain::count_of;
use crate::write::site::{Article, Case, INDEX, Site};

const EXAMPLES: &str = "\
Examples:
  scoresheet report archive/ -o site
  scoresheet report games.pgn.zst -o site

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
}

struct Searched {
    found: Judged,
    repairs: Option<Repairs>,
}

impl Searched {
    fn article(&self) -> Article {
        let Self { found, repairs } = self;
        Article::of(&Case { found, replay: &found.replay, repairs: repairs.as_ref() })
    }
}

enum Item {
    /// It may yet turn out to have copies.
    Held(Box<Searched>),
    Ready(Box<Article>),
}

/// What the search for a correction may spend on a game of a long stream.
const STEPS_IN_BULK: u64 = 200_000;

struct Report;

impl Task for Report {
    type Item = Item;

    fn work(&self, found: Judged, _: &Arc<InputFile>, is_held: bool) -> Item {
        let is_open = found.replay.verdict.is_wrong() && found.errata.is_none();
        let depth = if is_held { Depth::Full } else { Depth::Quick(STEPS_IN_BULK) };
        let repairs = is_open.then(|| found.repairs(depth));
        let judged = Searched { found, repairs };
        if is_held { Item::Held(Box::new(judged)) } else { Item::Ready(Box::new(judged.article())) }
    }

    fn compare(&self, held: Vec<&mut Item>) {
        let judged = held.into_iter().filter_map(|item| match item {
            Item::Held(judged) => Some((&judged.found.record, &mut judged.found.replay)),
            Item::Ready(_) => None,
        });
        mark_copies(&mut judged.collect::<Vec<_>>());
    }
}

/// The site's errors name their file already.
fn said(error: io::Error) -> CliError {
    error.to_string().into()
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let mut pipeline = Pipeline::new(&args.inputs)?;
    let mut site = Site::open(&args.output).map_err(said)?;
    // An earlier report may lie among the records, and is none of them.
    let earlier: HashSet<PathBuf> =
        site.earlier_files().filter_map(|path| resolved(&path)).collect();
    pipeline.skip(|file| file.resolved.as_ref().is_some_and(|path| earlier.contains(path)));
    let tally = pipeline.run(&Report, |item| {
        let article = match item {
            Item::Held(judged) => judged.article(),
            Item::Ready(article) => *article,
        };
        site.add(article).map_err(said)
    })?;
    site.finish().map_err(said)?;
    if tally.records > 0 {
        let (records, index) = (count_of(tally.records, "record"), args.output.join(INDEX));
        say("note", format_args!("wrote a site of {records}: open {}", index.display()));
    }
    Ok(Exit::of(false, tally.is_troubled()))
}
