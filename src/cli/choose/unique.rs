//! `--unique`: the games that a run has kept, each as a hash of its gist.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::gist;
use super::tag::Name;
use crate::stream::Entry;

/// A hash of 96 bits. Among a billion games, the odds that any two share one are 1 in 10^11.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Key {
    table: u8,
    rest: [u8; 11],
}

impl Key {
    pub(super) fn of(entry: &Entry, names: &[Name]) -> Self {
        let gist = gist::of(entry, names);
        let mut hasher = DefaultHasher::new();
        hasher.write(&gist);
        let low = hasher.finish();
        // The second hash is seeded with the first, so that one collision does not bring the other.
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(low);
        hasher.write(&gist);
        let [table, rest @ .., _, _, _, _] =
            (u128::from(hasher.finish()) << 64 | u128::from(low)).to_le_bytes();
        Self { table, rest }
    }
}

/// The keys so far, at 14 to 28 bytes each. They are spread over many tables, since a table holds
/// its old and its new memory at once while it grows.
pub(in crate::cli) struct Seen([Mutex<HashSet<[u8; 11]>>; 256]);

impl Seen {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }

    fn table(&self, key: Key) -> MutexGuard<'_, HashSet<[u8; 11]>> {
        self.0[usize::from(key.table)].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has(&self, key: Key) -> bool {
        self.table(key).contains(&key.rest)
    }

    /// Says whether it is new.
    pub fn add(&self, key: Key) -> bool {
        self.table(key).insert(key.rest)
    }
}
