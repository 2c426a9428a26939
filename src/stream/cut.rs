//! Cuts a stream into chunks, wherever a format says that one ends.

use std::io::{self, Read};

use crate::input::Reader;
use crate::read::Chunk;
use crate::read::pgn::place_after;
use crate::record::{MAX_RECORD_BYTES, Place, limits};

/// So much of a stream is read at once.
const STRETCH: usize = 256 << 10;

/// Cuts a stream as [`cut`] does, under the limit of one record.
pub(super) fn cut_records<'a>(
    input: Reader<'a>,
    length: impl FnMut(&[u8]) -> Option<usize> + Send + 'a,
) -> impl Iterator<Item = io::Result<Chunk>> + Send + 'a {
    cut(input, MAX_RECORD_BYTES, limits::too_long(), length)
}

/// Cuts a stream. `length` gives the length of the next chunk, or none if it needs more text.
/// A chunk of more than `longest` bytes is refused with the message `too_long`.
pub(super) fn cut<'a>(
    mut input: Reader<'a>,
    longest: usize,
    too_long: String,
    mut length: impl FnMut(&[u8]) -> Option<usize> + Send + 'a,
) -> impl Iterator<Item = io::Result<Chunk>> + Send + 'a {
    let (mut buffer, mut start, mut is_read, mut is_done) = (Vec::new(), 0, false, false);
    let (mut first, mut raw_offset) = (Place { line: 1, column: 1 }, 0);
    std::iter::from_fn(move || {
        while !is_done {
            let rest = &buffer[start..];
            if let Some(length) = length(rest).or(is_read.then_some(rest.len())) {
                let chunk =
                    Chunk { bytes: rest[..length].to_vec(), first, raw_offset, refusal: None };
                is_done = is_read && length == rest.len();
                (first, raw_offset, start) =
                    (place_after(first, &chunk.bytes), raw_offset + length, start + length);
                return Some(Ok(chunk));
            }
            if rest.len() > longest {
                is_done = true;
                let refusal = Some(format!("{too_long}, and the rest of the file is not read"));
                return Some(Ok(Chunk { bytes: Vec::new(), first, raw_offset, refusal }));
            }
            buffer.drain(..std::mem::take(&mut start));
            let wanted = buffer.len().max(STRETCH);
            match input.by_ref().take(wanted as u64).read_to_end(&mut buffer) {
                Ok(count) => is_read = count < wanted,
                Err(error) => {
                    is_done = true;
                    return Some(Err(error));
                }
            }
        }
        None
    })
}
