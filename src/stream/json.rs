//! The common format, and other programs' JSON, as a stream.

use std::sync::Arc;

use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Part, fields, verbatim};
use crate::games::Catalogue;
use crate::input::{Head, Page, Reader, sniff};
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

/// The games of another program's object, if it has any.
fn foreign_games(chunk: &Chunk, catalogue: &Catalogue) -> Option<Vec<Page>> {
    let is_foreign = memchr::memmem::find(&chunk.bytes, b"\"scoresheet/").is_none();
    is_foreign.then(|| json_games(&chunk.page(), catalogue)).filter(|games| !games.is_empty())
}
