//! Verdicts for a spreadsheet, one row a record.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::plain;
use crate::read::fields::own_table::is_formula;
use crate::record::{DiagramStatus, Source, Verdict};

pub(crate) const HEADER: &str = "path,first_line,last_line,title,game,status,turn_count,fault_turn,fault_line,fault_column,\
    fault_text,rule,message,diagram,winner,ending,warnings,errata,white,black,copies,\
    record,url,fault_number,warning_rules,likely_game,likely_status\n";

pub(super) fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn row(verdict: &Verdict) -> Vec<u8> {
    let (source, fault) = (&verdict.source, verdict.fault.as_ref());
    let worst = [DiagramStatus::Mismatch, DiagramStatus::Unreached, DiagramStatus::Match];
    let diagram = worst
        .into_iter()
        .find(|status| verdict.diagrams.iter().any(|diagram| diagram.status == *status));
    let rules: BTreeSet<&str> = verdict.warnings.iter().map(|warning| &*warning.rule).collect();
    let cells = [
        source.path.clone(),
        source.lines[0].to_string(),
        source.lines[1].to_string(),
        shown(source.title.as_ref()),
        shown(verdict.game.as_ref()),
        verdict.status.to_string(),
        shown(verdict.turn_count),
        shown(fault.map(|fault| fault.turn)),
        shown(fault.map(|fault| fault.line)),
        shown(fault.map(|fault| fault.column)),
        shown(fault.map(|fault| &fault.text)),
        shown(fault.map(|fault| &fault.rule)),
        shown(fault.map(|fault| &fault.message)),
        shown(diagram),
        shown(verdict.winner),
        verdict.ending.to_string(),
        verdict.warnings.len().to_string(),
        shown(verdict.errata),
        shown(verdict.tags.in_either_format("White")),
        shown(verdict.tags.in_either_format("Black")),
        places(&verdict.copies),
        shown(source.record),
        shown(source.url.as_ref()),
        shown(fault.and_then(|fault| fault.number.as_ref())),
        rules.into_iter().collect::<Vec<_>>().join(" "),
        shown(verdict.likely.as_ref().map(|likely| &likely.game)),
        shown(verdict.likely.as_ref().map(|likely| likely.status)),
    ];
    line(&cells)
}

fn places(copies: &[Source]) -> String {
    copies.iter().map(super::listing::place).collect::<Vec<_>>().join(" ")
}

/// Where the cell of the copies begins in a row.
pub(crate) fn place_of_copies(row: &[u8]) -> Option<usize> {
    let (column, mut is_quoted) = (HEADER.split(',').position(|head| head == "copies")?, false);
    let mut commas = row.iter().zip(1..).filter(|(byte, _)| {
        is_quoted ^= **byte == b'"';
        **byte == b',' && !is_quoted
    });
    commas.nth(column - 1).map(|(_, after)| after)
}

pub(crate) fn copies(copies: &[Source]) -> Vec<u8> {
    let mut cell = line(&[places(copies)]);
    cell.pop();
    cell
}

fn line(cells: &[String]) -> Vec<u8> {
    row_of(cells.iter().map(|cell| plain::line(cell)))
}

/// A row in which no spreadsheet takes a cell for a formula.
pub(super) fn row_of<'a>(cells: impl Iterator<Item = impl Into<Cow<'a, str>>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let inert = |text: Cow<str>| if is_formula(&text) { format!("'{text}") } else { text.into() };
    // Writing to a vector cannot fail.
    let _ = writer.write_record(cells.map(|text| inert(text.into())));
    writer.into_inner().unwrap_or_default()
}
