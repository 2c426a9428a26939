//! What each `cargo fuzz` target does with its input. Nothing may panic, and a record written as
//! JSON must read back to the same verdict.

use std::sync::LazyLock;

use scoresheet::{Catalogue, Format, Record, Turn};

static GAMES: LazyLock<Catalogue> = LazyLock::new(Catalogue::built_in);

/// The games that stand for each family's grammar.
const GRAMMARS: [(&str, &[&str]); 9] = [
    (
        "chess",
        &[
            "chess",
            "progressive-chess",
            "italian-progressive-chess",
            "chicken-chess",
            "progressive-orthodox-chess",
            "weapon-chess",
            "paint-gun-chess",
            "suicide-bomber-chess",
            "revolt-chess",
            "prime-chess",
            "two-dice-burmese-chess",
            "eight-choice-chess",
            "every5-chess",
            "tsunami-chess",
            "volcano-chess",
            "quake-chess",
            "beyond-omega",
            "trojan-chess",
            "hippodrome",
        ],
    ),
    ("cubic", &["cubic"]),
    ("diaballex", &["diaballex"]),
    ("election", &["sierpinski-coalitions", "sierpinski-election", "hex-election"]),
    ("fences", &["sas-fences", "sas-walls", "cul-de-sac"]),
    ("gomoku", &["chicken-gomoku", "connect6"]),
    ("phalanx", &["abanondas", "epaminondas"]),
    ("push", &["weituweiqi", "iqishiqi", "oshiqi"]),
    ("reversi", &["othello", "1-11-reversi"]),
];

fn exercise(games: &Catalogue, record: &Record) {
    let Ok(verdict) = games.verify(record) else { return };
    for format in [Format::Text, Format::Pgn] {
        games.write(record, format).unwrap();
    }
    let json = games.write(record, Format::Json).unwrap();
    let again = games.verify(&games.read("again", json.clone()).remove(0).unwrap()).unwrap();
    assert_eq!((again.status, again.turn_count), (verdict.status, verdict.turn_count), "{json}");
}

fn read(games: &Catalogue, content: &[u8]) {
    games.read("fuzz", content).iter().flatten().for_each(|record| exercise(games, record));
}

/// The first byte picks a game. The rest is read under its title, and again as one turn a line.
fn grammar(ids: &[&str], data: &[u8]) {
    let Some((pick, text)) = data.split_first() else { return };
    let game = GAMES.get(ids[usize::from(*pick) % ids.len()]).unwrap();
    read(&GAMES, &[game.title().as_bytes(), b"\n\n", text].concat());
    let mut record = Record::new(game.id());
    record.turns = String::from_utf8_lossy(text).lines().map(Turn::from_text).collect();
    exercise(&GAMES, &record);
}

/// A rule file, and after a line of `---` a record of its game.
fn rules(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (rules, moves) = text.split_once("\n---\n").unwrap_or((&text, "1. e4"));
    let mut games = GAMES.clone();
    match games.add_rules("fuzz.toml", rules) {
        Ok(id) => read(&games, format!("{id}\n\n{moves}").as_bytes()),
        Err(error) => assert!(error.line() >= 1 && error.to_string().starts_with("fuzz.toml:")),
    }
}

/// What is written as SGF has the same verdict, and is written the same way again.
fn sgf(data: &[u8]) {
    let text = [b"(;", data].concat();
    read(&GAMES, &text);
    for record in GAMES.read("fuzz", text).iter().flatten() {
        let Ok(written) = GAMES.write(record, Format::Sgf) else { continue };
        let again = GAMES.read("again", written.clone()).remove(0).unwrap();
        let [first, second] = [record, &again].map(|record| {
            let verdict = GAMES.verify(record).unwrap();
            (verdict.status, verdict.turn_count, verdict.position, verdict.winner)
        });
        assert_eq!(first, second, "{written}");
        assert_eq!(GAMES.write(&again, Format::Sgf).unwrap(), written);
    }
}

pub fn run(target: &str, data: &[u8]) {
    match target {
        "page" => read(&GAMES, data),
        "pgn" => read(&GAMES, &[b"[Event \"?\"]\n", data].concat()),
        "json" => read(&GAMES, &[br#"{"format": "scoresheet/1", "#, data].concat()),
        "sgf" => sgf(data),
        "rules" => rules(data),
        _ => grammar(GRAMMARS.iter().find(|(family, _)| *family == target).unwrap().1, data),
    }
}
