//! Cul-de-sac, SAS Fences and SAS Walls.

use crate::common::*;
use serde_json::{Value, json};

/// SAS Fences on five by five cells, with the pawns face to face.
const DUEL: &str = r#"
id = "duel"
extends = "sas-fences"
board.size = 5
setup = { x = ["Cd"], o = ["Cc"] }
"#;

fn duel(turns: &[&str]) -> Value {
    verdict_with_rules(DUEL, numbered("DUEL", turns))
}

fn of_actions(game: &str, turns: Value) -> String {
    let turns: Vec<Value> =
        turns.as_array().unwrap().iter().map(|actions| json!({"actions": actions})).collect();
    json!({"format": "scoresheet/1", "game": game, "turns": turns}).to_string()
}

fn step(from: &str, to: &str) -> Value {
    json!({"kind": "move", "from": from, "to": to})
}

fn wall(edges: &[&str]) -> Value {
    json!({"kind": "wall", "edges": edges})
}

#[test]
fn each_spelling_of_a_wall_gives_its_units() {
    for (written, units) in [
        ("EGd", ["Ed-Fd", "Fd-Gd"]),
        ("GEd", ["Ed-Fd", "Fd-Gd"]),
        ("Fd-", ["Ed-Fd", "Fd-Gd"]),
        ("Dec!", ["Dc-Dd", "Dd-De"]),
        ("Dd|", ["Dc-Dd", "Dd-De"]),
        ("Ii1", ["Ih-Ii", "Ii-Ji"]),
        ("Jc2", ["Ic-Jc", "Jb-Jc"]),
        ("Ic3", ["Hc-Ic", "Ic-Id"]),
        ("Ei4", ["Ei-Ej", "Ei-Fi"]),
    ] {
        let verdict = assert_legal(numbered("SAS FENCES", &[&format!("-N {written}"), "SS Bb1"]));
        let walls = verdict["position"]["walls"].as_array().unwrap();
        assert_eq!(walls[2..], units, "{written}");
    }
}

#[test]
fn each_rule_refuses_a_turn_that_breaks_it() {
    let cases: &[(&str, &[&str], &str)] = &[
        ("CUL-DE-SAC", &["N EGd", "SS FHi"], "too-many-moves"),
        ("CUL-DE-SAC", &["N EGd", "N FHi"], "off-board"),
        ("CUL-DE-SAC", &["N EGb", "S FHi"], "blocked"),
        ("CUL-DE-SAC", &["N EGd", "S Fi4"], "wall-shape"),
        ("CUL-DE-SAC", &["N EGd", "S FIi"], "wall-shape"),
        ("CUL-DE-SAC", &["N EGd", "S KMi"], "off-board"),
        ("CUL-DE-SAC", &["N EGd", "S BDa"], "on-frame"),
        ("CUL-DE-SAC", &["N EGd", "S FHd"], "occupied"),
        ("CUL-DE-SAC", &["N EGd", "S Fce"], "wall-crossing"),
        ("CUL-DE-SAC", &["N EGd", "S"], "one-placement"),
        ("CUL-DE-SAC", &["N EGd", "S gEFd"], "no-power"),
        ("CUL-DE-SAC", &["N EGd", "S Fi7"], "syntax"),
        ("SAS FENCES", &["-N EGd", "S FHi"], "too-few-moves"),
        ("SAS FENCES", &["-N EGd", "(SE)S FHi"], "unreachable"),
        ("SAS FENCES", &["-N EGd", "SS gEFd"], "out-of-order"),
        ("SAS FENCES", &["-N EGd", "gEFd SS FHi"], "one-placement"),
        ("SAS FENCES", &["-N EGd", "gEGd SS"], "hole-length"),
        ("SAS FENCES", &["-N EGd", "gEFe SS"], "nothing-to-blast"),
        ("SAS FENCES", &["-N EGd", "gEFd SS", "NN DFd"], "occupied"),
        ("SAS FENCES", &["-N EGd", "gEFd SS", "NN Bb1", "gFGd NN"], "no-power"),
        ("SAS FENCES", &["-N Fb1", "EW Bb1", "NN Gac"], "last-route"),
        ("SAS WALLS", &[".N EGd", "g@EFd SS"], "out-of-order"),
        ("SAS WALLS", &[".N EGd", "SS a@EFd"], "occupied"),
        ("SAS WALLS", &[".N aBCc", "SN Bb-", "NS aBCd", "SN Db-", "NS aBCe"], "no-power"),
    ];
    for (title, turns, rule) in cases {
        assert_fault(numbered(title, turns), turns.len(), rule);
    }
}

#[test]
fn a_wall_may_pass_between_two_others_or_make_a_t() {
    assert_legal(numbered("CUL-DE-SAC", &["N BDd", "S DFd", "N Dce", "S Cdf"]));
}

#[test]
fn a_player_may_shut_in_their_own_pawn_and_then_has_no_route_to_protect() {
    let verdict = assert_legal(numbered("SAS FENCES", &["EW Fk4", "SS Bb1", "EW Hk3", "SS Db1"]));
    assert_eq!(verdict["position"]["cells"], json!({"Fk": "x", "Fe": "o"}));
}

#[test]
fn the_heads_or_else_the_first_step_tell_who_opens() {
    let headed = "SAS FENCES\n\n    N         S\n1.  -E EGd    NN Bb1\n";
    assert_eq!(assert_legal(headed)["position"]["cells"], json!({"Ga": "x", "Fi": "o"}));
    assert_eq!(run(&["normalize", "-"], headed).one()["setup"], "north");
    assert_eq!(
        assert_legal(numbered("SAS FENCES", &[".S EGd", "NN Bb1"]))["sides"]["first"],
        "north"
    );
    assert_eq!(
        assert_legal(numbered("SAS FENCES", &["-E EGd", "SS Bb1"]))["sides"]["first"],
        "south"
    );
}

#[test]
fn actions_alone_tell_who_opens_and_the_text_written_from_them_keeps_it() {
    let record = of_actions(
        "cul-de-sac",
        json!([
            [step("Fa", "Ga"), wall(&["Fd-Gd", "Ed-Fd"])],
            [step("Fk", "Fj"), wall(&["Bb-Bc", "Bc-Bd"])]
        ]),
    );
    let text = run(&["normalize", "--format", "text", "-"], &record).stdout;
    for form in [record, text] {
        assert_eq!(assert_legal(form)["position"]["cells"], json!({"Ga": "x", "Fj": "o"}));
    }
}

#[test]
fn actions_that_break_a_rule_are_refused() {
    let first = step("Fk", "Fj");
    for (actions, rule) in [
        (json!([step("Ek", "Ej")]), "empty-cell"),
        (json!([step("Fk", "Fi")]), "unreachable"),
        (json!([step("Fk", "off")]), "unreachable"),
        (json!([step("Fk", "Zz")]), "no-such-cell"),
        (json!([first, wall(&["Ed-Fd", "Gd-Hd"])]), "wall-shape"),
        (json!([first, wall(&["Ed-Gd"])]), "no-such-cell"),
        (json!([first, wall(&["Ed-Fd", "Fd-Gd"]), step("Fj", "Fi")]), "out-of-order"),
        (json!([first, step("Fa", "Fb")]), "enemy-piece"),
        (json!([{"kind": "pass"}]), "wrong-action"),
    ] {
        assert_fault(of_actions("sas-fences", json!([actions])), 1, rule);
    }
    let record =
        json!({"format": "scoresheet/1", "game": "sas-walls", "setup": "west", "turns": []});
    assert_fault(record.to_string(), 1, "bad-setup");
}

#[test]
fn a_jump_goes_straight_and_bends_only_at_a_wall() {
    assert_eq!(duel(&["-N Bb2", "SS Ee1"])["position"]["cells"], json!({"Cb": "x", "Ce": "o"}));
    let after_wall = |turn| duel(&["SN CEc", "EW Be3", turn]);
    assert_eq!(after_wall("(NE)E Ee4")["position"]["cells"]["Ec"], "x");
    assert_eq!(after_wall("NN Ee4")["position"]["cells"]["Bb"], "x");
    assert_eq!(after_wall("(NS)E Ee4")["fault"]["rule"], "unreachable");
}

#[test]
fn a_jump_that_may_bend_either_way_is_settled_by_a_later_turn() {
    let verdict = duel(&["SN CEc", "EW Be3", "NS Ee4", "EW Eb1", "EN Bb2"]);
    assert_eq!(verdict["status"], "legal");
    assert!(!warnings(&verdict).is_empty());
    let verdict = duel(&["SN CEc", "EW Be3", "NS Ee4", "EW Eb1", "WW Bb2"]);
    assert_eq!(verdict["position"]["cells"]["Bd"], "x");
}

#[test]
fn the_step_over_the_goal_edge_wins_and_ends_the_turn() {
    let won = duel(&["NN Be3", "EW Ee4", "N"]);
    assert_eq!((&won["winner"], &won["ending"]), (&json!("first"), &json!("rule")));
    assert_eq!(won["position"]["cells"], json!({"Cc": "o"}));
    for late in [
        &["NN Be3", "EW Ee4", "N Bb2"][..],
        &["NN Be3", "EW Ee4", "NS"],
        &["NN Be3", "EW Ee4", "N", "SS Bb2"],
    ] {
        assert_eq!(duel(late)["fault"]["rule"], "game-over", "{late:?}");
    }
}

#[test]
fn the_wall_is_waived_when_no_legal_one_is_left() {
    let lane = "id = \"lane\"\nextends = \"cul-de-sac\"\nboard = { columns = 1, rows = 4 }";
    let verdict = verdict_with_rules(lane, numbered("LANE", &["N", "S", "N", "S", "N"]));
    assert_eq!(verdict["winner"], "first", "{verdict}");
}

#[test]
fn a_grenade_after_a_turn_with_no_wall_opens_the_next_turn() {
    let record = run(&["normalize", "-"], "SAS Fences\n\n1. NE     gEFd SW\n").one();
    let turns: Vec<_> = record["turns"].as_array().unwrap().iter().map(|it| &it["text"]).collect();
    assert_eq!(turns, ["NE", "gEFd SW"]);
}

#[test]
fn a_hole_in_the_board_stops_a_pawn() {
    let pitted = "id = \"pitted\"\nextends = \"cul-de-sac\"\nboard.holes = [\"Fb\"]";
    let verdict = verdict_with_rules(pitted, numbered("PITTED", &["N EGd", "S FHi"]));
    assert_eq!(verdict["fault"]["rule"], "off-board");
}

#[test]
fn holes_are_read_by_their_markers_under_a_dashed_frame() {
    let rules = "id = \"arches\"\nextends = \"sas-walls\"\nboard.size = 4";
    let page = "ARCHES

    J           B
1.  .N aABc     EW aCDc
2.  EW aDab     EW BDd

  A   B   C   D   E
a + - - - - - v - + a
  :         B     :
b :   +   +   ^   : b
  :               :
c #   #   #   #   : c
  :         J     :
d :   +-------+   : d
  :               :
e + - - - - - - - + e
  A   B   C   D   E
";
    let verdict = verdict_with_rules(rules, page);
    assert_eq!(verdict["diagrams"][0]["status"], "match", "{verdict}");
    assert_eq!(verdict["diagrams"][0]["holes"], json!(["Ac-Bc", "Cc-Dc", "Da-Db"]));
}

#[test]
fn a_drawing_of_holes_that_meet_is_read_back() {
    let turns = ["-N aBCc", "EW aCDc", "EW aCcd", "EW aCbc", "EW Bce", "EW gBcd"];
    let position = assert_legal(numbered("SAS WALLS", &turns))["position"].clone();
    let drawn = run(&["show", "-"], numbered("SAS WALLS", &turns)).stdout;
    let verdict = assert_legal(format!(
        "{}\n{}",
        numbered("SAS WALLS", &turns),
        drawn.split_once("\n\n").unwrap().1
    ));
    assert_eq!(verdict["diagrams"][0]["status"], "match");
    assert_eq!(verdict["diagrams"][0]["holes"], position["holes"]);
}

#[test]
fn what_cannot_combine_is_a_mistake_in_the_rule_file() {
    for (keys, named) in [
        ("board = { shape = \"hexagon\", size = 4 }", "walled"),
        ("setup = { x = [\"Aa\", \"Ba\"], o = [\"Ak\"] }", "one pawn"),
        ("board.holes = [\"Fk\"]", "[setup]"),
    ] {
        assert!(
            rule_file_mistake(&format!("extends = \"cul-de-sac\"\n{keys}")).contains(named),
            "{keys}"
        );
    }
}
