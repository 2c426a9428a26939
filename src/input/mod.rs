//! Bytes to text: unpack, decode, HTML, blog export and mail, with offsets back to the source.
//!
//! An [`Opened`] input is either streamed, or laid out whole as [`Page`]s, which find their way
//! back to the file's lines and bytes through the layers of [`text`].

mod address;
mod charset;
mod decode;
mod document;
mod editable;
mod excerpt;
mod feed;
mod html;
mod line_index;
mod mail;
mod markdown;
#[cfg(feature = "compression")]
mod members;
mod page;
mod places;
mod quoting;
mod reprint;
mod serial;
pub(crate) mod sgf;
mod shortcodes;
pub(crate) mod sniff;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod unpack;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use charset::Charset;
pub(crate) use decode::{decode_text, is_invisible};
pub(crate) use document::{Document, UnreadPart};
pub(crate) use editable::editable;
pub(crate) use excerpt::Part;
pub(crate) use page::{Page, Patch, common_length};
pub(crate) use reprint::{in_file_encoding, unpacked};
pub(crate) use serial::Serial;
pub(crate) use sniff::Head;
use unpack::{Lookahead, unpack};

use crate::error::ErrorKind;

/// The most bytes, after unpacking, of a file, a post or a message that is read whole.
pub(crate) const PAGE_LIMIT: usize = 256 << 20;

/// How much of a file may be read to learn that it can be streamed.
const LOOKAHEAD: usize = 4 << 20;

/// Why a path could not be read, for people. It does not repeat the path.
pub(crate) type InputError = String;

/// The most bytes, after unpacking, of a stream that counts as short.
pub(crate) const SHORT_INPUT: usize = 256 << 10;

pub(crate) type Reader<'a> = Box<dyn Read + Send + 'a>;

/// An unpacked input, of which only the start has been read.
pub(crate) struct Opened<'a> {
    stream: Lookahead<'a>,
    charset: Charset,
}

impl<'a> Opened<'a> {
    pub fn new(reader: Reader<'a>) -> Result<Self, InputError> {
        let mut stream = unpack(reader)?;
        stream.fill(sniff::PREFIX);
        if stream.head.starts_with(b"\xFF\xFE\0\0") || stream.head.starts_with(b"\0\0\xFE\xFF") {
            return Err("it is in UTF-32, which is not read; save it as UTF-8".into());
        }
        let charset = Charset::of(&stream.head, None);
        Ok(Self { stream, charset })
    }

    /// Why there is no text to read, if there is none.
    pub fn refusal(&mut self) -> Option<(ErrorKind, &'static str)> {
        if sniff::is_archive(&self.stream.head) {
            Some((ErrorKind::Archive, "this is a binary file, not text: unpack the archive first"))
        } else if sniff::is_binary(&self.stream.head) {
            Some((ErrorKind::NotText, "this is a binary file, not text"))
        } else {
            self.is_blank().then_some((ErrorKind::Empty, "the file is empty"))
        }
    }

    /// Whether there is nothing but white space.
    fn is_blank(&mut self) -> bool {
        !self.stream.head.iter().any(u8::is_ascii_alphabetic)
            && self.short_length().is_some()
            && self.stream.failure.is_none()
            && text::is_blank(decode_text(&self.stream.head).as_bytes())
    }

    /// Shows `detect` a short start of the text, and if that is not enough a long one.
    pub fn detect<T>(&mut self, detect: impl Fn(&Head) -> Option<T>) -> Option<T> {
        [sniff::PREFIX, LOOKAHEAD].into_iter().find_map(|length| {
            self.stream.fill(length);
            let Lookahead { head, is_finished, .. } = &self.stream;
            let text = match self.charset {
                Charset::Utf16(_) => Cow::Owned(decode_text(head).into_bytes()),
                _ => Cow::Borrowed(&head[..]),
            };
            detect(&Head { text: &text, is_whole: *is_finished, is_long: head.len() >= LOOKAHEAD })
        })
    }

    pub fn short_length(&mut self) -> Option<usize> {
        self.stream.fill(SHORT_INPUT + 1);
        Some(self.stream.head.len()).filter(|length| *length <= SHORT_INPUT)
    }

    /// The bytes from the first on, with UTF-16 turned into UTF-8. UTF-8 keeps its byte order mark.
    pub fn into_reader(self) -> Reader<'a> {
        let reader = self.stream.into_reader();
        let Charset::Utf16(order) = self.charset else { return reader };
        Box::new(DecodeReaderBytesBuilder::new().encoding(Some(order)).build(reader))
    }

    /// All the bytes, as they are.
    pub fn into_bytes(self) -> Result<Vec<u8>, InputError> {
        self.stream.into_bytes(PAGE_LIMIT)?.ok_or_else(|| {
            format!("it passes the limit of {} MiB for a page after unpacking", PAGE_LIMIT >> 20)
        })
    }
}

/// Opens a file that must be text.
fn open(path: &Path) -> Result<Opened<'static>, InputError> {
    Some(Opened::new(reader(path)?)?)
        .filter(|input| !sniff::is_binary(&input.stream.head))
        .ok_or_else(|| "it is not text".into())
}

/// The unpacked bytes of a text file.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, InputError> {
    open(path)?.into_bytes()
}

/// The text of a file in any of the encodings, with its lines ended by `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String, InputError> {
    Ok(decode_text(&read_bytes(path)?))
}

/// Opens a file, or standard input for `-`.
pub(crate) fn reader(path: &Path) -> Result<Reader<'static>, InputError> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| describe(&error))?))
}

/// A path for messages: from the working folder, if it lies below that.
pub(crate) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// An error's words without its number.
pub(crate) fn describe(error: &io::Error) -> InputError {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or_default().to_owned()
}
