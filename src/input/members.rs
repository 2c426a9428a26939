//! The joined members of a gzip or bzip2 file. Their crates' own loops take padding for a member.

use std::io::{self, BufRead, Read};

/// Decodes member after member, and passes over the zeros that tapes and transfers add.
pub(super) struct Members<R, D> {
    decoder: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<R: BufRead, D: Read> Members<R, D> {
    pub fn new(packed: R, open: fn(R) -> D, close: fn(D) -> R) -> Self {
        Self { decoder: Some(open(packed)), open, close }
    }
}

impl<R: BufRead, D: Read> Read for Members<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| !buffer.is_empty()) {
            let count = decoder.read(buffer)?;
            if count > 0 {
                return Ok(count);
            }
            let Some(mut packed) = self.decoder.take().map(self.close) else { break };
            if pass_padding(&mut packed)? {
                self.decoder = Some((self.open)(packed));
            }
        }
        Ok(0)
    }
}

/// Whether anything follows the padding.
fn pass_padding(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = packed.fill_buf()?;
        let padding =
            ahead.iter().take_while(|byte| matches!(byte, 0 | 0x1A | b'\r' | b'\n')).count();
        if padding == 0 {
            return Ok(!ahead.is_empty());
        }
        packed.consume(padding);
    }
}
