//! The parts of the `stones` family: each refuses a record that breaks it, and they combine.

use serde_json::{Value, json};

use crate::common::{Folder, run, verdict, warnings};
use crate::stones::Game;

fn composed(keys: &str) -> Game {
    Game::variant(&format!("family = 'stones'\n{keys}"))
}

fn cells(game: &Game, turns: &[&str]) -> Value {
    let verdict = game.verdict_of_turns(turns);
    assert_eq!(verdict["status"], "legal", "{}", verdict["fault"]);
    verdict["position"]["cells"].clone()
}

#[test]
fn each_limit_refuses_the_turn_that_breaks_it() {
    let cases: &[(&str, &[&str], &str)] = &[
        ("cross", &["k6", "g6 i6"], "same-group at 2"),
        ("cross", &["k6", "g6"], "too-few-moves at 2"),
        ("restricted-connect5", &["c3", "a1 e5"], "same-line at 2"),
        ("quikquax", &["a1", "b2 h2 g7"], "same-quadrant at 2"),
        ("amazons-134", &["h2-h3/h4", "d2-d3/d4 d3-e3/e4 l2-l3/l4"], "same-piece at 2"),
        ("amazons", &["d1-e3/e4"], "bad-move at 1"),
        ("amazons", &["d1-h1/h2"], "blocked at 1"),
        ("amazons", &["d10-d9/d8"], "wrong-stone at 1"),
        ("sesqui-5-moku", &["e5", "a1", "c3 e5e7"], "bad-move at 3"),
        ("hex-motu", &["o8", "m8", "o8-q8"], "too-few-moves at 3"),
        ("lovely-y", &["k5 k7"], "not-nearest at 1"),
        ("in-love-gomoku", &["e5 e7"], "not-nearest at 1"),
        ("neumoku", &["e5 e6", "a1 a2", "e6a1 e5"], "wrong-stone at 3"),
        ("triangular-y", &["m7 n", "l6 ne"], "occupied at 2"),
        ("triangular-y", &["m7 n", "l6 sw"], "overlap at 2"),
        ("quax", &["a1", "k1", "a2", "k2", "a1a2"], "bad-link at 5"),
        ("quax", &["a1", "b1", "b2", "a2", "a1b2", "b1a2"], "link-taken at 6"),
        ("dagger-go-6-moku", &["a1", "a2", "e5", "b1 h8"], "dagger at 4"),
        ("dagger-go-6-moku", &["a1", "c3 g7", "e5", "h1 h8"], "too-many-moves at 4"),
        ("chicken-hex", &["c3", "d3"], "not-isolated at 2"),
        ("gonnect", &["a2", "n13", "b1", "a1"], "suicide at 4"),
        ("feedback-morro", &["a1", "c3 e6 g9"], "too-many-moves at 2"),
    ];
    for (id, turns, fault) in cases {
        assert_eq!(Game::built_in(id).fault_of_turns(turns), *fault, "{id}");
    }
}

#[test]
fn custodian_captures_take_or_turn_runs_of_the_stated_length() {
    let pentello = Game::built_in("pentello");
    assert_eq!(cells(&pentello, &["e5", "f5", "a1", "g5", "h5"])["f5"], "x");
    assert_eq!(cells(&pentello, &["e5", "f5", "g5"])["f5"], "o");
}

#[test]
fn a_square_with_a_cut_diagonal_fills_up() {
    let filled = cells(&Game::built_in("quadrex"), &["a1", "b1", "b2"]);
    assert_eq!(filled, json!({"a1": "x", "b1": "o", "b2": "x", "a2": "x"}));
}

#[test]
fn two_neutral_stones_are_exchanged_for_an_own_one() {
    let after = cells(&Game::built_in("neumoku"), &["e5 e6", "a1 a2", "e6a2 e5"]);
    assert_eq!(after, json!({"a1": "o", "a2": "x", "e5": "?", "e6": "x"}));
}

#[test]
fn each_goal_wins() {
    let free = |board: &str, options: &str| {
        composed(&format!("sequence = '30*'\nboard = {{ {board} }}\noptions = {{ {options} }}"))
    };
    let hexagon = "shape = 'hexagon', size = 3, names = 'slanted'";
    let shapes = "a1 b1 c1 d1 f1 g1 f2 g2 a3 b3 c3 b4 e4 e5 e6 f6 a6 b6 b7 c7";
    let cases = [
        ("shape = 'triangle', size = 3, names = 'slanted'", "connect = ['y']", "a2 b2 b3"),
        (hexagon, "connect = ['opposite']", "a1 b2 c3 d4 e5"),
        (hexagon, "loop = 'hollow'", "b2 c2 b3 d3 c4 d4"),
        ("size = 3, wrap = 'both'", "loop = 'around'", "a1 b1 c1"),
        ("size = 3", "touch = 'corners', connect = ['down']", "a1 b2 c3"),
        ("size = 3", "links = 'automatic', connect = ['across']", "a1 b2 c1"),
        ("size = 9", "fours = 2", "a1 b1 c1 d1 a2 a3 a4"),
        ("size = 9", "shapes = true", shapes),
    ];
    for (board, options, stones) in cases {
        let game = free(board, options);
        assert_eq!(game.winner_of_turns(&[stones]), "first", "{options}");
        let short = stones.rsplit_once(' ').unwrap().0;
        assert_eq!(game.fault_of_turns(&[short]), "too-few-moves at 1", "{options}");
    }
}

#[test]
fn a_game_that_is_played_out_goes_to_the_score_the_blocker_or_the_last_mover() {
    let tiny = |options: &str| composed(&format!("board.size = 2\noptions = {{ {options} }}"));
    assert_eq!(tiny("score = 'group'").winner_of_turns(&["a1", "b1", "a2", "b2"]), "draw");
    let passed = ["a1", "b2", "a2", "pass", "pass"];
    assert_eq!(tiny("score = 'group', fewer = 'pass'").winner_of_turns(&passed), "first");
    let crossed = ["a1", "b1", "b2", "a2"];
    assert_eq!(tiny("connect = ['down'], blocker = 'o'").winner_of_turns(&crossed), "second");
    let stuck = "board = { columns = 3, rows = 1 }\nsetup = { x = ['a1'], o = ['c1'] }\n\
                 options = { play = 'shoot', stuck-loses = true }";
    assert_eq!(composed(stuck).winner_of_turns(&["a1-b1/a1"]), "first");
}

#[test]
fn go_on_a_torus_with_two_stones_a_turn() {
    let game =
        Game::variant("extends = 'go'\nsequence = '1 2*'\nboard = { size = 5, wrap = 'both' }");
    assert_eq!(cells(&game, &["a1", "a2 b1"])["a1"], "x");
    assert_eq!(cells(&game, &["a1", "a2 b1", "c3 d3", "e1 a5"])["a1"], Value::Null);
    assert_eq!(game.fault_of_turns(&["a1", "a2 b1", "c3 d3", "e1 a5", "c4 a1"]), "suicide at 5");
    game.assert_survives_rewriting("a1   a2 b1 / c3 d3   e1 a5");
}

#[test]
fn hex_with_custodian_captures() {
    let game = Game::variant("extends = 'hex'\nboard.size = 3\noptions.custodian = 'flip'");
    assert_eq!(game.winner("b1 b2 / b3"), "first");
    game.assert_survives_rewriting("b1 b2 / b3");
}

#[test]
fn amazons_on_a_hexagon_that_race_for_a_row() {
    let game = composed(
        "board = { shape = 'hexagon', size = 3, names = 'slanted' }\n\
         setup = { x = ['a1', 'b1', 'c3'], o = ['e5'] }\noptions = { play = 'shoot', line = 3 }",
    );
    assert_eq!(game.winner_of_turns(&["c3-c1/c2"]), "first");
    assert_eq!(game.fault_of_turns(&["c3-c2/a2", "e5-b2/a2"]), "occupied at 2");
    game.assert_text_survives_rewriting("1. c3-c2/a2 e5-e4/e3\n");
}

#[test]
fn parts_that_mean_nothing_together_are_refused_by_name() {
    let cases = [
        ("board.size = 9\noptions.play = 'tile'", "`play` needs hexagonal cells"),
        ("board.size = 9\noptions.superko = 'positional'", "`superko` needs `surround`"),
        ("board.shape = 'open'\noptions.connect = ['y']", "`connect` needs a board with edges"),
        ("board = { size = 9, names = 'slanted' }", "`slanted` names need"),
    ];
    for (keys, why) in cases {
        assert!(composed(keys).mistake().contains(why), "{keys}");
    }
}

#[test]
fn rows_are_cut_into_turns_as_authors_type_them() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("sesqui-go", "...  d4   ...  c4 / ...  c3   c4c5 b3", &["d4", "c4", "c3", "c4c5 b3"]),
        ("sesqui-5-moku", "e6 h1 / g1 h2", &["e6", "h1", "g1", "h2"]),
        (
            "dagger-go-6-moku",
            "h2   c9 f4 / h9 e4   g5 / g9   f8",
            &["h2", "c9 f4", "h9 e4", "g5", "g9", "f8"],
        ),
        ("quax", "f6 h10(f) / OO resigns", &["f6", "h10(f)"]),
        ("quax", "g7   a1 / h8   4a", &["g7", "a1", "h8", "4a"]),
        (
            "in-love-4-moku",
            "m21,n20   n22,m22 / l21,m20   j23,j22",
            &["m21,n20", "n22,m22", "l21,m20", "j23,j22"],
        ),
    ];
    for (id, rows, turns) in cases {
        assert_eq!(Game::built_in(id).turns(rows), *turns, "{id}");
    }
}

#[test]
fn a_diagram_gives_the_board_and_may_have_the_colours_either_way_round() {
    let drawn = "1. c3 a3\n2. b2\n\n    . 1\n   . o 2\n  x . o 3\n . . . . 4\n";
    let game = Game::variant("extends = 'y'");
    let verdict = game.verdict_of_text(drawn);
    assert_eq!(verdict["diagrams"][0]["status"], "match");
    assert_eq!(verdict["tags"]["Size"], "4");
    let window = " 1| . . o .\n 0| . x o .\n-1| . . . .\n-2| . . . .\n\n1. 0,0   1,0 1,1\n";
    let verdict = Game::built_in("six-in-a-row").verdict_of_text(window);
    assert_eq!(verdict["diagrams"][0]["status"], "match");
}

#[test]
fn links_are_part_of_a_position() {
    let verdict = Game::built_in("quax").verdict("a1 k1 / b2 k2 / b2a1");
    assert_eq!(verdict["position"]["links"], json!([["a1", "b2"]]));
}

#[test]
fn the_list_of_games_has_only_the_ids_of_those_that_need_their_name() {
    let (brief, all) = (run(&["games"], "").stdout, run(&["games", "--all"], "").stdout);
    let has_row = |list: &str, id: &str| list.lines().any(|line| line.starts_with(id));
    assert!(has_row(&brief, "hex ") && !has_row(&brief, "torax") && brief.contains(" torax"));
    assert!(has_row(&all, "torax *"));
}

#[test]
fn a_note_that_holds_a_closing_word_is_written_as_a_note() {
    Game::built_in("pentello").assert_survives_rewriting("k5  n6 / o3  & wins after o4, q6");
    let page = "Pentello\n\n1. k5  n6\n2. o3  & wins after o4, q6\n";
    assert!(run(&["normalize", "-", "--format", "text"], page).stdout.starts_with("Pentello"));
}

#[test]
fn a_drawing_of_only_some_rows_gives_no_smaller_board() {
    let rows = format!("x o . . . . . . .\n{}", ". . . . . . . . .\n".repeat(4));
    let text = format!("1. a1 b1\n2. c7 d8\n3. e9 f7\n\n{rows}");
    let verdict = Game::built_in("go-6-moku").verdict_of_text(&text);
    assert_eq!((&verdict["status"], &verdict["tags"]["Size"]), (&json!("legal"), &Value::Null));
}

#[test]
fn series_that_outgrow_a_line_of_pgn_keep_their_turns() {
    let folder = Folder::with(&[(
        "long.toml",
        "id = 'long'\nfamily = 'stones'\nsequence = '25*'\nboard.size = 26\noptions.fewer = 'short'",
    )]);
    let lengths = [12, 12, 24, 2, 23, 22, 24];
    let series = |(length, row): (&usize, usize)| {
        let cells: Vec<String> = ('a'..='z').take(*length).map(|c| format!("{c}{row}")).collect();
        json!({"text": cells.join(" ")})
    };
    let turns: Vec<Value> = lengths.iter().zip(10..).map(series).collect();
    let record = json!({"format": "scoresheet/1", "game": "long", "turns": turns}).to_string();
    let write = |format, input: &str| {
        folder.run(&["normalize", "-", "--rules", "long.toml", "--format", format], input)
    };
    let read = write("json", &write("pgn", &record).stdout).one();
    let length = |turn: &Value| turn["actions"].as_array().map_or(0, Vec::len);
    assert_eq!(read["turns"].as_array().unwrap().iter().map(length).collect::<Vec<_>>(), lengths);
}

#[test]
fn half_an_exchange_is_no_turn_on_a_full_board() {
    let turn = |kinds: &[(&str, &str)]| json!({"actions": kinds.iter().map(|(kind, at)| json!({"kind": kind, "at": at})).collect::<Vec<_>>()});
    let turns = [
        turn(&[("drop", "a1"), ("drop", "b1")]),
        turn(&[("drop", "b2"), ("drop", "a2")]),
        turn(&[("flip", "b1")]),
    ];
    let record =
        json!({"format": "scoresheet/1", "game": "nex", "tags": {"Size": "2"}, "turns": turns});
    let fault = &verdict(record.to_string())["fault"];
    assert_eq!((&fault["turn"], &fault["rule"]), (&json!(3), &json!("too-few-moves")));
}

#[test]
fn a_slip_does_not_pass_for_a_remark_where_turns_vary() {
    let squirm = "Squirm\n\n1. l6      m5 k7\n2. e1      m7 b6\n3. n2      l2 j8\n4. f2 o5   kN n6\n5. h6 l8   i9 l4\n";
    assert_eq!(warnings(&verdict(squirm)), ["lone-letter"]);
}
