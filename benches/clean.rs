//! Cleaning a database that the benchmark generates: `cargo bench --bench clean`.

mod common;
#[expect(dead_code, reason = "the other benchmarks and the tests use the rest")]
#[path = "../tests/suite/random_pgn.rs"]
mod random_pgn;

use divan::Bencher;
use random_pgn::Style;

const GAMES: usize = 20_000;
const KINDS: [&str; 4] = ["distinct", "distinct with clocks", "repeats", "repeats with clocks"];

fn main() {
    divan::main();
}

#[divan::bench(args = KINDS, sample_count = 10)]
fn keep_legal_and_unique(bencher: Bencher, kind: &str) {
    let style = Style { clocks: kind.ends_with("clocks"), ..Style::default() };
    let copies = if kind.starts_with("repeats") { 20 } else { 1 };
    let text = random_pgn::games(1, GAMES / copies, style).concat().repeat(copies);
    common::time(bencher, &text, "normalize --status legal --unique --format pgn --jobs 1");
}
