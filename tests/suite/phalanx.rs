//! Epaminondas and Abanondas.

use crate::common::*;
use serde_json::{Value, json};

/// Three stones against two in column c of a small board, and a spare one each.
const SKIRMISH: &str = r#"
id = "skirmish"
extends = "abanondas"
board = { columns = 6, rows = 8 }
setup = { x = ["c2-c4", "a1"], o = ["c6-c7", "f8"] }
"#;

fn skirmish(turns: &[&str]) -> Value {
    verdict_with_rules(SKIRMISH, numbered("SKIRMISH", turns))
}

fn stones(verdict: &Value, letter: &str) -> String {
    let cells = verdict["position"]["cells"].as_object().unwrap();
    let own = cells.iter().filter(|(_, stone)| *stone == letter).map(|(cell, _)| cell.as_str());
    own.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_spelling_of_a_capture_takes_the_whole_shorter_line() {
    for written in ["c2.c4 - c6:2", "c4.c2 - c6", "C2,C4-C6", "c2.c4: c6:2", "c2.c4 - c4.c6"] {
        let verdict = skirmish(&["a1.b1", "f8 - f7", written]);
        assert_eq!(stones(&verdict, "x"), "b1 c4 c5 c6", "{written}");
        assert_eq!(stones(&verdict, "o"), "f7", "{written}");
    }
}

#[test]
fn each_rule_refuses_a_turn_that_breaks_it() {
    for (turn, rule) in [
        ("c2.c4 - c", "syntax"),
        ("c2.c4 - c9", "no-such-cell"),
        ("a1.c2 - d2", "no-phalanx"),
        ("c1.c4 - c5", "empty-cell"),
        ("c7.c8 - c5", "enemy-piece"),
        ("a1 - b3", "unreachable"),
        ("a1 - c1", "too-far"),
        ("c2.c4 - c7", "blocked"),
        ("c2 - c3", "blocked"),
        ("c3.c4 - c6", "outnumbered"),
        ("c2.c4 - e4", "sidestep"),
        ("c2.c4 - c6:1", "capture-count"),
        ("c2.c4 - c1.c4", "unreachable"),
    ] {
        let fault = &skirmish(&["a1 - a2", "f8 - f7", "a2 - a1", "f7 - f8", turn])["fault"];
        assert_eq!((&fault["turn"], &fault["rule"]), (&json!(5), &json!(rule)), "{turn}");
    }
    assert_fault(numbered("EPAMINONDAS", &["a2.c2 - a3"]), 1, "sidestep");
    assert_fault(numbered("ABANONDAS", &["a1.a2 - b1"]), 1, "occupied");
    assert_fault(
        numbered("ABANONDAS", &["k2.l2 - k3.l3", "a14 - a13", "k3.l3 - l4.l4"]),
        3,
        "off-board",
    );
}

#[test]
fn a_diagonal_phalanx_sidesteps_only_along_a_row_or_column() {
    let diagonal = |turn| skirmish(&["c4 - d4", "f8 - f7", turn]);
    assert_eq!(stones(&diagonal("c3.d4 - e4"), "x"), "a1 c2 d3 e4");
    assert_eq!(diagonal("c3.d4 - b4.c5")["fault"]["rule"], "sidestep");
}

#[test]
fn a_move_with_two_meanings_warns_and_a_later_turn_settles_it() {
    for (later, left) in [("d5 - e5", "a1 d3 d4 e5"), ("d1 - e1", "a1 d2 d3 e1")] {
        let verdict = skirmish(&["c2.c4 - d3", "f8 - f7", later]);
        assert_eq!(stones(&verdict, "x"), left);
        assert_eq!(warnings(&verdict).len(), 1);
    }
}

#[test]
fn a_move_is_written_with_both_landings_only_if_neither_alone_is_plain() {
    let rules = SKIRMISH.replace("c2-c4", "b3-d3").replace("columns = 6", "columns = 9");
    let folder = Folder::with(&[("rules.toml", &rules)]);
    let written = |to: &str| {
        let action = json!({"kind": "move", "from": "d3", "to": to, "cells": ["b3", "c3", "d3"]});
        let record =
            json!({"format": "scoresheet/1", "game": "skirmish", "turns": [{"actions": [action]}]});
        folder.run(&["normalize", "--rules", "rules.toml", "-"], record.to_string()).one()["turns"]
            [0]["text"]
            .clone()
    };
    assert_eq!(written("f3"), "b3.d3 - f3");
    assert_eq!(written("d4"), "b3.d3 - d4");
    assert_eq!(written("e3"), "b3.d3 - c3.e3");
}

#[test]
fn a_stone_on_the_far_row_wins_only_if_it_is_not_answered() {
    let arrival = ["c2.c4 - c6:2", "f8 - f7", "c4.c6 - c8"];
    assert_eq!(skirmish(&arrival)["winner"], Value::Null);
    let unanswered = [&arrival[..], &["f7 - f6"]].concat();
    assert_eq!(skirmish(&unanswered)["winner"], "first");
    assert_eq!(skirmish(&[&unanswered[..], &["a1 - a2"]].concat())["fault"]["rule"], "game-over");
}

#[test]
fn a_player_with_no_stone_left_loses() {
    let verdict = verdict_with_rules(
        &SKIRMISH.replace(", \"f8\"", ""),
        numbered("SKIRMISH", &["a1 - a2", "c6.c7 - c5.c6", "c2.c4 - c5:2"]),
    );
    assert_eq!((&verdict["winner"], &verdict["ending"]), (&json!("first"), &json!("rule")));
}

#[test]
fn a_record_is_judged_up_to_a_gap() {
    let verdict = verdict(
        "ABANONDAS\n\n1. g1.g2 - g4 l14.l15 - l12\n2. g3.g4 - f3 l12.l13 - k11\n9. a7.a8 - a9 j14 - k13\n",
    );
    assert_eq!((&verdict["status"], &verdict["turn_count"]), (&json!("incomplete"), &json!(6)));
}

#[test]
fn the_heads_say_which_glyph_is_the_first_players() {
    let rules = "id = \"tiny\"\nextends = \"epaminondas\"\nboard = { columns = 4, rows = 4 }\nsetup = { x = [\"a1\"], o = [\"d4\"] }";
    for (heads, first, second) in
        [("", 'o', 'x'), ("ooo       xxx", 'o', 'x'), ("xxx       ooo", 'x', 'o')]
    {
        let page = format!(
            "TINY\n\n   {heads}\n1. a1 - b2   d4 - d3\n\na b c d\n. . . .\n. {first} . .\n. . . {second}\n. . . .\n"
        );
        assert_eq!(verdict_with_rules(rules, page)["diagrams"][0]["status"], "match", "{heads}");
    }
}

#[test]
fn a_hexagon_a_hole_and_double_moves_combine() {
    let rules = "id = \"hex\"\nextends = \"abanondas\"\nsequence = \"1 2*\"\nboard = { shape = \"hexagon\", size = 4, holes = [\"g4\"] }";
    let play = |turns: &[&str]| verdict_with_rules(rules, numbered("HEX", turns));
    assert_eq!(play(&["d1.c2 - a4", "c6 - b5 k6 - l5"])["status"], "legal");
    assert_eq!(play(&["d1.c2 - a4", "c6 - b5"])["status"], "incomplete");
    assert_eq!(play(&["d1.e2 - g4"])["fault"]["rule"], "no-such-cell");
    let two = json!({"format": "scoresheet/1", "game": "epaminondas", "turns": [{"text": "a2 - a3 b2 - b3"}]});
    assert_fault(two.to_string(), 1, "too-many-moves");
}

#[test]
fn what_cannot_combine_is_a_mistake_in_the_rule_file() {
    for (keys, named) in [
        ("board.wrap = \"columns\"", "wraps"),
        ("board.rows = 3", "five rows"),
        ("setup = { x = [\"a1\"] }", "`o` starts with no stone"),
    ] {
        assert!(
            rule_file_mistake(&format!("extends = \"epaminondas\"\n{keys}")).contains(named),
            "{keys}"
        );
    }
}

#[test]
fn a_rule_file_keeps_an_id_that_a_later_built_in_game_has_taken() {
    for id in ["go", "hex", "atomic", "quax"] {
        let rules = format!("id = \"{id}\"\nextends = \"epaminondas\"");
        let tagged = format!("[Variant \"{id}\"]\n\n1. a2-a3 *");
        for text in [numbered(&id.to_uppercase(), &["a2 - a3"]), tagged] {
            let verdict = verdict_with_rules(&rules, text);
            assert_eq!((&verdict["game"], &verdict["status"]), (&id.into(), &"legal".into()));
        }
    }
}
