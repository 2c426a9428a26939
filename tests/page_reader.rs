//! Layouts, titles and closing words beyond those of `cases/layouts/`.

mod common;

use common::{assert_fault, assert_legal, verdict, verdicts, warnings};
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
