//! Lines of JSON or CSV that wait for the list of their record's copies, which may be yet to come.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::record::Source;
use crate::referee::Copies;

/// More than this waits in a temporary file.
const IN_MEMORY: usize = 4 << 20;

pub(super) struct HeldLines {
    bytes: BufWriter<SpooledTempFile>,
    length: u64,
    /// Where each list belongs in the bytes, and whose it is.
    gaps: Vec<(u64, usize)>,
}

impl HeldLines {
    pub fn new() -> Self {
        let bytes = BufWriter::with_capacity(1 << 16, SpooledTempFile::new(IN_MEMORY));
        Self { bytes, length: 0, gaps: Vec::new() }
    }

    /// Takes a line. `gap` has the offset in it for the copies, and the record's number in the run.
    pub fn add(&mut self, line: &[u8], gap: Option<(usize, usize)>) -> io::Result<()> {
        self.gaps.extend(gap.map(|(offset, ordinal)| (self.length + offset as u64, ordinal)));
        self.length += line.len() as u64;
        self.bytes.write_all(line)
    }

    /// Writes the lines, each with what `listed` makes of its copies.
    pub fn release(
        self,
        copies: &Copies,
        listed: impl Fn(&[Source]) -> Vec<u8>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut bytes = self.bytes.into_inner().map_err(io::IntoInnerError::into_error)?;
        bytes.rewind()?;
        let (mut bytes, mut copied) = (BufReader::with_capacity(1 << 16, bytes), 0);
        for (offset, ordinal) in self.gaps {
            let others = copies.of(ordinal);
            if !others.is_empty() {
                copied += io::copy(&mut bytes.by_ref().take(offset - copied), out)?;
                out.write_all(&listed(&others))?;
            }
        }
        io::copy(&mut bytes, out).map(drop)
    }
}
