//! One program for all targets, since linking is slow. `FUZZ_TARGET` names the one to run.

#![no_main]

#[path = "../tests/fuzzing/mod.rs"]
mod fuzzing;
mod seeds;

use std::hash::{DefaultHasher, Hasher};
use std::sync::LazyLock;

/// One input in so many is tried thoroughly. Its bytes decide, so that a find can be repeated.
const THOROUGH: u64 = 32;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target"));

libfuzzer_sys::fuzz_target!(init: seeds::write(&TARGET), |data: &[u8]| {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    fuzzing::run(&TARGET, data, hasher.finish().is_multiple_of(THOROUGH));
});
