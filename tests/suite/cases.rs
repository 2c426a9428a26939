//! Files with known verdicts: the published records, layouts of pages and books, and JSON. The
//! expected values in `cases/` come from independent referees, and are model-labelled.

use crate::common::{root, run, verdicts};
use serde_json::{Value, json};

const SETS: [(&str, &str); 4] = [
    ("published", "corpus/published"),
    ("layouts", "tests/cases/layouts"),
    ("records", "tests/cases/records"),
    ("books", "tests/cases/books"),
];

/// Each file of a set, with what is expected of its records.
pub fn cases((name, folder): (&str, &str)) -> Vec<(String, Vec<Value>)> {
    let text = std::fs::read_to_string(root().join(format!("tests/cases/{name}.json"))).unwrap();
    let cases: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap();
    cases
        .into_iter()
        .map(|(file, records)| (format!("{folder}/{file}"), records.as_array().unwrap().clone()))
        .collect()
}

/// Compares verdicts with what is expected, less the keys that are `ignored`.
#[track_caller]
pub fn compare(case: &str, verdicts: &[Value], expected: &[Value], ignored: &[&str]) {
    assert_eq!(verdicts.len(), expected.len(), "{case}");
    for (verdict, expected) in verdicts.iter().zip(expected) {
        let diagram = verdict["diagrams"]
            .as_array()
            .unwrap()
            .last()
            .cloned()
            .unwrap_or(json!({"status": "none"}));
        for (key, wanted) in
            expected.as_object().unwrap().iter().filter(|(key, _)| !ignored.contains(&key.as_str()))
        {
            let got = match key.as_str() {
                "turns" => &verdict["turn_count"],
                "fault_turn" => &verdict["fault"]["turn"],
                "fault_line" => &verdict["fault"]["line"],
                "cells" | "walls" | "holes" => &verdict["position"][key],
                "tags" => {
                    wanted
                        .as_object()
                        .unwrap()
                        .iter()
                        .for_each(|(name, tag)| assert_eq!(&verdict[key][name], tag));
                    continue;
                }
                "diagram" => &diagram["status"],
                "diagram_cells" => &diagram["cells"],
                _ => &verdict[key],
            };
            assert_eq!(got, wanted, "{case}: {key}");
        }
    }
}

#[test]
fn every_file_gets_its_verdict_and_exit_code() {
    for (path, expected) in SETS.into_iter().flat_map(cases) {
        let run = run(&["verify", "--no-errata", "--format", "json", &path], "");
        compare(&path, &run.json(), &expected, &[]);
        let fails = expected.iter().any(|record| {
            !record["fault_turn"].is_null()
                || record["status"] == "illegal"
                || record["diagram"] == "mismatch"
        });
        assert_eq!(run.code, i32::from(fails), "{path}");
    }
}

#[test]
fn a_normalized_record_gets_the_verdict_of_its_text() {
    for (path, expected) in SETS.into_iter().flat_map(cases) {
        let has_faulty_actions = path.contains("records/") && expected[0]["status"] != "legal";
        for format in
            ["json", "text"].into_iter().filter(|format| *format == "json" || !has_faulty_actions)
        {
            let written = run(&["normalize", "--no-errata", "--format", format, &path], "");
            assert_eq!(written.code, 0, "{path}");
            compare(
                &format!("{path} as {format}"),
                &verdicts(&written.stdout),
                &expected,
                &["fault_line"],
            );
        }
    }
}

#[test]
fn a_record_of_actions_alone_is_refereed() {
    for (path, expected) in
        cases(SETS[0]).into_iter().filter(|(_, expected)| expected[0]["status"] == "legal")
    {
        let mut record = run(&["normalize", "--no-errata", &path], "").one();
        record["turns"] = record["turns"]
            .as_array()
            .unwrap()
            .iter()
            .map(|turn| json!({"actions": turn["actions"]}))
            .collect();
        compare(&path, &verdicts(format!("{record:#}")), &expected, &[]);
    }
}

#[test]
fn the_published_records_are_found_on_one_page_among_prose() {
    let (mut page, mut expected) = (String::new(), Vec::new());
    // Those with no title of their own follow their sibling, as they did when published.
    let (untitled, titled): (Vec<_>, Vec<_>) =
        cases(SETS[0]).into_iter().partition(|(path, _)| path.contains("slower"));
    for (path, records) in titled.into_iter().flat_map(|case| {
        if case.0.contains("slowly") { [vec![case], untitled.clone()].concat() } else { vec![case] }
    }) {
        page += &std::fs::read_to_string(root().join(path)).unwrap();
        page += "\nSome thoughts on that game follow:\n1. Nobody expected e4 or d5 so early on.\n2. The rest was easy.\n\n";
        expected.extend(records);
    }
    compare("one page", &verdicts(&page), &expected, &["fault_line"]);
}

#[test]
fn line_ends_marks_tabs_and_quoting_change_no_verdict() {
    type Change = fn(&str) -> Vec<u8>;
    let variants: [(&str, Change); 5] = [
        ("CRLF and a mark", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("trailing white space", |text| text.replace('\n', " \t\n").into()),
        ("UTF-16", |text| {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        }),
        ("quoted", |text| {
            text.lines().flat_map(|line| ["> ", line, "\n"]).collect::<String>().into()
        }),
        ("in HTML", |text| {
            format!("<html><body><pre>{}</pre>", text.replace('&', "&amp;").replace('<', "&lt;"))
                .into()
        }),
    ];
    for (path, expected) in cases(SETS[0]) {
        let text = std::fs::read_to_string(root().join(&path)).unwrap();
        for (name, change) in variants {
            compare(&format!("{path}, {name}"), &verdicts(change(&text)), &expected, &[]);
        }
    }
}
