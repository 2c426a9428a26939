//! Iqishiqi, Weituweiqi and Oshiqi.

use crate::common::warnings;
use crate::stones::Game;
use serde_json::json;

const IQISHIQI: Game = Game::built_in("iqishiqi");
const WEITUWEIQI: Game = Game::built_in("weituweiqi");
const OSHIQI: Game = Game::built_in("oshiqi");

/// Drops that push the ball to the top edge, the last by the first player.
const TO_THE_TOP: &str = "j7 m6/j5 m4/j3";

/// An Oshiqi position with Black to move. Turn 1 is White's, so the last white stone is played: the
/// ball starts one cell before its place.
fn oshiqi_from(ball: &str, white: &str, black: &str) -> Game {
    let list = |cells: &str| format!("{:?}", cells.split(' ').collect::<Vec<_>>());
    let (white, black) = (list(white), list(black));
    Game::variant(&format!(
        "extends = 'oshiqi'\nsetup = {{o = ['{ball}'], x = {white}, y = {black}}}"
    ))
}

#[test]
fn a_group_pushes_the_ball_as_far_as_it_has_stones() {
    let cells = json!({"q6": "x", "s6": "x", "e6": "o"});
    assert_eq!(IQISHIQI.verdict_of_turns(&["q6", "s6"])["position"]["cells"], cells);
    // The new stone is not in line with the ball, but its neighbour is.
    assert_eq!(IQISHIQI.verdict_of_turns(&["q6", "p5"])["position"]["cells"]["e6"], "o");
}

#[test]
fn each_illegal_drop_has_its_reason() {
    for (moves, fault) in [
        ("q6 h5/b4 h1", "no-such-cell at 3"),
        ("k6 h5/b5 h1", "occupied at 1"),
        ("q6,e h5/b5 h1", "wrong-direction at 1"),
        ("i6 o6/g6", "blocked at 3"),
        ("l5 f3/m10 h5/m6 g10/o6", "push-off-board at 7"),
        ("m6 q6/a6", "sight-blocked at 2"),
        ("q6 h5/b5 h1", "not-in-line at 3"),
        ("q6 h5/BLOCK h1", "declaration at 3"),
        ("q6 h5/i6,x9y h1", "syntax at 4"),
    ] {
        assert_eq!(IQISHIQI.fault(moves), fault, "{moves}");
    }
}

#[test]
fn a_direction_is_told_from_the_next_cell() {
    let turns = WEITUWEIQI.turns("c6e,s6, w,/g10,n e4,");
    assert_eq!(turns, ["c6e", "s6,w", "g10,n", "e4"]);
    assert_eq!(WEITUWEIQI.verdict("c6e,s6, w,/g10,n")["position"]["cells"]["l5"], "o");
}

#[test]
fn later_turns_settle_a_drop_that_can_push_two_ways() {
    let game = Game::variant("extends = 'iqishiqi'\nsetup.x = ['i6']");
    let direction = |turns: &[&str]| {
        game.normalized_turns(turns)["turns"][0]["actions"][0]["direction"].clone()
    };
    assert_eq!(direction(&["j7", "s4"]), "ne");
    assert_eq!(direction(&["j7", "u6"]), "e");
    assert_eq!(warnings(&game.verdict_of_turns(&["j7", "u6"])), ["ambiguous-turn"]);
    let open =
        game.verdict_of_json(json!({"turns": [{"actions": [{"kind": "drop", "at": "j7"}]}]}));
    assert_eq!(open["fault"]["rule"], "wrong-direction");
}

#[test]
fn an_edge_wins_for_its_owner_and_a_corner_for_the_mover() {
    let winner = |ball: &str, drop: &str| {
        let game = Game::variant(&format!("extends = 'iqishiqi'\nsetup.o = ['{ball}']"));
        game.winner_of_turns(&[drop])
    };
    let north = [winner("k2", "j3"), winner("e8", "k8"), winner("q8", "k8")];
    let south = [winner("k10", "j9"), winner("e4", "k4"), winner("q4", "k4")];
    assert_eq!(north, ["first"; 3]);
    assert_eq!(south, ["second"; 3]);
    assert_eq!(winner("c6", "k6"), "first");
    assert_eq!(IQISHIQI.fault(&format!("{TO_THE_TOP} a6")), "game-over at 6");
}

#[test]
fn the_initial_above_the_diagram_is_north() {
    let board = "abcdefghijklmnopqrstu\n     . . . o . .\n    . . . . . . .\n   . . . x . . . .\n  \
        . . . . . x . . .\n . . . . x . . . . .\n. . . . . . x . . . .\n . . . . x . . . . .\n  \
        . . . . . . . . .\n   . . . . . . . .\n    . . . . . . .\n     . . . . . .\n";
    for (north, winner) in [("J", "first"), ("B", "second")] {
        let text =
            format!("   J    B\n1. j7   m6\n2. j5   m4\n3. j3\n\n          {north}\n{board}");
        let verdict = IQISHIQI.verdict_of_text(&text);
        assert_eq!(
            (&verdict["winner"], &verdict["diagrams"][0]["status"]),
            (&json!(winner), &json!("match"))
        );
        IQISHIQI.assert_text_survives_rewriting(&text);
    }
}

#[test]
fn the_edge_loses_before_a_declaration_and_is_the_escapers_after_it() {
    assert_eq!(WEITUWEIQI.winner(TO_THE_TOP), "second");
    assert_eq!(WEITUWEIQI.winner("j7 BLOCK/m6 j5/m4 j3"), "first");
    assert_eq!(WEITUWEIQI.winner("j7 m6/I Block!   j5/m4 j3"), "second");
    assert_eq!(WEITUWEIQI.fault("j7 m6/BLOCK    BLOCK"), "declaration at 4");
}

#[test]
fn stalemate_is_the_blockers_and_may_still_be_declared() {
    // After the drop the only empty cell is the one that the ball has left, and it has no room.
    let game = Game::variant(
        "extends = 'weituweiqi'\nsetup.o = ['b2']\n[board]\nshape = 'square'\ncolumns = 4\nrows = 3\n\
         holes = ['a1', 'b1', 'c1', 'd1', 'a3', 'b3', 'c3', 'd3', 'd2']",
    );
    assert_eq!(game.winner_of_turns(&["a2"]), "second");
    assert_eq!(game.winner_of_turns(&["a2", "BLOCK"]), "second");
    assert_eq!(game.winner_of_turns(&["BLOCK", "a2"]), "first");
    assert_eq!(game.fault_of_turns(&["BLOCK", "a2", "b2"]), "game-over at 3");
}

#[test]
fn oshiqi_groups_have_one_colour() {
    let cells = json!({"g1": "x", "g2": "y", "g9": "o"});
    assert_eq!(OSHIQI.verdict_of_turns(&["g1", "g2,n"])["position"]["cells"], cells);
    assert_eq!(OSHIQI.fault_of_turns(&["g1", "g2,ne"]), "wrong-direction at 2");
}

#[test]
fn the_inventors_first_oshiqi_position_is_stalemate() {
    let game = oshiqi_from("i9", "d7 g5 g6 g8 g9 h6 h12 j6 j8", "f6 g10 h4 h8 h11 i7 j5 l6 l9");
    let verdict = game.verdict_of_turns(&["i10"]);
    assert_eq!(verdict["position"]["cells"]["i8"], "o");
    assert_eq!((&verdict["winner"], &verdict["ending"]), (&json!("first"), &json!("rule")));
}

#[test]
fn the_inventors_second_oshiqi_position_leaves_black_two_drops_that_lose() {
    let game =
        oshiqi_from("d11", "e11 f8 f10 g6 g7 h4 h10 i9 j8 j9", "b11 c10 d7 d8 f7 g11 h7 i8 j7 m8");
    let cells = ('a'..='m').flat_map(|file| (1..=13).map(move |rank| format!("{file}{rank}")));
    assert_eq!(game.legal_after(&["d13"], cells.collect()), ["d11", "d12"]);
    for drop in ["d11", "d12"] {
        let verdict = game.verdict_of_turns(&["d13", drop, "f9"]);
        assert_eq!(
            (&verdict["position"]["cells"]["a9"], &verdict["winner"]),
            (&json!("o"), &json!("first"))
        );
    }
}

#[test]
fn a_turn_of_two_drops_ends_when_the_ball_is_on_an_edge() {
    let game = Game::variant("extends = 'iqishiqi'\nsequence = '2*'");
    assert_eq!(game.winner("j7 m6   j5 m4/j3"), "first");
    assert_eq!(game.fault("j7 m6   j5/m4 j3"), "too-few-moves at 2");
    assert_eq!(game.fault("j7 m6   j5 m4/j3 a6"), "game-over at 3");
    game.assert_survives_rewriting("j7 m6   j5 m4/j3");
}

#[test]
fn impossible_rule_files_are_refused() {
    let mistake = |keys: &str| Game::variant(&format!("extends = 'oshiqi'\n{keys}")).mistake();
    assert!(mistake("board.size = 12").contains("no free middle cell"));
    assert!(mistake("setup.o = ['a5']").contains("on an edge"));
    assert!(mistake("setup.o = ['c5', 'c7']").contains("only one ball"));
    assert!(mistake("board.wrap = 'rows'").contains("takes away the edges"));
}
