//! A record's copies are listed in every format, though they may come long after it.

use serde_json::Value;

use crate::common::Folder;

const GAME: &str = "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n5. O-O Be7\n";

/// Copies on both sides of PGN that is too long to be compared, and one of them differs.
fn archive() -> Folder {
    let long =
        format!("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 {{{}}} *\n\n", "so on ".repeat(25_000));
    Folder::with(&[
        ("a, b.txt", GAME),
        ("c.pgn", &long.repeat(2)),
        ("d.txt", &format!("Chess\n\n1. d4 d5\n2. c4 e6\n\n{}", GAME.replace("Nf6", "d6"))),
        ("e.pgn", &long.repeat(2)),
    ])
}

#[test]
fn json_and_csv_name_the_copies_before_and_after() {
    let folder = archive();
    let verdicts = folder.run(&["verify", "--format", "json", "."], "").json();
    let copies = |verdict: &Value| {
        let place = |it: &Value| format!("{}:{}", it["path"].as_str().unwrap(), it["lines"][0]);
        verdict["copies"].as_array().into_iter().flatten().map(place).collect::<String>()
    };
    let expected = ["./d.txt:6", "", "", "", "./a, b.txt:1", "", ""];
    assert_eq!(verdicts.iter().map(copies).collect::<Vec<_>>(), expected);
    assert_eq!(verdicts[0]["copies"][0], verdicts[4]["source"]);
    assert!(verdicts[4]["warnings"][0]["message"].as_str().unwrap().ends_with("has `Nf6` here"));

    let csv = folder.run(&["verify", "--format", "csv", "."], "").stdout;
    let mut rows = csv::Reader::from_reader(csv.as_bytes());
    let column = rows.headers().unwrap().iter().position(|head| head == "copies").unwrap();
    assert_eq!(
        rows.records().map(|row| row.unwrap()[column].to_owned()).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn the_list_and_the_site_name_them_too() {
    let folder = archive();
    let text = folder.run(&["verify", "."], "").stdout;
    for part in ["10 turns, also at ./d.txt:6", "2 records found in more", "warning[copies-differ]"]
    {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
    assert_eq!(folder.run(&["report", ".", "-o", "site"], "").code, 0);
    let pages = walkdir::WalkDir::new(folder.join("site/records")).sort_by_file_name();
    let read = |page: walkdir::DirEntry| std::fs::read_to_string(page.path()).ok();
    let site: String = pages.into_iter().flatten().filter_map(read).collect();
    let listing = site.split("<article").skip(1).map(|article| article.contains("Also at"));
    assert_eq!(listing.collect::<Vec<_>>(), [true, false, false, false, true, false, false]);
}
