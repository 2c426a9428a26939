//! The fast path: scans undecoded PGN and replays it in the same pass.
//!
//! It passes a game only if the general reader and referee would find it legal and have no
//! warning. It hands on any other stretch of text for them to read, so it never explains a thing,
//! and works out lines and columns only when asked.

mod moves;
mod tags;
mod verdict;
mod words;

pub(crate) use moves::{Item, Played};

use super::chunks::{Chunk, place_after};
use super::header::{self, CHESS, CHESS960};
use super::split::extents;
use crate::games::chess::fast::Bitboards;
use crate::interpret::Interpreter;
use crate::record::{GameSource, Place, Span};
use moves::{Line, Stop};
use tags::{Key, TagReader};
use words::{is_space, skip, word_at};

/// A longer game is left to the general reader, which knows the limits.
const MOST_BYTES: usize = 256 << 10;

/// How much of a clean game is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Only that it is clean.
    Count,
    /// Its tags and place too.
    Tags,
    /// Its moves and notes too.
    Moves,
}

pub(crate) enum Scanned<'a> {
    Clean(CleanGame<'a>),
    /// Text for the general reader: one game as a rule.
    Other(Chunk),
}

/// A legal game of chess or Chess960 that earns no warning.
pub(crate) struct CleanGame<'a> {
    /// From the first tag to the result. This and `tags` are empty for [`Detail::Count`].
    pub text: &'a str,
    /// The chunk's offset of `text`. Spans are in the chunk too.
    offset: usize,
    pub first: Place,
    tags: &'a [(Span, Span)],
    /// Empty but for [`Detail::Moves`].
    pub items: &'a [Item],
    pub summary: &'a Summary,
}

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
pub(crate) struct Scanner<'a> {
    chunk: &'a Chunk,
    reader: &'a Interpreter<'a>,
    /// Whether no rule file has taken the place of chess or Chess960.
    has_usual_rules: bool,
    at: usize,
    /// The last offset whose place was asked for, and that place.
    known: (usize, Place),
    tag_reader: TagReader,
    has_met_variations: bool,
    tags: Vec<(Span, Span)>,
    items: Vec<Item>,
    summary: Option<Summary>,
}

impl<'a> Scanner<'a> {
    pub fn new(chunk: &'a Chunk, reader: &'a Interpreter<'a>) -> Self {
        let is_usual = |id| {
            reader
                .catalogue
                .named(id)
                .is_some_and(|game| game.id() == id && game.carried_rules().is_none())
        };
        Self {
            chunk,
            reader,
            has_usual_rules: is_usual(CHESS) && is_usual(CHESS960),
            at: 0,
            known: (0, chunk.first),
            tag_reader: TagReader::default(),
            has_met_variations: false,
            tags: Vec::new(),
            items: Vec::new(),
            summary: None,
        }
    }

    /// The next game. With no detail it is not tried, and goes to the general reader.
    pub fn next(&mut self, detail: Option<Detail>) -> Option<Scanned<'_>> {
        let bytes = &self.chunk.bytes[..];
        let offset = skip(bytes, self.at, is_space);
        if offset == bytes.len() {
            return None;
        }
        let summary = detail.and_then(|detail| self.scan(offset, detail));
        let is_counted = detail == Some(Detail::Count);
        let clean = summary.and_then(|summary| match is_counted {
            true => Some((summary, "")),
            false => {
                decodes_to_itself(&bytes[offset..summary.result.end]).map(|text| (summary, text))
            }
        });
        let Some((summary, text)) = clean else {
            let next_game = |start| extents(bytes, start).nth(1).map(|next| next.whole.start);
            return Some(Scanned::Other(self.take(next_game)));
        };
        let first = if is_counted { Place::default() } else { self.place(offset) };
        self.at = summary.result.end;
        let summary = self.summary.insert(summary);
        Some(Scanned::Clean(CleanGame {
            text,
            offset,
            first,
            tags: &self.tags,
            items: &self.items,
            summary,
        }))
    }

    fn place(&mut self, offset: usize) -> Place {
        let (from, place) = self.known;
        self.known = (offset, place_after(place, &self.chunk.bytes[from..offset]));
        self.known.1
    }

    /// The text that is not scanned yet.
    pub fn rest(&mut self) -> Chunk {
        self.take(|_| None)
    }

    /// The text from the next game's line up to an end, or else all of it.
    fn take(&mut self, end: impl FnOnce(usize) -> Option<usize>) -> Chunk {
        let bytes = &self.chunk.bytes;
        let gap = &bytes[self.at..skip(bytes, self.at, is_space)];
        let start = self.at
            + gap.iter().rposition(|byte| b"\n\r".contains(byte)).map_or(0, |last| last + 1);
        self.at = end(start).unwrap_or(bytes.len());
        let (first, raw_offset) = (self.place(start), self.chunk.raw_offset + start);
        Chunk { bytes: bytes[start..self.at].to_vec(), first, raw_offset, too_long: false }
    }

    fn scan(&mut self, start: usize, detail: Detail) -> Option<Summary> {
        let bytes = &self.chunk.bytes[..];
        let mut keyed: [Option<&[u8]>; 4] = [None; 4];
        self.tags.clear();
        let at = self.tag_reader.read(bytes, start, |key, name, value| {
            keyed[key as usize] = bytes.get(value.clone());
            if detail > Detail::Count {
                self.tags.push((name, value));
            }
        })?;
        let (named, mut line) = set_up(keyed[Key::Variant as usize], keyed[Key::Fen as usize])?;
        let game = named.unwrap_or(CHESS);
        let game_source = self.source_of(game, named.is_some(), keyed[Key::Variant as usize])?;
        let (first_ply, black_starts) = (line.ply, line.board.black_to_move());
        let result = self.play(at, &mut line, detail)?;
        let result = result..result + marker_length(word_at(bytes, result))?;
        let marker = &bytes[result.clone()];
        let is_over = line.is_mated() || !line.board.has_move();
        let Line { board, ply, .. } = line;
        let next = skip(bytes, result.end, is_space);
        let is_clean = keyed[Key::Result as usize].is_none_or(|tag| tag == marker)
            && (!is_over || marker == b"*" || marker == result_on(&board))
            && (matches!(bytes[next..], [] | [b'[', ..])
                || (next > result.end && bytes[next..].starts_with(b"1.")))
            && (at > start || ply > first_ply)
            && result.end - start <= MOST_BYTES;
        let turn_count = (ply - first_ply) as usize;
        is_clean.then_some(Summary {
            game,
            game_source,
            black_starts,
            turn_count,
            result,
            board,
            is_over,
        })
    }

    /// How the game is told, unless the user or the errata might take the record for another.
    fn source_of(&self, game: &str, is_named: bool, variant: Option<&[u8]>) -> Option<GameSource> {
        let is_mapped = self.reader.errata.zip(variant).is_some_and(|(errata, variant)| {
            errata.game_for_title(&String::from_utf8_lossy(variant)).is_some()
        });
        let source = match &self.reader.named {
            Some((named, source)) => (named.id() == game).then_some(*source)?,
            None if is_named => GameSource::Tag,
            None => GameSource::Inferred,
        };
        (self.has_usual_rules && !is_mapped).then_some(source)
    }

    /// Plays the move text, and tells where it stops.
    fn play(&mut self, at: usize, line: &mut Line, detail: Detail) -> Option<usize> {
        let bytes = &self.chunk.bytes[..];
        let play = match (detail, self.has_met_variations) {
            (Detail::Moves, _) => moves::play::<true, true>,
            (_, true) => moves::play::<false, true>,
            (_, false) => moves::play::<false, false>,
        };
        let start = line.clone();
        self.items.clear();
        match play(bytes, at, line, &mut self.items) {
            Stop::At(end) => Some(end),
            Stop::Unclean => None,
            Stop::NeedsHistory => {
                (self.has_met_variations, *line) = (true, start);
                self.play(at, line, detail)
            }
        }
    }
}

/// The game that the Variant and FEN tags name, if any, and its start.
fn set_up(variant: Option<&[u8]>, fen: Option<&[u8]>) -> Option<(Option<&'static str>, Line)> {
    let usual = Line::new(Bitboards::START, header::ply_of(""));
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
        Some(fen) => Line::new(Bitboards::from_fen(fen, game == CHESS960)?, header::ply_of(fen)),
        None if game == CHESS => usual,
        None => return None,
    };
    Some((Some(game), line))
}

fn marker_length(word: u64) -> Option<usize> {
    match word.to_le_bytes() {
        [b'1', b'-', b'0', ..] | [b'0', b'-', b'1', ..] => Some(3),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', _] => Some(7),
        [b'*', ..] => Some(1),
        _ => None,
    }
}

/// The result when the side to move has no move.
fn result_on(board: &Bitboards) -> &'static [u8] {
    match (board.in_check(), board.black_to_move()) {
        (false, _) => b"1/2-1/2",
        (true, true) => b"1-0",
        (true, false) => b"0-1",
    }
}

/// The bytes as text, if decoding would change no character.
fn decodes_to_itself(bytes: &[u8]) -> Option<&str> {
    let is_dropped =
        |c: char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}');
    str::from_utf8(bytes).ok().filter(|text| text.is_ascii() || !text.contains(is_dropped))
}
