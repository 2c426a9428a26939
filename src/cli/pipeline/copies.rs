//! Finds the records that stand in several places of a run.

use std::convert::Infallible;

use super::Pipeline;
use super::file::batches_of;
use super::progress::Progress;
use crate::cli::ordered;
use crate::input::SHORT_INPUT;
use crate::referee::mark_copies;
use crate::stream::{Batch, Entry, Extent};

impl Pipeline<'_> {
    /// Reads ahead every document, and short PGN and JSON until that adds up to one short input,
    /// and lists in each verdict the copies of its record among these.
    pub fn compare_copies(&mut self) {
        let (mut room, progress) = (SHORT_INPUT, &self.progress);
        let short = self.files.iter().enumerate().filter_map(|(index, file)| {
            let is_pipe = file.options.path.is_none();
            let opened =
                file.open(&self.catalogue, if is_pipe { progress } else { &Progress::NONE });
            match opened.as_ref().map_or(Extent::Document, |stream| stream.extent) {
                Extent::Document => {}
                Extent::Short(length) if length <= room => room -= length,
                // A plain file is closed until its turn comes, since there may be thousands.
                _ => {
                    *file.opened.lock().ok()? = is_pipe.then(|| batches_of(opened));
                    return None;
                }
            }
            progress.advance(file.size().unwrap_or(0));
            Some((index, batches_of(opened).flatten()))
        });
        let mut held: Vec<(usize, Vec<_>)> = Vec::new();
        let Ok(()) = ordered::map(
            self.jobs().min(self.files.len()),
            short,
            |(index, entries)| {
                (index, entries.map(|entry| entry.map(Entry::into_judged)).collect())
            },
            |file| {
                held.push(file);
                Ok::<_, Infallible>(())
            },
        );
        if self.inputs.record.is_none() {
            let all = held.iter_mut().flat_map(|(_, records)| records).flatten();
            mark_copies(
                &mut all.map(|judged| (&judged.record, &mut judged.replay)).collect::<Vec<_>>(),
            );
        }
        for (index, records) in held {
            let batch = Batch::new(records.into_iter().map(|record| record.map(Entry::new)));
            self.files[index].is_compared = true;
            self.files[index].opened = Some(Box::new([batch].into_iter()) as _).into();
        }
    }
}
