//! The native part of the Python package: the library's stream, its entries, and the command.

#![deny(unsafe_code)]

mod entry;
mod error;
mod stream;
mod work;

#[pyo3::pymodule]
mod _scoresheet {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{entry::Entry, stream::Stream};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and gives its exit code.
    #[pyfunction]
    fn run(py: Python, args: Vec<OsString>) -> PyResult<u8> {
        super::work::unlocked(py, || scoresheet::run_with(args))
    }
}
