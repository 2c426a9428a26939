//! Records of the built-in chess games: a refusal for each rule, and each habit of notation.

use crate::common::{assert_legal, run, verdict, verdicts, warnings};
use serde_json::{Value, json};

/// A PGN game. `setup` is a FEN, or empty.
pub fn pgn(game: &str, setup: &str, moves: &str) -> String {
    let fen = if setup.is_empty() { String::new() } else { format!("[FEN \"{setup}\"]\n") };
    format!("[Variant \"{game}\"]\n{fen}\n{moves} *\n\n")
}

/// A game's title and its rows, which are parted by `/ `.
pub fn page(game: &str, rows: &str) -> String {
    format!("{game}\n\n{}\n", rows.replace(" / ", "\n"))
}

pub fn either(game: &str, setup: &str, moves: &str) -> String {
    if game.contains(' ') { page(game, moves) } else { pgn(game, setup, moves) }
}

pub fn cell<'a>(verdict: &'a Value, name: &str) -> &'a str {
    verdict["position"]["cells"][name].as_str().unwrap_or(".")
}

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTES: &str = "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1";
const OMEGA: &str = "2o1d/5/5/A1D2/L1O2 w - - 0 1";
const TROJAN: &str =
    "qrbnqrbn/qrbnqrbn/qrbnqrbn/qrbnqrbn/QRBNQRBN/QRBNQRBN/QRBNQRBN/QRBNQRBN w - - 0 1";
const SCOTTISH: &str = "Progressive Chess";

/// Game, set-up, moves; then the faulty turn, the rule, and words of the message.
pub type Faults =
    &'static [(&'static str, &'static str, &'static str, usize, &'static str, &'static str)];

#[rustfmt::skip]
const FAULTS: Faults = &[
    ("chess", "", "1. e4 e5 2. Nzf3", 3, "syntax", "`Nzf3`"),
    ("chess", "", "1. e4 oops 2. Nf3", 2, "syntax", "`oops`"),
    ("chess", "8/8/8/8/8/8/8/4K3 w - - 0 1", "1. Ke2", 1, "bad-setup", "Black needs one king"),
    ("chess", "4k3/8/8/8/8/8/8/4K2P w - - 0 1", "1. Ke2", 1, "bad-setup", "pawn on h1"),
    ("chess", "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "1. Kd1", 1, "bad-setup", "Black is in check"),
    ("chess", "4k3/8/8/8/8/8/9/4K3 w - - 0 1", "1. Kd1", 1, "bad-setup", "rank 2 has 9 cells"),
    ("chess", "", "1. f3 e5 2. g4 Qh4# 3. a3", 5, "game-over", "White is checkmated"),
    ("chess", "", "1. e3e4", 1, "empty-cell", "e3"),
    ("chess", "", "1. e7e5", 1, "enemy-piece", "the pawn on e7 is Black's"),
    ("chess", "", "1. Bg1f3", 1, "no-such-piece", "the knight on g1 is no bishop"),
    ("chess", "", "1. e4 d5 2. d3 Bf4", 4, "unreachable", "the one on c8 runs on the light squares"),
    ("chess", "", "1. Bc4", 1, "blocked", "the pawn on e2 is in the way"),
    ("chess", "", "1. e4 d5 2. d4 e5 3. e5", 5, "blocked", "the pawn on e5 is in the way"),
    ("chess", "", "1. Nd2", 1, "occupied", "the pawn on d2 is White's own"),
    ("chess", "", "1. exd3", 1, "no-capture", "only to capture"),
    ("chess", "", "1. e3 a6 2. e5", 3, "double-step", "the pawn on e3"),
    ("chess", "", "1. e4 d5 2. e5 a6 3. exd6", 5, "en-passant", "the pawn on d5"),
    ("chess", PROMOTES, "1. a8", 1, "promotion", "Q, R, B or N"),
    ("chess", PROMOTES, "1. a8=K", 1, "promotion", "can only become"),
    ("chess", "", "1. e4=Q", 1, "promotion", "last rank"),
    ("chess", "", "1. e4 e5 2. Nf3 d6 3. Bb5+ Nc6 4. O-O Nd4", 8, "pinned", "the knight on c6 is pinned by the bishop on b5"),
    ("chess", "", "1. e4 d5 2. Bb5+ a6", 4, "in-check", "from the bishop on b5"),
    ("chess", CASTLES, "1. Rd1 Kd8", 2, "into-check", "the rook on d1"),
    ("chess", CASTLES, "1. Rh2 Rh7 2. Rh1 Rh8 3. O-O", 5, "castling-right", "has moved"),
    ("chess", "", "1. O-O", 1, "castling-blocked", "the bishop on f1"),
    ("chess", CASTLES, "1. Rf1 O-O", 2, "castling-attacked", "the rook on f1 attacks f8"),
    ("chess", "", "1. Nf3 a6 2. d4 a5 3. Nd2", 5, "ambiguous", "the knight on b1 and the knight on f3"),
    ("chess", "", "1. e4 -- 2. d4", 2, "pass", "no pass"),
    ("chess", "", "1. e4,d4", 1, "too-many-moves", "only 1 move"),
    ("sideways-hourglass-chess", "", "1. Kd1", 1, "no-such-cell", "d1 is a hole"),
    ("sideways-hourglass-chess", "", "1. e4", 1, "double-step", "no double step"),
    ("revolt-chess", "4k3/8/8/8/8/8/1p6/4K3 b - - 0 1", "1... b1=Q@e8", 1, "placing", "not free"),
    ("revolt-chess", "4k3/8/8/8/8/8/1p6/4K3 b - - 0 1", "1... b1=P", 1, "placing", "last rank"),
    ("revolt-chess", "4k3/8/8/8/8/8/1P6/4K3 b - - 0 1", "1... Ke7", 1, "bad-setup", "pawn on b2"),
    ("prime-chess", "4k2r/8/8/8/8/8/8/K7 w - - 0 1", "1. Kb1 Rh1+ 2... Rxb1", 2, "king-capture", "b1"),
    ("beyond-omega", OMEGA, "1. Dc2=E", 1, "rotation", "only to nw or ne"),
    ("beyond-omega", OMEGA, "1. Dc2-d3", 1, "unreachable", "it faces n"),
    ("beyond-omega", "", "1. Dc2-c3", 1, "bad-setup", "needs a FEN"),
    ("beyond-omega", "2o1/4/4/2O1 w - - 0 1", "1. Oc1-c2", 1, "bad-setup", "4 by 4"),
    ("every5-chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 6", "{[%freeze a4]} 6. Rb1", 1, "frozen", "the rook on a1"),
    ("every5-chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 6", "{[%freeze b4]} 6. Rc1", 1, "blocked", "the frozen cell b1"),
    ("every5-chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 6", "6. Rb1", 1, "chance-missing", "freeze"),
    ("quake-chess", "", "1. e4 {[%aftershock a1]}", 2, "chance-untimely", "one quake"),
    ("tsunami-chess", "", "{[%tsunami west 4]} 1. e4", 1, "chance-value", "1 to 3"),
    ("tsunami-chess", "", "{[%tsunami west 00000002]} 1. e4", 1, "chance-value", "1 to 3"),
    ("volcano-chess", "", "{[%volcano d4] [%awaken]} 1. d4", 1, "blocked", "the crater on d4"),
    ("two-dice-burmese-chess", "", "1. {[%roll 1 3]} Nf3", 1, "roll", "a pawn move and a bishop move"),
    ("two-dice-burmese-chess", "", "1. {[%roll 1 3]} a3", 1, "unused-die", "both dice"),
    ("two-dice-burmese-chess", "", "1. {[%roll 1 3]} pass", 1, "pass", "allows a move"),
    ("two-dice-burmese-chess", "", "1. {[%roll 1 3]} e3, {[%roll 3 3]} Bc4", 1, "chance-untimely", "between the moves"),
    ("eight-choice-chess", "", "1. {[%roll 2 5]} d4,e4", 1, "roll", "no second move"),
    ("trojan-chess", TROJAN, "1. Ra1", 1, "no-such-piece", "the queen on a1 is no rook"),
    ("trojan-chess", TROJAN, "1. Qa1", 1, "no-victim", "attacks no enemy"),
    ("trojan-chess", TROJAN, "1. pass", 1, "pass", "attacks a piece"),
    ("trojan-chess", PROMOTES, "1. pass", 1, "bad-setup", "FEN"),
    ("progressive-chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 999999", "1. Ke2", 1, "bad-setup", "limit of 1000"),
    (SCOTTISH, "", "1. e4 / 2. e5 / 3. d4 d5 d6", 2, "too-few-moves", "needs 2 moves, but has 1"),
    (SCOTTISH, "", "1. e4 / 2. d54 a6", 2, "too-many-moves", "only 2 moves"),
    (SCOTTISH, "", "1. e4 / 2. f6 a6 / 3. Qh5+ a3 a4", 3, "move-after-check", "the queen on h5"),
    (SCOTTISH, "", "1. e4 / 2. N:c6 a6", 2, "no-capture", "nothing to take"),
    (SCOTTISH, "", "1. d4 / 2. c5 cxd4 / 3. e4 Bd3 Ke2 / 4. Qc7 dxe3 Qf4 Qxf2", 4, "en-passant", "first move"),
    ("Italian Progressive Chess", "", "1. e4 / 2. f6 a6 / 3. Qh5+", 3, "early-check", "move 1 of 3"),
    ("Chicken Chess", "", "1. e5,J takes black / 2. e4 B takes black", 4, "declaration", "turn 2"),
    ("Royal Hand-Grenade Chess", "", "1. e4: e5", 1, "no-victim", "hits nothing"),
    ("Royal Hand-Grenade Chess", "", "1. e4 d5:d4", 2, "wrong-victims", "hits e4"),
    ("Royal Hand-Grenade Chess", "", "1. e4 d6 / 2. Qh5 a6 / 3. Qf7", 5, "occupied", "only to empty cells"),
    ("Suicide Bomber Chess", "", "1. e3 Nf6 / 2. Ke2 Nh5 / 3. Kf3 a6 / 4. Kg4", 7, "king-blows-up", "g4"),
    ("Weapon Chess", "", "1. e4 / 2. a6 Nf6:(mg)e4", 2, "capture-in-series", "whole turn"),
    ("Weapon Chess", "", "1. e4 / 2. Nf6:(mg)e4 / 3. a3 b3 c3 / 4. Ne4:(mg)", 4, "wrong-weapon", "last time"),
];

#[test]
fn each_rule_refuses_the_record_that_breaks_it() {
    assert_refused(FAULTS);
}

#[track_caller]
pub fn assert_refused(faults: Faults) {
    let mut wrong = Vec::new();
    for (game, setup, moves, turn, rule, words) in faults {
        let fault = &verdict(either(game, setup, moves))["fault"];
        let says = fault["message"].as_str().is_some_and(|message| message.contains(words));
        if fault["turn"] != *turn || fault["rule"] != *rule || !says {
            wrong.push(format!("{game}: {moves}: {fault}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_spelling_of_a_game_reaches_the_same_position() {
    let spellings = [
        "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Bb5 Qa5",
        "1. e2e4 g8f6 2. e4e5 d7d5 3. e5d6 e7e6 4. d6c7 f8e7 5. c7b8q e8g8 6. f1b5 d8a5",
        "1. Pe2-e4 Ng8-f6 2. e4-e5 d7-d5 3. e5xd6ep e6 4. d:c7 B8e7 5. cxb8(Q) 0-0 6. Bfb5 Qa5",
        "1. e4 ♘f6 2. e5 d5 3. exd6 e.p. e6 4. dxc7 ♝e7 5. cxb8♕ o-o 6. ♗b5 ♛a5",
        "1. e4 nf6 2. e5 d5 3. exd6 e6 4. dxc7 be7 5. cxb8/q O-O 6. bb5 qa5",
        "1. e4 Sf6 2. e5 d5 3. exd6 e6 4. dxc7 Le7 5. cxb8D O-O 6. Lb5 Da5",
        "1. e4 Rf6 2. e5 d5 3. exd6 e6 4. dxc7 Oe7 5. cxb8=L O-O 6. Ob5 La5",
    ];
    let all = verdicts(spellings.map(|moves| pgn("chess", "", moves)).concat());
    assert_eq!((cell(&all[0], "b8"), cell(&all[0], "f8"), all.len()), ("Q", "r", 7));
    for (verdict, moves) in all.iter().zip(spellings) {
        assert_eq!(verdict["position"], all[0]["position"], "{moves}: {}", verdict["fault"]);
        assert_eq!(warnings(verdict), [""; 0], "{moves}");
    }
}

#[test]
fn two_alphabets_that_give_different_games_are_unreadable() {
    // `S` is the German knight and the Czech bishop.
    let verdict = verdict(pgn("chess", "", "1. e4 e5 2. Se2 Se7"));
    assert_eq!((&verdict["status"], &verdict["fault"]["turn"]), (&json!("unreadable"), &json!(3)));
}

#[test]
fn untrue_and_missing_marks_are_warnings() {
    for (game, moves, expected) in [
        (
            "chess",
            "1. Nxf3 e5+ 2. Ne5 f6 3. e4 a6 4. Qh5#",
            &["false-mark", "false-mark", "missing-mark", "false-mark"][..],
        ),
        ("chess", "1. f3 e5 2. g4 Qh4+", &["missing-mark"]),
        ("chess", "1. e4 d5 2. exd5 e.p. (2. -- Z0)", &["false-mark"]),
        (SCOTTISH, "1. e4 / 2. d5e4 / 5. Bb5++", &["move-number", "missing-mark", "false-mark"]),
        ("Suicide Bomber Chess", "1. e4 d5 / 2. bc4 a6", &["missing-mark", "lower-case"]),
    ] {
        let verdict = assert_legal(either(game, "", moves));
        let (mut given, mut expected) = (warnings(&verdict), expected.to_vec());
        given.retain(|rule| !rule.contains("result"));
        given.sort_unstable();
        expected.sort_unstable();
        assert_eq!(given, expected, "{moves}");
    }
}

#[test]
fn routes_are_read_with_gaps_joints_and_short_steps() {
    let opening = "1. d4 / 2. Nc6 N:d4 / 3. Nf3 c3 c:d4 / 4.";
    for route in
        ["Nh6,f5,h4:f3+", "N,,,:f3+", "N...:f3+", "N:f3[4]+", "Nh6f5h:N+", "Nh6/Nf5; Nh4, Nxf3+"]
    {
        let verdict = assert_legal(page(SCOTTISH, &format!("{opening} {route}")));
        assert_eq!((cell(&verdict, "f3"), cell(&verdict, "g8")), ("n", "."), "{route}");
    }
    let promoted =
        assert_legal(page(SCOTTISH, "1. a4 / 2. h65 / 3. a56:b / 4. h43xgxh1=Q / 5. bxa8Qxbxcxd+"));
    assert_eq!((cell(&promoted, "d8"), cell(&promoted, "h1")), ("Q", "q"));
    assert_eq!(verdict(page(SCOTTISH, "1. e4 / 2. e5"))["status"], "incomplete");
    assert_legal(page(SCOTTISH, "1. e4 a good start / 2. e5 Nc6 bad / 3. d456"));
}

#[test]
fn games_end_by_their_own_rules() {
    let italian = "1. e4 / 2. f6 a6 / 3. Ke2f3f4 / 4. a54 b65 / 5. Kf5 a3 b3 c3 Qh5+";
    let stuck = "1. e3 / 2. h5 a5 / 3. h4 Qf3:b7 / 4. Ra6h6 f6 Kf7 / 5. Q:b8:c8:c7:a5b5 / 6. d6 Qd7f5h7 d54 / 7. a3 b3 c3 Qd3:d4d7e6+ / 8. Kg6";
    for (game, setup, moves, winner, ending) in [
        ("Italian Progressive Chess", "", italian, json!("first"), "checkmate"),
        (SCOTTISH, "", italian, json!(null), "unfinished"),
        (SCOTTISH, "", stuck, json!("draw"), "stalemate"),
        ("Progressive Orthodox Chess", "", "1. f3 e5 / 2. g4 Qh4 ++", json!("second"), "checkmate"),
        (
            "Chicken Chess",
            "",
            "1. f6,g5,B takes black / 2. e4 a6 / 3. Qh5",
            json!("second"),
            "checkmate",
        ),
        (
            "Chicken Chess",
            "",
            "1. f6,B takes black / 2. e4 a6 / 3. Qh5 a5 / 4. Q;e8",
            json!("first"),
            "rule",
        ),
        ("chess", "1r2k3/8/8/8/8/8/r7/4K3 b - - 0 9", "9... Rb1#", json!("first"), "checkmate"),
        ("quake-chess", "", "1. e4 {[%quake d7]}", json!("first"), "rule"),
        ("every5-chess", "k7/8/8/8/8/8/8/4K3 w - - 0 6", "{[%freeze e4]}", json!("second"), "rule"),
    ] {
        let verdict = assert_legal(either(game, setup, moves));
        assert_eq!(
            (&verdict["winner"], &verdict["ending"]),
            (&winner, &json!(ending)),
            "{game}: {moves}"
        );
    }
}

#[test]
fn a_position_has_what_else_its_game_has() {
    let position = |game, setup, moves| assert_legal(pgn(game, setup, moves))["position"].clone();
    assert_eq!(
        position("every5-chess", "k7/8/8/8/8/8/8/4K3 w - - 0 6", "{[%freeze c4]} 6. Ke2")["frozen"],
        "c4"
    );
    assert_eq!(
        position("volcano-chess", "", "{[%volcano d4]} 1. e4 {[%awaken]}")["volcano"],
        json!({"at": "d4", "state": "awake"})
    );
    assert_eq!(position("beyond-omega", OMEGA, "1. Dc2-c3=NE")["facing"]["c3"], "ne");
    // The knight on d4 is worth 8, and takes pieces worth 4, 4, 4 and 8.
    assert_eq!(position("trojan-chess", TROJAN, "1. Nd4")["score"], json!([12, 0]));
}

#[test]
fn a_variation_has_its_own_roll_or_that_of_the_turn_it_replaces() {
    let moves = "1. {[%roll 1 5]} e4, Qh5 (1. d4, Qd3 {[%roll 2 2]} a6) ({[%roll 2 4]} 1. Nf3,Rg1) (1. Nf3)";
    assert_eq!(
        warnings(&assert_legal(pgn("two-dice-burmese-chess", "", moves))),
        ["illegal-variation"]
    );
}

#[test]
fn a_trojan_score_is_checked() {
    let scored =
        |score| assert_legal(format!("Trojan Chess\n\nFEN: {TROJAN}\n\n1. Nd4\n{score}\n"));
    assert!(!warnings(&scored("12-0")).contains(&"score"));
    assert!(warnings(&scored("13-0")).contains(&"score"));
}

#[test]
fn only_the_mark_tells_a_pieces_capture_en_passant() {
    let after = |moves| cell(&assert_legal(pgn("revolt-chess", "", moves)), "e5").to_owned();
    assert_eq!([after("1. Bh3 e5 2. Bxe6"), after("1. Bh3 e5 2. Be6")], [".", "p"]);
}

#[test]
fn actions_alone_are_refereed_and_written_in_the_games_notation() {
    let record = |game: &str, turns: Value| {
        let turns: Vec<Value> =
            turns.as_array().unwrap().iter().map(|actions| json!({"actions": actions})).collect();
        json!({"format": "scoresheet/1", "game": game, "turns": turns}).to_string()
    };
    let go = |from: &str, to: &str| json!({"kind": "move", "from": from, "to": to});
    let shot = json!({"kind": "move", "from": "g8", "to": "f6", "captures": ["e4"]});
    let roll = json!({"kind": "chance", "event": "roll", "values": [1, 5]});
    for (game, turns, written) in [
        ("weapon-chess", json!([[go("e2", "e4")], [shot]]), "Nf6:(mg)e4"),
        ("two-dice-burmese-chess", json!([[roll, go("e2", "e4"), go("d1", "h5")]]), "e4,Qh5"),
    ] {
        let text = run(&["normalize", "--format", "text", "-"], record(game, turns)).stdout;
        assert!(text.contains(written), "{text}");
        assert_legal(text);
    }
    let refused = verdict(record("chess", json!([[{"kind": "drop", "at": "e4"}]])));
    assert_eq!(refused["fault"]["rule"], "wrong-action");
}

#[test]
fn a_fen_is_read_and_written_with_its_rights_and_counts() {
    for (game, setup, moves, expected) in [
        (
            "chess",
            "",
            "1. e4 a6 2. e5 d5",
            "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3",
        ),
        (
            "chess",
            "r3k3/8/8/8/8/8/8/1R2K2R b KQkq - 3 20",
            "20... Ra7",
            "4k3/r7/8/8/8/8/8/1R2K2R w K - 4 21",
        ),
        ("chess960", "7k/8/8/8/8/8/8/RRK5 b B - 0 1", "1... Kh7", "8/7k/8/8/8/8/8/RRK5 w B - 1 2"),
        (
            "sideways-hourglass-chess",
            "",
            "1. Nc3",
            "rnq*kbr/ppppppp/7/2N4/PPPPPPP/R1Q*KBR b - - 1 1",
        ),
        ("beyond-omega", OMEGA, "1. Dc2=NW", "2o1d/5/5/A1D(nw)2/L1O2 b - - 1 1"),
    ] {
        assert_eq!(
            run(&["show", "--format", "fen", "-"], pgn(game, setup, moves)).stdout.trim(),
            expected
        );
    }
}

#[test]
fn hippodrome_needs_its_start_and_one_piece_to_fit() {
    let puzzle = |top: &str, moves: &str| {
        format!("Hippodrome\n\n{top}\nR . B R\nB Q B K\nN N N N\n\n{moves}\n")
    };
    assert_eq!(cell(&assert_legal(puzzle("R R B q", "1. b2-b3 2. Ndb2")), "d4"), "q");
    for (top, moves, rule) in [
        ("R R B Q", "1. Nb3", "ambiguous"),
        ("R R B Q", "1. Nc3", "occupied"),
        ("R R B Q", "1. Kb3", "unreachable"),
        ("R R R Q", "1. Nab3", "bad-setup"),
    ] {
        assert_eq!(verdict(puzzle(top, moves))["fault"]["rule"], rule, "{moves}");
    }
}

#[test]
fn a_series_in_a_side_line_needs_no_commas() {
    let judged = |side_line: &str| {
        let moves = format!("1. e4 2. e5 Nc6 ({side_line}) 3. Nf3 Bc4 d3");
        warnings(&assert_legal(pgn("progressive-chess", "", &moves))).join(" ")
    };
    for sound in [
        "2. d5 dxe4 3. Nc3 Nxe4 Nf3",
        "2. d5, dxe4 3. Nc3, Nxe4, Nf3",
        "2. d5:e4 3. Nc3:e4 Nf3",
        "d5 dxe4 3. Nc3 Nxe4 d3",
        "2. d5 {so} 2... dxe4 3. Nc3 Nxe4 d3",
        "2. d5 dxe4 3. Nc3, Nxe4, d3",
    ] {
        assert_eq!(judged(sound), "", "{sound}");
    }
    assert_eq!(judged("2. d5 dxe4 3. Nc3 Nxe5 Nf3"), "illegal-variation");
}

#[test]
fn a_mate_that_is_marked_as_a_check_is_noticed_though_play_goes_on() {
    let moves = "1. a3 a6 2. b3 b6 3. c3 c6 4. h3 e6 5. f3 d6 6. g4 Qh4+";
    for (more, status) in [("", "legal"), (" 7. a4", "illegal"), (" 7. a4 a5", "illegal")] {
        let verdict = verdict(pgn("chess", "", &format!("{moves}{more}")));
        assert_eq!(
            (verdict["status"].as_str(), warnings(&verdict)),
            (Some(status), vec!["missing-mark"])
        );
    }
}
