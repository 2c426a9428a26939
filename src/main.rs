//! The `scoresheet` command.

fn main() -> std::io::Result<std::process::ExitCode> {
    scoresheet::run()
}
