//! Reading SGF: the stored cases, the habits of servers, and where a fault is shown.

use scoresheet::{Catalogue, Entry, ReadOptions, Status, Verdict, Winner};

use crate::cases::{cases, compare};
use crate::common::{Folder, run};

pub const CASES: (&str, &str) = ("sgf", "tests/cases/sgf");
/// Black has just taken a ko on f5.
pub const KO: &str = "(;GM[1]SZ[9];B[de];W[ee];B[ed];W[fd];B[ef];W[ff];B[ai];W[ge];B[fe]";

pub fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    let stream = Catalogue::built_in().stream(text.as_ref(), &ReadOptions::new("-")).unwrap();
    stream.flatten().map(Result::unwrap).collect()
}

fn verdicts(text: impl AsRef<[u8]>) -> Vec<Verdict> {
    entries(text).iter().map(|entry| entry.verdict().into_owned()).collect()
}

#[track_caller]
fn verdict(text: impl AsRef<[u8]>) -> Verdict {
    let [verdict] = verdicts(text).try_into().unwrap();
    verdict
}

/// `ko at 10, 1:68`, with the rule of each warning after it.
fn findings(verdict: &Verdict) -> String {
    let fault = verdict
        .fault
        .iter()
        .map(|it| format!("{} at {}, {}:{}", it.rule, it.turn, it.line, it.column));
    fault.chain(verdict.warnings.iter().map(|it| it.rule.clone())).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_findings(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(findings(&verdict(text)), *expected, "{text}");
    }
}

#[test]
fn every_stored_case_gets_its_verdict() {
    let verdicts = run(&["verify", "--format", "json", CASES.1], "").json();
    for (path, expected) in cases(CASES) {
        let own = verdicts.iter().filter(|verdict| verdict["source"]["path"] == *path);
        compare(&path, &own.cloned().collect::<Vec<_>>(), &expected, &[]);
    }
}

#[test]
fn a_fault_is_shown_at_its_property() {
    assert_findings(&[
        (&format!("{KO}\n;C[now] W[ee])"), "ko at 10, 2:9"),
        ("(;SZ[9];B[aa];W[ss])", "no-such-cell at 2, 1:15"),
        ("(;B[aa]\n;W[bb][cc])", "syntax at 2, 2:2"),
        ("(;B[aa];W[bb]\n oops ;B[cc])", "syntax at 3, 2:2"),
        ("(;B[aa];W[bb]\n;B[cc]\n\n", "syntax at 4, 2:6"),
        ("(;B[aa]\n;W[bb]C[never\nclosed", "syntax at 3, 2:8"),
        ("(;B[aa](;W[bb]);B[cc])", "syntax at 3, 1:16"),
        ("(;GM[1]\nSZ[53];B[aa])", "bad-setup at 1, 2:1"),
        ("(;GM[11]\nSZ[27];B[aa])", "bad-setup at 1, 2:1"),
        ("(;SZ[9];B[aa];W[bb]\n;AB[c!];B[dd])", "bad-setup at 3, 2:2"),
        ("(;B[aa];W[aa];B[c?])", "occupied at 2, 1:9"),
        ("(;B[aa];W[resign]\n;B[cc])", "game-over at 2, 2:2"),
        ("(;GM[4];B[hh];B[ii])", "out-of-turn at 2, 1:15"),
        ("(;GM[4];B[hh];W[])", "wrong-action at 2, 1:15"),
        ("(;GM[511];B[jj];W[aa];W[bb];W[cc])", "too-many-moves at 2, 1:29"),
        ("(;GM[511];B[jj];W[aa];W[b", "syntax at 2, 1:24"),
    ]);
}

#[test]
fn habits_earn_a_warning_at_most() {
    assert_findings(&[
        ("(EV[No semicolon];B[aa](W[bb])(;W[cc]))", ""),
        (";GM[1];B[aa])", ""),
        ("(SiZe[9];Black[aa])", ""),
        ("\u{feff}(;KM[375]KM[]TM[3h]ZZ[1][2];;B[R16];W[pass];B[tt];)", ""),
        ("(;GM[1]\u{a0};B[aa]\r\n;W[bb])\u{1a}", ""),
        ("(;C[g.h. [3k]: hi];B[aa])", "sgf-syntax"),
        ("(;B[aa];W[bb])\n;B[cc];W[dd])", "unread-moves"),
        ("(;B[aa];AB[cc];B[dd];PL[B];B[ee])", "setup-in-play"),
        ("(;B[aa];AE[aa])", "setup-in-play"),
        (
            "(;B[aa](;W[bb])(;W[aa])(;W[c?])(;AB[c!]))",
            "illegal-variation; illegal-variation; illegal-variation",
        ),
        ("(;B[aa](;C[the end])(;W[aa]))", "illegal-variation"),
        ("(;(;AB[aa];W[bb])(;AB[bb];W[aa])(;C[no move]))", ""),
        ("(;RE[B+R];B[aa];W[bb];B[resign])", "wrong-result"),
        ("(;HA[2];W[aa])", "gap"),
    ]);
}

#[test]
fn the_result_names_a_seat() {
    let cases = [
        ("RE[B+];B[aa]", Some(Winner::First), "claimed"),
        ("RE[white wins];B[aa]", Some(Winner::Second), "claimed"),
        ("RE[Black+Resign];W[aa]", Some(Winner::Second), "resignation"),
        ("RE[W+R]HA[2]AB[aa][bb]", Some(Winner::First), "resignation"),
        ("RE[Jigo];B[aa]", Some(Winner::Draw), "claimed"),
        ("RE[Void];B[aa]", None, "unfinished"),
        ("RE[1-0];B[aa]", None, "unfinished"),
        (";B[aa];W[forfeit]", Some(Winner::First), "resignation"),
        (";B[aa];RE[W+0.5]", Some(Winner::Second), "claimed"),
        ("GM[11]RE[B+R];B[a1];W[swap-sides];W[b2]", Some(Winner::First), "resignation"),
    ];
    for (nodes, winner, ending) in cases {
        let verdict = verdict(format!("(;{nodes})"));
        assert_eq!((verdict.winner, &*verdict.ending.to_string()), (winner, ending), "{nodes}");
    }
    assert_eq!(verdict("Go\n\n1. q16 d4\n2. d16 q4\nW+3.5\n").winner, Some(Winner::Second));
}

#[test]
fn othello_keeps_its_colours_and_its_set_up() {
    const STUCK: &str = "(;GM[2]AB[a1][c3]AW[b1][c4]PL[B];B[c1]";
    assert_findings(&[
        ("(;GM[2];B[f5];B[f6])", "out-of-turn at 2, 1:15"),
        ("(;GM[2];W[f4])", "out-of-turn at 1, 1:9"),
        ("(;GM[2];B[f5];W[PA];B[d3])", "pass at 2, 1:15"),
        ("(;GM[2]AB[a1][a3]AW[b1][b3];B[c1];B[c3])", ""),
        ("(;GM[2]AB[a1][a3]AW[b1][b3];B[c1];W[--];B[c3];W[])", ""),
        ("(;GM[2]AB[a1][a3]AW[b1][b3];B[c1];W[c3])", "out-of-turn at 2, 1:35"),
        (&format!("{STUCK};W[c2])"), ""),
        ("(;GM[2]SZ[6];B[e4];AW[f5][a1];B[c2])", "setup-in-play"),
        ("(;GM[Othello]BO[4 ---- -O*- -*O- ----];)", "bad-setup at 1, 1:14"),
    ]);
    let white_first = verdict("(;GM[Othello]BO[4 O*-- ---- ---- ---- O]W[c1/1.5/2];)");
    assert_eq!(white_first.sides.first.as_deref(), Some("white"));
    assert_eq!((white_first.status, white_first.winner), (Status::Legal, Some(Winner::First)));
}

#[test]
fn a_broken_game_costs_no_other() {
    let good = "(;\nPB[A]PW[B]\n;B[aa];W[bb])\n";
    let broken =
        ["(;\nPB[C]PW[D]\n;B[aa]\n", "(;\nPB[C]PW[D]\n;B[aa]C[cut\n", "(;PB[C];B[aa] x [)] )\n"];
    for game in broken {
        let statuses: Vec<Status> =
            verdicts([good, game, good].concat()).iter().map(|it| it.status).collect();
        assert_eq!(statuses, [Status::Legal, Status::Unreadable, Status::Legal], "{game}");
    }
    // Games that share their opening have their players in the variations.
    assert_eq!(verdicts("(;GM[1];B[aa]\n(;PB[A]PW[B]W[bb])\n(;GN[2]W[cc]))").len(), 1);
}

#[test]
fn each_game_has_its_own_encoding() {
    let names: [(&[u8], &str, &str); 6] = [
        (b"CA[Big5]PB[\xA5\x5C\xA4\xD2]", "功夫", ""),
        (b"CA[cp932]PB[\x95\x5C]", "表", ""),
        (b"CA[Shift_JIS]PB[\xE8\xA1\xA8]", "表", ""),
        (b"PB[\xC9mile Jos\xE9]", "Émile José", "encoding"),
        (b"CA[UTF-8]PB[\xE9\xBB\x91\xE6\x96\xB9\xE9\x80]", "黑方\u{FFFD}", "encoding"),
        (b"PB[\xA4\x40\xA4\x47\xA5\x5C]", "一二功", "encoding"),
    ];
    let text = names.map(|(root, ..)| [b"(;", root, b";B[aa];W[bb])"].concat()).concat();
    let verdicts = verdicts(text);
    assert_eq!(verdicts.len(), names.len());
    for (verdict, (_, name, warning)) in verdicts.iter().zip(names) {
        assert_eq!((verdict.tags.get("PB"), &*findings(verdict)), (Some(name), warning));
        assert_eq!(verdict.turn_count, Some(2));
    }
    let wide = "\u{feff}(;PB[表]\r\n;B[aa];W[aa])".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(findings(&verdict(wide.collect::<Vec<_>>())), "occupied at 2, 2:8");
}

#[test]
fn sgf_is_found_in_pages_and_mail_beside_other_records() {
    let games = |text: &[u8]| -> Vec<String> {
        verdicts(text)
            .iter()
            .map(|it| format!("{} {}", it.game.as_deref().unwrap(), findings(it)))
            .collect()
    };
    let page = "<html><h1>Chess</h1><p>1. e4 e5 2. Nf3 Nc6</p>\n<p>(;GM[1]<br>\n;B[aa]&nbsp;;W[aa])</p></html>";
    assert_eq!(games(page.as_bytes()), ["chess ", "go occupied at 2, 3:14"]);
    let notes = "Nice one (; see below.\n\n(;GM[1];B[aa])\n\nChess\n\n1. e4 e5 2. Nf3 Nc6\n";
    assert_eq!(games(notes.as_bytes()), ["go ", "chess "]);
    assert_eq!(games(b"[Event \"?\"]\n\n1. e4 e5 *\n\n(;GM[1];B[aa])\n"), ["chess ", "go "]);
    assert_eq!(games(b"You wrote:\n> (;GM[1]\n> ;B[aa]\n> ;W[aa])\n"), ["go occupied at 2, 4:4"]);
    let post = "# Go\n\n(;PB[b];B[aa](;W[aa])(;W[bb]))\n\n# Chess\n\n1. **e4** e5 [b]2. Nf3[/b]\n";
    assert_eq!(games(post.as_bytes()), ["go occupied at 2, 3:16", "chess "]);
    let hidden = run(&["verify", "-"], "<html><p>Go</p>\n<div data-wgo='(;GM[1];B[aa])'></div>");
    assert!(hidden.stderr.contains("-:2: SGF in a script or an attribute"), "{}", hidden.stderr);
    let mail = b"From: a@example.org\nSubject: game\nMIME-Version: 1.0\n\
        Content-Type: application/x-go-sgf\n\n(;CA[Shift_JIS]PB[\x95\x5C]\n;B[aa];W[aa])\n";
    assert_eq!(games(mail), ["go occupied at 2, 7:8"]);
}

#[test]
fn the_flag_overrides_the_game_and_an_unknown_one_is_named() {
    let renju = "(;GM[1]SZ[15];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])";
    let verdict = run(&["verify", "--format", "json", "--game", "gomoku", "-"], renju).one();
    assert_eq!((&verdict["game"], &verdict["winner"]), (&"gomoku".into(), &"first".into()));
    let unknown = "(;GM[6];W[31hefe])(;SO[littlegolem]EV[twixt.ch];B[aa])";
    let summary = run(&["verify", "-"], unknown).stdout;
    assert!(
        summary.contains("SGF game 6") && summary.contains("Little Golem game twixt"),
        "{summary}"
    );
}

#[test]
fn a_slipped_point_is_repaired_in_the_file_and_by_the_errata() {
    let board = "\n$$ +-------+\n$$ | . . . |\n$$ | . X O |\n$$ | . X . |\n$$ +-------+\n";
    let game = |point: &str| {
        [
            b"(;SZ[3]CA[Shift_JIS]C[\x95\x5C]\r\n;B[bb];White[",
            point.as_bytes(),
            b"]C[x];B[bc])",
            board.as_bytes(),
        ]
        .concat()
    };
    for slip in ["bb", "ca", "cz", "c?"] {
        let folder = Folder::with(&[]);
        folder.write("game.sgf", game(slip));
        assert_eq!(folder.run(&["repair", "--print", "game.sgf"], "").bytes, game("cb"), "{slip}");
        assert_eq!(folder.run(&["repair", "--accept", "game.sgf"], "").code, 0);
        let verdict = folder.run(&["verify", "--format", "json", "game.sgf"], "").one();
        assert_eq!(
            (&verdict["status"], &verdict["errata"]),
            (&"legal".into(), &"corrected".into())
        );
    }
    let open = run(&["repair", "-"], "(;SZ[9];B[ee];W[ee])").stdout;
    assert!(open.contains("corrections fit equally well"), "{open}");
}

#[test]
fn a_correction_keeps_the_spelling_of_its_file() {
    let cases = [
        ("(;GM[Othello]B[F5//1]W[F7/2/3];)", 2, "f7", "f6", "(;GM[Othello]B[F5//1]W[F6/2/3];)"),
        ("(;GM[511];B[j10];W[i9j10])", 2, "j10", "k9", "(;GM[511];B[j10];W[i9k9])"),
        ("(;GM[4];B[aa];B[aa];W[bb])", 2, "x:a1", "", "(;GM[4];B[aa];W[bb])"),
        (
            "(;SO[littlegolem]EV[hex];W[aa];W[cc])",
            2,
            "",
            "b2",
            "(;SO[littlegolem]EV[hex];W[aa];B[bb];W[cc])",
        ),
    ];
    for (text, turn, from, to, mended) in cases {
        let folder = Folder::with(&[("game.sgf", text)]);
        folder.run(&["repair", "--accept", "--pick", "1", "game.sgf"], "");
        let errata = folder.read("scoresheet.toml");
        let (head, _) = errata.split_once("edits = ").unwrap();
        let edits = format!("edits = [{{ turn = {turn}, from = \"{from}\", to = \"{to}\" }}]\n");
        folder.write("scoresheet.toml", head.to_owned() + &edits);
        assert_eq!(folder.run(&["repair", "--print", "game.sgf"], "").stdout, mended);
    }
}

#[test]
fn the_same_moves_by_other_players_or_rules_are_no_copy() {
    let copies = |roots: [&str; 2]| {
        let text = roots.map(|root| format!("(;{root};B[aa];W[bb];B[cc];W[dd])\n")).concat();
        run(&["verify", "--format", "json", "-"], text).json()[0]["copies"]
            .as_array()
            .map_or(0, Vec::len)
    };
    assert_eq!(copies(["PB[Ann]", "PB[Ann]KM[6]"]), 1);
    for roots in [["PB[Ann]", "PB[Bo]"], ["", "RU[NZ]"], ["AB[ee]", "AB[ff]"]] {
        assert_eq!(copies(roots), 0, "{roots:?}");
    }
}

#[test]
fn a_point_that_slips_far_is_found_on_a_large_board() {
    // Rows of black and white stones in turn, each with an empty row below it.
    let point = |turn: usize| [turn / 2 % 19, turn / 38 * 4 + turn % 2 * 2];
    let game = |slipped: usize| {
        let node = |turn: usize| {
            let letters =
                point(if turn == 100 { slipped } else { turn }).map(|it| (b'a' + it as u8) as char);
            format!(";{}[{}{}]", ["B", "W"][turn % 2], letters[0], letters[1])
        };
        let row = |row: usize| format!("$$ |{} |\n", ["X", ".", "O", "."][row % 4].repeat(19));
        let edge = format!("$$ +{}+\n", "-".repeat(19));
        format!(
            "(;{})\n$$\n{edge}{}{edge}",
            (0..190).map(node).collect::<String>(),
            (0..19).map(row).collect::<String>()
        )
    };
    let shown = run(&["verify", "-"], game(188)).stdout;
    assert!(shown.contains("with `n11` for `t3`") && shown.contains("diagram matches"), "{shown}");
}
