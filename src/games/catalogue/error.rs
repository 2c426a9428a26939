//! A mistake in a TOML file, at its line.

use std::fmt;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::games::core::RuleFileError;

/// A mistake in a rule file or in errata.
#[derive(Clone, Debug)]
pub struct RulesError {
    pub(crate) file: String,
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
}

impl RulesError {
    /// The line of the mistake, from 1.
    pub fn line(&self) -> usize {
        self.text.bytes().take(self.span.start).filter(|byte| *byte == b'\n').count() + 1
    }

    pub(crate) fn syntax(file: &str, text: &str, error: &toml::de::Error) -> Self {
        let span = error.span().unwrap_or_default();
        let start =
            text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let cause = pasted_in(text[start..].lines().next().unwrap_or_default());
        Self {
            file: file.to_owned(),
            text: text.to_owned(),
            span,
            message: format!("this is not valid TOML: {}", cause.unwrap_or(error.message())),
        }
    }

    /// The mistake at the first of its keys that the file has, or else the nearest table.
    pub(crate) fn of(file: &str, text: &str, error: &RuleFileError) -> Self {
        let root = DeTable::parse(text).map(|root| DeValue::Table(root.into_inner())).ok();
        let keys = error.keys.iter().map(String::as_str).chain(["extends", "id"]);
        let found: Vec<_> = keys.filter_map(|key| find(root.as_ref()?, key)).collect();
        let given = error.keys.len().min(found.len().saturating_sub(1));
        let exact = found[..given].iter().find(|(_, whole)| *whole);
        Self {
            file: file.to_owned(),
            text: text.to_owned(),
            span: exact.or(found.first()).map(|(span, _)| span.clone()).unwrap_or_default(),
            message: error.message.clone(),
        }
    }
}

/// The span of the deepest key on a path such as `corrections[2].edits`, and whether it is the last.
fn find(root: &DeValue<'_>, path: &str) -> Option<(Range<usize>, bool)> {
    let (mut value, mut span) = (root, None);
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let next = match value {
            DeValue::Table(table) => {
                table.get_key_value(step).map(|(key, value)| (key.span(), value))
            }
            DeValue::Array(items) => {
                let item = step.parse().ok().and_then(|index: usize| items.get(index));
                item.map(|item| (item.span(), item))
            }
            _ => None,
        };
        let Some((found, inner)) = next else {
            return span.map(|span| (span, false));
        };
        (value, span) = (inner.get_ref(), Some(found));
    }
    span.map(|span| (span, true))
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line(), self.message)
    }
}

impl std::error::Error for RulesError {}

/// What a line has picked up from a web page or a word processor, which its own error would not name.
fn pasted_in(line: &str) -> Option<&'static str> {
    let outside: String = line.split(['"', '\'']).step_by(2).collect();
    let outside = outside.split('#').next().unwrap_or_default();
    if outside.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        Some("the line has a no-break or other typeset space: type a plain one")
    } else if outside.contains(['“', '”', '„', '‘', '’']) {
        Some("the line has typeset quotes: type straight ones")
    } else {
        outside.starts_with("```").then_some("the line is a fence of Markdown: delete it")
    }
}
