//! Descriptive notation, and games among a book's notes. `cases/books/` has more layouts.

use serde_json::Value;

use crate::common::{Folder, assert_fault, assert_legal, run, verdict, verdicts, warnings};

/// A table of these moves, which ` | ` separates.
fn table(moves: &str) -> String {
    let moves: Vec<&str> = moves.split(" | ").collect();
    let row = |(pair, number): (&[&str], usize)| {
        format!("    {number:2}. {:26}   {}\n", pair[0], pair.get(1).unwrap_or(&""))
    };
    moves.chunks(2).zip(1..).map(row).collect()
}

fn game(moves: &str) -> String {
    format!("GAME 1\n\n{}", table(moves))
}

fn on(verdict: &Value, cell: &str) -> String {
    verdict["position"]["cells"][cell].as_str().unwrap_or_default().to_owned()
}

fn pgn(text: &str) -> String {
    run(&["normalize", "--format", "pgn", "-"], text).stdout.replace('\n', " ")
}

/// A board in boxes, from its ranks in FEN's letters.
fn boxed(ranks: &str) -> String {
    let cells = |c: char| match c.to_digit(10) {
        Some(count) => "   |".repeat(count as usize),
        None => format!(" {}{}|", c.to_ascii_uppercase(), if c.is_lowercase() { '*' } else { ' ' }),
    };
    let frame = format!("  {}+\n", "+---".repeat(8));
    let rank = |rank: &str| format!("  |{}\n{frame}", rank.chars().map(cells).collect::<String>());
    format!("\n{frame}{}\n", ranks.split('/').map(rank).collect::<String>())
}

const OPENING: &str = "P-K4 | P-K4 | Kt-KB3 | Kt-QB3 | B-B4 | B-B4 | P-B3 | Kt-B3 | P-Q4 | PxP";

#[test]
fn every_spelling_of_a_move_is_that_move() {
    for knight in [
        "Kt-KB3",
        "KKt-B3",
        "N--KB3",
        "S - K B 3",
        "KT to KB3",
        "K's Knight to B's 3d square.",
        "Kt. to King's Bishop's third",
        "Kt (on KKt1) to B3",
        "Kt-(KKt sq)B3",
        "Kt K B 3 !",
        "Kt-KB3 (best.)[A]",
        "Kt-f3",
        "Ktg1-f 3",
        "Kt-g1-f3",
    ] {
        let found = assert_legal(game(&format!("P-K4 | P-K4 | {knight} | P-Q3")));
        assert_eq!((on(&found, "f3"), warnings(&found)), ("N".into(), vec![]), "{knight}");
    }
    let race = "P-KR4 | P-KKt4 | PxP | P-KB4";
    for passing in ["PxP e.p.", "P. takes P. (in passing).", "P takes P en pas", "PxP(B5)"] {
        let moves = format!("{race} | {passing} | P-QR3 | PxP | P-R4");
        for (promotion, piece) in
            [("PxB", "Q"), ("PxB(Kt)", "N"), ("P. takes B., becoming a R.", "R")]
        {
            let found = assert_legal(game(&format!("{moves} | {promotion}")));
            assert_eq!(on(&found, "f8"), piece, "{passing} {promotion}");
        }
    }
    let vague =
        assert_legal(game("K. B. P. one. | K. P. two. | K. Kt. P. two. | Q. mates. | Resigns."));
    assert_eq!(vague["ending"], "checkmate");
}

#[test]
fn descriptive_moves_are_read_in_pgn_and_json_and_old_letters_among_new() {
    let pgn = assert_legal("[Event \"?\"]\n\n1. P-K4 P-KB3 2. Q-R5 ch P-Kt3 3. Q Kt-B3 *\n");
    assert_eq!(on(&pgn, "c3"), "N");
    let turns = r#"[{"text": "P. to K's 4th."}, {"text": "Q. Kt. to B's 3d."}]"#;
    let json = format!(r#"{{"format": "scoresheet/1", "game": "chess", "turns": {turns}}}"#);
    assert_eq!(on(&assert_legal(json), "c6"), "n");
    assert_eq!(on(&assert_legal("Chess\n\n1. e4 e5\n2. Ktf3 d6\n"), "f3"), "N");
}

#[test]
fn a_wing_is_where_a_piece_began() {
    // The knights cross over, and then each can reach d4.
    let crossed = "Kt-KB3 | P-QR3 | Kt-Q4 | P-R4 | Kt-Kt3 | P-KR3 | Kt-B3 | P-R4 | Kt-K4 | P-QKt3 | \
        Kt-Kt5 | P-KKt3 | Kt-B3 | P-QB3";
    let found = assert_legal(game(&format!("{crossed} | KKt-Q4")));
    assert_eq!((on(&found, "b3"), on(&found, "f3")), (String::new(), "N".into()));
    assert_eq!(warnings(&assert_legal(game("P-K4 | P-K4 | QKt-K2"))), ["false-mark"]);
}

#[test]
fn readings_are_followed_until_play_settles_them() {
    let open = "P-K4 | P-K4 | Kt-B3 | P-Q3";
    assert_eq!(warnings(&assert_legal(game(open))), ["ambiguous-turn"]);
    for (next, left) in [("Kt-Q5", "g1"), ("KtxP", "b1")] {
        let found = assert_legal(game(&format!("{open} | {next}")));
        assert_eq!((on(&found, left), warnings(&found)), ("N".into(), vec![]));
    }
}

#[test]
fn a_fault_says_what_the_words_ask_for() {
    let fault = |last: &str, rule| assert_fault(game(&format!("{OPENING} | {last}")), 11, rule);
    assert!(fault("RPxP", "no-capture").contains("no pawn of"));
    fault("BxQ", "no-capture");
    fault("Q. mates.", "unreachable");
    for misprint in ["KR-KI", "Kt-P", "BxKtQ", "Q. K. to K's sq.", "R - K l", "B. takse P."] {
        let found = verdict(game(&format!("{OPENING} | {misprint} | P-Q3")));
        assert_eq!(
            (&found["status"], &found["fault"]["text"]),
            (&"unreadable".into(), &misprint.into())
        );
    }
    assert_fault(game("P-K4 | P-K4 | Kt-KB3 | Castels | B-B4 | B-B4"), 4, "syntax");
}

#[test]
fn a_quoted_move_never_joins_the_game() {
    for note in [
        "6 P to KR3 is preferable.",
        "B. 6. P-KR3.",
        "6. P-KR3, P-Q3; 7. O-O",
        "Some would have waited here, and chosen the quiet and modest move\n6. P-KR3.",
        "    6. P-KR3, followed by Castles, is slower.",
        "    4. P-Q3      P-Q3\n    5. B-K3      B-Kt3\n    6. K-K8      K-K8",
        "[Footnote A: Or else\n\n    6. P-KR3     P-Q3]",
    ] {
        let found = assert_legal(format!("{}\n{note}\n\n     6. PxP     B-Kt5ch\n", game(OPENING)));
        assert_eq!((&found["turn_count"], on(&found, "h2")), (&12.into(), "P".into()), "{note}");
        assert_eq!(warnings(&found), [""; 0], "{note}");
    }
}

#[test]
fn moves_that_are_not_checked_are_named() {
    let skipped = assert_legal(game(OPENING) + "\nA move each follows.\n\n    7. B-Q2    BxBch\n");
    assert_eq!(warnings(&skipped), ["unread-moves"]);
    assert_eq!(verdict(game("P-K4 | P-K4 | Kt-KB3 |  | B-B4 | B-B4"))["status"], "incomplete");
    let unread = assert_legal(game(OPENING) + "  ~~ 6. PxP      B-Kt5ch\n");
    assert_eq!(warnings(&unread), ["unread-moves"]);
    let running = assert_legal("1. P-K4 P-K4 2. N-KB3 N-QB3. Then came 3. B-N5 P-QR3 4. B-R4.\n");
    assert_eq!(warnings(&running), ["unread-moves"]);
    let side_line =
        "\nOr:\n\n    5. P-Q3    P-Q3\n\nand then\n\n    6. B-K3    BxB\n    7. BPxB    B-K3\n";
    assert_eq!(warnings(&verdict(game(OPENING) + side_line)), ["unknown-start"]);
    let undotted = "1. P-K4 P-K4\n2. N-KB3\n\nA note.\n\n2. N-QB3\n3. B-N5 P-QR3\n";
    assert_eq!(assert_legal(undotted)["turn_count"], 6);
    let misnumbered = "\nA note.\n\n    2. PxP    B-Kt5ch\n\nA note.\n\n    7. B-Q2    BxBch\n";
    let found = assert_legal(game(OPENING) + misnumbered);
    assert_eq!((&found["turn_count"], warnings(&found)[0]), (&14.into(), "move-number"));
}

#[test]
fn an_example_whose_start_is_unknown_is_never_illegal() {
    let ending = table("P-QR4 | P-QR4 | P-Kt4 | PxP | K-B4");
    for above in
        ["[Illustration]\n", "White has the better ending.\n", &boxed("8/8/8/4k3/8/8/8/4K2R")]
    {
        for flags in [&[][..], &["--game", "chess"]] {
            let text = format!("EXAMPLE 3\n\n{above}\n{ending}");
            let found = run(&[&["verify", "--format", "json", "-"], flags].concat(), text).one();
            assert_eq!(found["status"], "unsupported", "{above}");
            assert_eq!(warnings(&found), ["unknown-start"]);
        }
    }
    assert_eq!(verdict(format!("GAME 3\n\n{ending}"))["status"], "illegal");
    assert_eq!(verdict(format!("Lantern Chess\n\n{}", table(OPENING)))["status"], "unsupported");
}

#[test]
fn an_example_starts_from_the_diagram_that_it_names() {
    let [first, second] = ["4k3/8/8/8/8/8/8/4K2R", "2k5/8/1Q2K3/8/8/8/8/8"].map(boxed);
    let moves = table("Q. to Q. R's 7th. | K. to Q's sq. | Q. to Kt's 8th. (mate.)");
    let found =
        assert_legal(format!("See Diagram 2.\n\n{moves}\n  No. 1.\n{first}\n  No. 2.\n{second}"));
    assert_eq!(found["ending"], "checkmate");
}

#[test]
fn odds_footnotes_and_boxed_diagrams_serve_any_notation() {
    let rows = "1. e4[A] e5\n2. Nf3 Nc6\n";
    for (odds, cell) in [
        ("(Remove White's Q. R. from the Board.)", "a1"),
        ("Played at the odds of a Knight.", "b1"),
        ("At the odds of the pawn and move.", "f7"),
        ("Black plays without his king's rook.", "h8"),
    ] {
        assert_eq!(on(&assert_legal(format!("Chess\n\n{odds}\n\n{rows}")), cell), "", "{odds}");
    }
    let prose = assert_legal(format!("Chess\n\nWhite gives the queen for a mate.\n\n{rows}"));
    assert_eq!(on(&prose, "d1"), "Q");

    let board = boxed("r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R");
    let text = format!(
        "Chess\n\n{rows}{board}  Diagram 1\n\n3. Bb5 a6\n\n[Footnote A: Or\n\n1. d4 d5\n2. Kd3]\n"
    );
    let found = assert_legal(&text);
    assert_eq!((&found["turn_count"], &found["diagrams"][0]["after_turn"]), (&6.into(), &5.into()));
    assert!(pgn(&text).contains("1. e4 {Or 1. d4 d5 2. Kd3}"), "{}", pgn(&text));
}

#[test]
fn a_book_in_the_notation_of_today_is_followed_alike() {
    let opening = game("e4 | e5 | Nf3 | Nc6 | Bc4 | Bc5 | c3 | Nf6 | d4 | exd4 | cxd4");
    let note =
        "\nUsual, {41} though after 6. O-O, Nxe4;\n7. cxd4, d5 is played.\n\n[Illustration]\n\n";
    let text = format!(
        "{opening}{note}     6. ........     Bb4+ =   {{43}}\n     7. Bd2 !    Bxd2 (ch.)\n"
    );
    assert_eq!(assert_legal(&text)["turn_count"], 14);
    let mended = run(&["repair", "--print", "-"], text.replace("Bb4", "Bb5")).stdout;
    assert_eq!(mended, text);

    let example = format!("Chess\n\n[Illustration]\n\n{}", table("Qh5+ | Kg8 | Qf7+ | Kh8"));
    assert_eq!(warnings(&verdict(example)), ["unknown-start"]);
    for rows in [
        "1 e4   e5\n2 Nf3\n\n2 f4 is bolder.\n\n2          Nc6\n3 Bb5   a6\n",
        "1. e4   1. e5\n2. Nf3   2. Nc6\n3. Bb5   3. a6\n",
    ] {
        assert_eq!(assert_legal(format!("Chess\n\n{rows}"))["turn_count"], 6, "{rows}");
    }
}

#[test]
fn a_diagram_of_a_quoted_line_accuses_nobody() {
    let board = boxed("r1bqk2r/pppp1ppp/2n2n2/2b1P3/2Bp4/2P2N2/PP3PPP/RNBQK2R");
    let with =
        |note: &str| verdict(format!("{}\n{note}\n{board}    6. PxP    B-Kt5ch\n", game(OPENING)));
    assert_eq!(warnings(&with("Some prefer 6. P-K5.")), ["stray-diagram"]);
    assert_eq!(with("Now White takes back.")["diagrams"][0]["status"], "mismatch");
}

#[test]
fn a_book_becomes_pgn_with_its_notes_and_players() {
    let text = format!(
        "GAME 2. GIUOCO PIANO\n\n(Havana, 1913)\n\nWhite: D. Ann. Black: J. R. Bo.\n\n{}\n\
        Best, as the {{41}} centre\nfalls.\n\n    6. PxP !    Resigns.\n\nCHAPTER II\n\nOther matters.\n",
        table(OPENING)
    );
    let written = pgn(&text);
    for part in [
        r#"[Event "GAME 2. GIUOCO PIANO"] [Site "Havana"] [Date "1913.??.??"]"#,
        r#"[White "D. Ann"] [Black "J. R. Bo"] [Result "1-0"]"#,
        "exd4 {Best, as the centre falls.} 6. cxd4 $1",
    ] {
        assert!(written.contains(part) && !written.contains("matters"), "{written}");
    }
}

#[test]
fn a_correction_keeps_the_spelling_of_the_book() {
    let dotted = "P. to K's 4th. | P. to K's 4th. | Kt. to K. B's 3d. | P. to Q's 3d. | \
        P. to Q's 4th. | P. takes P. | Kt. takes P. | Kt. to K. B's 3d. | B. to K. Kt's 5th. | B. to K's 2d.";
    let algebraic = "P-e4 | P-e5 | Kt-f3 | P-d6 | P-d4 | Pxd4 | Ktxd4 | Kt-f6 | Kt-b5 | P-a6";
    for (moves, right, wrong) in [
        (dotted, "Kt. to K. B's 3d.  ", "K. to K. B's 3d.  "),
        (dotted, "B. to K. Kt's 5th.", "B. to K. Kt's 8th."),
        (OPENING, "P-Q4", "P-Q7"),
        (OPENING, "Kt-KB3", "Kt-KBE"),
        (algebraic, "Ktxd4", "Bxd4"),
    ] {
        let folder = Folder::with(&[("book.txt", &game(moves).replacen(right, wrong, 1))]);
        let found = folder.run(&["repair", "--format", "json", "book.txt"], "").one();
        let mut edits = found["repairs"].as_array().unwrap().iter().map(|it| &it["edits"][0]);
        let restores = |edit: &Value| {
            wrong.replacen(edit["from"].as_str().unwrap(), edit["to"].as_str().unwrap(), 1) == right
        };
        assert!(edits.any(restores), "{wrong}: {found}");
        assert_legal(folder.run(&["repair", "--print", "book.txt"], "").stdout);
    }
}

#[test]
fn a_slip_in_the_foot_of_the_longer_column_is_mended() {
    let columns = "1 P to K4      P to K4       4 B takes Kt   QP takes B\n\
        2 Kt to KB3    Kt to QB3     5 Castles      P to B3\n3 B to Kt5     P to QR6\n";
    let mended = run(&["repair", "--print", "-"], format!("GAME 1\n\n{columns}")).stdout;
    assert_eq!(assert_legal(mended)["turn_count"], 10);
}

#[test]
fn the_text_of_a_whole_book_reads_back() {
    let unknown = format!("EXAMPLE 1\n\n[Illustration]\n\n{}\n", table("K-B4 | K-Q3 {"));
    let books = std::fs::read_dir(crate::common::root().join("tests/cases/books")).unwrap();
    let folder = Folder::with(&[("0.txt", &unknown)]);
    for path in books.map(|entry| entry.unwrap().path()) {
        folder.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    let gist = |verdict: &Value| (verdict["status"].clone(), verdict["position"].clone());
    let before: Vec<_> =
        folder.run(&["verify", "--format", "json", "."], "").json().iter().map(gist).collect();
    for notation in ["standard", "descriptive"] {
        let text =
            folder.run(&["normalize", "--format", "text", "--notation", notation, "."], "").stdout;
        assert_eq!(verdicts(text).iter().map(gist).collect::<Vec<_>>(), before, "{notation}");
    }
}

#[test]
fn text_that_opens_with_pgn_loses_no_later_record() {
    let games = "[Event \"?\"]\n\n*\n\n[Event \"?\"]\n[Variant \"Othello\"]\n\n1. f5 f6 *\n";
    let text = run(&["normalize", "--format", "text", "-"], games).stdout;
    let found: Vec<Value> = verdicts(&text).iter().map(|it| it["game"].clone()).collect();
    assert_eq!(found, ["chess", "othello"], "{text}");
}

#[test]
fn descriptive_text_is_as_brief_as_stays_unambiguous() {
    let write = |text: &str| {
        run(&["normalize", "--format", "text", "--notation", "descriptive", "-"], text)
    };
    let moves =
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. d4 exd4 5. O-O d5 6. Nbd2 (6. exd5) dxe4 7. Bxc6+";
    let written = write(&format!("[Event \"?\"]\n\n{moves} *\n")).stdout;
    let words: Vec<&str> = written.split_whitespace().skip_while(|word| *word != "1.").collect();
    let brief = "1. P-K4 P-K4 2. Kt-KB3 Kt-QB3 3. B-Kt5 Kt-B3 4. P-Q4 PxP 5. O-O P-Q4 \
        6. QKt-Q2 ( PxP ) PxP 7. BxKtch";
    assert_eq!(words.join(" "), brief);
    let threat =
        write("[Event \"?\"]\n\n1. e4 e5 2. Nf3 (2. Bc4 -- 3. Qh5 Nf6 (3... g6)) *\n").stdout;
    assert!(threat.contains("( B-B4 -- Q-R5 Kt-KB3 ( P-KKt3 ) )"), "{threat}");

    let faulty = write("Chess\n\n1. e4 e5\n2. Ke3 a6\n");
    assert!(faulty.stderr.contains("only a game of chess with no fault"), "{faulty:?}");
    assert_eq!(verdict(faulty.stdout)["fault"]["turn"], 3);
    assert_eq!(run(&["normalize", "--notation", "descriptive", "-"], "1. e4").code, 2);
}

#[test]
fn random_games_read_back_from_descriptive_text_with_no_doubt() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut play = || {
        let (mut board, mut line) =
            (cozy_chess::Board::default(), "position startpos moves".to_owned());
        for _ in 0..random.usize(20..240) {
            let mut moves = Vec::new();
            board.generate_moves(|some| {
                moves.extend(some);
                false
            });
            let Some(mv) = random.choice(moves) else { break };
            line += &format!(" {mv}");
            board.play(mv);
        }
        format!("ucinewgame\n{line}\n")
    };
    let games: String = (0..40).map(|_| play()).collect();
    let written = run(&["normalize", "--format", "text", "--notation", "descriptive", "-"], &games);
    assert_eq!(written.stderr, "");
    let gist = |verdict: &Value| (verdict["position"].clone(), warnings(verdict).join(" "));
    let [before, after] =
        [&games, &written.stdout].map(|text| verdicts(text).iter().map(gist).collect::<Vec<_>>());
    assert_eq!((after.len(), after), (40, before));
}

#[test]
fn a_manuscript_in_algebraic_keeps_its_notes_heading_and_players() {
    let page = "Chess\n\nGame 7\n\nMorphy - Brunswick\n\nParis, 1858\n\nA short game.\n\n\
        1. e4 e5 2. Nf3 d6 3. d4 Bg4?\n\nA weak move, as the game\nwill show.\n\n\
        4. Bc4 is also played.\n\n4. dxe5 Bxf3 5. Qxf3\n\nThe pawn could take too.\n\n\
        5... dxe5 1-0\n\nSo much for that.\n";
    let written = pgn(page);
    for part in [
        r#"[Event "Game 7"] [Site "Paris"] [Date "1858.??.??"]"#,
        r#"[White "Morphy"] [Black "Brunswick"]"#,
        "Bg4 $2 {A weak move, as the game will show.} {4. Bc4 is also played.} 4. dxe5",
        "5. Qxf3 {The pawn could take too.} 5... dxe5 1-0",
    ] {
        assert!(written.contains(part), "{part}\n{written}");
    }
    assert_eq!(written.matches('{').count(), 3, "{written}");

    let folder = Folder::with(&[("page.txt", &page.replace("Qxf3", "Qxf4"))]);
    folder.run(&["repair", "--accept", "page.txt"], "");
    let corrected = folder.run(&["normalize", "--format", "pgn", "page.txt"], "").stdout;
    assert_eq!(corrected.replace('\n', " "), written);
}

#[test]
fn prose_stays_with_its_row_in_an_unknown_game() {
    let page = "Lantern Chess\n\n1. e4 e5\n2. d4 d5\n\nNow the lamp is lit.\n\n3. Lf3 Lc6\n";
    let rows = &run(&["normalize", "-"], page).one()["rows"];
    assert_eq!(rows[1]["comments"][0], "Now the lamp is lit.", "{rows}");
}

#[test]
fn two_names_are_the_players_only_where_nothing_says_otherwise() {
    let white = |above: &str| {
        verdict(format!("Chess\n\n{above}\n\n1. e4 e5\n2. Nf3 d6\n"))["tags"]["White"].clone()
    };
    assert_eq!(white("Game 2: A.B. - C.D."), "A.B.");
    assert_eq!(white("Ann vs. Bo, 2004"), "Ann");
    assert_eq!(white("Ann - Bo\n\nWhite: Bo\nBlack: Ann"), "Bo");
    assert_eq!(white("[Illustration]\n\nGAME 1\n\nWhite: Ann   Black: Bo"), "Ann");
    assert_eq!(white("Ann - Bo\n\nThat game is lost, but here is another."), Value::Null);
    assert_eq!(white("Philidor Defence - Main Variation"), Value::Null);
}

#[test]
fn a_side_line_in_brackets_is_checked_if_it_plainly_replaces_the_move_before() {
    let page = |bracket: &str| format!("Chess\n\n1. e4 e5\n2. Nf3 d6?! {bracket}\n3. d4 Bg4\n");
    for (bracket, word, column) in [
        ("(2... Nc5)", "Nc5", 19),
        ("(2...Nc6 3. Bb6)", "Bb6", 25),
        ("(2. ... Nc6 3.Bb5 a4)", "a4", 31),
    ] {
        let verdict = assert_legal(page(bracket));
        assert_eq!(warnings(&verdict), ["illegal-variation"], "{bracket}");
        let warning = &verdict["warnings"][0];
        assert!(
            warning["text"] == word && warning["line"] == 4 && warning["column"] == column,
            "{warning}"
        );
    }
    for bracket in [
        "(2... Nc6 3. Bb5 a6)",
        "(Nc5)",
        "(3. Bb6)",
        "(2. Bb6)",
        "(2... Nc6 4. Bb6)",
        "(2... Nc6 Bb6)",
        "(2... Nc5 is not allowed)",
        "{2... Nc5}",
    ] {
        assert!(warnings(&assert_legal(page(bracket))).is_empty(), "{bracket}");
    }
}

#[test]
fn an_example_with_an_unknown_start_is_no_missing_game() {
    let page = format!("[Illustration]\n\n{}", table("R-K8 ch | K-R2 | Q-B5 ch | P-Kt3"));
    assert_eq!(
        run(&["verify", "--quiet", "-"], page).stdout,
        "1 record: 0 legal, 1 unsupported\n1 warning\n1 record not checked, since the start is unknown\n"
    );
}
