//! The list of games, and one game's rules and notation.

use std::fmt::Write;

use serde_json::{Value, json};

use super::plain;
use super::summary::table;
use crate::games::{About, Catalogue, Game};

/// The game, then the one that it extends, and so on.
fn lineage<'a>(game: &'a Game, catalogue: &'a Catalogue) -> impl Iterator<Item = &'a Game> {
    std::iter::successors(Some(game), |game| catalogue.get(game.extends()?))
}

fn inherited<'a>(game: &'a Game, catalogue: &'a Catalogue, part: fn(&About) -> &String) -> &'a str {
    lineage(game, catalogue)
        .map(|game| part(game.about()).trim())
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}

pub(crate) fn list(catalogue: &Catalogue) -> String {
    let row = |game: &Game| {
        [game.id(), game.family(), &game.about().summary].map(|text| plain::line(text).into_owned())
    };
    table(&catalogue.games().map(row).collect::<Vec<_>>())
}

pub(crate) fn as_json(game: &Game, catalogue: &Catalogue) -> Value {
    let about = game.about();
    json!({
        "id": game.id(),
        "titles": game.titles(),
        "family": game.family(),
        "extends": game.extends(),
        "summary": about.summary,
        "rules": about.rules.trim(),
        "notation": inherited(game, catalogue, |about| &about.notation),
        "example": about.example,
        "rulings": about.rulings,
        "credit": about.credit,
        "settings": game.settings(),
    })
}

pub(crate) fn describe(game: &Game, catalogue: &Catalogue) -> String {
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
    for (depth, game) in lineage(game, catalogue).enumerate() {
        let head = if depth == 0 {
            "Rules".to_owned()
        } else {
            format!("Otherwise as {} ({})", game.title(), game.id())
        };
        section(&head, &game.about().rules);
    }
    section("Notation", inherited(game, catalogue, |about| &about.notation));
    section("Example", &game.about().example);
    let rulings = lineage(game, catalogue)
        .flat_map(|game| &game.about().rulings)
        .map(|ruling| format!("- {}\n", ruling.trim()));
    section("Our rulings, where the source is silent", &rulings.collect::<String>());
    section(
        "Settings, with those inherited",
        &toml::to_string(&game.settings()).unwrap_or_default(),
    );
    section("Credit", &game.about().credit);
    plain::lines(&out)
}
