//! Diaballex.

use crate::common::*;
use serde_json::{Value, json};

const TWICE: &str = "id = \"twice\"\nextends = \"diaballex\"\noptions.soldier-moves-twice = true";

/// The first turns of a published game. They leave the bottom side's king on h5, to move.
const OPENING: [&str; 3] = ["h1-f3", "h7-i6 j7-h5^", "f3-e4 d1-d5^^"];

fn after_opening(turn: &str) -> String {
    numbered("DIABALLEX", &[&OPENING[..], &[turn]].concat())
}

fn king(verdict: &Value, letter: &str) -> String {
    let cells = verdict["position"]["cells"].as_object().unwrap();
    cells.iter().find(|(_, piece)| *piece == letter).unwrap().0.clone()
}

#[test]
fn each_rule_refuses_a_turn_that_breaks_it() {
    for (turn, rule) in [
        ("g6-", "syntax"),
        ("g6-h4", "no-such-cell"),
        ("h7-j7", "empty-cell"),
        ("e4-c4", "enemy-piece"),
        ("h5-g4", "king-move"),
        ("g6-i6", "occupied"),
        ("d7-a4", "unreachable"),
        ("g6-f5 f5-g4", "moved-twice"),
        ("g6-f5-g4", "moved-twice"),
        ("g6-f5 i6-j5 d7-c6", "too-many-moves"),
        ("^e6", "swap-partner"),
        ("^g6h5", "swap-partner"),
        ("^g6i6g6", "swap-partner"),
    ] {
        assert_fault(after_opening(turn), 4, rule);
    }
    assert_fault(numbered("DIABALLEX", &["h1-i2 f1-e2", "d7-c6"]), 1, "too-many-moves");
}

#[test]
fn a_swap_needs_a_line_with_no_enemy_on_it() {
    let lone = |setup: &str| {
        let rules = format!(
            "id = \"lone\"\nextends = \"diaballex\"\nsetup = {{ X = [\"a4\"], O = [\"g6\"], {setup} }}"
        );
        let record = json!({"format": "scoresheet/1", "game": "lone", "turns": [{"text": "^m4"}]});
        verdict_with_rules(&rules, record.to_string())["fault"]["rule"].clone()
    };
    assert_eq!(lone("x = [\"m4\"], o = [\"d7\"]"), Value::Null);
    assert_eq!(lone("x = [\"m4\"], o = [\"g4\"]"), "blocked");
    let rules = "id = \"lone\"\nextends = \"diaballex\"\nsetup = { X = [\"g2\"], x = [\"b3\"], O = [\"g6\"], o = [\"d7\"] }";
    assert_eq!(
        verdict_with_rules(rules, numbered("LONE", &["b3-a4^", "d7-f7"]))["fault"]["rule"],
        "swap-line"
    );
}

#[test]
fn swaps_come_last_wherever_they_are_written() {
    for turn in ["g6-i4^ d7-h3", "g6.i4 d7.h3 ^i4", "i4^ g6-i4 d7-h3", "G6-I4^ D7-H3!"] {
        let verdict = assert_legal(after_opening(turn));
        assert_eq!((king(&verdict, "O"), warnings(&verdict)), ("i4".to_owned(), vec![]), "{turn}");
    }
}

#[test]
fn swaps_that_are_not_written_are_found_with_a_warning() {
    let text = after_opening("^d7");
    assert_eq!(warnings(&assert_legal(&text)), ["false-mark"]);
    let swaps = &run(&["normalize", "-"], &text).one()["turns"][3]["actions"];
    assert_eq!(
        *swaps,
        json!([{"kind": "swap", "cells": ["h5", "f7"]}, {"kind": "swap", "cells": ["f7", "d7"]}])
    );
    assert!(warnings(&assert_legal(after_opening("d7^^^"))).is_empty());
}

#[test]
fn a_route_of_jumps_is_one_move() {
    assert_legal(after_opening("g6-i4 d7-h7-j5"));
}

#[test]
fn the_first_cell_named_tells_who_opens_even_after_a_pass() {
    for (turns, side) in
        [(["h1-f3", "h7-i6"], "top"), (["h7-i6", "h1-f3"], "bottom"), (["pass", "h1-f3"], "bottom")]
    {
        let text = numbered("DIABALLEX", &[&turns[..], &["pass", "pass"]].concat());
        assert_eq!(assert_legal(&text)["sides"]["first"], side);
        let mut record = run(&["normalize", "-"], &text).one();
        record["turns"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|turn| *turn = json!({"actions": turn["actions"]}));
        assert_eq!(assert_legal(record.to_string())["sides"]["first"], side);
    }
}

#[test]
fn actions_keep_the_order_of_a_turn() {
    let (step, swap) = (
        json!({"kind": "move", "from": "d1", "to": "c2"}),
        json!({"kind": "swap", "cells": ["f1", "g2"]}),
    );
    for (actions, rule) in [
        (json!([swap, step]), "out-of-order"),
        (json!([step, {"kind": "pass"}]), "pass"),
        (json!([{"kind": "swap", "cells": ["d1", "f1"]}]), "swap-partner"),
        (json!([{"kind": "drop", "at": "g4"}]), "wrong-action"),
    ] {
        let record =
            json!({"format": "scoresheet/1", "game": "diaballex", "turns": [{"actions": actions}]});
        assert_fault(record.to_string(), 1, rule);
    }
}

#[test]
fn the_king_wins_by_ending_a_turn_on_the_far_row() {
    let start =
        ["f1.h3", "h7.i6 d7.f5", "h3.i4 j1.h7", "j7.j3 f7.h5^", "h1.f3 d1.f1", "i6.i2 f5.g4^"];
    let with = |turns: &[&str]| numbered("DIABALLEX", &[&start[..], turns].concat());
    assert_eq!(assert_legal(with(&["i4.j5 ^j5h7"]))["winner"], "first");
    assert_fault(with(&["i4.j5 ^j5h7", "pass"]), 8, "game-over");
}

#[test]
fn a_row_is_parted_by_its_column_or_else_by_whose_pieces_move() {
    let aligned = "DIABALLEX\n\n1. h1-f3         h7-i6  j7-h5^\n2. f3-e4  d1-d5^^ g6-i4^ d7-h3\n3. j1-h1  e4-c6^ i6-i2\n";
    let collapsed = "DIABALLEX\n\n1. h1-f3 h7-i6 j7-h5^\n2. f3-e4 d1-d5^^ g6-i4^ d7-h3\n3. j1-h1 e4-c6^ i6-i2\n";
    for page in [aligned, collapsed] {
        assert_eq!(assert_legal(page)["turn_count"], 6);
    }
}

#[test]
fn a_rule_file_lets_a_soldier_move_twice() {
    let page = "
abcdefghijklm      Jo                  Bx
   x . . .    1.   h7-i6            f1-h3-i4^
  . . x x o   2.   d7-f5 j7-j3      j1-j5-k6^
 . . . J o .  3.   f7-h5 i6-j5 f5^  h1-i2 i4-k4
. . . . . . . 4.   j5-h3 g6-k2 h3^  k4-l5-j7^  0-1
 . . o o . .  5.
  . . . . x   6.
   . . . B    7.
";
    assert_fault(format!("DIABALLEX\n{page}"), 2, "moved-twice");
    let verdict = verdict_with_rules(TWICE, format!("TWICE\n{page}"));
    assert_eq!(
        (&verdict["winner"], &verdict["diagrams"][0]["status"]),
        (&json!("second"), &json!("match"))
    );
}

#[test]
fn a_square_board_has_eight_directions_and_its_own_set_up() {
    let rules = "id = \"square\"\nextends = \"diaballex\"\nsequence = \"3*\"\nboard = { shape = \"square\", size = 7 }";
    let verdict =
        verdict_with_rules(rules, numbered("SQUARE", &["c1-e3 d1-d3 a1-a2 ^e3", "e7-c5^"]));
    assert_eq!((king(&verdict, "X"), king(&verdict, "O")), ("e3".to_owned(), "c5".to_owned()));
}

#[test]
fn what_cannot_combine_is_a_mistake_in_the_rule_file() {
    for (keys, named) in [
        ("board = { shape = \"square\", size = 7, wrap = \"rows\" }", "cannot wrap"),
        ("setup = { x = [\"d1\"], o = [\"d7\"] }", "one king"),
    ] {
        assert!(
            rule_file_mistake(&format!("extends = \"diaballex\"\n{keys}")).contains(named),
            "{keys}"
        );
    }
}
