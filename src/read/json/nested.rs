//! Parses a record one level of variations at a time. Serde would recurse, and overflow the stack.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{ReadError, parse};
use crate::input::Page;
use crate::record::{Notes, Record, Variation, offset_in};

/// Where a record or a variation has variations of its own.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Forks<'a> {
    #[serde(borrow)]
    turns: Vec<Fork<'a>>,
    rows: Vec<Fork<'a>>,
    epilogue: Option<Fork<'a>>,
}

#[derive(Deserialize)]
struct Fork<'a> {
    #[serde(borrow, default)]
    variations: Vec<&'a RawValue>,
}

pub(super) fn record(page: &Page, text: &str) -> Result<Record, ReadError> {
    let (mut record, forks): (Record, _) = level(page, text)?;
    let turns = record.turns.iter_mut().map(|turn| &mut turn.notes);
    let rows = record.rows.iter_mut().map(|row| &mut row.notes);
    let epilogue = record.epilogue.iter_mut().map(|turn| &mut turn.notes);
    let mut waiting: Vec<(&mut Notes, Fork)> =
        turns.chain(rows).chain(epilogue).zip(forks).collect();
    while let Some((notes, fork)) = waiting.pop() {
        for (line, text) in notes.variations.iter_mut().zip(fork.variations) {
            let forks;
            (*line, forks) = level::<Variation>(page, text.get())?;
            waiting.extend(line.turns.iter_mut().map(|turn| &mut turn.notes).zip(forks));
        }
    }
    Ok(record)
}

/// Parses a part of the page with blanks in place of its variations, whose texts come beside it.
fn level<'a, T: DeserializeOwned>(
    page: &Page,
    text: &'a str,
) -> Result<(T, Vec<Fork<'a>>), ReadError> {
    // An error here is ignored, since parsing the whole below meets it again and reports it.
    let found = text.contains("variations").then(|| serde_json::from_str(text).ok()).flatten();
    let Forks { turns, rows, epilogue } = found.unwrap_or_default();
    let forks: Vec<Fork> = turns.into_iter().chain(rows).chain(epilogue).collect();
    let mut inner: Vec<&str> =
        forks.iter().flat_map(|fork| &fork.variations).map(|line| line.get()).collect();
    inner.sort_by_key(|line| offset_in(text, line));
    let (mut blanked, mut copied) = (String::new(), 0);
    for line in inner {
        let line_ends = "\n".repeat(memchr::memchr_iter(b'\n', line.as_bytes()).count());
        blanked.extend([&text[copied..offset_in(text, line)], r#"{"turns":[]}"#, &line_ends]);
        copied = offset_in(text, line) + line.len();
    }
    blanked.push_str(&text[copied..]);
    let line = page.place(offset_in(&*page.text, text)).line;
    Ok((parse(&blanked, line).or_else(|_| parse(&with_integers(&blanked), line))?, forks))
}

/// The text with each whole number written as an integer. To JSON Schema, and to the many programs
/// that write it so, `1.0` is one already.
fn with_integers(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c == '"' || c.is_ascii_digit()) {
        let (before, value) = rest.split_at(start);
        // This begins as true, so that the opening quote does not close the string.
        let mut is_escaped = true;
        let closes = |c: char| {
            let was_escaped = is_escaped;
            is_escaped = c == '\\' && !was_escaped;
            c == '"' && !was_escaped
        };
        let length = match value.starts_with('"') {
            true => value.find(closes).map(|at| at + 1),
            false => value.find(|c: char| !c.is_ascii_digit() && !".eE+-".contains(c)),
        };
        let word;
        (word, rest) = value.split_at(length.unwrap_or(value.len()));
        let whole = word
            .parse::<f64>()
            .ok()
            .filter(|it| it.fract() == 0.0 && *it < 1e15 && word.contains(['.', 'e', 'E']));
        plain += before;
        plain += whole.map(|whole| whole.to_string()).as_deref().unwrap_or(word);
    }
    plain + rest
}
