//! Games that are lists of positions, as a stream.

use std::sync::Arc;

use super::cut::cut_records;
use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Part, fields, verbatim};
use crate::input::{Head, Reader};
use crate::read::Chunk;
use crate::read::fields::fens;

struct Fens;

pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    (head.is_final() && fens::lists_games(head.text)).then(|| Arc::new(Fens) as _)
}

impl RecordFormat for Fens {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(cut_records(input, fens::game_length))
    }

    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch {
        let named = context.named.as_ref().map(|(game, _)| &**game);
        let game = fens::game(&part.chunk().page(), named, &context.catalogue);
        let batch = fields::batch(Vec::from_iter(game), context);
        context.noting(batch, || verbatim::paragraph(&part.chunk().bytes))
    }

    fn count(&self, chunk: &Chunk) -> usize {
        usize::from(!chunk.page().text.trim().is_empty())
    }
}
