//! `normalize`: writes each record in the common format, as tidy text, as PGN or as SGF.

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
    Sgf,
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

fn not_in_sgf(Judged { record, game, .. }: &Judged) -> Option<String> {
    let (source, why) = (record.found_at(), write::sgf::refusal(record, game.as_deref())?);
    Some(format!("{}:{}: {why}", source.path, source.lines[0]))
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let (mut out, mut is_first) = (pipeline.output(&args.destination)?, true);

    let format = match args.format {
        Format::Json => write::Format::Json,
        Format::Text => write::Format::Text,
        Format::Pgn => write::Format::Pgn,
        Format::Sgf => write::Format::Sgf,
    };
    let work = |entry: Entry, _| {
        let mut remarks = entry.findings().map(remarks).unwrap_or_default();
        let refusal = (format == write::Format::Sgf).then(|| not_in_sgf(entry.judged())).flatten();
        let is_faulty = entry.status().is_faulty() && refusal.is_none();
        remarks.extend(refusal.map(|why| ("error", why)));
        (entry.to_bytes(format), is_faulty, remarks)
    };
    let (mut faulty, mut is_whole) = (0, true);
    let tally = pipeline.run(work, |(bytes, is_faulty, remarks)| {
        faulty += usize::from(is_faulty);
        is_whole &= remarks.iter().all(|(level, _)| *level != "error");
        remarks.into_iter().for_each(|(level, remark)| say(level, remark));
        if !std::mem::take(&mut is_first) && args.format == Format::Text {
            writeln!(out)?;
        }
        Ok(out.write_all(&bytes)?)
    })?;
    is_whole &= !tally.has_failed();
    out.finish(is_whole)?;
    if faulty > 0 {
        say(
            "note",
            format!("{} written, which `verify` will report", counted(faulty, "faulty record")),
        );
    }
    Ok(Exit::of(false, !is_whole))
}
