//! Drives the built page in Chromium. `cargo run --example build` comes first.

#[allow(dead_code, reason = "the report's tests use the rest")]
#[path = "../../../tests/suite/chromium.rs"]
mod chromium;
mod visitor;

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use visitor::{Visitor, dist};

const SLIP: &str = "[White \"Réti 😀\"]\n\n{😀} 1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Bxc6 dxc6 *\n";
const SOUND: &str = "[White \"Ann\"]\n\n1. d4 d5 2. c4 *\n";
const RULES: &str =
    "id = \"twice\"\ntitles = [\"Twice Over\"]\nextends = \"othello\"\nsequence = \"1 2*\"\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn the_page_is_under_2_mb_compressed() {
    let files = fs::read_dir(dist()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
    let size: usize = files.map(|bytes| gzip(&bytes).len()).sum();
    println!("{size} bytes in gzip");
    assert!((100_000..2_000_000).contains(&size), "{size}");
}

#[test]
fn a_fault_is_underlined_corrected_and_restored() {
    let Some(mut page) = Visitor::arrive() else { return };
    let text = format!("{SOUND}\n{SLIP}");
    page.paste("#text", &text);
    page.sees("#counts", "2 records: 1 legal, 1 illegal");
    assert_eq!(page.browser.texts("#list .badge"), ["legal", "illegal"]);
    page.browser.click("#list label:nth-child(2)");
    page.sees("#reason", "no bishop can reach b6");
    assert_eq!(page.browser.texts("#mirror mark.error"), ["Bb6"]);
    page.sees(".offer", "3. Bb6 → Bb5");

    page.browser.click(".offer button");
    page.sees("#counts", "2 records: 2 legal");
    assert_eq!(page.text(), text.replace("Bb6", "Bb5"));
    assert_eq!(page.browser.texts("#mirror mark"), [""; 0]);
    // The button that was pressed is gone, and Undo has the focus.
    page.browser.press("Enter");
    page.sees("#counts", "1 illegal");
    assert_eq!(page.text(), text);
    page.leave();
}

#[test]
fn the_verdict_follows_each_key() {
    let Some(mut page) = Visitor::arrive() else { return };
    page.paste("#text", "Chess\n\n1. e4 e5 2. Ke");
    page.sees("#counts", "1 unreadable");
    page.browser.press("3");
    page.sees("#counts", "1 illegal");
    page.paste("#text", "Dear all, see you on Friday.");
    page.sees("#counts", "No game record was found");
    assert_eq!(page.browser.texts("#view article, #downloads, #mirror mark"), [""; 0]);
    page.leave();
}

#[test]
fn each_example_gets_the_verdict_that_it_is_there_for() {
    let Some(mut page) = Visitor::arrive() else { return };
    let examples = [
        ("PGN", "2 records: 1 legal, 1 illegal", "Nbd7"),
        ("Descriptive", "1 record: 0 legal, 1 illegal", "Kt-Q5"),
        ("Figurines", "1 record: 1 legal", ""),
        ("Progressive", "1 record: 0 legal, 1 illegal", "Bg4:d1"),
        ("Go in SGF", "1 record: 0 legal, 1 illegal", ""),
        ("Othello", "1 record: 1 legal", ""),
        ("Diagram", "1 record with a diagram that differs", "b7"),
        ("Own rules", "1 record: 1 legal", ""),
    ];
    assert_eq!(page.browser.texts("#examples button"), examples.map(|(name, ..)| name));
    for (index, (name, counts, correction)) in examples.into_iter().enumerate() {
        page.browser.click(&format!("#examples button:nth-of-type({})", index + 1));
        page.sees("#counts", counts);
        assert!(!page.browser.texts("#view .board").is_empty(), "{name}");
        if !correction.is_empty() {
            page.sees(".offer", correction);
        }
        if name == "Diagram" {
            page.sees(".differences", "c7");
        }
    }
    page.leave();
}

#[test]
fn an_example_does_not_lose_the_users_text() {
    let Some(mut page) = Visitor::arrive() else { return };
    page.paste("#text", SOUND);
    page.browser.click("#examples button");
    page.sees("#news", "replaced your text");
    page.browser.click("#undo");
    assert_eq!(page.text(), SOUND);
    page.leave();
}

#[test]
fn a_game_is_chosen_or_defined() {
    let Some(mut page) = Visitor::arrive() else { return };
    page.paste("#text", "1. f5      f6 f4\n");
    page.choose_game("othello");
    page.sees("#list", "Othello");
    page.browser.click("#own-rules summary");
    page.paste("#rules", &RULES.replace("sequence", "sequnce"));
    page.sees("#rules-error", "rule file:4");
    page.sees("#counts", "Nothing is checked");
    page.paste("#rules", RULES);
    page.sees("#counts", "1 record");
    page.choose_game("twice");
    page.sees("#list", "Twice Over");
    page.sees("#counts", "1 legal");
    page.leave();
}

#[test]
fn what_is_not_checked_is_said() {
    let Some(mut page) = Visitor::arrive() else { return };
    page.paste("#text", "Lantern Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n");
    page.sees("#counts", "1 record not checked");
    page.paste("#text", "{\"format\": \"scoresheet/9\", \"turns\": []}\n");
    page.sees("#notices", "scoresheet/9");
    page.leave();
}

#[test]
fn dropped_files_are_read_as_they_were_saved() {
    let Some(mut page) = Visitor::arrive() else { return };
    let crlf = SLIP.replace('\n', "\r\n");
    let utf16 = "\u{FEFF}".encode_utf16().chain(crlf.encode_utf16()).flat_map(u16::to_le_bytes);
    page.drop_file("notepad.pgn", &utf16.collect::<Vec<_>>());
    page.sees("#mirror mark", "Bb6");
    assert_eq!(page.text(), SLIP);

    // The second byte of the name's last character is a backslash.
    page.drop_file("a.sgf", b"(;GM[1]SZ[9]CA[Shift_JIS]PB[\x8e\x52\x94\x5c];B[ee];W[cc])");
    page.sees("#view", "山能");
    page.sees("#counts", "1 legal");

    let html = b"<html><meta charset=windows-1251><h2>Chess</h2><p>1. e4 e5 2. \xcaf3 <b>\xcac6</b> 3. \xd1b5 a6";
    page.drop_file("a.html", html);
    page.sees("#view .moves", "Кf3");
    page.sees("#counts", "1 legal");

    page.drop_file("twice.toml", RULES.as_bytes());
    page.sees("#news", "twice.toml");
    assert_eq!(page.browser.evaluate("document.querySelector('#rules').value"), RULES);
    page.leave();
}

#[test]
fn what_the_page_cannot_take_is_refused_and_the_text_is_kept() {
    let Some(mut page) = Visitor::arrive() else { return };
    page.paste("#text", SOUND);
    let files = [
        ("big.pgn", SOUND.repeat(40_000).into_bytes(), "too large for this page"),
        ("a.pgn.gz", gzip(SOUND.as_bytes()), "unpack it first"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01".to_vec(), "not text"),
    ];
    for (name, bytes, why) in files {
        page.drop_file(name, &bytes);
        page.sees("#news", why);
        assert_eq!(page.text(), SOUND);
    }
    page.drop_file("many.pgn", "[Round \"1\"] 1. e4 *\n".repeat(5_001).as_bytes());
    page.sees("#counts", "over 5,000 records");
    page.leave();
}

#[test]
fn the_deepest_variations_fit_the_workers_stack() {
    let Some(mut page) = Visitor::arrive() else { return };
    let nested = format!("1. e4 {}{} *", "(1. d4 ".repeat(999), ")".repeat(999));
    page.paste("#text", &format!("[White \"Deep\"]\n\n{nested}\n"));
    page.sees("#view dl", "Deep");
    page.sees("#counts", "1 legal");
    page.leave();
}

#[test]
fn the_records_are_downloaded_in_each_format() {
    let Some(mut page) = Visitor::arrive() else { return };
    page.paste("#text", &format!("{SLIP}\nOthello\n\n1. f5 d6\n2. c3 d3\n"));
    page.sees("#counts", "2 records");
    assert_eq!(page.download("json", "games.jsonl").lines().count(), 2);
    assert!(page.download("pgn", "games.pgn").contains("[White \"Réti 😀\"]"));
    page.sees("#news", "1 of them faulty");
    assert!(page.download("sgf", "games.sgf").starts_with("(;"));
    page.sees("#news", "lacks the game of 1 more");
    let text = page.download("text", "games.txt");
    page.paste("#text", "");
    page.sees("#counts", "Try an example");
    page.paste("#text", &text);
    page.sees("#counts", "2 records: 1 legal, 1 illegal");
    page.leave();
}

#[test]
fn users_text_stays_text() {
    let Some(mut page) = Visitor::arrive() else { return };
    let markup = "<u id=planted>x</u>";
    let game = format!("[White \"{markup}\"]\n\n1. e4 {{{markup}}} e5 2. <u>Nf3 *\n\n");
    page.drop_file("<u>.pgn", game.repeat(2).as_bytes());
    page.sees("#list", markup);
    page.sees("#view dl", markup);
    page.sees("#news", "<u>.pgn");
    assert_eq!(page.browser.evaluate("document.querySelectorAll('u').length"), 0);
    page.leave();
}

#[test]
fn it_works_by_keyboard_on_a_phone_in_the_dark() {
    let Some(mut page) = Visitor::arrive() else { return };
    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": true});
    page.browser.call("Emulation.setDeviceMetricsOverride", phone);
    let dark = json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]});
    page.browser.call("Emulation.setEmulatedMedia", dark);
    page.paste("#text", &format!("{SLIP}\n{SOUND}"));
    page.sees("#view dl", "Ann");
    assert_eq!(page.browser.evaluate("document.documentElement.scrollWidth"), 360);
    let ink = page.browser.evaluate("getComputedStyle(document.querySelector('#text')).color");
    assert_eq!(ink, "rgb(232, 231, 227)");

    page.tab_to("#list input");
    page.browser.press("ArrowDown");
    page.sees(".offer", "Bb5");
    page.tab_to(".offer button");
    page.browser.press("Enter");
    page.sees("#counts", "2 legal");
    page.browser.press("Home");
    page.browser.press("ArrowRight");
    page.sees(".moves [aria-current]", "e4");
    page.leave();
}
