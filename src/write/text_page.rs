//! Joins the texts of several records into one page.

use std::io::{self, Write};

/// Records as text. One may stand there as PGN or SGF, but a file that opens so is
/// read as nothing else, so a heading goes above it if others follow.
pub(crate) enum TextPage {
    Empty,
    Held(Vec<u8>),
    Begun,
}

impl TextPage {
    pub fn of(mut records: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
        let (mut page, mut out) = (Self::Empty, Vec::new());
        // Writing to memory cannot fail.
        let _ = records.try_for_each(|record| page.add(record, &mut out));
        let _ = page.finish(&mut out);
        out
    }

    pub fn add(&mut self, record: Vec<u8>, out: &mut impl Write) -> io::Result<()> {
        match std::mem::replace(self, Self::Begun) {
            Self::Empty if matches!(record.first(), Some(b'[' | b'(')) => {
                *self = Self::Held(record);
                return Ok(());
            }
            Self::Empty => {}
            Self::Held(first) => out.write_all(&[b"Records\n\n", &first[..], b"\n"].concat())?,
            Self::Begun => writeln!(out)?,
        }
        out.write_all(&record)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if let Self::Held(only) = self { out.write_all(&only) } else { Ok(()) }
    }
}
