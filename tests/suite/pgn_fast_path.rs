//! The fast path and the general one give the same bytes, whatever the input.

use crate::common::{Folder, Run, run};
use crate::random_pgn::{Style, games};
use fastrand::Rng;

const ANNOTATED: Style = Style { clocks: false, notes: true, set_ups: true };
const COMMANDS: [&[&str]; 5] = [
    &["verify", "--format", "json"],
    &["verify", "--format", "sarif"],
    &["verify", "--format", "csv"],
    &["normalize", "--format", "json"],
    &["normalize", "--format", "pgn"],
];

/// Runs a command both ways on standard input, which is always streamed.
#[track_caller]
fn both_ways(command: &[&str], input: &[u8]) -> Run {
    let fast = run(&[command, &["--jobs", "2", "-"]].concat(), input);
    let general = run(&[command, &["--jobs", "1", "--no-fast-path", "-"]].concat(), input);
    for (fast, general) in fast.stdout.lines().zip(general.stdout.lines()) {
        assert_eq!(fast, general, "{command:?}");
    }
    assert_eq!(fast.bytes.len(), general.bytes.len(), "{command:?}");
    assert_eq!((fast.code, &fast.stderr), (general.code, &general.stderr), "{command:?}");
    fast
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
    for command in COMMANDS {
        assert_eq!(both_ways(command, text.as_bytes()).code, 0);
    }
    assert_eq!(
        both_ways(&["verify", "--strict"], text.as_bytes()).stdout,
        "80 records: 80 legal\n"
    );
}

#[test]
fn games_with_one_slip_come_out_the_same() {
    let mut rng = Rng::with_seed(seed());
    let sound = [games(seed(), 100, ANNOTATED), games(seed(), 100, Style::default())].concat();
    let text: Vec<u8> = sound.iter().flat_map(|game| mutated(game, &mut rng)).collect();
    for command in [COMMANDS[0], COMMANDS[3], COMMANDS[4], &["verify", "--quiet"]] {
        both_ways(command, &text);
    }
}

#[test]
fn line_ends_and_the_users_word_change_neither_path() {
    let text = games(seed(), 30, ANNOTATED).concat();
    for command in [COMMANDS[0], COMMANDS[3], COMMANDS[4], &["verify"]] {
        both_ways(command, text.replace('\n', "\r\n").as_bytes());
        both_ways(command, text.replace('\n', "\r").as_bytes());
    }
    both_ways(&["verify", "--format", "json", "--game", "chess"], text.as_bytes());
    let plain = games(seed(), 30, Style::default());
    let untagged: String =
        plain.iter().filter_map(|game| game.find("\n1. ").map(|at| &game[at..])).collect();
    both_ways(COMMANDS[3], untagged.as_bytes());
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
        assert_eq!(
            both_ways(&["verify", "--strict", "--quiet"], game.as_bytes()).code,
            1,
            "{game}"
        );
    }
}

#[test]
fn the_errata_can_take_a_game_off_the_fast_path() {
    // Only a long file is streamed.
    let comment = "so ".repeat(1000);
    let text = format!("[Variant \"Standard\"]\n\n1. e4 {{{comment}}} *\n\n").repeat(100);
    let errata = "[titles]\nStandard = \"progressive-chess\"\n";
    let folder = Folder::with(&[("games.pgn", &text), ("scoresheet.toml", errata)]);
    let verdict =
        folder.run(&["verify", "--format", "json", "--record", "90", "games.pgn"], "").one();
    assert_eq!(verdict["game"], "progressive-chess");
}
