//! What a command hands to the pipeline.

use std::sync::Arc;

use super::InputFile;
use crate::interpret::Judged;
use crate::read::pgn::fast::{CleanGame, Detail};

/// What a command does with each record. It runs on any thread.
pub(in crate::cli) trait Task: Sync {
    type Item: Send + 'static;

    /// `is_held` says that the item will go through [`Task::compare`].
    fn work(&self, found: Judged, file: &Arc<InputFile>, is_held: bool) -> Self::Item;

    /// Looks at all the items that come from pages and short files, before any is written.
    fn compare(&self, _held: Vec<&mut Self::Item>) {}

    /// How much [`Task::work_clean`] needs to know just now; none if the task has no fast path.
    fn detail(&self) -> Option<Detail> {
        None
    }

    /// The item that `work` would give for a game of a long stream that the fast path has passed.
    fn work_clean(&self, _game: &CleanGame, _file: &InputFile) -> Option<Self::Item> {
        None
    }

    /// Whether an item holds its whole record, so that only a few may wait to be written.
    fn is_heavy(&self, _item: &Self::Item) -> bool {
        false
    }
}

/// A task that needs nothing but the record.
pub(in crate::cli) struct Each<F>(pub F);

impl<T: Send + 'static, F: Fn(Judged) -> T + Sync> Task for Each<F> {
    type Item = T;

    fn work(&self, found: Judged, _: &Arc<InputFile>, _: bool) -> T {
        self.0(found)
    }
}
