//! A text that someone is editing, with what a page shows of it. This serves `bindings/web` alone,
//! and is no promise.

mod offsets;

use std::ops::Range;

use maud::html;
use serde::Serialize;
use serde_json::{Value, json};

use self::offsets::Offsets;
use crate::error::{Error, ErrorKind};
use crate::games::Catalogue;
use crate::input::{self, Opened};
use crate::record::Place;
use crate::record::limits::grouped;
use crate::repair::{Depth, Proposal, Repairs};
use crate::stream::{Entry, ReadOptions};
use crate::write::advice::edits_in_words;
use crate::write::alert::{Alert, Level};
use crate::write::summary::{Mark, Summary, Tally};
use crate::write::text_page::TextPage;
use crate::write::view::{self, Article, Case};
use crate::write::{Format, catalogue, sgf};

/// A list of more is of no use to a person, and takes a browser long to lay out.
const MAX_RECORDS: usize = 5_000;

/// A file's text, whatever its encoding.
///
/// # Errors
/// If it is packed or is not text.
pub fn text_of(bytes: &[u8]) -> Result<String, String> {
    match Opened::new(Box::new(bytes))?.refusal() {
        Some((kind, why)) if kind != ErrorKind::Empty => Err(why.to_owned()),
        _ => Ok(input::editable(bytes)),
    }
}

/// The games to choose from, family by family.
pub fn games(catalogue: &Catalogue) -> Value {
    let games = catalogue::grouped(catalogue).into_iter().map(|game| {
        let is_own = game.carried_rules().is_some();
        json!({"id": game.id(), "title": game.title(), "family": game.family(), "isOwn": is_own})
    });
    games.collect()
}

/// Something wrong or odd, and where the text has it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    level: Level,
    message: String,
    line: usize,
    #[serde(flatten)]
    stretch: Range<usize>,
    /// Whether the stretch is a line of a diagram.
    is_drawn: bool,
}

/// A text with its records.
pub struct Document {
    text: String,
    entries: Vec<Entry>,
    errors: Vec<Error>,
    /// The record that was last searched for corrections, and what that gave.
    searched: Option<(usize, Repairs)>,
}

impl Document {
    /// Reads a text whose lines end in `\n`.
    ///
    /// # Errors
    /// If the game is unknown, or the text is binary or has too many records.
    pub fn read(catalogue: &Catalogue, text: String, game: Option<String>) -> Result<Self, String> {
        let (mut entries, mut errors) = (Vec::new(), Vec::new());
        let options = ReadOptions { game, fast_path: false, ..ReadOptions::new("text") };
        match catalogue.stream(text.as_bytes(), &options) {
            Ok(stream) => stream.flatten().take(MAX_RECORDS + 1).for_each(|read| match read {
                Ok(entry) => entries.push(entry),
                Err(error) => errors.push(error),
            }),
            Err(error) if error.kind() == ErrorKind::Empty => {}
            Err(error) => return Err(error.why),
        }
        if entries.len() + errors.len() > MAX_RECORDS {
            let limit = grouped(MAX_RECORDS);
            return Err(format!(
                "the text has over {limit} records, too many for this page; the command takes any number"
            ));
        }
        Ok(Self { text, entries, errors, searched: None })
    }

    /// The counts, a row for each record, and each finding with its stretch of the text.
    pub fn overview(&self) -> Value {
        let (offsets, mut summary) = (Offsets::new(&self.text), Summary::default());
        let findings_of = |Alert { level, message, region, drawn, .. }| {
            let is_drawn = !drawn.is_empty();
            let finding = |[start, end]: [Place; 2]| {
                let stretch = offsets.of(start)..offsets.of(end);
                Finding { level, message: message.clone(), line: start.line, stretch, is_drawn }
            };
            if is_drawn { drawn.into_iter().map(finding).collect() } else { vec![finding(region)] }
        };
        let mut records = Vec::new();
        for judged in self.entries.iter().map(Entry::judged) {
            summary.add(Mark::of(judged));
            let row = view::Summary::of(judged);
            let (verdict, [first, last]) = (&judged.replay.verdict, judged.record.found_at().lines);
            let lines = offsets.lines(first, last);
            let findings = Alert::all_of(judged).into_iter().flat_map(findings_of);
            records.push(json!({
                "heading": row.heading,
                "game": row.game,
                "status": row.status,
                "outcome": row.outcome,
                "diagramDiffers": row.diagram_differs,
                "isWrong": verdict.is_wrong(),
                "start": lines.start,
                "end": lines.end,
                "findings": findings.collect::<Vec<_>>(),
            }));
        }
        let notices = self.errors.iter().map(|error| {
            let level = if error.is_warning() { Level::Warning } else { Level::Error };
            let line = error.line().unwrap_or(1);
            let stretch = offsets.lines(line, line);
            Finding { level, message: error.why.clone(), line, stretch, is_drawn: false }
        });
        let warnings = self.errors.iter().filter(|error| error.is_warning()).count();
        let errors = self.errors.len() - warnings;
        summary.close(Tally { errors, warnings, ..Tally::default() }, 0);
        json!({"counts": summary.counts(), "records": records, "notices": notices.collect::<Vec<_>>()})
    }

    fn entry(&self, record: usize) -> Result<&Entry, String> {
        self.entries.get(record).ok_or_else(|| "there is no such record".to_owned())
    }

    /// A record as HTML, in which all that comes from the text is escaped.
    ///
    /// # Errors
    /// If there is no such record.
    pub fn view(&self, record: usize) -> Result<String, String> {
        let judged = self.entry(record)?.judged();
        let Article { body, stock, .. } = Article::of(&Case { judged, repairs: None }, html! {});
        Ok(html! { (stock) (view::controls()) article { (body) } }.into_string())
    }

    fn search(&mut self, record: usize) -> Result<&Repairs, String> {
        let repairs = match self.searched.take() {
            Some((searched, repairs)) if searched == record => repairs,
            _ => self.entry(record)?.judged().repairs(Depth::Full),
        };
        Ok(&self.searched.insert((record, repairs)).1)
    }

    /// The corrections of a record's moves, best first.
    ///
    /// # Errors
    /// If there is no such record.
    pub fn corrections(&mut self, record: usize) -> Result<Value, String> {
        let numbers = view::Numbers::of(self.entry(record)?.judged());
        let repairs = self.search(record)?;
        let of_moves = repairs.repairs.iter().take_while(|it| !it.edits.is_empty());
        let offers = of_moves.map(|Proposal { edits, .. }| {
            json!({"words": edits_in_words(edits), "html": view::edits(edits, &numbers).0})
        });
        Ok(json!({"offers": offers.collect::<Value>(), "tied": repairs.tied}))
    }

    /// The text with one of those applied, and every other character kept.
    ///
    /// # Errors
    /// If there is no such correction, or the markup round the moves cannot take it.
    pub fn corrected(&mut self, record: usize, correction: usize) -> Result<String, String> {
        let proposal = self.search(record)?.repairs.get(correction);
        let splices = proposal.ok_or("there is no such correction")?.splices.clone();
        let mut bytes = self.text.clone().into_bytes();
        let page = &self.entry(record)?.judged().origin.page;
        for patch in page.patches(&splices)?.into_iter().rev() {
            bytes.get(patch.range.clone()).ok_or("the correction lies outside the text")?;
            bytes.splice(patch.range, patch.bytes);
        }
        String::from_utf8(bytes).map_err(|_| "make this correction by hand".to_owned())
    }

    /// The records as `normalize` writes them, with how many are faulty and how many left out.
    pub fn written(&self, format: Format) -> Value {
        let has_game = |entry: &&Entry| {
            format != Format::Sgf
                || sgf::refusal(entry.record(), entry.judged().game.as_deref()).is_none()
        };
        let kept: Vec<&Entry> = self.entries.iter().filter(has_game).collect();
        let records = kept.iter().map(|entry| entry.to_bytes(format));
        let bytes = if format == Format::Text {
            TextPage::of(records)
        } else {
            records.flatten().collect()
        };
        json!({
            "text": String::from_utf8_lossy(&bytes),
            "written": kept.len(),
            "faulty": kept.iter().filter(|entry| entry.status().is_faulty()).count(),
            "lacking": self.entries.len() - kept.len(),
        })
    }
}
