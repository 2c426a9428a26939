//! One record: its verdict, its fault, its boards and its turns.

use maud::{Markup, PreEscaped, html};

use super::boards::{Boards, Stock};
use super::numbers::Numbers;
use super::summary::Summary;
use super::words::{is_web_address, linked};
use super::{Case, findings, moves, rows};
use crate::record::Source;
use crate::write::listing::place;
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
    html! { @for copy in copies { dt { "Also at" } dd { (place(copy)) } } }
}

/// The post, as a link if it has an address.
fn post(source: &Source) -> Option<Markup> {
    match (source.url.as_deref().filter(|url| is_web_address(url)), source.post.as_deref()) {
        (Some(url), post) => Some(html! { a href=(url) { (post.unwrap_or(url)) } }),
        (None, post) => post.map(|post| html! { (post) }),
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
    let is_tagged = ["White", "PW"].iter().any(|name| record.tags.get(name).is_some());
    let seats = [("First player", seat(0)), ("Second player", seat(1))];
    let is_blank = |value: &str| value.chars().all(|c| "?.-* ".contains(c));
    let tags = record.tags.iter().filter(|(_, value)| !is_blank(value));
    html! {
        dl {
            @for (name, value) in seats.iter().filter(|(_, value)| !is_tagged && !value.is_empty()) { dt { (name) } dd { (value) } }
            @for (name, value) in tags { dt { (name) } dd { (linked(value)) } }
            (PreEscaped(PLACE_OF_COPIES))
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
    /// The excerpt of its source may be empty.
    pub fn of(case: &Case, excerpt: Markup) -> Self {
        let (record, replay) = (&case.judged.record, &case.judged.replay);
        let numbers = Numbers::of(case.judged);
        let summary = Summary::numbered(case.judged, &numbers);
        let start = case.judged.game.as_deref().zip(replay.start.as_ref());
        let mut boards = start.map(|(game, start)| Boards::new(Easel::new(game, start)));
        let turns = match boards.is_some() || record.rows.is_empty() {
            true => moves::list(case, &numbers, boards.as_mut()),
            false => rows::list(record),
        };
        let body = html! {
            h1 { (summary.heading) }
            p.verdict {
                (summary.badges()) " " (summary.outcome) " "
                small {
                    @if summary.game != summary.heading { (summary.game) " · " }
                    @if let Some(post) = post(&replay.verdict.source) { (post) " · " }
                    (summary.place)
                }
            }
            div.play {
                div.findings { (findings::of_verdict(case, &numbers, summary.lack, &summary.game)) }
                @if let Some(boards) = &boards { div.stage { (boards.stepping()) } }
                (turns)
            }
            (findings::warnings(record, &replay.verdict.warnings, &numbers))
            @if let Some(boards) = &mut boards {
                @for diagram in &replay.verdict.diagrams { (boards.beside_diagram(case, &numbers, diagram)) }
            }
            (drawings_as_text(case, boards.is_some()))
            (excerpt)
            (particulars(case))
        };
        Self { summary, body, stock: boards.map(|boards| boards.stock).unwrap_or_default() }
    }
}
