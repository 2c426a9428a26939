//! Applies edits to the text of a record, and reads the result as a user's file would be read.

mod json;
mod sgf;
mod spans;

use spans::{Spacing, splices_of};

use super::Judged;
use super::reread::reread;
use crate::errata::Edit;
use crate::games::core::Syntax;
use crate::record::Status;
use crate::referee::Replay;
use crate::repair::Splice;

/// The record as it reads once its text is edited, with the splices in ascending order; none if the
/// edits do not fit it. Its spans still refer to the page as it was published.
pub(crate) fn patched(judged: &Judged, edits: &[Edit]) -> Option<(Judged, Vec<Splice>)> {
    if judged.origin.syntax == Syntax::Json {
        return json::patched(judged, edits);
    }
    if judged.origin.syntax == Syntax::Sgf {
        let splices = sgf::splices(judged, edits)?;
        return Some((reread(judged, &splices)?, splices));
    }
    let inserts = edits.iter().any(|edit| edit.from.is_empty());
    let spacings = if inserts {
        &[Spacing::OwnRow, Spacing::Behind, Spacing::Ahead][..]
    } else {
        &[Spacing::Behind]
    };
    let attempts = spacings.iter().filter_map(|spacing| {
        let mut splices = Vec::new();
        for edit in edits {
            splices.extend(splices_of(judged, edit, *spacing)?);
        }
        let splices = in_order(splices)?;
        Some((reread(judged, &splices)?, splices))
    });
    attempts.min_by_key(|(Judged { replay: Replay { verdict, .. }, .. }, _)| {
        (verdict.status != Status::Legal, verdict.has_mismatch(), verdict.warnings.len())
    })
}

/// The splices in the order of the text, or none if two overlap.
fn in_order(mut splices: Vec<Splice>) -> Option<Vec<Splice>> {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    splices.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start).then_some(splices)
}
