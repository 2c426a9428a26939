//! Positions that a record states, and how they are compared.

use serde_json::Value;

use crate::common::{assert_legal, run, verdict, verdicts, warnings};

const ROWS: &str = "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n";
const BOARD: &str = "\
r . b q k b n r
. p p p . p p p
p . n . . . . .
. B . . p . . .
. . . . P . . .
. . . . . N . .
P P P P . P P P
R N B Q K . . R
";

#[test]
fn a_glyph_that_is_plainly_a_slip_is_read_with_a_warning() {
    let verdict =
        assert_legal(format!("Chess\n\n{ROWS}\n{}", BOARD.replace(". P . . .", ". 0 . . .")));
    assert_eq!(verdict["diagrams"][0]["status"], "match");
    assert_eq!(warnings(&verdict), ["diagram-glyph"]);
}

const FEN: &str = "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4";

/// Each diagram's status, and the cells in which it differs.
fn compared(verdict: &Value) -> String {
    let diagrams = verdict["diagrams"].as_array().unwrap().iter();
    let words = diagrams.flat_map(|diagram| {
        let cells = diagram["differences"].as_array().unwrap().iter().map(|it| &it["at"]);
        [&diagram["status"]].into_iter().chain(cells).filter_map(Value::as_str)
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Checks a legal record as it stands, and as `normalize` writes it.
#[track_caller]
fn assert_compared(text: &str, expected: &str) {
    let written =
        ["json", "text"].map(|format| run(&["normalize", "--format", format, "-"], text).stdout);
    for text in [text, &written[0], &written[1]] {
        assert_eq!(compared(&assert_legal(text)), expected, "{text}");
    }
}

#[test]
fn a_fen_or_epd_line_after_the_moves_is_compared() {
    for line in [FEN, &FEN.replace("0 4", "bm Ba4; id \"Lopez\";"), FEN.split(' ').next().unwrap()]
    {
        assert_compared(&format!("Chess\n\n{ROWS}\n{line}\n"), "match");
        assert_compared(
            &format!("Chess\n\n{}\n{line}\n", ROWS.replace("Bb5", "Bc4")),
            "mismatch b5 c4",
        );
    }
}

#[test]
fn the_tags_that_state_the_last_position_and_the_count_are_checked() {
    let game = |plies: u32, rows: &str| {
        assert_legal(format!("[PlyCount \"{plies}\"]\n[CurrentPosition \"{FEN}\"]\n\n{rows}*\n"))
    };
    assert_eq!((compared(&game(6, ROWS)), warnings(&game(6, ROWS))), ("match".into(), vec![]));
    assert_eq!(compared(&game(6, &ROWS.replace("a6", "h6"))), "mismatch a6 a7 h6 h7");
    let miscounted = game(8, ROWS);
    assert_eq!(
        (warnings(&miscounted), &miscounted["warnings"][0]["line"]),
        (vec!["ply-count"], &1.into())
    );
}

#[test]
fn a_word_that_only_begins_with_the_fen_is_not_taken_for_it() {
    let placing = FEN.split(' ').next().unwrap();
    let tagged = format!("[CurrentPosition \"{placing}é {FEN}\"]\n\n{ROWS}*\n");
    assert_eq!(compared(&assert_legal(tagged)), "match");
}

#[test]
fn a_board_drawn_from_blacks_side_is_compared() {
    let turned: Vec<String> = BOARD.lines().rev().map(|row| row.chars().rev().collect()).collect();
    let labelled: String = turned.iter().zip(1..).map(|(row, n)| format!("{n}  {row}\n")).collect();
    for board in [turned.join("\n"), format!("{labelled}   h g f e d c b a"), labelled] {
        assert_compared(&format!("Chess\n\n{ROWS}\n{board}\n"), "match");
        let slip = format!("Chess\n\n{}\n{board}\n", ROWS.replace("Bb5", "Bc4"));
        assert_compared(&slip, "mismatch b5 c4");
        assert!(run(&["repair", "--print", "-"], slip).stdout.contains("Bb5"), "{board}");
    }
}

#[test]
fn a_window_is_compared_on_the_cells_that_it_shows() {
    let window = "g h i j\n. . . .  7\n. x o .  8\n. . x .  9\n. . . . 10\n";
    assert_compared(&format!("Gomoku\n\n1. h8 i8\n2. i9 a1\n\n{window}"), "match");
    assert_compared(&format!("Gomoku\n\n1. h8 i8\n2. i9 g7\n\n{window}"), "mismatch g7");
}

#[test]
fn a_position_above_moves_that_do_not_start_as_usual_is_their_set_up() {
    let later = "4. Ba4 Nf6\n5. O-O Be7\n6. Re1 b5\n";
    let black = FEN.replace("1B2p3/4P3", "4p3/B3P3").replace(" w ", " b ");
    for (start, moves, turns) in
        [(FEN, later, 6), (BOARD, later, 6), (&black, "4... Nf6\n5. O-O\n", 2)]
    {
        for title in ["Chess\n\n", ""] {
            let verdict = assert_legal(format!("{title}{start}\n\n{moves}"));
            assert_eq!(
                (&verdict["turn_count"], compared(&verdict)),
                (&turns.into(), String::new())
            );
        }
    }
    assert_eq!(assert_legal(format!("Chess\n\n{BOARD}\n{later}"))["tags"]["FEN"], FEN);
    assert_eq!(verdict(format!("{FEN}\n{}", later.replace("Ba4", "Bb4")))["fault"]["turn"], 1);
    // Above moves that lead to it, it is their last position, and excuses no slip.
    assert_compared(&format!("Chess\n\n{FEN}\n\n{ROWS}"), "match");
    assert_eq!(
        verdict(format!("Chess\n\n{FEN}\n\n{}", ROWS.replace("e4", "Ba4")))["fault"]["turn"],
        1
    );
}

#[test]
fn one_record_may_start_where_another_ends() {
    let both = verdicts(format!("Chess\n\n{ROWS}\n{FEN}\n\n1. Ba4 Nf6\n2. O-O Be7\n"));
    assert_eq!((compared(&both[0]), &both[1]["status"]), ("match".into(), &"legal".into()));
}

#[test]
fn a_sierpinski_diagram_may_stand_right_of_the_moves() {
    let moves = "1. 111       222 333\n2. 213       311\n3. 123 231   221\n";
    let text = run(&["show", "--game", "sierpinski-election", "-"], moves).stdout;
    let drawn =
        text.lines().filter(|line| line.chars().all(|c| " .xo".contains(c)) && !line.is_empty());
    let rows = moves.lines().chain(std::iter::repeat(""));
    let page: String = rows.zip(drawn).map(|(row, line)| format!("{row:26}{line}\n")).collect();
    assert_eq!(
        compared(&assert_legal(format!("Sierpinski Election\n\n{page}"))),
        "match",
        "{page}"
    );
}
