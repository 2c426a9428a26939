//! Gives each record its number in its input, though chunks are read in any order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::format::RecordFormat;
use super::{Batch, Entry};
use crate::error::Error;
use crate::read::Chunk;

/// A chunk, and its place among the records.
#[derive(Clone)]
pub(super) struct Part {
    slot: Arc<Slot>,
    numbering: Arc<Numbering>,
}

struct Slot {
    chunk: Chunk,
    /// How many records it has, once it has been read.
    count: OnceLock<usize>,
    /// How many records the earlier chunks have.
    before: OnceLock<usize>,
}

/// Reading a chunk gives its count of records for free. A thread that needs a number while an
/// earlier chunk is still being read counts that chunk's records itself, and so never waits.
pub(super) struct Numbering {
    format: Arc<dyn RecordFormat>,
    /// The total of the chunks that are added up, and the later chunks, which wait to be.
    state: Mutex<(usize, VecDeque<Arc<Slot>>)>,
}

impl Numbering {
    pub fn new(format: Arc<dyn RecordFormat>) -> Self {
        Self { format, state: Mutex::default() }
    }

    /// Takes the input's next chunk.
    pub fn add(self: &Arc<Self>, chunk: Chunk) -> Part {
        let slot = Arc::new(Slot { chunk, count: OnceLock::new(), before: OnceLock::new() });
        // A chunk that was dropped unread must not keep those after it in memory.
        let is_done =
            |first: &Arc<Slot>| first.count.get().is_some() || Arc::strong_count(first) == 1;
        self.settle(is_done, Some(Arc::clone(&slot)));
        Part { slot, numbering: Arc::clone(self) }
    }

    /// Adds up the waiting chunks from the first on, for as long as `goes_on` holds.
    fn settle(&self, goes_on: impl Fn(&Arc<Slot>) -> bool, new: Option<Arc<Slot>>) {
        let (total, waiting) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(first) = waiting.front() {
            first.before.get_or_init(|| *total);
            if !goes_on(first) {
                break;
            }
            let count =
                || if first.chunk.refusal.is_some() { 1 } else { self.format.count(&first.chunk) };
            *total += first.count.get().copied().unwrap_or_else(count);
            waiting.pop_front();
        }
        waiting.extend(new);
    }
}

impl Part {
    pub fn chunk(&self) -> &Chunk {
        &self.slot.chunk
    }

    /// How many records come before it.
    pub fn before(&self) -> usize {
        let before = &self.slot.before;
        if before.get().is_none() {
            self.numbering.settle(|_| before.get().is_none(), None);
        }
        before.get().copied().unwrap_or(0)
    }

    /// Its entries, with their numbers.
    pub fn number(self, mut entries: Batch) -> Batch {
        let mut count = 0;
        Batch::new(std::iter::from_fn(move || {
            let entry = entries.next().map(|entry| numbered(entry, &mut count, || self.before()));
            if entry.is_none() {
                self.slot.count.get_or_init(|| count);
            }
            entry
        }))
    }
}

/// Whether it is an entry, or an error that stands for a record.
pub(super) fn is_numbered(entry: &Result<Entry, Error>) -> bool {
    entry.as_ref().err().is_none_or(Error::is_of_a_record)
}

/// Counts a record, and gives an entry its number.
pub(super) fn numbered(
    mut entry: Result<Entry, Error>,
    count: &mut usize,
    before: impl FnOnce() -> usize,
) -> Result<Entry, Error> {
    *count += usize::from(is_numbered(&entry));
    if let Ok(entry) = &mut entry {
        entry.set_number(*count, before);
    }
    entry
}
