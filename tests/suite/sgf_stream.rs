//! Long SGF: the fast path against the general one, chunks, and the limits.

use scoresheet::{Catalogue, Entry, Error, Format, ReadOptions, Status};

use crate::sgf::{KO, entries};
use crate::sgf_export::normalized;

fn read(text: &[u8], fast_path: bool) -> Vec<Result<Entry, Error>> {
    let mut options = ReadOptions::new("-");
    options.fast_path = fast_path;
    Catalogue::built_in().stream(text, &options).unwrap().flatten().collect()
}

/// Mostly a short game of Go on a small board, with now and then something odd in it.
fn random_game(random: &mut fastrand::Rng) -> String {
    const ROOTS: [&str; 12] = [
        "",
        "",
        "GM[1]",
        "RU[Japanese]",
        "RU[NZ]RE[B+R]",
        "HA[2]",
        "HA[2]AB[aa:ba]",
        "PL[W]",
        "AW[bb]AE[bb]",
        "GM[4]",
        "GM[11]",
        "SO[littlegolem]",
    ];
    const ODDITIES: [&str; 20] = [
        ";B[]",
        ";W[tt]",
        ";AB[cc]",
        ";PL[W]",
        "C[a]",
        "C[[a] b]",
        "[aa]",
        " x ",
        ";",
        "(",
        ")(",
        "SZ[2]",
        "RU[AGA]",
        ";W[resign]",
        "White[aa]",
        ";B[b2]",
        ";B[zz]",
        "C[\\",
        ")",
        "TR[aa][bb]",
    ];
    let mut game = format!("(;FF[4]{}SZ[{}]", ROOTS[random.usize(..ROOTS.len())], random.u8(4..7));
    let first = random.usize(..8) / 7;
    for turn in 0..random.usize(..12) {
        let point: String = [(); 2].map(|()| random.char('a'..='d')).iter().collect();
        game += &format!(";{}[{point}]", ["B", "W"][(first + turn) % 2]);
        game += ODDITIES.get(random.usize(..10 * ODDITIES.len())).unwrap_or(&"");
    }
    let open = game.matches('(').count().saturating_sub(game.matches(')').count());
    game + &")".repeat(open) + "\n"
}

fn random_games(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| random_game(&mut random)).collect()
}

#[test]
fn the_fast_path_passes_only_what_the_general_one_finds_clean() {
    let text = random_games(1_000);
    let [fast, general] = [true, false].map(|fast_path| read(text.as_bytes(), fast_path));
    assert_eq!(fast.len(), general.len());
    let mut passed = 0;
    for (fast, general) in fast.iter().flatten().zip(general.iter().flatten()) {
        let verdict = general.verdict();
        if fast.took_fast_path() {
            assert_eq!(
                (verdict.status, &verdict.warnings[..]),
                (Status::Legal, &[][..]),
                "{verdict:?}"
            );
            passed += 1;
        }
        assert_eq!(fast.verdict(), verdict);
    }
    assert!(passed > 100, "only {passed} games took the fast path");
}

#[test]
fn random_games_are_written_stably() {
    assert!(normalized(random_games(300)).len() > 10_000);
}

#[test]
fn games_keep_their_numbers_and_lines_across_chunks() {
    let comment = "(;B[aa\\])\n".repeat(400);
    for root in ["GM[1]", "EV[x]"] {
        let game = format!("(;{root}C[{comment}];B[aa])\n");
        let text = format!("{}{KO}\n;W[ee])", game.repeat(80));
        let entries = entries(text);
        let verdict = entries[80].verdict();
        assert_eq!((verdict.source.record, entries.len()), (Some(81), 81));
        assert_eq!(verdict.fault.as_ref().unwrap().line, 80 * 401 + 2);
        assert!(entries[..80].iter().all(Entry::took_fast_path));
        assert_eq!(entries[79].verdict().source.lines[0], 79 * 401 + 1);
    }
}

#[test]
fn only_variations_count_as_depth_and_a_small_stack_is_enough() {
    let work = || {
        let nested = format!("(;SZ[2]{}{}", "(;B[](;W[]".repeat(600), ")".repeat(1_201));
        assert_eq!(entries(&nested)[0].verdict().turn_count, Some(1_200));
        let forks = |depth: usize| {
            format!("(;SZ[2]{}{}\n", "(;B[])(;B[];W[]".repeat(depth), ")".repeat(depth + 1))
        };
        let read = read((forks(1_000) + &forks(1_001) + "(;B[aa])").as_bytes(), true);
        assert_eq!(read[0].as_ref().unwrap().write(Format::Sgf).matches('(').count(), 2_001);
        assert!(read[1].as_ref().is_err_and(|error| error.to_string().contains("1,000 deep")));
        assert_eq!(read[2].as_ref().unwrap().status(), Status::Legal);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_few_bytes_that_stand_for_too_many_points_are_refused() {
    let rectangles = format!("(;SZ[52];B[aa]{})", ";AB[aa:ZZ]".repeat(10_000));
    let forks = format!("(;SZ[52];B[aa];AE[aa:ZZ]{})", "(;W[bb])".repeat(10_000));
    for tree in [rectangles, forks] {
        let read = read((tree + "(;B[aa])").as_bytes(), true);
        assert!(read[0].as_ref().is_err_and(|error| error.to_string().contains("500,000 nodes")));
        assert_eq!(read[1].as_ref().unwrap().status(), Status::Legal);
    }
}

#[test]
fn the_games_after_one_that_is_too_long_keep_their_lines() {
    let (game, lines) = ("(;GM[1]SZ[5];B[aa])\r\n", 3 << 20);
    let text = format!("{game}(;GM[1]C[{}])\r\n{game}", "long\r\n".repeat(lines));
    let found = read(text.as_bytes(), true);
    let [Ok(_), Err(refusal), Ok(last)] = &found[..] else { panic!("{} found", found.len()) };
    assert!(refusal.line() == Some(2) && refusal.to_string().contains("16 MiB"), "{refusal}");
    assert_eq!(last.verdict().source.lines[0], lines + 3);
}
