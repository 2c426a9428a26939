//! A record in a few words, as the index and the head of its own page give it.

use maud::{Markup, html};

use super::Case;
use crate::record::{Ending, ErrataState, Status, Winner};

/// Longer headings are cut.
const MAX_HEADING: usize = 120;

pub(crate) struct Summary {
    pub heading: String,
    /// The file and line.
    pub place: String,
    pub game: String,
    pub turns: Option<usize>,
    pub status: Status,
    pub diagram_differs: bool,
    pub errata: Option<ErrataState>,
    /// The fault's turn and rule, or else the result.
    pub outcome: String,
}

fn heading(case: &Case) -> Option<String> {
    let (record, source) = (&case.judged.record, &case.judged.replay.verdict.source);
    let tag = |name| record.tags.get(name).filter(|value| !matches!(value.trim(), "" | "?"));
    let players = match (tag("White"), tag("Black")) {
        (None, None) => None,
        (white, black) => Some(format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?"))),
    };
    let titles = [source.title.as_deref(), source.post.as_deref(), tag("Event")];
    let heading = players.or_else(|| titles.into_iter().flatten().next().map(str::to_owned))?;
    // Whole words only: half an address would no longer be seen for one.
    let mut length = 0;
    let fits = |word: &&str| {
        length += word.len() + 1;
        length <= MAX_HEADING
    };
    Some(heading.split_whitespace().take_while(fits).collect::<Vec<_>>().join(" "))
        .filter(|words| !words.is_empty())
}

fn outcome(case: &Case) -> String {
    let verdict = &case.judged.replay.verdict;
    if let Some(fault) = &verdict.fault {
        return format!("turn {}: {}", fault.turn, fault.rule);
    }
    let winner = |side: &Option<String>, seat| {
        format!("{} wins", side.as_deref().filter(|side| side.len() > 1).unwrap_or(seat))
    };
    let result = match verdict.winner {
        Some(Winner::First) if verdict.sides.second.is_none() => "solved".to_owned(),
        Some(Winner::First) => winner(&verdict.sides.first, "first player"),
        Some(Winner::Second) => winner(&verdict.sides.second, "second player"),
        Some(Winner::Draw) => "drawn".to_owned(),
        None => {
            return if verdict.status == Status::Legal {
                "unfinished".to_owned()
            } else {
                String::new()
            };
        }
    };
    match verdict.ending {
        Ending::Claimed | Ending::Unfinished | Ending::Rule => result,
        ending => format!("{result} by {ending}"),
    }
}

pub(crate) fn badge(status: Status) -> Markup {
    html! { span class={ "badge " (status) } { (status) } }
}

impl Summary {
    pub fn of(case: &Case) -> Self {
        let verdict = &case.judged.replay.verdict;
        let game =
            case.judged.game.as_deref().map_or("Unknown game", |game| game.title()).to_owned();
        Self {
            heading: heading(case).unwrap_or_else(|| game.clone()),
            place: format!("{}:{}", verdict.source.path, verdict.source.lines[0]),
            game,
            turns: verdict.turn_count,
            status: verdict.status,
            diagram_differs: verdict.has_mismatch(),
            errata: verdict.errata,
            outcome: outcome(case),
        }
    }

    pub fn badges(&self) -> Markup {
        html! {
            (badge(self.status))
            @if self.diagram_differs { " " span.badge.mismatch { "diagram differs" } }
            @if let Some(errata) = self.errata { " " span.badge.errata { (errata) } }
        }
    }
}
