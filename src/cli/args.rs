//! The flags that several commands take.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;

use super::CliError;
use super::exit::say;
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

impl Destination {
    /// What the output's name ends in, in lower case, and whether that of a packed file follows.
    fn ending(&self) -> Option<(String, bool)> {
        let name = self.output.as_ref()?.file_name()?.to_string_lossy().to_lowercase();
        let unpacked =
            [".gz", ".bz2", ".zst", ".xz", ".zip"].iter().find_map(|it| name.strip_suffix(it));
        let ending = unpacked.unwrap_or(&name).rsplit_once('.').map_or("", |(_, ending)| ending);
        Some((ending.to_owned(), unpacked.is_some()))
    }

    pub fn note_if_named_as_packed(&self) {
        if let Some((path, (_, true))) = self.output.as_ref().zip(self.ending()) {
            let path = path.display();
            say("note", format_args!("{path}: the output is not packed, whatever its name"));
        }
    }

    /// Says so if the output is in the command's first format, the default, and is named for another.
    pub fn note_if_named_for_another<F: ValueEnum + PartialEq>(&self, format: F) {
        let Some((path, (ending, _))) = self.output.as_ref().zip(self.ending()) else { return };
        let meant = match &*ending {
            "jsonl" => "json",
            "txt" => "text",
            other => other,
        };
        if F::value_variants().first() == Some(&format)
            && F::from_str(meant, false).is_ok_and(|meant| meant != format)
            && let Some(written) = format.to_possible_value()
        {
            let (path, written) = (path.display(), written.get_name());
            let advice = format!("add --format {meant} for what its name says");
            say("note", format_args!("{path}: the output is {written}; {advice}"));
        }
    }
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
