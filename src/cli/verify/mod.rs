//! `verify`: replays every record.

mod held;

use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use self::held::HeldLines;
use super::args::{Destination, Inputs};
use super::choose::Choice;
use super::exit::{is_closed_pipe, say};
use super::output::Output;
use super::pipeline::Pipeline;
use super::{CliError, Exit};
use crate::interpret::Judged;
use crate::record::{ErrataState, Source};
use crate::repair::RepairBudget;
use crate::stream::Entry;
use crate::write::advice::help;
use crate::write::alert::Alert;
use crate::write::diagnostic::Reporter;
use crate::write::listing::{list_copies, listing, table};
use crate::write::sarif::Log;
use crate::write::summary::{Mark, Summary};
use crate::write::{csv, json};

/// A run of up to this many records lists each, and this many faults get a `help:` line.
const FEW: usize = 50;

const EXAMPLES: &str = "\
Examples:
  scoresheet verify page.html
  scoresheet verify archive/ --exclude '*.bak' --format csv -o verdicts.csv
  scoresheet verify games.pgn.zst --quiet
  scoresheet verify games.pgn --tag 'Player~carlsen' --status illegal,unreadable
  scoresheet verify --game othello - < transcript.txt";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Sarif,
}

impl Format {
    /// Where a record's line has its copies, in a format whose lines have them.
    fn place_of_copies(self, line: &[u8]) -> Option<usize> {
        match self {
            Self::Json => json::place_of_copies(line),
            Self::Csv => csv::place_of_copies(line),
            Self::Text | Self::Sarif => None,
        }
    }

    fn copies(self, copies: &[Source]) -> Vec<u8> {
        if self == Self::Csv { csv::copies(copies) } else { json::copies(copies) }
    }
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
    #[command(flatten)]
    choice: Choice,
}

/// A record's part of the output.
struct Written {
    mark: Mark,
    listing: Option<Box<[String; 4]>>,
    bytes: Vec<u8>,
    alerts: Vec<Alert>,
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
        let verdict = entry.doubtful().map(|judged| &judged.replay.verdict);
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
        let format = self.args.format;
        let draws = format == Format::Sarif || format == Format::Text && !self.args.quiet;
        let findings = draws.then(|| entry.findings()).flatten();
        let bytes = match (format, findings) {
            (Format::Json, _) => json::line(&entry.verdict()),
            (Format::Csv, _) => csv::row(&entry.verdict()),
            (Format::Text, Some(judged)) => {
                let help = self.deserves_help(entry).then(|| self.help(judged)).flatten();
                Reporter { judged, colour: self.colour }.all(help).into_bytes()
            }
            (Format::Sarif | Format::Text, _) => Vec::new(),
        };
        Written {
            mark: entry.doubtful().map_or_else(|| Mark::legal(entry.warning_count()), Mark::of),
            listing: self.is_below_few(&self.written).then(|| Box::new(listing(&entry.verdict()))),
            bytes,
            alerts: findings
                .filter(|_| self.args.format == Format::Sarif)
                .map(Alert::all_of)
                .unwrap_or_default(),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?.choosing(&args.choice);
    let (mut out, mut summary) = (pipeline.output(&args.destination)?, Summary::default());
    args.destination.note_if_named_for_another(args.format);
    if args.explain {
        super::explain::write(&pipeline, &mut out)?;
    }

    match write_all(args, &pipeline, out, &mut summary) {
        Err(error) if is_closed_pipe(&error) => Ok(Exit::so_far(summary.fails(args.strict))),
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
    if args.format == Format::Csv {
        out.write_all(csv::HEADER.as_bytes())?;
    }
    let (mut list, mut log, mut held) = (Vec::new(), Log::default(), None::<HeldLines>);
    let listed = |copies: &[Source]| args.format.copies(copies);
    let (is_deferred, work) =
        (|entry: &Entry| verify.deserves_help(entry), |entry: &Entry, _| verify.write(entry));
    let (tally, copies) = pipeline.run_comparing(is_deferred, work, |written, file, copies| {
        let (Written { mark, listing, bytes, alerts }, ordinal) = (written, summary.records());
        verify.written.store(ordinal + 1, Ordering::Relaxed);
        summary.add(mark);
        list.extend(listing.filter(|_| list.len() < FEW).map(|row| *row));
        alerts.into_iter().for_each(|alert| log.add(alert));
        if let Some(gap) = file.is_compared().then(|| args.format.place_of_copies(&bytes)).flatten()
        {
            return Ok(held
                .get_or_insert_with(HeldLines::new)
                .add(&bytes, Some((gap, ordinal)))?);
        }
        if let Some(held) = held.take_if(|_| !pipeline.may_compare_after(file)) {
            held.release(copies, listed, &mut out)?;
        }
        Ok(match &mut held {
            Some(held) => held.add(&bytes, None),
            None => out.write_all(&bytes),
        }?)
    })?;
    let has_findings = tally.records + tally.ignored + tally.warnings > 0;
    summary.close(tally, copies.count());
    match args.format {
        Format::Text => {
            if summary.records() <= FEW && !list.is_empty() {
                list.iter_mut().zip(0..).for_each(|(row, at)| list_copies(row, &copies.of(at)));
                writeln!(out, "{}", table(&list))?;
            }
            out.write_all(summary.text(args.all_missing).as_bytes())?;
        }
        Format::Sarif => {
            summary.inputs.unread.iter().for_each(|warning| log.add(Alert::of_unread(warning)));
            log.omission().into_iter().for_each(|why| say("warning", why));
            log.write(&summary.inputs, &mut out)?;
        }
        Format::Json | Format::Csv => {
            held.map_or(Ok(()), |held| held.release(&copies, listed, &mut out))?
        }
    }
    out.finish(has_findings)
}
