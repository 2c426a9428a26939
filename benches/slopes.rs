//! The command's speed on what is not clean PGN: `cargo bench --bench slopes`.

mod common;
#[path = "../tests/suite/random_pgn.rs"]
mod random_pgn;

use common::time;
use divan::Bencher;
use divan::counter::ItemsCount;
use random_pgn::{Style, games, translated};
use scoresheet::{Catalogue, Format, ReadOptions, Record};

const GAMES: usize = 3000;
const VERIFY: &str = "verify --quiet --jobs 1";

fn main() {
    divan::main();
}

fn time_games(bencher: Bencher, games: &[String], arguments: &str) {
    time(bencher.counter(ItemsCount::new(games.len())), &games.concat(), arguments);
}

/// Random play of a game, each written by `write` from its turns.
fn played(id: &str, write: impl Fn(&[String]) -> String) -> Vec<String> {
    let start = Catalogue::built_in().play_on(&Record::new(id)).expect("a built-in game");
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = || {
        let mut play = start.clone();
        let turn = || {
            let action = rng.choice(play.actions())?;
            let text = play.write(std::slice::from_ref(&action));
            play = play.apply(&action)?.finish()?;
            Some(text)
        };
        write(&std::iter::from_fn(turn).take(70).collect::<Vec<_>>())
    };
    // Play through the library is slow, so games are repeated.
    let some: Vec<String> = (0..100).map(|_| game()).collect();
    some.into_iter().cycle().take(GAMES).collect()
}

#[divan::bench(args = ["no check marks", "figurines", "German letters", "long"], sample_count = 10)]
fn untidy(bencher: Bencher, kind: &str) {
    let spelling: fn(&str, &str, &mut fastrand::Rng) -> String = match kind {
        "no check marks" => |san, _, _| san.replace(['+', '#'], ""),
        "figurines" => |san, _, _| translated(san, "♘ ♗ ♖ ♕ ♔"),
        "German letters" => |san, _, _| translated(san, "S L T D K"),
        _ => |_, squares, _| squares.to_owned(),
    };
    let style = Style { spelling: Some(spelling), ..Style::default() };
    time_games(bencher, &games(1, GAMES, style), VERIFY);
}

#[divan::bench(sample_count = 5)]
fn a_fault_in_each_game(bencher: Bencher) {
    let spoil =
        |game: &String| game.rsplit_once(' ').map(|(moves, end)| format!("{moves} Kh9 {end}"));
    let games: Vec<_> = games(1, GAMES, Style::default()).iter().filter_map(spoil).collect();
    time_games(bencher, &games, VERIFY);
}

#[divan::bench(args = ["three-check", "crazyhouse", "atomic"], sample_count = 5)]
fn variants(bencher: Bencher, id: &str) {
    let write = |turns: &[String]| format!("[Variant \"{id}\"]\n\n{} *\n\n", turns.join(" "));
    time_games(bencher, &played(id, write), VERIFY);
}

#[divan::bench(args = ["", " --no-fast-path"], sample_count = 5)]
fn json_lines(bencher: Bencher, flag: &str) {
    let (pgn, options) = (games(1, GAMES, Style::default()).concat(), ReadOptions::new("games"));
    let entries = Catalogue::built_in().stream(pgn.as_bytes(), &options).expect("PGN").flatten();
    let lines: Vec<_> = entries.map(|entry| entry.expect("a game").write(Format::Json)).collect();
    time_games(bencher, &lines, &format!("{VERIFY}{flag}"));
}

#[divan::bench(args = ["", " --game othello"], sample_count = 5)]
fn untagged_othello(bencher: Bencher, flag: &str) {
    let write = |turns: &[String]| format!("[Event \"?\"]\n\n{} *\n\n", turns.join(" "));
    time_games(bencher, &played("othello", write), &format!("{VERIFY}{flag}"));
}

/// With no title, the games of the catalogue are tried.
#[divan::bench(args = ["[Event \"?\"]", "Chess", ""], sample_count = 50)]
fn start_up(bencher: Bencher, head: &str) {
    time(bencher, &format!("{head}\n\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6 1-0\n"), "verify");
}
