//! The site in a real browser, opened from disk.

#![cfg(unix)]

use std::fs;

use crate::chromium::Browser;
use crate::common::*;
use serde_json::{Value, json};

const SOUND: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n";
const PINNED: &str = "[White \"<img src=x onerror=alert(1)>\"]\n[Black \"Zed\"]\n\n\
                      1. e4 e5 2. Nf3 d6 3. Bb5+ Nc6 4. O-O Nd4 5. d3 *\n\n";
const NAMED: &str = "[White \"Réti\"]\n[Black \"Bjørn\"]\n[Date \"1924.03.22\"]\n\
                     [Opening \"Zukertort Opening\"]\n\n1. Nf3 *\n\n";
const BRANCHED: &str =
    "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6) (1... e6 2. Ke3 d5) 2. Nf3 Nc6 *\n\n";

/// A site, and a browser at one of its pages. It fails at the end if a page has had trouble.
struct Visit {
    browser: Browser,
    folder: Folder,
}

impl Visit {
    /// The files are read in the order given.
    fn to(page: &str, files: &[(&str, &str)]) -> Option<Self> {
        let (browser, folder) = (Browser::start()?, Folder::with(files));
        let names = files.iter().map(|(name, _)| *name);
        let args: Vec<&str> = ["report", "-o", "site"].into_iter().chain(names).collect();
        assert_eq!(folder.run(&args, "").code, 0);
        let mut visit = Self { browser, folder };
        visit.resize(1280, 800);
        visit.go(page);
        Some(visit)
    }

    fn go(&mut self, page: &str) {
        self.browser.visit(&format!("file://{}/{page}", self.folder.join("site").display()));
    }

    fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500});
        self.browser.call("Emulation.setDeviceMetricsOverride", screen);
    }

    fn text(&mut self, selector: &str) -> String {
        self.browser.texts(selector).join(", ")
    }

    fn listed(&mut self) -> String {
        self.text("#records tbody td:first-child")
    }

    /// What the line under the board says after these keys.
    fn after(&mut self, keys: &[&str]) -> String {
        keys.iter().for_each(|key| self.browser.press(key));
        self.text(".turn")
    }

    fn search(&mut self, words: &str) -> String {
        self.browser.click("[name=search]");
        self.browser.evaluate("document.activeElement.select()");
        words.chars().for_each(|letter| self.browser.press(&letter.to_string()));
        self.listed()
    }

    /// Whether the board that steps has this sprite on a square of chess, not counting shadows.
    fn shows(&mut self, symbol: &str, square: &str) -> bool {
        let &[file, rank] = square.as_bytes() else { panic!("{square}") };
        let [x, y] = [file - b'a', b'8' - rank].map(|steps| 44 + 40 * u32::from(steps));
        let sprite = format!(".shown .stage use[href='#{symbol}'][x='{x}'][y='{y}']:not(.gone)");
        self.browser.evaluate(&format!("document.querySelector(\"{sprite}\") !== null")) == true
    }

    fn has_focus(&mut self, selector: &str) {
        self.browser.expect(&format!("document.activeElement.matches({})", json!(selector)), true);
    }

    fn tab_to(&mut self, selector: &str) {
        let is_there = format!("document.activeElement.matches({})", json!(selector));
        let mut presses = (0..20).map(|_| {
            self.browser.press("Tab");
            self.browser.evaluate(&is_there)
        });
        assert!(presses.any(|found| found == true), "the Tab key never reaches {selector}");
    }

    fn reaches_record(&mut self, number: usize) {
        let shown = "document.readyState === 'complete' && document.querySelector('.shown')?.id";
        self.browser.expect(shown, format!("r{number}"));
    }

    fn reaches_row(&mut self, number: usize) {
        let row = "document.readyState === 'complete' && document.activeElement.closest('tr')?.cells[0].textContent";
        self.browser.expect(row, number.to_string());
        assert!(self.is_in_window(":focus"));
    }

    fn is_in_window(&mut self, selector: &str) -> bool {
        let place = format!("document.querySelector({}).getBoundingClientRect()", json!(selector));
        self.browser.evaluate(&format!("{place}.top >= 0 && {place}.bottom <= innerHeight")) == true
    }

    fn fits_a_phone(&mut self) {
        self.resize(360, 740);
        assert_eq!(self.browser.evaluate("document.documentElement.scrollWidth"), 360);
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let is_trouble = |event: &&Value| match event["method"].as_str() {
            Some("Runtime.exceptionThrown" | "Page.javascriptDialogOpening") => true,
            Some("Log.entryAdded") => event["params"]["entry"]["level"] == "error",
            Some("Network.requestWillBeSent") => {
                let url = event["params"]["request"]["url"].as_str().unwrap();
                !url.starts_with("file:") && !url.starts_with("data:")
            }
            _ => false,
        };
        let trouble = self.browser.events.iter().find(is_trouble);
        assert!(std::thread::panicking() || trouble.is_none(), "{trouble:?}");
    }
}

#[test]
fn the_index_is_searched_filtered_sorted_and_counted() {
    let post =
        "<title>Añoranza</title><h1>Lantern Chess</h1><pre>1. e4 e5\n2. Nf3 Nc6\n3. Lb5 La6</pre>";
    let files = [
        ("a.html", post),
        ("b.txt", "LANTERN CHESS\n\n1. d4 d5\n2. Lf3 Lc6\n3. Lb5 La6\n"),
        ("c.txt", "1. q1-z9 q2-z8\n2. q3-z7 q4-z6\n3. q5-z5 q6-z4\n4. q7-z3 q8-z2\n"),
        ("d.pgn", &(SOUND.repeat(250) + PINNED + NAMED)),
    ];
    let Some(mut visit) = Visit::to("index.html", &files) else { return };
    assert_eq!(visit.text(".totals li"), "1 illegal, 2 no rules, 1 not recognised, 251 legal");
    assert_eq!(visit.browser.texts("#records tbody tr").len(), 200);
    visit.browser.click("#more");
    assert_eq!(visit.browser.texts("#records tbody tr").len(), 255);
    visit.browser.click("#records th.turns button");
    visit.browser.click("#records th.turns button");
    assert!(visit.listed().starts_with("254, 4, "));

    for words in ["reti bjorn", "RÉTI", "1924.03", "1924-03-22", "zukertort"] {
        assert_eq!(visit.search(words), "255", "{words}");
    }
    assert_eq!(visit.search("anoranza"), "1");
    assert!(visit.text("#records tbody td").contains("Añoranza"));
    assert_eq!(visit.search(".txt"), "2, 3");
    assert_eq!(visit.text(".totals li"), "1 no rules, 1 not recognised");
    visit.browser.click("summary");
    assert_eq!(
        visit.text(".counts tbody th"),
        "Games with no rules, Lantern Chess, Not recognised, Unknown game"
    );
    visit.search(" ");
    visit.browser.click(".counts tbody:nth-of-type(2) button");
    assert_eq!((visit.listed(), visit.text(".totals li")), ("1, 2".into(), "2 no rules".into()));
    assert_eq!(visit.browser.evaluate("document.querySelector('[value=legal]').text"), "legal (0)");

    visit.browser.click("[name=search]");
    visit.tab_to("[name=game]");
    visit.browser.press("Home");
    visit.tab_to("[name=verdict]");
    visit.browser.press("ArrowDown");
    assert_eq!((visit.listed(), visit.text("#shown")), ("254".into(), "1 of 255 records".into()));
    visit.fits_a_phone();
    visit.tab_to("#records a");
    visit.browser.press("Enter");
    visit.reaches_record(254);
}

#[test]
fn the_links_between_records_keep_the_filter_the_place_and_the_focus() {
    let games = [&SOUND.repeat(3), PINNED, PINNED, &SOUND.repeat(240), PINNED, SOUND].concat();
    let Some(mut visit) = Visit::to("index.html#verdict=illegal", &[("a.pgn", &games)]) else {
        return;
    };
    visit.browser.click("#records a");
    visit.reaches_record(4);
    assert_eq!(visit.text("nav > *"), "All records, 1 of 3, Next");
    visit.browser.click("[rel=next]");
    visit.reaches_record(5);
    visit.has_focus(".shown [rel=next]");
    visit.browser.press("Enter");
    visit.reaches_record(246);
    visit.has_focus(".shown [rel=prev]");
    visit.browser.click("nav a");
    visit.reaches_row(246);
    assert_eq!(visit.listed(), "4, 5, 246");

    // An address that was sent comes without the list, and finds it by way of the index.
    visit.go("records/1.html?search=zed#r5");
    visit.browser.click("[rel=next]");
    visit.reaches_record(246);

    visit.go("records/9.html#r225");
    visit.browser.click("[rel=next]");
    visit.reaches_record(226);
    visit.has_focus(".shown [rel=next]");
    visit.browser.click("nav a");
    visit.reaches_row(226);
    visit.browser.click("#records tr:nth-child(240) a");
    visit.reaches_record(240);
    visit.browser.evaluate("void setTimeout(() => history.back())");
    visit.reaches_row(240);
}

#[test]
fn the_board_steps_by_key_button_and_click_and_each_position_has_an_address() {
    let Some(mut visit) = Visit::to("records/1.html#r2", &[("a.pgn", &[SOUND, PINNED].concat())])
    else {
        return;
    };
    assert_eq!(visit.text("h1"), "<img src=x onerror=alert(1)> – Zed");
    assert!(visit.text(".fault").contains("pinned"));
    assert_eq!(visit.after(&[]), "Fault at 4... Nd4");
    assert!(visit.shows("mark", "c6"));
    assert_eq!(visit.after(&["ArrowLeft"]), "After 4. O-O");
    assert!(visit.shows("bN", "c6") && !visit.shows("mark", "c6"));
    assert_eq!(visit.after(&["Home"]), "Start");
    assert!(visit.shows("wP", "e2") && !visit.shows("wP", "e4"));
    visit.browser.click("[data-to=forward]");
    assert!(!visit.shows("wP", "e2") && visit.shows("wP", "e4"));
    visit.browser.click(".moves li:nth-child(3) button + button");
    assert_eq!(visit.after(&[]), "After 3... Nc6");

    visit.browser.expect("location.hash", "#r2:6");
    visit.browser.loading(|browser| drop(browser.call("Page.reload", json!({}))));
    assert_eq!((visit.after(&[]), visit.text("#notice")), ("After 3... Nc6".into(), String::new()));
    visit.fits_a_phone();

    visit.go("records/1.html#r1:99");
    assert!(visit.text("#notice").contains("no such position"));
    assert_eq!(visit.after(&[]), "After 2... Nc6");
    visit.go("records/1.html#r7");
    assert!(
        visit
            .text("#notice")
            .starts_with("There is no record 7 on this page, which has records 1 to 2.")
    );
    assert_eq!(visit.text("h1"), "");
}

#[test]
fn side_lines_are_stepped_through_and_have_addresses() {
    let files = [("a.pgn", BRANCHED), ("b.sgf", "(;GM[1]SZ[9];B[cc](;W[gg])(;W[cg];B[gg]))")];
    let Some(mut visit) = Visit::to("records/1.html#r1:2", &files) else { return };
    assert_eq!(visit.after(&["ArrowDown"]), "Side line, after 1... c5");
    assert!(visit.shows("bP", "c5") && visit.shows("bP", "e7") && !visit.shows("bP", "e5"));
    assert_eq!(visit.after(&["ArrowRight", "ArrowDown", "End"]), "Side line, after 2... d5");
    assert!(visit.shows("wP", "c3") && visit.shows("wN", "g1") && visit.shows("bP", "c5"));
    visit.browser.expect("location.hash", "#r1:2.1.2.1.2");
    assert_eq!(visit.after(&["ArrowUp", "ArrowRight"]), "Side line, after 2... d6");
    assert!(visit.shows("wN", "f3") && visit.shows("wP", "c2"));
    assert_eq!(visit.after(&["ArrowDown", "End"]), "Side line, fault at 2. Ke3");
    assert_eq!(visit.after(&["ArrowLeft", "ArrowLeft"]), "After 1. e4");
    visit.browser.click(".side[data-depth='2'] button");
    assert_eq!(visit.after(&[]), "Side line, after 2. c3");
    visit.go("records/1.html#r1:2.1.3");
    assert_eq!(visit.after(&[]), "Side line, after 2... d6");

    visit.go("records/1.html#r2");
    assert_eq!(visit.after(&["ArrowDown", "ArrowRight"]), "Side line, after 3. g3");
    assert_eq!(visit.browser.texts(".stage use[href='#b-']").len(), 2);
}

#[test]
fn a_fault_within_a_series_is_shown_where_the_series_has_got_to() {
    let series = "Progressive Chess\n\n1. e4\n2. e5 a6\n3. Nf3 d3 Be2\n4. Nc6 Nd4 Nb3 Nxa2\n";
    let Some(mut visit) = Visit::to("records/1.html", &[("a.txt", series)]) else { return };
    assert!(visit.shows("bN", "b3") && !visit.shows("bN", "b8"));
    assert_eq!(visit.text(".moves mark"), "Nxa2");
    visit.browser.press("ArrowLeft");
    assert!(visit.shows("bN", "b8"));
}

#[test]
fn the_buttons_are_in_the_window_the_list_stays_still_and_cells_tell_their_names() {
    let published = |name| fs::read_to_string(root().join("corpus/published").join(name)).unwrap();
    let moves: String =
        (0..30).map(|n| format!("{}. Nf3 Nf6 {}. Ng1 Ng8 ", 2 * n + 1, 2 * n + 2)).collect();
    let names = ["sierpinski-election-1.txt", "slowly-progressive-chess-1.txt", "sas-fences-1.txt"];
    let texts = names.map(published);
    let mut files = vec![("a.pgn", &*moves), ("b.sgf", "(;GM[1];B[pd];W[pd])")];
    files.extend(names.into_iter().zip(texts.iter().map(String::as_str)));
    let Some(mut visit) = Visit::to("records/1.html", &files) else { return };

    let at = visit.browser.middle(".moves li:nth-child(33) button");
    (1..=2).for_each(|nth| visit.browser.click_at(&at, nth));
    assert_eq!(visit.after(&[]), "After 33. Nf3");

    for record in 1..=files.len() {
        visit.go(&format!("records/1.html#r{record}"));
        assert!(
            visit.is_in_window(".shown .controls") && visit.is_in_window(".shown .turn"),
            "{record}"
        );
    }

    visit.go("records/1.html#r3:1");
    let at = visit.browser.middle(".stage use[href='#b']");
    visit
        .browser
        .call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": at[0], "y": at[1]}));
    assert_eq!(visit.text(".cell-name"), "111");

    visit.go("records/1.html#r2:1");
    visit.fits_a_phone();
    let at = visit.browser.middle(".stage use[href='#b-']");
    for (kind, points) in
        [("touchStart", json!([{"x": at[0], "y": at[1]}])), ("touchEnd", json!([]))]
    {
        visit
            .browser
            .call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
    assert_eq!(visit.text(".cell-name"), "q16");
}
