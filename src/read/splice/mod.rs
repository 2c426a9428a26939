//! Applies edits to the text of a record, and reads the result as a user's file would be read.

mod json;
mod spans;

use spans::{Spacing, splices_of};

use super::reread::reread;
use super::{Found, Syntax};
use crate::errata::Edit;
use crate::record::{Span, Status};

/// Text to put in place of a span of a page.
pub(crate) type Splice = (Span, String);

/// A record with edits applied.
pub(crate) struct Patched {
    /// Its spans still refer to the page as it was published.
    pub found: Found,
    /// Ascending.
    pub splices: Vec<Splice>,
}

/// The record as it reads once its text is edited; none if the edits do not fit it.
pub(crate) fn patched(found: &Found, edits: &[Edit]) -> Option<Patched> {
    if found.origin.syntax == Syntax::Json {
        return json::patched(found, edits);
    }
    let inserts = edits.iter().any(|edit| edit.from.is_empty());
    let spacings = if inserts {
        &[Spacing::OwnRow, Spacing::Behind, Spacing::Ahead][..]
    } else {
        &[Spacing::Behind]
    };
    let mut attempts = spacings.iter().filter_map(|spacing| {
        let mut splices = Vec::new();
        for edit in edits {
            splices.extend(splices_of(found, edit, *spacing)?);
        }
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        splices.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start).then_some(())?;
        let record = reread(found, &splices)?;
        Some(Patched {
            found: Found {
                record,
                errata: None,
                game: found.game.clone(),
                origin: found.origin.clone(),
            },
            splices,
        })
    });
    if !inserts {
        return attempts.next();
    }
    attempts.min_by_key(|attempt| {
        let verdict = attempt.found.replay().verdict;
        (verdict.status != Status::Legal, verdict.has_mismatch(), verdict.warnings.len())
    })
}
