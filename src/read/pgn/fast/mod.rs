//! The fast path: scans undecoded PGN and replays it in the same pass.
//!
//! It passes a game only if the general reader and referee would find it legal, with no warning
//! but about marks of check and capture. It hands on any other stretch of text for them to read, so
//! it never explains a fault, and works out lines and columns only when asked.

mod main_line;
mod moves;
mod sprint;
mod tags;
mod untidy;
mod verdict;

pub(crate) use moves::{Item, Played};

use super::Excerpt;
use super::chunks::place_after;
use super::header::{self, CHESS, CHESS960, Ply};
use super::words::{is_space, skip, word_at};
use crate::games::chess::fast::{Bitboards, Fate, QuietRun, find_alphabet};
use crate::read::Chunk;
use crate::record::{GameSource, Place, Span};
use moves::{Line, Stop, Tidy};
use tags::{Found, Key, TagReader};
use untidy::{Untidy, Warning, is_faulty};

/// A longer game is left to the general reader, which knows the limits.
const MOST_BYTES: usize = 256 << 10;

/// That of White's move 1.
const FIRST_PLY: Ply = 2;

/// How much of a clean game is wanted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Only that it is clean.
    #[default]
    Count,
    /// Its tags and place too.
    Tags,
    /// Its moves and notes too.
    Moves,
}

/// What a scan found. The same memory serves game after game.
#[derive(Clone, Default)]
pub(crate) struct Scan {
    pub detail: Detail,
    /// The chunk's offset at which the scan began.
    pub from: usize,
    first: Place,
    tags: Vec<(Span, Span)>,
    items: Vec<Item>,
    warnings: Vec<Warning>,
    /// None if the game is not clean.
    summary: Option<Summary>,
}

impl Scan {
    pub fn warning_count(&self) -> usize {
        self.warnings.len()
    }

    /// The game, if it is clean and its bytes need no decoding.
    pub fn game<'a>(&'a self, chunk: &'a Chunk) -> Option<CleanGame<'a>> {
        let (summary, offset) = (self.summary.as_ref()?, skip(&chunk.bytes, self.from, is_space));
        let text = decodes_to_itself(&chunk.bytes[offset..summary.result.end])?;
        Some(CleanGame {
            text,
            offset,
            first: self.first,
            tags: &self.tags,
            items: &self.items,
            warnings: &self.warnings,
            indent: offset - line_start(&chunk.bytes, self.from, offset),
            summary,
        })
    }
}

/// A legal game of chess or Chess960 whose only warnings are about its marks.
pub(crate) struct CleanGame<'a> {
    /// From the first tag to the result.
    pub text: &'a str,
    /// The chunk's offset of `text`. Spans are in the chunk too.
    offset: usize,
    pub first: Place,
    tags: &'a [(Span, Span)],
    /// Empty but for [`Detail::Moves`].
    pub items: &'a [Item],
    warnings: &'a [Warning],
    /// The bytes before `text` that the general reader would be given.
    indent: usize,
    pub summary: &'a Summary,
}

#[derive(Clone)]
pub(crate) struct Summary {
    /// The game's id.
    pub game: &'static str,
    pub game_source: GameSource,
    pub black_starts: bool,
    pub turn_count: usize,
    /// The result marker.
    pub result: Span,
    board: Bitboards,
    is_over: bool,
}

impl<'a> CleanGame<'a> {
    pub fn slice(&self, span: &Span) -> &'a str {
        &self.text[span.start - self.offset..span.end - self.offset]
    }

    pub fn tags(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.tags.iter().map(|(name, value)| (self.slice(name), self.slice(value)))
    }

    /// The moves as written, without those of variations.
    pub fn main_line(&self) -> impl Iterator<Item = &'a str> {
        self.main_moves().map(|played| self.slice(&played.span))
    }

    /// Gives the places of ascending offsets.
    pub fn places(&self) -> impl FnMut(usize) -> Place {
        let (text, mut place, mut done) = (self.text.as_bytes(), self.first, 0);
        move |offset| {
            for at in done..offset - self.offset {
                match text[at] {
                    b'\r' if text.get(at + 1) == Some(&b'\n') => {}
                    b'\n' | b'\r' => place = Place { line: place.line + 1, column: 1 },
                    byte => place.column += usize::from(byte & 0xc0 != 0x80),
                }
            }
            done = offset - self.offset;
            place
        }
    }
}

/// Goes through the games of a chunk.
pub(crate) struct Scanner {
    at: usize,
    /// The last offset whose place was asked for, and that place.
    known: (usize, Place),
    tag_reader: TagReader,
    has_met_variations: bool,
    /// If the last game needed a second try, the alphabet with which to begin this one.
    untidy: Option<usize>,
    quiet_run: QuietRun,
}

impl Scanner {
    /// `at` is the chunk's start, or the end of one of its games.
    pub fn new(chunk: &Chunk, at: usize) -> Self {
        let (tag_reader, quiet_run) = Default::default();
        Self {
            at,
            known: (0, chunk.first),
            tag_reader,
            has_met_variations: false,
            untidy: None,
            quiet_run,
        }
    }

    /// Passes the next game if it is clean, and says whether it is. `accept` gets the game's id,
    /// whether a tag names it, and the Variant tag, and may refuse it.
    pub fn scan(
        &mut self,
        chunk: &Chunk,
        detail: Detail,
        scan: &mut Scan,
        accept: impl Fn(&str, bool, Option<&[u8]>) -> Option<GameSource>,
    ) -> bool {
        let start = skip(&chunk.bytes, self.at, is_space);
        (scan.detail, scan.from) = (detail, self.at);
        scan.summary = self.summarize(&chunk.bytes, start, scan, accept);
        let Some(summary) = &scan.summary else { return false };
        self.at = summary.result.end;
        if detail > Detail::Count {
            scan.first = self.place(chunk, start);
        }
        true
    }

    fn place(&mut self, chunk: &Chunk, offset: usize) -> Place {
        let (from, place) = self.known;
        self.known = (offset, place_after(place, &chunk.bytes[from..offset]));
        self.known.1
    }

    /// The text of the next game, from the start of its line, for the general reader.
    pub fn take_game<'a>(&mut self, chunk: &'a Chunk) -> Option<Excerpt<'a>> {
        let bytes = &chunk.bytes;
        let first_word = Some(skip(bytes, self.at, is_space)).filter(|at| *at < bytes.len())?;
        let start = line_start(bytes, self.at, first_word);
        let excerpt = Excerpt::new(chunk, start, self.place(chunk, start));
        self.at = start + excerpt.bytes.len();
        Some(excerpt)
    }

    fn summarize(
        &mut self,
        bytes: &[u8],
        start: usize,
        scan: &mut Scan,
        accept: impl Fn(&str, bool, Option<&[u8]>) -> Option<GameSource>,
    ) -> Option<Summary> {
        scan.tags.clear();
        let all = (scan.detail > Detail::Count).then_some(&mut scan.tags);
        let mut found = Found { all, ..Found::default() };
        let at = tags::read(&mut self.tag_reader, bytes, start, &mut found)?;
        let keyed = found.keyed.map(|value| bytes.get(value?));
        let (named, mut line) = set_up(keyed[Key::Variant as usize], keyed[Key::Fen as usize])?;
        let game = named.unwrap_or(CHESS);
        let game_source = accept(game, named.is_some(), keyed[Key::Variant as usize])?;
        let (first_ply, black_starts) = (line.ply, line.board.black_to_move());
        scan.warnings.clear();
        let (first, is_tidy) = (line.clone(), self.untidy.is_none() || at == start);
        let stop = if is_tidy { self.play(bytes, at, &mut line, scan) } else { Stop::Unclean };
        let result = match stop {
            Stop::At(result) => result,
            // Where there are no tags, the general reader has its own ideas of what opens a game.
            _ if at == start => return None,
            Stop::Stuck(word) if is_faulty(&bytes[at..word], &bytes[word..], &line) => return None,
            _ => self.play_untidy(bytes, start..at, &first, &mut line, scan)?,
        };
        let result = result..result + marker_length(word_at(bytes, result))?;
        let marker = &bytes[result.clone()];
        let is_over = line.is_mated() || !line.board.has_move();
        let Line { board, ply, .. } = line;
        let next = skip(bytes, result.end, is_space);
        let is_clean = keyed[Key::Result as usize].is_none_or(|tag| tag == marker)
            && board.allows_result(marker, is_over)
            && (matches!(bytes[next..], [] | [b'[', ..])
                || (next > result.end && bytes[next..].starts_with(b"1.")))
            && (at > start || ply > first_ply)
            && result.end - start <= MOST_BYTES;
        let turn_count = (ply - first_ply) as usize;
        let is_true = keyed[Key::PlyCount as usize]
            .is_none_or(|count| count == itoa::Buffer::new().format(turn_count).as_bytes())
            && keyed[Key::SetUp as usize]
                .is_none_or(|it| (it == b"1") == keyed[Key::Fen as usize].is_some())
            && keyed[Key::CurrentPosition as usize].is_none_or(|fen| shows(fen, &board));
        (is_clean && is_true).then_some(Summary {
            game,
            game_source,
            black_starts,
            turn_count,
            result,
            board,
            is_over,
        })
    }

    /// Plays the move text in the standard's notation.
    fn play(&mut self, bytes: &[u8], at: usize, line: &mut Line, scan: &mut Scan) -> Stop {
        let (start, mut keeps_history) = (line.clone(), self.has_met_variations);
        loop {
            let play = match (scan.detail, keeps_history) {
                (Detail::Moves, _) => moves::play::<true, true>,
                (_, true) => moves::play::<false, true>,
                (_, false) => moves::play::<false, false>,
            };
            scan.items.clear();
            self.quiet_run.begin(&line.board, line.first_clock);
            match play(&mut Tidy, bytes, at, line, &mut self.quiet_run, &mut scan.items) {
                Stop::NeedsHistory => self.has_met_variations = true,
                Stop::NeedsLastMove => {}
                stop => return stop,
            }
            (keeps_history, *line) = (true, start.clone());
        }
    }

    /// The same, in any alphabet and spelling, for the move text after some tags.
    #[inline(never)]
    fn play_untidy(
        &mut self,
        bytes: &[u8],
        tags: Span,
        start: &Line,
        line: &mut Line,
        scan: &mut Scan,
    ) -> Option<usize> {
        let (mut end, mut was_tidy) = (0, false);
        let alphabet = find_alphabet(self.untidy.unwrap_or(0), |letters| {
            let play = match scan.detail {
                Detail::Moves => moves::play::<true, true>,
                _ => moves::play::<false, true>,
            };
            scan.items.clear();
            line.clone_from(start);
            self.quiet_run.begin(&line.board, line.first_clock);
            let mut hand = Untidy::new(letters, &mut scan.warnings);
            match play(&mut hand, bytes, tags.end, line, &mut self.quiet_run, &mut scan.items) {
                Stop::At(at) => (end, was_tidy) = (at, !hand.is_respelled),
                _ if hand.is_refuted => return Fate::Refuted,
                _ => return Fate::Unsure,
            }
            was_tidy &= letters.is_plain();
            // A byte that is not UTF-8 would have its line decoded in another way.
            let is_read = letters.is_ascii || str::from_utf8(&bytes[tags.start..end]).is_ok();
            if is_read { Fate::Legal } else { Fate::Unsure }
        });
        self.untidy = alphabet.filter(|_| !was_tidy);
        alphabet.map(|_| end)
    }
}

/// Where the line of a word begins, but no earlier than `from`.
fn line_start(bytes: &[u8], from: usize, word: usize) -> usize {
    let last_break = bytes[from..word].iter().rposition(|byte| b"\n\r".contains(byte));
    from + last_break.map_or(0, |last| last + 1)
}

/// The game that the Variant and FEN tags name, if any, and its start.
fn set_up(variant: Option<&[u8]>, fen: Option<&[u8]>) -> Option<(Option<&'static str>, Line)> {
    let usual = Line::new(Bitboards::START, FIRST_PLY);
    fn ascii(value: Option<&[u8]>) -> Option<Option<&str>> {
        value.map(str::from_utf8).transpose().ok().filter(|text| text.is_none_or(str::is_ascii))
    }
    match (variant, fen) {
        (None, None) => return Some((None, usual)),
        (Some(b"Standard"), None) => return Some((Some(CHESS), usual)),
        _ => {}
    }
    let fen = ascii(fen)?;
    let named = header::named(ascii(variant)?, fen)?;
    let game = [CHESS, CHESS960].into_iter().find(|id| *id == named)?;
    let line = match fen {
        Some(fen) => {
            let mut line =
                Line::new(Bitboards::from_fen(fen, game == CHESS960)?, header::ply_of(fen));
            fen.split(' ').nth(5)?.parse::<u32>().ok()?;
            line.first_clock = fen.split(' ').nth(4)?.parse().ok().filter(|clock| *clock < 150)?;
            line
        }
        None if game == CHESS => usual,
        None => return None,
    };
    Some((Some(game), line))
}

/// Whether a FEN has the pieces of this board.
fn shows(fen: &[u8], board: &Bitboards) -> bool {
    let stated = str::from_utf8(fen).ok().and_then(|fen| Bitboards::placed(fen.split(' ').next()?));
    stated.is_some_and(|stated| stated.pieces().eq(board.pieces()))
}

fn marker_length(word: u64) -> Option<usize> {
    match word.to_le_bytes() {
        [b'1', b'-', b'0', ..] | [b'0', b'-', b'1', ..] => Some(3),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', _] => Some(7),
        [b'*', ..] => Some(1),
        _ => None,
    }
}

/// The bytes as text, if decoding would change no character.
pub(crate) fn decodes_to_itself(bytes: &[u8]) -> Option<&str> {
    let is_dropped =
        |c: char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}');
    str::from_utf8(bytes).ok().filter(|text| text.is_ascii() || !text.contains(is_dropped))
}
