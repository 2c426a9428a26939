//! The fast path and the general one give the same bytes, whatever the input.

use scoresheet::{Catalogue, Entry, Format, ReadOptions, Status, Verdict};

use crate::common::{Folder, run};
use crate::random_pgn::{Style, games};
use fastrand::Rng;

const ANNOTATED: Style = Style { clocks: false, notes: true, set_ups: true };

/// The entries of a text on both paths, which must agree. Returns how many took the fast one, and
/// how many are legal with no warning.
#[track_caller]
pub fn both_ways(text: impl AsRef<[u8]>, game: Option<&str>) -> (usize, usize) {
    let [fast, general] = [true, false].map(|fast_path| {
        let mut options = ReadOptions::new("games.pgn");
        (options.fast_path, options.game) = (fast_path, game.map(str::to_owned));
        let entries = Catalogue::built_in().stream(text.as_ref(), &options).unwrap().flatten();
        let output = |entry: Entry| {
            let verdict = entry.verdict().into_owned();
            let written = [Format::Json, Format::Pgn].map(|format| entry.write(format));
            (entry.took_fast_path(), verdict, written)
        };
        entries.map(|entry| output(entry.unwrap())).collect::<Vec<_>>()
    });
    assert_eq!(fast.len(), general.len());
    for (fast, general) in fast.iter().zip(&general) {
        assert_eq!((&fast.1, &fast.2, false), (&general.1, &general.2, general.0));
    }
    let is_clean =
        |verdict: &Verdict| verdict.status == Status::Legal && verdict.warnings.is_empty();
    let clean = general.iter().filter(|(_, verdict, _)| is_clean(verdict)).count();
    (fast.iter().filter(|(is_fast, ..)| *is_fast).count(), clean)
}

/// The game with one slip, of a kind that is often still legal.
fn mutated(game: &str, rng: &mut Rng) -> Vec<u8> {
    #[rustfmt::skip]
    const INSERTS: [&str; 36] = [
        "x", "+", "#", "=Q", "a", "h", "1", "8", "N", "K", " ", ".", "!", "?", "$", "(", ")", "{", "}", "[",
        "\"", "\\", ";", "\n", "\n\n", "\r", "\t", "\n%", " -- ", " 1-0 ", "*", "\u{a0}", "\u{200b}", "\0",
        "\n\n[Event \"?\"]\n", "[Round \"2\"]\n",
    ];
    let mut bytes = game.as_bytes().to_vec();
    let moves_start = game.find("\n\n").unwrap();
    let at = match rng.u8(..6) {
        0 => rng.usize(1..moves_start),
        1 => bytes.len() - rng.usize(1..16),
        _ => rng.usize(moves_start..bytes.len()),
    };
    let like = |byte: u8| {
        ["abcdefgh", "12345678", "NBRQK", "+#"]
            .into_iter()
            .find(|kind| kind.contains(char::from(byte)))
    };
    match (rng.u8(..4), like(bytes[at])) {
        (0, _) => _ = bytes.remove(at),
        (1 | 2, Some(kind)) => bytes[at] = rng.choice(kind.bytes()).unwrap(),
        _ => _ = bytes.splice(at..at, rng.choice(INSERTS).unwrap().bytes()),
    }
    bytes
}

/// `PGN_SEED` picks other games than the usual ones.
fn seed() -> u64 {
    std::env::var("PGN_SEED").map_or(1, |seed| seed.parse().unwrap())
}

#[test]
fn random_games_are_legal_and_come_out_the_same() {
    let clocks = games(seed(), 20, Style { clocks: true, ..Style::default() });
    let text = [games(seed(), 60, ANNOTATED), clocks].concat().concat();
    assert_eq!(both_ways(text, None), (80, 80));
}

#[test]
fn games_with_one_slip_come_out_the_same() {
    let mut rng = Rng::with_seed(seed());
    let sound = [games(seed(), 100, ANNOTATED), games(seed(), 100, Style::default())].concat();
    let text: Vec<u8> = sound.iter().flat_map(|game| mutated(game, &mut rng)).collect();
    let (fast, clean) = both_ways(text, None);
    assert!(fast >= 15 && clean < 150, "{fast} took the fast path, and {clean} are clean");
}

#[test]
fn line_ends_and_the_users_word_change_neither_path() {
    let text = games(seed(), 30, ANNOTATED).concat();
    assert_eq!(both_ways(text.replace('\n', "\r\n"), None), (30, 30));
    assert_eq!(both_ways(text.replace('\n', "\r"), None), (30, 30));
    let plain = games(seed(), 30, Style::default());
    let untagged: String =
        plain.iter().filter_map(|game| game.find("\n1. ").map(|at| &game[at..])).collect();
    assert_eq!(both_ways(untagged, None), (30, 30));
    assert_eq!(both_ways(plain.concat(), Some("chess")), (30, 30));
    assert_eq!(both_ways(&plain[0], Some("progressive-chess")).0, 0);
}

#[test]
fn the_fast_path_passes_no_game_that_earns_a_warning_or_a_fault() {
    let castles = "[FEN \"r3k2r/8/8/8/8/8/6p1/R3K2R w KQkq - 0 1\"]\n";
    for game in [
        "[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4+ 0-1",
        "[Result \"1-0\"]\n\n1. f3 e5 2. g4 Qh4# 1-0",
        "[Result \"1-0\"]\n\n1. e4 0-1",
        "[Event \"?\"]\n\n1. e4 f5 2. Qh5# *",
        "[Event \"?\"]\n\n1. e4 f5 2. Qh5 *",
        "[Event \"?\"]\n\n1. e4 d5 2. ed5 *",
        "[Event \"?\"]\n\n1. e4 e5 3. Nf3 *",
        "[Event \"?\"]\n\n1. e4 e5 (1... f5 2. Qh5) *",
        "[Event \"?\"]\n\n1. f3 e5 2. g4 d5 (2... Qh4+) *",
        "[Event \"?\"]\n\n1. e4 e5 2. Nf3 d6 3. Bb5+ Nc6 4. O-O Nd4 *",
        "[Event \"?\"]\n\n1. e4 a6 2. e5 d5 3. a3 a5 4. exd6 *",
        "[Event \"?\"]\n[Event \"again\"]\n\n1. e4 *",
        "[FEN \"8/8/8/8/k2p3R/8/4P3/4K3 w - - 0 1\"]\n\n1. e4 dxe3 *",
        "[FEN \"k7/8/1Q6/8/8/8/8/K7 w - - 0 1\"]\n\n1. Qc7 1-0",
        "[FEN \"k7/7P/8/8/8/8/8/K7 w - - 0 1\"]\n\n1. h8 *",
        &format!("{castles}\n1. O-O *"),
        &format!("{castles}\n1. Rb1 Kd7 2. Ra1 Ke8 3. O-O-O *"),
    ] {
        assert_eq!(both_ways(game, None), (0, 0), "{game}");
    }
}

#[test]
fn the_command_writes_the_same_on_threads_and_without_the_fast_path() {
    // Only a long input is streamed. Long comments make one that is quick to judge.
    let comment = format!("{{{}}}", "so ".repeat(3000));
    let game = |second| format!("[Event \"?\"]\n\n1. e4 {comment} {second} *\n\n");
    let text = [game("e5").repeat(9), game("e4")].concat().repeat(6);
    for (command, format) in [
        ("verify", "text"),
        ("verify", "json"),
        ("verify", "csv"),
        ("verify", "sarif"),
        ("normalize", "json"),
        ("repair", "text"),
    ] {
        let [fast, general] = ["--jobs=3", "--no-fast-path"]
            .map(|flag| run(&[command, "--format", format, flag, "-"], &text));
        assert!(fast.stdout.contains("e4") && fast.code < 2, "{command} {format}");
        assert_eq!((fast.code, fast.stdout), (general.code, general.stdout));
    }
}

#[test]
fn the_errata_can_take_a_game_off_the_fast_path() {
    let text = "[Variant \"Standard\"]\n\n1. e4 *\n\n";
    let errata = "[titles]\nStandard = \"progressive-chess\"\n";
    let folder = Folder::with(&[("games.pgn", text), ("scoresheet.toml", errata)]);
    let record = folder.run(&["normalize", "games.pgn"], "").one();
    assert_eq!(record["game"], "progressive-chess");
}

#[test]
fn true_counts_and_positions_keep_the_fast_path() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -";
    let game = |plies: &str, moves: &str| {
        format!("[PlyCount \"{plies}\"]\n[CurrentPosition \"{fen}\"]\n\n{moves}\n\n")
    };
    assert_eq!(both_ways(game("2", "1. e4 e5 *") + &game("2", "1. e4 e5 1-0"), None), (2, 2));
    assert_eq!(both_ways(game("3", "1. e4 e5 *") + &game("2", "1. e4 e6 *"), None).0, 0);
    let odds = "[Fen \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1\"]\n\n1. e4 *\n";
    assert_eq!(both_ways(odds, None), (0, 1));
}
