//! From a message back to the turn, the record and the post.

use scoresheet::{Catalogue, ReadOptions};
use serde_json::{Value, json};

use crate::common::{run, verdict, verdicts};

#[test]
fn a_fault_has_the_number_that_its_author_gave_the_turn() {
    let from_move_40 = "[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 40\"]\n\n40... Kd7 41. Ke2 Kd5 *";
    for (text, turn, number) in [
        ("Chess\n\n1. e4 e5\n2. Nf4 Nc6\n", 3, json!("2.")),
        ("Chess\n\n1. e4 e5\n2. Nf3 Nc5\n", 4, json!("2...")),
        ("[Event \"?\"]\n\n1. e4 {open} 1... e4 *", 2, json!("1...")),
        (from_move_40, 3, json!("41...")),
        ("Progressive Chess\n\n1. e4\n2. d5 d:e4\n3. Nc3 N:e4 Bb6\n", 3, json!("3.")),
        ("[Event \"?\"]\n\ne4 e5 Nf4 *", 3, Value::Null),
    ] {
        let fault = &verdict(text)["fault"];
        assert_eq!((&fault["turn"], &fault["number"]), (&json!(turn), &number), "{text}");
    }
    for format in ["text", "sarif"] {
        let output = run(&["verify", "--format", format, "-"], from_move_40).stdout;
        assert!(output.contains("41... Kd5 (turn 3): "), "{output}");
    }
}

#[test]
fn a_fault_inside_a_turn_is_drawn_on_the_board_just_before_its_move() {
    let text = "Progressive Chess\n\n1. e4\n2. d5 d:e4\n3. Nc3 N:e4 Ne6\n";
    let output = run(&["verify", "-"], text).stdout;
    assert!(output.contains("-:5:13") && output.contains("before 3. Ne6 (turn 3):"), "{output}");
    let rank = |digit| output.lines().find(|line| line.ends_with(digit)).unwrap();
    assert!(rank("  4").contains('N') && rank("  1").matches('N').count() == 1, "{output}");
}

#[test]
fn records_are_numbered_in_whatever_order_batches_are_read() {
    let comment = "so ".repeat(3000);
    let pgn = |second| format!("[Event \"?\"]\n\n1. e4 {{{comment}}} {second} *\n\n");
    let json = |format| {
        let record = json!({"format": format, "game": "chess", "comments": [comment], "turns": []});
        format!("{record}\n")
    };
    let pgn = [pgn("e5"), pgn("e4"), pgn("e5 1-0\n\nA word.\n\n1. d4"), pgn("d5")].concat();
    let json = [json("scoresheet/1").repeat(4), json("scoresheet/9")].concat();
    for text in [pgn.repeat(12), json.repeat(12)] {
        let games = Catalogue::built_in();
        let stream = games.stream(text.as_bytes(), &ReadOptions::new("in")).unwrap();
        let number = |entry: scoresheet::Entry| entry.verdict().source.record.unwrap();
        let read = |batch: scoresheet::Batch| batch.map(|it| it.ok().map(number)).collect();
        let batches: Vec<_> = stream.collect();
        let backwards: Vec<Vec<_>> = batches.into_iter().rev().map(read).collect();
        assert!(backwards.len() > 2);
        let numbers: Vec<_> = backwards.into_iter().rev().flatten().collect();
        assert_eq!(numbers.len(), 60);
        assert!(numbers.iter().zip(1..).all(|(number, nth)| number.is_none_or(|it| it == nth)));
        let chosen = run(&["verify", "--format", "json", "--jobs=3", "--record=54", "-"], &text);
        assert_eq!(chosen.one()["source"]["record"], 54);
    }
}

#[test]
fn a_post_and_a_page_give_their_web_address() {
    let game = "Chess&lt;br>1. e4 e5&lt;br>2. Nf4 Nc6";
    let page = |head: &str| format!("<html><head>{head}</head><body>{}", game.replace("&lt;", "<"));
    let atom = |links: &str| {
        let entry = format!("<entry>{links}<content type='html'>{game}</content></entry>");
        format!("<feed><link href='https://example.org/'/>{entry}</feed>")
    };
    let replies = "<link rel='replies' href='https://example.org/c'/>";
    let social = "<meta property='og:url' content='https://example.org/og'>";
    let address = json!("https://example.org/p?a=1&copy=2");
    for (text, url) in [
        (atom(&format!("{replies}<link href='https://example.org/p?a=1&amp;copy=2'/>")), &address),
        (atom(replies), &Value::Null),
        (atom("<link rel='alternate' href='javascript://%0Aalert(1)'/>"), &Value::Null),
        (
            format!(
                "<rss><item><link>\n https://example.org/p?a=1&amp;copy=2 </link><description>{game}</description></item></rss>"
            ),
            &address,
        ),
        (
            page(&format!("{social}<LINK REL=Canonical HREF='https://example.org/p?a=1&copy=2'>")),
            &address,
        ),
        (page(social), &json!("https://example.org/og")),
    ] {
        assert_eq!(&verdict(&text)["source"]["url"], url, "{text}");
    }
}

#[test]
fn a_message_leads_to_the_post_and_to_the_record() {
    let post = |name: &str, second: &str| {
        let head = format!("<title>{name}</title><link href='https://example.org/{name}'/>");
        format!(
            "<entry>{head}<content type='text'>Chess\n\n1. e4 e5\n2. {second} Nc6\n</content></entry>"
        )
    };
    let feed = format!("<feed>{}{}</feed>", post("Monday", "Nf3"), post("Tuesday", "Nf4"));
    let output = run(&["verify", "-"], &feed).stdout;
    assert!(output.contains("in \"Tuesday\", https://example.org/Tuesday, --record 2"), "{output}");
    assert_eq!(
        run(&["verify", "--format", "json", "--record", "2", "-"], &feed).one(),
        verdicts(&feed)[1]
    );
}
