//! The library's stream over a Python file.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyBytes;
use scoresheet::{Batch, Catalogue, Errata, ReadOptions};

use crate::entry::Entry;
use crate::error;
use crate::work::unlocked;

/// Taking the interpreter's lock back may cost milliseconds, so entries are read ahead for so long.
const READ_AHEAD: Duration = Duration::from_millis(10);

/// What the file's `read` raised. The library sees only that reading failed.
type Raised = Arc<OnceLock<PyErr>>;

struct File {
    /// Gives at most so many bytes.
    read: Py<PyAny>,
    raised: Raised,
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut fill = |py: Python| {
            let bytes = self.read.bind(py).call1((buffer.len(),))?.cast_into::<PyBytes>()?;
            Ok(bytes.as_bytes().read(buffer)?)
        };
        let count = self.raised.get().is_none().then(|| {
            Python::try_attach(|py| fill(py).map_err(|raised| self.raised.set(raised)).ok())?
        });
        count.flatten().ok_or_else(|| io::Error::other("the file raised an exception"))
    }
}

struct State {
    batches: scoresheet::Stream<'static>,
    batch: Option<Batch>,
    ready: VecDeque<PyResult<Entry>>,
}

impl State {
    /// Leaves nothing ready only at the end.
    fn read_ahead(&mut self) {
        let start = Instant::now();
        while let Some(found) = self.batch.as_mut().and_then(Iterator::next) {
            self.add(found);
            if start.elapsed() > READ_AHEAD {
                break;
            }
        }
        // A batch's first entry goes alone. The rest are then scanned at once for what was asked of it.
        while self.ready.is_empty() {
            self.batch = self.batches.next();
            let Some(batch) = &mut self.batch else { return };
            if let Some(found) = batch.next() {
                self.add(found);
            }
        }
    }

    fn add(&mut self, found: Result<scoresheet::Entry, scoresheet::Error>) {
        let unread = found.iter().flat_map(scoresheet::Entry::unread_moves);
        self.ready.extend(unread.map(|warning| Err(error::of(warning))));
        self.ready.push_back(found.map(Entry::new).map_err(error::of));
    }
}

/// The entries of one input, with its errors and warnings as values in their places.
#[pyclass(frozen, module = "scoresheet._scoresheet")]
pub struct Stream {
    /// None once an exception has left it in the middle of a batch.
    state: Mutex<Option<State>>,
    raised: Raised,
}

/// What the file raised goes before all that was made of its bytes, which may end within a game.
fn unless_raised<T>(py: Python, raised: &Raised, made: PyResult<T>) -> PyResult<T> {
    raised.get().map_or(made, |raised| Err(raised.clone_ref(py)))
}

#[pymethods]
impl Stream {
    #[new]
    fn new(
        py: Python,
        read: Py<PyAny>,
        name: String,
        path: Option<PathBuf>,
        game: Option<String>,
        rules: Vec<PathBuf>,
        errata: Option<PathBuf>,
    ) -> PyResult<Self> {
        let raised = Raised::default();
        let file = File { read, raised: Arc::clone(&raised) };
        let opened = unlocked(py, || {
            let (mut games, mut options) = (Catalogue::built_in(), ReadOptions::new(name));
            if !rules.is_empty() {
                games.load_rules(&rules)?;
            }
            let errata = errata.map(|errata| Errata::open(errata, &games)).transpose()?;
            (options.game, options.errata, options.path) = (game, errata.map(Arc::new), path);
            games.stream(file, &options)
        })?;
        let batches = unless_raised(py, &raised, opened.map_err(error::of))?;
        let state = State { batches, batch: None, ready: VecDeque::new() };
        Ok(Self { state: Mutex::new(Some(state)), raised })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let mut guard = self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let state = guard.as_mut().ok_or_else(error::of_broken_stream)?;
        if state.ready.is_empty() {
            let read = unlocked(py, || state.read_ahead());
            if let Err(exception) = unless_raised(py, &self.raised, read) {
                *guard = None;
                return Err(exception);
            }
        }
        let found = state.ready.pop_front();
        drop(guard);
        let value = |found| match found {
            Ok(entry) => Py::<Entry>::new(py, entry).map(Py::into_any),
            Err(problem) => Ok(PyErr::into_value(problem, py).into_any()),
        };
        found.map(value).transpose()
    }
}

impl Drop for Stream {
    /// A batch may hold records, whose variations are freed by recursion.
    fn drop(&mut self) {
        crate::work::with_room(|| drop(std::mem::take(&mut self.state)));
    }
}
