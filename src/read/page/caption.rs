//! What the lines above a record's rows say of it in plain words: `Game 7`, `Morphy - Brunswick`,
//! `Paris, 1858`.

use super::book::{names_a_game, occasion};
use super::evidence::{EVIDENCE, Score};
use super::heading::Text;
use super::name::Name;

/// The most words in the name of a player or a place.
const LONGEST_NAME: usize = 4;
const VERSUS: [&str; 8] = [" - ", " – ", " — ", " v ", " v. ", " vs ", " vs. ", " versus "];

#[derive(Clone, Default)]
pub(super) struct Caption {
    heading: Option<String>,
    players: Option<[String; 2]>,
    /// The place and the date.
    occasion: Option<[String; 2]>,
}

impl Caption {
    /// Takes in a line, which has been sorted as `text` for the reasons in `score`.
    pub fn read(&mut self, line: &str, text: &Text, score: &Score) {
        let is_begun = self.heading.is_some() || self.players.is_some();
        match text {
            Text::Section(_) if names_a_game(line) => {
                let named =
                    line.split_once(": ").and_then(|(game, rest)| Some((game, players(rest)?)));
                let (heading, players) = named.unzip();
                let heading = heading.unwrap_or(line).trim_end_matches(['.', ':']).to_owned();
                *self = Self { heading: Some(heading), players, occasion: None };
            }
            Text::Section(_) if score.has("players") => self.players = players(line),
            Text::Section(_) => *self = Self::default(),
            Text::Prose if is_begun && let Some(found) = place_and_date(line) => {
                self.occasion.get_or_insert(found);
            }
            Text::Tags(_) => {}
            // Without a heading, two names are the players only right above the rows.
            _ if self.heading.is_none() => *self = Self::default(),
            _ => {}
        }
    }

    pub fn into_tags(self) -> Vec<(&'static str, String)> {
        let pairs = [(["Site", "Date"], self.occasion), (["White", "Black"], self.players)];
        let pairs =
            pairs.into_iter().filter_map(|(tags, values)| Some(tags.into_iter().zip(values?)));
        self.heading.map(|heading| ("Event", heading)).into_iter().chain(pairs.flatten()).collect()
    }
}

fn is_name(text: &str) -> bool {
    text.contains(char::is_uppercase)
        && text.split_whitespace().count() <= LONGEST_NAME
        && text.chars().all(|c| c.is_alphabetic() || " .,-'’".contains(c))
}

fn players(line: &str) -> Option<[String; 2]> {
    let (white, black) = VERSUS.iter().find_map(|versus| line.split_once(versus))?;
    // A place or a year may follow.
    let is_dated = |_: &(&str, &str)| black.contains(char::is_numeric);
    let black = black.split_once([',', '(']).filter(is_dated).map_or(black, |(name, _)| name);
    let names = [white, black].map(str::trim);
    names
        .iter()
        .all(|name| is_name(name) && !Name::whole(name).is_event())
        .then(|| names.map(str::to_owned))
}

fn place_and_date(line: &str) -> Option<[String; 2]> {
    let bracketed = format!("({line})");
    let (place, year) = occasion(line).or_else(|| occasion(&bracketed))?;
    let is_word_of_place =
        |word: &str| word.starts_with(char::is_uppercase) && !EVIDENCE.words.months.has(word);
    (is_name(place) && place.split_whitespace().all(is_word_of_place))
        .then(|| [place.to_owned(), format!("{year}.??.??")])
}
