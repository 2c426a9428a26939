//! Tables, an engine's input and lists of moves as streams.

use std::sync::Arc;

use serde::de::IgnoredAny;

use super::cut::cut_records;
use super::format::{Chunks, RecordFormat};
use super::{Batch, Context, Part, verbatim};
use crate::games::Catalogue;
use crate::input::text::without_mark;
use crate::input::{Head, Page, Reader, decode_text};
use crate::read::fields::{Session, Table, json_games};
use crate::read::pgn;
use crate::read::{Chunk, ReadError};
use crate::record::Place;

/// So many bytes show whether a text is a table.
const TABLE_SAMPLE: usize = 256 << 10;

enum Container {
    Table(Table),
    Uci(Session),
    /// Lists in square brackets, one after another.
    Lists,
}

/// The text of an input that is no markup, once enough of it is there to show what else it holds.
fn plain<'a>(head: &Head<'a>) -> Option<&'a [u8]> {
    (head.is_final() && head.is_plain()).then_some(head.text)
}

pub(super) fn detect_table(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    let text = (head.is_final() && head.may_be_table()).then_some(head.text)?;
    let text = decode_text(&text[..text.len().min(TABLE_SAMPLE)]);
    Some(Arc::new(Container::Table(Table::of(&text, &Catalogue::built_in())?)))
}

pub(super) fn detect_uci(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    Some(Arc::new(Container::Uci(Session::of(plain(head)?, &Catalogue::built_in())?)))
}

pub(super) fn detect_lists(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    let text = plain(head)?;
    let text = without_mark(text).trim_ascii_start();
    let first = text
        .strip_prefix(b"[")?
        .iter()
        .find(|byte| !byte.is_ascii_whitespace() && **byte != b'[')?;
    b"\"'".contains(first).then_some(())?;
    // A list may open a page that has other games, which the page reader is to find.
    let (list, rest) = text.split_at(list_length(text)?);
    matches!(rest.trim_ascii_start(), [] | [b'[' | b',', ..]).then_some(())?;
    let page = Page::from_lines(list, Place::default(), 0);
    let has_games = !json_games(&page, &Catalogue::built_in()).is_empty();
    has_games.then(|| Arc::new(Container::Lists) as _)
}

/// The length of the JSON value that begins a text, or else of a list with other quotes.
fn list_length(text: &[u8]) -> Option<usize> {
    let start = text.iter().position(|byte| *byte == b'[')?;
    let mut values = serde_json::Deserializer::from_slice(&text[start..]).into_iter::<IgnoredAny>();
    match values.next()? {
        Ok(_) => Some(start + values.byte_offset()),
        Err(error) if error.is_eof() => None,
        Err(_) => memchr::memchr(b']', &text[start..]).map(|at| start + at + 1),
    }
}

/// The entries of games that have been rewritten as PGN.
pub(super) fn batch(games: Vec<Page>, context: &Arc<Context>) -> Batch {
    let context = Arc::clone(context);
    Batch::new(
        games.into_iter().flat_map(move |page| context.batch(context.interpreter().pgn_page(page))),
    )
}

pub(super) fn count(games: &[Page]) -> usize {
    games.iter().map(pgn::count).sum()
}

impl Container {
    fn games(&self, chunk: &Chunk, catalogue: &Catalogue) -> Result<Vec<Page>, ReadError> {
        let page = chunk.page();
        match self {
            Self::Table(table) => table.games(&page, catalogue),
            Self::Uci(session) => Ok(session.games(&page, catalogue)),
            Self::Lists => {
                let games = json_games(&page, catalogue);
                let stray = page.text.find(char::is_alphanumeric).filter(|_| games.is_empty());
                let refuse = |at| {
                    Err(ReadError::at(page.place(at).line, "this is no list of a game's moves"))
                };
                stray.map_or(Ok(games), refuse)
            }
        }
    }
}

impl RecordFormat for Container {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        let (mut has_header, mut is_at_top) = (matches!(*self, Self::Table(_)), true);
        let length = move |text: &[u8]| match &*self {
            Self::Table(table) if is_at_top => {
                table.top_length(text).inspect(|_| is_at_top = false)
            }
            Self::Table(table) => table.game_length(text),
            Self::Uci(session) => session.whole_part(text),
            Self::Lists => list_length(text),
        };
        let chunks = cut_records(input, length);
        Box::new(chunks.filter(move |it| !std::mem::take(&mut has_header) || it.is_err()))
    }

    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch {
        let chunk = part.chunk();
        let games = match self.games(chunk, &context.catalogue) {
            Ok(games) => batch(games, context),
            Err(error) => return context.batch([Err(error)]),
        };
        match self {
            Self::Table(table) => {
                context.noting(games, || verbatim::rows(&chunk.bytes, Some(&table.top)))
            }
            Self::Uci(session) => context.noting_lines(games, chunk, session.header()),
            Self::Lists => context.noting(games, || verbatim::rows(&chunk.bytes, None)),
        }
    }

    fn count(&self, chunk: &Chunk) -> usize {
        self.games(chunk, &Catalogue::built_in()).map_or(1, |games| count(&games))
    }
}
