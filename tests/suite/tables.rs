//! Games in tables, in an engine's input, and in other programs' JSON.

use serde_json::{Value, json};

use crate::common::{Folder, run, verdict, verdicts};

/// Each record's game, status and number of turns.
fn outcomes(text: &str) -> Vec<String> {
    let outcome = |it: &Value| {
        format!("{} {} {}", it["game"], it["status"], it["turn_count"]).replace('"', "")
    };
    verdicts(text).iter().map(outcome).collect()
}

/// Files with one game of four turns, whose third is `MOVE`.
const SHAPES: [&str; 17] = [
    "id,moves\n1,e4 e5 MOVE Nc6\n",
    "\u{feff}Club games;;\r\n;;\r\nWhite;Moves;Black\r\n\"Bo; Jr\";\"1. e4 e5 2. MOVE Nc6\";Ann\r\n;;\r\n",
    "white\tgame_moves\nBo\te4 e5 MOVE Nc6",
    "id,pgn\n1,\"[Event \"\"A, B\"\"]\n\n1. e4 e5\n2. MOVE Nc6 *\"\n",
    "id,moves\n1,\"['e4', 'e5', 'MOVE', 'Nc6']\"\n",
    "id,w1,b1,w2,b2,w3\n7,e4,e5,MOVE,Nc6,\n",
    "Move,White,Black\n1,e4,e5\n2,MOVE,Nc6\n",
    "No.\tWhite\tTime\tBlack\tTime\n1.\te4\t3\te5\t4\n2.\tMOVE\t5\tNc6\t1\n",
    "game_id,ply,san\nx,1,e4\nx,2,e5\nx,3,MOVE\nx,4,Nc6\n",
    "[\"e4\", \"e5\",\n \"MOVE\", \"Nc6\"]\n",
    "['e4', 'e5', 'MOVE', 'Nc6']",
    "{\"id\": \"q7\", \"variant\": \"standard\", \"moves\": \"e4 e5 MOVE Nc6\", \"clock\": {\"initial\": 60}}\n",
    "[{\"moves\": [\"e4\", \"e5\", \"MOVE\", \"Nc6\"]}]",
    "{\"games\": [\n{\"pgn\": \"[White \\\"J\\u00f6\\\"]\\n\\n1. e4 e5 2. MOVE Nc6 *\\n\", \"fen\": \"8/8/8/8/8/8/8/K6k w - -\"}]}",
    "position startpos moves e2e4 e7e5 MOVE b8c6\n",
    "position startpos moves e2e4 e7e5\nMOVE b8c6\n",
    "12 >A(0): position startpos moves e2e4\n13 <A(0): bestmove e7e5\n14 >A(0): position startpos moves e2e4 e7e5 MOVE b8c6\n",
];

#[test]
fn a_fault_has_its_place_in_the_file_and_is_repaired_there() {
    for shape in SHAPES {
        assert_eq!(outcomes(&shape.replace("MOVE", "g1f3")), ["chess legal 4"], "{shape}");
        let faulty = shape.replace("MOVE", "g1f4");
        let before = &shape[..shape.find("MOVE").unwrap()];
        let place =
            [before.split('\n').count(), 1 + before.rsplit('\n').next().unwrap().chars().count()];
        let fault = &verdict(&faulty)["fault"];
        assert_eq!(json!([fault["line"], fault["column"]]), json!(place), "{shape}");
        let repaired = run(&["repair", "--print", "-"], &faulty).stdout;
        assert_eq!(outcomes(&repaired), ["chess legal 4"], "{repaired}");
        assert_eq!(
            repaired.bytes().zip(faulty.bytes()).filter(|(a, b)| a != b).count(),
            1,
            "{repaired}"
        );
    }
}

#[test]
fn a_repair_that_would_change_the_cells_is_refused() {
    let list = "[\"e4\", \"e5\", \"Nf3\", \"Nf3\", \"Nc6\", \"Bb5\", \"a6\", \"Ba4\", \"Nf6\", \"O-O\", \"Be7\"]";
    let run = run(&["repair", "--print", "-"], list);
    assert!(run.stderr.contains("by hand") && run.code == 2 && run.stdout == list, "{run:?}");
}

#[test]
fn other_fields_are_tags_and_may_name_the_game() {
    let table = "game,white,result,Opening name,fen,moves\n\
        Gomoku,Ann,,,,h8 i9 h9\n\
        12,\"Bo \"\"B\"\"\",0-1,Fool's,,f3 e5 g4 Qh4#\n\
        Lantern Chess,,,,,e4 e5\n\
        13,,,,7k/8/8/8/8/8/8/KR6 w - - 0 1,Rb8+\n";
    assert_eq!(outcomes(table)[..2], ["gomoku legal 3", "chess legal 4"]);
    let all = verdicts(table);
    assert_eq!(
        all[1]["tags"],
        json!({"White": "Bo \"B\"", "Result": "0-1", "game": "12", "Opening_name": "Fool's"})
    );
    assert_eq!([&all[2]["status"], &all[3]["status"]], ["unsupported", "legal"]);
    assert_eq!([&all[3]["source"]["record"], &all[3]["source"]["lines"][0]], [4, 5]);

    let server = r#"{"players": {"white": {"user": {"name": "ann"}}}, "variant": "atomic", "moves": "e4"}
        {"white": "bo", "moves": ""}"#;
    assert_eq!(verdicts(server)[0]["tags"], json!({"Variant": "atomic", "White": "ann"}));
    assert_eq!(outcomes(server)[1], "chess legal 0");
}

#[test]
fn games_of_many_rows_end_where_their_numbers_or_names_do() {
    for table in [
        "n,white,black\n1,e4,e5\n2,Nf3,\n\nn,white,black\n1,d4,d5\n",
        "game,move\na,e4\na,e5\na,Nf3\nb,d4\nb,d5\n",
        "Nr;Weiß;Schwarz\n1;e4;e5\n2;Sf3;Sc6\n1;d4;d5\n",
        "a,e4 e5 Nf3 Nc6\nb,d4 d5 c4 e6\n",
    ] {
        let outcomes = outcomes(table);
        assert!(
            outcomes.len() == 2 && outcomes.iter().all(|it| it.starts_with("chess legal")),
            "{table}{outcomes:?}"
        );
    }
}

#[test]
fn a_row_with_shifted_cells_is_named() {
    let run = run(&["verify", "-"], "white,moves\nAnn,e4 e5\nBo, Jr,d4 d5\nCy,c4 c5\n");
    assert!(
        run.code == 2 && run.stderr.contains(":3: this row has 3 cells where the table has 2"),
        "{run:?}"
    );
}

#[test]
fn a_long_table_or_log_loses_no_game() {
    let note = "x".repeat(200);
    let table = format!("note,moves\n{}", format!("\"{note}\n\",e4 e5\n").repeat(1500));
    let log = format!(
        "position startpos moves e2e4\ninfo {note}\nposition startpos moves e2e4 e7e5\nucinewgame\n"
    );
    for text in [table, log.repeat(1500)] {
        assert_eq!(outcomes(&text), vec!["chess legal 2"; 1500]);
    }
}

#[test]
fn foreign_tables_and_json_in_a_folder_are_passed_over() {
    let folder = Folder::with(&[
        ("game.pgn", "[Event \"?\"]\n\n1. e4 *\n"),
        ("counts.csv", "id,moves,eco\ng1,34,C20\ng2,41,B01\n"),
        ("pairings.csv", "round,white,black\n1,ann1,bo2\n2,bo2,ann1\n"),
        ("monsters.csv", "name,moves\nFig,tackle growl\nElm,ember\n"),
        ("first.csv", "move,count\ne4,100\nd4,80\nc4,20\nNf3,19\n"),
        ("cube.json", r#"{"moves": "R U R' U' F2", "pgn": null}"#),
        ("options.json", r#"{"legal_moves": ["a3", "a4", "b3", "b4", "c3", "c4"], "moves": 20}"#),
        ("book.json", r#"{"moves": [{"san": "e4", "games": 9}, {"san": "d4", "games": 7}]}"#),
        ("names.json", r#"["one", "two"]"#),
        ("protocol.txt", "Send position startpos moves <list> to the engine.\n"),
    ]);
    let run = folder.run(&["verify", "--format", "json", "."], "");
    assert!(run.code == 0 && run.json().len() == 1 && !run.stderr.contains("error"), "{run:?}");
}

#[test]
fn games_side_by_side_are_each_read() {
    let both = ["chess legal 5", "chess illegal 5"];
    assert_eq!(outcomes("A,B\ne4,d4\ne5,d5\nNf3,c4\nNc6,e6\nBb5,Nc4\n"), both);
    assert_eq!(outcomes("No;A;B\n1;e4;d4\n2;e5;d5\n3;Nf3;c4\n4;Nc6;e6\n5;Bb5;Nc4\n"), both);
    let pairs = "No,White,Black,White,Black\n1,e4,e5,d4,d5\n2,Nf3,Nc6,c4,e6\n3,Bb5,,Nc4,\n";
    assert_eq!(outcomes(pairs), both);
    let halves = "No,White,Black,No,White,Black\n1,e4,e5,3,Bb5,a6\n2,Nf3,Nc6,4,Ba4,Nf6\n";
    assert!(run(&["verify", "-"], halves).stderr.contains("goes on in further columns"));
    let advice = "No,Played,Best\n1,e4,d4\n2,e5,c5\n3,Nf3,Nf3\n4,Nc6,Nc3\n";
    assert_eq!(outcomes(advice), ["chess legal 4"]);
}

#[test]
fn the_whole_rows_before_a_failure_to_read_are_judged() {
    let rows = format!("id,Moves\n{}", format!("{},e4 e5\n", "7".repeat(5_000)).repeat(500));
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, rows.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    let (games, options) = (scoresheet::Catalogue::built_in(), scoresheet::ReadOptions::new("-"));
    let stream = games.stream(&packed[..packed.len() - 3], &options).unwrap();
    let (read, failed): (Vec<_>, Vec<_>) = stream.flatten().partition(Result::is_ok);
    assert_eq!((read.len(), failed.len()), (500, 1));
}
