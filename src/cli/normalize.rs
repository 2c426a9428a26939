//! `normalize`: writes each record in the common format, as tidy text, or as PGN.

use std::io::Write;

use super::args::{Destination, Inputs};
use super::exit::say;
use super::pipeline::Pipeline;
use super::{CliError, Exit};
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::rule;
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

/// How what is written differs from the source: by a correction, or by moves that were not read.
fn remarks(judged: &Judged) -> Vec<(&'static str, String)> {
    let path = &judged.record.found_at().path;
    let unread = judged.record.warnings.iter().filter(|warning| warning.is(rule::UNREAD_MOVES));
    let unread =
        unread.map(|it| ("warning[unread-moves]", format!("{path}:{}: {}", it.line, it.message)));
    correction_note(judged).map(|note| ("note", note)).into_iter().chain(unread).collect()
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let (mut out, mut is_first) = (pipeline.output(&args.destination)?, true);

    let format = match args.format {
        Format::Json => write::Format::Json,
        Format::Text => write::Format::Text,
        Format::Pgn => write::Format::Pgn,
    };
    let work = |entry: Entry, _| {
        let remarks = entry.findings().map(remarks).unwrap_or_default();
        (entry.to_bytes(format), entry.status().is_faulty(), remarks)
    };
    let mut faulty = 0;
    let tally = pipeline.run(work, |(bytes, is_faulty, remarks)| {
        faulty += usize::from(is_faulty);
        remarks.into_iter().for_each(|(level, remark)| say(level, remark));
        if !std::mem::take(&mut is_first) && args.format == Format::Text {
            writeln!(out)?;
        }
        Ok(out.write_all(&bytes)?)
    })?;
    out.finish(!tally.has_failed())?;
    if faulty > 0 {
        say(
            "note",
            format!("{} written, which `verify` will report", counted(faulty, "faulty record")),
        );
    }
    Ok(Exit::of(false, tally.has_failed()))
}
