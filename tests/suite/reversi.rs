//! Othello, Reversi and 1-11 Reversi.

use crate::common::warnings;
use crate::stones::Game;
use serde_json::json;

const OTHELLO: Game = Game::built_in("othello");
const REVERSI: Game = Game::built_in("reversi");
const ONE_ELEVEN: Game = Game::built_in("1-11-reversi");

/// A shortest game: Black has all 13 stones.
const WIPE_OUT: &str = "e6 f4/e3 f6/g5 d6/e7 f5/c5";
/// After these Black has no legal cell.
const BLACK_IS_STUCK: &str = "d3 c3/b3 b2/f5 a3/a1 c1";

#[test]
fn every_spelling_is_the_same_row_of_stones() {
    for moves in ["f5 d6/c3 d3", "f5/d6/c3/d3", "F5d6/C3D3", "f5-d6/c3-d3", "f5, d6,/c3, d3"] {
        let turns = OTHELLO.turns(moves).join(" ").to_lowercase();
        assert_eq!(turns, "f5 d6 c3 d3", "{moves}");
    }
    let verdict = OTHELLO.verdict_of_text("f5d6c3d3c4f4cxe6\n");
    assert_eq!(
        (&verdict["fault"]["text"], &verdict["fault"]["column"]),
        (&json!("cx"), &json!(13))
    );
}

#[test]
fn a_stone_must_flip() {
    assert_eq!(OTHELLO.fault("f5 d6/a1 d3"), "no-flip at 3");
    assert_eq!(OTHELLO.fault("f4 d6/c3 d3"), "no-flip at 1");
    assert_eq!(OTHELLO.fault("f5 d6/f5 d3"), "occupied at 3");
    assert_eq!(OTHELLO.fault("f5 d6/i3 d3"), "no-such-cell at 3");
    let record = OTHELLO.normalized("f5 d6/c3 d3");
    let drop = json!([{"kind": "drop", "at": "f5", "piece": "x", "flips": ["e5"]}]);
    assert_eq!(record["turns"][0]["actions"], drop);
}

#[test]
fn reversi_fills_the_centre_first_and_flips_nothing_there() {
    let cells = json!({"d4": "x", "e4": "o", "e5": "x", "d5": "o"});
    assert_eq!(REVERSI.verdict("d4 e4/e5 d5")["position"]["cells"], cells);
    assert_eq!(REVERSI.fault("d4 e4/f4 d5"), "centre-first at 3");
    assert_eq!(REVERSI.fault("f5 d6/c3 d3"), "centre-first at 1");
}

#[test]
fn a_forced_pass_goes_with_the_next_stone_whether_written_or_not() {
    for last in ["e3", "pass e3", "-- e3", "pae3"] {
        let moves = format!("{BLACK_IS_STUCK}/{last}");
        let record = OTHELLO.normalized(&moves);
        assert_eq!(record["turns"].as_array().unwrap().len(), 9, "{last}");
        assert_eq!(record["turns"][8]["seat"], "second", "{last}");
        OTHELLO.assert_survives_rewriting(&moves);
    }
    assert_eq!(OTHELLO.turns(&format!("{BLACK_IS_STUCK}/pass")).len(), 8);
    assert_eq!(OTHELLO.fault("f5 d6/pass f4"), "pass at 3");
    assert_eq!(OTHELLO.turns("f5 d6/c3 --"), ["f5", "d6", "c3"]);
}

#[test]
fn the_game_ends_when_neither_colour_can_play() {
    assert_eq!(OTHELLO.winner(WIPE_OUT), "first");
    assert_eq!(OTHELLO.winner(&format!("{WIPE_OUT} pass")), "first");
    assert_eq!(OTHELLO.fault(&format!("{WIPE_OUT} a1")), "game-over at 10");
}

#[test]
fn a_final_score_may_count_the_empty_cells_and_never_makes_a_winner() {
    let warned = |score: &str| {
        warnings(&OTHELLO.verdict(&format!("{WIPE_OUT} {score}"))).contains(&"false-score")
    };
    assert_eq!(["13-0", "64-0", "12-1"].map(warned), [false, false, true]);
    let cut_short = OTHELLO.verdict("f5 d6/c3 d3/36-28");
    assert_eq!((&cut_short["winner"], warnings(&cut_short)), (&json!(null), Vec::<&str>::new()));
}

#[test]
fn turns_of_three_slots_straddle_rows_and_the_last_may_be_short() {
    let moves = "d4 e4/e5 d5/e3 d3/c4 f3";
    assert_eq!(ONE_ELEVEN.turns(moves), ["d4", "e4 e5 d5", "e3 d3 c4", "f3"]);
    assert_eq!(ONE_ELEVEN.verdict(moves)["position"]["cells"]["f3"], "o");
    ONE_ELEVEN.assert_survives_rewriting(moves);
    assert_eq!(ONE_ELEVEN.fault("d4 e4/e5 d5/e3 --/c4"), "pass at 3");
    assert_eq!(ONE_ELEVEN.fault_of_turns(&["d4", "e4 e5", "d5"]), "too-few-moves at 2");
    assert_eq!(ONE_ELEVEN.fault_of_turns(&["d4 e4"]), "too-many-moves at 1");
    // Row 1 is line 3, and the turn begins there.
    assert_eq!(ONE_ELEVEN.verdict("d4 e4/d5 e4/f5 c4")["fault"]["line"], 3);
}

#[test]
fn a_pass_fills_one_of_three_slots_whether_written_or_not() {
    let game = Game::variant("extends = '1-11-reversi'\noptions.centre = 'crossed'");
    let turns = |rest: &str| game.turns(&format!("{BLACK_IS_STUCK}/{rest}"))[3..].to_vec();
    assert_eq!(turns("-- e3/d2"), ["c1 -- e3", "d2"]);
    assert_eq!(turns("e3 d2"), ["c1 e3", "d2"]);
    game.assert_survives_rewriting(&format!("{BLACK_IS_STUCK}/e3 d2"));
}

#[test]
fn double_move_othello_places_two_stones_of_one_colour() {
    let game = Game::variant("extends = 'othello'\nsequence = '1 2*'");
    for moves in ["f5   d6 f4/c5 e3", "f5 d6/f4 c5/e3"] {
        assert_eq!(game.turns(moves), ["f5", "d6 f4", "c5 e3"]);
        let cells = &game.verdict(moves)["position"]["cells"];
        assert_eq!([&cells["d6"], &cells["f4"], &cells["c5"]], ["o", "o", "x"]);
        game.assert_survives_rewriting(moves);
    }
    assert_eq!(game.fault("f5   d6 f4 f6/c5 e3"), "too-many-moves at 2");
}

#[test]
fn the_centre_follows_the_size_of_the_board() {
    let reversi = Game::variant("extends = 'reversi'\nsequence = '1 2*'\nboard.size = 10");
    assert_eq!(reversi.verdict("e5   f5 f6/e6 g5")["position"]["score"], json!([4, 1]));
    assert_eq!(reversi.fault("d4   f5 f6/e6 g5"), "centre-first at 1");
    let othello = Game::variant("extends = 'othello'\nboard.size = 10");
    assert_eq!(othello.verdict("g6 e7/d4 e4")["position"]["score"], json!([4, 4]));
}

#[test]
fn stones_need_not_flip_by_a_house_rule() {
    let game = Game::variant("extends = 'reversi'\noptions.must-flip = false");
    assert_eq!(game.verdict("d4 e4/e5 d5/a1 c4")["position"]["score"], json!([2, 4]));
    assert_eq!(game.fault("d4 e4/e5 d5/pass c4"), "pass at 5");
}

#[test]
fn othello_is_played_on_a_hexagon_and_with_a_chicken_opening() {
    let hexagon = Game::variant("extends = 'othello'\nboard = {shape = 'hexagon', size = 4}");
    assert_eq!(hexagon.winner_of_turns(&["j5"]), "none");
    assert_eq!(hexagon.fault_of_turns(&["a4"]), "no-flip at 1");
    let chicken = Game::variant("extends = 'othello'\nchicken = true");
    let verdict = chicken.verdict("f5, B takes/d6 c3");
    assert_eq!(
        (&verdict["status"], &verdict["sides"]["second"]),
        (&json!("legal"), &json!("black"))
    );
    chicken.assert_survives_rewriting("f5, B takes/d6 c3");
}

#[test]
fn impossible_rule_files_are_refused() {
    let holed = Game::variant("extends = 'othello'\nboard.holes = ['d4']");
    assert!(holed.mistake().contains("a centre cell is missing"));
    assert!(
        Game::variant("extends = 'othello'\nboard.size = 2").mistake().contains("neither colour")
    );
}
