//! The library's error.

use std::fmt;

use crate::games::RulesError;

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, or a part of one, cannot be read or unpacked, or is past a limit.
    Input,
    /// The input holds nothing but white space.
    Empty,
    /// The input is binary.
    NotText,
    /// One record is malformed, too new, or past a limit. The others are still read.
    Record,
    /// A JSON value is something other than a record.
    NotARecord,
    /// A page without records has a run of moves that is not checked. It is only a warning.
    UnreadMoves,
    /// The options name a game that the catalogue lacks.
    UnknownGame,
    /// A rule file or the errata have a mistake.
    Rules,
}

/// Why some input gave no record, or a record could not be judged. An illegal game is no error:
/// it gets a [`Verdict`](crate::Verdict).
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
    /// The text of a rule file with its mistake, for a message that shows it.
    pub(crate) rules: Option<Box<RulesError>>,
}

impl Error {
    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input, rule file or errata, from 1, unless the error is about the whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, line: None, message, rules: None }
    }

    pub(crate) fn at(kind: ErrorKind, name: &str, line: usize, why: &str) -> Self {
        Self { line: Some(line), ..Self::new(kind, format!("{name}:{line}: {why}")) }
    }

    pub(crate) fn input(name: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, format!("{name}: {why}"))
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        let placed = Self::at(ErrorKind::Rules, &error.file, error.line(), &error.message);
        Self { rules: Some(Box::new(error)), ..placed }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
