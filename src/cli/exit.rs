//! How a run ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::Error;
use crate::interpret::Judged;
use crate::write::{diagnostic, plain};

/// The exit codes; the greater beats the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Fine = 0,
    Faults = 1,
    Error = 2,
}

impl Exit {
    pub fn of(found: bool, trouble: bool) -> Self {
        match (found, trouble) {
            (_, true) => Self::Error,
            (true, _) => Self::Faults,
            _ => Self::Fine,
        }
    }
}

/// What ends a run before its work is done. A bare [`io::Error`] is a failure to write the output.
pub(super) type CliError = anyhow::Error;

pub(super) fn is_closed_pipe(error: &CliError) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes one line on standard error, which may be closed.
pub(super) fn say(level: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{level}: {}", plain::line(&message.to_string()));
}

/// Says something about a record.
pub(super) fn say_of(judged: &Judged, level: &str, message: impl Display) {
    say(level, format_args!("{}: {message}", judged.place()));
}

pub(super) fn say_if_corrected(judged: &Judged) {
    diagnostic::correction_note(judged).into_iter().for_each(|note| say("note", note));
}

/// Reports what stopped a run.
pub(super) fn stopped(error: CliError) -> Exit {
    match error.downcast_ref().and_then(|error: &Error| error.rules.as_ref()) {
        Some(rules) => drop(write!(anstream::stderr(), "{}", diagnostic::rules_error(rules))),
        None if is_closed_pipe(&error) => return Exit::Fine,
        None if error.is::<io::Error>() => {
            say("error", format!("cannot write the output: {error}"))
        }
        None => say("error", error),
    }
    Exit::Error
}
