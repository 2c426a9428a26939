//! The list of records that `verify` prints, and how any message names a record's place.

use std::fmt::Write;

use super::plain;
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::{DiagramStatus, Ending, Source, Verdict, Winner};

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
        (Some(fault), _) => facts.push(format!("fault at {}", fault.cited())),
        (None, Some(turns)) => facts.push(counted(turns, "turn")),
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

/// Adds a record's other places to its row of the list.
pub(crate) fn list_copies([.., facts]: &mut [String; 4], copies: &[Source]) {
    if !copies.is_empty() {
        let (comma, places) = (if facts.is_empty() { "" } else { ", " }, copies.iter().map(place));
        let _ = write!(facts, "{comma}also at {}", places.collect::<Vec<_>>().join(" and "));
    }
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
