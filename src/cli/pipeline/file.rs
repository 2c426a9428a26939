//! One input of a run.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::progress::Progress;
use crate::input::{self, InputError};
use crate::stream::{Batch, Extent, ReadOptions, Stream};
use crate::{Catalogue, Error};

type Batches = Box<dyn Iterator<Item = Batch> + Send>;

pub(in crate::cli) struct InputFile {
    /// Its place among the run's files.
    pub(super) index: usize,
    /// `-` is standard input.
    pub path: PathBuf,
    /// Whether the user named it, or a walk found it.
    pub is_named: bool,
    /// Why the walk could not follow the path, if it could not.
    pub(super) failure: Option<InputError>,
    /// Whether it is errata, or a rule file that the run has loaded.
    pub(super) holds_settings: bool,
    /// Its `path` is set if this is a plain file, which can be opened again.
    pub options: ReadOptions,
    /// Set once it has been opened, if its records are compared with those of other files.
    pub(super) compared: OnceLock<()>,
    /// All of a pipe, if it has had to be read twice.
    pub(super) piped: OnceLock<Arc<[u8]>>,
}

impl InputFile {
    pub(super) fn open(
        &self,
        games: &Catalogue,
        progress: &Progress,
    ) -> Result<Stream<'static>, Error> {
        if let Some(raw) = self.piped.get() {
            return games.stream(Cursor::new(Arc::clone(raw)), &self.options);
        }
        let reader = self.failure.clone().map_or_else(|| input::reader(&self.path), Err);
        games.stream(progress.counting(reader.map_err(|why| self.error(why))?), &self.options)
    }

    /// Opens it, and notes whether its records are compared to find copies. A document always is, and
    /// short PGN or JSON if it fits into `room`, the bytes that the run has left for that.
    pub(super) fn batches(
        &self,
        games: &Catalogue,
        progress: &Progress,
        room: &mut usize,
    ) -> Batches {
        let stream = match self.open(games, progress) {
            Ok(stream) => stream,
            Err(error) => return Box::new([Batch::failure(error)].into_iter()),
        };
        match stream.extent {
            Extent::Document => {}
            Extent::Short(length) if length <= *room => *room -= length,
            _ => return Box::new(stream),
        }
        self.compared.get_or_init(|| ());
        if stream.extent == Extent::Document {
            // To number the records of a later batch, another thread would judge the earlier ones.
            return Box::new([Batch::new(stream.flatten())].into_iter());
        }
        Box::new(stream)
    }

    /// Whether it is a document, or short PGN or JSON among the first of the run.
    pub fn is_compared(&self) -> bool {
        self.compared.get().is_some()
    }

    /// Its bytes, if it is a page, feed or mail. A pipe is kept, so that the run can still read it.
    pub fn read_ahead(&self, games: &Catalogue) -> Option<Vec<u8>> {
        let extent = || Some(self.open(games, &Progress::NONE).ok()?.extent);
        if self.options.path.is_some() {
            return (extent()? == Extent::Document).then(|| input::read_bytes(&self.path).ok())?;
        }
        let raw = input::read_bytes(&self.path).ok()?;
        self.piped.set(raw.as_slice().into()).ok()?;
        (extent()? == Extent::Document).then_some(raw)
    }

    pub(super) fn is_rule_file(&self) -> bool {
        let is_short = self.size().is_some_and(|size| size < input::SHORT_INPUT as u64);
        let text = is_short.then(|| input::read_text(&self.path).ok()).flatten();
        let keys = text.and_then(|text| toml::from_str::<serde_json::Value>(&text).ok());
        keys.is_some_and(|keys| keys.get("id").is_some())
    }

    pub(super) fn size(&self) -> Option<u64> {
        Some(self.options.path.as_ref()?.metadata().ok()?.len())
    }

    pub fn error(&self, why: impl std::fmt::Display) -> Error {
        Error::input(&self.options.name, why)
    }
}
