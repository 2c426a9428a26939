//! The formats whose records can be cut apart before they are read, and so can be streamed.

use std::io;
use std::sync::Arc;

use super::{Batch, Context, Part, fens, fields, json, pgn, sgf};
use crate::input::{Head, Reader};
use crate::read::Chunk;

pub(super) type Chunks<'a> = Box<dyn Iterator<Item = io::Result<Chunk>> + Send + 'a>;

pub(super) trait RecordFormat: Send + Sync {
    /// Cuts a stream between records. This runs on one thread, so it does as little as it can.
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a>;

    /// The entries of a chunk.
    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch;

    /// How many records `read` gives for a chunk, malformed ones too, at less cost than that.
    fn count(&self, chunk: &Chunk) -> usize;
}

/// Recognises a format by the start of an input. What it returns may keep what it learned there.
type Detector = fn(&Head) -> Option<Arc<dyn RecordFormat>>;

/// The first that recognises an input has it.
const DETECTORS: &[Detector] = &[
    // Other JSON comes after PGN, which may open with a comment such as `{"id": 7}`.
    |head| json::detect(head).filter(|_| head.has_json_past_first_brace()),
    pgn::detect,
    json::detect,
    sgf::detect,
    fens::detect,
    fields::detect_lists,
    fields::detect_table,
    fields::detect_uci,
];

/// None for a document, which goes to the page reader.
pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    DETECTORS.iter().find_map(|detect| detect(head))
}
