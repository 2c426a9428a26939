//! The front page: counts by game and verdict, and the list of records.

use std::collections::{BTreeMap, HashMap};

use maud::{Markup, html};

use super::frame::document;
use crate::games::core::counted;
use crate::games::title_key;
use crate::record::Status;
use crate::write::folding::PLAIN_LETTERS;
use crate::write::view::{Lack, Summary};

/// The rows shown at once. The others wait in a template, which a browser does not lay out.
const BATCH: usize = 200;

/// A record of the list.
pub(super) struct Listing {
    pub summary: Summary,
    pub link: String,
}

/// What is counted and filtered by.
struct Kind {
    /// The class of something in the row of such a record.
    class: &'static str,
    words: &'static str,
    fits: fn(&Summary) -> bool,
}

/// The worst first, which is how the list sorts.
#[rustfmt::skip]
const KINDS: [Kind; 7] = [
    Kind { class: "illegal", words: "illegal", fits: |it| it.status == Status::Illegal },
    Kind { class: "unreadable", words: "unreadable", fits: |it| it.status == Status::Unreadable },
    Kind { class: "mismatch", words: "diagram differs", fits: |it| it.diagram_differs },
    Kind { class: "incomplete", words: "incomplete", fits: |it| it.status == Status::Incomplete },
    Kind { class: "no-rules", words: Lack::Rules.words(), fits: |it| it.lack == Some(Lack::Rules) },
    Kind { class: "unknown", words: Lack::Name.words(), fits: |it| it.lack == Some(Lack::Name) },
    Kind { class: "legal", words: "legal", fits: |it| it.status == Status::Legal },
];

/// The heads of the games that are known, missing, and not named.
const GROUPS: [(Option<Lack>, &str); 3] = [
    (None, "Games that were judged"),
    (Some(Lack::Rules), "Games with no rules"),
    (Some(Lack::Name), "Not recognised"),
];

#[derive(Default)]
struct Counts {
    total: usize,
    by_kind: [usize; KINDS.len()],
}

impl Counts {
    fn add(&mut self, summary: &Summary) {
        self.total += 1;
        for (count, kind) in self.by_kind.iter_mut().zip(&KINDS) {
            *count += usize::from((kind.fits)(summary));
        }
    }
}

#[derive(Default)]
struct Census<'a> {
    all: Counts,
    /// The first spelling of each missing game's name.
    spellings: HashMap<String, &'a str>,
    /// By why it is not judged and its name in lower case: a game's name and counts.
    games: BTreeMap<(Option<Lack>, String), (&'a str, Counts)>,
}

impl<'a> Census<'a> {
    /// Counts a record, and gives the name under which its game is listed.
    fn add(&mut self, summary: &'a Summary) -> &'a str {
        let game = match summary.lack {
            Some(Lack::Rules) => {
                self.spellings.entry(title_key(&summary.game)).or_insert(&summary.game)
            }
            _ => &*summary.game,
        };
        self.all.add(summary);
        let listed = self.games.entry((summary.lack, game.to_lowercase()));
        let (game, counts) = listed.or_insert_with(|| (game, Counts::default()));
        counts.add(summary);
        game
    }

    /// The kinds that occur, each with its index.
    fn kinds(&self) -> impl Iterator<Item = (&'static Kind, usize)> {
        KINDS.iter().zip(0..).filter(|(_, index)| self.all.by_kind[*index] > 0)
    }

    fn groups(&self) -> impl Iterator<Item = (&'static str, Vec<&(&'a str, Counts)>)> {
        let games = |lack| self.games.iter().filter(move |(key, _)| key.0 == lack).map(|it| it.1);
        let groups =
            GROUPS.into_iter().map(move |(lack, head)| (head, Vec::from_iter(games(lack))));
        groups.filter(|(_, games)| !games.is_empty())
    }

    fn totals(&self) -> Markup {
        html! {
            ul.totals { @for (kind, index) in self.kinds() {
                li data-kind=(kind.class) { b { (self.all.by_kind[index]) } " " span class={ "badge " (kind.class) } { (kind.words) } }
            } }
        }
    }

    fn by_game(&self) -> Markup {
        let figure = |count: usize| html! { td { @if count > 0 { (count) } } };
        html! {
            details.counts {
                summary {
                    "Counts by game"
                    @if !self.spellings.is_empty() { ", and the " (counted(self.spellings.len(), "game")) " with no rules" }
                }
                div.scrolls tabindex="0" { table {
                    thead { tr { th { "Game" } th { "records" } @for (kind, _) in self.kinds() { th { (kind.words) } } } }
                    @for (head, games) in self.groups() { tbody {
                        @if self.groups().count() > 1 { tr.group { th colspan=(2 + self.kinds().count()) { (head) } } }
                        @for (game, counts) in games { tr {
                            th scope="row" { button type="button" { (game) } } (figure(counts.total))
                            @for (_, index) in self.kinds() { (figure(counts.by_kind[index])) }
                        } }
                    } }
                } }
            }
        }
    }

    fn filters(&self) -> Markup {
        let plain_letters = serde_json::json!(BTreeMap::from(PLAIN_LETTERS));
        html! {
            form #filters data-plain-letters=(plain_letters.to_string()) {
                label { "Search" input type="search" name="search" placeholder="Title, player, date, opening or file"; }
                label { "Game" select name="game" {
                    option value="" { "All games" }
                    @for (head, games) in self.groups() { optgroup label=(head) {
                        @for (game, counts) in games { option value=(game) { (game) " (" (counts.total) ")" } }
                    } }
                } }
                label { "Verdict" select name="verdict" {
                    option value="" { "All verdicts" }
                    @for (kind, index) in self.kinds() {
                        option value=(kind.class) { (kind.words) " (" (self.all.by_kind[index]) ")" }
                    }
                } }
            }
        }
    }
}

fn row(number: usize, Listing { summary, link }: &Listing, game: &str, is_dated: bool) -> Markup {
    let lacks = KINDS.iter().find(|kind| summary.lack.is_some() && (kind.fits)(summary));
    html! {
        tr {
            td { (number) }
            td { a href=(link) { (summary.heading) } " " small { @for detail in &summary.details { (detail) " · " } (summary.place) } }
            td { (game) }
            @if is_dated { td.date { (summary.date.as_deref().unwrap_or_default()) } }
            td.turns { @if let Some(turns) = summary.turns { (turns) } }
            td { (summary.badges()) }
            td class=[lacks.map(|kind| kind.class)] { (summary.outcome) }
        }
    }
}

pub(super) fn page(listings: &[Listing]) -> Markup {
    let mut census = Census::default();
    let games: Vec<&str> = listings.iter().map(|listing| census.add(&listing.summary)).collect();
    let is_dated = listings.iter().any(|listing| listing.summary.date.is_some());
    let rows = || (1..).zip(listings).zip(&games);
    let heads = ["No.", "Record", "Game", "Date", "Turns", "Verdict", "Outcome"];
    let title = counted(census.all.total, "game record");
    let body = html! {
        main.index {
            h1 { (title) }
            (census.filters())
            (census.totals())
            (census.by_game())
            p #shown role="status" {}
            table #records data-batch=(BATCH) {
                thead { tr { @for head in heads.into_iter().filter(|head| is_dated || *head != "Date") {
                    th.turns[head == "Turns"] { button type="button" { (head) } }
                } } }
                tbody { @for ((number, listing), game) in rows().take(BATCH) { (row(number, listing, game, is_dated)) } }
            }
            template #rest { @for ((number, listing), game) in rows().skip(BATCH) { (row(number, listing, game, is_dated)) } }
            button #more type="button" hidden { "Show more" }
            noscript { p { "Filters, boards and all but the first " (BATCH) " records need JavaScript." } }
        }
    };
    document(&title, "", body)
}
