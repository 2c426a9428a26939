//! `verify`: replays every record.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::args::{Destination, Inputs};
use super::output::Output;
use super::pipeline::{InputFile, Pipeline, Task};
use super::{CliError, Exit};
use crate::interpret::Judged;
use crate::read::pgn::fast::{CleanGame, Detail};
use crate::record::{ErrataState, Verdict};
use crate::referee::mark_copies;
use crate::repair::RepairBudget;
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
    #[command(flatten)]
    destination: Destination,
}

/// A record's part of the output.
struct Written {
    mark: Mark,
    listing: Option<Box<[String; 4]>>,
    bytes: Vec<u8>,
}

enum Item {
    /// It may yet get a `help:` line, or turn out to have copies.
    Pending(Box<Judged>),
    Written(Written),
}

struct Verify<'a> {
    args: &'a Args,
    colour: bool,
    /// How many records have been written, and how many of those had a `help:` searched for. Both
    /// only grow, so a worker that sees one past its limit may skip what the writer would drop.
    written: AtomicUsize,
    helped: AtomicUsize,
}

impl Verify<'_> {
    fn is_for_people(&self) -> bool {
        self.args.format == Format::Text && !self.args.quiet
    }

    fn deserves_help(&self, judged: &Judged) -> bool {
        let verdict = &judged.replay.verdict;
        self.is_for_people()
            && verdict.is_wrong()
            && verdict.errata != Some(ErrataState::Known)
            && self.helped.load(Ordering::Relaxed) < FEW
    }

    fn write(&self, found: &Judged, help: Option<String>) -> Written {
        let replay = &found.replay;
        self.write_verdict(&replay.verdict, || {
            Reporter { found, replay, colour: self.colour }.all(help)
        })
    }

    fn is_listing(&self) -> bool {
        self.is_for_people() && self.written.load(Ordering::Relaxed) < FEW
    }

    fn write_verdict(&self, verdict: &Verdict, report: impl FnOnce() -> String) -> Written {
        let bytes = match self.args.format {
            Format::Text if self.args.quiet => Vec::new(),
            Format::Text => report().into_bytes(),
            Format::Json => json::line(verdict),
            Format::Csv => csv::row(verdict),
            Format::Sarif => sarif::results(verdict),
        };

        Written {
            mark: Mark::of(verdict),
            listing: self.is_listing().then(|| Box::new(listing(verdict))),
            bytes,
        }
    }

    /// Finishes an item, in the order of the input.
    fn finish(&self, item: Item, allowance: &mut RepairBudget) -> Written {
        let written = match item {
            Item::Written(written) => written,
            Item::Pending(judged) => {
                let deserves_help = self.deserves_help(&judged);
                self.helped.fetch_add(deserves_help.into(), Ordering::Relaxed);
                let search = || {
                    let repairs = judged.repairs(allowance.depth());
                    allowance.spend(repairs.steps);
                    help(&repairs, &judged)
                };
                self.write(
                    &judged,
                    (deserves_help && judged.errata.is_none()).then(search).flatten(),
                )
            }
        };
        self.written.fetch_add(1, Ordering::Relaxed);
        written
    }
}

impl Task for Verify<'_> {
    type Item = Item;

    fn work(&self, judged: Judged, _: &Arc<InputFile>, is_held: bool) -> Item {
        match is_held || self.deserves_help(&judged) {
            true => Item::Pending(Box::new(judged)),
            false => Item::Written(self.write(&judged, None)),
        }
    }

    fn detail(&self) -> Option<Detail> {
        let shows_each =
            matches!(self.args.format, Format::Json | Format::Csv) || self.is_listing();
        Some(if shows_each { Detail::Tags } else { Detail::Count })
    }

    fn work_clean(&self, game: &CleanGame, file: &InputFile) -> Option<Item> {
        Some(Item::Written(match game.verdict(&file.name) {
            Some(verdict) => self.write_verdict(&verdict, String::new),
            None => Written { mark: Mark::CLEAN, listing: None, bytes: Vec::new() },
        }))
    }

    fn is_heavy(&self, item: &Item) -> bool {
        matches!(item, Item::Pending(_))
    }

    fn compare(&self, held: Vec<&mut Item>) {
        let judged = held.into_iter().filter_map(|item| match item {
            Item::Pending(judged) => Some((&judged.record, &mut judged.replay)),
            Item::Written(_) => None,
        });
        mark_copies(&mut judged.collect::<Vec<_>>());
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let mut summary = Summary::default();
    match write_all(args, &pipeline, pipeline.output(&args.destination)?, &mut summary) {
        // The reader has gone, but a script may still ask what was found so far.
        Err(stop) if stop.is_closed_pipe() => Ok(Exit::of(summary.fails(args.strict), false)),
        result => result.map(|()| {
            Exit::of(summary.fails(args.strict), summary.troubles > 0 || summary.records() == 0)
        }),
    }
}

fn write_all(
    args: &Args,
    pipeline: &Pipeline,
    mut out: Output,
    summary: &mut Summary,
) -> Result<(), CliError> {
    let task = Verify {
        args,
        colour: out.colour,
        written: AtomicUsize::new(0),
        helped: AtomicUsize::new(0),
    };
    match args.format {
        Format::Csv => out.write_all(csv::HEADER.as_bytes())?,
        Format::Sarif => out.write_all(sarif::opening().as_bytes())?,
        Format::Text | Format::Json => {}
    }
    let (mut list, mut has_output, mut allowance) = (Vec::new(), false, RepairBudget::default());
    let tally = pipeline.run(&task, |item| {
        let Written { mark, listing, bytes } = task.finish(item, &mut allowance);
        summary.add(mark);
        list.extend(listing.filter(|_| list.len() < FEW).map(|row| *row));
        let opening_comma =
            usize::from(args.format == Format::Sarif && !has_output && !bytes.is_empty());
        has_output |= !bytes.is_empty();
        Ok(out.write_all(&bytes[opening_comma..])?)
    })?;
    (summary.troubles, summary.files_not_text, summary.files_without_record) =
        (tally.troubles, tally.files_not_text, tally.files_without_record);
    summary.warnings += tally.stale_entries;
    match args.format {
        Format::Text => {
            if summary.records() <= FEW && !list.is_empty() {
                writeln!(out, "{}", table(&list))?;
            }
            out.write_all(summary.text().as_bytes())?;
        }
        Format::Sarif => out.write_all(sarif::closing(tally.troubles == 0).as_bytes())?,
        Format::Json | Format::Csv => {}
    }
    out.finish(tally.records > 0)
}
