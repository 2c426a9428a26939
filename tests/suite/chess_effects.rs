//! Chess with effects, limits on a move and rules of a series.

use scoresheet::Catalogue;
use serde_json::{Value, json};

use crate::chess::{Faults, assert_refused, cell, page, pgn};
use crate::common::{assert_legal, run};

#[rustfmt::skip]
const FAULTS: Faults = &[
    ("Revolving Chess", "", "1. Nc3(R)", 1, "wrong-change", "is a bishop after this move, and no rook"),
    ("Destroy and Hydra-Bud", "", "1. e4 d5 / 2. e:d5(N)", 3, "wrong-change", "it is removed on d5"),
    ("Promotions and Demotions", "", "1. c4", 1, "promotion", "name B or N"),
    ("Promotions and Demotions", "", "1. c4=B c6=B / 2. a3", 3, "cannot-change", "on move 2"),
    ("promotions-and-demotions", "4k3/8/1N6/8/8/8/8/4K3 w - - 0 2", "2. Na8", 1, "cannot-change", "a pawn on its last rank"),
    ("magnetic-chess", "4k3/8/8/P7/8/8/1R6/4K3 w - - 0 1", "1. Ra2", 1, "promotion", "the field takes a pawn to a8"),
    ("Magnetic Chess", "", "1. Nf3=Q", 1, "promotion", "promotes nothing"),
    ("anti-gravity-chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", "1. Kd1 Kd8 2. Ke1 Ke8", 4, "repetition", "an earlier position"),
    ("Inertia Chess", "", "1. e4 a6 / 2. Nf3", 3, "inertia", "the pawn on e4 moved last, so it must go on towards e5"),
    ("Aussie Progressive Chess", "", "1. e4 / 2. d5 a6 / 3. e:d5 d6 d4", 3, "turn-ended", "no move may follow a capture"),
    ("Truncated Progressive Chess", "", "1. e4 / 2. d5 d:e4", 2, "capture-in-series", "cannot capture after another move"),
    ("Truncated Progressive Chess", "", "1. e4 / 2. f6 a6 / 3. a3 a4 Qh5+", 3, "whole-turn", "a check is a whole turn"),
    ("Portuguese Progressive Chess", "", "1. e4 / 2. Nf6 Nh5", 2, "moved-twice", "the knight on f6"),
    ("Kiwi Progressive Chess", "", "1. e4 / 2. e5 a6 / 3. Bc4 Qh5 Q:f7", 3, "forbidden-mate", "a series with no capture"),
    ("Safe Progressive Chess", "", "1. e4 / 2. f6 g5 / 3. a3 a4 Qh5", 3, "forbidden-mate", "a bare king"),
    ("Fair Chess", "", "1. e4    e5 Bc5 / 2. d4", 2, "illegal-at-start", "the bishop on f8 could not go to c5 then"),
    ("12* Giveaway Chess", "", "1. e3    b5 h5 / 2. Q:h5 a3", 3, "must-capture", "White must capture"),
    ("Alternating Weapon Chess", "", "1. e4 / 2. e5 Nc6 / 3. Nf3 c3 / 4. d5**", 4, "wrong-victims", "hits e4"),
];

#[test]
fn each_rule_refuses_the_record_that_breaks_it() {
    assert_refused(FAULTS);
}

/// The expected values come from independent referees, and are model-labelled.
#[test]
fn random_games_get_the_verdicts_of_other_referees() {
    let (catalogue, mut games) = (Catalogue::built_in(), Vec::new());
    for line in include_str!("../cases/effects.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let record = catalogue.read("case", text).remove(0).unwrap();
        let verdict = serde_json::to_value(catalogue.verify(&record).unwrap()).unwrap();
        for (key, found) in [
            ("game", &verdict["game"]),
            ("fault_turn", &verdict["fault"]["turn"]),
            ("turns", &verdict["turn_count"]),
            ("cells", &verdict["position"]["cells"]),
            ("hand", &verdict["position"]["hand"]),
            ("winner", &verdict["winner"]),
        ] {
            let is_moot = key == "winner" && !case["fault_turn"].is_null();
            assert!(
                is_moot || case.get(key).is_none_or(|due| due == found),
                "{key}: {found}\n{text}"
            );
        }
        games.push(case["game"].clone());
    }
    games.dedup();
    assert_eq!(games.len(), 29);
}

/// The pieces other than kings, as `Ra1 pb2`.
fn pieces(verdict: &Value) -> String {
    let cells = verdict["position"]["cells"].as_object().unwrap().keys();
    let pieces = cells.map(|name| format!("{}{name}", cell(verdict, name)));
    pieces.filter(|piece| !piece.starts_with(['K', 'k'])).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_effect_changes_the_board_as_its_rule_says() {
    const FIELD: &str = "7k/3p4/8/8/1P4K1/8/8/3R4 w - - 0 1";
    const TAKES: &str = "7k/8/8/3p4/8/8/8/3R3K w - - 0 1";
    for (game, fen, moves, reached) in [
        ("magnetic-chess", FIELD, "1. Rd4", "Pa4 Rd4 pd5"),
        ("anti-magnetic-chess", FIELD, "1. Rd4", "Pc4 Rd4 pd8"),
        ("gravity-chess", FIELD, "1. Rd4", "Pc4 Rd4 pd5"),
        ("anti-gravity-chess", FIELD, "1. Rd4", "Pa4 Rd4 pd8"),
        ("magnetic-chess", "7k/5p2/8/8/8/8/8/4K2R w K - 0 1", "1. O-O", "Rf1 pf2"),
        ("magnetic-chess", "4k3/8/8/P7/8/8/1R6/4K3 w - - 0 1", "1. Ra2=N", "Ra2 Na8"),
        ("revolving-chess", "7k/8/8/8/8/8/8/4K2R w K - 0 1", "1. O-O", "Qf1"),
        ("destroy-and-bud", TAKES, "1. Rxd5", "Bd1 Rd5"),
        ("destroy-and-hydra-bud", TAKES, "1. Rxd5", "Bd1 Bd5"),
        ("move-up-take-down", TAKES, "1. Rxd5", "Bd5"),
        ("move-up-take-down", "7k/8/8/8/8/8/8/3Q3K w - - 0 1", "1. Qd2", "Nd2"),
    ] {
        assert_eq!(pieces(&assert_legal(pgn(game, fen, moves))), reached, "{game}: {moves}");
    }
}

#[test]
fn a_piece_that_may_not_capture_gives_no_check() {
    // On move 2 a pawn has nothing to become, so it cannot take the king.
    let fen = |number| format!("8/8/8/4p2k/8/4K3/8/8 w - - 0 {number}");
    assert_legal(pgn("promotions-and-demotions", &fen(2), "2. Kd4"));
    let odd = crate::common::verdict(pgn("promotions-and-demotions", &fen(3), "3. Kd4"));
    assert_eq!(odd["fault"]["rule"], "into-check");
}

#[test]
fn the_spellings_of_a_game_reach_one_position() {
    #[rustfmt::skip]
    let games: [(&str, &[&str]); 4] = [
        ("Revolving Chess", &["1. Nc3 e5 / 2. Bxe5", "1. Nc3(B) e5 / 2. B:e5=R", "1. Nc3B e5 / 2. B:P(R)", "1. Nc3>B e5 / 2. Bc:Pe5"]),
        ("Magnetic Chess", &["1. d4 Nf6 / 2. Bg5 Ne4", "1. d4+ Nf6 - / 2. Bg5+- Ne4 +-"]),
        ("Even-up, odd-down", &["1. -- Nf6(P) / 2. c4(B)", "1. ... Nf6 / 2. c4=B ---"]),
        ("Fair Chess", &["1. c4    c5 Nf6 / 2. b4 Nf3    c:b", "1. c4 c5,Nf6 / 2. b4,Nf3 cxb4"]),
    ];
    for (title, spellings) in games {
        let position = |rows: &&str| assert_legal(page(title, rows))["position"].clone();
        let positions: Vec<Value> = spellings.iter().map(position).collect();
        assert!(positions.iter().all(|it| *it == positions[0]), "{title}: {positions:?}");
    }
}

#[test]
fn where_black_starts_black_is_the_first_seat() {
    let fen = "4k3/8/8/8/8/8/8/r3K3 b - - 0 1";
    let verdict = assert_legal(pgn("even-up-odd-down", fen, "1... Rxe1=B"));
    assert_eq!((&verdict["winner"], &verdict["ending"]), (&json!("first"), &json!("rule")));
}

#[test]
fn a_game_says_where_a_ruling_rests_on_no_record() {
    for (id, words) in [
        ("magnetic-chess", "No record tests it"),
        ("destroy-and-bud", "Unsure"),
        ("kiwi-progressive-chess", "with no record to test it"),
        ("one-hit-progressive-chess", "No record confirms these rules"),
    ] {
        assert!(run(&["games", id], "").stdout.contains(words), "{id}");
    }
}
