//! The draws that need no claim, on both paths.

use crate::common::{verdicts, warnings};
use crate::pgn_fast_path::both_ways;

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[test]
fn dead_positions_fivefold_repetition_and_75_moves_draw() {
    let (twice, four_times) = (SHUFFLE.repeat(3), SHUFFLE.repeat(4));
    let rooks = "Rh2 Rh7 Rh1 Rh8 ".repeat(4);
    let late = &["play-after-draw", "wrong-result"][..];
    // Set-up, moves; then the ending, the warnings, and whether the fast path passes the game.
    #[rustfmt::skip]
    let cases: &[(&str, String, &str, &[&str], bool)] = &[
        ("4k3/8/8/8/8/8/3q4/4K3 w - - 0 1", "Kxd2 1/2-1/2".into(), "rule", &[], true),
        ("4k3/8/8/8/8/8/3q4/4K3 w - - 0 1", "Kxd2 1-0".into(), "rule", &["wrong-result"], false),
        ("4k3/8/8/8/8/8/3b4/4K3 w - - 0 1", "Kxd2 *".into(), "rule", &["play-after-draw"], false),
        ("4kb2/8/8/8/8/8/3q4/2B1K3 w - - 0 1", "Kxd2 *".into(), "rule", &[], true),
        ("2b1k3/8/8/8/8/8/3q4/2B1K3 w - - 0 1", "Kxd2 *".into(), "unfinished", &[], true),
        ("4kn2/8/8/8/8/8/3q4/1N2K3 w - - 0 1", "Kxd2 *".into(), "unfinished", &[], true),
        ("4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w - - 0 1", "g4 *".into(), "rule", &[], false),
        ("4k3/8/8/p2p1p2/P2P4/5P2/8/4K3 w - - 0 1", "f4 *".into(), "unfinished", &[], false),
        ("4k3/8/8/8/8/8/8/4K2R w - - 148 100", "Rh2 *".into(), "unfinished", &[], true),
        ("4k3/8/8/8/8/8/8/4K2R w - - 148 100", "Rh2 Kd7 *".into(), "rule", &[], false),
        ("4k3/8/4K3/8/8/8/8/7R w - - 149 100", "Rh8# 1-0".into(), "checkmate", &[], false),
        ("", format!("{twice}*"), "unfinished", &[], true),
        ("", format!("{four_times}*"), "rule", &[], false),
        ("", format!("e4 e5 {four_times}Nc3 d5 1-0"), "rule", late, false),
        ("", format!("{twice}Nf3 (e4 e5) Nf6 Ng1 Ng8 *"), "rule", &[], false),
        // The first of the five has other castling rights.
        ("4k2r/8/8/8/8/8/8/4K2R w Kk - 0 1", format!("{rooks}*"), "unfinished", &[], false),
    ];
    let game = |fen: &str, moves: &str| format!("[Event \"?\"]\n[FEN \"{fen}\"]\n\n{moves}\n\n");
    let games: Vec<String> =
        cases.iter().map(|(fen, moves, ..)| game(fen, moves).replace("[FEN \"\"]\n", "")).collect();
    let verdicts = verdicts(games.concat());
    assert_eq!(verdicts.len(), cases.len());
    for ((verdict, game), (.., ending, warned, is_fast)) in verdicts.iter().zip(&games).zip(cases) {
        assert_eq!(
            (&verdict["status"], &verdict["ending"]),
            (&"legal".into(), &(*ending).into()),
            "{game}"
        );
        assert_eq!(verdict["winner"] == "draw", *ending == "rule", "{game}");
        assert_eq!(warnings(verdict), *warned, "{game}");
        assert_eq!(both_ways(game, None).0 == 1, *is_fast, "{game}");
    }
}
