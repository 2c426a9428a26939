//! `normalize --format pgn`.

use crate::common::{assert_legal, run, verdict, warnings};
use crate::random_pgn::{Style, games};

fn as_pgn(text: &str) -> String {
    run(&["normalize", "--format", "pgn", "-"], text).stdout
}

/// The export, which neither a second pass nor a way round by JSON may change.
#[track_caller]
fn exported(text: &str) -> String {
    let pgn = as_pgn(text);
    assert_eq!(as_pgn(&pgn), pgn);
    assert_eq!(as_pgn(&run(&["normalize", "-"], text).stdout), pgn);
    pgn
}

/// The exported move text, on one line.
#[track_caller]
fn moves(text: &str) -> String {
    exported(text).split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn the_export_has_the_roster_numbers_glyphs_and_true_marks() {
    let text = "[ECO \"B00\"][White \"A \"B\"\"][Annotator \"C\"]\n{first} e2e4!? { [%clk 0:05:00] } f5 ef5 (Dh5) Sc6+ Dh5 g6 ± 1/2";
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A \\\"B\\\"\"]\n\
        [Black \"?\"]\n[Result \"1/2-1/2\"]\n[Annotator \"C\"]\n[ECO \"B00\"]\n\n\
        {first} 1. e4 $5 {[%clk 0:05:00]} 1... f5 2. exf5 (2. Qh5+) 2... Nc6 3. Qh5+ g6\n$16 1/2-1/2\n\n";
    assert_eq!(exported(text), expected);
}

#[test]
fn random_games_keep_every_note_in_lines_of_79() {
    let text =
        games(3, 60, Style { clocks: true, notes: true, set_ups: true, spelling: None }).concat();
    let pgn = exported(&text);
    for kept in ["[%clk 0:0", "{", "(", "[Round", "$14", "très", "100 %"] {
        assert_eq!(pgn.matches(kept).count(), text.matches(kept).count(), "{kept}");
    }
    assert!(
        pgn.lines()
            .all(|line| line.starts_with("[FEN") || (line.len() < 80 && !line.starts_with('%')))
    );
}

#[test]
fn a_fault_and_the_text_after_it_become_a_comment() {
    let written = moves("[Result \"1-0\"]\n1. e4 e5 2. Ke3 {bold} Nc6 (2... d5) 1-0");
    assert!(written.starts_with("1. e4 e5 {error[unreachable]: turn 3: "), "{written}");
    assert!(
        written.ends_with("Remaining text: 2. Ke3 <bold> 2... Nc6 (2... d5)} 1-0"),
        "{written}"
    );
    assert!(
        moves("[Event \"?\"]\n1. e4 {open 1... e5 *")
            .ends_with("Remaining text: <open 1... e5 *} *")
    );
    assert!(moves("[FEN \"none\"]\n1. e4 *").ends_with("Remaining text: 1. e4} *"));
}

#[test]
fn an_illegal_move_of_a_variation_is_kept_where_it_breaks_no_reader() {
    assert_eq!(
        moves("[Event \"?\"]\n1. e4 (1. e5 e6) (1. d4 Ke7 2. c4) (1. c4 -- 2. d4) *"),
        "1. e4 {illegal variation: (1. e5 e6)} (1. d4 {illegal from here: 1... Ke7 2. c4}) (1. c4 -- 2. d4) *"
    );
}

#[test]
fn braces_quotes_and_line_breaks_stay_text() {
    let record = r#"{"format": "scoresheet/1", "game": "chess", "tags": {"Event": "a\"]\n[X \"\\", "b \"c": "d"},
        "turns": [{"text": "e4", "comments": ["} 1-0\n\n[Event \"y\"]"]}, {"text": "e5"}]}"#;
    let verdict = assert_legal(exported(record));
    assert!(verdict["turn_count"] == 2 && verdict["tags"]["Event"] == "a\"] [X \"\\", "{verdict}");
    assert_eq!(moves(record), "1. e4 {> 1-0 [Event \"y\"]} 1... e5 *");
}

#[test]
fn odd_tag_names_are_mended_and_stay_apart() {
    let tags = assert_legal(exported("[A_b \"2\"][A b \"1\"][AB \"3\"]\n*"))["tags"].to_string();
    assert!(tags.ends_with(r#""AB":"3","A_b":"2","A_b_1":"1"}"#), "{tags}");
}

#[test]
fn the_roll_of_a_faulty_turn_takes_no_effect_from_the_comment() {
    let text =
        "[Variant \"8Choice Chess\"]\n{[%roll 2 5]} 1. e4 {[%roll 4 4]} a6 {[%roll 2 2]} 2. b3 *";
    let again = verdict(exported(text));
    assert_eq!((&again["fault"]["turn"], &again["fault"]["rule"]), (&2.into(), &"roll".into()));
    assert_eq!(again["fault"]["message"], verdict(text)["fault"]["message"]);
}

#[test]
fn an_unknown_variant_is_written_as_it_stands() {
    let text = "1. e4 {c} (1. d4) d5 2. exd5 Qxd5 3. P@e4 $1 1-0";
    assert_eq!(moves(&format!("[Variant \"Bughouse\"]\n{text}")), text);
}

#[test]
fn the_example_of_every_game_survives_as_pgn() {
    let catalogue = run(&["games", "--format", "json"], "").json();
    assert!(catalogue.len() > 40);
    for game in catalogue {
        let example = game["example"].as_str().unwrap();
        let (before, after) = (verdict(example), verdict(exported(example)));
        for key in ["game", "status", "turn_count", "position", "winner"] {
            assert_eq!(before[key], after[key], "{key} of {}", game["id"]);
        }
        assert_eq!(warnings(&after), [""; 0], "{}", game["id"]);
    }
}

#[test]
fn tags_take_the_forms_of_the_standard() {
    let pgn =
        exported("[A-é \"1\"]\n[SetUp \"0\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"]\n1. Rh8+ *");
    assert!(
        pgn.contains("[A__ \"1\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n[SetUp \"1\"]\n"),
        "{pgn}"
    );
    for (written, marker) in
        [("0-0", "*"), ("White wins", "1-0"), ("+:-", "*"), ("0-1 (time)", "0-1")]
    {
        let pgn = exported(&format!("[Result \"{written}\"]\n1. e4 e5\n"));
        let tags = format!("[Result \"{marker}\"]\n[OriginalResult \"{written}\"]\n");
        assert!(pgn.contains(&tags) && pgn.ends_with(&format!("e5 {marker}\n\n")), "{pgn}");
    }
}

#[test]
fn a_date_is_written_as_far_as_it_is_certain() {
    let dates = [
        ("5 March 2004", "2004.03.05", false),
        ("Mar. 5th, 2004", "2004.03.05", false),
        ("2004-3-5", "2004.03.05", false),
        ("05.03.2004", "2004.03.05", false),
        ("3/25/2004", "2004.03.25", false),
        ("2004", "2004.??.??", false),
        ("?", "????.??.??", false),
        ("05/03/2004", "2004.??.??", true),
        ("5-7 March 2004", "2004.03.??", true),
        ("last spring", "????.??.??", true),
    ];
    let pgn =
        exported(&dates.map(|(date, ..)| format!("[Date \"{date}\"]\n\n1. e4 *\n\n")).concat());
    assert_eq!(pgn.matches("[Event ").count(), dates.len());
    for (game, (written, standard, is_kept)) in pgn.split("[Event ").skip(1).zip(dates) {
        assert!(game.contains(&format!("[Date \"{standard}\"]")), "{game}");
        assert_eq!(game.contains(&format!("[OriginalDate \"{written}\"]")), is_kept, "{game}");
    }
}

#[test]
fn a_comment_is_wrapped_but_for_a_command_s_quoted_text() {
    assert_eq!(
        moves("[Event \"?\"]\n1. e4 {a   [%foo \"a   b\"]} *"),
        "1. e4 {a [%foo \"a   b\"]} *"
    );
    let pgn = exported(&format!("[Event \"?\"]\n1. e4 ; {}\ne5 *", "a } b ".repeat(40)));
    assert!(pgn.lines().all(|line| line.len() < 80) && !pgn.contains(';'), "{pgn}");
}
