//! How a record's game is chosen, and what that costs.

use serde_json::{Value, json};

use crate::common::{assert_legal, root, run, verdict, verdict_with_rules, verdicts, warnings};

const ROWS: &str = "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n";

fn replays(text: &str) -> usize {
    let stderr = run(&["--count-replays", "verify", "--format", "json", "-"], text).stderr;
    stderr.rsplit_once("replays: ").unwrap().1.trim().parse().unwrap()
}

#[test]
fn a_record_whose_game_is_named_is_replayed_once() {
    let diagram = ". . . k K . . .\n".repeat(8);
    for text in [
        format!("Chess\n\n{ROWS}"),
        format!("Chess\n\n{diagram}\n{ROWS}\n{diagram}\n4. Ba4 Nf6\n\n{diagram}"),
        format!("Chess\n\n{ROWS}6. Ba4 Nf6\n"),
        format!("Chess\n\n{ROWS}4. Ba5\n"),
        format!("[Event \"?\"]\n\n{ROWS}4. Ba5 *\n"),
        ROWS.to_owned(),
    ] {
        assert_eq!(replays(&text), 1, "{text}");
    }
}

#[test]
fn a_record_with_no_title_is_replayed_only_as_games_whose_notation_parses_it() {
    let elections = replays("We played this.\n\n1. 111   222 333\n2. 213   311\n");
    assert!((1..=4).contains(&elections), "{elections}");
}

#[test]
fn a_fault_under_an_inferred_game_says_that_it_was_inferred() {
    let verdict = verdict(format!("We played this.\n\n{ROWS}4. Ba4 Nf6\n5. O-O Be6\n"));
    assert_eq!(
        (&verdict["fault"]["turn"], warnings(&verdict)),
        (&json!(10), vec!["inferred-game"])
    );
}

/// Legal in Progressive Orthodox Chess, which follows both knights.
const AMBIGUOUS: &str = "1. d4 d5\n2. Nf3 Nf6\n3. e3 e6\n4. Nd2 c5\n5. Ngf3 Nc6\n";
const TAG: &str = "[Event \"Club\"]\n\n";
const OTHELLO: &str = "1. f5 d6\n2. c3 d3\n3. c4 f4\n4. f6 g5\n5. e6 c5\n";

/// A verdict's game, status and faulty turn.
fn brief(verdict: &Value) -> String {
    let word = |key: &str| verdict[key].as_str().unwrap_or("-");
    let turn = verdict["fault"]["turn"].as_u64().map(|turn| format!(" {turn}"));
    format!("{} {}{}", word("game"), word("status"), turn.unwrap_or_default())
}

#[track_caller]
fn assert_judged(text: impl AsRef<str>, expected: &str) {
    assert_eq!(brief(&verdict(text.as_ref())), expected, "{}", text.as_ref());
}

#[test]
fn a_variant_never_excuses_a_slip() {
    for head in ["Chess\n\n", "", "We played this.\n\n", "Hastings 1895\n\n", TAG] {
        assert_judged(format!("{head}{AMBIGUOUS}"), "chess illegal 7");
    }
    assert_judged(format!("{TAG}1. e4 e5 2. Nf6 *"), "chess illegal 3");
    assert_judged("Chess\n\n1. d4\n2. d5\n3. Nf3\n4. Nf6\n5. Nd2\n6. e6\n", "chess illegal 5");
    assert_judged("Reversi\n\n1. d3 e4\n2. d5 e5\n3. f4 c3\n", "reversi illegal 1");
    assert_judged(format!("Reversi\n\n{OTHELLO}"), "othello legal");
}

#[test]
fn rows_that_are_series_overrule_chess() {
    for head in ["Chess\n\n", TAG] {
        assert_judged(format!("{head}1. e4\n2. e5 d5\n3. Nc3 Nf3 d3\n"), "progressive-chess legal");
    }
}

#[test]
fn under_a_heading_that_may_be_a_title_play_decides() {
    let broken = AMBIGUOUS.replace("e3 e6", "Qa5 Kh4");
    for head in ["Tidewater\n\n", "Chess\n\nTidewater\n\n"] {
        assert_judged(format!("{head}{ROWS}"), "chess legal");
        assert_judged(
            format!("{head}{}", AMBIGUOUS.replace("Nd2 c5\n5. Ngf3", "Nbd2 c4\n5. Be2")),
            "chess illegal 8",
        );
        assert_judged(format!("{head}{broken}"), "- unsupported");
        assert_judged(format!("{head}1. e4 e5\n2. Nf4 Nc6\n"), "- unsupported");
        assert_judged(format!("{head}{OTHELLO}"), "othello legal");
    }
}

#[test]
fn a_player_may_have_a_variants_name() {
    assert_judged(
        format!("Capablanca - Alekhine\n\n{ROWS}4. Ba4 Nf6\n5. O-O Be7\n"),
        "chess legal",
    );
}

#[test]
fn an_unsupported_record_tells_its_verdict_in_its_likely_game() {
    let page = format!("Lantern Chess\n\n{AMBIGUOUS}");
    for text in [run(&["normalize", "-"], &page).stdout, page] {
        let verdict = verdict(text);
        assert_eq!(brief(&verdict), "- unsupported");
        assert_eq!(brief(&verdict["likely"]), "chess illegal 7");
    }
}

#[test]
fn tagged_pgn_is_chess_whatever_stands_above_it_unless_its_moves_are_not() {
    for above in ["Lantern Chess", "Riverside Chess Club", "POC", "Othello"] {
        assert_judged(format!("{above}\n\n{TAG}{AMBIGUOUS}*"), "chess illegal 7");
    }
    assert_judged(format!("{TAG}{OTHELLO}*"), "othello legal");
    assert_judged(
        format!("Capablanca Chess\n\n{TAG}1. Nh3 Nh6 2. j4 j5 3. Ad3 *"),
        "capablanca-chess legal",
    );
    assert_judged(format!("{TAG}1. q16 d4 2. r4 d16 3. c3 c4 4. p3 r14 *"), "- unsupported");
}

#[test]
fn servers_have_many_names_for_chess() {
    let game =
        |variant: &str, fen: &str| format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n1. d4 *\n");
    let odds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1";
    for name in ["Odds Chess", "wild/2", "From Position", "blitz"] {
        assert_judged(game(name, odds), "chess legal");
    }
    assert_judged(game("wild/23", odds), "- unsupported");
    let shuffled = "nrbknbrq/pppppppp/8/8/8/8/PPPPPPPP/NRBKNBRQ w GBgb - 0 1;";
    assert_judged(game("From Position", shuffled), "chess960 legal");
    assert_judged(game("", ""), "chess legal");
    let own = verdict_with_rules("id = 'odds-chess'\nextends = 'chess'", game("Odds Chess", odds));
    assert_eq!(brief(&own), "odds-chess legal");
}

#[test]
fn a_size_tag_gives_the_board_and_survives_every_format() {
    let pgn = "[Variant \"Gomoku\"]\n[Size \"19x19\"]\n\n1. j10 k11 2. p16 s18 *\n";
    assert_judged(pgn.replace("19x19", "15"), "gomoku illegal 3");
    for format in ["json", "pgn", "text"] {
        assert_legal(run(&["normalize", "--format", format, "-"], pgn).stdout);
    }
}

#[test]
fn a_rule_file_takes_no_record_whose_title_or_diagram_says_otherwise() {
    let rules = "id = 'mine'\nextends = 'gomoku'\nboard = { size = 9 }";
    let game = |text: String| verdict_with_rules(rules, text)["game"].clone();
    let stones = "1. a1 c2\n2. b7 c3\n3. h2 d4\n";
    assert_eq!(game(format!("We played this.\n\n{stones}")), "mine");
    assert_eq!(game(format!("Othello\n\n{stones}")), "othello");
    assert_eq!(game(format!("Lantern Go\n\n{stones}")), Value::Null);
    let board = ". . . . . . . . . . . .\n".repeat(12);
    assert_eq!(game(format!("We played this.\n\n{stones}\n{board}")), Value::Null);
}

#[test]
fn a_record_with_words_and_no_turns_is_never_legal() {
    let stored =
        verdict(r#"{"format":"scoresheet/1","game":"gomoku","rows":[{"text":"two words"}]}"#);
    assert_eq!(
        (brief(&stored), &stored["fault"]["line"]),
        ("gomoku unreadable 1".into(), &json!(1))
    );
    for title in ["Chess", "Gomoku", "Othello", "Iqishiqi"] {
        let all = verdicts(format!("{title}\n\n1. dd pp\n2. dp pd\n3. qf nc\n"));
        assert_eq!(
            all.iter().map(|it| &it["status"]).collect::<Vec<_>>(),
            ["unreadable"],
            "{title}"
        );
    }
}

#[test]
fn a_faulty_record_of_a_variant_is_not_blamed_under_its_parents_rules() {
    for (id, turn) in [("paint-gun-chess", 6), ("sas-fences", 27)] {
        let text =
            std::fs::read_to_string(root().join(format!("corpus/published/{id}-1.txt"))).unwrap();
        assert_judged(text.split_once('\n').unwrap().1, &format!("{id} illegal {turn}"));
    }
}

#[test]
fn a_named_only_game_is_never_inferred() {
    let rules = "id = 'twice'\nextends = 'othello'\nnamed-only = true";
    let folder = crate::common::Folder::with(&[("twice.toml", rules)]);
    let game_of = |page: &str| {
        let args = ["verify", "-", "--format", "json", "--rules", "twice.toml"];
        folder.run(&args, page).one()["game"].clone()
    };
    let moves = "1. f5 d6\n2. c3 d3\n3. c4 f4\n4. f6 f3\n";
    assert_eq!(game_of(&format!("Twice\n\n{moves}")), "twice");
    assert_ne!(game_of(moves), "twice");
}

#[test]
fn reversi_may_start_from_the_cross_either_way_round() {
    for (moves, game) in [("f5 d6\n2. c3 d3", "othello"), ("f4 d3\n2. c6 d6", "mirrored-reversi")] {
        let text = format!("Reversi\n\n1. {moves}\n");
        let verdict = crate::common::run(&["verify", "-", "--format", "json"], &text).one();
        assert_eq!((&verdict["game"], &verdict["status"]), (&game.into(), &"legal".into()));
    }
}

#[test]
fn one_legal_turn_on_a_known_board_proves_no_game() {
    let row = |number| format!("x . . . . . . . . . . . .  {number}\n");
    let board: String = (1..=13).map(row).collect();
    let page = format!(
        "1. a7   d3 f6\n2. d9   k7 b1\n3. g4   b12 m10\n\na b c d e f g h i j k l m\n{board}"
    );
    assert_eq!(verdict(page)["status"], "unsupported");
}

#[test]
fn a_whole_game_of_othello_is_not_the_gomoku_that_it_would_win_by_chance() {
    let transcript = "d3c3f5d2c2f4g3b1d1e6f6c6b2g6e3a1b4f2d6c4c5b5a2e2h7b3a4f3c7b7a5h6f1d7b8h8b6g4e8a8\
                      h5a7a6a3e7c1g7d8c8g2g1h1h3g8e1f7g5f8h4h2\n";
    assert_judged(transcript, "othello legal");
}

#[test]
fn a_name_that_is_set_like_an_unknown_title_is_another_title() {
    let title = |between: &str| {
        let page =
            format!("Wizard Chess\n\n1. c3 d4\n2. cxd4 Wc4\n\n{between}\n\n1. d4 d5\n2. d6 c4\n");
        verdicts(page)[1]["source"]["title"].clone()
    };
    assert_eq!(title("Trap Four"), "Trap Four");
    assert_eq!(title("Game 2"), "Wizard Chess");
    assert_eq!(title("Ann Miller\n\nShe sent us one more of these."), "Wizard Chess");
}
