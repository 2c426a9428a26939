//! A record in a few words, as the index and the head of its own page give it.

use maud::{Markup, html};

use super::numbers::Numbers;
use crate::interpret::Judged;
use crate::record::{Ending, ErrataState, Status, Tags, Winner};
use crate::write::listing::place;
use crate::write::missing::missing_name;

/// Longer headings and details are cut.
const MAX_HEADING: usize = 120;

/// Why a record is not judged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lack {
    /// It names a game that the catalogue does not have.
    Rules,
    /// Nothing tells which game it is.
    Name,
}

impl Lack {
    pub const fn words(self) -> &'static str {
        match self {
            Self::Rules => "no rules",
            Self::Name => "not recognised",
        }
    }
}

pub(crate) struct Summary {
    pub heading: String,
    /// What else tells it from others: its players, event, opening and post.
    pub details: Vec<String>,
    pub date: Option<String>,
    /// The file and line.
    pub place: String,
    /// The game's title, also if there are no rules for it.
    pub game: String,
    pub lack: Option<Lack>,
    pub turns: Option<usize>,
    pub status: Status,
    pub diagram_differs: bool,
    pub errata: Option<ErrataState>,
    /// The fault's turn and rule, or else the result.
    pub outcome: String,
}

/// A tag by its name in PGN, if it says something.
fn tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.in_either_format(name).filter(|value| value.contains(char::is_alphanumeric))
}

/// It keeps whole words, since half a mail address would not be redacted.
fn shortened(text: &str) -> Option<String> {
    let mut length = 0;
    let fits = |word: &&str| {
        length += word.len() + 1;
        length <= MAX_HEADING
    };
    Some(text.split_whitespace().take_while(fits).collect::<Vec<_>>().join(" "))
        .filter(|words| !words.is_empty())
}

/// `2025-05-01`, as far as it is known.
fn date(tags: &Tags) -> Option<String> {
    let date = tag(tags, "Date").or(tag(tags, "UTCDate"))?.trim_end_matches(['?', '.']);
    let is_numeric = date.chars().all(|c| c.is_ascii_digit() || c == '.');
    shortened(&if is_numeric { date.replace('.', "-") } else { date.to_owned() })
}

/// The heading, if there is one, and the details that it does not have.
fn names(Judged { record, replay, .. }: &Judged, game: &str) -> (Option<String>, Vec<String>) {
    let (source, tag) = (&replay.verdict.source, |name| tag(&record.tags, name));
    let mut sides = [tag("White"), tag("Black")];
    if record.tags.get("PB").is_some() {
        sides.reverse();
    }
    let players = (sides != [None; 2]).then(|| sides.map(|side| side.unwrap_or("?")).join(" – "));
    // A column may be headed by its stones, as in `xxx`.
    let is_name = |head: &String| head.contains(|c| !"xoXO".contains(c));
    let heads =
        record.players.iter().filter(|head| is_name(head)).count() == 2 && players.is_none();
    let heads = heads.then(|| record.players.join(" – "));
    let opening = [tag("ECO"), tag("Opening").or(tag("ON")), tag("Variation")];
    let opening = opening.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let (title, post) = (source.title.as_deref(), source.post.as_deref());
    let mut headings = [players.as_deref(), title, post, tag("GN"), tag("Event")].into_iter();
    let heading = headings.find_map(|name| shortened(name?));
    let mut details: Vec<String> = Vec::new();
    let others = [heads.as_deref(), title, post, tag("GN"), tag("Event"), Some(&opening)];
    for detail in others.into_iter().flatten().filter_map(shortened) {
        let said = details.iter().chain(&heading).map(String::as_str);
        if !said.chain([game]).any(|known| known.eq_ignore_ascii_case(&detail)) {
            details.push(detail);
        }
    }
    (heading, details)
}

fn outcome(Judged { record, game, replay, .. }: &Judged, numbers: &Numbers) -> String {
    let verdict = &replay.verdict;
    if let Some(fault) = &verdict.fault {
        return format!("{} at {}", fault.rule, numbers.cite(record, fault.turn));
    }
    if verdict.status != Status::Legal {
        return match replay.legal_turns() {
            0 => "no turn is judged".to_owned(),
            turns => format!("judged up to {}", numbers.cite(record, turns)),
        };
    }
    if game.as_ref().is_some_and(|game| game.engine().is_puzzle()) {
        return if verdict.ending == Ending::Rule { "solved" } else { "not solved" }.to_owned();
    }
    let winner = |side: &Option<String>, seat| {
        format!("{} wins", side.as_deref().filter(|side| side.len() > 1).unwrap_or(seat))
    };
    let result = match verdict.winner {
        Some(Winner::First) => winner(&verdict.sides.first, "first player"),
        Some(Winner::Second) => winner(&verdict.sides.second, "second player"),
        Some(Winner::Draw) => "drawn".to_owned(),
        None => "unfinished".to_owned(),
    };
    match verdict.ending {
        Ending::Claimed | Ending::Unfinished | Ending::Rule => result,
        ending => format!("{result} by {ending}"),
    }
}

impl Summary {
    /// Without the cost of an article.
    pub fn of(judged: &Judged) -> Self {
        Self::numbered(judged, &Numbers::of(judged))
    }

    pub(super) fn numbered(judged: &Judged, numbers: &Numbers) -> Self {
        let verdict = &judged.replay.verdict;
        let (game, lack) = match (&judged.game, missing_name(judged)) {
            (Some(game), _) => (game.title().to_owned(), None),
            (None, Some(name)) => (name, Some(Lack::Rules)),
            (None, None) => ("Unknown game".to_owned(), Some(Lack::Name)),
        };
        let (heading, details) = names(judged, &game);
        Self {
            heading: heading.unwrap_or_else(|| game.clone()),
            details,
            date: date(&judged.record.tags),
            place: place(&verdict.source),
            game,
            lack,
            turns: verdict.turn_count,
            status: verdict.status,
            diagram_differs: verdict.has_mismatch(),
            errata: verdict.errata,
            outcome: lack.map_or_else(|| outcome(judged, numbers), |lack| lack.words().to_owned()),
        }
    }

    pub fn badges(&self) -> Markup {
        html! {
            span class={ "badge " (self.status) } { (self.status) }
            @if self.diagram_differs { " " span.badge.mismatch { "diagram differs" } }
            @if let Some(errata) = self.errata { " " span.badge.errata { (errata) } }
        }
    }
}
