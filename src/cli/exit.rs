//! How a run ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;
use crate::interpret::Judged;
use crate::write::{advice, diagnostic, plain};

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

    /// The code of a run that a closed pipe has cut short: that for what it had found until then.
    pub fn so_far(found: bool) -> Self {
        Self::of(found, HAS_SAID_ERROR.load(Ordering::Relaxed))
    }
}

static HAS_SAID_ERROR: AtomicBool = AtomicBool::new(false);

/// What ends a run before its work is done. A bare [`io::Error`] is a failure to write the output.
pub(super) type CliError = anyhow::Error;

pub(super) fn is_closed_pipe(error: &CliError) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes one line on standard error, which may be closed.
pub(super) fn say(level: &str, message: impl Display) {
    HAS_SAID_ERROR.fetch_or(level == "error", Ordering::Relaxed);
    // In one write, so that the lines of runs that share a log stay whole.
    let line = format!("{level}: {}\n", plain::line(&message.to_string()));
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Says something about a record.
pub(super) fn say_of(judged: &Judged, level: &str, message: impl Display) {
    say(level, format_args!("{}: {message}", judged.place()));
}

pub(super) fn say_if_corrected(judged: &Judged) {
    advice::correction_note(judged).into_iter().for_each(|note| say("note", note));
}

/// Reports what stopped a run.
pub(super) fn stopped(error: CliError) -> Exit {
    match error.downcast_ref().and_then(|error: &Error| error.rules.as_ref()) {
        Some(rules) => drop(write!(anstream::stderr(), "{}", diagnostic::rules_error(rules))),
        None if is_closed_pipe(&error) => return Exit::so_far(false),
        None if error.is::<io::Error>() => {
            say("error", format!("cannot write the output: {error}"))
        }
        None => say("error", error),
    }
    Exit::Error
}
