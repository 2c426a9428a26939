//! PGN as people write it: each habit of docs/pgn.md, and each way to break a game.

use crate::common::{assert_fault, assert_legal, run, verdict, verdicts, warnings};
use crate::random_pgn::{Style, games};
use serde_json::{Value, json};

fn game(moves: &str) -> String {
    format!("[Event \"?\"]\n\n{moves}\n\n")
}

/// Each game's status and count of turns.
fn outline(text: impl AsRef<[u8]>) -> Vec<String> {
    let line = |verdict: &Value| {
        format!("{} {}", verdict["status"].as_str().unwrap(), verdict["turn_count"])
    };
    verdicts(text).iter().map(line).collect()
}

#[test]
fn habits_change_nothing_and_earn_no_warning() {
    let plain = assert_legal(game("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *"));
    for moves in [
        "e4 e5 Nf3 Nc6 Bc4 Bc5 0-0 *",
        "1.e4 1...e5 2 Nf3 2. ... Nc6 3 . Bc4 3. .. Bc5 4....0-0*",
        "1.\u{a0}e4 1…e5 2. Ng1–f3 Nc\u{200b}6 3. Bc4 Bc5 4. O−O *",
        "1. e4! e5?! 2. Nf3$1 $14 Nc6 N 3. Bc4+= Bc5 +/- ∞ 4. O-O± -+ *",
        "{a} {b} 1. e4 {; ) 1-0\n\n[not a tag]} e5 ; { 0-1\n2. Nf3\n%2... d6 {\nNc6 3. Bc4 Bc5 4. O-O *",
        "1. e4 (1. d4 d5 (1... -- 2. c4) 1-0) e5(1...c5) 2. Nf3 () Nc6 3. Bc4 {a { b} Bc5 4. O-O -- *",
    ] {
        let verdict = assert_legal(game(moves));
        assert_eq!(
            (&verdict["position"], &verdict["turn_count"]),
            (&plain["position"], &json!(7)),
            "{moves}"
        );
        assert_eq!(warnings(&verdict), [""; 0], "{moves}");
    }
}

#[test]
fn brackets_and_loose_marks_can_belong_to_a_move() {
    let verdict = assert_legal(game("1. e4 a6 2. e5 d5 3. exd6 e.p. f5 4. dxc7 f4 5. cxb8(N) *"));
    assert_eq!(
        (&verdict["turn_count"], &verdict["position"]["cells"]["b8"]),
        (&json!(9), &json!("N"))
    );
}

#[test]
fn tags_are_read_by_the_standard_or_else_as_written() {
    let text = r#"[Event "The "Big" ["One"] Open"]
[Site "C:\games\"]
[White "a \"b\" \\ {c} 1-0"] [Black
  "d"]
[White-Elo "1"]

[Result "½-½"]
1. e4 0.5-0.5"#;
    let tags = json!({"Event": "The \"Big\" [\"One\"] Open", "Site": "C:\\games\\", "White": "a \"b\" \\ {c} 1-0",
        "Black": "d", "White-Elo": "1", "Result": "1/2-1/2"});
    assert_eq!(assert_legal(text)["tags"], tags);
}

#[test]
fn oddities_are_warnings() {
    for (text, rule, line, column) in [
        ("[Event \"?\"]\n1. e4 e5\n", "missing-result", 2, 7),
        ("[Result \"1-0\"]\n1. e4 0-1", "result-mismatch", 2, 7),
        ("[Event \"?\"]\n[Event \"again\"]\n1. e4 *", "repeated-tag", 2, 1),
        ("[Event \"?\"]\n[Round 3]\n1. e4 *", "tag-syntax", 2, 1),
        ("[Event \"?\"]\n1. e4 e5 3. Nf3 Nc6 4. Bb5 *", "move-number", 2, 10),
        ("[Event \"?\"]\n1. e4 (1. e5 e6) e5 *", "illegal-variation", 2, 11),
    ] {
        let verdict = assert_legal(text);
        assert_eq!(warnings(&verdict), [rule]);
        assert_eq!(
            [&verdict["warnings"][0]["line"], &verdict["warnings"][0]["column"]],
            [line, column]
        );
    }
    assert_eq!(verdict("[Result \"1-0\"]\n1. e4 0-1")["winner"], "first");
}

#[test]
fn a_break_costs_only_the_rest_of_its_own_game() {
    for (moves, rule) in [
        ("1. e4 e5 2. Nzf3 Nc6 *", "syntax"),
        ("1. e4 e5 what 2. Nf3 *", "syntax"),
        ("1. e4 e5 ) 2. Nf3 *", "syntax"),
        ("1. e4 e5 } 2. Nf3 *", "syntax"),
        ("1. e4 e5 {open 2. Nf3 *", "unclosed-comment"),
        ("1. e4 e5 {lost 2. Nf3 Nf6 {closed} 3. Nc3 *", "unclosed-comment"),
        ("1. e4 e5 (1... c5 2. Nf3 (2. c3) 2. Nf3 *", "unclosed-variation"),
    ] {
        assert_fault(game(moves), 3, rule);
        assert_eq!(
            outline(game(moves) + &game("1. d4 {fine} *")),
            ["unreadable 2", "legal 1"],
            "{moves}"
        );
    }
}

#[test]
fn a_null_move_is_a_turn_unless_it_holds_a_place() {
    assert_eq!(outline(game("1. e4 -- 2. d4 *")), ["illegal 3"]);
    assert_eq!(
        outline("[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 9\"]\n9. -- Kd7 10. Kd2 Z0 *"),
        ["legal 2"]
    );
}

#[test]
fn games_end_without_blank_lines_markers_or_tags() {
    let text = "[Event \"a\"]\n\n[Event \"b\"] 1. e4 [Event \"c\"] 1-0 {aside}\n% note\n1. d4 d5 * e4 e5 Nf3";
    assert_eq!(outline(text), ["legal 0", "legal 1", "legal 0", "legal 2", "legal 3"]);
    assert_eq!(
        outline("1. e4 e5 1-0 1. d4 d5 2. c4 0-1\n1. c4 *"),
        ["legal 2", "legal 3", "legal 1"]
    );
    assert_eq!(outline(game("1. e4 *\nThanks for all 2 games, and for e4.")), ["legal 1"]);
}

#[test]
fn tags_name_the_game() {
    let shuffled = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w";
    for (tags, id) in [
        (format!("[FEN \"{shuffled} KQkq - 0 1\"]"), json!("chess960")),
        (format!("[FEN \"{shuffled} HFhf - 0 1\"]"), json!("chess960")),
        (format!("[FEN \"{shuffled} KQkq - 0 1\"][Variant \"From Position\"]"), json!("chess960")),
        ("[FEN \"1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1\"]".to_owned(), json!("chess960")),
        ("[FEN \"r3k2r/8/8/8/8/8/8/R4K1R w KQkq - 0 1\"]".to_owned(), json!("chess")),
        ("[FEN \"4k3/8/8/8/8/8/8/5K1R w KQ - 0 1\"]".to_owned(), json!("chess")),
        ("[Variant \"FISCHER RANDOM\"]".to_owned(), json!("chess960")),
        ("[Variant \"Bughouse\"]".to_owned(), Value::Null),
    ] {
        assert_eq!(verdict(format!("{tags}\n1. e4 *"))["game"], id, "{tags}");
    }
}

#[test]
fn a_long_stream_reads_the_same_wherever_it_is_cut() {
    let sound = games(2, 40, Style { notes: true, ..Style::default() });
    let faulty = game("1. e4 {see\n[Event \"no\"] 1-0} e5 2. Ke3 *");
    let block = sound.concat() + &faulty;
    let bare = sound
        .iter()
        .map(|game| game.split_once("\n\n").unwrap().1)
        .filter(|moves| moves.starts_with("1."));
    let bare = bare.collect::<String>() + "1. e4 e5 2. Ke3 *\n";
    for block in [
        block.replace("\n\n", "\n"),
        block.replace('\n', "\r"),
        block.replace('\n', " "),
        block,
        bare,
    ] {
        let copies = 1 + (300_000 / block.len());
        let (text, once) = (block.repeat(copies), outline(&block));
        let found = verdicts(&text);
        assert_eq!(found.len(), once.len() * copies);
        assert_eq!(found.iter().filter(|verdict| verdict["status"] != "legal").count(), copies);
        let before = &text[..text.rfind("Ke3 *").unwrap()];
        let lines: Vec<&str> = before.split(['\n', '\r']).collect();
        let fault = &found.last().unwrap()["fault"];
        assert_eq!(
            [&fault["line"], &fault["column"]],
            [lines.len(), lines[lines.len() - 1].chars().count() + 1]
        );
    }
}

#[test]
fn a_game_past_a_limit_is_refused_and_the_next_is_read() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_legal(game(&nested(1000)));
    for (moves, limit) in [
        (nested(1001), "1,000 deep"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(25_001) + "*", "100,000 turns"),
        (format!("1. e4 {} *", "{}".repeat(500_001)), "500,000"),
        (format!("1. e4 {{{}}} *", "long\r\n".repeat(3 << 20)), "16 MiB"),
    ] {
        let text = game(&moves) + &game("1. d4 *");
        let run = run(&["verify", "--format", "json", "-"], &text);
        assert!(run.code == 2 && run.stderr.contains(limit), "{}", run.stderr);
        assert_eq!(run.one()["source"]["lines"][1], text.trim_end().lines().count());
    }
}

#[test]
fn a_last_move_that_is_cut_to_its_digit_is_no_number() {
    assert_eq!(verdict("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3 *")["fault"]["text"], "3");
    assert_legal("[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. *");
    assert_legal("[Event \"?\"]\n\n1 e4 e5 2 Nf3 Nc6 3 *");
}

#[test]
fn a_file_cut_off_among_its_tags_keeps_the_next_game_whole() {
    let head = "[Event \"A\"]\n[Site \"x\"]\n[White \"Ann\"]\n";
    let next = "[Event \"B\"]\n[Site \"y\"]\n[Black \"Cy\"]\n\n1. e4 e5 *\n";
    for cut in head.find("x").unwrap() - 1..=head.len() {
        let found = verdicts([&head[..cut], next].concat());
        assert_eq!(found.len(), 2, "{}", &head[..cut]);
        assert_eq!(found[1]["tags"], json!({"Event": "B", "Site": "y", "Black": "Cy"}));
        assert!(found[0]["status"] != "legal" || !warnings(&found[0]).is_empty());
    }
    assert_eq!(outline([head, head, "\n1. e4 *"].concat()), ["legal 1"]);
}
