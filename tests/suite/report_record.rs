//! What a record's page says, as the file has it.

use crate::common::*;
use serde_json::json;

/// The page and the index of a report on this text.
fn report(text: &str) -> [String; 2] {
    let folder = Folder::with(&[]);
    let run = folder.run(&["report", "-", "-o", "site"], text);
    assert_eq!(run.code, 0, "{run:?}");
    ["site/records/1.html", "site/index.html"].map(|name| folder.read(name))
}

fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = page.split_once(start).unwrap_or_else(|| panic!("no {start} in {page}"));
    rest.split_once(end).unwrap().0
}

/// The list of turns without its markup, with a bar after each row.
fn turns(text: &str) -> String {
    let [page, _] = report(text);
    let list = between(&page, "aria-label=\"Turns\">", "</ol>").replace("</li>", " | ");
    let words = list.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    words.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no {part} in {}", between(page, "<main", "</main>"));
    }
}

#[test]
fn turns_have_the_numbers_of_their_author_or_else_of_their_game() {
    assert_eq!(turns("1. e4 e5 2. Nf3 {A note} Nc6"), "1. e4 e5 | 2. Nf3 | A note | 2... Nc6 |");
    let late = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 40\"]\n\n40... Kd7 41. Ra7+ *";
    assert_eq!(turns(late), "40... Kd7 | 41. Ra7+ |");
    let series = "Progressive Chess\n\n1. e4\n2. e5 Nc6\n3. Nf3 d3 Be2\n";
    assert_eq!(turns(series), "1. e4 | 2. e5 Nc6 | 3. Nf3 d3 Be2 |");
    let turns_of_json = json!([{"text": "e4"}, {"text": "e5"}, {"text": "Nf3"}]);
    let unnumbered = json!({"format": "scoresheet/1", "game": "chess", "turns": turns_of_json});
    assert_eq!(turns(&unnumbered.to_string()), "1. e4 e5 | 2. Nf3 |");
    assert_eq!(turns("(;GM[1]SZ[9];B[cc];W[gg];B[cg])"), "1. c7 | 2. g3 | 3. c3 |");
}

#[test]
fn side_lines_are_numbered_from_the_turn_that_they_replace() {
    assert_eq!(
        turns("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6 3. d4) 2. Nf3 *"),
        "1. e4 e5 | 1... c5 2. Nf3 | 2. c3 d5 | 2... d6 3. d4 | 2. Nf3 |"
    );
    assert_eq!(turns("(;GM[1]SZ[9];B[cc](;W[gg])(;W[cg];B[gg]))"), "1. c7 | 2. g3 | 2. c3 3. g3 |");
}

#[test]
fn a_side_line_of_series_has_a_number_for_each() {
    let game =
        "[Variant \"Progressive Chess\"]\n\n1. e4 2. e5 Nc6 (2. d5, Nf6 3. e5, exf6, fxe7) *";
    assert_eq!(turns(game), "1. e4 | 2. e5 Nc6 | 2. d5, Nf6 3. e5, exf6, fxe7 |");
    assert_eq!(report(game)[0].matches("<button>").count(), 4);
}

#[test]
fn a_record_that_the_errata_correct_shows_what_they_change() {
    let folder = Folder::with(&[]);
    let site = folder.join("site");
    let published = "corpus/published/slowly-progressive-chess-1.txt";
    assert_eq!(run(&["report", published, "-o", site.to_str().unwrap()], "").code, 0);
    let page = folder.read("site/records/1.html");
    assert_has(&page, &["errata correct it", "<ins>B<mark>g</mark>4:d1</ins>", "3. <mark>Bf4"]);
}

#[test]
fn marks_are_signs_or_words_and_dice_are_dice() {
    assert_eq!(
        turns("1. e4 $6 $16 e5 $49 2. Nf3 $139 Nc6 $136 $146 *"),
        "1. e4 ?! ± e5 | Black has a slight hold on the centre | 2. Nf3 ⊕ Nc6 N | White has little time |"
    );
    let [sgf, _] = report("(;GM[1]SZ[9];B[cc]TE[2];W[gg]BM[1])");
    assert_has(&sgf, &["c7<abbr title=\"a very good move\">!!", "g3<abbr title=\"a poor move\">?"]);
    let [dice, _] = report("[Variant \"2Dice Burmese Chess\"]\n\n{[%roll 4 6]} 1. pass *");
    assert_has(
        &dice,
        &["<button><kbd class=\"die\" data-pips=\"4\">4</kbd><kbd class=\"die\" data-pips=\"6\">"],
    );
    assert_eq!(
        turns("[Variant \"Volcano Chess\"]\n\n{[%volcano d4]} 1. e4 *"),
        "1. volcano d4 e4 |"
    );
}

#[test]
fn a_correction_of_a_series_marks_only_what_it_changes() {
    let [page, index] =
        report("Progressive Chess\n\n1. e4\n2. e5 Nc6\n3. Nf3 d3 Be2\n4. Nd4 Nb3 Nxa2 Nxc2+\n");
    assert_has(&page, &["<button class=\"faulty\">Nd4 Nb3 <mark>Nxa2</mark> Nxc2+</button>"]);
    assert_has(&page, &["<b>4.</b> <del>Nxa<mark>2</mark></del> → <ins>Nxa<mark>1</mark></ins>"]);
    assert_has(&index, &["unreachable at 4. Nd4 Nb3 Nxa2 Nxc2+"]);
}

#[test]
fn a_turn_after_the_end_is_told_how_the_game_ended() {
    let five = ["a1", "o1", "b1", "o2", "c1", "o3", "d1", "o4", "e1", "o5"];
    #[rustfmt::skip]
    let election =
        ["111", "311 312", "112", "313", "121 122", "321", "211", "322 323", "212", "131", "221 222", "333"];
    #[rustfmt::skip]
    let race = ["f1.h3", "h7.i6 d7.f5", "h3.i4 j1.h7", "j7.j3 f7.h5^", "h1.f3 d1.f1", "i6.i2 f5.g4^", "i4.j5 ^j5h7", "pass"];
    let atomic = "[Variant \"Atomic\"]\n\n1. Nf3 a6 2. Ne5 a5 3. Nxf7 a4 *";
    for (text, how) in [
        (&*numbered("GOMOKU", &five), "over: black has won with 5 in a row"),
        (
            "(;GM[11]SZ[3];B[c1];W[a1];B[b2];W[b1];B[a3];W[c3])",
            "over: black has won by joining the sides",
        ),
        (
            &numbered("SIERPINSKI ELECTION", &election),
            "over: the first player has won by holding the top group",
        ),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "over: White is checkmated"),
        (atomic, "king is gone"),
        (&numbered("DIABALLEX", &race), "has won by bringing the king to its goal"),
    ] {
        let fault = verdict(text)["fault"].clone();
        assert!(
            fault["rule"] == "game-over" && fault["message"].as_str().unwrap().contains(how),
            "{fault}"
        );
        assert!(between(&report(text)[0], "finding fault", "</section>").contains(how));
    }
}

#[test]
fn only_a_puzzle_is_solved() {
    let [_, index] = report("SIERPINSKI ELECTION\n\n1. 111   222 333\n2. 213   resign\n");
    assert_has(&index, &["first player wins by resignation"]);
    let cubic = std::fs::read_to_string(root().join("corpus/generated/cubic.txt")).unwrap();
    assert_has(&report(&cubic)[1], &[">solved<"]);
}

#[test]
fn a_stone_bears_the_name_of_the_triangle_that_it_hides() {
    let picture =
        run(&["show", "--format", "svg", "-"], "SIERPINSKI ELECTION\n\n1. 111   222 333\n").stdout;
    assert!(picture.contains("href=\"#b-name111\"") && picture.contains("href=\"#w-name333\""));
}

#[test]
fn the_source_is_quoted_with_its_fault_marked_and_without_addresses() {
    let [page, _] =
        report("Chess\n\n1. e4   e5 {says ann@mail.example.org}\n2. Nf4  Nc6\n\nNot this line.\n");
    let source = between(&page, "<details class=\"source\" open>", "</details>");
    assert!(source.contains("1. e4   e5 {says [address]}\n2. <mark>Nf4</mark>  Nc6"), "{source}");
    assert!(!source.contains("Not this"));
}

#[test]
fn no_cut_of_a_long_source_leaves_half_an_address() {
    let game = |shift| {
        let comment = format!("{} {}", "x".repeat(shift), "ann.lee@mail.example.org ".repeat(300));
        format!("[White \"A\"]\n\n1. e4 {{{comment}}} e5 2. Nf4 {{{comment}}} *\n\n")
    };
    let [page, _] = report(&(0..25).map(game).collect::<String>());
    assert_has(&page, &["… ", " …</pre>"]);
    assert!(["ann.", "lee", "mail", "ample", ".org"].iter().all(|part| !page.contains(part)));
}

#[test]
fn a_mark_on_part_of_an_address_does_not_hide_it() {
    let turns = json!([{"text": "e4"}, {"text": "e5 Nc6,ann.lee@mail.example.org"}]);
    let record = json!({"format": "scoresheet/1", "game": "progressive-chess", "turns": turns});
    let [page, _] = report(&record.to_string());
    assert!(!page.contains("example") && !page.contains("lee"), "{page}");
    assert_eq!(page.matches("<mark>").count(), page.matches("</mark>").count());
}

#[test]
fn only_web_addresses_are_links() {
    let post = "<html><head><title>My game</title><link rel=canonical href='https://blog.example/@ann.lee/1'>\
                </head><body><h1>Chess</h1><pre>1. e4 e5\n2. Nf3 Nc6</pre>";
    assert_has(&report(post)[0], &["<a href=\"https://blog.example/@ann.lee/1\">My game</a>"]);
    let record = json!({
        "format": "scoresheet/1", "game": "chess", "turns": [{"text": "e4"}],
        "source": {"path": "a", "lines": [1, 1], "url": "javascript://%0aalert(1)"},
        "tags": {"Site": "at https://games.example/7", "Link": "file:///etc/hosts", "Other": "data://x"},
    });
    let [page, _] = report(&record.to_string());
    let links = page.split("<a href=\"").skip(1).map(|link| link.split('"').next().unwrap());
    let outward: Vec<&str> = links.filter(|link| !link.starts_with("../")).collect();
    assert_eq!(outward, ["https://games.example/7"]);
}
