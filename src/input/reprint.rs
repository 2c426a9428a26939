//! What it takes to write a file again with patches in it.

use std::io::{BufReader, Read};
use std::path::Path;

use super::charset::{Charset, in_utf16};
use super::unpack::unpack;
use super::{InputError, Patch, open, reader};

/// The bytes to which a file's patches refer.
pub(crate) fn unpacked(path: &Path) -> Result<Box<dyn Read + Send>, InputError> {
    Ok(unpack(reader(path)?)?.into_reader())
}

/// A file in UTF-16 is streamed as UTF-8. This turns ascending patches of that stream into patches
/// of the file.
pub(crate) fn in_file_encoding(path: &Path, patches: Vec<Patch>) -> Result<Vec<Patch>, InputError> {
    let opened = open(path)?;
    let charset @ Charset::Utf16(order) = opened.charset else { return Ok(patches) };
    let mut in_file = if opened.stream.head.starts_with(charset.mark()) { 2 } else { 0 };
    let (mut stream, mut read) =
        (BufReader::new(opened.into_reader()).bytes().map_while(Result::ok), 0);
    let mut offset = |in_stream: usize| {
        let width = |byte: u8| match byte {
            0x80..0xc0 => 0,
            0xf0.. => 4,
            _ => 2,
        };
        in_file += stream.by_ref().take(in_stream.saturating_sub(read)).map(width).sum::<usize>();
        read = in_stream;
        in_file
    };
    let moved = |Patch { range, bytes }| Patch {
        range: offset(range.start)..offset(range.end),
        bytes: in_utf16(&String::from_utf8_lossy(&bytes), order),
    };
    Ok(patches.into_iter().map(moved).collect())
}
