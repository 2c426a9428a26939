//! JSON Lines.

use std::io::{self, Write};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{Formatter, Serializer};

use super::plain::is_unsafe;
use crate::input::is_invisible;
use crate::record::{Record, Source};

/// Also escapes the control characters that JSON lets through, since the line may reach a terminal,
/// and the invisible ones, which decoding would drop.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return writer.write_all(fragment.as_bytes());
        }
        let mut with_previous = fragment.chars().zip([' '].into_iter().chain(fragment.chars()));
        with_previous.try_for_each(|(c, previous)| {
            match is_unsafe(c) || is_invisible(c, previous) {
                true => write!(writer, "\\u{:04x}", c as u32),
                false => write!(writer, "{c}"),
            }
        })
    }
}

pub(crate) fn push_value(out: &mut Vec<u8>, value: &impl Serialize) {
    // Our types have only string keys, and a vector cannot fail to grow.
    let _ = value.serialize(&mut Serializer::with_formatter(out, Harmless));
}

pub(crate) fn line(value: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    push_value(&mut out, value);
    out.push(b'\n');
    out
}

/// One line with the fields of several objects.
pub(crate) fn joined<const N: usize>(objects: [Value; N]) -> Vec<u8> {
    line(&objects.iter().filter_map(Value::as_object).flatten().collect::<IndexMap<_, _>>())
}

/// A record's line. One of an unknown game has `rows` in place of `turns`.
pub(crate) fn record(record: &Record) -> Vec<u8> {
    const NO_TURNS: &[u8] = br#""turns":[],"#;
    let mut line = line(record);
    let before_rows = || memchr::memmem::find(&line, &[NO_TURNS, br#""rows":["#].concat());
    if let Some(at) = record.turns.is_empty().then(before_rows).flatten() {
        line.drain(at..at + NO_TURNS.len());
    }
    line
}

/// The offset in a verdict's line at which its `copies` field belongs.
pub(crate) fn place_of_copies(line: &[u8]) -> Option<usize> {
    memchr::memmem::find(line, br#","game":"#)
}

pub(crate) fn copies(copies: &[Source]) -> Vec<u8> {
    let mut field = br#","copies":"#.to_vec();
    push_value(&mut field, &copies);
    field
}
