//! How a run ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::Error;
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

/// What ends a run before its work is done.
#[derive(Debug)]
pub(super) enum CliError {
    Said(String),
    Reading(Error),
    Writing(io::Error),
}

impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        Self::Writing(error)
    }
}

impl From<Error> for CliError {
    fn from(error: Error) -> Self {
        Self::Reading(error)
    }
}

impl From<String> for CliError {
    fn from(message: String) -> Self {
        Self::Said(message)
    }
}

impl CliError {
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Writing(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub fn report(&self) {
        match self {
            Self::Said(message) => say("error", message),
            Self::Reading(error) => match &error.rules {
                Some(rules) => {
                    drop(write!(anstream::stderr(), "{}", diagnostic::rules_error(rules, true)))
                }
                None => say("error", error),
            },
            Self::Writing(error) => say("error", format_args!("cannot write the output: {error}")),
        }
    }
}

/// Writes one line on standard error, which may be closed.
pub(super) fn say(level: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{level}: {}", plain::line(&message.to_string()));
}

pub(super) fn code(result: Result<Exit, CliError>) -> ExitCode {
    let exit = result.unwrap_or_else(|stop| {
        if stop.is_closed_pipe() {
            return Exit::Fine;
        }
        stop.report();
        Exit::Error
    });
    ExitCode::from(exit as u8)
}
