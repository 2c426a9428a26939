//! One program for all targets, since linking is slow. `FUZZ_TARGET` names the one to run.

#![no_main]

#[path = "../tests/fuzzing/mod.rs"]
mod fuzzing;
mod seeds;

use std::hash::{DefaultHasher, Hasher};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libfuzzer_sys::Corpus;

/// One input in so many is tried thoroughly. Its bytes decide, so that a find can be repeated.
const THOROUGH: u64 = 64;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target"));

fn is_thorough(data: &[u8]) -> bool {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    hasher.finish().is_multiple_of(THOROUGH)
}

/// A game's rules are built when it is first played, which must not count against a seed.
fn warm_up() {
    seeds::write(&TARGET).iter().for_each(|seed| fuzzing::run(&TARGET, seed, false));
}

libfuzzer_sys::fuzz_target!(init: warm_up(), |data: &[u8]| -> Corpus {
    let start = Instant::now();
    fuzzing::run(&TARGET, data, is_thorough(data));
    // A few inputs send the referee on a search that takes a thousand times as long as parsing.
    // They are tried like any other, but if they were kept their offspring would take all the time.
    let longest = Duration::from_millis(if *TARGET == "page" { 5 } else { 1 });
    if start.elapsed() > longest { Corpus::Reject } else { Corpus::Keep }
});
