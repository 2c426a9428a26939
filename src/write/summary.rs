//! The counts that close a run of `verify`.

use std::fmt::Write;

use super::missing::{Missing, MissingGames, lacks_start};
use super::plain::grouped;
use crate::error::Error;
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::{ErrataState, Status};

pub(crate) const STATUSES: [Status; 5] =
    [Status::Legal, Status::Illegal, Status::Unreadable, Status::Incomplete, Status::Unsupported];

/// What is counted beside the statuses, as a noun and the words after it.
const COUNTED: [(&str, &str); 5] = [
    ("record", " with a diagram that differs"),
    ("record", " corrected by the errata"),
    ("fault", " known to the errata"),
    ("warning", ""),
    ("record", " found in more than one place"),
];
/// Indexes of [`COUNTED`].
const WARNINGS: usize = 3;
const COPIED: usize = 4;

/// What a verdict adds to the summary. The default is that of a legal record with no warning.
#[derive(Default)]
pub(crate) struct Mark {
    /// An index of [`STATUSES`].
    status: usize,
    counted: [usize; COUNTED.len()],
    /// Whether the record is wrong, and not known to be.
    fails: bool,
    missing: Option<Box<Missing>>,
}

impl Mark {
    /// That of a legal record with so many warnings.
    pub fn legal(warnings: usize) -> Self {
        let mut mark = Self::default();
        mark.counted[WARNINGS] = warnings;
        mark
    }

    pub fn of(judged: &Judged) -> Self {
        let verdict = &judged.replay.verdict;
        let is = |state| usize::from(verdict.errata == Some(state));
        let (corrected, known) = (is(ErrataState::Corrected), is(ErrataState::Known));
        let is_unsupported = verdict.status == Status::Unsupported;
        Self {
            status: verdict.status as usize,
            counted: [verdict.has_mismatch().into(), corrected, known, verdict.warnings.len(), 0],
            fails: verdict.is_wrong() && known == 0,
            missing: (is_unsupported && !lacks_start(judged))
                .then(|| Box::new(Missing::of(judged))),
        }
    }
}

/// What became of a run's inputs.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub records: usize,
    /// Of those, the ones that fail a condition of the user's, and the ones that `--unique` drops.
    pub unmatched: usize,
    pub duplicates: usize,
    /// Files, parts and records that could not be read.
    pub errors: usize,
    /// The first of those.
    pub failures: Vec<Error>,
    pub files_not_text: usize,
    pub files_without_record: usize,
    /// Finds that the errata set aside.
    pub ignored: usize,
    /// Those that belong to no record.
    pub warnings: usize,
    /// Of those, the ones about text or parts that were not read.
    pub unread: Vec<Error>,
}

impl Tally {
    /// The records that were not chosen, in words, for each reason that some were not.
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        let reasons = [(self.unmatched, "not matching"), (self.duplicates, "duplicate")];
        let said = |(count, why)| format!("{} left out as {why}", counted(count, "record"));
        reasons.into_iter().filter(|(count, _)| *count > 0).map(said)
    }

    /// Whether something could not be read, or there was nothing to read.
    pub fn has_failed(&self) -> bool {
        self.errors > 0 || self.records + self.ignored == 0
    }
}

#[derive(Default)]
pub(crate) struct Summary {
    by_status: [usize; 5],
    counted: [usize; COUNTED.len()],
    has_failure: bool,
    missing: MissingGames,
    /// How many records are of those games.
    unknown: usize,
    pub inputs: Tally,
}

impl Summary {
    pub fn add(&mut self, mark: Mark) {
        self.by_status[mark.status] += 1;
        self.counted.iter_mut().zip(mark.counted).for_each(|(sum, more)| *sum += more);
        self.has_failure |= mark.fails;
        self.unknown += usize::from(mark.missing.is_some());
        mark.missing.into_iter().for_each(|record| self.missing.add(*record));
    }

    /// `copied` records stand in more than one place.
    pub fn close(&mut self, inputs: Tally, copied: usize) {
        self.counted[COPIED] = copied;
        self.counted[WARNINGS] += inputs.warnings;
        self.inputs = inputs;
    }

    pub fn records(&self) -> usize {
        self.by_status.iter().sum()
    }

    pub fn fails(&self, is_strict: bool) -> bool {
        let doubts = self.by_status[Status::Incomplete as usize]
            + self.by_status[Status::Unsupported as usize]
            + self.counted[WARNINGS];
        self.has_failure || is_strict && doubts > 0
    }

    pub fn text(&self, names_all_missing: bool) -> String {
        self.counts() + &self.missing.text(names_all_missing)
    }

    /// A line for the statuses, and one for each other thing that there is to count.
    pub fn counts(&self) -> String {
        let counts = STATUSES
            .iter()
            .zip(self.by_status)
            .filter(|(status, count)| *count > 0 || **status == Status::Legal);
        let counts: Vec<String> =
            counts.map(|(status, count)| format!("{} {status}", grouped(count))).collect();
        let mut out = format!("{}: {}\n", counted(self.records(), "record"), counts.join(", "));
        out.extend(self.inputs.left_out().map(|line| line + "\n"));
        let Tally { errors, files_not_text, files_without_record, ignored, .. } = self.inputs;
        let lines = self.counted.into_iter().zip(COUNTED).chain([
            (ignored, ("find", " set aside by the errata")),
            (files_not_text, ("file", " skipped as not text")),
            (files_without_record, ("file", " with no record")),
            (errors, ("input", " that could not be read")),
            (
                self.by_status[Status::Unsupported as usize] - self.unknown,
                ("record", " not checked, since the start is unknown"),
            ),
            (self.unknown, ("record", " not checked, since the game is unknown")),
        ]);
        for (count, (noun, what)) in lines.filter(|(count, _)| *count > 0) {
            let _ = writeln!(out, "{}{what}", counted(count, noun));
        }
        out
    }
}
