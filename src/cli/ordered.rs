//! Work spread over threads, with the results in the order of the input.
//!
//! To put a thread to sleep and wake it takes a good part of the time of a batch of clean PGN. So the
//! writing thread works too while it has nothing to write, and a thread tries the input's lock for a
//! while before it waits for it.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Mutex, MutexGuard};
use std::{hint, thread};

/// A shorter queue stalls the other threads while the writing one is at work.
const LEAST_QUEUE: usize = 8;
/// About as many tries at the lock as fit into the reading of a batch.
const TRIES: usize = 2000;

/// Hands `sink` the result of `work` on each item, in order, until it fails. Only a few items are
/// under way at once, so memory does not grow with the input. If an item `may_stall`, as a pipe's
/// does, the writing thread takes none, since finished results would have to wait for it.
pub(super) fn map<I: Send, T: Send, E>(
    jobs: usize,
    may_stall: bool,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (queue, places) = mpsc::sync_channel::<Receiver<T>>(jobs.max(LEAST_QUEUE));
    // A place in the queue is taken under the same lock as its item, and is left empty if there is none.
    let items = Mutex::new(items.fuse());
    let work_on = |mut items: MutexGuard<_>, sender: mpsc::SyncSender<T>| {
        let item = Iterator::next(&mut *items);
        drop(items);
        sender.send(work(item?)).ok()
    };
    thread::scope(|scope| {
        let worker = || {
            let (sender, place) = mpsc::sync_channel(1);
            let items = lock_soon(&items).or_else(|| items.lock().ok())?;
            queue.send(place).ok()?;
            work_on(items, sender)
        };
        let start = |_: &usize| {
            thread::Builder::new().spawn_scoped(scope, move || while worker().is_some() {}).is_ok()
        };
        let wanted = if may_stall && jobs > 1 { jobs } else { jobs - 1 };
        let helps = (0..wanted).filter(start).count() < jobs;
        let help = || {
            let (sender, place) = mpsc::sync_channel(1);
            let items = helps.then(|| lock_soon(&items))??;
            queue.try_send(place).ok()?;
            work_on(items, sender)
        };
        // Dropped before the workers are joined, which stops them.
        let places = places;
        loop {
            let place = helping(&places, help);
            // The first empty place is the end, or a worker's panic, which the scope passes on.
            match place.and_then(|place| helping(&place, help)) {
                Some(result) => sink(result)?,
                None => return Ok(()),
            }
        }
    })
}

fn lock_soon<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    (0..TRIES).find_map(|_| mutex.try_lock().inspect_err(|_| hint::spin_loop()).ok())
}

/// Waits for a message, and meanwhile helps for as long as it can.
fn helping<M>(messages: &Receiver<M>, help: impl Fn() -> Option<()>) -> Option<M> {
    loop {
        match messages.try_recv() {
            Err(TryRecvError::Empty) if help().is_some() => {}
            Err(TryRecvError::Empty) => return messages.recv().ok(),
            received => return received.ok(),
        }
    }
}
