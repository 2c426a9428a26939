//! The games that a run lacks, by the titles of the records that it could not check.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::plain::{self, grouped};
use crate::games::core::counted;
use crate::games::{bare_title, title_key};
use crate::interpret::Judged;
use crate::record::rule;

const GAMES_SHOWN: usize = 20;
/// Past so many records, further titles and copies are no longer counted separately.
const RECORDS_KEPT: usize = 100_000;
const LONGEST_NAME: usize = 120;
const ADVICE: &str =
    "--rules loads a game's rules, and `scoresheet errata --game` says which game a record is\n";

/// A record of an unknown game.
pub(super) struct Missing {
    name: String,
    /// The hash of its moves, which its copies share.
    moves: u64,
    /// How to find it.
    place: String,
}

/// What a record of an unknown game calls its game.
fn title(judged: &Judged) -> Option<String> {
    let title = judged.record.found_at().title.as_ref().or(judged.record.game.as_ref())?;
    let kept = title.char_indices().nth(LONGEST_NAME).map_or(&**title, |(end, _)| {
        title[..end].rsplit_once(' ').map_or("...", |(words, _)| words)
    });
    // In `Chess (on a torus)` the remark is what is missing.
    let bare = Some(bare_title(kept)).filter(|name| judged.origin.catalogue.titled(name).is_none());
    Some(bare.unwrap_or_else(|| kept.to_owned()))
}

/// The same, unless the catalogue has that game, which the record then did not fit.
pub(super) fn missing_name(judged: &Judged) -> Option<String> {
    let title = title(judged).filter(|_| !lacks_start(judged));
    title.filter(|name| !name.is_empty() && !judged.origin.catalogue.is_whole_title(name))
}

/// Whether it is a book's table that is not judged for want of its start, and not of rules.
pub(super) fn lacks_start(judged: &Judged) -> bool {
    judged.replay.verdict.warnings.iter().any(|warning| warning.is(rule::UNKNOWN_START))
}

impl Missing {
    pub fn of(judged: &Judged) -> Self {
        let source = judged.record.found_at();
        let name = title(judged).unwrap_or_else(|| "(no title)".to_owned());
        let place =
            format!("{} --record {}", plain::line(&source.path), source.record.unwrap_or(1));
        Self { name, moves: judged.origin.fingerprint.moves, place }
    }
}

#[derive(Default)]
pub(super) struct MissingGames {
    /// By the letters and digits of its name: a game's first record, and how many it has.
    games: HashMap<String, (Missing, usize)>,
    seen: HashSet<(String, u64)>,
}

impl MissingGames {
    pub fn add(&mut self, mut record: Missing) {
        let mut key = title_key(&record.name);
        if self.seen.len() < RECORDS_KEPT {
            if !self.seen.insert((key.clone(), record.moves)) {
                return;
            }
        } else if !self.games.contains_key(&key) {
            (key, record.name) = (String::new(), "(other titles)".to_owned());
        }
        self.games.entry(key).or_insert((record, 0)).1 += 1;
    }

    pub fn text(&self, is_whole: bool) -> String {
        let mut games: Vec<_> = self.games.values().collect();
        games.sort_by_key(|(first, count)| (Reverse(count), &first.name));
        let shown = if is_whole { games.len() } else { games.len().min(GAMES_SHOWN) };
        let head = (shown > 0).then(|| "games that are missing, by title:\n".to_owned());
        let rows = games[..shown].iter().map(|(first, count)| {
            let place = if is_whole { format!("  ({})", first.place) } else { String::new() };
            format!("{:>7}  {}{place}\n", grouped(*count), plain::line(&first.name))
        });
        let more = Some(games.len() - shown).filter(|more| *more > 0);
        let more = more.map(|more| {
            format!("         and {}, which --all-missing lists\n", counted(more, "more title"))
        });
        let advice = (shown > 0).then(|| ADVICE.to_owned());
        head.into_iter().chain(rows).chain(more).chain(advice).collect()
    }
}
