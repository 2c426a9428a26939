//! What is reported of a record, and the stretch of the file that each finding is about.

use crate::errata::hash;
use crate::error::Error;
use crate::interpret::Judged;
use crate::record::{DiagramStatus, ErrataState, Fault, Place, Span, Status, rule};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Error,
    Warning,
    Note,
}

/// One finding.
pub(crate) struct Alert {
    pub level: Level,
    pub rule: String,
    pub message: String,
    pub path: String,
    /// Its first character, and the place after its last.
    pub region: [Place; 2],
    /// Of a diagram, the region of each line, since moves may stand beside them.
    pub drawn: Vec<[Place; 2]>,
    /// The same for as long as the record's moves are, wherever it moves in its file.
    pub identity: u64,
}

/// So many characters from a place on.
fn stretch(line: usize, column: usize, length: usize) -> [Place; 2] {
    let start = Place { line: line.max(1), column: column.max(1) };
    [start, Place { column: start.column.saturating_add(length.max(1)), ..start }]
}

fn region_of(judged: &Judged, span: &Span) -> Option<[Place; 2]> {
    let page = &judged.origin.page;
    let (last, _) = page.text.get(span.clone())?.trim_end().char_indices().next_back()?;
    let start = page.place(span.start);
    let last = page.place(span.start + last).max(start);
    Some([start, Place { column: last.column + 1, ..last }])
}

impl Alert {
    /// The findings on a record. A fault that the errata know is none: code scanning would show it
    /// as open, even with a suppression.
    pub fn all_of(judged: &Judged) -> Vec<Self> {
        let (verdict, origin) = (&judged.replay.verdict, &judged.origin);
        let whole = || {
            region_of(judged, &origin.span)
                .unwrap_or_else(|| stretch(verdict.source.lines[0], 1, 1))
        };
        // The lines that a stored record gives are those of the file that it came from.
        let is_stored = judged.record.stored_at.is_some();
        let alert = |level, rule: &str, turn: usize, message, region| Self {
            level,
            rule: rule.to_owned(),
            message,
            path: verdict.source.path.clone(),
            region,
            drawn: Vec::new(),
            identity: hash([&*format!("{}/{rule}/{turn}", origin.fingerprint)]),
        };
        let of_fault = |level, fault: &Fault| {
            let region = match fault.span.as_ref().and_then(|span| region_of(judged, span)) {
                Some(region) => region,
                None if is_stored || fault.text.is_empty() && fault.span.is_none() => whole(),
                None => stretch(fault.line, fault.column, fault.text.chars().count()),
            };
            alert(level, &fault.rule, fault.turn, fault.at_turn(&fault.message), region)
        };
        let mut alerts = Vec::new();
        if verdict.errata != Some(ErrataState::Known) {
            alerts.extend(verdict.fault.iter().map(|fault| of_fault(Level::Error, fault)));
            for diagram in verdict.diagrams.iter().filter(|it| it.status == DiagramStatus::Mismatch)
            {
                let places: Vec<&str> = diagram.differences.iter().map(|it| &*it.at).collect();
                let (turn, places) = (diagram.after_turn, places.join(", "));
                let message =
                    format!("the diagram differs from the position after turn {turn} at {places}");
                let drawn = judged.record.diagrams.iter().find(|it| it.lines == diagram.lines);
                let spans = drawn.into_iter().flat_map(|it| &it.spans);
                let drawn: Vec<_> = spans.filter_map(|span| region_of(judged, span)).collect();
                let ends = drawn.first().zip(drawn.last());
                let region = ends.map_or_else(whole, |([start, _], [_, end])| [*start, *end]);
                let rule = rule::DIAGRAM_MISMATCH.id();
                alerts.push(Self { drawn, ..alert(Level::Error, rule, turn, message, region) });
            }
        }
        alerts.extend(verdict.warnings.iter().map(|warning| of_fault(Level::Warning, warning)));
        if verdict.status == Status::Unsupported {
            let title = verdict.source.title.as_deref().unwrap_or("the record has no title");
            let likely = verdict.likely.as_ref().map(|likely| format!("; {}", likely.in_words()));
            let message = format!("the game is unknown: {title}{}", likely.unwrap_or_default());
            alerts.push(alert(Level::Note, rule::UNSUPPORTED.id(), 0, message, whole()));
        }
        alerts
    }

    /// A warning that belongs to no record.
    pub fn of_unread(warning: &Error) -> Self {
        Self {
            level: Level::Warning,
            rule: warning.rule().id().to_owned(),
            message: warning.why.clone(),
            path: warning.name.clone(),
            region: stretch(warning.line().unwrap_or(1), 1, 1),
            drawn: Vec::new(),
            identity: hash([warning.rule().id(), &warning.why]),
        }
    }
}
