//! Seeded property tests that every game of the catalogue gets for free. They stand inside the
//! crate because random play needs the legal actions, which the library does not offer.

mod random_play;
mod repairs;
mod round_trips;

use std::sync::Arc;

use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::interpret::{Interpreter, Judged};
use crate::record::Place;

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

/// The one record of a text.
fn read_one(catalogue: &Catalogue, text: &str, game: Option<&Arc<Game>>) -> Result<Judged, String> {
    let page = Arc::new(Page::from_lines(text.as_bytes(), Place { line: 1, column: 1 }, 0));
    let named = game.map(|game| (Arc::clone(game), crate::record::GameSource::Flag));
    let found = Interpreter { named, ..Interpreter::new(catalogue, "random.txt") }.page(&page);
    match <[_; 1]>::try_from(found) {
        Ok([found]) => found.map_err(|unread| unread.message),
        Err(found) => Err(format!("{} records", found.len())),
    }
}
