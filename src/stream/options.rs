//! How an input is to be read.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Batch, Entry};
use crate::errata::Errata;
use crate::error::{Error, ErrorKind};
use crate::games::{Catalogue, Game};
use crate::interpret::{Interpreter, Judged};
use crate::read::ReadError;
use crate::record::GameSource;

/// What [`Catalogue::stream`] should know of an input. Rule files go into the catalogue.
#[derive(Clone)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What sources and errors call the input.
    pub name: String,
    /// The id or title of the game as which to judge every record, whatever it says itself.
    pub game: Option<String>,
    /// The errata to apply. They bring the catalogue with which they were loaded.
    pub errata: Option<Arc<Errata>>,
    /// Where the input lies, for the errata's `[paths]`. It must begin with the errata's folder.
    pub path: Option<PathBuf>,
    /// Whether legal chess in PGN or JSON and Go in SGF take the fast path. The results are the same.
    pub fast_path: bool,
    /// Whether a find that the errata set aside comes as an error, so that it can be counted.
    pub(crate) lists_ignored: bool,
    /// Whether each entry keeps the bytes that it was read from.
    pub(crate) keeps_verbatim: bool,
    /// Whether the prose between a record's rows becomes comments.
    pub(crate) keeps_prose: bool,
}

impl ReadOptions {
    /// The usual options for an input of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            game: None,
            errata: None,
            path: None,
            fast_path: true,
            lists_ignored: false,
            keeps_verbatim: false,
            keeps_prose: true,
        }
    }

    fn catalogue<'a>(&'a self, usual: &'a Catalogue) -> &'a Catalogue {
        self.errata.as_ref().map_or(usual, |errata| &errata.catalogue)
    }

    /// The game that the user or the errata name for the whole input.
    pub(crate) fn named_game(
        &self,
        usual: &Catalogue,
    ) -> Result<Option<(Arc<Game>, GameSource)>, Error> {
        let Some(id) = &self.game else {
            let by_path = || self.errata.as_ref()?.game_for_path(self.path.as_ref()?).cloned();
            return Ok(by_path().map(|game| (game, GameSource::Errata)));
        };
        let catalogue = self.catalogue(usual);
        let unknown = || Error::new(ErrorKind::UnknownGame, catalogue.why_unknown(id));
        Ok(Some((Arc::clone(catalogue.named(id).ok_or_else(unknown)?), GameSource::Flag)))
    }
}

/// What the batches of one input share.
pub(super) struct Context {
    pub options: ReadOptions,
    pub catalogue: Catalogue,
    pub named: Option<(Arc<Game>, GameSource)>,
}

impl Context {
    pub fn new(usual: &Catalogue, options: &ReadOptions) -> Result<Self, Error> {
        let (named, catalogue) = (options.named_game(usual)?, options.catalogue(usual).clone());
        Ok(Self { options: options.clone(), catalogue, named })
    }

    pub fn interpreter(&self) -> Interpreter<'_> {
        let (named, errata) = (self.named.clone(), self.options.errata.as_deref());
        let plain = Interpreter::new(&self.catalogue, &self.options.name);
        Interpreter { named, errata, keeps_prose: self.options.keeps_prose, ..plain }
    }

    /// What the interpreter gave, as entries.
    pub fn batch(&self, read: impl IntoIterator<Item = Result<Judged, ReadError>>) -> Batch {
        let error =
            |ReadError { line, message, kind }| Error::at(kind, &self.options.name, line, &message);
        let entries = read.into_iter().map(|read| read.map(Entry::new).map_err(error));
        Batch::new(entries.collect::<Vec<_>>().into_iter())
    }

    pub fn failure(&self, why: impl Display) -> Error {
        Error::input(&self.options.name, why)
    }
}
