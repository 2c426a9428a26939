//! What is wrong with a rule file, by key.

use serde::de::DeserializeOwned;
use serde_json::Value;
use strsim::normalized_damerau_levenshtein as similarity;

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
        let read = |table: &Value| {
            let read = serde_path_to_error::deserialize(table);
            read.map_err(|error| (error.path().to_string(), error.inner().to_string()))
        };
        read(table).map_err(|(below, message)| {
            // Serde names an enum's values only in answer to a string.
            let values = || {
                let (mut table, pointer) = (table.clone(), below.replace(['.', '['], "/"));
                *table.pointer_mut(&format!("/{}", pointer.replace(']', "")))? = "".into();
                read(&table).err().map(|(_, message)| message)
            };
            Self::of_serde(format!("{path}.{below}").trim_matches('.'), &message, &values)
        })
    }

    /// Serde's message in a rule file's terms.
    fn of_serde(key: &str, message: &str, values: &dyn Fn() -> Option<String>) -> Self {
        // Serde quotes the stray word, then each valid one.
        let mut words = quoted(message);
        match (message.split(" `").next(), words.next()) {
            (Some("unknown field"), Some(word)) => Self::unknown(key, "key", word, words),
            (Some("unknown variant"), Some(word)) => Self::unknown(key, "value", word, words),
            (Some("missing field"), Some(word)) => {
                Self::new(key, format!("the key `{word}` is missing"))
            }
            _ => {
                let message = match message.rsplit_once(", expected ") {
                    Some((found, due)) => {
                        let found = found.replace("type: sequence", "type: a list");
                        let found = found.replace("type: map", "type: a table");
                        format!("{found}, expected {}", in_words(due, values))
                    }
                    None => message.to_owned(),
                };
                let message = format!("`{key}` has an {message}");
                Self::new(key, message.replace("an invalid", "the wrong"))
            }
        }
    }
}

fn quoted(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

/// A type as TOML has it.
fn in_words(due: &str, values: &dyn Fn() -> Option<String>) -> String {
    let words = match due {
        "string or map" => {
            let values = values().filter(|message| message.starts_with("unknown variant"));
            let values = quoted(values.as_deref().unwrap_or_default()).skip(1);
            let values: Vec<String> = values.map(|value| format!("\"{value}\"")).collect();
            return if values.is_empty() { due.to_owned() } else { super::listed(&values, "or") };
        }
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text in quotes",
        "a sequence" => "a list in square brackets",
        _ if due == "a map" || due.starts_with("struct ") => "a table",
        _ => due,
    };
    words.to_owned()
}

/// `: did you mean ...?` with the nearest valid spelling, or all of them if they are few.
pub(crate) fn suggestion<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let (valid, word): (Vec<&str>, _) = (valid.into_iter().collect(), word.to_lowercase());
    // That two names end in `chess` does not make them alike.
    let likeness = |other: &str| {
        let stems =
            word.rsplit_once('-').and_then(|(own, end)| Some((own, other.strip_suffix(end)?)));
        let (own, other) = stems.unwrap_or((&word, other));
        similarity(own, other.trim_end_matches('-'))
    };
    match valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= 0.5 => format!(": did you mean `{nearest}`?"),
        Some(nearest) if valid.len() <= 24 => {
            format!(": the nearest is `{nearest}`, of {}", valid.join(", "))
        }
        _ => String::new(),
    }
}
