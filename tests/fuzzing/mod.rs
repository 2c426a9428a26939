//! What each fuzz target does with its input. Nothing may panic.

use std::sync::{Arc, LazyLock};

use scoresheet::{Catalogue, Entry, Errata, ErrorKind, Format, ReadOptions, Record, Turn, fuzz};

static GAMES: LazyLock<Catalogue> = LazyLock::new(Catalogue::built_in);

const EVENT: &str = "[Event \"?\"]\n";

/// What flags and errata are tried on.
const CLUB_GAME: &str = "[Variant \"Standard\"]\n[White \"Müller\"]\n[Date \"2020.05.??\"]\n[WhiteElo \"2400\"]\n\n1. e4 e5 2. Nf3 *\n";

/// One input in so many is read as a page, in the targets whose parser can do without that.
const AS_A_PAGE: u64 = 8;
/// One in so many is held to the laws of writing and of the fast paths.
const LAWS: u64 = 32;
/// One in so many, or more in the target `page`, takes the steps that cost a hundred times a parse.
const RARE: u64 = 256;
const RARE_OF_PAGES: u64 = 32;

/// A step for one input in `n` is taken if `n` divides `lot`. So 0 takes them all, and 1 none.
pub fn run(target: &str, data: &[u8], lot: u64) {
    let rare = if target == "page" { RARE_OF_PAGES } else { RARE };
    let skips_pages = matches!(target, "fields" | "pgn") && !lot.is_multiple_of(AS_A_PAGE);
    let trial = Trial { games: &GAMES, lot, is_rare: lot.is_multiple_of(rare), skips_pages };
    let text = String::from_utf8_lossy(data);
    let game_and_rest =
        || text.split_once('\n').and_then(|(id, rest)| Some((GAMES.get(id)?, rest)));
    match target {
        "page" => trial.read_as("chess", data),
        "markup" => {
            fuzz::try_layout(data);
            if trial.is_one_in(AS_A_PAGE) {
                trial.read_as("chess", data);
            }
        }
        "fields" if data.starts_with(br#"{"format""#) => trial.read(data, None),
        "fields" => trial.read_as("chess", data),
        "pgn" => trial.pgn(&opened_by(b"[Event \"", EVENT.as_bytes(), data)),
        "sgf" if trial.is_one_in(AS_A_PAGE) => trial.read(&opened_by(b"(;", b"(;", data), None),
        "sgf" => trial.read(&fuzz::trees_of(&opened_by(b"(;", b"(;", data)), None),
        "moves" => {
            game_and_rest().into_iter().for_each(|(game, rest)| trial.moves(game.id(), rest))
        }
        "diagrams" => {
            game_and_rest().into_iter().for_each(|(game, rest)| fuzz::try_diagram(game, rest))
        }
        "rules" => trial.rules(&text),
        "options" => options(&text),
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
    lot: u64,
    is_rare: bool,
    /// Whether an input is left unread if it is no longer in the target's format.
    skips_pages: bool,
}

impl Trial<'_> {
    fn is_one_in(self, count: u64) -> bool {
        self.lot.is_multiple_of(count)
    }

    /// With the game named, no time goes into finding it, which may take a search for slips.
    fn read_as(self, game: &str, data: &[u8]) {
        self.read(data, Some(game));
        if self.is_rare {
            self.read(data, None);
        }
    }

    fn pgn(self, data: &[u8]) {
        let text = String::from_utf8_lossy(data).to_lowercase();
        let variant = text.split("[variant \"").nth(1).and_then(|rest| rest.split('"').next());
        let game = variant.and_then(|id| self.games.get(id));
        self.read_as(game.map_or("chess", |game| game.id()), data);
        if self.is_rare {
            // Only a long file is cut between its games. The batches are left unread.
            let long = data.repeat((160 << 10) / data.len());
            self.games.stream(&long[..], &ReadOptions::new("long")).into_iter().flatten().count();
        }
    }

    fn read(self, data: &[u8], game: Option<&str>) {
        let mut options = ReadOptions::new("fuzz");
        options.game = game.map(str::to_owned);
        let stream = self.games.stream(data, &options).ok();
        let stream = stream.filter(|it| !self.skips_pages || !fuzz::is_document(it));
        let read: Vec<Entry> = stream.into_iter().flatten().flatten().flatten().collect();
        if !self.is_one_in(LAWS) {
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
            // A faulty tree is written as it stood, and so forgets a game that was imposed on it.
            if game.is_none() && data.starts_with(b"(;") {
                self.write_sgf(entry.record());
            }
        }
    }

    /// Written as JSON, a record keeps its verdict.
    fn write(self, record: &Record) {
        let Ok(verdict) = self.games.verify(record) else { return };
        self.games.write(record, Format::Pgn).unwrap();
        // This writer reads its own page back, with no game named.
        if self.is_rare {
            self.games.write(record, Format::Text).unwrap();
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

    /// Moves of a game: as PGN, as a page, and as one turn a line.
    fn moves(self, game: &str, text: &str) {
        self.read([EVENT, text].concat().as_bytes(), Some(game));
        if self.is_one_in(AS_A_PAGE) {
            self.read_as(game, text.as_bytes());
        }
        let mut record = Record::new(game);
        record.turns = text.lines().map(Turn::from_text).collect();
        self.games.verify(&record).unwrap();
        if self.is_one_in(LAWS) {
            self.write(&record);
        }
    }

    /// A rule file, and after a line of `---` a record of its game.
    fn rules(self, text: &str) {
        let (rules, moves) = text.split_once("\n---\n").unwrap_or((text, "1. e4"));
        let mut games = self.games.clone();
        match games.add_rules("fuzz.toml", rules) {
            Ok(id) => Trial { games: &games, ..self }.moves(&id, moves),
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
