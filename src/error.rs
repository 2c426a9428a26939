//! The library's error.

use std::fmt;

use crate::games::RulesError;
use crate::record::{Rule, rule};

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
    /// The input is a zip, tar or other archive, which is not opened.
    Archive,
    /// One record is malformed, too new, or past a limit. The others are still read.
    Record,
    /// A JSON value is something other than a record.
    NotARecord,
    /// The options name a game that the catalogue lacks.
    UnknownGame,
    /// A rule file or the errata have a mistake.
    Rules,
    /// A warning: text that looks like moves stands on a page that has no record.
    UnreadMoves,
    /// A warning: a part of a mail is of a kind that is not read.
    UnreadPart,
    /// A find that the errata set aside. Only the command is told of it.
    #[doc(hidden)]
    Ignored,
}

/// Why some input gave no record, or a record could not be judged. An illegal game is no error:
/// it gets a [`Verdict`](crate::Verdict).
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    /// What the file is called; empty if the error is about none.
    pub(crate) name: String,
    line: Option<usize>,
    pub(crate) why: String,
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

    /// Whether this only says that something was not checked. It fails `verify --strict` alone.
    pub fn is_warning(&self) -> bool {
        matches!(self.kind, ErrorKind::UnreadMoves | ErrorKind::UnreadPart)
    }

    /// Whether it stands in a record's place, and so has a number.
    pub(crate) fn is_of_a_record(&self) -> bool {
        matches!(self.kind, ErrorKind::Record | ErrorKind::NotARecord | ErrorKind::Ignored)
    }

    /// Its rule id, if it is reported as a warning.
    pub(crate) fn rule(&self) -> Rule {
        if self.kind == ErrorKind::UnreadMoves { rule::UNREAD_MOVES } else { rule::UNREAD_PART }
    }

    pub(crate) fn new(kind: ErrorKind, why: String) -> Self {
        Self::of(kind, "", why)
    }

    pub(crate) fn of(kind: ErrorKind, name: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self { kind, name: name.to_string(), line: None, why: why.to_string(), rules: None }
    }

    pub(crate) fn at(kind: ErrorKind, name: &str, line: usize, why: &str) -> Self {
        Self { line: Some(line), ..Self::of(kind, name, why) }
    }

    pub(crate) fn input(name: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Input, name, why)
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
        let Self { name, why, .. } = self;
        match self.line {
            Some(line) => write!(f, "{name}:{line}: {why}"),
            None if name.is_empty() => f.write_str(why),
            None => write!(f, "{name}: {why}"),
        }
    }
}

impl std::error::Error for Error {}
