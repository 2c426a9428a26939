//! Times the command on a text.

use std::io::Write;
use std::process::{Command, Stdio};

use divan::Bencher;

/// Runs a command line on a file with this text. It must end with 0, or with 1 for faults.
pub fn time(bencher: Bencher, text: &str, arguments: &str) {
    let mut file = tempfile::NamedTempFile::new().expect("a scratch file");
    file.write_all(text.as_bytes()).expect("room for the games");
    bencher.counter(divan::counter::BytesCount::of_str(text)).bench_local(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
        command.args(arguments.split(' ')).arg(file.path()).stdout(Stdio::null());
        let status = command.stderr(Stdio::null()).status().expect("the command starts");
        assert!(matches!(status.code(), Some(0 | 1)));
    });
}
