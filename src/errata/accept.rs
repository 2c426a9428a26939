//! Adds an entry to the text of an errata file, keeping its comments and layout.

use toml_edit::ser::to_document;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

use super::Entry;
use crate::record::FORMAT;

/// The errata with the entry added, or put in place of the keys of one for the same record.
pub(crate) fn with_entry(text: &str, entry: &Entry) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error| format!("{error}"))?;
    if text.trim().is_empty() {
        document["format"] = value(FORMAT);
    }
    // Comments that end the file would otherwise slide below the new entry.
    let closing = document.trailing().as_str().unwrap_or_default().to_owned();
    let records = document.entry("records").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    if records.as_array().is_some_and(Array::is_empty) {
        *records = Item::ArrayOfTables(ArrayOfTables::new());
    }
    let records =
        records.as_array_of_tables_mut().ok_or("write `records` as `[[records]]` tables")?;
    let is_same = |table: &&mut Table| {
        table.get("fingerprint").and_then(Item::as_str) == Some(&entry.fingerprint)
    };
    let mut table = to_document(entry).map_err(|error| error.to_string())?.into_table();
    let old = records.iter_mut().find(is_same);
    if let Some(old) = old {
        let outdated: &[&str] = match entry {
            Entry { ignore: true, .. } => &["game", "edits", "known"],
            Entry { game: Some(_), .. } => &["ignore"],
            _ => &["edits", "known"],
        };
        old.retain(|key, _| table.contains_key(key) || !outdated.contains(&key));
        for (key, item) in table {
            old[&key] = item;
        }
    } else {
        let end_of_line = if closing.is_empty() || closing.ends_with('\n') { "" } else { "\n" };
        table.decor_mut().set_prefix(format!("{closing}{end_of_line}\n"));
        records.push(table);
        document.set_trailing("");
    }
    let written = document.to_string();
    Ok(if text.contains("\r\n") {
        written.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        written
    })
}
