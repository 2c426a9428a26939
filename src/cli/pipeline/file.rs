//! One input file: opened, cut into batches, and read into a task's items.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::Task;
use super::progress::Progress;
use crate::cli::errata_cache::LoadedErrata;
use crate::games::{Catalogue, Game};
use crate::input::{self, Content, Entry};
use crate::interpret::{Interpreter, Judged};
use crate::read::{ReadError, json, pgn};
use crate::record::GameSource;

const NO_RECORD: &str = "no record found: there are no rows of moves, no PGN and no JSON record";
/// A small file that unpacks to more than this is streamed after all.
const SMALL_UNPACKED: u64 = 256 << 10;
/// JSON records are gathered into batches of about this many bytes.
const JSON_BATCH: usize = 128 << 10;

pub(in crate::cli) struct InputFile {
    pub entry: Entry,
    /// What sources and messages call it.
    pub name: String,
    /// Its full path, if it is a plain file, which can be opened again.
    pub resolved: Option<PathBuf>,
    pub size: Option<u64>,
    pub is_small: bool,
    pub has_fast_path: bool,
    pub catalogue: Arc<Catalogue>,
    pub kept: Option<Arc<LoadedErrata>>,
    pub named: Option<(Arc<Game>, GameSource)>,
}

pub(super) enum Event<T> {
    Item(T),
    /// A record that was not read.
    Unread(String),
    Trouble(String),
    /// A path that the walk could not follow.
    NoFile(String),
    NotText,
    /// The file is done. If it had no record, this is why.
    End(Arc<InputFile>, &'static str),
}

pub(super) enum Opened<T> {
    Read(Vec<Event<T>>),
    /// A long stream. A plain file is closed until its turn comes, since there may be thousands.
    Stream(Option<Content>),
}

/// Work for one thread.
pub(super) enum Batch<T> {
    Done(Vec<Event<T>>),
    Pgn(Arc<InputFile>, pgn::Chunk),
    Json(Arc<InputFile>, Vec<io::Result<json::Piece>>),
}

/// What a batch gave, and any part of it that is put off until that is written.
pub(super) struct Yield<T> {
    pub events: Vec<Event<T>>,
    pub rest: Option<Batch<T>>,
}

type Batches<T> = Box<dyn Iterator<Item = Batch<T>> + Send>;

impl InputFile {
    pub fn reader(&self) -> Interpreter<'_> {
        let errata = self.kept.as_ref().map(|kept| &kept.errata);
        let catalogue = errata.map_or(&*self.catalogue, |errata| &errata.catalogue);
        Interpreter { named: self.named.clone(), errata, ..Interpreter::new(catalogue, &self.name) }
    }

    pub(super) fn event<T: Task>(
        self: &Arc<Self>,
        task: &T,
        read: Result<Judged, ReadError>,
        is_held: bool,
    ) -> Option<Event<T::Item>> {
        match read {
            Ok(found) => Some(Event::Item(task.work(found, self, is_held))),
            Err(unread) if unread.is_foreign && !self.entry.named => None,
            Err(unread) => {
                Some(Event::Unread(format!("{}:{}: {}", self.name, unread.line, unread.message)))
            }
        }
    }

    fn trouble<T>(&self, why: impl std::fmt::Display) -> Event<T> {
        Event::Trouble(format!("{}: {why}", self.name))
    }

    /// Reads the file now, unless it is a long stream.
    pub(super) fn open<T: Task>(
        self: &Arc<Self>,
        task: &T,
        progress: &Progress,
    ) -> Opened<T::Item> {
        let (mut events, mut why_none) = (Vec::new(), NO_RECORD);
        match input::open(&self.entry.path) {
            Err(why) => events.push(self.trouble(why)),
            Ok(Content::Empty) => why_none = "the file is empty",
            Ok(Content::Binary) if self.entry.named => {
                events.push(self.trouble("this is a binary file, not text"))
            }
            Ok(Content::Binary) => events.push(Event::NotText),
            Ok(Content::Document(document)) => {
                drop(document.raw);
                events.extend(document.unread.iter().map(|why| self.trouble(why)));
                for page in document.pages.into_iter().filter(|page| !self.is_settings(&page.text))
                {
                    events.extend(
                        self.reader()
                            .page(&Arc::new(page))
                            .into_iter()
                            .filter_map(|read| self.event(task, read, true)),
                    );
                }
            }
            Ok(mut stream) => {
                if !(self.is_small && is_short(&mut stream)) {
                    return Opened::Stream(self.resolved.is_none().then_some(stream));
                }
                events.extend(self.batches(stream).flat_map(|batch| batch.read(task, true)));
            }
        }
        progress.advance(self.size.unwrap_or(0));
        events.push(Event::End(Arc::clone(self), why_none));
        Opened::Read(events)
    }

    /// Errata and rule files lie among the records, and may quote moves.
    fn is_settings(&self, text: &str) -> bool {
        let is_toml = || {
            text.len() < 1 << 20
                && text.contains('=')
                && text.parse::<toml::Table>().is_ok_and(|keys| !keys.is_empty())
        };
        text.lines().take(200).any(|line| line.contains('=') && line.contains(['"', '\'']))
            && is_toml()
    }

    fn batches<T: Send + 'static>(self: &Arc<Self>, content: Content) -> Batches<T> {
        let file = Arc::clone(self);
        match content {
            Content::Pgn(stream) => {
                Box::new(pgn::chunks(stream.reader).map(move |chunk| match chunk {
                    Ok(chunk) => Batch::Pgn(Arc::clone(&file), chunk),
                    Err(error) => Batch::Done(vec![file.trouble(error)]),
                }))
            }
            Content::Json(stream) => {
                let mut pieces = json::pieces(stream.reader);
                Box::new(std::iter::from_fn(move || {
                    let (mut batch, mut bytes) = (Vec::new(), 0);
                    while let Some(piece) = (bytes < JSON_BATCH).then(|| pieces.next()).flatten() {
                        bytes += 100
                            + piece
                                .as_ref()
                                .map_or(0, |piece| piece.bytes.as_ref().map_or(0, Vec::len));
                        batch.push(piece);
                    }
                    (!batch.is_empty()).then(|| Batch::Json(Arc::clone(&file), batch))
                }))
            }
            _ => Box::new(
                [Batch::Done(vec![self.trouble("the file changed while it was read")])].into_iter(),
            ),
        }
    }
}

/// Reads ahead to see whether a stream ends soon, and puts back what it read.
fn is_short(content: &mut Content) -> bool {
    let (Content::Pgn(stream) | Content::Json(stream)) = content else { return false };
    let mut start = Vec::new();
    let is_short = stream
        .reader
        .by_ref()
        .take(SMALL_UNPACKED + 1)
        .read_to_end(&mut start)
        .is_ok_and(|read| read as u64 <= SMALL_UNPACKED);
    let rest = std::mem::replace(&mut stream.reader, Box::new(io::empty()));
    stream.reader = Box::new(io::Cursor::new(start).chain(rest));
    is_short
}

impl<T: Send> Opened<T> {
    pub fn items(&mut self) -> impl Iterator<Item = &mut T> {
        let events = match self {
            Self::Read(events) => &mut events[..],
            Self::Stream(_) => &mut [],
        };
        events.iter_mut().filter_map(|event| match event {
            Event::Item(item) => Some(item),
            _ => None,
        })
    }

    pub fn batches(self, file: Option<&Arc<InputFile>>, progress: &Progress) -> Batches<T>
    where
        T: 'static,
    {
        let (content, file) = match (self, file) {
            (Self::Stream(content), Some(file)) => (content, file),
            (Self::Read(events), _) => return Box::new([Batch::Done(events)].into_iter()),
            (Self::Stream(_), None) => return Box::new(std::iter::empty()),
        };
        let reopen = || {
            let reopened =
                std::fs::File::open(&file.entry.path).map_err(|error| error.to_string())?;
            input::from_reader(progress.counting(Box::new(reopened)))
        };
        let end = Batch::Done(vec![Event::End(Arc::clone(file), NO_RECORD)]);
        match content.map(|content| progress.counting_content(content)).map_or_else(reopen, Ok) {
            Ok(content) => Box::new(file.batches(content).chain([end])),
            Err(why) => Box::new([Batch::Done(vec![file.trouble(why)]), end].into_iter()),
        }
    }
}

impl<I> Batch<I> {
    pub fn events<T: Task<Item = I>>(self, task: &T) -> Yield<I> {
        match self {
            Self::Pgn(file, chunk) if !chunk.too_long => super::bulk::read(&file, &chunk, task),
            _ => Yield { events: self.read(task, false), rest: None },
        }
    }

    fn read<T: Task<Item = I>>(self, task: &T, is_held: bool) -> Vec<Event<I>> {
        match self {
            Self::Done(events) => events,
            Self::Pgn(file, chunk) => file
                .reader()
                .pgn(&chunk)
                .filter_map(|read| file.event(task, read, is_held))
                .collect(),
            Self::Json(file, pieces) => {
                let event = |piece: io::Result<json::Piece>| match piece {
                    Ok(piece) => file.event(task, file.reader().json(&piece), is_held),
                    Err(error) => Some(file.trouble(error)),
                };
                pieces.into_iter().filter_map(event).collect()
            }
        }
    }
}
