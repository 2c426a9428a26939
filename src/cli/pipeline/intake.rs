//! Accounts for every file and record as the results come in.

use super::file::{Event, InputFile};
use crate::cli::CliError;
use crate::cli::exit::say;

/// What became of the inputs.
#[derive(Debug, Default)]
pub(in crate::cli) struct Tally {
    pub records: usize,
    pub troubles: usize,
    pub files_not_text: usize,
    pub files_without_record: usize,
    /// Entries of the errata whose record is no longer there.
    pub stale_entries: usize,
}

impl Tally {
    /// Whether something could not be read, or there was nothing to read.
    pub fn is_troubled(&self) -> bool {
        self.troubles > 0 || self.records == 0
    }
}

/// Counts events as they arrive in order, and picks the record that `--record` names.
#[derive(Default)]
pub(super) struct Intake {
    tally: Tally,
    wanted: Option<usize>,
    records_in_file: usize,
    is_file_explained: bool,
    notes: usize,
}

impl Intake {
    pub fn new(wanted: Option<usize>) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// The counts, and whether nothing has been said or found at all.
    pub fn finish(self) -> (Tally, bool) {
        let is_silent = self.tally.records + self.tally.troubles + self.notes == 0;
        (self.tally, is_silent)
    }

    pub fn take<T>(
        &mut self,
        event: Event<T>,
        sink: &mut impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<(), CliError> {
        self.records_in_file += usize::from(matches!(event, Event::Item(_) | Event::Unread(_)));
        let is_wanted = self.wanted.is_none_or(|wanted| wanted == self.records_in_file);
        match event {
            Event::Item(item) if is_wanted => {
                self.tally.records += 1;
                sink(item)?;
            }
            Event::Unread(trouble) if is_wanted => self.trouble(trouble),
            Event::Item(_) | Event::Unread(_) => {}
            Event::Trouble(trouble) => self.trouble(trouble),
            Event::NoFile(trouble) => {
                self.trouble(trouble);
                self.is_file_explained = false;
            }
            Event::NotText => {
                (self.tally.files_not_text, self.is_file_explained) =
                    (self.tally.files_not_text + 1, true)
            }
            Event::End(file, why) => self.end_file(&file, why),
        }
        Ok(())
    }

    fn trouble(&mut self, message: String) {
        say("error", message);
        (self.tally.troubles, self.is_file_explained) = (self.tally.troubles + 1, true);
    }

    fn end_file(&mut self, file: &InputFile, why_none: &str) {
        let records = std::mem::take(&mut self.records_in_file);
        if records == 0 && !self.is_file_explained {
            self.tally.files_without_record += 1;
            if file.entry.named {
                say("warning", format_args!("{}: {why_none}", file.name));
                self.notes += 1;
            }
        } else if let Some(wanted) =
            self.wanted.filter(|wanted| file.entry.named && (1..*wanted).contains(&records))
        {
            self.trouble(format!(
                "{}: there is no record {wanted}: the file has {records}",
                file.name
            ));
        }
        self.is_file_explained = false;
    }
}
