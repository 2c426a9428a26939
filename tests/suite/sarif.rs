//! SARIF has all that GitHub's code scanning requires, and nothing that would mislead it.

use serde_json::{Value, json};

use crate::common::{Folder, run};

const ILLEGAL: &str = "Chess\n\n1. d4 d5\n2. Nf4 Nc6\n";
const UNKNOWN: &str = "Lantern Chess\n\n1. e4 e5\n2. Nf4 Nc5\n";

fn log_of(folder: &Folder, args: &[&str]) -> Value {
    let run = folder.run(&[&["verify", "--format", "sarif"], args].concat(), ILLEGAL);
    serde_json::from_str::<Value>(&run.stdout).unwrap()["runs"][0].take()
}

fn each(log: &Value, pointer: &str) -> Vec<Value> {
    let results = log["results"].as_array().unwrap().iter();
    results.map(|result| result.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn every_result_has_a_described_rule_a_fingerprint_and_a_whole_region() {
    let args = ["verify", "--format", "sarif", "--no-errata", "corpus", "tests/cases/layouts"];
    let log: Value = serde_json::from_str(&run(&args, "").stdout).unwrap();
    assert_eq!(log["version"], "2.1.0");
    let (rules, results) = (&log["runs"][0]["tool"]["driver"]["rules"], &log["runs"][0]["results"]);
    assert!(results.as_array().unwrap().len() > 12);
    for result in results.as_array().unwrap() {
        let rule = &rules[result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!(rule["id"], result["ruleId"]);
        for part in ["shortDescription", "fullDescription", "help"] {
            assert!((1..=1024).contains(&rule[part]["text"].as_str().unwrap().len()), "{rule}");
        }
        assert!(result["partialFingerprints"]["primaryLocationLineHash"].is_string());
        let region = &result["locations"][0]["physicalLocation"]["region"];
        let place = ["startLine", "startColumn", "endLine", "endColumn"]
            .map(|it| region[it].as_u64().unwrap());
        assert!(place.iter().all(|it| *it > 0) && place[..2] < place[2..], "{result}");
    }
}

#[test]
fn a_result_covers_its_words_in_the_file_as_it_is() {
    let page = "<h1>Chess</h1><p>1. d4 d5<br>\n2. N<b>f</b>4 Nc6</p>";
    let folder = Folder::with(&[("a b.txt", ILLEGAL), ("c.txt", UNKNOWN), ("d.html", page)]);
    let log = log_of(&folder, &[".//", "-"]);
    assert_eq!(each(&log, "/level"), ["error", "note", "error", "error"]);
    let place = |uri, [a, b, c, d]: [usize; 4]| {
        let region = json!({"startLine": a, "startColumn": b, "endLine": c, "endColumn": d});
        json!({"artifactLocation": {"uri": uri}, "region": region})
    };
    let expected = [
        place("a%20b.txt", [4, 4, 4, 7]),
        place("c.txt", [1, 1, 4, 11]),
        place("d.html", [2, 4, 2, 14]),
        place("file:///dev/stdin", [4, 4, 4, 7]),
    ];
    assert_eq!(each(&log, "/locations/0/physicalLocation"), expected);
}

#[test]
fn a_fingerprint_survives_a_move_down_the_file_and_tells_twins_apart() {
    let prints =
        |text: &str| each(&log_of(&Folder::with(&[("a", text)]), &["a"]), "/partialFingerprints");
    let (alone, twins) = (prints(ILLEGAL), prints(&format!("Our games.\n\n{ILLEGAL}\n{ILLEGAL}")));
    assert!(alone[0] == twins[0] && twins[0] != twins[1]);
}

#[test]
fn a_fault_that_the_errata_know_is_no_result() {
    let log =
        |flags: &[&str]| run(&[&["verify", "--format", "sarif", "corpus"], flags].concat(), "");
    let has_errors = |flags| log(flags).stdout.contains(r#""level":"error""#);
    assert!(has_errors(&["--no-errata"]) && !has_errors(&[]));
}

#[test]
fn a_file_that_failed_is_named() {
    let invocation = log_of(&Folder::with(&[]), &["-", "gone.pgn"])["invocations"][0].take();
    let place = &invocation["toolExecutionNotifications"][0]["locations"][0]["physicalLocation"];
    assert_eq!(invocation["executionSuccessful"], false);
    assert_eq!(place["artifactLocation"]["uri"], "gone.pgn");
}

#[test]
fn past_the_limit_warnings_give_way_to_errors_and_that_is_said() {
    let warning =
        json!({"turn": 0, "line": 1, "column": 1, "text": "", "rule": "own", "message": ""});
    let record = json!({"format": "scoresheet/1", "game": "chess", "turns": [], "warnings": vec![warning; 25_000]});
    let folder = Folder::with(&[("a.json", &record.to_string()), ("b.txt", ILLEGAL)]);
    let run = folder.run(&["verify", "--format", "sarif", "."], "");
    assert!(run.stderr.contains("25,000 of 25,001 results"), "{}", run.stderr);
    let results: Vec<&str> =
        run.stdout.lines().filter(|line| line.starts_with("{\"ruleId")).collect();
    assert!(results.len() == 25_000 && results[24_999].contains("b.txt"));
}
