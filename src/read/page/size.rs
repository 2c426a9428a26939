//! How much a page may hold. All its records are found before the first is judged.

use super::packed::Packed;
use super::{Context, PageRecord, ScannedPage};
use crate::read::Draft;
use crate::record::limits::{MAX_DIAGRAMS, grouped};
use crate::record::{Notes, Visit, walk};

const MAX_FINDINGS: usize = MAX_DIAGRAMS;
/// Words and numbers in rows, of records that are refused too: this bounds the time of a refusal.
const MAX_WORDS: usize = 5_000_000;
/// Tags, comments, marks and the moves of side lines, each of which takes several times the memory.
const MAX_NOTES: usize = 1_000_000;
/// Once a page has so many moves, its further records are kept `Packed`, to save memory.
const MOVES_UNPACKED: usize = 50_000;

/// What the records of a page add up to.
#[derive(Default)]
pub(super) struct Size {
    /// The words and numbers of all lines of moves so far.
    seen: usize,
    /// The words that went into records.
    moves: usize,
    notes: usize,
}

fn count(notes: &Notes) -> usize {
    let own = |notes: &Notes| notes.marks.len() + notes.comments.len();
    let within = walk(&notes.variations).map(|visit| match visit {
        Visit::Open(line) => 1 + line.comments.len() + line.closing_comments.len(),
        Visit::Turn(turn) => 1 + own(&turn.notes),
        Visit::Close(_) => 0,
    });
    own(notes) + within.sum::<usize>()
}

impl ScannedPage {
    pub(super) fn add(&mut self, mut draft: Draft, context: Context) {
        let (Draft { record, sheet, .. }, size) = (&draft, &mut self.size);
        let is_packed = size.moves > MOVES_UNPACKED;
        size.moves += sheet.words().count().max(sheet.rows.len());
        size.notes += sheet.words().map(|word| count(&word.notes)).sum::<usize>();
        size.notes += record.tags.iter().count() + record.comments.len() + record.warnings.len();
        let packed = is_packed.then(|| Box::new(Packed::out_of(&mut draft)));
        self.records.push(PageRecord { draft, context, heading: None, packed });
    }

    pub(super) fn count_words(&mut self, words: usize) {
        self.size.seen += words;
    }

    /// The limit that the page has passed, if it has.
    pub(super) fn excess(&self) -> Option<String> {
        let limits = [
            (self.records.len().max(self.drawings.len()), MAX_FINDINGS, "records or diagrams"),
            (self.size.moves.max(self.size.seen), MAX_WORDS, "words and numbers in rows"),
            (self.size.notes, MAX_NOTES, "tags, comments, marks and moves of side lines"),
        ];
        let (_, limit, things) = limits.into_iter().find(|(count, limit, _)| count > limit)?;
        let limit = grouped(limit);
        Some(format!("the page has more than {limit} {things}, which is the limit: split the file"))
    }

    /// Whether some drafts lack their rows until they are unpacked.
    pub fn is_packed(&self) -> bool {
        self.records.last().is_some_and(|last| last.packed.is_some())
    }
}

impl PageRecord {
    /// Where each of its words begins.
    pub fn word_starts(&self) -> impl Iterator<Item = usize> {
        let packed = self.packed.iter().flat_map(|packed| packed.word_starts());
        self.draft.sheet.words().map(|word| word.span.start).chain(packed)
    }

    /// The draft with its rows.
    pub fn unpack(&mut self) -> &mut Draft {
        if let Some(packed) = self.packed.take() {
            packed.back_into(&mut self.draft);
        }
        &mut self.draft
    }
}
