//! SGF as a stream: clean games of Go go by the fast path, and the others to the general reader.

use std::iter;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::cut::cut_records;
use super::document::entries_with_sgf;
use super::format::{Chunks, RecordFormat};
use super::numbering::is_numbered;
use super::{Batch, Context, Entry, Part, ReadOptions, verbatim};
use crate::games::{Catalogue, Game};
use crate::input::sgf::{self, Extent};
use crate::input::{Head, Page, Reader};
use crate::interpret::{Judged, Verbatim};
use crate::read::Chunk;
use crate::read::pgn::place_after;
use crate::read::sgf::fast::Scanner;
use crate::read::sgf::{GoLine, Kind, Tree};
use crate::record::{Fault, Place, Span, Tags, rule};

struct Sgf;

/// Plain text with SGF further down is streamed too, since each game has an encoding of its own.
pub(super) fn detect(head: &Head) -> Option<Arc<dyn RecordFormat>> {
    let is_quoted = |start: usize| {
        let line = head.text[..start].rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
        line.trim_ascii_start().starts_with(b">")
    };
    let is_below_text = || {
        head.is_final()
            && sgf::next_game(head.text, 0).is_some_and(|start| !is_quoted(start))
            && head.is_plain()
            && !head.is_markdown()
    };
    (sgf::opens_with_game(head.text) || is_below_text()).then(|| Arc::new(Sgf) as _)
}

impl RecordFormat for Sgf {
    fn split<'a>(self: Arc<Self>, input: Reader<'a>) -> Chunks<'a> {
        Box::new(cut_records(input, sgf::last_game).resuming(sgf::next_sure_game))
    }

    fn read(&self, part: &Part, context: &Arc<Context>) -> Batch {
        let (part, context) = (part.clone(), Arc::clone(context));
        let mut scanner = fast_game(&context).map(Scanner::new);
        let (mut next, mut others) = (Piece::first(part.chunk()), Batch::new(iter::empty()));
        Batch::new(iter::from_fn(move || {
            loop {
                if let Some(entry) = others.next() {
                    return Some(entry);
                }
                let (chunk, piece) = (part.chunk(), next?);
                let clean =
                    scanner.as_mut().and_then(|it| it.clean_game(&chunk.bytes, piece.start));
                if let Some((line, end)) = clean {
                    next = piece.following(chunk, end);
                    let (part, context) = (part.clone(), Arc::clone(&context));
                    let clean = Clean { part, context, piece, end, line, nth: 0 };
                    return Some(Ok(Entry::clean_sgf(clean)));
                }
                let (page, warning, end) = piece.decode(chunk);
                next = piece.following(chunk, end);
                let read = entries_with_sgf(page, warning, Arc::clone(&context));
                others =
                    context.noting(read, || verbatim::paragraph(&chunk.bytes[piece.start..end]));
            }
        }))
    }

    fn count(&self, chunk: &Chunk) -> usize {
        let (mut count, mut next) = (0, Piece::first(chunk));
        while let Some(piece) = next {
            let (extent, span) = piece.measure(chunk);
            let is_alone =
                extent.is_some_and(|it| chunk.bytes[it.end..span.end].trim_ascii().is_empty());
            count += if is_alone { 1 } else { count_records(piece.decode(chunk).0) };
            next = piece.following(chunk, span.end);
        }
        count
    }
}

fn count_records(page: Page) -> usize {
    let Ok(context) = Context::new(&Catalogue::built_in(), &ReadOptions::new("")) else { return 0 };
    entries_with_sgf(page, None, Arc::new(context)).filter(is_numbered).count()
}

/// Go, unless the user or the errata might take a record for another game.
fn fast_game(Context { options, catalogue, named }: &Context) -> Option<Arc<Game>> {
    let go = catalogue.shared(Kind::Go.id()).filter(|_| options.fast_path)?;
    let is_overruled = options.errata.as_ref().is_some_and(|errata| errata.overrides_any())
        || named.as_ref().is_some_and(|(named, _)| !Arc::ptr_eq(named, go));
    (!is_overruled).then(|| Arc::clone(go))
}

/// A part of a chunk: a game with the text after it, or the text before the first.
#[derive(Clone, Copy)]
struct Piece {
    start: usize,
    place: Place,
}

impl Piece {
    fn first(chunk: &Chunk) -> Option<Self> {
        Self { start: 0, place: chunk.first }.following(chunk, sgf::skip_space(&chunk.bytes, 0))
    }

    fn following(self, chunk: &Chunk, start: usize) -> Option<Self> {
        let place = place_after(self.place, &chunk.bytes[self.start..start]);
        (start < chunk.bytes.len()).then_some(Self { start, place })
    }

    /// The extent of its game, and its own.
    fn measure(self, chunk: &Chunk) -> (Option<Extent>, Span) {
        let bytes = &chunk.bytes;
        let extent =
            sgf::opens_with_game(&bytes[self.start..]).then(|| sgf::extent(bytes, self.start));
        let next = sgf::next_game(bytes, extent.as_ref().map_or(self.start, |it| it.end));
        (extent, self.start..next.unwrap_or(bytes.len()))
    }

    /// Its text, the warning if its encoding is guessed, and where it ends.
    fn decode(self, chunk: &Chunk) -> (Page, Option<Fault>, usize) {
        let (extent, span) = self.measure(chunk);
        let (bytes, offset) = (&chunk.bytes[span.clone()], chunk.raw_offset + span.start);
        let Some(Extent { encoding, is_guessed, .. }) = extent else {
            return (Page::of_piece(bytes, self.place, offset, None), None, span.end);
        };
        let page = Page::of_piece(bytes, self.place, offset, Some(encoding));
        let warning = is_guessed.then(|| {
            let why = match encoding.name() {
                _ if encoding == UTF_8 => {
                    "some bytes are no UTF-8, and are read as U+FFFD".to_owned()
                }
                name => {
                    format!("the text is not in UTF-8 or in what `CA` names, and is read as {name}")
                }
            };
            let at =
                page.text.find(|c: char| !c.is_ascii() && (encoding != UTF_8 || c == '\u{FFFD}'));
            Fault::at(
                at.map_or(0..0, |at| at..page.text.ceil_char_boundary(at + 1)),
                "",
                rule::ENCODING,
                why,
            )
        });
        (page, warning, span.end)
    }
}

/// A game that the fast path has passed: it is legal, with no warning.
pub(super) struct Clean {
    part: Part,
    context: Arc<Context>,
    piece: Piece,
    end: usize,
    pub line: GoLine,
    /// Which record of its chunk it is, from 1.
    pub nth: usize,
}

impl Clean {
    fn bytes(&self) -> &[u8] {
        &self.part.chunk().bytes[self.piece.start..self.end]
    }

    pub fn verbatim(&self) -> Verbatim {
        verbatim::paragraph(self.bytes())
    }

    pub fn tags(&self) -> Tags {
        // ASCII is the same in every encoding that a game may name.
        let is_plain = |text: &&str| text.is_ascii() && !text.contains('\r');
        let (mut tags, plain) =
            (Tags::default(), str::from_utf8(self.bytes()).ok().filter(is_plain));
        match plain {
            Some(text) => Tree::parse(text, 0).read_tags(&mut tags),
            None => {
                Tree::parse(&self.piece.decode(self.part.chunk()).0.text, 0).read_tags(&mut tags)
            }
        };
        tags
    }

    pub fn judge(&self) -> Judged {
        let page = Arc::new(self.piece.decode(self.part.chunk()).0);
        let (read, _) = self.context.interpreter().trees(&page, None);
        let judged = read.into_iter().next().and_then(Result::ok);
        let mut judged = judged.expect("the general reader reads what the fast path passes");
        judged.set_number(self.part.before() + self.nth);
        judged
    }
}
