//! `repair`: ranked corrections for each faulty record.

mod accept;
mod print;

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::bail;

use super::args::{Destination, Inputs};
use super::exit::{say, say_if_corrected};
use super::pipeline::{InputFile, Pipeline};
use super::{CliError, Exit};
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::ErrataState;
use crate::repair::{Depth, Proposal, Repairs};
use crate::stream::Entry;
use crate::write::diagnostic::Reporter;

const EXAMPLES: &str = "\
Examples:
  scoresheet repair game.txt
  scoresheet repair game.txt --print > corrected.txt
  scoresheet repair archive/ --accept
  scoresheet repair page.html --record 4 --accept --pick 2";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the corrections
    #[arg(long, value_enum, default_value = "text", conflicts_with = "print")]
    format: Format,
    /// Write the input with each first correction applied, and every other byte kept
    #[arg(long, conflicts_with = "accept")]
    print: bool,
    /// Add each first correction to the nearest scoresheet.toml
    #[arg(long)]
    accept: bool,
    /// Take the Nth correction of one faulty record, in place of the first
    #[arg(long, value_name = "N")]
    pick: Option<NonZeroUsize>,
    /// With --accept: list as known a fault that has no correction, or none that is sure
    #[arg(long, requires = "accept")]
    known: bool,
    /// With --accept: a note for the new entries
    #[arg(long, value_name = "TEXT", requires = "accept")]
    note: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    /// Whether `--known` would only repeat what the errata say of a record.
    fn has_nothing_new_for(&self, entry: &Entry) -> bool {
        let state = entry.doubtful().and_then(|judged| judged.replay.verdict.errata);
        self.known
            && self.pick.is_none()
            && self.note.is_none()
            && state == Some(ErrataState::Known)
    }
}

/// A record that is faulty, or that the errata have corrected.
struct Searched<'a> {
    file: &'a InputFile,
    judged: Judged,
    /// None if the errata have made it valid.
    repairs: Option<Repairs>,
}

impl Searched<'_> {
    /// How many corrections fit as well as the first, if several do and `--pick` names none.
    fn unsettled(&self, args: &Args) -> Option<usize> {
        Some(self.repairs.as_ref()?.tied).filter(|tied| *tied > 1 && args.pick.is_none())
    }

    /// The correction that `--pick` names, or else the first.
    fn chosen(&self, pick: Option<NonZeroUsize>) -> Result<Option<&Proposal>, String> {
        let Some(repairs) = &self.repairs else { return Ok(None) };
        let Some(pick) = pick else { return Ok(repairs.first()) };
        let (place, found) = (self.judged.place(), repairs.repairs.len());
        let missing = format!("{place}: there is no correction {pick}: the search found {found}");
        repairs.repairs.get(pick.get() - 1).map(Some).ok_or(missing)
    }
}

fn search(entry: Entry, file: &InputFile) -> Option<Box<Searched<'_>>> {
    let judged = entry.doubtful()?;
    if !judged.replay.verdict.is_wrong() {
        let is_corrected = judged.errata.is_some();
        return is_corrected
            .then(|| Box::new(Searched { file, judged: entry.into_judged(), repairs: None }));
    }
    // Edits apply to the published text, so the search ignores errata that have not mended it.
    let judged = judged.as_published().clone();
    Some(Box::new(Searched { file, repairs: Some(judged.repairs(Depth::Full)), judged }))
}

/// Refuses a `--pick` that could mean several records.
fn check_pick(args: &Args, faulty: usize) -> Result<(), CliError> {
    if faulty > 1 && args.pick.is_some() {
        bail!("--pick needs one faulty record, and there are {faulty}: choose it with --record N");
    }
    Ok(())
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    if args.print {
        return print::run(args);
    }
    if args.pick.is_some() && !args.accept {
        bail!("--pick goes with --accept or --print");
    }
    let pipeline = Pipeline::new(&args.inputs)?;
    if let Some(file) = pipeline.files().find(|file| args.accept && file.options.path.is_none()) {
        bail!(file.error("--accept needs a file on disk, since errata belong to a folder"));
    }
    let (mut out, mut decisions) = (pipeline.output(&args.destination)?, Vec::new());
    out.outlives_reader = args.accept;
    args.destination.note_if_named_for_another(args.format);
    let (mut faulty, mut mended, mut known) = (0, 0, 0);
    let work = |entry: Entry, file| {
        let is_settled = args.has_nothing_new_for(&entry);
        // JSON has a line for every faulty record.
        let is_searched = !is_settled || args.format == Format::Json;
        (is_settled, is_searched.then(|| search(entry, file)).flatten())
    };
    let tally = pipeline.run(work, |(is_settled, searched)| {
        known += usize::from(is_settled);
        faulty += usize::from(is_settled && searched.is_none());
        let Some(searched) = searched else { return Ok(()) };
        let Some(repairs) = &searched.repairs else {
            say_if_corrected(&searched.judged);
            return Ok(());
        };
        (faulty, mended) = (faulty + 1, mended + usize::from(repairs.first().is_some()));
        let reporter = Reporter { judged: &searched.judged, colour: out.colour };
        out.write_all(&match args.format {
            Format::Text => crate::write::repair::text(&reporter, repairs).into_bytes(),
            Format::Json => crate::write::repair::json(&searched.judged.replay.verdict, repairs),
        })?;
        decisions.extend((args.accept && !is_settled).then(|| accept::decide(&searched, args)));
        Ok(())
    })?;
    if args.format == Format::Text {
        let records = counted(tally.records, "record");
        writeln!(out, "{records}: {faulty} faulty, {mended} with a correction")?;
    }
    out.finish(tally.records > 0)?;
    if known > 0 {
        say("note", format_args!("{} known to the errata already", counted(known, "fault")));
    }
    check_pick(args, faulty)?;
    let is_refused = !accept::all(args, decisions)?;
    Ok(Exit::of(false, tally.has_failed() || is_refused))
}
