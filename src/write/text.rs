//! A record tidied in its game's notation, with its title and diagrams, as the page reader reads it.

use std::fmt::Write;

use super::notation::respelled;
use super::{plain, sgf};
use crate::games::Game;
use crate::games::core::{Closing, LayoutRow, WIDE_GAP, counted};
use crate::record::{Diagram, Gap, Notes, Record, Turn, Visit, walk};
use crate::referee::Replay;

/// Wider cells do not widen their column.
const MAX_COLUMN: usize = 40;

/// `record` is normalized, and `replay` is its replay.
pub(crate) fn record(record: &Record, game: Option<&Game>, replay: &Replay) -> String {
    as_written(game.map_or_else(|| record.clone(), |_| respelled(record, replay)), game, replay)
}

/// The same, with the turns spelled as they are.
pub(crate) fn as_written(record: Record, game: Option<&Game>, replay: &Replay) -> String {
    let mut out = String::new();
    if let Some(title) =
        game.map(Game::title).or(record.source.title.as_deref()).or(record.game.as_deref())
    {
        let _ = writeln!(out, "{}\n", plain::line(title));
    }
    for (name, value) in record
        .tags
        .iter()
        .filter(|(name, value)| !value.trim().is_empty() && (*name != "Variant" || game.is_none()))
    {
        let line = match sgf::has_game(game) {
            true => sgf::tag_on_page(name, value),
            false => Some(format!("{name}: {value}")),
        };
        out.extend(line.map(|line| format!("{}\n", plain::line(&line))));
    }
    out.push_str(if record.tags.is_empty() { "" } else { "\n" });
    match game {
        Some(game) => known(&mut out, record, game, replay),
        None => unknown(&mut out, &record),
    }
    plain::lines(out.trim_end()) + "\n"
}

fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('}', ")").split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A turn's text with its marks, comments and variations.
fn annotated(text: &str, notes: &Notes) -> String {
    let mut parts = marked(text, notes);
    for visit in walk(&notes.variations) {
        let (words, comments) = match visit {
            Visit::Open(line) => (vec!["(".to_owned()], &line.comments[..]),
            Visit::Turn(turn) => (marked(turn.written(), &turn.notes), &[][..]),
            Visit::Close(line) => (vec![")".to_owned()], &line.closing_comments[..]),
        };
        parts.extend(words.into_iter().chain(comments.iter().map(|text| comment(text))));
    }
    parts.join(" ")
}

/// A turn's text between its marks, and then its comments.
fn marked(text: &str, notes: &Notes) -> Vec<String> {
    let (before, after): (Vec<&String>, Vec<&String>) =
        notes.marks.iter().partition(|mark| mark.starts_with(['*', '(']));
    let is_plain = |mark: &str| mark.starts_with('$') || mark.chars().all(|c| "!?".contains(c));
    let mut parts: Vec<String> = before.into_iter().cloned().chain([text.to_owned()]).collect();
    parts.extend(
        after.into_iter().map(|mark| if is_plain(mark) { mark.clone() } else { comment(mark) }),
    );
    // On its own, the `wins` of `& wins after e4` would be read back as a result.
    match notes.comments.iter().any(|text| Closing::parse(text).is_some()) {
        true => parts.push(comment(&notes.comments.join(" "))),
        false => parts.extend(notes.comments.iter().map(|text| comment(text))),
    }
    parts
}

fn unknown(out: &mut String, record: &Record) {
    let label =
        |number: Option<usize>| number.map(|number| format!("{number}. ")).unwrap_or_default();
    for row in &record.rows {
        let _ = writeln!(
            out,
            "{}{}",
            label(row.number.map(|number| number as usize)),
            annotated(&row.text, &row.notes)
        );
    }
    for (turn, number) in record.turns.iter().zip(1..) {
        let _ = writeln!(out, "{}{}", label(Some(number)), annotated(turn.written(), &turn.notes));
    }
    let is_in_rows = |text: &str| record.rows.iter().any(|row| row.text.contains(text));
    for claim in record.claims.iter().filter(|claim| !is_in_rows(&claim.text)) {
        let _ = writeln!(out, "{}", claim.text);
    }
    for diagram in &record.diagrams {
        let _ = writeln!(out, "\n{}", diagram.text.join("\n"));
    }
}

fn known(out: &mut String, mut record: Record, game: &Game, replay: &Replay) {
    // SGF's players are in the tags, and a full name is no head of a column.
    if record.tags.get("PB").or(record.tags.get("PW")).is_some() {
        record.players.clear();
    }
    let mut layout = game.engine().lay_out(&record);
    spread_stars(&mut layout.rows, &mut record);
    let record = &record;
    let draw = |diagram: &Diagram| match replay.start.as_ref().filter(|_| {
        !diagram.unread && (diagram.position.window.is_none() || diagram.text.is_empty())
    }) {
        Some(start) => game.engine().draw(&start.board(), &diagram.position, record).join("\n"),
        None => diagram.text.join("\n"),
    };
    if let Some(setup) = record.setup.as_ref().filter(|_| game.engine().starts_from_diagram()) {
        let _ = writeln!(out, "{setup}\n");
    }
    let rows = cells(&layout.rows, record);
    let digits = rows.iter().map(|(number, _)| number.to_string().len()).max().unwrap_or(1);
    let mut widths: Vec<usize> = Vec::new();
    for cells in rows.iter().map(|(_, cells)| cells).chain([&layout.heads]) {
        widths.resize(widths.len().max(cells.len()), 0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.chars().count().min(MAX_COLUMN).max(*width);
        }
    }
    let line = |label: &str, cells: &[String]| {
        let padded =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}{:WIDE_GAP$}", ""));
        format!("{label:>0$} {1}", digits + 1, padded.collect::<String>()).trim_end().to_owned()
            + "\n"
    };
    out.extend(record.comments.iter().map(|text| comment(text) + "\n"));
    out.extend((!layout.heads.is_empty()).then(|| line("", &layout.heads)));
    let (mid_game, last): (Vec<&Diagram>, Vec<&Diagram>) =
        record.diagrams.iter().partition(|diagram| {
            diagram.after_turn.is_some_and(|turn| (1..record.turns.len()).contains(&turn))
        });
    for ((number, cells), row) in rows.iter().zip(&layout.rows) {
        let (mut from, mut label) = (0, format!("{number}."));
        if let Some(gap) = gap_in(row, record).filter(|gap| gap.after_turn > 0) {
            let missing = format!("... ({} missing)", counted(gap.missing, "turn"));
            *out += &line(&format!("{}.", number - 1), &[missing]);
        }
        for (at, (_, turn)) in row.columns.iter().enumerate() {
            let shown: Vec<_> = mid_game
                .iter()
                .filter(|diagram| diagram.after_turn == turn.map(|index| index + 1))
                .collect();
            if !shown.is_empty() {
                *out +=
                    &line(&label, &[vec![String::new(); from], cells[from..=at].to_vec()].concat());
                shown.iter().for_each(|diagram| *out += &format!("\n{}\n\n", draw(diagram)));
                (from, label) = (at + 1, format!("{number}..."));
            }
        }
        if from < cells.len() {
            *out += &line(&label, &[vec![String::new(); from], cells[from..].to_vec()].concat());
        }
    }
    let closing = record.epilogue.iter().map(Turn::written).chain(record.remainder.as_deref());
    closing
        .chain(record.claims.iter().map(|claim| &*claim.text))
        .for_each(|text| *out += &format!("{text}\n"));
    last.iter().for_each(|diagram| *out += &format!("\n{}\n", draw(diagram)));
}

/// Where a turn spans several columns, moves its `*` marks to the earlier ones, one to each.
fn spread_stars(rows: &mut [LayoutRow], record: &mut Record) {
    let mut earlier: Vec<&mut String> = Vec::new();
    for (text, turn) in rows.iter_mut().flat_map(|row| &mut row.columns) {
        let Some(turn) = turn.and_then(|turn| record.turns.get_mut(turn)) else {
            earlier.extend(Some(text).filter(|text| !text.is_empty()));
            continue;
        };
        let mut moves = earlier.drain(..);
        turn.notes.marks.retain(|mark| {
            let starred = if mark == "*" { moves.next() } else { None };
            starred.map(|text| text.insert_str(0, "* ")).is_none()
        });
    }
}

fn gap_in<'a>(row: &LayoutRow, record: &'a Record) -> Option<&'a Gap> {
    record.gaps.iter().find(|gap| row.columns.iter().any(|(_, turn)| *turn == Some(gap.after_turn)))
}

/// Each row's number, which jumps at a gap, and its cells with their notes.
fn cells(rows: &[LayoutRow], record: &Record) -> Vec<(usize, Vec<String>)> {
    let mut skipped = 0;
    let cell = |(index, (text, turn)): (usize, &(String, Option<usize>))| match turn
        .and_then(|turn| record.turns.get(turn))
    {
        Some(turn) => annotated(text, &turn.notes),
        None if text.is_empty() && index == 0 => "...".to_owned(),
        None => text.clone(),
    };
    let numbered = |row: &LayoutRow| {
        skipped += gap_in(row, record)
            .map_or(0, |gap| (gap.missing.min(100_000) / row.columns.len().max(1)).max(1));
        (row.number + skipped, row.columns.iter().enumerate().map(cell).collect())
    };
    rows.iter().map(numbered).collect()
}
