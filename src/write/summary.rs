//! The list of records and the counts that close a run of `verify`.

use std::collections::HashMap;
use std::fmt::Write;

use super::plain::{self, count_of, grouped};
use crate::interpret::Judged;
use crate::record::{DiagramStatus, Ending, ErrataState, Source, Status, Verdict, Winner};

const STATUSES: [Status; 5] =
    [Status::Legal, Status::Illegal, Status::Unreadable, Status::Incomplete, Status::Unsupported];
/// How many missing games are named, and how many are counted separately at all.
const TITLES_SHOWN: usize = 20;
const TITLES_KEPT: usize = 10_000;

/// What is counted beside the statuses, as a noun and the words after it.
const COUNTED: [(&str, &str); 5] = [
    ("record", " with a diagram that differs"),
    ("record", " corrected by the errata"),
    ("fault", " known to the errata"),
    ("warning", ""),
    ("record", " found in more than one place"),
];
const WARNINGS: usize = 3;

/// What a verdict adds to the summary. The default is that of a legal record with no warning.
#[derive(Default)]
pub(crate) struct Mark {
    /// An index of [`STATUSES`].
    status: usize,
    counted: [usize; COUNTED.len()],
    /// Whether the record is wrong, and not known to be.
    fails: bool,
    missing_game: Option<String>,
}

impl Mark {
    pub fn of(verdict: &Verdict) -> Self {
        let title = || verdict.source.title.clone().unwrap_or_else(|| "(no title)".to_owned());
        let is = |state| usize::from(verdict.errata == Some(state));
        let (corrected, known) = (is(ErrataState::Corrected), is(ErrataState::Known));
        let (differs, is_copied) = (verdict.has_mismatch(), !verdict.copies.is_empty());
        Self {
            status: verdict.status as usize,
            counted: [differs.into(), corrected, known, verdict.warnings.len(), is_copied.into()],
            fails: verdict.is_wrong() && known == 0,
            missing_game: (verdict.status == Status::Unsupported).then(title),
        }
    }
}

/// What became of a run's inputs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub records: usize,
    /// Files, parts and records that could not be read.
    pub errors: usize,
    pub files_not_text: usize,
    pub files_without_record: usize,
    /// Those that belong to no record.
    pub warnings: usize,
}

impl Tally {
    /// Whether something could not be read, or there was nothing to read.
    pub fn has_failed(&self) -> bool {
        self.errors > 0 || self.records == 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Summary {
    by_status: [usize; 5],
    counted: [usize; COUNTED.len()],
    has_failure: bool,
    /// By title in lower case: the title as first seen, and its records.
    missing_games: HashMap<String, (String, usize)>,
    pub inputs: Tally,
}

impl Summary {
    pub fn add(&mut self, mark: Mark) {
        self.by_status[mark.status] += 1;
        self.counted.iter_mut().zip(mark.counted).for_each(|(sum, more)| *sum += more);
        self.has_failure |= mark.fails;
        if let Some(title) = mark.missing_game {
            let title: String = title.chars().take(120).collect();
            let is_full = self.missing_games.len() >= TITLES_KEPT
                && !self.missing_games.contains_key(&title.to_lowercase());
            let title = if is_full { "(other titles)".to_owned() } else { title };
            self.missing_games.entry(title.to_lowercase()).or_insert((title, 0)).1 += 1;
        }
    }

    pub fn close(&mut self, inputs: Tally) {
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

    pub fn text(&self) -> String {
        let counts = STATUSES
            .iter()
            .zip(self.by_status)
            .filter(|(status, count)| *count > 0 || **status == Status::Legal);
        let counts: Vec<String> =
            counts.map(|(status, count)| format!("{} {status}", grouped(count))).collect();
        let mut out = format!("{}: {}\n", count_of(self.records(), "record"), counts.join(", "));
        let Tally { errors, files_not_text, files_without_record, .. } = self.inputs;
        let lines = self.counted.into_iter().zip(COUNTED).chain([
            (files_not_text, ("file", " skipped as not text")),
            (files_without_record, ("file", " with no record")),
            (errors, ("input", " that could not be read")),
        ]);
        for (count, (noun, what)) in lines.filter(|(count, _)| *count > 0) {
            let _ = writeln!(out, "{}{what}", count_of(count, noun));
        }
        let mut missing: Vec<&(String, usize)> = self.missing_games.values().collect();
        missing.sort_by_key(|(title, count)| (std::cmp::Reverse(count), title));
        if !missing.is_empty() {
            out.push_str("games that are missing, by title:\n");
        }
        for (title, count) in missing.iter().take(TITLES_SHOWN) {
            let _ = writeln!(out, "{:>7}  {}", grouped(*count), plain::line(title));
        }
        if let more @ 1.. = missing.len().saturating_sub(TITLES_SHOWN) {
            let _ = writeln!(out, "         and {}", count_of(more, "more title"));
        }
        out
    }
}

/// `diary.txt:274`.
pub(crate) fn place(source: &Source) -> String {
    format!("{}:{}", plain::line(&source.path), source.lines[0])
}

impl Judged {
    pub(crate) fn place(&self) -> String {
        place(self.record.found_at())
    }
}

/// A record's row of the list: its status, its place, its game, and the rest in words.
pub(crate) fn listing(verdict: &Verdict) -> [String; 4] {
    let mut facts = Vec::new();
    match (&verdict.fault, verdict.turn_count) {
        (Some(fault), _) => facts.push(format!("fault at turn {}", fault.turn)),
        (None, Some(turns)) => facts.push(count_of(turns, "turn")),
        (None, None) if verdict.candidates.is_empty() => {}
        (None, None) => facts.push(format!("perhaps {}", verdict.candidates.join(" or "))),
    }
    let has = |status| verdict.diagrams.iter().any(|diagram| diagram.status == status);
    if has(DiagramStatus::Mismatch) {
        facts.push("diagram differs".to_owned());
    } else if has(DiagramStatus::Match) && !has(DiagramStatus::Unreached) {
        facts.push("diagram matches".to_owned());
    }
    let cause = (verdict.ending != Ending::Claimed).then(|| format!(" by {}", verdict.ending));
    let cause = cause.unwrap_or_default();
    facts.extend(verdict.winner.map(|winner| match winner {
        Winner::Draw => format!("drawn{cause}"),
        seat => format!("{seat} player wins{cause}"),
    }));
    facts.extend(verdict.errata.map(|state| format!("{state} (errata)")));
    facts.extend((!verdict.copies.is_empty()).then(|| {
        format!("also at {}", verdict.copies.iter().map(place).collect::<Vec<_>>().join(" and "))
    }));
    let game = verdict
        .game
        .clone()
        .or(verdict.source.title.as_ref().map(|title| format!("\"{title}\"")))
        .unwrap_or_else(|| "?".to_owned());
    [
        verdict.status.to_string(),
        place(&verdict.source),
        plain::line(&game).into_owned(),
        plain::line(&facts.join(", ")).into_owned(),
    ]
}

/// Rows in columns, two spaces apart.
pub(crate) fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60)
    });
    let line = |row: &[String; N]| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
