//! Finds records on a page. It knows no game: it sees numbered rows, columns, drawings, headings
//! and prose, and yields rows of words with their places.

mod block;
mod drawing;
mod gather;
mod heading;
mod lexeme;
mod line;
mod outline;
mod row_test;
mod run;
mod scan;
mod tags;
mod tidy;
mod word_class;

pub(crate) use heading::{Title, TitleKind};
pub(crate) use scan::scan;

use std::sync::Arc;

use super::draft::Draft;
use crate::games::core::DiagramText;
use crate::record::Span;

/// What the finder needs to be told about games: their names.
pub(crate) trait Names {
    /// Whether the line is the title of a known game.
    fn is_title(&self, line: &str) -> bool;
    /// Whether a title names a game whose records open with a diagram of their start.
    fn starts_from_diagram(&self, title: &str) -> bool;
    /// Whether it is so with no word left over that could make it another game's.
    fn is_whole_title(&self, line: &str) -> bool;
    /// Whether a word, in lower case, is the kind of word that ends a game's name, as `chess` is.
    fn ends_a_title(&self, word: &str) -> bool;
}

/// All that a page holds, in written order.
#[derive(Default)]
pub(crate) struct ScannedPage {
    pub records: Vec<PageRecord>,
    pub drawings: Vec<PageDiagram>,
    /// Whether the page is moves and nothing else.
    pub is_bare: bool,
}

impl ScannedPage {
    /// Only the refusal of a page that has passed a limit at this offset.
    fn refusing(at: usize, limit: &str) -> Self {
        let draft = Draft { span: at..at, refusal: Some(limit.to_owned()), ..Draft::default() };
        Self { records: vec![PageRecord { draft, context: Context::default() }], ..Self::default() }
    }
}

/// The titles that stand over a place on the page.
#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    /// The nearest line that is plainly a game's title, known or not; else the page's own.
    pub title: Option<Arc<Title>>,
    /// A later heading that may name a game, or only a part of the page.
    pub doubt: Option<Arc<Title>>,
    /// Counts titles and headings, which no diagram crosses.
    pub section: usize,
}

impl Context {
    /// The headings that name a game or may, nearest first.
    pub fn headings(&self) -> impl Iterator<Item = &Arc<Title>> {
        [&self.doubt, &self.title].into_iter().flatten()
    }

    /// The heading that most likely names the game.
    pub fn title_for_source(&self) -> Option<&Arc<Title>> {
        let is_unknown = |title: &&Arc<Title>| title.kind == TitleKind::Unknown;
        let is_peer = self.doubt.as_ref().is_some_and(|heading| heading.is_peer);
        self.title.as_ref().filter(|_| !is_peer).filter(is_unknown).or(self.headings().next())
    }
}

/// A record on the page.
pub(crate) struct PageRecord {
    pub draft: Draft,
    pub context: Context,
}

/// A diagram on the page, whose owner is not yet known.
pub(crate) struct PageDiagram {
    pub figure: DiagramText,
    pub span: Span,
    pub section: usize,
}
