//! Unpacking gzip, bzip2 and zstd, and looking ahead in a stream.

use std::io::{self, Cursor, ErrorKind, Read};

use super::{InputError, Reader, describe};

/// A window of 128 MiB, as much as `zstd -d` takes unasked: enough for `--long` and every level.
const ZSTD_WINDOW_LOG: u32 = 27;

/// Some files are packed twice. The limit stops one that unpacks to itself.
const MOST_PACKINGS: usize = 3;

/// A stream and the bytes read from it so far.
pub(super) struct Lookahead<'a> {
    pub head: Vec<u8>,
    rest: Reader<'a>,
    /// A read error is held back until `head` is used up, so that the games before it are read.
    pub failure: Option<io::Error>,
    /// Whether `head` is all there is.
    pub is_finished: bool,
}

impl<'a> Lookahead<'a> {
    fn new(rest: Reader<'a>) -> Self {
        Self { head: Vec::new(), rest, failure: None, is_finished: false }
    }

    /// Reads until `head` has `length` bytes or there are no more.
    pub fn fill(&mut self, length: usize) {
        while !self.is_finished && self.head.len() < length {
            // Exact steps: doubling the largest page would reserve as much again.
            let step = (length - self.head.len()).min(self.head.len().clamp(1 << 13, 1 << 24));
            let read = match self.head.try_reserve_exact(step) {
                Ok(()) => self.rest.by_ref().take(step as u64).read_to_end(&mut self.head),
                Err(_) => Err(ErrorKind::OutOfMemory.into()),
            };
            self.is_finished = !matches!(read, Ok(count) if count == step);
            self.failure = read.err();
        }
    }

    /// All the bytes, or `None` if there are more than `limit`.
    pub fn into_bytes(mut self, limit: usize) -> Result<Option<Vec<u8>>, InputError> {
        self.fill(limit + 1);
        self.head.shrink_to_fit();
        match self.failure {
            Some(error) => Err(describe(&error)),
            None => Ok(Some(self.head).filter(|bytes| bytes.len() <= limit)),
        }
    }

    /// The whole stream again.
    pub fn into_reader(self) -> Reader<'a> {
        let head = Cursor::new(self.head);
        if self.is_finished {
            return Box::new(head.chain(Ending(self.failure)));
        }
        Box::new(head.chain(self.rest))
    }
}

struct Ending(Option<io::Error>);

impl Read for Ending {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

pub(super) fn is_packed(bytes: &[u8]) -> bool {
    Packing::of(bytes).is_some()
}

/// The stream's content, whether it is packed or not.
pub(super) fn unpack(reader: Reader) -> Result<Lookahead, InputError> {
    let mut stream = Lookahead::new(reader);
    for _ in 0..=MOST_PACKINGS {
        stream.fill(10);
        let Some(packing) = Packing::of(&stream.head) else { return Ok(stream) };
        let decoder = packing.decoder(stream.into_reader())?;
        stream = Lookahead::new(Box::new(Unpacking { decoder, packing }));
    }
    Err(format!("it is packed more than {MOST_PACKINGS} times over, which is the limit"))
}

#[derive(Clone, Copy)]
enum Packing {
    Gzip,
    Bzip2,
    Zstd,
}

impl Packing {
    fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', block @ ..]
                if matches!(block.first(), None | Some(b'1' | 0x17)) =>
            {
                Some(Self::Bzip2)
            }
            // The second is a skippable frame, with which pzstd begins.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Zstd => "zstd",
        }
    }

    #[cfg(not(feature = "compression"))]
    fn decoder(self, _: Reader) -> Result<Reader, InputError> {
        let why = "this build lacks the `compression` feature: unpack it first";
        Err(format!("it is packed with {}, and {why}", self.name()))
    }

    #[cfg(feature = "compression")]
    fn decoder(self, packed: Reader) -> Result<Reader, InputError> {
        use bzip2::bufread::BzDecoder;
        use flate2::bufread::GzDecoder;

        use super::members::Members;

        let packed = io::BufReader::with_capacity(1 << 16, packed);
        Ok(match self {
            Self::Gzip => Box::new(Members::new(packed, GzDecoder::new, GzDecoder::into_inner)),
            Self::Bzip2 => Box::new(Members::new(packed, BzDecoder::new, BzDecoder::into_inner)),
            Self::Zstd => {
                let mut decoder =
                    zstd::Decoder::with_buffer(packed).map_err(|error| describe(&error))?;
                decoder.window_log_max(ZSTD_WINDOW_LOG).map_err(|error| describe(&error))?;
                Box::new(decoder)
            }
        })
    }
}

/// A decoder whose failures say which packing failed, and how.
struct Unpacking<'a> {
    decoder: Reader<'a>,
    packing: Packing,
}

impl Read for Unpacking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let name = self.packing.name();
            let message = match error.kind() {
                _ if error.raw_os_error().is_some() => return error,
                ErrorKind::UnexpectedEof => format!("the {name} data is cut off"),
                _ if error.to_string().contains("too much memory") => format!(
                    "the zstd data needs a window past the limit of {} MiB; \
                     pipe it in from `zstd -dc --long=31`",
                    1 << (ZSTD_WINDOW_LOG - 20)
                ),
                _ => format!("the {name} data is corrupt: {error}"),
            };
            io::Error::new(ErrorKind::InvalidData, message)
        })
    }
}
