//! `report` and `show --format svg`, as files on disk.

use std::fs;

use crate::common::*;
use serde_json::json;

const GAME: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n";

fn report(folder: &Folder, input: &str) -> Run {
    folder.run(&["report", "-", "-o", "site"], input)
}

/// Each file of the site with its text, by name.
fn site(folder: &Folder) -> Vec<(String, String)> {
    let files =
        walkdir::WalkDir::new(folder.join("site")).sort_by_file_name().into_iter().flatten();
    let read = |file: walkdir::DirEntry| {
        let name = file
            .path()
            .strip_prefix(folder.join("site"))
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        Some((name, fs::read_to_string(file.path()).ok()?))
    };
    files.filter_map(read).collect()
}

fn names(folder: &Folder) -> Vec<String> {
    site(folder).into_iter().map(|(name, _)| name).collect()
}

fn svg(text: &str) -> String {
    let run = run(&["show", "--format", "svg", "-"], text);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

fn uses(svg: &str, symbol: &str) -> usize {
    assert!(svg.contains(&format!("id=\"{symbol}\"")), "{symbol} is not defined");
    svg.matches(&format!("href=\"#{symbol}\"")).count()
}

#[test]
fn a_faulty_record_is_shown_with_its_reason_its_correction_and_its_diagram() {
    let folder = Folder::with(&[]);
    let published =
        fs::read_to_string(root().join("corpus/published/slowly-progressive-chess-1.txt")).unwrap();
    assert_eq!(report(&folder, &published).code, 0);
    assert_eq!(names(&folder), ["index.html", "records/1.html", "site.css", "site.js"]);
    let page = folder.read("site/records/1.html");
    for part in [
        "3. Bf4 (turn 4) is illegal",
        "no bishop can reach f4",
        "Proposed correction",
        "<del>B<mark>f</mark>4:d1</del> → <ins>B<mark>g</mark>4:d1</ins>",
        "As published",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn differences_are_outlined_on_both_boards_and_listed_in_words() {
    let folder = Folder::with(&[]);
    report(
        &folder,
        &fs::read_to_string(root().join("corpus/published/chicken-gomoku-2.txt")).unwrap(),
    );
    let page = folder.read("site/records/1.html");
    assert_eq!(uses(&page, "mark"), 4);
    assert!(
        page.contains("<b>e2</b>: the moves give") && page.contains("<b>e3</b>: the moves give")
    );
}

#[test]
fn a_record_of_an_unknown_game_keeps_its_rows() {
    let folder = Folder::with(&[]);
    report(&folder, "LANTERN CHESS\n\n1. e4 e5\n2. Nf3 Nc6\n3. Lb5 La6\n");
    assert!(folder.read("site/index.html").contains("no rules (1)"));
    assert!(folder.read("site/records/1.html").contains("Lb5 La6"));
}

#[test]
fn turns_after_a_gap_keep_their_numbers() {
    let folder = Folder::with(&[]);
    report(
        &folder,
        "ABANONDAS\n\n1. g1.g2 - g4   l14.l15 - l12\n2. g3.g4 - f3   l12.l13 - k11\n9. a7.a8 - a9   j14 - k13\n",
    );
    assert!(folder.read("site/records/1.html").contains("<b>9.</b><span>a7.a8 - a9"));
}

#[test]
fn side_lines_nested_to_the_limit_are_shown() {
    let folder = Folder::with(&[]);
    let game =
        format!("[White \"Ann\"]\n\n1. e4 {}{} *\n", "(1. d4 ".repeat(1000), ")".repeat(1000));
    assert_eq!(report(&folder, &game).code, 0);
    assert_eq!(folder.read("site/records/1.html").matches("<b>1.</b><button>d4").count(), 1000);
}

#[test]
fn a_second_run_removes_its_own_stale_pages_and_nothing_else() {
    let folder = Folder::with(&[("site/notes.txt", "mine"), ("site/records/extra.html", "mine")]);
    assert_eq!(report(&folder, &GAME.repeat(60)).code, 0);
    fs::copy(folder.join("site/records/3.html"), folder.join("site/records/03.html")).unwrap();
    assert_eq!(report(&folder, GAME).code, 0);
    let left = [
        "index.html",
        "notes.txt",
        "records/03.html",
        "records/1.html",
        "records/extra.html",
        "site.css",
        "site.js",
    ];
    assert_eq!(names(&folder), left);
    assert!(folder.read("site/index.html").contains("1 game record<"));
}

#[test]
fn a_file_of_someone_elses_stops_the_run_before_anything_is_written() {
    for name in ["index.html", "site.css", "records/1.html", "records"] {
        let folder = Folder::with(&[(&format!("site/{name}"), "mine")]);
        let run = report(&folder, GAME);
        assert!(run.code == 2 && run.stderr.contains("did not write this"), "{run:?}");
        assert_eq!(site(&folder), [(name.to_owned(), "mine".to_owned())]);
    }
}

#[test]
fn a_page_that_was_edited_is_no_longer_ours() {
    let folder = Folder::with(&[]);
    report(&folder, GAME);
    folder.write("site/index.html", folder.read("site/index.html").replace("Ann", "Anne"));
    let before = site(&folder);
    assert_eq!(report(&folder, &GAME.repeat(2)).code, 2);
    assert_eq!(site(&folder), before);
}

#[cfg(unix)]
#[test]
fn a_link_is_neither_followed_nor_replaced() {
    let folder = Folder::with(&[("site/notes.txt", "mine")]);
    std::os::unix::fs::symlink("../elsewhere.html", folder.join("site/index.html")).unwrap();
    assert_eq!(report(&folder, GAME).code, 2);
    assert!(folder.join("site/index.html").is_symlink() && !folder.join("elsewhere.html").exists());
}

#[test]
fn a_run_without_records_leaves_the_earlier_site() {
    let folder = Folder::with(&[]);
    report(&folder, GAME);
    let before = site(&folder);
    assert_eq!(report(&folder, "Nothing but prose.\n").code, 2);
    assert_eq!(site(&folder), before);
}

#[test]
fn a_path_that_cannot_be_read_leaves_the_earlier_site() {
    let folder = Folder::with(&[("one.pgn", GAME), ("many.pgn", &GAME.repeat(30))]);
    let with_a_typo = || folder.run(&["report", "many.pgn", "gone.pgn", "-o", "site"], "");
    assert_eq!(with_a_typo().code, 2);
    assert!(folder.read("site/index.html").contains("30 game records<"));
    folder.run(&["report", "one.pgn", "-o", "site"], "");
    let before = site(&folder);
    assert!(with_a_typo().stderr.contains("site is left as it was"));
    assert_eq!(site(&folder), before);
}

#[test]
fn a_run_that_is_killed_leaves_the_earlier_site() {
    let folder = Folder::with(&[]);
    report(&folder, GAME);
    let before = site(&folder);
    folder.kill_midway(&["report", "-", "-o", "site"]);
    assert_eq!(site(&folder), before);
}

#[test]
fn a_site_whose_line_ends_became_crlf_is_still_ours() {
    let folder = Folder::with(&[]);
    report(&folder, GAME);
    for (name, text) in site(&folder) {
        folder.write(&format!("site/{name}"), text.replace('\n', "\r\n"));
    }
    assert_eq!(report(&folder, &GAME.repeat(2)).code, 0);
    assert!(folder.read("site/index.html").contains("2 game records<"));
}

#[test]
fn a_site_among_its_records_is_not_read_and_is_the_same_for_any_jobs() {
    let folder = Folder::with(&[
        ("games.pgn", &GAME.repeat(30)),
        ("odd.txt", "LANTERN CHESS\n\n1. e4 e5\n2. Nf3 Nc6\n"),
    ]);
    let [first, second] = ["1", "4"].map(|jobs| {
        assert_eq!(folder.run(&["report", ".", "-o", "site", "--jobs", jobs], "").code, 0);
        site(&folder)
    });
    assert!(first == second);
}

#[test]
fn users_text_stays_text_and_addresses_are_left_out() {
    let nasty = "</script><img src=x onerror=alert(1)>\u{1b} <ann.o'hara+chess@mail.example.org>";
    let record = json!({
        "format": "scoresheet/1", "game": "chess", "players": [nasty, "root@localhost"], "comments": [nasty],
        "source": {"path": nasty, "lines": [1, 2], "title": nasty, "post": nasty},
        "tags": {"White": nasty, nasty: "x"}, "claims": [{"text": nasty}],
        "turns": [{"text": "e4", "comments": [nasty], "variations": [{"turns": [{"text": nasty}]}]}, {"text": "ann@mail.example.org"}, {"text": nasty}],
        "diagrams": [{"after_turn": 1, "cells": {"a1": nasty, nasty: "K"}}, {"unread": true, "text": [nasty]}],
    });
    let folder = Folder::with(&[("ann@mail.example.org/game.json", &record.to_string())]);
    assert_eq!(folder.run(&["report", ".", "-o", "site"], "").code, 0);
    for (name, text) in site(&folder) {
        for leak in ["<img", "\u{1b}", "hara", "example", "ann@", "root@"] {
            assert!(!text.contains(leak), "{name} has {leak}");
        }
    }
    assert!(folder.read("site/records/1.html").contains("&lt;/script&gt;&lt;img src=x"));
}

#[test]
fn a_move_with_an_at_sign_is_no_address() {
    let folder = Folder::with(&[]);
    report(&folder, &numbered("SAS WALLS", &[".S FHi", "NN a@JKi", "SW g@FGi"]));
    assert!(folder.read("site/records/1.html").contains("SW g@FGi"));
}

#[test]
fn a_long_game_costs_its_changes_and_not_its_pictures() {
    let moves: String =
        (0..20).map(|n| format!("{}. Nf3 Nf6 {}. Ng1 Ng8 ", 2 * n + 1, 2 * n + 2)).collect();
    let folder = Folder::with(&[]);
    report(&folder, &format!("[White \"Ann\"]\n\n{moves} *\n\n").repeat(100));
    let bytes: usize = site(&folder).iter().map(|(_, text)| text.len()).sum();
    assert!(bytes < 100 * 8_000, "{bytes} bytes for 100 games of 80 turns");
}

#[test]
fn chessmen_are_outlines_that_need_no_font() {
    let picture = svg(GAME);
    assert_eq!([uses(&picture, "wP"), uses(&picture, "bN"), uses(&picture, "bK")], [8, 2, 1]);
    assert!(picture.is_ascii());
}

#[test]
fn a_picture_has_all_that_the_position_has() {
    let walled = svg(&numbered("SAS FENCES", &["-N EGd", "SE Ei4", "gEFd NE"]));
    assert_eq!(
        [uses(&walled, "wall-h"), uses(&walled, "wall-v"), uses(&walled, "gap-h")],
        [2, 1, 1]
    );
    let volcano = svg("[Variant \"Volcano Chess\"]\n\n{[%volcano d4]} 1. e4 e5 *\n");
    assert_eq!(uses(&volcano, "volcano0"), 1);
    let omega =
        svg("[Variant \"Beyond Omega\"]\n[FEN \"4o/5/5/1D(ne)3/O4 w - - 0 1\"]\n\n1. Oa1-a2 *\n");
    assert_eq!(uses(&omega, "facing1"), 1);
}

#[test]
fn the_example_of_every_game_is_drawn() {
    let games = run(&["games", "--format", "json"], "").json();
    assert!(games.len() > 30);
    let folder = Folder::with(&[]);
    for game in &games {
        let example = game["about"]["example"].as_str().or(game["example"].as_str()).unwrap();
        folder.write(&format!("examples/{}.txt", game["id"].as_str().unwrap()), example);
    }
    assert_eq!(folder.run(&["report", "examples", "-o", "site"], "").code, 0);
    let boards: usize =
        site(&folder).iter().map(|(_, text)| text.matches("data-changes=\"").count()).sum();
    let verdicts = folder.run(&["verify", "--format", "json", "examples"], "").json();
    assert_eq!(verdicts.len(), games.len());
    assert_eq!(boards, verdicts.iter().filter(|verdict| !verdict["position"].is_null()).count());
}

/// To renew it, run this command with `-o docs/board.svg`.
#[test]
fn the_picture_in_the_readme_is_current() {
    let args = [
        "show",
        "corpus/published/sas-fences-1.txt",
        "--turn",
        "26",
        "--no-errata",
        "--format",
        "svg",
    ];
    assert!(run(&args, "").stdout == fs::read_to_string(root().join("docs/board.svg")).unwrap());
}

#[test]
fn a_site_inside_the_archive_is_no_record_unless_it_is_named() {
    let folder = Folder::with(&[("game.txt", "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n")]);
    folder.run(&["report", ".", "-o", "site"], "");
    folder.write("records/1.html", "<h1>Chess</h1><p>1. d4 d5 2. c4 e6</p>".repeat(2));
    for command in [&["verify", "--format", "json", "."][..], &["normalize", "."]] {
        let run = folder.run(command, "");
        assert_eq!((run.code, run.json().len()), (0, 3), "{run:?}");
        assert_eq!(run.stderr, "note: 4 files skipped as written by `report`\n");
    }
    let named = folder.run(&["verify", "--format", "json", "site/records/1.html"], "");
    assert!(!named.json().is_empty(), "{named:?}");
}

#[test]
fn prose_between_the_rows_is_not_published_beyond_the_excerpt() {
    let folder = Folder::with(&[]);
    let prose = "This is what the author had to say about it.\n".repeat(200);
    let page = format!("Chess\n\n1. e4 e5\n\n{prose}That was the last word.\n\n2. Nf3 Nc6\n");
    assert!(run(&["normalize", "-"], &page).stdout.contains("the last word"));
    report(&folder, &page);
    assert!(!folder.read("site/records/1.html").contains("the last word"));
}
