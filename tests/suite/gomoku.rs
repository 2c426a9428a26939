//! Gomoku, Connect6 and Chicken Gomoku.

use crate::common::warnings;
use crate::stones::Game;
use serde_json::json;

const GOMOKU: Game = Game::built_in("gomoku");
const CONNECT6: Game = Game::built_in("connect6");
const CHICKEN: Game = Game::built_in("chicken-gomoku");

#[test]
fn exactly_five_win_in_any_direction() {
    assert_eq!(GOMOKU.winner("a1 o1/b2 o2/c3 o3/d4 o4/e5"), "first");
    assert_eq!(GOMOKU.winner("a1 o1/b2 o2/c3 o3/d4 o4/f6 o5"), "second");
    assert_eq!(GOMOKU.fault("a1 o1/b1 o2/c1 o3/d1 o4/e1 o5"), "game-over at 10");
    assert_eq!(GOMOKU.winner("a1 o1/b1 o3/c1 o5/e1 o7/f1 o9/d1 o11"), "none");
}

#[test]
fn a_stone_needs_an_empty_cell() {
    assert_eq!(GOMOKU.fault("h8 h9/H8 h7"), "occupied at 3");
    assert_eq!(GOMOKU.fault("h8 h9/p8 h7"), "no-such-cell at 3");
    assert_eq!(CHICKEN.fault("e5, e6, J takes x/a10 a1"), "no-such-cell at 4");
}

#[test]
fn connect6_has_two_stones_a_turn_and_counts_longer_rows() {
    let start = "a1   s1 s3/b1 c1   s5 s7/e1 f1   s9 s11";
    assert_eq!(CONNECT6.winner(&format!("{start}/d1")), "first");
    assert_eq!(CONNECT6.winner(&format!("{start}/g1 d1")), "first");
    assert_eq!(CONNECT6.winner(&format!("{start}/d1 j9")), "first");
    assert_eq!(CONNECT6.fault(&format!("{start}/j9   j10 j11")), "too-few-moves at 7");
    assert_eq!(CONNECT6.fault(&format!("{start}/j9 j8 j7   j10 j11")), "too-many-moves at 7");
}

#[test]
fn the_declarer_is_black_and_white_moves_next() {
    let verdict = CHICKEN.verdict("J: d3,i7,a9, B takes black./e4 f   d6!!");
    let cells = json!({"d3": "x", "i7": "x", "a9": "x", "e4": "o", "d6": "x"});
    assert_eq!(verdict["position"]["cells"], cells);
    assert_eq!(verdict["sides"], json!({"first": "white", "second": "black"}));
    assert!(warnings(&verdict).is_empty());
    CHICKEN.assert_survives_rewriting("J: d3,i7, J takes black./e4 d6/d4 f6/0-1");
}

#[test]
fn labels_are_no_moves() {
    let turns = CHICKEN.turns("J starts: e5, f3, J takes/B: d6   c4 :J/f4:B   J:e3");
    assert_eq!(turns, ["e5", "f3", "J takes", "d6", "c4", "f4", "e3"]);
}

#[test]
fn a_declaration_comes_once_and_is_for_black() {
    assert_eq!(CHICKEN.fault("e5, f3, J takes/e4 d5/B takes   c1"), "declaration at 6");
    assert_eq!(CHICKEN.fault("e5, f3, J takes white/e4 d5"), "declaration at 3");
    assert_eq!(GOMOKU.fault("e5 f3/J takes   d5/a1 a2"), "declaration at 3");
    let misnamed = CHICKEN.verdict("J: e5, f3, h9, J takes x/e4 d5");
    assert_eq!((&misnamed["status"], warnings(&misnamed)), (&json!("legal"), vec!["declarer"]));
}

#[test]
fn five_in_the_opening_win_at_the_declaration_unless_they_have_become_six() {
    assert_eq!(CHICKEN.winner("a1 b1/c1 d1/e1"), "none");
    assert_eq!(CHICKEN.winner("a1 b1/c1 d1/e1   B takes"), "second");
    assert_eq!(CHICKEN.winner("a1 b1/c1 d1/e1 f1/J takes"), "none");
}

#[test]
fn white_wins_only_by_filling_the_board() {
    assert_eq!(CHICKEN.winner("e5, B takes/a1 i1/a2 i3/a3 i5/a4 i7/a5 i9"), "none");
    let strip = "board = {columns = 5, rows = 1}";
    let chicken = Game::variant(&format!("extends = 'chicken-gomoku'\n{strip}"));
    assert_eq!(chicken.winner("a1 b1/J takes/c1 d1/e1"), "second");
    let plain = Game::variant(&format!("extends = 'gomoku'\n{strip}"));
    assert_eq!(plain.winner("a1 b1/c1 d1/e1"), "draw");
}

#[test]
fn a_result_after_a_declaration_goes_by_column() {
    // The first player has taken Black, and so has the right column.
    assert_eq!(CHICKEN.winner("e5, f3, J takes/e4 d5/0-1"), "first");
    assert_eq!(CHICKEN.winner("e5, f3, J takes/e4 d5/Black resigns"), "second");
}

#[test]
fn six_in_a_row_is_played_on_a_hexagon() {
    let rules = "extends = 'gomoku'\nboard = {shape = 'hexagon', size = 6}\noptions.line = 6";
    let five = "f1 p1/g2 q2/h3 r3/i4 s4/j5 t5";
    assert_eq!(Game::variant(rules).winner(five), "none");
    assert_eq!(Game::variant(rules).winner(&format!("{five}/k6")), "first");
    let chicken = Game::variant(&format!("chicken = true\n{rules}"));
    assert_eq!(chicken.winner("f1 g2/h3 i4/j5   B takes/a6 k6"), "second");
}

#[test]
fn a_chicken_opening_combines_with_longer_turns() {
    let game = Game::variant("extends = 'connect6'\nchicken = true");
    let turns = game.turns("a1, b1, J takes/s1   c1 d1/s3 s5   e1 f1");
    assert_eq!(turns, ["a1", "b1", "J takes", "s1", "c1 d1", "s3 s5", "e1 f1"]);
    assert_eq!(game.winner("a1, b1, J takes/s1   c1 d1/s3 s5   e1 f1"), "first");
    game.assert_survives_rewriting("a1, b1, J takes/s1   c1 d1/s3 s5   e1 f1");
}

#[test]
fn a_hole_breaks_a_row_and_a_ring_is_counted_once() {
    let holed = Game::variant("extends = 'gomoku'\nboard.holes = ['c1']");
    assert_eq!(holed.winner("a1 o1/b1 o3/d1 o5/e1 o7/f1"), "none");
    let ring = Game::variant("extends = 'gomoku'\nboard = {size = 5, wrap = 'columns'}");
    assert_eq!(ring.winner("a1 a3/b1 b3/c1 c3/d1 d3/e1"), "first");
}

#[test]
fn impossible_rule_files_are_refused() {
    assert!(Game::variant("extends = 'gomoku'\nboard.size = 4").mistake().contains("`line` is 5"));
    let won = Game::variant("extends = 'gomoku'\nsetup.x = ['a1-e1']");
    assert!(won.mistake().contains("winning row already"));
}

#[test]
fn each_spelling_of_a_sequence_gives_its_lengths() {
    for (sequence, lengths) in [
        ("1 2*", [1, 2, 2, 2, 2, 2, 2]),
        ("(1 2 1)*", [1, 2, 1, 1, 2, 1, 1]),
        ("1+", [1, 2, 3, 4, 5, 6, 7]),
        ("1, 2, 3, ...", [1, 2, 3, 4, 5, 6, 7]),
        ("(1 2 2)+2", [1, 2, 2, 3, 4, 4, 5]),
        ("1 2 2 3 4 4 ...", [1, 2, 2, 3, 4, 4, 5]),
    ] {
        let game = Game::variant(&format!("extends = 'gomoku'\nsequence = '{sequence}'"));
        let mut cells =
            (0..28).map(|at| format!("{}{}", ["a", "c", "e", "g"][at % 4], 1 + at / 4 * 2));
        let turns = lengths.map(|length| cells.by_ref().take(length).collect::<Vec<_>>().join(" "));
        assert_eq!(
            game.winner_of_turns(&turns.each_ref().map(String::as_str)),
            "none",
            "{sequence}"
        );
    }
}

#[test]
fn a_sequence_that_stops_or_has_an_empty_turn_is_refused() {
    for sequence in ["", "1 2", "0*", "(1 2", "1 5 2 ..."] {
        let said = crate::common::rule_file_mistake(&format!(
            "extends = 'gomoku'\nsequence = '{sequence}'"
        ));
        assert!(said.contains("rules.toml:3"), "{said}");
    }
}

#[test]
fn the_habits_of_five_in_a_row_programs_are_read() {
    assert_eq!(CONNECT6.winner("j10   i9-i10 / i11k9   i6-i5"), "none");
    let outside = GOMOKU.verdict("j10 p16");
    assert!(outside["fault"]["message"].as_str().unwrap().contains("`Size: 19`"));
    assert_eq!(GOMOKU.verdict_of_text("Size: 19\n\n1. j10 p16\n")["status"], "legal");
    // Row 1 is at the bottom, and `j` is the ninth column.
    let rows = ". . . . . . . . . . . . . . .\n".repeat(14) + "x . . . . . . . o . . . . . .\n";
    let drawn = format!("1. a1 j1\n\nA B C D E F G H J K L M N O P\n{rows}");
    assert_eq!(GOMOKU.verdict_of_text(&drawn)["diagrams"][0]["status"], "match");
}
