//! The Cubic puzzle.

use crate::stones::{Game, fault_of};
use serde_json::{Value, json};

const CUBIC: Game = Game::built_in("cubic");
const LEVEL: &str = "#.....#/#A...B#/#B...A#/###.###/#######";
const SOLUTION: &str = "b4> c3-d3 f3-d3 f3< b3-d3 e3-d3";

fn record(level: &str, drags: &str) -> String {
    let rows: String =
        drags.split(' ').zip(1..).map(|(drag, n)| format!("{n}. {drag}\n")).collect();
    format!("{}\n\n{rows}", level.replace('/', "\n"))
}

fn play(level: &str, drags: &str) -> Value {
    CUBIC.verdict_of_text(&record(level, drags))
}

#[test]
fn the_puzzle_is_solved_when_no_block_is_left() {
    let verdict = play(LEVEL, SOLUTION);
    assert_eq!((&verdict["winner"], &verdict["position"]["cells"]), (&json!("first"), &json!({})));
    assert_eq!(play(LEVEL, "b4> c3-d3")["winner"], json!(null));
    assert_eq!(fault_of(&play(LEVEL, &format!("{SOLUTION} b3>"))), "game-over at 7");
    CUBIC.assert_text_survives_rewriting(&record(LEVEL, SOLUTION));
}

#[test]
fn each_illegal_drag_has_its_reason_and_changes_nothing() {
    let before = json!({"b3": "A", "c3": "B", "f3": "A", "f4": "B"});
    for (drag, rule) in [
        ("e4>", "empty-cell"),
        ("a3>", "empty-cell"),
        ("k3<", "no-such-cell"),
        ("c3-d4", "unreachable"),
        ("c3-c3", "unreachable"),
        ("b3<", "blocked"),
        ("b3>", "occupied"),
        ("c3-e3", "drag-broken"),
        ("c3", "syntax"),
    ] {
        let verdict = play(LEVEL, &format!("b3-c3 {drag}"));
        assert_eq!(fault_of(&verdict), format!("{rule} at 2"), "{drag}");
        assert_eq!(verdict["position"]["cells"], before, "{drag}");
    }
}

#[test]
fn falling_comes_before_matching_and_matches_cascade() {
    let passing = play("#A.A#/##.##/#C.B#/#####", "b4> b2>");
    assert_eq!(fault_of(&passing), "occupied at 2");
    assert_eq!(passing["position"]["cells"]["d4"], "A");
    let cascade = play("#...B.#/#A..AB#/#######/#..C..#", "b3-d3 d1<");
    assert_eq!(cascade["position"]["cells"], json!({"c1": "C"}));
}

#[test]
fn a_level_settles_first_and_may_have_labels_and_spaces() {
    let level = "3  A . . B/2  . . . ./1  . A . ./   a b c d";
    assert_eq!(play(level, "d1< c1-a1")["position"]["cells"], json!({"a1": "B"}));
}

#[test]
fn a_level_must_be_given_and_be_a_rectangle() {
    let fault = |setup: Value| {
        let record = json!({"setup": setup, "turns": [{"text": "a1>"}]});
        fault_of(&CUBIC.verdict_of_json(record))
    };
    for setup in [json!(null), json!("A../.."), json!("A.?"), json!("A".repeat(27))] {
        assert_eq!(fault(setup), "bad-setup at 1");
    }
    assert_eq!(fault(json!("ABC/###")), "empty-cell at 1");
}

#[test]
fn a_rule_file_can_be_a_level_where_three_must_touch() {
    let game = Game::variant(
        "extends = 'cubic'\noptions.group = 3\nboard = {columns = 6, rows = 1}\nsetup.A = ['a1', 'c1', 'f1']",
    );
    assert_eq!(game.winner("a1>/f1-e1"), "none");
    assert_eq!(game.winner("a1>/f1-d1"), "first");
}

#[test]
fn keys_that_mean_nothing_in_a_puzzle_are_refused() {
    let mistake = |keys: &str| Game::variant(&format!("extends = 'cubic'\n{keys}")).mistake();
    assert!(mistake("chicken = true").contains("no chicken opening"));
    assert!(mistake("sequence = '2*'").contains("no turns of several moves"));
    assert!(mistake("board.holes = ['a1']").contains("the walls come from"));
}

#[test]
fn a_row_whose_letters_spell_a_game_is_no_title() {
    for row in ["#..Y.#", "#G..O#"] {
        let text = format!("Cubic\n\n######\n{row}\n######\n\n1. c2-d2\n");
        let verdict = crate::common::run(&["verify", "-", "--format", "json"], &text).one();
        assert_eq!(verdict["game"], "cubic", "{row}");
    }
}
