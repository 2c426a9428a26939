//! The library's errors as Python's exceptions and warnings.

use pyo3::prelude::*;

pyo3::import_exception!(scoresheet, Error);
pyo3::import_exception!(scoresheet, ReadWarning);

pub fn of(error: scoresheet::Error) -> PyErr {
    let args = (error.to_string(), kind_of(&error), error.line());
    if error.is_warning() { ReadWarning::new_err(args) } else { Error::new_err(args) }
}

/// `UnknownGame` gives `unknown-game`.
fn kind_of(error: &scoresheet::Error) -> String {
    let mut kind = String::new();
    for letter in format!("{:?}", error.kind()).chars() {
        kind.extend((letter.is_uppercase() && !kind.is_empty()).then_some('-'));
        kind.push(letter.to_ascii_lowercase());
    }
    kind
}

pub fn of_panic() -> PyErr {
    Error::new_err(("this is a bug in scoresheet: standard error says where", "internal"))
}

pub fn of_broken_stream() -> PyErr {
    Error::new_err(("an earlier exception has cut the input off: read it anew", "input"))
}
