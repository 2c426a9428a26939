//! The weights and words of `evidence.toml`, and the scores that come of them.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;

pub(super) static EVIDENCE: LazyLock<Evidence> = LazyLock::new(|| {
    toml::from_str(include_str!("evidence.toml")).expect("the built-in evidence is valid")
});

#[derive(Deserialize)]
pub(super) struct Evidence {
    pub row: Weights,
    pub record: Weights,
    pub passage: Weights,
    pub title: Weights,
    pub mention: Weights,
    pub words: WordLists,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct WordLists {
    pub small: WordList,
    pub between_moves: WordList,
    pub links: WordList,
    pub clause: WordList,
    pub parts: WordList,
    pub events: WordList,
    pub captions: WordList,
    pub credits: WordList,
    pub months: WordList,
    pub game_nouns: WordList,
    pub announcing: WordList,
}

#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) struct WordList(HashSet<String>);

impl From<String> for WordList {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(str::to_owned).collect())
    }
}

impl WordList {
    /// Whether it has the word, in any case.
    pub fn has(&self, word: &str) -> bool {
        if word.contains(char::is_uppercase) {
            self.0.contains(&word.to_lowercase())
        } else {
            self.0.contains(word)
        }
    }
}

/// The weights of one decision's features, and its thresholds.
#[derive(Deserialize)]
pub(super) struct Weights(HashMap<String, i32>);

impl Weights {
    pub fn get(&self, name: &str) -> i32 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn score(&self, features: &[(&'static str, bool)]) -> Score {
        let holding = features.iter().filter(|(_, holds)| *holds);
        Score(holding.map(|(name, _)| (*name, self.get(name))).collect())
    }

    pub fn accepts(&self, score: &Score) -> bool {
        score.total() >= self.get("threshold")
    }

    pub fn finds_likely(&self, score: &Score) -> bool {
        score.total() >= self.get("likely")
    }
}

/// The features that hold, with their weights.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Score(Vec<(&'static str, i32)>);

impl Score {
    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    pub fn has(&self, feature: &str) -> bool {
        self.0.iter().any(|(name, _)| *name == feature)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let terms: Vec<_> =
            self.0.iter().map(|(name, weight)| format!("{name} {weight:+}")).collect();
        out.write_str(&terms.join(", "))
    }
}
