//! The list of records and the counts that close a run of `verify`.

use std::collections::HashMap;
use std::fmt::Write;

use super::plain::{self, count_of, grouped};
use crate::record::{DiagramStatus, Ending, ErrataState, Source, Status, Verdict, Winner};

const STATUSES: [Status; 5] =
    [Status::Legal, Status::Illegal, Status::Unreadable, Status::Incomplete, Status::Unsupported];
/// How many missing games are named, and how many are counted separately at all.
const TITLES_SHOWN: usize = 20;
const TITLES_KEPT: usize = 10_000;

/// What a verdict adds to the summary.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    status: Status,
    has_mismatch: bool,
    warnings: usize,
    errata: Option<ErrataState>,
    is_copied: bool,
    missing_game: Option<String>,
}

impl Mark {
    /// That of a legal record with no warning.
    pub const CLEAN: Self = Self {
        status: Status::Legal,
        has_mismatch: false,
        warnings: 0,
        errata: None,
        is_copied: false,
        missing_game: None,
    };

    pub fn of(verdict: &Verdict) -> Self {
        let title = || verdict.source.title.clone().unwrap_or_else(|| "(no title)".to_owned());
        Self {
            status: verdict.status,
            has_mismatch: verdict.has_mismatch(),
            warnings: verdict.warnings.len(),
            errata: verdict.errata,
            is_copied: !verdict.copies.is_empty(),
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
    mismatches: usize,
    warnings: usize,
    known: usize,
    corrected: usize,
    copied: usize,
    /// Records that are wrong, and not known to be.
    failures: usize,
    /// By title in lower case: the title as first seen, and its records.
    missing_games: HashMap<String, (String, usize)>,
    pub inputs: Tally,
}

impl Summary {
    pub fn add(&mut self, mark: Mark) {
        self.by_status[mark.status as usize] += 1;
        self.mismatches += usize::from(mark.has_mismatch);
        self.warnings += mark.warnings;
        self.known += usize::from(mark.errata == Some(ErrataState::Known));
        self.corrected += usize::from(mark.errata == Some(ErrataState::Corrected));
        self.copied += usize::from(mark.is_copied);
        self.failures += usize::from(
            (mark.status.is_faulty() || mark.has_mismatch)
                && mark.errata != Some(ErrataState::Known),
        );
        if let Some(title) = mark.missing_game {
            let title: String = title.chars().take(120).collect();
            let is_full = self.missing_games.len() >= TITLES_KEPT
                && !self.missing_games.contains_key(&title.to_lowercase());
            let title = if is_full { "(other titles)".to_owned() } else { title };
            self.missing_games.entry(title.to_lowercase()).or_insert((title, 0)).1 += 1;
        }
    }

    pub fn records(&self) -> usize {
        self.by_status.iter().sum()
    }

    pub fn fails(&self, is_strict: bool) -> bool {
        let doubts = self.by_status[Status::Incomplete as usize]
            + self.by_status[Status::Unsupported as usize]
            + self.warnings
            + self.inputs.warnings;
        self.failures > 0 || is_strict && doubts > 0
    }

    pub fn text(&self) -> String {
        let counts = STATUSES
            .iter()
            .zip(self.by_status)
            .filter(|(status, count)| *count > 0 || **status == Status::Legal);
        let counts: Vec<String> =
            counts.map(|(status, count)| format!("{} {status}", grouped(count))).collect();
        let mut out = format!("{}: {}\n", count_of(self.records(), "record"), counts.join(", "));
        for (count, noun, what) in [
            (self.mismatches, "record", " with a diagram that differs"),
            (self.corrected, "record", " corrected by the errata"),
            (self.known, "fault", " known to the errata"),
            (self.warnings + self.inputs.warnings, "warning", ""),
            (self.copied, "record", " found in more than one place"),
            (self.inputs.files_not_text, "file", " skipped as not text"),
            (self.inputs.files_without_record, "file", " with no record"),
            (self.inputs.errors, "input", " that could not be read"),
        ] {
            if count > 0 {
                let _ = writeln!(out, "{}{what}", count_of(count, noun));
            }
        }
        let mut missing: Vec<&(String, usize)> = self.missing_games.values().collect();
        missing.sort_by_key(|(title, count)| (std::cmp::Reverse(count), title));
        if !missing.is_empty() {
            out.push_str("games that are missing, by title:\n");
        }
        for (title, count) in missing.iter().take(TITLES_SHOWN) {
            let _ = writeln!(out, "{:>7}  {}", grouped(*count), plain::line(title));
        }
        if missing.len() > TITLES_SHOWN {
            let _ = writeln!(
                out,
                "         and {}",
                count_of(missing.len() - TITLES_SHOWN, "more title")
            );
        }
        out
    }
}

/// `diary.txt:274`.
pub(crate) fn place(source: &Source) -> String {
    format!("{}:{}", plain::line(&source.path), source.lines[0])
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
    let cause = if verdict.ending == Ending::Claimed {
        String::new()
    } else {
        format!(" by {}", verdict.ending)
    };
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
