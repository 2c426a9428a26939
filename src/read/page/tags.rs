//! Lines such as `White: A.B.`, which sentences with a colon must not pass for.

use super::Lexicon;
use crate::games::core::Closing;

const STANDARD: [&str; 15] = [
    "White",
    "Black",
    "Result",
    "Event",
    "Site",
    "Date",
    "Round",
    "FEN",
    "Variant",
    "SetUp",
    "Players",
    "Annotator",
    "Size",
    "BoardSize",
    "Letters",
];

/// Names that are tags only next to the moves.
const OTHERS: [&str; 14] = [
    "Opening",
    "ECO",
    "Place",
    "Source",
    "Year",
    "Started",
    "Ended",
    "Finished",
    "Winner",
    "Score",
    "Tournament",
    "Time",
    "TimeControl",
    "Termination",
];

pub(super) fn is_standard(name: &str) -> bool {
    STANDARD.contains(&name)
}

/// The tag's name that opens a line: `Result: 1-0` is a tag, though its value looks like a move.
pub(super) fn opening_name(line: &str) -> Option<&'static str> {
    let word = line.split_whitespace().next().filter(|word| word.len() > 2)?;
    standard_name(word).or_else(|| other_name(word))
}

fn standard_name(word: &str) -> Option<&'static str> {
    match word.strip_suffix(':')? {
        "W" => Some("White"),
        "B" => Some("Black"),
        name => STANDARD.into_iter().find(|known| known.eq_ignore_ascii_case(name)),
    }
}

fn other_name(word: &str) -> Option<&'static str> {
    let name = word.strip_suffix(':')?;
    OTHERS.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a value is of the kind that its tag takes.
fn fits(name: &str, value: &str, lexicon: &dyn Lexicon) -> bool {
    let words = || value.split_whitespace();
    let lower_case = words().filter(|word| word.starts_with(char::is_lowercase)).count();
    match name {
        _ if value.is_empty() => false,
        "White" | "Black" => lower_case <= 2,
        "Variant" => {
            lexicon.game_titled(value).is_some() || lower_case <= 1 || words().count() <= 2
        }
        "Size" | "BoardSize" | "Letters" => words().count() == 1,
        "Result" => words().count() <= 4 || words().any(|word| Closing::parse(word).is_some()),
        _ => true,
    }
}

/// The tags of `WHITE: A.B.`, `Game 7:  W: B  B: J` or `RESULT 0-1`.
pub(super) fn read(words: &[&str], lexicon: &dyn Lexicon) -> Option<Vec<(String, String)>> {
    if let [name, value] = words
        && name.eq_ignore_ascii_case("result")
    {
        return Some(vec![("Result".to_owned(), (*value).to_owned())]);
    }
    let first = words.iter().position(|word| standard_name(word).is_some());
    let Some(first) =
        first.filter(|first| *first == 0 || *first < 5 && words[first - 1].ends_with(':'))
    else {
        let name = other_name(words.first()?)?;
        return (2..=6).contains(&words.len()).then(|| vec![(name.into(), words[1..].join(" "))]);
    };
    let mut tags: Vec<(String, String)> = Vec::new();
    for word in &words[first..] {
        match (standard_name(word), tags.last_mut()) {
            (Some(name), _) => tags.push((name.to_owned(), String::new())),
            (None, Some((_, value))) if value.is_empty() => value.push_str(word),
            (None, Some((_, value))) => value.extend([" ", word]),
            (None, None) => {}
        }
    }
    tags.iter().all(|(name, value)| fits(name, value, lexicon)).then_some(tags)
}
