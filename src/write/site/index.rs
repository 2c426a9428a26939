//! The front page: counts by game and verdict, and the list of records.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::frame::document;
use crate::record::Status;
use crate::write::plain::count_of;
use crate::write::view::{Summary, badge};

/// The worst first, which is how the list sorts.
const STATUSES: [Status; 5] =
    [Status::Illegal, Status::Unreadable, Status::Incomplete, Status::Unsupported, Status::Legal];
/// The rows shown at once. The others wait in a template, which a browser does not lay out.
const BATCH: usize = 200;

/// A record of the list.
pub(super) struct Listing {
    pub summary: Summary,
    pub link: String,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_status: [usize; STATUSES.len()],
    differing: usize,
}

fn rank(status: Status) -> usize {
    STATUSES.iter().position(|known| *known == status).unwrap_or(0)
}

impl Counts {
    fn add(&mut self, summary: &Summary) {
        self.total += 1;
        self.by_status[rank(summary.status)] += 1;
        self.differing += usize::from(summary.diagram_differs);
    }

    /// The statuses that occur, with their counts.
    fn statuses(&self) -> impl Iterator<Item = (Status, usize)> {
        STATUSES.into_iter().zip(self.by_status).filter(|(_, count)| *count > 0)
    }
}

fn row(number: usize, Listing { summary, link }: &Listing) -> Markup {
    let key = 2 * rank(summary.status) + usize::from(!summary.diagram_differs);
    html! {
        tr {
            td { (number) }
            td { a href=(link) { (summary.heading) } " " small { (summary.place) } }
            td { (summary.game) }
            td { @if let Some(turns) = summary.turns { (turns) } }
            td data-key=(key) { (summary.badges()) }
            td { (summary.outcome) }
        }
    }
}

fn counts_by_game(all: &Counts, by_game: &BTreeMap<&str, Counts>) -> Markup {
    let figure = |count: usize| html! { td { @if count > 0 { (count) } } };
    html! {
        details.counts {
            summary { "Counts by game" }
            div.scrolls tabindex="0" {
                table {
                    thead { tr {
                        th { "Game" } th { "records" }
                        @for (status, _) in all.statuses() { th { (status) } }
                        @if all.differing > 0 { th { "diagram differs" } }
                    } }
                    tbody { @for (game, counts) in by_game { tr {
                        th scope="row" { (game) } (figure(counts.total))
                        @for (status, _) in all.statuses() { (figure(counts.by_status[rank(status)])) }
                        @if all.differing > 0 { (figure(counts.differing)) }
                    } } }
                }
            }
        }
    }
}

fn filters(all: &Counts, by_game: &BTreeMap<&str, Counts>) -> Markup {
    html! {
        form #filters {
            label { "Game" select name="game" {
                option value="" { "All games" }
                @for (game, counts) in by_game { option value=(game) { (game) " (" (counts.total) ")" } }
            } }
            label { "Verdict" select name="verdict" {
                option value="" { "All verdicts" }
                @for (status, count) in all.statuses() { option value=(status) { (status) " (" (count) ")" } }
                @if all.differing > 0 { option value="mismatch" { "diagram differs (" (all.differing) ")" } }
            } }
            label { "Search" input type="search" name="search" placeholder="Title, player or file"; }
        }
    }
}

pub(super) fn page(listings: &[Listing]) -> Markup {
    let (mut all, mut by_game) = (Counts::default(), BTreeMap::<&str, Counts>::new());
    for Listing { summary, .. } in listings {
        all.add(summary);
        by_game.entry(&summary.game).or_default().add(summary);
    }
    let rows = || (1..).zip(listings).map(|(number, listing)| row(number, listing));
    let title = count_of(all.total, "game record");
    let body = html! {
        main.index {
            h1 { (title) }
            ul.totals {
                @for (status, count) in all.statuses() { li { b { (count) } " " (badge(status)) } }
                @if all.differing > 0 { li { b { (all.differing) } " " span.badge.mismatch { "diagram differs" } } }
            }
            (counts_by_game(&all, &by_game))
            (filters(&all, &by_game))
            p #shown role="status" {}
            table #records data-batch=(BATCH) {
                thead { tr { @for head in ["No.", "Record", "Game", "Turns", "Verdict", "Outcome"] {
                    th { button type="button" { (head) } }
                } } }
                tbody { @for row in rows().take(BATCH) { (row) } }
            }
            template #rest { @for row in rows().skip(BATCH) { (row) } }
            button #more type="button" hidden { "Show more" }
            noscript { p { "Filters, boards and all but the first " (BATCH) " records need JavaScript." } }
        }
    };
    document(&title, "", body)
}
