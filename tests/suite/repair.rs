//! Corrections, and the errata that keep them.

use crate::common::{Folder, assert_legal, root, run, warnings};
use serde_json::{Value, json};

const GAME: &str =
    "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n5. O-O Be7\n6. Re1 b5\n7. Bb3 d6\n8. c3 O-O\n";

fn published(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("corpus/published/{name}.txt"))).unwrap()
}

fn repairs(text: &str) -> Value {
    run(&["repair", "--format", "json", "-"], text).one()
}

fn edits(proposal: &Value) -> Vec<String> {
    let edit = |edit: &Value| {
        format!(
            "{} {}>{}",
            edit["turn"],
            edit["from"].as_str().unwrap(),
            edit["to"].as_str().unwrap()
        )
    };
    proposal["edits"].as_array().unwrap().iter().map(edit).collect()
}

#[test]
fn each_published_slip_is_found() {
    let known: [(&str, &[&str]); 8] = [
        ("slowly-progressive-chess-1", &["4 Bf4:d1>Bg4:d1"]),
        ("slower-progressive-chess-1", &["8 Nc6d4b3:h1>Nc6d4b3:a1", "10 B:a1f3>B:a8f3"]),
        ("sas-fences-1", &["9 Fg4>Fc4", "25 Ii2>Ii1", "27 Hh2>Hh1"]),
        ("chicken-gomoku-2", &["19 e2>e3", "20 e3>e2"]),
        ("iqishiqi-1", &["2 h5>e10"]),
        ("paint-gun-chess-1", &["6 Ba2::::>Bb2::::"]),
        ("sierpinski-coalitions-1", &["5 231>221"]),
        ("royal-hand-grenade-chess-1", &["3 Bd3>Be2"]),
    ];
    for (name, expected) in known {
        assert_eq!(edits(&repairs(&published(name))["repairs"][0]), expected, "{name}");
    }
}

#[test]
fn no_correction_is_invented_and_the_best_attempt_is_told() {
    for name in ["1-11-reversi-1", "abanondas-1", "slower-progressive-chess-2", "weituweiqi-1"] {
        let found = repairs(&published(name));
        assert!(
            found["repairs"] == json!([]) && found["searched"][0].is_string(),
            "{name}: {found}"
        );
        assert!(
            found["best_attempt"]["legal_turns"].as_u64() >= found["fault"]["turn"].as_u64(),
            "{name}"
        );
    }
}

#[test]
fn each_kind_of_slip_is_undone() {
    let diagram = run(&["show", "-"], format!("Chess\n\n{GAME}"))
        .stdout
        .split_once("\n\n")
        .unwrap()
        .1
        .to_owned();
    let slips = [
        ("Nf3 Nc6", "f3 Nc6", "missing-character"),
        ("Bb3 d6", "Bb3 h5", "wrong-move"),
        ("3. Bb5 a6", "3. a6 Bb5", "swapped-moves"),
        ("7. Bb3 d6\n8. c3 O-O", "7. d6 Bb3\n8. O-O c3", "swapped-columns"),
        ("4. Ba4 Nf6", "4. Ba4", "missing-move"),
        ("4. Ba4 Nf6", "4. Ba4 Ba4 Nf6", "doubled-move"),
        ("4. Ba4 Nf6\n", "4. Ba4 Nf6\n4. Ba4 Nf6\n", "doubled-move"),
        ("5. O-O Be7\n", "", "missing-pair"),
    ];
    for (right, wrong, slip) in slips {
        let text = format!("Chess\n\n{}\n{diagram}", GAME.replace(right, wrong));
        let found = repairs(&text)["repairs"][0]["slips"].clone();
        assert!(
            found == json!([slip]) || slip == "wrong-move" && found[0].is_string(),
            "{wrong}: {found}"
        );
        let mended = assert_legal(run(&["repair", "--print", "-"], &text).stdout);
        assert_eq!(
            (&mended["diagrams"][0]["status"], &mended["turn_count"]),
            (&json!("match"), &json!(16)),
            "{wrong}"
        );
    }
}

#[test]
fn a_later_move_chooses_the_missing_disambiguation_and_marks_break_a_tie() {
    assert_eq!(
        edits(
            &repairs("[Event \"?\"]\n1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Ne5 c5 5. Ndf3 *")["repairs"]
                [0]
        ),
        ["5 Nd2>Nbd2"]
    );
    let by_mark = repairs("[Event \"?\"]\n1. e4 d5 2. Bh5+ *");
    assert_eq!(
        (edits(&by_mark["repairs"][0]), &by_mark["tied"]),
        (vec!["3 Bh5+>Bb5+".to_owned()], &json!(1))
    );
}

#[test]
fn a_slip_in_the_diagram_comes_last_and_is_never_printed() {
    let last = repairs(&published("chicken-gomoku-2"))["repairs"]
        .as_array()
        .unwrap()
        .last()
        .cloned()
        .unwrap();
    assert_eq!((&last["edits"], &last["diagram"][0]["at"]), (&json!([]), &json!("e2")));
    let misdrawn = published("chicken-chess-1").replacen("r . b", "r q b", 1).replacen(
        "r\u{a0}.\u{a0}b",
        "r q b",
        1,
    );
    assert_eq!(run(&["verify", "-"], &misdrawn).code, 1);
    assert_eq!(run(&["repair", "--print", "-"], &misdrawn).stdout, misdrawn);
}

#[test]
fn print_keeps_every_other_byte() {
    let page = published("slowly-progressive-chess-1");
    let pgn = "[Event \"Café\"]\r\n\r\n1. e4 d5 2. Bh5+ {très bien} c6 *\r\n".to_owned();
    let json = r#"{"format": "scoresheet/1", "game": "chess", "turns": [{"text":"e4"}, {"text":"d5"}, {"text":"Bh5+"}]}"#.to_owned();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let html =
        format!("<pre>{}</pre>", page.replace('\u{a0}', "&nbsp;").replace("Bf4", "<b>Bf</b>4"));
    for (text, wrong, right) in
        [(page, "Bf4", "Bg4"), (pgn, "Bh5", "Bb5"), (json, "Bh5", "Bb5"), (html, "Bf<", "Bg<")]
    {
        for encode in encodings {
            assert_eq!(
                run(&["repair", "--print", "-"], encode(&text)).bytes,
                encode(&text.replace(wrong, right)),
                "{text}"
            );
        }
    }
}

#[test]
fn an_accepted_correction_serves_every_command_and_survives_edits_elsewhere() {
    let text = published("slowly-progressive-chess-1");
    let folder = Folder::with(&[
        ("games/a.txt", &text),
        ("scoresheet.toml", "# Kept by the club.\n\n[titles] # none yet\n\n# The end.\n"),
    ]);
    assert_eq!(folder.run(&["repair", "games", "--accept"], "").code, 0);
    let errata = folder.read("scoresheet.toml");
    assert!(
        errata.starts_with("# Kept by the club.\n\n[titles] # none yet\n\n# The end.\n")
            && errata.contains("to = \"Bg4:d1\""),
        "{errata}"
    );
    assert_eq!(folder.read("games/a.txt"), text);
    folder.write("games/a.txt", format!("A new first line.\n\n{}", text.replace('\u{a0}', " ")));
    let verdict = folder.run(&["verify", "--format", "json", "--strict", "."], "");
    assert_eq!(
        (verdict.code, &verdict.one()["errata"], &verdict.one()["ending"]),
        (0, &json!("corrected"), &json!("checkmate"))
    );
    assert!(
        folder.run(&["verify", "."], "").stdout.contains("corrected[unreachable]: 3. Bf4 (turn 4)")
    );
    for command in ["diff", "show", "normalize"] {
        let run = folder.run(&[command, "games/a.txt"], "");
        assert!(run.code == 0 && run.stderr.contains("as the errata correct it"), "{command}");
    }
    assert_eq!(
        (
            folder.run(&["verify", "--no-errata", "."], "").code,
            folder.run(&["verify", "-"], &text).code
        ),
        (1, 1)
    );
    folder.write("games/b.txt", published("paint-gun-chess-1"));
    assert_eq!(folder.run(&["verify", "."], "").code, 1);
}

#[test]
fn a_tie_needs_a_pick() {
    let folder = Folder::with(&[("a.txt", &published("royal-hand-grenade-chess-1"))]);
    let tie = folder.run(&["repair", "a.txt", "--accept"], "");
    assert!(
        tie.code == 2
            && tie.stdout.contains("3 corrections fit equally well")
            && !folder.join("scoresheet.toml").exists()
    );
    assert_eq!(folder.run(&["repair", "a.txt", "--accept", "--pick", "2"], "").code, 0);
    assert!(folder.read("scoresheet.toml").contains("to = \"b3\""));
    assert_eq!(folder.run(&["verify", "a.txt"], "").code, 0);
}

#[test]
fn a_known_fault_does_not_fail_and_a_stale_entry_is_a_warning() {
    let text = published("abanondas-1");
    let folder = Folder::with(&[("a.txt", &text)]);
    folder.run(&["repair", ".", "--accept", "--known"], "");
    let known = folder.run(&["verify", "--format", "json", "."], "");
    assert_eq!(
        (known.code, &known.one()["status"], &known.one()["errata"]),
        (0, &json!("illegal"), &json!("known"))
    );
    folder.write("a.txt", format!("Chess\n\n{GAME}"));
    let stale = folder.run(&["verify", "--strict", "."], "");
    assert!(stale.code == 1 && stale.stderr.contains("no longer applies"), "{}", stale.stderr);

    let folder = Folder::with(&[("a.txt", &published("chicken-gomoku-2"))]);
    folder.run(&["repair", ".", "--accept", "--pick", "2"], "");
    folder.write(
        "a.txt",
        published("chicken-gomoku-2")
            .lines()
            .map(|line| line.chars().skip(18).collect::<String>() + "\n")
            .collect::<String>(),
    );
    assert_eq!(
        warnings(
            &folder.run(&["verify", "--format", "json", "--game", "chicken-gomoku", "."], "").one()
        ),
        ["stale-errata"]
    );
}

#[test]
fn errata_name_games_and_load_rules_up_to_the_root_of_the_repository() {
    let errata = "rules = [\"rules/double.toml\"]\n[titles]\n\"Club Night\" = \"double\"\n[paths]\n\"old\" = \"othello\"\n";
    let rules = "id = \"double\"\nextends = \"othello\"\nsequence = \"1 2*\"\n";
    let untitled = "Monday\n\n1. f5 d6\n2. c3 d3\n";
    let files = [
        ("scoresheet.toml", errata),
        ("rules/double.toml", rules),
        ("a.txt", "CLUB NIGHT\n\n1. f5\n"),
        ("old/b.txt", untitled),
        ("old/z/.git/HEAD", ""),
        ("old/z/c.txt", untitled),
    ];
    let verdicts = Folder::with(&files).run(&["verify", "--format", "json", "."], "").json();
    let games: Vec<_> = verdicts
        .iter()
        .map(|verdict| (verdict["game"].as_str(), verdict["game_source"].as_str()))
        .collect();
    assert_eq!(
        games,
        [(Some("double"), Some("errata")), (Some("othello"), Some("errata")), (None, None)]
    );
    let wrong = Folder::with(&[("scoresheet.toml", "\n[titels]\n"), ("a.txt", untitled)])
        .run(&["verify", "."], "");
    assert!(
        wrong.code == 2
            && wrong.stderr.contains("scoresheet.toml:2:2")
            && wrong.stderr.contains("`titles`"),
        "{}",
        wrong.stderr
    );
}

#[test]
fn the_corpus_passes_with_its_errata_and_still_shows_what_was_wrong() {
    let run = run(&["verify", "corpus"], "");
    assert_eq!((run.code, &*run.stderr), (0, ""));
    assert_eq!(
        (
            run.stdout.matches("\nknown[").count() + usize::from(run.stdout.starts_with("known[")),
            run.stdout.matches("corrected[").count()
        ),
        (4, 8)
    );
}

#[test]
fn a_move_missing_or_doubled_is_found_where_turns_are_counted_off() {
    let game =
        "Progressive Orthodox Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n5. O-O Be7\n";
    let diagram = run(&["show", "-"], game).stdout.split_once("\n\n").unwrap().1.to_owned();
    for (right, wrong) in [("Bb5 a6", "Bb5"), ("Nf3 Nc6", "Nf3 Nf3 Nc6"), ("Ba4 Nf6", "Ba4 Qh4")] {
        let mended = assert_legal(
            run(&["repair", "--print", "-"], format!("{}\n{diagram}", game.replace(right, wrong)))
                .stdout,
        );
        assert_eq!(
            (&mended["diagrams"][0]["status"], &mended["turn_count"]),
            (&json!("match"), &json!(4)),
            "{wrong}"
        );
    }
}

#[test]
fn a_slip_in_the_step_that_tells_who_starts_where_is_found() {
    let game = "SAS Walls\n\n1. -N  FHi   SS  FHd\n2. NE  Bac   WW  Bdf\n3. EN  Jac   SS  Jdf\n";
    let drawn = run(&["show", "-"], game).stdout.split_once("\n\n").unwrap().1.to_owned();
    let text = format!("{}\n{drawn}", game.replace("-N", "-S"));
    assert_eq!(edits(&repairs(&text)["repairs"][0]), ["1 -S>-N"]);
}

#[test]
fn a_slip_in_a_move_is_found_beside_one_in_the_diagram() {
    let drawn =
        run(&["show", "-"], format!("Chess\n\n{}", GAME.replace("c3 O-O", "c3 O-O\n9. h3")));
    let diagram = drawn.stdout.split_once("\n\n").unwrap().1.replacen("q", ".", 1);
    let page = format!("Chess\n\n{}9. h3\n\n{diagram}", GAME.replace("Bb5", "Bb6"));
    let first = &repairs(&page)["repairs"][0];
    assert_eq!(
        (edits(first), &first["diagram"][0]["at"]),
        (vec!["5 Bb6>Bb5".into()], &json!("d8"))
    );
    let help =
        "with `Bb5` for `Bb6` at turn 5 all 17 turns are legal, but the diagram differs at d8";
    assert!(run(&["verify", "-"], &page).stdout.contains(help));

    let folder = Folder::with(&[("page.txt", &page)]);
    let left = folder.run(&["repair", "--accept", "."], "").stderr;
    assert!(left.contains("does not bear it out") && !folder.join("scoresheet.toml").exists());
}
