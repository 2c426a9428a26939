//! Keeps the records that the user has chosen, as the run goes by.

use super::{InputFile, Pipeline};
use crate::cli::CliError;
use crate::cli::choose::{Choice, Key, Seen};
use crate::cli::exit::say;
use crate::interpret::Verbatim;
use crate::stream::Entry;
use crate::write::summary::Tally;

enum Sifted<T> {
    Unmatched,
    Duplicate,
    /// Only the writer can tell whether a record with a key is the first to have it.
    Admitted(T, Option<Key>),
}

impl Pipeline<'_> {
    pub fn choosing(self, choice: &Choice) -> Self {
        Self { choice: choice.clone(), ..self }
    }

    /// Has each record's own bytes handed to the `sink` of [`Pipeline::run_sifting`].
    pub fn keep_verbatim(&mut self) {
        self.files.iter_mut().for_each(|file| file.options.keeps_verbatim = true);
    }

    /// Runs as [`Pipeline::run_deferring`] does, but `sink` hears of the records that are not
    /// chosen too, which have no result.
    pub fn run_sifting<'p, T: Send>(
        &'p self,
        is_deferred: impl Fn(&Entry) -> bool + Sync,
        work: impl Fn(Entry, &'p InputFile) -> T + Sync,
        mut sink: impl FnMut(Option<T>, Option<Verbatim>) -> Result<(), CliError>,
    ) -> Result<Tally, CliError> {
        let seen = Seen::new();
        let sift = |entry: Entry, file: &'p InputFile| {
            let verbatim = file.options.keeps_verbatim.then(|| entry.verbatim());
            // Keys are added in the order of the input, so one that is there is an earlier record's.
            let sifted = match self.choice.admits(&entry).then(|| self.choice.key(&entry)) {
                None => Sifted::Unmatched,
                Some(Some(key)) if seen.has(key) => Sifted::Duplicate,
                Some(key) => Sifted::Admitted(work(entry, file), key),
            };
            (sifted, verbatim)
        };
        let (mut unmatched, mut duplicates) = (0, 0);
        let tally = self.run_all(is_deferred, sift, |(sifted, verbatim)| {
            match sifted {
                Sifted::Admitted(result, key) if key.is_none_or(|key| seen.add(key)) => {
                    return sink(Some(result), verbatim);
                }
                Sifted::Admitted(..) | Sifted::Duplicate => duplicates += 1,
                Sifted::Unmatched => unmatched += 1,
            }
            sink(None, verbatim)
        })?;
        for name in self.choice.unmet_tags().filter(|_| tally.records > 0) {
            say("note", format_args!("no record has the tag `{name}`"));
        }
        Ok(Tally { unmatched, duplicates, ..tally })
    }
}
