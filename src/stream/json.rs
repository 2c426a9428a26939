//! The common format, and other programs' JSON, as a stream.

use std::sync::Arc;

use super::format::{Chunks, RecordFormat};
use super::{Batch, Context};
use crate::error::ErrorKind;
use crate::input::{Head, Reader, sniff};
use crate::read::{Chunk, fields, json};

struct Json;

pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    sniff::opens_as_json(head.text, head.is_whole).then(|| Arc::new(Json) as _)
}

impl RecordFormat for Json {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(json::chunks(input))
    }

    fn read(&self, chunk: Chunk, context: &Arc<Context>) -> Batch {
        let read = context.interpreter().json(&chunk);
        // What is no record may hold another program's games, unless it is a verdict of ours.
        if read.as_ref().is_err_and(|error| error.kind == ErrorKind::NotARecord) && !sniff::is_json_record(&chunk.bytes) {
            let games = fields::json::games(&chunk.page(), &context.catalogue);
            if !games.is_empty() {
                return super::fields::batch(games, context);
            }
        }
        context.batch([read])
    }
}
