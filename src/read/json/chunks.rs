//! Cuts a stream of JSON into its records, so that a broken one costs no other.

use std::io::{self, BufRead, BufReader};

use super::nesting::{self, Nesting};
use crate::input::Reader;
use crate::read::Chunk;
use crate::record::{MAX_RECORD_BYTES, MAX_VARIATION_DEPTH, Place, limits};

/// Each level of variation is an array, an object, an array and an object.
pub(super) const MAX_DEPTH: usize = 4 * MAX_VARIATION_DEPTH + 8;

struct Cutter<'a> {
    reader: BufReader<Reader<'a>>,
    place: Place,
    offset: usize,
    /// Whether a `[` around the records is still open.
    in_array: bool,
}

/// The objects at the top of a stream, or of arrays at its top.
pub(crate) fn chunks(reader: Reader) -> impl Iterator<Item = io::Result<Chunk>> + Send {
    let (reader, place) = (BufReader::with_capacity(1 << 16, reader), Place { line: 1, column: 1 });
    let (mut cutter, mut is_done) = (Cutter { reader, place, offset: 0, in_array: false }, false);
    std::iter::from_fn(move || {
        let next = (!is_done).then(|| cutter.next().transpose())?;
        is_done = !matches!(next, Some(Ok(_)));
        next
    })
}

impl Cutter<'_> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn advance(&mut self, byte: u8) -> io::Result<()> {
        self.reader.consume(1);
        self.offset += 1;
        if byte == b'\n' || byte == b'\r' && self.peek()? != Some(b'\n') {
            self.place = Place { line: self.place.line + 1, column: 1 };
        } else if byte & 0xc0 != 0x80 {
            self.place.column += 1;
        }
        Ok(())
    }

    fn next(&mut self) -> io::Result<Option<Chunk>> {
        loop {
            let (first, raw_offset) = (self.place, self.offset);
            let chunk = |read: Result<Vec<u8>, String>| {
                let refusal = read.as_ref().err().cloned();
                Ok(Some(Chunk { bytes: read.unwrap_or_default(), first, raw_offset, refusal }))
            };
            match self.peek()? {
                None if std::mem::take(&mut self.in_array) => {
                    return chunk(Err(
                        "malformed JSON: the array is cut off before its `]`".to_owned()
                    ));
                }
                None => return Ok(None),
                Some(b'{') => return chunk(self.object()?),
                Some(byte @ (b'[' | b']')) if self.in_array == (byte == b']') => {
                    self.in_array = !self.in_array;
                    self.advance(byte)?;
                }
                Some(byte @ (b' ' | b'\t' | b'\r' | b'\n' | b',' | 0x1a)) => self.advance(byte)?,
                // A byte order mark, which joined files have in the middle too.
                Some(byte @ (0xef | 0xbb | 0xbf)) => {
                    self.advance(byte)?;
                    self.place = first;
                }
                Some(_) => {
                    self.skip_to_next_object()?;
                    return chunk(
                        Err("malformed JSON: expected a record in `{ }` here".to_owned()),
                    );
                }
            }
        }
    }

    fn skip_to_next_object(&mut self) -> io::Result<()> {
        self.in_array = false;
        while let Some(byte) = self.peek()?.filter(|byte| *byte != b'{' || self.place.column > 1) {
            self.advance(byte)?;
        }
        Ok(())
    }

    fn object(&mut self) -> io::Result<Result<Vec<u8>, String>> {
        let (first, mut bytes, mut nesting) = (self.place, Vec::new(), Nesting::default());
        while let Some(byte) = self.peek()? {
            // In JSON Lines a record that is cut off ends where the next line opens another.
            let opens_line =
                byte == b'{' && self.place.column == 1 && self.place.line == first.line + 1;
            if opens_line && (nesting.in_string || self.opens_record()?) {
                break;
            }
            if nesting.in_string
                && self.place.line > first.line
                && self.place.column == 1
                && matches!(bytes.last(), Some(b'\n' | b'\r'))
            {
                self.skip_to_next_object()?;
                break;
            }
            nesting.step(byte);
            self.advance(byte)?;
            if bytes.len() <= MAX_RECORD_BYTES {
                bytes.push(byte);
            }
            if self.place.column > 1 {
                self.rest_of_line(&mut nesting, &mut bytes);
            }
            if nesting.depth == 0 {
                break;
            }
        }
        self.in_array &= nesting.depth == 0;
        Ok(match (bytes.len() > MAX_RECORD_BYTES, nesting.deepest > MAX_DEPTH) {
            (true, _) => Err(limits::too_long()),
            (_, true) => Err(limits::too_deep()),
            _ => {
                bytes.truncate(bytes.trim_ascii_end().len());
                Ok(bytes)
            }
        })
    }

    /// Takes the object's bytes that are read already, as far as the line goes.
    fn rest_of_line(&mut self, nesting: &mut Nesting, bytes: &mut Vec<u8>) {
        // An array on one line must not be searched to its end for each record.
        let ahead = &self.reader.buffer()[..self.reader.buffer().len().min(16 << 10)];
        let line = &ahead[..memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len())];
        let taken = &line[..nesting::pass(nesting, line)];
        if bytes.len() <= MAX_RECORD_BYTES {
            bytes.extend_from_slice(taken);
        }
        self.offset += taken.len();
        self.place.column += match taken.is_ascii() {
            true => taken.len(),
            false => taken.iter().filter(|byte| *byte & 0xc0 != 0x80).count(),
        };
        self.reader.consume(taken.len());
    }

    /// Whether the object that begins here is a record, and not a turn of the one before.
    fn opens_record(&mut self) -> io::Result<bool> {
        let ahead = self.reader.fill_buf()?;
        let line = &ahead[..memchr::memchr(b'\n', ahead).unwrap_or(ahead.len())];
        Ok([&b"\"format\""[..], b"\"game\""]
            .iter()
            .any(|key| memchr::memmem::find(line, key).is_some()))
    }
}
