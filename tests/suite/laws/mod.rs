//! Seeded property tests that every game of the catalogue gets for free.

mod damage;
mod move_counts;
mod random_play;
mod repairs;
mod round_trips;

use std::sync::LazyLock;

use scoresheet::{Catalogue, DiagramStatus, Entry, Game, ReadOptions, Status, Verdict};
use serde_json::Value;

use crate::common::run;

/// Rule files that combine the shared settings in ways that no built-in game does.
const VARIANTS: &[&str] = &[
    "id = 'v-double-grenade'\nextends = 'royal-hand-grenade-chess'\nsequence = '1 2*'",
    "id = 'v-double-chess'\nextends = 'chess'\nsequence = '1 2*'",
    "id = 'v-big-reversi'\nextends = 'reversi'\nsequence = '1 2*'\nboard = { size = 10 }",
    "id = 'v-hex-six'\nextends = 'connect6'\nboard = { shape = 'hexagon', size = 6 }",
    "id = 'v-holed-othello'\nextends = 'othello'\nboard = { holes = ['a1', 'c3'] }",
    "id = 'v-wide-gomoku'\nextends = 'gomoku'\nboard = { size = 30 }",
    "id = 'v-small-fences'\nextends = 'sas-fences'\nboard = { size = 7 }",
    "id = 'v-deep-election'\nextends = 'sierpinski-election'\nboard = { size = 4 }",
    "id = 'v-even-series'\nextends = 'progressive-chess'\nsequence = '2*'",
    "id = 'v-chicken-fences'\nextends = 'sas-fences'\nchicken = true",
    "id = 'v-chicken-phalanx'\nextends = 'abanondas'\nchicken = true\nsequence = '1 2*'",
    "id = 'v-chicken-diaballex'\nextends = 'diaballex'\nchicken = true",
];

fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::built_in();
    for rules in VARIANTS {
        catalogue.add_rules("variant.toml", rules).unwrap();
    }
    catalogue
}

/// How many games each law is tried on: `usual`, or what `SCORESHEET_ROUNDS` says.
fn rounds(usual: u64) -> u64 {
    std::env::var("SCORESHEET_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// What `scoresheet games` says of each built-in game.
static DESCRIPTIONS: LazyLock<Vec<Value>> =
    LazyLock::new(|| run(&["games", "--format", "json"], "").json());

fn is_named_only(game: &Game) -> bool {
    DESCRIPTIONS.iter().any(|it| it["id"] == game.id() && it["named_only"] == true)
}

/// The games that a costly law is tried on. Of those that need their name, which are many and share
/// their parts, it is every sixth, unless `SCORESHEET_ROUNDS` is set.
fn sample(catalogue: &Catalogue) -> impl Iterator<Item = &Game> {
    let step = if rounds(0) > 0 { 1 } else { 6 };
    let named = catalogue.games().filter(|game| is_named_only(game)).step_by(step);
    catalogue.games().filter(|game| !is_named_only(game)).chain(named)
}

/// A key of a built-in game's description.
fn about(id: &str, key: &str) -> &'static str {
    DESCRIPTIONS
        .iter()
        .find(|game| game["id"] == id)
        .and_then(|game| game[key].as_str())
        .unwrap_or_default()
}

fn is_wrong(verdict: &Verdict) -> bool {
    matches!(verdict.status, Status::Illegal | Status::Unreadable)
        || verdict.diagrams.iter().any(|diagram| diagram.status == DiagramStatus::Mismatch)
}

/// The one record of a text.
fn read_one(catalogue: &Catalogue, text: &str, game: Option<&str>) -> Result<Entry, String> {
    let mut options = ReadOptions::new("random.txt");
    options.game = game.map(str::to_owned);
    let stream = catalogue.stream(text.as_bytes(), &options).map_err(|error| error.to_string())?;
    match <[_; 1]>::try_from(stream.flatten().collect::<Vec<_>>()) {
        Ok([entry]) => entry.map_err(|error| error.to_string()),
        Err(entries) => Err(format!("{} records", entries.len())),
    }
}
