//! Paths to text: walk, unpack, decode, HTML, blog export and mail, with offsets back to the source.
//!
//! [`walk`] lists files and [`open`] tells what each holds. PGN and JSON come back as streams;
//! anything else is laid out whole as [`Page`]s, which find their way back to the file's lines
//! and bytes through the layers of [`text`].

mod charset;
mod decode;
mod document;
mod feed;
mod html;
mod line_index;
mod mail;
mod markdown;
mod page;
mod quoting;
mod reprint;
pub(crate) mod sniff;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod walk;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use charset::{Charset, Transcoder};
pub(crate) use decode::decode_text;
pub(crate) use document::Document;
pub(crate) use page::{Page, Patch};
pub(crate) use reprint::{in_file_encoding, unpacked};
use unpack::{Lookahead, unpack};
pub(crate) use walk::{Entry, walk};

/// The most bytes, after unpacking, of a file that is read whole.
const PAGE_LIMIT: usize = 256 << 20;

/// How much of a file may be read to learn that it can be streamed.
const LOOKAHEAD: usize = 4 << 20;

/// Why a path could not be read, for people. It does not repeat the path.
pub(crate) type InputError = String;

/// What a file holds, told from its content.
pub(crate) enum Content {
    /// Nothing, or only white space.
    Empty,
    /// Not text.
    Binary,
    /// Text, HTML, Markdown, a feed or mail.
    Document(Document),
    /// PGN of any length, unpacked, with UTF-16 turned into UTF-8.
    Pgn(Stream),
    /// JSON of any length, likewise.
    Json(Stream),
}

/// A file's bytes from the first on; one in UTF-8 keeps its byte order mark.
pub(crate) struct Stream {
    pub reader: Box<dyn Read + Send>,
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Content, InputError> {
    from_reader(reader(path)?)
}

pub(crate) fn from_reader(reader: Box<dyn Read + Send>) -> Result<Content, InputError> {
    let mut stream = unpack(reader)?;
    stream.fill(sniff::PREFIX);
    if stream.head.starts_with(b"\xFF\xFE\0\0") || stream.head.starts_with(b"\0\0\xFE\xFF") {
        return Err("it is in UTF-32, which is not read; save it as UTF-8".into());
    }
    if sniff::is_binary(&stream.head) {
        return Ok(Content::Binary);
    }
    let charset = Charset::of(&stream.head, None);
    for length in [sniff::PREFIX, LOOKAHEAD] {
        stream.fill(length);
        if let Some(content) = streamed_kind(&stream, charset) {
            let reader = stream.into_reader();
            return Ok(content(match charset {
                Charset::Utf16(order) => {
                    Stream { reader: Box::new(Transcoder::new(reader, order)) }
                }
                Charset::Lines(_) => Stream { reader },
            }));
        }
    }
    Ok(Document::lay_out(read_whole(stream)?)?.map_or(Content::Empty, Content::Document))
}

fn streamed_kind(stream: &Lookahead, charset: Charset) -> Option<fn(Stream) -> Content> {
    let head = match charset {
        Charset::Utf16(_) => Cow::Owned(decode_text(&stream.head).into_bytes()),
        Charset::Lines(_) => Cow::Borrowed(&stream.head[..]),
    };
    if sniff::is_tagged_pgn(&head) || sniff::is_run_of_games(&head, stream.is_finished()) {
        return Some(Content::Pgn);
    }
    if sniff::opens_as_json(&head, stream.is_finished()) {
        return Some(Content::Json);
    }
    let is_long = stream.head.len() >= LOOKAHEAD;
    (is_long && sniff::is_pgn_below_preamble(&head) && document::is_plain(&head))
        .then_some(Content::Pgn)
}

/// The text of a file in any of the encodings, with its lines ended by `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String, InputError> {
    let mut stream = unpack(reader(path)?)?;
    stream.fill(sniff::PREFIX);
    if sniff::is_binary(&stream.head) {
        return Err("it is not text".into());
    }
    let mut document = Document::plain(read_whole(stream)?)?;
    Ok(document.pages.pop().map(|page| page.text).unwrap_or_default())
}

fn reader(path: &Path) -> Result<Box<dyn Read + Send>, InputError> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| describe(&error))?))
}

fn read_whole(stream: Lookahead) -> Result<Vec<u8>, InputError> {
    stream.into_bytes(PAGE_LIMIT)?.ok_or_else(|| {
        format!("it passes the limit of {} MiB for a page after unpacking", PAGE_LIMIT >> 20)
    })
}

/// An error's words without its number.
fn describe(error: &io::Error) -> InputError {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or_default().to_owned()
}
