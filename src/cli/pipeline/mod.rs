//! From paths to records, for every command that reads them. Pages are read first and whole, so
//! that their records can be compared; long streams are read piece by piece as output goes on.

mod bulk;
mod file;
mod intake;
mod progress;
mod task;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{Glob, GlobSetBuilder};
use tempfile::NamedTempFile;

pub(super) use file::InputFile;
use file::{Event, Opened};
use intake::Intake;
pub(super) use intake::Tally;
use progress::Progress;
pub(super) use task::{Each, Task};

use super::args::{Destination, Inputs};
use super::errata_cache::{ErrataCache, LoadedErrata, resolved, shown};
use super::exit::say;
use super::output::Output;
use super::{CliError, ordered};
use crate::games::Catalogue;
use crate::input;
use crate::record::GameSource;

/// More threads than this are asked for by name, since each holds some of the input.
const DEFAULT_JOBS: usize = 8;
const MAX_JOBS: usize = 256;
/// PGN and JSON files are read whole, like pages, until they add up to this many bytes.
const SMALL_STREAMS: u64 = 256 << 10;

pub(super) struct Pipeline<'a> {
    inputs: &'a Inputs,
    pub catalogue: Arc<Catalogue>,
    files: Vec<Result<Arc<InputFile>, String>>,
    errata: Vec<Arc<LoadedErrata>>,
}

impl<'a> Pipeline<'a> {
    /// Walks the paths, and loads the rule files and errata.
    pub fn new(inputs: &'a Inputs) -> Result<Self, CliError> {
        let catalogue = Arc::new(inputs.rules.catalogue()?);
        let mut exclude = GlobSetBuilder::new();
        for glob in &inputs.exclude {
            exclude.add(Glob::new(glob).map_err(|error| format!("--exclude: {error}"))?);
        }
        let exclude = exclude.build().map_err(|error| format!("--exclude: {error}"))?;
        let (mut errata_cache, mut files, mut small_bytes) =
            (ErrataCache::default(), Vec::new(), 0);
        for entry in input::walk(&inputs.paths, &exclude) {
            let entry = match entry {
                Ok(entry) => entry,
                Err((path, why)) => {
                    files.push(Err(format!("{}: {why}", path.display())));
                    continue;
                }
            };
            let resolved = resolved(&entry.path).filter(|_| entry.path.is_file());
            let kept = resolved
                .as_ref()
                .filter(|_| !inputs.no_errata)
                .map(|path| errata_cache.errata_for(path, &catalogue))
                .transpose()?
                .flatten();
            let known = kept.as_ref().map_or(&*catalogue, |kept| &kept.errata.catalogue);
            let named = match &inputs.game {
                Some(id) => Some((
                    Arc::clone(known.named(id).ok_or_else(|| known.why_unknown(id))?),
                    GameSource::Flag,
                )),
                None => kept.as_ref().zip(resolved.as_ref()).and_then(|(kept, path)| {
                    let game = kept.errata.game_for_path(path.strip_prefix(kept.folder()).ok()?)?;
                    Some((Arc::clone(game), GameSource::Errata))
                }),
            };
            let size = resolved
                .as_ref()
                .and_then(|path| path.metadata().ok())
                .map(|metadata| metadata.len());
            let is_small = size.is_some_and(|size| small_bytes + size <= SMALL_STREAMS);
            small_bytes += size.filter(|_| is_small).unwrap_or(0);
            let name = entry.path.display().to_string();
            files.push(Ok(Arc::new(InputFile {
                entry,
                name,
                resolved,
                size,
                is_small,
                has_fast_path: !inputs.no_fast_path,
                catalogue: Arc::clone(&catalogue),
                kept,
                named,
            })));
        }
        Ok(Self { inputs, catalogue, files, errata: errata_cache.all })
    }

    /// Leaves files unread.
    pub fn skip(&mut self, is_unwanted: impl Fn(&InputFile) -> bool) {
        self.files.retain(|file| !file.as_deref().is_ok_and(&is_unwanted));
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<InputFile>> {
        self.files.iter().flatten()
    }

    /// Every file that the run reads, and so must not write.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let records = self.files().map(|file| &file.entry.path);
        records
            .chain(&self.inputs.rules.files)
            .chain(self.errata.iter().map(|kept| &kept.path))
            .map(PathBuf::as_path)
    }

    pub fn output(&self, destination: &Destination) -> Result<Output, CliError> {
        Output::open(destination.output.as_deref(), self.paths())
    }

    /// Copies standard input and pipes to temporary files, for a command that reads them twice.
    /// The files last as long as what is returned.
    pub fn spool_pipes(&mut self) -> Result<Vec<NamedTempFile>, CliError> {
        let mut spooled = Vec::new();
        let is_pipe = |file: &&mut InputFile| file.resolved.is_none();
        for file in self.files.iter_mut().flatten().filter_map(Arc::get_mut).filter(is_pipe) {
            let mut copy = NamedTempFile::new()?;
            let mut pipe =
                input::unpacked(&file.entry.path).map_err(|why| format!("{}: {why}", file.name))?;
            io::copy(&mut pipe, &mut copy).map_err(|why| format!("{}: {why}", file.name))?;
            file.entry.path = copy.path().to_owned();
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

    /// Hands `sink` the task's item for each record, in the order of the input.
    pub fn run<T: Task>(
        &self,
        task: &T,
        mut sink: impl FnMut(T::Item) -> Result<(), CliError>,
    ) -> Result<Tally, CliError> {
        let progress = Progress::new(self.files().map(|file| file.size).sum());
        let mut opened: Vec<Opened<T::Item>> = Vec::new();
        let open = |file: &Result<Arc<InputFile>, String>| match file {
            Ok(file) => file.open(task, &progress),
            Err(trouble) => Opened::Read(vec![Event::NoFile(trouble.clone())]),
        };
        let jobs = self.jobs();
        ordered::map(jobs.min(self.files.len()), self.files.iter(), open, |file| {
            opened.push(file);
            Ok::<_, io::Error>(())
        })?;
        if self.inputs.record.is_none() {
            task.compare(opened.iter_mut().flat_map(Opened::items).collect());
        }
        let has_streams = opened.iter().any(|file| !matches!(file, Opened::Read(_)));
        let batches = opened
            .into_iter()
            .zip(&self.files)
            .flat_map(|(opened, file)| opened.batches(file.as_ref().ok(), &progress));
        let mut intake = Intake::new(self.inputs.record.map(usize::from));
        ordered::map(
            if has_streams { jobs } else { 1 },
            batches,
            |batch| batch.events(task),
            |mut done| loop {
                let mut events = done.events.into_iter();
                progress.aside(|| events.try_for_each(|event| intake.take(event, &mut sink)))?;
                let Some(rest) = done.rest else { return Ok::<_, CliError>(()) };
                done = rest.events(task);
            },
        )?;
        drop(progress);
        let (mut tally, is_silent) = intake.finish();
        if is_silent {
            say("error", format_args!("no record found in {}", self.named_paths()));
        }
        tally.stale_entries = self.warn_of_stale_entries();
        Ok(tally)
    }

    fn named_paths(&self) -> String {
        self.inputs
            .paths
            .iter()
            .map(|path| path.display().to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Warns of each entry whose file was read, or is gone from a folder that was, with no match.
    fn warn_of_stale_entries(&self) -> usize {
        let folders: Vec<PathBuf> = self
            .inputs
            .paths
            .iter()
            .filter(|path| path.is_dir())
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let mut count = 0;
        for (kept, entry) in
            self.errata.iter().flat_map(|kept| kept.errata.unused().map(move |entry| (kept, entry)))
        {
            let path = kept.folder().join(&entry.path);
            let was_read = self.files().any(|file| file.resolved.as_ref() == Some(&path));
            if was_read || !path.is_file() && folders.iter().any(|folder| path.starts_with(folder))
            {
                let (errata, what) = (shown(&kept.path), [&*entry.path, &entry.record].join(": "));
                say(
                    "warning[stale-errata]",
                    format_args!(
                        "{errata}: the entry {} ({what}) no longer applies: no record has these moves",
                        entry.fingerprint
                    ),
                );
                count += 1;
            }
        }
        count
    }
}
