//! Finds records and their words in pages, PGN, SGF, JSON and tables. Nothing here uses the
//! referee: moves are played only to recognise a game, to find the move between two
//! FENs, and in the fast paths, which pass a clean game or leave it to the referee.

mod bare;
pub(crate) mod draft;
pub(crate) mod embedded_pgn;
pub(crate) mod fields;
pub(crate) mod json;
pub(crate) mod page;
pub(crate) mod pgn;
pub(crate) mod sgf;

pub(crate) use bare::bare_pgn;
pub(crate) use draft::Draft;

use crate::error::ErrorKind;
use crate::input::Page;
use crate::record::limits;
use crate::record::{Place, Span};

/// A record that was not read, and why.
#[derive(Clone, Debug)]
pub(crate) struct ReadError {
    pub line: usize,
    pub message: String,
    pub kind: ErrorKind,
}

impl ReadError {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), kind: ErrorKind::Record }
    }
}

pub(crate) fn too_many_turns() -> String {
    limits::too_many(limits::MAX_TURNS, "turns")
}

/// The limit that the record in a span passes, if it passes one.
fn passed_limit(span: &Span, has_too_many_turns: bool) -> Option<String> {
    let by_bytes = (span.len() > limits::MAX_RECORD_BYTES).then(limits::too_long);
    by_bytes.or_else(|| has_too_many_turns.then(too_many_turns))
}

/// Where the line ends that goes on from an offset of undecoded text.
fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |found| from + found)
}

/// Whole records of a stream, undecoded.
pub(crate) struct Chunk {
    pub bytes: Vec<u8>,
    pub first: Place,
    pub raw_offset: usize,
    /// Why the one record that begins here is not read, if it is not.
    pub refusal: Option<String>,
}

impl Chunk {
    pub fn page(&self) -> Page {
        Page::from_lines(&self.bytes, self.first, self.raw_offset)
    }
}
