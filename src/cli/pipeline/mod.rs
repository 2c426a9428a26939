//! Paths and threads for every command that reads records. The library's stream does the reading.

mod copies;
mod errata;
mod file;
mod intake;
mod progress;
mod sift;
mod walk;

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::OnceLock;
use std::{io, iter};

use anyhow::anyhow;
use globset::{Glob, GlobSetBuilder};
use tempfile::NamedTempFile;

use errata::ErrataCache;
pub(super) use errata::{nearest_errata, resolved, within_repository};
pub(super) use file::InputFile;
use intake::Intake;
use progress::Progress;
use walk::{Listed, walk};

use super::args::{Destination, Inputs};
use super::choose::Choice;
use super::exit::say;
use super::output::{Output, PlainFile};
use super::{CliError, ordered};
use crate::errata::FILE_NAME;
use crate::games::core::counted;
use crate::stream::{Batch, Entry, ReadOptions};
use crate::write::site::is_sealed;
use crate::write::summary::Tally;
use crate::{Catalogue, input};

/// The most threads unless `--jobs` asks for more, since each holds some of the input.
const DEFAULT_JOBS: usize = 8;
const MAX_JOBS: usize = 256;
/// A worker does so many records of a batch, and leaves the rest to the writing thread: tiny games
/// give far more output than input, which would wait in memory.
const MAX_ITEMS: usize = 1500;
/// The same limit in turns, for records that are kept whole until they are compared with earlier ones.
const MAX_WAITING_TURNS: usize = 16_000;

pub(super) struct Pipeline<'a> {
    inputs: &'a Inputs,
    choice: Choice,
    pub catalogue: Catalogue,
    files: Vec<InputFile>,
    rule_files: Vec<PathBuf>,
    errata: ErrataCache,
    progress: Progress,
    /// The index of the last file that may be compared, once that has been asked.
    last_compared: OnceLock<Option<usize>>,
}

/// Whether to skip an input that is also standard output, as the log of `verify . > log` is. Only one
/// that the user named and that is not empty is read. To skip any but an empty one that a walk found
/// earns a warning.
fn is_passed_over(output: &Path, is_named: bool) -> bool {
    let is_empty = output.metadata().is_ok_and(|it| it.len() == 0);
    if is_named == is_empty {
        say("warning", format_args!("{}: it is the output, and so is not read", output.display()));
    }
    is_empty || !is_named
}

impl<'a> Pipeline<'a> {
    /// Walks the paths, and loads the rule files and errata.
    pub fn new(inputs: &'a Inputs) -> Result<Self, CliError> {
        let (catalogue, rule_files) = inputs.rules.catalogue()?;
        let mut exclude = GlobSetBuilder::new();
        for glob in &inputs.exclude {
            exclude.add(Glob::new(glob).map_err(|error| anyhow!("--exclude: {error}"))?);
        }
        let exclude = exclude.build().map_err(|error| anyhow!("--exclude: {error}"))?;
        let (mut errata, mut files) = (ErrataCache::default(), Vec::new());
        let stdout = PlainFile::of_stdout();
        let is_report = |it: &Listed| !it.is_named && it.failure.is_none() && is_sealed(&it.path);
        let (reports, listed): (Vec<_>, Vec<_>) =
            walk(&inputs.paths, &exclude).into_iter().partition(is_report);
        if !reports.is_empty() {
            let count = counted(reports.len(), "file");
            say("note", format_args!("{count} skipped as written by `report`"));
        }
        for Listed { path, is_named, failure } in listed {
            // Names are the same on every system.
            let mut options = ReadOptions::new(path.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
            if stdout.as_ref().is_some_and(|stdout| stdout.is(&path))
                && is_passed_over(&path, is_named)
            {
                continue;
            }
            (options.game, options.fast_path) = (inputs.game.clone(), !inputs.no_fast_path);
            options.lists_ignored = true;
            options.path = resolved(&path).filter(|_| path.is_file());
            if let Some(path) = options.path.as_ref().filter(|_| !inputs.no_errata) {
                options.errata = errata.governing(path, &catalogue)?;
            }
            // An unknown game stops the run before anything is written.
            options.named_game(&catalogue)?;
            files.push(InputFile {
                index: files.len(),
                path,
                is_named,
                failure,
                holds_settings: false,
                options,
                compared: OnceLock::new(),
                piped: Default::default(),
            });
        }
        let loaded = rule_files.iter().chain(errata.paths());
        let loaded: HashSet<PathBuf> = loaded.filter_map(|path| resolved(path)).collect();
        for file in &mut files {
            file.holds_settings = file.path.ends_with(FILE_NAME)
                || file.options.path.as_ref().is_some_and(|path| loaded.contains(path));
        }
        let progress = Progress::new(files.iter().map(InputFile::size).sum());
        Ok(Self {
            inputs,
            choice: Choice::default(),
            catalogue,
            files,
            rule_files,
            errata,
            progress,
            last_compared: OnceLock::new(),
        })
    }

    /// Leaves files unread.
    pub fn skip(&mut self, is_unwanted: impl Fn(&InputFile) -> bool) {
        self.files.retain(|file| !is_unwanted(file));
    }

    /// Leaves the prose between a record's rows on its page.
    pub fn leave_out_prose(&mut self) {
        self.files.iter_mut().for_each(|file| file.options.keeps_prose = false);
    }

    pub fn files(&self) -> impl Iterator<Item = &InputFile> {
        self.files.iter().filter(|file| file.failure.is_none())
    }

    /// Every file that the run reads, and so must not write.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let records = self.files().map(|file| &file.path);
        records.chain(&self.rule_files).chain(self.errata.paths()).map(PathBuf::as_path)
    }

    pub fn output(&self, destination: &Destination) -> Result<Output, CliError> {
        destination.note_if_named_as_packed();
        Output::open(destination.output.as_deref(), self.paths())
    }

    /// Copies standard input and pipes to temporary files, for a command that reads them twice.
    /// The files last as long as what is returned.
    pub fn spool_pipes(&mut self) -> Result<Vec<NamedTempFile>, CliError> {
        let mut spooled = Vec::new();
        let is_pipe = |file: &&mut InputFile| file.failure.is_none() && file.options.path.is_none();
        for file in self.files.iter_mut().filter(is_pipe) {
            let mut copy = NamedTempFile::new()?;
            let mut pipe = input::unpacked(&file.path).map_err(|why| file.error(why))?;
            io::copy(&mut pipe, &mut copy).map_err(|why| file.error(why))?;
            file.path = copy.path().to_owned();
            spooled.push(copy);
        }
        Ok(spooled)
    }

    fn jobs(&self) -> usize {
        let cores = || {
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(DEFAULT_JOBS))
        };
        self.inputs.jobs.map_or_else(cores, |jobs| jobs.get().min(MAX_JOBS))
    }

    /// Works on each chosen entry, on any thread, and hands `sink` the results in the order of the input.
    pub fn run<'p, T: Send>(
        &'p self,
        work: impl Fn(Entry, &'p InputFile) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<Tally, CliError> {
        self.run_deferring(|_| false, work, sink)
    }

    /// Likewise, but the work on a deferred entry waits until all before it are written.
    pub fn run_deferring<'p, T: Send>(
        &'p self,
        is_deferred: impl Fn(&Entry) -> bool + Sync,
        work: impl Fn(Entry, &'p InputFile) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<Tally, CliError> {
        self.run_sifting(is_deferred, work, |result, _| result.map_or(Ok(()), &mut sink))
    }

    /// Likewise on every entry, whether it is chosen or not.
    fn run_all<'p, T: Send>(
        &'p self,
        is_deferred: impl Fn(&Entry) -> bool + Sync,
        work: impl Fn(Entry, &'p InputFile) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<Tally, CliError> {
        let mut intake = Intake::new(self.inputs.record.map(usize::from));
        let written = match self.inputs.record {
            Some(_) => self.pick(&mut intake, |entry, file| sink(work(entry, file))),
            None => self.spread(&mut intake, is_deferred, work, sink),
        };
        self.progress.clear();
        written?;
        if intake.tally.records + intake.tally.ignored == 0 && !intake.has_spoken {
            let paths: Vec<_> =
                self.inputs.paths.iter().map(|path| path.to_string_lossy()).collect();
            say("error", format_args!("no record found in {}", paths.join(", ")));
        }
        // An entry may be for a record that `--record` has left unread.
        if self.inputs.record.is_none() {
            intake.tally.warnings +=
                self.errata.warn_of_stale_entries(&self.inputs.paths, &self.files);
        }
        Ok(intake.tally)
    }

    /// Reads each file as far as the record that `--record` names. Threads would only read past it.
    fn pick<'p>(
        &'p self,
        intake: &mut Intake,
        mut take: impl FnMut(Entry, &'p InputFile) -> Result<(), CliError>,
    ) -> Result<(), CliError> {
        let mut room = input::SHORT_INPUT;
        for file in &self.files {
            let mut batches = file.batches(&self.catalogue, &self.progress, &mut room);
            while !intake.is_past_wanted()
                && let Some(mut batch) = batches.next()
            {
                self.progress.aside(|| {
                    while !intake.is_past_wanted()
                        && let Some(entry) = batch.next()
                    {
                        intake.take(entry, file).map_or(Ok(()), |entry| take(entry, file))?;
                    }
                    Ok::<_, CliError>(())
                })?;
            }
            intake.end_file(file);
        }
        Ok(())
    }

    /// Reads everything, a batch to a thread.
    fn spread<'p, T: Send>(
        &'p self,
        intake: &mut Intake,
        is_deferred: impl Fn(&Entry) -> bool + Sync,
        work: impl Fn(Entry, &'p InputFile) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<(), CliError> {
        let (jobs, mut room) = (self.jobs(), input::SHORT_INPUT);
        let batches = self.files.iter().flat_map(move |file| {
            let batches = file.batches(&self.catalogue, &self.progress, &mut room);
            let end = (Batch::new(iter::empty()), true);
            batches
                .map(|batch| (batch, false))
                .chain([end])
                .map(move |(batch, is_end)| (file, batch, is_end))
        });
        let work_on = |(file, batch, is_end): (&'p InputFile, Batch, _)| {
            let (mut rest, mut items, mut turns) = (batch.peekable(), Vec::new(), 0);
            // With one thread there is nothing to gain by working ahead.
            while jobs > 1
                && items.len() < MAX_ITEMS
                && turns < MAX_WAITING_TURNS
                && let Some(entry) = rest.next_if(|entry| !entry.as_ref().is_ok_and(&is_deferred))
            {
                let waiting =
                    entry.as_ref().ok().filter(|_| file.is_compared()).and_then(Entry::findings);
                turns += waiting.map_or(0, |judged| judged.record.turns.len());
                items.push(entry.map(|entry| work(entry, file)));
            }
            (file, items, rest, is_end)
        };
        let has_pipe = self.files().any(|file| file.options.path.is_none());
        ordered::map(jobs, has_pipe, batches, work_on, |(file, items, rest, is_end)| {
            self.progress.aside(|| {
                items
                    .into_iter()
                    .filter_map(|item| intake.take(item, file))
                    .try_for_each(&mut sink)?;
                let mut rest = rest.filter_map(|entry| intake.take(entry, file));
                rest.try_for_each(|entry| sink(work(entry, file)))?;
                if is_end {
                    intake.end_file(file);
                }
                Ok(())
            })
        })
    }
}
