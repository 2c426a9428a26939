//! What a keeper can say of one record, and how an entry finds it.

use serde_json::Value;

use crate::common::Folder;

const NIGHT: &str = "Lantern Chess\n\n1. e4 e5\n2. Nf4 Nc6\n3. Nxe5 Nxe5\n\n\
    Lantern Chess\n\n1. d4 d5\n2. c4 e6\n\nLantern Chess\n\n1. c4 c5\n2. g3 g6\n";

fn field(folder: &Folder, path: &str, name: &str) -> Vec<Value> {
    let verdicts = folder.run(&["verify", "--format", "json", path], "").json();
    verdicts.iter().map(|verdict| verdict.pointer(name).cloned().unwrap_or_default()).collect()
}

#[track_caller]
fn succeed(folder: &Folder, args: &[&str]) -> String {
    let run = folder.run(args, "");
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout
}

#[test]
fn one_record_gets_its_game_and_then_its_correction_and_another_is_set_aside() {
    let folder =
        Folder::with(&[("night.txt", NIGHT), ("scoresheet.toml", "# Saved on an old Mac.\r")]);
    succeed(&folder, &["errata", "night.txt", "--record", "1", "--game", "Chess"]);
    assert_eq!(field(&folder, ".", "/status"), ["illegal", "unsupported", "unsupported"]);
    assert_eq!(field(&folder, ".", "/game_source")[0], "errata");

    succeed(&folder, &["repair", "night.txt", "--accept"]);
    succeed(&folder, &["errata", "night.txt", "--record", "2", "--ignore", "--note", "a sketch"]);
    succeed(&folder, &["errata", "night.txt", "--record", "3", "--game", "chess"]);
    assert_eq!(field(&folder, ".", "/status"), ["legal", "legal"]);
    assert_eq!(field(&folder, ".", "/source/record"), [1, 3]);
    assert!(
        succeed(&folder, &["verify", "--strict", "."]).contains("1 find set aside by the errata")
    );
    let errata = folder.read("scoresheet.toml");
    assert_eq!(errata.matches("[[records]]").count(), 3, "{errata}");
    assert!(errata.contains("line = 1\ntitle = \"Lantern Chess\"\n"), "{errata}");

    let as_othello =
        folder.run(&["verify", "--format", "json", "--game", "othello", "night.txt"], "");
    assert!(as_othello.json().iter().map(|verdict| &verdict["game"]).eq(["othello", "othello"]));
    assert!(
        folder
            .run(&["show", "--record", "2", "night.txt"], "")
            .stderr
            .contains("set this find aside")
    );
}

#[test]
fn entries_reach_clean_pgn_and_json() {
    let pgn = "[Event \"?\"]\n\n1. e4 (1. c4) e5 *\n\n[Event \"?\"]\n\n1. d4 *\n\n[Event \"?\"]\n\n1. c4 *\n";
    let json = |text| {
        format!(
            r#"{{"format": "scoresheet/1", "game": null, "rows": [{{"number": 1, "text": "{text}"}}]}}"#
        )
    };
    let folder = Folder::with(&[
        ("games.pgn", pgn),
        ("games.json", &(json("f4") + &json("g4") + &json("h4"))),
    ]);
    for file in ["games.pgn", "games.json"] {
        succeed(&folder, &["errata", file, "--record", "1", "--ignore"]);
        succeed(&folder, &["errata", file, "--record", "2", "--game", "progressive-chess"]);
        let records = folder.run(&["normalize", file], "").json();
        assert_eq!(
            (records.len(), &records[0]["game"]),
            (2, &"progressive-chess".into()),
            "{file}"
        );
        assert_ne!(records[1]["game"], "progressive-chess");
    }
}

#[test]
fn the_command_refuses_what_is_unclear_and_a_mistaken_entry_is_named() {
    let folder = Folder::with(&[("night.txt", NIGHT)]);
    for (args, why) in [
        (&["night.txt", "--ignore"][..], "choose one with --record N"),
        (&["night.txt", "--record", "4", "--ignore"], "there is no record 4"),
        (&["night.txt", "--record", "1", "--game", "chest"], "unknown game `chest`"),
        (&["-", "--ignore"], "name a file on disk"),
    ] {
        let run = folder.run(&[&["errata"], args].concat(), "");
        assert!(run.code == 2 && run.stderr.contains(why), "{run:?}");
        assert!(!folder.join("scoresheet.toml").exists());
    }
    for (keys, why) in [
        ("game = \"chest\"", "unknown game `chest`"),
        ("ignore = true\nknown = true", "`ignore = true` goes with no"),
        ("note = \"\"", "an entry needs"),
    ] {
        folder.write("scoresheet.toml", format!("[[records]]\nfingerprint = \"0\"\n{keys}\n"));
        let run = folder.run(&["verify", "."], "");
        assert!(run.code == 2 && run.stderr.contains(why), "{run:?}");
    }
}

#[test]
fn an_entry_is_for_one_set_up_unless_it_was_stored_without() {
    let puzzle = |fen: &str| format!("[Event \"?\"]\n{fen}\n1. Kh5 *\n\n");
    let [first, second] =
        ["4K3", "K7"].map(|rank| puzzle(&format!("[FEN \"4k3/8/8/8/8/8/8/{rank} w - - 0 1\"]\n")));
    let folder = Folder::with(&[("puzzles.pgn", &(first + &second + &puzzle("")))]);
    let is_known = || {
        field(&folder, "puzzles.pgn", "/errata").iter().map(Value::is_string).collect::<Vec<_>>()
    };
    let accept = |record| {
        folder.run(&["repair", "--accept", "--pick=1", "--record", record, "puzzles.pgn"], "")
    };
    accept("1");
    assert_eq!(is_known(), [true, false, false]);
    accept("3");
    assert_eq!(is_known(), [true, false, true]);

    let errata = folder.read("scoresheet.toml");
    let moves_alone = errata.lines().rfind(|line| line.starts_with("fingerprint")).unwrap();
    folder.write("scoresheet.toml", format!("[[records]]\n{moves_alone}\nknown = true\n"));
    assert_eq!(is_known(), [true, true, true]);
}

#[test]
fn rules_are_named_by_a_folder_or_a_glob() {
    let rules = |id: &str, parent: &str| format!("id = \"{id}\"\nextends = \"{parent}\"\n");
    let folder = Folder::with(&[
        ("rules/a.toml", &rules("lamp", "lantern")),
        ("rules/deep/b.toml", &rules("torch", "chess")),
        ("rules/c.toml", &rules("lantern", "chess")),
        ("rules/._a.toml", "junk"),
        ("rules/notes.txt", "junk"),
    ]);
    let loaded = |path| {
        let listed = succeed(&folder, &["games", "--rules", path]);
        ["lamp", "lantern", "torch"].map(|id| listed.lines().any(|line| line.starts_with(id)))
    };
    assert_eq!(loaded("rules"), [true, true, true]);
    assert_eq!(loaded("rules/*.toml"), [true, true, false]);
    assert_eq!(loaded("**/b.toml"), [false, false, true]);
    assert!(
        folder.run(&["games", "--rules", "rules/*.yaml"], "").stderr.contains("no rule file there")
    );

    folder.write("scoresheet.toml", "rules = [\"rules/\"]");
    folder.write("game.txt", "Torch\n\n1. e4 e5\n");
    assert_eq!(field(&folder, "game.txt", "/game"), ["torch"]);
    let overwrite = folder.run(&["verify", "game.txt", "-o", "rules/c.toml"], "");
    assert!(overwrite.stderr.contains("refusing to overwrite"), "{overwrite:?}");
}

/// Different games, each with one slip that only `Nf3` mends.
fn slips(count: usize, skip: usize) -> String {
    let game = |number: usize| {
        let [a, b, c] = [1, 5, 25].map(|unit| char::from(b"abcgh"[number / unit % 5]));
        format!("[Event \"?\"]\n\n1. {a}3 {b}6 2. Nf9 e5 3. Nxe5 {c}5 *\n\n")
    };
    (skip..skip + count).map(game).collect()
}

#[test]
fn runs_that_accept_at_once_lose_nothing() {
    let folder = Folder::with(&[]);
    let names: Vec<String> = (0..8).map(|number| format!("{number}.pgn")).collect();
    names.iter().zip(0..).for_each(|(name, at)| folder.write(name, slips(3, 3 * at)));
    let accept = |name: &String| folder.command(&["repair", "--accept", name]).spawn().unwrap();
    let runs: Vec<_> = names.iter().map(accept).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(field(&folder, ".", "/errata"), ["corrected"; 24]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), names.len() + 2);
}

#[test]
fn accepting_keeps_every_byte_that_was_there() {
    let olds: [&[u8]; 3] = [
        b"# \xcf\xf0\xee\xe2\xe5\xf0\xe5\xed\xee\r\n[titles]\r\n'Caf\xe9' = 'chess' # \x81\xad\r\n",
        "\u{feff}# Проверено\n".as_bytes(),
        b"[[records]]\nfingerprint = '0' # mine\nknown = true\n\n# The end.\n",
    ];
    for old in olds {
        let folder = Folder::with(&[("a.pgn", &slips(2, 0))]);
        folder.write("scoresheet.toml", old);
        succeed(&folder, &["repair", "--accept", "a.pgn"]);
        let new = std::fs::read(folder.join("scoresheet.toml")).unwrap();
        assert!(new.starts_with(old), "{}", String::from_utf8_lossy(&new));
        assert_eq!(field(&folder, "a.pgn", "/errata"), ["corrected"; 2]);
    }
}

#[test]
fn an_entry_that_is_renewed_keeps_its_comments() {
    let folder = Folder::with(&[("night.txt", NIGHT)]);
    succeed(&folder, &["errata", "night.txt", "--record", "1", "--game", "chess"]);
    let commented = folder
        .read("scoresheet.toml")
        .replace("game = \"chess\"", "# Asked.\ngame = \"chess\" # Ann");
    folder.write("scoresheet.toml", &commented);
    succeed(&folder, &["errata", "night.txt", "--record", "1", "--game", "chess960"]);
    assert!(folder.read("scoresheet.toml").ends_with("# Asked.\ngame = \"chess960\" # Ann\n"));
}

#[test]
fn long_errata_among_the_records_are_no_record() {
    let entry = |number| {
        let note = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n".repeat(40);
        format!(
            "[[records]]\nfingerprint = '{number}'\nknown = true\nnote = \'\'\'\n{note}\'\'\'\n"
        )
    };
    let errata: String = (0..900).map(entry).collect();
    let folder = Folder::with(&[("night.txt", NIGHT), ("scoresheet.toml", &errata)]);
    assert_eq!(folder.run(&["verify", "--no-errata", "--format", "json", "."], "").json().len(), 3);
}

#[test]
fn known_settles_a_tie_and_does_not_repeat_itself() {
    let tie = "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n5. O-O Bb7\n";
    let folder = Folder::with(&[("tie.txt", tie)]);
    let refused = folder.run(&["repair", "--accept", "."], "");
    assert!(refused.code == 2 && refused.stderr.contains("--known"), "{refused:?}");
    succeed(&folder, &["repair", "--accept", "--known", "."]);
    assert_eq!(field(&folder, ".", "/errata"), ["known"]);

    let again = folder.run(&["repair", "--accept", "--known", "."], "");
    assert_eq!(again.stdout, "1 record: 1 faulty, 0 with a correction\n");
    assert_eq!(again.stderr, "note: 1 fault known to the errata already\n");
    succeed(&folder, &["repair", "--accept", "--known", "--pick=1", "."]);
    assert_eq!(field(&folder, ".", "/errata"), ["corrected"]);
}

#[test]
fn errata_and_rule_files_are_not_counted_as_files_with_no_record() {
    let rules = |id| format!("id = \"{id}\"\nextends = \"chess\"\n");
    let folder = Folder::with(&[
        ("game.txt", "Lamp\n\n1. e4 e5\n"),
        ("scoresheet.toml", "rules = [\"lamp.toml\"]"),
        ("lamp.toml", &rules("lamp")),
        ("torch.toml", &rules("torch")),
        ("unused.toml", &rules("unused")),
    ]);
    let summary = succeed(&folder, &["verify", "--quiet", "--rules", "torch.toml", "."]);
    assert_eq!(summary, "1 record: 1 legal\n1 file with no record\n");
    let named = folder.run(&["verify", "unused.toml"], "").stderr;
    assert!(named.contains("unused.toml: a rule file goes after --rules"), "{named}");
}

#[test]
fn a_large_correction_from_a_search_that_ran_out_is_accepted_only_when_picked() {
    let game = "Chess\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 \
        8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6 \
        15. dxe5 Nxe5 16. Nxe5 dxe5";
    let folder = Folder::with(&[]);
    let later = folder.run(&["show", "-"], format!("{game} 17. Qxd8 Raxd8\n")).stdout;
    folder.write("game.txt", format!("{game}\n\n{}", later.split_once("\n\n").unwrap().1));

    let left = folder.run(&["repair", "--accept", "."], "");
    assert!(left.code == 0 && left.stderr.contains("changes 10 characters"), "{left:?}");
    assert!(!folder.join("scoresheet.toml").exists());
    succeed(&folder, &["repair", "--accept", "--known", "."]);
    assert_eq!(field(&folder, ".", "/errata"), ["known"]);
    succeed(&folder, &["repair", "--accept", "--pick=1", "."]);
    assert_eq!(field(&folder, ".", "/errata"), ["corrected"]);
}
