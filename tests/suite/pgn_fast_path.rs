//! The fast path and the general one give the same bytes, whatever the input.

use scoresheet::{Catalogue, Entry, Format, ReadOptions, Status, Verdict};

use crate::common::{Folder, run};
use crate::random_pgn::{Style, games, translated};
use fastrand::Rng;

const ANNOTATED: Style = Style { clocks: false, notes: true, set_ups: true, spelling: None };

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
            let tags = entry.with_tags(|tags| tags.iter().copied().eq(verdict.tags.iter()));
            assert!(tags && entry.game() == verdict.game.as_deref());
            assert_eq!(entry.winner(), verdict.winner);
            let lists = (entry.moves(), entry.uci(), entry.fens());
            (entry.took_fast_path(), verdict, (written, lists))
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

type Spelling = fn(&str, &str, &mut Rng) -> String;

/// `Ng1-f3`, or the same with another joint for a move that takes nothing.
fn long(san: &str, squares: &str, joint: &str) -> String {
    let Some(last) = san.rfind(|c: char| c.is_ascii_digit()) else { return san.to_owned() };
    let piece = &san[..san.starts_with(char::is_uppercase).into()];
    let joint = if san.contains('x') { "x" } else { joint };
    format!("{piece}{}{joint}{}", &squares[..2], &san[last - 1..])
}

/// The move with marks of capture and check that chance has chosen.
fn mismarked(san: &str, rng: &mut Rng) -> String {
    let bare = san.trim_end_matches(['+', '#']);
    match rng.u8(..8) {
        0 => san.replace('x', ""),
        1 if san.starts_with(['N', 'Q']) && bare.len() == 3 => [&san[..1], &san[1..]].join("x"),
        2 | 3 => [bare, ["", "+", "++", "#"][rng.usize(..4)]].concat(),
        _ => san.to_owned(),
    }
}

const SPELLINGS: [Spelling; 16] = [
    |san, _, _| san.replace(['+', '#'], ""),
    |san, _, _| san.replace('x', ""),
    |san, _, _| san.replace('x', ":").replace('=', "").replace('O', "0"),
    |san, _, rng| mismarked(san, rng),
    |san, _, rng| translated(san, ["♘ ♗ ♖ ♕ ♔", "♞ ♝ ♜ ♛ ♚", "N B R Q K"][rng.usize(..3)]),
    |san, _, _| translated(san, "S L T D K"),
    |san, _, _| translated(san, "P L T D K"),
    |san, _, _| translated(san, "C F T D R"),
    |san, _, _| translated(san, "C A T D R"),
    |san, _, _| translated(san, "R O V L K"),
    |san, _, _| translated(san, "К С Л Ф Кр"),
    |san, _, _| translated(san, "马 象 车 后 王"),
    |san, _, rng| translated(&mismarked(san, rng), "S G W H K"),
    |san, squares, _| long(san, squares, "-"),
    |san, squares, _| translated(&long(san, squares, ""), "S L T D K"),
    |san, squares, _| if san.starts_with('O') { san } else { squares }.to_owned(),
];

#[test]
fn untidy_games_keep_the_fast_path_and_come_out_the_same() {
    for (index, spelling) in SPELLINGS.into_iter().enumerate() {
        let style = Style { spelling: Some(spelling), ..ANNOTATED };
        let text = games(seed() + index as u64, 12, style).concat();
        let (fast, _) = both_ways(text.replace('\n', ["\n", "\r\n"][index % 2]), None);
        assert!(fast >= 8, "only {fast} games in spelling {index} took the fast path");
    }
}

#[test]
fn untidy_games_that_are_short_or_have_a_slip_come_out_the_same() {
    let (mut rng, mut text) = (Rng::with_seed(seed()), Vec::new());
    for round in 0..400 {
        let style = Style { notes: rng.bool(), spelling: rng.choice(SPELLINGS), ..ANNOTATED };
        let game = games(rng.u64(..), 1, style).concat();
        // Few moves leave several alphabets open.
        match game.find(&format!(" {}. ", rng.u8(3..9))).filter(|_| round % 4 > 0) {
            Some(cut) => text.extend(
                format!("[Event \"?\"]{} *\n\n", &game[game.find("\n[Time").unwrap()..cut]).bytes(),
            ),
            None => text.extend(mutated(&game, &mut rng)),
        }
    }
    let (fast, _) = both_ways(text, None);
    assert!((100..380).contains(&fast), "{fast} took the fast path");
}

#[test]
fn the_fast_path_warns_of_marks_and_reads_alphabets_as_the_referee_does() {
    for (moves, outcome) in [
        ("1. f3 e5 2. g4 Qh4+ 0-1", (1, 0)),
        ("1. f3 e5 2. g4 Qh4++ 0-1", (1, 1)),
        ("1. f3 e5 2. g4 d5 (2... Qh4+) *", (1, 0)),
        ("1. e4 f5 2. Qh5# *", (1, 0)),
        ("1. e4+ 1. f5+ Qh5 2... g6+ 3... Qg6 3... hg6 *", (1, 0)),
        ("e4+ d5 2. ed5 (2. Bb5 (2. exe5)) e5 3. de6 *", (1, 0)),
        ("1. e2e4 e7e5 2. g1f3 g8f6 3. f1c4 f8c5 4. e1g1 Ke8-g8 *", (1, 1)),
        // A bishop in German, and a queen in Estonian.
        ("1. e4 e5 2. Le2 *", (0, 0)),
        ("1. e4 e5 2. Lc4 *", (1, 1)),
        // Only Icelandic could play it, and English comes first.
        ("1. Rf3 *", (0, 0)),
        // The variation is read in German, whatever the game before was in.
        ("1. Sf3 Sf6 2. Wg1 *\n\n[Event \"?\"]\n\n1. Sf3 Sf6 2. e4 (2. Wg1) *", (1, 1)),
    ] {
        assert_eq!(both_ways(format!("[Event \"?\"]\n\n{moves}"), None), outcome, "{moves}");
    }
    let latin = [&b"[Event \"?\"]\n\n1. "[..], "♘f3".as_bytes(), b" {tr\xe8s bien} *"].concat();
    assert_eq!(both_ways(latin, None).0, 0);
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
fn the_fast_path_passes_no_game_with_a_fault_or_another_warning() {
    let castles = "[FEN \"r3k2r/8/8/8/8/8/6p1/R3K2R w KQkq - 0 1\"]\n";
    for game in [
        "[Result \"1-0\"]\n\n1. f3 e5 2. g4 Qh4# 1-0",
        "[Result \"1-0\"]\n\n1. e4 0-1",
        "[Event \"?\"]\n\n1. e4 e5 3. Nf3 *",
        "[Event \"?\"]\n\n1. e4 e5 (1... f5 2. Qh6) *",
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
fn records_in_json_fare_the_same_on_both_paths() {
    let (mut rng, pgn) = (Rng::with_seed(seed()), games(seed(), 40, Style::default()).concat());
    let sound = run(&["normalize", "-"], &pgn).stdout;
    let mut text = sound.clone();
    #[rustfmt::skip]
    let slips = [
        ("first", "second"), ("\"to\":\"e", "\"to\":\"d"), ("\"from\":\"g", "\"from\":\"h"), ("\"P\"", "\"p\""),
        ("\"captures\":[\"d", "\"captures\":[\"c"), ("\"piece\"", "\"promotion\""), ("short", "long"),
        ("\"Q\"}", "\"K\"}"), ("1-0", "0-1"), ("1/2-1/2", "1-0"), ("\"Round\":\"1", "\"SetUp\":\"1"),
        ("\"Site\"", "\"FEN\""), ("\"move\"", "\"swap\""), ("\"line\":", "\"line\":-"), ("\"actions\"", "\"other\""),
        ("\"turns\":[", "\"turns\":[[null,\"Nf3\",1,1,null],[null,\"Nf6\",1,1,null],"),
    ];
    for line in sound.lines() {
        let (old, new) = rng.choice(slips).unwrap();
        let mut record: serde_json::Value = serde_json::from_str(line).unwrap();
        for turn in record["turns"].as_array_mut().unwrap() {
            turn.as_object_mut().unwrap().remove("actions");
        }
        let texts = record.to_string();
        let others =
            [line.replacen(old, new, 1), line.replace(old, new), texts.replacen('+', "", 1), texts];
        text.extend(others.map(|record| record + "\n"));
    }
    let [fast, general] = [true, false].map(|fast_path| {
        let mut options = ReadOptions::new("games.jsonl");
        options.fast_path = fast_path;
        let entries = Catalogue::built_in().stream(text.as_bytes(), &options).unwrap().flatten();
        let fate = |entry: Entry| (entry.took_fast_path(), entry.verdict().into_owned());
        entries.map(|entry| entry.ok().map(fate)).collect::<Vec<_>>()
    });
    let mut passed = 0;
    for (fast, general) in fast.iter().zip(&general) {
        assert_eq!(fast.as_ref().map(|it| &it.1), general.as_ref().map(|it| &it.1));
        if let Some((true, verdict)) = fast {
            assert_eq!((verdict.status, &verdict.warnings[..]), (Status::Legal, &[][..]));
            passed += 1;
        }
    }
    assert!((80..170).contains(&passed) && fast.len() == 200, "{passed} of {}", fast.len());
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

#[test]
fn english_letters_before_an_untidy_move_keep_the_fast_path() {
    let moves = ["1. e4 {Neu} e5 2. Sf3", "1. Nf3 d5 2. e2-e4 de4", "1. Nf3 e5 2. Ne5"];
    let text = moves.map(|moves| format!("[Event \"?\"]\n\n{moves} *\n\n")).concat();
    assert_eq!(both_ways(text, None).0, 3);
}

#[test]
fn a_check_with_one_rare_answer_is_no_mate_on_either_path() {
    // The general engine makes its tables once a game has lasted some turns.
    let first = games(1, 3, Style::default()).concat();
    let checks = [
        ("8/8/7R/k7/2p5/2N5/1P6/KR6", "b4+"),
        ("R7/8/8/8/8/6K1/4p3/7k", "Ra1+"),
        ("8/4p3/1R6/7k/8/6K1/8/R7", "Ra5+"),
        ("R7/8/8/8/8/6K1/8/7k", "Ra1#"),
    ];
    let game =
        |(board, check)| format!("[SetUp \"1\"]\n[FEN \"{board} w - - 0 1\"]\n\n1. {check} *\n\n");
    assert_eq!(both_ways(first + &checks.map(game).concat(), None), (7, 7));
}
