//! A record together with its game and the page that it was read from.

use std::sync::Arc;

use super::splice::patched;
use crate::errata::{Edit, Entry};
use crate::games::Game;
use crate::input::Page;
use crate::record::rule;
use crate::record::{ErrataState, Fault, Record, Span};
use crate::referee::{Replay, replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Page,
    Pgn,
    Json,
}

/// The text to which a record's spans refer.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub page: Arc<Page>,
    pub span: Span,
    pub syntax: Syntax,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// As the errata correct it, if they do.
    pub record: Record,
    /// None if the game is unknown.
    pub game: Option<Arc<Game>>,
    pub origin: Origin,
    pub errata: Option<Box<Correction>>,
}

/// What the errata have done to a record.
#[derive(Clone, Debug)]
pub(crate) struct Correction {
    pub state: ErrataState,
    pub edits: Vec<Edit>,
    pub note: String,
    /// The record as it was published.
    pub published: Record,
}

impl Found {
    pub fn replay(&self) -> Replay {
        let mut replay = replay(self.game.as_deref(), &self.record);
        replay.verdict.errata = self.errata.as_ref().map(|errata| errata.state);
        replay
    }

    /// The record as it was published, whatever the errata say.
    pub fn as_published(&self) -> Self {
        let record = self.errata.as_ref().map_or(&self.record, |errata| &errata.published).clone();
        Self { record, game: self.game.clone(), origin: self.origin.clone(), errata: None }
    }

    /// Applies the errata's entry for this record, or warns that it no longer applies.
    pub(super) fn under(mut self, entry: &Entry) -> Self {
        let corrected = match self.replay().verdict.is_wrong() {
            false => Err("the record is sound as it stands"),
            true if entry.known => Ok((ErrataState::Known, self.record.clone())),
            true => patched(&self, &entry.edits)
                .map(|patched| (ErrataState::Corrected, patched.found.record))
                .ok_or("its edits do not fit the record's turns"),
        };
        match corrected {
            Ok((state, record)) => {
                let published = std::mem::replace(&mut self.record, record);
                self.errata = Some(Box::new(Correction {
                    state,
                    edits: entry.edits.clone(),
                    note: entry.note.clone(),
                    published,
                }));
            }
            Err(why) => self.record.warnings.push(Fault {
                line: self.record.found_at().lines[0],
                column: 1,
                rule: rule::STALE_ERRATA.id().to_owned(),
                message: format!(
                    "the errata's entry {} no longer applies: {why}",
                    entry.fingerprint
                ),
                ..Fault::default()
            }),
        }
        self
    }
}
