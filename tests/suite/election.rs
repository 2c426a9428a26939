//! The elections: Sierpinski, Coalitions and the two hexagonal ones.

use crate::stones::Game;
use serde_json::json;

const ELECTION: Game = Game::built_in("sierpinski-election");
const COALITIONS: Game = Game::built_in("sierpinski-coalitions");
const HEX: Game = Game::built_in("hex-election");
const LARGE_HEX: Game = Game::built_in("large-hex-election");

/// The first player has 11x and 12x, 21x, and half of 22x.
const NEARLY_WON: &str = "111   311 312/112   313/121 122   321/211   322 323/212   131";

#[test]
fn majorities_of_triangles_win_before_the_board_is_full() {
    let won = format!("{NEARLY_WON}/221 222");
    // The second player has only the third large triangle.
    assert_eq!(ELECTION.winner(NEARLY_WON), "none");
    assert_eq!(ELECTION.winner(&won), "first");
    assert_eq!(ELECTION.fault(&format!("{won}   333")), "game-over at 12");
}

#[test]
fn majorities_of_lines_win_on_a_hexagon() {
    assert_eq!(HEX.winner("c5   i3 a3/g1   g5/e1 c1   f4/f2   e5 b2/h2"), "none");
    assert_eq!(HEX.winner("c5   i3 a3/g1   g5/e1 c1   f4/f2   e5 b2/h2   b4"), "second");
}

#[test]
fn only_a_turn_that_has_won_may_stop_short() {
    let game = Game::variant("extends = 'sierpinski-election'\nsequence = '3*'\nboard.size = 1");
    assert_eq!(game.winner_of_turns(&["1 2"]), "first");
    assert_eq!(ELECTION.fault("111   222/213   311"), "too-few-moves at 2");
}

#[test]
fn wide_gaps_show_a_stone_too_many_and_without_them_stones_are_dealt() {
    assert_eq!(ELECTION.fault("111   222 333/213 123   311"), "too-many-moves at 3");
    assert_eq!(ELECTION.turns("111 222 333/213 311"), ["111", "222 333", "213", "311"]);
    assert_eq!(COALITIONS.turns("111 222 222-3/331 121"), ["111", "222 222-3", "331", "121"]);
}

#[test]
fn a_remark_or_untidy_spacing_moves_no_stone_to_another_turn() {
    let turns = ["e1", "q5 e9", "h2 i7", "i5 m9", "f4 m7", "h4 n4"];
    assert_eq!(LARGE_HEX.turns("--  e1   q5 e9/h2 i7 i5 m9/f4 m7   h4 n4"), turns);
    assert_eq!(LARGE_HEX.turns("e1   q5 (good) e9/h2   i7   i5   m9/f4 m7 (hm) h4 n4"), turns);
}

#[test]
fn a_stone_needs_an_empty_cell() {
    assert_eq!(ELECTION.fault("111   222 333/222   311"), "occupied at 3");
    assert_eq!(ELECTION.fault("111   222 333/241   311"), "no-such-cell at 3");
    assert_eq!(HEX.fault("f2   c1 e5/d2   h4"), "no-such-cell at 3");
    assert_eq!(LARGE_HEX.fault("e1   q5 e9/h4 j4   i5 m9"), "no-such-cell at 3");
    assert_eq!(HEX.fault("f2   c1 e5/b4   el/f4 h2   g5"), "syntax at 4");
}

#[test]
fn each_mark_of_a_step_changes_its_own_digit() {
    let verdict = COALITIONS.verdict("222 222-1   333 333:1/111 111.2   211");
    let cells = json!({"122": "x", "313": "o", "112": "x", "211": "o"});
    assert_eq!(verdict["position"]["cells"], cells);
}

#[test]
fn a_step_moves_one_own_stone_to_an_empty_cell_after_the_drop() {
    for (turn, rule) in [
        ("111-3", "drop-first"),
        ("111-3 331", "drop-first"),
        ("331 123-3", "empty-cell"),
        ("331 211-3", "enemy-piece"),
        ("331 111-1", "unreachable"),
        ("331 111>333", "unreachable"),
        ("331 111-2", "occupied"),
        ("331 111-4", "no-such-cell"),
        ("331 111-3 331.2", "too-many-moves"),
        ("331 332", "too-many-moves"),
    ] {
        let moves = format!("111   211/{turn}   222");
        assert_eq!(COALITIONS.fault(&moves), format!("{rule} at 3"), "{turn}");
    }
    assert_eq!(ELECTION.fault("111   222 333/213 111-3   311"), "wrong-action at 3");
}

#[test]
fn a_step_can_undo_what_its_drop_won() {
    let game = Game::variant(
        "extends = 'sierpinski-coalitions'\nsetup.x = ['111', '112', '121', '122', '211', '212', '221']",
    );
    assert_eq!(game.winner_of_turns(&["222"]), "first");
    assert_eq!(game.winner_of_turns(&["222 111-3"]), "none");
}

#[test]
fn a_diagram_is_read_in_its_players_initials_with_or_without_a_heading() {
    let moves = "1. f2      c1 e5\n2. b4      h4\n";
    let diagram = "abcdefghi\n  j . .\n .   b .\n. .     .\n b   . j\n  . j .\n";
    let status = |heading: &str| {
        HEX.verdict_of_text(&format!("{heading}{moves}\n{diagram}"))["diagrams"][0]["status"]
            .clone()
    };
    assert_eq!(status("   B's     J's\n"), "match");
    assert_eq!(status("   J's     B's\n"), "mismatch");
    assert_eq!(status(""), "match");
}

#[test]
fn a_square_board_with_steps_can_be_drawn() {
    let game =
        Game::variant("family = 'election'\nboard = {columns = 2, rows = 2}\noptions.step = true");
    assert_eq!(game.winner("a1 a1>b1   a1/a2   b2"), "draw");
    assert_eq!(game.fault("a1 a1>b2   a1/a2   b2"), "unreachable at 1");
}

#[test]
fn what_a_chicken_opening_has_won_goes_to_the_declarer() {
    let game = Game::variant("extends = 'sierpinski-election'\nchicken = true\nboard.size = 2");
    assert_eq!(game.winner_of_turns(&["11", "12", "21", "22", "33"]), "none");
    assert_eq!(game.winner_of_turns(&["11", "12", "21", "22", "33", "J takes x"]), "second");
}

#[test]
fn impossible_rule_files_are_refused() {
    let wrapped = Game::variant("family = 'election'\nboard = {size = 3, wrap = 'both'}");
    assert!(wrapped.mistake().contains("cannot wrap round"));
    let won =
        Game::variant("extends = 'sierpinski-election'\nboard.size = 1\nsetup.o = ['1', '2']");
    assert!(won.mistake().contains("`o` has won"));
}
