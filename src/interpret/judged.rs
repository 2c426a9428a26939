//! A record with its game, its replay and the page that it was read from.

use std::sync::Arc;

use super::patched;
use crate::errata::{Edit, Entry, Fingerprint};
use crate::games::core::Syntax;
use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::record::{ErrataState, Fault, Record, Span, rule};
use crate::referee::{Replay, replay};
use crate::repair::{Depth, Repairs, repair};

/// The text to which a record's spans refer, and the games that it was read with.
#[derive(Clone)]
pub(crate) struct Origin {
    pub page: Arc<Page>,
    pub span: Span,
    pub syntax: Syntax,
    pub catalogue: Catalogue,
    /// The fingerprint of the words as they were found, which is the same under any game.
    pub fingerprint: Fingerprint,
    /// The record's bytes in the input, if the run wants them and no other record shares them.
    pub verbatim: Option<Arc<Verbatim>>,
}

/// A record's bytes in its input, ready to be followed by another's.
#[derive(Clone)]
pub(crate) struct Verbatim {
    /// What must stand above it to be read, as a table's header must.
    pub header: Option<Arc<str>>,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Judged {
    /// As the errata correct it, if they do.
    pub record: Record,
    /// None if the game is unknown.
    pub game: Option<Arc<Game>>,
    pub origin: Origin,
    pub replay: Replay,
    pub errata: Option<Box<Correction>>,
}

/// What the errata have done to a record.
#[derive(Clone)]
pub(crate) struct Correction {
    pub state: ErrataState,
    pub edits: Vec<Edit>,
    pub note: String,
    pub published: Judged,
}

impl Judged {
    /// Replays a record.
    pub(super) fn new(record: Record, game: Option<Arc<Game>>, origin: Origin) -> Self {
        Self { replay: replay(game.as_deref(), &record), record, game, origin, errata: None }
    }

    /// Notes which record of its file it is.
    pub fn set_number(&mut self, number: usize) {
        self.record.stored_at.as_mut().unwrap_or(&mut self.record.source).record = Some(number);
        self.replay.verdict.source.record = Some(number);
        self.errata.iter_mut().for_each(|errata| errata.published.set_number(number));
    }

    /// The record as it was published, whatever the errata say.
    pub fn as_published(&self) -> &Self {
        self.errata.as_ref().map_or(self, |errata| &errata.published)
    }

    /// Searches for corrections, and proves each by reading the corrected text.
    pub fn repairs(&self, depth: Depth) -> Repairs {
        let prove = |edits: &[Edit]| {
            patched(self, edits).map(|(corrected, splices)| (corrected.replay, splices))
        };
        let search = |game| repair(game, &self.record, &self.replay, depth, &prove);
        self.game.as_deref().map(search).unwrap_or_default()
    }

    /// Adds a warning that has its line and column to the record and to its verdict.
    pub(super) fn warn(&mut self, warning: Fault) {
        let (shown, place) = (&mut self.replay.verdict.warnings, (warning.line, warning.column));
        shown.insert(shown.partition_point(|w| (w.line, w.column) < place), warning.clone());
        self.record.warnings.push(warning);
    }

    /// Applies the errata's entry for this record, or warns that it no longer applies.
    pub(super) fn apply_errata(self, entry: &Entry) -> Self {
        let corrected = match self.replay.verdict.is_wrong() {
            false => Err("the record is valid as it stands"),
            true if entry.known => Ok((ErrataState::Known, self.clone())),
            true => patched(&self, &entry.edits)
                .map(|(corrected, _)| (ErrataState::Corrected, corrected))
                .ok_or("its edits do not fit the record's turns"),
        };
        match corrected {
            Ok((state, mut corrected)) => {
                let (edits, note) = (entry.edits.clone(), entry.note.clone());
                corrected.replay.verdict.errata = Some(state);
                corrected.errata =
                    Some(Box::new(Correction { state, edits, note, published: self }));
                corrected
            }
            Err(why) => self.with_stale(entry, why),
        }
    }

    pub(super) fn with_stale(mut self, entry: &Entry, why: &str) -> Self {
        let message = format!("the errata's entry {} no longer applies: {why}", entry.fingerprint);
        let (line, rule) = (self.record.found_at().lines[0], rule::STALE_ERRATA.id().to_owned());
        self.warn(Fault { line, column: 1, rule, message, ..Fault::default() });
        self
    }
}
