//! Records with less in them: without notes, and as UCI, FEN and CSV.

use cozy_chess::util::parse_uci_move;
use cozy_chess::{Board, Piece};
use serde_json::Value;

use crate::common::{assert_fault, root, run, verdict, verdicts};
use crate::random_pgn::{self, Style};

fn written(flags: &[&str], text: impl AsRef<[u8]>) -> String {
    let run = run(&[&["normalize", "-"], flags].concat(), text);
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout
}

fn random_games(count: usize) -> String {
    random_pgn::games(3, count, Style { clocks: true, notes: true, set_ups: true, spelling: None })
        .concat()
}

fn gists(text: impl AsRef<[u8]>, keys: &[&str]) -> Vec<Vec<Option<Value>>> {
    let gist = |verdict: &Value| keys.iter().map(|key| verdict.pointer(key).cloned()).collect();
    verdicts(text).iter().map(gist).collect()
}

#[test]
fn each_kind_of_note_is_stripped_alone() {
    let pgn = "[Event \"?\"]\n\n1. e4! {a} e5 (1... c5?! {b}) {c} 2. Nf3 $14 *";
    let sgf = "(;C[a];B[aa]TE[1]TR[aa]BL[9];C[b](;W[bb];C[c])(;W[cc]C[d]BM[1]))";
    for (notes, moves, nodes) in [
        (
            "comments",
            "1. e4 $1 1... e5 (1... c5 $6) 2. Nf3 $14 *",
            ";B[aa]TE[1]TR[aa]BL[9](;W[bb])(;W[cc]BM[1]))",
        ),
        (
            "variations",
            "1. e4 $1 {a} 1... e5 {c} 2. Nf3 $14 *",
            "C[a];B[aa]TE[1]TR[aa]BL[9];C[b];W[bb];C[c])",
        ),
        (
            "marks",
            "1. e4 {a} 1... e5 (1... c5 {b}) {c} 2. Nf3 *",
            "C[a];B[aa]BL[9];C[b](;W[bb];C[c])(;W[cc]C[d]))",
        ),
        ("marks,comments,variations", "1. e4 e5 2. Nf3 *", ";B[aa]BL[9];W[bb])"),
    ] {
        let pgn = written(&["--strip", notes, "--format", "pgn"], pgn);
        assert_eq!(pgn.split("\n\n").nth(1), Some(moves));
        let sgf = written(&["--strip", notes, "--format", "sgf"], sgf).replace('\n', "");
        assert_eq!(sgf.split("SZ[19]").nth(1), Some(nodes));
    }
    let page = written(&["--strip", "marks", "--format", "text"], "Othello\n\n1. f5! d6??\n");
    assert!(page.contains("d6") && !page.contains(['!', '?']), "{page}");
}

#[test]
fn commands_in_comments_are_filled_alike_on_both_paths() {
    let comments = [
        " [%eval -0.25] [%clk 0:05:00] ",
        "[%eval #3]  [%clk 0:05:00]",
        "[%clk  0:05:00]",
        "[%clk ]",
        "[%clk 0:05:00] [%emt 1] [%eval 0]",
        "[%cal Ga1a2,Gb1b2,Gc1c2,Gd1d2,Ge1e2,Gf1f2]",
        "[%cal Ga1a2,Gb1b2,Gc1c2,Gd1d2,Ge1e2,G]",
        "[%clk 0:05:00] and so on",
    ];
    let game = |(comment, width): (&str, usize)| {
        format!("[Event \"?\"]\n\n1. e4 {{{}}} e5 {{{comment}}} 2. d4 *\n\n", "x".repeat(width))
    };
    let cases = comments.into_iter().flat_map(|it| (15..70).map(move |width| (it, width)));
    let games: String = cases.map(game).collect();
    let general = written(&["--format", "pgn", "--no-fast-path"], &games);
    assert_eq!(written(&["--format", "pgn"], &games), general);
}

#[test]
fn both_paths_write_the_same() {
    let games = random_games(120);
    for flags in [
        &["--format", "uci"][..],
        &["--format", "fen"],
        &["--format", "csv"],
        &["--format", "pgn", "--strip", "comments"],
        &["--format", "pgn", "--strip", "variations,marks"],
        &["--strip", "variations"],
        &["--strip", "comments,marks"],
    ] {
        let general = written(&[flags, &["--no-fast-path"]].concat(), &games);
        let fast = written(flags, &games);
        assert_eq!(fast.lines().zip(general.lines()).find(|(a, b)| a != b), None, "{flags:?}");
        assert_eq!(fast.len(), general.len());
    }
}

/// With a square for en passant only if a pawn can go there.
fn strict_fen(board: &Board) -> String {
    let fen = board.to_string();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    let is_open = board.generate_moves_for(board.pieces(Piece::Pawn), |moves| {
        moves.to.iter().any(|square| square.to_string() == fields[3])
    });
    fields[3] = if is_open { fields[3] } else { "-" };
    fields.join(" ")
}

#[test]
fn another_engine_plays_the_uci_to_each_fen() {
    let games = random_pgn::games(4, 40, Style::default()).concat();
    let [uci, fens] = ["uci", "fen"].map(|format| written(&["--format", format], &games));
    assert_eq!((uci.lines().count(), fens.matches("\n\n").count()), (40, 40));
    for (command, fens) in uci.lines().zip(fens.split("\n\n")) {
        let mut board = Board::default();
        let mut moves = command.strip_prefix("position startpos").unwrap().split(' ').skip(2);
        for fen in fens.lines() {
            assert_eq!(fen, strict_fen(&board));
            moves.next().inspect(|step| board.play(parse_uci_move(&board, step).unwrap()));
        }
        assert_eq!(moves.next(), None);
    }
}

#[test]
fn uci_castles_as_engines_expect() {
    let uci = |tags: &str| written(&["--format", "uci"], format!("{tags}\n\n1. O-O-O *"));
    let usual = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1";
    assert_eq!(uci(&format!("[FEN \"{usual}\"]")), format!("position fen {usual} moves e1c1\n"));
    let inner = "4k3/8/8/8/8/8/8/RR3K2 w B - 0 1";
    assert_eq!(uci(&format!("[FEN \"{inner}\"]")), format!("position fen {inner} moves f1b1\n"));
}

#[test]
fn uci_fen_and_csv_read_back() {
    let games = random_games(40);
    for format in ["uci", "fen", "csv"] {
        let once = written(&["--format", format], &games);
        let keys = ["/status", "/turn_count", "/position"];
        assert_eq!(gists(&once, &keys), gists(&games, &keys), "{format}");
    }
    let house = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. @d4 Qxd4 *";
    for format in ["uci", "fen"] {
        let first = run(&["normalize", "--format", format, "-"], house);
        assert!(first.stderr.contains("1 record of a chess variant"), "{first:?}");
        let flags = ["--format", "uci", "--game", "crazyhouse"];
        let moves = "position startpos moves e2e4 d7d5 e4d5 d8d5 P@d4 d5d4\n";
        assert_eq!(written(&flags, first.stdout), moves);
    }
}

#[test]
fn a_position_that_no_move_reaches_is_a_fault_on_its_line() {
    let fens = written(&["--format", "fen"], "1. e4 e5 2. Nf3 Nc6 *");
    let wrong = fens.replacen("5N2", "4N3", 1);
    assert_fault(&wrong, 3, "unreachable");
    assert_eq!(verdict(&wrong)["fault"]["line"], 4);
    let puzzles: String = fens.lines().rev().map(|fen| format!("{fen}\n")).collect();
    assert_eq!(verdicts(puzzles), [0; 0]);
}

#[test]
fn uci_and_fen_leave_out_what_they_cannot_say() {
    let games = "[Round \"1\"]\n\n1. e4 e5 2. Ke3 *\n\n[Round \"2\"]\n\n1. d4 *\n";
    for (format, lines) in [("uci", 1), ("fen", 3)] {
        let normalize = |text: &str| run(&["normalize", "--format", format, "-"], text);
        let faulty = normalize(games);
        assert_eq!((faulty.code, faulty.stdout.lines().count()), (0, lines));
        assert!(faulty.stderr.contains("1 faulty record left out"), "{faulty:?}");
        assert_eq!(normalize("Chess\n\n1. e4 e5\n2. Nf3 Nc6\n9. Bb3 d6\n10. c3 h6\n").stdout, "");
        for other in ["(;B[aa])", "Progressive Chess\n\n1. e4\n2. e5 d5\n"] {
            let run = normalize(other);
            assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains("only chess"));
        }
    }
}

#[test]
fn every_stored_record_keeps_its_verdict_in_csv_and_without_its_notes() {
    let keys = ["/game", "/status", "/fault/turn", "/position"];
    let folders = ["corpus/published", "corpus/generated", "tests/cases/sgf", "tests/cases/pgn"];
    let mut json = String::new();
    for folder in folders {
        json +=
            &run(&["normalize", "--no-errata", root().join(folder).to_str().unwrap()], "").stdout;
    }
    let before = gists(&json, &keys);
    assert!(before.len() > 100);
    for flags in [["--format", "csv"], ["--strip", "comments,variations,marks"]] {
        let text = written(&flags, &json);
        let after = gists(&text, &keys);
        let changed = json.lines().zip(before.iter().zip(&after)).filter(|(_, (a, b))| a != b);
        assert_eq!(changed.collect::<Vec<_>>(), []);
        assert_eq!(before.len(), after.len());
    }
}

#[test]
fn a_row_has_the_verdict_the_tags_and_the_moves_and_no_formula() {
    let pgn =
        "[White \"=1+1\"]\n[Black \"Bo, \\\"B\\\"\"]\n[Opening \"King's\"]\n\n1. e4! {a} e5 0-1";
    let csv = written(&["--format", "csv"], pgn);
    let table = "path,first_line,record,game,status,winner,turn_count,event,site,date,round,white,\
        black,result,white_elo,black_elo,eco,fen,other_tags,moves\n\
        '-,1,1,chess,legal,second,2,,,,,'=1+1,\"Bo, \"\"B\"\"\",0-1,,,,,\"[Opening \"\"King's\"\"]\",e4 e5\n";
    assert_eq!(csv, table);
    let flags = ["--format", "pgn", "--strip", "comments,marks"];
    assert_eq!(written(&flags, &csv), written(&flags, pgn));

    let go = written(&["--format", "csv"], "(;PB[Ann]RE[W+R];B[pd];W[dd])");
    assert!(
        go.contains(",go,legal,second,2,,,,,,Ann,W+R,") && go.ends_with(",1. q16 d16\n"),
        "{go}"
    );
    assert_eq!(
        gists(go, &["/winner", "/warnings"]),
        [[Some("second".into()), Some(Value::Array(vec![]))]]
    );
}
