//! Finds records on a page. It sees numbered rows, columns, drawings, headings and prose, asks the
//! notations which words are moves, and yields rows of words with their places.
//!
//! `scan` walks down the lines. Each is cut into tokens (`line`), parted from any diagram beside it
//! (`drawing`), lexed (`lexeme`) and scored as moves (`row`) or as a title (`heading`). `gather`
//! joins lines of moves into a `block`, and blocks into a `run`, which is a possible record.
//! `main_line` tells its game from its side lines, `notes` its moves from its comments, and `tidy`
//! makes the draft. The tables of chess books take a path of their own, through `book`.

mod block;
mod book;
mod caption;
mod diagram;
mod drawing;
mod evidence;
mod footnotes;
mod gather;
mod heading;
mod joined;
mod lexeme;
mod line;
mod lists;
mod main_line;
mod mention;
mod name;
mod notes;
mod odds;
mod outline;
mod packed;
mod passage;
mod row;
mod run;
mod scan;
mod size;
mod tags;
mod tidy;
mod unread;
mod vocabulary;

pub(crate) use book::{as_comment, is_transcribed, moves_in};
pub(crate) use heading::{Title, TitleKind};
pub(crate) use lexeme::number_in;
pub(crate) use scan::{explain, scan};
pub(super) use vocabulary::has_move_shape;

use std::sync::Arc;

use super::draft::Draft;
use crate::games::core::DiagramText;
use crate::games::{Catalogue, Game};
use crate::record::Span;

pub(crate) const UNREAD_MOVES: &str = "these moves belong to no record, and are not checked: number them from 1, on lines of their own";

/// What the reader needs to be told about games.
pub(crate) trait Lexicon {
    /// The game that a line is the title of, and whether no word is left over that could make it
    /// another game's.
    fn game_titled(&self, line: &str) -> Option<(Arc<Game>, bool)>;
    /// The game that the user has named for the whole page.
    fn named_game(&self) -> Option<Arc<Game>>;
    fn catalogue(&self) -> &Catalogue;
}

/// What a line, or a part of one, was taken for, and why.
pub(crate) struct Label {
    pub span: Span,
    pub name: &'static str,
    pub why: String,
}

/// All that a page holds, in written order.
#[derive(Default)]
pub(crate) struct ScannedPage {
    pub records: Vec<PageRecord>,
    pub drawings: Vec<PageDiagram>,
    /// Whether the page is moves and nothing else.
    pub is_bare: bool,
    /// The first word of each run of moves, on a page that has no record to carry the warning.
    pub unread: Vec<Span>,
    /// Only kept for `--explain`.
    labels: Option<Vec<Label>>,
    size: size::Size,
}

impl ScannedPage {
    fn label(&mut self, span: Span, name: &'static str, why: impl FnOnce() -> String) {
        if let Some(labels) = &mut self.labels {
            labels.push(Label { span, name, why: why() });
        }
    }

    /// A page that holds nothing but a refusal, since it passed a limit at this offset.
    fn refusing(at: usize, limit: &str) -> Self {
        let draft = Draft { span: at..at, refusal: Some(limit.to_owned()), ..Draft::default() };
        let mut page = Self::default();
        page.add(draft, Context::default());
        page
    }
}

/// The titles that stand over a place on the page.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// The page's own title, if it may name a game but does not plainly.
    of_page: Option<Arc<Title>>,
    /// The nearest line that is plainly a game's title, known or not.
    title: Option<Arc<Title>>,
    /// A later line that is likely a game's name.
    likely: Option<Arc<Title>>,
    /// A still later name in a paragraph or merely in bold, which holds until the next heading.
    mentioned: Option<Arc<Title>>,
    /// The latest name, if it is only possibly a game's.
    possible: Option<Arc<Title>>,
    /// The game whose notation is asked first.
    game: Option<Arc<Game>>,
    /// Counts titles and headings, which no diagram crosses.
    pub section: usize,
}

impl Context {
    /// The headings that name a game or may, nearest first.
    pub fn headings(&self) -> impl Iterator<Item = &Arc<Title>> {
        [&self.possible, &self.mentioned, &self.likely, &self.title, &self.of_page]
            .into_iter()
            .flatten()
    }

    /// The game's title over an offset of a book, unless it is too far above to apply.
    fn title_near(&self, offset: usize, text: &str) -> Option<&Arc<Title>> {
        // A post gives a variant's rules below its title. A whole book has `CHESS` in many headings.
        let reach = if text.len() < 100_000 { 6_000 } else { 200 };
        self.title.as_ref().filter(|title| {
            title.kind != TitleKind::Qualified && offset < title.start.unwrap_or(0) + reach
        })
    }

    /// The heading that most likely names the game.
    pub fn title_for_source(&self) -> Option<&Arc<Title>> {
        let is_named = |title: &&Arc<Title>| {
            title.is_likely
                || title.start.is_none()
                || self.likely.is_none() && self.mentioned.is_none() && self.game.is_some()
        };
        self.headings().find(is_named).or(self.possible.as_ref())
    }
}

/// A record on the page.
pub(crate) struct PageRecord {
    /// On a long page it lacks its rows until [`PageRecord::unpack`].
    pub draft: Draft,
    pub context: Context,
    /// Where the heading begins that leads into it.
    heading: Option<usize>,
    packed: Option<Box<packed::Packed>>,
}

/// A diagram on the page, whose owner is not yet known.
pub(crate) struct PageDiagram {
    pub figure: DiagramText,
    pub span: Span,
    pub section: usize,
}
