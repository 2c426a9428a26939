//! Finds the records that stand in several places of a run, as the run goes by.

use super::progress::Progress;
use super::{InputFile, Pipeline};
use crate::cli::CliError;
use crate::referee::{Copies, Likeness};
use crate::stream::{Entry, Extent};
use crate::write::summary::Tally;

/// The work on a record, and the record itself for as long as a warning may yet change it.
enum Worked<T> {
    Final(T),
    Compared(Box<(Option<T>, Entry, Likeness)>),
}

impl Pipeline<'_> {
    /// Runs as [`Pipeline::run_deferring`] does, and warns of each copy that differs from an earlier
    /// one. `sink` also gets the record's file and the copies so far, which number records from 0.
    pub fn run_comparing<'p, T: Send>(
        &'p self,
        is_deferred: impl Fn(&Entry) -> bool + Sync,
        work: impl Fn(&Entry, &'p InputFile) -> T + Sync,
        mut sink: impl FnMut(T, &'p InputFile, &Copies) -> Result<(), CliError>,
    ) -> Result<(Tally, Copies), CliError> {
        let work_ahead = |entry: Entry, file: &'p InputFile| {
            let judged =
                (file.is_compared() && self.inputs.record.is_none()).then(|| entry.judged());
            let worked = match judged.and_then(|it| Likeness::of(&it.record, &it.replay)) {
                None => Worked::Final(work(&entry, file)),
                Some(likeness) => {
                    let early = (!is_deferred(&entry)).then(|| work(&entry, file));
                    Worked::Compared(Box::new((early, entry, likeness)))
                }
            };
            (worked, file)
        };
        let (mut copies, mut ordinal) = (Copies::default(), 0);
        let tally = self.run_deferring(&is_deferred, work_ahead, |(worked, file)| {
            let result = match worked {
                Worked::Final(result) => result,
                Worked::Compared(compared) => {
                    let (early, entry, likeness) = *compared;
                    match copies.add(ordinal, &entry.judged().record, likeness) {
                        None => early.unwrap_or_else(|| work(&entry, file)),
                        Some(warning) => {
                            let mut judged = entry.into_judged();
                            judged.replay.verdict.warnings.push(warning);
                            work(&Entry::new(judged), file)
                        }
                    }
                }
            };
            ordinal += 1;
            sink(result, file, &copies)
        })?;
        Ok((tally, copies))
    }

    /// Whether a file after this one may have a copy of an earlier record.
    pub fn may_compare_after(&self, file: &InputFile) -> bool {
        // A pipe cannot be looked into without using it up, so it counts as one that may.
        let may_be_compared = |file: &&InputFile| {
            file.options.path.is_none()
                || file
                    .open(&self.catalogue, &Progress::NONE)
                    .is_ok_and(|it| it.extent != Extent::Long)
        };
        let last = || self.files.iter().rfind(may_be_compared).map(|last| last.index);
        *self.last_compared.get_or_init(last) > Some(file.index)
    }
}
