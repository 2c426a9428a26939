//! The command line: one file for each command, and what they share.

mod args;
mod choose;
mod diff;
mod errata;
mod exit;
mod explain;
mod faults;
mod games;
mod normalize;
mod ordered;
mod output;
mod pipeline;
mod rejects;
mod repair;
mod report;
mod schema;
mod show;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use choose::try_choosing;
use exit::{CliError, Exit};

const EXAMPLES: &str = "\
Examples:
  scoresheet verify archive/               check every record in a folder
  scoresheet repair game.txt               find the typo in a faulty record
  scoresheet diff game.txt                 the position reached beside the diagram
  scoresheet normalize game.txt            the record as JSON
  scoresheet report archive/ -o site       boards to step through in a browser
  scoresheet games othello                 a game's rules and notation

Exit status: 0 if all is well, 1 for a faulty record or a diagram that differs, 2 for trouble.";

/// The compiler for game records: reads games as they were published, replays them through the
/// rules, points at the illegal move, and proposes the smallest correction.
#[derive(Parser)]
#[command(name = "scoresheet", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Say how many times a record was replayed as some game
    #[arg(long, hide = true)]
    count_replays: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Replay every record, and show its fault in the source
    Verify(verify::Args),
    /// Write each record in the common format, or as tidy text, PGN, SGF, UCI, FEN or CSV
    Normalize(normalize::Args),
    /// Compare the position reached with the published diagram, or with another file
    Diff(diff::Args),
    /// Draw a record's last position, or the one after a turn
    Show(show::Args),
    /// Find the smallest corrections of each faulty record
    Repair(repair::Args),
    /// Give one record its game in the errata, or set aside a find that is no record
    Errata(errata::Args),
    /// Write a site with a board to step through for each record
    Report(report::Args),
    /// List the games, or print one game's rules and notation
    Games(games::Args),
    /// List the rule id of each fault and warning
    #[command(after_help = "Example:\n  scoresheet faults | grep castling")]
    Faults,
    /// Print the JSON Schema of a format
    Schema(schema::Args),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  scoresheet completions bash > ~/.local/share/bash-completion/completions/scoresheet"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  scoresheet man | man -l -")]
    Man,
}

/// Runs the command that the process's arguments name.
///
/// # Errors
/// None at present. All trouble is reported, and shows in the exit code.
pub fn run() -> io::Result<ExitCode> {
    Ok(run_with(std::env::args_os()).into())
}

/// Runs the command with these arguments, of which the first is its own name, and gives its exit
/// code. It is for a process that does nothing else: `--help` or a mistaken argument ends that.
pub fn run_with(args: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, count_replays } = Cli::parse_from(args);
    let exit = execute(command).unwrap_or_else(exit::stopped);
    // Only a process that Rust started does this as it ends.
    let _ = io::stdout().flush();
    if count_replays {
        eprintln!("replays: {:?}", crate::referee::REPLAYS);
    }
    exit as u8
}

fn execute(command: Command) -> Result<Exit, CliError> {
    let mut text = Vec::new();
    match command {
        Command::Verify(args) => return verify::run(&args),
        Command::Normalize(args) => return normalize::run(&args),
        Command::Diff(args) => return diff::run(&args),
        Command::Show(args) => return show::run(&args),
        Command::Repair(args) => return repair::run(&args),
        Command::Errata(args) => return errata::run(&args),
        Command::Report(args) => return report::run(&args),
        Command::Games(args) => return games::run(&args),
        Command::Schema(args) => return schema::run(&args),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "scoresheet", &mut text)
        }
        Command::Man => manual(&mut text)?,
        Command::Faults => faults::list(&mut text)?,
    }
    io::stdout().write_all(&text)?;
    Ok(Exit::Fine)
}

/// One page, with a section for each command.
fn manual(out: &mut Vec<u8>) -> io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    for subcommand in command.get_subcommands() {
        let (page, mut section) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        page.render_description_section(&mut section)?;
        page.render_synopsis_section(&mut section)?;
        page.render_options_section(&mut section)?;
        writeln!(out, ".SH \"{}\"", subcommand.get_name().to_uppercase())?;
        let section = String::from_utf8_lossy(&section);
        section.lines().try_for_each(|line| {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })
        })?;
    }
    writeln!(
        out,
        ".SH EXAMPLES\n.nf\n{}\n.fi",
        EXAMPLES.trim_start_matches("Examples:\n").replace('-', "\\-")
    )
}
