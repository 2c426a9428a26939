//! Lichess's seven variants: their tags, FENs, ends and faults, and the drawing of hands.

use serde_json::{Value, json};

use crate::chess::{Faults, assert_refused, cell, pgn};
use crate::common::{Folder, assert_legal, run, verdict, verdicts, warnings};

const USUAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const THREE_CHECKS: &str = "1. e4 e5 2. Bc4 Nc6 3. Bxf7+ Kxf7 4. Qh5+ g6 5. Qxg6#";
/// White has two pawns in hand, and Black a pawn and a knight.
const HANDS: &str = "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 4. Ne4 Qxe4+ 5. Be2 h5 6. Nf3 h4 7. Nxh4";

#[rustfmt::skip]
const FAULTS: Faults = &[
    ("crazyhouse", "", "1. e4 d5 2. exd5 Qxd5 3. N@f3", 5, "not-in-hand", "White has no knight in hand: it holds 1 pawn"),
    ("crazyhouse", "", "1. @e4", 1, "not-in-hand", "it is empty"),
    ("crazyhouse", "", "1. e4 d5 2. exd5 Qxd5 3. P@d5", 5, "occupied", "the queen on d5"),
    ("crazyhouse", "", "1. e4 d5 2. exd5 Qxd5 3. P@d8", 5, "pawn-drop", "d8"),
    ("crazyhouse", "4k3/8/8/8/8/8/8/r3K3[N] w - - 0 1", "1. N@f3", 1, "in-check", "the rook on a1"),
    ("crazyhouse", "4k3/8/8/8/8/8/3q~4/4K3[] w - - 0 1", "1. Kxd2 Ke7 2. Q@a1", 3, "not-in-hand", "it holds 1 pawn"),
    ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[R] w K - 0 1", "1. R@h1 Ke7 2. O-O", 3, "castling-right", ""),
    ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w - - 0 1", "1. Ke2", 1, "bad-setup", "`K` cannot be in a pocket"),
    ("chess", "4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1", "1. Ke2", 1, "bad-setup", "no drops"),
    ("atomic", "4k3/8/8/8/8/8/3n4/3QK3 w - - 0 1", "1. Qxd2", 1, "king-blows-up", "White's own king on e1 would explode"),
    ("atomic", "4k3/8/8/8/8/8/3n4/4K3 w - - 0 1", "1. Kxd2", 1, "king-blows-up", "it would explode"),
    ("atomic", "8/8/8/8/8/2k5/Q2n4/4K3 w - - 0 1", "1. Qxd2", 1, "king-blows-up", "own king on e1"),
    ("atomic", "r3k3/1p6/8/8/8/8/8/1R2K3 w q - 0 1", "1. Rxb7 O-O-O", 2, "castling-right", ""),
    ("atomic", "", "1. Nf3 a6 2. Ne5 a5 3. Nxf7# a4", 6, "game-over", "Black's king is gone"),
    ("antichess", "", "1. e3 b5 2. a3", 3, "must-capture", "the bishop on f1 can take the pawn on b5"),
    ("antichess", "8/3p4/8/4P3/8/8/8/8 b - - 0 1", "1... d5 2. e6", 2, "must-capture", "en passant"),
    ("antichess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "1. O-O", 1, "castling-right", ""),
    ("horde", "4k3/8/8/8/8/1p6/8/P7 w - - 0 1", "1. a3 bxa2", 2, "en-passant", ""),
    ("three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "1. Ra8+ Ke7", 2, "game-over", "White has given 3 checks"),
    ("three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 4+3 0 1", "1. Ra2", 1, "bad-setup", "`4+3`"),
    ("king-of-the-hill", "3rk3/8/8/8/8/4K3/8/8 w - - 0 1", "1. Kd4", 1, "into-check", "the rook on d8"),
    ("racing-kings", "", "1. Nc3", 1, "gives-check", "the knight on e2 would attack the king from c3"),
    ("racing-kings", "8/8/8/8/8/8/k3N1R1/7K w - - 0 1", "1. Nf4", 1, "gives-check", "uncover the rook on g2"),
];

#[test]
fn each_rule_refuses_the_record_that_breaks_it() {
    assert_refused(FAULTS);
}

#[test]
fn the_tags_of_servers_and_programs_name_their_games() {
    let tags = [
        ("ZH", "crazyhouse"),
        ("crazyhouse", "crazyhouse"),
        ("ATOMIC", "atomic"),
        ("Anti-chess", "antichess"),
        ("Horde", "horde"),
        ("Three-check", "three-check"),
        ("3-check", "three-check"),
        ("3check", "three-check"),
        ("threecheck", "three-check"),
        ("KOTH", "king-of-the-hill"),
        ("kingOfTheHill", "king-of-the-hill"),
        ("racingkings", "racing-kings"),
        ("suicide", ""),
        ("giveaway", ""),
        ("losers", ""),
        ("bughouse", ""),
    ];
    let all = verdicts(tags.map(|(tag, _)| pgn(tag, "", "1. e4")).concat());
    let games: Vec<&str> = all.iter().map(|it| it["game"].as_str().unwrap_or_default()).collect();
    assert_eq!(games, tags.map(|(_, id)| id));
}

#[test]
fn each_game_ends_by_its_own_rule() {
    const RACE: &str = "8/1k4K1/8/8/8/8/8/8 w - - 0 1";
    const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3";
    let (blockable, mate) = (format!("{BACK_RANK}[n] w - -"), format!("{BACK_RANK}[N] w - -"));
    #[rustfmt::skip]
    let ends = [
        ("crazyhouse", &*blockable, "1. Ra8+", "", ""),
        ("crazyhouse", &*mate, "1. Ra8#", "first", "checkmate"),
        ("atomic", "", "1. Nf3 a6 2. Ne5 a5 3. Nxf7#", "first", "rule"),
        // The other king may be exploded in check, and a king beside it is in none.
        ("atomic", "3qk3/8/8/8/8/8/8/r2RK3 w - - 0 1", "1. Rxd8#", "first", "rule"),
        ("atomic", "8/8/8/8/r7/3k4/8/4K3 w - - 0 1", "1. Ke2 Re4", "", ""),
        ("antichess", "8/8/8/8/8/8/1r6/K7 w - - 0 1", "1. Kxb2#", "second", "rule"),
        ("antichess", "8/8/8/p7/8/P7/8/8 w - - 0 1", "1. a4", "second", "rule"),
        ("horde", "8/8/8/8/4k3/8/3P4/8 w - - 0 1", "1. d4 Kxd4#", "second", "rule"),
        ("three-check", "", THREE_CHECKS, "first", "rule"),
        ("king-of-the-hill", "", "1. e3 a6 2. Ke2 a5 3. Kd3 h6 4. Kd4#", "first", "rule"),
        ("racing-kings", RACE, "1. Kg8", "", ""),
        ("racing-kings", RACE, "1. Kg8 Kb8#", "draw", "rule"),
        ("racing-kings", RACE, "1. Kg8 Kb6#", "first", "rule"),
        ("racing-kings", "8/6K1/1k6/8/8/8/8/8 w - - 0 1", "1. Kg8#", "first", "rule"),
    ];
    let all = verdicts(ends.map(|(game, fen, moves, ..)| pgn(game, fen, moves)).concat());
    assert_eq!(all.len(), ends.len());
    for (verdict, (.., moves, winner, ending)) in all.iter().zip(ends) {
        let found = ["status", "winner", "ending"].map(|key| verdict[key].as_str().unwrap_or(""));
        let ending = if ending.is_empty() { "unfinished" } else { ending };
        assert_eq!(found, ["legal", winner, ending], "{moves}: {}", verdict["fault"]);
        assert!(!warnings(verdict).iter().any(|rule| rule.ends_with("-mark")), "{verdict}");
    }
}

fn fen_after(game: &str, fen: &str, moves: &str) -> String {
    run(&["show", "--format", "fen", "-"], pgn(game, fen, moves)).stdout.trim().to_owned()
}

#[test]
fn a_fen_has_pockets_and_counts_of_checks_in_either_form() {
    for board in ["4k3/8/8/8/8/8/Q~7/4K3[NNp]", "4k3/8/8/8/8/8/Q~7/4K3/NpN"] {
        let fen = fen_after("crazyhouse", &format!("{board} w - - 0 1"), "1. N@c3");
        assert_eq!(fen, "4k3/8/8/8/8/2N5/Q~7/4K3[Np] b - - 1 1");
    }
    for pocket in ["", "[]", "[-]", "/"] {
        let fen = fen_after("crazyhouse", &format!("4k3/8/8/8/8/8/8/4K3{pocket} w - -"), "1. Kd1");
        assert_eq!(fen, "4k3/8/8/8/8/8/8/3K4[] b - - 1 1");
    }
    for counts in ["3+1 0 7", "0 7 +0+2"] {
        let fen = format!("4k3/8/8/8/8/8/8/R3K3 w - - {counts}");
        assert_eq!(fen_after("three-check", &fen, "7. Ra8+"), "R3k3/8/8/8/8/8/8/4K3 b - - 2+1 1 7");
        assert_eq!(warnings(&verdict(pgn("three-check", &fen, "7. Ra8+"))), [""; 0]);
    }
}

#[test]
fn a_fen_with_a_pocket_is_a_stated_position_or_a_set_up() {
    const MOVES: &str = "1. e4 d5 2. exd5";
    for pocket in ["[P]", "/P", "/"] {
        for (rank, status) in [("3P4", "match"), ("4P3", "mismatch")] {
            let fen =
                format!("rnbqkbnr/ppp1pppp/8/{rank}/8/8/PPPP1PPP/RNBQKBNR{pocket} b KQkq - 0 2");
            let tagged = format!("[CurrentPosition \"{fen}\"]\n{}", pgn("Crazyhouse", "", MOVES));
            for text in [tagged, format!("Crazyhouse\n\n{MOVES}\n\n{fen}\n")] {
                assert_eq!(verdict(&text)["diagrams"][0]["status"], status, "{text}");
            }
        }
    }
    let puzzle = assert_legal("Crazyhouse\n\n6k1/5ppp/8/8/8/8/Q~7/4K3[R] w - - 0 1\n1. R@e8#\n");
    assert_eq!(puzzle["ending"], "checkmate");
}

#[test]
fn the_orthodox_fen_on_a_game_of_racing_kings_is_ignored_with_a_warning() {
    let verdict = assert_legal(format!("\n\n{}", pgn("Racing Kings", USUAL, "1. Kh3 Ka3")));
    assert_eq!((warnings(&verdict), cell(&verdict, "h3")), (vec!["ignored-fen"], "K"));
    assert_eq!(verdict["warnings"][0]["line"], 6);
}

#[test]
fn a_position_has_the_hands_and_the_checks_given() {
    let position = |game, moves| assert_legal(pgn(game, "", moves))["position"].clone();
    assert_eq!(position("Crazyhouse", HANDS)["hand"], json!({"P": 2, "n": 1, "p": 1}));
    assert_eq!(position("Crazyhouse", "1. e4")["hand"], json!({}));
    assert_eq!(position("Atomic", "1. e4")["hand"], Value::Null);
    let checks = json!({"checks": {"white": 3, "black": 0}});
    assert_eq!(position("Three-check", THREE_CHECKS)["extra"], checks);
}

#[test]
fn hands_are_drawn_in_text_in_svg_and_in_the_report() {
    let folder = Folder::with(&[("game.pgn", &pgn("Crazyhouse", "", HANDS))]);
    let text = folder.run(&["show", "game.pgn"], "").stdout;
    assert!(text.contains("White's hand: 2P\n") && text.contains("Black's hand: n p\n"), "{text}");
    let checks = run(&["show", "-"], pgn("Three-check", "", THREE_CHECKS)).stdout;
    assert!(checks.contains("white 3"), "{checks}");

    let below_board = [("wP", 44, 388), ("count2", 44, 388), ("bN", 44, 428), ("bP", 84, 428)];
    let svg = folder.run(&["show", "--format", "svg", "game.pgn"], "").stdout;
    assert!(svg.contains("viewBox=\"0 0 368 460\""), "{svg}");
    assert_eq!(folder.run(&["report", "game.pgn", "-o", "site"], "").code, 0);
    let pages = walkdir::WalkDir::new(folder.join("site")).into_iter().flatten();
    let report: String = pages.flat_map(|page| std::fs::read_to_string(page.path())).collect();
    for (id, x, y) in below_board {
        assert!(svg.contains(&format!("href=\"#{id}\" x=\"{x}\" y=\"{y}\"")), "{id}: {svg}");
        assert!(report.contains(&format!("{id} {x} {y}")), "{id}");
        assert!(report.contains(&format!("id=\"{id}\"")), "{id}");
    }
}

#[test]
fn pgn_is_written_with_lichesss_tags_and_marks() {
    for (tag, written, moves, normal) in [
        ("zh", "Crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. @e4", "3. P@e4"),
        ("3check", "Three-check", "1. e4 e5 2. Bc4 Nc6 3. Bf7 Kf7 4. Qh5 g6 5. Qg6", "5. Qxg6#"),
        ("koth", "King of the Hill", "1. e3 a6 2. Ke2 a5 3. Kd3 h6 4. Kd4", "4. Kd4#"),
    ] {
        let text = run(&["normalize", "--format", "pgn", "-"], pgn(tag, "", moves)).stdout;
        assert!(
            text.contains(&format!("[Variant \"{written}\"]")) && text.contains(normal),
            "{text}"
        );
    }
}

#[test]
fn the_capture_that_ends_a_game_of_antichess_is_written_with_a_mark() {
    let game = pgn("Antichess", "8/8/8/8/8/8/1r6/K7 w - - 0 1", "1. Kxb2");
    assert!(run(&["normalize", "--format", "pgn", "-"], game).stdout.contains("1. Kxb2#"));
}

#[test]
fn repair_mends_a_drop() {
    let moves = "1. e4 d5 2. exd5 Qxd5 3. N@e4 Qxe4+ 4. Be2 P@h3 5. gxh3 P@g2";
    let mended = run(&["repair", "--print", "-"], pgn("Crazyhouse", "", moves)).stdout;
    assert_eq!(assert_legal(&mended)["position"]["hand"], json!({"P": 1}), "{mended}");
}
