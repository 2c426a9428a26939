//! The `scoresheet` command.

/// A record is hundreds of small blocks, for which the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::io::Result<std::process::ExitCode> {
    scoresheet::run()
}
