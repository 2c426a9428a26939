//! What was found in a record: its fault, a correction, and its warnings.

use maud::{Markup, html};
use similar::DiffOp;

use super::Case;
use super::numbers::Numbers;
use super::summary::Lack;
use super::words::{worded, written};
use crate::errata::Edit;
use crate::games::core::listed;
use crate::input::common_length;
use crate::record::{ErrataState, Fault, Record, Status, difference, is_citable, rule};
use crate::repair::Repairs;
use crate::write::advice::outcome;

/// The number that the list gives the fault's turn, where that says more than the turn's count.
fn listed_number(fault: &Fault, numbers: &Numbers) -> Option<String> {
    let number = numbers.at(fault.turn.checked_sub(1)?).filter(|_| !fault.is(rule::BAD_SETUP))?;
    (number.is_second || number.row != fault.turn as u64 || numbers.is_paired)
        .then(|| number.to_string())
}

fn fault_section(fault: &Fault, status: Status, numbers: &Numbers) -> Markup {
    let number = fault.number.clone().or_else(|| listed_number(fault, numbers));
    let fault = Fault { number, ..fault.clone() };
    let is_numbered = fault.number.is_some();
    html! {
        section.finding.fault {
            h2 { @if is_numbered { (written(&fault.cited())) } @else { "Turn " (fault.turn) } " is " (status) }
            p { (reason(&fault, !(is_numbered && is_citable(&fault.text)))) }
        }
    }
}

fn reason(fault: &Fault, shows_text: bool) -> Markup {
    html! {
        @if shows_text && !fault.text.is_empty() { code { (fault.text) } " " }
        (worded(&fault.message)) " "
        small { (fault.rule) ", line " (fault.line) ", column " (fault.column) }
    }
}

/// Both texts, with a mark on what only one has: whole words, or the letters in which they differ.
fn changes(texts: [&str; 2]) -> [Markup; 2] {
    let words = texts.map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut sides: [Vec<String>; 2] = Default::default();
    for op in difference::between(&words[0], &words[1]) {
        let [old, new] = [words[0][op.old_range()].join(" "), words[1][op.new_range()].join(" ")];
        let head = common_length(old.chars(), new.chars());
        let tail = common_length(old[head..].chars().rev(), new[head..].chars().rev());
        for (side, text) in sides.iter_mut().zip([old, new]).filter(|(_, text)| !text.is_empty()) {
            let end = text.len() - tail;
            let is_changed = !matches!(op, DiffOp::Equal { .. }) && head < end;
            let markup = html! { (text[..head]) @if is_changed { mark { (text[head..end]) } } (text[end..]) };
            side.push(markup.into_string());
        }
    }
    sides.map(|side| maud::PreEscaped(side.join(" ")))
}

pub(crate) fn edits(edits: &[Edit], numbers: &Numbers) -> Markup {
    html! {
        ul.edits { @for Edit { turn, from, to } in edits { li {
            @let [old, new] = changes([from, to]);
            @let number = turn.checked_sub(1).and_then(|index| numbers.at(index));
            b { @if let Some(number) = number { (number) } @else { "Turn " (turn) ":" } } " "
            @if from.is_empty() {
                "insert " ins { (new) }
            } @else if to.is_empty() {
                "leave out " del { (old) }
            } @else {
                del { (old) } " → " ins { (new) }
            }
        } } }
    }
}

fn advice(case: &Case, repairs: &Repairs, numbers: &Numbers) -> Markup {
    html! {
        @if let Some(first) = repairs.first() {
            section.finding.advice {
                h2 { "Proposed correction" }
                (edits(&first.edits, numbers))
                p { "Then " (outcome(first, case.judged)) "." @if repairs.tied > 1 { " Other corrections fit as well." } }
            }
        } @else {
            p.finding {
                "A quick search found no correction of the moves"
                @if !repairs.repairs.is_empty() { ", so the slip may be in the diagram" }
                ". " code { "scoresheet repair" } " searches further."
            }
        }
    }
}

fn not_judged(case: &Case, lack: Lack, game: &str) -> Markup {
    let verdict = &case.judged.replay.verdict;
    html! {
        p.finding {
            @match lack {
                Lack::Rules => { "There are no rules for " b { (game) } },
                Lack::Name => "The game is not recognised",
            }
            ", so the record is not judged."
            @if !verdict.candidates.is_empty() { " It may be " (listed(&verdict.candidates, "or")) "." }
            @if let Some(likely) = &verdict.likely { " " (worded(&likely.in_words().replacen("with", "With", 1))) "." }
        }
    }
}

/// What bears on the verdict.
pub(super) fn of_verdict(case: &Case, numbers: &Numbers, lack: Option<Lack>, game: &str) -> Markup {
    let verdict = &case.judged.replay.verdict;
    html! {
        @if let Some(fault) = &verdict.fault { (fault_section(fault, verdict.status, numbers)) }
        @if let Some(repairs) = case.repairs { (advice(case, repairs, numbers)) }
        @if let Some(errata) = &case.judged.errata {
            section.finding.corrected[errata.state == ErrataState::Corrected] {
                @if errata.state == ErrataState::Corrected {
                    h2 { "Shown as the errata correct it" }
                    (edits(&errata.edits, &Numbers::of(&errata.published)))
                } @else {
                    p { "The errata list this fault as known, with no correction." }
                }
                @if !errata.note.is_empty() { p { (worded(&errata.note)) } }
            }
        }
        @if let Some(lack) = lack { (not_judged(case, lack, game)) }
    }
}

pub(super) fn warnings(record: &Record, warnings: &[Fault], numbers: &Numbers) -> Markup {
    html! {
        @if !warnings.is_empty() {
            section.finding.warnings {
                h2 { "Warnings" }
                ul { @for warning in warnings { li {
                    @let turn = record.turns.get(warning.turn.wrapping_sub(1));
                    @let cited = numbers.cite(record, warning.turn);
                    @if warning.turn > 0 { "At " (cited) ": " }
                    @let is_said = turn.is_some_and(|turn| turn.written() == warning.text);
                    (reason(warning, !(is_said && cited.ends_with(&warning.text))))
                } } }
            }
        }
    }
}
