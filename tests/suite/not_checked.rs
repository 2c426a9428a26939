//! What is not checked is said.

use crate::common::{Folder, run, verdict};

const FORMATS: [&str; 4] = ["text", "json", "csv", "sarif"];
const GAME: &str = "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n";
const STRAY: &str = "We then tried d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 h6 and gave up for the night.\n";

#[test]
fn an_unknown_game_gets_the_verdict_that_it_would_have_and_the_flag_for_that() {
    let text =
        "Lantern Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n5. O-O Be7\n6. Re1 b4\n";
    for format in ["text", "sarif"] {
        let run = run(&["verify", "--format", format, "-"], text);
        let said = "with --game chess, 6... b4 (turn 12) is illegal";
        assert!(run.code == 0 && run.stdout.contains(said), "{run:?}");
    }
    assert!(run(&["verify", "--format", "csv", "-"], text).stdout.ends_with(",chess,illegal\n"));
    let summary = run(&["verify", "--quiet", "-"], text).stdout;
    assert!(summary.contains("1 record not checked, since the game is unknown"), "{summary}");
}

#[test]
fn unread_moves_are_said_in_every_format_and_fail_a_strict_run() {
    let beside = format!("{GAME}\n{STRAY}");
    let folder = Folder::with(&[
        ("alone/game.txt", GAME),
        ("alone/stray.txt", STRAY),
        ("beside/page.txt", &beside),
    ]);
    for (path, format) in
        ["alone", "beside"].into_iter().flat_map(|path| FORMATS.map(|it| (path, it)))
    {
        let strict = folder.run(&["verify", "--strict", "--format", format, path], "");
        let has_no_line = path == "alone" && format != "sarif";
        let output = if has_no_line { &strict.stderr } else { &strict.stdout };
        assert!(strict.code == 1 && output.contains("unread-moves"), "{strict:?}");
    }
    for path in ["alone", "beside"] {
        assert_eq!(folder.run(&["verify", path], "").code, 0);
        assert!(
            folder
                .run(&["normalize", "--format", "pgn", path], "")
                .stderr
                .contains("[unread-moves]")
        );
    }
}

#[test]
fn moves_near_a_find_that_is_set_aside_are_still_said() {
    let folder = Folder::with(&[("page.txt", &format!("{GAME}\n{STRAY}"))]);
    assert_eq!(folder.run(&["errata", "page.txt", "--ignore"], "").code, 0);
    let run = folder.run(&["verify", "--strict", "."], "");
    assert!(run.code == 1 && run.stderr.contains("[unread-moves]: ./page.txt:6"), "{run:?}");
}

fn mail(kind: &str, parts: &[&str]) -> String {
    let parts: String = parts.iter().map(|part| format!("--cut\n{part}\n")).collect();
    format!(
        "From: a@example.org\nSubject: Games\nContent-Type: multipart/{kind}; boundary=cut\n\n{parts}--cut--\n"
    )
}

#[test]
fn a_part_of_a_mail_that_is_not_read_is_named() {
    for (part, named) in [
        (
            "Content-Type: application/pdf; name=round.pdf\n\n%PDF-1.7",
            "-:15: the attachment `round.pdf` of `Games`",
        ),
        ("Content-Type: image/png\n\npixels", "the image/png part of `Games` is not read"),
        ("Content-Type: application/octet-stream\n\nPK\x03\x04word/", "it is not text"),
        ("Content-Transfer-Encoding: x-uuencode\n\nM86)C", "encoded in x-uuencode"),
        ("\nbegin 644 game.pgn\nM86)C\n`\nend", "a uuencoded file in"),
    ] {
        let run = run(&["verify", "--strict", "-"], mail("mixed", &[&format!("\n{GAME}"), part]));
        assert!(
            run.stderr.starts_with("warning[unread-part]: ") && run.stderr.contains(named),
            "{run:?}"
        );
        assert!(run.code == 1 && run.stdout.contains("1 legal"), "{run:?}");
    }
}

#[test]
fn of_two_forms_of_a_message_the_fuller_is_read_once() {
    let html = format!("Content-Type: text/html\n\n<pre>{GAME}</pre>");
    let line =
        |plain: &str| verdict(mail("alternative", &[plain, &html]))["source"]["lines"][0].clone();
    assert_eq!(line(&format!("\n{GAME}")), 7);
    assert_eq!(line("\nRead this in a browser."), 11);
}

#[test]
fn an_archive_in_a_folder_is_named() {
    let folder =
        Folder::with(&[("game.txt", GAME), ("old.zip", "PK\x03\x04"), ("logo.gif", "GIF89a")]);
    let run = folder.run(&["verify", "--strict", "."], "");
    assert!(run.code == 1 && run.stderr.contains("[unread-part]: ./old.zip"), "{run:?}");
    assert!(!run.stderr.contains("logo") && run.stdout.contains("1 file skipped as not text"));
}

#[test]
fn missing_games_count_copies_once_and_can_be_had_whole() {
    let record = |title: &str, last: &str| format!("{title}\n\n1. e4 e5\n2. d4 {last}\n\n");
    let others = ('a'..='v').map(|letter| record(&format!("Z{letter}mp Chess"), "d5"));
    let lantern =
        [("Lantern Chess", "d5"), ("LANTERN-CHESS", "d5"), ("Lantern Chess (a sample game)", "d6")];
    let text: String =
        lantern.map(|(title, last)| record(title, last)).into_iter().chain(others).collect();
    let short = run(&["verify", "--quiet", "-"], &text).stdout;
    assert!(
        short.contains("\n      2  Lantern Chess\n") && short.contains("and 3 more titles"),
        "{short}"
    );
    let whole = run(&["verify", "--quiet", "--all-missing", "-"], &text).stdout;
    assert!(
        whole.contains("2  Lantern Chess  (- --record 1)") && whole.contains("Zvmp Chess"),
        "{whole}"
    );
}
