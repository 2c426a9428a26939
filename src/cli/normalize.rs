//! `normalize`: writes each record in the common format, as tidy text, or as PGN.

use std::io::Write;

use super::args::{Destination, Inputs};
use super::exit::say;
use super::pipeline::{Each, Pipeline};
use super::{Exit, Stop};
use crate::read::Found;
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

fn written(found: &Found, format: Format) -> Vec<u8> {
    let format = match format {
        Format::Json => write::Format::Json,
        Format::Text => write::Format::Text,
        Format::Pgn => write::Format::Pgn,
    };
    write::record(&found.record, found.game.as_deref(), &found.replay(), format)
}

pub(super) fn run(args: &Args) -> Result<Exit, Stop> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let (mut out, mut is_first) = (pipeline.output(&args.destination)?, true);
    let task = Each(|found: Found| (written(&found, args.format), correction_note(&found)));
    let tally = pipeline.run(&task, |(bytes, note)| {
        note.into_iter().for_each(|note| say("note", note));
        if !std::mem::take(&mut is_first) && args.format == Format::Text {
            writeln!(out)?;
        }
        Ok(out.write_all(&bytes)?)
    })?;
    out.finish(!tally.is_troubled())?;
    Ok(Exit::of(false, tally.is_troubled()))
}
