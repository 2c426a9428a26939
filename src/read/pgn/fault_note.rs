//! The comment in which exported PGN keeps a fault and the text from there on, so that other
//! programs can load the legal moves. It is read back as that fault.

use crate::record::{Fault, Span, Status, rule};

const ERROR: &str = "error[";
const INCOMPLETE: &str = "incomplete: ";
const REST: &str = " Remaining text: ";

/// The comment on a record that stops with this status.
pub(crate) fn write(status: Status, fault: &Fault, rest: &str) -> String {
    let Fault { turn, message, .. } = fault;
    let head = match status {
        Status::Incomplete => INCOMPLETE.to_owned(),
        // The rule alone must tell the status.
        Status::Unreadable if !fault.is_of_syntax() => format!("{ERROR}syntax]: turn {turn}: "),
        _ => format!("{ERROR}{}]: turn {turn}: ", fault.rule),
    };
    match rest.trim() {
        "" => format!("{head}{message}."),
        rest => format!("{head}{message}.{REST}{rest}"),
    }
}

/// Whether a comment with these first bytes may be one.
pub(super) fn may_open(comment: &[u8]) -> bool {
    comment.starts_with(ERROR.as_bytes()) || comment.starts_with(b"incomplete:")
}

/// The fault that a comment at a span keeps, and the text after the fault.
pub(super) fn read(comment: &str, span: Span) -> Option<(Fault, Option<String>)> {
    may_open(comment.as_bytes()).then_some(())?;
    let comment = comment.split_whitespace().collect::<Vec<_>>().join(" ");
    let (note, rest) = comment.split_once(REST).map_or((&*comment, None), |(a, b)| (a, Some(b)));
    let (id, message) = match note.strip_prefix(INCOMPLETE) {
        // Anyone may write `incomplete: the sheet is torn.`
        Some(message) => rest.map(|_| (rule::GAP.id(), message))?,
        None => {
            let (id, note) = note.strip_prefix(ERROR)?.split_once("]: turn ")?;
            (id, note.split_once(": ").filter(|(turn, _)| turn.parse::<usize>().is_ok())?.1)
        }
    };
    let fault = Fault::at(span, "", rule::SYNTAX, message.strip_suffix('.')?);
    Some((Fault { rule: id.to_owned(), ..fault }, rest.map(str::to_owned)))
}
