//! `normalize`: writes each record in the common format, as tidy text, or as PGN.

use std::io::Write;

use super::args::{Destination, Inputs};
use super::exit::say;
use super::pipeline::Pipeline;
use super::{CliError, Exit};
use crate::stream::Entry;
use crate::write;
use crate::write::diagnostic::correction_note;

const EXAMPLES: &str = "\
Examples:
  scoresheet normalize page.html > records.jsonl
  scoresheet normalize --format text - < pasted.txt
  scoresheet normalize --format pgn messy.pgn -o clean.pgn";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Json,
    Text,
    Pgn,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the records
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let (mut out, mut is_first) = (pipeline.output(&args.destination)?, true);

    let format = match args.format {
        Format::Json => write::Format::Json,
        Format::Text => write::Format::Text,
        Format::Pgn => write::Format::Pgn,
    };
    let work =
        |entry: Entry, _| (entry.to_bytes(format), entry.findings().and_then(correction_note));
    let tally = pipeline.run(work, |(bytes, note)| {
        note.into_iter().for_each(|note| say("note", note));
        if !std::mem::take(&mut is_first) && args.format == Format::Text {
            writeln!(out)?;
        }
        Ok(out.write_all(&bytes)?)
    })?;
    out.finish(!tally.has_failed())?;
    Ok(Exit::of(false, tally.has_failed()))
}
