//! Records in the common format: one pretty-printed, an array, or JSON Lines.

mod chunks;
mod embedded;
mod fast;
mod nested;
mod nesting;

use serde::Deserialize;
use serde_json::value::RawValue;

pub(crate) use chunks::chunks;
pub(crate) use embedded::embedded;
pub(crate) use fast::is_clean;

use super::ReadError;
use crate::error::ErrorKind;
use crate::input::Page;
use crate::record::{
    Fragment, MAX_RECORD_BYTES, MAX_TURNS, MAX_VARIATION_DEPTH, Record, Span, Visit, check_format,
    limits, offset_in, walk,
};

/// An object takes some hundred bytes once it is read, though `{}` is two. What `normalize` writes
/// reaches the limit of bytes first.
const MAX_OBJECTS: usize = 600_000;

/// As much of a record as must be checked before it is read, with its turns' places.
#[derive(Deserialize)]
struct Outline<'a> {
    format: Option<serde_json::Value>,
    #[serde(default, deserialize_with = "is_present")]
    game: bool,
    #[serde(borrow)]
    turns: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "is_present")]
    rows: bool,
    #[serde(default, deserialize_with = "is_present")]
    status: bool,
}

fn is_present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    serde::de::IgnoredAny::deserialize(deserializer).map(|_| true)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str, first_line: usize) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let kind = if error.is_data() { "this JSON is no valid record" } else { "malformed JSON" };
        ReadError::at(first_line + error.line().saturating_sub(1), format!("{kind}: {cause}"))
    })
}

/// The record in a span of a page.
pub(crate) fn record(page: &Page, span: Span) -> Result<Record, ReadError> {
    let (line, text) = (page.place(span.start).line, &page.text[span]);
    let refuse = |message: String| ReadError::at(line, message);
    if text.len() > MAX_RECORD_BYTES {
        return Err(refuse(limits::too_long()));
    }
    let outline: Outline = parse(text, line)?;
    let raw_turns: Option<Vec<&RawValue>> =
        outline.turns.and_then(|turns| serde_json::from_str(turns.get()).ok());
    let has_moves = raw_turns.is_some() || outline.rows && outline.format.is_some();
    let foreign = |what: &str| ReadError {
        kind: ErrorKind::NotARecord,
        ..refuse(format!("this JSON is {what}"))
    };
    match outline
        .format
        .as_ref()
        .map(|format| format.as_str().map_or_else(|| format.to_string(), str::to_owned))
    {
        None if !has_moves => {
            return Err(foreign("no record: it has neither `format` nor `turns`"));
        }
        None => {
            return Err(refuse(format!(
                "the record needs `\"format\": \"{}\"`",
                crate::record::FORMAT
            )));
        }
        Some(format) if !has_moves && !format.starts_with("scoresheet") => {
            return Err(foreign("no record: it has no `turns`"));
        }
        Some(format) => check_format(&format).map_err(refuse)?,
    }
    match (has_moves, outline.game) {
        (false, _) if outline.status => return Err(foreign("a verdict, not a record")),
        (false, _) => return Err(refuse("the record needs a list of `turns`".to_owned())),
        (true, false) => return Err(refuse("the record needs `game`".to_owned())),
        (true, true) => {}
    }
    let raw_turns = raw_turns.unwrap_or_default();
    if raw_turns.len() > MAX_TURNS {
        return Err(refuse(super::too_many_turns()));
    }
    if text.len() > 2 * MAX_OBJECTS && objects_in(text) > MAX_OBJECTS {
        return Err(refuse(limits::too_many(MAX_OBJECTS, "objects")));
    }
    let mut record = nested::record(page, text)?;
    excess(&record).map_or(Ok(()), |limit| Err(refuse(limit)))?;
    let mut place = page.places();
    for (turn, raw) in record.turns.iter_mut().zip(raw_turns) {
        let start = offset_in(&*page.text, raw.get());
        turn.fragments.push(Fragment {
            offset: 0,
            span: start..start + raw.get().len(),
            place: place(start),
            is_opaque: true,
        });
    }
    Ok(record)
}

/// The limit that a record passes beside its main line, if it passes one.
fn excess(record: &Record) -> Option<String> {
    let turns = record.turns.iter().chain(&record.epilogue).map(|turn| &turn.notes);
    let notes = turns.chain(record.rows.iter().map(|row| &row.notes));
    let (mut depth, mut turns) = (0, 0);
    for visit in notes.flat_map(|notes| walk(&notes.variations)) {
        match visit {
            Visit::Open(_) if depth == MAX_VARIATION_DEPTH => return Some(limits::too_deep()),
            Visit::Open(_) => depth += 1,
            Visit::Turn(_) => turns += 1,
            Visit::Close(_) => depth -= 1,
        }
    }
    let words = record.rows.iter().map(|row| row.text.split_whitespace().count()).sum();
    let counts = [
        (turns, MAX_TURNS, "turns in variations"),
        (words, limits::MAX_WORDS, "words"),
        (record.diagrams.len(), limits::MAX_DIAGRAMS, "diagrams"),
    ];
    let (_, limit, things) = counts.into_iter().find(|(count, limit, _)| count > limit)?;
    Some(limits::too_many(limit, things))
}

fn objects_in(text: &str) -> usize {
    let mut nesting = nesting::Nesting::default();
    let opens = |byte: &u8| {
        nesting.step(*byte);
        *byte == b'{' && !nesting.in_string
    };
    text.bytes().filter(opens).count()
}
