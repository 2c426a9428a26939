//! Edits of a record in JSON.

use super::in_order;
use super::spans::part_of;
use crate::errata::Edit;
use crate::interpret::Judged;
use crate::record::{Diagram, Turn};
use crate::repair::Splice;

/// A JSON record has its turns apart already, so the edited ones are written anew.
pub(super) fn patched(judged: &Judged, edits: &[Edit]) -> Option<(Judged, Vec<Splice>)> {
    let (mut record, mut splices) = (judged.record.clone(), Vec::new());
    let to_json = |turn: &Turn| serde_json::to_string(turn).ok();
    let mut edits: Vec<&Edit> = edits.iter().collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.turn));
    for edit in edits {
        let (index, count) = (edit.turn.checked_sub(1)?, record.turns.len());
        let span_of =
            |index: usize| Some(judged.record.turns.get(index)?.fragments.first()?.span.clone());
        if edit.from.is_empty() {
            let new: Vec<Turn> = edit.to.split("   ").map(Turn::from_text).collect();
            let json = new.iter().map(to_json).collect::<Option<Vec<_>>>()?.join(",");
            splices.push(match span_of(index) {
                Some(span) => (span.start..span.start, format!("{json},")),
                None => span_of(index.checked_sub(1)?)
                    .map(|span| (span.end..span.end, format!(",{json}")))?,
            });
            record.turns.splice(index.min(count)..index.min(count), new);
        } else {
            let turn = record.turns.get_mut(index)?;
            let mut text = turn.written().to_owned();
            text.replace_range(part_of(&text, &edit.from)?, &edit.to);
            (turn.actions, turn.text) = (None, Some(text));
            splices.retain(|(span, _)| Some(span) != span_of(index).as_ref());
            if turn.written().trim().is_empty() {
                let span = span_of(index)?;
                splices.push((
                    span_of(index + 1)
                        .map(|next| span.start..next.start)
                        .or_else(|| Some(span_of(index.checked_sub(1)?)?.end..span.end))?,
                    String::new(),
                ));
                record.turns.remove(index);
            } else {
                splices.push((span_of(index)?, to_json(turn)?));
            }
        }
    }
    let is_fixed = |diagram: &Diagram| diagram.after_turn.is_some();
    let moves_diagrams =
        record.turns.len() != judged.record.turns.len() && record.diagrams.iter().any(is_fixed);
    let splices = in_order(splices).filter(|_| !moves_diagrams)?;
    Some((Judged::new(record, judged.game.clone(), judged.origin.clone()), splices))
}
