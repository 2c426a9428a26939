//! `normalize` changes no verdict, in any format.

use scoresheet::{Catalogue, Format, Record};

use crate::common::{assert_legal, run};

const FORMATS: [Format; 3] = [Format::Text, Format::Pgn, Format::Json];

fn read(text: &str) -> Vec<Record> {
    Catalogue::built_in().read("-", text).into_iter().map(Result::unwrap).collect()
}

/// Each record's game, status, fault turn and winner.
fn gist(text: &str) -> Vec<String> {
    let brief = |record: &Record| {
        let verdict = Catalogue::built_in().verify(record).unwrap();
        let turn = verdict.fault.map(|fault| fault.turn);
        format!("{:?} {} {turn:?} {:?}", verdict.game, verdict.status, verdict.winner)
    };
    read(text).iter().map(brief).collect()
}

/// Checks that a record has this status, and keeps its verdict below a game of Gomoku.
#[track_caller]
fn assert_kept(text: &str, status: &str) {
    let (before, records) = (gist(text), read(text));
    assert!(before.len() == 1 && before[0].contains(status), "{before:?}: {text}");
    let above = read("Gomoku\n\n1. h8 h9\n");
    for format in FORMATS {
        let write = |record| Catalogue::built_in().write(record, format).unwrap();
        let written = above.iter().chain(&records).map(write).collect::<Vec<_>>().join("\n");
        assert_eq!(gist(&written)[1..], before, "{written}");
    }
}

fn pgn(moves: &str) -> String {
    format!("[Event \"Club\"]\n\n{moves}\n")
}

#[test]
fn a_faulty_record_never_comes_out_sound() {
    assert_kept(&pgn("1. e4 e5 2. Ke3 {bold} Nc6 *"), "illegal Some(3)");
    assert_kept(&pgn("1. e4 e5 (1... c5) 2. Ke3 *"), "illegal Some(3)");
    assert_kept(&pgn("1. e5 *"), "illegal Some(1)");
    assert_kept(&pgn("1. e4 e5 2. Nf3 hello *"), "unreadable Some(4)");
    assert_kept(&pgn("1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4"), "unreadable Some(5)");
    assert_kept(&pgn("1. e4 e5 2. Nf3 Nc6 {The knight 3. Bb5 a6 *"), "unreadable Some(5)");
    assert_kept("[FEN \"none\"]\n\n1. e4 *\n", "unreadable Some(1)");
    assert_kept("Othello\n\n1. f5 d6\n2. a1 d3\n", "illegal Some(3)");
    assert_kept("Progressive Chess\n\n1. e4\n2. e5 d5\n3. a3\n", "incomplete");
    assert_kept("Chess\n\n1. e4 e5\n2. Nf3 Nc6\n9. Bb3 d6\n10. c3 h6\n", "incomplete");
    let actions = r#"{"format": "scoresheet/1", "game": "chess",
        "turns": [{"actions": [{"kind": "move", "from": "e2", "to": "e5"}]}]}"#;
    assert_kept(actions, "illegal Some(1)");
}

#[test]
fn standard_error_counts_the_faulty_records_written() {
    let games = [pgn("1. e5 *"), pgn("1. e4 *"), pgn("1. d5 *")].join("\n");
    let written = run(&["normalize", "--format", "pgn", "-"], games);
    assert!(written.code == 0 && written.stderr.contains("2 faulty records"), "{written:?}");
    assert_eq!(run(&["verify", "-"], written.stdout).code, 1);
}

#[test]
fn the_note_on_a_fault_is_a_comment_once_play_goes_on_after_it() {
    assert_legal(pgn("1. e4 {error[unreachable]: turn 2: no. Remaining text: e4} 1... e5 *"));
    assert_legal(pgn("1. e4 {incomplete: the sheet is torn.} *"));
}

#[test]
fn a_record_with_no_moves_is_not_lost() {
    assert_kept("[Event \"Club\"]\n[Result \"1-0\"]\n\n1-0\n", "legal None Some(First)");
    assert_kept(r#"{"format": "scoresheet/1", "game": "othello", "turns": []}"#, "legal");
    assert_kept("[Variant \"Lantern\"]\n\n*\n", "unsupported");
}

#[test]
fn a_record_of_an_unknown_game_is_given_no_game() {
    assert_kept("Tidewater\n\n1. k11 m3\n2. a4 b7\n3. c6 e5\n", "unsupported");
    assert_kept("1. k11 m3\n2. a4 b7\n3. c6 e5\n", "unsupported");
    for rest in [r#""source": {"title": "Chess"}"#, r#""tags": {"Variant": "Standard"}"#] {
        let rows = r#""rows": [{"number": 1, "text": "e4 e5"}, {"number": 2, "text": "Nf3 Nc6"}]"#;
        let record = format!(r#"{{"format": "scoresheet/1", "game": null, {rows}, {rest}}}"#);
        assert_kept(&record, "unsupported");
    }
}

#[test]
fn comments_and_tags_stay_what_they_are() {
    assert_kept(&pgn("1. e4 {1-0} e5 2. Nf3 Nc6 *"), "legal None None");
    assert_kept(&pgn("1. e4 e5 2. Nf3 Nc6 {resigns} *"), "legal None None");
    assert_kept("[Event \"Club\"]\n[ECO \"C40\"]\n[Zone \"e4\"]\n\n1. e4 e5 *\n", "legal");
}
