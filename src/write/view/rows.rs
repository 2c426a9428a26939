//! The rows of a game that is not known, as they stand.

use maud::{Markup, html};

use super::marks::Mark;
use super::words::{remarks, signs, written};
use crate::record::{Record, Visit, walk};

pub(super) fn list(record: &Record) -> Markup {
    let notes = |marks: &[String], comments: &[String]| {
        let marks: Vec<Mark> = marks.iter().filter_map(|mark| Mark::of(mark)).collect();
        html! { (signs(&marks)) @if let Some(words) = remarks(&marks, comments) { " " i { (words) } } }
    };
    // A row is broken after each word that has notes, and only its first part has the number.
    let is_numbered = record.rows.iter().any(|row| row.number.is_some());
    html! {
        ol.moves.rows aria-label="Rows" {
            @if let Some(words) = remarks(&[], &record.comments) { li.said { (words) } }
            @for parts in record.rows.chunk_by(|above, row| is_numbered && row.number.is_none() && !above.notes.is_empty()) { li {
                @if let Some(number) = parts[0].number { b { (number) "." } }
                @for row in parts {
                    (written(&row.text)) (notes(&row.notes.marks, &row.notes.comments))
                    @for visit in walk(&row.notes.variations) { @match visit {
                        Visit::Open(line) => { " (" (notes(&[], &line.comments)) },
                        Visit::Turn(turn) => { " " (written(turn.written())) (notes(&turn.notes.marks, &turn.notes.comments)) },
                        Visit::Close(line) => { " )" (notes(&[], &line.closing_comments)) },
                    } }
                    " "
                }
            } }
        }
    }
}
