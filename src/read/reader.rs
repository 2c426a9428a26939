//! Reads the records of one file.

use std::sync::Arc;

use super::assemble::{Setting, assemble};
use super::draft::Draft;
use super::identify::Choice;
use super::page::{self, Context, Names, PageRecord, ScannedPage};
use super::{Found, Origin, Syntax, json, ownership, pgn};
use crate::errata::Errata;
use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::record::rule;
use crate::record::{Fault, GameSource, MAX_TURNS, Record, Source};
use crate::referee::replay;

/// A record that was not read, and why.
#[derive(Clone, Debug)]
pub(crate) struct ReadError {
    pub line: usize,
    pub message: String,
    /// Whether it is JSON of some other kind, which a folder may well hold.
    pub is_foreign: bool,
}

impl ReadError {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), is_foreign: false }
    }
}

pub(crate) struct Reader<'a> {
    pub catalogue: &'a Catalogue,
    /// What sources and messages call the file.
    pub path: &'a str,
    /// The game that the user has named for the whole file, and how.
    pub named: Option<(Arc<Game>, GameSource)>,
    pub errata: Option<&'a Errata>,
}

impl Names for Reader<'_> {
    fn is_title(&self, line: &str) -> bool {
        self.errata.is_some_and(|errata| errata.game_for_title(line).is_some())
            || self.catalogue.titled(line).is_some()
    }

    fn starts_from_diagram(&self, title: &str) -> bool {
        self.catalogue.titled(title).is_some_and(|game| game.engine().starts_from_diagram())
    }

    fn is_whole_title(&self, line: &str) -> bool {
        self.errata.is_some_and(|errata| errata.game_for_title(line).is_some())
            || self.catalogue.is_whole_title(line)
    }

    fn ends_a_title(&self, word: &str) -> bool {
        self.catalogue.ends_a_title(word)
    }
}

impl<'a> Reader<'a> {
    pub fn new(catalogue: &'a Catalogue, path: &'a str) -> Self {
        Self { catalogue, path, named: None, errata: None }
    }

    /// The records of a page, a post or a mail, in written order.
    pub fn page(&self, page: &Arc<Page>) -> Vec<Result<Found, ReadError>> {
        let ScannedPage { mut records, drawings, is_bare } = page::scan(page, self);
        let nearby = ownership::nearby(&records, &drawings, &page.text);
        for (finding, nearby) in records.iter_mut().zip(&nearby) {
            finding.draft.sheet.figures =
                nearby.iter().map(|(index, _)| drawings[*index].figure.clone()).collect();
        }
        let choices = self.identify_all(&records, is_bare);
        if let Some(drafts) = is_bare.then(|| as_pgn(page, &records, &choices)).flatten() {
            let chess = choices.first().cloned().unwrap_or_default();
            let finish = |draft| self.finish_alone(page, draft, |_| chess.clone());
            return drafts.into_iter().map(finish).collect();
        }
        let mut owners: Vec<_> = records
            .iter()
            .zip(&choices)
            .zip(nearby)
            .map(|((finding, choice), nearby)| {
                let syntax = if finding.is_pgn { Syntax::Pgn } else { Syntax::Page };
                ownership::DiagramMatcher::new(
                    &finding.draft,
                    choice.game.as_deref(),
                    syntax,
                    nearby,
                    &drawings,
                )
            })
            .collect();
        ownership::settle(&mut owners, &drawings);
        let finish =
            |((owner, finding), choice): ((ownership::DiagramMatcher, &PageRecord), Choice)| {
                let origin =
                    Origin { page: Arc::clone(page), span: owner.span, syntax: owner.syntax };
                self.finish(owner.record, finding.draft.refusal.clone(), choice, origin)
            };
        owners.into_iter().zip(&records).zip(choices.clone()).map(finish).collect()
    }

    /// The games of a piece of a PGN stream.
    pub fn pgn(&self, chunk: &pgn::Chunk) -> impl Iterator<Item = Result<Found, ReadError>> {
        let page = Arc::new(Page::from_lines(&chunk.bytes, chunk.first, chunk.raw_offset));
        let refusal = chunk.too_long.then(|| Err(ReadError::at(chunk.first.line, pgn::TOO_LONG)));
        refusal.into_iter().chain(self.pgn_page(page))
    }

    /// The games of a page that is all PGN.
    pub fn pgn_page(&self, page: Arc<Page>) -> impl Iterator<Item = Result<Found, ReadError>> {
        let drafts = pgn::drafts(&page, 0..page.text.len());
        drafts.into_iter().map(move |draft| {
            self.finish_alone(&page, draft, |finding| self.identify(finding, false))
        })
    }

    /// The record of a piece of a JSON stream.
    pub fn json(&self, piece: &json::Piece) -> Result<Found, ReadError> {
        let (mut record, page) = json::record(piece)?;
        let span = 0..page.text.len();
        record.stored_at = Some(self.source(&page, &span, None));
        let game = match &self.named {
            Some((game, source)) if *source == GameSource::Flag => {
                (record.game, record.game_source, record.rules) =
                    (Some(game.id().to_owned()), Some(*source), game.carried_rules());
                Some(Arc::clone(game))
            }
            _ => self
                .catalogue
                .game_for(&record)
                .map_err(|why| ReadError::at(piece.first.line, why))?,
        };
        if let Some(game) = &game {
            json::cut_rows(&mut record, game);
            record.rules = game.carried_rules();
        }
        let origin = Origin { page: Arc::new(page), span, syntax: Syntax::Json };
        Ok(self.corrected(Found { record, game, origin, errata: None }))
    }

    /// Finishes a PGN game, which has no diagrams to share.
    fn finish_alone(
        &self,
        page: &Arc<Page>,
        draft: Draft,
        identify: impl Fn(&PageRecord) -> Choice,
    ) -> Result<Found, ReadError> {
        let finding = PageRecord { draft, context: Context::default(), is_pgn: true };
        let (choice, draft) = (identify(&finding), finding.draft);
        let record =
            assemble(&draft, choice.game.as_deref(), Setting { syntax: Syntax::Pgn, start: None });
        self.finish(
            record,
            draft.refusal,
            choice,
            Origin { page: Arc::clone(page), span: draft.span, syntax: Syntax::Pgn },
        )
    }

    fn finish(
        &self,
        mut record: Record,
        refusal: Option<String>,
        choice: Choice,
        origin: Origin,
    ) -> Result<Found, ReadError> {
        record.source = self.source(&origin.page, &origin.span, choice.title);
        if let Some(limit) =
            refusal.or_else(|| (record.turns.len() > MAX_TURNS).then(super::too_many_turns))
        {
            return Err(ReadError::at(record.source.lines[0], limit));
        }
        record.game_source = choice.game.as_ref().and(choice.source);
        record.candidates = choice.candidates;
        if let Some((rule, message)) = choice.doubt {
            let first = record
                .turns
                .first()
                .and_then(|turn| turn.fragments.first())
                .map(|first| first.span.clone());
            let span = first.unwrap_or(origin.span.start..origin.span.start);
            record.warnings.push(Fault::at(span, "", rule, message));
        }
        record.warnings.extend(doubt_of_tabs(&record, choice.game.as_deref(), &origin));
        super::locate::locate(&mut record, &origin.page, &|offset| offset);
        Ok(self.corrected(Found { record, game: choice.game, origin, errata: None }))
    }

    fn source(&self, page: &Page, span: &crate::record::Span, title: Option<String>) -> Source {
        let last = span.start + page.text[span.clone()].trim_end().len().saturating_sub(1);
        Source {
            path: self.path.to_owned(),
            lines: [
                page.place(span.start).line,
                page.place(page.text.floor_char_boundary(last)).line,
            ],
            title,
            post: page.title.clone(),
        }
    }

    fn corrected(&self, found: Found) -> Found {
        match self.errata.and_then(|errata| errata.entry_for(&found.record)) {
            Some(entry) => found.under(entry),
            None => found,
        }
    }
}

/// Bare chess moves are PGN, unless they are laid out in a way that only a page can be.
fn as_pgn(page: &Page, records: &[PageRecord], choices: &[Choice]) -> Option<Vec<Draft>> {
    if records.is_empty()
        || !choices
            .iter()
            .all(|choice| choice.game.as_ref().is_some_and(|game| game.id() == "chess"))
    {
        return None;
    }
    let drafts = pgn::drafts(page, 0..page.text.len());
    let starts =
        |draft: &Draft| draft.sheet.words().map(|word| word.span.start).collect::<Vec<_>>();
    let on_page: Vec<usize> = records.iter().flat_map(|finding| starts(&finding.draft)).collect();
    let is_whole = |draft: &Draft| draft.record.broken.is_none();
    let has_page_marks = |finding: &PageRecord| {
        finding
            .draft
            .sheet
            .words()
            .any(|word| word.notes.marks.iter().any(|mark| mark.starts_with(['*', '('])))
            || finding
                .draft
                .record
                .claims
                .iter()
                .any(|claim| claim.text.contains(char::is_alphabetic))
    };
    let is_plain =
        on_page.is_sorted() && drafts.iter().all(is_whole) && drafts.len() >= records.len();
    (is_plain
        && (drafts.len() == records.len() && records.len() > 1
            || !records.iter().any(has_page_marks)))
    .then_some(drafts)
}

/// A tab does not say how wide a gap was meant to be, so a fault may be ours.
fn doubt_of_tabs(record: &Record, game: Option<&Game>, origin: &Origin) -> Option<Fault> {
    let game = game.filter(|game| game.engine().reads_gaps())?;
    let tab = origin.span.start + origin.page.text.get(origin.span.clone())?.find('\t')?;
    let message = "tabs hide the gaps that part this game's turns, so the rows may be cut wrongly: pad them with spaces";
    replay(Some(game), record)
        .verdict
        .is_wrong()
        .then(|| Fault::at(tab..tab + 1, "", rule::TAB_GAPS, message))
}

/// The lines of the last diagram on a page.
pub(crate) fn diagram_on(page: &Page, catalogue: &Catalogue) -> Option<Vec<String>> {
    page::scan(page, &Reader::new(catalogue, "")).drawings.pop().map(|drawing| drawing.figure.lines)
}
