//! The library's entry as a Python object.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use scoresheet::{Format, Status};

use crate::work::{guarded, unlocked, with_room};

/// A record with its verdict. Each thing is worked out when it is asked for.
#[pyclass(frozen, module = "scoresheet")]
pub struct Entry(Option<scoresheet::Entry>);

impl Drop for Entry {
    /// Variations are freed by recursion.
    fn drop(&mut self) {
        with_room(|| self.0 = None);
    }
}

impl Entry {
    pub fn new(entry: scoresheet::Entry) -> Self {
        Self(Some(entry))
    }

    fn get(&self) -> &scoresheet::Entry {
        self.0.as_ref().expect("only dropping takes the entry")
    }

    /// Going by the text of the JSON gives exactly what the command prints.
    fn json<'py>(
        &self,
        py: Python<'py>,
        write: impl FnOnce(&scoresheet::Entry) -> serde_json::Result<String> + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        let text = unlocked(py, || write(self.get()))?;
        let text = text.map_err(|error| PyValueError::new_err(error.to_string()))?;
        py.import("json")?.call_method1("loads", (text,))
    }
}

fn fault<'py>(py: Python<'py>, fault: scoresheet::Fault) -> PyResult<Bound<'py, PyAny>> {
    let scoresheet::Fault { turn, number, line, column, text, rule, message, .. } = fault;
    let fields = (turn, number, line, column, text, rule, message);
    py.import("scoresheet")?.call_method1("Fault", fields)
}

#[pymethods]
impl Entry {
    /// The game's id, or None if it is unknown.
    #[getter]
    fn game(&self) -> PyResult<Option<&str>> {
        guarded(|| self.get().game())
    }

    /// `legal`, `illegal`, `unreadable`, `incomplete` or `unsupported`.
    #[getter]
    fn status(&self) -> String {
        self.get().status().to_string()
    }

    /// `first` for the player of turn 1, `second`, `draw` or None.
    #[getter]
    fn winner(&self) -> PyResult<Option<String>> {
        guarded(|| self.get().winner().map(|winner| winner.to_string()))
    }

    /// The tags, in written order.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        guarded(|| self.get().with_tags(|tags| tags.iter().copied().into_py_dict(py)))?
    }

    /// The record, as `scoresheet normalize` writes it.
    #[getter]
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.json(py, |entry| Ok(entry.write(Format::Json)))
    }

    /// The verdict, as `scoresheet verify --format json` writes it.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.json(py, |entry| serde_json::to_string(&entry.verdict()))
    }

    /// The first turn that breaks a rule or cannot be read, or None.
    #[getter]
    fn fault<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let entry = Some(self.get()).filter(|entry| entry.status() != Status::Legal);
        guarded(|| entry?.verdict().fault.clone())?.map(|it| fault(py, it)).transpose()
    }

    /// The legal turns, in the game's standard notation.
    #[getter]
    fn moves(&self, py: Python) -> PyResult<Vec<String>> {
        unlocked(py, || self.get().moves())
    }

    /// The legal turns in UCI; None but for chess of one plain move a turn.
    #[getter]
    fn uci(&self, py: Python) -> PyResult<Option<Vec<String>>> {
        unlocked(py, || self.get().uci())
    }

    /// The FEN of the start and after each legal turn; None where `uci` is.
    #[getter]
    fn fens(&self, py: Python) -> PyResult<Option<Vec<String>>> {
        unlocked(py, || self.get().fens())
    }

    /// The position after so many turns, or None unless they are legal. 0 gives the start.
    fn position<'py>(&self, py: Python<'py>, turn: usize) -> PyResult<Bound<'py, PyAny>> {
        self.json(py, |entry| serde_json::to_string(&entry.position(turn)))
    }

    /// That position as SVG, which a notebook draws.
    fn svg<'py>(&self, py: Python<'py>, turn: usize) -> PyResult<Option<Bound<'py, PyAny>>> {
        let svg = unlocked(py, || self.get().svg(turn))?;
        svg.map(|svg| py.import("scoresheet")?.call_method1("Svg", (svg,))).transpose()
    }

    /// The smallest corrections of a faulty record, best first.
    fn repairs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.json(py, |entry| serde_json::to_string(&entry.repairs()))
    }

    /// The record as `json`, `pgn`, `sgf` or `text`.
    fn write(&self, py: Python, format: &str) -> PyResult<String> {
        let format = match format {
            "json" => Format::Json,
            "pgn" => Format::Pgn,
            "sgf" => Format::Sgf,
            "text" => Format::Text,
            _ => return Err(PyValueError::new_err("the formats are json, pgn, sgf and text")),
        };
        let text = Some(unlocked(py, || self.get().write(format))?).filter(|it| !it.is_empty());
        text.ok_or_else(|| PyValueError::new_err("this format cannot hold the record's game"))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        unlocked(py, || self.get().svg(self.get().moves().len()))
    }

    fn __repr__(&self) -> PyResult<String> {
        guarded(|| {
            let verdict = self.get().verdict();
            let (source, game) =
                (&verdict.source, verdict.game.as_deref().unwrap_or("unknown game"));
            format!("<Entry {}:{}: {game}, {}>", source.path, source.lines[0], verdict.status)
        })
    }
}
