//! `diff`: the position reached beside the published diagram, or beside another file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use super::args::{Destination, Inputs};
use super::exit::{is_closed_pipe, say, say_if_corrected, say_of};
use super::output::Output;
use super::pipeline::Pipeline;
use super::{CliError, Exit};
use crate::games::Game;
use crate::input::{self, Document};
use crate::interpret::{Interpreter, Judged, reread_as};
use crate::read::page::scan;
use crate::record::{Diagram, DiagramStatus, GameSource, rule};
use crate::referee::comparison::{with_diagrams, with_transcript};
use crate::referee::{Replay, replay};
use crate::write::board::Painter;
use crate::write::comparison::Compared;
use crate::write::notation::respelled;
use crate::{Entry, Error, ReadOptions};

const EXAMPLES: &str = "\
Examples:
  scoresheet diff game.txt
  scoresheet diff game.pgn --against position.fen
  scoresheet diff blog.txt --record 2 --against mail.eml --format unified";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Unified,
    Json,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Compare with this diagram, FEN or transcript. Several transcripts are paired off in order
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// How to write the comparison
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

/// What `--against` holds.
enum Other {
    Drawing(Vec<String>),
    Transcripts(Vec<Judged>),
}

/// What the file holds, and the files that were read for that.
fn read_other(path: &Path, args: &Args) -> Result<(Other, Vec<PathBuf>), CliError> {
    let name = path.display();
    if path.is_dir() {
        bail!("{name}: --against needs a file, not a folder");
    }
    let inputs = Inputs {
        paths: vec![path.to_owned()],
        record: None,
        exclude: Vec::new(),
        ..args.inputs.clone()
    };
    let other = Pipeline::new(&inputs)?;
    let read = other.paths().chain([path]).map(Path::to_owned).collect();
    let fail = |why| Error::input(&name, why);
    let bytes = input::read_bytes(path).map_err(fail)?;
    let options =
        other.files().next().map_or_else(|| ReadOptions::new(""), |file| file.options.clone());
    let entries = other.catalogue.stream(&bytes[..], &options)?.flatten();
    let transcripts =
        entries.map(|entry| entry.map(Entry::into_judged)).collect::<Result<Vec<_>, _>>()?;
    if !transcripts.is_empty() {
        return Ok((Other::Transcripts(transcripts), read));
    }
    let pages = Document::lay_out(&bytes).map_err(fail)?.pages;
    let reader = Interpreter::new(&other.catalogue, "");
    let drawn = |page| Some(scan(page, &reader).drawings.pop()?.figure.lines);
    let drawing = pages.iter().rev().find_map(drawn).map(|lines| (Other::Drawing(lines), read));
    drawing.with_context(|| format!("{name}: there is no diagram, FEN or record in it"))
}

/// The turns, a line each, and the legal ones in the game's own spelling.
fn turn_lines(judged: &Judged) -> String {
    let record = respelled(&judged.record, &judged.replay);
    record
        .turns
        .iter()
        .zip(1..)
        .map(|(turn, number)| format!("{number}. {}\n", turn.written()))
        .collect()
}

/// The record with a drawing in place of its own diagrams.
fn against_drawing(judged: &Judged, game: &Game, lines: &[String]) -> Result<Replay, String> {
    let start = game.start(&judged.record).map_err(|refusal| refusal.diagnostic.message)?;
    let read = game.engine().read_diagram(&start.board(), lines, &judged.record);
    let (position, _) =
        read.map_err(|why| format!("the other position is none of {}: {why}", game.title()))?;
    let mut record = judged.record.clone();
    record.diagrams = vec![Diagram { position, ..Diagram::default() }];
    Ok(replay(Some(game), &record))
}

/// The other transcript as a record of this game, which it may lack the title of.
fn as_game(other: &Judged, game: &Arc<Game>) -> Result<Judged, String> {
    let is_guessed = other.game.is_none() || other.record.game_source == Some(GameSource::Inferred);
    match &other.game {
        Some(theirs)
            if theirs.id() == game.id() || !is_guessed && theirs.family() == game.family() =>
        {
            Ok(other.clone())
        }
        Some(theirs) if !is_guessed => {
            Err(format!("the other record is {}, not {}", theirs.title(), game.title()))
        }
        _ => reread_as(other, game)
            .ok_or_else(|| format!("the other record cannot be read as {}", game.title())),
    }
}

/// One record's comparisons as output, and whether any failed. None if it has nothing to compare.
fn compare(
    judged: &Judged,
    other: Option<(&Other, usize)>,
    args: &Args,
) -> Result<Option<(Vec<u8>, bool)>, String> {
    let Some(game) = &judged.game else {
        return other.map_or(Ok(None), |_| Err("the game is unknown: try --game".to_owned()));
    };
    let replay = match other {
        Some((Other::Drawing(lines), _)) => against_drawing(judged, game, lines)?,
        _ => judged.replay.clone(),
    };
    let (mut comparisons, mut transcripts, mut is_faulty) =
        (with_diagrams(&replay), None, replay.verdict.status.is_faulty());
    if let Some((Other::Transcripts(others), index)) = other {
        let theirs = others
            .get(if others.len() == 1 { 0 } else { index })
            .ok_or("the other file has no record to pair with this one")?;
        say_if_corrected(theirs);
        let theirs = as_game(theirs, game)?;
        comparisons =
            vec![with_transcript((&judged.record, &replay), (&theirs.record, &theirs.replay))];
        transcripts = Some([judged, &theirs].map(turn_lines));
        is_faulty |= theirs.replay.verdict.status.is_faulty();
    }
    let Some(painter) = Painter::of(judged).filter(|_| !comparisons.is_empty()) else {
        return Ok(None);
    };
    let against = args.against.as_ref().map(|path| path.display().to_string());
    let compared = Compared {
        verdict: &replay.verdict,
        painter,
        comparisons: &comparisons,
        against: against.as_deref(),
        transcripts,
    };
    let bytes = match args.format {
        Format::Text => compared.text().into_bytes(),
        Format::Unified => compared.unified().into_bytes(),
        Format::Json => compared.json(),
    };
    let fails = |status| {
        status == DiagramStatus::Mismatch || status == DiagramStatus::Unreached && is_faulty
    };
    Ok(Some((bytes, comparisons.iter().any(|comparison| fails(comparison.status)))))
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let mut differs = false;
    match compare_all(args, &mut differs) {
        Err(error) if is_closed_pipe(&error) => Ok(Exit::so_far(differs)),
        result => result.map(|has_failed| Exit::of(differs, has_failed)),
    }
}

/// Says whether there was trouble.
fn compare_all(args: &Args, differs: &mut bool) -> Result<bool, CliError> {
    let pipeline = Pipeline::new(&args.inputs)?;
    let (other, also_read) =
        args.against.as_deref().map(|path| read_other(path, args)).transpose()?.unzip();
    let mut out = Output::open(
        args.destination.output.as_deref(),
        pipeline.paths().chain(also_read.iter().flatten().map(PathBuf::as_path)),
    )?;
    let (mut index, mut compared, mut failures) = (0, 0, 0);
    let judge = |entry: Entry, _| entry.into_judged();
    let tally = pipeline.run(judge, |judged| {
        match compare(&judged, other.as_ref().map(|other| (other, index)), args) {
            Ok(Some((bytes, fails))) => {
                say_if_corrected(&judged);
                (compared, *differs) = (compared + 1, *differs || fails);
                out.write_all(&bytes)?;
            }
            Ok(None) => {
                let ragged = judged.record.warnings.iter().filter(|it| it.is(rule::RAGGED_DIAGRAM));
                ragged.for_each(|warning| say_of(&judged, "warning", &warning.message));
            }
            Err(why) => {
                say_of(&judged, "error", why);
                failures += 1;
            }
        }
        index += 1;
        Ok(())
    })?;
    if compared + failures == 0 && tally.records > 0 {
        let why = "no record of a known game has a diagram; name one with --against FILE";
        say("error", format_args!("nothing to compare: {why}"));
    }
    out.finish(compared > 0)?;
    Ok(tally.has_failed() || failures > 0 || compared == 0)
}
