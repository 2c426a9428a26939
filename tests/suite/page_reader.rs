//! Layouts, titles and closing words beyond those of `cases/layouts/`.

use crate::common::{assert_fault, assert_legal, verdict, verdicts, warnings};
use serde_json::{Value, json};

const ROWS: &str = "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n";
const DIAGRAM: [&str; 8] = [
    "r . b q k b n r",
    ". p p p . p p p",
    "p . n . . . . .",
    ". B . . p . . .",
    ". . . . O . . .",
    ". . . . . N . .",
    "O O O O . O O O",
    "R N B Q K . . R",
];

fn diagram() -> String {
    DIAGRAM.join("\n") + "\n"
}

fn statuses(verdict: &Value) -> Vec<&str> {
    verdict["diagrams"]
        .as_array()
        .unwrap()
        .iter()
        .map(|diagram| diagram["status"].as_str().unwrap())
        .collect()
}

#[test]
fn a_diagram_is_read_however_it_is_framed_and_wherever_it_stands() {
    let rows: Vec<&str> = ROWS.lines().chain([""; 5]).collect();
    let each =
        |line: &dyn Fn(usize) -> String| (0..8).map(|at| line(at) + "\n").collect::<String>();
    let pages = [
        each(&|at| format!("{:20}{}", rows[at], DIAGRAM[at])),
        each(&|at| format!("{:14} | {}  {}", rows[at], DIAGRAM[at], 8 - at)),
        each(&|at| format!("{}\t{}", DIAGRAM[at].replace(' ', ""), rows[at])),
        format!(
            "{ROWS}\n  +-----------------+\n{}  +-----------------+\n    a b c d e f g h\n",
            each(&|at| format!("{} | {} |", 8 - at, DIAGRAM[at]))
        ),
        format!(
            "{ROWS}\nFinal Position\n\n{}",
            each(&|at| format!("{}\n", DIAGRAM[at].replace('O', "P")))
        ),
        format!("{}\n{ROWS}", each(&|at| format!("|{}|", DIAGRAM[at].replace(' ', "|")))),
    ];
    for page in pages {
        let verdict = assert_legal(format!("Chess\n\n{page}"));
        assert_eq!(
            (statuses(&verdict), &verdict["turn_count"], warnings(&verdict)),
            (vec!["match"], &json!(6), vec![]),
            "{page}"
        );
    }
}

#[test]
fn a_diagram_that_cannot_be_trusted_accuses_nobody() {
    let ragged =
        assert_legal(format!("Chess\n\n{ROWS}\n{}", diagram().replace("p . n . .", "p . n .")));
    assert_eq!((statuses(&ragged), warnings(&ragged)), (vec![], vec!["ragged-diagram"]));
    let start = "r n b q k b n r\np p p p p p p p\n".to_owned()
        + &". . . . . . . .\n".repeat(4)
        + "O O O O O O O O\nR N B Q K B N R\n";
    assert_eq!(statuses(&assert_legal(format!("Chess\n\n{start}\n{ROWS}"))), [""; 0]);
    let stray =
        assert_legal(format!("Chess\n\n{}\n{ROWS}\n{}", diagram().replace('q', "."), diagram()));
    assert_eq!((statuses(&stray), warnings(&stray)), (vec!["match"], vec!["stray-diagram"]));
}

#[test]
fn a_diagram_drawn_too_early_names_its_turn() {
    let diagrams = &assert_legal(format!("Chess\n\n{ROWS}4. Ba4 Nf6\n\n{}", diagram()))["diagrams"];
    assert_eq!(
        (&diagrams[0]["status"], &diagrams[0]["matches_turn"]),
        (&json!("mismatch"), &json!(6))
    );
}

#[test]
fn remarks_in_plain_words_are_no_moves() {
    let text = "Chess\n\n1. e4 e5   the usual start\n2. Nf3 Nc6 threatening Nd4\n3. Bb5 good move! a6\n\nWhite missed\n3. Bc4 Bc5 here, alas.\n\nGood luck\n\n4. Ba4 Nf6 wins a pawn\n";
    let verdict = assert_legal(text);
    assert_eq!((&verdict["turn_count"], &verdict["winner"]), (&json!(8), &Value::Null));
}

#[test]
fn a_garbled_word_in_the_place_of_a_move_gets_the_blame_itself() {
    assert_fault(
        "Chess\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bc4 Bc5\n4. castles Nf6\n5. d3 d6\n",
        7,
        "syntax",
    );
    assert_fault(
        "SAS Walls\n\n1. -N FHi   SS FHd\n2. NE Bac   WK Bdf\n3. EN Jac   SS Jdf\n",
        4,
        "syntax",
    );
}

#[test]
fn numbers_that_skip_are_a_warning_or_a_gap() {
    let slip = assert_legal("Chess\n\n1. e4 e5\n2. Nf3 Nc6\n4. Bb5 a6\n4. Ba4 Nf6\n");
    assert_eq!(warnings(&slip), ["move-number", "move-number"]);
    for text in [
        "1. e4 e5\n2. Nf3 Nc6\n9. Re1 b5\n10. Bb3 d6\n",
        "1. e4 e5\n2. ...\n3. Nxe5 Nxe5\n",
        "12. Re1 b5\n13. Bb3 d6\n14. c3 O-O\n",
    ] {
        let gap = verdict(format!("Chess\n\n{text}"));
        assert_eq!(
            (&gap["status"], warnings(&gap), &gap["winner"]),
            (&json!("incomplete"), vec!["gap"], &Value::Null),
            "{text}"
        );
    }
}

#[test]
fn two_records_side_by_side_keep_their_own_numbers() {
    let both = verdicts("Chess\n\n1. e4 e5      1. d4 d5\n2. Nf3 Nc6    2. c4 e6\n3. Bb5\n");
    assert_eq!(
        both.iter().map(|verdict| (&verdict["status"], &verdict["turn_count"])).collect::<Vec<_>>(),
        [(&json!("legal"), &json!(5)), (&json!("legal"), &json!(4))]
    );
}

#[test]
fn closing_words_say_who_won() {
    for (closing, winner, ending) in [
        ("4. resigns", "second", "resignation"),
        ("Black resigns", "first", "resignation"),
        ("\n1-0", "first", "claimed"),
        ("draw agreed", "draw", "agreement"),
        ("Result: 0-1", "second", "claimed"),
    ] {
        let verdict = assert_legal(format!("Chess\n\n{ROWS}{closing}\n"));
        assert_eq!(
            (&verdict["winner"], &verdict["ending"]),
            (&json!(winner), &json!(ending)),
            "{closing}"
        );
    }
    let mate = assert_legal("Chess\n\n1. f3 e5\n2. g4 Qh4#\n1-0\n");
    assert_eq!((&mate["winner"], warnings(&mate)), (&json!("second"), vec!["wrong-result"]));
}

#[test]
fn a_heading_keeps_the_title_above_only_if_the_record_bears_it_out() {
    let faulty = "1. e4 e5\n2. Nf4 Nc6\n";
    let game = |heading: &str, rows: &str| {
        verdict(format!("Chess\n\n{heading}\n\n{rows}"))["game"].clone()
    };
    for heading in ["Sample Games", "Game 2: A.B. - C.D.", "WHITE: A.B.", "Round 3"] {
        assert_eq!(game(heading, faulty), "chess", "{heading}");
    }
    assert_eq!(
        [game("Tidewater", ROWS), game("Tidewater", faulty), game("Lantern Chess", ROWS)],
        [json!("chess"), Value::Null, Value::Null]
    );
}

#[test]
fn a_record_that_says_otherwise_than_its_title_is_believed() {
    let slower =
        verdict("Slowly Progressive Chess\n\n1. e4\n2. d5:e4\n2. Nc3:e4\n2. Bg4:d1\n3. Nc5:b:d8\n");
    assert_eq!(
        (&slower["game"], &slower["game_source"], warnings(&slower)),
        (&json!("slower-progressive-chess"), &json!("inferred"), vec!["other-game"])
    );
    assert_eq!(
        verdict("Progressive Chess\n\n1. e4\n2. d5:e4\n2. Nc3:e4\n")["game"],
        "slowly-progressive-chess"
    );
    assert_eq!(
        verdict("Sierpinski Election\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n")["game"],
        "chess"
    );
    let other_board =
        verdict(format!("Othello\n\n1. g6 e7\n2. d5 f4\n\n{}", ". . . . . . . . . .\n".repeat(10)));
    assert_eq!(
        (&other_board["status"], &other_board["candidates"]),
        (&json!("unsupported"), &json!(["othello"]))
    );
}

#[test]
fn a_record_with_no_title_is_inferred_only_on_good_evidence() {
    let with_prose = |rows: &str| verdict(format!("We played this last night.\n\n{rows}"));
    assert_eq!(with_prose("1. f5 d6\n2. c3 d3\n3. c4 f4\n")["game"], "othello");
    assert_eq!(with_prose("1. e4\n2. d5:e4\n3. Nc3:e4 d3\n")["game"], "progressive-chess");
    assert_eq!(with_prose("1. a1 k9\n2. b7 c3\n3. m2 d4\n")["status"], "unsupported");
    let bare = verdict("1. e4 e5 2. Nf4 Nc6");
    assert_eq!((&bare["game"], &bare["fault"]["turn"]), (&json!("chess"), &json!(3)));
}

#[test]
fn pgn_inside_a_page_is_read_as_pgn() {
    let page = format!(
        "Here is the game.\n\n[Event \"Club\"]\n\n1. e4 e5 2. Nf3 (2. f4) Nc6 3. Bb5 a6 *\n\n{}\nSee you on the 3rd.\n",
        diagram()
    );
    let verdict = assert_legal(page);
    assert_eq!((&verdict["tags"]["Event"], statuses(&verdict)), (&json!("Club"), vec!["match"]));
}

const FAULTY: &str = "1. e4 e5\n2. Nf4 Nc6\n";

/// Each record's status and count of turns.
fn outline(page: impl AsRef<[u8]>) -> Vec<String> {
    let brief = |v: &Value| format!("{} {}", v["status"].as_str().unwrap(), v["turn_count"]);
    verdicts(page).iter().map(brief).collect()
}

#[test]
fn a_title_may_tell_of_the_record_but_not_of_other_rules() {
    let status = |title: &str| verdict(format!("{title}\n\n{FAULTY}"))["status"].clone();
    for title in [
        "Chess - Ann vs Bob",
        "Game 3: Chess",
        "The 1997 Chess Tournament",
        "Chess (a short game)",
        "Chess by Ann",
        "## 3. Chess",
    ] {
        assert_eq!(status(title), "illegal", "{title}");
    }
    for title in ["Chess (on a torus)", "Chess, house rules", "Quick Chess"] {
        assert_eq!(status(title), "unsupported", "{title}");
    }
    let italian = assert_legal("Progressive Chess (Italian)\n\n1. e4\n2. e5 d5\n");
    assert_eq!(italian["game"], "italian-progressive-chess");
}

#[test]
fn the_furniture_of_a_page_casts_no_doubt_on_its_title() {
    for line in [
        "Tuesday, March 14, 2006",
        "Invented by Ann Smith",
        "Hi Bob",
        "Ann Smith    Bob Jones",
        "1st game",
        "If instead",
        "Variant: see the rules above",
        "1. Ann  5 points\n2. Bob  4 points",
        "A.B.  * 1 0 1  2\nC.D.  0 * 1 1  2\nE.F.  1 0 * 0  1\nG.H.  0 0 1 *  1",
        "AB-CD 1-0\nEF-GH 0-1\nAB-EF 1-0\nCD-GH 0-1",
    ] {
        assert_eq!(outline(format!("Chess\n\n{line}\n\n{FAULTY}")), ["illegal 4"], "{line}");
    }
}

#[test]
fn another_game_is_not_accused_however_it_is_announced() {
    for line in [
        "TIDEWATER!",
        "TIDEWATER - a new game",
        "Tidewater: A Sample",
        "BOARD WARS",
        "a quick game of tidewater",
        "Here is a game of Lantern Chess, which we thought up last week:",
    ] {
        let page = format!("Chess\n\n{ROWS}\n{line}\n\n{FAULTY}");
        assert_eq!(outline(page), ["legal 6", "unsupported null"], "{line}");
    }
    let stones = "1. e4 e5\n2. d4 d5\n";
    assert_eq!(
        outline(format!("GOMOKU\n\n{stones}\nTIDEWATER\n\n{stones}")),
        ["legal 4", "unsupported null"]
    );
}

#[test]
fn the_records_below_a_doubtful_heading_decide_together() {
    let page =
        |records: [&str; 3]| outline(format!("Chess\n\nTidewater\n\n{}", records.join("\n")));
    assert_eq!(page([ROWS, FAULTY, ROWS]), ["legal 6", "illegal 4", "legal 6"]);
    assert_eq!(page([FAULTY, "1. e4 e5\n2. d4 d5\n", FAULTY]), ["unsupported null"; 3]);
    assert_eq!(page([FAULTY, ROWS, FAULTY])[..2], ["unsupported null", "legal 6"]);
}

#[test]
fn a_game_in_an_odd_notation_is_counted_under_its_own_title() {
    for rows in [
        "1. dd pp\n2. dp pd\n3. qf nc",
        "1. 3 5\n2. 1 2\n3. 6 4",
        "1. a> b^\n2. c< dv\n3. e> f^",
        "1. (3,4) (5,6)\n2. (1,2) (2,2)\n3. (4,4) (1,6)",
    ] {
        let both = verdicts(format!("LANTERN CHESS\n\n{ROWS}\nTIDEWATER\n\n{rows}\n"));
        assert_eq!(
            (both.len(), &both[1]["status"], &both[1]["source"]["title"]),
            (2, &json!("unsupported"), &json!("TIDEWATER")),
            "{rows}"
        );
    }
}

#[test]
fn side_lines_and_notes_stay_out_of_the_record() {
    for text in [
        format!("{ROWS}1-0\n\nThe threat is:\n4. Qa4 h5\n"),
        format!("{ROWS}\nHe feared\n4. Qa4 h5 5. Qxb5\n"),
        ROWS.replace("3. ", "\nThis beats\n1. d4 d5 2. c4 e6\nin my view.\n\n3. "),
        ROWS.replace("Nc6", "Nc6  <-- dull, as d6 is too"),
        ROWS.replace('.', ")").replace("e5", "e5 (never closed"),
    ] {
        let verdict = assert_legal(format!("Chess\n\n{text}"));
        assert_eq!((&verdict["turn_count"], warnings(&verdict)), (&json!(6), vec![]), "{text}");
    }
    let unclosed = "Chess\n\n1. e4 e5 {hmm\n2. Nf3\n\nChess\n\n1. d4 {good} d5\n";
    assert_eq!(outline(unclosed), ["legal 3", "legal 2"]);
}

#[test]
fn neighbouring_records_are_told_apart_and_broken_ones_joined() {
    let transcript = "f5d6c3d3c4f4f6g5e6c5f3b5";
    let chicken = "B: f2,i6,J takes\n1. g9 e1\n";
    for (page, expected) in [
        ("Chess\n\n1. e4 e5 2. Nf3\n1. d4 d5 2. c4\n".to_owned(), &["legal 3", "legal 3"][..]),
        (format!("Othello\n\n{transcript}\n{transcript}\n"), &["legal 12", "legal 12"]),
        (format!("Chicken Gomoku\n\n{chicken}\n{chicken}"), &["legal 5", "legal 5"]),
        ("Chess\n\n1. e4 e5    4. Ba4\n\n2. Nf3 Nc6\n\n3. Bb5 a6\n".to_owned(), &["legal 7"]),
        ("Othello\n\n1. f5 2. d6 3.\npass\n".to_owned(), &["illegal 3"]),
        (
            "Slowly Progressive Chess\n\n1. e4\n2. d5:e4\n\nA bold start.\n\n2. Nc3:e4\n"
                .to_owned(),
            &["legal 3"],
        ),
    ] {
        assert_eq!(outline(&page), expected, "{page}");
    }
}

#[test]
fn a_diagram_may_have_boxes_corners_and_labels_before_the_numbers() {
    let rows: Vec<&str> = ROWS.lines().chain([""; 5]).collect();
    let each = |line: &dyn Fn(usize) -> String| (0..8).map(line).collect::<String>();
    let rule = "+---".repeat(8) + "+\n";
    let boxed = |at: usize| DIAGRAM[at].replace(' ', " | ").replace('.', " ");
    for page in [
        format!("{ROWS}\n{}{rule}", each(&|at| format!("{rule}| {} |\n", boxed(at)))),
        format!("{ROWS}\n,--------.\n{}`--------'\n", each(&|at| format!("| {} |\n", DIAGRAM[at]))),
        each(&|at| format!("{}  {}   {}\n", DIAGRAM[at], 8 - at, rows[at])),
    ] {
        let verdict = assert_legal(format!("Chess\n\n{page}"));
        assert_eq!((statuses(&verdict), warnings(&verdict)), (vec!["match"], vec![]), "{page}");
    }
}

#[test]
fn a_picture_among_the_rules_and_a_problem_accuse_nobody() {
    let sparse =
        ". . . . k . . .\n".to_owned() + &". . . . . . . .\n".repeat(6) + "R . . . K . . .\n";
    let pictured = assert_legal(format!("Chess\n\n{sparse}\nSo much for the rook.\n\n{ROWS}"));
    assert_eq!((statuses(&pictured), warnings(&pictured)), (vec![], vec!["stray-diagram"]));
    assert_eq!(outline(format!("Chess\n\n{sparse}\n1. Ra8+ Ke7\n")), ["legal 2"]);
    assert_eq!(outline(format!("Chess\n\n{sparse}\n1. Qa8+ Ke7\n")), ["unsupported null"]);
}

#[test]
fn only_a_tags_name_with_a_fitting_value_is_a_tag() {
    let head = "Warning: long\nBlack: must hold on to the end\nWhite: Ann\nOpening: Ruy Lopez";
    let verdict = assert_legal(format!("Chess\n\n{head}\n{ROWS}\n1 - 0\n"));
    assert_eq!(verdict["tags"], json!({"White": "Ann", "Opening": "Ruy Lopez"}));
    assert_eq!(verdict["winner"], "first");
}

#[test]
fn a_packed_attachment_is_read_or_named() {
    use base64::Engine;
    use std::io::Write;

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(format!("[Event \"Club\"]\n\n{ROWS}*\n").as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    let read = |attachment: &[u8]| {
        let mail = format!(
            "From: a@example.org\nSubject: Games\nContent-Type: application/octet-stream\n\
             Content-Transfer-Encoding: base64\n\n{}\n",
            base64::engine::general_purpose::STANDARD.encode(attachment)
        );
        scoresheet::Catalogue::built_in().read("mail", mail).remove(0)
    };
    let record = read(&packed).unwrap();
    assert_eq!((record.turns.len(), record.source.lines), (6, [6, 6]));
    for (attachment, cause) in [(&packed[..20], "cut off"), (b"PK\x03\x04games.pgn", "zip archive")]
    {
        let message = read(attachment).unwrap_err().to_string();
        assert!(message.contains("`Games` is not read") && message.contains(cause), "{message}");
    }
}

#[test]
fn tabs_are_named_where_they_may_have_caused_a_fault() {
    let tabbed =
        |last: &str| verdict(format!("Sierpinski Election\n\n1.\t111\t222 333\n2.\t213\t{last}\n"));
    assert_eq!((warnings(&tabbed("311")), warnings(&tabbed("111"))), (vec![], vec!["tab-gaps"]));
}

#[test]
fn a_garbled_first_move_is_kept_where_rows_differ_in_length() {
    let rows = "1. h5         g1\n2. e1 d6 h6   h3\n3. f6         h8 a1\n4. g8         f4\n5. hl         a8 h7\n";
    crate::common::assert_fault(format!("Toils\n\n{rows}"), 9, "syntax");
}
