//! Calls into the library that cannot end the interpreter, by a panic or by a small stack.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::prelude::*;

use crate::error;

/// What the library needs at most. A thread of Python's may have less.
const STACK_BYTES: usize = 1 << 20;

pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES, 4 * STACK_BYTES, work)
}

/// For work so short that handing over the interpreter's lock would cost more.
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(|| with_room(work))).map_err(|_| error::of_panic())
}

/// Lets other threads run meanwhile.
pub fn unlocked<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| guarded(work))
}
