//! One record: its verdict, its fault, its boards and its turns.

use maud::{Markup, PreEscaped, html};

use super::boards::{Boards, Stock};
use super::summary::Summary;
use super::{Case, moves};
use crate::games::core::listed;
use crate::record::{ErrataState, Fault, Source};
use crate::repair::Repairs;
use crate::write::advice::{correction_note, help};
use crate::write::svg::Easel;

/// A record made ready for its page. Making one needs nothing of the site, so threads can.
pub(crate) struct Article {
    pub summary: Summary,
    pub body: Markup,
    pub stock: Stock,
}

/// Stands once in each article until its copies are known. Escaped text cannot look like it.
pub(crate) const PLACE_OF_COPIES: &str = "<!--copies-->";

pub(crate) fn copies(copies: &[Source]) -> Markup {
    html! { @for copy in copies { dt { "Also at" } dd { (copy.path) ":" (copy.lines[0]) } } }
}

/// A message, with what it has in backticks set as code.
fn worded(message: &str) -> Markup {
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// The turn, to open a sentence.
fn cited(fault: &Fault) -> String {
    if fault.number.is_some() { fault.cited() } else { format!("Turn {}", fault.turn) }
}

fn finding(fault: &Fault) -> Markup {
    html! {
        @if !fault.text.is_empty() { code { (fault.text) } " " }
        (worded(&fault.message)) " "
        small { (fault.rule) ", line " (fault.line) ", column " (fault.column) }
    }
}

fn advice(case: &Case, repairs: &Repairs) -> Markup {
    html! {
        @if let Some(help) = help(repairs, case.judged) {
            section.finding.advice { h2 { "Proposed correction" } p { (worded(&help)) } }
        } @else {
            p.finding {
                "A quick search found no correction of the moves"
                @if !repairs.repairs.is_empty() { ", so the slip may be in the diagram" }
                ". " code { "scoresheet repair" } " searches further."
            }
        }
    }
}

fn findings(case: &Case) -> Markup {
    let verdict = &case.judged.replay.verdict;
    html! {
        @if let Some(fault) = &verdict.fault {
            section.finding.fault {
                h2 { (cited(fault)) " is " (verdict.status) }
                p { (finding(fault)) }
            }
        }
        @if let Some(repairs) = case.repairs { (advice(case, repairs)) }
        @if let Some(note) = correction_note(case.judged) { p.finding.advice { (worded(&note)) } }
        @if verdict.errata == Some(ErrataState::Known) {
            p.finding { "The errata list this fault as known, with no correction." }
        }
        @if case.judged.game.is_none() {
            p.finding {
                "This game is not in the catalogue, so the record is not judged."
                @if !verdict.candidates.is_empty() { " It may be " (listed(&verdict.candidates, "or")) "." }
                @if let Some(likely) = &verdict.likely { " " (worded(&likely.in_words().replacen("with", "With", 1))) "." }
            }
        }
        @if !verdict.warnings.is_empty() {
            section.finding.warnings {
                h2 { "Warnings" }
                ul { @for warning in &verdict.warnings {
                    li { @if warning.turn > 0 { (cited(warning)) ": " } (finding(warning)) }
                } }
            }
        }
    }
}

fn particulars(case: &Case) -> Markup {
    let (record, verdict) = (&case.judged.record, &case.judged.replay.verdict);
    let sides = [&verdict.sides.first, &verdict.sides.second];
    let seat = |index: usize| {
        let words: Vec<&str> = record
            .players
            .get(index)
            .into_iter()
            .chain(sides[index].iter().filter(|side| side.len() > 1))
            .map(String::as_str)
            .collect();
        words.join(", ")
    };
    let seats = [("First player", seat(0)), ("Second player", seat(1))];
    html! {
        dl {
            @for (name, value) in seats.iter().filter(|(_, value)| !value.is_empty()) { dt { (name) } dd { (value) } }
            @for (name, value) in record.tags.iter() { dt { (name) } dd { (value) } }
            @if let Some(post) = &verdict.source.post { dt { "Published in" } dd { (post) } }
            @if let Some(url) = &verdict.source.url { dt { "Address" } dd { a href=(url) { (url) } } }
            (PreEscaped(PLACE_OF_COPIES))
            @for comment in &record.comments { dt { "Comment" } dd { (comment) } }
        }
    }
}

fn drawings_as_text(case: &Case, has_boards: bool) -> Markup {
    let undrawn =
        case.judged.record.diagrams.iter().filter(|diagram| diagram.unread || !has_boards);
    html! {
        @for diagram in undrawn.filter(|diagram| !diagram.text.is_empty()) {
            section.diagram { h2 { "A diagram that is not compared" } pre tabindex="0" { (diagram.text.join("\n")) } }
        }
    }
}

impl Article {
    pub fn of(case: &Case) -> Self {
        let summary = Summary::of(case);
        let easel = case
            .judged
            .game
            .as_deref()
            .zip(case.judged.replay.start.as_ref())
            .map(|(game, start)| Easel::new(game, start));
        let mut boards = easel.map(Boards::new);
        let body = html! {
            h1 { (summary.heading) }
            p.verdict { (summary.badges()) " " (summary.outcome) " " small { (summary.game) " · " (summary.place) } }
            (findings(case))
            @if let Some(boards) = &mut boards {
                div.play { div.stage { (boards.stepping(case)) } (moves::list(case)) }
                @for diagram in &case.judged.replay.verdict.diagrams { (boards.beside_diagram(case, diagram)) }
            } @else if case.judged.record.rows.is_empty() {
                (moves::list(case))
            } @else {
                (moves::rows(case))
            }
            (drawings_as_text(case, boards.is_some()))
            (particulars(case))
        };
        Self { summary, body, stock: boards.map(|boards| boards.stock).unwrap_or_default() }
    }
}
