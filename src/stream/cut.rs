//! Cuts a stream into chunks, wherever a format says that one ends.

use std::io::{self, Read};

use crate::input::Reader;
use crate::read::Chunk;
use crate::read::pgn::place_after;
use crate::record::{MAX_RECORD_BYTES, Place, limits};

/// So much of a stream is read at once, which stays in a core's cache.
const STRETCH: usize = 128 << 10;

/// Cuts a stream as [`cut`] does, under the limit of one record.
pub(super) fn cut_records<L: FnMut(&[u8]) -> Option<usize>>(input: Reader, length: L) -> Cutter<L> {
    cut(input, MAX_RECORD_BYTES, limits::too_long(), length)
}

/// Cuts a stream. `length` gives the length of the next chunk, or none if it needs more text.
/// A chunk of more than `longest` bytes is refused with the message `too_long`.
pub(super) fn cut<L: FnMut(&[u8]) -> Option<usize>>(
    input: Reader,
    longest: usize,
    too_long: String,
    length: L,
) -> Cutter<L> {
    let (buffer, first) = (Vec::new(), Place { line: 1, column: 1 });
    Cutter {
        input,
        longest,
        too_long,
        length,
        resume: None,
        save: None,
        buffer,
        start: 0,
        first,
        raw_offset: 0,
        end: None,
        is_done: false,
    }
}

/// Finds a place between records in a text.
type Finder = fn(&[u8]) -> Option<usize>;

/// If the stream fails, the whole chunks before that come first.
pub(super) struct Cutter<'a, L> {
    input: Reader<'a>,
    longest: usize,
    too_long: String,
    length: L,
    resume: Option<Finder>,
    save: Option<Finder>,
    buffer: Vec<u8>,
    /// Where the next chunk begins: in the buffer, as a place, and in the stream.
    start: usize,
    first: Place,
    raw_offset: usize,
    end: Option<io::Result<()>>,
    is_done: bool,
}

impl<L> Cutter<'_, L> {
    /// Lets it go on after a chunk that is too long, at the first record that is sure to be one.
    pub fn resuming(self, resume: Finder) -> Self {
        Self { resume: Some(resume), ..self }
    }

    /// Lets it ask for less than `length` does, once the stream has failed.
    pub fn saving(self, save: Finder) -> Self {
        Self { save: Some(save), ..self }
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Reads a stretch more, or doubles a buffer that has been too short.
    fn fill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        // To give up early costs the rest of the file, unless it can resume.
        let most = self.resume.map_or(usize::MAX, |_| self.longest + STRETCH);
        let wanted = self.buffer.len().min(most.saturating_sub(self.buffer.len())).max(STRETCH);
        self.buffer.reserve_exact(wanted);
        match self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
            Ok(count) if count == wanted => {}
            last => self.end = Some(last.map(drop)),
        }
    }

    fn pass(&mut self, length: usize) {
        self.first = place_after(self.first, &self.rest()[..length]);
        (self.start, self.raw_offset) = (self.start + length, self.raw_offset + length);
    }

    fn take(&mut self, length: usize) -> Chunk {
        let (start, first, raw_offset) = (self.start, self.first, self.raw_offset);
        self.pass(length);
        let bytes = if start == 0 && length > STRETCH / 2 && length > self.rest().len() {
            // What is left is the less to copy.
            let rest = self.buffer.split_off(std::mem::take(&mut self.start));
            std::mem::replace(&mut self.buffer, rest)
        } else {
            self.buffer[start..self.start].to_vec()
        };
        Chunk { bytes, first, raw_offset, refusal: None }
    }

    /// Drops what fills the buffer, up to the next record or else to the end.
    fn refuse(&mut self) -> Chunk {
        let chunk = self.take(0);
        let Some(resume) = self.resume else {
            self.is_done = true;
            let why = format!("{}, and the rest of the file is not read", self.too_long);
            return Chunk { refusal: Some(why), ..chunk };
        };
        loop {
            // A record may begin in the tail, and a line end of two bytes must count once.
            let length = self.rest().len().saturating_sub(STRETCH / 4);
            self.pass(length - usize::from(self.rest()[..length].ends_with(b"\r")));
            self.fill();
            if let Some(next) = resume(self.rest()).or(self.end.as_ref().map(|_| self.rest().len()))
            {
                self.pass(next);
                return Chunk { refusal: Some(self.too_long.clone()), ..chunk };
            }
        }
    }
}

impl<L: FnMut(&[u8]) -> Option<usize>> Iterator for Cutter<'_, L> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_done {
            let (rest, is_read) = (&self.buffer[self.start..], matches!(self.end, Some(Ok(()))));
            let last = || match self.end.as_ref()? {
                Ok(()) => Some(rest.len()),
                Err(_) => self.save?(rest),
            };
            if let Some(length) = (self.length)(rest).or_else(last) {
                self.is_done = is_read && length == rest.len();
                return Some(Ok(self.take(length)));
            } else if let Some(Err(failure)) = self.end.take() {
                self.is_done = true;
                return Some(Err(failure));
            } else if rest.len() > self.longest {
                return Some(Ok(self.refuse()));
            }
            self.fill();
        }
        None
    }
}
