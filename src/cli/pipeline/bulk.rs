//! A chunk of a long PGN stream: clean games go by the fast path, and the others one by one.

use std::sync::Arc;

use super::Task;
use super::file::{Batch, Event, InputFile, Yield};
use crate::read::pgn::Chunk;
use crate::read::pgn::fast::{Scanned, Scanner};

/// A chunk of tiny games would give far more output than input, so its end is put off.
const MOST_EVENTS: usize = 1500;
/// Likewise after so many items that hold their whole record.
const MOST_HEAVY: usize = 4;

pub(super) fn read<T: Task>(file: &Arc<InputFile>, chunk: &Chunk, task: &T) -> Yield<T::Item> {
    let reader = file.reader();
    let mut scanner = Scanner::new(chunk, &reader);
    let (mut events, mut heavy) = (Vec::with_capacity(256), 0);
    while events.len() < MOST_EVENTS && heavy < MOST_HEAVY {
        match scanner.next(task.detail().filter(|_| file.has_fast_path)) {
            None => return Yield { events, rest: None },
            Some(Scanned::Clean(game)) => {
                events.extend(task.work_clean(&game, file).map(Event::Item))
            }
            Some(Scanned::Other(text)) => {
                for event in reader.pgn(&text).filter_map(|read| file.event(task, read, false)) {
                    heavy +=
                        usize::from(matches!(&event, Event::Item(item) if task.is_heavy(item)));
                    events.push(event);
                }
            }
        }
    }
    Yield { events, rest: Some(Batch::Pgn(Arc::clone(file), scanner.rest())) }
}
