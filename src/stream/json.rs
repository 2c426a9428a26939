//! The common format as a stream.

use std::sync::Arc;

use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Part};
use crate::input::{Head, Reader, sniff};
use crate::read::{Chunk, json};

struct Json;

pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    sniff::opens_as_json(head.text, head.is_whole).then(|| Arc::new(Json) as _)
}

impl RecordFormat for Json {
    fn split<'a>(&self, input: Reader<'a>) -> Chunks<'a> {
        Box::new(json::chunks(input))
    }

    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch {
        context.batch([context.interpreter().json(part.chunk())])
    }

    fn count(&self, _: &Chunk) -> usize {
        1
    }
}
