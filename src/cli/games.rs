//! `games`: the catalogue, or one game.

use std::path::PathBuf;

use super::args::{Destination, Rules, game_named};
use super::output::Output;
use super::{CliError, Exit};
use crate::write::{catalogue, json};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  scoresheet games\n  scoresheet games sas-fences\n  scoresheet games my-game --rules my-game.toml"
)]
pub(super) struct Args {
    /// The id or title of a game
    id: Option<String>,
    /// Give every game a line, also those that only their name chooses
    #[arg(long, conflicts_with = "id")]
    all: bool,
    #[command(flatten)]
    rules: Rules,
    /// How to write it; JSON has one line a game
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let (games, rule_files) = args.rules.catalogue()?;
    let game = args.id.as_ref().map(|id| game_named(&games, id)).transpose()?;
    let bytes = match (args.format, game) {
        (Format::Text, None) => catalogue::list(&games, args.all).into_bytes(),
        (Format::Text, Some(game)) => catalogue::describe(game).into_bytes(),
        (Format::Json, None) => {
            let line = |game| json::line(&catalogue::as_json(game));
            catalogue::grouped(&games).into_iter().flat_map(line).collect()
        }
        (Format::Json, Some(game)) => json::line(&catalogue::as_json(game)),
    };
    Output::all(
        args.destination.output.as_deref(),
        rule_files.iter().map(PathBuf::as_path),
        &bytes,
    )?;
    Ok(Exit::Fine)
}
