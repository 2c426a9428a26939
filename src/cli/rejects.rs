//! `--rejects`: the records that are not kept, as they stood in the input.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::bail;

use super::CliError;
use super::output::Output;
use super::pipeline::Pipeline;
use crate::interpret::Verbatim;

pub(super) struct Rejects {
    out: Output,
    /// The header row of the table that the last record came from.
    header: Option<Arc<str>>,
}

impl Rejects {
    /// `kept` is where the other records go. If either is a pipe that closes, the other is finished.
    pub fn open(path: &Path, pipeline: &Pipeline, kept: &mut Output) -> Result<Self, CliError> {
        let mut out = Output::open(Some(path), pipeline.paths())?;
        if out.is_same_as(kept) {
            bail!("{}: refusing to write the rejects where the kept records go", path.display());
        }
        (out.outlives_reader, kept.outlives_reader) = (true, true);
        Ok(Self { out, header: None })
    }

    pub fn add(&mut self, Verbatim { header, bytes }: Verbatim) -> io::Result<()> {
        if self.header != header {
            self.out.write_all(header.as_deref().unwrap_or_default().as_bytes())?;
            self.header = header;
        }
        self.out.write_all(&bytes)
    }

    pub fn finish(self, is_whole: bool) -> Result<(), CliError> {
        self.out.finish(is_whole)
    }
}
