//! Verdicts as SARIF 2.1.0, in the shape that GitHub's code scanning takes.

mod uri;

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::alert::{Alert, Level};
use super::json;
use super::plain::grouped;
use super::summary::Tally;
use crate::error::Error;
use crate::games::all_rules;
use crate::record::rule;

/// GitHub refuses a run that has more.
const MAX_RESULTS: usize = 25_000;

/// The results of a run. If there are too many, the least grave and the latest give way.
#[derive(Default)]
pub(crate) struct Log {
    alerts: BTreeMap<(Level, usize), Alert>,
    count: usize,
}

impl Log {
    pub fn add(&mut self, alert: Alert) {
        self.alerts.insert((alert.level, self.count), alert);
        self.count += 1;
        if self.alerts.len() > MAX_RESULTS {
            self.alerts.pop_last();
        }
    }

    /// What to tell the user, if results are left out.
    pub fn omission(&self) -> Option<String> {
        let (kept, count) = (grouped(MAX_RESULTS), grouped(self.count));
        (self.count > MAX_RESULTS).then(|| {
            format!("the log has {kept} of {count} results, which is the limit of code scanning; --format json has all")
        })
    }

    pub fn write(&self, tally: &Tally, out: &mut impl Write) -> io::Result<()> {
        let mut alerts: Vec<_> = self.alerts.iter().collect();
        alerts.sort_by_key(|((_, order), _)| *order);
        let mut rules = IndexMap::new();
        for (_, alert) in &alerts {
            rules.entry(&*alert.rule).or_insert_with(|| descriptor(&alert.rule, alert.level));
        }
        let version = env!("CARGO_PKG_VERSION");
        let described: Vec<&Value> = rules.values().collect();
        let driver = json!({"name": "scoresheet", "version": version, "semanticVersion": version, "rules": described});
        let omission =
            self.omission().map(|why| json!({"level": "warning", "message": message(&why)}));
        let notifications: Vec<Value> =
            tally.failures.iter().map(notification).chain(omission).collect();
        let invocation = json!({"executionSuccessful": !tally.has_failed(), "toolExecutionNotifications": notifications});
        let run = json!({"tool": {"driver": driver}, "invocations": [invocation], "columnKind": "unicodeCodePoints", "results": []});
        let schema = "https://json.schemastore.org/sarif-2.1.0.json";
        let frame = json::line(&json!({"$schema": schema, "version": "2.1.0", "runs": [run]}));
        // The results come last, and go in one to a line.
        let (opening, closing) = frame.split_at(frame.len() - "]}]}\n".len());
        out.write_all(opening)?;
        let mut occurrences = HashMap::new();
        for (index, (_, alert)) in alerts.iter().enumerate() {
            let nth = occurrences.entry((&alert.path, alert.identity)).or_insert(0);
            *nth += 1;
            let mut line = if index == 0 { b"\n".to_vec() } else { b",\n".to_vec() };
            json::push_value(&mut line, &result(alert, rules.get_index_of(&*alert.rule), *nth));
            out.write_all(&line)?;
        }
        out.write_all(b"\n")?;
        out.write_all(closing)
    }
}

fn message(text: &str) -> Value {
    // Brackets make links in SARIF, and braces placeholders.
    json!({"text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}

fn descriptor(id: &str, level: Level) -> Value {
    // A JSON record may bring a warning with an id of its own.
    let meaning = all_rules()
        .find(|rule| rule.id() == id)
        .map_or("the record says so itself", |it| it.meaning());
    let mut letters = meaning.chars();
    let sentence: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let (what, help) = match level {
        _ if id == rule::UNSUPPORTED.id() => (
            "The record is not checked.",
            "Name its game with `scoresheet errata FILE --record N --game ID`, or describe the game in a rule file.",
        ),
        Level::Error => (
            "The record cannot be right as it is written.",
            "`scoresheet repair FILE` proposes corrections. With `--accept` it stores the best in `scoresheet.toml`, and with `--accept --known` also a fault that has none. Either closes the alert.",
        ),
        Level::Warning | Level::Note => (
            "This changes no verdict, and fails only `verify --strict`.",
            "`scoresheet verify FILE` shows the place with its context.",
        ),
    };
    json!({
        "id": id,
        "shortDescription": {"text": sentence},
        "fullDescription": {"text": format!("{sentence}. {what}")},
        "help": {"text": help, "markdown": help},
        "defaultConfiguration": {"level": level},
    })
}

fn result(alert: &Alert, rule_index: Option<usize>, nth: usize) -> Value {
    let [start, end] = alert.region;
    let region = json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column});
    json!({
        "ruleId": alert.rule,
        "ruleIndex": rule_index,
        "level": alert.level,
        "message": message(&alert.message),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri::of(&alert.path)}, "region": region}}],
        // The only kind that GitHub reads.
        "partialFingerprints": {"primaryLocationLineHash": format!("{:016x}:{nth}", alert.identity)},
    })
}

fn notification(error: &Error) -> Value {
    let mut place = json!({"artifactLocation": {"uri": uri::of(&error.name)}});
    if let Some(line) = error.line() {
        place["region"] = json!({"startLine": line.max(1)});
    }
    json!({"level": "error", "message": message(&error.to_string()), "locations": [{"physicalLocation": place}]})
}
