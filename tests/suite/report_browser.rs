//! The site in a real browser, opened from disk.

#![cfg(unix)]

use crate::chromium::Browser;
use crate::common::*;
use serde_json::{Value, json};

const SOUND: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n";
const PINNED: &str = "[White \"<img src=x onerror=alert(1)>\"]\n[Black \"Zed\"]\n\n\
                      1. e4 e5 2. Nf3 d6 3. Bb5+ Nc6 4. O-O Nd4 5. d3 *\n\n";

/// Whether the board that steps has this sprite, not counting shadows of the last move.
fn shows(browser: &mut Browser, symbol: &str, (x, y): (u32, u32)) -> bool {
    let sprite =
        format!("article:target .stage use[href='#{symbol}'][x='{x}'][y='{y}']:not(.gone)");
    browser.evaluate(&format!("document.querySelector(\"{sprite}\") !== null")) == true
}

const E2: (u32, u32) = (204, 284);
const E4: (u32, u32) = (204, 204);
const C6: (u32, u32) = (124, 124);

fn status(browser: &mut Browser) -> String {
    browser.texts(".turn").concat()
}

fn listed(browser: &mut Browser) -> Vec<String> {
    browser.texts("#records tbody td:first-child")
}

fn tab_to(browser: &mut Browser, selector: &str) {
    for _ in 0..20 {
        browser.press("Tab");
        if browser.evaluate(&format!("document.activeElement.matches({})", json!(selector))) == true
        {
            return;
        }
    }
    panic!("the Tab key never reaches {selector}");
}

fn filters_and_sorts_the_index(browser: &mut Browser) {
    assert_eq!(browser.texts(".totals li"), ["1 illegal", "251 legal"]);
    assert_eq!(listed(browser).len(), 200);
    browser.click("#more");
    assert_eq!(listed(browser).len(), 252);

    browser.click("#records th:nth-child(4) button");
    browser.click("#records th:nth-child(4) button");
    assert_eq!(listed(browser)[0], "252");

    browser.click("input[name=search]");
    "zed".chars().for_each(|letter| browser.press(&letter.to_string()));
    assert_eq!(listed(browser), ["252"]);
    browser.evaluate("document.querySelector('input').value = ''");

    browser.evaluate("document.querySelector('summary').focus()");
    tab_to(browser, "[name=game]");
    browser.press("End");
    assert_eq!(listed(browser), ["1"]);
    browser.press("Home");
    tab_to(browser, "[name=verdict]");
    browser.press("ArrowDown");
    assert_eq!(listed(browser), ["252"]);
    assert_eq!(browser.texts("#shown"), ["1 of 252 records"]);
}

fn steps_the_board(browser: &mut Browser) {
    assert_eq!(browser.texts("h1"), ["<img src=x onerror=alert(1)> – Zed"]);
    assert!(browser.texts(".fault").concat().contains("pinned"));
    assert_eq!(status(browser), "Fault in turn 8: Nd4");
    assert!(shows(browser, "mark", C6));

    browser.press("ArrowLeft");
    assert_eq!(status(browser), "After turn 7: O-O");
    assert!(shows(browser, "bN", C6) && !shows(browser, "mark", C6));
    browser.press("Home");
    assert!(shows(browser, "wP", E2) && !shows(browser, "wP", E4));
    browser.press("ArrowRight");
    assert!(!shows(browser, "wP", E2) && shows(browser, "wP", E4));

    browser.click("[data-to=forward]");
    assert_eq!(status(browser), "After turn 2: e5");
    browser.click(".moves li:nth-child(6) button");
    assert_eq!(status(browser), "After turn 6: Nc6");
    assert!(shows(browser, "bN", C6));
    browser.click("[data-to=start]");
    assert_eq!(status(browser), "Start");
}

fn fits_a_phone(browser: &mut Browser) {
    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 360);
}

#[test]
fn the_site_works_from_disk_by_key_button_and_click() {
    let Some(mut browser) = Browser::start() else { return };
    let fences = numbered("SAS FENCES", &["-N EGd", "SE Ei4"]);
    let folder = Folder::with(&[("a.txt", &fences), ("b.pgn", &(SOUND.repeat(250) + PINNED))]);
    assert_eq!(folder.run(&["report", "a.txt", "b.pgn", "-o", "site"], "").code, 0);

    browser.open(&folder.join("site/index.html"));
    filters_and_sorts_the_index(&mut browser);
    tab_to(&mut browser, "#records a");
    browser.loading(|browser| browser.press("Enter"));
    steps_the_board(&mut browser);
    fits_a_phone(&mut browser);

    browser.click("[rel=prev]");
    browser.evaluate("new Promise((done) => setTimeout(done))");
    assert_eq!(
        (browser.texts("h1"), status(&mut browser)),
        (vec!["Ann – Bo".to_owned()], "After turn 4: Nc6".to_owned())
    );
    browser.loading(|browser| browser.click("[rel=prev]"));
    assert_eq!(browser.evaluate("location.href.split('/').pop()"), "10.html#r250");
    browser.loading(|browser| browser.click("nav a"));
    fits_a_phone(&mut browser);

    let is_trouble = |event: &&Value| match event["method"].as_str() {
        Some("Runtime.exceptionThrown" | "Page.javascriptDialogOpening") => true,
        Some("Log.entryAdded") => event["params"]["entry"]["level"] == "error",
        Some("Network.requestWillBeSent") => {
            let url = event["params"]["request"]["url"].as_str().unwrap();
            !url.starts_with("file:") && !url.starts_with("data:")
        }
        _ => false,
    };
    assert_eq!(browser.events.iter().find(is_trouble), None);
}
