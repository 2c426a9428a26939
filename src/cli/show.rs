//! `show`: draws a position.

use std::io::Write;

use anyhow::bail;

use super::args::{Destination, Inputs};
use super::exit::say;
use super::pipeline::Pipeline;
use super::{CliError, Exit};
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::Status;
use crate::stream::Entry;
use crate::write::advice::correction_note;
use crate::write::board::Painter;
use crate::write::{plain, svg};

const EXAMPLES: &str = "\
Examples:
  scoresheet show game.txt
  scoresheet show page.html --record 3 --turn 12
  scoresheet show game.pgn --format fen
  scoresheet show game.txt --format svg -o board.svg";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Fen,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Draw the position after so many turns, counting both players'; 0 is the start
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// How to draw it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

/// The drawing, and what should be said about it.
fn drawing(judged: &Judged, args: &Args) -> Result<(String, Vec<String>), String> {
    let (replay, at) = (&judged.replay, judged.place());
    let game =
        judged.game.as_deref().ok_or("the game is unknown, so there is no position: try --game")?;
    let (legal, verdict) = (replay.legal_turns(), &replay.verdict);
    let why_it_stops = match verdict.fault_in_words() {
        Some(fault) => fault,
        None if verdict.status == Status::Incomplete => {
            format!("the record is incomplete after turn {legal}")
        }
        None => format!("the record has {}", counted(legal, "turn")),
    };
    let turn = args.turn.unwrap_or(legal);
    let state = replay
        .after(turn)
        .ok_or_else(|| format!("there is no position after turn {turn}: {why_it_stops}"))?;
    let mut notes: Vec<String> = correction_note(judged).into_iter().collect();
    if args.turn.is_none() && verdict.status != Status::Legal {
        notes.push(format!("{at}: this is the position after turn {legal}, since {why_it_stops}"));
    }
    let title = plain::line(game.title());
    let text = match args.format {
        Format::Fen => {
            state.fen().ok_or(format!("{title} has no FEN: it is no chess game"))? + "\n"
        }
        Format::Svg => svg::picture(game, state),
        Format::Text => {
            let painter = Painter { game, record: &judged.record, board: state.board() };
            let lines = painter.lines(&state.position(), &[]).join("\n");
            format!("{title}, after turn {turn} ({at})\n\n{lines}\n")
        }
    };
    Ok((text, notes))
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    args.destination.note_if_named_for_another(args.format);
    let (mut out, mut drawn, mut failures) = (pipeline.output(&args.destination)?, 0, 0);
    let mut picture = String::new();
    let draw = |entry: Entry, _| {
        drawing(entry.judged(), args).map_err(|why| format!("{}: {why}", entry.judged().place()))
    };
    let tally = pipeline.run(draw, |drawing| {
        let Ok((text, notes)) = drawing.inspect_err(|why| say("error", why)) else {
            failures += 1;
            return Ok(());
        };
        drawn += 1;
        match args.format {
            Format::Svg if drawn > 1 => {
                bail!("there are several records, and an SVG holds one: choose it with --record N")
            }
            Format::Svg => picture = text,
            Format::Text if drawn > 1 => write!(out, "\n{text}")?,
            Format::Text | Format::Fen => write!(out, "{text}")?,
        }
        notes.iter().for_each(|note| say("note", note));
        Ok(())
    })?;
    out.write_all(picture.as_bytes())?;
    let has_failed = tally.has_failed() || failures > 0;
    out.finish(!has_failed)?;
    Ok(Exit::of(false, has_failed))
}
