//! What the page reader takes lines and words for: pasted lists, annotated posts, headings.

use serde_json::Value;

use crate::common::{assert_legal, run, verdict, verdicts, warnings};

const RUY: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6";
const FAULTY: &str = "1. e4 e5\n2. Nf4 Nc6\n";
const ODD: &str = "1. k11 m3\n2. p4 q17\n3. c16 r5\n";

/// Each record's status and count of turns, and its warnings.
fn outline(page: &str) -> String {
    let brief = |v: &Value| {
        let brief = format!("{} {}", v["status"].as_str().unwrap(), v["turn_count"]);
        [&[&*brief], &warnings(v)[..]].concat().join(" ")
    };
    verdicts(page).iter().map(brief).collect::<Vec<_>>().join(", ")
}

/// Checks every page before it fails.
fn assert_outlines<P: AsRef<str>>(cases: impl IntoIterator<Item = (P, &'static str)>) {
    let check = |(page, expected): (P, &str)| {
        let found = outline(page.as_ref());
        (found != expected).then(|| format!("{:?}\n  is {found}, not {expected}", page.as_ref()))
    };
    let wrong: Vec<String> = cases.into_iter().filter_map(check).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Checks that each text is the first eight turns of a game, with a title and without; and that a
/// slip in its fifth is reported there.
fn assert_all_read(texts: &[&str]) {
    let pages = || texts.iter().flat_map(|text| [(*text).to_owned(), format!("Chess\n\n{text}")]);
    assert_outlines(pages().map(|page| (page, "legal 8")));
    for text in texts {
        let fault = &verdict(format!("Chess\n\n{}", text.replacen("Bb5", "Bb6", 1)))["fault"];
        assert_eq!((&fault["turn"], &fault["text"]), (&5.into(), &"Bb6".into()), "{text}");
    }
}

#[test]
fn numbers_labels_and_measures_are_no_moves() {
    assert_all_read(&[
        "(1) e4 e5\n(2) Nf3 Nc6\n(3) Bb5 a6\n(4) Ba4 Nf6\n",
        "[1] e4 e5 [2] Nf3 Nc6 [3] Bb5 a6 [4] Ba4 Nf6\n",
        "W1.e4 B1.e5 W2.Nf3 B2.Nc6\nW3.Bb5 B3.a6 W4.Ba4 B4.Nf6\n",
        "W1. e4\nB1. e5\nW2. Nf3\nB2. Nc6\nW3. Bb5\nB3. a6\nW4. Ba4\nB4. Nf6\n",
        "Ann: 1. e4\nBob: 1... e5\nAnn: 2. Nf3\nBob: 2... Nc6\nAnn: 3. Bb5\nBob: 3... a6\nAnn: 4. Ba4\nBob: 4... Nf6\n",
        "[10:02] <ann> 1. e4 e5\n[10:03] <bob> 2. Nf3 Nc6\n[10:09] <ann> 3. Bb5 a6\n[10:11] <bob> 4. Ba4 Nf6\n",
        "White: e4\nBlack: e5\nWhite: Nf3\nBlack: Nc6\nWhite: Bb5\nBlack: a6\nWhite: Ba4\nBlack: Nf6\n",
        "1. e4 e5  2006-03-14\n2. Nf3 15/3/2006 Nc6\n3. Bb5 a6  16 Mar 2006\n4. Ba4 Nf6  April 2\n",
        "1\ne4\n+0.3\ne5\n0.25\n2\nNf3\n1.2s\nNc6\n3s\n3\nBb5\n0:14\na6\n-0.1\n4\nBa4\nM12\nNf6\n",
        "1.\te4\te5\n2.\tNf3\tNc6\n3.\tBb5\ta6\n4.\tBa4\tNf6\t1-0\n",
        "1. e4, e5.\n2. Nf3, Nc6.\n3. Bb5, a6.\n4. Ba4, Nf6.\n",
        "1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6; 4. Ba4 Nf6.\n",
        "1. e4 e5 2. Nf3 Nc6[1] 3. Bb5 a6 [3... d6] 4. Ba4 Nf6 1-0. A. - B., 2006.\n",
        "1.e4e52.Nf3Nc63.Bb5a64.Ba4Nf61-0\n",
        "1e4e52Nf3Nc63Bb5a64Ba4Nf6\n",
        "The game went 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6. White is a little better.\n",
        "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 and White is fine\n",
        "1\n\ne4\n\ne5\n\n2\n\nNf3\n\nNc6\n\n3\n\nBb5\n\na6\n\n4\n\nBa4\n\nNf6\n\n1-0\n",
        "Ann Lee: e4\nBob Roe: e5\nAnn Lee: Nf3\nBob Roe: Nc6\nAnn Lee: Bb5\nBob Roe: a6\nAnn Lee: Ba4\nBob Roe: Nf6\n",
        "1/2/2021, 10:00 - Ann Lee: e4\n1/2/2021, 10:01 - Bob: e5\n[10:02] Ann: Nf3\n[10:03] Bob: Nc6\nAnn: Bb5\nBob: a6\nAnn: Ba4\nBob: Nf6\n",
        "C78\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 1-0\n",
        "He opened \"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6\" and smiled.\n",
        "Here are all the moves: e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6\n",
        "1. e4 14 Mar e5 15 Mar\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 March 20, 2006 Nf6\n",
        "1. e4 (0:03) e5 (0:05)\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4 Nf6\n",
        "*1. e4 e5* *2. Nf3 Nc6* *3. Bb5 a6* *4. Ba4 Nf6*\n",
        "- 1. e4 e5\n- 2. Nf3 Nc6\n- 3. Bb5 a6\n- 4. Ba4 Nf6\n",
        "1.-e4 e5 2.-Nf3 Nc6 3º Bb5 a6 4．Ba4 Nf6\n",
        "||1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6||\n",
        "\\mainline{1. e4 e5 2. Nf3 Nc6\n3. Bb5}\n\nThe Spanish.\n\n\\mainline{3... a6 4. Ba4 Nf6}\n",
        "1\\. e4 e5 2\\. Nf3 Nc6 3\\. Bb5 a6 4\\. Ba4 Nf6 1-0\n",
        "1w e4\n1b e5\n2w Nf3\n2b Nc6\n3w. Bb5 3b. a6 4w. Ba4 4b. Nf6\n",
        "{| class=\"moves\"\n! # !! White !! Black\n|-\n| 1 || e4 || e5\n|-\n| 2 || Nf3 || Nc6\n|-\n| 3 || Bb5 || a6\n|-\n| 4 || Ba4 || Nf6\n|}\n",
        "1- e4 e5\n2- Nf3 Nc6\n3- Bb5 a6\n4- Ba4 Nf6\n",
        "1-e4 e5 2-Nf3 Nc6 3-Bb5 a6 4-Ba4 Nf6\n",
        "1, e4 e5 2, Nf3 Nc6 3, Bb5 a6 4, Ba4 Nf6\n",
        "PGN:1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Ba4 Nf6\n",
        "pgn = \"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6\";\n",
        "e4|e5|Nf3|Nc6|Bb5|a6|Ba4|Nf6\n",
        "e4;e5;Nf3;Nc6;Bb5;a6;Ba4;Nf6\n",
        "\"e4\", \"e5\", \"Nf3\", \"Nc6\", \"Bb5\", \"a6\", \"Ba4\", \"Nf6\"\n",
        "1. e4 e5\n2. Nf3 Nc6\n\n- 9 -\n\n3. Bb5 a6\n4. Ba4 Nf6 Remis\n",
    ]);
}

#[test]
fn a_game_is_followed_across_notes_and_side_lines_never_join_it() {
    assert_all_read(&[
        "1. e4: White takes the centre.\n\n1... e5: So does Black.\n\n2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5\nThis is the oldest of openings, and\n3. Bc4 is the next, by most accounts.\n3... a6 4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n\na) 3... Nf6 4. O-O Nxe4\nb) 3... f5 4. Nc3\n\n4. Ba4 Nf6\n",
        "1 e4 e5 2 Nf3 Nc6 3 Bb5\n\nQuieter is 3 Bc4 Bc5 4 c3.\n\n3...a6 4 Ba4 Nf6\n",
        "1. e4 Notes by L. 1... e5 The oldest answer. 2. Nf3 Nc6 3. Bb5 Pinning nothing yet. 3... a6 4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5\n\nQuieter is 3. Bc4 Bc5 4. c3.\n\n3... a6 4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n\n4. Bxc6 dxc6 is the exchange.\n\n4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5\n\n3. Bc4 is quieter.\n\n...a6 4. Ba4 Nf6\n",
        "1.e4 e5 2.Nf3 Nc6\n2...d6 is the main line.\n3.Bb5 a6 4.Ba4 Nf6\n",
        "1.e4 e5 2.Nf3\n\n2.Bc4 was the critical test, e.g. 2...Nf6 3.d3 c6.\n\n2...Nc6 3.Bb5 a6 4.Ba4 Nf6\n",
        "1.e4 e5 2.Nf3 Nc6 After 3.Nh3 a6 Black is well.\n\n3.Bb5 a6 4.Ba4 Nf6\n",
        "1.e4 e5 2.Nf3 Nc6 If 3.d4 exd4 4.c3 then Black is well.\n\n3.Bb5 a6 4.Ba4 Nf6\n",
        "1.e4\n\n1.g3 is the main line.\n\n1...e5 2.Nf3 Nc6 3.Bb5 a6 4.Ba4 Nf6\n",
        "          1. e4 e5     3. Bb5 a6\nwe have:  2. Nf3 Nc6   4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5\n\nBlack asks the bishop with 3... a6 at once.\n\n4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5\n\n3... a6 is the usual reply to it.\n\n4. Ba4 Nf6 and Black aims at e4.\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 White could try 4. Bxc6 dxc6 5. Nxe5, but fears Qd4. 4. Ba4 Nf6\n",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 Now White threatens 5. Bxc6.\n",
        "**1. e4 e5 2. Nf3 Nc6 3. Bb5** Or 3. Bc4. 3... Bc5 would follow. **3...a6 4. Ba4 Nf6**\n",
        "**1. e4 e5 2. Nf3 Nc6**\n\nWhite chose **3. Bb5** over 3. d4, and after **3...a6** (not 3...f6) came **4. Ba4 Nf6**.\n",
        "'''1. e4 e5 2. Nf3 Nc6 3. Bb5''' Sharper is 3. d4 exd4. '''3... a6 4. Ba4 Nf6'''\n",
        "[b]1. e4 e5 2. Nf3 Nc6 3. Bb5[/b] [i]Sharper is 3. d4 exd4.[/i]\n[b]3... a6 4. Ba4 Nf6[/b]\n",
        "1. e4     The usual first move.\n     e5   Black follows suit, though\n          2. f4 may come.\n2. Nf3    Attacking e5.\n     Nc6  Guarding it.\n3. Bb5 a6\n4. Ba4 Nf6\n",
    ]);
    let html = "<h1>Chess</h1><p><b>1. e4 e5 2. Nf3</b> Or 2. f4.</p><p>He answered \
                <span style='font-weight: bold'>2... Nc6 3. Bb5</span> and not 2... d6 3. d4.</p>";
    assert_outlines([(html, "legal 5")]);
}

#[test]
fn a_word_in_the_place_of_a_move_is_never_dropped() {
    for (page, turn, text) in [
        ("Gomoku\n\n1. h8 i9\n2. g h10\n3. g9 i7\n", 3, "g"),
        ("Gomoku\n\n1. h8 i9\n2. h9 h10\n3. g9 g\n", 6, "g"),
        ("Gomoku\n\nh8 i9 h9 hl0 g9 i7\n", 4, "hl0"),
        ("Gomoku\n\nh8 i9 g h10 g9 i7\n", 3, "g"),
        ("Gomoku\n\n1. h8 i9\n2. h9 h10\n3. i\n", 5, "i"),
        ("Chess\n\n1. e3 a6\n2. Qe2 c5\n3. Na3 R\n", 6, "R"),
        ("Chess\n\n1. e3 a6\n2. Qe2 c5\n3. 3d=B\n", 5, "3d=B"),
        ("Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. knight a6\n4. Ba4 Nf6\n", 5, "knight"),
        ("Chess\n\n1. e4 e5 2. Nf3 horse 3. Bb5 a6 4. Ba4 Nf6\n", 4, "horse"),
        ("Chess\n\n1. e4 e5 2. Nf3 I forget which 3. Bb5 a6 4. Ba4 Nf6\n", 4, "Bb5"),
        ("Chess\n\n1. 9294 9795\n2. 9193 9896\n", 1, "9294"),
        ("Chess\n\n1. dd pp\n2. dp pd\n3. qf nc\n", 1, "dd"),
    ] {
        let fault = &verdict(page)["fault"];
        assert_eq!((&fault["turn"], &fault["text"]), (&turn.into(), &text.into()), "{page}");
    }
    let marked = assert_legal("Gomoku\n\n1. h8 i9\n2. h9+ h10 ok\n3. g9 i7.\n");
    assert_eq!(marked["turn_count"], 6);
}

#[test]
fn lists_without_numbers_end_where_another_game_begins() {
    let (open, closed) = ("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7");
    assert_outlines([
        (format!("{open}\n{closed}\nc4 e5 Nc3 Nf6 g3 d5 cxd5\n"), "legal 8, legal 8, legal 7"),
        (format!("Chess\n\n{open}\n\n{closed}\n"), "legal 8, legal 8"),
        (format!("Chess\n\n{open}\nO-O Be7 Re1 b5 Bb3 d6 c3 O-O\n"), "legal 16"),
        (format!("Chess\n\n{open}\n\nO-O Be7 Re1 b5 Bb3 d6 c3 O-O\n"), "legal 16"),
        (
            open.split(' ')
                .chain(["O-O", "Be7"])
                .zip(["White", "Black"].repeat(5))
                .map(|(word, side)| format!("{side}: {word}\n\n"))
                .collect(),
            "legal 10",
        ),
        ("Othello\n\nf5 d6 c3 d3 c4\n\nf5 f6 e6 f4\n".to_owned(), "legal 5, legal 4"),
        ("Gomoku\n\nh8 i9 h9 h10 g9 i7\n\nh8 g7 f8 e8 d9 c9\n".to_owned(), "legal 6, legal 6"),
    ]);
}

#[test]
fn moves_that_belong_to_no_record_are_named() {
    let quoted = "They say he played d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 in the other game.";
    assert_outlines([
        (format!("Chess\n\n{RUY}\n\n{quoted}\n"), "legal 8 unread-moves"),
        (
            format!("Chess\n\n{RUY} 1-0\n\nThe other game ({RUY}) was short.\n"),
            "legal 8 unread-moves",
        ),
        (
            format!("Chess\n\nA widget\n\n\\game{{{RUY}}}\n\nAnd mine:\n\n{RUY}\n"),
            "legal 8 unread-moves",
        ),
        (format!("Chess\n\n{RUY} ({RUY} came up before) 1-0\n"), "legal 8"),
        (
            format!("Chess\n\n{RUY} 1-0\n\nIt is stored as (1, 'Ann', '{RUY}') here.\n"),
            "legal 8 unread-moves",
        ),
        (
            format!("Chess\n\n{RUY}\n\nIt went on with 5. O-O Be7 6. Re1 b5, I think.\n"),
            "legal 8 unread-moves",
        ),
        (
            format!("Chess\n\n{RUY} 1-0\n\n{}", "Then came e4 e5\nNext was Nf3 Nc6\n".repeat(2)),
            "legal 8 unread-moves",
        ),
        (format!("Chess\n\n{RUY} 1-0\n\nHe feared 5. O-O Be7 6. Re1 b5, I think.\n"), "legal 8"),
        (format!("Chess\n\n{RUY}\n\nA4 B4 C4 D4 E4\nA3 B3 C3 D3 E3\n"), "legal 8"),
    ]);
    let alone = run(&["verify", "-"], quoted);
    assert!((alone.stdout + &alone.stderr).contains("[unread-moves]"));
}

#[test]
fn headings_that_name_no_game_cast_no_doubt() {
    let lines = [
        "Game Four",
        "Junior Chess",
        "Women's Chess",
        "Sixth Game",
        "GAME No. 1",
        "Conclusion",
        "Hey Bob",
        "Italian Game",
        "Queen's Gambit Declined",
        "Sicilian Defence: Najdorf Variation",
        "Hastings 1895",
        "ECO: C20",
        "B90",
        "Correspondence Chess",
        "15x15",
        "Riverside Club",
        "Miller vs. Stone",
        "London, 1916",
        "Copyright (c) Riverside",
        "Annotated by Ann Smith",
        "www.example.org/games",
        "rec.games.chess",
        "XXX === OOO",
    ];
    assert_outlines(lines.map(|line| (format!("Chess\n\n{line}\n\n{FAULTY}"), "illegal 4")));
    assert_outlines([
        (format!("# Chess\n\n## Vierte Partie\n\n{FAULTY}"), "illegal 4"),
        (format!("== Chess ==\n\n=== Quatrième ===\n\n{FAULTY}"), "illegal 4"),
        (format!("<h2>Chess</h2><h3>Vierte Partie</h3><pre>{FAULTY}</pre>"), "illegal 4"),
        (format!("Chess\n\nPartie 1\n\n{RUY}\n\nPartie 2\n\n{FAULTY}"), "legal 8, illegal 4"),
        (
            format!("<title>Riverside - Chess</title><pre>{RUY} 5. O-O Be7 6. Re2 b5</pre>"),
            "illegal 12",
        ),
        (format!("# Chess\n\n## Lantern Chess\n\n{FAULTY}"), "unsupported null"),
    ]);
}

#[test]
fn a_record_of_an_unknown_game_is_listed_under_its_name() {
    for (above, title) in [
        ("<p><b>Copyright (c) 1998 Ann Smith</b></p><p><b>The jump range</b></p>", "TIDEWATER"),
        ("<p><b>LINE SHIFT</b> - a stone slides in this game.</p>", "TIDEWATER"),
        ("<p>Ann has proposed <b>Ebb</b>, in which stones sink.</p><p>A sample:</p>", "Ebb"),
        ("<p>There is also a variant called Low Water, with fewer stones.</p>", "Low Water"),
        ("<p>Ann has proposed <b>Ebb</b> too.</p><p><b>Some games</b></p>", "TIDEWATER"),
        ("<p>Ann has proposed <b>Ebb</b> too.</p><p>Here is a Tidewater game:</p>", "TIDEWATER"),
        ("<pre>EBB (7x7)\n===</pre>", "EBB (7x7)"),
        ("<pre>       NORTH\n. . x .\n. o . .\n. . . .\n       SOUTH</pre>", "TIDEWATER"),
    ] {
        let page =
            format!("<title>Games - TIDEWATER</title><h1>TIDEWATER</h1>{above}<pre>{ODD}</pre>");
        assert_eq!(verdict(&page)["source"]["title"], title, "{page}");
    }
}

#[test]
fn drawings_tables_and_lists_of_rules_are_no_records() {
    for decoy in [
        "A4 B5 C6 D7 E6\nA3 B4 C5 D6 E5\n",
        "3x3 0 118\n3x4 1 905\n3x5 0 7312\n3x6 1 60244\n4x4 0 15990\n4x5 1 402\n4x6 0 91\n5x5 1 31\n",
        "  1 2 3 4\n / / / / 5\nA- . . x . / 6\nB- . o . . . /\nC- . . . x . .\n",
        "|B2 W4 B3| |B1 W1 B1|\n|B3 W2 B1| |W6 B3 W1|\n",
        "1. a1,b1 moves one stone to b1.\n2. a1-c1,d1 moves a line of stones.\n",
    ] {
        assert_eq!(outline(&format!("Our board is odd.\n\n{decoy}")), "", "{decoy}");
    }
}

#[test]
fn columns_go_on_past_what_stands_beside_them() {
    assert_all_read(&[
        "              | 3. Bb5 a6\n1. e4 e5      | 4. Ba4 Nf6\n\n2. Nf3 Nc6\n",
        "          1. e4 e5     3. Bb5 a6\na note:   2. Nf3 Nc6   4. Ba4 Nf6\n",
        "1. e4 e5    3. Bb5 a6\n2. Nf3 Nc6  4  Ba4 Nf6\n",
        "09  [top]   1. e4 e5\n08          2. Nf3 Nc6\nHOST        3. Bb5 a6\n            4. Ba4 Nf6\n",
    ]);
}

#[test]
fn moves_without_numbers_stand_beside_a_labelled_board() {
    let rows = ["h8 i9", "h9 h10", "g9 i7", "f10 e11"];
    let beside = |drawn: [&str; 4]| {
        let lines = drawn.iter().zip(rows).map(|(drawn, row)| format!("{drawn:16}{row}\n"));
        format!("TIDEWATER\n\n   abcdefg\n{}", lines.collect::<String>())
    };
    for page in [
        beside(["4  . . x .  4", "3  . o . .  3", "2  . . . .  2", "1  x . . o  1"]),
        beside(["4     x", "3    . o", "2   x . .", "1  . . o ."]),
    ] {
        let record = run(&["normalize", "-"], &page).one();
        assert_eq!(record["rows"][0]["text"], rows.join(" "), "{page}");
        assert_eq!(record["diagrams"][0]["text"].as_array().unwrap().len(), 5, "{page}");
    }
}

#[test]
fn a_short_fragment_is_a_record_only_below_its_position() {
    let board =
        ". . . . k . . .\n".to_owned() + &". . . . . . . .\n".repeat(6) + "R . . . K . . .\n";
    assert_outlines([
        (format!("Chess\n\n{board}\n31. Ra8+ Ke7\n"), "legal 2"),
        ("Chess\n\n31. Ra8+ Ke7\n".to_owned(), ""),
    ]);
}

#[test]
fn a_tab_separates_turns_however_near_its_stop_is() {
    let page = "Sierpinski Election\n\n1.  111\t222 333\n2.  213\t311\n3.  123 231\t221\n";
    assert_outlines([(page, "legal 6")]);
}

#[test]
fn a_move_of_letters_alone_is_a_move_in_its_game() {
    assert_outlines([("Progressive Chess\n\n1. e4\n2. d5 Ld\n3. Sf3 a3 h3\n", "legal 3")]);
}

#[test]
fn a_triangle_is_found_right_of_the_moves() {
    let record = std::fs::read_to_string(
        crate::common::root().join("corpus/published/sierpinski-election-1.txt"),
    );
    let record = record.unwrap().replace('\u{a0}', " ");
    let lines: Vec<&str> = record.lines().collect();
    let first = lines.iter().position(|line| line.trim_start().starts_with("1.")).unwrap();
    let last = lines.iter().position(|line| line.contains("resign")).unwrap();
    let rows = lines[first..=last].iter().chain(std::iter::repeat(&""));
    let beside = rows.zip(&lines[last + 2..]).map(|(row, drawn)| format!("{row:30}{drawn}\n"));
    let page = format!("{}\n{}", lines[..first].join("\n"), beside.collect::<String>());
    assert_eq!(verdict(&page)["diagrams"][0]["status"], "match", "{page}");
}

#[test]
fn text_that_a_linked_sheet_must_keep_in_columns_is_kept() {
    let page = "<html><link rel='stylesheet' href='site.css'><div class='post'>Chess\n\n\
                1. e4    e5     4. Ba4   Nf6\n2. Nf3   Nc6\n3. Bb5   a6\n</div>";
    assert_outlines([(page, "legal 8")]);
}

#[test]
fn a_figurine_may_be_a_picture() {
    let page = "<h1>Chess</h1><p>1. d4 d5 2. <img alt='N'>f3 <i data-figurine='N'></i>f6</p>";
    assert_eq!(assert_legal(page)["position"]["cells"]["f6"], "n");
}

#[test]
fn explain_says_what_each_line_was_taken_for() {
    let page =
        "Chess\n\nGame 2\nWhite: Ann\n\nIt was a short one.\n\n1. e4 e5\n\n. . x .\n. o . .\n";
    let output = run(&["verify", "--explain", "-"], page).stdout;
    let labels: Vec<_> =
        output.lines().take(8).map(|line| line.split("  ").next().unwrap()).collect();
    let expected = "-:1: title|-:3: section|-:4: tag|-:6: prose|-:8: row|-:8: record|-:10: diagram|-:11: diagram";
    assert_eq!(labels.join("|"), expected, "{output}");
    assert!(output.contains("counts-a-part -10") && output.contains("1 record"), "{output}");
}

#[test]
fn each_feature_that_the_reader_scores_has_a_weight() {
    let folder = crate::common::root().join("src/read/page");
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let weights = read("evidence.toml");
    for file in ["row.rs", "run.rs", "heading.rs", "mention.rs", "passage.rs"] {
        let source = read(file);
        let scored = source.split(".score(&[").nth(1).and_then(|it| it.split("])\n").next());
        let scored = scored.unwrap().split("]);").next().unwrap();
        let texts = scored.split('"').skip(1).step_by(2).filter(|text| text.len() > 3);
        let features: Vec<&str> = texts.collect();
        assert!(features.len() > 5, "{file}");
        for feature in features {
            assert!(weights.contains(&format!("\n{feature} = ")), "{file}: {feature}");
        }
    }
}
