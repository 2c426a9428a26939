//! `normalize`: writes each record again, in one of several formats.

use std::io::Write;
use std::path::PathBuf;

use super::args::{Destination, Inputs};
use super::choose::Choice;
use super::exit::say;
use super::pipeline::Pipeline;
use super::rejects::Rejects;
use super::{CliError, Exit};
use crate::games::core::counted;
use crate::record::{Status, Strip};
use crate::stream::Entry;
use crate::write::advice::correction_note;
use crate::write::text_page::TextPage;
use crate::write::{self, engine, table};

const EXAMPLES: &str = "\
Examples:
  scoresheet normalize page.html > records.jsonl
  scoresheet normalize --format text - < pasted.txt
  scoresheet normalize --format pgn messy.pgn -o clean.pgn
  scoresheet normalize --format pgn --status legal --unique *.pgn -o db.pgn --rejects rest.pgn
  scoresheet normalize --format csv --tag 'WhiteElo>=2400' games.pgn.zst";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Json,
    Text,
    Pgn,
    Sgf,
    Uci,
    Fen,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Notation {
    #[value(alias = "algebraic")]
    Standard,
    Descriptive,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Note {
    Comments,
    Variations,
    Marks,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the records
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
    /// How `--format text` writes the moves of chess
    #[arg(long, value_enum, default_value = "standard")]
    notation: Notation,
    /// Leave out these notes
    #[arg(long, value_enum, value_name = "NOTES,...", value_delimiter = ',')]
    strip: Vec<Note>,
    #[command(flatten)]
    destination: Destination,
    /// Write to this file the records that are not kept, as they stood in the input
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
}

/// Further records of games that the format lacks are only counted.
const REFUSALS_SAID: usize = 5;

/// What becomes of a chosen record.
enum Fate {
    /// With the remarks on it, and what it adds to a count.
    Written(Vec<u8>, Vec<(&'static str, String)>, Option<Count>),
    /// It is not legal, and the format cannot say so.
    Unsound,
    /// The format lacks its game.
    Refused(String),
}

/// The records whose number is said at the end.
#[derive(Clone, Copy)]
enum Count {
    Faulty,
    Unnamed,
    Unsound,
    Refused,
}

/// For each [`Count`], in order: its noun, and the words after that.
const COUNTED: [(&str, &str); 4] = [
    ("faulty record", "written, which `verify` will report"),
    ("record", "of a chess variant written, which this format does not name: read with --game"),
    ("faulty record", "left out, since this format cannot show a fault or a gap"),
    ("record", "left out as of a game that this format lacks"),
];

/// How what is written differs from the source: by a correction, or by moves that were not read.
fn remarks(entry: &Entry) -> Vec<(&'static str, String)> {
    let note = entry.doubtful().and_then(correction_note).map(|note| ("note", note));
    let unread = entry.unread_moves().map(|it| ("warning[unread-moves]", it.to_string()));
    note.into_iter().chain(unread).collect()
}

impl Args {
    fn strip(&self) -> Strip {
        let has = |note| self.format == Format::Csv || self.strip.contains(&note);
        let (comments, variations) = (has(Note::Comments), has(Note::Variations));
        Strip { comments, variations, marks: has(Note::Marks) }
    }

    fn is_for_engines(&self) -> bool {
        matches!(self.format, Format::Uci | Format::Fen)
    }

    /// Why the format cannot hold the record's game, if it cannot.
    fn refusal(&self, entry: &Entry) -> Option<String> {
        let why = match self.format {
            Format::Sgf => write::sgf::refusal(entry.record(), entry.judged().game.as_deref()),
            Format::Uci | Format::Fen => entry.engine_refusal(),
            _ => None,
        };
        why.map(|why| format!("{}: {why}", entry.judged().place()))
    }

    fn bytes(&self, entry: &Entry) -> Vec<u8> {
        match self.format {
            Format::Json => entry.to_bytes(write::Format::Json),
            Format::Text => entry.to_bytes(write::Format::Text),
            Format::Pgn => entry.to_bytes(write::Format::Pgn),
            Format::Sgf => entry.to_bytes(write::Format::Sgf),
            Format::Csv => table::row(&entry.verdict(), entry.pgn_parts()),
            Format::Uci => entry.engine_line().command().into(),
            Format::Fen => (entry.engine_line().fens().join("\n") + "\n\n").into(),
        }
    }

    fn fate(&self, entry: Entry) -> Fate {
        if let Some(why) = self.refusal(&entry) {
            return Fate::Refused(why);
        } else if self.is_for_engines() && entry.status() != Status::Legal {
            return Fate::Unsound;
        }
        let mut remarks = remarks(&entry);
        let is_unnamed = self.is_for_engines() && entry.doubtful().is_some_and(engine::is_variant);
        let faulty = entry.status().is_faulty().then_some(Count::Faulty);
        let count = faulty.or(is_unnamed.then_some(Count::Unnamed));
        let entry = entry.stripped(self.strip());
        let descriptive =
            (self.notation == Notation::Descriptive).then(|| entry.in_notation("descriptive"));
        if descriptive == Some(None) {
            let why = "only a game of chess with no fault is put into descriptive notation";
            remarks.push(("note", format!("{}: {why}", entry.judged().place())));
        }
        let bytes = descriptive.flatten().unwrap_or_else(|| self.bytes(&entry));
        Fate::Written(bytes, remarks, count)
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    if args.notation != Notation::Standard && args.format != Format::Text {
        return Err(anyhow::anyhow!("--notation needs --format text"));
    }
    let mut pipeline = Pipeline::new(&args.inputs)?.choosing(&args.choice);
    let mut out = pipeline.output(&args.destination)?;
    args.destination.note_if_named_for_another(args.format);
    let rejects = args.rejects.as_ref().map(|path| Rejects::open(path, &pipeline, &mut out));
    let mut rejects = rejects.transpose()?;
    if rejects.is_some() {
        pipeline.keep_verbatim();
    }
    if args.format == Format::Csv {
        out.write_all(&table::header())?;
    }

    let (mut counts, mut page, mut refused) = ([0; COUNTED.len()], TextPage::Empty, 0);
    let work = |entry, _| args.fate(entry);
    let tally = pipeline.run_sifting(
        |_| false,
        work,
        |fate, verbatim| {
            match fate {
                Some(Fate::Written(bytes, remarks, count)) => {
                    count.inspect(|count| counts[*count as usize] += 1);
                    remarks.into_iter().for_each(|(level, remark)| say(level, remark));
                    if args.format == Format::Text {
                        return Ok(page.add(bytes, &mut out)?);
                    }
                    return Ok(out.write_all(&bytes)?);
                }
                Some(Fate::Unsound) => counts[Count::Unsound as usize] += 1,
                // Among the rejects it is not lost.
                Some(Fate::Refused(_)) if rejects.is_some() => counts[Count::Refused as usize] += 1,
                Some(Fate::Refused(why)) => {
                    refused += 1;
                    if refused <= REFUSALS_SAID {
                        say("error", why);
                    }
                }
                None => {}
            }
            Ok(rejects.as_mut().zip(verbatim).map_or(Ok(()), |(rejects, it)| rejects.add(it))?)
        },
    )?;
    page.finish(&mut out)?;
    if refused > REFUSALS_SAID {
        let more = counted(refused - REFUSALS_SAID, "more record");
        say("error", format_args!("{more} left out as of a game that this format lacks"));
    }
    let is_whole = refused == 0 && !tally.has_failed();
    // If the disk is full, that must show before either file is replaced.
    out.flush()?;
    rejects.map_or(Ok(()), |rejects| rejects.finish(is_whole))?;
    out.finish(is_whole)?;
    tally.left_out().for_each(|count| say("note", count));
    for (count, (noun, what)) in counts.into_iter().zip(COUNTED).filter(|(count, _)| *count > 0) {
        say("note", format_args!("{} {what}", counted(count, noun)));
    }
    Ok(Exit::of(false, !is_whole))
}
