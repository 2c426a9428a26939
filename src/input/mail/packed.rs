//! Attachments that are packed.

use memchr::memmem;

use crate::input::text::{Edit, Encoder, Map, Text};
use crate::input::unpack::{is_packed, unpack};
use crate::input::{InputError, PAGE_LIMIT};

/// The most bytes that a file's attachments may unpack to. The mail around them is in memory too.
const ATTACHMENTS_LIMIT: usize = PAGE_LIMIT / 4;

/// The attachment's content, all of which has the place where the attachment begins. `so_far`
/// counts the bytes that the file's attachments have unpacked to.
pub(super) fn unpacked<'a>(body: Text<'a>, so_far: &mut usize) -> Result<Text<'a>, InputError> {
    if is_zip_of_texts(body.bytes()) {
        return Err("it is a zip archive; save and unpack it".into());
    }
    if !is_packed(body.bytes()) {
        return Ok(body);
    }
    let mut stream = unpack(Box::new(body.bytes()))?;
    let limit = ATTACHMENTS_LIMIT.saturating_sub(*so_far);
    stream.fill(limit + 1);
    *so_far += stream.head.len();
    let content = stream.into_bytes(limit)?.ok_or_else(|| {
        let limit = ATTACHMENTS_LIMIT >> 20;
        format!("a file's attachments pass the limit of {limit} MiB after unpacking")
    })?;
    Ok(body.rewrite(|bytes, writer| {
        writer.put(bytes.len(), &content);
        Packed
    }))
}

/// A zip archive has the names of its files uncompressed, so a search finds them.
fn is_zip_of_texts(bytes: &[u8]) -> bool {
    let has = |name: &&str| memmem::find(bytes, name.as_bytes()).is_some();
    bytes.starts_with(b"PK\x03\x04") && [".pgn", ".PGN", ".txt", ".TXT"].iter().any(has)
}

#[derive(Debug)]
struct Packed;

impl Encoder for Packed {
    fn lower(&self, edits: Vec<Edit>, _: &Map) -> Result<Vec<Edit>, InputError> {
        if edits.is_empty() {
            Ok(edits)
        } else {
            Err("the record is in a packed attachment".into())
        }
    }

    fn input_of(&self, _: usize, _: &Map) -> usize {
        0
    }
}
