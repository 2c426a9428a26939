//! The formats that users store: their schemas, rule files, and what later releases must open.

use crate::common::{Folder, root, run, verdict, verdict_with_rules};
use serde_json::{Value, json};

fn schema(name: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&serde_json::from_str(&run(&["schema", name], "").stdout).unwrap())
        .unwrap()
}

#[track_caller]
fn assert_valid(schema: &jsonschema::Validator, value: &Value) {
    if let Err(error) = schema.validate(value) {
        panic!("{error} at {}", error.instance_path());
    }
}

fn toml_file(path: impl AsRef<std::path::Path>) -> Value {
    toml::from_str(&std::fs::read_to_string(root().join(path)).unwrap()).unwrap()
}

#[test]
fn the_stored_schemas_are_current() {
    for name in ["record", "verdict", "rules", "errata"] {
        let stored = std::fs::read_to_string(root().join(format!("schema/{name}.json"))).unwrap();
        assert!(
            run(&["schema", name], "").stdout == stored,
            "run: cargo run -- schema {name} -o schema/{name}.json"
        );
    }
}

#[test]
fn real_output_fits_the_schemas_and_nonsense_does_not() {
    let (records, verdicts) = (schema("record"), schema("verdict"));
    let paths = ["corpus", "tests/cases/layouts", "tests/cases/records", "tests/fixtures/format-1"];
    let written = run(&[&["normalize"], &paths[..]].concat(), "").json();
    assert!(written.len() > 60);
    written.iter().for_each(|record| assert_valid(&records, record));
    run(&[&["verify", "--format", "json"], &paths[..]].concat(), "")
        .json()
        .iter()
        .for_each(|verdict| assert_valid(&verdicts, verdict));
    let record = |turns: Value| json!({"format": "scoresheet/1", "game": "chess", "turns": turns});
    assert!(records.is_valid(&record(json!([]))));
    for wrong in [
        json!({"format": "scoresheet/1", "game": "chess"}),
        record(json!([{"actions": [{"kind": "move", "from": "e2"}]}])),
        record(json!([{"seat": "third"}])),
    ] {
        assert!(!records.is_valid(&wrong), "{wrong}");
    }
    assert!(!verdicts.is_valid(&written[0]));
}

#[test]
fn every_built_in_rule_file_and_the_corpus_errata_fit_their_schemas() {
    let rules = schema("rules");
    let files = walkdir::WalkDir::new(root().join("src/games"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .collect();
    assert_eq!(files.len(), run(&["games", "--format", "json"], "").json().len());
    files.iter().for_each(|path| assert_valid(&rules, &toml_file(path)));
    assert!(
        !rules
            .is_valid(&json!({"id": "x", "extends": "othello", "options": {"no-such-option": 1}}))
    );
    assert_valid(&schema("errata"), &toml_file("corpus/scoresheet.toml"));
}

#[test]
fn the_schemas_and_the_program_agree_on_what_is_wrong() {
    let (rules, errata, records) = (schema("rules"), schema("errata"), schema("record"));
    let gomoku = "extends = 'gomoku'\nid = 'x'\n";
    for (text, is_right) in [
        (format!("{gomoku}format = 1\nboard = {{ size = 64 }}"), true),
        (gomoku.replace("'x'", "'é-2'"), true),
        (format!("{gomoku}format = 2"), false),
        (format!("{gomoku}board = {{ size = 200 }}"), false),
        (format!("{gomoku}board = {{ rows = 0 }}"), false),
        (format!("{gomoku}board = {{ shape = 'sierpinski', size = 6 }}"), false),
        (gomoku.replace("'x'", "'X y'"), false),
        (gomoku.replace("'x'", "'--'"), false),
        ("id = 'x'".to_owned(), false),
    ] {
        let code = Folder::with(&[("x.toml", &text)]).run(&["games", "--rules", "x.toml"], "").code;
        assert_eq!(
            [rules.is_valid(&toml::from_str(&text).unwrap()), code == 0],
            [is_right; 2],
            "{text}"
        );
    }
    for (keys, is_right) in [
        ("known = true\ngame = 'chess'", true),
        ("ignore = true\nknown = false", true),
        ("edits = []", false),
        ("ignore = true\ngame = 'chess'", false),
        ("known = true\nedits = [{ turn = 1, from = 'a', to = 'b' }]", false),
    ] {
        let text = format!("[[records]]\nfingerprint = '0'\n{keys}");
        let folder = Folder::with(&[("scoresheet.toml", &text), ("a", "1. e4 e5 *")]);
        let code = folder.run(&["verify", "a"], "").code;
        assert_eq!(
            [errata.is_valid(&toml::from_str(&text).unwrap()), code == 0],
            [is_right; 2],
            "{text}"
        );
    }
    for (format, line, is_right) in
        [(1, "1.0", true), (1, "1e3", true), (1, "1.5", false), (2, "1", false)]
    {
        let turn = format!(r#"{{"text": "e4", "comments": ["\"2.0\\"], "line": {line}}}"#);
        let text =
            format!(r#"{{"format": "scoresheet/{format}", "game": "chess", "turns": [{turn}]}}"#);
        let is_read = run(&["normalize", "-"], &text).stdout.contains(r#"["\"2.0\\"]"#);
        assert_eq!(
            [records.is_valid(&serde_json::from_str(&text).unwrap()), is_read],
            [is_right; 2],
            "{text}"
        );
    }
}

#[test]
fn a_mistake_in_a_rule_file_is_shown_at_its_line() {
    let mistakes = [
        ("extends = \"othello\"\nsequnce = \"1 2*\"", 3, "did you mean `sequence`?"),
        ("extends = \"otello\"", 2, "did you mean `othello`?"),
        ("family = \"chesss\"", 2, "did you mean `chess`?"),
        ("extends = \"gomoku\"\n[board]\nshape = \"hexagn\"", 4, "did you mean `hexagon`?"),
        ("extends = \"gomoku\"\n[board]\nsize = 65", 4, "64 by 64"),
        ("extends = \"gomoku\"\n[board]\nsize = \"big\"", 4, "wrong type"),
        ("extends = \"othello\"\n[setup]\nx = [\"d4\"]\no = [\"z9\"]", 5, "there is no cell z9"),
        ("extends = \"othello\"\nsequence = \"1 2\"", 3, "is no sequence"),
        ("extends = \"chess\"\n[board]\nshape = \"sierpinski\"\nsize = 3", 4, "square"),
        ("extends = \"chess\"\ndrops = true", 3, "`drops` belongs in `[options]`"),
        ("extends = \"chess\"\n[pieces.A]\nmoves = \"BN\"", 3, "`pieces` belongs in `[options]`"),
        ("extends = \"chess\"\n[options]\nsequence = \"1 2*\"", 4, "`sequence` belongs at the top"),
        ("extends = \"othello\"\n[setup]\nchicken = true", 4, "`chicken` belongs at the top"),
        ("extends = \"gomoku\"\nsize = 9", 3, "`size` belongs in `[board]`"),
        ("extends = \"gomoku\"\n[board]\nshape = true", 4, "expected \"square\", \"hexagon\""),
        ("extends = \"gomoku\"\n[board]\nsize = -1", 4, "expected a whole number"),
        ("extends = \"gomoku\"\ntitles = \"Mine\"", 3, "expected a list in square brackets"),
        ("extends = \"chess\"\n[setup]\nN = [\"a3\"]", 3, "must list every piece"),
        ("extends = \"stones\"", 2, "write `family = \"stones\"`"),
        (
            "extends = \"wizard-chess\"",
            2,
            "`wizard-chess` (`scoresheet games` lists them, and --rules",
        ),
        ("extends = \"mine\"", 2, "cycle"),
        ("extends = \"othello\"\nformat = 2", 3, "`scoresheet/2` is newer"),
        ("extends = othello", 2, "not valid TOML"),
    ];
    for (keys, line, message) in mistakes {
        let run = Folder::with(&[("mine.toml", &format!("id = \"mine\"\n{keys}\n"))])
            .run(&["games", "--rules", "mine.toml"], "");
        assert!(
            run.code == 2
                && run.stderr.contains(&format!("mine.toml:{line}:"))
                && run.stderr.contains(message),
            "{keys}\n{}",
            run.stderr
        );
    }
}

#[test]
fn a_record_carries_the_rules_that_it_was_made_with() {
    let files = [
        (
            "child.toml",
            "id = \"child\"\ntitles = [\"Child\"]\nextends = \"parent\"\nsequence = \"1 2*\"",
        ),
        ("parent.toml", "\u{feff}id = \"parent\"\r\nextends = \"gomoku\"\r\n[board]\r\nsize = 20"),
    ];
    let record = Folder::with(&files)
        .run(
            &["normalize", "--rules", "child.toml", "--rules", "parent.toml", "-"],
            "Child\n\n1. t20   a1 a2\n",
        )
        .stdout;
    let verdict = verdict(record);
    assert_eq!(
        (&verdict["game"], &verdict["status"], &verdict["turn_count"]),
        (&json!("child"), &json!("legal"), &json!(2))
    );
}

#[test]
fn a_record_with_no_title_is_tried_as_the_users_game() {
    let rules = "id = \"double\"\nextends = \"chess\"\nsequence = \"1 2*\"";
    let verdict = verdict_with_rules(rules, "1. e4\n2. e5 d5\n3. Nf3 Nc3\n");
    assert_eq!((&verdict["game"], &verdict["status"]), (&json!("double"), &json!("legal")));
}

#[test]
fn games_describes_a_game_with_its_example_and_rulings() {
    let text = run(&["games", "SAS Fences"], "").stdout;
    for part in
        ["SAS Fences (sas-fences)", "\nRules\n", "\nNotation\n", "\nExample\n", "Our rulings"]
    {
        assert!(text.to_lowercase().contains(&part.to_lowercase()), "{part}");
    }
}

#[test]
fn a_game_inherits_no_ruling_twice_and_none_that_its_rules_deny() {
    for game in ["gravity-chess", "anti-gravity-chess", "destroy-and-hydra-bud", "chicken-gomoku"] {
        let text = run(&["games", game], "").stdout;
        let rulings: Vec<&str> = text.lines().filter(|line| line.starts_with("  - ")).collect();
        let distinct: std::collections::HashSet<_> = rulings.iter().collect();
        assert!(rulings.len() > 2 && distinct.len() == rulings.len(), "{text}");
    }
    assert!(!run(&["games", "connect6"], "").stdout.contains("in a row do not win"));
}

#[test]
fn a_verdict_in_csv_has_the_players_of_sgf() {
    let csv = run(&["verify", "--format", "csv", "-"], "(;SZ[5]PB[Ann]PW[Bo];B[ba])").stdout;
    let [heads, cells] = [0, 1].map(|row| csv.lines().nth(row).unwrap().split(','));
    let players = heads.zip(cells).filter(|(head, _)| ["white", "black"].contains(head));
    assert_eq!(players.collect::<Vec<_>>(), [("white", "Bo"), ("black", "Ann")]);
}

/// These files were written by the first release. They must never be edited.
#[test]
fn records_rule_files_and_errata_of_format_1_still_open() {
    let verdicts = run(&["verify", "--format", "json", "tests/fixtures/format-1"], "");
    let seen: Vec<Value> = verdicts
        .json()
        .iter()
        .map(|verdict| {
            json!([verdict["game"], verdict["status"], verdict["turn_count"], verdict["errata"]])
        })
        .collect();
    let expected: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/format-1.expected.json")).unwrap();
    assert_eq!((seen, &*verdicts.stderr), (expected, ""));
    assert_records_open_whole("tests/fixtures/format-1/records.jsonl");
}

/// These have each field and key that release 0.2 added. They must never be edited either.
#[test]
fn the_files_of_release_0_2_still_open() {
    const FOLDER: &str = "tests/fixtures/format-1-release-0.2";
    assert_records_open_whole(&format!("{FOLDER}.records.jsonl"));

    let stored = json_lines(&format!("{FOLDER}.verdicts.jsonl"));
    let verdicts = run(&["verify", "--format", "json", FOLDER], "");
    assert_eq!((verdicts.json().len(), &*verdicts.stderr), (stored.len(), ""));
    for (old, new) in stored.iter().zip(verdicts.json()) {
        let opened: scoresheet::Verdict = serde_json::from_value(old.clone()).unwrap();
        assert_kept(old, &json!(opened), &[]);
        // The wording of a message is no promise.
        assert_kept(old, &new, &["path", "message"]);
    }

    let records = run(&["normalize", FOLDER], "").json();
    for file in std::fs::read_dir(root().join(FOLDER).join("rules")).unwrap() {
        let keys = toml_file(file.unwrap().path());
        let record = records.iter().find(|record| record["game"] == keys["id"]).unwrap();
        assert_kept(&keys, &record["rules"], &[]);
    }
}

fn json_lines(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(root().join(path)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_records_open_whole(path: &str) {
    let (stored, written) = (json_lines(path), run(&["normalize", "--no-errata", path], "").json());
    assert_kept(&stored.into(), &written.into(), &[]);
}

/// All that the old value has is in the new one, which may have more fields.
fn assert_kept(old: &Value, new: &Value, free_fields: &[&str]) {
    match (old, new) {
        (Value::Object(fields), Value::Object(_)) => {
            for (name, value) in
                fields.iter().filter(|(name, _)| !free_fields.contains(&name.as_str()))
            {
                assert!(new.get(name).is_some(), "`{name}` of {old} is lost");
                assert!(name != "cells" || *value == new[name], "{value} became {}", new[name]);
                assert_kept(value, &new[name], free_fields);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, free_fields));
        }
        _ => assert_eq!(old, new),
    }
}
