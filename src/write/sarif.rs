//! Verdicts as SARIF 2.1.0, for code-scanning services. The log is streamed: its opening, each
//! result with commas between, and its closing.

use serde_json::{Value, json};

use super::json;
use crate::error::Error;
use crate::record::{DiagramStatus, ErrataState, Fault, Status, Verdict, rule};

pub(crate) fn opening() -> String {
    let tool = json!({"driver": {"name": "scoresheet", "version": env!("CARGO_PKG_VERSION")}});
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    format!(
        r#"{{"$schema":"{schema}","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":["#
    )
}

pub(crate) fn closing(is_whole: bool) -> String {
    format!("\n],\"invocations\":[{{\"executionSuccessful\":{is_whole}}}]}}]}}\n")
}

fn uri(path: &str) -> String {
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() };
    let mut uri = if path.starts_with('/') { "file://".to_owned() } else { String::new() };
    for byte in path.trim_start_matches("./").bytes() {
        match byte {
            b'/' | b'-' | b'_' | b'.' | b'~' => uri.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => uri.push(byte.into()),
            _ => uri += &format!("%{byte:02X}"),
        }
    }
    uri
}

fn result(path: &str, level: &str, rule: &str, message: &str, [line, column]: [usize; 2]) -> Value {
    let region = json!({"startLine": line.max(1), "startColumn": column.max(1)});
    json!({
        "ruleId": rule,
        "level": level,
        // Brackets make links in SARIF, and braces placeholders.
        "message": {"text": message.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri(path)}, "region": region}}],
    })
}

/// Each result behind a comma and a line end.
fn listed(results: impl IntoIterator<Item = Value>) -> Vec<u8> {
    let mut out = Vec::new();
    for result in results {
        out.extend(b",\n");
        json::push_value(&mut out, &result);
    }
    out
}

/// The results for the warnings that belong to no record.
pub(crate) fn unread(warnings: &[Error]) -> Vec<u8> {
    listed(warnings.iter().map(|it| {
        result(&it.name, "warning", it.rule().id(), &it.why, [it.line().unwrap_or(1), 1])
    }))
}

/// The results for one record.
pub(crate) fn results(verdict: &Verdict) -> Vec<u8> {
    let (path, top) = (&verdict.source.path, [verdict.source.lines[0], 1]);
    let of_fault = |level, fault: &Fault| {
        result(path, level, &fault.rule, &fault.at_turn(&fault.message), [fault.line, fault.column])
    };
    let mut results: Vec<Value> =
        verdict.fault.iter().map(|fault| of_fault("error", fault)).collect();
    for diagram in verdict.diagrams.iter().filter(|it| it.status == DiagramStatus::Mismatch) {
        let places: Vec<&str> = diagram.differences.iter().map(|it| &*it.at).collect();
        let (turn, places) = (diagram.after_turn, places.join(", "));
        let message =
            format!("the diagram differs from the position after turn {turn} at {places}");
        let place = diagram.lines.map_or(top, |[line, _]| [line, 1]);
        results.push(result(path, "error", rule::DIAGRAM_MISMATCH.id(), &message, place));
    }
    for error in results.iter_mut().filter(|_| verdict.errata == Some(ErrataState::Known)) {
        error["suppressions"] =
            json!([{"kind": "external", "justification": "known to the errata"}]);
    }
    results.extend(verdict.warnings.iter().map(|warning| of_fault("warning", warning)));
    if verdict.status == Status::Unsupported {
        let title = verdict.source.title.as_deref().unwrap_or("the record has no title");
        let likely = verdict.likely.as_ref().map(|likely| format!("; {}", likely.in_words()));
        let message = format!("the game is unknown: {title}{}", likely.unwrap_or_default());
        results.push(result(path, "note", rule::UNSUPPORTED.id(), &message, top));
    }
    listed(results)
}
