//! What `diff` prints.

use serde_json::json;
use similar::udiff::UnifiedHunkHeader;

use super::board::Painter;
use super::listing::place;
use super::plain;
use crate::games::core::counted;
use crate::record::{DiagramStatus, FORMAT, Verdict, difference};
use crate::referee::comparison::Comparison;

/// A record's comparisons, ready to be written.
pub(crate) struct Compared<'a> {
    pub verdict: &'a Verdict,
    pub painter: Painter<'a>,
    pub comparisons: &'a [Comparison],
    /// The other file, if the comparison is not with the record's own diagrams.
    pub against: Option<&'a str>,
    /// The turns of both records, a line each, if the other file is a transcript.
    pub transcripts: Option<[String; 2]>,
}

impl Compared<'_> {
    fn finding(&self, comparison: &Comparison) -> String {
        let other = self.against.unwrap_or("the diagram");
        let turn = comparison.after_turn;
        let mut finding = match (comparison.status, self.verdict.fault_in_words()) {
            (DiagramStatus::Match, _) => format!("the position after turn {turn} matches {other}"),
            (DiagramStatus::Mismatch, _) if comparison.differences.is_empty() => {
                format!("the last position matches {other}, but the moves do not")
            }
            (DiagramStatus::Mismatch, _) => {
                format!(
                    "the position after turn {turn} differs from {other} in {}",
                    counted(comparison.differences.len(), "place")
                )
            }
            (_, Some(fault)) => format!("{other} is not reached, since {fault}"),
            (_, None) => format!("{other} is not reached, since turns are missing"),
        };
        finding
            .extend(comparison.matches_turn.map(|turn| format!("; it matches after turn {turn}")));
        if let Some((turn, texts)) = comparison.parts_at_turn.zip(comparison.parting.as_ref()) {
            let [ours, theirs] = texts
                .each_ref()
                .map(|text| text.as_ref().map_or("nothing".to_owned(), |text| format!("`{text}`")));
            finding += &format!("; they part at turn {turn}, with {ours} against {theirs}");
        }
        let (place, game) = (place(&self.verdict.source), self.painter.game.id());
        plain::line(&format!("{place}: {game}: {finding}")).into_owned()
    }

    pub fn text(&self) -> String {
        let one = |comparison: &Comparison| {
            let ours = if comparison.status == DiagramStatus::Unreached {
                "last legal"
            } else {
                "reached"
            };
            let heads = [ours, if self.against.is_some() { "other" } else { "published" }];
            let lines = self.painter.comparison(
                heads,
                [&comparison.reached, &comparison.published],
                &comparison.differences,
            );
            format!("{}\n\n{}\n\n", self.finding(comparison), lines.join("\n"))
        };
        self.comparisons.iter().map(one).collect()
    }

    /// A unified diff from what was reached to what was published; nothing where they agree. It is
    /// for reading: its sides are drawn by us, and are no files.
    pub fn unified(&self) -> String {
        let one = |comparison: &Comparison| {
            let drawn = [&comparison.reached, &comparison.published]
                .map(|position| self.painter.lines(position, &[]).join("\n") + "\n");
            let turns = self.transcripts.clone().unwrap_or_default();
            let [old, new] = [0, 1].map(|side| plain::lines(&turns[side]) + &drawn[side]);
            let source = place(&self.verdict.source);
            let heads = [
                format!("{source}\t(reached)"),
                self.against.map_or(format!("{source}\t(published)"), |path| {
                    plain::line(path).into_owned()
                }),
            ];
            let context = if self.transcripts.is_some() { 3 } else { drawn[0].lines().count() };
            let patch = patch([&old, &new], &heads, context);
            if comparison.status == DiagramStatus::Unreached {
                format!("{}\n{patch}", self.finding(comparison))
            } else {
                patch
            }
        };
        self.comparisons
            .iter()
            .filter(|comparison| comparison.status != DiagramStatus::Match)
            .map(one)
            .collect()
    }

    /// One line for each comparison.
    pub fn json(&self) -> Vec<u8> {
        let one = |comparison: &Comparison| {
            let verdict = self.verdict;
            let head = json!({"format": FORMAT, "source": verdict.source, "game": verdict.game, "against": self.against});
            let errata = verdict.errata.map(|state| json!({"errata": state}));
            super::json::joined([
                head,
                json!(comparison),
                json!({"fault": verdict.fault}),
                json!(errata),
            ])
        };
        self.comparisons.iter().flat_map(one).collect()
    }
}

/// A unified diff with so many lines of context; nothing if the texts are equal.
fn patch(texts: [&str; 2], heads: &[String; 2], context: usize) -> String {
    let [old, new] = texts.map(|text| text.lines().collect::<Vec<_>>());
    let mut hunks = String::new();
    for ops in similar::group_diff_ops(difference::between(&old, &new), context) {
        hunks += &format!("{}\n", UnifiedHunkHeader::new(&ops));
        for change in ops.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            hunks += &format!("{}{}\n", change.tag(), change.value());
        }
    }
    if hunks.is_empty() { hunks } else { format!("--- {}\n+++ {}\n{hunks}", heads[0], heads[1]) }
}
