//! The flags that several commands take.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::CliError;
use crate::games::{Catalogue, Game};

/// What to read, and as which game.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Inputs {
    /// Files or folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Judge every record as this game, whatever its title says
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
    /// Take only the Nth record of each file, counted from 1
    #[arg(long, value_name = "N")]
    pub record: Option<NonZeroUsize>,
    /// Skip the files and folders that match; may be given several times
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Judge the text alone, without any scoresheet.toml
    #[arg(long)]
    pub no_errata: bool,
    /// How many threads to use [default: one for each core, up to 8]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Replay all PGN, SGF and JSON with the general engine, which is slower and gives the same output
    #[arg(long, hide_short_help = true)]
    pub no_fast_path: bool,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Rules {
    /// Load games from a rule file, or a folder or glob of them; may be given several times
    #[arg(long = "rules", value_name = "PATH")]
    pub files: Vec<PathBuf>,
}

#[derive(clap::Args, Clone, Debug)]
pub(super) struct Destination {
    /// Write to this file, which is replaced only once the output is whole
    #[arg(short, long = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,
}

/// The game of an id or title that the user gave.
pub(super) fn game_named<'a>(games: &'a Catalogue, id: &str) -> Result<&'a Arc<Game>, CliError> {
    games.named(id).ok_or_else(|| CliError::msg(games.why_unknown(id)))
}

impl Rules {
    /// The games, and the rule files that were read.
    pub fn catalogue(&self) -> Result<(Catalogue, Vec<PathBuf>), CliError> {
        let mut catalogue = Catalogue::built_in();
        let files = catalogue.load_rules(&self.files)?;
        Ok((catalogue, files))
    }
}
