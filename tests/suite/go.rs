//! Go and Hex: captures, ko, rule sets, set-up and swaps.

use serde_json::{Value, json};

use crate::common::{run, warnings};
use crate::stones::{Game, fault_of};

const GO: Game = Game::built_in("go");
const HEX: Game = Game::built_in("hex");

/// The verdict on turns that spaces part, with tags and perhaps a set-up.
fn judged(game: &Game, tags: Value, setup: Option<&str>, turns: &str) -> Value {
    let turns: Vec<Value> = turns.split(' ').map(|text| json!({"text": text})).collect();
    game.verdict_of_json(json!({"tags": tags, "setup": setup, "turns": turns}))
}

/// White's last stone captures c2.
const KO: &str = "a2 c1 / b1 c3 / b3 d2 / c2 b2";

#[test]
fn a_chain_with_no_liberty_is_captured() {
    let verdict = GO.verdict("a2 a1 / b2 b1 / c1");
    assert_eq!(verdict["position"]["cells"], json!({"a2": "x", "b2": "x", "c1": "x"}));
    let last = &GO.normalized("a2 a1 / b2 b1 / c1")["turns"][4]["actions"][0];
    assert_eq!(last["captures"], json!(["a1", "b1"]));
}

#[test]
fn a_ko_is_taken_back_only_after_a_turn_elsewhere() {
    let verdict = GO.verdict(&format!("{KO} / c2"));
    assert_eq!(fault_of(&verdict), "ko at 9");
    let why = "c2 takes the ko back at once: b2 captured on c2 in turn 8";
    assert_eq!(verdict["fault"]["message"], why);
    assert_eq!(GO.winner(&format!("{KO} / q16 q4 / c2")), "none");
}

#[test]
fn a_chain_that_has_captured_one_stone_may_be_taken_at_once() {
    let verdict = judged(&GO, json!({}), Some("x a1 c2 d1, o a2 b2 c1"), "b1 c1");
    assert_eq!(verdict["status"], "legal");
    assert_eq!(verdict["position"]["cells"]["a1"], Value::Null);
}

#[test]
fn the_suicide_of_a_chain_goes_by_the_rule_set() {
    let under = |rules: &str| judged(&GO, json!({"RU": rules}), Some("x a1, o a2 b2 c1"), "b1");
    let why = "b1 is suicide: it captures nothing, and its chain of a1 and b1 has no liberty";
    assert_eq!(under("Japanese")["fault"]["message"], why);
    assert_eq!(fault_of(&under("AGA")), "suicide at 1");
    assert_eq!(under("NZ")["position"]["cells"], json!({"a2": "o", "b2": "o", "c1": "o"}));
    assert_eq!((warnings(&under("NZ")), warnings(&under(""))), (vec![], vec!["suicide"]));
    let lone = judged(&GO, json!({"RU": "NZ"}), Some("o a2 b1"), "a1");
    assert_eq!(fault_of(&lone), "suicide at 1");
}

#[test]
fn superko_forbids_a_position_that_simple_ko_lets_back() {
    let ko = "a2 c1 b1 c3 b3 d2 c2 b2 pass pass c2";
    assert_eq!(judged(&GO, json!({"RU": "Japanese"}), None, ko)["status"], "legal");
    let refused = judged(&GO, json!({"RU": "Tromp-Taylor"}), None, ko);
    assert_eq!(fault_of(&refused), "superko at 11");
    assert!(refused["fault"]["message"].as_str().unwrap().contains("after turn 7"));
    assert_eq!(fault_of(&judged(&GO, json!({"RU": "AGA"}), None, ko)), "superko at 11");
}

#[test]
fn columns_skip_i_and_a_tag_gives_the_size() {
    assert_eq!(GO.fault("d4 i5"), "no-such-cell at 2");
    assert_eq!(fault_of(&judged(&GO, json!({"SZ": "9"}), None, "j9 k9")), "no-such-cell at 2");
    assert_eq!(judged(&GO, json!({"SZ": "30:5"}), None, "ae5 z1")["status"], "legal");
    assert_eq!(judged(&GO, json!({"SZ": "53"}), None, "a1")["fault"]["rule"], "bad-setup");
}

#[test]
fn white_begins_after_a_handicap() {
    let verdict = judged(&GO, json!({"HA": "2"}), Some("x d4 q16"), "q4");
    assert_eq!(verdict["position"]["cells"], json!({"d4": "x", "q16": "x", "q4": "o"}));
}

#[test]
fn a_colour_that_moves_twice_is_a_warning_in_go_and_a_fault_in_hex() {
    let verdict = GO.verdict_of_turns(&["d4", "x:q16", "q4"]);
    assert_eq!(warnings(&verdict), ["out-of-turn"]);
    assert_eq!(verdict["position"]["cells"], json!({"d4": "x", "q16": "x", "q4": "o"}));
    assert_eq!(HEX.fault_of_turns(&["d4", "x:e5"]), "out-of-turn at 2");
}

#[test]
fn set_up_during_play_is_a_warning() {
    let verdict = GO.verdict_of_turns(&["d4", "e+d4 x+e5 q4"]);
    assert_eq!(warnings(&verdict), ["setup-in-play"]);
    assert_eq!(verdict["position"]["cells"], json!({"e5": "x", "q4": "o"}));
}

#[test]
fn in_hex_black_joins_top_and_bottom_and_white_left_and_right() {
    let small = |turns| judged(&HEX, json!({"SZ": "3"}), None, turns);
    assert_eq!(small("c1 a1 b2 b1 a3")["winner"], "first");
    assert_eq!(small("a1 a3 b1 b2 c3 c1")["winner"], "second");
    assert_eq!(small("a1 a3 b2 b1 c3")["winner"], Value::Null);
    assert_eq!(fault_of(&small("c1 a1 b2 b1 a3 c3")), "game-over at 6");
}

#[test]
fn a_swap_is_turn_2() {
    let pieces = HEX.verdict("c2 swap / f6");
    assert_eq!(pieces["position"]["cells"], json!({"b3": "o", "f6": "x"}));
    let sides = HEX.verdict("c2 swap-sides / f6");
    assert_eq!(sides["position"]["cells"], json!({"c2": "x", "f6": "o"}));
    assert_eq!(sides["sides"], json!({"first": "white", "second": "black"}));
    assert_eq!(HEX.fault("c2 d4 / swap"), "swap at 3");
    assert_eq!(HEX.fault("c2 d4 / swap-sides"), "swap at 3");
    HEX.assert_survives_rewriting("c2 swap-sides / f6 g7");
    HEX.assert_survives_rewriting("c2 swap / f6 g7");
}

fn diagram_status(moves: &str, diagram: &str) -> (Value, Value) {
    let verdict = GO.verdict_of_text(&format!("{moves}\n\n{diagram}"));
    assert_eq!(verdict["status"], "legal", "{}", verdict["fault"]);
    let diagram = &verdict["diagrams"][0];
    (diagram["status"].clone(), diagram["differences"][0]["at"].clone())
}

#[test]
fn a_dollar_diagram_is_compared_in_its_corner_and_at_its_turn() {
    let corner = "$$Wm2\n$$ | . . . .\n$$ | 2 . . .\n$$ | X 1 . .\n$$ +--------\n";
    assert_eq!(diagram_status("1. a1 b1\n2. a2 c2", corner).0, "match");
    assert_eq!(diagram_status("1. a1 b1\n2. a3 c2", corner), (json!("mismatch"), json!("a2")));
    let adrift = GO.verdict_of_text("1. a1 b1\n\n$$\n$$ . . . .\n$$ . X O .\n$$ . . . .\n");
    assert_eq!(warnings(&adrift), ["ragged-diagram"]);
}

#[test]
fn a_board_of_gnu_go_gives_its_size_and_is_compared() {
    let board = "   A B C D E\n 5 . . . . . 5\n 4 . + . + . 4\n 3 . . X . . 3\n \
                 2 . O . + . 2     WHITE (O) has captured 0 stones\n \
                 1 . . . . . 1     BLACK (X) has captured 0 stones\n   A B C D E\n";
    assert_eq!(diagram_status("1. C3 B2", board).0, "match");
    assert_eq!(diagram_status("1. C3 B4", board), (json!("mismatch"), json!("b2")));
}

#[test]
fn go_is_drawn_with_star_points_and_hex_with_its_sides() {
    let picture = |text: &str| run(&["show", "-", "--format", "svg"], text).stdout;
    let stars =
        |size: u8| picture(&format!("Go\nSize: {size}\n\n1. a1 a2\n")).matches("r=\"4\"").count();
    assert_eq!([19, 13, 9, 4].map(stars), [9, 5, 5, 0]);
    let bands =
        |title: &str| picture(&format!("{title}\n\n1. a3 a4\n")).matches("width=\"7\"").count();
    assert_eq!(["Hex", "Game of Y", "Gomoku"].map(bands), [4, 3, 0]);
}

#[test]
fn a_slipped_point_is_found_by_the_diagram_and_is_ambiguous_without_one() {
    let moves = "Go\nSize: 5\n\n1. c3 b2\n2. d2 c3\n3. b4 d4\n";
    let diagram = "\n. . . . .\n. x o o .\n. . x . .\n. o . x .\n. . . . .\n";
    assert!(run(&["repair", "-"], moves).stdout.contains("fit equally well"));
    let mended = run(&["repair", "-", "--print"], &(moves.to_owned() + diagram)).stdout;
    assert!(mended.contains("2. d2 c4\n"), "{mended}");
}
