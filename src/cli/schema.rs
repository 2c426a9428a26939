//! `schema`: the JSON Schemas, generated from the types.

use schemars::schema_for;

use super::args::Destination;
use super::output::Output;
use super::{CliError, Exit};
use crate::errata::ErrataFile;
use crate::games::rules_schema;
use crate::record::{Record, Verdict};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// What `normalize` writes
    Record,
    /// What `verify --format json` writes
    Verdict,
    /// A rule file
    Rules,
    /// scoresheet.toml
    Errata,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  scoresheet schema rules -o rules.schema.json")]
pub(super) struct Args {
    /// The format to describe
    #[arg(value_enum)]
    kind: Kind,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let schema = match args.kind {
        Kind::Record => schema_for!(Record),
        Kind::Verdict => schema_for!(Verdict),
        Kind::Rules => rules_schema(),
        Kind::Errata => schema_for!(ErrataFile),
    };
    Output::all(
        args.destination.output.as_deref(),
        [],
        format!("{:#}\n", schema.as_value()).as_bytes(),
    )?;
    Ok(Exit::Fine)
}
