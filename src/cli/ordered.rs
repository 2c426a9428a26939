//! Work spread over threads, with the results in the order of the input.

use std::sync::{Mutex, mpsc};
use std::thread;

/// With every core at work the writing thread wakes late, and a shorter queue stalls the workers.
const LEAST_QUEUE: usize = 8;

/// Hands `sink` the result of `work` on each item, in order, until it fails. Only a few items are
/// under way at once, so memory does not grow with the input.
pub(super) fn map<I: Send, T: Send, E>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse());
    let (queue, results) = mpsc::sync_channel::<mpsc::Receiver<T>>(jobs.max(LEAST_QUEUE));
    let (items, work) = (&items, &work);
    thread::scope(|scope| {
        let start = |queue: mpsc::SyncSender<_>| {
            let worker = move || loop {
                let (sender, receiver) = mpsc::sync_channel(1);
                // The place in the queue is taken under the same lock as the item.
                let item = items
                    .lock()
                    .ok()
                    .and_then(|mut items| items.next().filter(|_| queue.send(receiver).is_ok()));
                let Some(item) = item else { break };
                let _ = sender.send(work(item));
            };
            thread::Builder::new().spawn_scoped(scope, worker).is_ok()
        };
        let started = (0..jobs).filter(|_| jobs > 1 && start(queue.clone())).count();
        drop(queue);
        match (started == 0).then(|| items.lock().ok()).flatten() {
            Some(mut items) => items.by_ref().map(work).try_for_each(sink),
            None => {
                results.into_iter().map_while(|result| result.recv().ok()).try_for_each(&mut sink)
            }
        }
    })
}
