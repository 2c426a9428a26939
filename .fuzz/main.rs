//! One program for all targets, since linking is slow. `FUZZ_TARGET` names the one to run.

#![no_main]

#[path = "../tests/fuzzing/mod.rs"]
mod fuzzing;
mod seeds;

use std::hash::{DefaultHasher, Hasher};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libfuzzer_sys::Corpus;

/// The command's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target"));

/// Its bytes decide which steps an input takes, so that a find can be repeated.
fn lot_of(data: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    hasher.finish()
}

fn is_slow(data: &[u8], lot: u64) -> bool {
    let start = Instant::now();
    fuzzing::run(&TARGET, data, lot);
    start.elapsed() > Duration::from_millis(if *TARGET == "page" { 15 } else { 3 })
}

libfuzzer_sys::fuzz_target!(init: seeds::write(&TARGET), |data: &[u8]| -> Corpus {
    // An input that is slow even without the rare steps is tried like any other, but if it were
    // kept its offspring would take all the time.
    if is_slow(data, lot_of(data)) && is_slow(data, 1) { Corpus::Reject } else { Corpus::Keep }
});
