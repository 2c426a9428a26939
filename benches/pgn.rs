//! The command's speed on PGN that the benchmark generates: `cargo bench --bench pgn`.

mod common;
#[expect(dead_code, reason = "the other benchmarks and the tests use the rest")]
#[path = "../tests/suite/random_pgn.rs"]
mod random_pgn;

use divan::Bencher;
use random_pgn::Style;

const KINDS: [&str; 3] = ["plain", "clocks", "annotated"];

fn main() {
    divan::main();
}

/// Times a command on about so many megabytes of games of one kind.
fn run(bencher: Bencher, kind: &str, megabytes: usize, arguments: &str) {
    let is_annotated = kind == "annotated";
    let style = Style {
        clocks: kind == "clocks",
        notes: is_annotated,
        set_ups: is_annotated,
        spelling: None,
    };
    let games = random_pgn::games(1, 1000, style).concat();
    let text = games.repeat((megabytes << 20).div_ceil(games.len()));
    common::time(bencher, &text, arguments);
}

#[divan::bench(args = KINDS, sample_count = 10)]
fn verify(bencher: Bencher, kind: &str) {
    run(bencher, kind, 30, "verify --jobs 1");
}

#[divan::bench(args = KINDS, sample_count = 10)]
fn verify_on_two_threads(bencher: Bencher, kind: &str) {
    run(bencher, kind, 30, "verify --jobs 2");
}

#[divan::bench(args = KINDS, sample_count = 10)]
fn repair_with_nothing_to_mend(bencher: Bencher, kind: &str) {
    run(bencher, kind, 30, "repair --jobs 1");
}

#[divan::bench(args = KINDS, sample_count = 5)]
fn verify_to_json(bencher: Bencher, kind: &str) {
    run(bencher, kind, 10, "verify --jobs 1 --format json");
}

#[divan::bench(args = KINDS, sample_count = 5)]
fn verify_without_the_fast_path(bencher: Bencher, kind: &str) {
    run(bencher, kind, 1, "verify --jobs 1 --no-fast-path");
}

#[divan::bench(args = KINDS, sample_count = 5)]
fn normalize_to_pgn(bencher: Bencher, kind: &str) {
    run(bencher, kind, 10, "normalize --jobs 1 --format pgn");
}

#[divan::bench(args = KINDS, sample_count = 5)]
fn normalize_to_json(bencher: Bencher, kind: &str) {
    run(bencher, kind, 10, "normalize --jobs 1");
}
