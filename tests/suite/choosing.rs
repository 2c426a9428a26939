//! The flags that choose among records, and the file of those that are not kept.

use serde_json::Value;

use crate::common::{Folder, Run, root, run, verdicts};
use crate::random_pgn::{self, Style};

const CLUB: &str = r#"[White "Đurić, Željko"]
[Black "Bo"]
[Date "2019.12.31"]
[WhiteElo "2400"]

1. e4 e5 2. Nf3 Nc6 *

[White "Bo"]
[Black "Ann"]
[Date "2020.??.??"]
[WhiteElo "999"]

1. Nf3 Nc6 2. e4 e5 3. Ke3 *

[White "Ann"]
[Date "2020.06.15"]
[WhiteElo "?"]

1. e2-e4 {Again} e7e5 (1... c5) 2. Sf3! Sc6 *

[Variant "Lantern Chess"]

1. e4 e5 2. Nf3 Nc6 *
"#;

const GO: &str = "(;SZ[5]PB[Shūsaku]PW[Gennan]DT[1846-09-11,14];B[ba];W[aa];B[ab])
(;SZ[5]PB[Gennan]PW[Ann]DT[1900-01-01];B[ab];W[cc];B[ab])
(;SZ[5]PB[Ann];B[ba]C[Again](;W[aa];B[ab])(;W[cc]))
(;SZ[7];B[ba];W[aa];B[ab])
";

/// The numbers of the records that are kept, which must be the same on the general path.
#[track_caller]
fn kept(flags: &[&str], text: &str) -> Vec<u64> {
    let numbers = |more: &[&str]| {
        let run = run(&[&["normalize", "-"], flags, more].concat(), text);
        assert_eq!(run.code, 0, "{run:?}");
        let number = |record: &Value| record["source"]["record"].as_u64().unwrap();
        run.json().iter().map(number).collect::<Vec<_>>()
    };
    let kept = numbers(&[]);
    assert_eq!(kept, numbers(&["--no-fast-path"]));
    kept
}

#[test]
fn a_status_keeps_the_records_that_have_it() {
    assert_eq!(kept(&["--status", "legal"], CLUB), [1, 3]);
    assert_eq!(kept(&["--status", "illegal,unsupported"], CLUB), [2, 4]);
    assert_eq!(kept(&["--status", "illegal", "--status", "legal"], CLUB), [1, 2, 3]);
    assert_eq!(kept(&["--status", "illegal"], GO), [2]);
}

#[test]
fn a_tag_is_compared_as_text_as_a_number_or_as_a_date() {
    let cases: [(&str, &str, &[u64]); 23] = [
        ("[White \"O’Kelly\"]\n\n1. e4 *\n", "White~o'kelly", &[1]),
        (CLUB, "White=Bo", &[2]),
        (CLUB, "white = Bo", &[2]),
        (CLUB, "White=bo", &[]),
        (CLUB, "Black!=Bo", &[2, 3, 4]),
        (CLUB, "Player=Bo", &[1, 2]),
        (CLUB, "Player!=Bo", &[3, 4]),
        (CLUB, "Player~DURIC", &[1]),
        (CLUB, "White~änn", &[3]),
        (CLUB, "Black~", &[1, 2]),
        (CLUB, "WhiteElo<1000", &[2]),
        (CLUB, "Elo>=2400", &[1]),
        (CLUB, "WhiteElo>2400", &[]),
        (CLUB, "Date>=2020", &[2, 3]),
        (CLUB, "Date<=2020", &[1, 2, 3]),
        (CLUB, "Date>2019.12", &[2, 3]),
        (CLUB, "Date>=2020-06-01", &[3]),
        (CLUB, "Date<2020.06.15", &[1]),
        (GO, "Black~shusaku", &[1]),
        (GO, "Player=Gennan", &[1, 2]),
        (GO, "Date<1846.09.12", &[1]),
        (GO, "SZ>5", &[4]),
        ("Othello\n\n   Ann  Bo\n1. f5   d6\n2. c3   d3\n", "Player=Bo", &[1]),
    ];
    for (text, condition, numbers) in cases {
        assert_eq!(kept(&["--tag", condition], text), numbers, "{condition}");
    }
    assert_eq!(kept(&["--tag", "Player=Ann", "--tag", "Player=Bo"], CLUB), [2]);
    assert_eq!(kept(&["--tag", "Player=Ann", "--status", "legal"], CLUB), [3]);
}

#[test]
fn a_position_is_found_by_any_order_of_moves_in_the_main_line() {
    let at = |fen: &str, text: &str| kept(&["--position", fen], text);
    let knights = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
    assert_eq!(at(knights, CLUB), [1, 2, 3]);
    assert_eq!(at("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w - - 9 9", CLUB), [1, 3]);
    assert_eq!(at("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", CLUB), [1, 2, 3]);
    assert_eq!(at("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR", CLUB), [0; 0]);
    // The same squares, with other pieces on them.
    assert_eq!(at(&knights.replace("5N2", "5B2"), CLUB), [0; 0]);
    assert_eq!(at(knights, GO), [0; 0]);
    assert_eq!(at("1x3/x4/5/5/5", GO), [1, 3]);
    assert_eq!(at("ox3/x4/5/5/5", GO), [0; 0]);
    let suicide = "(;SZ[3]RU[NZ]AB[aa]AW[ba][bb][ac];B[ab])";
    assert_eq!(at("1o1/1o1/o2", suicide), [1]);
    assert_eq!(at("xo1/xo1/o2", suicide), [0; 0]);
    assert_eq!(at("5/5/2x2/5/o4", "(;SZ[5]AB[cc];W[ae];B[aa])"), [1]);
}

#[test]
fn a_duplicate_has_the_same_game_start_and_moves() {
    assert_eq!(kept(&["--unique"], CLUB), [1, 2, 4]);
    assert_eq!(kept(&["--unique"], &CLUB.repeat(2)), [1, 2, 4]);
    assert_eq!(kept(&["--unique"], GO), [1, 2, 4]);
    let are_one = |first: &str, second: &str| {
        let folder = Folder::with(&[("a", first), ("b", second)]);
        let run = folder.run(&["normalize", "--unique", "a", "b"], "");
        assert!(run.code == 0 && (run.json().len() == 2) != run.stderr.contains("1 record left"));
        run.json().len() == 1
    };
    let from = |fen: &str, moves: &str| format!("[FEN \"{fen}\"]\n\n1. {moves} *\n");
    let ending = |moves| from("4k3/P7/8/8/8/8/8/4K2R w K - 0 1", moves);
    let usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert!(are_one("1. e4 e5 *", &from(usual, "e4 e5")));
    assert!(are_one("1. e4 e5 *", "position startpos moves e2e4 e7e5"));
    assert!(are_one(&ending("O-O Ke7 2. a8=Q"), &ending("e1g1 e8e7 2. a7a8q")));
    assert!(are_one("(;AB[aa][bb];W[cc];B[])", "(;AB[bb]AB[aa]KM[7](;W[cc];B[tt])(;W[dd]))"));
    assert!(are_one("(;GM[2];B[f5];W[d6])", "Othello\n\n1. F5 D6\n"));
    assert!(!are_one(&ending("a8=Q+"), &ending("a8=R+")));
    assert!(!are_one("1. e4 e5 *", &from(&usual.replace("KQkq", "-"), "e4 e5")));
    assert!(!are_one("1. e4 e5 *", "[Variant \"Atomic\"]\n\n1. e4 e5 *"));
    assert!(!are_one("1. e4 e5 *", "1. e4 e5 2. Nf3 *"));
    assert!(!are_one("1. e4 e5 *", "1. e4 e5 2. Ke3 *"));
    assert!(!are_one("1. e4 e5 2. Ke4 *", "1. e4 e5 2. Ke3 *"));
    assert!(!are_one("(;AB[aa];W[cc])", "(;AB[bb];W[cc])"));
    assert!(!are_one("(;B[cc])", "(;W[cc])"));
}

#[test]
fn duplicates_may_have_to_agree_in_tags() {
    let game = |tags: &str| format!("[Event \"?\"]\n{tags}\n\n1. e4 *\n\n");
    let games = ["[White \"A\"]", "[White \"B\"]", "[White \"A\"]\n[Round \"?\"]", "[Black \"A\"]"];
    let games = games.map(game).concat();
    assert_eq!(kept(&["--unique-by", "White,Black,Round"], &games), [1, 2, 4]);
    assert_eq!(kept(&["--unique-by", "Player"], &games), [1, 2]);
    assert_eq!(kept(&["--unique-by", "Black"], GO), [1, 2, 3, 4]);
}

#[test]
fn a_record_that_is_not_chosen_makes_no_later_one_a_duplicate() {
    let (chosen, club) = (["--status", "legal", "--tag", "White=Ann"], CLUB.repeat(2));
    assert_eq!(kept(&chosen, &club), [3, 7]);
    assert_eq!(kept(&[&chosen[..], &["--unique"]].concat(), &club), [3]);

    let pgn = |flags: &[&str], text: &str| {
        run(&[&["normalize", "--format", "pgn", "-"], flags].concat(), text).stdout
    };
    let piped = pgn(&["--unique"], &pgn(&chosen, &club));
    assert_eq!(pgn(&[&chosen[..], &["--unique"]].concat(), &club), piped);
}

#[test]
fn duplicates_are_dropped_across_files_formats_and_paths_on_any_threads() {
    let games = random_pgn::games(
        5,
        600,
        Style { clocks: true, notes: true, set_ups: true, spelling: None },
    );
    let folder = Folder::with(&[("a.pgn", &games[..400].concat()), ("b.pgn", &games.concat())]);
    folder.write("c.json", folder.run(&["normalize", "-"], games[..60].concat()).stdout);
    let unique = |more: &[&str]| {
        let flags = ["normalize", "--unique", "--format", "uci", "--rejects", "rest"];
        (folder.run(&[&flags, more].concat(), "").stdout, folder.read("rest"))
    };
    let all = folder.run(&["normalize", "--format", "uci", "b.pgn"], "").stdout;
    let mut seen = std::collections::HashSet::new();
    let firsts: String = all.split_inclusive('\n').filter(|line| seen.insert(*line)).collect();
    assert!(seen.len() > 550);
    let on_one = unique(&["a.pgn", "b.pgn", "c.json", "-j1"]);
    assert_eq!(on_one.0, firsts);
    assert_eq!(on_one, unique(&["a.pgn", "b.pgn", "c.json", "-j5"]));
}

#[test]
fn verify_judges_only_the_chosen_and_counts_the_rest() {
    let verify = |flags: &[&str]| run(&[&["verify", "-q", "-"], flags].concat(), CLUB);
    let legal = verify(&["--status", "legal", "--unique", "--strict"]);
    let summary = "1 record: 1 legal\n2 records left out as not matching\n\
        1 record left out as duplicate\n";
    assert_eq!((legal.code, &*legal.stdout), (0, summary));
    assert_eq!(verify(&["--tag", "White=Bo"]).code, 1);
    let none = verify(&["--tag", "White=Nobody"]);
    assert_eq!((none.code, &*none.stderr), (0, ""));
    assert!(none.stdout.starts_with("0 records"), "{none:?}");
    assert_eq!(kept(&["--record", "3", "--status", "legal", "--unique"], CLUB), [3]);
    assert_eq!(kept(&["--record", "2", "--status", "legal"], CLUB), [0; 0]);
}

#[test]
fn a_report_has_only_the_chosen() {
    let folder = Folder::with(&[("club.pgn", CLUB)]);
    let report = |status| folder.run(&["report", "club.pgn", "-o", "site", "--status", status], "");
    let none = report("incomplete");
    assert!(none.code == 0 && none.stderr.contains("no record is chosen"), "{none:?}");
    assert!(!folder.join("site").exists());
    assert!(report("illegal").stderr.contains("a site of 1 record:"));
    assert!(!folder.read("site/index.html").contains("Željko"));
}

#[test]
fn a_bad_value_is_refused_with_what_is_expected() {
    for (flag, value, hint) in [
        ("--status", "good", "legal, illegal"),
        ("--tag", "White", "'WhiteElo>=2400'"),
        ("--tag", "=Bo", "expected a name"),
        ("--tag", "White==Bo", "one of = !="),
        ("--tag", "WhiteElo>high", "`high` is no number"),
        ("--tag", "Date>2020.13", "is no date"),
        ("--tag", "Date>05/03/2004", "is no date"),
        ("--position", "e4", "expected a FEN"),
        ("--position", "", "expected a FEN"),
        ("--position", "8/8/8/7/8/8/8/8", "`7` has 7"),
        ("--position", "8/99999999999999999999", "no rank has"),
        ("--unique-by", "White,,Black", "name of a tag"),
        ("--strip", "clocks", "comments, variations, marks"),
    ] {
        let run = run(&["normalize", flag, value, "-"], CLUB);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(hint), "{run:?}");
    }
}

/// The rejects of a run that keeps nothing.
fn rejected(input: &[u8]) -> Vec<u8> {
    let folder = Folder::with(&[]);
    let flags = ["normalize", "--tag", "No=such", "--rejects", "-", "-o", "kept", "-"];
    let run = folder.run(&flags, input);
    assert_eq!((run.code, &*folder.read("kept")), (0, ""), "{run:?}");
    run.bytes
}

#[test]
fn rejects_keep_their_bytes() {
    let inputs: [&[u8]; 8] = [
        b"[White \"A\"]\r\n\r\n1.e4   e5 *\r\n\r\n{Caf\xe9}\r\n[White \"B\"]\r\n1.e5 *\r\n\r\n",
        b"(;SZ[5]\n ;B[aa])\n\n(;CA[Shift_JIS]PB[\x95\\];B[aa];W[aa])\n\n",
        b"Club games\nid;White;Moves\n7;Ann;e4 e5 Nf4\n8;\"Bo\";d4 d5\n",
        b"White\tMoves\tNote\nAnn\te4 e5 Nf3\t\n",
        b"{\"moves\":  \"e4 e5\"}\n{\"format\": \"scoresheet/1\", \"game\": \"go\", \"turns\": []}\n",
        b"position startpos moves e2e4  e7e5\nposition startpos moves d2d5\n",
        b"4k3/8/8/8/8/8/8/4K3 w - - 0 1\n4k3/8/8/8/8/8/8/3K4 b - - 1 1\n\n",
        b"Othello\n\n 1. f5   d6\n 2. c3   d3\n\n",
    ];
    for input in inputs {
        assert_eq!(rejected(input).escape_ascii().to_string(), input.escape_ascii().to_string());
    }
}

#[test]
fn the_rejects_of_pages_keep_their_verdicts() {
    let gist = |it: &Value| [&it["game"], &it["status"], &it["fault"]["turn"]].map(Value::clone);
    for file in std::fs::read_dir(root().join("corpus/published")).unwrap() {
        let page = std::fs::read(file.unwrap().path()).unwrap();
        let [before, after] = [&page, &rejected(&page)].map(verdicts);
        assert!(before.iter().map(gist).eq(after.iter().map(gist)), "{before:?}\n{after:?}");
    }
}

#[test]
fn each_record_is_either_kept_or_rejected() {
    let folder = Folder::with(&[("club.pgn", CLUB), ("go.sgf", GO)]);
    let flags = ["normalize", "--unique", "--format", "uci", "--rejects", "rest", "club.pgn"];
    let run = folder.run(&flags, "");
    assert_eq!((run.code, &*run.stdout), (0, "position startpos moves e2e4 e7e5 g1f3 b8c6\n"));
    assert_eq!(folder.read("rest"), CLUB[CLUB.find("[White \"Bo").unwrap()..].to_owned() + "\n");
    folder.run(&["normalize", "--rejects", "rest", "go.sgf"], "");
    assert_eq!(folder.read("rest"), "");
}

#[test]
fn rejects_replace_no_input_and_no_other_output() {
    let folder = Folder::with(&[("club.pgn", CLUB), ("old", "old")]);
    let normalize = |flags: &[&str]| -> Run {
        folder.run(&[&["normalize", "--status", "legal", "club.pgn"], flags].concat(), "")
    };
    for (flags, why) in [
        (&["--rejects", "./club.pgn", "-o", "old"][..], "overwrite an input"),
        (&["--rejects", "old", "-o", "./old"], "where the kept records go"),
        (&["--rejects", "new", "-o", ".git/../new"], "where the kept records go"),
        (&["--rejects", "-"], "where the kept records go"),
        (&["--rejects", "no/folder", "-o", "old"], "cannot write"),
        (&["--rejects", "old", "missing.pgn"], "old is left as it was"),
    ] {
        let run = normalize(flags);
        assert!(run.code == 2 && run.stderr.contains(why), "{run:?}");
    }
    let mut redirected = folder.command(&["normalize", "club.pgn", "--rejects", "old"]);
    redirected.stdout(std::fs::File::options().append(true).open(folder.join("old")).unwrap());
    assert_eq!(redirected.status().unwrap().code(), Some(2));
    folder.kill_midway(&["normalize", "--status", "illegal", "--rejects", "old", "-"]);
    assert_eq!((&*folder.read("club.pgn"), &*folder.read("old")), (CLUB, "old"));
    assert!(!folder.join("new").exists());
}

#[test]
fn a_tag_that_no_record_has_is_named() {
    let said = run(&["verify", "--tag", "White=x", "--tag", "Whte=x", "--tag", "Elo>0", "-"], CLUB);
    assert_eq!(said.stderr, "note: no record has the tag `Whte`\n");
}

#[test]
fn openings_are_chosen_by_a_range_of_codes() {
    let games =
        ["A99", "B20", "B99a", "C00", "?"].map(|it| format!("[ECO \"{it}\"]\n\n1. e4 *\n\n"));
    let kept = run(&["normalize", "--tag", "ECO>=B20", "--tag", "eco<=b99", "-"], games.concat());
    assert!(kept.json().iter().map(|record| &record["tags"]["ECO"]).eq(["B20", "B99a"]));
}
