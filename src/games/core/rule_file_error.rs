//! What is wrong with a rule file, by key.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// A key of a rule file that cannot be, and why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleFileError {
    /// Dotted paths such as `options.pawn`. The first that the user's file has is shown.
    pub keys: Vec<String>,
    pub message: String,
}

impl RuleFileError {
    pub fn new(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { keys: vec![key.into()], message: message.into() }
    }

    /// Names another key that has a part in the mistake.
    pub fn or(mut self, key: impl Into<String>) -> Self {
        self.keys.push(key.into());
        self
    }

    /// A word that is none of the valid ones, with the nearest of them.
    pub fn unknown<'a>(
        key: &str,
        what: &str,
        word: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::new(key, format!("unknown {what} `{word}`{}", suggestion(word, valid)))
    }

    /// Reads the table at a dotted path into its type.
    pub fn deserialize<T: DeserializeOwned>(table: &Value, path: &str) -> Result<T, Self> {
        serde_path_to_error::deserialize(table).map_err(|error| {
            let key = format!("{path}.{}", error.path());
            let (key, message) = (key.trim_matches('.'), error.inner().to_string());
            // Serde quotes the stray word, then each valid one.
            let mut quoted = message.split('`').skip(1).step_by(2);
            match (message.split(" `").next(), quoted.next()) {
                (Some("unknown field"), Some(word)) => Self::unknown(key, "key", word, quoted),
                (Some("unknown variant"), Some(word)) => Self::unknown(key, "value", word, quoted),
                (Some("missing field"), Some(word)) => {
                    Self::new(key, format!("the key `{word}` is missing"))
                }
                _ => Self::new(
                    key,
                    format!("`{key}` has an {message}").replace("an invalid", "the wrong"),
                ),
            }
        })
    }
}

/// `: did you mean ...?` with the nearest valid spelling, and the others too if they are few.
pub(crate) fn suggestion<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&word.to_lowercase(), other);
    match valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => String::new(),
        Some(nearest) if likeness(nearest) >= 0.5 || valid.len() > 24 => {
            format!(": did you mean `{nearest}`?")
        }
        Some(nearest) => format!(": the nearest is `{nearest}`, of {}", valid.join(", ")),
    }
}
