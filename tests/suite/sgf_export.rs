//! `normalize --format sgf` loses nothing, is stable, and makes no faulty record sound.

use scoresheet::{Entry, Format};

use crate::cases::cases;
use crate::common::{root, run};
use crate::sgf::{CASES, entries};

const GO: &str = "(;GM[1]FF[4]CA[UTF-8]SZ[19]";

fn written(entries: &[Entry], format: Format) -> String {
    entries.iter().map(|entry| entry.write(format)).collect()
}

/// The SGF of a text, which gives the same verdicts and the same bytes again, also by way of JSON.
#[track_caller]
pub fn normalized(text: impl AsRef<[u8]>) -> String {
    let summary = |entry: &Entry| {
        let it = entry.verdict().into_owned();
        (
            it.game,
            it.status,
            it.turn_count,
            it.position,
            it.winner,
            it.fault.map(|it| (it.turn, it.rule)),
        )
    };
    let read = entries(text);
    let sgf = written(&read, Format::Sgf);
    for again in [entries(&sgf), entries(written(&read, Format::Json))] {
        assert_eq!(written(&again, Format::Sgf), sgf);
        assert!(again.iter().map(summary).eq(read.iter().map(summary)), "{sgf}");
    }
    sgf
}

#[test]
fn every_stored_case_is_stable() {
    for (path, _) in cases(CASES) {
        assert!(normalized(std::fs::read(root().join(path)).unwrap()).starts_with('('));
    }
}

#[test]
fn a_tree_in_the_normal_form_stays_as_it_is() {
    let trees = [
        "AP[a\\:b:1]GN[x\\]y\\\\]ZZ[1]AB[aa][bb]AW[cc]C[root]TR[aa]ZZ[2]\n;B[dd]BL[1]C[one\ntwo]LB[aa:a:b][bb\\::c];;N[x];W[])",
        "\n(;B[aa]C[a];W[bb]\n(;B[cc])\n(;C[none])\n(;AB[dd]C[set];W[ee]))\n(;B[bb];W[c?];AB[c!]))",
        "\n(;AB[aa]C[first];W[bb])\n(;AW[aa]PL[W];W[cc]\n(;AE[aa])\n(;B[dd])))",
        "AB[aa]C[step 1]\n;AE[aa]AW[bb]C[step 2];B[cc];AB[dd]PL[B]C[edit];B[ee];B[ff];AE[cc]TW[cc])",
        "\n;B[aa]\n(;C[the end])\n(;W[bb];B[resign]C[why]))",
        "\n;B[aa];W[aa];W[ZZ];B[c?];W[resign];B[bb]C[all is kept])",
        "PB[A]\n;B[aa]\n(;W[bb])\n (;W[cc]GM[1]PB[C]PW[D]))",
        "\n;B[aa];W[ba];B[ca];W[da];B[ea];W[fa];B[ga];W[ha];B[ia];W[ja]\n;B[ka]C[zero\u{200b}width])",
    ];
    let others = [
        "(;GM[511]FF[4]CA[UTF-8]SZ[19]\n;B[jj];W[aa]C[half]\n(;W[bb];B[cc];B[dd])\n(;W[cc];B[ee];B[ff]))",
        "(;GM[2]FF[4]CA[UTF-8]SZ[8]AB[a1][a3]AW[b1][b3]\n;B[c1];W[]C[stuck]\n(;B[c3];W[])\n(;B[h8]))",
        "(;GM[11]FF[4]CA[UTF-8]SZ[5:4]\n;B[a1];W[swap-sides];W[b2];B[])",
    ];
    for tree in trees.map(|tree| format!("{GO}{tree}")).iter().map(|it| &**it).chain(others) {
        assert_eq!(normalized(tree), format!("{tree}\n"));
    }
}

#[test]
fn habits_are_written_as_the_standard_has_them() {
    let cases = [
        ("(;PlayerBlack[a\\\nb\nc]AB[aa:ba]B[R16](;W[tt]AW[cc]))", format!("{GO}PB[ab c]AB[aa][ba]\n;B[qd];AW[cc];W[])")),
        ("(;HA[2];B[pd];B[dp]C[two];W[aa];RE[B+R])", format!("{GO}HA[2]RE[B+R]AB[pd][dp]\n;C[two];W[aa])")),
        ("(;HA[2];AB[pd][dp];W[aa];W[bb]C[[3k]: hi])", format!("{GO}HA[2]AB[pd][dp]\n;W[aa];W[bb]C[[3k\\]: hi])")),
        ("(;HA[2];B[pd];B[dp]PL[W];W[aa])", format!("{GO}HA[2]PL[W]AB[pd][dp]\n;W[aa])")),
        ("(;;AE[aa]AP[a\\:b:1];B[aa])", format!("{GO}AP[a\\:b:1]\n;;B[aa])")),
        ("(;CA[gb2312];B[aa] oops)", "(;CA[UTF-8];B[aa] oops)".to_owned()),
        ("(;GM[6];W[31hefe])", "(;GM[6];W[31hefe])".to_owned()),
        (
            "(;SO[littlegolem]EV[hex]SZ[5];W[ab];B[swap];W[cc];B[resign])",
            "(;GM[11]FF[4]CA[UTF-8]SZ[5]SO[littlegolem]EV[hex]\n;B[a2];W[swap-pieces];B[c3];W[resign])".to_owned(),
        ),
        ("(;GM[511];B[j10];W[a1b1])", "(;GM[511]FF[4]CA[UTF-8]SZ[19]\n;B[jj];W[aa];W[ba])".to_owned()),
        ("(;GM[Othello]B[F5//1];)", "(;GM[2]FF[4]CA[UTF-8]SZ[8]\n;B[f5]XG[//1];)".to_owned()),
    ];
    for (text, expected) in cases {
        assert_eq!(normalized(text), expected + "\n");
    }
}

#[test]
fn a_record_from_a_page_is_written_too() {
    let page = "Gomoku\n\nEvent: Club\n\n1. h8! {centre} i9\n2. h9 resigns\n";
    let expected =
        "(;GM[4]FF[4]CA[UTF-8]SZ[15]EV[Club]RE[B+R]\n;B[hh]TE[1]C[centre];W[ii];B[hi])\n";
    assert_eq!(written(&entries(page), Format::Sgf), expected);

    let run = run(&["normalize", "--format", "sgf", "-"], format!("{page}\nChess\n\n1. e4 e5\n"));
    assert_eq!((run.code, &*run.stdout), (2, expected));
    assert!(run.stderr.contains("-:8: the record is Chess"), "{}", run.stderr);
}

#[test]
fn a_fault_that_sgf_cannot_state_stays_a_fault() {
    let faults = [
        r#"{"actions": [{"kind": "drop", "at": "b2", "captures": ["a1"]}]}"#,
        r#"{"text": "b2", "seat": "first"}"#,
        r#"{"text": "[bb]"}"#,
        r#"{"text": "b2 c3"}"#,
    ];
    for turn in faults {
        let json = format!(
            r#"{{"format": "scoresheet/1", "game": "go", "turns": [{{"text": "a1"}}, {turn}]}}"#
        );
        let again = entries(written(&entries(json), Format::Sgf));
        assert_eq!(again[0].verdict().fault.as_ref().map(|fault| fault.turn), Some(2), "{turn}");
    }
}

#[test]
fn text_has_a_pages_names_for_the_tags() {
    let game = "(;GM[1]PB[Ann]PW[Bo]KM[6.5]RE[W+R];B[pd];W[dd];B[pp];W[dp])";
    let text = written(&entries(game), Format::Text);
    assert!(text.starts_with("Go\n\nBlack: Ann\nWhite: Bo\n{KM: 6.5}\n"), "{text}");
    assert!(text.ends_with("2. q4    d4\nW+R\n"), "{text}");
}

#[test]
fn text_and_pgn_keep_the_verdict_of_sgf() {
    let gist = |entry: &Entry| {
        let it = entry.verdict().into_owned();
        (it.game, it.status, it.winner, it.position, it.fault.map(|fault| fault.turn))
    };
    for name in ["handicap.sgf", "setup-in-play.sgf", "suicide.sgf", "dollar-diagram.txt"] {
        let read = entries(std::fs::read(root().join(CASES.1).join(name)).unwrap());
        for format in [Format::Text, Format::Pgn] {
            let texts: Vec<String> = read.iter().map(|entry| entry.write(format)).collect();
            let again = entries(texts.join("\n"));
            assert!(again.iter().map(gist).eq(read.iter().map(gist)), "{}", texts.join("\n"));
        }
    }
}
