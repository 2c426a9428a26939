//! Judges the records of a page some at a time, so that a long page is never held as judged.

use std::collections::{HashSet, VecDeque};
use std::mem::take;
use std::sync::Arc;

use super::ownership::{self, Nearby};
use super::trial::Subject;
use super::{Interpreter, Judged};
use crate::error::ErrorKind;
use crate::input::Page;
use crate::read::ReadError;
use crate::read::page::{self, PageDiagram, PageRecord};
use crate::record::{Span, rule};

/// A part ends at the first heading after so many words.
const PART_WORDS: usize = 5_000;
/// With no heading it ends after so many.
const MAX_PART_WORDS: usize = 20_000;
/// What a record counts for beside its words.
const RECORD_OVERHEAD: usize = 20;
/// How many later records may have a say in whose the last diagrams of a part are.
const MAX_RIVALS: usize = 8;

/// What is yet to be judged of a page.
pub(crate) struct OpenPage {
    page: Arc<Page>,
    records: VecDeque<(PageRecord, Vec<Nearby>)>,
    drawings: Vec<PageDiagram>,
    /// The diagrams that an earlier part has kept or dismissed.
    settled: HashSet<usize>,
    /// Whether the page has nothing but moves.
    is_bare: bool,
    /// The runs of moves that no record carries a warning of.
    strays: Vec<Span>,
    /// All the records, if the page has turned out to be PGN.
    judged: Vec<Result<Judged, ReadError>>,
}

impl OpenPage {
    /// How many records the next part has, and how many after those may claim one of its diagrams.
    fn next_part(&self) -> (usize, usize) {
        let heading = |at: usize| self.records[at].0.context.headings().next().map(Arc::as_ptr);
        let (mut own, mut words) = (0, 0);
        while own < self.records.len()
            && (words < PART_WORDS || words < MAX_PART_WORDS && heading(own - 1) == heading(own))
        {
            words += RECORD_OVERHEAD + self.records[own].0.word_starts().count();
            own += 1;
        }
        let last = self.records.range(..own).flat_map(|it| &it.1).map(|it| it.index).max();
        let shares =
            |(_, nearby): &&(_, Vec<Nearby>)| nearby.iter().any(|it| Some(it.index) <= last);
        (own, self.records.range(own..).take(MAX_RIVALS).take_while(shares).count())
    }
}

impl Interpreter<'_> {
    /// Finds the records of a page, a post or a mail.
    pub fn open(&self, page: Arc<Page>) -> OpenPage {
        let mut found = page::scan(&page, self);
        let judged = self.bare_chess(&page, &found).inspect(|_| found = Default::default());
        let nearby = ownership::nearby(&found.records, &found.drawings, &page.text);
        OpenPage {
            page,
            records: found.records.into_iter().zip(nearby).collect(),
            drawings: found.drawings,
            settled: HashSet::new(),
            is_bare: found.is_bare,
            strays: found.unread,
            judged: judged.unwrap_or_default(),
        }
    }

    /// The page's next records in written order, and after the last the moves that belong to none.
    pub fn next_of(&self, open: &mut OpenPage) -> Option<Vec<Result<Judged, ReadError>>> {
        if !open.records.is_empty() {
            return Some(self.part(open));
        }
        let unread = |span: Span| {
            let error = ReadError::at(open.page.place(span.start).line, page::UNREAD_MOVES);
            Err(ReadError { kind: ErrorKind::UnreadMoves, ..error })
        };
        let mut rest = take(&mut open.judged);
        rest.extend(take(&mut open.strays).into_iter().map(unread));
        Some(rest).filter(|rest| !rest.is_empty())
    }

    fn part(&self, open: &mut OpenPage) -> Vec<Result<Judged, ReadError>> {
        let (own, rivals) = open.next_part();
        let mut subjects = Vec::new();
        // The rivals are tried now for the sake of the diagrams, and again in their own part.
        for (index, (record, nearby)) in open.records.range_mut(..own + rivals).enumerate() {
            let mut draft =
                if index < own { take(record.unpack()) } else { record.unpack().clone() };
            nearby.retain(|it| !open.settled.contains(&it.index));
            let figures = nearby.iter().map(|it| open.drawings[it.index].figure.clone());
            draft.sheet.figures = figures.collect();
            subjects.push(Subject::new(draft, record.context.clone(), &open.page, nearby.clone()));
        }
        open.records.drain(..own);
        let (choices, mut trials): (Vec<_>, Vec<_>) = self
            .identify_all(&subjects, open.is_bare, |it, choice| self.conclude(it, choice))
            .into_iter()
            .unzip();
        ownership::settle(&mut trials, open.drawings.len());
        open.settled.extend(subjects[..own].iter().flat_map(|it| &it.nearby).map(|it| it.index));
        for rival in trials.drain(own..) {
            for nearby in rival.diagrams.iter().map(|(nearby, _)| nearby).chain(&rival.start) {
                open.settled.remove(&nearby.index);
            }
        }
        let mut read = Vec::new();
        for ((subject, choice), trial) in subjects.iter().zip(choices).zip(trials) {
            let judged = self.finish(subject, choice, trial);
            // A record that is set aside or refused loses its warnings, so the page takes over
            // those about unread moves.
            let warnings = subject.draft.record.warnings.iter();
            let lost = warnings.filter(|it| judged.is_err() && it.is(rule::UNREAD_MOVES));
            open.strays.extend(lost.filter_map(|warning| warning.span.clone()));
            read.push(judged);
        }
        read
    }
}
