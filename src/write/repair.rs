//! Corrections, for people and as JSON.

use std::fmt::Write;

use annotate_snippets::Level;
use serde_json::json;

use super::advice::{edits_in_words, outcome, places_in_diagram};
use super::diagnostic::Reporter;
use super::plain;
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::{FORMAT, Verdict};
use crate::repair::{Proposal, Repairs, Splice};

/// How many proposals the text shows.
const SHOWN: usize = 10;
/// How much of a long line is shown on each side of a change, in bytes.
const CONTEXT: usize = 60;

/// The lines that splices touch, as they are and as they would be.
fn patch(judged: &Judged, splices: &[Splice]) -> String {
    let (page, mut out, mut rest) = (&judged.origin.page, String::new(), splices);
    let text = &page.text;
    while let Some((first, _)) = rest.first() {
        let near = text.ceil_char_boundary(first.start.saturating_sub(CONTEXT));
        let start = text[near..first.start].rfind('\n').map_or(near, |at| near + at + 1);
        let far = text.floor_char_boundary(first.end + 2 * CONTEXT);
        let end = text[first.end..far].find('\n').map_or(far, |at| first.end + at);
        let (these, later) =
            rest.split_at(rest.iter().take_while(|(span, _)| span.end <= end).count().max(1));
        let mut new = text[start..end].to_owned();
        these
            .iter()
            .rev()
            .for_each(|(span, put)| new.replace_range(span.start - start..span.end - start, put));
        let line = page.place(first.start).line;
        let _ = writeln!(out, "{line:>8} - {}", plain::lines(text[start..end].trim_end()));
        out.extend(plain::lines(new.trim_end()).lines().map(|new| format!("{line:>8} + {new}\n")));
        rest = later;
    }
    out
}

fn proposal(number: usize, proposal: &Proposal, judged: &Judged) -> String {
    if proposal.edits.is_empty() {
        return format!(
            "{number:>2}. the moves are right, and the diagram is wrong at {}\n",
            plain::line(&places_in_diagram(proposal).unwrap_or_default())
        );
    }
    let warnings = if proposal.warnings > 0 {
        format!(", with {}", counted(proposal.warnings, "warning"))
    } else {
        String::new()
    };
    let head = format!(
        "{} ({}): {}{warnings}",
        edits_in_words(&proposal.edits),
        counted(proposal.characters, "character"),
        outcome(proposal, judged)
    );
    format!("{number:>2}. {}\n{}", plain::line(&head), patch(judged, &proposal.splices))
}

/// The fault, then each proposal as a patch, or what was searched in vain.
pub(crate) fn text(reporter: &Reporter, repairs: &Repairs) -> String {
    let mut out = reporter.errors(Level::ERROR, Vec::new(), false);
    if repairs.tied > 1 {
        let _ = writeln!(
            out,
            "{} corrections fit equally well; the record cannot tell them apart:",
            repairs.tied
        );
    }
    if repairs.first().is_none() {
        out += "no correction of the moves was found\n";
        if repairs.searched.is_empty() {
            out += "  nothing was searched, since the fault is not in a move\n";
        } else {
            let _ = writeln!(out, "  searched: {}", repairs.searched.join("; "));
        }
        let best = repairs.best_attempt.as_ref().map(|best| {
            let (edits, legal) = (edits_in_words(&best.edits), counted(best.legal_turns, "turn"));
            format!("with {edits}, {legal} are legal, but {}", best.stops_at)
        });
        let best = best.as_deref().unwrap_or("none gets further than the record as it stands");
        let _ = writeln!(out, "  best attempt: {}", plain::line(best));
    }
    let shown = repairs
        .repairs
        .iter()
        .zip(1..)
        .filter(|(each, number)| *number <= SHOWN || each.edits.is_empty());
    out.extend(shown.map(|(each, number)| proposal(number, each, reporter.judged)));
    if repairs.budget_ran_out && repairs.repairs.first().is_none_or(|first| first.characters > 1) {
        out += "  the search ran out of steps before it had tried everything\n";
    }
    out + "\n"
}

pub(crate) fn json(verdict: &Verdict, repairs: &Repairs) -> Vec<u8> {
    let head = json!({"format": FORMAT, "source": verdict.source, "game": verdict.game, "status": verdict.status, "fault": verdict.fault});
    super::json::joined([head, json!(repairs)])
}
