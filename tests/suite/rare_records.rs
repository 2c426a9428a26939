//! Spellings, endings and combinations of settings that published records seldom have.

use crate::common::{
    assert_fault, assert_legal, numbered, run, verdict, verdict_with_rules, warnings,
};
use serde_json::Value;

#[test]
fn a_route_with_no_digit_is_a_move_in_any_alphabet() {
    for (rows, turns) in [
        ("1. e4\n2. e5 d5\n3. Na Qe Nh\n", 3),
        ("1. e4\n2. e5 d5\n3. exd a3 b3\n4. Q:d Qe+\n", 4),
        ("1. e4\n2. e5 d5\n3. K..g\n", 3),
        ("1. Ng-3\n2. Nfh\n3. Nba b3 c3\n", 3),
        ("1. e4\n2. Sf6 d5\n3. e:d Le2 b3\n4. S:d a6 b6 Tg\n", 4),
    ] {
        assert_eq!(assert_legal(format!("Progressive Chess\n\n{rows}"))["turn_count"], turns);
    }
}

#[test]
fn a_declaration_may_have_a_line_to_itself() {
    let rows = "0. J starts: e5, f3, h9,\nB takes black.\n1. b5 e4\n2. White resigns\n";
    let verdict = assert_legal(format!("Chicken Gomoku\n\n{rows}"));
    assert_eq!((&verdict["turn_count"], &verdict["winner"]), (&6.into(), &"second".into()));
    assert_eq!(assert_legal("Chicken Gomoku\n\nJ takes x\n1. a1 b2\n")["turn_count"], 3);
}

#[test]
fn a_pass_is_refused_where_the_game_has_none() {
    assert_fault("Iqishiqi\n\n1. q6 pass\n", 2, "pass");
    assert_fault("Epaminondas\n\n1. e2-e3 pass\n", 2, "pass");
    assert_fault("Gomoku\n\n1. e2 pass\n", 2, "pass");
}

#[test]
fn a_short_last_series_of_weapon_chess_is_illegal() {
    assert_fault("Weapon Chess\n\n1. e4\n2. d5:(g)\n3. a3 b3\n", 3, "too-few-moves");
}

#[test]
fn a_score_with_its_result_makes_no_winner() {
    assert_eq!(assert_legal("Othello\n\nf5 d6 c3\n1-0 (5-2)\n")["ending"], "unfinished");
    assert_eq!(assert_legal("Othello\n\nf5 d6 c3\n1-0\n")["winner"], "first");
}

#[test]
fn a_level_may_be_tiny_but_not_ragged() {
    for (level, drag) in [("A.A", "a1>"), ("A . A", "c1<"), ("A..\n#.A", "a2>")] {
        assert_eq!(assert_legal(format!("Cubic\n\n{level}\n\n1. {drag}\n"))["winner"], "first");
    }
    assert_eq!(verdict("Cubic\n\nA..\nB.BA\n\n1. a1>\n")["status"], "unreadable");
}

#[test]
fn a_variation_may_replace_any_move_of_a_counted_turn() {
    let game =
        |name: &str, moves: &str| assert_legal(format!("[Variant \"{name}\"]\n\n{moves} *\n"));
    let prime = "1. e4 e6 (1... d5 2... dxe4 Nc3) 2... Qf6 (2... Qg5 Nf3 3... Qf6) Nc3";
    assert_eq!(warnings(&game("Prime Chess", prime)), [""; 0]);
    let series = "1. e4 e5 (1... c5 2. Nf3 d6) 2. Nf3 (2. d4 exd4 3. Qxd4)";
    assert_eq!(warnings(&game("POC", series)), [""; 0]);
    assert_eq!(warnings(&game("POC", "1. e4 e5 2. Nf3 (2. Nf4)")), ["illegal-variation"]);
}

fn as_text(record: &str) -> String {
    run(&["normalize", "--format", "text", "-"], record).stdout
}

#[test]
fn each_star_stays_with_its_move() {
    let text = as_text("POC\n\n1. e4 * e5\n2. * d4\n");
    assert!(text.contains("* e5") && text.contains("2. * d4"), "{text}");
}

#[test]
fn a_short_game_from_a_fen_is_read_back_from_text() {
    let game = "[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 6\"]\n\n6... Kd8 7. Kd1 *\n";
    assert_eq!(assert_legal(as_text(game))["turn_count"], 2);
}

fn chicken(keys: &str, turns: &[&str]) -> Value {
    let rules = format!("id = 'dare'\ntitles = ['Dare']\nchicken = true\n{keys}");
    verdict_with_rules(&rules, numbered("Dare", turns))
}

#[test]
fn the_declarer_of_a_race_keeps_the_pieces_that_both_have_moved() {
    for (game, turns, theirs) in [
        ("epaminondas", ["e2-e3", "e3-e4", "e4-e5", "I take x", "e11-e10", "e5-e6"], "e11-e10"),
        ("diaballex", ["h1-f3", "f3-e4", "e4-d5", "I take x", "h7-i6", "d5-c6"], "h7-i6"),
        ("cul-de-sac", ["N ACb", "N ACc", "N ACd", "I take x", "S ACe", "N ACf"], "N ACe"),
    ] {
        let keys = format!("extends = '{game}'");
        let verdict = chicken(&keys, &[&turns[..], &["resigns"]].concat());
        assert_eq!(verdict["winner"], "second", "{game}: {verdict}");
        let mut wrong = turns.to_vec();
        let at = if game == "cul-de-sac" { 4 } else { 1 };
        wrong[at] = theirs;
        assert_eq!(chicken(&keys, &wrong)["fault"]["turn"], at + 1, "{game}");
        wrong = [&turns[..5], &["I take x"]].concat();
        assert_eq!(chicken(&keys, &wrong)["fault"]["rule"], "declaration", "{game}");
    }
}

#[test]
fn a_pawn_that_crosses_in_the_opening_wins_for_the_declarer() {
    let keys = "extends = 'cul-de-sac'\nboard = { size = 3 }\nsetup = { x = ['Ab'], o = ['Ca'] }";
    assert_eq!(chicken(keys, &["N BDc", "N"])["winner"], Value::Null);
    assert_eq!(chicken(keys, &["N BDc", "N", "I take x"])["winner"], "first");
}

#[test]
fn series_that_start_at_two_may_be_numbered_so() {
    let rules = "id = 'pairs'\ntitles = ['Pairs']\nextends = 'progressive-chess'\nsequence = '2*'";
    let verdict = verdict_with_rules(rules, "Pairs\n\n2. e4 d4\n2. e6 d6\n2. a3 b3\n");
    assert_eq!((&verdict["status"], &verdict["turn_count"]), (&"legal".into(), &3.into()));
}

#[test]
fn a_turn_with_too_many_readings_leaves_the_record_incomplete() {
    let tags =
        "[Variant \"Progressive Chess\"]\n[FEN \"6bk/6pp/8/8/QQQQQQQQ/8/QQQQQQQQ/7K w - - 0 4\"]";
    let verdict = verdict(format!("{tags}\n\nQa3 Qb3 Qc3 Qd3 Qe3 Qb2 Qc2 *\n"));
    assert_eq!(
        (&verdict["status"], warnings(&verdict)),
        (&"incomplete".into(), vec!["search-budget"])
    );
}
