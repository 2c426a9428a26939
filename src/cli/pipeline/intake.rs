//! Accounts for every file and record as the results come in.

use std::mem::take;

use super::InputFile;
use crate::cli::exit::say;
use crate::write::summary::Tally;
use crate::{Error, ErrorKind};

const NO_RECORD: &str =
    "no record found: there are no rows of moves, no PGN, no SGF and no JSON record";
/// Further errors, and warnings that belong to no record, are said and counted, but not kept for SARIF.
const MAX_KEPT: usize = 10_000;

/// Counts what arrives, in order, and picks the record that `--record` names.
#[derive(Default)]
pub(super) struct Intake {
    pub tally: Tally,
    wanted: Option<usize>,
    /// Whether anything has been said on standard error.
    pub has_spoken: bool,
    records_in_file: usize,
    /// How many of those are JSON of another kind, in a file that a walk found.
    foreign_in_file: usize,
    /// Whether an error or a count already says why this file may have no record.
    is_file_explained: bool,
}

impl Intake {
    pub fn new(wanted: Option<usize>) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// Counts a record or reports an error, and passes on the record if it is wanted.
    pub fn take<T>(&mut self, read: Result<T, Error>, file: &InputFile) -> Option<T> {
        let record = read.inspect_err(|error| self.fail(error, file)).ok();
        record.filter(|_| self.is_next_wanted()).inspect(|_| self.tally.records += 1)
    }

    /// Whether the record that `--record` names has gone by in this file.
    pub fn is_past_wanted(&self) -> bool {
        self.wanted.is_some_and(|wanted| self.records_in_file >= wanted)
    }

    fn is_next_wanted(&mut self) -> bool {
        self.records_in_file += 1;
        self.wanted.is_none_or(|wanted| wanted == self.records_in_file)
    }

    /// A folder may hold files of any kind, so only those that the user named must be records.
    fn fail(&mut self, error: &Error, file: &InputFile) {
        self.foreign_in_file +=
            usize::from(error.kind() == ErrorKind::NotARecord && !file.is_named);
        if error.is_of_a_record() && !self.is_next_wanted() {
            return;
        }
        match error.kind() {
            ErrorKind::NotARecord if !file.is_named => return,
            ErrorKind::Ignored if self.wanted.is_none() => self.tally.ignored += 1,
            ErrorKind::NotText if !file.is_named => self.tally.files_not_text += 1,
            ErrorKind::Archive if !file.is_named => self.warn(error),
            ErrorKind::Empty => self.no_record(error, file),
            _ if error.is_warning() => return self.warn(error),
            _ => self.report(error),
        }
        self.is_file_explained = true;
    }

    pub fn end_file(&mut self, file: &InputFile) {
        let records = take(&mut self.records_in_file) - take(&mut self.foreign_in_file);
        if !take(&mut self.is_file_explained) && records == 0 {
            self.no_record(&file.error(NO_RECORD), file);
        } else if let Some(wanted) =
            self.wanted.filter(|wanted| file.is_named && (1..*wanted).contains(&records))
        {
            self.report(
                &file.error(format!("there is no record {wanted}: the file has {records}")),
            );
        }
    }

    fn no_record(&mut self, why: &Error, file: &InputFile) {
        self.tally.files_without_record += usize::from(file.is_named || !file.holds_settings);
        if file.is_named {
            say("warning", why);
            if !file.holds_settings && file.is_rule_file() {
                say("note", file.error("a rule file goes after --rules"));
            }
            self.has_spoken = true;
        }
    }

    fn warn(&mut self, warning: &Error) {
        say(&format!("warning[{}]", warning.rule().id()), warning);
        self.tally.warnings += 1;
        self.tally.unread.extend((self.tally.unread.len() < MAX_KEPT).then(|| warning.clone()));
    }

    fn report(&mut self, error: &Error) {
        say("error", error);
        self.tally.failures.extend((self.tally.failures.len() < MAX_KEPT).then(|| error.clone()));
        (self.tally.errors, self.has_spoken) = (self.tally.errors + 1, true);
    }
}
