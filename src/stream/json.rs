//! The common format, and other programs' JSON, as a stream.

use std::sync::Arc;

use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Entry, Part, fields, verbatim};
use crate::games::Catalogue;
use crate::input::{Head, Page, Reader, sniff};
use crate::interpret::{Judged, Verbatim};
use crate::read::pgn::CHESS;
use crate::read::{Chunk, fields::json_games, json};

struct Json;

pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    sniff::opens_as_json(head.text, head.is_whole).then(|| Arc::new(Json) as _)
}

impl RecordFormat for Json {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(json::chunks(input))
    }

    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch {
        if may_be_fast(context) && json::is_clean(&part.chunk().bytes) {
            let clean = Clean { part: part.clone(), context: Arc::clone(context) };
            return Batch::new(std::iter::once(Ok(Entry::clean_json(clean))));
        }
        let batch = match foreign_games(part.chunk(), &context.catalogue) {
            Some(games) => fields::batch(games, context),
            None => context.batch([context.interpreter().json(part.chunk())]),
        };
        context.noting(batch, || verbatim::rows(&part.chunk().bytes, None))
    }

    fn count(&self, chunk: &Chunk) -> usize {
        foreign_games(chunk, &Catalogue::built_in()).map_or(1, |games| fields::count(&games))
    }
}

/// Whether neither the user nor the errata might take a record of chess for another game.
fn may_be_fast(Context { options, named, .. }: &Context) -> bool {
    options.fast_path
        && named.as_ref().is_none_or(|(game, _)| game.id() == CHESS)
        && options.errata.as_ref().is_none_or(|errata| !errata.has_entries())
}

/// A record that the fast path has passed: it is legal, with no warning.
pub(super) struct Clean {
    part: Part,
    context: Arc<Context>,
}

impl Clean {
    pub fn verbatim(&self) -> Verbatim {
        verbatim::rows(&self.part.chunk().bytes, None)
    }

    pub fn judge(&self) -> Judged {
        let judged = self.context.interpreter().json(self.part.chunk());
        let mut judged = judged.expect("the general reader reads what the fast path passes");
        judged.set_number(self.part.before() + 1);
        judged
    }
}

/// The games of another program's object, if it has any.
fn foreign_games(chunk: &Chunk, catalogue: &Catalogue) -> Option<Vec<Page>> {
    let is_foreign = memchr::memmem::find(&chunk.bytes, b"\"scoresheet/").is_none();
    is_foreign.then(|| json_games(&chunk.page(), catalogue)).filter(|games| !games.is_empty())
}
