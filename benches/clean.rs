//! Cleaning a database that the benchmark generates: `cargo bench --bench clean`.

#[path = "../tests/suite/random_pgn.rs"]
mod random_pgn;

use std::io::Write;
use std::process::{Command, Stdio};

use divan::Bencher;
use divan::counter::BytesCount;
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
    let mut file = tempfile::NamedTempFile::new().expect("a scratch file");
    file.write_all(text.as_bytes()).expect("room for the games");
    bencher.counter(BytesCount::of_str(&text)).bench_local(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
        command.args("normalize --status legal --unique --format pgn --jobs 1".split(' '));
        let status = command.arg(file.path()).stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.expect("the command starts").success());
    });
}
