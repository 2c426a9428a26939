//! PGN as a stream: clean games go by the fast path, and the others to the general reader.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::cut::cut;
use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Entry, MainLine, Part, verbatim};
use crate::games::Catalogue;
use crate::input::{Head, Page, Reader, SHORT_INPUT, decode_text, sgf};
use crate::interpret::{Interpreter, Judged, Verbatim};
use crate::read::pgn::fast::{CleanGame, Detail, Scan, Scanner};
use crate::read::pgn::{self, CHESS, CHESS960};
use crate::read::{Chunk, embedded_pgn, page};
use crate::record::{GameSource, Place, Source, Strip, Verdict, Winner, limits};
use crate::write::{self, Format};

/// A text with more prose than this around its PGN is a page.
const LONGEST_PROSE: usize = 64 << 10;

struct Pgn;

pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    // To PGN's reader a tree of SGF would be prose between games, and go unchecked.
    let has_sgf = || head.is_whole && sgf::next_sure_game(head.text).is_some();
    ((head.is_pgn() || is_pgn_within_prose(head)) && !has_sgf()).then(|| Arc::new(Pgn) as _)
}

/// Whether a text that is not short is PGN but for a heading and a last remark, and the page reader
/// would make nothing of those: no record, no diagram and no other game's title.
fn is_pgn_within_prose(head: &Head) -> bool {
    if !head.is_whole || head.text.len() <= SHORT_INPUT || !head.is_plain() {
        return false;
    }
    let (text, games) = (decode_text(head.text), Catalogue::built_in());
    let is_idle = |prose: &str| {
        let page = Page::from_lines(prose.as_bytes(), Place::default(), 0);
        let found = page::scan(&page, &Interpreter::new(&games, ""));
        let is_title = |line: &str| games.titled(line).is_some_and(|game| game.id() != CHESS);
        found.records.len() + found.drawings.len() + found.unread.len() + pgn::count(&page) == 0
            && !prose.lines().any(is_title)
            && !prose.contains("```")
    };
    embedded_pgn::first_in(&text).is_some_and(|pgn| {
        text.len() - pgn.len() <= LONGEST_PROSE
            && is_idle(&text[..pgn.start])
            && is_idle(&text[pgn.end..])
    })
}

impl RecordFormat for Pgn {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        let chunks = cut(input, pgn::LONGEST_UNCUT, limits::too_long(), pgn::whole_games);
        Box::new(chunks.resuming(pgn::next_sure_game).saving(pgn::last_whole_games))
    }

    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch {
        let is_built_in = |id| {
            let game = context.catalogue.named(id);
            game.is_some_and(|game| game.id() == id && game.carried_rules().is_none())
        };
        let is_fast = context.options.fast_path && is_built_in(CHESS) && is_built_in(CHESS960);
        let mut scanner = Scanner::new(part.chunk(), 0);
        let needs_moves =
            context.options.errata.as_ref().is_some_and(|errata| errata.overrides_any());
        let detail = AtomicU8::new(if needs_moves { Detail::Moves } else { Detail::Count } as u8);
        let games = Arc::new(Games { part: part.clone(), context: Arc::clone(context), detail });
        let mut last = Arc::new((Arc::clone(&games), Scan::default()));
        let mut others = Batch::new(iter::empty());
        Batch::new(iter::from_fn(move || {
            loop {
                if let Some(entry) = others.next() {
                    return Some(entry);
                }
                // Once the last entry is dropped, its memory serves for the next.
                let scan = &mut Arc::make_mut(&mut last).1;
                if is_fast && games.scan(&mut scanner, games.detail(), scan) {
                    if !games.is_in_errata(scan) {
                        return Some(Ok(Entry::clean(Clean {
                            scanned: Arc::clone(&last),
                            nth: 0,
                            strip: Strip::default(),
                        })));
                    }
                    scanner = Scanner::new(games.part.chunk(), scan.from);
                }
                let text = scanner.take_game(games.part.chunk())?;
                let read = games.context.batch(games.context.interpreter().pgn(&text));
                others = games.context.noting(read, || verbatim::paragraph(text.bytes));
            }
        }))
    }

    fn count(&self, chunk: &Chunk) -> usize {
        let (mut scanner, mut scan) = (Scanner::new(chunk, 0), Scan::default());
        let next = || match scanner
            .scan(chunk, Detail::Count, &mut scan, |_, _, _| Some(GameSource::Tag))
        {
            true => Some(1),
            false => scanner.take_game(chunk).map(|text| text.count()),
        };
        iter::from_fn(next).sum()
    }
}

/// The games of one chunk.
struct Games {
    part: Part,
    context: Arc<Context>,
    /// The most that has been asked of a game so far. The next are scanned for as much at once.
    detail: AtomicU8,
}

impl Games {
    fn detail(&self) -> Detail {
        [Detail::Count, Detail::Tags, Detail::Moves][usize::from(self.detail.load(Relaxed))]
    }

    fn scan(&self, scanner: &mut Scanner, detail: Detail, scan: &mut Scan) -> bool {
        scanner.scan(self.part.chunk(), detail, scan, |game, is_named, variant| {
            self.source_of(game, is_named, variant)
        })
    }

    /// Whether the errata may give a clean game another game, or set it aside.
    fn is_in_errata(&self, scan: &Scan) -> bool {
        let errata = self.context.options.errata.as_ref().filter(|errata| errata.overrides_any());
        errata.is_some_and(|errata| {
            scan.game(self.part.chunk()).is_none_or(|game| errata.overrides(game.main_line()))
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
pub(super) struct Clean {
    scanned: Arc<(Arc<Games>, Scan)>,
    /// Which record of its chunk it is, from 1.
    pub nth: usize,
    pub strip: Strip,
}

impl Clean {
    pub fn warning_count(&self) -> usize {
        self.scanned.1.warning_count()
    }

    pub fn game(&self) -> Option<&'static str> {
        self.with(Detail::Count, |game| game.summary.game)
    }

    pub fn winner(&self) -> Option<Option<Winner>> {
        self.with(Detail::Count, |game| game.end().0)
    }

    pub fn moves(&self) -> Option<Vec<String>> {
        self.with(Detail::Moves, |game| game.standard_moves())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.with(Detail::Tags, |game| game.verdict(self.source(game)))
    }

    pub fn write(&self, format: Format) -> Option<Vec<u8>> {
        match format {
            Format::Json => {
                self.with(Detail::Moves, |game| write::clean_json::record(game, &self.source(game)))
            }
            Format::Pgn => self.with(Detail::Moves, write::pgn::clean_game),
            Format::Text | Format::Sgf => None,
        }
    }

    pub fn pgn_parts(&self) -> Option<write::pgn::Parts> {
        self.with(Detail::Moves, write::pgn::clean_parts)
    }

    pub fn main_line(&self) -> Option<MainLine<'static>> {
        self.with(Detail::Moves, |game| {
            Some(MainLine::Chess(game.summary.game, game.legal_line()?))
        })?
    }

    pub fn with_tags<T>(&self, look: impl FnOnce(&[(&str, &str)]) -> T) -> Option<T> {
        self.with(Detail::Tags, |game| look(&game.tags().collect::<Vec<_>>()))
    }

    pub fn verbatim(&self) -> Verbatim {
        let (games, scan) = &*self.scanned;
        verbatim::paragraph(scan.bytes(games.part.chunk()))
    }

    pub fn judge(&self) -> Judged {
        let (games, scan) = &*self.scanned;
        let text = Scanner::new(games.part.chunk(), scan.from).take_game(games.part.chunk());
        let judged = text.and_then(|text| games.context.interpreter().pgn(&text).next()?.ok());
        let mut judged = judged.expect("the general reader reads what the fast path passes");
        judged.set_number(games.part.before() + self.nth);
        self.strip.apply(&mut judged.record);
        judged
    }

    fn source(&self, game: &CleanGame) -> Source {
        let Games { part, context, .. } = &*self.scanned.0;
        let (path, record) = (context.options.name.clone(), Some(part.before() + self.nth));
        Source { path, lines: game.lines(), record, ..Source::default() }
    }

    /// Hands over the game, which is scanned again if it lacks the detail.
    fn with<T>(&self, detail: Detail, make: impl FnOnce(&CleanGame) -> T) -> Option<T> {
        let ((games, scan), mut again) = (&*self.scanned, Scan::default());
        let chunk = games.part.chunk();
        if scan.detail >= detail {
            return scan.game(chunk).map(|game| game.stripped(self.strip, make));
        }
        games.detail.fetch_max(detail as u8, Relaxed);
        games.scan(&mut Scanner::new(chunk, scan.from), detail, &mut again);
        again.game(chunk).map(|game| game.stripped(self.strip, make))
    }
}
