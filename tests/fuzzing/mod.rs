//! What each fuzz target does with its input. Nothing may panic.

use std::sync::{Arc, LazyLock};

use scoresheet::{Catalogue, Entry, Errata, ErrorKind, Format, ReadOptions, Record, Turn};

static GAMES: LazyLock<Catalogue> = LazyLock::new(Catalogue::built_in);

/// What flags and errata are tried on.
const CLUB_GAME: &str = "[Variant \"Standard\"]\n[White \"Müller\"]\n[Date \"2020.05.??\"]\n[WhiteElo \"2400\"]\n\n1. e4 e5 2. Nf3 *\n";

/// `is_thorough` adds the laws of writing and of the fast paths, which take ten times as long.
pub fn run(target: &str, data: &[u8], is_thorough: bool) {
    let trial = Trial { games: &GAMES, is_thorough };
    match target {
        "page" => trial.read(data, None),
        // With the game named, no time goes into finding it.
        "markup" => trial.read(data, Some("chess")),
        "fields" => trial.read(data, (!data.starts_with(br#"{"format""#)).then_some("chess")),
        "pgn" => {
            let has_variant = data.windows(7).any(|word| word == b"Variant");
            trial
                .read(&opened_by(b"[", b"[Event \"?\"]\n", data), (!has_variant).then_some("chess"))
        }
        "sgf" => trial.read(&opened_by(b"(;", b"(;", data), None),
        "moves" => trial.moves(data),
        "rules" => trial.rules(&String::from_utf8_lossy(data)),
        "options" => options(&String::from_utf8_lossy(data)),
        _ => panic!("there is no target `{target}`"),
    }
}

fn opened_by(sign: &[u8], opening: &[u8], data: &[u8]) -> Vec<u8> {
    [if data.starts_with(sign) { b"" } else { opening }, data].concat()
}

fn is_binary(character: char) -> bool {
    character.is_ascii_control() && !character.is_ascii_whitespace()
}

fn entries(games: &Catalogue, data: &[u8], options: &ReadOptions) -> Vec<Entry> {
    games.stream(data, options).into_iter().flatten().flatten().flatten().collect()
}

#[derive(Clone, Copy)]
struct Trial<'a> {
    games: &'a Catalogue,
    is_thorough: bool,
}

impl Trial<'_> {
    fn read(self, data: &[u8], game: Option<&str>) {
        let mut options = ReadOptions::new("fuzz");
        options.game = game.map(str::to_owned);
        let read = entries(self.games, data, &options);
        if !self.is_thorough {
            return;
        }
        if read.iter().any(Entry::took_fast_path) {
            options.fast_path = false;
            let facts = |entries: &[Entry]| -> Vec<_> {
                let json = |entry: &Entry| entry.write(Format::Json);
                entries.iter().map(|it| (json(it), it.winner(), it.moves(), it.fens())).collect()
            };
            assert_eq!(facts(&read), facts(&entries(self.games, data, &options)));
        }
        for entry in read {
            self.write(entry.record());
            if data.starts_with(b"(;") {
                self.write_sgf(entry.record());
            }
        }
    }

    /// Written as JSON, a record keeps its verdict.
    fn write(self, record: &Record) {
        let Ok(verdict) = self.games.verify(record) else { return };
        for format in [Format::Text, Format::Pgn] {
            self.games.write(record, format).unwrap();
        }
        let json = self.games.write(record, Format::Json).unwrap();
        let again =
            self.games.verify(&self.games.read("again", &*json).remove(0).unwrap()).unwrap();
        assert_eq!(
            (again.status, again.turn_count),
            (verdict.status, verdict.turn_count),
            "{json}"
        );
    }

    /// So it does as SGF, which is written the same way again.
    fn write_sgf(self, record: &Record) {
        let Ok(sgf) = self.games.write(record, Format::Sgf) else { return };
        let again = match self.games.read("again", &*sgf).remove(0) {
            // A tree keeps its control bytes, and may have too many for a file of its own.
            Err(error) if error.kind() == ErrorKind::NotText && sgf.contains(is_binary) => return,
            again => again.unwrap(),
        };
        let [first, second] = [record, &again].map(|record| {
            let verdict = self.games.verify(record).unwrap();
            (verdict.status, verdict.turn_count, verdict.position, verdict.winner)
        });
        assert_eq!(first, second, "{sgf}");
        assert_eq!(self.games.write(&again, Format::Sgf).unwrap(), sgf);
    }

    /// A game's id on the first line, and then a page of it, which is also tried as one turn a line.
    fn moves(self, data: &[u8]) {
        let text = String::from_utf8_lossy(data);
        let (id, text) = text.split_once('\n').unwrap_or_default();
        let Some(game) = self.games.get(id) else { return };
        self.read(text.as_bytes(), Some(game.id()));
        let mut record = Record::new(game.id());
        record.turns = text.lines().map(Turn::from_text).collect();
        self.games.verify(&record).unwrap();
        if self.is_thorough {
            self.write(&record);
        }
    }

    /// A rule file, and after a line of `---` a record of its game.
    fn rules(self, text: &str) {
        let (rules, moves) = text.split_once("\n---\n").unwrap_or((text, "1. e4"));
        let mut games = self.games.clone();
        match games.add_rules("fuzz.toml", rules) {
            Ok(id) => Trial { games: &games, ..self }.read(moves.as_bytes(), Some(&id)),
            Err(error) => assert!(error.line() >= 1 && error.to_string().starts_with("fuzz.toml:")),
        }
    }
}

/// The value of `--tag`, `--position` and `--unique-by` on the first line, and then errata.
fn options(text: &str) {
    let (flag, errata) = text.split_once('\n').unwrap_or((text, ""));
    let mut options = ReadOptions::new("club.pgn");
    // That key would have the disk searched.
    if !errata.contains("rules") {
        options.errata = Errata::parse("scoresheet.toml", errata, &GAMES).ok().map(Arc::new);
        options.path = Some("club.pgn".into());
    }
    for entry in entries(&GAMES, CLUB_GAME.as_bytes(), &options) {
        scoresheet::try_choosing(flag, &entry);
    }
}
