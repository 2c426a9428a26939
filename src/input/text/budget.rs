//! The memory that laying out one file may take.

use std::cell::Cell;

use crate::input::InputError;

/// What a file, its texts and their maps may take together. The readers get the rest of 1 GiB.
const LIMIT: usize = 640 << 20;

/// Doubling a large buffer would reserve hundreds of megabytes that are never used.
const LARGEST_STEP: usize = 8 << 20;

/// Bytes left to allocate. Once they run out nothing more is written, and `check` says so.
#[derive(Debug)]
pub(crate) struct MemoryBudget {
    left: Cell<usize>,
    spent: Cell<bool>,
}

impl MemoryBudget {
    /// For a file of `size` bytes that is already in memory.
    pub fn beside(size: usize) -> Self {
        Self { left: Cell::new(LIMIT.saturating_sub(size)), spent: Cell::new(false) }
    }

    /// For text whose size the caller has bounded.
    pub fn unlimited() -> Self {
        Self { left: Cell::new(usize::MAX), spent: Cell::new(false) }
    }

    pub fn take(&self, bytes: usize) -> bool {
        match self.left.get().checked_sub(bytes) {
            Some(left) => self.left.set(left),
            None => self.spent.set(true),
        }
        !self.is_spent()
    }

    pub fn give_back(&self, bytes: usize) {
        self.left.set(self.left.get().saturating_add(bytes));
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get()
    }

    pub fn check(&self) -> Result<(), InputError> {
        if self.is_spent() {
            return Err(format!(
                "laying it out passes the limit of {} MiB of memory for a page; split the file",
                LIMIT >> 20
            ));
        }
        Ok(())
    }

    /// Makes space for more items, if there is room.
    #[inline]
    pub fn reserve<T>(&self, items: &mut Vec<T>, more: usize) -> bool {
        items.capacity() - items.len() >= more || self.grow(items, more)
    }

    #[cold]
    fn grow<T>(&self, items: &mut Vec<T>, more: usize) -> bool {
        let step = items.capacity().clamp(16, LARGEST_STEP / size_of::<T>()).max(more);
        let added = items.len() + step - items.capacity();
        if self.take(added * size_of::<T>()) && items.try_reserve_exact(step).is_err() {
            self.spent.set(true);
        }
        !self.is_spent()
    }

    pub fn push<T>(&self, items: &mut Vec<T>, item: T) {
        if self.reserve(items, 1) {
            items.push(item);
        }
    }

    pub fn shrink<T>(&self, items: &mut Vec<T>) {
        self.give_back((items.capacity() - items.len()) * size_of::<T>());
        items.shrink_to_fit();
    }
}
