//! PGN as a stream: clean games go by the fast path, and the others to the general reader.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Entry};
use crate::input::{Head, Reader};
use crate::interpret::Judged;
use crate::read::Chunk;
use crate::read::pgn::fast::{CleanGame, Detail, Scan, Scanner};
use crate::read::pgn::{self, CHESS, CHESS960};
use crate::record::{GameSource, Verdict};
use crate::write::{self, Format};

struct Pgn;

pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    head.is_pgn().then(|| Arc::new(Pgn) as _)
}

impl RecordFormat for Pgn {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(pgn::chunks(input))
    }

    fn read(&self, chunk: Chunk, context: &Arc<Context>) -> Batch {
        let is_built_in = |id| {
            let game = context.catalogue.named(id);
            game.is_some_and(|game| game.id() == id && game.carried_rules().is_none())
        };
        let is_fast = context.options.fast_path && is_built_in(CHESS) && is_built_in(CHESS960);
        let mut scanner = Scanner::new(&chunk, 0);
        let games = Arc::new(Games { chunk, context: Arc::clone(context), detail: 0.into() });
        let mut last = Arc::new(Clean { games: Arc::clone(&games), scan: Scan::default() });
        let mut others = Batch::new(iter::empty());
        Batch::new(iter::from_fn(move || {
            loop {
                if let Some(entry) = others.next() {
                    return Some(entry);
                }
                // Once the last entry is dropped, its memory serves for the next.
                let scan = &mut Arc::make_mut(&mut last).scan;
                if is_fast && games.scan(&mut scanner, games.detail(), scan) {
                    return Some(Ok(Entry::clean(Arc::clone(&last))));
                }
                let text = scanner.take_game(&games.chunk)?;
                others = games.context.batch(games.context.interpreter().pgn(&text));
            }
        }))
    }
}

/// The games of one chunk.
struct Games {
    chunk: Chunk,
    context: Arc<Context>,
    /// The most that has been asked of a game so far. The next are scanned for as much at once.
    detail: AtomicU8,
}

impl Games {
    fn detail(&self) -> Detail {
        [Detail::Count, Detail::Tags, Detail::Moves][usize::from(self.detail.load(Relaxed))]
    }

    fn scan(&self, scanner: &mut Scanner, detail: Detail, scan: &mut Scan) -> bool {
        scanner.scan(&self.chunk, detail, scan, |game, is_named, variant| {
            self.source_of(game, is_named, variant)
        })
    }

    /// How the game is detected, unless the user or the errata might take the record for another.
    fn source_of(&self, game: &str, is_named: bool, variant: Option<&[u8]>) -> Option<GameSource> {
        let (errata, catalogue) = (self.context.options.errata.as_ref(), &self.context.catalogue);
        let variant = variant.filter(|_| errata.is_some() || catalogue.has_users_games());
        let is_mapped = variant.map(String::from_utf8_lossy).is_some_and(|variant| {
            errata.is_some_and(|errata| errata.game_for_title(&variant).is_some())
                || catalogue.named(&variant).is_some_and(|game| game.carried_rules().is_some())
        });
        match &self.context.named {
            _ if is_mapped => None,
            Some((named, source)) => (named.id() == game).then_some(*source),
            None => Some(if is_named { GameSource::Tag } else { GameSource::Inferred }),
        }
    }
}

/// A game that the fast path has passed. What returns none needs [`Clean::judge`] after all.
#[derive(Clone)]
pub(super) struct Clean {
    games: Arc<Games>,
    scan: Scan,
}

impl Clean {
    pub fn verdict(&self) -> Option<Verdict> {
        self.with(Detail::Tags, |game, name| game.verdict(name))
    }

    pub fn write(&self, format: Format) -> Option<Vec<u8>> {
        match format {
            Format::Json => self.with(Detail::Moves, write::clean_json::record),
            Format::Pgn => self.with(Detail::Moves, |game, _| write::pgn::clean_game(game)),
            Format::Text => None,
        }
    }

    pub fn judge(&self) -> Judged {
        let Games { chunk, context, .. } = &*self.games;
        let text = Scanner::new(chunk, self.scan.from).take_game(chunk);
        text.and_then(|text| context.interpreter().pgn(&text).next()?.ok())
            .expect("a game that the fast path passes is within the general reader's limits")
    }

    /// Hands over the game and its input's name. It is scanned again if it lacks the detail.
    fn with<T>(&self, detail: Detail, make: impl FnOnce(&CleanGame, &str) -> T) -> Option<T> {
        let (games, mut again) = (&self.games, Scan::default());
        let mut scan = &self.scan;
        if scan.detail < detail {
            games.detail.fetch_max(detail as u8, Relaxed);
            games.scan(&mut Scanner::new(&games.chunk, scan.from), detail, &mut again);
            scan = &again;
        }
        Some(make(&scan.game(&games.chunk)?, &games.context.options.name))
    }
}
