//! The one reading loop: bytes to batches, and batches to entries.

mod cut;
mod document;
#[cfg(feature = "draw")]
mod drawing;
mod entry;
mod fens;
mod fields;
mod format;
mod json;
mod main_line;
mod moves;
mod numbering;
mod options;
mod pgn;
mod sgf;
mod verbatim;
mod written;

use std::io::{self, Read};
use std::iter;
use std::sync::Arc;

use document::LongDocument;
pub use entry::Entry;
use format::RecordFormat;
pub(crate) use main_line::MainLine;
use numbering::{Numbering, Part};
use options::Context;
pub use options::ReadOptions;

use crate::error::{Error, ErrorKind};
use crate::games::Catalogue;
use crate::input::{Opened, Reader, Serial};

/// Short chunks are gathered into batches of at least this many bytes.
const BATCH_BYTES: usize = 64 << 10;
/// What a chunk counts for beside its bytes, so that empty ones fill a batch too.
const CHUNK_OVERHEAD: usize = 100;

/// The batches of one input, in order. Taking one only reads and cuts bytes.
pub struct Stream<'a> {
    batches: Box<dyn Iterator<Item = Batch> + Send + 'a>,
    pub(crate) extent: Extent,
}

/// How much an input holds, as far as is known before it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// A page, a feed or mail.
    Document,
    /// Records in so many bytes, after unpacking.
    Short(usize),
    Long,
}

/// Some of an input's records, in order. It borrows nothing, and its records are read and judged
/// only as it is iterated, so it can be sent to a thread for that.
pub struct Batch(Box<dyn Iterator<Item = Result<Entry, Error>> + Send>);

impl Batch {
    pub(crate) fn new(
        entries: impl Iterator<Item = Result<Entry, Error>> + Send + 'static,
    ) -> Self {
        Self(Box::new(entries))
    }

    pub(crate) fn failure(error: Error) -> Self {
        Self::new(iter::once(Err(error)))
    }
}

impl Iterator for Stream<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        self.batches.next()
    }
}

impl Iterator for Batch {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl Catalogue {
    /// Reads a page, a feed, mail, PGN, SGF or JSON, packed or not. All but a page take, at any
    /// length, the memory of one batch. Flatten the stream to get its entries one by one.
    ///
    /// ```
    /// use scoresheet::{Catalogue, ReadOptions, Status};
    ///
    /// let pgn = "[White \"Ann\"]\n\n1. e4 e5 *\n\n[White \"Bo\"]\n\n1. e4 e5 2. Ke3 *\n";
    /// let stream = Catalogue::built_in().stream(pgn.as_bytes(), &ReadOptions::new("club.pgn"))?;
    /// let entries: Vec<_> = stream.flatten().collect::<Result<_, _>>()?;
    ///
    /// assert_eq!(entries[0].status(), Status::Legal);
    /// assert_eq!(entries[1].verdict().fault.as_ref().unwrap().text, "Ke3");
    /// assert_eq!(entries[1].position(1).unwrap().cells["e4"], "P");
    /// assert_eq!(entries[1].repairs()[0].edits[0].turn, 3);
    /// # Ok::<(), scoresheet::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the options name an unknown game, or the input is empty, is binary or cannot be opened.
    /// Later errors come in their place among the entries.
    pub fn stream<'a>(
        &self,
        input: impl Read + Send + 'a,
        options: &ReadOptions,
    ) -> Result<Stream<'a>, Error> {
        let context = Arc::new(Context::new(self, options)?);
        let mut input = Opened::new(Box::new(input)).map_err(|why| context.failure(why))?;
        if let Some((kind, why)) = input.refusal() {
            return Err(Error::of(kind, &options.name, why));
        }
        let (extent, batches): (_, Box<dyn Iterator<Item = Batch> + Send>) =
            if let Some(format) = input.detect(format::detect) {
                let extent = input.short_length().map_or(Extent::Long, Extent::Short);
                (extent, Box::new(batches(format, input.into_reader(), context)))
            } else if let Some(serial) = input.detect(Serial::of) {
                let format = Arc::new(LongDocument(serial, Arc::clone(&context)));
                (Extent::Document, Box::new(batches(format, input.into_reader(), context)))
            } else {
                let raw = input.into_bytes().map_err(|why| context.failure(why))?;
                (Extent::Document, Box::new(iter::once(document::batch(raw, context))))
            };
        let lists_ignored = options.lists_ignored;
        let is_listed = move |entry: &Result<Entry, Error>| {
            lists_ignored || !entry.as_ref().is_err_and(|error| error.kind() == ErrorKind::Ignored)
        };
        Ok(Stream {
            extent,
            batches: Box::new(batches.map(move |batch| Batch::new(batch.filter(is_listed)))),
        })
    }
}

fn batches<'a>(
    format: Arc<dyn RecordFormat>,
    input: Reader<'a>,
    context: Arc<Context>,
) -> impl Iterator<Item = Batch> + Send + 'a {
    let (mut chunks, numbering) =
        (Arc::clone(&format).split(input), Arc::new(Numbering::new(Arc::clone(&format))));
    iter::from_fn(move || {
        let (mut gathered, mut bytes): (Vec<io::Result<Part>>, _) = (Vec::new(), 0);
        while let Some(chunk) = (bytes < BATCH_BYTES).then(|| chunks.next()).flatten() {
            bytes += CHUNK_OVERHEAD + chunk.as_ref().map_or(0, |chunk| chunk.bytes.len());
            gathered.push(chunk.map(|chunk| numbering.add(chunk)));
        }
        let (format, context) = (Arc::clone(&format), Arc::clone(&context));
        let read = move |part: io::Result<Part>| match part {
            Ok(part) => {
                let (name, line) = (&context.options.name, part.chunk().first.line);
                let refuse =
                    |why: &String| Batch::failure(Error::at(ErrorKind::Record, name, line, why));
                let entries = part
                    .chunk()
                    .refusal
                    .as_ref()
                    .map_or_else(|| format.read(&part, &context), refuse);
                part.number(entries)
            }
            Err(why) => Batch::failure(context.failure(why)),
        };
        (bytes > 0).then(|| Batch::new(gathered.into_iter().flat_map(read)))
    })
}
