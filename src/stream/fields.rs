//! Tables, an engine's input and lists of moves as streams.

use std::io::{self, Read};
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::format::{Chunks, RecordFormat};
use super::{Batch, Context};
use crate::games::Catalogue;
use crate::input::{Head, Page, Reader, decode_text};
use crate::read::fields::table::Table;
use crate::read::fields::uci::Session;
use crate::read::pgn::place_after;
use crate::read::{Chunk, ReadError, fields};
use crate::record::{MAX_RECORD_BYTES, Place, limits};

/// So much of a table is looked at to detect it, and so much of a stream is read at once.
const STRETCH: usize = 256 << 10;

/// Lists in square brackets, one after another.
struct Lists;

/// The text of an input that is no markup, once enough of it is there to show what else it holds.
fn plain<'a>(head: &Head<'a>) -> Option<&'a [u8]> {
    ((head.is_whole || head.is_long) && head.is_plain()).then_some(head.text)
}

pub(super) fn detect_table(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    let text = plain(head)?;
    let text = decode_text(&text[..text.len().min(STRETCH)]);
    Some(Arc::new(Table::of(&text, &Catalogue::built_in())?))
}

pub(super) fn detect_uci(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    Some(Arc::new(Session::of(plain(head)?, &Catalogue::built_in())?))
}

pub(super) fn detect_lists(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    let text = plain(head)?;
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start();
    let first = text.strip_prefix(b"[")?.iter().find(|byte| !byte.is_ascii_whitespace() && **byte != b'[')?;
    b"\"'".contains(first).then_some(())?;
    let page = Page::from_lines(&text[..list_length(text)?], Place::default(), 0);
    let has_games = !fields::json::games(&page, &Catalogue::built_in()).is_empty();
    has_games.then(|| Arc::new(Lists) as _)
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
    Batch::new(games.into_iter().flat_map(move |page| context.batch(context.interpreter().pgn_page(page))))
}

impl RecordFormat for Table {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        let mut is_at_top = true;
        let length = move |text: &[u8]| match is_at_top {
            true => self.top_length(text).inspect(|_| is_at_top = false),
            false => self.game_length(text),
        };
        Box::new(cut(input, length).enumerate().filter(|(at, it)| *at > 0 || it.is_err()).map(|(_, it)| it))
    }

    fn read(&self, chunk: Chunk, context: &Arc<Context>) -> Batch {
        match self.game(&chunk.page(), &context.catalogue) {
            Ok(game) => batch(game.into_iter().collect(), context),
            Err(error) => context.batch([Err(error)]),
        }
    }
}

impl RecordFormat for Session {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(cut(input, move |text| self.whole_part(text)))
    }

    fn read(&self, chunk: Chunk, context: &Arc<Context>) -> Batch {
        batch(self.games(&chunk.page(), &context.catalogue), context)
    }
}

impl RecordFormat for Lists {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(cut(input, list_length))
    }

    fn read(&self, chunk: Chunk, context: &Arc<Context>) -> Batch {
        let page = chunk.page();
        let games = fields::json::games(&page, &context.catalogue);
        match page.text.find(char::is_alphanumeric).filter(|_| games.is_empty()) {
            Some(at) => context.batch([Err(ReadError::at(page.place(at).line, "this is no list of a game's moves"))]),
            None => batch(games, context),
        }
    }
}

/// Cuts a stream. `length` gives that of the next chunk, unless it needs more of the text.
fn cut<'a>(
    mut input: Reader<'a>,
    mut length: impl FnMut(&[u8]) -> Option<usize> + Send + 'a,
) -> impl Iterator<Item = io::Result<Chunk>> + Send + 'a {
    let (mut buffer, mut start, mut is_read, mut is_done) = (Vec::new(), 0, false, false);
    let (mut first, mut raw_offset) = (Place { line: 1, column: 1 }, 0);
    std::iter::from_fn(move || {
        while !is_done {
            let rest = &buffer[start..];
            if let Some(length) = length(rest).or(is_read.then_some(rest.len())) {
                let chunk = Chunk { bytes: rest[..length].to_vec(), first, raw_offset, refusal: None };
                is_done = is_read && length == rest.len();
                (first, raw_offset, start) = (place_after(first, &chunk.bytes), raw_offset + length, start + length);
                return Some(Ok(chunk));
            }
            if rest.len() > MAX_RECORD_BYTES {
                is_done = true;
                let refusal = Some(format!("{}, and the rest of the file is not read", limits::too_long()));
                return Some(Ok(Chunk { bytes: Vec::new(), first, raw_offset, refusal }));
            }
            buffer.drain(..std::mem::take(&mut start));
            let wanted = buffer.len().max(STRETCH);
            match input.by_ref().take(wanted as u64).read_to_end(&mut buffer) {
                Ok(count) => is_read = count < wanted,
                Err(error) => {
                    is_done = true;
                    return Some(Err(error));
                }
            }
        }
        None
    })
}
