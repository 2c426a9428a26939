//! The flags that choose among a run's records.

mod gist;
mod position;
mod tag;
mod unique;

pub(super) use unique::{Key, Seen};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::record::Status;
use crate::stream::Entry;
use crate::write::summary::STATUSES;
use position::Wanted;
use tag::{Condition, Name};

/// All that is given must hold.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Choosing records")]
pub(super) struct Choice {
    /// Keep the records that have one of these statuses
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',', value_parser = status())]
    status: Vec<Status>,
    /// Keep those whose tag compares so, by = != ~ < <= > or >=, as in 'Player~carlsen' or
    /// 'Date>=2020'; may be given several times
    #[arg(long, value_name = "'NAME OP VALUE'", value_parser = Condition::parse)]
    tag: Vec<Condition>,
    /// Keep those whose main line reaches this placing of the pieces; may be given several times
    #[arg(long, value_name = "FEN", value_parser = Wanted::parse)]
    position: Vec<Wanted>,
    /// Of the records that are otherwise kept, drop each with the game, start and moves of an earlier one
    #[arg(long)]
    unique: bool,
    /// Likewise, but duplicates must also agree in these tags
    #[arg(long, value_name = "TAG,...", value_delimiter = ',', value_parser = Name::parse)]
    unique_by: Vec<Name>,
}

fn status() -> impl TypedValueParser<Value = Status> {
    let named = |name: String| STATUSES.into_iter().find(|status| status.name() == name);
    PossibleValuesParser::new(STATUSES.map(Status::name))
        .try_map(move |name| named(name).ok_or("there is no such status"))
}

impl Choice {
    /// Whether a record meets every condition but that of being the first.
    pub fn admits(&self, entry: &Entry) -> bool {
        // Each condition sees every record, so that it can tell whether any has its tag.
        let fits =
            |tags: &[(&str, &str)]| self.tag.iter().filter(|it| !it.holds(tags)).count() == 0;
        (self.tag.is_empty() || entry.with_tags_and_players(fits))
            && (self.status.is_empty() || self.status.contains(&entry.status()))
            && self.position.iter().all(|wanted| wanted.is_reached_in(entry))
    }

    /// The names in `--tag` that no record so far has had.
    pub fn unmet_tags(&self) -> impl Iterator<Item = &str> {
        self.tag.iter().filter_map(Condition::unmet)
    }

    /// What duplicates have in common, if they are to be dropped.
    pub fn key(&self, entry: &Entry) -> Option<Key> {
        (self.unique || !self.unique_by.is_empty()).then(|| Key::of(entry, &self.unique_by))
    }
}

/// For fuzzing: gives a text to each of these flags that takes it, and tries that on an entry.
#[doc(hidden)]
pub fn try_choosing(text: &str, entry: &Entry) -> bool {
    let (tag, position) =
        (Vec::from_iter(Condition::parse(text)), Vec::from_iter(Wanted::parse(text)));
    let choice =
        Choice { tag, position, unique_by: Vec::from_iter(Name::parse(text)), ..Choice::default() };
    choice.key(entry);
    choice.admits(entry)
}
