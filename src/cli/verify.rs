//! `verify`: replays every record.

use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::args::{Destination, Inputs};
use super::exit::is_closed_pipe;
use super::output::Output;
use super::pipeline::Pipeline;
use super::{CliError, Exit};
use crate::interpret::Judged;
use crate::record::ErrataState;
use crate::repair::RepairBudget;
use crate::stream::Entry;
use crate::write::diagnostic::Reporter;
use crate::write::repair::help;
use crate::write::summary::{Mark, Summary, listing, table};
use crate::write::{csv, json, sarif};

/// A run of up to this many records lists each, and this many faults get a `help:` line.
const FEW: usize = 50;

const EXAMPLES: &str = "\
Examples:
  scoresheet verify page.html
  scoresheet verify archive/ --exclude '*.bak' --format csv -o verdicts.csv
  scoresheet verify games.pgn.zst --quiet
  scoresheet verify --game othello - < transcript.txt";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Sarif,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Print the summary alone
    #[arg(short, long)]
    quiet: bool,
    /// Fail also on incomplete and unsupported records, and on warnings
    #[arg(long)]
    strict: bool,
    /// Name every missing game in the summary, and not only the 20 with most records
    #[arg(long)]
    all_missing: bool,
    /// First print what each line of a page is taken for, and why
    #[arg(long, conflicts_with = "format")]
    explain: bool,
    #[command(flatten)]
    destination: Destination,
}

/// A record's part of the output.
struct Written {
    mark: Mark,
    listing: Option<Box<[String; 4]>>,
    bytes: Vec<u8>,
}

struct Verify<'a> {
    args: &'a Args,
    colour: bool,
    /// How many records have been written, and how many of those had a `help:` searched for. Both
    /// only grow, so a worker that sees one past its limit may skip what the writer would drop.
    written: AtomicUsize,
    helped: AtomicUsize,
    budget: Mutex<RepairBudget>,
}

impl Verify<'_> {
    fn is_below_few(&self, count: &AtomicUsize) -> bool {
        self.args.format == Format::Text && !self.args.quiet && count.load(Ordering::Relaxed) < FEW
    }

    /// The searches share a budget, so they must run in the order of the input.
    fn deserves_help(&self, entry: &Entry) -> bool {
        let verdict = entry.findings().map(|judged| &judged.replay.verdict);
        verdict.is_some_and(|it| it.is_wrong() && it.errata != Some(ErrataState::Known))
            && self.is_below_few(&self.helped)
    }

    fn help(&self, judged: &Judged) -> Option<String> {
        self.helped.fetch_add(1, Ordering::Relaxed);
        let mut budget = self.budget.lock().ok().filter(|_| judged.errata.is_none())?;
        let repairs = judged.repairs(budget.depth());
        budget.spend(repairs.steps);
        help(&repairs, judged)
    }

    fn write(&self, entry: &Entry) -> Written {
        let findings = entry.findings();
        let bytes = match (self.args.format, findings) {
            (Format::Json, _) => json::line(&entry.verdict()),
            (Format::Csv, _) => csv::row(&entry.verdict()),
            (Format::Sarif, Some(judged)) => sarif::results(&judged.replay.verdict),
            (Format::Text, Some(judged)) if !self.args.quiet => {
                let help = self.deserves_help(entry).then(|| self.help(judged)).flatten();
                Reporter { judged, colour: self.colour }.all(help).into_bytes()
            }
            (Format::Sarif | Format::Text, _) => Vec::new(),
        };
        Written {
            mark: findings.map_or_else(Mark::default, Mark::of),
            listing: self.is_below_few(&self.written).then(|| Box::new(listing(&entry.verdict()))),
            bytes,
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let mut pipeline = Pipeline::new(&args.inputs)?;
    let (mut out, mut summary) = (pipeline.output(&args.destination)?, Summary::default());
    if args.explain {
        super::explain::write(&pipeline, &mut out)?;
    }
    pipeline.compare_copies();
    match write_all(args, &pipeline, out, &mut summary) {
        // The reader has gone, but a script may still ask what was found so far.
        Err(error) if is_closed_pipe(&error) => Ok(Exit::of(summary.fails(args.strict), false)),
        result => {
            result.map(|()| Exit::of(summary.fails(args.strict), summary.inputs.has_failed()))
        }
    }
}

fn write_all(
    args: &Args,
    pipeline: &Pipeline,
    mut out: Output,
    summary: &mut Summary,
) -> Result<(), CliError> {
    let (written, helped, budget) = Default::default();
    let verify = Verify { args, colour: out.colour, written, helped, budget };
    match args.format {
        Format::Csv => out.write_all(csv::HEADER.as_bytes())?,
        Format::Sarif => out.write_all(sarif::opening().as_bytes())?,
        Format::Text | Format::Json => {}
    }
    let (mut list, mut has_output) = (Vec::new(), false);
    let (is_deferred, work) =
        (|entry: &Entry| verify.deserves_help(entry), |entry, _| verify.write(&entry));
    let mut put = |bytes: &[u8]| {
        let opening_comma =
            usize::from(args.format == Format::Sarif && !has_output && !bytes.is_empty());
        has_output |= !bytes.is_empty();
        out.write_all(&bytes[opening_comma..])
    };
    let tally = pipeline.run_deferring(is_deferred, work, |Written { mark, listing, bytes }| {
        verify.written.store(summary.records() + 1, Ordering::Relaxed);
        summary.add(mark);
        list.extend(listing.filter(|_| list.len() < FEW).map(|row| *row));
        Ok(put(&bytes)?)
    })?;
    if args.format == Format::Sarif {
        put(&sarif::unread(&tally.unread))?;
    }
    let (is_whole, has_findings) =
        (tally.errors == 0, tally.records + tally.ignored + tally.warnings > 0);
    summary.close(tally);
    match args.format {
        Format::Text => {
            if summary.records() <= FEW && !list.is_empty() {
                writeln!(out, "{}", table(&list))?;
            }
            out.write_all(summary.text(args.all_missing).as_bytes())?;
        }
        Format::Sarif => out.write_all(sarif::closing(is_whole).as_bytes())?,
        Format::Json | Format::Csv => {}
    }
    out.finish(has_findings)
}
