//! Judges the records of one file.

use std::sync::Arc;

use super::choice::Choice;
use super::locate::{lines_of, located};
use super::trial::{Subject, Trial};
use super::{Judged, Origin, remarks, reread, side_lines};
use crate::errata::{Errata, Fingerprint};
use crate::error::ErrorKind;
use crate::games::core::Syntax;
use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::read::page::{self, Context, TitleKind};
use crate::read::{Chunk, Draft, ReadError, json, pgn, too_many_turns};
use crate::record::{Fault, GameSource, MAX_TURNS, Record, Source, Span, Status, rule};

pub(crate) struct Interpreter<'a> {
    pub catalogue: &'a Catalogue,
    /// What sources and messages call the file.
    pub path: &'a str,
    /// The game that the user has named for the whole file, and how.
    pub named: Option<(Arc<Game>, GameSource)>,
    pub errata: Option<&'a Errata>,
    /// Whether the prose between a record's rows becomes comments.
    pub keeps_prose: bool,
}

impl<'a> Interpreter<'a> {
    pub fn new(catalogue: &'a Catalogue, path: &'a str) -> Self {
        Self { catalogue, path, named: None, errata: None, keeps_prose: false }
    }

    /// The games of a page that is nothing but chess moves, and so is PGN without tags.
    pub(super) fn bare_chess(
        &self,
        page: &Arc<Page>,
        found: &page::ScannedPage,
    ) -> Option<Vec<Result<Judged, ReadError>>> {
        let as_chess = |draft| {
            let subject = Subject::new(draft, Context::default(), page, Vec::new());
            let (choice, trial) = self.conclude(&subject, self.identify(&subject, true));
            choice.game.as_ref().filter(|game| game.id() == pgn::CHESS)?;
            // What PGN cannot read may be a remark without brackets, which a page can have.
            let verdict = &trial.replay.verdict;
            let unread = verdict.fault.as_ref().filter(|_| verdict.status == Status::Unreadable);
            let is_move = |span: &Span| {
                let mut words = found.records.iter().flat_map(|it| it.draft.sheet.words());
                found.records.is_empty()
                    || words.any(|word| word.in_move_slot && span.contains(&word.span.start))
            };
            unread.and_then(|fault| fault.span.as_ref()).is_none_or(is_move).then_some(())?;
            Some(self.finish(&subject, choice, trial))
        };
        crate::read::bare_pgn(page, found)?.into_iter().map(as_chess).collect()
    }

    /// The game that is cut from a PGN stream.
    pub fn pgn(&self, excerpt: &pgn::Excerpt) -> impl Iterator<Item = Result<Judged, ReadError>> {
        let page = excerpt.page();
        self.pgn_drafts(excerpt.drafts(&page), page)
    }

    /// The games of a page that is all PGN.
    pub fn pgn_page(&self, page: Page) -> impl Iterator<Item = Result<Judged, ReadError>> {
        self.pgn_drafts(pgn::drafts(&page, 0..page.text.len()), page)
    }

    fn pgn_drafts(
        &self,
        drafts: Vec<Draft>,
        page: Page,
    ) -> impl Iterator<Item = Result<Judged, ReadError>> {
        let page = Arc::new(page);
        drafts.into_iter().map(move |draft| {
            let subject = Subject::new(draft, Context::default(), &page, Vec::new());
            let (choice, trial) = self.conclude(&subject, self.identify(&subject, false));
            self.finish(&subject, choice, trial)
        })
    }

    /// The record of a chunk of a JSON stream.
    pub fn json(&self, chunk: &Chunk) -> Result<Judged, ReadError> {
        let page = Arc::new(chunk.page());
        self.json_in(&page, 0..page.text.len())
    }

    /// The record in a span of a page that is JSON.
    pub fn json_in(&self, page: &Arc<Page>, span: Span) -> Result<Judged, ReadError> {
        let record = json::record(page, span.clone())?;
        let origin = self.origin(page, span, Syntax::Json, Fingerprint::of(&record));
        self.stored(record, origin)
    }

    /// The game that `--game` or the record's own entry in the errata names, whatever the record says.
    pub(super) fn imposed_game(&self, record: Fingerprint) -> Option<(Arc<Game>, GameSource)> {
        let by_flag = self.named.clone().filter(|(_, source)| *source == GameSource::Flag);
        let by_entry = || self.errata?.game_for_record(record).cloned();
        by_flag.or_else(|| by_entry().map(|game| (game, GameSource::Errata)))
    }

    /// A record of a format that separates the turns and names the game itself.
    fn stored(&self, mut record: Record, origin: Origin) -> Result<Judged, ReadError> {
        let source = self.source(&origin, None);
        let game = match self.imposed_game(origin.fingerprint) {
            Some((game, source)) => {
                (record.game, record.game_source) = (Some(game.id().to_owned()), Some(source));
                Some(game)
            }
            _ => self
                .catalogue
                .game_for(&record)
                .map_err(|why| ReadError::at(source.lines[0], why))?,
        };
        record.stored_at = Some(source);
        if let Some(game) = &game {
            let line = record.found_at().lines[0];
            reread::split_rows(&mut record, game, self.catalogue)
                .map_err(|why| ReadError::at(line, why))?;
            record.rules = game.carried_rules();
        }
        let mut judged = Judged::new(record, game, origin);
        let likely = judged.record.candidates.first().filter(|_| judged.game.is_none());
        let likely = likely.and_then(|id| reread::reread_as(&judged, self.catalogue.shared(id)?));
        judged.replay.verdict.likely = likely.and_then(|it| it.replay.verdict.as_likely());
        self.corrected(judged)
    }

    /// Gives the choice its title, and the trial of its game. With no game, the trial's `likely` has
    /// the verdict in the first candidate.
    pub(super) fn conclude(&self, subject: &Subject, mut choice: Choice) -> (Choice, Trial) {
        let likely = choice.candidates.first().and_then(|id| self.catalogue.shared(id));
        let likely = likely.and_then(|game| subject.trial(game).replay.verdict.as_likely());
        let mut trial = subject.conclude(choice.game.as_ref());
        trial.replay.verdict.likely = likely;
        // A heading over PGN is no title, unless it names the game.
        let heading = subject.context.title_for_source();
        let heading =
            heading.filter(|it| !subject.draft.sheet.is_pgn() || it.kind == TitleKind::Known);
        let heading = heading.map(|title| title.text.clone());
        let is_unnamed = choice.game.is_none() && subject.draft.named.is_none();
        choice.title = if is_unnamed { heading.or(choice.title) } else { choice.title.or(heading) };
        (choice, trial)
    }

    /// Makes a trial the judged record: gives it its source and last warnings, and applies the errata.
    pub(super) fn finish(
        &self,
        subject: &Subject,
        choice: Choice,
        trial: Trial,
    ) -> Result<Judged, ReadError> {
        let (Trial { game, mut record, mut replay, start, diagrams, .. }, draft) =
            (trial, &subject.draft);
        let drawn = diagrams.iter().map(|(nearby, _)| nearby).chain(&start);
        let span = drawn.fold(draft.span.clone(), |span, drawn| {
            span.start.min(drawn.start)..span.end.max(drawn.end)
        });
        let origin = self.origin(subject.page, span, draft.sheet.syntax, fingerprint_of(draft));
        record.source = self.source(&origin, choice.title);
        let is_too_long = record.turns.len() > MAX_TURNS;
        if let Some(limit) = draft.refusal.clone().or_else(|| is_too_long.then(too_many_turns)) {
            return Err(ReadError::at(record.source.lines[0], limit));
        }
        (record.game_source, record.candidates) =
            (game.as_ref().and(choice.source), choice.candidates);
        let verdict = &mut replay.verdict;
        (verdict.source, verdict.game_source) = (record.source.clone(), record.game_source);
        verdict.candidates.clone_from(&record.candidates);
        let mut judged = Judged { record, game, origin, replay, errata: None };
        let of_choice = choice.warning.map(|(rule, message)| {
            let first = judged.record.turns.first().and_then(|turn| turn.fragments.first());
            let top = judged.origin.span.start;
            Fault::at(first.map_or(top..top, |first| first.span.clone()), "", rule, message)
        });
        let of_diagrams = diagrams.into_iter().flat_map(|(_, warnings)| warnings);
        for warning in of_diagrams.chain(of_choice).chain(tab_warning(&judged)) {
            judged.warn(located(warning, subject.page));
        }
        let mut judged = self.corrected(judged)?;
        // A book's rows may have been a side line themselves.
        if draft.book.is_none() {
            side_lines::check(&mut judged);
        }
        remarks::add_caption(&mut judged, &draft.caption);
        if self.keeps_prose {
            remarks::add_prose(&mut judged, &draft.prose);
        }
        Ok(judged)
    }

    pub(super) fn origin(
        &self,
        page: &Arc<Page>,
        span: Span,
        syntax: Syntax,
        fingerprint: Fingerprint,
    ) -> Origin {
        Origin {
            page: Arc::clone(page),
            span,
            syntax,
            catalogue: self.catalogue.clone(),
            fingerprint,
            verbatim: None,
        }
    }

    pub(super) fn source(
        &self,
        Origin { page, span, .. }: &Origin,
        title: Option<String>,
    ) -> Source {
        let (path, post) = (self.path.to_owned(), page.title.clone());
        Source {
            path,
            lines: lines_of(page, span),
            title,
            post,
            url: page.url.clone(),
            record: None,
        }
    }

    /// The record as the errata leave it, or an error if they set it aside.
    pub(super) fn corrected(&self, judged: Judged) -> Result<Judged, ReadError> {
        let Some(errata) = self.errata.filter(|errata| errata.has_entries()) else {
            return Ok(judged);
        };
        // An entry that names a game or sets a find aside is stored by the words as they were found.
        let by_words =
            errata.entry_for(judged.origin.fingerprint).filter(|entry| entry.overrides());
        let entries =
            [errata.entry_for(Fingerprint::of(&judged.record)), by_words].into_iter().flatten();
        if entries.clone().any(|entry| entry.ignore) {
            let ignored =
                ReadError::at(judged.record.found_at().lines[0], "the errata set this find aside");
            return Err(ReadError { kind: ErrorKind::Ignored, ..ignored });
        }
        if let Some(entry) =
            entries.clone().find(|entry| by_words.is_none() && entry.game.is_some())
        {
            return Ok(judged.with_stale(entry, "name the game with `scoresheet errata --game`"));
        }
        Ok(entries.filter(|entry| entry.has_fault()).take(1).fold(judged, Judged::apply_errata))
    }
}

pub(super) fn fingerprint_of(draft: &Draft) -> Fingerprint {
    Fingerprint::of_words(draft.sheet.words().map(|word| &word.text), &draft.record)
}

/// A tab does not say how wide a gap was meant to be, so a fault may be ours.
fn tab_warning(Judged { game, origin, replay, .. }: &Judged) -> Option<Fault> {
    game.as_ref().filter(|game| game.engine().reads_gaps() && replay.verdict.is_wrong())?;
    let tab = origin.span.start + origin.page.text.get(origin.span.clone())?.find('\t')?;
    let message = "tabs hide the gaps that separate this game's turns, so the rows may be split wrongly: pad them with spaces";
    Some(Fault::at(tab..tab + 1, "", rule::TAB_GAPS, message))
}
