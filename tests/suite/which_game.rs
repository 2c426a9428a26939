//! How a record's game is chosen, and what that costs.

use serde_json::json;

use crate::common::{run, verdict, warnings};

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
