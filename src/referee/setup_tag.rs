//! PGN's SetUp tag, which says whether a FEN tag gives the start.

use crate::games::core::{Diagnostic, Refusal};
use crate::record::{Record, Status, Verdict, rule};

/// A game that gets further than this from the usual start did begin there.
const MOST_TURNS_BY_CHANCE: usize = 6;

/// The refusal of a record whose moves need the position that it announces and does not give.
pub(super) fn refusal(record: &Record, verdict: &Verdict) -> Option<Refusal> {
    let fault = verdict.fault.as_ref().filter(|_| verdict.status == Status::Illegal)?;
    let message = "the SetUp tag announces a position, but no FEN tag gives it, and the moves do not fit the usual start";
    (fault.turn <= MOST_TURNS_BY_CHANCE && lacks_position(record))
        .then(|| Refusal::bad_setup(message))
}

pub(super) fn warning(record: &Record) -> Option<Diagnostic> {
    let message = match record.tags.get("SetUp")? {
        "0" if record.tags.get("FEN").is_some() => {
            "the SetUp tag says that the start is the usual one, but there is a FEN tag: the FEN stands"
        }
        _ if lacks_position(record) => {
            "the SetUp tag announces a position, but no FEN tag gives it: the usual start is taken"
        }
        _ => return None,
    };
    Some(Diagnostic::new(rule::SETUP_TAG, message))
}

fn lacks_position(record: &Record) -> bool {
    record.tags.get("SetUp") == Some("1")
        && record.tags.get("FEN").is_none()
        && record.setup.is_none()
}
