//! What every command promises: exit codes, streams, files that are never lost, and safe output.

use std::process::{Command, Stdio};

use crate::common::{Folder, run, verdict, verdicts, warnings};
use serde_json::{Value, json};

const LEGAL: &str = "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n";
const ILLEGAL: &str = "Chess\n\n1. d4 d5\n2. Nf4 Nc6\n";
const UNKNOWN: &str = "Lantern Chess\n\n1. e4 e5\n2. Nf4 Nc5\n";
const SLOWLY: &str = "corpus/published/slowly-progressive-chess-1.txt";
const GOMOKU: &str = "corpus/published/chicken-gomoku-2.txt";

#[test]
fn a_fault_is_shown_in_the_source_with_its_reason_help_and_board() {
    let run = run(&["verify", "--no-errata", SLOWLY], "");
    assert_eq!((run.code, &*run.stderr), (1, ""));
    for part in [
        "error[unreachable]: 3. Bf4 (turn 4):",
        "chess-1.txt:6:22",
        "3. Bf4:d1 e5",
        "^^^",
        "help: with `Bg4:d1`",
        "[b]",
        "1 illegal",
    ] {
        assert!(run.stdout.contains(part), "{part} is not in\n{}", run.stdout);
    }
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn strict_fails_on_what_is_only_doubtful() {
    let skips_a_number = "Chess\n\n1. e4 e5\n3. Nf3 Nc6\n";
    for text in [UNKNOWN, skips_a_number, "Progressive Chess\n\n1. e4\n2. e5\n"] {
        assert_eq!(
            (run(&["verify", "-"], text).code, run(&["verify", "--strict", "-"], text).code),
            (0, 1),
            "{text}"
        );
    }
    assert_eq!(run(&["verify", "--strict", "--quiet", "-"], LEGAL).stdout, "1 record: 1 legal\n");
}

#[test]
fn bad_files_are_named_and_the_others_are_still_done() {
    let folder = Folder::with(&[
        ("empty.txt", ""),
        ("cut.json", "{\"format\": \"scoresheet/1\", \"turns\": ["),
        ("good.txt", LEGAL),
        ("prose.txt", "Hello."),
    ]);
    folder.write("image.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0");
    let run = folder.run(
        &["verify", "empty.txt", "image.png", "cut.json", "gone.txt", "prose.txt", "good.txt"],
        "",
    );
    assert_eq!(run.code, 2);
    assert!(run.stdout.contains("1 record: 1 legal"));
    for part in [
        "empty.txt: the file is empty",
        "image.png: this is a binary",
        "cut.json:1: malformed JSON",
        "gone.txt: ",
        "prose.txt: no record",
    ] {
        assert!(run.stderr.contains(part), "{part} is not in\n{}", run.stderr);
    }
    assert_eq!(folder.run(&["verify", "prose.txt"], "").code, 2);
}

#[test]
fn a_folder_is_accounted_for() {
    let files = [
        ("a/1.txt", UNKNOWN),
        ("a/2.txt", UNKNOWN),
        ("b.txt", "Tidewater\n\n1. a3c3 h6h4\n2. c3c5 h4e4\n"),
        ("c.txt", LEGAL),
        ("old/d.txt", ILLEGAL),
        ("package.json", "{\"name\": \"x\"}"),
    ];
    let folder = Folder::with(&files);
    folder.write("scan.pdf", b"%PDF-1.4\n\0\0\x01");
    let run = folder.run(&["verify", ".", "--exclude", "old", "--quiet"], "");
    let summary = "4 records: 1 legal, 3 unsupported\n1 file skipped as not text\n1 file with no record\n3 records not checked, since the game is unknown\ngames that are missing, by title:\n      1  Lantern Chess\n      1  Tidewater\n--rules loads a game's rules, and `scoresheet errata --game` says which game a record is\n";
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, summary, ""));
}

#[test]
fn a_glob_that_no_shell_has_expanded_names_its_files() {
    let folder = Folder::with(&[("a.txt", LEGAL), ("b/c.txt", UNKNOWN), ("[d].pgn", ILLEGAL)]);
    let paths = |glob| {
        let verdicts = folder.run(&["verify", "--format", "json", glob], "").json();
        verdicts.iter().map(|verdict| verdict["source"]["path"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(paths("*.txt"), ["a.txt"]);
    assert_eq!(paths("**/*.txt"), ["a.txt", "b/c.txt"]);
    assert_eq!(paths("[d].pgn"), ["[d].pgn"]);
    assert!(folder.run(&["verify", "*.sgf"], "").stderr.starts_with("error: *.sgf: "));
}

#[test]
fn an_unknown_game_keeps_its_rows_and_can_be_judged_later() {
    let record = run(&["normalize", "-"], UNKNOWN).one();
    assert_eq!(
        (&record["game"], &record["turns"], &record["rows"][1]["text"]),
        (&Value::Null, &Value::Null, &json!("Nf4 Nc5"))
    );
    assert_eq!(verdict(record.to_string())["status"], "unsupported");
    assert_eq!(
        run(&["verify", "--format", "json", "--game", "chess", "-"], record.to_string()).one()["fault"]
            ["turn"],
        3
    );
}

#[test]
fn copies_are_listed_and_one_that_differs_is_a_warning() {
    let game = "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n5. O-O Be7\n";
    let files = [
        ("a.txt", game),
        ("b.pgn", "[Event \"?\"]\n\n1. e2-e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. 0-0 Be7 *"),
        ("c.txt", &game.replace("Nf6", "d6")),
        ("d.txt", LEGAL),
    ];
    let verdicts = Folder::with(&files).run(&["verify", "--format", "json", "."], "").json();
    let paths = |verdict: &Value| {
        verdict["copies"]
            .as_array()
            .map(|copies| copies.iter().map(|copy| copy["path"].clone()).collect::<Vec<_>>())
    };
    assert_eq!(paths(&verdicts[0]), Some(vec![json!("./b.pgn"), json!("./c.txt")]));
    assert_eq!(
        (warnings(&verdicts[1]), warnings(&verdicts[2]), paths(&verdicts[3])),
        (vec![], vec!["copies-differ"], None)
    );
    assert_eq!(verdicts[2]["warnings"][0]["turn"], 8);
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    for format in ["text", "json"] {
        let with = |jobs| {
            run(
                &["verify", "--format", format, "--jobs", jobs, "corpus", "tests/cases/layouts"],
                "",
            )
            .stdout
        };
        assert_eq!(with("1"), with("3"));
    }
}

#[test]
fn control_characters_never_reach_the_terminal_and_no_cell_is_a_formula() {
    let pgn = "[Event \"\x1b[2J\u{9b}\"]\n[White \"=cmd()\"]\n[Black \" @x\"]\n\n1. e4 {\x1b]0;x\x07} e5 2. Ke3 *\n";
    for args in [
        &["verify", "-"][..],
        &["verify", "--format", "json", "-"],
        &["verify", "--format", "csv", "-"],
        &["normalize", "--format", "text", "-"],
        &["normalize", "--format", "pgn", "-"],
        &["repair", "-"],
        &["show", "-"],
    ] {
        let run = run(args, pgn);
        assert!(
            !format!("{}{}", run.stdout, run.stderr)
                .contains(|c: char| c.is_control() && c != '\n'),
            "{args:?}"
        );
    }
    let csv = run(&["verify", "--format", "csv", "-"], pgn).stdout;
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((&rows[0][5], &rows[0][18], &rows[0][19]), ("illegal", "'=cmd()", "' @x"));
}

#[test]
fn an_input_is_never_overwritten_and_an_old_output_only_by_a_whole_one() {
    let folder = Folder::with(&[("game.txt", LEGAL), ("out.json", "old")]);
    for command in ["normalize", "verify", "repair", "show", "diff"] {
        let run = folder.run(&[command, ".", "-o", "./game.txt"], "");
        assert!(
            run.code == 2 && run.stderr.contains("refusing to overwrite an input"),
            "{command}"
        );
    }
    assert_eq!(folder.run(&["normalize", "game.txt", "gone.txt", "-o", "out.json"], "").code, 2);
    assert_eq!(
        (folder.read("game.txt"), folder.read("out.json")),
        (LEGAL.to_owned(), "old".to_owned())
    );
    assert_eq!(folder.run(&["normalize", "game.txt", "-o", "out.json"], "").code, 0);
    assert_eq!(verdict(folder.read("out.json"))["turn_count"], 6);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("games.pgn", &"[Event \"?\"]\n\n1. e4 e5 *\n\n".repeat(20_000))]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
    let mut child = command
        .arg("normalize")
        .arg(folder.join("games.pgn"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn record_picks_one_of_several_and_show_draws_any_turn() {
    let page = format!("{ILLEGAL}\n{LEGAL}");
    assert_eq!(run(&["verify", "--record", "2", "-"], &page).code, 0);
    assert!(run(&["verify", "--record", "3", "-"], &page).stderr.contains("there is no record 3"));
    let fen = run(&["show", "--record", "2", "--turn", "2", "--format", "fen", "-"], &page).stdout;
    assert!(fen.starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq"), "{fen}");
    assert!(run(&["show", "-"], ILLEGAL).stdout.contains(". . . P . . . .  4"));
    assert_eq!(
        (run(&["show", "-"], ILLEGAL).code, run(&["show", "--turn", "3", "-"], ILLEGAL).code),
        (0, 2)
    );
}

#[test]
fn diff_marks_and_lists_the_cells_that_differ() {
    let diff = |args: &[&str]| run(&[&["diff", "--no-errata"], args].concat(), "");
    let differs = diff(&[GOMOKU]);
    assert!(
        differs.code == 1
            && differs.stdout.contains("[o]")
            && differs.stdout.contains("e2: reached `o`, published `x`")
    );
    let unified = diff(&[GOMOKU, "--format", "unified"]).stdout;
    assert!(unified.contains(":1\t(reached)\n") && unified.contains("\n+. . o . x . . . .  2"));
    assert_eq!(
        diff(&[GOMOKU, "--format", "json"]).one()["differences"][1],
        json!({"kind": "cell", "at": "e3", "reached": "x", "published": "o"})
    );
    assert_eq!(
        [
            diff(&["corpus/published/diaballex-1.txt"]).code,
            diff(&[SLOWLY]).code,
            run(&["diff", "-"], LEGAL).code
        ],
        [0, 1, 2]
    );
}

#[test]
fn diff_compares_with_a_fen_a_diagram_or_a_transcript() {
    let drawn = run(&["show", "-"], LEGAL).stdout;
    let files = [
        ("game.txt", LEGAL),
        ("same.fen", "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4\n"),
        ("start.fen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        ("drawn.txt", &drawn),
        ("same.pgn", "1. e2e4 e7e5 2. Ng1-f3 Nc6 3. Bb5 a6 *"),
        ("other.txt", "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6"),
    ];
    let folder = Folder::with(&files);
    let against =
        |file| folder.run(&["diff", "game.txt", "--format", "json", "--against", file], "");
    assert_eq!(
        ["same.fen", "drawn.txt", "same.pgn", "start.fen", "other.txt", "gone"]
            .map(|file| against(file).code),
        [0, 0, 0, 1, 1, 2]
    );
    assert_eq!(folder.run(&["diff", "game.txt", "--against", "-"], files[1].1).code, 0);
    assert_eq!(
        (&against("other.txt").one()["parts_at_turn"], &against("start.fen").one()["matches_turn"]),
        (&json!(5), &json!(0))
    );
}

#[test]
fn json_is_read_as_lines_or_an_array_and_a_broken_record_costs_no_other() {
    let record = r#"{"format": "scoresheet/1", "game": "chess", "turns": [{"text": "e4"}]}"#;
    assert_eq!(verdicts(format!("[{record},\n {record}]")).len(), 2);
    let run = run(
        &["verify", "--format", "json", "-"],
        format!("{record}\n{}\n{record}\n{}\n", &record[..40], record.replace("/1", "/2")),
    );
    assert_eq!((run.code, run.json().len()), (2, 2));
    assert!(
        run.stderr.contains("-:2: malformed JSON")
            && run.stderr.contains("-:4: format `scoresheet/2` is newer"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_misspelt_game_of_a_json_record_is_named() {
    let record = json!({"format": "scoresheet/1", "game": "othelo", "turns": [{"text": "f5"}]});
    let run = run(&["verify", "-"], record.to_string());
    assert!(run.stdout.contains("othelo") && run.stdout.contains("1 unsupported"), "{run:?}");
}

#[test]
fn what_a_json_record_gives_must_be_true() {
    let e4 = json!({"kind": "move", "from": "e2", "to": "e4"});
    let cases = [
        (json!({"seat": "second", "actions": [e4]}), "wrong-seat"),
        (
            json!({"actions": [{"kind": "move", "from": "e2", "to": "e4", "piece": "N"}]}),
            "false-detail",
        ),
        (json!({"actions": [{"kind": "move", "from": "e2"}]}), "syntax"),
        (json!({"actions": [{"kind": "wall", "edges": ["Aa-Ba"]}]}), "wrong-action"),
        (json!({}), "syntax"),
    ];
    for (turn, rule) in cases {
        crate::common::assert_fault(
            json!({"format": "scoresheet/1", "game": "chess", "turns": [turn]}).to_string(),
            1,
            rule,
        );
    }
}

#[test]
fn a_record_past_a_limit_is_refused_by_name_and_the_run_goes_on() {
    let rows: String = (1..=50_001).map(|number| format!("{number}. Nf3 Nf6\n")).collect();
    let turns = format!(
        r#"{{"format": "scoresheet/1", "game": "chess", "turns": [{}{{}}]}}"#,
        "{},".repeat(100_000)
    );
    let deep =
        format!(r#"{{"format": "scoresheet/1", "x": {}{}}}"#, "[".repeat(9_000), "]".repeat(9_000));
    for (text, limit) in [
        (format!("Chess\n\n{rows}"), "100,000 turns"),
        (turns, "100,000 turns"),
        (deep, "1,000 deep"),
        ("Chess\n1. e4\n".repeat(50_100), "50,000 records"),
    ] {
        let run = Folder::with(&[("a", &text), ("b", LEGAL)]).run(&["verify", "a", "b"], "");
        assert!(
            run.code == 2 && run.stderr.contains(limit) && run.stdout.contains("1 legal"),
            "{limit}: {}",
            run.stderr
        );
    }
}

#[test]
fn help_completions_and_the_manual_cover_every_command() {
    for command in ["verify", "normalize", "diff", "show", "repair", "report", "games", "schema"] {
        assert!(
            run(&[command, "--help"], "").stdout.contains(&format!("  scoresheet {command}")),
            "{command}"
        );
        assert!(run(&["completions", "bash"], "").stdout.contains(command));
        assert!(run(&["man"], "").stdout.contains(&format!(".SH \"{}\"", command.to_uppercase())));
    }
    assert!(
        run(&["verify", "--game", "otello", "-"], LEGAL).stderr.contains("did you mean `othello`?")
    );
}

#[test]
fn a_differing_diagram_and_a_mistaken_rule_file_are_named_by_their_rule() {
    let board = "r n b q k b n r\np p p p p p p p\n".to_owned()
        + &". . . . . . . .\n".repeat(3)
        + ". . . . P . . .\nP P P P . P P P\nR N B Q K B N R\n";
    let differs = run(&["verify", "-"], format!("Chess\n\n1. e4 e5\n\n{board}"));
    let mistaken = crate::common::rule_file_mistake("extends = \"chest\"");
    for (output, rule) in [(differs.stdout, "diagram-mismatch"), (mistaken, "rule-file")] {
        assert!(output.starts_with(&format!("error[{rule}]: ")), "{output}");
    }
}

#[test]
fn an_output_that_is_not_what_its_name_says_earns_a_note() {
    let folder = Folder::with(&[("game.txt", LEGAL)]);
    let said = |args: &[&str]| folder.run(&[args, &["game.txt"]].concat(), "").stderr;
    assert!(said(&["normalize", "-o", "out.pgn"]).contains("is json; add --format pgn"));
    assert!(folder.read("out.pgn").starts_with('{'));
    assert!(said(&["verify", "-o", "out.SARIF"]).contains("is text; add --format sarif"));
    assert!(said(&["show", "-o", "out.svg"]).contains("is text; add --format svg"));
    assert_eq!(
        said(&["normalize", "--format", "pgn", "-o", "out.pgn.gz"]),
        "note: out.pgn.gz: the output is not packed, whatever its name\n"
    );
    assert_eq!(said(&["normalize", "-o", "out.jsonl"]), "");
    assert_eq!(said(&["normalize", "--format=text", "--notation=algebraic", "-o", "out.pgn"]), "");
}

#[test]
fn many_records_that_a_format_lacks_are_counted() {
    let run = run(&["normalize", "--format", "fen", "-"], "(;GM[1]SZ[9];B[aa];W[bb])\n".repeat(8));
    assert_eq!((run.code, run.stderr.lines().count()), (2, 6), "{run:?}");
    assert!(run.stderr.contains("error: 3 more records left out"), "{run:?}");
}

#[test]
fn a_board_shows_no_size_that_its_columns_and_rows_replace() {
    let shown = run(&["games", "capablanca-chess"], "").stdout;
    assert!(shown.contains("columns = 10") && !shown.contains("size = 8"), "{shown}");
}
