//! A long input takes little memory, is read no further than needed, and is judged as a short one is.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::common::{Folder, run, verdicts};

/// A game of Gomoku with 60 turns, which differs for each seed. No line of five is whole.
fn gomoku(seed: u64) -> String {
    let points = (0..15).flat_map(|x| (0..15).map(move |y| (x, y)));
    let name = |(x, y): (u8, u8)| format!("{}{}", char::from(b'a' + x), y + 1);
    let mut cells: Vec<String> = points.filter(|(x, y)| (x + 2 * y) % 5 > 0).map(name).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut cells);
    let turns: Vec<&str> = cells[..60].iter().map(String::as_str).collect();
    crate::common::numbered("Gomoku", &turns) + "\n"
}

/// The most memory that a run has had, in KiB, when it has dealt with these paths.
#[cfg(target_os = "linux")]
fn peak(folder: &Folder, path: &str) -> usize {
    let mut command = folder.command(&["verify", "--quiet", "--jobs=1", path, "-"]);
    let mut run = command.stdin(Stdio::piped()).spawn().unwrap();
    // The pipe holds less than this, so the run has come to its last input.
    run.stdin.as_mut().unwrap().write_all(&[b' '; 200_000]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
    assert!(run.wait().unwrap().success());
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

/// A judged game of this length takes 30 KiB.
#[cfg(target_os = "linux")]
#[test]
fn a_folder_is_not_held_in_memory() {
    let folder = Folder::with(&[]);
    for seed in 0..220 {
        folder.write(&format!("{}/{seed}", if seed < 20 { "few" } else { "many" }), gomoku(seed));
    }
    let (few, many) = (peak(&folder, "few"), peak(&folder, "many"));
    assert!(many < few + 200 * 10, "{few} KiB, and then {many}");
}

#[test]
fn the_last_record_of_a_long_page_is_read_as_if_it_stood_alone() {
    let last =
        "Lantern Chess\n\n1. e4! (a note) e5\n2. d4 d5\n\nChess\n\n1. e4 {best} e5!?\n2. Ke3 a6\n";
    let row = |number| format!("{number}. a1 b2 c3 d4 e5 f6 g7 h8 a1 b2 c3 d4 e5 f6 g7 h8\n");
    let long = format!("Gomoku\n\n{}\n", (1..=3_200).map(row).collect::<String>());
    let alone = run(&["normalize", "-"], "\n".repeat(long.lines().count()) + last).json();
    let mut below = run(&["normalize", "-"], long + last).json().split_off(1);
    below
        .iter_mut()
        .zip(1..)
        .for_each(|(record, number)| record["source"]["record"] = number.into());
    assert_eq!((alone.len(), below), (2, alone));
}

#[test]
fn each_diagram_of_a_long_page_has_one_owner() {
    let board = |rows: [&str; 2]| {
        let empty = ". . . . . . . .\n".repeat(3);
        format!("{empty}{}\n{}\n{empty}\n", rows[0], rows[1])
    };
    let games = [
        ("1. f5 f6\n\n", board([". . . o x . . .", ". . . x o x . ."])),
        ("1. f5 f4\n\n", board([". . . o o o . .", ". . . x x x . ."])),
    ];
    // The first differs from its diagram, so that more than a match must tell whose that is.
    let page: String =
        games.iter().cycle().take(1_000).map(|(rows, board)| format!("{rows}{board}")).collect();
    let statuses = |verdict: &Value| {
        let diagrams = verdict["diagrams"].as_array().unwrap().iter();
        diagrams.map(|diagram| diagram["status"].as_str().unwrap()).collect::<String>()
    };
    let found: Vec<String> = verdicts(format!("Othello\n\n{page}")).iter().map(statuses).collect();
    assert_eq!(found, ["mismatch", "match"].repeat(500));
}

#[test]
fn pgn_below_a_heading_is_streamed_unless_the_heading_matters() {
    let games =
        format!("[Event \"?\"]\n\n1. e4 e5 {{{}}} *\n\n", "so on ".repeat(15_000)).repeat(3);
    let is_streamed = |above: &str, below: &str| {
        let (text, options) =
            (format!("{above}\n\n{games}{below}\n"), scoresheet::ReadOptions::new(""));
        let stream = scoresheet::Catalogue::built_in().stream(text.as_bytes(), &options).unwrap();
        stream.flatten().any(|entry| entry.unwrap().took_fast_path())
    };
    assert!(is_streamed("Our games of 2024", "Thanks to all."));
    assert!(!is_streamed("Progressive Chess", ""));
    assert!(!is_streamed("Our games", "Othello\n\n1. f5 f6\n2. e6 f4"));
}

#[test]
fn record_reads_no_further_than_it_needs() {
    let folder = Folder::with(&[]);
    let mut run =
        folder.command(&["show", "--record", "2", "-"]).stdin(Stdio::piped()).spawn().unwrap();
    let games = "[Event \"?\"]\n\n1. e4 e5 *\n\n".repeat(200_000);
    assert!(run.stdin.as_mut().unwrap().write_all(games.as_bytes()).is_err(), "it read them all");
    assert!(run.wait().unwrap().success());
}

#[test]
fn a_page_with_too_many_notes_is_refused() {
    let game = format!("[Event \"?\"]\n\n1. e4 {}*\n\n", "{}".repeat(340_000));
    let run = run(&["verify", "-"], format!("Progressive Chess\n\n{}", game.repeat(3)));
    assert!(
        run.code == 2 && run.stderr.contains("more than 1,000,000 tags, comments"),
        "{}",
        run.stderr
    );
}

#[test]
fn json_keeps_the_limits_of_a_record() {
    let record =
        |fields: String| format!(r#"{{"format": "scoresheet/1", "game": "chess", {fields}}}"#);
    let nested = |depth| {
        let (open, close) = (r#"{"text": "e4", "variations": [{"turns": ["#, "]}]}");
        format!(r#""turns": [{}{}]"#, open.repeat(depth), close.repeat(depth))
    };
    let objects = |count: usize| vec!["{}"; count].join(",");
    let side_line =
        format!(r#""turns": [{{"variations": [{{"turns": [{}]}}]}}]"#, objects(100_001));
    let rows = |words| format!(r#""rows": [{{"text": "{}"}}]"#, "a3 ".repeat(words));
    for (fields, limit) in [
        (nested(1_001), "1,000 deep"),
        (side_line, "100,000 turns in variations"),
        (format!(r#""turns": [], "diagrams": [{}]"#, objects(50_001)), "50,000 diagrams"),
        (format!(r#""turns": [], "gaps": [{}]"#, objects(600_000)), "600,000 objects"),
        (rows(600_001), "600,000 words"),
        (format!(r#""rows": [{{"number": 1, "text": "e4 e5 {}"}}]"#, "x".repeat(4 << 20)), "limit"),
    ] {
        let run = run(&["verify", "--quiet", "-"], record(fields) + "\n" + &record(nested(2)));
        assert!(run.code == 2 && run.stderr.contains(limit), "{limit}: {run:?}");
        assert!(run.stdout.starts_with("1 record: 1 legal"), "{limit}: {run:?}");
    }
}

#[test]
fn a_page_of_endless_markup_is_refused_before_it_is_laid_out() {
    let run = run(&["verify", "-"], "<html>".to_owned() + &"&".repeat(16_000_000));
    assert!(run.code == 2 && run.stderr.contains("16,000,000 signs of markup"), "{}", run.stderr);
}

/// Posts or messages of 20 KB each, with a game in each tenth and a fault in the last.
fn serial(top: &str, count: usize, part: fn(&str) -> String) -> String {
    let game = |at: usize| match count - at {
        1 => "Chess\n\n1. e4 e5\n2. Ke3 a6\n",
        left if left % 10 == 0 => "Chess\n\n1. e4 e5\n2. Nf3 a6\n",
        _ => "Nothing new.\n",
    };
    top.to_owned() + &(0..count).map(|at| part(game(at))).collect::<String>()
}

fn feed(count: usize) -> String {
    let top = "\u{feff}<!DOCTYPE rss [<!ENTITY one '1.'>]>\n\
        <rss xmlns:c='http://purl.org/rss/1.0/modules/content/'><channel>";
    serial(top, count, |game| {
        let (game, quoted) = (game.replace("1.", "&one;"), "<item> é ".repeat(2_000));
        format!("<item><c:encoded>{game}</c:encoded><meta><![CDATA[{quoted}]]></meta></item>")
    })
}

fn mailbox(count: usize) -> String {
    serial("", count, |game| {
        let signature = "From here on it is a signature.\n".repeat(640);
        format!("From ann Mon Jan 1\nFrom: ann\nSubject: Ours\n\n{game}\n-- \n{signature}\n")
    })
}

#[test]
fn a_long_feed_or_mailbox_keeps_its_places_and_numbers() {
    for text in [feed(300), mailbox(300)] {
        let (found, at) = (verdicts(text.clone()), text.find("Ke3").unwrap());
        let numbers: Vec<_> = found.iter().map(|it| it["source"]["record"].clone()).collect();
        assert_eq!(numbers, (1..=31).collect::<Vec<_>>());
        let fault = &found[30]["fault"];
        assert_eq!(fault["line"], text[..at].lines().count());
        assert_eq!(fault["column"], 4);

        let printed = run(&["repair", "--print", "-"], text.clone()).stdout;
        let changed = text.bytes().zip(printed.bytes()).position(|(old, new)| old != new);
        assert!(changed.is_some_and(|changed| (at..at + 3).contains(&changed)), "{changed:?}");

        // Batches that are read out of order count those before them.
        let options = scoresheet::ReadOptions::new("");
        let stream = scoresheet::Catalogue::built_in().stream(text.as_bytes(), &options).unwrap();
        let mut batches: Vec<_> = stream.collect();
        let last = batches.split_off(batches.len() - 2).into_iter().flatten().last();
        assert_eq!(last.unwrap().unwrap().verdict().source.record, Some(31));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_feed_or_mailbox_is_not_held_in_memory() {
    for make in [feed, mailbox] {
        let folder = Folder::with(&[]);
        folder.write("few", make(300).replace("Ke3", "Ke2"));
        folder.write("many", make(1_500).replace("Ke3", "Ke2"));
        let (few, many) = (peak(&folder, "few"), peak(&folder, "many"));
        assert!(many < few + 6_000, "{few} KiB, and then {many} for 24 MB more");
    }
}
