//! PGN as people write it.

use std::io::{self, Read};

use super::draft::Draft;
use crate::input::Page;
use crate::record::{Place, Span};

/// The games in a stretch of a page that is all PGN.
pub(crate) fn drafts(_page: &Page, _span: Span) -> Vec<Draft> {
    Vec::new()
}

/// Whole games of a stream, undecoded.
pub(crate) struct Chunk {
    pub bytes: Vec<u8>,
    pub first: Place,
    pub raw_offset: usize,
}

/// Cuts a stream between games, into chunks that can be read apart from each other.
pub(crate) fn chunks(
    mut reader: Box<dyn Read + Send>,
) -> impl Iterator<Item = io::Result<Chunk>> + Send {
    let mut bytes = Vec::new();
    let read = reader.read_to_end(&mut bytes);
    std::iter::once(read.map(|_| Chunk {
        bytes,
        first: Place { line: 1, column: 1 },
        raw_offset: 0,
    }))
}
