//! The list of games, and one game's rules and notation.

use std::fmt::Write;

use serde_json::{Value, json};

use super::listing::table;
use super::plain;
use crate::games::{About, Catalogue, Game};

/// About how long a line of ids may be.
const WIDTH: usize = 96;

/// The game, then the one that it extends, and so on.
fn lineage(game: &Game) -> impl Iterator<Item = &Game> {
    std::iter::once(game).chain(game.ancestors().map(AsRef::as_ref))
}

fn inherited(game: &Game, part: fn(&About) -> &String) -> &str {
    lineage(game)
        .map(|game| part(game.about()).trim())
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}

/// The games family by family. In each, those that can be inferred from their moves come first.
pub(crate) fn grouped(catalogue: &Catalogue) -> Vec<&Game> {
    let mut games: Vec<&Game> = catalogue.games().collect();
    games.sort_by_cached_key(|game| {
        let family = catalogue.games().position(|first| first.family() == game.family());
        (family, !game.is_inferred())
    });
    games
}

/// The ids of some games on lines that begin with a star.
fn starred(games: &[&Game]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for game in games {
        match lines.last_mut().filter(|line| line.len() + game.id().len() < WIDTH) {
            Some(line) => *line += &format!(", {}", game.id()),
            None => lines.push(format!("  * {}", game.id())),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Built-in games that only their name chooses are listed by id alone, unless `all` is set.
pub(crate) fn list(catalogue: &Catalogue, all: bool) -> String {
    let games = grouped(catalogue);
    let has_row = |game: &&Game| all || game.is_inferred() || game.carried_rules().is_some();
    let row = |game: &Game| {
        let id = format!("{}{}", game.id(), if game.is_inferred() { "" } else { " *" });
        [&id, game.family(), &game.about().summary].map(|text| plain::line(text).into_owned())
    };
    let table = table(&games.iter().copied().filter(has_row).map(row).collect::<Vec<_>>());
    let (mut rows, mut out) = (table.split_inclusive('\n'), String::new());
    for family in games.chunk_by(|a, b| a.family() == b.family()) {
        let (full, brief): (Vec<&Game>, Vec<&Game>) = family.iter().copied().partition(has_row);
        out.extend(rows.by_ref().take(full.len()));
        out += &(starred(&brief) + "\n");
    }
    let more = if all { "" } else { "; --all describes these too" };
    out + &format!("* chosen only by its title, a tag or --game{more}\n")
}

pub(crate) fn as_json(game: &Game) -> Value {
    let about = game.about();
    json!({
        "id": game.id(),
        "titles": game.titles(),
        "family": game.family(),
        "extends": game.extends(),
        "named_only": !game.is_inferred(),
        "summary": about.summary,
        "rules": about.rules.trim(),
        "notation": inherited(game, |about| &about.notation),
        "example": about.example,
        "rulings": about.rulings,
        "credit": about.credit,
        "settings": game.settings(),
    })
}

pub(crate) fn describe(game: &Game) -> String {
    let mut out = format!("{} ({})\n{}\n", game.title(), game.id(), game.about().summary);
    let mut section = |head: &str, text: &str| {
        if !text.trim().is_empty() {
            let _ = writeln!(out, "\n{head}");
            text.trim_matches('\n')
                .lines()
                .for_each(|line| out += &(format!("  {line}").trim_end().to_owned() + "\n"));
        }
    };
    section("Titles", &game.titles().join("; "));
    for (depth, game) in lineage(game).enumerate() {
        let head = if depth == 0 {
            "Rules".to_owned()
        } else {
            format!("Otherwise as {} ({})", game.title(), game.id())
        };
        section(&head, &game.about().rules);
    }
    section("Notation", inherited(game, |about| &about.notation));
    section("Example", &game.about().example);
    let rulings = lineage(game)
        .flat_map(|game| &game.about().rulings)
        .map(|ruling| format!("- {}\n", ruling.trim()));
    section("Our rulings, where the source is silent", &rulings.collect::<String>());
    let mut settings = game.settings();
    if let Some(board) = settings.get_mut("board").and_then(Value::as_object_mut)
        && board.contains_key("columns")
        && board.contains_key("rows")
    {
        board.shift_remove("size");
    }
    section("Settings, with those inherited", &toml::to_string(&settings).unwrap_or_default());
    section("Credit", &game.about().credit);
    plain::lines(&out)
}
