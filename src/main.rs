//! The `scoresheet` command.

use std::process::ExitCode;

use anyhow::Context;

fn main() -> ExitCode {
    scoresheet::run().context("cannot start").unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
