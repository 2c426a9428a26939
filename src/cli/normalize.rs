//! `normalize`: writes each record in the common format, as tidy text, or as PGN.

use std::io::Write;
use std::sync::Arc;

use super::args::{Destination, Inputs};
use super::exit::say;
use super::pipeline::{InputFile, Pipeline, Task};
use super::{CliError, Exit};
use crate::interpret::Judged;
use crate::read::pgn::fast::{CleanGame, Detail};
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

fn written(found: &Judged, format: Format) -> Vec<u8> {
    let format = match format {
        Format::Json => write::Format::Json,
        Format::Text => write::Format::Text,
        Format::Pgn => write::Format::Pgn,
    };
    write::record(&found.record, found.game.as_deref(), &found.replay, format)
}

impl Task for Format {
    /// The record, and what to say if the errata have changed it.
    type Item = (Vec<u8>, Option<String>);

    fn work(&self, found: Judged, _: &Arc<InputFile>, _: bool) -> Self::Item {
        (written(&found, *self), correction_note(&found))
    }

    fn detail(&self) -> Option<Detail> {
        (*self != Self::Text).then_some(Detail::Moves)
    }

    fn work_clean(&self, game: &CleanGame, file: &InputFile) -> Option<Self::Item> {
        let bytes = match self {
            Self::Json => write::clean_json::record(game, &file.name),
            Self::Pgn => write::pgn::clean_game(game),
            Self::Text => return None,
        };
        Some((bytes, None))
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let (mut out, mut is_first) = (pipeline.output(&args.destination)?, true);

    let tally = pipeline.run(&args.format, |(bytes, note)| {
        note.into_iter().for_each(|note| say("note", note));
        if !std::mem::take(&mut is_first) && args.format == Format::Text {
            writeln!(out)?;
        }
        Ok(out.write_all(&bytes)?)
    })?;
    out.finish(!tally.is_troubled())?;
    Ok(Exit::of(false, tally.is_troubled()))
}
