//! `verify --explain`: what the page reader took each line for, and why.

use std::io::Write;

use super::CliError;
use super::pipeline::Pipeline;
use crate::input::Document;
use crate::interpret::Interpreter;
use crate::read::page;
use crate::write::plain;

/// So many characters of a line are shown.
const SHOWN: usize = 40;

pub(super) fn write(pipeline: &Pipeline, out: &mut impl Write) -> Result<(), CliError> {
    for file in pipeline.files() {
        // The run itself reports a file that cannot be read.
        let Some(raw) = file.read_ahead(&pipeline.catalogue) else { continue };
        let Ok(document) = Document::lay_out(&raw) else { continue };
        let (options, errata) = (&file.options, file.options.errata.as_deref());
        let catalogue = errata.map_or(&pipeline.catalogue, |errata| &errata.catalogue);
        let named = options.named_game(catalogue)?;
        let lexicon = Interpreter { named, errata, ..Interpreter::new(catalogue, &options.name) };
        for page in &document.pages {
            for label in page::explain(page, &lexicon) {
                let text = page.text[label.span.clone()]
                    .split_whitespace()
                    .take(SHOWN)
                    .collect::<Vec<_>>()
                    .join(" ");
                let place = format!("{}:{}", options.name, page.place(label.span.start).line);
                let line =
                    format!("{place}: {:14}  {text:SHOWN$.SHOWN$}  {}", label.name, label.why);
                writeln!(out, "{}", plain::line(line.trim_end()))?;
            }
        }
    }
    Ok(writeln!(out)?)
}
